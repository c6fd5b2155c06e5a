<?xml version='1.0' encoding='UTF-8'?>
<sentences>
  <sentence id="l001">
    <text>The battery gets me through two lectures, a lab and the train home.</text>
    <aspectTerms>
      <aspectTerm term="battery" polarity="positive" from="4" to="11" />
    </aspectTerms>
  </sentence>
  <sentence id="l002">
    <text>Lovely screen, dreadful speakers.</text>
    <aspectTerms>
      <aspectTerm term="screen" polarity="positive" from="7" to="13" />
      <aspectTerm term="speakers" polarity="negative" from="24" to="32" />
    </aspectTerms>
  </sentence>
  <sentence id="l003">
    <text>I bought this in March to replace a desktop.</text>
  </sentence>
  <sentence id="l004">
    <text>The fan sounds like a hair dryer as soon as I open a second tab.</text>
    <aspectTerms>
      <aspectTerm term="fan" polarity="negative" from="4" to="7" />
    </aspectTerms>
  </sentence>
  <sentence id="l005">
    <text>Mine came with 16GB of RAM and a UK keyboard layout.</text>
    <aspectTerms>
      <aspectTerm term="16GB of RAM" polarity="neutral" from="15" to="26" />
      <aspectTerm term="UK keyboard layout" polarity="neutral" from="33" to="51" />
    </aspectTerms>
  </sentence>
  <sentence id="l006">
    <text>It boots before I've finished sitting down.</text>
    <aspectTerms>
      <aspectTerm term="boots" polarity="positive" from="3" to="8" />
    </aspectTerms>
  </sentence>
  <sentence id="l007">
    <text>I can't say I trust the hinge, which already creaks.</text>
    <aspectTerms>
      <aspectTerm term="hinge" polarity="negative" from="24" to="29" />
    </aspectTerms>
  </sentence>
  <sentence id="l008">
    <text>Best laptop I've owned, full stop.</text>
  </sentence>
  <sentence id="l009">
    <text>The keyboard is a joy for long essays, but the trackpad ignores every third click.</text>
    <aspectTerms>
      <aspectTerm term="keyboard" polarity="positive" from="4" to="12" />
      <aspectTerm term="trackpad" polarity="negative" from="47" to="55" />
    </aspectTerms>
  </sentence>
  <sentence id="l010">
    <text>Customer support kept me on hold for an hour and then hung up.</text>
    <aspectTerms>
      <aspectTerm term="Customer support" polarity="negative" from="0" to="16" />
    </aspectTerms>
  </sentence>
  <sentence id="l011">
    <text>I mostly use it for spreadsheets, and the number pad is a godsend.</text>
    <aspectTerms>
      <aspectTerm term="spreadsheets" polarity="neutral" from="20" to="32" />
      <aspectTerm term="number pad" polarity="positive" from="42" to="52" />
    </aspectTerms>
  </sentence>
  <sentence id="l012">
    <text>No complaints whatsoever about the build quality.</text>
    <aspectTerms>
      <aspectTerm term="build quality" polarity="positive" from="35" to="48" />
    </aspectTerms>
  </sentence>
  <sentence id="l013">
    <text>Sent it back after four days.</text>
  </sentence>
  <sentence id="l014">
    <text>For the price it's a bargain, as long as you can live with the dim display.</text>
    <aspectTerms>
      <aspectTerm term="price" polarity="positive" from="8" to="13" />
      <aspectTerm term="display" polarity="negative" from="67" to="74" />
    </aspectTerms>
  </sentence>
  <sentence id="l015">
    <text>The webcam makes me look like a witness in a crime documentary.</text>
    <aspectTerms>
      <aspectTerm term="webcam" polarity="negative" from="4" to="10" />
    </aspectTerms>
  </sentence>
  <sentence id="l016">
    <text>Snappy processor, roomy SSD, happy customer.</text>
    <aspectTerms>
      <aspectTerm term="processor" polarity="positive" from="7" to="16" />
      <aspectTerm term="SSD" polarity="positive" from="24" to="27" />
    </aspectTerms>
  </sentence>
  <sentence id="l017">
    <text>The charger plugs in on the left.</text>
    <aspectTerms>
      <aspectTerm term="charger" polarity="neutral" from="4" to="11" />
    </aspectTerms>
  </sentence>
  <sentence id="l018">
    <text>The built-in keyboard is so mushy that I carry a separate keyboard in my bag.</text>
    <aspectTerms>
      <aspectTerm term="keyboard" polarity="negative" from="13" to="21" />
      <aspectTerm term="keyboard" polarity="neutral" from="58" to="66" />
    </aspectTerms>
  </sentence>
  <sentence id="l019">
    <text>My daughter takes it to school every day.</text>
  </sentence>
  <sentence id="l020">
    <text>Games run smoothly, though the underside gets hot enough to hurt.</text>
    <aspectTerms>
      <aspectTerm term="Games" polarity="positive" from="0" to="5" />
      <aspectTerm term="underside" polarity="negative" from="31" to="40" />
    </aspectTerms>
  </sentence>
  <sentence id="l021">
    <text>Took me a whole evening to remove the preinstalled software.</text>
    <aspectTerms>
      <aspectTerm term="preinstalled software" polarity="negative" from="38" to="59" />
    </aspectTerms>
  </sentence>
  <sentence id="l022">
    <text>The fingerprint reader has never once failed to recognise me.</text>
    <aspectTerms>
      <aspectTerm term="fingerprint reader" polarity="positive" from="4" to="22" />
    </aspectTerms>
  </sentence>
  <sentence id="l023">
    <text>wifi drops every ten mins, sooo annoying</text>
    <aspectTerms>
      <aspectTerm term="wifi" polarity="negative" from="0" to="4" />
    </aspectTerms>
  </sentence>
  <sentence id="l024">
    <text>Would buy from this brand again in a heartbeat.</text>
  </sentence>
  <sentence id="l025">
    <text>I like the aluminium case but not the sharp edges digging into my wrists.</text>
    <aspectTerms>
      <aspectTerm term="aluminium case" polarity="positive" from="11" to="25" />
      <aspectTerm term="edges" polarity="negative" from="44" to="49" />
    </aspectTerms>
  </sentence>
  <sentence id="l026">
    <text>After the latest BIOS update the battery life fell to about three hours.</text>
    <aspectTerms>
      <aspectTerm term="BIOS update" polarity="neutral" from="17" to="28" />
      <aspectTerm term="battery life" polarity="negative" from="33" to="45" />
    </aspectTerms>
  </sentence>
  <sentence id="l027">
    <text>Photos look astonishing on the OLED panel.</text>
    <aspectTerms>
      <aspectTerm term="OLED panel" polarity="positive" from="31" to="41" />
    </aspectTerms>
  </sentence>
  <sentence id="l028">
    <text>The left speaker sounds clear, while the headphone jack hisses constantly.</text>
    <aspectTerms>
      <aspectTerm term="left speaker" polarity="positive" from="4" to="16" />
      <aspectTerm term="headphone jack" polarity="negative" from="41" to="55" />
    </aspectTerms>
  </sentence>
  <sentence id="l029">
    <text>What a waste of a month's wages.</text>
  </sentence>
  <sentence id="l030">
    <text>Setup was painless, even for my eighty-year-old dad.</text>
    <aspectTerms>
      <aspectTerm term="Setup" polarity="positive" from="0" to="5" />
    </aspectTerms>
  </sentence>
  <sentence id="l031">
    <text>It charges from empty to nearly full over a lunch break.</text>
    <aspectTerms>
      <aspectTerm term="charges" polarity="positive" from="3" to="10" />
    </aspectTerms>
  </sentence>
  <sentence id="l032">
    <text>Two keys fell off in the first week and the warranty apparently doesn't cover that.</text>
    <aspectTerms>
      <aspectTerm term="keys" polarity="negative" from="4" to="8" />
      <aspectTerm term="warranty" polarity="negative" from="44" to="52" />
    </aspectTerms>
  </sentence>
  <sentence id="l033">
    <text>Plenty of ports, not nearly enough storage.</text>
    <aspectTerms>
      <aspectTerm term="ports" polarity="positive" from="10" to="15" />
      <aspectTerm term="storage" polarity="negative" from="35" to="42" />
    </aspectTerms>
  </sentence>
  <sentence id="l034">
    <text>The parcel arrived on a Thursday.</text>
  </sentence>
  <sentence id="l035">
    <text>I installed Linux on it and the performance has been excellent.</text>
    <aspectTerms>
      <aspectTerm term="Linux" polarity="neutral" from="12" to="17" />
      <aspectTerm term="performance" polarity="positive" from="32" to="43" />
    </aspectTerms>
  </sentence>
  <sentence id="l036">
    <text>You will need sunglasses for the glare off this screen.</text>
    <aspectTerms>
      <aspectTerm term="screen" polarity="negative" from="48" to="54" />
    </aspectTerms>
  </sentence>
  <sentence id="l037">
    <text>The touchpad is big, smooth and accurate.</text>
    <aspectTerms>
      <aspectTerm term="touchpad" polarity="positive" from="4" to="12" />
    </aspectTerms>
  </sentence>
  <sentence id="l038">
    <text>The repair service was quick and polite, but a motherboard should not die at five months.</text>
    <aspectTerms>
      <aspectTerm term="repair service" polarity="positive" from="4" to="18" />
      <aspectTerm term="motherboard" polarity="negative" from="47" to="58" />
    </aspectTerms>
  </sentence>
  <sentence id="l039">
    <text>This computer has made working from home so much nicer.</text>
  </sentence>
  <sentence id="l040">
    <text>There is an SD card slot next to the power button.</text>
    <aspectTerms>
      <aspectTerm term="SD card slot" polarity="neutral" from="12" to="24" />
      <aspectTerm term="power button" polarity="neutral" from="37" to="49" />
    </aspectTerms>
  </sentence>
  <sentence id="l041">
    <text>Barely notice the weight in my backpack.</text>
    <aspectTerms>
      <aspectTerm term="weight" polarity="positive" from="18" to="24" />
    </aspectTerms>
  </sentence>
  <sentence id="l042">
    <text>The speakers have no bass at all and distort above half volume.</text>
    <aspectTerms>
      <aspectTerm term="speakers" polarity="negative" from="4" to="12" />
    </aspectTerms>
  </sentence>
  <sentence id="l043">
    <text>Still deciding whether to keep it.</text>
  </sentence>
  <sentence id="l044">
    <text>Great graphics card held back by feeble cooling.</text>
    <aspectTerms>
      <aspectTerm term="graphics card" polarity="positive" from="6" to="19" />
      <aspectTerm term="cooling" polarity="negative" from="40" to="47" />
    </aspectTerms>
  </sentence>
  <sentence id="l045">
    <text>I run photo editing software all day and the colour accuracy is spot on.</text>
    <aspectTerms>
      <aspectTerm term="photo editing software" polarity="neutral" from="6" to="28" />
      <aspectTerm term="colour accuracy" polarity="positive" from="45" to="60" />
    </aspectTerms>
  </sentence>
  <sentence id="l046">
    <text>The power cable is too short to reach from the socket to my desk.</text>
    <aspectTerms>
      <aspectTerm term="power cable" polarity="negative" from="4" to="15" />
    </aspectTerms>
  </sentence>
  <sentence id="l047">
    <text>Not once has the fan been loud enough to notice.</text>
    <aspectTerms>
      <aspectTerm term="fan" polarity="positive" from="17" to="20" />
    </aspectTerms>
  </sentence>
  <sentence id="l048">
    <text>Avoid this model like the plague.</text>
  </sentence>
  <sentence id="l049">
    <text>The design turns heads, but the lid scratches if you breathe on it.</text>
    <aspectTerms>
      <aspectTerm term="design" polarity="positive" from="4" to="10" />
      <aspectTerm term="lid" polarity="negative" from="32" to="35" />
    </aspectTerms>
  </sentence>
  <sentence id="l050">
    <text>Bluetooth forgets my mouse every time the thing goes to sleep.</text>
    <aspectTerms>
      <aspectTerm term="Bluetooth" polarity="negative" from="0" to="9" />
      <aspectTerm term="mouse" polarity="neutral" from="21" to="26" />
    </aspectTerms>
  </sentence>
  <sentence id="l051">
    <text>Swapping the memory took five minutes and one screwdriver, which is how it should be.</text>
    <aspectTerms>
      <aspectTerm term="memory" polarity="positive" from="13" to="19" />
    </aspectTerms>
  </sentence>
  <sentence id="l052">
    <text>Love the backlit keys for writing at night.</text>
    <aspectTerms>
      <aspectTerm term="backlit keys" polarity="positive" from="9" to="21" />
    </aspectTerms>
  </sentence>
  <sentence id="l053">
    <text>My last machine lasted seven years.</text>
  </sentence>
  <sentence id="l054">
    <text>The screen is gorgeous indoors, but take it into the garden and the screen is unreadable.</text>
    <aspectTerms>
      <aspectTerm term="screen" polarity="positive" from="4" to="10" />
      <aspectTerm term="screen" polarity="negative" from="68" to="74" />
    </aspectTerms>
  </sentence>
  <sentence id="l055">
    <text>It freezes in the middle of meetings, usually when I'm presenting.</text>
    <aspectTerms>
      <aspectTerm term="freezes" polarity="negative" from="3" to="10" />
    </aspectTerms>
  </sentence>
  <sentence id="l056">
    <text>Fast shipping and really sensible packaging.</text>
    <aspectTerms>
      <aspectTerm term="shipping" polarity="positive" from="5" to="13" />
      <aspectTerm term="packaging" polarity="positive" from="34" to="43" />
    </aspectTerms>
  </sentence>
  <sentence id="l057">
    <text>I went for the version with the 14-inch display.</text>
    <aspectTerms>
      <aspectTerm term="14-inch display" polarity="neutral" from="32" to="47" />
    </aspectTerms>
  </sentence>
  <sentence id="l058">
    <text>Battery life is nowhere near the advertised figure, although the fast charging softens the blow.</text>
    <aspectTerms>
      <aspectTerm term="Battery life" polarity="negative" from="0" to="12" />
      <aspectTerm term="fast charging" polarity="positive" from="65" to="78" />
    </aspectTerms>
  </sentence>
  <sentence id="l059">
    <text>Does everything I need and then some.</text>
  </sentence>
  <sentence id="l060">
    <text>Colleagues say the microphone makes me sound underwater.</text>
    <aspectTerms>
      <aspectTerm term="microphone" polarity="negative" from="19" to="29" />
    </aspectTerms>
  </sentence>
  <sentence id="l061">
    <text>The operating system stays out of my way, and updates install without drama.</text>
    <aspectTerms>
      <aspectTerm term="operating system" polarity="positive" from="4" to="20" />
      <aspectTerm term="updates" polarity="positive" from="46" to="53" />
    </aspectTerms>
  </sentence>
  <sentence id="l062">
    <text>Hooked up two monitors and the graphics didn't break a sweat.</text>
    <aspectTerms>
      <aspectTerm term="monitors" polarity="neutral" from="14" to="22" />
      <aspectTerm term="graphics" polarity="positive" from="31" to="39" />
    </aspectTerms>
  </sentence>
  <sentence id="l063">
    <text>Flimsy plastic shell, surprisingly decent sound.</text>
    <aspectTerms>
      <aspectTerm term="plastic shell" polarity="negative" from="7" to="20" />
      <aspectTerm term="sound" polarity="positive" from="42" to="47" />
    </aspectTerms>
  </sentence>
  <sentence id="l064">
    <text>Three of us in the office have the same one.</text>
  </sentence>
  <sentence id="l065">
    <text>I wish the arrow keys weren't the size of rice grains.</text>
    <aspectTerms>
      <aspectTerm term="arrow keys" polarity="negative" from="11" to="21" />
    </aspectTerms>
  </sentence>
  <sentence id="l066">
    <text>Dropped it on a tiled floor and the chassis doesn't have a mark.</text>
    <aspectTerms>
      <aspectTerm term="chassis" polarity="positive" from="36" to="43" />
    </aspectTerms>
  </sentence>
  <sentence id="l067">
    <text>The price is hard to justify with a processor this old.</text>
    <aspectTerms>
      <aspectTerm term="price" polarity="negative" from="4" to="9" />
      <aspectTerm term="processor" polarity="negative" from="36" to="45" />
    </aspectTerms>
  </sentence>
  <sentence id="l068">
    <text>Drawing with the stylus feels natural; the palm rejection, sadly, is hit and miss.</text>
    <aspectTerms>
      <aspectTerm term="stylus" polarity="positive" from="17" to="23" />
      <aspectTerm term="palm rejection" polarity="negative" from="43" to="57" />
    </aspectTerms>
  </sentence>
  <sentence id="l069">
    <text>Biggest regret of my year, tech-wise.</text>
  </sentence>
  <sentence id="l070">
    <text>The hard drive started clicking and took my music library with it.</text>
    <aspectTerms>
      <aspectTerm term="hard drive" polarity="negative" from="4" to="14" />
      <aspectTerm term="music library" polarity="neutral" from="44" to="57" />
    </aspectTerms>
  </sentence>
  <sentence id="l071">
    <text>Tech support actually rang me back and fixed it in one go.</text>
    <aspectTerms>
      <aspectTerm term="Tech support" polarity="positive" from="0" to="12" />
    </aspectTerms>
  </sentence>
  <sentence id="l072">
    <text>I forgot the power adapter on a weekend trip and the battery just kept going.</text>
    <aspectTerms>
      <aspectTerm term="power adapter" polarity="neutral" from="13" to="26" />
      <aspectTerm term="battery" polarity="positive" from="53" to="60" />
    </aspectTerms>
  </sentence>
  <sentence id="l073">
    <text>The trackpad rattles, but everything else about the construction feels solid.</text>
    <aspectTerms>
      <aspectTerm term="trackpad" polarity="negative" from="4" to="12" />
      <aspectTerm term="construction" polarity="positive" from="52" to="64" />
    </aspectTerms>
  </sentence>
  <sentence id="l074">
    <text>five stars, my mum loves hers</text>
  </sentence>
  <sentence id="l075">
    <text>Text is razor sharp at this resolution.</text>
    <aspectTerms>
      <aspectTerm term="resolution" polarity="positive" from="28" to="38" />
    </aspectTerms>
  </sentence>
  <sentence id="l076">
    <text>Only one USB port, seriously?</text>
    <aspectTerms>
      <aspectTerm term="USB port" polarity="negative" from="9" to="17" />
    </aspectTerms>
  </sentence>
  <sentence id="l077">
    <text>It ships with a trial of an antivirus program.</text>
    <aspectTerms>
      <aspectTerm term="antivirus program" polarity="neutral" from="28" to="45" />
    </aspectTerms>
  </sentence>
  <sentence id="l078">
    <text>Compiling is twice as quick as before, at the cost of some truly obnoxious fan noise.</text>
    <aspectTerms>
      <aspectTerm term="Compiling" polarity="positive" from="0" to="9" />
      <aspectTerm term="fan noise" polarity="negative" from="75" to="84" />
    </aspectTerms>
  </sentence>
  <sentence id="l079">
    <text>I wouldn't wish this laptop on my worst enemy.</text>
  </sentence>
  <sentence id="l080">
    <text>The touchscreen responds to the lightest tap.</text>
    <aspectTerms>
      <aspectTerm term="touchscreen" polarity="positive" from="4" to="15" />
    </aspectTerms>
  </sentence>
  <sentence id="l081">
    <text>Eleven hours unplugged and the battery still showed twenty percent.</text>
    <aspectTerms>
      <aspectTerm term="battery" polarity="positive" from="31" to="38" />
    </aspectTerms>
  </sentence>
  <sentence id="l082">
    <text>The display is bright and even, but the bezels belong in another decade.</text>
    <aspectTerms>
      <aspectTerm term="display" polarity="positive" from="4" to="11" />
      <aspectTerm term="bezels" polarity="negative" from="40" to="46" />
    </aspectTerms>
  </sentence>
  <sentence id="l083">
    <text>I picked it up during the back-to-school sales.</text>
  </sentence>
  <sentence id="l084">
    <text>The space bar squeaks, and in a library that's mortifying.</text>
    <aspectTerms>
      <aspectTerm term="space bar" polarity="negative" from="4" to="13" />
    </aspectTerms>
  </sentence>
  <sentence id="l085">
    <text>The box holds a sleeve and a USB-C cable.</text>
    <aspectTerms>
      <aspectTerm term="sleeve" polarity="neutral" from="16" to="22" />
      <aspectTerm term="USB-C cable" polarity="neutral" from="29" to="40" />
    </aspectTerms>
  </sentence>
  <sentence id="l086">
    <text>It runs beautifully with forty tabs open.</text>
    <aspectTerms>
      <aspectTerm term="runs" polarity="positive" from="3" to="7" />
    </aspectTerms>
  </sentence>
  <sentence id="l087">
    <text>Drivers were a mess and the support website is a maze of dead links.</text>
    <aspectTerms>
      <aspectTerm term="Drivers" polarity="negative" from="0" to="7" />
      <aspectTerm term="support website" polarity="negative" from="28" to="43" />
    </aspectTerms>
  </sentence>
  <sentence id="l088">
    <text>Couldn't be happier with this little machine.</text>
  </sentence>
  <sentence id="l089">
    <text>Comfy keyboard, potato camera.</text>
    <aspectTerms>
      <aspectTerm term="keyboard" polarity="positive" from="6" to="14" />
      <aspectTerm term="camera" polarity="negative" from="23" to="29" />
    </aspectTerms>
  </sentence>
  <sentence id="l090">
    <text>I never thought laptop speakers could fill a kitchen, but these do.</text>
    <aspectTerms>
      <aspectTerm term="speakers" polarity="positive" from="23" to="31" />
    </aspectTerms>
  </sentence>
  <sentence id="l091">
    <text>The charging port has worked loose, so I have to prop the cable on a book.</text>
    <aspectTerms>
      <aspectTerm term="charging port" polarity="negative" from="4" to="17" />
      <aspectTerm term="cable" polarity="neutral" from="58" to="63" />
    </aspectTerms>
  </sentence>
  <sentence id="l092">
    <text>Face recognition works even in a dark room.</text>
    <aspectTerms>
      <aspectTerm term="Face recognition" polarity="positive" from="0" to="16" />
    </aspectTerms>
  </sentence>
  <sentence id="l093">
    <text>Dead within a fortnight.</text>
  </sentence>
  <sentence id="l094">
    <text>The cost was refreshingly low, and you can tell from the washed-out colours.</text>
    <aspectTerms>
      <aspectTerm term="cost" polarity="positive" from="4" to="8" />
      <aspectTerm term="colours" polarity="negative" from="68" to="75" />
    </aspectTerms>
  </sentence>
  <sentence id="l095">
    <text>You could fry an egg on the palm rest.</text>
    <aspectTerms>
      <aspectTerm term="palm rest" polarity="negative" from="28" to="37" />
    </aspectTerms>
  </sentence>
  <sentence id="l096">
    <text>Great size for an aeroplane tray, and the hinge holds steady in turbulence.</text>
    <aspectTerms>
      <aspectTerm term="size" polarity="positive" from="6" to="10" />
      <aspectTerm term="hinge" polarity="positive" from="42" to="47" />
    </aspectTerms>
  </sentence>
  <sentence id="l097">
    <text>I keep my files on an external drive.</text>
    <aspectTerms>
      <aspectTerm term="external drive" polarity="neutral" from="22" to="36" />
    </aspectTerms>
  </sentence>
  <sentence id="l098">
    <text>The SSD is blazing fast, yet the bundled apps nag me at every login.</text>
    <aspectTerms>
      <aspectTerm term="SSD" polarity="positive" from="4" to="7" />
      <aspectTerm term="bundled apps" polarity="negative" from="33" to="45" />
    </aspectTerms>
  </sentence>
  <sentence id="l099">
    <text>This is my first computer from this company.</text>
  </sentence>
  <sentence id="l100">
    <text>The trackpad isn't exactly what I'd call precise.</text>
    <aspectTerms>
      <aspectTerm term="trackpad" polarity="negative" from="4" to="12" />
    </aspectTerms>
  </sentence>
  <sentence id="l101">
    <text>I edit video for a living and the rendering speed has saved me hours.</text>
    <aspectTerms>
      <aspectTerm term="video" polarity="neutral" from="7" to="12" />
      <aspectTerm term="rendering speed" polarity="positive" from="34" to="49" />
    </aspectTerms>
  </sentence>
  <sentence id="l102">
    <text>Terrific value for a student.</text>
    <aspectTerms>
      <aspectTerm term="value" polarity="positive" from="9" to="14" />
    </aspectTerms>
  </sentence>
  <sentence id="l103">
    <text>The warranty covered everything, though the service centre sat on it for six weeks.</text>
    <aspectTerms>
      <aspectTerm term="warranty" polarity="positive" from="4" to="12" />
      <aspectTerm term="service centre" polarity="negative" from="44" to="58" />
    </aspectTerms>
  </sentence>
  <sentence id="l104">
    <text>Do yourself a favour and get something else.</text>
  </sentence>
  <sentence id="l105">
    <text>Startup takes so long that I make tea while I wait.</text>
    <aspectTerms>
      <aspectTerm term="Startup" polarity="negative" from="0" to="7" />
    </aspectTerms>
  </sentence>
  <sentence id="l106">
    <text>The matte finish hides smudges really well.</text>
    <aspectTerms>
      <aspectTerm term="matte finish" polarity="positive" from="4" to="16" />
    </aspectTerms>
  </sentence>
  <sentence id="l107">
    <text>With the brightness at half, the battery is flat before lunch.</text>
    <aspectTerms>
      <aspectTerm term="brightness" polarity="neutral" from="9" to="19" />
      <aspectTerm term="battery" polarity="negative" from="33" to="40" />
    </aspectTerms>
  </sentence>
  <sentence id="l108">
    <text>The rear vents are cleverly placed, but the coil whine drives me up the wall.</text>
    <aspectTerms>
      <aspectTerm term="vents" polarity="positive" from="9" to="14" />
      <aspectTerm term="coil whine" polarity="negative" from="44" to="54" />
    </aspectTerms>
  </sentence>
  <sentence id="l109">
    <text>Two years on and I'd choose it all over again.</text>
  </sentence>
  <sentence id="l110">
    <text>Rock-steady wireless connection and audio that isn't bad at all.</text>
    <aspectTerms>
      <aspectTerm term="wireless connection" polarity="positive" from="12" to="31" />
      <aspectTerm term="audio" polarity="positive" from="36" to="41" />
    </aspectTerms>
  </sentence>
  <sentence id="l111">
    <text>I plugged a projector in and found the HDMI port didn't work.</text>
    <aspectTerms>
      <aspectTerm term="projector" polarity="neutral" from="12" to="21" />
      <aspectTerm term="HDMI port" polarity="negative" from="39" to="48" />
    </aspectTerms>
  </sentence>
  <sentence id="l112">
    <text>not a fan of the function keys tbh, but the screen is chef's kiss</text>
    <aspectTerms>
      <aspectTerm term="function keys" polarity="negative" from="17" to="30" />
      <aspectTerm term="screen" polarity="positive" from="44" to="50" />
    </aspectTerms>
  </sentence>
  <sentence id="l113">
    <text>It was a birthday present for my nephew.</text>
  </sentence>
  <sentence id="l114">
    <text>The power brick weighs nearly as much as the laptop.</text>
    <aspectTerms>
      <aspectTerm term="power brick" polarity="negative" from="4" to="15" />
    </aspectTerms>
  </sentence>
  <sentence id="l115">
    <text>Typing on it is quiet and satisfying.</text>
    <aspectTerms>
      <aspectTerm term="Typing" polarity="positive" from="0" to="6" />
    </aspectTerms>
  </sentence>
  <sentence id="l116">
    <text>A whole terabyte of storage means I've finally stopped deleting things.</text>
    <aspectTerms>
      <aspectTerm term="storage" polarity="positive" from="20" to="27" />
    </aspectTerms>
  </sentence>
  <sentence id="l117">
    <text>The RAM sits under a cover on the bottom.</text>
    <aspectTerms>
      <aspectTerm term="RAM" polarity="neutral" from="4" to="7" />
    </aspectTerms>
  </sentence>
  <sentence id="l118">
    <text>Gaming performance beat my expectations; the control software crashes daily.</text>
    <aspectTerms>
      <aspectTerm term="Gaming performance" polarity="positive" from="0" to="18" />
      <aspectTerm term="control software" polarity="negative" from="45" to="61" />
    </aspectTerms>
  </sentence>
  <sentence id="l119">
    <text>Nothing but trouble from the day I unboxed it.</text>
  </sentence>
  <sentence id="l120">
    <text>The privacy shutter on the webcam is a thoughtful touch.</text>
    <aspectTerms>
      <aspectTerm term="privacy shutter" polarity="positive" from="4" to="19" />
      <aspectTerm term="webcam" polarity="neutral" from="27" to="33" />
    </aspectTerms>
  </sentence>
</sentences>
