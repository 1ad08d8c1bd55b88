import pytest

from ledger.cards.catalogue import NoSuchCard
from ledger.readers.card_lists.card_files import catalogue
from tests.ledger.cards.lists import database, monster, yaml_yugi, zx_list

RUBY = "<ruby>塚<rt>つか</rt></ruby>モグラ"


@pytest.fixture
def cards():
    mole = monster(483, {"en": "Barrow Mole, the 2nd", "fr": "Taupe Déterrée", "ja": RUBY})
    others = (monster(2, "Sun-Ray"), monster(3, "Sunray"), monster(4, {"en": "Ox", "de": "Sunray"}))
    return catalogue([yaml_yugi(mole, *others), zx_list()])


@pytest.mark.parametrize(
    "said",
    [
        "483",
        "00000483",
        "barrow mole the 2ND",
        "Ｂａｒｒｏｗ Ｍｏｌｅ, the 2nd",
        "taupe deterree",
        "塚モグラ",
        "つかもぐら",
        "塚ﾓｸﾞﾗ",
    ],
)
def test_a_card_is_found_by_passcode_or_any_spelling_of_any_name(cards, said):
    assert cards.find(said).code == 483


def test_the_exact_english_name_wins_and_a_tie_is_never_guessed(cards):
    assert (cards.find("sun-ray").code, cards.find("SUNRAY").code) == (2, 3)
    with pytest.raises(NoSuchCard, match=r"could be Sun-Ray \(2.*or Sunray \(3"):
        cards.find("Sun Ray")


def test_reprints_are_one_card_but_namesakes_with_other_figures_are_not(cards):
    assert cards.find("雲のミカ").number == "T01-011"
    assert cards.find("t01-022").power == 5000
    with pytest.raises(NoSuchCard, match=r"T01-021.*T01-022"):
        cards.find("双子")


@pytest.mark.parametrize("said", ["Barow Mole the 2nd", "Barrow"])
def test_a_near_miss_gets_a_suggestion(cards, said):
    with pytest.raises(NoSuchCard, match="Did you mean 'Barrow Mole, the 2nd'"):
        cards.find(said)


def test_a_near_miss_gets_a_suggestion_from_a_database_too():
    with pytest.raises(NoSuchCard, match="Did you mean 'Barrow Mole'"):
        catalogue([database("a.cdb", (100, "Barrow Mole", "", 0, 0x11, 1, 1, 4, 1, 1))]).find("Barow Mole")


def test_a_card_of_the_other_game_is_not_found(cards):
    with pytest.raises(NoSuchCard):
        cards.find("Ox", "zx")


def test_a_name_finds_the_original_among_its_artworks():
    rows = [(code, "Ox", "", alias, 0x11, 1, 1, 4, 1, 1) for code, alias in ((99, 100), (100, 0), (101, 100))]
    assert catalogue([database("a.cdb", *rows)]).find("Ox").code == 100


def test_a_name_finds_the_playable_card_before_a_prize_card_or_a_later_artwork():
    prize = monster(None, "Ox", fake_password=9, atk=5)
    artworks = [monster(code, "Ox", konami_id=1, yugipedia_page_id=page) for code, page in ((50, 9), (100, 2))]
    assert catalogue([yaml_yugi(prize, *artworks)]).find("Ox").code == 100
