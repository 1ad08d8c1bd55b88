"""An activated effect is a tree: its costs, its choices, and steps that depend on each other."""

import pytest

from tests.ledger.cardtext.boards import monster, outcome, play, spell

BOARD = "A has Subject in hand; A has Ogre; B has Imp; B has Reed Scout"
NOTHING = "8000 8000"


def ruling(folder, text, lines, board=BOARD, *cards):
    return outcome(play(folder, [spell("Subject", text), *cards], f"{board}; {lines}"))


def test_a_cost_is_paid_and_the_target_is_another_card(tmp_path):
    text = "Discard 1 card, then target 1 monster on the field; destroy it."
    lines = "effect Subject on Imp; saw Dart at graveyard"
    assert ruling(tmp_path, text, lines, f"{BOARD}; A has Dart in hand") == f"Imp; {NOTHING}"


def test_each_named_card_goes_to_the_choice_that_it_fits(tmp_path):
    text = (
        "Target 1 monster on the field and 1 Warrior monster; banish the first target, also destroy the second target."
    )
    assert ruling(tmp_path, text, "effect Subject on Scout, Imp") == f"Reed Scout; {NOTHING}"
    assert ruling(tmp_path, text, "effect Subject on Imp, Scout") == f"Reed Scout; {NOTHING}"


@pytest.mark.parametrize(
    ("joint", "life"),
    [(", then", "8000"), (", and if you do,", "8000"), (", also", "7500"), (", also, after that,", "7500")],
)
def test_the_conjunction_says_whether_a_step_needs_the_one_before(tmp_path, joint, life):
    text = f"Destroy all Dragon monsters{joint} inflict 500 damage to your opponent."
    assert ruling(tmp_path, text, "effect Subject") == f"8000 {life}"
    assert ruling(tmp_path, text.replace("Dragon", "Warrior"), "effect Subject") == "Reed Scout; 8000 7500"


def test_a_later_step_counts_with_what_an_earlier_one_did(tmp_path):
    text = "Target 1 monster; destroy it, and if you do, gain LP equal to the destroyed monster's original ATK."
    assert ruling(tmp_path, text, "effect Subject on Scout") == "Reed Scout; 9200 8000"


def test_an_optional_part_is_done_only_for_a_card_that_is_named(tmp_path):
    text = "Target 1 Fiend monster you control; destroy it, then you can destroy 1 Warrior monster."
    assert ruling(tmp_path, text, "effect Subject on Ogre") == f"Ogre; {NOTHING}"
    assert ruling(tmp_path, text, "effect Subject on Ogre, Scout") == f"Ogre; Reed Scout; {NOTHING}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Destroy all Warrior monsters, also look at the back of the box.", f"Reed Scout; {NOTHING}"),
        ("Destroy all Warrior monsters, also shake the table.", "unread"),
        ("Destroy all Dragon monsters, then shake the table.", NOTHING),
        (
            "Destroy all Warrior monsters, then, if you control a Dragon monster, shake the table.",
            f"Reed Scout; {NOTHING}",
        ),
        ("Destroy all Dragon monsters that sing.", f"{NOTHING}; illegal-activation"),
        ("Destroy all Warrior monsters that sing.", "unread"),
    ],
)
def test_unknown_words_matter_only_where_they_could_change_the_result(tmp_path, text, expected):
    assert ruling(tmp_path, text, "effect Subject") == expected


def test_an_unknown_change_of_figures_waits_for_a_battle_of_its_card(tmp_path):
    text = "Target 1 monster; it gains ATK equal to the day of the month."
    assert ruling(tmp_path, text, "effect Subject on Imp; attack Ogre Scout") == "Reed Scout; 8000 7200"
    assert ruling(tmp_path, text, "effect Subject on Imp; attack Ogre Imp") == "unread"


@pytest.mark.parametrize(
    ("lasts", "turns"),
    [("until the end of this turn", 1), ("until the end of the next turn", 2), ("until the end of your next turn", 3)],
)
def test_a_change_lasts_for_as_long_as_it_says(tmp_path, lasts, turns):
    text = f"Target 1 monster; it gains 1000 ATK {lasts}."
    lines = ["effect Subject on Ogre"]
    for turn, player in enumerate("ABAB", 1):
        lines += [f"turn {player}"] * (turn > 1) + [f"saw Ogre atk {3000 if turn <= turns else 2000}"]
    assert ruling(tmp_path, text, "; ".join(lines)) == NOTHING


@pytest.mark.parametrize(("held", "damage"), [(1, 300), (2, 300), (3, 0)])
def test_at_most_takes_in_its_own_number_and_no_more(tmp_path, held, damage):
    subject = monster("Subject", "While you have 2 or less cards in your hand, this card gains 300 ATK.")
    board = "A has Dart in hand; " * held + "A has Subject; attack Subject B"
    assert outcome(play(tmp_path, [subject], board)) == f"8000 {7000 - damage}"
