"""Numbers, and what a card's figures, materials and counters must be: "with 1500 or less ATK"."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.english import phrases, reads, rule, scan, table
from ledger.cardtext.ygo_en.pronouns import IT, RIVAL, SAME
from ledger.cardtext.ygo_en.words import QUOTE
from ledger.events.effects import (
    ANY,
    THIS,
    Amount,
    Declared,
    Extreme,
    Gauge,
    Measure,
    Not,
    Related,
    Selector,
    Shares,
    Subject,
    Sum,
    Total,
    Trait,
    UnknownCards,
    both,
    either,
)

Limits = tuple[int | None, int | None]
# A gauge, and whether it is the original one.
Figure = tuple[Gauge, bool]

HAS_MATERIAL = Measure("materials", 1)


def _number(words: Words, at: int) -> Iterator[tuple[int, int]]:
    if words[at].isascii() and words[at].isdigit() and len(words[at]) < 7:
        yield int(words[at]), at + 1


def _name(words: Words, at: int) -> Iterator[tuple[str, int]]:
    if words[at].startswith(QUOTE) and words[at] != QUOTE:
        yield words[at].removeprefix(QUOTE), at + 1


scan("number", _number, first=str.isdigit)
scan("name", _name, first=lambda word: word.startswith(QUOTE))
table("number", {"one": 1, "two": 2, "three": 3})

rule("limits", "<number> (or (more|higher|greater)|+)", lambda n: (n, None))
rule("limits", "<number> or (less|lower|fewer)", lambda n: (None, n))
rule("limits", "at least <number>", lambda n: (n, None))
rule("limits", "<number> and (higher|above)", lambda n: (n, None))
rule("limits", "less than <number>", lambda n: (None, n - 1))
rule("limits", "more than <number>", lambda n: (n + 1, None))
rule("limits", "[exactly] <number>", lambda n: (n, n))
table("gauge", {"atk": "atk", "def": "def", "level (/|or) rank": "level-or-rank", "level": "level", "rank": "rank"})
table("gauge", {"link rating": "link", "pendulum scale": "scale"})
rule("figure", "original <gauge>", lambda gauge: (gauge, True))
rule("figure", "[current] <gauge>", lambda gauge: (gauge, False))
table("comparison", {"(higher|greater|more) than or equal to": (0, None), "(lower|less) than or equal to": (None, 0)})
table("comparison", {"equal to or (lower|less) than": (None, 0)})
table("comparison", {"(higher|greater|more) than": (1, None), "(lower|less) than": (None, -1), "equal to": (0, 0)})
table("more-or-less", {"(higher|more|greater)": (1, None), "(lower|less|fewer)": (None, -1)})
table("more-or-less", {"equal or (higher|more|greater)": (0, None), "equal or (lower|less)": (None, 0)})


def bounded(figure: Figure, limits: Limits) -> Measure:
    return Measure(figure[0], *limits, original=figure[1])


def beyond(amount: Amount, limits: Limits) -> tuple[Amount | None, Amount | None]:
    """Limits that are counted from this amount."""
    least, most = (None if each is None else Sum((amount, each)) if each else amount for each in limits)
    return least, most


def _compared(figure: Figure, limits: Limits, other: Selector, its: Figure | None = None) -> Measure:
    gauge, original = its or (figure[0], False)
    return Measure(figure[0], *beyond(Total(gauge, other, original), limits), original=figure[1])


rule("measure", "[a] <figure> [is] <comparison> <particular> ['s [<figure>]]", _compared)
rule(
    "measure",
    "[a] <figure> [is] <comparison> <amount>",
    lambda figure, limits, amount: Measure(figure[0], *beyond(amount, limits), original=figure[1]),
)
rule("measure", "the same <trait-name> as [the] <described>", Shares)
rule("measure", "the same <figure> [as <particular>]", lambda figure, other: _compared(figure, (0, 0), other or SAME))
rule(
    "measure", "the same <figure> as <particular> 's <figure>", lambda figure, *other: _compared(figure, (0, 0), *other)
)
rule("measure", "[a] <more-or-less> <figure> than <particular>", lambda to, figure, other: _compared(figure, to, other))
rule("measure", "[a] <more-or-less> <figure>", lambda limits, figure: _compared(figure, limits, RIVAL))
rule("measure", "<limits> <figure>", lambda limits, figure: bounded(figure, limits))
rule("measure", "[a] <figure> (of|is) <limits>", bounded)
rule("measure", "<limits> atk (/|and) def", lambda limits: both(Measure("atk", *limits), Measure("def", *limits)))
rule("measure", "<limits> original atk or def", lambda n: either(bounded(("atk", True), n), bounded(("def", True), n)))
rule(
    "measure",
    "[current] atk (is|that is) <comparison> its original atk",
    lambda limits: Measure("atk", *beyond(Total("atk", Subject(), True), limits)),
)
table("measure", {"atk equal (its|their) own def": Measure("atk", Total("def", Subject()), Total("def", Subject()))})
rule("measure", "<limits> atk or def", lambda limits: either(Measure("atk", *limits), Measure("def", *limits)))
rule("measure", "<number> atk (/|and) <number> def", lambda a, d: both(Measure("atk", a, a), Measure("def", d, d)))
rule("measure", "<limits> atk and <limits> def", lambda a, d: both(Measure("atk", *a), Measure("def", *d)))
rule("measure", "the highest <gauge> [<tie>]", lambda gauge, _: Extreme(ANY, gauge))
rule("measure", "the lowest <gauge> [<tie>]", lambda gauge, _: Extreme(ANY, gauge, lowest=True))
phrases("tie", "{ (your|their) choice [,] if tied }")
table("measure", {"a level": Measure("level", 1)})
table("trait-name", {"[original] [card] name": "name", "[original] [monster] type": "type"})
table("trait-name", {"[original] attribute": "attribute", "[original] level": "level", "card type": "kind"})
table("trait-name", {"card type { fusion , ... }": "method", "[original] [card] type { monster ... }": "kind"})
table("trait-name", {"type of card [{ (monster|spell) ... }]": "kind"})
rule("measure", "(the|that) same <trait-name> [as <particular>]", lambda trait, other: Shares(trait, other or SAME))
rule("measure", "that <trait-name>", lambda trait: Shares(trait, IT))
rule("measure", "a different <trait-name> (from|than) <cards>", lambda trait, other: Not(Shares(trait, other)))
table("measure", {"a different name": Not(Shares("name", THIS))})
rule("measure", "a different name (from|than) the <described>", lambda others: Not(Shares("name", others)))
rule("measure", "(<particular> 's|its) [same] <trait-name>", lambda other, trait: Shares(trait, other or IT))
rule("measure", "the declared <trait-name>", lambda _: Declared())


@reads("measure", "the same <trait-name> or <trait-name> as <particular>")
def _either_alike(one: Trait, other: Trait, cards: Selector) -> Selector:
    return either(Shares(one, cards), Shares(other, cards))


@reads("measure", "a different <trait-name> and <trait-name> (from|than) <particular>")
def _neither_alike(one: Trait, other: Trait, cards: Selector) -> Selector:
    return Not(_either_alike(one, other, cards))


rule("holding", "no material [attached]", lambda: Measure("materials", 0, 0))
rule("holding", "<limits> material [attached]", lambda limits: Measure("materials", *limits))
table("holding", {"[a|any] material [attached]": HAS_MATERIAL})
rule("holding", "<cards> (as [a] material|attached [to it])", lambda cards: Related("host-of", cards))
rule("holding", "a material [attached] that (is|was) <quality>", lambda trait: Related("host-of", trait))
rule("holding", "<anything> (as [a] material|attached [to it])", lambda words: both(HAS_MATERIAL, UnknownCards(words)))
rule(
    "holding",
    "[a|any|<some>] <counter> [on (it|them)]",
    lambda limits, kind: replace(Measure("counters", *(limits or (1, None))), kind=kind),
)
rule("some", "<limits>", lambda limits: limits if limits[0] else None)
_NO_COUNTER = ("no", "or", "each", "less", "a", "any", "all", "the", "that", "this", "its", "of", "from", "on", ",")


def _counter(words: Words, at: int) -> Iterator[tuple[str, int]]:
    for end in range(at, min(at + 3, len(words))):
        if words[end] in _NO_COUNTER or words[end].isdigit():
            return
        if words[end].removesuffix("s").endswith("counter") and words[end + 1 : end + 2] != ("trap",):
            yield " ".join(words[at : end + 1]).removesuffix("s"), end + 1


scan("counter", _counter)
