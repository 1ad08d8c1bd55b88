"""Moving through a match in a browser."""

import pytest

from projections.exports.page import render_page
from tests.cli_runner import EXAMPLES
from tests.logs import match_of
from tests.projections.exports.page.drawn import assert_board, event_shown, page_of
from tests.shared import SHARED, needs_shared

KEYS = {"next": "ArrowRight", "back": "ArrowLeft", "destruction": "d"}
EDOPRO = SHARED / "replays/edopro/621a05de2df1.yrpX"
DUELINGBOOK = SHARED / "replays/duelingbook/b2aa7c2c560e.json"


def press(page, *keys):
    """The event that each key leads to."""
    return [page.keyboard.press(key) or event_shown(page) for key in keys]


def step_through(visit, name, view=None):
    html = page_of(name, view)
    desk, phone = visit(html, "#e1"), visit(html, "#e1", phone=True)
    ways = (
        (desk, lambda move: desk.keyboard.press(KEYS[move])),
        (desk, lambda move: desk.click(f"[data-do={move}]")),
        (phone, lambda move: phone.tap(f"[data-do={move}]")),
    )
    for page, do in ways:
        desk.keyboard.press("Home")
        for move in ("destruction", "back", "next", "destruction"):
            before = event_shown(page)
            do(move)
            assert event_shown(page) < before if move == "back" else event_shown(page) > before
            if move == "back":
                assert_board(page, name, view)
        assert_board(page, name, view)
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    desk.keyboard.press("End")
    last = event_shown(desk)
    for event in range(last, 1, -(last // 4)):
        desk.goto(f"{desk.url.partition('#')[0]}#e{event}")
        desk.get_by_text(f"Event {event} of").wait_for()
        assert_board(desk, name, view)


def test_the_ciel_dispute(visit, ciel):
    step_through(visit, ciel)


@needs_shared
@pytest.mark.parametrize("path", [EDOPRO, DUELINGBOOK], ids=["edopro", "duelingbook"])
def test_a_real_match(visit, path):
    step_through(visit, path)


@pytest.mark.parametrize(("name", "view"), [("duel.yrpX", None), ("tournament/table1.json", "public")])
def test_each_destruction_of_an_example(visit, name, view):
    page = visit(page_of(EXAMPLES / name, view), "#e1")
    for _ in range(4):
        page.keyboard.press("d")
        assert "estroyed" in page.inner_text("#verdict .rules-side:visible")
        page.keyboard.press("ArrowLeft")
        assert_board(page, EXAMPLES / name, view)
        page.keyboard.press("ArrowRight")


def test_links_and_the_back_button(visit):
    page = visit(page_of(EXAMPLES / "ciel.match"), "#e18")
    assert event_shown(page) == 18
    assert "Destroyed by the effect of Sakamoto Ryouma" in page.inner_text("#verdict")
    page.click("#log a[href='#e12']")
    assert (event_shown(page), page.evaluate("location.hash")) == (12, "#e12&verdict=18")
    page.go_back()
    page.get_by_text("Event 18 of").wait_for()
    page.goto(page.url.replace("#e18", "#e999"))
    page.get_by_text("Event 22 of").wait_for()


def test_play_pauses_and_stops_at_the_end(visit):
    page = visit(page_of(EXAMPLES / "ciel.match"), "#e11")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    page.clock.run_for(2000)
    page.click("#play")
    page.clock.run_for(5000)
    assert event_shown(page) == 14
    page.click("#play")
    page.clock.run_for(30_000)
    assert (event_shown(page), page.inner_text("#play")) == (31, "Play")


def test_the_timeline(visit):
    page = visit(page_of(EXAMPLES / "tournament/table1.json"))
    page.get_by_role("button", name="Game 2").click()
    page.click("#track a[title^='Turn 2,']")
    assert page.inner_text("#moment").startswith("Game 2 · Turn 2")
    page.click("#track a.stop")
    assert "Mirror Force" in page.inner_text("#verdict")
    page.click("#scrubber", position={"x": 1, "y": 10})
    assert page.inner_text("#sentence").startswith("Game 2 starts")


def test_the_log_follows_and_filters(visit):
    page = visit(page_of(EXAMPLES / "ciel.match"), "#e15")
    assert page.inner_text("#log [aria-current] .text") == page.inner_text("#sentence")
    assert page.locator("#mat .changed").get_attribute("data-id") == "ciel2"
    page.click(".card[data-id=herald]")
    page.click("#sheet .follow")
    assert page.locator("#log .number").all_inner_texts() == ["8", "24"]
    assert press(page, "ArrowRight", "ArrowLeft") == [24, 8]
    page.select_option("#card-filter", "")
    assert press(page, "ArrowRight") == [10]
    assert page.input_value("#card-filter") == ""
    page.check("#everything")
    assert page.locator("#log li").count() == 32


@pytest.mark.parametrize("control", ["[data-do=destruction]", "#everything", "#card-filter"])
def test_a_clicked_control_leaves_space_to_play(visit, control):
    page = visit(page_of(EXAMPLES / "ciel.match"), "#e11")
    page.click(control)
    page.keyboard.press("Escape")
    ticked = page.is_checked("#everything")
    page.keyboard.press("Space")
    assert (page.inner_text("#play"), page.is_checked("#everything")) == ("Pause", ticked)


def test_each_of_many_marks_leads_to_its_own_event(visit):
    cards = [f"c{n}" for n in range(10)]
    lines = ["rules ygo", "players A, B", "card hole owner=A at=hand kind=spell"]
    lines += [f"card {card} owner={'AB'[n % 2]} at=m{n // 2 + 1} atk=1 def=1" for n, card in enumerate(cards)]
    lines += ["turn A", "turn B"] * 15 + ["effect hole", *(f"  destroy {card}" for card in cards)]
    page = visit(render_page(match_of("\n".join(lines))), "#e1", phone=True)
    for mark, card in zip(page.locator("#track a.stop").all(), cards, strict=True):
        mark.scroll_into_view_if_needed()
        box = mark.bounding_box()
        assert box["width"] >= 24
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert page.inner_text("#verdict h3:visible") == card


def test_by_keyboard_alone(visit):
    page = visit(page_of(EXAMPLES / "ciel.match"))

    def enter(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.evaluate("query => document.activeElement.matches(query)", selector):
                return page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {selector}")

    page.keyboard.press("f")
    assert event_shown(page) == 23
    enter("[data-pile='0:charge']")
    enter("#sheet [data-id=ciel1] .fate")
    assert event_shown(page) == 18
    enter(".evidence [data-event='14']")
    assert event_shown(page) == 14
    page.keyboard.press("Shift+T")
    assert event_shown(page) == 11


@pytest.mark.parametrize(
    ("path", "first", "second"),
    [
        (EXAMPLES / "ciel.match", 18, 22),
        pytest.param(SHARED / "replays/edopro/e69f1e4b3cc2.yrpX", 294, 296, marks=needs_shared),
    ],
    ids=["log", "edopro"],
)
def test_stepping_back_past_another_destruction_keeps_the_verdict(visit, path, first, second):
    page = visit(page_of(path), f"#e{second}")

    def verdict():
        return page.locator("#verdict .case:visible").get_attribute("id")

    while press(page, "ArrowLeft") != [first]:
        assert verdict() == f"case-{second}"
    page.reload()
    assert (event_shown(page), verdict()) == (first, f"case-{second}")
    assert (press(page, "d", "Shift+D"), verdict()) == ([second, first], f"case-{first}")
