"""The user's card library: one SQLite file, with a shelf for each list that was added."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct

from ledger.cards.shelf import Shelf, read_only
from ledger.cards.spelling import spellings
from ledger.errors import StoreError
from ledger.events import Printing
from ledger.system.user_folder import home

_LAYOUT = 1
_TABLES = (
    "sources (id INTEGER PRIMARY KEY, origin TEXT UNIQUE, kind TEXT, cards INTEGER, added TEXT, notation TEXT)",
    "cards (source INTEGER, number INTEGER, code INTEGER, printing BLOB, PRIMARY KEY (source, number))",
    "spellings (source INTEGER, spelling TEXT, card INTEGER, game TEXT, PRIMARY KEY (source, spelling, card))"
    " WITHOUT ROWID",
)
_decode = msgspec.json.Decoder(Printing).decode


class CardList(Struct, frozen=True):
    """A list to add. A card file is kept as its `notation`, since only a log's reader understands that."""

    origin: str
    kind: str
    count: int
    cards: Sequence[Printing] = ()
    notation: str = ""
    left_out: Sequence[str] = ()


class Added(Struct, frozen=True, omit_defaults=True):
    """One line of `cards list --json`. `source` is the file or address that it came from."""

    source: str
    kind: str
    cards: int
    added: str
    # Only as it is added: each card that could not be read, and why.
    left_out: Sequence[str] = ()


class Library:
    def __init__(self) -> None:
        self.file = home() / "cards.sqlite"
        self._database: sqlite3.Connection | None = None

    def sources(self) -> list[Added]:
        """Oldest first. Where two have the same card, the later one counts."""
        return [Added(*row) for row in self.rows("SELECT origin, kind, cards, added FROM sources ORDER BY id")]

    def shelves(self) -> list[Shelf]:
        return [_Stored(self, id_) for (id_,) in self.rows("SELECT id FROM sources WHERE notation = '' ORDER BY id")]

    def card_files(self) -> list[tuple[str, str]]:
        """Each one's origin and text."""
        return self.rows("SELECT origin, notation FROM sources WHERE notation != '' ORDER BY id")

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._explained("read"):
            if self._database is None:
                if not os.path.exists(self.file):
                    return []
                # Writable where it may be, so that SQLite can undo what a killed writer left half done.
                database = read_only(self, self.file, "mode=rw")
                if not self._has_tables(database):
                    return []
                self._database = database
            return self._database.execute(query, values).fetchall()

    def add(self, lists: Sequence[CardList], progress: Callable[[int, int], None]) -> None:
        """All of them or none. A list takes the place of the one that came from the same origin."""
        done, total = 0, sum(len(each.cards) for each in lists)
        with self._changing() as database:
            for each in lists:
                _remove(database, each.origin)
                row = (each.origin, each.kind, each.count, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}", each.notation)
                source = database.execute("INSERT INTO sources VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
                for number, card in enumerate(each.cards):
                    stored = (source, number, card.code, msgspec.json.encode(card))
                    database.execute("INSERT INTO cards VALUES (?, ?, ?, ?)", stored)
                    names = [(source, spelling, number, card.game) for spelling in spellings(card)]
                    database.executemany("INSERT INTO spellings VALUES (?, ?, ?, ?)", names)
                    progress(done := done + 1, total)

    def remove(self, origin: str) -> None:
        with self._changing() as database:
            _remove(database, origin)

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._explained("written, and is as it was"):
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.file, timeout=60)) as database, database:
                database.execute("BEGIN IMMEDIATE")
                if not self._has_tables(database):
                    for table in _TABLES:
                        database.execute(f"CREATE TABLE {table}")
                    database.execute("CREATE INDEX codes ON cards (source, code)")
                    database.execute(f"PRAGMA user_version = {_LAYOUT}")
                yield database

    def _has_tables(self, database: sqlite3.Connection) -> bool:
        (layout,) = database.execute("PRAGMA user_version").fetchone()
        if layout > _LAYOUT:
            raise StoreError(f"the card library {self.file} was made by a newer matchledger. Upgrade this one")
        return bool(layout)

    @contextmanager
    def _explained(self, done: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StoreError(f"the card library {self.file} cannot be {done} ({cause})") from None
        except sqlite3.DatabaseError as error:
            raise self.damaged(error) from None

    def damaged(self, error: Exception) -> StoreError:
        way_out = "Delete that file, and add the cards again. No match depends on it"
        return StoreError(f"the card library {self.file} is damaged ({error}). {way_out}")


def _remove(database: sqlite3.Connection, origin: str) -> None:
    for table, column in (("spellings", "source"), ("cards", "source"), ("sources", "id")):
        database.execute(f"DELETE FROM {table} WHERE {column} = (SELECT id FROM sources WHERE origin = ?)", (origin,))


class _Stored(Shelf):
    def __init__(self, library: Library, source: int) -> None:
        self.library, self.source = library, source

    def cards(self) -> list[Printing]:
        return self._where("1")

    def with_code(self, code: int) -> Printing | None:
        return next(iter(self._where("code = ?2", code)), None)

    def spelt(self, spelling: str) -> list[Printing]:
        return self._where("number IN (SELECT card FROM spellings WHERE source = ?1 AND spelling = ?2)", spelling)

    def spellings(self, game: str | None) -> Iterable[str]:
        query = "SELECT spelling FROM spellings WHERE source = ? AND game = coalesce(?, game)"
        return (spelling for (spelling,) in self.library.rows(query, self.source, game))

    def mentioning(self, word: str) -> list[Printing]:
        return self._where("instr(printing, ?2)", word.encode())

    def _where(self, test: str, *values: object) -> list[Printing]:
        rows = self.library.rows(
            f"SELECT number, printing FROM cards WHERE source = ?1 AND {test}", self.source, *values
        )
        try:
            return [_decode(printing) for _, printing in sorted(rows)]
        except (ValueError, TypeError, msgspec.DecodeError) as error:
            raise self.library.damaged(error) from None
