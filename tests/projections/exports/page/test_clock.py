"""The duel clock on the replay page."""

import pytest

from tests.cli.queries.test_clock import saved, two_turns
from tests.cli_runner import EXAMPLES
from tests.projections.exports.page.drawn import TOO_SMALL_OR_CUT, event_shown, page_of


@pytest.fixture
def html():
    return page_of(saved(two_turns()))


def go_to(page, time):
    page.fill("#time", time)
    page.tap("#go-to-time button")


def test_a_typed_time_goes_to_its_play_or_to_the_last_before_it(visit, html):
    page = visit(html, phone=True)
    for typed in ("4:24", "04:24", "4.24", "0:04:24", "４：２４", '[4:24] Normal Summoned "Gemini Elf"', "4:26"):
        go_to(page, "0:12")
        assert "Battle Ox" in page.inner_text("#sentence")
        go_to(page, typed)
        assert "Gemini Elf" in page.inner_text("#sentence"), typed
        assert page.input_value("#time") == "4:24"
    page.go_back()
    page.wait_for_selector("#sentence:has-text('Battle Ox')")
    assert page.evaluate(TOO_SMALL_OR_CUT) == []


def test_a_time_that_the_record_lacks_is_refused_with_the_reason(visit, html):
    page = visit(html, "#t0:12", phone=True)
    event = event_shown(page)
    for typed, said in (("4:70", "such as 4:47"), ("soon", "such as 4:47"), ("447", "ends at 4:32")):
        go_to(page, typed)
        assert said in page.evaluate("document.getElementById('time').validationMessage")
        assert event_shown(page) == event
    go_to(page, "2:20")
    assert page.inner_text("#sentence") == "Turn 2: mio88."


def test_the_keys_step_on_after_a_time_is_entered(visit, html):
    page = visit(html)
    page.fill("#time", "4:24")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    assert page.input_value("#time") == "4:28"


def test_turns_and_waits_are_listed_and_marked(visit, html):
    page = visit(html)
    assert page.locator("#track .mark.wait").count() == 2
    assert "waiting for mio88" in page.locator("#log .waited").first.inner_text()
    assert page.locator("#log li", has_text="Turn 2").locator("time").inner_text() == "2:20"
    page.click("#clock summary")
    assert page.locator("#clock tbody tr").last.inner_text().split() == ["1", "2", "mio88", "2:20", "2:12"]
    page.click("#clock .step >> nth=0")
    assert page.input_value("#time") == "0:12"


def test_a_match_without_a_clock_shows_none(visit):
    page = visit(page_of(EXAMPLES / "ciel.match"), "#t4:47")
    assert page.locator("#time, #clock, #log time").count() == 0
