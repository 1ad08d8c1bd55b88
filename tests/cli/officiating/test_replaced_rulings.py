"""Rulings and corrections that replace one another, or that are made while a dispute runs, and who can still appeal."""

import pytest

from tests.cli.by_name import add_cards, fates, log
from tests.cli.officiating.test_penalties import HEAD, SATO, in_force, saved, won_by_kai
from tests.cli_runner import EXAMPLES, run, run_json


@pytest.fixture
def fall(own_folder):
    """The event of an uncertain destruction, in the match `a`."""
    add_cards()
    run("import", log("A has Ogre; B has Sphinx; turn A; attack Ogre Sphinx"))
    return run_json("audit", "a")[0]["destructions"][0]["event"]


def verdicts():
    (result,) = run_json("audit", "a")
    assert [each for each in result["findings"] if each["stands"]] == []
    return fates(result, "by", "basis")


@pytest.mark.parametrize("first", ["it survived", "it destroyed by effect"])
def test_a_later_ruling_on_an_uncertain_verdict_replaces_the_first(fall, first):
    run("ruling", "a", fall, first, *SATO)
    run("ruling", "a", fall, "it destroyed by rule", *HEAD)
    assert verdicts() == [("Sphinx", "rule", "recorded")]
    assert "not destroyed" not in run("why", "a", "Sphinx").stdout
    run("ruling", "a", fall, "it survived", *HEAD)
    assert verdicts() == []


def test_a_call_that_is_ruled_again_during_its_appeal_is_overturned_all_the_same(fall):
    run("dispute", "open", "a", saved("ruling", "a", fall, "it survived", *SATO), "No", "--player", "A")
    run("dispute", "decide", "a", "--uphold", *SATO)
    run("dispute", "appeal", "a")
    run("ruling", "a", fall, "it survived", *SATO)
    said = run("dispute", "decide", "a", "--overturn", *HEAD).stderr
    assert verdicts() == [("Sphinx", "battle", "uncertain")]
    assert "does not say what did happen" in said


def test_a_ruling_that_agrees_with_the_head_judge_stands(fall):
    run("dispute", "open", "a", saved("ruling", "a", fall, "it survived", *SATO), "No", "--player", "A")
    run("ruling", "a", fall, "it destroyed by battle", *SATO)
    run("dispute", "decide", "a", "--overturn", *HEAD)
    assert verdicts() == [("Sphinx", "battle", "recorded")]


def test_a_call_that_the_head_judge_upholds_outweighs_a_floor_judges_change_of_mind(fall):
    run("dispute", "open", "a", saved("ruling", "a", fall, "it survived", *SATO), "No", "--player", "A")
    run("ruling", "a", fall, "it destroyed by battle", *SATO)
    run("dispute", "decide", "a", "--uphold", *HEAD)
    assert verdicts() == []


def test_an_opponent_who_finds_a_penalty_too_light_cannot_use_up_the_appeal_against_it():
    won_by_kai()
    run("dispute", "open", "m", saved("penalty", "m", "Kai", "match-loss", *SATO), "Too light", "--player", "Mio")
    run("dispute", "decide", "m", "--uphold", *SATO)
    run("dispute", "appeal", "m", "--player", "Mio")
    run("dispute", "withdraw", "m")
    run("dispute", "appeal", "m", "--player", "Kai")
    run("dispute", "decide", "m", "--overturn", *HEAD)
    assert in_force() == []


def test_a_card_that_a_correction_destroys_has_the_cause_that_the_judge_gave():
    run("import", EXAMPLES / "ciel.match")
    run("correct", "ciel", 23, "ruled ciel2 survived", *SATO)
    run("correct", "ciel", 32, "ruled ciel2 destroyed by rule", *SATO)
    assert fates(run_json("audit", "ciel", status=None)[0], "by", "basis")[-1] == ("Ciel the Sky", "rule", "recorded")
