"""Precedents and citations on the desk."""

from pathlib import Path

import pytest

from tests.cli.cards.official_qa import MOLE, qa_zip, ruling
from tests.cli.officiating.test_precedents import CITED, LOG, SATO, set_up
from tests.cli.web.serving import text_of
from tests.cli.web.test_uploads import finished


@pytest.fixture
def events(served):
    return set_up("--db", served.db)


def test_a_judge_cites_a_ruling_on_a_phone(served, events, join):
    served.run("ruling", "two", events[0], "it does not trigger", *SATO)
    page = join("Mori", "judge")
    page.goto(f"/matches/one/ruling?event={events[0]}")
    rows = page.locator(".precedents > .rows summary")
    assert [text.split(" · ")[0] for text in rows.all_inner_texts()] == [
        "Decided in two",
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


def test_a_decision_cites_what_the_case_file_offers(served, events, join):
    served.run("dispute", "open", "one", events[0], "It triggers", "--player", "Mio")
    page = join("Mori", "judge")
    page.goto("/matches/one/disputes/1")
    page.locator(".precedents summary").first.click()
    page.get_by_label("Cite this").first.check()
    page.get_by_label("Right: uphold it").check()
    page.get_by_role("button", name="Save the decision").click()
    assert CITED in page.get_by_role("status").inner_text()
    # Its own decision is no precedent for it.
    assert "floor judge" not in page.locator(".precedents").inner_text()
    assert CITED in text_of(served.browser("Mio", "player").get("/matches/one/disputes/1"))


def test_a_player_sees_only_their_own_decisions_on_cards_that_they_have_seen(served, events):
    destroyed, bell = events
    Path("three.match").write_text(LOG.format("Kai, Yui", first="Kai", second="Yui"), "utf-8")
    served.run("import", "three.match")
    served.run("ruling", "two", destroyed, "at another table", *SATO)
    served.run("ruling", "three", destroyed, "at my last table", *SATO)
    served.run("ruling", "three", destroyed, "Warding Bell was Set", *SATO)
    served.run("dispute", "open", "one", destroyed, "It triggers", "--player", "Kai")
    served.run("dispute", "open", "one", bell, "That card is marked", "--player", "Kai")
    judge, player = served.browser("Mori", "judge"), served.browser("Kai", "player")
    said = ("at another table", "at my last table", "Warding Bell was Set", "OCG ruling 12")
    pages = [text_of(each.get("/matches/one/disputes/1")) for each in (judge, player)]
    assert [[text in page for text in said] for page in pages] == [[True] * 4, [False, True, False, True]]
    assert "Cite this" not in pages[1]
    assert "OCG ruling 14" in text_of(judge.get("/matches/one/disputes/2"))
    hidden = served.program("Kai", "player").get("/api/matches/one/disputes/2")
    assert not hidden.json()["precedents"]["rows"] and "Warding Bell" not in hidden.text


def test_the_desk_takes_the_q_and_a(served):
    judge = served.browser("Mori", "judge")

    def upload(archive):
        page = judge.fill("/cards", files={"files": ("konami.zip", archive.read_bytes())})
        return finished(judge, page)

    assert "konami.zip/history/15.json: it is no ruling" in upload(qa_zip(**{"15.json": "{"}))
    assert "Added 4 rulings" in upload(qa_zip()) and "4 rulings official Q&A" in text_of(judge.get("/cards"))


def floor_call(served, match, *, played):
    """The first player's Squall, from the hand, on the other's Mole."""
    said = [
        {"type": "put", "card": "squall", "name": "Sudden Squall", "owner": 0, "place": "hand"},
        {"type": "put", "card": "mole", "name": "Barrow Mole", "owner": 1},
        {"type": "effect", "card": "squall", "on": ["mole"]},
    ]
    call = {"situation": {"rules": "ygo", "said": said}, "table": {"match": match}, "played": played, "cite": "12"}
    saved = served.program("Sato", "judge").post("/api/floor/calls", json=call)
    assert saved.is_success, saved.text
    return "{match}:{event}".format(**saved.json())


@pytest.mark.parametrize("played", [True, False])
def test_a_floor_call_is_a_precedent_for_whoever_may_read_it_whole(served, events, played):
    made = floor_call(served, "one", played=played)
    served.run("dispute", "open", "one", events[0], "It triggers", "--player", "Mio")

    def seen_by(*person):
        rows = served.program(*person).get("/api/matches/one/disputes/1").json()["precedents"]["rows"]
        return [(each["id"], each["cards"]) for each in rows if each["source"] == "ledger"]

    assert seen_by("Mori", "judge") == seen_by("Kai", "player") == [(made, ["Barrow Mole", "Sudden Squall"])]
    assert bool(seen_by("Mio", "player")) == played
    assert f"Cites the decision {made}" in served.run("ruling", "two", events[0], "so", "--cite", made, *SATO).stdout
    served.run("ruling", "one", made[4:], "--retract", *SATO)
    assert made not in dict(seen_by("Mori", "judge"))


def test_a_decision_on_a_private_floor_call_does_not_give_its_card_away(served, events):
    made = floor_call(served, "one", played=False)
    served.run("dispute", "open", "one", made[4:], "That is wrong", "--player", "Kai")
    served.run("dispute", "decide", "one", "--uphold", "--cite", "12", *SATO)
    own, other = (served.program(name, "player").get("/api/matches/one/disputes/1").text for name in ("Kai", "Mio"))
    assert "fid=12" in own and "Cites an OCG ruling" in other and "fid=" not in other and "Squall" not in other
