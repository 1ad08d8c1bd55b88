"""An event at the terminal: sheets, floor calls and the histories that come of them."""

import csv
import io
from pathlib import Path

from msgspec.structs import replace

from ledger import Ledger
from projections.desk.desk import Actor, Desk
from projections.desk.floor.calling import open_call
from projections.desk.floor.saving import Saving, Table, save_call
from projections.desk.floor.situation import Attacks, Put
from tests.cli_runner import EXAMPLES, run, run_json

DB = "matchledger.db"
HEADING = "Round,Table,Player 1,Player 2,Result"
WITH_ACCOUNTS = "Round,Table,Player 1,Account 1,Player 2,Account 2,Result"
SATO = ("--judge", "Sato")
BATTLE = (Put("knight", "Lantern Knight", 0), Put("mole", "Barrow Mole", 1), Attacks("knight", "mole"))


def bring(*rows, heading=HEADING, more=(), db=DB, status=0):
    Path("sheet.csv").write_text("\n".join((heading, *rows)), encoding="utf-8")
    return run("--db", db, "import", "--pairings", "sheet.csv", *more, status=status)


def rows(db=DB, *more):
    text = run("--db", db, "export", "--format", "csv", "--table", "matches", *more).stdout
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def histories(db=DB, column="result"):
    """By player, their rounds in order."""
    found = {}
    for row in rows(db):
        found.setdefault(row["player"], []).append(row[column])
    return found


def match_of(player, round_="1", db=DB):
    (found,) = [row["match"] for row in rows(db) if (row["player"], row["round"]) == (player, round_)]
    return found


def stored(db=DB):
    return run("--db", db, "export").stdout


def review(db=DB):
    return [(each["match"], each["kind"]) for each in run_json("--db", db, "search", "--finding", "any")]


def floor_call(match="", db=DB, note="", played=True, **table):
    with Ledger(db, write=True) as ledger:
        desk, judge = Desk(ledger, [EXAMPLES / "cards.json"]), Actor("Mori")
        situation = replace(open_call(desk, judge, rules="ygo"), said=BATTLE)
        return save_call(desk, judge, Saving(situation, Table(match, **table), played, next_game=True, note=note))


def swap(first="a", second="b"):
    for db in (first, second):
        run("--db", db, "export", "-o", f"{db}.jsonl", "--overwrite")
    run("--db", first, "import", f"{second}.jsonl")
    run("--db", second, "import", f"{first}.jsonl")
