"""The index's file, and how it keeps up with its ledger."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from ledger.errors import StoreError
from ledger.store import Ledger
from ledger.store.locks import lock_seconds
from ledger.system.location import is_url
from projections.index import sql_tables
from projections.index.queries import Search
from projections.index.records import Filters, Summary

BATCH = 8
# A lock is waited for in short turns, so that Ctrl-C is heard.
_TURN_SECONDS = 0.5
_IN_THE_WAY = ("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_PERM")
# When each index was last given up on. For a while others wait only one turn, so that a server keeps threads free.
_given_up: dict[Path | None, float] = {}


class _NotOurs(Exception):
    """The file with the index's name is another program's database."""


def places(ledger: Ledger) -> Iterator[Path]:
    """Where the index may be, best first: beside the ledger, or else in the user's cache."""
    name = ledger.label
    if not is_url(ledger.location):
        name = os.path.realpath(ledger.location)
        if os.access(os.path.dirname(name), os.W_OK):
            yield Path(f"{name}.index")
    # Few searches get this far, and it is slow to load.
    from platformdirs import user_cache_path

    yield user_cache_path("matchledger", appauthor=False) / f"{sha256(os.fsencode(name)).hexdigest()[:24]}.index"


def _followed(db: sqlite3.Connection) -> tuple[str, int] | None:
    """The ledger's generation, and how far this index has followed it. None for a new index, or another version's."""
    query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
    application, has_tables = db.execute(query).fetchone()
    if not has_tables:
        return None
    if application != sql_tables.APPLICATION_ID:
        raise _NotOurs
    row = db.execute("SELECT * FROM followed").fetchone()
    return (row[1], int(row[2])) if row and row[0] == sql_tables.MADE_BY else None


def _out_of_date(db: sqlite3.Connection, ledger: Ledger, upto: int) -> tuple[list[str], set[str]]:
    """The matches to take in again, and those that the ledger does not have."""
    generation, position = _followed(db) or ("", 0)
    if generation == ledger.generation and position <= upto:
        return ledger.matches_changed(position, upto), set()
    # It may be another ledger by now, so every match's chain head is compared.
    ours, heads = dict(db.execute("SELECT id, head FROM matches").fetchall()), ledger.heads()
    return [match for match, head in heads.items() if ours.get(match) != head], ours.keys() - heads.keys()


class Index(Search):
    """A ledger's index, caught up as it is opened. `progress` is told how many matches are done, of how many.

    `path` is its file, or None where no file can be written and it is kept in memory. A lock on it is waited for
    for `patience` seconds.
    """

    def __init__(
        self,
        ledger: Ledger,
        *,
        jobs: int = 1,
        progress: Callable[[int, int], None] | None = None,
        rebuild: bool = False,
        patience: float | None = None,
    ) -> None:
        self.ledger, self._jobs, self._progress = ledger, jobs, progress
        self._places, self._patience = places(ledger), patience or lock_seconds()
        self.path: Path | None = next(self._places)
        self._rebuild, self._open, self._repaired = rebuild, False, False
        self._asked_at = ledger.position()
        try:
            self._rows("SELECT 1")
        except BaseException:
            self._close()
            raise

    def filed_matches(self) -> list[Summary]:
        """The matches that count, and have a tournament, a round or no replay."""
        test = "NOT retired AND (tournament > '' OR round > '' OR id LIKE 'sheet-%')"
        return self._rows(f"SELECT record FROM matches JOIN summaries ON match = key WHERE {test}", None, Summary)

    def matches_naming(self, name: str) -> list[Summary]:
        """The matches with exactly this name or account, including duels that became games of another match."""
        query = "SELECT record FROM summaries WHERE match IN (SELECT match FROM players WHERE name = :player)"
        return self._rows(query, Filters(player=name), Summary)

    def _rows(self, query: str, filters: Filters | None = None, record: type | None = None) -> list[Any]:
        """Runs a query.

        It waits for a lock, replaces a damaged file, and moves on from a place that cannot be written.
        """
        began = time.monotonic()
        while True:
            try:
                if not self._open:
                    self._connect()
                return super()._rows(query, filters, record)
            except (sqlite3.Error, OSError, ValueError, TypeError, msgspec.DecodeError, _NotOurs) as error:
                self._close()
                if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                    self._check_patience(began)
                else:
                    self._recover(error)

    def _check_patience(self, began: float) -> None:
        now = time.monotonic()
        if now > began + self._patience or now < _given_up.get(self.path, -self._patience) + self._patience:
            _given_up[self.path] = now
            why = "It is being brought up to date, or another program has it open. Try again in a moment"
            raise StoreError(f"{self.path}: the search index is locked. {why}")

    def _recover(self, error: Exception) -> None:
        code = getattr(error, "sqlite_errorname", "")
        if self.path is None:
            raise StoreError(f"{self.ledger.label}: its index cannot be made ({error})") from error
        if self._repaired or isinstance(error, OSError | _NotOurs) or code.startswith(_IN_THE_WAY):
            self.path, self._repaired = next(self._places, None), False
            return
        self._repaired = True
        with suppress(OSError):
            self.path.unlink()

    def _close(self) -> None:
        self._open = False
        if hasattr(self, "_db"):
            self._db.close()

    def _connect(self) -> None:
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # It names hidden cards, so it is no more readable than the ledger.
            mode = 0o600 if is_url(self.ledger.location) else os.stat(self.ledger.location).st_mode & 0o666 | 0o600
            if not self.path.exists():
                self.path.touch(mode)
        db = self._db = sqlite3.connect(self.path or ":memory:", timeout=_TURN_SECONDS, isolation_level=None)
        db.execute("BEGIN")
        current = self._is_current(db)
        db.execute("COMMIT")
        if self._rebuild or not current:
            # One process catches up, in one transaction. Meanwhile the others can read what is there already.
            db.execute("BEGIN IMMEDIATE")
            if self._rebuild or not self._is_current(db):
                self._catch_up(db)
            db.execute("COMMIT")
        self._rebuild, self._open = False, True

    def _is_current(self, db: sqlite3.Connection) -> bool:
        """Whether it has all that was stored when it was asked for. An import may be adding more all the time."""
        generation, position = _followed(db) or (None, 0)
        return generation == self.ledger.generation and self._asked_at <= position <= self.ledger.position()

    def _catch_up(self, db: sqlite3.Connection) -> None:
        # A search of an index that is up to date must not wait for the rules, or the workers, to load.
        from ledger.store.batches import each_match
        from projections.index.digest import digest_stored
        from projections.index.duplicates import list_doubles

        ledger = self.ledger
        if _followed(db) is None or self._rebuild:
            sql_tables.start_afresh(db)
        # Read first, so that a server restored meanwhile is not taken as followed.
        generation, upto = ledger.generation, ledger.position()
        changed, gone = _out_of_date(db, ledger, upto)
        moved = bool(gone)
        for match in gone:
            sql_tables.forget(db, match)
        for done, digest in enumerate(each_match(ledger, digest_stored, changed, jobs=self._jobs, batch=BATCH), 1):
            moved |= sql_tables.put(db, digest)
            if self._progress:
                self._progress(done, len(changed))
        if moved:
            list_doubles(db)
        db.execute("UPDATE followed SET generation = ?, position = ?", (generation, upto))
