"""A card's printed text, as a judge gives it."""

from pathlib import Path

import pytest

from tests.cli.cards.test_cards_by_name import audit, fates, log, refusal
from tests.cli_runner import run, run_json
from tests.ledger.cards.lists import INVENTED

BOLT = '  text "Destroy all "Lantern" monsters your opponent controls,"\n  text "then draw 1 card."  # a new "set"\n'
PLAY = 'Mio Ito has "Lantern Knight"\nMio Ito has "Barrow Mole"\nturn Kai\neffect "New Bolt"\n'
STRUCK = [("Lantern Knight", "effect", ["New Bolt"], "graveyard")]
CARD_FILE = f'card bolt "New Bolt" kind=spell\n{BOLT}'


@pytest.fixture(autouse=True)
def library():
    run("cards", "add", INVENTED)


@pytest.mark.parametrize(
    "declaration",
    [
        f'Kai has "New Bolt" in hand kind=spell\n{BOLT}',
        f'card bolt "New Bolt" owner=Kai at=hand kind=spell\n{BOLT}',
        'cards new.cards\nKai has "New Bolt" in hand\n',
        'cards new.cards\ncard bolt "New Bolt" owner=Kai at=hand\n',
    ],
)
def test_it_is_played_and_stored_as_a_library_cards_is(declaration):
    Path("new.cards").write_text(CARD_FILE if declaration.startswith("cards") else "", "utf-8")
    result = audit(declaration + PLAY)
    assert fates(result) == STRUCK and not result["unread"]
    run("import", "a.match")
    Path("new.cards").unlink()
    assert "your opponent controls, then draw 1 card." in run("why", "a", "Lantern Knight").stdout


def test_a_card_file_in_the_library_gives_a_whole_card():
    Path("new.cards").write_text(
        'card w "Weigher" kind=pendulum atk=1 def=2 level=4 tags=dragon,dark,Xyz\n'
        '  text pendulum "Dragon monsters you control gain 100 ATK."\n'
        '  text "2 Level 4 monsters"\n  text “Cannot be destroyed by battle.”\n',
        "utf-8",
    )
    run("cards", "add", "new.cards")
    assert "DARK Dragon / Xyz / Pendulum / Effect, Rank 4, ATK 1, DEF 2" in run("cards", "show", "Weigher").stdout
    (shown,) = run_json("cards", "show", "Weigher")
    assert [each["status"] for each in shown["sentences"]] == ["read", "no bearing", "read"]


@pytest.mark.parametrize("name", ['"Barrow Mole"', '"Mossback Tortoise"', "Newt atk=0 def=0"])
def test_it_takes_the_place_of_the_librarys_for_later_copies_too(name):
    first = f'Mio Ito has {name} in graveyard\n  text "Gains 5000 ATK."\n'
    second = f"Mio Ito has {name.partition(' atk')[0]} as later\n"
    result = audit(f'{first}{second}Kai has "Lantern Knight"\nturn Kai number=2\nattack Knight later\n')
    assert [each[0] for each in fates(result)] == ["Lantern Knight"] and not result["unread"]


def test_a_given_figure_settles_no_unread_sentence():
    newt = 'Mio Ito has Newt atk=100 def=0\n  text "Gains 100 ATK for each monster that has sung."\n'
    play = 'Kai has "Lantern Knight"\nturn Kai number=2\nattack Knight Newt\n'
    assert audit(newt + play)["unread"]
    assert not audit(f"{newt}  ignore unread\n{play}")["unread"]


def test_zx_text_in_chinese_is_kept_and_not_read():
    text = 'Kai has Gale on a2 power=4000\n  text "【常】 力量+500。"\n'
    assert run_json("board", log(text, "rules zx\nplayers Kai, Mio\n"))[0]["cards"][0]["power"] == 4000


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ('Kai has Newt\n  text "Draw 1 card."\n', "line 3: the text of Newt cannot be read without its kind"),
        ("Kai has Newt kind=spell\n  text Draw 1 card.\n", "line 4: a card's text stands between"),
        ('Kai has Newt kind=spell\n  text ""\n', "line 4: a card's text stands between"),
        ('card newt owner=Kai at=s1 kind=spell\n  text pendulum "Draw 1 card."\n', "newt is no Pendulum Monster"),
    ],
)
def test_a_slip_is_explained(lines, said):
    assert said in refusal(lines)
