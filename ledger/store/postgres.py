"""A ledger in a PostgreSQL database, which several judges can share."""

import os
import re
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, cast

import psycopg
from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresFactory
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, scalar_row, tuple_row
from psycopg_pool import ConnectionPool, PoolTimeout

from ledger.errors import NotFound, StoreError
from ledger.messages import CommandTip, Message, Needs
from ledger.proof.chain import HASH_BYTES
from ledger.store.application import Backend, Queries, check_format
from ledger.store.locks import LOCKED, Turns, lock_seconds
from ledger.system.location import URL_FORM
from ledger.version import FORMAT

# Writers take turns, so that positions are committed in order and a follower misses none. eventsourcing's
# own table lock does the same, but only for a role that may also update and delete.
TAKE_TURN = "SELECT pg_advisory_xact_lock(1296843847)"
CONNECTIONS = 10

_SCHEMA = """
CREATE TABLE matchledger.format (version integer NOT NULL);
CREATE TABLE matchledger.stored_events (
    originator_id text COLLATE "C", originator_version bigint, topic text NOT NULL, state bytea NOT NULL,
    notification_id bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    PRIMARY KEY (originator_id, originator_version));
CREATE UNIQUE INDEX one_match_a_source ON matchledger.stored_events (topic) WHERE originator_version = 1;

CREATE FUNCTION matchledger.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON matchledger.stored_events
    EXECUTE FUNCTION matchledger.refuse();

-- Without the setting, a plan made while the table was small would go on reading all of it.
CREATE FUNCTION matchledger.refuse_gaps() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off SET jit = off
AS $$ BEGIN
    IF EXISTS (
        SELECT FROM (
            SELECT originator_id AS id, min(originator_version) AS low, max(originator_version) AS high, count(*)
            FROM added GROUP BY 1) AS run
        WHERE high - low + 1 <> count OR low <> 1 + coalesce((
            SELECT originator_version FROM matchledger.stored_events
            WHERE originator_id = run.id AND originator_version = run.low - 1), 0)
    ) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'the ledger is append-only';
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER next_only AFTER INSERT ON matchledger.stored_events REFERENCING NEW TABLE AS added
    EXECUTE FUNCTION matchledger.refuse_gaps();
"""
# Skips from one id to the next in the index, instead of reading every event.
_IDS = """
WITH RECURSIVE ids(id) AS (
    SELECT min(originator_id) FROM matchledger.stored_events WHERE originator_id >= %(prefix)s
    UNION ALL
    SELECT (SELECT min(originator_id) FROM matchledger.stored_events WHERE originator_id > id) FROM ids
    WHERE starts_with(id, %(prefix)s)
)
SELECT id FROM ids WHERE starts_with(id, %(prefix)s) ORDER BY id
"""
_HEADS = f"""
SELECT id, (SELECT substr(state, 1, {HASH_BYTES}) FROM matchledger.stored_events WHERE originator_id = id
    ORDER BY originator_version DESC LIMIT 1)
FROM ({_IDS}) AS matches
"""
_STREAM = f"""
SELECT count(*), (array_agg(substr(state, 1, {HASH_BYTES}) ORDER BY originator_version DESC))[1],
    string_agg(coalesce(substr(state, {HASH_BYTES + 1}), ''), decode('0a', 'hex') ORDER BY originator_version)
FROM matchledger.stored_events WHERE originator_id = %(match)s
"""
# A restored dump is a new table, and restored files need a new start of the server.
_GENERATION = "SELECT concat_ws(' ', pg_postmaster_start_time(), pg_relation_filepath('matchledger.stored_events'))"


class CannotConnect(PersistenceError):
    """A failure to connect.

    Such a failure has no SQLSTATE, and psycopg gives it the same type as a connection that was lost.
    """


