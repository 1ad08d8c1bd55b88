"""What a line says of a step, a zone or a substitution is taken at its word."""

import pytest

from tests.rulings.by_name.scenes import Scene, extra, monster, spell, trap

CARDS = (
    spell("Storm", "Destroy all monsters your opponent controls."),
    extra(
        "Keeper",
        "Xyz",
        "If a card(s) you control would be destroyed by battle or card effect, "
        "you can detach 1 material from this card instead.",
    ),
    monster(
        "Angel",
        "During the Damage Step, when a monster you control battles (Quick Effect): You can send this card from "
        "your hand to the GY; that monster gains 5000 ATK until the end of this turn.",
    ),
    trap(
        "Void",
        "Target 1 face-up monster your opponent controls; negate its effects (until the end of this turn), then if "
        "this card was Set before activation and is on the field at resolution, for the rest of this turn all other "
        "Spell/Trap effects in this column are negated.",
    ),
)


@pytest.mark.parametrize("named", ["", " with Keeper", " with Ogre"])
def test_a_substitution_can_name_its_card_or_its_price(named):
    board = "A has Storm in hand; B has Keeper; B has Ogre under Keeper; B has Imp"
    Scene(f"{board}; effect Storm; choose to save Imp{named}", *CARDS).surely_shows("destroyed nothing; Ogre graveyard")


@pytest.mark.parametrize("line", ["effect Angel{}", "chain{};     effect Angel"])
def test_an_effect_stays_in_the_step_that_its_line_names(line):
    battle = f"A has Ogre; B has Imp; B has Angel in hand; attack Ogre Imp;   {line}"
    Scene(battle.format(""), *CARDS).surely_shows("destroyed Ogre")
    early = Scene(battle.format(" when=declaration"), *CARDS)
    assert [each["kind"] for each in early.errors] == ["illegal-activation"]
    early.shows("destroyed Imp")


@pytest.mark.parametrize(("zone", "doubted"), [("s4", True), ("s3", False)])
def test_a_column_is_in_doubt_after_its_card_has_gone(zone, doubted):
    board = f"A has Sapper; A has Storm set in {zone}; B has Void set in s2; B has Imp"
    assert bool(Scene(f"{board}; effect Void on Sapper; effect Storm", *CARDS).unread) == doubted
