"""When a printed effect can be used, when one must be, and how a refusal is explained."""

import pytest

from tests.rulings.by_name.scenes import Scene, monster, spell, trap

CARDS = (
    spell("Storm", "Destroy all monsters your opponent controls."),
    spell("Greed", "Draw 2 cards."),
    spell("Edict", 'Target 1 monster on the field; destroy it. You can only activate 1 "Edict" per turn.'),
    trap("Dusk", "At the end of the Battle Phase: Destroy all monsters your opponent controls."),
    trap(
        "Ambush",
        "Target 1 monster on the field; destroy it. "
        "If you control no cards, you can activate this card from your hand.",
    ),
    monster("Shade", "Your opponent cannot target this card with card effects."),
    monster(
        "Heron",
        "If a card(s) is added from the Main Deck to your opponent's hand (Quick Effect): "
        "You can discard this card; inflict 500 damage to your opponent.",
    ),
    monster(
        "Marshal",
        "Once per turn: You can target 1 card on the field; destroy it. Once while face-up on the field, when a card "
        "or effect is activated (Quick Effect): You can negate the activation, and if you do, destroy that card.",
    ),
    monster("Reaper", "At the start of the Damage Step, if this card battles a face-up monster: Destroy that monster."),
    monster("Bomb", "If this card is sent to the GY: Inflict 500 damage to your opponent."),
    monster("Squib", "If this card is sent to the GY: You can inflict 500 damage to your opponent."),
    monster("Scout", "If this card is sent to the GY: Add 1 Fiend monster from your Deck to your hand."),
    monster("Mole", "FLIP: Target 1 monster on the field; destroy it."),
    monster(
        "Coder",
        "You can banish 1 monster from your GY; destroy 1 card your opponent controls, also for the rest of this turn, "
        'you cannot banish monsters with that same Attribute to activate this effect of "Coder".',
    ),
    monster("Ember", attribute="FIRE"),
    monster("Hush", "Negate the effects of all other face-up monsters on the field."),
    monster(
        "Caller",
        'During your Main Phase: You can Special Summon both this card from your hand and 1 "Imp" from your Deck. '
        "During the End Phase, banish the face-up monsters Special Summoned by this effect.",
    ),
    monster(
        "Relic", 'You can inflict 100 damage to your opponent. You can only use this effect of "Relic" once per Duel.'
    ),
)


def scene(lines):
    return Scene(lines, *CARDS)


def notes(played, kind):
    return [each for each in played.audit["findings"] if each["kind"] == kind and each["severity"] == "note"]


def quoted(finding):
    return [quote["text"] for reason in finding["reasons"] for quote in reason.get("quotes", ())]


@pytest.mark.parametrize("phase", ["standby", "battle"])
def test_spell_speed_1_is_refused_straight_after_another_phase_is_named(phase):
    played = scene(f"A has Storm in hand; B has Imp; phase {phase}; effect Storm")
    assert [each["rule"] for each in played.errors] == ["ygo-spell-speed"]
    played.shows("destroyed nothing")


def test_after_play_in_that_phase_a_main_phase_is_assumed_and_said():
    board = "A has Storm in hand; A has Ogre; B has Imp; B has Sapper; phase battle; attack Ogre Imp"
    played = scene(f"{board}; effect Storm")
    played.surely_shows("destroyed Imp, Sapper")
    assert "Main Phase 2" in notes(played, "phase-assumed")[0]["message"]
    assert not notes(scene(f"{board}; phase main; effect Storm"), "phase-assumed")


@pytest.mark.parametrize(
    ("before", "allowed"),
    [
        ("phase main", False),
        ("phase battle; phase main", False),
        ("phase end", False),
        ("phase battle", True),
        ("phase main; attack Ogre B", True),
    ],
)
def test_the_end_of_the_battle_phase_is_not_in_another_phase(before, allowed):
    played = scene(f"A has Ogre; B has Dusk set; {before}; effect Dusk")
    assert bool(played.errors) != allowed
    played.shows("destroyed Ogre" if allowed else "destroyed nothing")


@pytest.mark.parametrize("spell_name", ["Greed", "Study"])
def test_a_card_that_is_added_to_the_hand_need_not_be_named_for_a_trigger(spell_name):
    played = scene(f"A has {spell_name} in hand; B has Heron in hand; effect {spell_name}; effect Heron")
    assert not [each for each in played.audit["findings"] if each["kind"] == "wrong-trigger"]
    played.shows("life 7500 8000")


