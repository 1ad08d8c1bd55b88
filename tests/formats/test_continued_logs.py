"""Play that is added to a log which release 1.1 stored."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger import events as ev
from ledger.proof import chain
from projections.reports.impact import impact
from tests.cli.by_name import errors, fates
from tests.cli_runner import run, run_json

EXPORT = Path(__file__).with_name("1.1-by-name") / "export.jsonl"
CHAIN = "chain\n  effect Flood\n  effect Veto\n"


@pytest.fixture(autouse=True)
def stored():
    run("import", EXPORT)


def audit(match):
    return run_json("audit", match, status=None)[0]


def test_a_counter_trap_can_answer_after_a_rewind():
    run("rewind", "effect-3", 9, "--judge", "Sato")
    run("record", "effect-3", stdin=CHAIN)
    result = audit("effect-3")
    assert (errors(result), fates(result, "basis")) == ([], [("Flood", "derived")])
    assert result["games"][0]["life"] == [8000, 4000]
    assert len(run_json("verify", "effect-3")) == 1


def test_a_card_is_read_again_once_and_stored_verdicts_stay():
    before = audit("effect-10")["destructions"]
    run("record", "effect-10", stdin="turn B\n")
    run("record", "effect-10", stdin="turn A\n")
    assert audit("effect-10")["destructions"] == before
    assert run("log", "effect-10").stdout.count("The text of Purge is read again") == 1


def test_an_error_quotes_the_effect_that_was_used():
    run("rewind", "effect-3", 9, "--judge", "Sato")
    said = run("record", "effect-3", stdin="turn B\neffect Flood\n", status=None).stdout
    assert errors(audit("effect-3")) == ["illegal-activation"]
    assert 'Flood says: "Destroy all monsters on the field."' in said


def test_a_trigger_on_the_last_stored_play_blames_nobody():
    run("rewind", "trigger-8", 11, "--judge", "Sato")
    run("record", "trigger-8", stdin='trigger "Trigger H"\n', status=None)
    assert [each for each in audit("trigger-8")["findings"] if each["severity"] == "error" and each["stands"]] == []


def test_a_remark_leaves_the_stored_action_on_its_reading():
    run("record", "effect-10", stdin="ruled Imp destroyed by effect of Purge\n")
    assert errors(audit("effect-10")) == []
    assert "read again" not in run("log", "effect-10").stdout


def test_impact_does_not_charge_a_change_of_rules_to_the_call():
    """Release 1.1 left a Spell where it was, and today it is spent. Here the wrong trigger comes before the Spell."""
    lines = map(json.loads, EXPORT.read_text("utf-8").splitlines())
    payloads = [
        json.dumps(each["entry"]).encode() for each in lines if each["match"] == "trigger-8" and "entry" in each
    ]
    entries = chain.read_entries("m", payloads)
    board, spell, trigger = entries[:7], entries[7:11], entries[11:]
    later = [replace(each, action=trigger[0].action + 1) for each in spell]
    result = impact(ev.Match("m", [*board, *trigger, *later]))
    assert result.finding.kind == "wrong-trigger"
    assert [row for each in result.boards for row in each.differences] == []
