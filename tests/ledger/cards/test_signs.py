import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.cards.signs.deeds import _READERS, signs_of, signs_of_card
from ledger.cards.signs.reach import Reach
from ledger.cards.signs.sign import Condition
from ledger.events import Printing


def only(text, does="destroys"):
    (sign,) = signs_of(text).of(does)
    return sign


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
    assert signs_of(text).never_destroys


@pytest.mark.parametrize(
    ("text", "reach"),
    [
        (
            "Destroy all Attack Position monsters your opponent controls.",
            Reach("any", "opponent", ("monster",), ("field",), "attack", every=True),
        ),
        ("Target 1 Spell/Trap on the field; destroy it.", Reach("chosen", kinds=("spell", "trap"))),
        ("Destroy 1 FIRE monster in your hand.", Reach("any", "own", ("monster",), ("hand",), traits=(("FIRE",),))),
        ("If this card battles a monster: Destroy that monster.", Reach("foe")),
        ("If this card is in face-up Defense Position, destroy it.", Reach("itself")),
    ],
)
def test_what_a_destruction_reaches(text, reach):
    assert only(text).reach == reach


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("Special Summon 1 monster from your Deck, but it is destroyed during the End Phase.", "end-phase"),
        ("During the End Phase: Destroy 1 card on the field.", None),
        ("When this card leaves the field, destroy that monster.", "it-leaves"),
        ("When that monster leaves the field, destroy this card.", "chosen-leaves"),
        ("When that monster is destroyed, destroy this card.", "chosen-destroyed"),
        ("Look at all cards they draw this turn, and destroy the monsters among them.", "drawn"),
    ],
)
def test_what_a_destruction_waits_for(text, when):
    assert only(text).when == when


def test_a_condition_is_read_whole_or_not_at_all():
    hand = Reach(side="own", places=("hand",))
    assert only("If you have 2 or more cards in your hand, destroy this card.").conditions == (Condition(hand, 2),)
    assert only("If you have 2 or more cards in your hand, or if it rains, destroy this card.").conditions == ()


def test_a_substitution_protects_one_card_and_destroys_another():
    signs = signs_of("If the equipped monster would be destroyed by battle, destroy this card instead.")
    whom = {does: [sign.reach.whom for sign in signs.of(does)] for does in ("destroys", "destroys-instead", "protects")}
    assert whom == {"destroys": [], "destroys-instead": ["itself"], "protects": ["chosen"]}


def test_protection_keeps_to_its_cause():
    signs = signs_of("Cannot be destroyed by card effects.")
    assert (len(signs.of("protects")), len(signs.of("protects-from-effects"))) == (0, 1)


def test_figures():
    text = "All WATER monsters gain 250 ATK and lose 150 DEF. Gains 100 ATK for each card in your hand."
    changes = [
        (s.reach.whom, s.reach.traits, s.amount, s.each) for does in ("atk", "def") for s in signs_of(text).of(does)
    ]
    water = (("WATER",),)
    assert changes == [("any", water, 250, False), ("itself", (), 100, True), ("any", water, -150, False)]


def test_flavour_and_other_languages_give_no_signs():
    assert signs_of_card(
        Printing("Ogre", kind="monster", types=("Normal",), text="It can destroy a town.")
    ).never_destroys
    assert signs_of_card(Printing("Ogro", kind="spell", text="Destruye 1 monstruo en el Campo.")) is None
    assert signs_of_card(Printing("Ogre")) is None


def test_the_word_monster_alone_does_not_make_a_text_english():
    assert signs_of_card(Printing("Oger", kind="spell", text="Wähle 1 Monster; zerstöre es.")) is None
    assert signs_of_card(Printing("Ogro", kind="pendulum", text="Destrúyelo.", pendulum_text="Roba 1 carta.")) is None


WORDS = ["destroy", "is destroyed", "this card", "it", "if", "would be destroyed", "instead", "gains 500", "ATK", "of"]
WORDS += ["target 1", "«7»", "damage", *'"«»():;,.●\n']


@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join))
def test_any_text_can_be_read(text):
    signs = signs_of(text)
    assert all(sign.does == does for does in _READERS for sign in signs.of(does))


@pytest.mark.parametrize(("opening", "activated"), [("3 or more", False), ("FIRE", False), ("Once per turn", True)])
def test_a_bullets_label_starts_no_chain_link(opening, activated):
    text = f"This card gains these effects:\n● {opening}: This card inflicts piercing battle damage."
    assert only(text, "pierces").activated is activated
