"""A ledger in one SQLite file."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteFactory

from ledger.errors import NotFound, StoreError
from ledger.messages import CommandTip, Message, Needs
from ledger.proof.chain import HASH_BYTES
from ledger.store.application import Backend, Queries, check_format
from ledger.store.locks import LOCKED, lock_seconds, patiently
from ledger.system.databases import is_side_file, note_opening, result_code, sqlite_uri
from ledger.version import FORMAT

APPLICATION_ID = 0x4D4C4447  # "MLDG"
# SQLite waits only this long at a time; see `patiently`.
BUSY_SECONDS = 1
SMALLEST_DATABASE = 512
# Needs no side file, and takes no lock.
_AS_IT_STANDS = "mode=ro&immutable=1"
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END"
_SCHEMA = (
    "CREATE TABLE stored_events (originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB, "
    "PRIMARY KEY (originator_id, originator_version))",
    "CREATE UNIQUE INDEX one_match_a_source ON stored_events (topic) WHERE originator_version = 1",
    f"CREATE TRIGGER no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    f"CREATE TRIGGER no_delete BEFORE DELETE ON stored_events {_REFUSE}",
    # This stops gaps, and INSERT OR REPLACE on any of the three keys, which passes the two triggers above.
    f"""CREATE TRIGGER next_only BEFORE INSERT ON stored_events WHEN NEW.originator_version IS NOT 1 + coalesce(
        (SELECT max(originator_version) FROM stored_events WHERE originator_id = NEW.originator_id), 0)
    OR (NEW.originator_version = 1 AND EXISTS
        (SELECT 1 FROM stored_events WHERE originator_version = 1 AND topic = NEW.topic))
    OR (NEW.rowid > 0 AND EXISTS (SELECT 1 FROM stored_events WHERE rowid = NEW.rowid))
    {_REFUSE}""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)
# Skips from one id to the next in the index, instead of reading every event. UNION ends the loop
# that a damaged index could send it round.
_IDS = """
WITH RECURSIVE ids(id) AS (
    SELECT min(originator_id) FROM stored_events WHERE originator_id >= :prefix
    UNION
    SELECT (SELECT min(originator_id) FROM stored_events WHERE originator_id > id) FROM ids
    WHERE substr(id, 1, length(:prefix)) = :prefix
)
SELECT id FROM ids WHERE substr(id, 1, length(:prefix)) = :prefix
"""
_HEADS = f"""
SELECT id, (SELECT substr(state, 1, {HASH_BYTES}) FROM stored_events WHERE originator_id = id
    ORDER BY originator_version DESC LIMIT 1)
FROM ({_IDS})
"""
_IN_ORDER = "FROM stored_events WHERE originator_id = :match ORDER BY originator_version"
_STREAM = f"""
SELECT count(*), (SELECT substr(CAST(state AS BLOB), 1, {HASH_BYTES}) {_IN_ORDER} DESC LIMIT 1),
    CAST(group_concat(payload, '\n') AS BLOB)
FROM (SELECT coalesce(substr(state, {HASH_BYTES + 1}), '') AS payload {_IN_ORDER})
"""


class _Fault(sqlite3.DatabaseError):
    """A fault that we detect ourselves, with the error code that SQLite has for it."""

    def __init__(self, code: int) -> None:
        self.sqlite_errorcode = code


class SQLiteRecorder(SQLiteApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], *, wait_for_disk: bool = True, **_: Any) -> None:
        """Inserts the events.

        A commit that does not wait for the disk is still atomic, but a power cut can lose the latest ones.
        """
        rows = [(each.originator_id, each.originator_version, each.topic, each.state) for each in stored_events]
        with self.datastore.get_connection(commit=True) as connection:
            connection.cursor().execute(f"PRAGMA synchronous = {'FULL' if wait_for_disk else 'NORMAL'}")
            # SQLite looks ever more rarely as it waits, and would miss the short gaps in another program's import.
            connection.cursor().execute("PRAGMA busy_timeout = 10")
            with connection.transaction(commit=True) as cursor:
                cursor.executemany(self.insert_events_statement, rows)


