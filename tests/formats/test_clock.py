"""Matches that releases 1 and 1.1 stored show their clock."""

import json
import shutil
from pathlib import Path

import pytest

from tests.cli_runner import run, run_json


@pytest.mark.parametrize("release", ["1", "1.1"])
def test_the_stored_clock_is_shown(release):
    stored = Path(__file__).with_name(release)
    shutil.copyfile(stored / "ledger.db", "matchledger.db")
    lines = map(json.loads, (stored / "export.jsonl").read_bytes().splitlines())
    timed = {(e["match"], e["number"]): e["entry"]["second"] for e in lines if "second" in e.get("entry", {})}
    matches = {match for match, _ in timed}
    shown = {(match, told["event"]): told["second"] for match in matches for told in run_json("log", match)}
    assert {key: second for key, second in shown.items() if second is not None} == timed != {}
    assert all("It lasts" in run("log", match).stdout for match in matches)
