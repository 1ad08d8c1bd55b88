"""What release 1.1 added to format 1 must open whole, and verify, in every later one. Never make 1.1/ again.

The files hold chains and negations, cards by name, a tournament with reported matches, a merged copy, a decision with
its call, signed copies, a card library and an invited player.
"""

import shutil
from pathlib import Path

import pytest

from ledger import Ledger
from projections import Actor, Desk
from projections.desk.people.invitations import people_of
from tests.cli_runner import run, run_json

STORED = Path(__file__).with_name("1.1")
EXPORT = STORED / "export.jsonl"
MATCHES, EVENTS = 54, 1537


def test_every_event_opens_and_verifies(opened):
    checks = run_json("verify")
    assert (len(checks), sum(check["events"] for check in checks)) == (MATCHES, EVENTS)
    assert run_json("verify", "ciel", "--receipt", STORED / "ciel.receipt")[0]["receipt"]["signer"] == "Zoë"
    run("export", "-o", "again.jsonl")
    assert Path("again.jsonl").read_bytes() == EXPORT.read_bytes()


def test_the_answers_are_as_they_were_with_no_card_library(opened):
    audits = {each["match"]: each for each in run_json("audit", status=1)}
    assert [(d["card"]["name"], d["by"], d["to"]) for d in audits["named"]["destructions"]] == [
        ("Barrow Mole", "battle", "banished")
    ]
    assert [finding["kind"] for finding in audits["named"]["findings"]] == ["wrong-trigger"]
    assert audits["ciel"]["disputes"][0]["decision"]["call"] == {"card": "ciel2", "by": ["rule"]}
    assert [each["penalty"] for each in run_json("penalties")] == ["warning", "warning"]
    assert ",bye," in run("export", "--table", "matches", "--format", "csv").stdout


@pytest.mark.parametrize("name", ["signed.txt", "signed.csv"])
def test_a_signed_copy_verifies_with_no_ledger(name):
    assert all(check["ok"] for check in run_json("verify", STORED / name))


def test_the_card_library_opens():
    Path("home").mkdir()
    shutil.copy(STORED / "cards.sqlite", "home")
    assert "banished instead" in run("cards", "show", "Hungry Fog").stdout


def test_the_people_are_still_invited():
    for name in ("ledger.db", "ledger.db.people"):
        shutil.copyfile(STORED / name, name)
    with Ledger("ledger.db", write=True) as ledger, people_of(Desk(ledger)) as people:
        assert [(each.name, each.role) for each in people.everybody(Actor("Mori", "head-judge"))] == [("Aoi", "player")]
