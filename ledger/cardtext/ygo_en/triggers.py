"""What a trigger waits for: "If this card you control is destroyed by an opponent's card and sent to your GY"."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.conditions import IS_EQUIPPED
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import SOME, without
from ledger.cardtext.ygo_en.protection import Danger, Dangers
from ledger.cardtext.ygo_en.zones import BANISHED, DECK
from ledger.events.effects import (
    ANY,
    ENEMY,
    EQUIPPED,
    ON_FIELD,
    OWN,
    THIS,
    Activation,
    AttackMade,
    CameFrom,
    Damaged,
    Moved,
    Not,
    OfKind,
    Player,
    Related,
    Selector,
    Side,
    Status,
    Summoned,
    Tagged,
    Trigger,
    Turned,
    UnknownCards,
    both,
    either,
    find,
    places_of,
    terms,
)
from ledger.events.words import Cause, How, Way

Triggers = tuple[Trigger, ...]
# In a `happening`, `cards` has only what the verb adds to its subject.
Happening = Moved | Summoned | Turned
Happenings = tuple[Happening, ...]

_MOVED = Moved(ANY)
TO_GY = replace(_MOVED, to=("graveyard",))
# A log does not say what a card was given up for.
_GIVEN_UP: tuple[How, ...] = ("send", "tribute", "material", "cost", "move", "detach", "discard", "banish")

table("who", {"you": "you", "your opponent ['s lp]": "opponent", "(a|either) player": "both"})


def of_cards(triggers: Happenings, *cards: Selector | None) -> Happenings:
    return tuple(replace(each, cards=both(*cards, each.cards)) for each in triggers)


def _caused(triggers: Happenings, dangers: Dangers | None) -> Happenings:
    def caused(trigger: Happening, danger: Danger) -> Happening:
        if isinstance(trigger, Summoned):
            return replace(trigger, source=danger.of)
        if isinstance(trigger, Turned):
            return replace(trigger, cards=both(trigger.cards, SOME))
        source, theirs = without(danger.of, ENEMY), ENEMY in terms(danger.of)
        return replace(trigger, by=(danger.threat,), source=None if source == ANY else source, by_opponent=theirs)

    return tuple(caused(each, danger) for each in triggers for danger in dangers) if dangers else triggers


# "By an opponent's card" takes in battle, which "by an opponent's card effect" does not.
phrases("either-way", "{ [either] by battle or [by] card effect }")
_THEIR_CARD = (Danger("battle", ENEMY), Danger("effect", ENEMY))
_THEIR_ATTACK = Danger("battle", both(ENEMY, Status("attacking")))
table("cause", {"(by|because of) (a|your) opponent ['s card] [<either-way>]": _THEIR_CARD})
table("cause", {"by (a|your) opponent 's attack": (_THEIR_ATTACK,)})
table("cause", {"by (a|your) opponent 's attack or [by] [their] card effect": (_THEIR_ATTACK, _THEIR_CARD[1])})
rule("cause", "(by|because of) <dangers>")

rule("destination", "<whose-gy>")
table("destination", {"(its owner 's|either) gy": ANY})
rule("verb", "sent to <destination> [from <zone>]", lambda whose, zone: of_cards((TO_GY,), whose, zone))
rule("verb", "sent from <zone> to <destination>", lambda zone, whose: of_cards((TO_GY,), whose, zone))
rule("verb", "banished [from <zone>]", lambda zone: of_cards((replace(_MOVED, to=("banished",)),), zone))
rule("verb", "destroyed [<place>]", lambda place: of_cards((replace(_MOVED, destroyed=True),), place))
table("verb", {"tributed": (replace(_MOVED, how=("tribute",)),), "discarded": (replace(_MOVED, how=("discard",)),)})
table("verb", {"discarded [from your hand] to (the|your) gy": (replace(TO_GY, how=("discard",)),)})
table("verb", {"leave the field": (Moved(ON_FIELD, to=("away",)),)})
rule("verb", "leave <zone>", lambda zone: None if ON_FIELD in terms(zone) else (Moved(zone, to=("away", "field")),))
table("verb", {"shuffled into the deck [or extra deck]": (replace(_MOVED, to=("deck", "extra")),)})
table("verb", {"banished face-up": (replace(_MOVED, to=("banished",)),)})
table("verb", {"banished face-down": (Moved(SOME, to=("banished",)),)})
table("verb", {"flipped face-up": (Turned(ANY),), "flipped": (Turned(ANY),)})


phrases("undrawn", ", except by drawing (it|them) [for your normal draw]")


@reads("verb", "(added|returned|return) [from <zone>] to <owner> hand [from <zone>] [<undrawn>]")
def _added(origin: Selector | None, whose: Selector, late: Selector | None, undrawn: bool | None = None) -> Happenings:
    cards = both(origin or late, whose)
    # A draw adds a card from the Deck to the hand.
    drawn: tuple[How, ...] = ("draw",) if "deck" in places_of(cards) and not undrawn else ()
    return (Moved(cards, how=("move", "return", *drawn), to=("hand",)),)


@reads("verb", "[successfully] [<ways>] summoned <of-a-summon>*")
def _summoned(ways: tuple[Way, ...] | None, details: tuple[Selector, ...]) -> Happenings:
    return (Summoned(both(*details), ways or ()),)


rule("of-a-summon", "<origin>")
rule("of-a-summon", "<made-with>")
rule("of-a-summon", "to <owner> (field|monster zone)")
table("of-a-summon", {"face-up": ANY, "to (a|the|your) zone this card point to": Related("linked-from", THIS)})


rule("verb", "[<ways>] summoned <unclear>", lambda ways, words: (Summoned(UnknownCards(words), ways or ()),))
rule("verbs", "<verb>")
rule("verbs", "<verb> or <verbs>", lambda first, second: first + second)
# After ", or", a cause is that of the last verb alone, unless a comma sets it off too.
rule("caused", "<verb> , or <verbs> , [<cause>]", lambda first, second, cause: _caused(first + second, cause))
rule("caused", "<verbs> [[,] <cause>]", _caused)


@reads("caused", "<verbs> [<cause>] [,] and [is] sent [from <zone>] to <destination> [<cause>]")
def _and_sent(
    triggers: Happenings, cause: Dangers | None, zone: Selector | None, whose: Selector, late: Dangers | None
) -> Happenings | None:
    moves = [each for each in of_cards(_caused(triggers, cause or late), whose, zone) if isinstance(each, Moved)]
    return tuple(replace(each, to=TO_GY.to) for each in moves) if len(moves) >= len(triggers) else None


@reads("happening", "is <caused> , or <caused> , and sent to <destination>")
def _either_way_and_sent(first: Happenings, second: Happenings, whose: Selector) -> Happenings | None:
    return _and_sent(first + second, None, None, whose, None)


@reads("happening", "[is|was] <caused> to activate <uses>")
def _as_a_cost(triggers: Happenings, uses: tuple[Activation, ...]) -> Happenings | None:
    cards = either(*(each.cards for each in uses))
    moves = [replace(each, purpose="cost", source=cards) for each in triggers if isinstance(each, Moved)]
    return tuple(moves) or None


rule("summon-of", "(a|the) <way> summon [of <cards>]", lambda way, cards: both(Tagged(way), cards))
rule("summon-of", "<cards>")


@reads("happening", "[is|was] <caused> as [a] [<way>] material [for <summon-of>]")
def _as_material(triggers: Happenings, way: str | None, cards: Selector | None) -> Happenings | None:
    made = both(Tagged(way) if way else None, cards)
    moves = [replace(each, purpose="material", source=made) for each in triggers if isinstance(each, Moved)]
    return tuple(moves) or None


@reads("happening", "[is|was] <caused> (as|for|to activate) <unclear>")
def _given_up(triggers: Happenings, words: str) -> Happenings:
    moves = (replace(each, how=each.how or _GIVEN_UP) if isinstance(each, Moved) else each for each in triggers)
    return of_cards(tuple(moves), UnknownCards(words))


# An Equip Card that loses its monster goes by a game mechanic.
table(
    "happening",
    {
        "is [destroyed and] sent to the gy because the equipped monster (is|was) <caused>": (
            Moved(both(OfKind("equip"), SOME), by=("rule",), to=TO_GY.to),
        )
    },
)
rule("happening", "[is|was] <caused>")
rule("happening", "[is|was] <caused> [,] <as-it-was>", of_cards)
rule(
    "happening",
    "[is|was] <caused> [,] except by its own effect",
    lambda moved: _caused(moved, (Danger("battle"), Danger("effect", Not(THIS)))),
)
rule(
    "happening",
    "[is|was] <caused> [,] for <summon-of>",
    lambda moved, cards: _as_material(moved, None, cards) if any(find(Tagged, cards)) else None,
)
rule("happening", "[is|was] <caused> [,] except by battle", lambda moved: _caused(moved, (Danger("effect"),)))
rule("as-it-was", "while [it is|it was] <standing>")
rule("as-it-was", "while it have <holding>")
table("as-it-was", {"while equipped": IS_EQUIPPED})
table("as-it-was", {"while its owner control it": OWN, "[,] except from the field": Not(ON_FIELD)})
rule("happenings", "<happening>")
rule("happenings", "<happening> [,] or <happenings>", lambda first, more: first + more)


rule(
    "event",
    "exactly 1 <described> [{ and no other card }] <happenings>",
    lambda cards, triggers: of_cards(triggers, cards),
)
rule("event", "<cards> <happenings> <exception>", lambda cards, triggers, but: of_cards(triggers, cards, but))
rule(
    "event",
    "<cards> is changed [from attack position] to <position>",
    lambda cards, to: (Turned(both(cards, to), flipped=False),),
)
rule("event", "the battle position of <cards> is changed", lambda cards: (Turned(cards, flipped=False),))


@reads("event", "<cards> <happenings> , except by <cards>")
def _by_any_other(cards: Selector, triggers: Happenings, but: Selector) -> Happenings | None:
    moves = [replace(each, source=both(each.source, Not(but))) for each in triggers if isinstance(each, Moved)]
    return of_cards(tuple(moves), cards) or None


@reads("event", "<cards> [,] <happenings>")
def _happens_to(cards: Selector, triggers: Happenings) -> Happenings:
    triggers = tuple(map(_to_its_own_gy, triggers)) if THIS in terms(cards) else triggers
    if BANISHED in terms(cards) and all(isinstance(each, Summoned) for each in triggers):
        cards = both(without(cards, BANISHED), CameFrom("banished"))
    moves = [each for each in triggers if isinstance(each, Moved)]
    if THIS not in terms(cards) and any(find(Not, [each.source for each in moves])):
        # The exception may be to the cards, or to the cause.
        triggers = of_cards(tuple(replace(each, source=None) for each in moves), SOME)
    # The Equip Card goes with its monster, and whether it can still trigger depends on a ruling.
    return of_cards(triggers, cards, SOME if EQUIPPED in terms(cards) and moves else None)


def _to_its_own_gy(trigger: Happening) -> Happening:
    """Whichever Graveyard a card goes to, that player is its "you". "In its owner's control" asks more."""
    if OWN in terms(trigger.cards):
        return trigger
    return replace(trigger, cards=without(trigger.cards, Side("you", owner=True)))


phrases("sends-it", "and send (it|them|that monster) to the gy")


@reads(
    "event",
    "<cards> (destroy|[have] destroyed) [1] <cards> by battle [[,] <sends-it>]",
    "<cards> destroy <cards> <sends-it> by battle",
)
def _wins(winner: Selector, loser: Selector, sent: bool | None) -> Triggers:
    return (Moved(loser, destroyed=True, by=("battle",), source=winner, to=TO_GY.to if sent else ()),)


rule("event", "<who> draw <cards>", lambda player, cards: (Moved(both(cards, DECK, Side(player)), how=("draw",)),))

# Summons


@reads("event", "<who> [successfully] [<ways>] summon [<cards>] <of-a-summon>*")
def _summons(
    player: Player, ways: tuple[Way, ...] | None, cards: Selector | None, more: tuple[Selector, ...]
) -> Triggers:
    return (Summoned(both(cards, *more), ways or (), player),)


table("event", {"[special] summoned [in] this way": (Summoned(both(THIS, Status("own-way"))),)})
rule(
    "event",
    "<who> add <cards> from <zone> to <owner> hand",
    lambda player, cards, zone, _: of_cards(_added(zone, Side(player), None), cards),
)


rule(
    "event",
    "<who> would [<ways>] summon [exactly 1] <cards>",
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
def involving(one: Selector, other: Selector | None = None) -> Triggers:
    return (AttackMade(one, other), *_is_attacked(one, other))


table("harm", {"battle damage": ("battle",), "effect damage": ("effect",), "[battle or effect] damage": ()})
rule(
    "event",
    "<cards> (inflict|inflicted) <harm> to <who>",
    lambda cards, by, player: (Damaged(player, None, by, cards),),
)


@reads("event", "<cards> inflict <harm> to <who> by attacking [<cards>]")
def _by_attacking(cards: Selector, by: tuple[Cause, ...], player: Player, foe: Selector | None) -> Triggers:
    return (Damaged(player, None, by, both(cards, Status("attacking"), foe and Related("battling", foe))),)


@reads("event", "<cards> inflict <harm> to <who> by a direct attack")
def _by_a_direct_attack(cards: Selector, by: tuple[Cause, ...], player: Player) -> Triggers:
    return (Damaged(player, None, by, both(cards, Not(Related("battling", ANY)))),)


rule("event", "<harm> is inflicted", lambda by: (Damaged("both", by=by),))
rule(
    "event",
    "<who> take <harm> [from <cards> ['s attack]]",
    lambda player, by, cards: (Damaged(player, None, by, cards),),
)

rule("events", "(if|when|each time|after) <event>")
rule("events", "(if|when) <event> , or <moment>", lambda first, moment: (*first, moment))
rule("events", "(if|when|each time) <event> [,] or (<events>|<event>)", lambda first, more: first + more)
