"""What a replay's judge finds in a card's text. The texts are made up."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.events import Printing
from ledger.events import effects as fx
from projections.judges.duelingbook.uses import uses_of
from projections.judges.effect_parts import HELD
from projections.judges.replay_text import _QUESTIONS, CardText, fixed_change


def text_of(text, kind="monster", *types):
    return CardText(Printing("Subject", kind=kind, types=types, text=text))


def only(text, *card, question="destroys"):
    (part,) = text_of(text, *card).parts(question)
    return part


@pytest.mark.parametrize(
    "text",
    [
        "Banish 1 attacking monster.",
        "If this card is destroyed by battle: Draw 1 card.",
        "When this card destroys a monster by battle: Gain 500 LP.",
        "Your monsters cannot be destroyed this turn.",
        'Add 1 "Destroy the Lantern" from your Deck to your hand.',
        "When a card is activated that would destroy a monster: Negate the activation.",
    ],
)
def test_speaking_of_destruction_is_not_destroying(text):
    assert text_of(text).never_destroys
    assert text_of(text, "trap").never_destroys


@pytest.mark.parametrize(
    ("text", "cards", "how"),
    [
        (
            "Destroy all Attack Position monsters your opponent controls.",
            {fx.InPosition("attack"), fx.MONSTER, fx.ENEMY, fx.ON_FIELD},
            "on_all",
        ),
        ("Target 1 Spell/Trap on the field; destroy it.", {fx.Not(fx.MONSTER), fx.ON_FIELD}, "on_the_chosen"),
        ("Destroy 1 FIRE monster in your hand.", {fx.Tagged("fire"), fx.MONSTER, fx.OWN, fx.In("hand")}, None),
        ("When a monster is Summoned: Destroy that monster.", {fx.MONSTER}, "on_its_cause"),
        ("If you control no monsters: Destroy this card.", {fx.THIS}, "on_itself"),
    ],
)
def test_what_a_destruction_reaches(text, cards, how):
    part = only(text, "trap")
    assert set(fx.terms(part.cards)) == cards
    ways = [way for way in ("on_all", "on_the_chosen", "on_its_cause", "on_itself") if getattr(part, way)]
    assert ways == ([how] if how else [])


@pytest.mark.parametrize(
    ("text", "phase"),
    [
        ("Special Summon 1 monster from your Deck, but it is destroyed during the End Phase.", "end"),
        ("Summon a hat by magic. The hat is destroyed at the end of the Battle Phase, and it glows.", "battle"),
        ("During the End Phase: Destroy 1 card on the field.", None),
    ],
)
def test_the_phase_that_a_destruction_waits_for(text, phase):
    assert only(text, "trap").phase == phase


@pytest.mark.parametrize(
    ("sentence", "moved", "destroyed", "victim"),
    [
        ("When this card leaves the field, destroy that monster.", fx.THIS, False, HELD),
        ("When that monster leaves the field, destroy this card.", HELD, False, fx.THIS),
        ("When that monster is destroyed, destroy this card.", HELD, True, fx.THIS),
    ],
)
def test_the_move_that_a_destruction_waits_for(sentence, moved, destroyed, victim):
    part = only(
        f"Activate this card by targeting 1 monster in your GY; Special Summon it. {sentence}", "trap", "Continuous"
    )
    (move,) = part.waits
    assert (moved in fx.terms(move.cards), move.destroyed, part.cards) == (True, destroyed, victim)
    assert (part.activated, part.text) == (False, sentence)


def test_a_standing_negation_can_destroy_what_it_negates():
    text = "Negate other Spell effects that target the equipped monster, and if you do, destroy that Spell Card."
    part = only(text, "equip", "Equip")
    assert (part.on_its_cause, part.activated, fx.OfKind("spell") in fx.terms(part.cards)) == (True, False, True)


def test_both_targets_are_the_chosen_cards():
    part = only("Target 2 monsters your opponent controls; destroy both of them.", "trap")
    assert (part.on_the_chosen, part.choice.most, fx.ENEMY in fx.terms(part.cards)) == (True, 2, True)


def test_what_a_material_lends_is_not_its_own():
    text = "An Xyz Monster that has this card as material gains this effect.\n● This card gains 400 ATK."
    part = only(text, question="atk")
    assert (part.on_itself, fixed_change(part)) == (False, (400, False))


def test_a_destruction_can_wait_for_a_draw():
    parts = text_of("Look at all cards they draw this turn, and destroy the monsters among them.", "trap").parts(
        "destroys"
    )
    assert [move.how for part in parts for move in part.waits] == [("draw",)]


def test_a_condition_that_is_not_understood_stays_unknown():
    assert not fx.has_unknown(only("If you have 2 or more cards in your hand, destroy this card.").conditions)
    assert fx.has_unknown(only("If it rains, destroy this card.").conditions)


@pytest.mark.parametrize("form", ["{}", "(A monster can only be equipped with 1 Union Monster at a time. {})"])
def test_a_substitution_protects_one_card_and_destroys_another(form):
    text = text_of(form.format("If the equipped monster would be destroyed by battle, destroy this card instead."))
    cards = {each: [part.cards for part in text.parts(each)] for each in ("destroys", "destroys-instead", "protects")}
    assert cards == {"destroys": [], "destroys-instead": [fx.THIS], "protects": [fx.EQUIPPED]}


def test_protection_keeps_to_its_cause():
    assert not text_of("Cannot be destroyed by card effects.").parts("protects")
    assert only("Cannot be destroyed by battle.", question="protects").on_itself


def test_figures():
    text = text_of("All WATER monsters gain 250 ATK and lose 150 DEF. Gains 100 ATK for each card in your hand.")
    changes = [(part.on_itself, *fixed_change(part)) for stat in ("atk", "def") for part in text.parts(stat)]
    assert changes == [(False, 250, False), (True, 100, True), (False, -150, False)]


@pytest.mark.parametrize(
    ("text", "kind", "cards", "amount"),
    [
        ("If this card destroys a monster by battle: It gains 200 ATK.", "monster", fx.THIS, 200),
        ("Target 1 monster; equip this card to that target. It gains 300 ATK.", "trap", fx.EQUIPPED, 300),
        (
            "Target 1 monster; equip this card to it as an Equip Spell that gives it 600 ATK.",
            "monster",
            fx.EQUIPPED,
            600,
        ),
        ("Increase this card's Level by 1 and ATK/DEF by 100.", "monster", fx.THIS, 100),
    ],
)
def test_who_gains(text, kind, cards, amount):
    part = only(text, kind, question="atk")
    assert (part.cards, fixed_change(part)) == (cards, (amount, False))


def test_flavour_does_nothing_and_other_languages_are_not_read():
    ogre = Printing("Ogre", kind="monster", types=("Normal",), text="It can destroy a town.")
    assert CardText(ogre).never_destroys
    assert not text_of("Destruye 1 monstruo en el Campo.", "spell").is_read
    assert not text_of("Wähle 1 Monster; zerstöre es.", "spell").is_read
    assert not CardText(Printing("Ogro", kind="pendulum", text="Destrúyelo.", pendulum_text="Roba 1 carta.")).is_read
    assert not CardText(Printing("Ogre")).is_read


def test_a_ritual_monster_has_its_effects_without_being_marked_so():
    assert only("If this card is Summoned: Destroy all monsters your opponent controls.", "monster", "Ritual").on_all


WORDS = ["destroy", "is destroyed", "this card", "it", "if", "would be destroyed", "instead", "gains 500", "ATK", "of"]
WORDS += ["target 1", "monster", "the effect becomes", "damage", *'"():;,.●\n']


@settings(deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join), st.sampled_from(["monster", "trap"]))
def test_any_text_can_be_asked_about(words, kind):
    text = text_of(words, kind)
    assert not any(part.activated for each in _QUESTIONS for part in text.parts(each, activated=False))
    assert all(part.text for each in _QUESTIONS for part in text.parts(each))
    assert all(use.places and removal.most >= 0 for use in uses_of(text) for removal in use.removals)


@pytest.mark.parametrize(("opening", "activated"), [("3 or more", False), ("FIRE", False), ("Once per turn", True)])
def test_a_bullets_label_starts_no_chain_link(opening, activated):
    text = f"This card gains these effects:\n● {opening}: This card inflicts piercing battle damage."
    assert only(text, question="pierces").activated is activated
