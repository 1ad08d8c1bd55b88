"""A call for a judge on the review list, as a case, and in a search of the chat."""

import json
import re
import shutil
from collections import Counter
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


def links_of(line):
    return [each["events"] for each in case_of()["lead_up"]["chat"][line]["pieces"]]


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
    assert listed()[0].endswith("then kai_plays activated Deep Pit; then 3:28 with no play.")


def test_the_case_has_the_waits_of_the_whole_match():
    duel, _, _ = opening()
    duel.play("Thinking", 1, "Thinking")
    duel.second += 100
    for _ in range(100):
        duel.declare(1, "Gemini Elf")
    call(duel, 0, "AFK")
    store(duel)
    said = run("why", "m", "--event", event_with("calls a judge")).stdout
    assert "1:44 waiting for mio88, who had asked" in said and "mio88 had 1 turn" in said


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
        ("[0:32] Normal Summoned “Gemini Elf”", ["is Summoned"]),
        ("[0:32] Normal Summoned “Battle Ox”", [None]),
        ('[0:32] mio88 Normal Summoned "Gemini Elf"', ["is Summoned"]),
        ('[0:40] mio88: Activated Set "Deep Pit" in S-2', [None]),
        ('[0:12] Set card from hand (1/5) to S-2 and you said "ok"', ["is Set"]),
        ("[0:32] Stopped viewing GY{trap}", ["activates Deep Pit"]),
        ("at [0:32] you had not passed", []),
    ],
)
def test_each_pasted_line_is_linked_to_its_play_and_a_false_one_to_none(message, plays):
    duel = argued(message)
    store(duel)
    (line,) = case_of()["lead_up"]["chat"]
    linked = [each["events"] for each in line["pieces"] if each["is_pasted"]]
    assert linked == [[event_with(play)] if play else [] for play in plays]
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
    assert links_of(0) == [[event_with("activates Gemini Elf")], [event_with("from m3 to the Graveyard")]]


def test_a_line_that_fits_both_players_is_linked_to_both_unless_it_names_one():
    duel, _, _ = opening()
    for seat in (1, 0):
        duel.second = 96
        duel.play("Good", seat, "Signaled OK")
    duel.say(0, "[1:40] Signaled OK [1:40] mio88: Signaled OK")
    call(duel)
    store(duel)
    mio, kai = (event_with(f"{name} signalled OK") for name in ("mio88", "kai_plays"))
    assert links_of(0) == [[mio, kai], [mio]]
    assert f"(event {mio} or {kai})" in run("why", "m", "--event", event_with("calls a judge")).stdout


def test_two_sets_of_one_second_are_told_apart_by_their_zones():
    duel, lines = Duel().game(0, (["Deep Pit", "Hush"], [])), []
    for name, zone in (("Deep Pit", "S-2"), ("Hush", "S-4")):
        duel.second = 20
        duel.set(0, name, zone)
        lines.append(last_line(duel))
    duel.say(1, "".join(lines))
    call(duel)
    store(duel)
    assert links_of(0) == [[event_with("Deep Pit is Set")], [event_with("Hush is Set")]]


def test_a_pasted_line_of_chat_is_linked_whatever_follows_it():
    store(argued("go ahead", '[0:44] "go ahead" is what you said'))
    assert links_of(1) == [[event_with("go ahead")]]


@needs_shared
def test_the_lines_of_real_logs_find_their_own_plays():
    found = Counter()
    for file in sorted((SHARED / "replays/duelingbook").glob("*.json")):
        (match,), site = read_matches(file), json.loads(file.read_bytes())["plays"]
        plays = plays_of(match)
        lines = PastedLines(plays, match.opened.players)
        for place in {match.entries[play.number - 1].place for play in plays if play.kind != "chat"}:
            log, (minutes, seconds) = site[place].get("log"), divmod(site[place]["seconds"], 60)
            if isinstance(log, dict) and log.get("public_log"):
                (piece,) = lines.pieces(f"[{minutes}:{seconds:02}] {log['public_log']}", len(match.entries) + 1)
                places = [match.entries[event - 1].place for event in piece.events]
                found[
                    "alone" if places == [place] else "among" if place in places else "wrong" if places else "none"
                ] += 1
    print(found)
    assert found["alone"] > 0.99 * found.total() > 20_000 and found["wrong"] + found["none"] < 10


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
    # "It was taken back" would seem to speak of the last play.
    assert "activated Deep Pit. The call was cancelled at event" in listed()[-1]
    append("a", ev.JudgeCalled(0), ev.JudgeCalled(1))
    assert kinds() == [*["judge call"] * 3, "result to check"]
    assert "Not shown: 1 judge call, 1 cancelled call." in run("audit", "--brief").stdout


def printed_warning():
    """Stores a duel, and gives the command that its case prints to record the warning."""
    store(argued())
    said = run("why", "m", "--event", event_with("calls a judge")).stdout
    (reason,) = re.findall(r"matchledger penalty m PLAYER warning --reason .(.*). --judge", said)
    return "penalty", "m", "mio88", "warning", "--reason", reason, "--judge"


def test_the_printed_command_records_a_warning_once_and_the_case_then_says_so():
    run(*(record := printed_warning()), "Sato")
    said = run("why", "m", "--event", event_with("calls a judge")).stdout
    assert "a warning for mio88" in said and "To record it" not in said
    assert "Sato has recorded that warning already" in run(*record, "Mori", status=2).stderr


def test_a_warning_that_two_judges_recorded_in_two_copies_counts_once():
    record = printed_warning()
    run("--db", "other.db", "import", "m.json")
    run(*record, "Sato")
    run("--db", "other.db", *record, "Mori")
    run("--db", "other.db", "export", "m", "-o", "other.jsonl")
    run("import", "other.jsonl")
    (given,) = run_json("penalties")
    run("ruling", "m", given["event"], "--retract", "--judge", "Sato")
    assert run_json("penalties") == []
    run(*record, "Mori")
    assert len(run_json("penalties")) == 1


def test_no_precedent_is_offered_whose_citation_would_give_away_a_set_card():
    duel = Duel().game(0, (["Hush", "Gust"], []))
    duel.set(0, "Hush", "S-2")
    duel.activate(0, "Gust")
    call(duel)
    duel.activate(0, "Hush")
    store(duel)
    (opened,) = run_json("why", "m", "--event", event_with("calls a judge"))
    assert opened["precedents"]["cards"] == ["Gust"]
    assert [card["name"] for card in opened["case"]["cards"]] == ["Gust", "Hush"]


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
