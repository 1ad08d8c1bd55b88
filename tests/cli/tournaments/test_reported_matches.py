"""Matches that a pairings sheet reports, and their replays when those come."""

import csv
import io
from pathlib import Path

import pytest

from ledger import events as ev
from ledger.store import Ledger
from projections.exports.page import render_page
from tests.cli_runner import run, run_json
from tests.organiser import duel, events_of

HEADING = "Tournament,Round,Table,Date,Player 1,Account 1,Player 2,Account 2,Result\n"
KAI_MIO = "Cup,1,1,2026-03-14,Mio Sato,mio88,Kai Tanaka,kai_plays,"
REN_AOI = "Cup,1,2,2026-03-14,Ren Ito,,Aoi Ueda,,"
REPORT = "sheet-r1-mio-kai"
SATO = ("--judge", "Sato")


def bring(*rows, files=(), db="matchledger.db", more=()):
    Path("sheet.csv").write_text(HEADING + "\n".join(rows), encoding="utf-8")
    return run("--db", db, "import", *files, "--pairings", "sheet.csv", *more)


def table(*arguments, db="matchledger.db"):
    text = run("--db", db, "export", "--format", "csv", "--table", "matches", *arguments).stdout
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def results(db="matchledger.db"):
    return sorted((row["player"], row["result"]) for row in table(db=db))


def officiate(match=REPORT, db="matchledger.db"):
    run("--db", db, "penalty", match, "Kai", "warning", "--reason", "Late", *SATO)
    run("--db", db, "dispute", "open", match, 2, "I won", "--player", "Mio")


def swap():
    for db in "ab":
        run("--db", db, "export", "-o", f"{db}.jsonl", "--overwrite")
    run("--db", "a", "import", "b.jsonl")
    run("--db", "b", "import", "a.jsonl")


def state(db="matchledger.db"):
    return [(each["source"], each["disputes"], len(each["penalties"])) for each in run_json("--db", db, "matches")]


@pytest.mark.parametrize(
    ("said", "ren", "aoi", "games", "basis"),
    [
        ("2-1", "win", "loss", "2", "reported"),
        ("Aoi", "loss", "win", "", "reported"),
        ("draw", "draw", "draw", "", "reported"),
        ("double loss", "loss", "loss", "", "reported"),
        ("Aoi no show", "win", "loss", "0", "no-show"),
        ("No-show (Ren Ito)", "loss", "win", "0", "no-show"),
        ("Ren wins by no show", "win", "loss", "0", "no-show"),
        ("0-2 (no show)", "loss", "win", "0", "no-show"),
        ("double no show", "loss", "loss", "0", "no-show"),
        ("no show", "unfinished", "unfinished", "0", "no-show"),
    ],
)
def test_results(said, ren, aoi, games, basis):
    bring(REN_AOI + said)
    first, second = table()
    assert (first["result"], second["result"], first["games_won"], first["basis"]) == (ren, aoi, games, basis)
    assert [each["result"] for each in run_json("player", "Ren")] == [{"win": "won", "loss": "lost"}.get(ren, ren)]


def test_a_bare_no_show_is_on_the_review_list_until_somebody_lost():
    bring(REN_AOI + "no show")
    assert "does not say who was absent" in run("search", "--finding", "any").stdout
    assert "unfinished" not in run("matches").stdout
    run("penalty", "sheet", "Aoi", "match-loss", *SATO)
    assert results() == [("Aoi Ueda", "loss"), ("Ren Ito", "win")]
    assert run_json("search", "--finding", "any") == []


def test_it_has_a_page_like_any_other_match():
    bring(KAI_MIO + "1-2")
    with Ledger("matchledger.db") as ledger:
        assert "<bdi>Kai Tanaka</bdi> won 2–1" in render_page(ledger.read(REPORT))


def test_no_show_is_nobodys_name():
    bring("Cup,1,1,,Noor Haddad,,No show,,2-0", "Cup,1,2,,NO-SHOW,,Ren Ito,,")
    assert results() == [("Noor Haddad", "bye"), ("Ren Ito", "bye")]


def test_a_disqualification_in_a_bye_gives_nobody_a_win():
    bring("Cup,1,,,Noor Haddad,,BYE,,")
    run("penalty", "sheet", "Noor", "disqualification", *SATO, "--head-judge")
    assert results() == [("Noor Haddad", "loss")]
    assert [(each["winner"], each["errors"]) for each in run_json("matches")] == [(None, 0)]
    assert [each["result"] for each in run_json("player", "Noor")] == ["lost"]
    assert "Player 2" not in run("matches").stdout + run("export", "--format", "text").stdout


