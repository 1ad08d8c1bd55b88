"""A call for a judge on the review list, as a case, and in a search of the chat."""

import json
import re
import shutil
from pathlib import Path

import pytest

from ledger import events as ev
from projections import read_matches
from projections.reports.calls.pasted_lines import PastedLines
from projections.reports.calls.plays import plays_of
from tests.cli.called_duel import WARNING, argued, call, event_with, last_line, opening, store
from tests.cli_runner import EXAMPLES, run, run_json
from tests.ledger.readers.duelingbook.builder import Duel
from tests.organiser import append
from tests.shared import SHARED, needs_shared


def case_of(match="m"):
    (opened,) = run_json("why", match, "--event", event_with("calls a judge", match=match))
    return opened["case"]


def listed():
    return [each["message"] for each in run_json("search", "--finding", "any")]


def test_the_list_says_who_called_why_and_after_which_plays():
    store(argued())
    plays = "Gemini Elf was Summoned; then mio88 activated Storm of Blades; then kai_plays activated Deep Pit."
    line = f"kai_plays called a judge (Ruling) at 1:00, after {plays}"
    assert listed() == [line]
    for brief in (run("audit", "--brief").stdout, run("audit", "m.json", "--brief").stdout):
        assert line in brief and "too late" not in brief
        assert re.search(rf"matchledger why m(\.json)? --event {event_with('calls a judge')}\n", brief)


def test_plays_made_during_the_argument_do_not_push_out_those_that_began_it():
    duel, _, _ = opening()
    for _ in range(4):
        duel.say(0, "wait")
    for name in ("Battle Ox", "Celtic Guardian", "Mystical Elf"):
        duel.summon(1, name, f"M-{len(name) % 5 + 1}", "SS ATK")
    call(duel)
    store(duel)
    assert listed()[0].endswith("Storm of Blades; then kai_plays activated Deep Pit; then Mystical Elf was Summoned.")


def test_a_call_before_any_play_has_a_case():
    duel = Duel().game(0)
    call(duel, 1, "AFK")
    store(duel)
    assert listed() == ["mio88 called a judge (AFK) at 0:12."]
    assert case_of()["lead_up"]["steps"][-1]["text"] == "mio88 calls a judge (AFK)."


def test_the_case_has_the_plays_the_chat_the_board_and_the_cards():
    store(argued())
    said = run("why", "m", "--event", event_with("calls a judge")).stdout
    parts = (
        "kai_plays called a judge (Ruling) at 1:00. It waits for a judge.",
        "0:32  mio88's Gemini Elf is Summoned from the hand to m3",
        "0:36  mio88 activates Storm of Blades from the hand.",
        "0:40  kai_plays activates Deep Pit, Set in s2.",
        "mio88 says: too late for that",
        f"The judge noa_the_judge says: {WARNING}",
        "mio88: 8000 life",
        "| When your opponent Summons a monster: Destroy it",
    )
    assert [said.index(part) for part in parts] == sorted(said.index(part) for part in parts)
    assert "\x1b" not in said


def test_a_call_about_slow_play_shows_the_wait():
    duel, _, _ = opening()
    duel.play("Left duel", 1, "Lost connection")
    duel.second += 200
    call(duel, 0, "AFK")
    store(duel)
    steps = {step["kind"]: step["text"] for step in case_of()["lead_up"]["steps"]}
    assert "3:24 waiting for mio88" in steps["wait"] and steps["signal"] == "mio88 lost their connection."


@pytest.mark.parametrize(
    ("message", "plays"),
    [
        ("{summon}", ["is Summoned"]),
        ("{cut}", ["is Summoned"]),
        ("look {trap} so?", ["activates Deep Pit"]),
        ("{cut}{trap}", ["is Summoned", "activates Deep Pit"]),
        ("{trap}\n{summon}", ["activates Deep Pit", "is Summoned"]),
        ('[0:32] mio88: Normal Summoned "Gemi', ["is Summoned"]),
        ('[0:33] Normal Summoned "Gemini Elf"', ["is Summoned"]),
        ("[0:28] Entered Main Phase 1", ["Main Phase 1"]),
        ("[0:32]", ["is Summoned"]),
        ('[0:32] Normal Summoned "Battle Ox" from hand (1/5) to M-3', [None]),
        ('[0:32] Declared effect of "Gemini Elf" in M-3', [None]),
        ('[0:12] Normal Summoned "Gemini Elf"', [None]),
        ('[1:16] Sent "Gemini Elf" from M-3 to GY', [None]),
        ("we started at 0:32, and it is 10:45 now", []),
    ],
)
def test_each_pasted_line_is_linked_to_its_play_and_a_false_one_to_none(message, plays):
    duel = argued(message)
    store(duel)
    (line,) = case_of()["lead_up"]["chat"]
    assert [each["event"] for each in line["pieces"] if each["is_pasted"]] == [p and event_with(p) for p in plays]
    assert "".join(each["text"] for each in line["pieces"]) in [play.get("message") for play in duel.plays]


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_pasted_play_is_in_question_however_long_ago_it_was(when):
    duel, summon, _ = opening()
    for _ in range(60):
        duel.declare(1, "Storm of Blades")
    for act in (lambda: duel.say(0, summon), lambda: call(duel))[:: 1 if when == "before" else -1]:
        act()
    store(duel)
    case = case_of()
    first = case["lead_up"]["steps"][0]
    assert (first["event"], first["quoted"], case["cards"][0]["name"]) == (event_with("is Summ"), True, "Gemini Elf")
    assert listed()[0].endswith("after Gemini Elf was Summoned.") == (when == "before")