class SQLite(Backend):
    queries = Queries(
        ids=_IDS,
        heads=_HEADS,
        sources="SELECT topic, originator_id FROM stored_events WHERE originator_version = 1",
        match_from_source="SELECT originator_id FROM stored_events WHERE originator_version = 1 AND topic = :sha256",
        stream=_STREAM,
        matches_changed="SELECT DISTINCT +originator_id FROM stored_events WHERE rowid > :after AND rowid <= :upto",
    )

    def __init__(self, path: Path, *, write: bool, create: bool) -> None:
        self.path, self.label = path, str(path)
        try:
            self._check_path(create=create)
            note_opening(path)
            self._open(write=write, create=create)
            self._generation = self._generation_now()
        except (sqlite3.Error, OSError, ValueError) as error:
            raise StoreError(f"{self.label}: ", self.explain(error)) from None
        env = {"SQLITE_DBNAME": self.uri, "SQLITE_LOCK_TIMEOUT": str(BUSY_SECONDS)}
        super().__init__({"PERSISTENCE_MODULE": "eventsourcing.sqlite", **env})

    def construct_recorder(self) -> SQLiteRecorder:
        assert isinstance(self.factory, SQLiteFactory)
        datastore = self._datastore = self.factory.datastore
        # The journal mode was settled in _prepare, and a reader must not try to change it.
        datastore.pool.is_journal_mode_wal = True
        # Each thread gets a connection at once, so that none waits for a slow one's.
        datastore.pool.max_overflow, datastore.pool.pool_timeout = 10_000, lock_seconds()
        return SQLiteRecorder(datastore)

    def rows(self, query: str, parameters: dict[str, Any]) -> Any:
        # One query is a transaction by itself, and BEGIN would evict the connection's only prepared statement.
        with self._datastore.get_connection(commit=False) as connection, connection.cursor() as cursor:
            # Plain tuples are much cheaper than eventsourcing's named rows.
            cursor.row_factory = None
            return cursor.execute(query, parameters).fetchall()

    def generation(self) -> str:
        return self._generation

    def _generation_now(self) -> str:
        status = self.path.stat()
        return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"

    @contextmanager
    def steady(self) -> Iterator[None]:
        try:
            yield
        finally:
            # In a read-only folder or on a full disk we hold no lock, so a writer does not know of us.
            if self.uri.endswith(_AS_IT_STANDS) and self._generation_now() != self._generation:
                raise StoreError(f"{self.label}: the ledger changed while it was being read. Run this again")

    def connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)

    def flush(self) -> None:
        """Waits until all that is committed is on the disk, by a commit that changes nothing and does wait."""
        with closing(self.connect()) as connection:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")

    def _check_path(self, *, create: bool) -> None:
        path = self.path
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Name a ledger file, such as {path / 'matchledger.db'}")
        if is_side_file(path):
            raise StoreError(f"{path} is a side file of a database. Name the ledger itself")
        if not path.exists() and not create:
            raise NotFound(
                f"there is no ledger at {path}",
                CommandTip(Message("Make one with 'matchledger import', or name one", Needs("location"))),
            )
        if not path.absolute().parent.is_dir():
            raise StoreError(f"{path}: its folder does not exist")
        # SQLite would take a device, or a file of one byte, for an empty database, and write to it.
        if path.exists() and (not path.is_file() or 0 < path.stat().st_size < SMALLEST_DATABASE):
            raise _Fault(sqlite3.SQLITE_NOTADB)

    def _open(self, *, write: bool, create: bool) -> None:
        self.uri = sqlite_uri(self.path, self._mode(write=write, create=create))
        try:
            patiently(lambda: self._prepare(write=write, create=create))
        except sqlite3.OperationalError as error:
            # Even a reader makes side files, for which a full disk has no room. A closed ledger is whole without them.
            if write or result_code(error) not in _NO_ROOM or self._has_log():
                raise
            self.uri = sqlite_uri(self.path, _AS_IT_STANDS)
            self._prepare(write=False, create=False)

    def _has_log(self) -> bool:
        """Whether a write-ahead log or a journal holds data. If so, the file alone is not the whole ledger."""
        logs = (f"{os.path.realpath(self.path)}{side}" for side in ("-wal", "-journal"))
        return any(os.path.exists(log) and os.path.getsize(log) for log in logs)

    def _mode(self, *, write: bool, create: bool) -> str:
        real = Path(os.path.realpath(self.path))
        # Even a reader opens it so if it may: it then tidies SQLite's side files away when it closes.
        if os.access(real.parent, os.W_OK) and (not real.exists() or os.access(real, os.W_OK)):
            return "mode=rwc" if create else "mode=rw"
        if write:
            raise _Fault(sqlite3.SQLITE_READONLY)
        # With a log beside it, the file alone is not the whole ledger. Without one, SQLite would want to make it.
        return "mode=ro" if any(os.path.exists(f"{real}{side}") for side in ("-wal", "-journal")) else _AS_IT_STANDS

    def _prepare(self, *, write: bool, create: bool) -> None:
        """Makes sure that the file is a ledger, before anything could be written to it."""
        with closing(self.connect()) as connection:
            if self._is_empty(connection):
                if not create:
                    raise NotFound(
                        f"the ledger at {self.path} is empty", CommandTip("Fill it with 'matchledger import'")
                    )
                connection.execute("BEGIN IMMEDIATE")
                # Another writer may have made it meanwhile.
                if self._is_empty(connection):
                    # The links to an earlier ledger of this name must not open this one.
                    people_file(self.path).unlink(missing_ok=True)
                    for statement in _SCHEMA:
                        connection.execute(statement)
                connection.execute("COMMIT")
            if write:
                connection.execute("PRAGMA journal_mode = WAL")

    def _is_empty(self, connection: sqlite3.Connection) -> bool:
        query = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        application, version, tables = connection.execute(query).fetchone()
        if (application, tables) == (0, 0):
            return True
        if application != APPLICATION_ID:
            raise StoreError(
                f"{self.label}: this is a database, but not a matchledger ledger. Name another", Needs("location")
            )
        check_format(self.label, version)
        return False

    def check(self) -> None:
        with closing(self.connect()) as connection:
            check_pages(connection)

    def explain(self, error: Exception) -> str:
        cause, code = error.__cause__ or error, result_code(error)
        if isinstance(cause, PermissionError):
            return _CANNOT_OPEN
        # Python raises these itself, when SQLite gives it text that is not UTF-8.
        if not code and isinstance(cause, UnicodeDecodeError | sqlite3.OperationalError):
            return _DAMAGED
        return _CAUSES.get(code, f"the ledger cannot be used ({error})")


