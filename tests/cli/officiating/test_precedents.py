"""A ledger's decisions as precedents, and the citations that decisions store."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.cli.called_duel import argued, event_with, store
from tests.cli.cards.official_qa import cards_with_ids, ids, qa_zip
from tests.cli_runner import run, run_json

LOG = """\
rules ygo
players {}
{first} has "Sudden Squall" in hand
{second} has "Barrow Mole"
{second} has "Warding Bell" set
turn {first}
effect "Sudden Squall" on "Barrow Mole"
"""
SATO, MORI = ("--judge", "Sato"), ("--judge", "Mori", "--head-judge")
CITED = "Cites OCG ruling 12 of 2024-05-01, “「Sudden Squall」で破壊された「Barrow Mole」の効果は？” (https://"


def set_up(*db):
    """Two tables. Gives the events at which the Mole is destroyed and the hidden Bell is declared."""
    run("cards", "add", cards_with_ids(), qa_zip())
    for name, first, second in (("one", "Kai", "Mio"), ("two", "Aoi", "Ren")):
        Path(f"{name}.match").write_text(LOG.format(f"{first}, {second}", first=first, second=second), "utf-8")
        run(*db, "import", f"{name}.match")
    log = run_json(*db, "log", "one")
    bell = next(each["event"] for each in log if "Warding Bell" in each["text"])
    return next(each["event"] for each in log if each["how"] == "destroy"), bell


@pytest.fixture
def events(own_folder):
    return set_up()


def rule(match, event, text="it does not trigger", *more, judge=SATO):
    return f"{match}:{run_json('ruling', match, event, text, *judge, *more)[0]['first']}"


def decide(*how, judge=SATO):
    return f"one:{run_json('dispute', 'decide', 'one', *how, *judge)[0]['first']}"


def decided(*cards):
    return [each for each in ids(*cards) if isinstance(each, str)]


def test_decisions_come_first_and_the_closest_of_them_first(events):
    both, bell = rule("one", events[0]), rule("two", events[1], "it was Set this turn")
    assert ids("Warding Bell", "Barrow Mole", "Sudden Squall")[:3] == [both, bell, 12]
    found = run_json("precedents", "Sudden Squall")[0]
    assert (found["source"], found["match"], found["origin"]) == ("ledger", "one", "Decided in one")
    assert "Barrow Mole" in found["question"] and "it does not trigger" in found["answer"]
    assert decided("Hungry Fog") == []


def test_a_card_that_the_judge_names_is_among_its_cards(events):
    made = rule("one", events[0], "Warding Bell came too late")
    assert decided("Warding Bell") == [made]


def test_a_decision_needs_no_library(events):
    made = rule("one", events[0])
    shutil.rmtree(os.environ["MATCHLEDGER_HOME"])
    assert ids("barrow mole") == ids("90000020") == [made]


def test_a_retracted_or_replaced_ruling_is_none(events):
    rule("one", events[0], "it destroyed by battle")
    later = rule("one", events[0], "it destroyed by effect")
    assert decided("Barrow Mole") == [later]
    gone = rule("two", events[0])
    run("ruling", "two", gone[4:], "--retract", *SATO)
    assert decided("Barrow Mole") == [later]
    assert (
        "no ruling or decision that is in force" in run("ruling", "one", 1, "x", "--cite", gone, *SATO, status=2).stderr
    )


def test_only_the_decision_in_force_is_one(events):
    ruled = rule("one", events[0])
    run("dispute", "open", "one", ruled[4:], "It does", "--player", "Mio")
    assert run_json("precedents", "Barrow Mole")[0]["origin"].endswith("under dispute")
    upheld = decide("--uphold")
    run("dispute", "appeal", "one")
    assert decided("Barrow Mole") == [upheld, ruled]
    assert run_json("precedents", "Barrow Mole")[0]["origin"].endswith("under appeal")
    final = decide("--overturn", judge=MORI)
    assert decided("Barrow Mole") == [final]


def test_a_citation_outlives_the_library_an_export_and_a_merge(events):
    run("export", "one", "-o", "before.jsonl")
    run("--db", "other.db", "import", "before.jsonl")
    run("--db", "other.db", "note", "one", "apart", *SATO)
    rule("one", events[0], "it does not trigger", "--cite", "12")
    run("dispute", "open", "one", events[0], "It does", "--player", "Mio")
    decide("--uphold", "--cite", "12")
    shutil.rmtree(os.environ["MATCHLEDGER_HOME"])
    run("export", "one", "-o", "after.jsonl")
    for _ in range(2):
        run("--db", "other.db", "import", "after.jsonl")
    assert run("--db", "other.db", "log", "one").stdout.count(CITED) == 2
    (case,) = run_json("--db", "other.db", "dispute", "show", "one")
    assert case["dispute"]["decision"]["cites"]["answer"].startswith("発動できません。")
    assert run("log", "one", "--view", "public").stdout.count(CITED) == 2
    run("--db", "other.db", "verify")


@pytest.mark.parametrize(
    ("cited", "cause"),
    [("99", "no official ruling 99"), ("Mole", "MATCH:EVENT"), ("two:1", "in force"), ("no:1", "no")],
)
def test_what_cannot_be_cited_stores_nothing(events, cited, cause):
    before = run("log", "one").stdout
    assert cause in run("ruling", "one", events[0], "x", "--cite", cited, *SATO, status=2).stderr
    assert run("log", "one").stdout == before


def everything_shown(*how):
    said = ""
    for form in ("html", "text", "jsonl"):
        run("export", "one", *how, "--format", form, "-o", "shown", "--overwrite")
        said += Path("shown").read_text("utf-8")
    return said + json.dumps(run_json("log", "one", "--view", "Kai"), ensure_ascii=False)


@pytest.mark.parametrize("how", [("--view", "Kai"), ("--view", "public"), ("--anonymise",)])
def test_a_cited_decision_tells_nothing_of_its_match_to_others(events, how):
    earlier = rule("two", events[0], "Ren bluffed")
    run("dispute", "open", "one", events[0], "It does", "--player", "Mio")
    decide("--uphold", "--cite", earlier)
    assert f"Cites the decision {earlier}" in (whole := run("log", "one").stdout) and "Ren bluffed" in whole
    said = everything_shown(*how)
    assert "Cites an earlier decision" in said and "bluffed" not in said and earlier not in said


def test_a_ruling_that_is_cited_on_a_hidden_card_does_not_give_it_away(events):
    rule("one", events[1], "it may stay", "--cite", "14")
    run("dispute", "open", "one", events[1], "It may not", "--player", "Kai")
    decide("--uphold", "--cite", "14")
    said = everything_shown("--view", "Kai")
    assert "Cites an OCG ruling" in said and "Warding Bell" not in said and "fid=14" not in said
    assert run("log", "one", "--view", "Mio").stdout.count("OCG ruling 14") == 2


def test_the_case_file_has_the_precedents_and_what_was_cited(events):
    earlier = rule("two", events[0])
    run("dispute", "open", "one", events[0], "Warding Bell answered it", "--player", "Mio")
    decide("--uphold", "--cite", "12")
    (case,) = run_json("dispute", "show", "one")
    assert [each["id"] for each in case["precedents"]["rows"]] == [earlier, 12, 14, 11, 13]
    assert f"Precedents\n  Decision {earlier}. Decided in two" in run("dispute", "show", "one").stdout
    Path(os.environ["MATCHLEDGER_HOME"], "cards.sqlite").write_bytes(b"damaged" * 100)
    shown = run("dispute", "show", "one")
    assert "A  発動できません。" in shown.stdout and "is damaged" in shown.stderr


@pytest.mark.parametrize("on", ["calls a judge", "you skipped my window"])
def test_a_ruling_on_a_call_is_about_the_plays_before_it_and_keeps_the_chat_out(on):
    store(argued(), "m")
    store(argued("another table"), "n")
    made = rule("m", event_with(on), "the Trap was in time")
    (found,) = run_json("precedents", "Deep Pit")
    assert found["id"] == made and "Storm of Blades" in found["question"] and on not in json.dumps(found)
    assert f"Decision {made}" in run("why", "n", "--event", event_with("calls a judge", match="n")).stdout
