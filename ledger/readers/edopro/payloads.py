"""Layouts that several messages share. One that is too short raises struct.error."""

import struct
from collections.abc import Iterator
from typing import Any

from ledger.readers.edopro.places import EnginePlace

BYTE = struct.Struct("<B")
TWO_BYTES = struct.Struct("<BB")
THREE_BYTES = struct.Struct("<BBB")
NUMBER = struct.Struct("<I")


def byte(payload: bytes, offset: int = 0) -> int:
    return int(BYTE.unpack_from(payload, offset)[0])


def number(payload: bytes, offset: int = 0) -> int:
    return int(NUMBER.unpack_from(payload, offset)[0])


def rows(layout: str, payload: bytes, offset: int, count: int) -> Iterator[tuple[Any, ...]]:
    end = offset + count * struct.calcsize(layout)
    if end > len(payload):
        raise struct.error
    return struct.iter_unpack(layout, payload[offset:end])


def counted(layout: str, payload: bytes, offset: int) -> Iterator[tuple[Any, ...]]:
    """Reads a count, and then that many rows."""
    return rows(layout, payload, offset + 4, number(payload, offset))


def places_at(payload: bytes, offset: int) -> list[EnginePlace]:
    return [EnginePlace(*row) for row in counted("<BBII", payload, offset)]
