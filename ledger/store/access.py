"""What a served ledger keeps apart from its matches: people, their tokens' hashes, and the forms that were sent.

None of it is history, so it can change, and no chain, export or backup has it. For SQLite it is a file beside the
ledger, and for PostgreSQL three more tables.
"""

import re
import sqlite3
import threading
from collections.abc import Sequence
from typing import Any, Self

from ledger.errors import StoreError
from ledger.store.ledger import Ledger
from ledger.store.locks import lock_seconds
from ledger.store.sqlite import people_file
from ledger.system.databases import result_code
from ledger.system.location import is_url

_TABLES = {
    "people": "id text PRIMARY KEY, name text, role text, invited_by text, invited text, expires text, revoked text",
    "tokens": "hash text PRIMARY KEY, person text, kind text",
    "memos": "key text PRIMARY KEY, value text, made text",
}
_WAYS_OUT = {
    **dict.fromkeys((sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR), "The disk is full, or has failed. Make room on it"),
    **dict.fromkeys((sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN), "Check that its folder can be written to"),
    **dict.fromkeys(
        (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB),
        "It is damaged: delete it and invite people again. No match depends on it",
    ),
}


class AccessTables:
    """Runs one statement at a time, each on disk when it returns. It names a table as `{people}`, a value as `:id`."""

    def __init__(self, ledger: Ledger) -> None:
        self._database = _Tables(ledger) if is_url(ledger.location) else _File(ledger)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if isinstance(self._database, _File):
            self._database.connection.close()

    def run(self, statement: str, **values: str) -> Sequence[Sequence[Any]]:
        return self._database.run(statement, values)


class _File:
    def __init__(self, ledger: Ledger) -> None:
        self.path, self._turn = people_file(ledger.location), threading.Lock()
        try:
            if not self.path.exists():
                self.path.touch(0o600)
            self.connection = sqlite3.connect(
                self.path, timeout=lock_seconds(), isolation_level=None, check_same_thread=False
            )
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"{self.path}: the list of people cannot be opened ({error})") from None
        for table, columns in _TABLES.items():
            self.run(f"CREATE TABLE IF NOT EXISTS {table} ({columns})", {})

    def run(self, statement: str, values: dict[str, str]) -> Sequence[Sequence[Any]]:
        try:
            with self._turn:
                return self.connection.execute(statement.format(**{t: t for t in _TABLES}), values).fetchall()
        except sqlite3.Error as error:
            way_out = _WAYS_OUT.get(result_code(error), "Try again")
            raise StoreError(f"{self.path}: the list of people cannot be used ({error}). {way_out}") from None


class _Tables:
    """The tables on PostgreSQL, which share the ledger's connections."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        if not self.run("SELECT 1 WHERE to_regclass('{memos}') IS NOT NULL", {}):
            make = "".join(f"CREATE TABLE IF NOT EXISTS {{{name}}} ({columns});" for name, columns in _TABLES.items())
            self.run(f"DO $$ BEGIN PERFORM pg_advisory_xact_lock(1296843848); {make} END $$", {})

    def run(self, statement: str, values: dict[str, str]) -> Sequence[Sequence[Any]]:
        query = re.sub(r":(\w+)", r"%(\1)s", statement.format(**{name: f"matchledger.{name}" for name in _TABLES}))
        return self._ledger._rows(query, **values)
