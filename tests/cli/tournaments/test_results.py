"""The reported result, and the filings that carry it."""

from pathlib import Path

import pytest

from ledger import events as ev
from tests.cli.imports.test_merged_copies import carry
from tests.cli.tournaments.test_filing import listed, sheet, three_games
from tests.cli_runner import run, run_json
from tests.organiser import AT, answer, append, duel, spring_cup


def report(result, file="g1"):
    return run("file", *sheet("P1,P2,Result,File", f"kai_plays,mio88,{result},{file}"))


def findings(match="g1"):
    found = run_json("audit", match, status=None)[0]["findings"]
    return [(f["severity"], f["message"]) for f in found if f["kind"] == "reported-result"]


def results(name):
    return [each["result"] for each in run_json("player", name)]


@pytest.fixture
def level():
    run("import", "--group", *three_games()[:2])


@pytest.mark.parametrize("penalty", ["match-loss", "disqualification"])
def test_a_penalty_decides_what_should_be_reported(level, penalty):
    append("g1", ev.PenaltyGiven(1, penalty))
    for wrong in ("mio88", "draw", "1-2", "double loss"):
        report(wrong)
        ((severity, message),) = findings()
        assert severity == "error"
        assert f"mio88 was given a {penalty.replace('-', ' ')}" in message
    for right in ("kai_plays", "2-0"):
        report(right)
        assert findings() == []
    assert "Match won by kai_plays: mio88 was given" in run("export", "--format", "text").stdout


def test_a_winner_who_is_disqualified_afterwards_is_a_result_to_check():
    run("import", "--group", *three_games())
    report("2-1")
    assert "Match won by kai_plays, games 2-1" in run("export", "--format", "text").stdout
    append("g1", ev.PenaltyGiven(0, "disqualification"))
    assert [severity for severity, _ in findings()] == ["note"]


def test_a_double_loss_is_lost_by_both(level):
    append("g1", ev.PenaltyGiven(0, "match-loss"), ev.PenaltyGiven(1, "match-loss"))
    assert "kai_plays v mio88: a double loss" in report("Double loss").stdout
    assert findings() == []
    assert results("mio88") == results("kai_plays") == ["lost"]


def test_one_game_each_is_a_draw_only_if_reported_so(level):
    assert results("mio88") == ["unfinished"]
    report("1-1")
    assert results("mio88") == ["draw"]


def test_one_duel_of_a_longer_match_wins_nothing():
    run("import", duel("g1.json"))
    assert results("kai_plays") == ["won"]
    report("1-2")
    assert results("kai_plays") == ["unfinished"]


def test_an_incomplete_replay_has_the_reported_result_everywhere(level):
    report("2-1")
    assert "1 match, 1 won" in (career := run("player", "kai_plays").stdout)
    assert "won (as reported)  2-1" in career
    assert "kai_plays (as reported)" in run("matches").stdout
    for format_ in ("text", "html"):
        assert "Reported as kai_plays 2, mio88 1, which" in run("export", "g1", "--format", format_).stdout
    (listed,) = run_json("matches")
    assert (listed["finished"], listed["wins"]) == (False, [1, 1])
    assert listed["counts"] == {"words": ["win", "loss"], "wins": [2, 1], "basis": "reported"}


def test_the_latest_filing_counts_in_both_copies():
    run("--db", "a.db", "import", duel("m.json"), "--round", "1", "--table", "4")
    carry("a.db", "b.db")
    run("--db", "a.db", "file", "m", "--round", "2", "--table", "5")
    run("--db", "b.db", "file", "m", "--round", "3", "--clear", "table")
    carry("a.db", "b.db")
    carry("b.db", "a.db")
    for db in ("a.db", "b.db"):
        assert [(each["round"], each["table"]) for each in run_json("--db", db, "matches")] == [("3", None)]


def test_a_filing_counts_after_one_from_a_clock_that_was_ahead():
    run("import", duel("m.json"))
    append("m", ev.MatchFiled(round="1", at="2999-01-01T00:00:00.000000Z"))
    run("file", "m", "--round", "2")
    assert listed("round") == {"m": ("2",)}


