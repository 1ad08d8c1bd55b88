"""A call that is chosen from a form's lists is stored as chosen, whatever the cards are called."""

from pathlib import Path

import pytest

from tests.cli.web.serving import text_of
from tests.cli_runner import run, run_json

# The wall's name is the dragon's id.
LOG = """rules ygo
players Kai, Mio
card dragon "Red" owner=Kai at=m1 atk=1000
card wall "dragon" owner=Mio at=m2 def=2000 position=defense
card cub "by" owner=Mio at=m3 atk=100
turn Kai
attack Red wall
ruled wall destroyed by battle
"""


@pytest.fixture
def sato(served):
    Path("t.match").write_text(LOG)
    served.run("import", "t.match")
    return served.browser("Sato", "judge")


def story(sato):
    return sato.get("/api/matches/t/log").json()


def form(sato, act):
    return f"/matches/t/{act}?event={next(each['event'] for each in story(sato) if each['type'] == 'claimed')}"


def test_a_ruling_names_the_cards_that_were_chosen(sato):
    assert sato.fill(form(sato, "ruling"), card="wall", fate="effect", source="cub").status_code == 200
    assert story(sato)[-1]["text"].endswith("dragon is destroyed by the effect of by.")


def test_a_card_of_no_game_is_refused_beside_its_list(sato):
    for act, more in (("ruling", {}), ("repair", {"how": "correct"})):
        page = sato.fill(form(sato, act), card="wall", fate="battle", source="nobody", **more)
        assert page.status_code == 400 and 'id="source-refusal"' in page.text


def test_a_mistake_in_a_repair_has_the_number_of_the_line_that_was_typed(sato):
    page = sato.fill(form(sato, "repair"), how="correct", card="wall", fate="survived", lines="gain Nobody 500")
    assert page.status_code == 400 and "correction, line 1: " in text_of(page)


@pytest.mark.parametrize("names", [("Kai #2", "Mio=M"), ("Tanaka, Kai", "Mio")])
def test_the_names_given_to_record_are_not_read_as_notation(names):
    given = ", ".join(f'"{name}"' if "," in name else name for name in names)
    run("record", "live", "--rules", "ygo", "--players", given, stdin=f'turn "{names[0]}"\n')
    assert run_json("matches")[0]["players"] == list(names)
