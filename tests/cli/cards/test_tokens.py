from pathlib import Path

import pytest

from ledger.readers.card_lists.card_files import catalogue
from tests.cli.cards.test_cards_by_name import audit, fates, log, refusal
from tests.cli_runner import run, run_json
from tests.ledger.cards.lists import database, monster, yaml_yugi

MAKES = 'You can Special Summon as many "{} Tokens" ({}) as possible.{}'
ATTACK = "Mio Ito has Page\nturn Mio Ito number=2\nattack Page Token\n"


@pytest.fixture(autouse=True)
def library():
    cards = yaml_yugi(
        monster(100, "Page"),
        monster(200, "Shepherd", MAKES.format("Lamb", "Beast-Type/EARTH/Level 1/ATK 100/DEF 200", "")),
        monster(300, "Glazier", MAKES.format("Mirror", "Rock/LIGHT/Level 11/ATK ?/DEF ?", "")),
        monster(400, "Stoker", MAKES.format("Spark", "Pyro/FIRE/Level 1/ATK 500/DEF 0", "")),
        monster(500, "Smith", MAKES.format("Spark", "Pyro/FIRE/Level 2/ATK 900/DEF 0", "")),
        monster(600, "Sapper", MAKES.format("Mine", "Rock/EARTH/ATK 0/DEF 0", " When this Token is destroyed, sing.")),
    )
    run("cards", "add", cards)


def token(text):
    return next(card for card in run_json("board", log(text))[0]["cards"] if card["kind"] == "token")


def test_a_token_has_what_its_maker_gives_it():
    assert "EARTH Beast / Token / Normal, Level 1, ATK 100, DEF 200" in run("cards", "show", "lamb token").stdout
    result = audit("Kai has Lamb Token in defense\n" + ATTACK)
    assert fates(result) == [("Lamb Token", "battle", ["Page"], "gone")] and not result["unread"]
    assert "Did you mean 'Lamb Token'?" in refusal('Kai has "Lamp Token"\n')


def test_a_question_mark_must_be_given():
    assert audit('Kai has "Mirror Token"\n' + ATTACK)["unread"]
    result = audit('Kai has "Mirror Token" atk=4000 def=3000\n' + ATTACK)
    assert [each[0] for each in fates(result)] == ["Page"] and not result["unread"]


def test_of_makers_that_differ_the_one_in_the_log_counts():
    assert "Declare the card that made it" in refusal('Kai has "Spark Token"\n')
    assert token('Kai has Stoker\nKai has "Spark Token"\n')["atk"] == 500
    assert token('Kai has "Spark Token"\nKai has Smith in graveyard\n')["atk"] == 900


def test_what_its_maker_says_of_its_destruction_is_not_passed_over():
    (unread,) = audit('Kai has "Mine Token"\n' + ATTACK)["unread"]
    assert "When this Token is destroyed" in unread["text"]


def test_a_list_may_have_a_token_twice():
    rows = [(code, "Lamb Token", f"Made by {code}.", 0, 0x4011, 100, 200, 1, 0x4000, 1) for code in (201, 901)]
    run("cards", "add", database(Path("more.cdb"), *rows))
    assert token('Kai has "Lamb Token"\n')["def"] == 200


def test_in_a_replay_only_a_token_is_named_after_the_card_before_it():
    cards = catalogue([])
    assert [cards.name(code, kind="token") for code in (201, 204, 101)] == ["Lamb Token", "Lamb Token", ""]
    assert cards.name(201, kind="monster") == ""
