"""A card's noun, and the words before it: "face-up Level 4 or lower Warrior monster"."""

from ledger.cardtext.ygo_en.english import reads, rule, table
from ledger.cardtext.ygo_en.measures import Limits
from ledger.cardtext.ygo_en.pronouns import OTHER, Pronoun
from ledger.cardtext.ygo_en.zones import BANISHED
from ledger.events.effects import (
    ANY,
    FACE_UP,
    MONSTER,
    Archetype,
    Declared,
    Gauge,
    InPosition,
    Measure,
    Not,
    OfKind,
    Related,
    Selector,
    Status,
    SummonedBy,
    Tagged,
    both,
    either,
    find,
)
from ledger.events.words import ATTRIBUTES, MONSTER_TYPES

_KINDS_OF_CARD = (
    *("normal", "effect", "ritual", "fusion", "synchro", "xyz", "link", "pendulum", "tuner", "flip", "gemini"),
    *("spirit", "union", "toon", "continuous", "quick-play", "counter", "field"),
)
SPELL_OR_TRAP = Not(MONSTER)
BATTLING, ATTACKING, ATTACKED = Status("battling"), Status("attacking"), Status("attacked")
LINKED = either(Related("linked-from", ANY), Related("pointing-to", ANY))
CO_LINKED = Related("co-linked-with", ANY)
OF_THE_EXTRA_DECK = either(*map(Tagged, ("fusion", "synchro", "xyz", "link")))


table("tag", {tag: tag for tag in (*MONSTER_TYPES, *ATTRIBUTES, *_KINDS_OF_CARD)})
rule("trait", "<tag>", Tagged)
rule("trait", "<name>", Archetype)
rule("trait", "non- <trait>", Not)
table("trait", {"non- token": Not(OfKind("token")), "declared": Declared()})
rule("trait", "originally <tag>", lambda tag: Tagged(tag, original=True))
table("levels", {"level": "level", "rank": "rank", "level / rank": "level-or-rank"})
rule("trait", "<levels> <limits>", lambda gauge, limits: Measure(gauge, *limits))
rule("next-number", ", <number>")


@reads("trait", "<levels> <number> <next-number>* [,] or <number>")
def _any_of_these_levels(gauge: Gauge, first: int, more: tuple[int, ...], last: int) -> Selector:
    return either(*(Measure(gauge, level, level) for level in (first, *more, last)))


rule(
    "trait",
    "level / rank / link <number>",
    lambda level: either(Measure("level-or-rank", level, level), Measure("link", level, level)),
)
table("trait", {f"link-{n}": Measure("link", n, n) for n in range(1, 7)})
table("trait", {f"link-{n} or higher": Measure("link", n) for n in range(1, 7)})
table("trait", {f"link-{n} or lower": Measure("link", None, n) for n in range(1, 7)})
rule(
    "trait", "rank / link <number>", lambda level: either(Measure("rank", level, level), Measure("link", level, level))
)
rule("next-trait", "(,|/) <trait>")
rule("quality", "<trait>")


table("trait", {"equip": OfKind("equip")})


@reads("quality", "<trait> <next-trait>* [,] (or|and|/) <trait>")
def _any_of_these_traits(first: Selector, more: tuple[Selector, ...], last: Selector) -> Selector | None:
    """A Level after "or" starts another kind of card."""
    return either(first, *more, last) if any(find(Measure, first)) == any(find(Measure, last)) else None


@reads("quality", "<tag> / <tag> / <levels> <limits>")
def _type_attribute_and_level(first: str, second: str, gauge: Gauge, limits: Limits) -> Selector | None:
    apart = first in MONSTER_TYPES and second in ATTRIBUTES
    return both(Tagged(first), Tagged(second), Measure(gauge, *limits)) if apart else None


table("quality", {"face-up": FACE_UP, "(face-down|set)": InPosition("set"), "(other|another)": OTHER})
table("quality", {"attack position": InPosition("attack"), "defense position": InPosition("defense")})
table("quality", {"attacking": ATTACKING, "attacked": ATTACKED, "battling": BATTLING})
table("quality", {"banished": BANISHED, "linked": LINKED, "co-linked": CO_LINKED})
table("quality", {"currently banished": BANISHED})
table("quality", {"excavated": Pronoun("reveal"), "revealed": Pronoun("reveal")})
table("quality", {"extra deck": OF_THE_EXTRA_DECK, "main deck": Not(OF_THE_EXTRA_DECK)})
table("way", {way: way for way in ("normal", "special", "tribute", "flip", "ritual", "fusion", "synchro", "xyz")})
table("way", {"link": "link", "pendulum": "pendulum"})
rule("next-way", "(,|[,] or|/) <way>")
rule("ways", "<way> <next-way>*", lambda first, more: (first, *more))
rule("summoned", "<ways> summoned [/ set]", lambda ways: either(*map(SummonedBy, ways)))
rule("quality", "<summoned>")

table("noun", {"monster card": MONSTER, "monster": MONSTER, "card": ANY, "token": OfKind("token")})
table("noun", {"spell [card] (/|or|and) trap [card]": SPELL_OR_TRAP, "tuner": both(Tagged("tuner"), MONSTER)})
table("noun", {"spell [card]": OfKind("spell"), "trap [card]": OfKind("trap")})
table("noun", {"monster (/|or) spell": Not(OfKind("trap"))})
