"""The file around the messages: header, compression, names and framing."""

import hashlib
import lzma
import struct
from collections.abc import Iterator, Set
from datetime import UTC, datetime
from pathlib import PurePath

from msgspec import Struct

from ledger import limits
from ledger.errors import BadInput, bad_input
from ledger.events import MatchOpened, Source
from ledger.readers.edopro.places import MONSTERS
from ledger.readers.files.raw_lzma import unpack_lzma

COMPRESSED, OLD_TAG, SINGLE, WIDE, NAME_COUNTS = 0x1, 0x2, 0x8, 0x10, 0x20
HAND_TEST, NO_DATE, LONG_OPTIONS, LONG_HEADER = 0x40, 0x80, 0x100, 0x200
ZERO_ATK_DESTROYS = 0x10000000
UPDATE_DATA = 6

NAME_BYTES = 40
TEAM_SIZE = 16
# A duel sends about ten packets for each event that it makes.
PACKETS = 10 * limits.EVENTS_IN_A_MATCH
# 2015 to 2100. Outside these years the field holds something other than a date.
REAL_DATES = range(1_420_070_400, 4_102_444_800)

COPY_AGAIN = "Copy it again from EDOPro's replay folder, or ask the other player for theirs"
_OTHER_CLIENT = "Use the .yrpX replay that EDOPro saves, or write the disputed play as a .match log"
_INPUTS_ONLY = {b"yrp1": ".yrp replay", b"yrp2": "YGOPro .yrp replay (yrp2)"}

_HEADER = struct.Struct("<8xIII4xBI3x")
_FRAME = struct.Struct("<BI")


class Container(Struct, frozen=True):
    file: str
    teams: tuple[tuple[str, ...], tuple[str, ...]]
    opened: MatchOpened
    body: bytes
    first_packet: int

    def packets(self, seen: list[bytes], awaited: Set[object]) -> Iterator[tuple[int, int, bytes]]:
        """Each packet's number, id and payload.

        Most are snapshots of a zone that tell nothing new. Unless some snapshot is `awaited`, only those
        of a side's monsters are given, and only if they differ from the one last `seen`.
        """
        body, end, size, frame = self.body, self.first_packet, len(self.body), _FRAME.unpack_from
        for number in range(PACKETS):
            try:
                kind, length = frame(body, end)
            except struct.error:
                if end == size:
                    return
                raise self._broken(number, "the replay is cut off inside this packet") from None
            start = end + 5
            end = start + length
            if kind == UPDATE_DATA and end <= size and length > 1 and not awaited:
                if body[start + 1] == MONSTERS and (payload := body[start:end]) not in seen:
                    yield number, kind, payload
            elif not kind:
                raise self._broken(number, "the replay is damaged: no message has the id 0")
            elif end > size:
                raise self._broken(number, "the replay is cut off inside this packet, or its length is damaged")
            else:
                yield number, kind, body[start:end]
        raise bad_input(self.file, f"packet {PACKETS}", f"the replay reaches the limit of {PACKETS:,} packets")

    def _broken(self, number: int, cause: str) -> BadInput:
        return bad_input(self.file, f"packet {number}", cause, COPY_AGAIN)


def open_container(data: bytes, file: str) -> Container:
    if kind := _INPUTS_ONLY.get(data[:4]):
        cause = f"this {kind} holds only the decks and the players' inputs, and needs the game engine to play it"
        raise bad_input(file, "byte 0", cause, _OTHER_CLIENT)
    # This format has no magic bytes of its own.
    if data[:4] != b"yrpX" and file.lower().endswith(".yrp3d"):
        cause = "a .yrp3d replay is from YGOPro2 or MDPro3, whose engine's messages differ from EDOPro's"
        raise bad_input(file, "", cause, _OTHER_CLIENT)
    if data[:4] != b"yrpX":
        raise bad_input(file, "byte 0", "it is not an EDOPro replay", "Give a .yrpX file from EDOPro's replay folder")
    flags, time, size, properties, window = _HEADER.unpack_from(data.ljust(_HEADER.size, b"\0"))
    start = 72 if flags & LONG_HEADER else 32
    if len(data) < start:
        raise bad_input(file, f"byte {len(data)}", "the replay is cut off inside its header", COPY_AGAIN)
    if not flags & WIDE:
        cause = "this replay has the compat layout of older servers, which is not supported"
        raise bad_input(file, "byte 8", cause, "Write the disputed play as a .match log")
    body = _unpack(data, start, size, properties, window, file) if flags & COMPRESSED else data[start:]

    first, at = _team(body, 0, flags, file)
    second, at = _team(body, at, flags, file)
    first_packet = at + (8 if flags & LONG_OPTIONS else 4)
    if first_packet > len(body):
        raise bad_input(file, "before packet 0", "the replay is cut off before the duel begins", COPY_AGAIN)
    dated = not flags & NO_DATE and time in REAL_DATES
    options = int.from_bytes(body[at:first_packet], "little")
    opened = MatchOpened(
        rules="ygo",
        players=(" & ".join(first), " & ".join(second)),
        source=Source("edopro", PurePath(file).name, hashlib.sha256(data).hexdigest()),
        options=(("zero-battle", "both"),) if options & ZERO_ATK_DESTROYS else (),
        played_at=datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if dated else None,
        mode="hand-test" if flags & HAND_TEST else "puzzle" if flags & SINGLE else "duel",
    )
    return Container(file, (first, second), opened, body, first_packet)


def _unpack(data: bytes, start: int, size: int, properties: int, window: int, file: str) -> bytes:
    if size > limits.UNPACKED_BYTES:
        cause = f"it unpacks to {size:,} bytes, over the limit of {limits.UNPACKED_BYTES // limits.MEGABYTE} MB"
        raise bad_input(file, "byte 16", cause)
    try:
        body = unpack_lzma(data[start:], size, properties, window)
    except lzma.LZMAError:
        raise bad_input(file, f"from byte {start}", "the replay's compressed data is damaged", COPY_AGAIN) from None
    if len(body) < size:
        cause = f"the replay is cut off inside its compressed data, which gives {len(body):,} of {size:,} bytes"
        raise bad_input(file, f"byte {len(data)}", cause, COPY_AGAIN)
    return body


def _team(body: bytes, at: int, flags: int, file: str) -> tuple[tuple[str, ...], int]:
    count = 2 if flags & OLD_TAG and not flags & SINGLE else 1
    if flags & NAME_COUNTS and not flags & SINGLE:
        count, at = int.from_bytes(body[at : at + 4], "little"), at + 4
    if count > TEAM_SIZE:
        raise bad_input(file, "before packet 0", f"the replay is damaged: a side has {count:,} players", COPY_AGAIN)
    end = at + count * NAME_BYTES
    names = (body[start : start + NAME_BYTES] for start in range(at, end, NAME_BYTES))
    return tuple(name.decode("utf-16-le", "replace").partition("\0")[0] for name in names), end
