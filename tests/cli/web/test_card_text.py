"""The pages that show how a card was understood, and take a card's text."""

import pytest

from cli.web.floor_address import Links
from projections.desk.floor.situation import Put, Situation
from tests.cli.web.serving import text_of
from tests.cli.web.test_floor import state
from tests.cli_runner import EXAMPLES, run

LINKS = Links(Situation("ygo", (Put("card1", "Lantern Knight", 0),), key="k"))


@pytest.fixture(autouse=True)
def library(own_folder):
    run("cards", "add", EXAMPLES / "cards.json")


def test_the_cards_page_shows_how_a_card_was_understood(served):
    judge = served.browser("Mori", "judge")
    assert "Target: 1 face-up card on the field." in text_of(judge.get("/cards", params={"card": "sudden squall"}))
    missing = judge.get("/cards", params={"card": "Suden Squall"})
    assert missing.status_code == 404 and "Did you mean 'Sudden Squall'?" in text_of(missing)


@pytest.mark.parametrize("card", [{"name": "Ogre", "unlisted": "yes", "atk": "100"}, {"name": "Barrow Mole"}])
def test_a_floor_call_reads_the_text_that_the_judge_gives(served, card):
    judge = served.browser("Mori", "judge")
    put = {"type": "put", "card": "card2", "owner": "1", **card}
    assert '<textarea name="text"' in judge.get(LINKS.page("ask", **put)).text
    call = state(judge.get(LINKS.page("say", **put, text="Gains 5000 ATK.\r\n<b>Cannot be destroyed by battle.")))
    shown = judge.get("/floor/card", params={"c": call, "card": "card2"})
    assert "Applies: this card gains 5000 ATK." in text_of(shown) and "<b>Cannot" not in shown.text


def test_a_floor_call_reads_a_zx_card_s_japanese_text(served):
    judge, links = served.browser("Mori", "judge"), Links(Situation("zx", key="k"))
    put = {"type": "put", "card": "card1", "owner": "1", "name": "旗手", "unlisted": "yes", "where": "place:a1"}
    assert 'name="cost"' in judge.get(links.page("ask", **put)).text
    text = "【常】レンジ２\r\n【常】このカードのパワーを＋500する。"
    call = state(judge.get(links.page("say", **put, power="4000", cost="３", tags="赤", text=text)))
    shown = text_of(judge.get("/floor/card", params={"c": call, "card": "card1"}))
    assert "赤 Z/X, cost 3, Power 4000" in shown and "Ability 2" in shown and "this card gains 500 Power" in shown
