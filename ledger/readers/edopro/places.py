"""The engine's places and positions, and our words for them."""

import struct
from typing import NamedTuple

from ledger.events.words import MONSTER_ZONES, SPELL_ZONES, Position

NOWHERE, DECK, HAND, MONSTERS, SPELLS, GRAVEYARD, BANISHED, EXTRA = 0, 0x1, 0x2, 0x4, 0x8, 0x10, 0x20, 0x40
# Added to the host's location, for a card under an Xyz Monster.
UNDER = 0x80

PILES = {DECK: "deck", HAND: "hand", GRAVEYARD: "graveyard", BANISHED: "banished", EXTRA: "extra"}
SLOTS = {MONSTERS: MONSTER_ZONES, SPELLS: (*SPELL_ZONES, "field", "p1", "p2")}

FACE_UP = 0x5
_MONSTER_POSITIONS: dict[int, Position] = {0x1: "attack", 0x2: "set-attack", 0x4: "defense", 0x8: "set"}
_PLACE = struct.Struct("<BBII")


class Unreadable(Exception):
    """A packet that cannot be played. The reader adds the file and the packet's number."""


class EnginePlace(NamedTuple):
    side: int
    location: int
    sequence: int
    # Under a host, the card's index there.
    position: int = 0

    def __str__(self) -> str:
        location = self.location & ~UNDER
        slots = SLOTS.get(location, ())
        if self.sequence < len(slots):
            where = f"zone {slots[self.sequence]}"
        else:
            where = f"place {self.sequence + 1} of {PILES.get(location, f'location {location}')}"
        return f"{'the materials at ' if self.location & UNDER else ''}{where} of seat {self.side}"


def place_at(payload: bytes, offset: int) -> EnginePlace:
    return tuple.__new__(EnginePlace, _PLACE.unpack_from(payload, offset))


def seat(player: int) -> int:
    if player > 1:
        raise Unreadable(f"the replay is damaged: it speaks of a player {player}, and there are only 0 and 1")
    return player


def position_word(location: int, position: int) -> Position | None:
    """Our word for a position, or None for the usual position of cards in that pile."""
    up = position & FACE_UP
    if location == MONSTERS:
        return _MONSTER_POSITIONS.get(position) or ("attack" if up else "set")
    if location == SPELLS:
        return "face-up" if up else "set"
    if location == EXTRA:
        return "face-up" if up else None
    return "set" if location == BANISHED and not up else None


def position_bits(location: int, word: Position | None) -> int:
    return next((bits for bits in _MONSTER_POSITIONS if position_word(location, bits) == word), 0)
