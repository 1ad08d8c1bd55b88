"""The ledger: append and read. There is no update and no delete."""

import os
import re
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from eventsourcing.persistence import IntegrityError, PersistenceError

from ledger import limits
from ledger.errors import Conflict, DamagedMatch, NotFound, Refused, StoreError
from ledger.events import Entry, Match, MatchOpened, Rewound
from ledger.events.tournament import TOURNAMENT, TournamentStream, is_tournament
from ledger.events.upcasting import upcast
from ledger.messages import CommandTip, Needs
from ledger.names import fold
from ledger.proof import chain
from ledger.store.application import TOPIC, Backend, StoredRow, as_bytes
from ledger.store.backup import Backup, back_up
from ledger.store.locks import LOCKED, Turns, patiently
from ledger.store.sqlite import SQLite
from ledger.system.location import URL_FORM, is_url

T = TypeVar("T")

_VERIFY = CommandTip("Run 'matchledger verify'")


class Ledger:
    """A SQLite file, or a PostgreSQL database if `location` is a URL.

    With `write` it takes appends, and is made if it is not there, unless `create` is False. Threads may share it.
    """

    def __init__(self, location: str | os.PathLike[str], *, write: bool = False, create: bool = True) -> None:
        self.location, self.writable = os.fspath(location), write
        self._backend = _backend(self.location, write=write, create=write and create)
        self.label = self._backend.label
        self._writers = Turns(1, f"{self.label}: {LOCKED}")
        self._in_bulk: list[int] = []
        self._queries = self._backend.queries

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._backend.close()

    def _ask(self, step: Callable[[], T]) -> T:
        """One transaction, with any failure in the user's words."""
        try:
            with self._backend.steady():
                return patiently(step)
        except IntegrityError:
            raise Conflict("somebody else wrote to this match first, and nothing was stored") from None
        except (PersistenceError, sqlite3.Error, UnicodeDecodeError) as error:
            raise StoreError(f"{self.label}: ", self._backend.explain(error)) from None

    def _rows(self, query: str, **parameters: Any) -> Sequence[Sequence[Any]]:
        return self._ask(lambda: self._backend.rows(query, parameters))

    def _column(self, query: str, **parameters: Any) -> list[Any]:
        return [row[0] for row in self._rows(query, **parameters)]

    @contextmanager
    def in_bulk(self) -> Iterator[None]:
        """This thread's transactions wait for the disk once, at the end, in place of once each."""
        backend, thread = self._backend, threading.get_ident()
        if not (isinstance(backend, SQLite) and self.writable):
            yield
            return
        self._in_bulk.append(thread)
        try:
            yield
        finally:
            self._in_bulk.remove(thread)
        with self._writers.take():
            self._ask(backend.flush)

    def ids(self, prefix: str = "") -> list[str]:
        """The ids of the matches, in order."""
        return [each for each in self.streams(prefix) if not is_tournament(each)]

    def streams(self, prefix: str = "") -> list[str]:
        """The ids of the matches and of the tournaments, each of which has a chain."""
        return [str(each) for each in self._column(self._queries.ids, prefix=_storable(prefix))]

    def tournaments(self) -> list[TournamentStream]:
        return [*map(self.tournament, self.streams(TOURNAMENT))]

    def tournament(self, name: str) -> TournamentStream:
        stream = self._stream(name)
        return chain.decode_tournament(name, stream.payloads, stream.head)

    def find(self, name: str) -> str:
        """The match with this id, or else the only one whose id begins so."""
        if self.length(name) and not is_tournament(name):
            return name
        found = self.ids(name) or [each for each in self.ids() if fold(each).startswith(fold(name))]
        found = [each for each in found if fold(each) == fold(name)] or found
        if len(found) == 1:
            return found[0]
        if found:
            more = ", ..." if len(found) > 8 else ""
            raise NotFound(f"several matches begin with '{name}': {', '.join(found[:8])}{more}")
        near = get_close_matches(name, self.ids(), 1)
        hint = f". Did you mean '{near[0]}'?" if near else CommandTip("'matchledger matches' lists them")
        raise NotFound(f"there is no match or file '{name}'", hint)

    def read(self, name: str) -> Match:
        """A match, by its id or a unique beginning of it."""
        if not (stream := self._stream(name)).events:
            stream = self._stream(name := self.find(name))
        return chain.decode_lines(name, stream)

    def _stream(self, name: str) -> chain.Lines:
        ((events, head, text),) = self._rows(self._queries.stream, match=_storable(name))
        return chain.Lines(events, head or b"", text or b"")

    def _stored(self, match: str, **selection: Any) -> list[StoredRow]:
        return cast(list[StoredRow], self._ask(lambda: list(self._backend.events.get(_storable(match), **selection))))

    def opening(self, match: str) -> MatchOpened:
        """What a match is, without reading all of it."""
        return chain.decode(match, [each.sealed.payload for each in self._stored(match, limit=1)]).opened

    def sealed(self, match: str) -> list[chain.Sealed]:
        """A match's events exactly as they are stored."""
        return [each.sealed for each in self._stored(match)]

    def first_break(self, match: str) -> tuple[list[chain.Sealed], chain.Break | None]:
        """A match's events, and the first that is not as it was appended."""
        stored = self._stored(match)
        sealed = [each.sealed for each in stored]
        broken = chain.first_break(match, sealed)
        for number, each in enumerate(stored[: broken.event - 1] if broken else stored, 1):
            if not (each.topic == TOPIC if number > 1 else f'"{each.topic}"'.encode() in each.sealed.payload):
                return sealed, chain.Break(number, "its row in the database was changed")
        return sealed, broken

    def check_file(self) -> None:
        """Checks a SQLite file's own structure.

        A damaged index can hide a match, or its end, and leave every chain whole.
        """
        if isinstance(self._backend, SQLite):
            self._ask(self._backend.check)

    def length(self, match: str) -> int:
        last = self._stored(match, desc=True, limit=1)
        return last[0].sealed.number if last else 0

    def match_from_source(self, sha256: str) -> str | None:
        return next(iter(self._column(self._queries.match_from_source, sha256=_storable(sha256))), None)

    def sources(self) -> dict[str, str]:
        """Each match's id, by its source's hash."""
        return {str(source): str(name) for source, name in self._rows(self._queries.sources) if not is_tournament(name)}

    def heads(self) -> dict[str, str]:
        """Each match's chain head, in hex."""
        heads = self._rows(self._queries.heads, prefix="")
        return {str(match): as_bytes(head).hex() for match, head in heads if not is_tournament(match)}

    @property
    def generation(self) -> str:
        """A mark that stays the same while the ledger only grows, and changes if it is replaced."""
        return self._ask(self._backend.generation)

    def position(self) -> int:
        """A number that rises with every append, so that an index can follow the ledger."""
        return self._ask(self._backend.recorder.max_notification_id) or 0

    def matches_changed(self, after: int, upto: int) -> list[str]:
        """The matches that were appended to between two positions."""
        changed = self._column(self._queries.matches_changed, after=after, upto=upto)
        return [each for each in changed if not is_tournament(each)]

    def add(self, match: str, source_sha256: str, payloads: Sequence[bytes]) -> None:
        """Stores a new match, whole or not at all. It is a Conflict if its id or its source is there already."""
        self._put(_begun(match, source_sha256, payloads))

    def append(self, match: Match, entries: Iterable[Entry]) -> Match:
        """Appends to a match as it was read. It is a Conflict if the match has grown since."""
        entries = list(entries)
        if (more := _rewinds(entries)) and more + _rewinds(match.entries) > limits.REWINDS:
            raise Refused(f"a match can be rewound, or have an action typed again, at most {limits.REWINDS} times")
        payloads = chain.encode(entries)
        try:
            added = upcast([match.entries[0], *chain.read_entries(match.id, payloads)])[1:]
        except DamagedMatch as error:
            # Writing checks no type, and one event that cannot be read would close the match for good.
            raise Refused(f"one of these values cannot be stored ({error.__context__})") from None
        (head,) = self.extend([(match, payloads)])
        return Match(match.id, [*match.entries, *added], head, size=match.size + sum(map(len, payloads)))

    def extend(
        self,
        appends: Iterable[tuple[Match | TournamentStream, Sequence[bytes]]],
        new: Iterable[tuple[str, str, Sequence[bytes]]] = (),
    ) -> list[str]:
        """Several appends, and what `add` would take for each `new` stream, in one transaction. Gives the new heads."""
        stored, heads = [each for stream in new for each in _begun(*stream)], []
        for match, payloads in appends:
            if not match.head:
                raise Refused(f"{match.id} is not a whole match from this ledger, so nothing can be added to it")
            _check_size(match, payloads)
            events = chain.seal(bytes.fromhex(match.head), len(match.entries) + 1, payloads)
            stored += [StoredRow(match.id, TOPIC, each) for each in events]
            heads.append(events[-1].hash.hex() if events else match.head)
        try:
            self._put(stored)
        except Conflict:
            # Callers read again and retry, which would never end on a match that has lost an event.
            for name in {each.originator_id for each in stored}:
                if self.length(name) > self._stream(name).events:
                    raise DamagedMatch(f"{name}: some of its events are missing", _VERIFY) from None
            raise
        return heads

    def _put(self, stored: Sequence[Any]) -> None:
        if not self.writable:
            raise Refused(f"{self.label} was opened for reading. Open it with write=True")
        if stored:
            wait_for_disk = threading.get_ident() not in self._in_bulk
            with self._writers.take():
                self._ask(lambda: self._backend.events.put(stored, wait_for_disk=wait_for_disk))

    def backup(self, target: str | os.PathLike[str], *, overwrite: bool = False) -> Backup:
        """A consistent, verified copy of a SQLite ledger, even while others write to it."""
        if not isinstance(self._backend, SQLite):
            raise Refused(
                "backup copies a SQLite ledger. For PostgreSQL use pg_dump, or export it", Needs("format", "jsonl")
            )
        return back_up(self._backend, Path(target), self._verified, overwrite=overwrite)

    def _verified(self, copy: Path) -> tuple[int, int]:
        with Ledger(copy) as ledger:
            events = 0
            for match in ledger.streams():
                sealed, broken = ledger.first_break(match)
                if broken:
                    cause = f"{match}, event {broken.event}: {broken.cause}"
                    raise StoreError(f"{self.label} fails verification, so no copy was made. {cause}", _VERIFY)
                events += len(sealed)
            return len(ledger.ids()), events


