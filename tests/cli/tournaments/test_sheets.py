"""Correcting the pairings sheet."""

from pathlib import Path

import pytest

from ledger.errors import StoreError
from tests.cli.tournaments.event import SATO, WITH_ACCOUNTS, bring, histories, match_of, rows, stored
from tests.cli_runner import run, run_json
from tests.organiser import answer, duel

ROUND_1 = ("1,1,Kai Tanaka,Mio Sato,2-1", "1,2,Ren Ito,Aoi Ueda,2-0", "1,,José García,BYE,")
ROUND_2 = ("2,1,Kai Tanaka,José García,2-0", "2,2,Ren Ito,Mio Sato,0-2", "2,,Aoi Ueda,BYE,")
CUP = ("--tournament", "Spring Cup")


def test_a_deleted_row_is_listed_and_then_withdrawn_or_kept():
    bring(*ROUND_1)
    before = stored()
    said = bring(*ROUND_1[1:], more=[duel("other.json", ("a", "b")), "--answer", "none"], status=2).stderr
    assert "Round 1, table 1 (Kai Tanaka v Mio Sato): Kai Tanaka 2, Mio Sato 1" in said
    bring(*ROUND_1[1:], more=["--add"])
    assert stored() == before
    assert "No longer there" in bring(*ROUND_1[1:], more=["--replace"]).stdout
    assert sorted(histories()) == ["Aoi Ueda", "José García", "Ren Ito"]
    assert run_json("matches", "--player", "Kai") == []
    assert "Kai" not in run("export", "--format", "text").stdout
    bring(*ROUND_1)
    assert histories()["Kai Tanaka"] == ["win"]


def test_a_dry_run_says_what_would_change_and_stores_nothing():
    bring(*ROUND_1)
    before = stored()
    corrected = ("1,1,Kai Tanaka,Mio Sato,0-2", "1,,Jose Garcia,BYE,", *ROUND_2[1:2])
    said = bring(*corrected, more=["--dry-run", "--replace", duel("a.json", ("Kai Tanaka", "Mio Sato"))]).stdout
    assert said.splitlines() == [
        "New:",
        "  Round 2, table 2 (Ren Ito v Mio Sato): Ren Ito 0, Mio Sato 2",
        "Changed:",
        "  José García is now Jose Garcia",
        "  Round 1, table 1 (Kai Tanaka v Mio Sato): result from Kai Tanaka 2, Mio Sato 1 to Kai Tanaka 0, Mio Sato 2; "
        "record now a.json",
        "No longer there:",
        "  Round 1, table 2 (Ren Ito v Aoi Ueda): Ren Ito 2, Aoi Ueda 0",
        "Nothing was stored.",
    ]
    assert stored() == before


def test_a_sheet_is_stored_whole_or_not_at_all(monkeypatch):
    bring(*ROUND_1)
    before, puts = stored(), []

    def refuse(_ledger, events):
        puts.append({each.originator_id for each in events})
        raise StoreError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("ledger.store.ledger.Ledger._put", refuse)
        bring(*ROUND_1, *ROUND_2, status=2)
    assert [len(streams) for streams in puts] == [4]
    assert stored() == before


@pytest.mark.parametrize("name", ["Jose Garcia", "José Garcia López", "García José", "José Garzía"])
def test_a_respelt_player_keeps_their_bye_their_match_and_their_penalty(name):
    bring(*ROUND_1, *ROUND_2)
    bye = match_of("José García")
    run("penalty", bye, "José", "warning", *SATO)
    bring(*(row.replace("José García", name) for row in (*ROUND_1, *ROUND_2)))
    assert histories()[name] == ["bye", "loss"]
    assert len(histories()) == 5
    assert [(each["name"], each["match"]) for each in run_json("penalties")] == [(name, bye)]


def test_a_slip_in_one_round_is_mended_by_correcting_that_row():
    bring(*ROUND_1, "2,1,Kai Tanka,José García,2-0")
    run("penalty", match_of("Kai Tanka", "2"), "Kai", "warning", *SATO)
    bring(*ROUND_1, ROUND_2[0])
    assert histories(column="penalties")["Kai Tanaka"] == ["0", "1"]
    assert "Kai Tanka" not in histories()


@pytest.mark.parametrize("heading", ["Round,Table,Player 1,Player 2,Result", "Round,Room,Player 1,Player 2,Result"])
def test_respelling_both_names_keeps_the_replay(heading):
    bring(*ROUND_1, heading=heading, more=[duel("a.json", ("Kai Tanaka", "Mio Sato"))])
    bring("1,1,Mio Satou,Kai Tanaca,1-2", *ROUND_1[1:], heading=heading)
    assert match_of("Kai Tanaca") == "a"
    assert (len(rows()), histories()["Kai Tanaca"]) == (5, ["win"])


