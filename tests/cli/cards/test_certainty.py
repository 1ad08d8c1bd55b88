"""A verdict that unread text or a missing figure could change says so itself, wherever it is shown."""

import csv
from pathlib import Path

import pytest

from tests.cli.by_name import add_cards, audit, errors, fates, log, unread
from tests.cli_runner import run, run_json

RIDDLE = "A has Ogre; B has Imp; B has Sphinx; turn A; attack Ogre Imp; attack Ogre Sphinx"


@pytest.fixture(autouse=True)
def library(own_folder):
    add_cards()


def test_only_the_verdicts_from_the_doubt_to_the_end_of_its_game_are_uncertain():
    result = audit(f"{RIDDLE}; game 2; A has Ogre; B has Imp; turn A; attack Ogre Imp")
    assert fates(result, "basis") == [("Imp", "derived"), ("Sphinx", "uncertain"), ("Imp", "derived")]


def test_settling_the_sentence_makes_the_verdict_certain():
    result = audit(RIDDLE.replace("has Sphinx", "has Sphinx;   ignore unread"))
    assert fates(result, "basis") == [("Imp", "derived"), ("Sphinx", "derived")]


def test_every_output_has_the_basis():
    run("import", log(RIDDLE))
    table = csv.DictReader(run("export", "--table", "destructions", "--format", "csv").stdout.splitlines())
    for rows in (run_json("search"), table):
        assert [row["basis"] for row in rows] == ["derived", "uncertain"]
    assert {row["card"]: row["uncertain"] for row in run_json("totals")} == {"Imp": 0, "Sphinx": 1}
    assert run_json("matches")[0]["uncertain"] == 1
    assert "(1 derived, 1 uncertain)" in run("audit").stdout
    assert "(ygo-battle, uncertain)" in run("log", "a").stdout
    assert "derived" not in run("why", "a", "Sphinx").stdout


def test_a_live_record_says_it_at_once():
    typed = Path(log(RIDDLE)).read_text("utf-8")
    assert "(ygo-battle, uncertain)" in run("record", "live", stdin=typed).stdout


def test_an_answer_that_a_card_was_not_destroyed_is_uncertain_too():
    (ogre,) = run_json("why", log(RIDDLE), "Ogre")
    assert (ogre["destroyed"], ogre["basis"]) == (False, "uncertain")
    assert [each["basis"] for each in ogre["episodes"]] == ["derived", "uncertain"]
    assert "Not certain. It was not destroyed" in run("why", "a.match", "Ogre").stdout
    assert run_json("why", "a.match", "Imp")[0]["basis"] == "derived"


@pytest.mark.parametrize(("call", "after"), [("survived", []), ("destroyed by battle", [("Sphinx", "recorded")])])
def test_a_ruling_settles_an_uncertain_verdict_and_is_no_error(call, after):
    run("import", log(RIDDLE))
    event = run_json("audit", "a")[0]["destructions"][-1]["event"]
    run("ruling", "a", event, f"it {call}", "--judge", "Sato")
    (result,) = run_json("audit", "a")
    assert (fates(result, "basis"), errors(result)) == ([("Imp", "derived"), *after], [])


def test_a_word_that_was_not_understood_makes_verdicts_uncertain():
    result = audit("A has Ogre; B has Imp;   protect self from battle with wobbly monster; turn A; attack Ogre Imp")
    assert fates(result, "basis") == [("Imp", "uncertain")]


def test_unread_zx_text_makes_verdicts_uncertain():
    result = audit("A has Brute on a1; B has Cherub on a2; turn A; attack Brute Cherub", "zx")
    assert fates(result, "basis") == [("Cherub", "uncertain")]


def test_a_trap_that_was_used_and_not_understood_is_listed():
    board = "A has Ogre; B has Backlash set; turn A; attack Ogre B"
    assert (unread(audit(f"{board};   effect Backlash")), unread(audit(board))) == (["Backlash"], [])


