"""Logs on which releases 1.0 and 1.1 differ from today's rules, as those releases exported them. Never remake them."""

from pathlib import Path

import pytest

from tests.cli_runner import run, run_json

STORED = Path(__file__).with_name("earlier-rules")


@pytest.fixture(autouse=True)
def stored(own_folder):
    run("import", STORED / "1.0.jsonl", STORED / "1.1.jsonl")


def audit(match, *options):
    return run_json("audit", match, *options, status=None)[0]


def findings(match, *options):
    return [f"{each['severity']} {each['kind']}" for each in audit(match, *options)["findings"]]


@pytest.mark.parametrize(
    ("match", "destroyed", "today"),
    [
        ("redirect", ["wolf battle banished", "cub battle graveyard"], ["wolf goes to the Graveyard"]),
        ("trap-monster", ["golem battle banished"], ["golem goes to the Graveyard"]),
        ("damage", ["cub battle graveyard"], ["Kai takes 1000 less damage"]),
        ("order", ["wolf effect graveyard", "idol effect graveyard"], ["wolf is not destroyed", "cub is destroyed"]),
        ("mandatory", ["cub effect graveyard"], ["cub is not destroyed", "imp is destroyed"]),
        ("unaffected", ["imp unknown graveyard"], ["imp is not destroyed", "cub is destroyed"]),
        ("safe", ["cub effect graveyard"], ["cub is not destroyed", "imp goes to banishment"]),
        ("blocked", ["ward effect graveyard"], ["cub is destroyed"]),
    ],
)
def test_a_stored_consequence_that_differs_is_a_note(match, destroyed, today):
    result = audit(match)
    assert [f"{each['card']['id']} {each['by']} {each['to']}" for each in result["destructions"]] == destroyed
    assert findings(match) == ["note earlier-release"] * len(today)
    for finding, words in zip(result["findings"], today, strict=True):
        assert f"no player is at fault. By today's rules, {words}" in finding["message"]
    assert "the table" not in str([result["findings"], result["destructions"]])


@pytest.mark.parametrize(
    ("match", "found"),
    [
        ("wrong-damage", ["error wrong-life"]),
        ("wrong-loser", ["error should-have-survived"]),
        ("wrong-place", ["error wrong-destination"]),
        ("wrong-survivor", ["error should-have-been-destroyed"]),
        ("wrong-survivor-later", ["error should-have-been-destroyed"]),
        ("redirect-and-wrong-cause", ["note earlier-release", "error wrong-ruling"]),
    ],
)
def test_a_wrong_call_by_the_table_stays_an_error(match, found):
    assert findings(match) == found


@pytest.mark.parametrize(
    ("match", "found"),
    [("unaffected-and-trigger", "note wrong-trigger"), ("damage-and-sighting", "note departs-from-sighting")],
)
def test_nobody_is_blamed_for_a_line_that_rests_on_the_difference(match, found):
    assert set(findings(match)) == {"note earlier-release", found}


@pytest.mark.parametrize(
    ("match", "found"),
    [
        ("face-down", "error face-down-effect"),
        ("fallen-winner", "error wrong-trigger"),
        ("late-trigger", "note wrong-trigger"),
        ("replay", "note replay"),
        ("unknown-tag", "note unknown-tag"),
    ],
)
def test_a_stated_line_is_checked_by_today_s_rules(match, found):
    assert findings(match) == [found]


def test_no_moment_of_a_differing_action_shows_an_error():
    for event in range(1, audit("order")["events"] + 1):
        assert not [each for each in findings("order", "--as-of", event) if each.startswith("error")]


def test_refereeing_it_afresh_gives_today_s_consequences():
    assert audit("damage")["games"][0]["life"] == [6000, 8000]
    assert audit("damage", "--rules", "ygo")["games"][0]["life"] == [7000, 8000]
