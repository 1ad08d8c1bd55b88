"""Who is who, when a name or an account changes."""

import pytest

from tests.cli.tournaments.event import SATO, WITH_ACCOUNTS, bring, histories, match_of, stored, swap
from tests.cli_runner import run, run_json
from tests.organiser import answer, duel

JAN = ("1,1,Jan Novak,Mio,2-0", "2,1,Jan Novak,Ren,")
KEN = ("1,1,Kai Tanaka,Mio,2-1", "2,1,Ken Tanaka,Ren,0-2")


def penalised():
    return [each["name"] for each in run_json("penalties")]


def reads(player, match):
    return "my own words" in run("log", match, "--view", player).stdout


@pytest.mark.parametrize("row", ["2,1,Jana Novak,Ren,", "3,1,Jana Novak,Mio,"])
@pytest.mark.parametrize(("words", "first_round"), [("Yes", "Jana Novak"), ("two people", "Jan Novak")])
def test_a_near_name_on_a_part_of_the_sheet_is_asked_about_once(row, words, first_round):
    bring(*JAN)
    run("penalty", match_of("Jan Novak"), "Jan", "warning", *SATO)
    bring(row, more=answer(bring(row, status=2), words))
    assert (histories()[first_round][0], penalised()) == ("win", [first_round])
    before = stored()
    bring(row)
    assert stored() == before


def test_other_accents_in_the_next_round_are_the_same_player():
    bring("1,1,Jose Garcia,Mio,2-0")
    bring("2,1,José García,Ren,2-0")
    assert histories()["José García"] == ["win", "win"]


@pytest.mark.parametrize(("words", "name", "results"), [("Yes", "Alex", 2), ("two people", "Alex (kimmy)", 1)])
def test_a_known_name_with_another_account_is_asked_about_once(words, name, results):
    first, second = "1,1,Alex,ak99,Mio,mio,2-1", "2,1,Alex,kimmy,Ren,ren,2-1"
    bring(first, heading=WITH_ACCOUNTS)
    bring(second, heading=WITH_ACCOUNTS, more=answer(bring(second, heading=WITH_ACCOUNTS, status=2), words))
    for row in (first, second):
        bring(row, heading=WITH_ACCOUNTS)
    assert len(histories()[name]) == results


def test_two_known_players_with_near_names_change_tables_and_keep_their_own():
    bring("1,1,Kai,Tim Weber,", "1,2,Ren,Tom Weber,")
    run("penalty", match_of("Kai"), "Tim", "match-loss", *SATO)
    swapped = ("1,1,Kai,Tom Weber,", "1,2,Ren,Tim Weber,")
    bring(*swapped)
    assert penalised() == ["Tim Weber"]
    run("import", duel("a.json", ("Kai", "Tom Weber")))
    assert "has a replay" in bring("1,1,Kai,Tim Weber,", "1,2,Ren,Tom Weber,", status=2).stderr


def test_another_name_filed_by_hand_is_another_player():
    bring("1,1,Kai,Mio,2-0")
    run("note", match := match_of("Kai"), "my own words", "--player", "Kai")
    run("file", match, "--players", "Zoe, Mio", *SATO)
    assert not reads("Zoe", match)
    bring("2,1,Kai,Ren,2-0")
    assert (histories()["Kai"], histories()["Zoe"]) == (["win"], ["win"])
    assert "Sato refiled round 1, table 1 (Zoe v Mio)" in run("tournament", "show").stdout
    run("file", match, "--players", "Kai, Mio", *SATO)
    assert reads("Kai", match)


@pytest.mark.parametrize("way", ["undo", "file", "sheet"])
def test_a_join_is_taken_back_whole(way):
    bring(*KEN)
    run("penalty", match := match_of("Ken Tanaka", "2"), "Ken", "warning", *SATO)
    run("note", match, "my own words", "--player", "Ken")
    run("tournament", "join", "Ken Tanaka", "--into", "Kai Tanaka", *SATO)
    bring(*KEN)
    if way == "undo":
        assert "no longer the same" in run("tournament", "join", "Ken Tanaka", "--undo", *SATO).stdout
    elif way == "file":
        run("file", match, "--players", "Ken Tanaka, Ren", *SATO)
    bring(*KEN, "3,1,Kai Tanaka,Mio,", "3,2,Ken Tanaka,Ren,")
    assert [histories()[name][0] for name in ("Kai Tanaka", "Ken Tanaka")] == ["win", "loss"]
    assert (penalised(), reads("Ken Tanaka", match)) == (["Ken Tanaka"], True)
    assert "nobody called" in run("tournament", "join", "Ken Tanaka", "--undo", *SATO, status=2).stderr


def test_copies_converge_on_a_join_that_one_took_back():
    bring(*KEN, db="a")
    run("--db", "a", "tournament", "join", "Ken Tanaka", "--into", "Kai Tanaka", *SATO)
    run("--db", "a", "export", "-o", "first.jsonl")
    run("--db", "b", "import", "first.jsonl")
    bring(KEN[0], "2,1,Ken Tanaka,Ren,2-0", db="b")
    run("--db", "a", "tournament", "join", "Ken Tanaka", "--undo", *SATO)
    swap()
    assert histories("a") == histories("b")
    assert histories("a")["Ken Tanaka"] == ["win"]


@pytest.mark.parametrize("last", ["Kai", "Rob"])
def test_a_name_that_a_judge_gave_by_mistake_is_free_again(last):
    bring("1,1,Kai,Mio,2-0")
    run("tournament", "rename", "Kai", "--to", "Bertrand", *SATO)
    run("tournament", "rename", "Bertrand", "--to", last, *SATO)
    bring("2,1,Bertrand,Ren,2-0", "3,1,Kai,Ren,2-0")
    assert (histories()["Bertrand"], histories()[last]) == (["win"], ["win", "win"])
    assert "no player" in run("tournament", "rename", "Mio", "--to", "BYE", *SATO, status=2).stderr


@pytest.mark.parametrize(("name", "is_theirs"), [("Kai Tanaka", True), ("Zoe", False)])
def test_outside_a_tournament_too_only_a_respelling_keeps_a_players_notes(name, is_theirs):
    run("import", duel("a.json"), "--players", "Kai Tanka, Mio")
    run("note", "a", "my own words", "--player", "Kai")
    run("file", "a", "--players", f"{name}, Mio")
    assert reads(name, "a") == is_theirs


@pytest.mark.parametrize("join_first", [False, True])
@pytest.mark.parametrize(
    "third", [("3,1,Kai Tanaka,Ren,2-0", "3,2,Ken Tanaka,Mio,0-2"), ("3,1,Ken Tanaka,Kai Tanaka,0-2",)]
)
def test_a_join_gives_way_to_another_copys_round_that_has_both(join_first, third):
    for db in "ab":
        bring(*KEN, db=db, more=["--tournament", "Cup"])
    steps = [
        lambda: bring(*third, db="b", more=["--tournament", "Cup"]),
        lambda: run("--db", "a", "tournament", "join", "Ken Tanaka", "--into", "Kai Tanaka", *SATO),
    ]
    for step in steps[::-1] if join_first else steps:
        step()
    swap()
    assert histories("a") == histories("b")
    assert [histories("a")[name] for name in ("Kai Tanaka", "Ken Tanaka")] == [["win"] * 2, ["loss"] * 2]
