"""Precedents and citations on the desk."""

import pytest

from tests.cli.cards.official_qa import MOLE, qa_zip, ruling
from tests.cli.officiating.test_precedents import CITED, SATO, set_up
from tests.cli.web.serving import text_of


@pytest.fixture
def events(served):
    return set_up("--db", served.db)


def test_a_judge_cites_a_ruling_on_a_phone(served, events, join):
    served.run("ruling", "two", events[0], "it does not trigger", *SATO)
    page = join("Mori", "judge")
    page.goto(f"/matches/one/ruling?event={events[0]}")
    rows = page.locator(".precedents > .rows summary")
    assert [text.split(" · ")[0] for text in rows.all_inner_texts()] == [
        "Sato (floor judge), two",
        "OCG ruling 12",
        "OCG ruling 11",
    ]
    page.get_by_label("Something else").check()
    page.get_by_label("Your ruling").fill("no trigger")
    rows.nth(1).click()
    page.get_by_label("Cite this").nth(1).check()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Save the ruling").click()
    page.wait_for_url("**/matches/one?*")
    assert CITED in page.locator("main").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_ruling_s_text_stays_text(served, events):
    served.run("cards", "add", qa_zip([ruling(1, "<script>「塚モグラ」", MOLE, answer="<img src=x>")]))
    page = served.browser("Mori", "judge").get("/matches/one/ruling", params={"event": events[0]})
    assert (
        "<script>「Barrow Mole」" in text_of(page) and "<script>「" not in page.text and "<img src=x" not in page.text
    )


def test_a_program_finds_and_cites_precedents(served, events):
    judge = served.program("Mori", "judge")
    found = judge.get("/api/precedents", params={"card": ["Barrow Mole", "Sudden Squall"]}).json()
    assert [each["id"] for each in found] == [12, 11, 13]
    ruled = judge.post("/api/matches/one/rulings", json={"event": events[0], "call": "no trigger", "cite": 12})
    assert CITED in ruled.json()["events"][0]["text"]
    judge.post("/api/matches/two/disputes", json={"event": events[0], "claim": "It does", "player": "Ren"})
    cite = f"one:{ruled.json()['first']}"
    decided = judge.post("/api/matches/two/disputes/1/decision", json={"overturn": False, "cite": cite})
    assert f"Cites the decision {cite}" in decided.json()["events"][0]["text"]
    assert served.program("Ren", "player").get("/api/precedents", params={"card": "Barrow Mole"}).status_code == 403
