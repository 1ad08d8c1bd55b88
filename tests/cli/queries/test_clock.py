"""The duel clock, as `log` and the tables show it."""

import csv
import io
from pathlib import Path

import pytest

from projections.model.duel_clock import second_of
from tests.cli_runner import EXAMPLES, run, run_json
from tests.ledger.readers.duelingbook.builder import Duel

KAI, MIO = 0, 1
# Each step is a pause in seconds, or a play of the site with who made it.
THINKS, OK = ("Thinking", MIO), ("Good", MIO)
CALL, JUDGE = ("Call admin", KAI), ("Add watcher", "Sato")
DROPS, RETURNS = ("Left duel", MIO), ("Rejoin duel", MIO)
CHAT = ("Duel message", KAI)


def after_a_summon(*steps):
    """Kai has the turn and Summons at 0:12, and then these steps follow with no time of their own."""
    duel = Duel().game()
    duel.summon(KAI, "Battle Ox")
    for step in steps:
        if isinstance(step, int):
            duel.second += step
        else:
            duel.second -= 4
            duel.play(*step, admin=1, message="Any response?")
    return duel


def saved(duel):
    Path("duel.json").write_bytes(duel.data())
    return "duel.json"


def waits_of(duel, *options):
    waits = [told["wait"] for told in run_json("log", saved(duel), *options) if told["wait"]]
    assert all(sum(part["seconds"] for part in wait["parts"]) == wait["seconds"] for wait in waits)
    return [[tuple(part.values()) for part in wait["parts"]] for wait in waits]


def table(name, *arguments):
    text = run("export", *arguments, "--format", "csv", "--table", name).stdout
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def unknown(seconds):
    return "unknown", None, seconds


WAITS = {
    "just under a minute": ((59, OK), []),
    "having the turn is no sign": ((60, ("Enter BP", KAI)), [[unknown(60)]]),
    "making the next play is no sign": ((90, OK), [[unknown(90)]]),
    "thinking": ((10, THINKS, 80, OK), [[unknown(10), ("thinking", MIO, 80)]]),
    "the other player went on": ((THINKS, 90, ("Enter BP", KAI)), [[unknown(90)]]),
    "both were thinking": ((("Thinking", KAI), 5, THINKS, 85, OK), [[unknown(90)]]),
    "a question came first": ((CHAT, 5, THINKS, 85, OK), [[unknown(90)]]),
    "chat came later": ((THINKS, 70, ("View GY", MIO), 5, CHAT, 15, OK), [[("thinking", MIO, 70), unknown(20)]]),
    "the opponent's connection failed": ((THINKS, 80, ("Left duel", KAI), ("Rejoin duel", KAI), OK), [[unknown(80)]]),
    "the record stops": ((THINKS, 90, ("View GY", KAI)), [[unknown(90)]]),
    "prodding does not hide it": ((THINKS, 30, ("Good", KAI), 30, ("Good", KAI), 30, OK), [[("thinking", MIO, 90)]]),
    "an answer ends it": ((40, OK, 40, ("Enter BP", KAI)), []),
    "a judge": (
        (THINKS, 20, CALL, 100, JUDGE, 50, ("Remove watcher", "Sato"), 7, OK),
        [[("thinking", MIO, 20), ("call", None, 100), ("judge", None, 50), unknown(7)]],
    ),
    "thinking during a call": ((CALL, THINKS, 90, OK), [[("call", None, 90)]]),
    "a cancelled call": ((CALL, 30, ("Cancel call", KAI), 40, OK), [[("call", None, 30), unknown(40)]]),
    "whoever pauses is not blamed": ((("Pause game", MIO), 90, ("Resume game", MIO), OK), [[("pause", None, 90)]]),
    "a lost connection": ((5, DROPS, 70, RETURNS, 5, OK), [[unknown(10), ("away", MIO, 70)]]),
    "both are away": ((DROPS, ("Left duel", KAI), 70, RETURNS, OK), [[("away", None, 70)]]),
    "a return that is not recorded": ((DROPS, OK, 70, ("Enter BP", KAI)), [[unknown(70)]]),
    "the turn is not taken up": ((("End turn", KAI), 75, ("Start turn", MIO)), [[("turn", MIO, 75)]]),
    "permission": ((("Permission event", KAI), 75, ("Permission granted", MIO)), [[("permission", MIO, 75)]]),
    "siding": (
        (("Admit defeat", MIO), ("Siding",), 40, ("Done siding", MIO), 65, ("Done siding", KAI), ("Begin next duel",)),
        [[("siding", None, 40), ("siding", KAI, 65)]],
    ),
    "the match is over": ((("Admit defeat", MIO), DROPS, 600, ("Left duel", KAI)), []),
}


@pytest.mark.parametrize(("steps", "expected"), WAITS.values(), ids=WAITS)
def test_a_wait_names_a_player_only_where_the_record_shows_one(steps, expected):
    assert waits_of(after_a_summon(*steps)) == expected


def test_a_stolen_monster_is_moved_by_its_new_controller():
    duel = after_a_summon()
    duel.move("Move", KAI, "Battle Ox", "M2-1")
    duel.play("Thinking", KAI)
    duel.second += 90
    duel.send(MIO, "Battle Ox")
    assert waits_of(duel) == [[unknown(98)]]