def people_file(ledger: str | Path) -> Path:
    return Path(f"{os.path.realpath(ledger)}.people")


def check_pages(connection: sqlite3.Connection) -> None:
    # A handler, even an idle one, lets Ctrl-C through.
    connection.set_progress_handler(lambda: 0, 1_000_000)
    try:
        sound = connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    except sqlite3.OperationalError as error:
        raise KeyboardInterrupt if result_code(error) == sqlite3.SQLITE_INTERRUPT else error from None
    if not sound:
        raise _Fault(sqlite3.SQLITE_CORRUPT)


_DAMAGED = "the ledger's file is damaged. Go back to a backup, or import its exports into a new one"
_CANNOT_OPEN = (
    "the ledger cannot be opened. Check that you may read it, or copy it and any -wal file to a folder of your own"
)
_READ_ONLY = "the ledger is read-only here. Copy it, and any -wal file beside it, to a folder of your own"
_CAUSES = {
    sqlite3.SQLITE_NOTADB: Message(
        "this file is not a ledger, or its beginning is damaged. Name another", Needs("location")
    ),
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_PROTOCOL: LOCKED,
    sqlite3.SQLITE_FULL: "the disk is full. What was stored before is intact; make room and run this again",
    sqlite3.SQLITE_IOERR: "the disk is full, or has failed. What was stored before is intact; check it and try again",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    # Our statements never change, so the file's header, table or columns have.
    sqlite3.SQLITE_ERROR: _DAMAGED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _CANNOT_OPEN,
    sqlite3.SQLITE_PERM: _CANNOT_OPEN,
}
