"""A judge who knows no notation can finish every repair that the form offers."""

import re
from pathlib import Path

import pytest

from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES, run, run_json
from tests.organiser import duel

JUDGE = ("--judge", "Sato")


def first(story, kind, **fields):
    return next(t["event"] for t in story if t["type"] == kind and all(t[k] == v for k, v in fields.items()))


def way(page, words):
    return int(re.search(rf'name="how" value="(\d+)"[^>]*>Rewind to just {words}', page.text)[1])


@pytest.fixture
def sato(served):
    served.run("import", EXAMPLES / "duel.yrpX")
    return served.browser("Sato", "judge")


def story_of(judge, match="duel"):
    return judge.get(f"/api/matches/{match}/log").json()


def board_of(served, match="duel"):
    return run_json("--db", served.db, "board", match)[0]


@pytest.mark.parametrize("source", ["edopro", "duelingbook"])
def test_just_before_a_battles_destruction_is_before_the_attack(served, source):
    served.run("import", EXAMPLES / "duel.yrpX" if source == "edopro" else duel("g.json"), "--as", "m")
    sato = served.browser("Sato", "judge")
    attack, fall = first(story_of(sato, "m"), "attack-declared"), sato.get("/api/matches/m").json()["destructions"][0]
    form = f"/matches/m/repair?event={fall['event']}"
    assert way(sato.get(form), "before") == attack - 1
    assert "Saved." in sato.fill(form, how=attack - 1).text
    board = board_of(served, "m")
    assert board["battle"] is None and not any(card["marked"] for card in board["cards"])


def test_just_before_an_effects_destruction_is_before_its_card_was_played(served, sato):
    story = story_of(sato)
    fall = next(fate for fate in sato.get("/api/matches/duel").json()["destructions"] if fate["by"] == "effect")
    form, spell = f"/matches/duel/repair?event={fall['event']}", fall["sources"][0]["id"]
    assert story[way(sato.get(form), "after") - 1]["type"] == "chain-ended"
    sato.fill(form, how=way(sato.get(form), "before"))
    assert next(card["place"] for card in board_of(served)["cards"] if card["id"] == spell) == "hand"


def test_a_replay_is_not_rewound_to_the_middle_of_a_battle_and_impact_does_not_advise_it():
    run("import", EXAMPLES / "duel.yrpX")
    story = run_json("log", "duel")
    attack, fall = first(story, "attack-declared"), first(story, "card-moved", how="destroy")
    assert f"Rewind to {attack - 1} to undo" in run("rewind", "duel", fall - 1, *JUDGE, status=2).stderr
    assert run_json("impact", "duel", fall)[0]["rewind_to"] == attack - 1


@pytest.mark.parametrize(("result", "winner"), [("stands", 0), ("seat:1", 1), ("draw", None)])
def test_a_finished_duel_is_corrected_by_choosing_how_it_ends(served, sato, result, winner):
    fall = next(fate for fate in sato.get("/api/matches/duel").json()["destructions"] if fate["by"] == "effect")
    form = f"/matches/duel/repair?event={fall['event']}"
    assert f'name="result" value="{result}"' in sato.get(form).text
    page = sato.fill(form, how="correct", card=fall["card"]["id"], fate="survived", result=result)
    assert "Saved." in page.text, text_of(page)
    (now,) = run_json("--db", served.db, "audit", "duel", status=None)
    assert [game["winner"] for game in now["games"]] == [winner]
    assert fall["event"] not in [fate["event"] for fate in now["destructions"]]


def test_a_card_whose_place_is_taken_is_offered_a_free_one(served):
    cards = "card dragon owner=Kai at=m1 atk=1000\ncard wall owner=Mio at=m2 def=2000 position=defense\n"
    play = (
        "card cub owner=Mio at=hand atk=100\nturn Kai\nattack dragon wall\nruled wall destroyed by battle\nmove cub m2"
    )
    Path("t.match").write_text(f"rules ygo\nplayers Kai, Mio\n{cards}{play}")
    served.run("import", "t.match")
    sato = served.browser("Sato", "judge")
    form = f"/matches/t/repair?event={first(story_of(sato, 't'), 'claimed')}"
    offered = re.findall(r'<option value="(m\d)"', sato.get(form).text)
    assert offered == ["m1", "m3", "m4", "m5"]
    sato.fill(form, how="correct", card="wall", fate="survived", place="m3")
    wall = next(card for card in board_of(served, "t")["cards"] if card["id"] == "wall")
    assert (wall["place"], wall["position"]) == ("m3", "defense")
    served.run("audit", "t")


def test_at_the_terminal_the_result_can_simply_stand():
    run("import", EXAMPLES / "duel.yrpX")
    fall = next(fate for fate in run_json("audit", "duel")[0]["destructions"] if fate["by"] == "effect")
    correction = ("correct", "duel", fall["event"], f"ruled {fall['card']['id']} survived", *JUDGE)
    assert "--result" in run(*correction, status=2).stderr
    run(*correction, "--result", "stands")
    assert run_json("matches")[0]["winner"] == 0
