"""Konami's Q&A, as the card library keeps it."""

import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence

import msgspec
from msgspec import Struct

from ledger import limits
from ledger.cards.spelling import bare

KIND = "official Q&A"
TABLES = (
    "rulings (fid INTEGER PRIMARY KEY, source INTEGER, ruling BLOB)",
    # A ruling is listed under each card's Konami id, and under each name that it quotes, since only some card lists
    # have those ids. `part` is where the card first comes up: 0 in the title, 1 in the question and 2 in the answer.
    "mentions (card TEXT, fid INTEGER, part INTEGER, cards INTEGER, date TEXT, PRIMARY KEY (card, fid)) WITHOUT ROWID",
)
# Older copies of the Q&A have a card's Konami id in the place of its name.
CARD_ID = re.compile(r"<<([0-9]{1,9})>>")


class OfficialRuling(Struct, frozen=True, gc=False):
    """One question with its answer, in Japanese. `cards` are the Konami ids of the cards that it names."""

    fid: int
    date: str
    title: str
    question: str
    answer: str
    cards: tuple[int, ...]


def id_key(konami_id: int | str) -> str:
    """How `mentions` lists a Konami id. No spelling is like it."""
    return f"#{int(konami_id)}"


def quotations(text: str) -> Iterator[tuple[int, int]]:
    """Where each quoted name begins and ends. One that stands inside another is only a part of that name."""
    opened: list[int] = []
    for bracket in re.finditer("[「｢」｣\n]", text):
        if bracket[0] in "「｢":
            opened.append(bracket.end())
        elif bracket[0] == "\n":
            opened.clear()
        elif opened:
            start = opened.pop()
            if not opened and 0 < bracket.start() - start <= limits.CARD_NAME_CHARACTERS:
                yield start, bracket.start()


def store(
    database: sqlite3.Connection, source: int, rulings: Sequence[OfficialRuling], stored_one: Callable[[], None]
) -> None:
    """Each ruling takes the place of the one with its number."""
    for ruling in rulings:
        database.execute(
            "INSERT OR REPLACE INTO rulings VALUES (?, ?, ?)", (ruling.fid, source, msgspec.json.encode(ruling))
        )
        stored_one()
    database.execute("DELETE FROM mentions WHERE fid IN (SELECT fid FROM rulings WHERE source = ?)", (source,))
    rows = (
        (card, ruling.fid, part, len(ruling.cards), ruling.date)
        for ruling in rulings
        for card, part in _mentions(ruling).items()
    )
    database.executemany("INSERT INTO mentions VALUES (?, ?, ?, ?, ?)", rows)


def remove(database: sqlite3.Connection, source: int) -> None:
    database.execute("DELETE FROM mentions WHERE fid IN (SELECT fid FROM rulings WHERE source = ?)", (source,))
    database.execute("DELETE FROM rulings WHERE source = ?", (source,))


def _mentions(ruling: OfficialRuling) -> dict[str, int]:
    found = dict.fromkeys(map(id_key, ruling.cards), 2)
    for part, text in reversed([*enumerate((ruling.title, ruling.question, ruling.answer))]):
        names = (text[start:end] for start, end in quotations(text))
        found |= {bare(name): part for name in names if not CARD_ID.fullmatch(name)}
        found |= dict.fromkeys(map(id_key, CARD_ID.findall(text)), part)
    return found
