"""One DuelingBook duel, in files that differ."""

import json
from pathlib import Path

import pytest

from tests.cli_runner import run, run_json
from tests.ledger.readers.duelingbook.examples import table1

SAVED_AS = {
    "spaced.json": lambda whole: json.dumps(whole, indent=2),
    "liked.json": lambda whole: json.dumps({**whole, "liked": True}),
    "plays.json": lambda whole: json.dumps({"plays": whole["plays"]}),
    "day.dtbatch": lambda whole: json.dumps({"replays": [{"replayId": "1", "allPlays": whole["plays"]}]}),
}


def saved(name, duel=None, **header):
    whole = {**json.loads((duel or table1()).data()), **header}
    Path(name).write_text(SAVED_AS.get(name, json.dumps)(whole))
    return name


def outcomes(*arguments, status=0):
    return [each["outcome"] for each in run_json(*arguments, status=status)]


@pytest.mark.parametrize("other", SAVED_AS)
@pytest.mark.parametrize("order", [1, -1])
def test_it_is_stored_once(other, order):
    first, second = [saved("site.json"), saved(other)][::order]
    assert outcomes("import", first) + outcomes("import", second) == ["stored", "known"]
    assert outcomes("--db", "at-once.db", "import", first, second) == ["stored", "known"]
    assert len(run_json("matches")) == 1


def test_another_duel_of_the_same_players_is_stored():
    longer = table1()
    longer.say(0, "one more?")
    files = saved("site.json"), saved("longer.json", longer), saved("later.json", date="2026-03-15 10:05:00")
    assert outcomes("import", *files) == ["stored"] * 3


def test_a_sheet_is_not_asked_which_of_the_two_files_is_its_row():
    Path("sheet.csv").write_text("Round,Table,P1,P2,Result\n1,7,mio88,kai_plays,1-2\n")
    run("import", saved("site.json"), saved("spaced.json"), "--pairings", "sheet.csv")
    assert [(each["match"], each["table"]) for each in run_json("matches")] == [("site", "7")]
    run("import", saved("day.dtbatch"), "--pairings", "sheet.csv")
    assert "To review" not in run("audit", "--brief").output


def test_it_is_known_as_a_game_of_a_longer_match():
    second = table1()
    second.say(0, "again")
    run("import", saved("site.json"))
    run("import", "--group", saved("spaced.json"), saved("second.json", second))
    assert outcomes("import", saved("liked.json", second)) == ["known"]
    assert [each["match"] for each in run_json("matches")] == ["site"]


def test_two_judges_who_each_saved_it_end_with_one_match():
    run("import", saved("site.json"))
    run("--db", "other.db", "import", saved("spaced.json"))
    run("--db", "other.db", "penalty", "spaced", "mio88", "warning", "--judge", "Mori", "--reason", "Late")
    run("--db", "other.db", "export", "-o", "other.jsonl")
    assert outcomes("import", "other.jsonl") + outcomes("import", "other.jsonl") == ["extended", "known"]
    assert [(each["match"], len(each["penalties"])) for each in run_json("matches")] == [("site", 1)]


def test_an_export_that_has_it_twice_arrives_whole():
    files = saved("site.json"), saved("day.dtbatch")
    Path("both.jsonl").write_text("".join(run("export", file, "--format", "jsonl").stdout for file in files), "utf-8")
    assert outcomes("import", "both.jsonl") == ["stored", "stored"]
    assert outcomes("import", "both.jsonl", *files) == ["known"] * 4


@pytest.mark.parametrize("code", ["gu", "gr"])
def test_a_duel_in_the_goat_format_has_its_rules(code):
    assert run_json("audit", saved("site.json", format=code))[0]["rules"] == "goat"