def test_two_plays_of_one_second_are_told_apart():
    duel, _, _ = opening()
    lines = []
    for act in (lambda: duel.declare(1, "Gemini Elf"), lambda: duel.send(1, "Gemini Elf")):
        duel.second = 100
        act()
        lines.append(last_line(duel))
    duel.say(0, "".join(lines))
    call(duel)
    store(duel)
    linked = [each["event"] for each in case_of()["lead_up"]["chat"][0]["pieces"]]
    assert linked == [event_with("activates Gemini Elf"), event_with("from m3 to the Graveyard")]


@needs_shared
def test_the_lines_of_real_logs_find_their_own_plays():
    found = []
    for file in sorted((SHARED / "replays/duelingbook").glob("*.json")):
        (match,), site = read_matches(file), json.loads(file.read_bytes())["plays"]
        plays = plays_of(match)
        lines = PastedLines(plays)
        for place in {match.entries[play.number - 1].place for play in plays if play.kind != "chat"}:
            log, (minutes, seconds) = site[place].get("log"), divmod(site[place]["seconds"], 60)
            if isinstance(log, dict) and log.get("public_log"):
                (piece,) = lines.pieces(f"[{minutes}:{seconds:02}] {log['public_log']}", len(match.entries) + 1)
                found.append(bool(piece.event) and match.entries[piece.event - 1].place == place)
    print(f"{sum(found):,} of {len(found):,}")
    assert sum(found) > 0.995 * len(found) > 20_000


def test_cancelled_calls_come_last_and_calls_cut_off_no_finding(monkeypatch):
    monkeypatch.setattr("cli.audit.MOST_REVIEW_ITEMS", 3)
    duel, _, _ = opening()
    call(duel, 1, "AFK")
    duel.play("Cancel call", 1, "Cancelled the judge call")
    call(duel)
    call(duel)
    store(duel, "a")
    Path("z.match").write_text("rules ygo\nplayers Kai, Mio\nresult Kai wins\n", "utf-8")
    run("import", "z.match")
    run("penalty", "z", "Kai", "game-loss", "--judge", "Sato")

    def kinds():
        return re.findall(r"(?m)^  ([a-z ]+), [az], event", run("audit", "--brief").stdout)

    assert kinds() == ["judge call", "judge call", "result to check", "cancelled call"]
    assert [each["cancelled"] for each in run_json("search", "--finding", "any")] == [False, False, False, True]
    append("a", ev.JudgeCalled(0), ev.JudgeCalled(1))
    assert kinds() == [*["judge call"] * 3, "result to check"]
    assert "Not shown: 1 judge call, 1 cancelled call." in run("audit", "--brief").stdout


def test_the_printed_command_records_a_warning_and_the_case_then_says_so():
    store(argued())
    why = ("why", "m", "--event", event_with("calls a judge"))
    (reason,) = re.findall(r"matchledger penalty m PLAYER warning --reason .(.*). --judge", run(*why).stdout)
    run("penalty", "m", "mio88", "warning", "--reason", reason, "--judge", "Sato")
    assert "a warning for mio88" in run(*why).stdout and "To record it" not in run(*why).stdout


def test_the_chat_is_searched_as_text_and_a_line_opens_beside_its_plays():
    store(argued("I said 100% NO", "Take  Back?"))
    store(argued("take back, please"), "other")
    run("file", "other", "--round", "2")
    assert [each["match"] for each in run_json("search", "--chat", "take", "back")] == ["m", "other"]
    assert [each["match"] for each in run_json("search", "--chat", "take back", "--round", "2")] == ["other"]
    assert [each["text"] for each in run_json("search", "--chat", "%")] == ["I said 100% NO"]
    assert "no line of chat fits" in run("search", "--chat", "' OR 1=1 --").stderr
    line = run_json("search", "--chat", "warning")[0]
    assert (line["speaker"], line["judge"], line["event"]) == ("noa_the_judge", True, event_with(WARNING))
    assert "activates Deep Pit" in run("why", "m", "--event", line["event"]).stdout
    assert run_json("search", "take back") == []


@pytest.mark.parametrize("release", ["1", "1.1"])
def test_a_call_that_an_earlier_release_stored_has_the_same_case(release):
    shutil.copyfile(Path(__file__).parents[2] / "formats" / release / "ledger.db", "old.db")
    run("import", EXAMPLES / "tournament/table2.json")
    old, new = (run_json(*db, "why", "table2", "--event", 101)[0]["case"] for db in (("--db", "old.db"), ()))

    def shown(case):
        text = json.dumps([case[part] for part in ("heading", "lead_up", "judge_lines")], ensure_ascii=False)
        return text.replace(case["players"][0], "A").replace(case["players"][1], "B")

    assert shown(old) == shown(new) and "damage step" in shown(old)
    assert old["board"]["cards"] == new["board"]["cards"]
    assert [card["name"] for card in old["cards"]] == [card["name"] for card in new["cards"]]
    # Release 1 stored no card text.
    assert ("700 ATK" in old["cards"][0].get("text", "")) == (release != "1")
