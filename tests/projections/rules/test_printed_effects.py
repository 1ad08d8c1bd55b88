"""Printed effects whose outcome turns on the table's word, or on what a card was before it moved."""

import pytest

from ledger.events import effects as fx
from ledger.readers.notation import known_card
from tests.cli.by_name import CARDS, audit, errors, fates, spell
from tests.cli_runner import run
from tests.ledger.cards.lists import monster, yaml_yugi

MORE = (
    spell(40, "Barter", "Discard 1 card, then target 1 card on the field; destroy it."),
    spell(41, "Lure", "Target 1 monster your opponent controls; take control of it until the moon has set."),
    spell(42, "Growth", "Increase the Level of all monsters on the field by 2.", "Continuous"),
    spell(
        43,
        "Levy",
        "Target 1 monster on the field; destroy it, and if you do, inflict damage to your opponent equal to its "
        "Level x 100.",
    ),
    monster(
        44,
        "Angler",
        "You can send 1 monster from your Deck to the GY, then target 1 monster in your GY; Special Summon it.",
    ),
    monster(45, "Mimic", "Its name changes."),
    spell(46, "Ogre Bane", 'Destroy all "Ogre" on the field.'),
    monster(47, "Gem", "It can stay as a Spell."),
)
# These are given as effects, so that the rules are tested whatever wordings the grammar knows.
RENAMES = fx.Grant(fx.KnownAs("Ogre"), "turn")
STAYS = fx.Redirect(fx.THIS, "spell-zone", when="destroyed", optional=True)
READINGS = {
    "Mimic": (fx.Effect(kind="ignition", text="Its name changes.", number=1, body=RENAMES),),
    "Gem": (fx.Effect(kind="continuous", text="It can stay as a Spell.", abilities=(STAYS,)),),
}


@pytest.fixture(autouse=True)
def cards(monkeypatch):
    read = known_card.effects_of
    monkeypatch.setattr(known_card, "effects_of", lambda card: READINGS.get(card.name) or read(card))
    run("cards", "add", yaml_yugi(*CARDS, *MORE))


def test_a_refused_effect_that_the_table_let_destroy_is_one_error():
    result = audit(
        "A has Barter in hand; B has Imp; turn A; effect Barter on Imp; ruled Imp destroyed by effect of Barter"
    )
    assert errors(result) == ["illegal-activation"]
    assert fates(result, "by", "basis") == [("Imp", "effect", "recorded")]
    assert [each["name"] for each in result["destructions"][0]["sources"]] == ["Barter"]


def test_another_cause_that_the_table_gives_is_its_own_error():
    result = audit("A has Barter in hand; B has Imp; turn A; effect Barter on Imp; ruled Imp destroyed by battle")
    assert errors(result) == ["illegal-activation", "should-have-survived"]


def test_a_monster_can_attack_its_owner_after_unread_text_may_have_taken_it():
    result = audit("A has Lure in hand; B has Ogre; turn A; effect Lure on Ogre; attack Ogre B")
    assert (errors(result), result["games"][0]["life"]) == ([], [8000, 6000])


def test_the_level_that_a_monster_had_on_the_field_counts():
    result = audit("A has Growth; A has Levy in hand; B has Imp; turn A; effect Levy on Imp")
    assert result["games"][0]["life"] == [8000, 7400]


def test_an_effect_can_target_what_its_cost_sent_from_the_deck():
    assert errors(audit("A has Angler; A has Imp in deck; turn A; effect Angler on Imp, Imp")) == []


@pytest.mark.parametrize(("turns", "destroyed"), [("", ["Mimic"]), ("turn B; turn A; ", [])])
def test_a_name_that_an_effect_gives_counts_while_it_lasts(turns, destroyed):
    result = audit(f'A has Mimic; A has "Ogre Bane" in hand; B has Ogre; turn A; effect Mimic; {turns}effect Bane')
    assert [name for (name,) in fates(result) if name != "Ogre"] == destroyed


@pytest.mark.parametrize(("ruled", "to"), [("", "graveyard"), ("; ruled Gem destroyed to=s2", "s2")])
def test_an_optional_redirect_is_used_only_on_the_tables_word(ruled, to):
    result = audit(f"A has Ogre; B has Gem; turn A; attack Ogre Gem{ruled}")
    assert (errors(result), fates(result, "to", "basis")) == ([], [("Gem", to, "derived")])
