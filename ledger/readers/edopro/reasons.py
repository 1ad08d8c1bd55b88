"""A move's reason bits: what was done to the card, and what the engine claims as the cause."""

from ledger.events.words import Cause, How
from ledger.readers.edopro.places import (
    BANISHED,
    DECK,
    EXTRA,
    FACE_UP,
    GRAVEYARD,
    HAND,
    MONSTERS,
    NOWHERE,
    SLOTS,
    SPELLS,
    UNDER,
    EnginePlace,
)

DESTROY, TRIBUTE, TEMPORARY, MATERIAL, BATTLE, EFFECT, COST = 0x1, 0x2, 0x4, 0x8, 0x20, 0x40, 0x80
LOST_TARGET, RULE, DISCARD, REPLACEMENT, REDIRECTED = 0x200, 0x400, 0x4000, 0x1000000, 0x4000000

_CAUSES: tuple[tuple[int, Cause], ...] = ((BATTLE, "battle"), (EFFECT, "effect"), (RULE, "rule"))
_DEEDS: tuple[tuple[int, How], ...] = ((TRIBUTE, "tribute"), (MATERIAL, "material"), (DISCARD, "discard"))


def fresh_reason(origin: EnginePlace, to: EnginePlace, reason: int) -> int:
    """The reason of this move itself.

    A card that is placed, equipped or attached still carries that of its last move.
    """
    # Some monsters are destroyed into the Spell & Trap Zone. One that is on the field has no old destruction to carry.
    if (origin.location, to.location) == (MONSTERS, SPELLS) and reason & DESTROY:
        return reason
    return 0 if origin.location == NOWHERE or to.location in SLOTS or to.location & UNDER else reason


def what_was_done(origin: EnginePlace, to: EnginePlace, reason: int, *, activated: bool) -> How:
    if to.location & UNDER:
        return "material"
    if to.location in SLOTS and not reason & DESTROY:
        # A later notice says whether it was Summoned, Set or activated.
        return "control" if origin.location == to.location and origin.side != to.side else "move"
    if origin.location & UNDER:
        return "rule" if reason & LOST_TARGET else "detach"
    if reason & DESTROY and origin.location not in (GRAVEYARD, BANISHED, to.location):
        return "destroy"
    for bit, how in _DEEDS:
        if reason & bit:
            return how
    if reason & RULE:
        return "spent" if activated and origin.location == SPELLS and not reason & LOST_TARGET else "rule"
    if to.location == BANISHED and not reason & REDIRECTED:
        return "banish-briefly" if reason & TEMPORARY else "banish"
    if reason & COST:
        return "cost"
    if to.location in (GRAVEYARD, BANISHED, NOWHERE) or (to.location == EXTRA and to.position & FACE_UP):
        return "send"
    onward = origin.location in (NOWHERE, DECK, to.location) or (origin.location, to.location) == (EXTRA, HAND)
    return "move" if onward else "return"


def bound_for(to: EnginePlace, reason: int) -> str | None:
    """Where a redirected card would have gone.

    The file does not say, but for these moves it can only be the Graveyard.
    """
    if not reason & REDIRECTED:
        return None
    to_graveyard = (
        reason & (DESTROY | BATTLE | TRIBUTE | DISCARD | RULE) or reason & (MATERIAL | EFFECT | COST) == MATERIAL
    )
    return "graveyard" if to_graveyard and to.location != GRAVEYARD else None


def is_cost(reason: int) -> bool:
    return reason & (COST | BATTLE | EFFECT | RULE) == COST


def claimed_causes(reason: int) -> tuple[Cause, ...]:
    return ("rule",) if is_cost(reason) else tuple(cause for bit, cause in _CAUSES if reason & bit)
