"""The hash chain. It hashes the stored bytes, so checking it needs no knowledge of any event."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import DamagedMatch, Refused
from ledger.events import Entry, Match, MatchOpened
from ledger.events.old_effects import OldEffects
from ledger.events.tournament import TOURNAMENT, TournamentEntry, TournamentOpened, TournamentStream
from ledger.events.upcasting import upcast
from ledger.messages import CommandTip

E = TypeVar("E")
HASH_BYTES = 32
_ENCODER = msgspec.json.Encoder()
_DECODER = msgspec.json.Decoder(Entry)
_UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class Sealed(Struct, frozen=True, gc=False):
    """An event as it is stored: its number, its link in the chain, and its entry as JSON."""

    number: int
    hash: bytes
    payload: bytes


class Lines(Struct, frozen=True, gc=False):
    """A whole stream's payloads, one to a line. That is much quicker to fetch and to decode than a row for each."""

    events: int
    head: bytes
    text: bytes

    @property
    def payloads(self) -> list[bytes]:
        """As many as there are events, even if a damaged one holds a line break."""
        return self.text.split(b"\n", self.events - 1) if self.events else []


class Break(Struct, frozen=True):
    event: int
    cause: str


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def start_of(match: str) -> bytes:
    """What the first event is chained to. It ties the chain to the match's id."""
    return sha256(b"matchledger/1 " + match.encode()).digest()


def link(previous: bytes, payload: bytes) -> bytes:
    return sha256(previous + payload).digest()


def encode(entries: Iterable[Entry | TournamentEntry]) -> list[bytes]:
    """The payloads of one append, all stamped with the same time."""
    recorded_at = now()
    try:
        return [_ENCODER.encode(replace(entry, recorded_at=recorded_at)) for entry in entries]
    except UnicodeEncodeError:
        raise Refused("some of this text is not valid Unicode. Set the terminal to UTF-8, and type it again") from None


def seal(previous: bytes, first: int, payloads: Iterable[bytes]) -> list[Sealed]:
    return [Sealed(n, previous := link(previous, payload), payload) for n, payload in enumerate(payloads, first)]


def first_break(match: str, events: Iterable[Sealed]) -> Break | None:
    previous = start_of(match)
    for number, event in enumerate(events, 1):
        if event.number != number:
            return Break(number, f"it is missing or out of order: event {event.number} stands in its place")
        if event.hash != link(previous, event.payload):
            return Break(number, "it does not match its hash: it was changed, or put in another event's place")
        previous = event.hash
    return None


def read_entries(match: str, payloads: Sequence[bytes]) -> list[Entry]:
    with suppress(*_UNREADABLE):
        return list(map(_DECODER.decode, payloads))
    old = OldEffects()

    def upcast_entry(payload: bytes) -> Entry:
        try:
            return msgspec.convert(old.entry(msgspec.json.decode(payload)), Entry)
        except (LookupError, TypeError, AttributeError):
            # It is no form that an earlier release wrote either, and this says why it is none of today's.
            return _DECODER.decode(payload)

    return _decoded(match, payloads, upcast_entry)


def _decoded(match: str, payloads: Sequence[bytes], decode: Callable[[bytes], E]) -> list[E]:
    entries: list[E] = []
    try:
        entries.extend(map(decode, payloads))
    except _UNREADABLE as error:
        cause = f"{match}: event {len(entries) + 1} cannot be read ({error}). It may be from a newer matchledger"
        tip = CommandTip("If not, 'matchledger verify' tells whether it was changed")
        raise DamagedMatch(cause, tip) from None
    return entries


def decode(match: str, payloads: Sequence[bytes], head: bytes = b"") -> Match:
    return _match(match, read_entries(match, payloads), head, sum(map(len, payloads)))


def decode_lines(match: str, lines: Lines) -> Match:
    with suppress(*_UNREADABLE):
        if len(entries := _DECODER.decode_lines(lines.text)) == lines.events:
            return _match(match, entries, lines.head, len(lines.text) - (lines.events - 1))
    # This upcasts an old form, or else names the event that cannot be read.
    return decode(match, lines.payloads, lines.head)


def _match(match: str, entries: list[Entry], head: bytes, size: int) -> Match:
    if not entries or not isinstance(entries[0].event, MatchOpened):
        raise DamagedMatch(f"{match}: its first event is missing", CommandTip("Run 'matchledger verify'"))
    return Match(match, upcast(entries), head.hex(), size=size)


def decode_tournament(name: str, payloads: Sequence[bytes], head: bytes = b"") -> TournamentStream:
    entries = _decoded(name, payloads, msgspec.json.Decoder(TournamentEntry).decode)
    if not (entries and isinstance(first := entries[0].event, TournamentOpened) and name == TOURNAMENT + first.key):
        raise DamagedMatch(f"{name}: its first event is missing", CommandTip("Run 'matchledger verify'"))
    return TournamentStream(name, entries, head.hex(), sum(map(len, payloads)))
