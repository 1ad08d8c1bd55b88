"""A card that answers a Summon or a draw, and a Summon to the other side of the field."""

import pytest

from tests.rulings.by_name.scenes import Scene, monster, spell, trap

CARDS = (
    trap("Flood", "When a monster(s) is Summoned: Destroy all monsters on the field."),
    trap("Tide", "If a monster(s) is Summoned: Destroy all monsters on the field."),
    trap("Rouse", "Target 1 monster in your GY; Special Summon it."),
    spell("Greed", "Draw 2 cards."),
    spell("Storm", "Destroy all monsters your opponent controls."),
    monster("Herald", "When this card is Normal Summoned: You can inflict 500 damage to your opponent."),
    monster(
        "Heron",
        "If a card(s) is added from the Main Deck to your opponent's hand (Quick Effect): "
        "You can discard this card; inflict 500 damage to your opponent.",
    ),
    monster(
        "Titan",
        "You can Special Summon this card (from your hand) to your opponent's field in Attack Position, by Tributing "
        "1 monster they control. If you control no monsters, you can Special Summon this card (from your hand).",
    ),
)
AT_LINK_2 = "A has Greed in hand; A has Rouse set; A has Imp in graveyard; chain;   effect Greed;   effect Rouse on Imp"


@pytest.mark.parametrize(
    "before", [AT_LINK_2, "A has Herald in hand; summon Herald; effect Herald"], ids=["link 2", "its own trigger"]
)
def test_the_summon_must_be_the_last_thing_to_happen(before):
    scene = Scene(f"B has Flood set; {before}; effect Flood", *CARDS)
    assert [each["rule"] for each in scene.errors] == ["ygo-timing"]
    scene.shows("destroyed nothing")


def test_it_can_be_chained_to_the_monsters_own_trigger():
    lines = "B has Flood set; A has Herald in hand; summon Herald; chain;   effect Herald;   effect Flood"
    Scene(lines, *CARDS).surely_shows("destroyed Herald; life 8000 7500")


def test_a_card_that_says_if_cannot_miss_it():
    Scene(f"B has Tide set; {AT_LINK_2}; effect Tide", *CARDS).surely_shows("destroyed Imp")


def test_a_draw_adds_a_card_to_the_hand():
    board = "A has Greed in hand; A has Imp in deck; A has Ogre in deck; B has Heron in hand"
    Scene(f"{board}; effect Greed choosing Imp, Ogre; effect Heron", *CARDS).surely_shows("life 7500 8000")


def test_a_monster_goes_to_the_field_that_its_procedure_names():
    board = "A has Titan in hand; A has Storm in hand; B has Imp"
    Scene(f"{board}; summon Titan by special tributing Imp; effect Storm", *CARDS).surely_shows("destroyed Titan")
    Scene(f"{board}; summon Titan by special; effect Storm", *CARDS).surely_shows("destroyed Imp")
