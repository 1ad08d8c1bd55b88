"""Where cards are: "in your hand or GY", "your opponent controls"."""

from ledger.cardtext.ygo_en.english import rule, table
from ledger.cardtext.ygo_en.pronouns import IT, OTHER
from ledger.events.effects import (
    ANY,
    ENEMY,
    FACE_UP,
    ON_FIELD,
    OWN,
    Holder,
    In,
    Side,
    both,
    either,
)

HAND, GRAVEYARD, DECK, BANISHED = In("hand"), In("graveyard"), In("deck"), In("banished")


table("owner", {"(your opponent 's|a opponent 's|the opponent 's|opponent 's)": ENEMY, "your": OWN})
table("owner", {"(the|a|either|any|both|both player 's|either player 's|each player 's)": ANY, "their": ENEMY})
table("owner", {"(its|their) owner 's": both(OWN, Side("you", owner=True)), "its controller 's": Side(Holder(IT))})
table("pile", {"gy": GRAVEYARD, "hand": HAND, "extra deck": In("extra"), "[main] deck": DECK, "banishment": BANISHED})
table("pile", {"(field|control)": ON_FIELD, "possession": ANY, "face-up field": both(ON_FIELD, FACE_UP)})
table("pile", {"face-up monster zone": both(In("monster-zone"), FACE_UP)})
table("pile", {"face-up extra deck": both(In("extra"), FACE_UP), "monster zone": In("monster-zone")})
table("pile", {"spell & trap zone": In("spell-zone"), "field zone": In("field-zone")})
table("pile", {"pendulum zone": In("pendulum-zone"), "other pendulum zone": both(In("pendulum-zone"), OTHER)})
table("pile", {"main monster zone": In("main-monster-zone"), "extra monster zone": In("extra-monster-zone")})
rule("next-pile", "(,|/) <pile>")
rule("piles", "<pile>")
rule("piles", "<pile> <next-pile>* [,] (or|and|/) <pile>", lambda first, more, last: either(first, *more, last))
rule("piles", "<pile> { (if it was there when ...|at random) } or [their] <pile> [{ even if not }]", either)
rule("zone", "<owner> <piles>", both)
rule("zone", "your <pile> , <pile> , or your <pile>", lambda *piles: both(OWN, either(*piles)))
rule("zone", "the <pile> or the <pile>", either)
table("zone", {"anywhere on the field": ON_FIELD})

rule("place", "[currently] (in|on) <zone>")
rule("place", "face-up (in|on) <zone>", lambda zone: both(FACE_UP, zone))
table("place", {"you [currently] control": both(OWN, ON_FIELD), "[currently] banished": BANISHED})
table("place", {"(your opponent|it) [currently] control": both(ENEMY, ON_FIELD)})
table("place", {"your opponent own and possesses": both(ENEMY, Side("opponent", owner=True))})
rule("places", "<place>")
rule("places", "<place> [,] (or|and) [that] [is] <place>", either)
rule("places", "<place> , <place> , (or|and) <place>", either)
