"""Puts the matches that seem to count twice on the review list. No one match shows that, so it is worked out last."""

import sqlite3

import msgspec

from projections.index.records import Found
from projections.index.sql_tables import DOUBLE_COUNT
from projections.reports.duplicates import Counted, doubles


def list_doubles(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM findings WHERE rank IS NOT NULL AND kind = ?", (DOUBLE_COUNT,))
    decode = msgspec.json.Decoder(Counted).decode
    rows = [
        (key, decode(record))
        for key, record in db.execute("SELECT key, counted FROM matches WHERE counted IS NOT NULL")
    ]
    matches = {each.match: (key, each) for key, each in rows}
    for item in doubles([each for _, each in rows]):
        key, match = matches[item.match]
        found = Found(
            item.match, match.tournament, match.round, 1, DOUBLE_COUNT, "note", True, item.text, None, item.command
        )
        row = (key, DOUBLE_COUNT, item.rank, msgspec.json.encode(found))
        db.execute("INSERT INTO findings VALUES (?, 1, ?, 'note', ?, NULL, ?)", row)