def test_a_zx_event_that_was_used_is_listed_and_nobody_is_accused():
    board = "A has Brute on a1; B has Fang; turn B; effect Fang on Brute"
    result = audit(f"{board}; ruled Brute destroyed by effect of Fang", "zx")
    assert (unread(result), errors(result)) == (["Fang"], [])
    assert fates(audit(f"{board};   destroy Brute", "zx"), "basis") == [("Brute", "derived")]


def test_playing_a_continuous_card_that_was_read_leaves_no_doubt():
    assert unread(audit("A has Banner in hand; turn A; effect Banner")) == []


def test_the_unread_cost_of_a_continuous_card_is_listed_only_when_it_is_played():
    assert unread(audit("A has Toll in hand; turn A; effect Toll")) == ["Toll"]
    assert unread(audit("A has Toll; A has Ogre; turn A; attack Ogre B")) == []


def test_a_figure_that_nothing_gives_is_asked_for_and_nobody_is_accused():
    battle = "A has Wraith{}; B has Ogre; turn A; attack Wraith Ogre; ruled Ogre destroyed by battle"
    result = audit(battle.format(""))
    assert (unread(result), errors(result)) == (["Wraith"], [])
    assert "atk=" in result["unread"][0]["text"]
    assert {each["basis"] for each in result["destructions"]} == {"uncertain"}
    given = audit(battle.format(" atk=3000"))
    assert (fates(given, "basis"), unread(given), errors(given)) == ([("Ogre", "derived")], [], [])
    assert errors(audit(battle.format(" atk=0"))) == ["should-have-survived"]


@pytest.mark.parametrize(
    ("lines", "asked"),
    [
        ("A has Ogre; B has Wraith in defense atk=3000; turn A; attack Ogre Wraith", ["def"]),
        ("A has Ogre; B has Wraith set; turn A; attack Ogre Wraith", ["def"]),
        ("A has Wraith; turn A; attack Wraith B", ["atk"]),
        ("A has Cull in hand; B has Wraith; turn A; effect Cull", ["atk"]),
        ("A has Flood in hand; B has Wraith; turn A; effect Flood", []),
        ("A has Ogre; A has Wraith; B has Imp; turn A; attack Ogre Imp", []),
        ("A has Ogre; B has Hoarder; turn A; attack Ogre Hoarder", []),
        ("A has Ogre; A has Drain; B has Wraith; turn A; attack Ogre Wraith", []),
    ],
)
def test_a_figure_is_asked_for_only_where_it_matters(lines, asked):
    texts = " ".join(each["text"] for each in audit(lines)["unread"])
    assert [stat for stat in ("atk", "def") if f"{stat}=" in texts] == asked


def test_a_live_record_asks_for_the_figure_too():
    typed = Path(log("A has Wraith; B has Ogre; turn A; attack Wraith Ogre")).read_text("utf-8")
    assert "(ygo-battle, uncertain)" in run("record", "live", stdin=typed).stdout


LETHAL = "life B 1000; A has Ogre; B has Backlash set; turn A; attack Ogre B;   effect Backlash"


def test_a_win_that_unread_text_could_reverse_waits_for_a_judge():
    run("import", log(LETHAL))
    (found,) = run_json("search", "--finding", "any")
    assert found["kind"] == "uncertain-result" and "A won on life (not certain)" in page()
    run("note", "a", "Both players agree", "--event", found["event"], "--judge", "Sato")
    assert run_json("matches")[0]["to_review"] == 0 and "A won on life (not certain)" not in page()


def page():
    return run("export", "a", "--format", "html").stdout


@pytest.mark.parametrize("lines", [f"{LETHAL}; result A wins", LETHAL.removesuffix(";   effect Backlash")])
def test_a_win_that_is_stated_or_sure_needs_no_judge(lines):
    assert audit(lines)["findings"] == []


def test_two_copies_of_a_card_have_their_unread_sentence_printed_once():
    lines = "A has Sphinx as one; B has Sphinx as two; turn A; attack one two"
    assert run("audit", log(lines)).stdout.count("has not answered its riddle") == 1
