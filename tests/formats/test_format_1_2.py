"""What release 1.2 added to format 1 must open whole, and verify, in every later one. Never make 1.2/ again.

The files hold a tournament with every kind of correction, a lifted penalty, a caution, cards of unknown type and
unknown ATK, and a renamed player's link. matches.csv is what 1.2 made of them.
"""

import csv
import json
import shutil
from pathlib import Path
from typing import get_args

from ledger import Ledger
from ledger import events as ev
from ledger.events.tournament import TournamentEvent
from projections import Desk
from projections.desk.people.invitations import people_of
from tests.cli.tournaments.event import DB, SATO, histories, rows, stored
from tests.cli_runner import run, run_json

STORED = Path(__file__).with_name("1.2")


def test_every_event_opens_and_verifies(opened):
    run("verify")
    assert stored() == (STORED / "export.jsonl").read_text(encoding="utf-8")


def test_the_answers_are_as_they_were(opened):
    with open(STORED / "matches.csv", encoding="utf-8-sig", newline="") as file:
        released = list(csv.DictReader(file))
    assert [{column: row[column] for column in released[0]} for row in rows()] == released
    penalties = [(each["name"], each["penalty"]) for each in run_json("penalties")]
    assert penalties == [("Ren", "caution"), ("Ren Ito", "caution")]
    fates = {each["match"]: each["destructions"] for each in run_json("audit", status=1)}
    assert (fates["shade"][0]["basis"], fates["untyped"][0]["or_to"]) == ("uncertain", "dynamis")


def test_the_tournament_can_still_be_corrected(opened):
    (cup,) = run_json("tournament", "show")
    assert ([each["match"] for each in cup["waiting"]], len(cup["withdrawn"])) == (["again"], 1)
    run("tournament", "join", "Nur Hadad", "--undo", *SATO)
    assert (histories()["Noor Haddad"], histories()["Nur Hadad"]) == (["bye", "loss"], ["win"])


def test_a_link_follows_its_player():
    for suffix in ("", ".people"):
        shutil.copyfile(STORED / f"ledger.db{suffix}", f"{DB}{suffix}")
    run("tournament", "rename", "Kai Tanaka", "--to", "田中 海", *SATO)
    with Ledger(DB, write=True) as ledger, people_of(Desk(ledger)) as people:
        assert people.holder((STORED / "link.txt").read_text().strip(), "link").name == "田中 海"


def test_the_card_library_opens():
    Path("home").mkdir()
    shutil.copy(STORED / "cards.sqlite", "home")
    assert "ATK ?" in run("cards", "show", "Shifting Shade").stdout


def test_the_fixtures_hold_every_type_of_event():
    lines = (line for path in STORED.parent.glob("*/export.jsonl") for line in path.read_bytes().splitlines())
    found = {row["entry"]["event"]["type"] for row in map(json.loads, lines) if "entry" in row}
    assert found >= {kind.__struct_config__.tag for kind in get_args(ev.AnyEvent | TournamentEvent)}
