"""Tournaments as release 1.1 stored them, with no stream of their own. Never make 1.1-tournaments/ again.

Clean Cup is right. Each of the others holds one kind of double count. matches.csv is what 1.1 made of them.
"""

import csv
import shutil
from pathlib import Path

import pytest

from ledger import Ledger
from projections import Desk
from projections.desk.people.invitations import people_of
from projections.desk.search import list_matches
from projections.index.records import Filters
from tests.cli.tournaments.event import DB, SATO, WITH_ACCOUNTS, bring, histories, review, rows, stored
from tests.cli_runner import run, run_json
from tests.organiser import answer, duel

STORED = Path(__file__).with_name("1.1-tournaments")
DOUBLES = {"sheet-r1-josé-bye", "sheet-r1-lena-max-", "late", "unnamed"}


def as_released():
    with open(STORED / "matches.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def as_now():
    """Without the columns that later releases added."""
    columns = as_released()[0].keys()
    return [{name: row[name] for name in columns} for row in rows()]


def doubles():
    return {
        match.rstrip("0123456789abcdef") if "max-" in match else match
        for match, kind in review()
        if kind == "double-count"
    }


def test_the_histories_are_as_they_were_and_the_double_counts_are_listed(opened):
    assert as_now() == as_released()
    assert doubles() == DOUBLES
    assert run("audit", "--brief").stdout.count("It may count twice") == len(DOUBLES)
    assert len(run_json("tournament", "show", "--tournament", "Clean Cup")[0]["rounds"]) == 2
    assert stored() == (STORED / "export.jsonl").read_text(encoding="utf-8")


def test_a_change_to_one_tournament_leaves_every_history_as_it_was(opened):
    run("tournament", "rename", "--tournament", "Clean Cup", "--to", "Clean Cup", *SATO)
    assert as_now() == as_released()
    run("import", duel("two.json", ("ren_x", "aoi_z")))
    assert histories(column="match")["Aoi Ueda"] == ["two"]
    assert histories(column="penalties")["Aoi Ueda"] == ["1"]
    assert "on the open point zx-lost-bonus" in run("log", "two").stdout
    run("verify")


def test_a_replay_still_finds_its_reported_match(opened):
    run("import", duel("two.json", ("ren_x", "aoi_z")))
    assert histories(column="match")["Aoi Ueda"] == ["two"]


def test_each_double_count_can_be_put_right(opened):
    run("tournament", "join", "José García", "--into", "Jose Garcia", "--tournament", "Bye Cup", *SATO)
    bring("1,1,Ada Park,ada1,Ben Cole,ben2,1-0", heading=WITH_ACCOUNTS, more=["--tournament", "Floor Cup"])
    row, cup = "1,1,Eva Ruiz,Tom Hall,1-0", ["--tournament", "Replay Cup"]
    bring(row, more=[*cup, *answer(bring(row, more=cup, status=2), "x1 is Eva Ruiz")])
    said = bring("1,1,Lena Koch,Max Weber,2-0", more=["--tournament", "Name Cup"]).stdout
    assert "(Lena Kock v Max Webber) was a second match in its round" in said
    (waiting,) = [match for match, kind in review() if kind == "no-table"]
    run("file", waiting, "--withdraw", *SATO)
    assert review() == []
    found = histories(column="match")
    assert [found[name] for name in ("Ada Park", "Eva Ruiz")] == [["late"], ["unnamed"]]
    assert [len(found[name]) for name in ("Jose Garcia", "Lena Koch")] == [1, 1]
    assert found.keys().isdisjoint({"José García", "Lena Kock", "ada1", "x1"})
    assert "Asked by Ben" in run("log", "late").stdout


def test_the_corrected_sheet_makes_one_player_of_a_double_bye(opened):
    run("penalty", "sheet-r1-jose-bye", "Jose Garcia", "warning", *SATO)
    bring("1,,José García,BYE,", more=["--tournament", "Bye Cup", "--add", "--answer", "none"])
    assert (histories(column="penalties")["José García"], "Jose Garcia" in histories()) == (["1"], False)


def test_a_note_marks_a_double_count_as_seen(opened):
    run("note", "unnamed", "A side game", "--event", 1, *SATO)
    assert doubles() == DOUBLES - {"unnamed"}


@pytest.mark.parametrize("name", ["Kai Tanaka", "Kai Tánaka"])
def test_a_link_still_opens_its_players_matches_after_a_respelling(name):
    for suffix in ("", ".people"):
        shutil.copyfile(STORED / f"ledger.db{suffix}", f"{DB}{suffix}")
    bring(f"2,1,{name},Ren Ito,0-2", more=["--tournament", "Clean Cup"])
    with Ledger(DB, write=True) as ledger, people_of(desk := Desk(ledger)) as people:
        person = people.holder((STORED / "link.txt").read_text().strip(), "link")
        assert person.name == name
        assert [each.match for each in list_matches(desk, person.actor, Filters()).rows] == [
            "clean",
            "sheet-r2-kai-ren",
        ]
