"""Changes to ATK, DEF and Level."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.amounts import half, scaled
from ledger.cardtext.ygo_en.clauses import Clause, Said, about
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import IT, with_subject
from ledger.events.effects import (
    THIS,
    Amount,
    AnyStep,
    AttackWithDef,
    Boost,
    Bullets,
    Choose,
    Effect,
    Gauge,
    Grant,
    Selector,
    Sequence,
    Subject,
    Total,
    UnknownAmount,
)
from ledger.events.words import Mode

Stats = tuple[Gauge, ...]
Change = tuple[Stats, Amount]
# Some cards, which of their figures, and whether those are the original ones.
Possession = tuple[Selector, Stats, bool | None]

table(
    "stats",
    {"atk (/|and) def": ("atk", "def"), "atk": ("atk",), "def": ("def",), "level": ("level",), "rank": ("rank",)},
)
table("sign", {"(gain|increase|increased)": 1, "(lose|decrease|decreased|reduce|reduced)": -1})

# The figures that change, and by how much.
rule("change", "[exactly|a additional] <number> <stats>", lambda each, stats: (stats, each))
rule("change", "<number> <stats> [,] <for-each>", lambda each, stats, per: (stats, scaled(per, each)))
rule("change", "<number> <stats> x <count>", lambda each, stats, count: (stats, scaled(count, each)))
rule("change", "<stats> [,] equal to <amount>", lambda stats, amount: (stats, amount))
rule(
    "change",
    "<stats> equal to <particular> 's",
    lambda stats, cards: (stats, Total(stats[0], cards)) if len(stats) == 1 else None,
)
rule("change", "<count> <stats>", lambda count, stats: (stats, count))
rule("change", "<number> <stats> x <anything>", lambda each, stats, words: (stats, scaled(UnknownAmount(words), each)))


def boosts(sign: int, stats: Stats, amount: Amount, mode: Mode = "add") -> Said:
    """In the amount, "its" is each card that gains."""
    return tuple(Boost(IT, stat, scaled(with_subject(amount, Subject()), sign), mode) for stat in stats)


rule("predicate", "[each|will] <sign> <change>", lambda sign, change: boosts(sign, *change))
rule(
    "step",
    "<one-choice> <sign> <change>",
    lambda cards, sign, change: Sequence(
        (Choose(cards), *(Grant(each, "stay") for each in boosts(sign, *change))), "if-done"
    ),
)
rule("predicate", "<sign> <change> and <change>", lambda sign, one, two: boosts(sign, *one) + boosts(sign, *two))
rule("predicate", "<sign> (its|their) <stats> by <amount>", boosts)
rule("predicate", "become level <number>", lambda level: boosts(1, ("level",), level, "becomes"))


@reads(
    "predicate", "gain atk (/|and) def equal to (the [combined] atk (/|and) def of <cards>|<particular> 's atk / def)"
)
def _each_figure_of(cards: Selector) -> Said:
    return Boost(IT, "atk", Total("atk", cards)), Boost(IT, "def", Total("def", cards))


@reads("clauses", "<for-each> , <clauses>")
def _each_of_them(per: Amount, rest: Clause) -> Clause | None:
    gains = [
        replace(each, amount=scaled(per, each.amount))
        for each in rest.said
        if isinstance(each, Boost) and each.mode == "add" and isinstance(each.amount, int)
    ]
    return Clause(tuple(gains), rest.subject) if gains and len(gains) == len(rest.said) else None


rule("possession", "<cards> 's [current|<original>] <stats>", lambda cards, original, stats: (cards, stats, original))
rule(
    "possession", "the [current|<original>] <stats> of <cards>", lambda original, stats, cards: (cards, stats, original)
)
rule("possession", "(its|their) [current|<original>] <stats>", lambda original, stats: (IT, stats, original))
phrases("original", "original")


@reads("statement", "<sign> <possession> by <amount>")
def _increase(sign: int, whose: Possession, amount: Amount) -> Clause | None:
    return None if whose[2] else about(whose[0], boosts(sign, whose[1], amount))


rule("statement", "downgrade <cards> by <number> level", lambda cards, n: about(cards, boosts(-1, ("level",), n)))


@reads("statement", "<sign> <possession> by <number> and [its|their] <stats> by <amount>")
def _increase_both(sign: int, whose: Possession, first: int, stats: Stats, second: Amount) -> Clause | None:
    return None if whose[2] else about(whose[0], boosts(sign, whose[1], first) + boosts(sign, stats, second))


rule(
    "statement",
    "<possession> is [each] <sign> by <amount> [on the field]",
    lambda whose, sign, by: _increase(sign, whose, by),
)


@reads(
    "statement",
    "<possession> [each] (become|is) [each] [equal to] <amount>",
    "change <possession> to <amount>",
    "make <possession> <number>",
    "<possession> is always treated as <number> [...]",
)
def _becomes(whose: Possession, amount: Amount) -> Clause:
    return about(whose[0], boosts(1, whose[1], amount, "original" if whose[2] else "becomes"))


rule(
    "statement",
    "[make] <possession> become [equal to|the same as] <particular> 's",
    lambda whose, cards: about(whose[0], tuple(Boost(IT, stat, Total(stat, cards), "becomes") for stat in whose[1])),
)


@reads("step", "increase or decrease <possession> by <amount>")
def _either_way(whose: Possession, amount: Amount) -> AnyStep:
    ways = (about(whose[0], boosts(sign, whose[1], amount)).said for sign in (1, -1))
    return Bullets(tuple(Effect(kind="card", body=Sequence(tuple(Grant(e, "stay") for e in said))) for said in ways))


def _multiplied(whose: Possession, doubled: bool) -> Clause:
    cards, stats, original = whose
    figures = [(stat, Total(stat, Subject(), bool(original))) for stat in stats]
    mode: Mode = "original" if original else "becomes"
    return about(cards, tuple(Boost(IT, stat, scaled(n, 2) if doubled else half(n), mode) for stat, n in figures))


@reads("statement", "<possession> become <multiplier> (its|their) [current|<original>] <stats>")
def _becomes_a_multiple(whose: Possession, doubled: bool, original: bool | None, _: Stats) -> Clause:
    figures = [(stat, Total(stat, Subject(), bool(original))) for stat in whose[1]]
    return about(
        whose[0], tuple(Boost(IT, stat, scaled(n, 2) if doubled else half(n), "becomes") for stat, n in figures)
    )


@reads("statement", "<possession> become [equal to] <particular> 's [<original>] atk / def")
def _becomes_another_s(whose: Possession, cards: Selector, original: bool | None) -> Clause:
    return about(whose[0], tuple(Boost(IT, stat, Total(stat, cards, bool(original)), "becomes") for stat in whose[1]))


table("multiplier", {"(double|twice)": True, "half": False})
table("multiplied", {"(doubled|double)": True, "(halved|halve)": False})
rule("statement", "<possession> (is|become) <multiplied>", _multiplied)
rule("statement", "<multiplied> <possession>", lambda doubled, whose: _multiplied(whose, doubled))

# This follows "This card can attack while in Defense Position". Without it, such a monster uses its ATK.
table("sentence", {"if it do , apply its def for damage calculation": Clause((AttackWithDef(),), THIS)})
