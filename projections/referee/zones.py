"""Picks a free zone for a card whose line names none."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events.actions import A_MONSTER_ZONE, A_PENDULUM_ZONE, A_SPELL_ZONE, Fact
from ledger.events.words import MAIN_MONSTER_ZONES, MONSTER_ZONES, PLAYER_SQUARES, SPELL_ZONES, SQUARES
from projections.model.board import Board
from projections.referee.names import name_of

_CHOICES = {
    A_MONSTER_ZONE: ("Main Monster Zone", MAIN_MONSTER_ZONES, "Give its place, such as 'in m6' or 'in hand'"),
    A_SPELL_ZONE: ("Spell & Trap Zone", SPELL_ZONES, "Give its place, such as 'in hand'"),
    A_PENDULUM_ZONE: ("Pendulum Zone", (SPELL_ZONES[0], SPELL_ZONES[-1]), "Declare it before the Spells and Traps"),
}


def free_zone(board: Board, zones: Sequence[str], side: int, preferred: str | None = None) -> str | None:
    free = [zone for zone in zones if not board.at(zone, side)]
    return preferred if preferred in free else next(iter(free), None)


def is_free(board: Board, square: str) -> bool:
    return not any(card.is_zx for card in board.at(square))


def free_normal_square(board: Board) -> str | None:
    return next((each for each in SQUARES if each not in PLAYER_SQUARES and is_free(board, each)), None)


def seated(board: Board, fact: Fact) -> Fact:
    if isinstance(fact, ev.Equipped):
        monster = board.cards[fact.monster]
        if monster.zone not in MONSTER_ZONES or monster.face_down:
            raise Mistake(f"{name_of(monster)} is no face-up monster, so nothing can be equipped to it")
    if not isinstance(fact, ev.CardDeclared) or fact.zone not in _CHOICES:
        return fact
    what, zones, way_out = _CHOICES[fact.zone]
    side = fact.owner if fact.side is None else fact.side
    if zone := free_zone(board, zones, side):
        return replace(fact, zone=zone)
    raise Mistake(f"{board.player(side)} has no free {what} for {fact.name}", way_out)
