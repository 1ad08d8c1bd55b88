"""The index's tables, and how a match is put into them. Every name in them is folded."""

import sqlite3

from msgspec.json import encode

from ledger.names import fold, numbered, unaccented
from ledger.version import VERSION
from projections.index.records import Digest
from projections.model.card import CardRef

APPLICATION_ID = 0x4D4C4958  # "MLIX"
# Another version may reach other verdicts. The number rises when the tables change.
MADE_BY = f"{VERSION}/13"
DOUBLE_COUNT = "double-count"

_TABLES = {
    "followed": "made_by TEXT, generation TEXT, position INTEGER",
    "matches": "key INTEGER PRIMARY KEY, id TEXT UNIQUE, events INTEGER, head TEXT, tournament TEXT, round TEXT, "
    "table_number TEXT, officials INTEGER, counted BLOB, problem TEXT, retired INTEGER, place TEXT",
    "summaries": "match INTEGER PRIMARY KEY, record BLOB",
    "players": "match INTEGER, seat INTEGER, name TEXT",
    # Each name once, so that a part of one is sought among the people and not among their matches.
    "names": "name TEXT PRIMARY KEY, unaccented TEXT",
    "cards": "key INTEGER PRIMARY KEY, name TEXT, code INTEGER, printed TEXT",
    "destructions": "key INTEGER PRIMARY KEY, match INTEGER, event INTEGER, card INTEGER, cause TEXT, record BLOB",
    "decisions": "match INTEGER, card TEXT, record BLOB",
    "sources": "match INTEGER, destruction INTEGER, card INTEGER",
    "used": "match INTEGER, card INTEGER, record BLOB",
    "chat": "match INTEGER, words TEXT, record BLOB",
    "findings": "match INTEGER, event INTEGER, kind TEXT, severity TEXT, rank INTEGER, card INTEGER, record BLOB",
}
_LOOKED_UP_BY = {
    "matches": ("tournament, round", "problem", "place"),
    "players": ("match", "name"),
    "cards": ("name, code",),
    "destructions": ("match", "card, cause, match"),
    "decisions": ("match", "card"),
    "sources": ("match", "card, destruction"),
    "used": ("match", "card"),
    "chat": ("match",),
    "findings": ("match", "rank, match"),
}


def start_afresh(db: sqlite3.Connection) -> None:
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        db.execute('DROP TABLE "{}"'.format(table.replace('"', '""')))
    for table, columns in _TABLES.items():
        db.execute(f"CREATE TABLE {table} ({columns})")
        for number, key in enumerate(_LOOKED_UP_BY.get(table, ())):
            db.execute(f"CREATE INDEX {table}_{number} ON {table} ({key})")
    db.execute("INSERT INTO followed VALUES (?, '', 0)", (MADE_BY,))
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def forget(db: sqlite3.Connection, match: str) -> None:
    for (old,) in db.execute("SELECT key FROM matches WHERE id = ?", (match,)).fetchall():
        db.execute("DELETE FROM matches WHERE key = ?", (old,))
        for table in ("summaries", "players", "decisions", "destructions", "sources", "used", "chat", "findings"):
            db.execute(f"DELETE FROM {table} WHERE match = ?", (old,))


def put(db: sqlite3.Connection, digest: Digest) -> bool:
    """Replaces what the index had of this match. Gives whether the double counts must be worked out again."""
    summary = digest.summary
    doubled = "EXISTS (SELECT 1 FROM findings WHERE match = key AND kind = ?)"
    before = db.execute(
        f"SELECT counted, {doubled} FROM matches WHERE id = ?", (DOUBLE_COUNT, summary.match)
    ).fetchone()
    forget(db, summary.match)
    filed = (fold(summary.tournament or ""), fold(numbered(summary.round or "")), fold(numbered(summary.table or "")))
    flags = (
        bool(summary.disputes or summary.penalties or summary.uncounted == "waiting"),
        digest.counted,
        summary.problem or None,
    )
    place = _place(*filed, summary.match)
    row = (
        summary.match,
        summary.events,
        digest.head,
        *filed,
        *flags,
        bool(summary.part_of or summary.uncounted),
        place,
    )
    match = db.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    db.execute("INSERT INTO summaries VALUES (?, ?)", (match, encode(summary)))
    names = {(seat, fold(name)) for pair in (summary.players, summary.accounts) for seat, name in enumerate(pair)}
    db.executemany("INSERT INTO players VALUES (?, ?, ?)", [(match, seat, name) for seat, name in names if name])
    db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?)", [(name, unaccented(name)) for _, name in names])
    decided = ((match, key, encode(each)) for each in digest.decisions for keys in each.cards for key in keys)
    db.executemany("INSERT INTO decisions VALUES (?, ?, ?)", decided)
    for fate in digest.destructions:
        values = (match, fate.event, _card(db, fate.card), fate.by, encode(fate))
        key = db.execute("INSERT INTO destructions VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
        for card in {_card(db, source) for source in fate.sources}:
            db.execute("INSERT INTO sources VALUES (?, ?, ?)", (match, key, card))
    for use in digest.used:
        db.execute("INSERT INTO used VALUES (?, ?, ?)", (match, _card(db, use.card), encode(use)))
    db.executemany(
        "INSERT INTO chat VALUES (?, ?, ?)", [(match, fold(line.text), encode(line)) for line in digest.chat]
    )
    for found, rank in digest.findings:
        severity, card_key = found.severity if found.stands else "put-right", found.card and _card(db, found.card)
        finding = (match, found.event, found.kind, severity, rank, card_key, encode(found))
        db.execute("INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?)", finding)
    return bool(before != (digest.counted, False))


def _place(tournament: str, round_: str, table: str, match: str) -> str:
    """Text that sorts round 2 before round 10, and words last. A tab ends the tournament, a backspace the round."""
    round_, table = (part.zfill(9) if part.isdecimal() else ":" + part.replace("\b", "") for part in (round_, table))
    return f"{tournament}\t{round_}\b{table}\t{match}"


def _card(db: sqlite3.Connection, card: CardRef) -> int | None:
    name = (fold(card.name), card.code)
    if known := db.execute("SELECT key FROM cards WHERE name = ? AND code IS ?", name).fetchone():
        return int(known[0])
    return db.execute("INSERT INTO cards VALUES (NULL, ?, ?, ?)", (*name, card.name)).lastrowid
