"""How far a part of an effect could reach, for where it cannot be applied or played."""

from collections.abc import Iterable
from functools import lru_cache

from ledger.events.effects.abilities import (
    Ability,
    AttackWithDef,
    Bearing,
    Boost,
    CountsAs,
    DamageChange,
    EquipOnly,
    Forbid,
    KnownAs,
    Negates,
    OnlyOne,
    Pierce,
    PlayableFromHand,
    Protect,
    Redirect,
    Save,
    SelfDestruct,
    Unaffected,
    UnknownAbility,
)
from ledger.events.effects.conditions import Earlier
from ledger.events.effects.parts import UNKNOWNS, find, parts_of
from ledger.events.effects.selectors import (
    CameFrom,
    Gauge,
    In,
    Measure,
    Outcome,
    Ref,
    Related,
    SummonedBy,
    Total,
    distinct,
)
from ledger.events.effects.tree import AnyAbility, AnyStep, Bullets, Grant, If, Later, Lends, May, Sequence
from ledger.events.effects.triggers import Occasion
from ledger.events.effects.verbs import ChangeCounters, Choose, Decide, Draw, Move, Reveal, Step, Target, Unknown
from ledger.events.words import STATS, Threat

_DESTRUCTION: dict[Threat, Bearing] = {"battle": "battle", "effect": "effect-destruction"}
_DAMAGE: dict[Threat, Bearing] = {"battle": "battle-damage", "effect": "effect-damage"}
_BEARINGS: dict[type, Bearing] = {
    AttackWithDef: "figures",
    Pierce: "battle-damage",
    Redirect: "destination",
    Unaffected: "immunity",
    Negates: "negation",
    KnownAs: "traits",
    CountsAs: "traits",
    PlayableFromHand: "permission",
    SelfDestruct: "destruction",
}
GAUGE_BEARINGS: dict[Gauge | None, Bearing] = {
    **dict.fromkeys((None, *STATS), "figures"),
    **dict.fromkeys(("level", "rank", "level-or-rank"), "levels"),
    "counters": "counters",
    "materials": "piles",
}
# Each pile, with what a change to it bears on. A log need not list a Deck, so nothing counts what is in one.
PILES: dict[str | None, Bearing | None] = {"hand": "hands", "deck": None, "extra": None}
PILES |= dict.fromkeys(("graveyard", "banished", "material"), "piles")
_NOT_ON_THE_BOARD = ("in-column-of", "linked-from", "held-by", "made-from", "used-for")


def reach_of(ability: AnyAbility) -> UnknownAbility:
    """What an ability could change, where it cannot be applied."""
    cards = getattr(ability, "cards", None)
    bears: tuple[Bearing, ...] = (_BEARINGS.get(type(ability), "anything"),)
    after: Occasion | None = None
    match ability:
        case UnknownAbility():
            return ability
        case Boost():
            bears = (GAUGE_BEARINGS.get(ability.stat, "levels"),)
        case Save() if ability.optional:
            bears = ("substitution",)
        case Protect() | Save():
            bears = tuple(_DESTRUCTION[threat] for threat in ability.threats)
        case DamageChange():
            bears, cards = tuple(_DAMAGE[threat] for threat in ability.threats), ability.involving
        case Forbid():
            bears = ("destination" if ability.what in ("banish", "tribute") else "permission",)
        case EquipOnly() | OnlyOne():
            cards, after = None, "change" if isinstance(ability, EquipOnly) else "summon"
    return UnknownAbility(bears, cards, after, condition=ability.condition)


def bearings_of(step: AnyStep | None) -> tuple[Bearing, ...]:
    """What a step could change, where it cannot be played."""
    return distinct(bearing for part in find(Step, step) for bearing in _bearings(part))


def _bearings(step: Step) -> Iterable[Bearing]:
    match step:
        case Unknown():
            return step.bears_on
        case Grant():
            return reach_of(step.ability).bears_on
        case Sequence() | If() | May() | Bullets() | Later():
            return ()
        case Target() | Choose() | Reveal() | Decide():
            return ()
        case ChangeCounters():
            return ("counters",)
        case Draw():
            return ("hands",)
        case Move() if step.to in PILES and _is_from_a_pile(step):
            places = (step.to, *(each.place for each in find(In, step.cards)), *("material",) * (step.how == "detach"))
            return filter(None, map(PILES.get, places))
    return ("anything",)


def _is_from_a_pile(step: Move) -> bool:
    places = [each.place for each in find(In, step.cards)]
    return step.how in ("discard", "detach") or (bool(places) and all(place in PILES for place in places))


def is_applied(ability: Ability) -> bool:
    """Whether the rules can apply it. One that they cannot is a doubt, as unread text is."""
    match ability:
        case Boost():
            return ability.stat in STATS
        case Negates():
            return not ability.activated
        case Save():
            return ability.against is None
        case Redirect():
            return not ability.optional
    return not isinstance(ability, UnknownAbility | CountsAs | Lends)


@lru_cache(maxsize=4096)
def can_be_open(ability: AnyAbility) -> bool:
    """Whether there is a board on which a log cannot tell what it comes to."""
    if not is_applied(ability):
        return True
    for part in parts_of(ability):
        if isinstance(part, (*UNKNOWNS, SummonedBy, CameFrom, Earlier, Ref, Outcome)):
            return True
        if isinstance(part, Related) and part.relation in _NOT_ON_THE_BOARD:
            return True
        if isinstance(part, Measure | Total) and part.kind:
            return True
    return False
