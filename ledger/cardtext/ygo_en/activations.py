"""Which activations a text speaks of: "a Spell Card is activated that would destroy a monster"."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.english import phrases, rule, table
from ledger.events.effects import (
    MONSTER,
    Activation,
    Deed,
    Player,
    UnknownCards,
    both,
    terms,
)

table("used", {"[a|any] card (or|and) effect": (Activation(),), "[a] effect": (Activation(what="effect"),)})
rule("used", "<one-kind> ['s] effect", lambda cards: (Activation(cards, "effect"),))
rule("used", "[the|a] effect of <one-kind>", lambda cards: (Activation(cards, "effect"),))
rule("used", "<one-kind> [,] (or|and) [its|their] effect [,]", lambda cards: (Activation(cards),))
rule("used", "<one-kind>", lambda cards: None if MONSTER in terms(cards) else (Activation(cards, "card"),))
rule("uses", "<used>")
rule("uses", "<used> [,] (or|and) <used> [,]", lambda first, second: first + second)
rule("uses", "<used> , <used> , or <used> [,]", lambda first, second, third: first + second + third)

phrases("would", "would")
# The reader puts the bullets that follow in its place.
ANY_LISTED = UnknownCards("any of these effects")
table("deed", {"destroy": "destroy", "banish": "banish", "special summon": "summon", "negate": "negate"})
rule(
    "doing",
    "that (<would>|include (a|the) effect (that|to|which)) <deed> <how-many>",
    lambda would, deed, n: Activation(includes=(deed,), upon=n[1], least=n[0][0] or 1, surely=bool(would)),
)
rule(
    "doing",
    "that [include (a|the) effect (that|to|which)] <deeds>",
    lambda deeds: deeds[0] if len(deeds) == 1 else None,
)
rule("doing", "that target <how-many> [{ and no other card }]", lambda counted: Activation(targets=counted[1]))
rule("doing", "that destroy <cards>", lambda cards: Activation(includes=("destroy",), upon=cards))
rule("doing", "<exception>", Activation)
table("doing", {"that include any of this effect": Activation(ANY_LISTED)})
rule(
    "deeds",
    "special summon [<cards>] [from <zone>]",
    lambda cards, zone: (Activation(includes=("summon",), upon=both(cards, zone)),),
)
rule(
    "deeds",
    "banish <cards> from <zone>",
    lambda cards, zone: (Activation(includes=("banish",), upon=both(cards, zone)),),
)
table("deeds", {"add a card from the deck to the hand": (Activation(includes=("search",)),)})
table("deeds", {"send a card from the deck to the gy": (Activation(includes=("mill",)),)})
table(
    "deeds",
    {"add a card from the gy to the hand , deck , or extra deck": (Activation(includes=("recover", "recycle")),)},
)
table("deeds", {"move a card in the gy to a different place": (Activation(includes=("leave-graveyard",)),)})
rule("doing", "that would <deeds>", lambda deeds: replace(deeds[0], surely=True))
rule("used-at", "<places>", Activation)
_DEEDS: dict[str, Deed] = {"(would inflict|inflict) [effect] damage [to <who>]": "damage"}
table("doing", {f"that {words}": Activation(includes=(deed,)) for words, deed in _DEEDS.items()})
rule("doing", "that <anything>", lambda words: Activation(UnknownCards(words)))


def activations(uses: tuple[Activation, ...], player: Player, *details: Activation | None) -> tuple[Activation, ...]:
    for more in filter(None, details):
        given = {name: value for name in ("includes", "upon", "targets", "surely") if (value := getattr(more, name))}
        uses = tuple(replace(each, cards=both(each.cards, more.cards), least=more.least, **given) for each in uses)
    return tuple(replace(each, player=player) for each in uses)


rule(
    "event",
    "<who> (activate|have activated) <uses> [<used-at>] <doing>*",
    lambda who, uses, at, more: activations(uses, who, at, *more),
)
rule(
    "event",
    "<uses> activated by <who> resolve",
    lambda uses, who: tuple(replace(each, resolved=True) for each in activations(uses, who)),
)
rule(
    "event",
    "resolving <uses> <doing>*",
    lambda uses, more: tuple(replace(each, resolved=True) for each in activations(uses, "both", *more)),
)
rule(
    "event",
    "<uses> <doing>* (is|was) activated [<used-at>] <doing>*",
    lambda uses, before, at, after: activations(uses, "both", *before, at, *after),
)
rule(
    "event",
    "<cards> activate (its|their|a) effect [<used-at>] <doing>*",
    lambda cards, at, details: activations((Activation(cards, "effect"),), "both", at, *details),
)
rule(
    "event",
    "<particular> is targeted by <effects>",
    lambda cards, effects: (Activation(effects.of, targets=cards),),
)
