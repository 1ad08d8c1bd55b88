"""Logs by name, as each release stored them, with what its own audit said. Never make those folders again."""

import json
from pathlib import Path

import pytest

from ledger.errors import DamagedMatch
from ledger.proof import chain
from tests.cli_runner import run, run_json

# With the rules that they were played under. "1.2-continued" is a log of release 1.1 that was carried on.
FOLDERS = {"1.1-by-name": "ygo", "1.2-by-name": "ygo", "1.2-continued": "ygo", "1.2-zx": "zx", "1.2-floor": "ygo"}


def outcome(audit):
    return {
        "destructions": [
            [each["card"]["name"], each["by"], [card["name"] for card in each["sources"]], each["to"]]
            for each in audit["destructions"]
        ],
        "life": audit["games"][0]["life"],
        "errors": [each["kind"] for each in audit["findings"] if each["severity"] == "error"],
        "unread": sorted({each["card"]["name"] for each in audit.get("unread", ())}),
    }


@pytest.fixture(params=FOLDERS)
def folder(request):
    return request.param


@pytest.fixture
def stored(folder):
    path = Path(__file__).with_name(folder)
    run("import", path / "export.jsonl")
    return json.loads((path / "audits.json").read_text("utf-8"))


def test_they_verify_and_audit_as_they_did(stored):
    assert len(run_json("verify")) == len(stored)
    assert {each["match"]: outcome(each) for each in run_json("audit", status=None)} == stored


def test_their_stored_effects_can_be_refereed_again(folder, stored):
    again = {each["match"]: outcome(each) for each in run_json("audit", "--rules", FOLDERS[folder], status=None)}
    assert again == stored


@pytest.mark.parametrize("folder", ["1.1-by-name", "1.2-by-name"])
def test_play_goes_on_with_their_cards(stored):
    run("record", "effect-11", stdin="effect Bargain\n  damage B 100\n")
    assert run_json("audit", "effect-11")[0]["games"][0]["life"] == [8000, 8600]


def test_a_field_that_no_release_wrote_is_refused():
    payload = b'{"event":{"type":"ability-granted/1","source":"a","ability":{"type":"pierce/1","who":{%s}}}}'
    assert chain.read_entries("m", [payload % b'"words":["self"]'])
    with pytest.raises(DamagedMatch, match="event 1 cannot be read"):
        chain.read_entries("m", [payload % b'"colour":"red"'])


@pytest.mark.parametrize("folder", ["1.2-floor"])
def test_a_floor_call_keeps_its_readers_and_its_citation(stored):
    def read(*view):
        return " ".join(run("log", "floor-ren-aoi", *view).stdout.split())

    assert "Ogre is destroyed by the effect of Rampart" in read("--view", "Aoi") and " Cites " in read()
    assert "about a hidden card" in read("--view", "Ren") and "Rampart" not in read("--view", "Ren")