def test_a_changed_file_cell_leaves_one_match():
    heading, files = f"{WITH_ACCOUNTS},File", [duel("a.json"), duel("b.json", winner=1)]
    bring("1,1,Kai,kai_plays,Mio,mio88,,a.json", heading=heading, more=files[:1])
    run("penalty", "a", "Mio", "warning", *SATO)
    for name, more in (("lost", []), ("b", files[1:]), ("a", [])):
        bring(f"1,1,Kai,kai_plays,Mio,mio88,,{name}.json", heading=heading, more=more)
        assert [each["match"] for each in run_json("matches")] == ["b" if name == "b" else "a"]
        assert [(each["name"], each["match"]) for each in run_json("penalties")] == [("Mio", match_of("Mio"))]


def test_a_respelt_tournament_is_asked_about():
    bring(*ROUND_1, more=CUP)
    renamed = ("--tournament", "Sprng Cup")
    asked = bring(*ROUND_1, *ROUND_2, more=renamed, status=2)
    bring(*ROUND_1, *ROUND_2, more=[*renamed, *answer(asked, "Spring Cup is now Sprng Cup")])
    assert histories(column="tournament")["Kai Tanaka"] == ["Sprng Cup"] * 2
    bring(*ROUND_1, more=[*CUP, *answer(bring(*ROUND_1, more=CUP, status=2), "a new tournament")])
    assert len(histories()["Kai Tanaka"]) == 3


@pytest.mark.parametrize(("name", "words"), [((), "Spring Cup"), (("--tournament", "Sprng Cup"), "keeps its name")])
def test_the_next_round_under_no_name_or_a_misspelt_one_is_asked_about(name, words):
    bring(*ROUND_1, more=CUP)
    bring(*ROUND_2, more=[*name, *answer(bring(*ROUND_2, more=name, status=2), words)])
    assert histories(column="tournament")["Kai Tanaka"] == ["Spring Cup"] * 2


def test_a_round_that_went_into_another_tournament_comes_back_with_its_records():
    bring(*ROUND_1, more=CUP)
    paired = [row.rpartition(",")[0] + "," for row in ROUND_2]
    bring(*paired, more=["--tournament", "Summer Open", duel("a.json", ("Ren Ito", "Mio Sato"), winner=1)])
    run("penalty", "a", "Mio", "warning", *SATO)
    bring(*ROUND_2, more=[*CUP, *answer(bring(*ROUND_2, more=CUP, status=2), "Yes")])
    assert histories(column="tournament")["Mio Sato"] == ["Spring Cup"] * 2
    assert (match_of("Mio Sato", "2"), histories(column="penalties")["Mio Sato"]) == ("a", ["0", "1"])
    assert len(run_json("tournament", "show")[0]["players"]) == 5


def test_next_weeks_sheet_without_a_name_does_not_overwrite_this_weeks():
    def week(shift, day=""):
        return [f"1,{n},P{n},P{3 + (n + shift) % 3},2-0,{day}" for n in range(3)]

    heading = "Round,Table,Player 1,Player 2,Result,Date"
    bring(*week(0, "2026-03-07"), heading=heading)
    bring(*week(1, "2026-03-14"), heading=heading)
    asked = bring(*week(2), heading=heading, status=2)
    bring(*week(2), heading=heading, more=answer(asked, "a new tournament"))
    assert histories()["P0"] == ["win"] * 3
    assert run_json("search", "--finding", "any") == []


@pytest.mark.parametrize("tables", [1, 3])
def test_a_renamed_round_is_asked_about(tables):
    bring(*ROUND_1[:tables])
    renamed = [row.replace("1,", "Top 8,", 1) for row in ROUND_1[:tables]]
    bring(*renamed, more=answer(bring(*renamed, status=2), "round 1 is now Top 8"))
    assert histories(column="round")["Kai Tanaka"] == ["Top 8"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("1,3,Noor Haddad,KAI TANAKA,2-0", "Kai Tanaka is in two rows"), ("1,1,Noor,Jo,2-0", "one table is in two rows")],
)
def test_two_rows_for_a_player_or_a_table_are_refused_and_both_named(row, cause):
    said = bring(*ROUND_1, row, status=2).stderr
    assert f"lines 2 and 5: {cause}: round 1, table 1 (Kai Tanaka v Mio Sato) and round 1, table" in said
    assert run_json("matches") == []


def test_a_part_of_a_sheet_cannot_give_a_player_a_second_match():
    bring(*ROUND_1)
    assert "Kai Tanaka would have two" in bring("1,3,Kai Tanaka,Noor,2-0", more=["--add"], status=2).stderr


