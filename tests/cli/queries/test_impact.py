"""`impact` says what it supposes, and answers or refuses in words whatever it is asked."""

from contextlib import suppress

import pytest

from ledger import events as ev
from ledger.errors import Refused
from ledger.store import Ledger
from projections.reports.impact import impact
from tests.cli_runner import EXAMPLES, run, run_json
from tests.logs import match_of

DUEL = "rules ygo\nplayers Kai, Mio\ncard x owner=Kai at=m1 atk=2\ncard y owner=Mio at=m1 atk=1\nturn Kai\nattack x y"


def test_on_a_replay_it_says_what_it_supposes_and_advises_no_rewind():
    run("import", EXAMPLES / "tournament" / "table1.json")
    move = run_json("audit", "table1")[0]["destructions"][0]["event"]
    result = run("impact", "table1", move)
    said = " ".join(result.output.split())
    assert "The record does not show that this move was wrong" in said
    assert "If it had stayed" in said
    assert "Triggers were not checked" in said
    assert not any(claim in said for claim in ("As it should have been", "Should be", "rewind", "no trigger wrongly"))


def test_a_wrong_ruling_that_is_stored_after_the_one_that_outweighs_it():
    """Merged copies can hold them in that order."""
    match = match_of(DUEL)
    move = next(n for n, entry in enumerate(match.entries, 1) if isinstance(entry.event, ev.CardMoved))
    for judge, role, cause in (("Mori", "head-judge", "battle"), ("Sato", "floor-judge", "effect")):
        ruling = ev.RulingMade(
            judge=judge, role=role, at="2026-03-14T10:00:00Z", text="", event=move, call=ev.Call("y", True, (cause,))
        )
        match.entries.append(ev.Entry(ruling, match.last_action + 1))
    result = impact(match, len(match.entries))
    assert (result.finding.event, result.finding.kind) == (len(match.entries), "wrong-ruling")
    assert result.boards[0].differences == []


def test_a_card_that_is_first_named_by_an_impossible_action_is_still_there_without_it():
    match = match_of(
        "rules ygo\nplayers Kai, Mio\ncard x owner=Kai at=hand atk=2\nturn Kai\nattack x Mio\n"
        "card y owner=Mio at=m1 atk=1\nruled y survived\nturn Mio\nattack y Kai"
    )
    result = impact(match)
    assert (result.finding.kind, result.first_impossible) == ("impossible-action", None)
    assert [card.id for card in result.boards[0].should_be.cards] == ["x", "y"]


@pytest.mark.parametrize("example", ["ciel.match", "giant-rat.match", "duel.yrpX", "tournament/table1.json"])
def test_any_event_gets_an_answer_or_a_refusal_even_after_a_rewind(example):
    (stored,) = run_json("--db", "l.db", "import", EXAMPLES / example)
    with Ledger("l.db") as ledger:
        played = ledger.read(stored["match"])
    rewind = ev.Rewound(2, "Sato", "head-judge", "2026-03-14T10:00:00Z")
    for match in (played, ev.Match(played.id, [*played.entries, ev.Entry(rewind, played.last_action + 1)])):
        answers = []
        for event in range(1, len(match.entries) + 1):
            with suppress(Refused):
                answers.append(impact(match, event))
        assert answers
        assert all(answer.boards for answer in answers)
