"""A battle of a replay, with the cards behind its figures. These are also JSON."""

from msgspec import Struct, field

from ledger.events.words import Stat
from projections.model.card import CardRef


class FigureShare(Struct, frozen=True, gc=False):
    """A part of an ATK or DEF, and the id of the card whose effect gave it, if that can be told."""

    amount: int
    source: str | None


# For each card's figure, its shares after every event that changed it.
History = dict[tuple[str, Stat], list[tuple[int, tuple[FigureShare, ...]]]]


class Battler(Struct, omit_defaults=True):
    """Each list has the cards that are credited, and is empty where none could be named."""

    card: CardRef
    atk: tuple[CardRef, ...] = ()
    defense: tuple[CardRef, ...] = field(default=(), name="def")
    # It lost on the figures, and could not be destroyed by that battle.
    protection: tuple[CardRef, ...] = ()
    # The engine counted it as destroyed, and then a substitution or a once-only protection kept it.
    saved_by: tuple[CardRef, ...] = ()
    piercing: tuple[CardRef, ...] = ()


class BattleReport(Struct):
    event: int
    place: int | None
    attacker: Battler
    target: Battler | None = None
