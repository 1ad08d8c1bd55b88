"""The user's card library: one SQLite file, with a shelf for each list that was added."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

from ledger.cards import official_rulings
from ledger.cards.official_rulings import OfficialRuling
from ledger.cards.shelf import Shelf, read_only
from ledger.cards.spelling import spellings
from ledger.errors import StoreError
from ledger.events import Printing
from ledger.system.user_folder import home

# What each layout added to the one before.
_LAYOUTS = (
    (
        "sources (id INTEGER PRIMARY KEY, origin TEXT UNIQUE, kind TEXT, cards INTEGER, added TEXT, notation TEXT)",
        "cards (source INTEGER, number INTEGER, code INTEGER, printing BLOB, PRIMARY KEY (source, number))",
        "spellings (source INTEGER, spelling TEXT, card INTEGER, game TEXT, PRIMARY KEY (source, spelling, card))"
        " WITHOUT ROWID",
    ),
    (
        "konami_ids (source INTEGER, name TEXT, id INTEGER, PRIMARY KEY (source, name)) WITHOUT ROWID",
        *official_rulings.TABLES,
    ),
)
_INDEXES = ("codes ON cards (source, code)", "konami_names ON konami_ids (source, id)")
_decode = msgspec.json.Decoder(Printing).decode


class CardList(Struct, frozen=True):
    """A list to add. A card file is kept as its `notation`, since only a log's reader understands that."""

    origin: str
    kind: str
    count: int
    cards: Sequence[Printing] = ()
    notation: str = ""
    left_out: Sequence[str] = ()
    # By a card's name.
    konami_ids: Mapping[str, int] = {}
    rulings: Sequence[OfficialRuling] = ()


class Added(Struct, frozen=True, omit_defaults=True):
    """One line of `cards list --json`. `source` is the file or address that it came from."""

    source: str
    kind: str
    cards: int
    added: str
    rulings: int = 0
    # Only as it is added: each card that could not be read, and why.
    left_out: Sequence[str] = ()

    @property
    def size(self) -> tuple[int, str]:
        """How many it has, and of what."""
        return (self.rulings, "ruling") if self.rulings else (self.cards, "card")


class Library:
    def __init__(self) -> None:
        self.file = home() / "cards.sqlite"
        self._database: sqlite3.Connection | None = None
        self.layout = 0

    def sources(self) -> list[Added]:
        """Oldest first. Where two have the same card, the later one counts."""
        return [
            Added(origin, kind, 0, added, size) if kind == official_rulings.KIND else Added(origin, kind, size, added)
            for origin, kind, size, added in self.rows("SELECT origin, kind, cards, added FROM sources ORDER BY id")
        ]

    def shelves(self) -> list[Shelf]:
        query = "SELECT id FROM sources WHERE notation = '' AND kind != ? ORDER BY id"
        return [_Stored(self, id_) for (id_,) in self.rows(query, official_rulings.KIND)]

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
                self.layout = self._layout_of(database)
                if not self.layout:
                    return []
                self._database = database
            return self._database.execute(query, values).fetchall()

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        """Reads in one transaction, which spares each of many small queries its lock."""
        self.rows("BEGIN")
        try:
            yield
        finally:
            if self._database:
                self._database.rollback()

    def add(self, lists: Sequence[CardList], progress: Callable[[int, int], None]) -> None:
        """All of them or none. A list takes the place of the one that came from the same origin."""
        done, total = count(1), sum(len(each.cards) + len(each.rulings) for each in lists)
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
                    progress(next(done), total)
                ids = ((source, name, id_) for name, id_ in each.konami_ids.items())
                database.executemany("INSERT INTO konami_ids VALUES (?, ?, ?)", ids)
                if source and each.rulings:
                    official_rulings.store(database, source, each.rulings, lambda: progress(next(done), total))
                    _drop_older_copies(database)

    def remove(self, origin: str) -> None:
        with self._changing() as database:
            _remove(database, origin)

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._explained("written, and is as it was"):
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.file, timeout=60)) as database, database:
                database.execute("BEGIN IMMEDIATE")
                for table in (table for added in _LAYOUTS[self._layout_of(database) :] for table in added):
                    database.execute(f"CREATE TABLE {table}")
                for index in _INDEXES:
                    database.execute(f"CREATE INDEX IF NOT EXISTS {index}")
                database.execute(f"PRAGMA user_version = {len(_LAYOUTS)}")
                yield database

    def _layout_of(self, database: sqlite3.Connection) -> int:
        (layout,) = database.execute("PRAGMA user_version").fetchone()
        if layout > len(_LAYOUTS):
            raise StoreError(f"the card library {self.file} was made by a newer matchledger. Upgrade this one")
        return int(layout)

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
    for (source,) in database.execute("SELECT id FROM sources WHERE origin = ?", (origin,)).fetchall():
        official_rulings.remove(database, source)
        for table in ("spellings", "cards", "konami_ids"):
            database.execute(f"DELETE FROM {table} WHERE source = ?", (source,))
        database.execute("DELETE FROM sources WHERE id = ?", (source,))


def _drop_older_copies(database: sqlite3.Connection) -> None:
    """A Q&A that was mostly replaced is an older copy. What is left of it, Konami has since withdrawn."""
    query = "SELECT origin, cards, (SELECT count(*) FROM rulings WHERE source = id) FROM sources WHERE kind = ?"
    for origin, had, has in database.execute(query, (official_rulings.KIND,)).fetchall():
        database.execute("UPDATE sources SET cards = ? WHERE origin = ?", (has, origin))
        if 2 * has < had:
            _remove(database, origin)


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

    def konami_id(self, name: str) -> int | None:
        return next((int(id_) for id_, _ in self._konami_ids("name", name)), None)

    def name_of_konami_id(self, konami_id: int) -> str | None:
        return next((str(name) for _, name in self._konami_ids("id", konami_id)), None)

    def _konami_ids(self, column: str, value: object) -> list[Any]:
        query = f"SELECT id, name FROM konami_ids WHERE source = ? AND {column} = ?"
        return self.library.rows(query, self.source, value) if self.library.layout > 1 else []

    def _where(self, test: str, *values: object) -> list[Printing]:
        rows = self.library.rows(
            f"SELECT number, printing FROM cards WHERE source = ?1 AND {test}", self.source, *values
        )
        try:
            return [_decode(printing) for _, printing in sorted(rows)]
        except (ValueError, TypeError, msgspec.DecodeError) as error:
            raise self.library.damaged(error) from None