def test_a_replay_of_a_match_that_was_lost_for_absence_goes_on_the_review_list():
    bring(KAI_MIO + "Kai no show")
    run("penalty", REPORT, "Kai", "match-loss", "--reason", "Absent", *SATO)
    bring(KAI_MIO + "Kai no show", files=[duel("late.json")])
    (found,) = run_json("search", "--finding", "any")
    assert (found["match"], found["kind"]) == ("late", "reported-result")
    assert "a no-show by Kai Tanaka, but the record has" in found["message"]


def test_a_bye_and_a_row_without_a_result_are_stored_and_a_footer_is_not():
    bring("Cup,1,,,BYE,,Noor Haddad,,", REN_AOI, ",,,,Printed by the shop,,,,")
    assert results() == [("Aoi Ueda", "unfinished"), ("Noor Haddad", "bye"), ("Ren Ito", "unfinished")]
    assert "only one player" in run("penalty", "sheet-r1-noor", "seat:1", "warning", *SATO, status=2).stderr


@pytest.mark.parametrize("anonymise", [(), ("--anonymise",)])
def test_it_appears_everywhere_and_never_as_audited(anonymise):
    bring(KAI_MIO + "1-2", "Cup,1,,,Noor Haddad,,BYE,,")
    officiate()
    for command in (("matches",), ("audit",), ("player", "Kai"), ("export", "--format", "text", *anonymise)):
        said = run(*command).stdout
        assert "only reported" in said
        assert not any(words in said for words in ("ygo", "No error", "no error", "Player 2")), said
    assert not any(each["coverage"]["play"] for each in run_json("audit"))
    for command in (("board", REPORT), ("why", REPORT, "elf"), ("impact", REPORT, 2), ("rewind", REPORT, 2, *SATO)):
        run(*command, status=2)
    assert "no play to repair" in run("correct", REPORT, 2, *SATO, status=2).stderr
    assert "only reported" in run("log", REPORT).stdout
    run("export", REPORT, "--view", "public", "-o", "page.html", *anonymise)
    page = Path("page.html").read_text(encoding="utf-8")
    assert "no play was checked" in page
    assert ("Tanaka" in page) != bool(anonymise)


def test_a_match_loss_overrides_the_reported_result():
    bring(KAI_MIO + "1-2")
    run("penalty", REPORT, "Kai", "match-loss", *SATO)
    (row,) = table("--player", "kai_plays")
    assert (row["player"], row["result"], row["basis"], row["penalties"]) == ("Kai Tanaka", "loss", "penalty", "1")


@pytest.mark.parametrize("with_sheet", [False, True])
def test_a_late_replay_takes_over_its_penalties_and_disputes(with_sheet):
    bring(KAI_MIO + "0-1")
    officiate()
    for _ in range(2):
        bring(KAI_MIO + "0-1", files=[duel("late.json")]) if with_sheet else run("import", duel("late.json"))
    bring(KAI_MIO + "0-1")
    (match,) = run_json("matches")
    assert (match["match"], match["round"], match["players"]) == ("late", "1", ["Kai Tanaka", "Mio Sato"])
    assert [len(each["penalties"]) for each in run_json("player", "Kai")] == [1]
    assert [each["kind"] for each in run_json("search", "--finding", "any")] == ["open-dispute"]
    (opened,) = events_of("late", ev.DisputeOpened)
    assert (opened.player, events_of("late")[opened.event - 1].reported.winner) == (1, 0)
    assert "use late" in run("dispute", "decide", REPORT, "--uphold", *SATO, status=2).stderr
    run("dispute", "decide", "late", "--uphold", *SATO)
    run("verify")


def test_a_late_replay_is_held_against_the_result():
    bring(KAI_MIO + "2-0")
    run("import", duel("late.json"))
    assert [each["kind"] for each in run_json("audit", status=1)[0]["findings"]] == ["reported-result"]