def test_a_filed_field_can_be_taken_back():
    spring_cup()
    run("audit", status=1)
    run("file", "table2", "--clear", "result", "--clear", "players", "--clear", "round")
    run("audit")
    assert listed("round", "players")["table2"] == (None, ["ren_x", "aoi_z"])
    assert "no round, the reported result taken back" in run("log", "table2").stdout
    assert not run_json("file", "table2", "--clear", "result")[0]["changed"]
    run("file", "table2", "--clear", "round", "--round", "1", status=2)


def test_a_row_with_an_account_that_did_not_play_is_not_filed():
    rows = sheet("Round,P1,Account 1,P2,Account 2,Result,File", "1,Jo,mio88,Noor,noor7,2-0,m.json")
    run("import", duel("m.json"))
    assert "At which table was m" in run("import", *rows, status=2).stderr
    assert "the names are not filed" in run("file", "m", "--players", "mio88=Jo, noor7=Noor").stderr
    assert listed("round", "players") == {"m": (None, ["kai_plays", "mio88"])}


def test_a_shared_word_is_only_suggested():
    rows = sheet("P1,P2,Result,File", "Max Weber,Lena Koch,2-0,m.json")
    asked = run("import", duel("m.json", ("dragon7", "Blue_Eyes_Max")), *rows, status=2)
    assert "dragon7 is Lena Koch, Blue_Eyes_Max is Max Weber" in asked.stderr.splitlines()[1]
    run("import", "m.json", *rows, *answer(asked, "dragon7 is Max Weber"))
    assert listed("players") == {"m": (["Max Weber", "Lena Koch"],)}


def test_an_import_does_not_refile_and_a_sheet_says_what_it_changed():
    run("import", duel("cup/a.json"), "--tournament", "A", "--round", "1")
    duel("cup/b.json", winner=1)
    said = run("import", "cup", "--tournament", "B", "--round", "2", "--table", "9").stderr
    assert "filed otherwise stayed so: a." in said
    assert listed("tournament", "round", "table") == {"a": ("A", "1", None), "b": ("B", "2", "9")}
    said = run("import", "cup", "--tournament", "A", *sheet("Round,File", "3,a.json")).stdout
    assert "Round 3 (kai_plays v mio88): no result, with a.json" in said
    assert listed("tournament", "round") == {"a": ("A", "3"), "b": ("B", "2")}


def test_a_judge_call_leaves_the_review_list_once_it_is_dealt_with():
    run("import", duel("m.json"))
    first = append("m", ev.JudgeCalled(0))
    second = append("m", ev.JudgeCalled(1))
    third = append("m", ev.JudgeCalled(0))
    append("m", ev.JudgeCalled(0, cancelled=True), ev.NoteAdded("", AT, "Mine", first, 0))
    assert [each["event"] for each in run_json("search", "--finding", "any")] == [first, second, third]
    run("note", "m", "Seen", "--event", third, "--judge", "Sato")
    run("note", "m", "Seen", "--event", first, "--judge", "Sato")
    assert [each["event"] for each in run_json("search", "--finding", "any")] == [second]
    append("m", ev.RulingMade("Sato", "floor-judge", AT, second, "Play on"))
    assert "The review list is empty" in run("audit", "--brief").stdout
    assert len(run_json("search", "--finding", "judge-call")) == 3


def test_searches_point_the_right_way():
    run("import", duel("a.json"), "--players", "kai_plays=Kai Tanaka, mio88=Mio Sato")
    run("import", duel("b.json", winner=1))
    assert "the account kai_plays has 1 more match" in run("player", "Kai Tanaka").stderr
    assert run("player", "kai_plays").stderr == ""
    assert "--cards" not in run("search", "--player", "nobody").stderr
    assert "--cards" in run("search", "Mirror Force").stderr
    assert "--format" in run("export", "-o", "x.xlsx", status=2).stderr
    assert not Path("x.xlsx").exists()
