"""The outcomes at the top of the page, and which ruling is shown as in force."""

import pytest
from msgspec.structs import replace

from ledger import events as ev
from projections.exports.page import render_page
from tests.cli_runner import EXAMPLES, run
from tests.projections.exports.page.drawn import event_shown, match_named, page_of

SATO, MORI = ("--judge", "Sato"), ("--judge", "Mori", "--head-judge")


def test_a_player_sees_the_decision_and_every_penalty(visit):
    run("import", EXAMPLES / "ciel.match")
    run("penalty", "ciel", "Ren", "warning", *SATO)
    run("dispute", "open", "ciel", 23, "It was no effect", "--player", "Aoi")
    run("dispute", "decide", "ciel", "--overturn", "--remedy", "match-loss", "--against", "Aoi", *MORI)
    page = visit(page_of("ciel", "Aoi"))
    assert page.inner_text(".result b") == "Ren won by penalty: match loss for Aoi"
    assert page.locator("#outcomes b").all_inner_texts() == [
        "Warning for Ren.",
        "Match loss for Aoi.",
        "The head judge overturned the call (remedy: match loss for Aoi), so Aoi won; final.",
    ]


def test_a_finding_has_the_number_that_the_audit_gives_it(visit):
    page = visit(page_of(EXAMPLES / "ciel.match"))
    row = page.locator(".matters a").first
    assert row.locator(".where").inner_text() == "Event 23"
    row.click()
    assert event_shown(page) == 23


def test_a_closed_dispute_has_the_dispute_mark(visit):
    run("import", EXAMPLES / "ciel.match")
    run("dispute", "open", "ciel", 18, "It survived", "--player", "Aoi")
    run("dispute", "decide", "ciel", "--uphold", *SATO)
    page = visit(page_of("ciel"), "#e18")
    assert "upheld the call" in page.inner_text("#outcomes")
    assert page.locator("#outcomes .mark.dispute, .case:visible header .mark.dispute").count() == 2
    assert page.locator(".findings .mark.ruling").count() == 0


@pytest.mark.parametrize("how", ["Taken back", "Overturned"])
def test_a_ruling_that_fell_is_not_shown_as_in_force(visit, how):
    run("import", EXAMPLES / "ciel.match")
    run("ruling", "ciel", 18, "ciel1 destroyed by rule", *SATO)
    if how == "Taken back":
        run("ruling", "ciel", 33, "--retract", *SATO)
    else:
        run("dispute", "open", "ciel", 33, "It was the effect", "--player", "Ren")
        run("dispute", "decide", "ciel", "--overturn", *MORI)
    page = visit(page_of("ciel"), "#e33")
    assert f"{how} at event" in page.inner_text("#moment")
    assert f"It was {how.lower()} at event" in page.inner_text("#verdict")
    assert "Sato" not in page.inner_text("#verdict .sides:visible")


def test_a_recorders_amendment_is_no_ruling(visit):
    match = match_named(EXAMPLES / "ciel.match")
    amendment = ev.Entry(ev.Rewound(23, "", None, "2030-01-01T00:00:00Z"), match.entries[-1].action + 1)
    page = visit(render_page(replace(match, entries=[*match.entries, amendment])), "#e27")
    assert page.locator(".findings .mark.ruling, #track .ruling, #log .ruling").count() == 0
    assert "Amended at 33" in page.inner_text("#log li:has([href='#e27'])")