def test_an_emptied_result_is_taken_back_and_a_sheet_without_results_takes_none():
    bring(ROUND_1[0])
    bring("1,1,Kai Tanaka,Mio Sato", heading="Round,Table,Player 1,Player 2")
    assert histories()["Kai Tanaka"] == ["win"]
    bring("1,1,Kai Tanaka,Mio Sato,")
    assert histories() == {"Kai Tanaka": ["unfinished"], "Mio Sato": ["unfinished"]}


def test_swapped_table_numbers_leave_each_replay_with_its_players():
    bring(*ROUND_1, more=[duel("a.json", ("Kai Tanaka", "Mio Sato"))])
    bring("1,2,Kai Tanaka,Mio Sato,2-1", "1,1,Ren Ito,Aoi Ueda,2-0", ROUND_1[2])
    assert [(row["match"], row["table"]) for row in rows() if row["player"] == "Kai Tanaka"] == [("a", "2")]


@pytest.mark.parametrize(
    ("words", "source", "penalised"),
    [
        ("Only the names changed", "duelingbook", "王伟"),
        ("It is this row's", "duelingbook", "王伟"),
        ("withdraw", "sheet", "Mio Sato"),
    ],
)
def test_a_row_that_gives_a_replay_to_other_players_is_asked_about(words, source, penalised):
    bring(ROUND_1[0], more=[duel("a.json", ("Kai Tanaka", "Mio Sato"))])
    run("penalty", "a", "Mio", "warning", *SATO)
    before, row = stored(), "1,1,Kai Tanaka,王伟,2-1"
    asked = bring(row, status=2)
    assert stored() == before
    bring(row, more=answer(asked, words))
    assert histories(column="source") == {"Kai Tanaka": [source], "王伟": [source]}
    assert [each["name"] for each in run_json("penalties")] == [penalised]


def test_corrected_accounts_turn_a_replay_round_or_move_it():
    files = [duel("a.json"), duel("b.json", ("ren_x", "aoi_z"))]
    bring("1,1,Kai,mio88,Mio,kai_plays,", "1,2,Ren,ren_x,Aoi,aoi_z,", heading=WITH_ACCOUNTS, more=files)
    assert histories()["Kai"] == ["loss"]
    bring("1,1,Kai,kai_plays,Mio,mio88,", "1,2,Ren,ren_x,Aoi,aoi_z,", heading=WITH_ACCOUNTS)
    assert histories()["Kai"] == ["win"]
    bring("1,1,Kai,aoi_z,Mio,ren_x,", "1,2,Ren,kai_plays,Aoi,mio88,", heading=WITH_ACCOUNTS)
    assert (match_of("Kai"), match_of("Ren"), histories()["Kai"]) == ("b", "a", ["loss"])


@pytest.mark.parametrize(("column", "marks"), [("Account", ("ak1", "ak2")), ("Konami ID", ("1001", "1002"))])
def test_two_people_can_share_a_name(column, marks):
    heading = f"Round,Table,Player 1,{column} 1,Player 2,{column} 2,Result"
    bring(f"1,1,Alex Kim,{marks[0]},Mio,77,2-0", f"1,2,Alex Kim,{marks[1]},Ren,78,0-2", heading=heading)
    bring(f"2,1,Alex Kim,{marks[1]},Alex Kim,{marks[0]},0-2", heading=heading)
    found = histories()
    assert [found[f"Alex Kim ({mark})"] for mark in marks] == [["win", "win"], ["loss", "loss"]]
    assert "does not say which" in bring("3,1,Alex Kim,Mio,2-0", status=2).stderr


def test_a_deck_is_kept_and_is_hidden_until_its_match_is_over():
    heading = "Round,Table,Player 1,Deck 1,Player 2,Deck 2,Result"
    bring("1,1,Kai,Goat Control,Mio,Chaos,2-0", "2,1,Mio,Chaos,Kai,Burn,", heading=heading)
    assert histories(column="deck") == {"Kai": ["Goat Control", "Burn"], "Mio": ["Chaos", "Chaos"]}
    assert [row["deck"] for row in rows("matchledger.db", "--view", "public")] == ["Goat Control", "Chaos", "", ""]


def test_a_person_at_a_terminal_is_asked_there_and_then(monkeypatch):
    bring(*ROUND_1)
    Path("sheet.csv").write_text("Round,Table,Player 1,Player 2,Result\n" + ROUND_1[0])
    monkeypatch.setattr("cli.filing.is_attended", lambda: True)
    assert "1   Withdraw them" in run("import", "--pairings", "sheet.csv", stdin="1\n").stderr
    assert sorted(histories()) == ["Kai Tanaka", "Mio Sato"]