def _begun(name: str, source: str, payloads: Sequence[bytes]) -> list[StoredRow]:
    if name != _storable(name):
        raise Refused(f"{name!r} cannot be a match's id")
    _check_size(Match(name, []), payloads)
    events = chain.seal(chain.start_of(name), 1, payloads)
    return [StoredRow(name, TOPIC if each.number > 1 else source, each) for each in events]


def _storable(name: str) -> str:
    """The name with any NUL or lone surrogate replaced. A database refuses those, and no id has one."""
    return name if name.isprintable() else re.sub("[\0\ud800-\udfff]", "\ufffd", name)


def _rewinds(entries: Iterable[Entry]) -> int:
    return sum(type(entry.event) is Rewound for entry in entries)


def _check_size(match: Match | TournamentStream, payloads: Sequence[bytes]) -> None:
    """Refuses a match or an event that is too large to be imported again from an export."""
    if len(match.entries) + len(payloads) > limits.EVENTS_IN_A_MATCH:
        raise Refused(f"a match can have at most {limits.EVENTS_IN_A_MATCH:,} events")
    if match.size + sum(map(len, payloads)) > limits.MATCH_BYTES:
        raise Refused(f"a match's events can be at most {limits.MATCH_BYTES // limits.MEGABYTE} MB in all")
    if max(map(len, payloads), default=0) > limits.EVENT_BYTES:
        raise Refused(f"an event can be at most {limits.EVENT_BYTES:,} bytes long")


def _backend(location: str, *, write: bool, create: bool) -> Backend:
    if not is_url(location):
        return SQLite(Path(location), write=write, create=create)
    if not location.strip().lower().startswith(("postgresql://", "postgres://")):
        raise StoreError(f"the ledger must be a file's path, or a URL of the form {URL_FORM}")
    try:
        from ledger.store.postgres import Postgres
    except ImportError:
        raise StoreError(
            'PostgreSQL needs an extra. Install matchledger again from its folder as ".[postgres]"'
        ) from None
    return Postgres(location, write=write, create=create)