def test_that_trigger_is_refused_if_nothing_was_added():
    assert scene("A has Storm in hand; B has Imp; B has Heron in hand; effect Storm; effect Heron").errors


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ("A has Reaper; B has Ogre; attack Reaper Ogre", "At the start of the Damage Step"),
        ("A has Ogre; B has Mole set; attack Ogre Mole; turn B", "FLIP"),
        ("A has Storm in hand; B has Bomb; effect Storm; turn B", "If this card is sent"),
        ("A has Storm in hand; A has Greed in hand; B has Bomb; effect Storm; effect Greed", "If this card is sent"),
    ],
)
def test_a_mandatory_trigger_with_no_line_is_noted(lines, sentence):
    played = scene(lines)
    (note,) = notes(played, "missed-trigger")
    assert quoted(note)[0].startswith(sentence)
    assert not played.errors and not played.unread


@pytest.mark.parametrize(
    "lines",
    [
        "A has Reaper; B has Ogre; attack Reaper Ogre;   effect Reaper",
        "A has Reaper; B has Ogre set; attack Reaper Ogre",
        "A has Reaper; attack Reaper B",
        "A has Ogre; B has Mole set; attack Ogre Mole;   effect Mole on Ogre; turn B",
        "A has Reaper; A has Hush; B has Ogre; attack Reaper Ogre",
        "A has Storm in hand; B has Bomb; effect Storm; effect Bomb; turn B",
        "A has Storm in hand; B has Bomb; effect Storm",
        "A has Storm in hand; B has Squib; B has Scout; effect Storm; turn B",
    ],
)
def test_no_other_trigger_is(lines):
    assert not notes(scene(lines), "missed-trigger")


def test_a_flip_effect_waits_until_after_damage_calculation():
    played = scene("A has Ogre; B has Mole set; attack Ogre Mole;   effect Mole on Ogre when=before-calculation")
    assert [each["rule"] for each in played.errors] == ["ygo-damage-step"]


def test_a_delayed_step_asks_for_the_card_that_was_left_unnamed():
    played = scene("A has Caller in hand; effect Caller; phase end")
    assert any("Name the cards that it picked" in each.get("hint", "") for each in played.unread)


def test_the_effect_that_fits_the_moment_is_the_one_that_is_explained():
    answer = "chain;   effect {};   effect Marshal"
    board = "A has Storm in hand; A has Greed in hand; B has Marshal"
    (error,) = scene(f"{board}; {answer.format('Greed')}; {answer.format('Storm')}").errors
    assert error["rule"] == "ygo-once-per-turn"
    assert quoted(error)[0].startswith("Once while face-up")


@pytest.mark.parametrize(("second", "destroyed"), [("two", "Ogre"), ("Ember", "Ogre, Sapper")])
def test_a_card_can_limit_what_is_paid_for_it_again(second, destroyed):
    pile = "A has Imp in graveyard as one; A has Imp in graveyard as two; A has Ember in graveyard"
    first = "B has Ogre; B has Sapper; effect Coder paying one choosing Ogre"
    played = scene(f"A has Coder; {pile}; {first}; effect Coder paying {second} choosing Sapper")
    played.shows(f"destroyed {destroyed}")
    assert len(played.errors) == (second == "two")


def test_a_limit_is_quoted():
    board = "A has Edict in hand as one; A has Edict in hand as two; B has Imp; B has Ogre"
    (error,) = scene(f"{board}; effect one on Imp; effect two on Ogre").errors
    assert 'You can only activate 1 "Edict" per turn.' in quoted(error)


def test_a_limit_for_the_duel_outlasts_any_number_of_other_effects():
    others = "; ".join(["effect Imp;   gain A 1"] * 210)
    (error,) = scene(f"A has Relic; A has Imp; effect Relic; {others}; effect Relic").errors
    assert error["rule"] == "ygo-once-per-turn"


def test_a_card_that_protects_itself_is_named():
    (error,) = scene("A has Snare set; B has Shade; effect Snare on Shade").errors
    assert "Shade's own ability keeps it from being targeted" in error["message"]


def test_a_trap_in_the_hand_is_told_of_its_condition():
    (error,) = scene("A has Ambush in hand; A has Ogre; B has Imp; effect Ambush on Imp").errors
    assert "its condition for being activated from the hand was not met" in error["message"]
    assert quoted(error)[-1].startswith("If you control no cards")