def test_a_replay_does_not_join_on_a_guess():
    bring(KAI_MIO + "0-1", KAI_MIO.replace("Cup,1", "Cup,2") + "1-0")
    assert "it does not count yet" in run("import", duel("which.json")).stderr
    run("import", duel("friendly.json", date="2026-05-01 10:00:00"))
    assert sorted(each["match"] for each in run_json("matches")) == ["friendly", REPORT, "sheet-r2-mio-kai"]
    assert [(each["match"], each["kind"]) for each in run_json("search", "--finding", "any")] == [("which", "no-table")]
    run("file", "which", "--round", "2")
    assert sorted(each["match"] for each in run_json("matches")) == ["friendly", REPORT, "which"]


def test_an_old_friendly_does_not_stand_in_for_a_row():
    run("import", duel("friendly.json", date="2026-01-01 10:00:00"))
    bring(KAI_MIO + "0-1", files=[duel("two.json", ("x", "y"))])
    assert REPORT in [each["match"] for each in run_json("matches")]


def test_an_earlier_rounds_replay_is_not_stored_again_as_reported():
    bring(KAI_MIO + "0-1", files=[duel("one.json")])
    bring(KAI_MIO + "0-1", REN_AOI + "2-0", files=[duel("two.json", ("x", "y"))], more=("--answer", "none"))
    assert sorted(each["match"] for each in run_json("matches")) == ["one", "sheet-r1-ren-aoi", "two"]


@pytest.mark.parametrize(
    "corrected",
    [
        REN_AOI + "0-2",
        "Cup,1,7,2026-03-15,Aoi Ueda,,Ren Ito,,2-0",
        "Cup,1,2,2026-03-14,Ren Ito,ren_x,Aoi Ueda,aoi_z,0-2",
        "Cup,1,2,2026-03-14,Ren Ito,,Aoi Uyeda,,0-2",
        "Cup,2,2,2026-03-14,Ren Ito,,Aoi Ueda,,0-2",
    ],
)
def test_a_corrected_sheet_doubles_nothing_and_can_be_corrected_back(corrected):
    bring(KAI_MIO + "2-0", REN_AOI + "2-0")
    run("penalty", "sheet-r1-ren", "Aoi", "warning", *SATO)
    for _ in range(2):
        bring(KAI_MIO + "2-0", corrected, more=["--replace"] * (",2,2," in corrected))
        assert len(table()) == 4
        assert [(row["result"], row["penalties"]) for row in table("--player", "Aoi")] == [("win", "1")]
    if ",2,2," not in corrected:
        bring(KAI_MIO + "2-0", REN_AOI + "2-0")
        assert [(row["player"], row["result"], row["penalties"]) for row in table("--player", "Aoi")] == [
            ("Aoi Ueda", "loss", "1")
        ]


def test_players_who_are_paired_anew_keep_their_own_penalties():
    bring(KAI_MIO + "2-0", REN_AOI + "2-0")
    run("penalty", "sheet-r1-ren", "Aoi", "warning", *SATO)
    bring("Cup,1,1,,Aoi Ueda,,Kai Tanaka,kai_plays,2-0", "Cup,1,2,,Ren Ito,,Mio Sato,mio88,2-0")
    assert {row["player"]: row["penalties"] for row in table()} == {
        "Aoi Ueda": "1",
        "Kai Tanaka": "0",
        "Ren Ito": "0",
        "Mio Sato": "0",
    }
    assert len(table()) == 4


def test_a_sheet_for_each_round_leaves_the_other_rounds_alone():
    bring(REN_AOI + "2-0")
    bring(REN_AOI.replace("Cup,1", "Cup,2") + "0-2")
    assert [(row["round"], row["result"]) for row in table("--player", "Ren")] == [("1", "win"), ("2", "loss")]


def test_two_copies_that_import_one_sheet_apart_converge():
    for db in "ab":
        bring(KAI_MIO + "0-1", db=db)
        officiate(db=db)
    swap()
    assert state("a") == state("b") == [("sheet", 1, 1)]


@pytest.mark.parametrize("sheet_first", [False, True])
def test_the_replay_reaches_one_copy_and_a_penalty_the_other(sheet_first):
    if sheet_first:
        bring(KAI_MIO + "0-1", db="a")
    bring(KAI_MIO + "0-1", files=[duel("late.json")], db="a")
    bring(KAI_MIO + "0-1", db="b")
    officiate(db="b")
    for _ in range(2):
        swap()
        assert state("a") == state("b") == [("duelingbook", 1, 1)]
        assert results("a") == results("b") == [("Kai Tanaka", "win"), ("Mio Sato", "loss")]
