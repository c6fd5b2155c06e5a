"""Model-written and model-labelled clauses that name no aspect. A bar stands between two of them."""

EXAMPLES = {
    # It says what went wrong.
    "complaint": """
        It freezes every few minutes | keeps crashing | it lags a lot | so sluggish | painfully slow |
        it takes ages to start | gets stuck all day | it hangs when I open two things | keeps restarting |
        it shuts down by itself | won't turn on | stopped working after a month | dead on arrival |
        it broke within a week | not working properly | it died on the third day | came damaged |
        it arrived cracked | it fell apart | it snapped in half | it leaks everywhere | it rusted quickly |
        gets too hot to touch | it overheats | it started to smoke | it gave me a shock |
        it drains in no time | it barely lasts two hours | far too loud | it makes a rattling noise |
        it buzzes constantly | too heavy to carry | too bulky | feels flimsy | it wobbles |
        scratches easily | it smells of chemicals | keeps disconnecting | it won't connect |
        it logs me out every day | I lost everything I had saved | it flickers | I can barely hear it |
        hard to read outside | it will not update | too many errors | it came two weeks late |
        it never arrived | still waiting for it | they sent the wrong one | half of it was missing |
        it had already been opened | they sent me a used one | not as described | nobody answers |
        they never called back | I was on hold for an hour | they refused to take it back |
        they will not replace it | no one helped us | they ignored us | they were rude to me |
        I was charged twice | they overcharged us | too expensive | overpriced | I never got my money back |
        they cancelled without telling us | they lied to us | I can't cancel | they keep sending me spam |
        we waited forty minutes | it took forever to come | we stood in line for ages |
        they forgot about us | it came out cold | it was burnt | bland and dry | much too salty |
        it was raw inside | soggy and greasy | it made me sick | I found a hair in it | it tasted stale |
        we left hungry | it was filthy | it had not been cleaned | it stank | we could not sleep |
        it was freezing in there | far too crowded | so cramped | we couldn't hear each other |
        they were closed when we came | they had run out | it shrank in the wash | runs too small |
        it doesn't fit | it faded quickly | it tore at once | it hurts after an hour | it gave me a rash |
        very uncomfortable | confusing to set up | hard to use | I can't log in | it doesn't respond |
        it is not loading | facing the same fault again
    """,
    # It condemns the whole, and does not say why.
    "verdict": """
        Terrible | awful | horrible experience | very bad | bad product | worst purchase of my life |
        the worst | worst phone ever | worst place in town | rubbish | garbage | useless | pathetic | poor |
        not good | not that great | it sucks | I hate it | I don't like it | very disappointed |
        what a letdown | not satisfied | not happy with this item | not up to the mark |
        below expectations | just average | meh | do not buy | please don't purchase this computer | avoid |
        stay away | never again | I regret buying it | would not recommend | we won't be back |
        I will not be returning | I would not eat there again | I will never order from this company again |
        one star | zero stars if I could | waste of money | a waste of time | not worth it |
        save your money | go for another brand | look elsewhere | a total disaster | shame on you |
        very bad hotel | this restaurant is terrible | a lousy machine | such a bad app | so many problems |
        needs improvement | I am sending it back | I want to return it | think twice before buying |
        so frustrating | that is the only flaw
    """,
    "praise": """
        Excellent | very good | nice product | I love it | best purchase ever | highly recommended |
        go for it | we will be back | everything else is fine | the rest is good | it is okay |
        not bad at all | thank you | no complaints | no problems so far | I have not faced any issue |
        it never freezes | no lag at all | it doesn't get hot | it has never crashed | it does not leak |
        nothing broke | we did not have to wait | works perfectly | it works fine | still going strong |
        runs smoothly | very fast | it starts in seconds | it lasts all day | stays cool | so quiet |
        light enough to carry | feels sturdy | looks beautiful | easy to use | it connects at once |
        fits well | very comfortable | it arrived early | came well packed | they replaced it at once |
        they were so kind to us | they answered quickly | we were seated right away | delicious |
        hot and fresh | cooked just right | spotless | we slept well | cheap for what you get | slim |
        light | soft | tender | crisp | compact | smooth | warm and cosy | loud and clear |
        it does not hang | it never slows down | it didn't break | not too heavy |
        everything works as it should | worth every penny | good for students | great for everyday use |
        it handles everything I need
    """,
    "story": """
        I bought it last month | I have been using it for two weeks | after three days | within a year |
        this is my first one | it was a gift for my son | I ordered it in the sale | I got it for 300 |
        I use it for work | I am a student | mostly for watching films | when I play games |
        while charging | if you need it for travel | I had another brand before | I read the reviews first |
        here is my review | I will update this later | read more | pros | cons | note | first of all |
        to be honest | as you can see | for example | in my opinion | sometimes | so | now | again |
        right now | that's all | I don't know why | what should I do | please help | I called them |
        I asked for another | I contacted the seller | they said they would check | a technician came |
        I took it to the shop | I turned it on | I opened the box | I installed a few things |
        it comes in black | it has 16 GB | it weighs two kilos | you can upgrade it |
        we came on a Friday night | we were a party of six | we ordered two to share | I had the special |
        my wife chose it | we sat outside | we stayed three nights | then we paid | we left |
        it is near the station | it was a busy evening | I switched it off | I am not a heavy user |
        it is plugged in | I have been here before | a friend told me about it | we walked in at seven |
        nothing to add | no comment
    """,
}
