"""What a judge puts right by hand."""

import pytest

from tests.cli.tournaments.event import SATO, WITH_ACCOUNTS, bring, histories, match_of, review
from tests.cli_runner import run, run_json
from tests.organiser import duel, log

SHEET = ("1,1,Kai,Mio,2-1", "1,2,Ren,Aoi,2-0", "2,1,Kai,Ren,2-0")
MORI = ("--judge", "Mori", "--head-judge")


def history():
    return [(each["judge"], each["text"], each["reason"]) for each in run_json("tournament", "show")[0]["history"]]


def test_a_judges_result_stands_until_the_sheets_changes():
    bring(*SHEET)
    run("file", match := match_of("Kai"), "--result", "Mio 2-0", *SATO, "--reason", "The slip was misread")
    assert "It stays as Sato decided" in bring(*SHEET).stderr
    assert (histories()["Mio"], histories(column="basis")["Mio"]) == (["win"], ["judge"])
    assert "Filed by Sato: the result set by a judge as Kai 0, Mio 2. Reason: The slip" in run("log", match).stdout
    assert history()[0] == (
        "Sato",
        "set the result to Kai 0, Mio 2 at round 1, table 1 (Kai v Mio)",
        "The slip was misread",
    )
    run("file", match, "--clear", "result", *SATO)
    bring(*SHEET)
    assert histories()["Mio"] == ["unfinished"]
    bring("1,1,Kai,Mio,draw", *SHEET[1:])
    assert histories()["Mio"] == ["draw"]


@pytest.mark.parametrize("act", [("--result", "Mio"), ("--clear", "result"), ("--withdraw",)])
def test_a_floor_judge_cannot_undo_the_head_judges_result(act):
    bring(*SHEET)
    run("file", match_of("Kai"), "--result", "draw", *MORI)
    assert "the head judge, Mori" in run("file", match_of("Kai"), *act, *SATO, status=2).stderr
    assert "It stays as Mori decided" in bring("1,1,Kai,Mio,0-2", *SHEET[1:], more=SATO).stderr
    bring("1,1,Kai,Mio,2-0", *SHEET[1:])
    assert histories()["Mio"] == ["draw"]
    run("file", match := match_of("Kai"), "--withdraw", *MORI)
    assert "the head judge, Mori" in run("file", match, "--restore", *SATO, status=2).stderr


@pytest.mark.parametrize("bad", [("--result", "Noor 2-0", *SATO), ("--result", "Kai"), ("--withdraw", "--round", "2")])
def test_a_bad_correction_stores_nothing(bad):
    bring(*SHEET)
    run("file", match_of("Kai"), *bad, status=2)
    assert [text for _, text, _ in history()] == [f"brought in sheet.csv, for {len(SHEET)} tables"]


@pytest.mark.parametrize(("choice", "kai"), [("sheet", "loss"), ("replay", "win")])
def test_a_sheet_that_contradicts_its_replay_is_settled_either_way(choice, kai):
    row = "1,1,Kai,kai_plays,Mio,mio88,0-2"
    bring(row, heading=WITH_ACCOUNTS, more=[duel("a.json")])
    assert review() == [("a", "reported-result")]
    assert "--result sheet" in run("audit", "--brief", status=1).stdout
    run("file", "a", "--result", choice, *SATO)
    bring(row, heading=WITH_ACCOUNTS)
    assert (histories()["Kai"], review()) == ([kai], [])
    run("audit")


def test_a_replay_that_comes_after_a_judges_result_is_held_against_it():
    bring("1,1,Kai,kai_plays,Mio,mio88,", heading=WITH_ACCOUNTS)
    run("file", match_of("Kai"), "--result", "Mio 2-0", *SATO)
    run("import", duel("a.json"))
    assert (histories()["Kai"], review()) == (["loss"], [("a", "reported-result")])


def test_an_overturned_result_is_on_the_review_list_until_another_is_set():
    bring(*SHEET)
    run("dispute", "open", match := match_of("Kai"), 2, "I won", "--player", "Mio")
    run("dispute", "decide", match, "--overturn", *MORI)
    assert review() == [(match, "reported-result")]
    run("file", match, "--result", "Mio 2-1", *MORI)
    assert review() == []


def test_a_withdrawn_match_stays_so_until_it_is_restored():
    bring(*SHEET)
    run("penalty", match := match_of("Mio"), "Mio", "warning", *SATO)
    run("file", match, "--withdraw", *SATO, "--reason", "Paired by mistake")
    assert "stays withdrawn" in bring(*SHEET).stderr
    assert "Mio" not in histories()
    assert [each["name"] for each in run_json("penalties")] == ["Mio"]
    assert "warning" in run("player", "Mio").stdout
    assert "No penalties" in run("player", "Kai").stdout
    run("file", match, "--restore", *SATO)
    assert histories()["Mio"] == ["loss"]
    run("file", match, "--withdraw", *SATO)
    bring("1,1,Kai,Noor,2-1", *SHEET[1:])
    assert (
        "second match beside round 1, table 1 (Kai v Noor)" in run("file", match, "--restore", *SATO, status=2).stderr
    )


def test_a_match_outside_any_tournament_is_corrected_too():
    run("import", log("m"), log("other"))
    run("file", "m", "--result", "Aoi", *SATO)
    assert histories()["Aoi"] == ["win", "unfinished"]
    run("file", "m", "--withdraw", *SATO)
    assert [each["match"] for each in run_json("audit")] == ["other"]
    run("file", "m", "--restore", *SATO)
    assert len(run_json("search")) == 2


def test_a_renamed_player_is_still_meant_by_the_old_sheet():
    bring(*SHEET)
    run("tournament", "rename", "Kai", "--to", "田中 海", *SATO, "--reason", "As on their card")
    bring(*SHEET, "3,1,Kai,Aoi,0-2")
    assert histories()["田中 海"] == ["win", "win", "loss"]
    assert ("Sato", "renamed Kai to 田中 海", "As on their card") in history()
    assert "join them" in run("tournament", "rename", "Mio", "--to", "ren", *SATO, status=2).stderr
    assert "Did you mean Mio?" in run("tournament", "rename", "Mioo", "--to", "X", *SATO, status=2).stderr


def test_two_players_are_joined_with_their_penalties():
    sheet = (*SHEET[:2], "2,1,KT,Ren,2-0")
    bring(*sheet)
    run("penalty", match_of("KT", "2"), "KT", "warning", *SATO)
    assert "both players of" in run("tournament", "join", "Mio", "--into", "Kai", *SATO, status=2).stderr
    assert "both players of" in run("tournament", "join", "Aoi", "--into", "Kai", *SATO, status=2).stderr
    run("tournament", "join", "KT", "--into", "Kai", *SATO)
    bring(*sheet)
    assert (histories()["Kai"], histories(column="penalties")["Kai"]) == (["win", "win"], ["0", "1"])


def test_the_tournament_shows_what_is_missing():
    bring(*SHEET[:2], "2,1,Kai,Ren,", more=[duel("a.json", ("Kai", "Mio"))])
    first, second = run_json("tournament", "show")[0]["rounds"]
    assert [table["missing"] for table in (*first["tables"], *second["tables"])] == [
        [],
        ["replay"],
        ["result", "replay"],
    ]
    assert "Not paired in this round: Aoi, Mio" in run("tournament", "show").stdout
