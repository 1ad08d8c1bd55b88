"""A file that holds several DuelingBook replays."""

import json
from pathlib import Path

import pytest

from ledger.errors import BadInput
from projections import read_matches
from tests.cli_runner import run, run_json
from tests.ledger.readers.duelingbook.examples import table1, table2

PLAYERS = [["kai_plays", "mio88"], ["ren_x", "aoi_z"]]


def entry(duel):
    return {"replayId": "77-4200", "plays": duel.plays[:1], "allPlays": duel.plays}


def batch(*entries, name="day.dtbatch", encoding="utf-8", **style):
    Path(name).write_text(json.dumps({"replays": entries}, **style), encoding=encoding)
    return name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_replay_is_a_match_with_one_id_everywhere(encoding):
    file = batch(entry(table1()), entry(table2()), encoding=encoding)
    ids = [match.id for match in read_matches(file)]
    audits = run_json("audit", file)
    assert [(each["match"], each["players"]) for each in audits] == list(zip(ids, PLAYERS, strict=True))
    assert [game["winner"] for game in audits[0]["games"]] == [1, 0, 0]
    assert [each["match"] for each in run_json("import", file)] == ids
    run("export", file, "-o", "day.jsonl")
    assert "4200" not in " ".join(ids)
    assert [each["match"] for each in run_json("--db", "copy.db", "import", "day.jsonl")] == ids


def test_a_replay_is_stored_once_however_it_comes_again():
    (first,) = run_json("import", batch(entry(table1())))
    grown = batch(entry(table2()), entry(table1()), entry(table2()), indent=2, sort_keys=True)
    Path("alone.json").write_text(json.dumps(entry(table1())))
    results = run_json("import", grown, "alone.json")
    assert [each["outcome"] for each in results] == ["stored", "known", "known", "known"]
    assert results[1]["match"] == results[3]["match"] == first["match"]
    assert len(read_matches(grown)) == 2


def test_an_entry_saved_alone_has_all_of_its_games():
    Path("alone.json").write_text(json.dumps(entry(table1())))
    assert len(run_json("audit", "alone.json")[0]["games"]) == 3


@pytest.mark.parametrize(
    "bad", [None, {"replayId": "1"}, {"allPlays": [{"play": "Good"}, 7]}, {"plays": table1().plays[:1], "allPlays": []}]
)
def test_one_bad_replay_stops_no_other(bad):
    file = batch(entry(table1()), bad, entry(table2()))
    results = run_json("import", file, status=2)
    assert [each["outcome"] for each in results] == ["stored", "failed", "stored"]
    assert results[1]["problem"].startswith("day.dtbatch, replay 2")
    assert [each["players"] for each in run_json("audit", file, status=2)] == PLAYERS
    with pytest.raises(BadInput, match="replay 2"):
        read_matches(file)


def test_one_id_cannot_serve_a_whole_batch():
    said = run("import", batch(entry(table1()), entry(table2())), "--as", "final", status=2).output
    assert "day.dtbatch holds 2" in said
    assert run_json("matches") == []


def test_a_sheet_finds_the_matches_of_a_batch_by_their_players():
    Path("sheet.csv").write_text("Table,P1,P2,File\n7,mio88,kai_plays,day.dtbatch\n8,ren_x,aoi_z,day.dtbatch\n")
    run("import", batch(entry(table1()), entry(table2())), "--pairings", "sheet.csv")
    assert sorted((row["table"], row["players"]) for row in run_json("matches")) == [*zip("78", PLAYERS, strict=True)]


@pytest.mark.parametrize("replays", [[], [{"map": "Dust", "plays": 12}], {"plays": []}])
def test_another_programs_list_of_replays_is_no_match(replays):
    Path("other.json").write_text(json.dumps({"replays": replays}))
    assert "it is not a match log" in run("import", "other.json", status=2).output
