"""The floor call over HTTP, as a browser without scripts and as a program."""

import html
import re

import pytest

from cli.web.floor_address import Links
from projections.desk.floor.situation import Attacks, Put, Situation
from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES, run, run_json

BATTLE = (Put("card1", "Lantern Knight", 0), Put("card2", "Barrow Mole", 1), Attacks("card1", "card2"))
LINKS = Links(Situation("ygo", BATTLE, key="k"))


@pytest.fixture(autouse=True)
def library(own_folder):
    run("cards", "add", EXAMPLES / "cards.json")


def link(page, words):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>\s*{re.escape(words)}', page.text)[1])


def state(page):
    return re.search(r'name="c" value="([^"]*)"', page.text)[1]


def test_a_call_is_taken_saved_once_and_carried_on_with_plain_forms(served_on_each):
    judge = served_on_each.browser("Mori", "judge")
    page = judge.get("/floor")
    for owner, name in enumerate(("lantern", "mole")):
        page = judge.get(link(judge.get("/floor", params={"c": state(page), "owner": owner, "q": name}), "Attack"))
    page = judge.get(link(page, "Attack"))
    assert "Barrow Mole is destroyed by battle with Lantern Knight." in text_of(page)
    assert "is destroyed" not in text_of(judge.get(link(page, "Undo")))

    form = judge.hidden(link(page, "Save")) | {"player0": "Kai", "player1": "Mio", "table": "7"}
    first, second = (judge.post("/floor/save", data=form) for _ in range(2))
    assert first.url == second.url and "The call is saved" in text_of(first)
    assert [row["match"] for row in judge.get("/api/matches").json()] == ["floor-kai-mio"]
    assert "Mio 7600 life" in text_of(judge.get(link(first, "Carry on")))


def test_the_names_and_life_that_a_judge_sets_are_saved_with_the_call(served):
    judge = served.browser("Mori", "judge")
    typed = {"set": "yes", "player0": "Kai", "player1": "Mio", "turn": "0", "rules": "ygo-2010"}
    refused = judge.get(LINKS.page("table", **typed, life1="lots"))
    assert refused.status_code == 400 and 'id="life1-refusal"' in refused.text and "`" not in text_of(refused)
    page = judge.get(LINKS.page("table", **typed, life1="1,000"))
    judge.fill(link(page, "Save"), to="/floor/save")
    (audit,) = run_json("--db", served.db, "audit")
    assert (audit["players"], audit["rules"], audit["games"][0]["life"]) == (["Kai", "Mio"], "ygo-2010", [8000, 600])


def test_an_equip_spell_is_offered_to_the_face_up_monsters_only(served):
    judge = served.browser("Mori", "judge")
    board = Links(Situation("ygo", (BATTLE[0], Put("card2", "Barrow Mole", 1, position="set")), key="k"))
    page = judge.get(board.page(owner="0", q="ember"))
    assert "On Barrow Mole" not in page.text
    assert "Lantern Knight Attack · 2300" in text_of(judge.get(link(page, "On Lantern Knight")))


def test_a_refusal_stands_beside_its_field_and_what_was_typed_is_kept(served):
    judge = served.browser("Mori", "judge")
    typed = {"type": "put", "card": "card3", "unlisted": "yes", "name": "<b>Ogre</b>", "owner": "1"}
    refused = judge.get(LINKS.page("say", **typed, atk="lots"))
    assert refused.status_code == 400 and 'id="atk-refusal"' in refused.text
    assert 'value="lots"' in refused.text and 'value="&lt;b&gt;Ogre&lt;/b&gt;"' in refused.text
    taken = judge.get(LINKS.page("say", **typed, atk="２,４００"))
    assert "<b>Ogre</b> Attack · 2400" in text_of(taken) and "<b>Ogre" not in taken.text

    alike = judge.fill(LINKS.page("save"), to="/floor/save", player0="Kai", player1="KAI", note="Asked twice")
    assert "same name" in text_of(alike) and "Asked twice" in alike.text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({}, "this is needed"),
        ({"name": "Ogre", "position": "missing"}, "this is too long, or is none of the choices"),
        ({"name": "Ogre", "colour": "red"}, "this is too long, or is none of the choices"),
        ({"name": "O" * 201}, "this is too long, or is none of the choices"),
    ],
)
def test_a_field_that_is_left_out_is_told_from_one_that_does_not_fit(served, typed, said):
    page = LINKS.page("say", type="put", card="card3", unlisted="yes", owner="1", **typed)
    refused = served.browser("Mori", "judge").get(page)
    assert refused.status_code == 400 and said in text_of(refused)


