"""Continuous changes to ATK and DEF."""

from ledger.cards.text import meaning as m
from ledger.cards.text.amounts import UNKNOWN_NUMBER, Amount
from ledger.cards.text.clauses import Clause, Said, about
from ledger.cards.text.grammar import reads, rule, table
from ledger.events.abilities import AttackWithDef, Boost, Count, Who
from ledger.events.words import Mode, Stat

Stats = tuple[Stat, ...]

table("stats", {"atk (/|and) def": ("atk", "def"), "atk": ("atk",), "def": ("def",)})
table("sign", {"(gain|increase|increased)": 1, "(lose|decrease|decreased|reduce|reduced)": -1})

# The figures that change, and by how much.
rule("change", "<number> <stats>", lambda each, stats: (stats, Amount(each)))
rule("change", "<number> <stats> [,] <for-each>", lambda each, stats, per: (stats, Amount(each, per.times, per.every)))
rule("change", "<number> <stats> x <count>", lambda each, stats, count: (stats, Amount(each, count)))
rule("change", "<stats> [,] equal to <amount>", lambda stats, amount: (stats, amount))
rule("change", "<number> <stats> x <anything>", lambda _, stats, __: (stats, Amount(1, UNKNOWN_NUMBER)))


def boosts(sign: int, stats: Stats, amount: Amount, mode: Mode = "add") -> Said:
    each, times, every = sign * amount.each, amount.times, amount.every
    return tuple(Boost(m.IT, stat, each, mode, every=every, times=times) for stat in stats)


rule("predicate", "[each] <sign> <change>", lambda sign, change: boosts(sign, *change))
rule("predicate", "<sign> <change> and <change>", lambda sign, one, two: boosts(sign, *one) + boosts(sign, *two))
rule("predicate", "<sign> (its|their) <stats> by <amount>", boosts)


@reads("predicate", "gain atk (/|and) def equal to the [combined] atk (/|and) def of <cards>")
def _each_figure_of(cards: Who) -> Said:
    return tuple(Boost(m.IT, stat, 1, times=Count(stat, cards)) for stat in ("atk", "def"))


@reads("statement", "<sign> the <stats> of <cards> by <amount>")
def _increase_the_figure_of(sign: int, stats: Stats, cards: Who, amount: Amount) -> Clause:
    return about(cards, boosts(sign, stats, amount))


rule("possession", "<cards> 's [<original>] <stats>", lambda cards, original, stats: (cards, stats, original))
rule("possession", "the [<original>] <stats> of <cards>", lambda original, stats, cards: (cards, stats, original))
rule("possession", "(its|their) [<original>] <stats>", lambda original, stats: (m.IT, stats, original))
table("original", {"original": True})


@reads("statement", "<sign> <possession> by <amount>")
def _increase(sign: int, whose: tuple[Who, Stats, bool | None], amount: Amount) -> Clause | None:
    return None if whose[2] else about(whose[0], boosts(sign, whose[1], amount))


rule("statement", "<possession> is [each] <sign> by <amount>", lambda whose, sign, by: _increase(sign, whose, by))


@reads("statement", "<possession> [each] (become|is) [each] [equal to] <amount>")
def _becomes(whose: tuple[Who, Stats, bool | None], amount: Amount) -> Clause:
    """A monster's word on its own figure is the base that others add to. Otherwise, it matters what came first."""
    cards, stats, original = whose
    sure = original or "self" in cards.words
    return about(cards if sure else m.both(cards, m.SOME), boosts(1, stats, amount, "original"))


# This follows "This card can attack while in Defense Position". Without it, such a monster uses its ATK.
table("sentence", {"if it do , apply its def for damage calculation": Clause((AttackWithDef(),), m.SELF)})
