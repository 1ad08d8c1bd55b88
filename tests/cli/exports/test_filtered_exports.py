"""An export of some matches gives one player where one is asked for, and no part of a record as the whole."""

import csv
import io
import re
from pathlib import Path

import pytest

from tests.cli_runner import EXAMPLES, run, run_json
from tests.organiser import duel

HEADING = "Round,Table,Player 1,Account 1,Player 2,Account 2,Result\n"


def spring_cup():
    run("import", EXAMPLES / "tournament", "--tournament", "Spring Cup", "--pairings", EXAMPLES / "spring-cup.csv")


def import_rows(tournament, *rows):
    Path(f"{tournament}.csv").write_text(HEADING + "\n".join(rows), encoding="utf-8")
    run("import", "--tournament", tournament, "--pairings", f"{tournament}.csv")


def records(*asked):
    """The rows of the site's tables of records. Exactly their players have pages, and every link leads to a page."""
    run("export", *asked, "--format", "html", "--view", "public", "-o", "site/", "--overwrite")
    pages = {path.name: path.read_text(encoding="utf-8") for path in Path("site").glob("*.html")}
    assert {link for text in pages.values() for link in re.findall(r'href="([\w.-]+\.html)', text)} == set(pages)
    rows = re.findall(r"<tr data.*?<bdi>(.*?)</bdi>.*?<td>(\d+)</td><td>(\d+)</td>", pages["index.html"], re.S)
    assert sum(name.startswith("player-") for name in pages) == len({name for name, _, _ in rows})
    return [f"{name} {won}-{lost}" for name, won, lost in rows]


def table(*asked):
    text = run("export", "--format", "csv", "--table", "matches", *asked).stdout_bytes.decode("utf-8-sig")
    return [(row["player"], row["opponent"]) for row in csv.DictReader(io.StringIO(text))]


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        (("--player", "Kai Tanaka"), ["Kai Tanaka 2-0"]),
        (("--player", "kai_plays"), ["Kai Tanaka 2-0"]),
        (("--player", "Kai", "--round", 2), []),
        (("--round", 2), []),
        (("--cause", "battle"), []),
        (("table1",), []),
        (("table1", "sheet-r2-kai"), ["Kai Tanaka 2-0"]),
        (("table1", EXAMPLES / "ciel.match"), ["Aoi 0-0", "Ren 0-0"]),
    ],
)
def test_a_part_of_a_tournament_has_only_whole_records(asked, shown):
    spring_cup()
    assert records(*asked) == shown
    assert "Other matches are left out" in Path("site/index.html").read_text(encoding="utf-8")


def test_stand_in_names_change_nothing_about_that():
    spring_cup()
    (only,) = records("--player", "Kai Tanaka", "--anonymise")
    assert re.fullmatch("Player . 2-0", only)


def test_a_record_is_whole_within_its_tournament():
    import_rows("May", "1,1,Kai,,Mio,,2-0", "2,1,Mio,,Ren,,2-1")
    import_rows("June", "1,1,Kai,,Mio,,0-2")
    assert records("--tournament", "May") == ["Kai 1-0", "Mio 1-1", "Ren 0-1"]
    assert "left out" not in Path("site/index.html").read_text(encoding="utf-8")
    assert records("--player", "Kai") == ["Mio 1-0", "Kai 0-1", "Kai 1-0"]
    assert "May" not in Path("site/player-mio.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("output", [("-o", "out.csv", "--table", "matches"), ("-o", "out.jsonl"), ("-o", "out.html")])
def test_a_name_that_fits_two_players_is_refused_with_both(output):
    import_rows("May", "1,1,Kai Tanaka,,Mio,,2-0", "1,2,Kaito,,Ren,,2-1")
    assert "Kai Tanaka, Kaito" in run("export", "--player", "Ka", *output, status=2).stderr
    assert not Path(output[1]).exists()
    assert table("--player", "Kai") == [("Kai Tanaka", "Mio")]


def test_searches_take_a_whole_word_of_a_name_before_a_part_of_one():
    run("import", duel("a.json", ("Kai Tanaka", "Mio")), duel("b.json", ("Kaito", "Ren")))
    for command in ("matches", "search"):
        assert [each["match"] for each in run_json(command, "--player", "Kai")] == ["a"]
        assert [each["match"] for each in run_json(command, "--player", "Ka")] == ["a", "b"]
    assert [each["total"] for each in run_json("totals", "--player", "Kai")] == [1]
    assert "Kai Tanaka, Kaito" in run("totals", "--player", "Ka", status=2).stderr


def test_a_namesake_in_another_tournament_is_no_candidate():
    import_rows("May", "1,1,Kai Tanaka,,Mio,,2-0")
    import_rows("June", "1,1,Kaito,,Ren,,2-1")
    assert table("--player", "Ka", "--tournament", "June") == [("Kaito", "Ren")]


@pytest.mark.parametrize(("own", "other"), [("ak99", "alex"), ("ak99", "Alex"), ("", "alex")])
def test_a_real_name_is_not_taken_for_another_players_account(own, other):
    import_rows("May", f"1,1,Alex,{own},Mio,,2-0", f"1,2,Sam Wu,{other},Ren,,0-2")
    assert table("--player", "Alex") == [("Alex", "Mio")]
    assert [each["opponent"] for each in run_json("player", "Alex")] == ["Mio"]
    assert records() == ["Alex 1-0", "Ren 1-0", "Mio 0-1", "Sam Wu 0-1"]


def test_a_player_has_the_matches_that_know_only_their_account():
    run("import", duel("a.json"), "--players", "kai_plays=Kai Tanaka, mio88=Mio Sato")
    run("import", duel("b.json", ("kai_plays", "ren_x")))
    assert table("--player", "Kai Tanaka") == [("Kai Tanaka", "Mio Sato"), ("kai_plays", "ren_x")]