class Pool(ConnectionPool[psycopg.Connection[DictRow]]):
    """A pool of connections. eventsourcing's own takes no TLS settings, and reports a wrong password as a time-out."""

    def __init__(self, settings: dict[str, Any], label: str, *, write: bool) -> None:
        self.settings = {**settings, "autocommit": True, "row_factory": dict_row}
        self.turns = Turns(CONNECTIONS, f"{label}: the server is too busy to answer. Try again")
        self.session = (
            f"SET lock_timeout = '{lock_seconds()}s'; SET default_transaction_isolation = 'read committed';"
            # A writer whose network fails must not keep its turn.
            "SET idle_in_transaction_session_timeout = '30s';"
            + ("" if write else "SET default_transaction_read_only = on")
        )
        super().__init__(
            kwargs=self.settings,
            min_size=0,
            max_size=CONNECTIONS,
            open=False,
            configure=self.set_up,
            check=self.check_connection,
            timeout=0.5,
            reconnect_timeout=0.5,
        )

    def set_up(self, connection: psycopg.Connection[DictRow]) -> None:
        connection.execute(self.session)

    @contextmanager
    def unpooled(self) -> Iterator[psycopg.Connection[DictRow]]:
        """Connects directly, to raise the cause of a failure.

        The pool connects in the background, and hides that cause.
        """
        try:
            connection = psycopg.Connection[DictRow].connect(**self.settings)
        except psycopg.OperationalError as error:
            raise CannotConnect from error
        with connection:
            self.set_up(connection)
            yield connection

    @contextmanager
    def connection(self, timeout: float | None = None) -> Iterator[psycopg.Connection[DictRow]]:
        try:
            with self.turns.take(), ExitStack() as stack:
                try:
                    connection = stack.enter_context(super().connection(timeout))
                except PoolTimeout:
                    # It is this thread's turn, so the pool is not busy: its connections were dropped, or are refused.
                    self.check()
                    connection = stack.enter_context(self.unpooled())
                yield connection
        except (psycopg.OperationalError, psycopg.InterfaceError) as error:
            # Not as their own kinds, which eventsourcing would try ten times, each with a full wait.
            raise PersistenceError from error


