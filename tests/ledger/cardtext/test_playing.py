import pytest

from projections.hearing.audit import audit
from tests.ledger.cardtext.boards import (
    ATTACKED,
    CONTINUOUS,
    FLOODED,
    LOSES,
    TRIGGERS,
    monster,
    outcome,
    play,
    spell,
)


@pytest.mark.parametrize(("text", "board", "expected"), CONTINUOUS)
def test_a_continuous_sentence_does_what_it_says(tmp_path, text, board, expected):
    assert outcome(play(tmp_path, [monster("Subject", text)], board)) == expected


@pytest.mark.parametrize(("text", "board", "expected"), TRIGGERS)
def test_a_trigger_is_held_against_its_condition_and_timing(tmp_path, text, board, expected):
    assert outcome(play(tmp_path, [monster("Subject", text)], f"{board}; trigger Subject")) == expected


@pytest.mark.parametrize(
    ("text", "on", "expected"),
    [
        ("Destroy all face-up Warrior-Type monsters your opponent controls.", "", "Reed Scout; 8000 8000"),
        ("Destroy the 1 monster on the field with the lowest ATK (your choice, if tied).", "", "Imp; 8000 8000"),
        ("Pay 500 LP, then target 1 monster; destroy it, also draw 1 card.", " on Ogre", "Ogre; 7500 8000"),
        ("Select 1 monster on the field and destroy it.", " on Imp", "Imp; 8000 8000"),
        (
            "Destroy all Fiend monsters, and if you do, inflict 200 damage to your opponent for each card destroyed.",
            "",
            "Imp; Ogre; 8000 7600",
        ),
        ("Destroy all Dragon monsters, and if you do, inflict 900 damage to your opponent.", "", "8000 8000"),
        ("Target 1 monster; destroy it.", "", "unread"),
        ("Pay 500 LP.\n● If it rains: Destroy all monsters.\n● If it snows: Gain 900 LP.", "", "unread"),
        ("Toss a coin; destroy all monsters if it is heads.", "", "unread"),
        ("Destroy all monsters. Then, Special Summon 1 of them.", "", "Imp; Ogre; Reed Scout; 8000 8000"),
    ],
)
def test_a_printed_effect_is_played_whole_or_not_at_all(tmp_path, text, on, expected):
    board = f"A has Subject in hand; A has Ogre; B has Imp; B has Reed Scout; effect Subject{on}"
    assert outcome(play(tmp_path, [spell("Subject", text)], board)) == expected


def test_a_printed_negation_stops_the_card_that_it_is_used_on(tmp_path):
    text = "When a Spell is activated: Negate the activation, and if you do, destroy it."
    board = "A has Flood in hand; B has Veto set; B has Imp; chain;   effect Flood;   effect Veto on Flood"
    assert outcome(play(tmp_path, [spell("Veto", text, "Counter", "Trap")], board)) == "Flood; 8000 8000"


@pytest.mark.parametrize(
    ("text", "matters", "does_not"),
    [
        ("While the moon is full, this card cannot be destroyed by battle.", ATTACKED, FLOODED),
        ("While the moon is full, this card is unaffected by Spell effects.", FLOODED, ATTACKED),
        ("Gains ATK equal to the day of the month.", ATTACKED, f"B has Imp; {ATTACKED[:-7]}Imp"),
        (
            "Gains 100 ATK for each card in its column.",
            ATTACKED,
            FLOODED,
        ),
        ("All monsters become Dragons.", f"A has Banner; {ATTACKED}", ATTACKED),
        (
            "Each time a monster is Summoned by moonlight, inflict 300 damage to your opponent.",
            "B has Subject; A has Imp in hand; summon Imp",
            ATTACKED,
        ),
        ("Negate the effects of cards in odd columns.", f"A has Rift; {ATTACKED}", ATTACKED),
        ("Gains 500 ATK. If it is raining, this effect is not applied.", ATTACKED, FLOODED),
    ],
)
def test_an_unread_sentence_is_listed_only_where_it_could_matter(tmp_path, text, matters, does_not):
    cards = [monster("Subject", text), spell("Banner", "Dragon monsters gain 500 ATK.", "Continuous")]
    assert outcome(play(tmp_path, cards, matters)) == "unread"
    assert outcome(play(tmp_path, cards, does_not)) != "unread"


def test_a_card_that_took_hold_of_another_before_the_log_began_is_unread(tmp_path):
    fetter = spell("Fetter", "Activate this card by targeting 1 monster; it loses 900 ATK.", "Continuous", "Trap")
    assert outcome(play(tmp_path, [monster("Subject"), fetter], f"B has Fetter; {ATTACKED}")) == "unread"


def test_no_error_rests_on_an_unread_sentence(tmp_path):
    board = f"{ATTACKED}; ruled Subject survived"
    doubtful = monster("Subject", "While the moon is full, this card cannot be destroyed by battle.")
    assert audit(play(tmp_path, [monster("Subject")], board)).errors
    result = audit(play(tmp_path, [doubtful], board))
    assert not result.errors and "not certain" in result.findings[0].message


def test_a_pendulum_effect_applies_only_in_the_pendulum_zone(tmp_path):
    text = "Monsters your opponent controls lose 200 ATK."
    scale = monster("Scale", text.replace("2", "7"), "Beast / Pendulum / Effect", pendulum_effect={"en": text})
    cards = [monster("Subject"), scale]
    assert outcome(play(tmp_path, cards, f"B has Scale in pendulum zone; {ATTACKED}")) == "Subject; 8000 7200"
    assert outcome(play(tmp_path, cards, f"B has Scale; {ATTACKED}")) == "Subject; 8000 7700"


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("protect self from battle with Dragon or Fiend level 6", "8000 7000"),
        ("protect self from battle with monster except level 5 or more", LOSES),
        ("atk +100 to self times level of enemy", "Subject; 8000 7600"),
        ("atk +300 to self against DARK if damage step and if enemy turn", "Subject; 8000 7300"),
        ("atk +300 to self if own turn or if life ahead", LOSES),
        ('known as archetype "Reed";   atk +200 to archetype "Reed" unless named "Imp"', "Subject; 8000 7200"),
    ],
)
def test_a_judge_can_type_the_same(tmp_path, typed, expected):
    board = ATTACKED.replace("Subject;", f"Subject;   {typed};", 1)
    assert outcome(play(tmp_path, [monster("Subject")], board)) == expected
