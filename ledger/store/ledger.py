"""The ledger: append and read. There is no update and no delete."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, cast

from eventsourcing.persistence import IntegrityError, PersistenceError

from ledger import chain, limits
from ledger.errors import Conflict, NotFound, Refused, StoreError
from ledger.events import Entry, Match
from ledger.store.application import TOPIC, Backend, MatchApplication, Queries, Stored
from ledger.store.sqlite import SQLite


class Ledger:
    """A SQLite file, or a PostgreSQL database if `location` is a URL.

    With `write` it takes appends, and is made if it is not there, unless `create` is False.
    """

    def __init__(self, location: str | os.PathLike[str], *, write: bool = False, create: bool = True) -> None:
        self.location, self.writable = os.fspath(location), write
        self._backend = _backend(self.location, write=write, create=write and create)
        self.label = self._backend.label
        with self._guard():
            self._application = MatchApplication(self._backend)
        self._queries = cast(Queries, self._application.recorder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._application.close()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise Conflict("somebody else wrote to this match first, and nothing was stored") from None
        except (PersistenceError, sqlite3.Error) as error:
            raise StoreError(f"{self.label}: {self._backend.explain(error)}") from None

    def ids(self, prefix: str = "") -> list[str]:
        """The ids of the matches, in order."""
        with self._guard():
            return self._queries.match_ids(prefix)

    def find(self, name: str) -> str:
        """The match with this id, or else the only one whose id begins so."""
        if self.length(name):
            return name
        found = self.ids(name) or [each for each in self.ids() if each.casefold().startswith(name.casefold())]
        if len(found) == 1:
            return found[0]
        if found:
            more = ", ..." if len(found) > 8 else ""
            raise NotFound(f"several matches begin with '{name}': {', '.join(found[:8])}{more}")
        from difflib import get_close_matches

        near = get_close_matches(name, self.ids(), 1)
        hint = f"Did you mean '{near[0]}'?" if near else "'matchledger matches' lists them"
        raise NotFound(f"there is no match or file '{name}'. {hint}")

    def read(self, match: str) -> Match:
        """A match, by its id or a unique beginning of it."""
        with self._guard():
            states = self._queries.states(match)
        if not states:
            return self.read(self.find(match))
        size = chain.HASH_BYTES
        return chain.decode(match, [state[size:] for state in states], states[-1][:size])

    def _stored(self, match: str, **selection: Any) -> list[Stored]:
        with self._guard():
            return cast(list[Stored], list(self._application.events.get(match, **selection)))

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

    def length(self, match: str) -> int:
        last = self._stored(match, desc=True, limit=1)
        return last[0].sealed.number if last else 0

    def match_from_source(self, sha256: str) -> str | None:
        with self._guard():
            return self._queries.match_from_source(sha256)

    def position(self) -> int:
        """Rises with every append, so that an index can follow the ledger."""
        with self._guard():
            return self._application.recorder.max_notification_id() or 0

    def matches_changed(self, after: int, upto: int) -> list[str]:
        """The matches that were appended to between two positions."""
        with self._guard():
            return self._queries.matches_changed(after, upto)

    def add(self, match: str, source_sha256: str, payloads: Sequence[bytes]) -> None:
        """A new match, whole or not at all. It is a Conflict if its id or its source is there already."""
        events = chain.seal(chain.start_of(match), 1, payloads)
        self._put([Stored(match, TOPIC if each.number > 1 else source_sha256, each) for each in events])

    def append(self, match: Match, entries: Iterable[Entry]) -> Match:
        """Appends to a match as it was read. It is a Conflict if the match has grown since."""
        payloads = chain.encode(entries)
        (head,) = self.extend([(match, payloads)])
        added = chain.decode(match.id, [*chain.encode(match.entries[:1]), *payloads]).entries[1:]
        return Match(match.id, [*match.entries, *added], head)

    def extend(self, appends: Iterable[tuple[Match, Sequence[bytes]]]) -> list[str]:
        """Several appends in one transaction. Gives each match's new head."""
        stored, heads = [], []
        for match, payloads in appends:
            if not match.head:
                raise Refused(f"{match.id} is not a whole match from this ledger, so nothing can be added to it")
            if len(match.entries) + len(payloads) > limits.EVENTS_IN_A_MATCH:
                raise Refused(f"a match can have at most {limits.EVENTS_IN_A_MATCH:,} events")
            events = chain.seal(bytes.fromhex(match.head), len(match.entries) + 1, payloads)
            stored += [Stored(match.id, TOPIC, each) for each in events]
            heads.append(events[-1].hash.hex() if events else match.head)
        self._put(stored)
        return heads

    def _put(self, stored: Sequence[Any]) -> None:
        if not self.writable:
            raise Refused(f"{self.label} was opened for reading. Open it with write=True")
        with self._guard():
            self._application.events.put(stored)

    def backup(self, target: Path) -> None:
        """A consistent copy of a SQLite ledger, even while others write to it."""
        if not isinstance(self._backend, SQLite):
            raise Refused("backup copies a SQLite ledger. For PostgreSQL use pg_dump, or export --format jsonl")
        with self._guard():
            self._backend.backup(target)


def _backend(location: str, *, write: bool, create: bool) -> Backend:
    return SQLite(Path(location), write=write, create=create)
