"""How far a part of an effect could reach, for where it cannot be applied or played."""

from collections.abc import Iterable
from functools import lru_cache

from ledger.events.effects.abilities import (
    Ability,
    AttackWithDef,
    Bearing,
    Boost,
    ChargeLimit,
    CountsAs,
    DamageBonus,
    DamageChange,
    EquipOnly,
    Forbid,
    KnownAs,
    Negates,
    OnlyOne,
    Pierce,
    PlayableFromHand,
    Protect,
    Range,
    Redirect,
    Save,
    SelfDestruct,
    Toll,
    Unaffected,
    UnknownAbility,
)
from ledger.events.effects.conditions import Earlier, PlayerIs, Question, UnknownCondition
from ledger.events.effects.parts import UNKNOWNS, find, parts_of
from ledger.events.effects.selectors import (
    CameFrom,
    Declared,
    Gauge,
    In,
    Measure,
    Outcome,
    Ref,
    Related,
    Scaled,
    Side,
    Status,
    SummonedBy,
    Total,
    both,
    distinct,
    places_of,
)
from ledger.events.effects.tree import (
    AnyAbility,
    AnyStep,
    Awaits,
    Bullets,
    Effect,
    Grant,
    If,
    Later,
    Lends,
    May,
    Sequence,
)
from ledger.events.effects.triggers import Occasion
from ledger.events.effects.verbs import (
    ChangeCounters,
    Choose,
    Decide,
    Draw,
    MakeToken,
    Move,
    Reveal,
    Step,
    Target,
    Unknown,
)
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
    PlayableFromHand: "activation",
    SelfDestruct: "destruction",
    Toll: "life",
    Range: "permission",
    ChargeLimit: "destination",
}
_FORBIDDEN: dict[str, Bearing] = {"banish": "destination", "tribute": "destination", "attack-with": "attacking"}
_FORBIDDEN |= {"special-summon": "summoning", "attack": "permission", "reboot": "anything"}
GAUGE_BEARINGS: dict[Gauge | None, Bearing] = {
    **dict.fromkeys((None, *STATS), "figures"),
    **dict.fromkeys(("level", "rank", "level-or-rank", "cost"), "levels"),
    "counters": "counters",
    "materials": "piles",
}
# Each pile, with what a change to it bears on. A log need not list a Deck, so nothing counts what is in one.
PILES: dict[str | None, Bearing | None] = {"hand": "hands", "deck": None, "extra": None}
PILES |= dict.fromkeys(("graveyard", "banished", "material"), "piles")
PILES |= dict.fromkeys(("resource", "charge", "trash", "dynamis", "removed"), "piles")
_NOT_ON_THE_BOARD = (
    "in-column-of",
    "linked-from",
    "pointing-to",
    "co-linked-with",
    "held-by",
    "made-from",
    "used-for",
    "summoned-by",
    "adjacent-to",
)
_NOT_ALWAYS_SHOWN = (Status("own-way"), In("marked-square"), In("dynamis"))


MARKED = "the cards stand on the squares that its picture marks"


def questions_of(effects: Iterable[Effect]) -> tuple[str, ...]:
    """What they ask that no board shows."""
    parts = list(parts_of(tuple(effects)))
    asked = (each.words for each in parts if isinstance(each, Question | UnknownCondition) and each.words)
    return distinct((*asked, *(MARKED for each in parts if each == In("marked-square"))))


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
        case DamageBonus():
            bears = ("calculation",)
        case Forbid():
            bears = (_FORBIDDEN.get(ability.what, "activation"),)
            if ability.what in ("activate", "respond-to"):
                cards = both(ability.cards if ability.what == "activate" else ability.by, Side(ability.player))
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
        case Grant() if may_cost_power(step.ability):
            return ("figures", "destruction")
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
        case MakeToken():
            return ("arrival",)
        case Move() if _is_from_a_pile(step):
            places = (*places_of(step.cards), *("material",) * (step.how == "detach"))
            return filter(None, (PILES.get(step.to, "arrival"), *map(PILES.get, places)))
    return ("anything",)


def may_cost_power(ability: AnyAbility) -> bool:
    """Such an ability can destroy a Z/X by itself."""
    if not isinstance(ability, Boost) or ability.stat != "power":
        return False
    factors = (ability.amount, *(each.times for each in find(Scaled, ability.amount)))
    return ability.mode != "add" or any(isinstance(each, int) and each < 0 for each in factors)


def _is_from_a_pile(step: Move) -> bool:
    places = places_of(step.cards)
    return step.how in ("discard", "detach", "summon") or (bool(places) and all(place in PILES for place in places))


def is_applied(ability: Ability) -> bool:
    """Whether the rules can apply it. One that they cannot is a doubt, as unread text is."""
    match ability:
        case Boost():
            return ability.stat in (*STATS, "level", "rank")
    return not isinstance(ability, UnknownAbility)


@lru_cache(maxsize=4096)
def can_be_open(ability: AnyAbility) -> bool:
    """Whether there is a board on which a log cannot tell what it comes to."""
    if not is_applied(ability) or isinstance(ability, Awaits):
        return not isinstance(ability, Awaits)
    for part in parts_of((ability.cards, ability.condition) if isinstance(ability, Lends) else ability):
        if isinstance(part, (*UNKNOWNS, SummonedBy, CameFrom, Earlier, Ref, Outcome, Declared, PlayerIs, Question)):
            return True
        if isinstance(part, Related) and part.relation in _NOT_ON_THE_BOARD:
            return True
        if (isinstance(part, Measure | Total) and (part.kind or part.gauge == "cost")) or part in _NOT_ALWAYS_SHOWN:
            return True
    return False
