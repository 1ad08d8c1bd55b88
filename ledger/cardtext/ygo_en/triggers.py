"""What a trigger waits for: "If this card you control is destroyed by an opponent's card and sent to your GY"."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.cards import DECK, GRAVEYARD
from ledger.cardtext.ygo_en.conditions import IS_EQUIPPED
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import SOME, without
from ledger.cardtext.ygo_en.protection import Danger, Dangers
from ledger.events.effects import (
    ANY,
    ENEMY,
    EQUIPPED,
    MONSTER,
    ON_FIELD,
    OWN,
    THIS,
    Activation,
    AttackMade,
    CameFrom,
    Damaged,
    Deed,
    Earlier,
    In,
    Moment,
    Moved,
    Not,
    OfKind,
    Player,
    Selector,
    Side,
    Some,
    Status,
    Summoned,
    Trigger,
    Turned,
    UnknownCards,
    both,
    either,
    find,
    terms,
)
from ledger.events.words import How, Way

Triggers = tuple[Trigger, ...]
# In a `happening`, `cards` has only what the verb adds to its subject.
Happenings = tuple[Moved | Summoned | Turned, ...]

_MOVED = Moved(ANY)
_TO_GY = replace(_MOVED, to=("graveyard",))
# A log does not say what a card was given up for.
_GIVEN_UP: tuple[How, ...] = ("send", "tribute", "material", "cost", "move", "detach", "discard", "banish")

table("who", {"you": "you", "your opponent": "opponent", "(a|either) player": "both"})


def _narrowed(triggers: Happenings, *cards: Selector | None) -> Happenings:
    return tuple(replace(each, cards=both(*cards, each.cards)) for each in triggers)


def _caused(triggers: Happenings, dangers: Dangers | None) -> Happenings:
    def caused(trigger: Moved | Summoned | Turned, danger: Danger) -> Moved | Summoned | Turned:
        if isinstance(trigger, Summoned):
            return replace(trigger, source=danger.of)
        if isinstance(trigger, Turned):
            return replace(trigger, cards=both(trigger.cards, SOME))
        source, theirs = without(danger.of, ENEMY), ENEMY in terms(danger.of)
        return replace(trigger, by=(danger.threat,), source=None if source == ANY else source, by_opponent=theirs)

    return tuple(caused(each, danger) for each in triggers for danger in dangers) if dangers else triggers


# "By an opponent's card" takes in battle, which "by an opponent's card effect" does not.
phrases("either-way", "{ [either] by battle or [by] card effect }", "{ including [by] battle }")
_THEIR_CARD = (Danger("battle", ENEMY), Danger("effect", ENEMY))
_THEIR_ATTACK = Danger("battle", both(ENEMY, Status("attacking")))
table("cause", {"(by|because of) (a|your) opponent ['s card] [<either-way>]": _THEIR_CARD})
table("cause", {"by (a|your) opponent 's attack": (_THEIR_ATTACK,)})
table("cause", {"by (a|your) opponent 's attack or [by] [their] card effect": (_THEIR_ATTACK, _THEIR_CARD[1])})
rule("cause", "(by|because of) <dangers>")

rule("destination", "<whose-gy>", lambda whose: ANY if whose == Side("you", True) else whose)
table("destination", {"(its owner 's|either) gy": ANY})
rule("verb", "sent to <destination> [from <zone>]", lambda whose, zone: _narrowed((_TO_GY,), whose, zone))
rule("verb", "sent from <zone> to <destination>", lambda zone, whose: _narrowed((_TO_GY,), whose, zone))
rule("verb", "banished [from <zone>]", lambda zone: _narrowed((replace(_MOVED, to=("banished",)),), zone))
rule("verb", "destroyed [<place>]", lambda place: _narrowed((replace(_MOVED, destroyed=True),), place))
table("verb", {"tributed": (replace(_MOVED, how=("tribute",)),), "discarded": (replace(_MOVED, how=("discard",)),)})
table("verb", {"discarded [from your hand] to (the|your) gy": (replace(_TO_GY, how=("discard",)),)})
table("verb", {"leave the field": (Moved(ON_FIELD, to=("away",)),)})
table("verb", {"leave (the|your) gy": (Moved(GRAVEYARD, to=("away", "field")),)})
table("verb", {"flipped face-up": (Turned(ANY),), "flipped": (Turned(ANY),)})


@reads("verb", "(added|returned) [from <zone>] to <owner> hand [from <zone>] [, except by drawing it]")
def _added(origin: Selector | None, whose: Selector, late: Selector | None) -> Happenings:
    return (Moved(both(origin or late, whose), how=("move", "return"), to=("hand",)),)


@reads("verb", "[successfully] [<ways>] summoned [from <zone>] [to <owner> field]")
def _summoned(ways: tuple[Way, ...] | None, origin: Selector | None, side: Selector | None) -> Happenings:
    return (Summoned(both(_came_from(origin), side), ways or ()),)


def _came_from(zone: Selector | None) -> Selector | None:
    return zone and either(*(CameFrom(each.place) for each in find(In, zone)))


rule("verb", "[<ways>] summoned <unclear>", lambda ways, words: (Summoned(UnknownCards(words), ways or ()),))
rule("verbs", "<verb>")
rule("verbs", "<verb> [,] or <verbs>", lambda first, second: first + second)
rule("caused", "<verbs> [<cause>]", _caused)


@reads("caused", "<verbs> [<cause>] [,] and [is] sent [from <zone>] to <destination> [<cause>]")
def _and_sent(
    triggers: Happenings, cause: Dangers | None, zone: Selector | None, whose: Selector, late: Dangers | None
) -> Happenings | None:
    moves = [each for each in _narrowed(_caused(triggers, cause or late), whose, zone) if isinstance(each, Moved)]
    return tuple(replace(each, to=_TO_GY.to) for each in moves) if len(moves) >= len(triggers) else None


@reads("happening", "[is|was] <caused> (as|for|to activate) <unclear>")
def _given_up(triggers: Happenings, words: str) -> Happenings:
    moves = (replace(each, how=each.how or _GIVEN_UP) if isinstance(each, Moved) else each for each in triggers)
    return _narrowed(tuple(moves), UnknownCards(words))


# An Equip Card that loses its monster goes by a game mechanic.
table(
    "happening",
    {
        "is [destroyed and] sent to the gy because the equipped monster (is|was) <caused>": (
            Moved(both(OfKind("equip"), SOME), by=("rule",), to=_TO_GY.to),
        )
    },
)
rule("happening", "[is|was] <caused>")
rule("happening", "[is|was] <caused> [,] <as-it-was>", _narrowed)
rule("happening", "[is|was] <caused> [,] except by battle", lambda moved: _caused(moved, (Danger("effect"),)))
rule("as-it-was", "while [it is|it was] <standing>")
rule("as-it-was", "while it have <holding>")
table("as-it-was", {"while equipped": IS_EQUIPPED})
table("as-it-was", {"while its owner control it": OWN, "[,] except from the field": Not(ON_FIELD)})
rule("happenings", "<happening>")
rule("happenings", "<happening> [,] or <happenings>", lambda first, more: first + more)


@reads("event", "<cards> <happenings>")
def _happens_to(cards: Selector, triggers: Happenings) -> Happenings:
    moves = [each for each in triggers if isinstance(each, Moved)]
    if THIS not in terms(cards) and any(find(Not, [each.source for each in moves])):
        # The exception may be to the cards, or to the cause.
        triggers = _narrowed(tuple(replace(each, source=None) for each in moves), SOME)
    # The Equip Card goes with its monster, and whether it can still trigger depends on a ruling.
    return _narrowed(triggers, cards, SOME if EQUIPPED in terms(cards) and moves else None)


phrases("sends-it", "and send (it|that monster) to the gy")


@reads("event", "<cards> destroy <cards> by battle [[,] <sends-it>]", "<cards> destroy <cards> <sends-it> by battle")
def _wins(winner: Selector, loser: Selector, sent: bool | None) -> Triggers:
    return (Moved(loser, destroyed=True, by=("battle",), source=winner, to=_TO_GY.to if sent else ()),)


rule("event", "<who> draw <cards>", lambda player, cards: (Moved(both(cards, DECK, Side(player)), how=("draw",)),))

# Summons


@reads("event", "<who> [successfully] [<ways>] summon <cards> [from <zone>]")
def _summons(player: Player, ways: tuple[Way, ...] | None, cards: Selector, origin: Selector | None) -> Triggers:
    return (Summoned(both(cards, _came_from(origin)), ways or (), player),)


rule(
    "event",
    "<who> would [<ways>] summon <cards>",
    lambda player, ways, cards: (Summoned(cards, ways or (), player, attempted=True),),
)
rule("event", "<cards> would be [<ways>] summoned", lambda cards, ways: (Summoned(cards, ways or (), attempted=True),))

# Attacks and damage
rule("event", "<cards> (declare a attack|attack) [on|against] [<cards>]", lambda one, other: (AttackMade(one, other),))
rule("event", "<cards> (declare a direct attack|attack directly)", lambda cards: (AttackMade(cards, direct=True),))
rule("event", "<who> declare a attack", lambda player: (AttackMade(Side(player)),))
rule("event", "<who> declare a direct attack", lambda player: (AttackMade(Side(player), direct=True),))
table("event", {"a attack is declared": (AttackMade(),)})


@reads("event", "<cards> is (targeted for a attack|selected as a attack target|attacked) [by <cards>]")
def _is_attacked(target: Selector, attacker: Selector | None) -> Triggers:
    return (AttackMade(attacker or ANY, target, about_the_target=True),)


@reads("event", "a attack is declared involving <one-kind> [and <one-kind>]", "<cards> attack or is attacked")
def _involving(one: Selector, other: Selector | None = None) -> Triggers:
    return (AttackMade(one, other), *_is_attacked(one, other))


table("harm", {"battle damage": ("battle",), "effect damage": ("effect",), "[battle or effect] damage": ()})
rule("event", "<cards> inflict <harm> to <who>", lambda cards, by, player: (Damaged(player, None, by, cards),))
rule("event", "<who> take <harm>", lambda player, by: (Damaged(player, by=by),))

# Activations
table("used", {"[a|any] card or effect": (Activation(),), "[a] effect": (Activation(what="effect"),)})
rule("used", "<one-kind> ['s] effect", lambda cards: (Activation(cards, "effect"),))
rule("used", "the effect of <one-kind>", lambda cards: (Activation(cards, "effect"),))
rule("used", "<one-kind> or [its] effect", lambda cards: (Activation(cards),))
rule("used", "<one-kind>", lambda cards: None if MONSTER in terms(cards) else (Activation(cards, "card"),))
rule("uses", "<used>")
rule("uses", "<used> [,] or <used> [,]", lambda first, second: first + second)
rule("uses", "<used> , <used> , or <used> [,]", lambda first, second, third: first + second + third)

table("deed", {"destroy": "destroy", "banish": "banish", "special summon": "summon", "negate": "negate"})
rule(
    "doing",
    "that (would|include (a|the) effect (that|to|which)) <deed> <how-many>",
    lambda deed, counted: Activation(includes=(deed,), upon=counted[1], least=counted[0][0] or 1),
)
rule("doing", "that special summon <cards>", lambda cards: Activation(includes=("summon",), upon=cards))
rule("doing", "that target <how-many> [{ and no other card }]", lambda counted: Activation(targets=counted[1]))
rule("doing", "<places>", Activation)
_DEEDS: dict[str, Deed] = {"(would inflict|inflict) [effect] damage [to <who>]": "damage", "would draw a card": "draw"}
table("doing", {f"that {words}": Activation(includes=(deed,)) for words, deed in _DEEDS.items()})
rule("doing", "that <anything>", lambda words: Activation(UnknownCards(words)))


def _activations(uses: tuple[Activation, ...], player: Player, details: tuple[Activation, ...]) -> Triggers:
    for more in details:
        given = {name: value for name in ("includes", "upon", "targets") if (value := getattr(more, name))}
        uses = tuple(replace(each, cards=both(each.cards, more.cards), least=more.least, **given) for each in uses)
    return tuple(replace(each, player=player) for each in uses)


rule("event", "<who> activate <uses> <doing>*", lambda player, uses, details: _activations(uses, player, details))
rule(
    "event",
    "<uses> <doing>* is activated <doing>*",
    lambda uses, before, after: _activations(uses, "both", before + after),
)
rule(
    "event",
    "<cards> activate (its|their|a) effect <doing>*",
    lambda cards, details: _activations((Activation(cards, "effect"),), "both", details),
)
rule(
    "event",
    "<particular> is targeted by <effects>",
    lambda cards, effects: (Activation(effects.of, targets=cards),),
)

# Moments
table("whose", {"[each of] your [own]": "you", "[each of] (your opponent 's|their)": "opponent"})
table("whose", {"(the|that|each|either player 's|each player 's|this turn 's|that turn 's)": "both"})
table("a-phase", {"draw phase": "draw", "standby phase": "standby", "end phase": "end"})
table("any-phase", {"main phase [1|2]": "main", "battle phase": "battle", "turn": "end"})
rule("any-phase", "<a-phase>")
table("edge", {"(start|beginning)": "start", "end": "end"})
table("nth", {"next": 1, "2nd": 2, "second": 2, "3rd": 3, "third": 3, "4th": 4, "5th": 5})
rule(
    "moment",
    "(during|in|at) <whose> [<nth>] <a-phase> [of (this|that) turn|after ([this card 's] activation|the attack)]",
    lambda whose, nth, phase: Moment(phase, whose=whose, nth=nth or 1),
)
rule(
    "moment",
    "during the <a-phase> of (the|<whose>) next turn",
    lambda phase, whose: Moment(phase, whose=whose or "both", later_turn=True),
)
rule(
    "moment",
    "at the <edge> of (this|<whose>) <any-phase> [of this turn]",
    lambda edge, whose, phase: Moment(phase, whose=whose or "both", edge=edge),
)
table(
    "battle-step", {"at the start of the damage step": "start", "at the end of (the|that|this|each) damage step": "end"}
)
table(
    "battle-step", {"before damage calculation": "before-calculation", "after damage calculation": "after-calculation"}
)
table("battle-step", {"during damage calculation [{ in either player 's turn }]": "calculation"})
rule("moment", "<battle-step>", lambda step: Moment("battle", step))

rule("events", "(if|when|each time) <event>")
rule("events", "(if|when|each time) <event> [,] or (<events>|<event>)", lambda first, more: first + more)


def _earlier(triggers: Triggers) -> Earlier | Some:
    return Some(tuple(map(Earlier, triggers))) if len(triggers) > 1 else Earlier(triggers[0])


rule("fact", "<event> this turn", _earlier)
rule("fact", "<cards> (battled|attacked) this turn", lambda cards: _earlier(_involving(cards)))
