"""A ledger in one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteCursor, SQLiteFactory

from ledger.errors import NotFound, StoreError
from ledger.store.application import MatchApplication
from ledger.version import FORMAT

APPLICATION_ID = 0x4D4C4447  # "MLDG"
LOCK_SECONDS = 60

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
_SCHEMA = (
    "CREATE TABLE stored_events (originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB, "
    "PRIMARY KEY (originator_id, originator_version))",
    "CREATE UNIQUE INDEX one_match_a_source ON stored_events (topic) WHERE originator_version = 1",
    f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {_REFUSE}",
    # This stops gaps, and INSERT OR REPLACE, which passes the two triggers above.
    "CREATE TRIGGER next_only BEFORE INSERT ON stored_events WHEN NEW.originator_version IS NOT 1 + "
    "coalesce((SELECT max(originator_version) FROM stored_events WHERE originator_id = NEW.originator_id), 0) "
    + _REFUSE,
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
# Skips from one id to the next in the index, instead of reading every event.
_IDS = """
WITH RECURSIVE ids(id) AS (
    SELECT min(originator_id) FROM stored_events WHERE originator_id >= :prefix
    UNION ALL
    SELECT (SELECT min(originator_id) FROM stored_events WHERE originator_id > id) FROM ids
    WHERE substr(id, 1, length(:prefix)) = :prefix
)
SELECT id FROM ids WHERE substr(id, 1, length(:prefix)) = :prefix
"""


class Recorder(SQLiteApplicationRecorder):
    def _insert_events(self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        rows = [(each.originator_id, each.originator_version, each.topic, each.state) for each in stored_events]
        c.executemany(self.insert_events_statement, rows)

    def _column(self, query: str, parameters: Any) -> list[Any]:
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(query, parameters)
            return [row[0] for row in cursor.fetchall()]

    def match_ids(self, prefix: str) -> list[str]:
        return self._column(_IDS, {"prefix": prefix})

    def match_from_source(self, sha256: str) -> str | None:
        query = "SELECT originator_id FROM stored_events WHERE originator_version = 1 AND topic = ?"
        return next(iter(self._column(query, (sha256,))), None)

    def states(self, match: str) -> list[bytes]:
        state = "CAST(coalesce(state, '') AS BLOB)"
        query = f"SELECT {state} FROM stored_events WHERE originator_id = ? ORDER BY originator_version"
        return self._column(query, (match,))

    def matches_changed(self, after: int, upto: int) -> list[str]:
        query = "SELECT DISTINCT +originator_id FROM stored_events WHERE rowid > ? AND rowid <= ?"
        return self._column(query, (after, upto))


class SQLite:
    def __init__(self, path: Path, *, write: bool, create: bool) -> None:
        self.path, self.label = path, str(path)
        try:
            self.uri = self._prepare(write=write, create=create)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"{self.label}: {self.explain(error)}") from None
        self.env = {
            "PERSISTENCE_MODULE": "eventsourcing.sqlite",
            "SQLITE_DBNAME": self.uri,
            "SQLITE_LOCK_TIMEOUT": str(LOCK_SECONDS),
        }

    def recorder(self, application: MatchApplication) -> Recorder:
        assert isinstance(application.factory, SQLiteFactory)
        datastore = application.factory.datastore
        # The journal mode was settled in _prepare, and a reader must not try to change it.
        datastore.pool.is_journal_mode_wal = True
        return Recorder(datastore)

    def _prepare(self, *, write: bool, create: bool) -> str:
        """Makes sure that the file is a ledger, before anything could be written to it."""
        path = self.path
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Name a ledger file, such as {path / 'matchledger.db'}")
        if not path.exists() and not create:
            raise NotFound(f"there is no ledger at {path}. Make one with 'matchledger import', or name one with --db")
        if not path.absolute().parent.is_dir():
            raise StoreError(f"{path}: its folder does not exist")
        uri = f"{path.absolute().as_uri()}?mode={self._mode(write=write)}"
        with closing(sqlite3.connect(uri, uri=True, timeout=LOCK_SECONDS, isolation_level=None)) as connection:
            if self._is_empty(connection):
                if not create:
                    raise NotFound(f"the ledger at {path} is empty. Fill it with 'matchledger import'")
                connection.execute("BEGIN IMMEDIATE")
                # Another writer may have made it meanwhile.
                for statement in _SCHEMA if self._is_empty(connection) else ():
                    connection.execute(statement)
                connection.execute("COMMIT")
            if write:
                _use_write_ahead_log(connection)
        return uri.replace("mode=rwc", "mode=rw")

    def _mode(self, *, write: bool) -> str:
        path = self.path
        if write:
            return "rwc"
        # A reader that may write tidies SQLite's side files away when it closes.
        if os.access(path, os.W_OK) and os.access(path.absolute().parent, os.W_OK):
            return "rw"
        return "ro" if Path(f"{path}-wal").exists() else "ro&immutable=1"

    def _is_empty(self, connection: sqlite3.Connection) -> bool:
        query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        application, version, tables = connection.execute(query).fetchone()
        if (application, tables) == (0, 0):
            return True
        if application != APPLICATION_ID:
            raise StoreError(f"{self.label}: this is a database, but not a matchledger ledger. Name another with --db")
        if version > FORMAT:
            raise StoreError(
                f"{self.label}: this ledger has format {version}, from a newer matchledger. Please upgrade"
            )
        return False

    def explain(self, error: Exception) -> str:
        said = str(error).lower()
        for sign, cause in (
            ("not a database", "this file is not a ledger. Name another with --db"),
            ("locked", "another program has kept the ledger locked. Nothing was stored; close it and try again"),
            ("is full", "the disk is full. What was stored before is intact; make room and run this again"),
            ("malformed", "the ledger's file is damaged. Go back to a backup, or import its exports into a new one"),
            ("readonly", "the ledger is read-only here. Copy it to a folder that you can write to"),
            ("unable to open", "the ledger cannot be opened. Check that you may read and write it and its folder"),
            ("i/o error", "the disk failed, or is full. What was stored before is intact; check it and try again"),
        ):
            if sign in said:
                return cause
        return f"the ledger cannot be used ({error})"

    def backup(self, target: Path) -> None:
        with closing(sqlite3.connect(self.uri, uri=True)) as source, closing(sqlite3.connect(target)) as copy:
            source.backup(copy)
            # One self-contained file, which also opens on read-only media.
            copy.execute("PRAGMA journal_mode = DELETE")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for the lock that this change needs, so we do."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