@pytest.mark.parametrize("kind", ["Banish", "Target card"])
def test_a_play_with_the_opponents_card_is_not_taken_for_theirs(kind):
    duel = after_a_summon()
    duel.send(KAI, "Battle Ox")
    duel.play("Thinking", KAI)
    duel.second += 90
    card = duel.find(KAI, "Battle Ox", "GY") if kind == "Banish" else duel.find(KAI, "Mystical Elf", "hand")
    duel.play(kind, MIO, f'Picked "{card.name}"', id=card.handle, card=card.face())
    assert waits_of(duel) == [[unknown(98)]]


def two_turns():
    duel = after_a_summon(10, THINKS, 80, OK, 18, ("End turn", KAI), 20, ("Start turn", MIO), CALL, 100, JUDGE, 20)
    duel.summon(MIO, "Gemini Elf")
    duel.declare(MIO, "Gemini Elf")
    duel.concede(KAI)
    return duel


def test_the_log_has_times_turns_waits_and_shares():
    for command in (["log"], ["export", "--format", "text"]):
        text = run(*command, saved(two_turns())).stdout
        assert "  0:12    Battle Ox" in text
        # The 20 seconds that Mio took to start the next turn are not Kai's.
        assert "  0:08  Turn 1: kai_plays. It lasts 1:52." in text
        assert "  2:20  Turn 2: mio88. It lasts 2:12." in text
        assert (
            "No play for 1:30, from 0:12: 0:10 with no sign of who was waited for; "
            "1:20 waiting for mio88, who had asked for time to think."
        ) in text
        assert "kai_plays had 1 turn, lasting 1:52, or 0:32 without 1:20 of long waits" in text
        assert "opponent: 20% of the time played. The long waits have 1:20 of waiting for mio88." in text


def test_the_tables_have_the_clock():
    file = saved(two_turns())
    events = table("events", file)
    assert [row["second"] for row in events] == [str(told["second"] or "") for told in run_json("log", file)]
    assert [row["turn_seconds"] for row in events if row["turn_seconds"]] == ["112", "132"]
    assert [row["wait_seconds"] for row in events if row["wait"]] == ["90", "124"]
    shares = [(r["turn_seconds"], r["held_up_seconds"], r["waited_for_seconds"]) for r in table("matches", file)]
    assert shares == [("112", "80", "0"), ("132", "124", "80")]
    assert [(row["type"], row["second"]) for row in table("rulings", file)] == [("judge-called", "140")]
    assert [row["second"] for row in table("cards", file)] == ["12", "264"]


def test_a_destruction_has_its_time():
    duel = Duel().game(decks=(["Storm of Blades"], []))
    duel.summon(MIO, "Gemini Elf")
    duel.activate(KAI, "Storm of Blades")
    duel.send(MIO, "Gemini Elf")
    assert [row["second"] for row in table("destructions", saved(duel))] == ["20"]


@pytest.mark.parametrize("file", ["duel.yrpX", "ciel.match"])
def test_other_sources_have_no_clock(file):
    lines = run_json("log", EXAMPLES / file)
    assert {(told["second"], told["turn_seconds"], told["wait"]) for told in lines} == {(None, None, None)}
    assert {row["turn_seconds"] for row in table("matches", EXAMPLES / file)} == {""}
    assert run("log", EXAMPLES / file).stdout.startswith(f"    1    {lines[0]['text']}")


@pytest.mark.parametrize("view", ["public", "kai_plays", "mio88"])
def test_a_view_shows_neither_when_chat_was_sent_nor_by_whom(view):
    def seen(chat, at):
        file = saved(after_a_summon(THINKS, 70, ("View GY", MIO), at, chat, 30 - at, OK, at, chat))
        kinds = ("jsonl", "csv", "text", "html")
        return [run("export", file, "--format", kind, "--view", view).stdout for kind in kinds]

    assert seen(CHAT, 5) == seen(("Duel message", MIO), 25) == seen(("Watcher message", "Noa"), 1)


def test_every_viewer_gets_the_same_waits():
    assert waits_of(two_turns()) == waits_of(two_turns(), "--view", "public") != []


def test_what_a_judge_adds_has_no_time_and_changes_none():
    run("import", saved(two_turns()))
    before = run_json("log", "duel")
    run("rewind", "duel", next(told["event"] for told in before if told["second"] == 12), "--judge", "Sato")
    *after, rewind = run_json("log", "duel")
    assert rewind["second"] is None
    for field in ("second", "turn_seconds", "wait"):
        assert [told[field] for told in after] == [told[field] for told in before]


def test_a_clock_that_runs_backwards_or_is_missing_gives_no_negative_length():
    duel = after_a_summon(500, OK, -400, ("End turn", KAI), -100, ("Start turn", MIO), -5, OK, ("Enter BP", MIO))
    del duel.plays[-1]["seconds"]
    assert [told["turn_seconds"] for told in run_json("log", saved(duel)) if told["type"] == "turn-started"] == [504, 0]


@pytest.mark.parametrize(
    ("time", "second"), [("4:47", 287), ("[72:05]", 4325), ("4:47]", 287), ("1:12:05", 4325), ("4:7", None), ("", None)]
)
def test_a_time_is_read_as_players_write_it(time, second):
    assert second_of(time) == second
