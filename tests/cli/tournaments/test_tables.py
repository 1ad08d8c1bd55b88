"""Floor calls, logs and replays at their tables."""

import json
from pathlib import Path

import pytest

from ledger.errors import Refused
from tests.cli.tournaments.event import SATO, WITH_ACCOUNTS, bring, floor_call, histories, match_of, review, rows, swap
from tests.cli_runner import run, run_json
from tests.organiser import answer, duel, log

KAI_MIO = "1,1,Kai,kai_plays,Mio,mio88,"


@pytest.mark.parametrize("played", [False, True])
@pytest.mark.parametrize("with_sheet", [False, True])
def test_a_floor_call_and_then_the_replay_are_one_match_with_the_call_on_it(with_sheet, played):
    sheet = ("1,1,Mio,mio88,Kai,kai_plays,0-1", "2,1,Kai,kai_plays,Ren,ren_x,2-0")
    bring(*sheet, heading=WITH_ACCOUNTS)
    kept = floor_call(match_of("Kai"), note="Asked by Mio", played=played)
    run("penalty", kept.match, "Mio", "warning", *SATO)
    run("dispute", "open", kept.match, kept.event, "It survives", "--player", "Mio")
    bring(*sheet, heading=WITH_ACCOUNTS, more=[duel("a.json")]) if with_sheet else run("import", duel("a.json"))
    assert (histories()["Kai"], match_of("Kai")) == (["win", "win"], "a")
    assert "Asked by Mio" in run("log", "a").stdout
    seen = " ".join(run("log", "a", "--view", "Mio").stdout.split())
    assert "Asked by Mio" not in seen and "is destroyed by battle" in seen
    assert [(each["name"], each["match"]) for each in run_json("penalties")] == [("Mio", "a")]
    assert [(each["name"], each["match"]) for each in run_json("dispute", "list")] == [("Mio", "a")]
    assert review() == [("a", "open-dispute")]
    assert "use a" in run("note", kept.match, "Too late", *SATO, status=2).stderr
    run("verify")


def test_a_row_without_a_result_takes_floor_calls_and_stays_one_match():
    bring("1,7,Kai Tanaka,Mio Sato,")
    first = floor_call(players=("Mio", "Kai"), round="R1", table="7")
    second = floor_call(players=("Kai Tanaka", "Mio Sato"), round="1", table="7")
    assert (first.has_play, second.has_play, second.match) == (True, True, first.match)
    assert [game["life"] for game in run_json("audit", first.match)[0]["games"]] == [[7600, 8000], [8000, 7600]]
    assert histories() == {"Kai Tanaka": ["unfinished"], "Mio Sato": ["unfinished"]}
    bring("1,7,Kai Tanaka,Mio Sato,2-0")
    assert (histories()["Kai Tanaka"], match_of("Kai Tanaka")) == (["win"], first.match)


def test_a_floor_call_before_the_sheet_finds_its_row():
    kept = floor_call(players=("Kai", "Mio"), tournament="Cup", round="1", table="7")
    bring("1,7,Mio,Kai,2-0", more=["--tournament", "Cup"])
    assert (histories(), match_of("Kai")) == ({"Kai": ["loss"], "Mio": ["win"]}, kept.match)
    with pytest.raises(Refused, match=r"not the players of round 1, table 7 \(Kai v Mio\)"):
        floor_call(players=("Ren", "Aoi"), tournament="Cup", round="1", table="7")


@pytest.mark.parametrize("options", [(), ("--tournament", "Cup"), ("--tournament", "Cup", "--round", "1")])
def test_replays_and_then_a_sheet_of_real_names_are_asked_about(options):
    run("import", duel("a.json"), duel("b.json", ("ren_x", "aoi_z")), *options)
    sheet, cup = ("1,1,Mio Sato,Kai Tanaka,0-1", "1,2,Ren Ito,Aoi Ueda,1-0"), ("--tournament", "Cup")
    asked = bring(*sheet, more=cup, status=2)
    assert sorted(histories()) == ["aoi_z", "kai_plays", "mio88", "ren_x"]
    bring(*sheet, more=[*cup, *answer(asked, "kai_plays is Kai Tanaka"), *answer(asked, "ren_x is Ren Ito")])
    assert histories(column="match") == {"Kai Tanaka": ["a"], "Mio Sato": ["a"], "Ren Ito": ["b"], "Aoi Ueda": ["b"]}
    # The accounts are known from now on.
    bring(*sheet, "2,1,Ren Ito,Kai Tanaka,", more=cup)
    run("import", duel("c.json", ("kai_plays", "ren_x")))
    assert histories()["Kai Tanaka"] == ["win", "win"]


def test_a_replay_that_is_not_the_tournaments_is_asked_about_once():
    run("import", duel("friendly.json"))
    bring("1,1,Jo,Noor,2-0", more=answer(bring("1,1,Jo,Noor,2-0", status=2), "none of these"))
    bring("1,1,Jo,Noor,2-1")
    assert len(run_json("matches")) == 2


def test_a_replay_for_a_tournament_waits_until_somebody_says_its_table():
    bring("1,1,Mio Sato,Kai Tanaka,0-1", more=["--tournament", "Cup"])
    run("import", duel("a.json"), "--tournament", "Cup", "--round", "1")
    assert (len(rows()), review()) == (2, [("a", "no-table")])
    assert "no-table" in run("audit", "a").stdout and "a, event" in run("audit", "--brief").stdout
    assert "Nothing was filed" in run("file", "a", "--table", "1", status=2).stderr
    run("file", "a", "--players", "kai_plays=Kai Tanaka, mio88=Mio Sato")
    assert (histories(column="match"), review()) == ({"Kai Tanaka": ["a"], "Mio Sato": ["a"]}, [])