class PostgresRecorder(PostgresApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        """Inserts the events, with no retry.

        After a lost answer to a commit, a retry would look like somebody else's append.
        """
        columns = "originator_id, originator_version, topic, state"
        with self.datastore.transaction(commit=True) as cursor:
            cursor.execute(TAKE_TURN)
            with cursor.copy(f"COPY matchledger.stored_events ({columns}) FROM STDIN (FORMAT BINARY)") as copy:
                copy.set_types(("text", "bigint", "text", "bytea"))
                for each in stored_events:
                    copy.write_row((each.originator_id, each.originator_version, each.topic, each.state))


class Postgres(Backend):
    queries = Queries(
        ids=_IDS,
        heads=_HEADS,
        sources="SELECT topic, originator_id FROM matchledger.stored_events WHERE originator_version = 1",
        match_from_source="SELECT originator_id FROM matchledger.stored_events "
        "WHERE originator_version = 1 AND topic = %(sha256)s",
        stream=_STREAM,
        matches_changed="SELECT originator_id FROM matchledger.stored_events "
        "WHERE notification_id > %(after)s AND notification_id <= %(upto)s GROUP BY 1 ORDER BY min(notification_id)",
    )

    def __init__(self, url: str, *, write: bool, create: bool) -> None:
        self._settings = _settings(url)
        user, host, port, name = (self._settings.get(key, "") for key in ("user", "host", "port", "dbname"))
        self.label = f"postgresql://{user and f'{user}@'}{host}{port and f':{port}'}/{name}"
        self._pool = Pool(self._settings, self.label, write=write)
        # Its threads would hold up the end of a program that never closed its ledger.
        weakref.finalize(self, self._pool.close)
        try:
            with self._pool.unpooled() as connection:
                self._prepare(connection, create=create)
        except (CannotConnect, psycopg.Error, UnicodeDecodeError) as error:
            raise StoreError(f"{self.label}: ", self.explain(error)) from None
        # The factory asks for these, although its pool is never opened.
        unused = {f"POSTGRES_{key}": "unused" for key in ("DBNAME", "HOST", "USER", "PASSWORD")}
        super().__init__({"PERSISTENCE_MODULE": "eventsourcing.postgres", "POSTGRES_SCHEMA": "matchledger", **unused})

    def construct_recorder(self) -> PostgresRecorder:
        assert isinstance(self.factory, PostgresFactory)
        self._datastore = self.factory.datastore
        self._datastore.pool = cast(Any, self._pool)
        return PostgresRecorder(self._datastore)

    def rows(self, query: str, parameters: dict[str, Any]) -> list[tuple[Any, ...]]:
        with self._datastore.get_connection() as connection:
            cursor = connection.cursor(row_factory=tuple_row, binary=True).execute(query, parameters)
            return cursor.fetchall() if cursor.description else []

    def generation(self) -> str:
        """Asked each time, since the server may have been restored while this ledger was open."""
        return str(self.rows(_GENERATION, {})[0][0])

    def _prepare(self, connection: psycopg.Connection[DictRow], *, create: bool) -> None:
        cursor = connection.cursor(row_factory=scalar_row)
        tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'matchledger'"
        if not (found := cursor.execute(tables).fetchall()):
            if not create:
                raise NotFound(f"there is no ledger in {self.label}", CommandTip("Make one with 'matchledger import'"))
            if connection.info.parameter_status("server_encoding") != "UTF8":
                raise StoreError(f"{self.label}: this database cannot hold every name. Make one with ENCODING 'UTF8'")
            with connection.transaction():
                cursor.execute(TAKE_TURN)
                # Another writer may have made it meanwhile, and an administrator may have made the empty schema.
                if not cursor.execute(tables).fetchall():
                    if not cursor.execute("SELECT 1 FROM pg_namespace WHERE nspname = 'matchledger'").fetchall():
                        cursor.execute("CREATE SCHEMA matchledger")
                    cursor.execute(_SCHEMA)
                    cursor.execute("INSERT INTO matchledger.format VALUES (%s)", (FORMAT,))
            found = cursor.execute(tables).fetchall()
        version = "format" in found and cursor.execute("SELECT max(version) FROM matchledger.format").fetchone()
        if not version:
            raise StoreError(
                f"{self.label}: its schema 'matchledger' is not a ledger. Name another database", Needs("location")
            )
        check_format(self.label, version)

    def explain(self, error: Exception) -> str:
        cause = error if isinstance(error, psycopg.Error) else error.__cause__ or error
        state, said = getattr(cause, "sqlstate", None) or "", str(cause).partition("\n")[0]
        for states, meaning in _STATES:
            if state.startswith(states):
                return meaning
        if secret := self._settings.get("password"):
            said = said.replace(secret, "***")
        if isinstance(error, CannotConnect):
            reason = said.rpartition("failed: ")[2].removeprefix("FATAL:").strip()
            return f"cannot connect ({reason}). Check the server, and the user, password and database in the URL"
        lost = not state and isinstance(cause, psycopg.OperationalError | psycopg.InterfaceError)
        return _LOST if lost else f"the ledger cannot be used ({said})"


_LOST = Message(
    "the connection to the server was lost. The ledger is intact, and the last step is stored whole or not at all. "
    "An import can be run again",
    CommandTip("For anything else, look at 'matchledger log' first", "For anything else, look at the match first"),
)
_STATES = (
    (("08", "57P", "25P03"), _LOST),
    (("55P03",), LOCKED),
    (("53100",), "the server's disk is full. What was stored before is intact; make room and run this again"),
    (("42501",), "this user may not do that here. Ask the database's owner for the right"),
    (("25006",), "the ledger is read-only here"),
    (("XX001", "XX002", "42P01"), "the ledger's table is damaged or missing. Go back to a backup"),
)


def _settings(url: str) -> dict[str, Any]:
    """The URL's settings. libpq's own errors would quote it, and libpq misreads a bare @ or / in a password."""
    rest = url.strip().partition("://")[2]
    try:
        settings = conninfo_to_dict(f"postgresql://{rest}")
    except (psycopg.Error, UnicodeError):
        settings = None
    if (
        settings is None
        or not re.fullmatch(r"([^@/?]*@)?[^@]*", rest)
        or not re.fullmatch(r"[0-9,]*", str(settings.get("port", "")))
        or any("password=" in str(value).lower() for key, value in settings.items() if key != "password")
    ):
        raise StoreError(
            f"the database's URL cannot be read. Write it as {URL_FORM}. "
            "In a password write @ as %40, / as %2F, ? as %3F, & as %26 and % as %25, or put it in PGPASSWORD instead"
        )
    # Without these, a server that has vanished from the network is waited for for hours.
    patience = {"keepalives_idle": 20, "keepalives_interval": 10, "keepalives_count": 4, "tcp_user_timeout": 60_000}
    patience |= {} if "PGCONNECT_TIMEOUT" in os.environ else {"connect_timeout": 10}
    return {**patience, "fallback_application_name": "matchledger", **settings, "client_encoding": "UTF8"}
