"""What fits in the window, and in a zone."""

from pathlib import Path

import pytest

from projections.exports.page import render_page
from tests.cli_runner import EXAMPLES, run_json
from tests.logs import match_of
from tests.projections.exports.page.drawn import OUT_OF_SIGHT, THE_MATTER, TOO_SMALL_OR_CUT, page_of
from tests.shared import SHARED, needs_shared

CHAT = (
    "wait wait, before that resolves i want to chain, sorry my connection lagged. if u target the set one doesnt it "
    "still count as destroyed?? see https://www.example.org/rulings/search?card=MirrorForceVersusStardustDragon&page=2 "
    "すみません、ジャッジを呼んでもいいですか？ " + "ok" * 60
)
LINES_OF_THE_FIRST_WORD = """name => {
  const range = document.createRange();
  range.selectNodeContents(document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode());
  range.setEnd(range.startContainer, range.toString().split("★")[0].length);
  return new Set([...range.getClientRects()].map((box) => box.top)).size;
}"""

BROKEN_OR_SPILLING = """labels => labels.filter((label) => {
  const range = document.createRange();
  range.selectNodeContents(label);
  const lines = [...range.getClientRects()], room = label.parentElement.getBoundingClientRect().width;
  return lines.length > label.textContent.split(" ").length || lines.some((line) => line.width > room);
}).map((label) => label.textContent)"""


@pytest.mark.parametrize("name", ["ciel.match", "duel.yrpX"])
def test_the_piles_names_fit_on_a_small_phone(visit, name):
    page = visit(page_of(EXAMPLES / name), phone=True)
    for width in (320, 360):
        page.set_viewport_size({"width": width, "height": 568})
        assert page.locator("#mat .stack .label").evaluate_all(BROKEN_OR_SPILLING) == []


@pytest.mark.parametrize("name", ["ciel.match", "duel.yrpX", "tournament/table1.json"])
def test_stepping_on_a_laptop_shows_the_whole_stage(visit, name):
    page = visit(page_of(EXAMPLES / name), window=(1366, 768))
    for height in (768, 650):
        page.set_viewport_size({"width": 1366, "height": height})
        for key in ("Home", "d", "ArrowLeft", "d", "d", "End"):
            page.keyboard.press(key)
            assert page.evaluate(OUT_OF_SIGHT, ["#controls", "#table", "#timeline"]) == []


@pytest.mark.parametrize("phone", [False, True])
def test_a_long_word_is_not_broken(visit, phone):
    log = 'rules ygo\nplayers A, B\ncard ox "Hippopotamuses★Old" owner=A at=m1 atk=1 def=1'
    page = visit(render_page(match_of(log)), phone=phone, window=(1366, 768))
    assert page.locator("#mat .card .name").evaluate(LINES_OF_THE_FIRST_WORD) == 1


@pytest.mark.parametrize(
    "path",
    [
        EXAMPLES / "ciel.match",
        EXAMPLES / "duel.yrpX",
        pytest.param(SHARED / "replays/edopro/02f7287af230.yrpX", marks=needs_shared),
    ],
    ids=lambda path: path.name,
)
def test_a_phone_shows_the_card_its_verdict_and_the_controls_together(visit, path):
    page = visit(page_of(path), "#e1", phone=True)
    for _ in range(min(12, page.locator("#destroyed li").count())):
        page.tap("[data-do=destruction]")
        assert page.locator("#mat .trace.destroyed").count() == 1 or "from the hand" in page.inner_text("#sentence")
        assert page.evaluate(OUT_OF_SIGHT, THE_MATTER) == []
        assert page.evaluate(TOO_SMALL_OR_CUT) == []
    for pane in ("Verdict", "Log"):
        page.get_by_role("button", name=pane, exact=True).tap()
        assert page.evaluate(TOO_SMALL_OR_CUT) == []


def test_a_link_to_a_finding_opens_on_its_card_on_a_phone(visit, ciel):
    page = visit(page_of(ciel), "#e23", phone=True)
    assert page.inner_text("#mat .trace .title") == "Ciel the Sky [ciel2]"
    assert page.evaluate(OUT_OF_SIGHT, THE_MATTER) == []


@pytest.mark.parametrize("phone", [False, True])
def test_long_chat_pushes_nothing_out_of_the_window(visit, phone):
    replay = (EXAMPLES / "tournament/table1.json").read_text(encoding="utf-8")
    Path("chatty.json").write_text(replay.replace("good luck!", CHAT * 3), encoding="utf-8")
    (said,) = (line["event"] for line in run_json("log", "chatty.json", "--all") if CHAT in line["text"])
    page = visit(page_of("chatty.json"), f"#e{said}&all", phone=phone, window=(1366, 650))
    assert CHAT in page.text_content("#sentence")
    assert page.evaluate(OUT_OF_SIGHT, ["#controls", "#table", "#track"]) == []
    assert page.evaluate(TOO_SMALL_OR_CUT) == []
    page.goto(f"{page.url}&pane=log")
    page.locator("#log").get_by_text("my connection lagged").wait_for()
    assert page.evaluate(TOO_SMALL_OR_CUT) == []
