"""Who went first in each game, and how long it took."""

import csv
from pathlib import Path

import pytest

from tests.cli_runner import EXAMPLES, run
from tests.ledger.readers.duelingbook.builder import Duel


def games(*options):
    run("export", "--table", "games", *options, "-o", "games.csv")
    return list(csv.DictReader(Path("games.csv").read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize("options", [(), ("--view", "public"), ("--view", "public", "--anonymise")])
def test_each_game_has_its_own_first_player_and_length(options):
    duel = Duel()
    for first, seconds in ((1, 300), (0, 65)):
        duel.game(first).turn(1 - first)
        duel.second = next(play for play in reversed(duel.plays) if "order" in play)["seconds"] + seconds - 4
        duel.concede(0)
        duel.wins = [0, 0]
        duel.second += 120
    duel.game(1)
    Path("duel.json").write_bytes(duel.data())
    run("import", "duel.json")
    rows = games(*options)
    assert [(row["first_seat"], row["seconds"]) for row in rows] == [("1", "300"), ("0", "65"), ("1", "")]
    assert all(row["first"] == row[f"player_{row['first_seat']}"] for row in rows)
    assert (rows[0]["first"] == "mio88") == ("--anonymise" not in options)


@pytest.mark.parametrize(("turn", "first"), [("turn Mio", "Mio"), ("turn Mio number=4", "")])
def test_a_log_has_no_clock_and_a_first_player_only_from_turn_1(turn, first):
    Path("a.match").write_text(f"rules ygo\nplayers Kai, Mio\n{turn}\nturn Kai\n", encoding="utf-8")
    run("import", "a.match")
    assert [(row["first"], row["seconds"]) for row in games()] == [(first, "")]


def test_a_log_that_begins_with_a_board_does_not_say_who_went_first():
    run("import", EXAMPLES / "ciel.match")
    assert [row["first"] for row in games()] == [""]
