"""Calls that official rulings settle, on invented cards."""

from tests.rulings.by_name.scenes import Scene, monster, trap


def test_a_mandatory_trigger_is_activated_with_too_few_targets():
    relic = monster(
        "Relic",
        "If this card is sent from the field to the GY: Target 2 Fiend monsters in your GY; "
        "add those targets to your hand.",
    )
    lines = "A has Bolt in hand; B has Relic; B has Imp in graveyard; effect Bolt on Relic; effect Relic"
    Scene(lines, relic).surely_shows("Imp graveyard")


def test_a_trigger_answers_one_event_once():
    bomb = monster("Bomb", "If this card is destroyed: Inflict 500 damage to your opponent.")
    scene = Scene("A has Bolt in hand; B has Bomb; effect Bolt on Bomb; effect Bomb; effect Bomb", bomb)
    scene.shows("life 7500 8000")
    assert len(scene.errors) == 1


def test_what_a_declared_monster_gained_by_its_summon_is_not_taken_as_nothing():
    giant = monster(
        "Giant",
        "You can Special Summon this card (from your hand). If Summoned this way, its original ATK becomes 100.",
        atk=3000,
    )
    assert Scene("A has Giant summoned=special; B has Imp; attack Giant Imp", giant).unread


def test_a_monster_that_has_lost_its_battle_pays_no_cost():
    spite = trap(
        "Spite",
        "When you take battle damage: Send 1 monster you control to the GY; inflict 500 damage to your opponent.",
    )
    lines = "A has Ogre; B has Imp; B has Spite set; attack Ogre Imp;   effect Spite paying Imp when=after-calculation"
    scene = Scene(lines, spite)
    scene.shows("destroyed Imp")
    assert [each["rule"] for each in scene.errors] == ["ygo-condition"]
