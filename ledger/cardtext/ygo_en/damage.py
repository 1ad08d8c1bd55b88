"""Piercing, and continuous changes to the damage that a player takes."""

from typing import Any

from ledger.cardtext.ygo_en.clauses import THAT_BATTLE, Clause, clause
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import IT
from ledger.events.effects import DamageChange, Pierce, Selector

# Each part of a phrase gives some fields of a DamageChange.
Fields = dict[str, Any]
YOU: Fields = {"player": "you"}
OPPONENT: Fields = {"player": "opponent"}
EITHER: Fields = {"player": "both"}

table("pierces", {"inflict piercing [battle] damage [to your opponent]": False})
table("pierces", {"inflict (double|doubled) piercing [battle] damage [to your opponent]": True})
table("pierces", {"inflict the difference as battle damage to your opponent ['s lp]": False})
phrases("overpowered", "whose def is (lower|less) than (the atk of <cards>|<cards> 's atk)")


@reads(
    "statement",
    "(if|when) <cards> attack a defense position monster [<overpowered>] [,] [it] <pierces>",
    "during battle between <cards> and a defense position monster [<overpowered>] , <pierces>",
    "(if|when) <cards> attack with a atk that is higher than the def of (a|your opponent 's) defense position monster "
    "[<overpowered>] , <pierces>",
)
def _piercing(cards: Selector, _: bool | None, doubled: bool) -> Clause:
    return clause(Pierce(cards, doubled))


rule("statement", "<pierces>", lambda doubled: clause(Pierce(IT, doubled)))
rule("predicate", "<pierces>", lambda doubled: (Pierce(IT, doubled),))

table(
    "taker",
    {
        "(you|yourself)": YOU,
        "your opponent ['s lp]": OPPONENT,
        "(a player|either player|both player|each player)": EITHER,
    },
)
table("taker", {"(the controller of this card|this card 's controller)": YOU})
table("damage", {"battle damage": {"threats": ("battle",)}, "effect damage": {"threats": ("effect",)}})
table("damage", {"(damage|battle or effect damage)": {}})

_IN_BATTLE: Fields = {"threats": ("battle",)}
rule(
    "about-damage",
    "[(from|in) [a|any] (battle|attack)] involving <cards>",
    lambda cards: _IN_BATTLE | {"involving": cards},
)
table("about-damage", {"from (that|this|the) battle": _IN_BATTLE | {"involving": THAT_BATTLE}})
rule("about-damage", "[that] <taker> (take|would take|would have taken|receive)")
rule("about-damage", "[inflicted] to <taker>")
rule("about-damage", "[that] <cards> inflict", lambda cards: {"dealer": cards})
rule("about-damage", "[that] <cards> inflict to <taker>", lambda cards, taker: {"dealer": cards} | taker)
rule("about-damage", "[inflicted] by <cards>", lambda cards: {"dealer": cards})


def _merged(first: Fields, details: tuple[Fields, ...]) -> Fields:
    return {name: value for part in (first, *details) for name, value in part.items()}


rule("some-damage", "[any|all|the] <damage> <about-damage>*", _merged)


def _changed(*parts: Fields) -> Clause:
    """Unless the text says otherwise, it is about all damage, to either player."""
    return clause(DamageChange(None, **_merged({"threats": ("battle", "effect")} | EITHER, parts)))


rule(
    "statement", "<taker> (take no [further]|do not take) <some-damage>", lambda taker, damage: _changed(damage, taker)
)
rule("statement", "neither player take <some-damage>", _changed)
table("altered", {"(is|become) halved": {"change": "halve"}, "(is|become) doubled": {"times": 2}})
table("altered", {"(become|is reduced to|is) 0": {}})
rule("altered", "become <number>", lambda amount: {"change": "fix", "amount": amount} if amount else None)
rule("statement", "<some-damage> <altered>", _changed)
rule(
    "statement",
    "if <taker> would take <some-damage> , (it|you) gain that much lp [,] instead",
    lambda taker, damage: _changed(damage, taker, {"change": "gain"}),
)
rule(
    "statement",
    "any effect that would inflict damage to <taker> <heals> , instead",
    lambda taker, _: _changed(taker, {"threats": ("effect",), "change": "gain"}),
)
phrases("heals", "makes you gain that much lp", "increase their lp by the same amount")
rule("statement", "reduce the next <some-damage> to 0", lambda damage: _changed(damage, {"uses": 1}))
rule(
    "statement",
    "the (next|first) <some-damage> [will] <altered>",
    lambda damage, how: _changed(damage, how, {"uses": 1}),
)
table(
    "hurts",
    {"any effect (of increasing|that would increase) your opponent 's lp [is changed to] inflict ...": OPPONENT},
)
rule("statement", "<hurts>", lambda taker: _changed(taker, {"threats": ("effect",), "change": "hurt"}))
rule("statement", "halve <some-damage>", lambda damage: _changed(damage, {"change": "halve"}))
rule("statement", "double <some-damage>", lambda damage: _changed(damage, {"times": 2}))


def _passed_on(damage: Fields, change: str) -> Clause | None:
    return _changed(damage, {"change": change}) if damage.get("player") == "you" else None


rule(
    "statement",
    "[instead of you ,] your opponent take <some-damage> [instead]",
    lambda damage: _passed_on(damage, "reflect"),
)
rule("statement", "<some-damage> is also inflicted to your opponent", lambda damage: _passed_on(damage, "share"))
rule("statement", "both player take <some-damage>", lambda damage: _changed(damage, {"change": "share"}))
