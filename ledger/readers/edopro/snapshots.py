"""The engine's descriptions of cards. It repeats them after nearly every step, so they are most of a file."""

import re
import struct
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from ledger import limits
from ledger.events.words import Kind
from ledger.readers.edopro.places import Unreadable

CODE, POSITION, ALIAS, TYPE, RACE = 0x1, 0x2, 0x4, 0x8, 0x80
ATK, DEF, BASE_ATK, BASE_DEF = 0x100, 0x200, 0x400, 0x800
EQUIPPED_TO, MATERIALS, COUNTERS, OWNER, END = 0x4000, 0x10000, 0x20000, 0x40000, 0x80000000

_MONSTER, _SPELL, _TRAP, _TOKEN, _EQUIP, _FIELD = 0x1, 0x2, 0x4, 0x4000, 0x40000, 0x80000
_PENDULUM, _LINK = 0x1000000, 0x4000000
# The first that fits: a Trap Monster on the field is both a Trap and a monster.
_KINDS: tuple[tuple[int, Kind], ...] = (
    (_TOKEN, "token"),
    (_PENDULUM, "pendulum"),
    (_TRAP, "trap"),
    (_MONSTER, "monster"),
    (_EQUIP, "equip"),
    (_FIELD, "field"),
    (_SPELL, "spell"),
)
# Each field is its size, its bit and its value.
_HEAD = struct.Struct("<HI")

# A card's fields, by their bit.
SnapshotFields = dict[int, bytes]


class Sight(Struct, frozen=True, gc=False):
    """A card as one snapshot has it. A figure is None where the card has none, or has "?"."""

    code: int = 0
    alias: int = 0
    kind: Kind | None = None
    link: bool = False
    atk: int | None = None
    defense: int | None = None
    base_atk: int | None = None
    base_defense: int | None = None


def _field(bit: int, size: int = 4) -> bytes:
    return re.escape(_HEAD.pack(size + 4, bit)) + b"." * size


def _usual_description() -> re.Pattern[bytes]:
    """A pattern for the empty slots before a card, its first twelve fields, and anything not laid out as usual."""
    race = b"(?:%s|%s)" % (_field(RACE), _field(RACE, 8))
    first = b"".join(race if 1 << power == RACE else _field(1 << power) for power in range(12))
    others = rb"(?:\x08\0.{8}|\x05\0.{5}|\x0c\0.{12}){0,20}" + _field(END, 0)
    return re.compile(rb"((?:\0\0){0,8})(?:(%s)%s|\Z)|(.+)" % (first, others), re.DOTALL)


_USUAL = _usual_description().findall
_IDENTITY = struct.Struct("<6xI16xI6xI")
_FIGURES = struct.Struct("<6xi6xi6xi6xi")


def read(payload: bytes, at: int) -> list[tuple[int, Sight]]:
    """Each card with its place in the zone."""
    found, sequence = [], 0
    for empty, usual, unusual in _USUAL(payload, at):
        if usual:
            sequence += len(empty) >> 1
            found.append((sequence, _usual_sight(usual)))
            sequence += 1
        elif unusual:
            return [(sequence, _sight_of(fields)) for sequence, fields in described(payload, at)]
    return found


@lru_cache(maxsize=4096)
def _usual_sight(usual: bytes) -> Sight:
    """Decodes a card in the usual layout. An unchanged card gives the same object again, so it need not be compared."""
    return _sight(*_IDENTITY.unpack_from(usual), *_FIGURES.unpack(usual[-40:]))


def described(payload: bytes, at: int) -> Iterator[tuple[int, SnapshotFields]]:
    """Every field of each card, whatever their order and sizes, with the card's place in the zone."""
    for sequence in range(limits.CARDS_IN_A_GAME):
        if payload.startswith(b"\0\0", at):
            at += 2
        elif at < len(payload):
            fields: SnapshotFields = {}
            while END not in fields:
                length, bit = _HEAD.unpack_from(payload, at)
                if length < 4 or bit.bit_count() != 1:
                    raise Unreadable("the replay is damaged: a card's description cannot be read")
                fields[bit] = payload[at + 6 : at + 2 + length]
                at += 2 + length
            yield sequence, fields
        else:
            return


def number(fields: SnapshotFields, bit: int) -> int:
    return int.from_bytes(fields.get(bit, b"")[:4], "little")


def numbers(fields: SnapshotFields, bit: int) -> list[int]:
    """A field that is a count and then that many numbers."""
    listed = fields.get(bit, b"")
    return [int.from_bytes(listed[at : at + 4], "little") for at in range(4, len(listed), 4)]


def _sight_of(fields: SnapshotFields) -> Sight:
    figures = (fields.get(bit, b"\xff")[:4] for bit in (ATK, DEF, BASE_ATK, BASE_DEF))
    identity = (number(fields, bit) for bit in (CODE, ALIAS, TYPE))
    return _sight(*identity, *(int.from_bytes(figure, "little", signed=True) for figure in figures))


def _sight(code: int, alias: int, types: int, atk: int, defense: int, base_atk: int, base_defense: int) -> Sight:
    kind, link = _kind(types), types & _LINK != 0
    has_figures = types & (_MONSTER | _TRAP) == _MONSTER
    # The engine writes "?" as a negative number, and gives a Link Monster 0 DEF.
    return Sight(
        code,
        alias,
        kind,
        link,
        atk if atk >= 0 else None,
        defense if defense >= 0 else None,
        base_atk if has_figures and base_atk >= 0 else None,
        base_defense if has_figures and base_defense >= 0 and not link else None,
    )


@lru_cache(maxsize=256)
def _kind(types: int) -> Kind | None:
    return next((kind for bit, kind in _KINDS if types & bit), None)