def test_every_place_that_a_form_offers_is_taken(served):
    judge = served.browser("Mori", "judge")
    put = {"type": "put", "card": "card3", "name": "Mossback Tortoise", "owner": "0"}
    places = re.findall('<option value="(place:[^"]*)"', judge.get(LINKS.page("ask", **put)).text)
    assert "place:graveyard" in places
    assert [where for where in places if judge.get(LINKS.page("say", **put, where=where)).status_code != 200] == []


def test_a_refused_amount_is_told_of_its_own_step(served):
    judge = served.browser("Mori", "judge")
    steps = {"type": "effect", "card": "card1", "on": "card2", "does": ["raise-atk", "lower-def"]}
    assert 'id="by1-refusal"' in judge.get(LINKS.page("say", **steps, by=["100", "5k"])).text
    assert "say by how much, in “Gives −… DEF" in judge.get(LINKS.page("say", **steps, by=["100", ""])).text


def test_a_tap_that_cannot_be_played_leaves_the_board_as_it_was(served):
    judge = served.browser("Mori", "judge")
    page = judge.get(LINKS.saying(Put("card3", "Ember Blade", 1, on="card9")))
    assert page.status_code == 400 and "not on the board" in text_of(page) and state(page) == LINKS.packed
    cut = judge.get(LINKS.page()[:-20])
    assert cut.status_code == 400 and "Check that all of it was copied" in text_of(cut)


def test_a_judge_is_shown_what_changed_and_can_go_on_from_there(served):
    judge = served.browser("Mori", "judge")
    judge.fill(LINKS.page("save"), to="/floor/save", player0="Kai", player1="Mio")
    card = judge.get(link(judge.get("/floor?match=floor-kai-mio"), "<b>Lantern Knight"))
    saving = link(judge.get(link(card, "Attacks Mio directly")), "Save")
    served.program("Sato", "judge").post("/api/matches/floor-kai-mio/notes", json={"text": "Time was called"})
    stale = judge.fill(saving, to="/floor/save")
    assert stale.status_code == 409 and "Time was called" in text_of(stale)
    saved = judge.fill(link(judge.get(link(stale, "Go over the call")), "Save"), to="/floor/save")
    assert "Mio 5900 life" in text_of(judge.get(link(saved, "Carry on")))


def test_the_api_covers_the_same(served_on_each):
    judge = served_on_each.program("Mori", "judge")
    (mole,) = judge.get("/api/floor/cards", params={"game": "ygo", "name": "barrow"}).json()
    opening = judge.get("/api/floor").json()
    assert opening["choices"]["what"]["destroy"] == "Destroys"
    said = [
        {"type": "put", "card": "mole", "name": str(mole["code"]), "owner": 1},
        {"type": "put", "card": "bolt", "name": "Bolt", "owner": 0, "unlisted": True, "kind": "spell"},
        {"type": "effect", "card": "bolt", "on": ["mole"], "does": [{"what": "destroy"}]},
        {"type": "effect", "card": "mole", "trigger": "printed"},
    ]
    situation = opening["situation"] | {"said": said, "players": ["Kai", "Mio"]}
    points = judge.post("/api/floor/verdict", json=situation).json()["verdict"]["points"]
    assert [(each["kind"], each["rule"]) for each in points] == [("wrong", "ygo-trigger"), ("destroyed", "ygo-effect")]
    first, second = (judge.post("/api/floor/calls", json={"situation": situation}) for _ in range(2))
    assert (first.status_code, first.json()) == (201, second.json())
    assert len(judge.get("/api/matches").json()) == 1
    assert judge.post("/api/floor/verdict", json=situation | {"rules": "chess"}).status_code == 404