def test_a_second_replay_of_a_round_does_not_count_beside_the_first():
    said = run("import", duel("g1.json"), duel("g2.json", winner=1), "--tournament", "Cup", "--round", "1").stderr
    assert "g2 (kai_plays v mio88) would be a second match beside round 1" in said
    assert histories()["kai_plays"] == ["win"]
    run("import", "--group", "g1.json", "g2.json")
    assert (histories(column="games_lost")["kai_plays"], review()) == (["1"], [])


def test_a_wrong_replay_leaves_the_tables_penalties_and_accounts_behind():
    bring("1,1,Kai,Mio,", "1,2,Ren,Aoi,", more=["--tournament", "Cup"])
    run("note", match_of("Kai"), "My secret", "--player", "Kai")
    run("import", duel("a.json"), "--tournament", "Cup", "--players", "Kai, Mio")
    run("penalty", "a", "Kai", "match-loss", *SATO)
    run("file", "a", "--table", "2", "--players", "Ren, Aoi")
    assert histories() == {"Kai": ["loss"], "Mio": ["win"], "Ren": ["win"], "Aoi": ["loss"]}
    assert [each["name"] for each in run_json("penalties")] == ["Kai"]
    assert "My secret" not in run("log", "a", "--view", "Ren").stdout
    assert "My secret" in run("log", match_of("Kai"), "--view", "Kai").stdout


def test_swapping_a_replays_names_leaves_the_sheets_result_with_the_names():
    bring("1,1,Kai,Mio,2-1", more=["--tournament", "Cup"])
    run("import", duel("a.json"), "--tournament", "Cup", "--players", "Mio, Kai")
    run("file", "a", "--players", "Kai, Mio")
    assert histories(column="reported")["Kai"] == ["Kai 2, Mio 1"]


def test_a_match_is_not_filed_into_a_round_that_its_player_has():
    bring("1,1,Kai,Mio,2-1", "2,1,Kai,Ren,2-0")
    assert "second match beside round 1" in run("file", match_of("Ren", "2"), "--round", "1", status=2).stderr


@pytest.mark.parametrize("with_the_sheet", [False, True])
def test_a_second_replay_of_two_players_waits_until_they_have_another_table(with_the_sheet):
    first, cup = "1,1,Kai,kai_plays,Mio,mio88,", ["--tournament", "Cup"]
    bring(first, heading=WITH_ACCOUNTS, more=[duel("a.json"), *cup])
    more = [duel("b.json", winner=1, date="2026-03-14 12:05:00"), *cup]
    bring(first, heading=WITH_ACCOUNTS, more=more) if with_the_sheet else run("import", *more)
    assert (histories()["Kai"], review()) == (["win"], [("b", "no-table")])
    bring(first, "Final,1,Kai,kai_plays,Mio,mio88,", heading=WITH_ACCOUNTS, more=cup)
    assert (histories()["Kai"], review()) == (["win", "loss"], [])


def test_two_judges_files_of_one_duel_count_once_when_their_copies_merge():
    Path("again.json").write_text(json.dumps(json.loads(Path(duel("one.json")).read_bytes()), indent=1))
    for db, file in (("a", "one.json"), ("b", "again.json")):
        bring("1,1,Kai,kai_plays,Mio,mio88,", heading=WITH_ACCOUNTS, db=db, more=[file, "--tournament", "Cup"])
        run("--db", db, "penalty", match_of("Kai", db=db), "Kai", "warning", "--judge", db)
    for _ in range(2):
        swap()
    assert [histories(db, "penalties")["Kai"] for db in "ab"] == [["2"], ["2"]]


@pytest.mark.parametrize("replay_first", [False, True])
def test_a_match_that_is_filed_under_another_tournament_counts_only_there(replay_first):
    bring(f"{KAI_MIO}2-0", heading=WITH_ACCOUNTS, more=["--tournament", "Cup", *[duel("a.json")] * replay_first])
    run("import", "a.json")
    run("penalty", "a", "Mio", "warning", *SATO)
    run("file", "a", "--tournament", "Other")
    assert [(row["tournament"], row["games_won"], row["penalties"]) for row in rows()] == [
        ("Other", "2", "0"),
        ("Other", "0", "1"),
    ]


def test_of_two_copies_replays_at_one_table_the_later_waits_for_a_judge():
    for db, winner in (("a", 0), ("b", 1)):
        bring(KAI_MIO, heading=WITH_ACCOUNTS, db=db, more=["--tournament", "Cup", duel(f"{db}1.json", winner=winner)])
    swap()
    assert [(histories(db)["Kai"], review(db)) for db in "ab"] == [(["win"], [("b1", "no-table")])] * 2
    assert "take it off first" in run("--db", "a", "file", "b1", "--round", 1, "--table", 1, status=2).stderr
    run("--db", "a", "file", "b1", "--round", 2)
    swap()
    assert histories("b")["Kai"] == ["win", "loss"]


def test_a_replay_that_another_tournament_has_a_table_for_is_not_asked_about():
    run("import", duel("a.json"))
    run("import", log("m", "kai_plays, mio88"), "--tournament", "Side", "--round", 1)
    bring("1,1,Ren,Aoi,2-0", more=["--tournament", "Cup"])
    assert histories(column="source")["Ren"] == ["sheet"]
