<?xml version='1.0' encoding='UTF-8'?>
<sentences>
  <sentence id="r001">
    <text>The lamb dumplings alone are worth the bus ride across town.</text>
    <aspectTerms>
      <aspectTerm term="lamb dumplings" polarity="positive" from="4" to="18" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r002">
    <text>Gorgeous courtyard, shame about the limp salad.</text>
    <aspectTerms>
      <aspectTerm term="courtyard" polarity="positive" from="9" to="18" />
      <aspectTerm term="salad" polarity="negative" from="41" to="46" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r003">
    <text>We ended up here because my sister's train was cancelled.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r004">
    <text>Our waiter vanished for half an hour and came back smelling of smoke.</text>
    <aspectTerms>
      <aspectTerm term="waiter" polarity="negative" from="4" to="10" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r005">
    <text>I had the soup and my husband picked something off the lunch menu.</text>
    <aspectTerms>
      <aspectTerm term="soup" polarity="neutral" from="10" to="14" />
      <aspectTerm term="lunch menu" polarity="neutral" from="55" to="65" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r006">
    <text>Not a single bad thing to say about the staff.</text>
    <aspectTerms>
      <aspectTerm term="staff" polarity="positive" from="40" to="45" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r007">
    <text>You could resole a boot with that steak.</text>
    <aspectTerms>
      <aspectTerm term="steak" polarity="negative" from="34" to="39" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r008">
    <text>Already plotting my next visit!</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r009">
    <text>The ramen is rich and smoky, but the music makes conversation hopeless.</text>
    <aspectTerms>
      <aspectTerm term="ramen" polarity="positive" from="4" to="9" />
      <aspectTerm term="music" polarity="negative" from="37" to="42" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
      <aspectCategory category="ambience" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r010">
    <text>Tiny portions, enormous bill.</text>
    <aspectTerms>
      <aspectTerm term="portions" polarity="negative" from="5" to="13" />
      <aspectTerm term="bill" polarity="negative" from="24" to="28" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
      <aspectCategory category="price" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r011">
    <text>We were greeted like old friends, even though we turned up soaking wet and without a booking.</text>
    <aspectTerms>
      <aspectTerm term="greeted" polarity="positive" from="8" to="15" />
      <aspectTerm term="booking" polarity="neutral" from="85" to="92" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r012">
    <text>omg the churros, get two orders or you'll fight over them</text>
    <aspectTerms>
      <aspectTerm term="churros" polarity="positive" from="8" to="15" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r013">
    <text>Honestly can't see what all the fuss is about.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r014">
    <text>A bit overpriced for a Tuesday night, though I can't fault the grilled octopus.</text>
    <aspectTerms>
      <aspectTerm term="overpriced" polarity="negative" from="6" to="16" />
      <aspectTerm term="grilled octopus" polarity="positive" from="63" to="78" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="price" polarity="negative" />
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r015">
    <text>There was a hair baked into my quiche.</text>
    <aspectTerms>
      <aspectTerm term="quiche" polarity="negative" from="31" to="37" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r016">
    <text>Candles, old brick and a crackling fireplace make the back room a lovely spot in January.</text>
    <aspectTerms>
      <aspectTerm term="fireplace" polarity="positive" from="35" to="44" />
      <aspectTerm term="back room" polarity="positive" from="54" to="63" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r017">
    <text>My coffee was stone cold by the time it reached the counter.</text>
    <aspectTerms>
      <aspectTerm term="coffee" polarity="negative" from="3" to="9" />
      <aspectTerm term="counter" polarity="neutral" from="52" to="59" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r018">
    <text>The pizza we ate in was superb, while the pizza we took home for the kids was burnt black.</text>
    <aspectTerms>
      <aspectTerm term="pizza" polarity="positive" from="4" to="9" />
      <aspectTerm term="pizza" polarity="negative" from="42" to="47" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r019">
    <text>Four of us ate until we hurt and it came to under fifty bucks.</text>
    <aspectCategories>
      <aspectCategory category="price" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r020">
    <text>The sommelier listened to what we liked and never once tried to upsell us.</text>
    <aspectTerms>
      <aspectTerm term="sommelier" polarity="positive" from="4" to="13" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r021">
    <text>I wouldn't call the curry spicy, or even seasoned.</text>
    <aspectTerms>
      <aspectTerm term="curry" polarity="negative" from="20" to="25" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r022">
    <text>They bring bread and olives when you sit down.</text>
    <aspectTerms>
      <aspectTerm term="bread" polarity="neutral" from="11" to="16" />
      <aspectTerm term="olives" polarity="neutral" from="21" to="27" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r023">
    <text>Service crawls on Sundays, but those ricotta pancakes make up for a lot.</text>
    <aspectTerms>
      <aspectTerm term="Service" polarity="negative" from="0" to="7" />
      <aspectTerm term="ricotta pancakes" polarity="positive" from="37" to="53" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r024">
    <text>It's on the corner opposite the old post office.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r025">
    <text>Sticky tables and a smell of drains near the door.</text>
    <aspectTerms>
      <aspectTerm term="tables" polarity="negative" from="7" to="13" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r026">
    <text>My nonna would have approved of the gnocchi, and she approved of nothing.</text>
    <aspectTerms>
      <aspectTerm term="gnocchi" polarity="positive" from="36" to="43" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r027">
    <text>Really fair prices given how much ends up on your plate.</text>
    <aspectTerms>
      <aspectTerm term="prices" polarity="positive" from="12" to="18" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="price" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r028">
    <text>Sweet waitress, dreary dining room, forgettable noodles.</text>
    <aspectTerms>
      <aspectTerm term="waitress" polarity="positive" from="6" to="14" />
      <aspectTerm term="dining room" polarity="negative" from="23" to="34" />
      <aspectTerm term="noodles" polarity="negative" from="48" to="55" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
      <aspectCategory category="ambience" polarity="negative" />
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r029">
    <text>Save yourself the evening and stay home.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r030">
    <text>When I asked whether the pesto had nuts in it, the manager rolled his eyes at me.</text>
    <aspectTerms>
      <aspectTerm term="pesto" polarity="neutral" from="25" to="30" />
      <aspectTerm term="manager" polarity="negative" from="51" to="58" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
      <aspectCategory category="food" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r031">
    <text>The vegan options are not an afterthought here.</text>
    <aspectTerms>
      <aspectTerm term="vegan options" polarity="positive" from="4" to="17" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r032">
    <text>Oysters tasted like they'd left the sea that morning.</text>
    <aspectTerms>
      <aspectTerm term="Oysters" polarity="positive" from="0" to="7" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r033">
    <text>I scraped the bowl of mushroom risotto clean but gave up on the gluey cheesecake after two bites.</text>
    <aspectTerms>
      <aspectTerm term="mushroom risotto" polarity="positive" from="22" to="38" />
      <aspectTerm term="cheesecake" polarity="negative" from="70" to="80" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r034">
    <text>This little place has been our anniversary tradition for nine years and it hasn't let us down yet.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r035">
    <text>We were charged twice for the same bottle and nobody apologised.</text>
    <aspectTerms>
      <aspectTerm term="charged" polarity="negative" from="8" to="15" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r036">
    <text>Had a beer while I waited for the others, then the best fish tacos of my life.</text>
    <aspectTerms>
      <aspectTerm term="beer" polarity="neutral" from="6" to="10" />
      <aspectTerm term="fish tacos" polarity="positive" from="56" to="66" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r037">
    <text>The atmosphere is relaxed enough that you can linger with a book.</text>
    <aspectTerms>
      <aspectTerm term="atmosphere" polarity="positive" from="4" to="14" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r038">
    <text>Don't let the shabby decor put you off, because the pho is wonderful.</text>
    <aspectTerms>
      <aspectTerm term="decor" polarity="negative" from="21" to="26" />
      <aspectTerm term="pho" polarity="positive" from="52" to="55" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="negative" />
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r039">
    <text>Ninety minutes before anyone noticed we hadn't eaten.</text>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r040">
    <text>Delivery beat the estimate by a quarter of an hour and the spring rolls were still crunchy.</text>
    <aspectTerms>
      <aspectTerm term="Delivery" polarity="positive" from="0" to="8" />
      <aspectTerm term="spring rolls" polarity="positive" from="59" to="71" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r041">
    <text>Whoever makes the hummus deserves a raise.</text>
    <aspectTerms>
      <aspectTerm term="hummus" polarity="positive" from="18" to="24" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r042">
    <text>The hostess gave our table away while we were standing right in front of her.</text>
    <aspectTerms>
      <aspectTerm term="hostess" polarity="negative" from="4" to="11" />
      <aspectTerm term="table" polarity="neutral" from="21" to="26" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r043">
    <text>Came with a group of twelve after a graduation.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r044">
    <text>Stunning view of the harbour, and the prices make sure you suffer for it.</text>
    <aspectTerms>
      <aspectTerm term="view" polarity="positive" from="9" to="13" />
      <aspectTerm term="prices" polarity="negative" from="38" to="44" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
      <aspectCategory category="price" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r045">
    <text>The fries weren't crisp and the burger wasn't warm.</text>
    <aspectTerms>
      <aspectTerm term="fries" polarity="negative" from="4" to="9" />
      <aspectTerm term="burger" polarity="negative" from="32" to="38" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r046">
    <text>There's a set menu on weekdays until three.</text>
    <aspectTerms>
      <aspectTerm term="set menu" polarity="neutral" from="10" to="18" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r047">
    <text>Cosy booths, soft lighting, exactly right for a second date.</text>
    <aspectTerms>
      <aspectTerm term="booths" polarity="positive" from="5" to="11" />
      <aspectTerm term="lighting" polarity="positive" from="18" to="26" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r048">
    <text>Never again, not even if someone else is paying.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r049">
    <text>Our server did her best, but the kitchen got three out of five orders wrong.</text>
    <aspectTerms>
      <aspectTerm term="server" polarity="positive" from="4" to="10" />
      <aspectTerm term="kitchen" polarity="negative" from="33" to="40" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r050">
    <text>I still think about that duck confit at least once a week.</text>
    <aspectTerms>
      <aspectTerm term="duck confit" polarity="positive" from="25" to="36" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r051">
    <text>Eighteen dollars for a cocktail that was mostly ice?!</text>
    <aspectTerms>
      <aspectTerm term="cocktail" polarity="negative" from="23" to="31" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="price" polarity="negative" />
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r052">
    <text>The brisket comes with pickles and falls apart if you so much as look at it.</text>
    <aspectTerms>
      <aspectTerm term="brisket" polarity="positive" from="4" to="11" />
      <aspectTerm term="pickles" polarity="neutral" from="23" to="30" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r053">
    <text>A real gem, and I almost don't want to tell anyone.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r054">
    <text>Sushi was tired and fishy, although the miso soup was comforting.</text>
    <aspectTerms>
      <aspectTerm term="Sushi" polarity="negative" from="0" to="5" />
      <aspectTerm term="miso soup" polarity="positive" from="40" to="49" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r055">
    <text>They serve you quickly without ever making you feel hurried.</text>
    <aspectTerms>
      <aspectTerm term="serve" polarity="positive" from="5" to="10" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r056">
    <text>The air conditioning dripped on my shoulder all through dinner.</text>
    <aspectTerms>
      <aspectTerm term="air conditioning" polarity="negative" from="4" to="20" />
      <aspectTerm term="dinner" polarity="neutral" from="56" to="62" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r057">
    <text>Can't beat the breakfast special for value.</text>
    <aspectTerms>
      <aspectTerm term="breakfast special" polarity="positive" from="15" to="32" />
      <aspectTerm term="value" polarity="positive" from="37" to="42" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
      <aspectCategory category="price" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r058">
    <text>Brilliant jazz trio on Fridays, pity the bartender is so surly.</text>
    <aspectTerms>
      <aspectTerm term="jazz trio" polarity="positive" from="10" to="19" />
      <aspectTerm term="bartender" polarity="negative" from="41" to="50" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r059">
    <text>I think it used to be a bank.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r060">
    <text>My son, who normally lives on toast, demolished the chicken skewers.</text>
    <aspectTerms>
      <aspectTerm term="chicken skewers" polarity="positive" from="52" to="67" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r061">
    <text>The paella had clearly been sitting under a lamp since noon.</text>
    <aspectTerms>
      <aspectTerm term="paella" polarity="negative" from="4" to="10" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r062">
    <text>We sat on the terrace and shared a carafe of house red.</text>
    <aspectTerms>
      <aspectTerm term="terrace" polarity="neutral" from="14" to="21" />
      <aspectTerm term="house red" polarity="neutral" from="45" to="54" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="neutral" />
      <aspectCategory category="food" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r063">
    <text>Generous toppings can't rescue a crust that tastes of cardboard.</text>
    <aspectTerms>
      <aspectTerm term="toppings" polarity="positive" from="9" to="17" />
      <aspectTerm term="crust" polarity="negative" from="33" to="38" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r064">
    <text>Everything we tried was delicious, right down to the last crumb.</text>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r065">
    <text>The owner ran down the street after us with the scarf I'd left behind.</text>
    <aspectTerms>
      <aspectTerm term="owner" polarity="positive" from="4" to="9" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r066">
    <text>The broth was so salty I was up all night drinking water.</text>
    <aspectTerms>
      <aspectTerm term="broth" polarity="negative" from="4" to="9" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r067">
    <text>Short, clever wine list with plenty by the glass.</text>
    <aspectTerms>
      <aspectTerm term="wine list" polarity="positive" from="14" to="23" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r068">
    <text>The seating is cramped and the queue is silly, yet one bite of the pork buns and I forgive it all.</text>
    <aspectTerms>
      <aspectTerm term="seating" polarity="negative" from="4" to="11" />
      <aspectTerm term="queue" polarity="negative" from="31" to="36" />
      <aspectTerm term="pork buns" polarity="positive" from="67" to="76" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="negative" />
      <aspectCategory category="service" polarity="negative" />
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r069">
    <text>It has gone downhill badly since the summer.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r070">
    <text>Ordered the tasting menu and found the desserts fussy and far too sweet.</text>
    <aspectTerms>
      <aspectTerm term="tasting menu" polarity="neutral" from="12" to="24" />
      <aspectTerm term="desserts" polarity="negative" from="39" to="47" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r071">
    <text>Spotless restrooms, which always tells you something.</text>
    <aspectTerms>
      <aspectTerm term="restrooms" polarity="positive" from="9" to="18" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r072">
    <text>The naan is blistered and buttery and the dal isn't far behind.</text>
    <aspectTerms>
      <aspectTerm term="naan" polarity="positive" from="4" to="8" />
      <aspectTerm term="dal" polarity="positive" from="42" to="45" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r073">
    <text>Loved the garden; did not love the surprise corkage fee.</text>
    <aspectTerms>
      <aspectTerm term="garden" polarity="positive" from="10" to="16" />
      <aspectTerm term="corkage fee" polarity="negative" from="44" to="55" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
      <aspectCategory category="price" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r074">
    <text>so loud we ended up texting each other across the room</text>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r075">
    <text>Three waiters stood chatting by the till while we waved like castaways.</text>
    <aspectTerms>
      <aspectTerm term="waiters" polarity="negative" from="6" to="13" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r076">
    <text>I only popped in for an espresso, but the almond croissant was a very happy accident.</text>
    <aspectTerms>
      <aspectTerm term="espresso" polarity="neutral" from="24" to="32" />
      <aspectTerm term="almond croissant" polarity="positive" from="42" to="58" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r077">
    <text>If only the gravy had tasted of something.</text>
    <aspectTerms>
      <aspectTerm term="gravy" polarity="negative" from="12" to="17" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r078">
    <text>The food is honest and hearty, even if the service is a little scatty.</text>
    <aspectTerms>
      <aspectTerm term="food" polarity="positive" from="4" to="8" />
      <aspectTerm term="service" polarity="negative" from="43" to="50" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r079">
    <text>Take your parents, take your boss, take anyone you want to impress.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r080">
    <text>The chef happily reworked two courses around my allergy.</text>
    <aspectTerms>
      <aspectTerm term="chef" polarity="positive" from="4" to="8" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r081">
    <text>Silky carbonara, and not a drop of cream in sight.</text>
    <aspectTerms>
      <aspectTerm term="carbonara" polarity="positive" from="6" to="15" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r082">
    <text>The ribs were terrific but the cornbread could have been used as a doorstop.</text>
    <aspectTerms>
      <aspectTerm term="ribs" polarity="positive" from="4" to="8" />
      <aspectTerm term="cornbread" polarity="negative" from="31" to="40" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r083">
    <text>A colleague suggested it for our end-of-year get-together.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r084">
    <text>Nobody from the staff so much as looked up when we walked in.</text>
    <aspectTerms>
      <aspectTerm term="staff" polarity="negative" from="16" to="21" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r085">
    <text>You order at the bar and fetch your own cutlery.</text>
    <aspectTerms>
      <aspectTerm term="bar" polarity="neutral" from="17" to="20" />
      <aspectTerm term="cutlery" polarity="neutral" from="40" to="47" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r086">
    <text>The mango lassi didn't disappoint.</text>
    <aspectTerms>
      <aspectTerm term="mango lassi" polarity="positive" from="4" to="15" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r087">
    <text>My scallops were gritty and the sauce had split.</text>
    <aspectTerms>
      <aspectTerm term="scallops" polarity="negative" from="3" to="11" />
      <aspectTerm term="sauce" polarity="negative" from="32" to="37" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r088">
    <text>What a letdown after all those glowing write-ups.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r089">
    <text>Friendly service, sure, but the prices have nearly doubled in two years.</text>
    <aspectTerms>
      <aspectTerm term="service" polarity="positive" from="9" to="16" />
      <aspectTerm term="prices" polarity="negative" from="32" to="38" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
      <aspectCategory category="price" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r090">
    <text>The rooftop at sunset is pure magic.</text>
    <aspectTerms>
      <aspectTerm term="rooftop" polarity="positive" from="4" to="11" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r091">
    <text>We were seated within a minute on a packed Saturday, very impressive.</text>
    <aspectTerms>
      <aspectTerm term="seated" polarity="positive" from="8" to="14" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r092">
    <text>I asked for the salmon and was brought a dry, grey pork chop instead.</text>
    <aspectTerms>
      <aspectTerm term="salmon" polarity="neutral" from="16" to="22" />
      <aspectTerm term="pork chop" polarity="negative" from="51" to="60" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r093">
    <text>Ten out of ten, no notes.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r094">
    <text>Bland falafel, though the chilli relish is good enough to bottle.</text>
    <aspectTerms>
      <aspectTerm term="falafel" polarity="negative" from="6" to="13" />
      <aspectTerm term="chilli relish" polarity="positive" from="26" to="39" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r095">
    <text>The dining room has all the charm of an airport gate.</text>
    <aspectTerms>
      <aspectTerm term="dining room" polarity="negative" from="4" to="15" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r096">
    <text>Their happy hour is a steal and the margaritas don't skimp on anything.</text>
    <aspectTerms>
      <aspectTerm term="happy hour" polarity="positive" from="6" to="16" />
      <aspectTerm term="margaritas" polarity="positive" from="36" to="46" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="price" polarity="positive" />
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r097">
    <text>We split the nachos before heading to the match.</text>
    <aspectTerms>
      <aspectTerm term="nachos" polarity="neutral" from="13" to="19" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r098">
    <text>The lunchtime buffet is fresh and plentiful, whereas the evening buffet seems to be its leftovers.</text>
    <aspectTerms>
      <aspectTerm term="buffet" polarity="positive" from="14" to="20" />
      <aspectTerm term="buffet" polarity="negative" from="65" to="71" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r099">
    <text>They close on Mondays and for most of August.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r100">
    <text>I've had better lasagne out of a hospital microwave.</text>
    <aspectTerms>
      <aspectTerm term="lasagne" polarity="negative" from="16" to="23" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r101">
    <text>Big thanks to our waitress, who kept a toddler entertained for an entire meal.</text>
    <aspectTerms>
      <aspectTerm term="waitress" polarity="positive" from="18" to="26" />
      <aspectTerm term="meal" polarity="neutral" from="73" to="77" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r102">
    <text>Tiramisu = heaven.</text>
    <aspectTerms>
      <aspectTerm term="Tiramisu" polarity="positive" from="0" to="8" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r103">
    <text>The interior is beautifully done, I just wish as much care went into the cooking.</text>
    <aspectTerms>
      <aspectTerm term="interior" polarity="positive" from="4" to="12" />
      <aspectTerm term="cooking" polarity="negative" from="73" to="80" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r104">
    <text>Cost an arm and a leg and we still stopped for a snack on the way home.</text>
    <aspectCategories>
      <aspectCategory category="price" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r105">
    <text>The takeaway leaked all over my car and half the rice was raw.</text>
    <aspectTerms>
      <aspectTerm term="takeaway" polarity="negative" from="4" to="12" />
      <aspectTerm term="rice" polarity="negative" from="49" to="53" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r106">
    <text>Proper sourdough, baked out back and still warm at eight in the morning.</text>
    <aspectTerms>
      <aspectTerm term="sourdough" polarity="positive" from="7" to="16" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r107">
    <text>Over brunch we had to put up with a playlist better suited to a spin class.</text>
    <aspectTerms>
      <aspectTerm term="brunch" polarity="neutral" from="5" to="11" />
      <aspectTerm term="playlist" polarity="negative" from="36" to="44" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r108">
    <text>Not cheap, with mains starting at forty, but the hospitality is second to none.</text>
    <aspectTerms>
      <aspectTerm term="mains" polarity="negative" from="16" to="21" />
      <aspectTerm term="hospitality" polarity="positive" from="49" to="60" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="price" polarity="negative" />
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r109">
    <text>Wish we had somewhere this good in my home town.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r110">
    <text>The bibimbap arrives sizzling and the kimchi has a lovely kick.</text>
    <aspectTerms>
      <aspectTerm term="bibimbap" polarity="positive" from="4" to="12" />
      <aspectTerm term="kimchi" polarity="positive" from="38" to="44" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r111">
    <text>Had to ask four times for tap water, so no stars for the waiter.</text>
    <aspectTerms>
      <aspectTerm term="tap water" polarity="neutral" from="26" to="35" />
      <aspectTerm term="waiter" polarity="negative" from="57" to="63" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r112">
    <text>Wobbly chairs, wonderful pierogi.</text>
    <aspectTerms>
      <aspectTerm term="chairs" polarity="negative" from="7" to="13" />
      <aspectTerm term="pierogi" polarity="positive" from="25" to="32" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="negative" />
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r113">
    <text>I doubt we'll bother a second time.</text>
    <aspectCategories>
      <aspectCategory category="anecdotes/miscellaneous" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r114">
    <text>The clam chowder contained, by my count, one clam.</text>
    <aspectTerms>
      <aspectTerm term="clam chowder" polarity="negative" from="4" to="16" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r115">
    <text>There's a warm, neighbourly vibe that the chains can never fake.</text>
    <aspectTerms>
      <aspectTerm term="vibe" polarity="positive" from="28" to="32" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="ambience" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r116">
    <text>The halibut was timed to the second, flaky and just translucent.</text>
    <aspectTerms>
      <aspectTerm term="halibut" polarity="positive" from="4" to="11" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r117">
    <text>Kids get juice with their order.</text>
    <aspectTerms>
      <aspectTerm term="juice" polarity="neutral" from="9" to="14" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="neutral" />
    </aspectCategories>
  </sentence>
  <sentence id="r118">
    <text>The starters promised so much, and then the roast chicken turned up pink.</text>
    <aspectTerms>
      <aspectTerm term="starters" polarity="positive" from="4" to="12" />
      <aspectTerm term="roast chicken" polarity="negative" from="44" to="57" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="food" polarity="negative" />
    </aspectCategories>
  </sentence>
  <sentence id="r119">
    <text>Everyone who looked after us was kind and on the ball.</text>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
  <sentence id="r120">
    <text>For once a tip felt earned, the service was that thoughtful.</text>
    <aspectTerms>
      <aspectTerm term="tip" polarity="neutral" from="11" to="14" />
      <aspectTerm term="service" polarity="positive" from="32" to="39" />
    </aspectTerms>
    <aspectCategories>
      <aspectCategory category="service" polarity="positive" />
    </aspectCategories>
  </sentence>
</sentences>
