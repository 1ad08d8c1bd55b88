"""How much: "300 ATK for each Warrior in your GY", "ATK equal to its Level x 100"."""

from msgspec import Struct
from msgspec.structs import replace

from ledger.cards.text import meaning as m
from ledger.cards.text.grammar import reads, rule, table
from ledger.cards.text.meaning import both, who
from ledger.cards.text.subjects import FOE, HAS_COUNTER, HAS_MATERIAL
from ledger.events.abilities import Count, Gauge, Who


class Amount(Struct, frozen=True):
    """`each`, multiplied by `times` and divided by `every`."""

    each: int
    times: Count | None = None
    every: int = 1


UNKNOWN_NUMBER = Count("cards", m.SOME)
# By the effect that is resolving.
DESTROYED = Who(words=("affected", "destroyed"), zone="anywhere")

table("trait-name", {"name": "names", "[monster] type": "types", "attribute": "attributes"})
rule("things", "<described> with [a] different <trait-name> [from each other]", lambda cards, what: Count(what, cards))
rule(
    "things",
    "<described> with [a] different <trait-name> <detail> <detail>*",
    lambda cards, what, first, more: Count(what, both(cards, first, *more)),
)
rule("things", "different <trait-name> <places>", lambda what, place: Count(what, both(m.MONSTER, place)))
rule("things", "different <trait-name> (among|of) [the] <cards>", Count)
rule("things", "[of] <cards>", lambda cards: Count("cards", cards))
rule("things", "material attached to [a] <cards>", lambda cards: Count("materials", cards))
rule("things", "material <cards> have", lambda cards: Count("materials", cards))
rule("things", "material <places>", lambda place: Count("materials", place))
table("things", {"(of its material|material [attached])": Count("materials", m.IT)})
table("things", {"[of (this|that|its)] <counter> [<counted-on>]": Count("cards", both(HAS_COUNTER, m.SOME))})
table("things", {"(monster|card) destroyed [by this effect]": Count("cards", DESTROYED)})
rule("for-each", "for (each|every) [1] <things>", lambda things: Amount(1, things))
rule("for-each", "for every <number> <things>", lambda every, things: Amount(1, things, every) if every else None)
table("for-each", {"for (each|every) <unclear>": Amount(1, UNKNOWN_NUMBER)})


def total(figure: tuple[Gauge, bool], cards: Who) -> Count:
    return Count(figure[0], cards, original=figure[1])


rule("count", "the number of <things>")
rule("count", "(its|their) [own] <figure>", lambda figure: Count(figure[0], None, original=figure[1]))
rule("count", "<cards> 's <figure>", lambda cards, figure: total(figure, cards) if m.is_one_card(cards) else None)
rule("count", "the (combined|total) <figure> of [the] <cards>", total)
table("count", {"your lp": Count("life"), "your opponent 's lp": Count("enemy-life")})
table("count", {"the difference (between|in) your lp and your opponent 's [lp]": Count("life-gap")})


@reads("count", "the <figure> of [the] <cards>", "the <figure> of all <cards>")
def _figure_of(figure: tuple[Gauge, bool], cards: Who) -> Count | None:
    return total(figure, cards) if m.is_one_card(cards) or cards == FOE or "equipping" in cards.words else None


table("count", {"<anything> [attached to (it|this card)] as material": Count("cards", both(HAS_MATERIAL, who("?")))})
table("count", {"<anything> (its|this card 's) [attached] material": Count("cards", both(HAS_MATERIAL, who("?")))})

rule("amount", "<number> [point]", Amount)
rule("amount", "<number> [point] <for-each>", lambda each, per: replace(per, each=each))
rule("amount", "<number> [point] (x|times|multiplied by) <count>", Amount)
rule("amount", "<count> (x|multiplied by) <number> [point]", lambda count, each: Amount(each, count))
rule("amount", "half [of] <count>", lambda count: Amount(1, count, 2))
rule("amount", "(twice|double) <count>", lambda count: Amount(2, count))
rule("amount", "<count>", lambda count: Amount(1, count))
table("amount", {"<anything>": Amount(1, UNKNOWN_NUMBER)})
