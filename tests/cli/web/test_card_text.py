"""The pages that show how a card was understood, and take a card's text."""

import pytest

from tests.cli.web.floor.phone import Phone
from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES, run


@pytest.fixture(autouse=True)
def library(own_folder):
    run("cards", "add", EXAMPLES / "cards.json")


def test_the_cards_page_shows_how_a_card_was_understood(served):
    judge = served.browser("Mori", "judge")
    assert "Target: 1 face-up card on the field." in text_of(judge.get("/cards", params={"card": "sudden squall"}))
    missing = judge.get("/cards", params={"card": "Suden Squall"})
    assert missing.status_code == 404 and "Did you mean 'Sudden Squall'?" in text_of(missing)


def test_a_floor_call_reads_a_text_in_place_of_the_library_s(served):
    phone = Phone(served.browser("Mori", "judge")).add("Player 1", "Barrow Mole", "Attack").card("Barrow Mole")
    phone.tap("Its place, position and more…").fill(
        Its_printed_text="Gains 5000 ATK.\r\n<b>Cannot be destroyed by battle."
    )
    assert "Applies: this card gains 5000 ATK." in phone.card("Barrow Mole").text and "<b>Cannot" in phone.text


def test_a_floor_call_reads_a_zx_card_s_japanese_text(served):
    phone = Phone(served.browser("Mori", "judge"), "/floor?rules=zx").tap("Add a card on a1")
    phone.search("Its name or number", "旗手").tap("Enter “旗手” by hand")
    phone.fill(
        Its_printed_Power="4000",
        Its_cost="３",
        Its_printed_text="【常】レンジ２\r\n【常】このカードのパワーを＋500する。",
    )
    shown = phone.card("旗手").text
    assert "Z/X, cost 3, Power 4000" in shown and "Ability 2" in shown and "this card gains 500 Power" in shown
