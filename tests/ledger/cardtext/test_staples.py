"""Invented cards that work as the game's everyday ones do."""

import pytest

from tests.ledger.cardtext.boards import monster, outcome, play, spell


def trap(name, text, kind="Normal"):
    return spell(name, text, kind, "Trap")


CARDS = (
    trap("Veil", "Target 1 face-up monster on the field; change that target to face-down Defense Position."),
    spell("Snipe", "Target 1 face-up monster your opponent controls; destroy that target."),
    spell("Smite", "Target 1 face-up monster your opponent controls; destroy it."),
    spell("Crack", "Destroy the 1 monster your opponent controls that has the lowest ATK (your choice, if tied)."),
    spell("Gag", "Target 1 monster; negate the effects of that face-up monster, until the end of this turn."),
    monster("Wall", "Cannot be destroyed by battle."),
    spell("Club", "The equipped monster gains 1600 ATK.", "Equip"),
    spell("Moor", "All Fiend monsters gain 300 ATK.", "Field"),
    trap("Spikes", "When a monster declares an attack: Target the attacking monster; destroy that target."),
    trap("Truce", "You take no battle damage this turn. Monsters you control cannot be destroyed by battle this turn."),
    trap("Pit", "When your opponent Summons a monster with 900 or more ATK: Target that monster; destroy that target."),
    trap("Abyss", "If a monster is Summoned: Destroy that monster with 900 or more ATK, and if you do, banish it."),
    trap("Veto", "Pay half your LP; negate the Summon or activation, and if you do, destroy that card.", "Counter"),
    trap("Hush", "Negate the effects of all face-up monsters on the field.", "Continuous"),
    monster("Sapper", "Once per turn: You can target 1 monster; destroy it."),
    monster("Juggler", "You can juggle this card; toss a coin."),
    monster(
        "Warden",
        "When a card is activated (Quick Effect): You can Tribute this card; negate the activation, and if you do, "
        "destroy it. During the End Phase: You can Special Summon this card from your GY.",
    ),
)
NOTHING = "8000 8000"


def ruling(folder, board):
    return outcome(play(folder, CARDS, board))


@pytest.mark.parametrize(
    ("card", "alone", "answered"),
    [
        ("Snipe", "Ogre", NOTHING),
        ("Smite", "Ogre", f"Ogre; {NOTHING}"),
        ("Pit", "Ogre", NOTHING),
        ("Abyss", "Ogre banished", NOTHING),
    ],
)
def test_the_wording_says_whether_a_monster_escapes_by_turning_face_down(tmp_path, card, alone, answered):
    board = f"A has {card} set; B has Ogre in hand; B has Veil set; turn B; summon Ogre" + "; turn A" * (
        card in ("Snipe", "Smite")
    )
    assert ruling(tmp_path, f"{board}; effect {card} on Ogre") == f"{alone}; {NOTHING}"
    assert ruling(tmp_path, f"{board}; chain;   effect {card} on Ogre;   effect Veil on Ogre") == answered


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("A has Club in hand; A has Imp; B has Ogre; effect Club on Imp; attack Imp Ogre", "Ogre; 8000 7900"),
        ("A has Moor in hand; A has Ogre; B has Sapper; effect Moor; attack Ogre Sapper", "Sapper; 8000 6700"),
        ("A has Rift set; A has Ogre; B has Imp; effect Rift; attack Ogre Imp", "Imp banished; 8000 6500"),
    ],
)
def test_a_card_that_stays_is_put_into_play_by_its_effect_line(tmp_path, board, expected):
    assert ruling(tmp_path, board) == expected


def test_an_equip_spell_needs_its_monster(tmp_path):
    assert ruling(tmp_path, "A has Club in hand; A has Imp; effect Club; attack Imp B") == "8000 5900"
    assert ruling(tmp_path, "A has Club in hand; A has Imp; A has Ogre; effect Club; attack Imp B") == "unread"
    assert ruling(tmp_path, "A has Club in hand; effect Club") == f"{NOTHING}; illegal-activation"


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("A has Flood in hand; B has Imp; B has Veto set; chain;   effect Flood;   effect Veto", "Flood; 8000 4000"),
        (
            "A has Sapper; B has Imp; B has Veto set; chain;   effect Sapper on Imp;   effect Veto",
            "Sapper; 8000 4000",
        ),
        ("A has Ogre in hand; B has Veto set; summon Ogre;   effect Veto on Ogre", "Ogre; 8000 4000"),
        (
            "A has Flood in hand; A has Hush; B has Imp; B has Warden; chain;   effect Flood;   effect Warden on Flood",
            f"Flood; {NOTHING}",
        ),
        ("A has Juggler; B has Hush; chain;   effect Juggler", "unread"),
    ],
)
def test_a_negation_stops_what_it_answers_and_an_unread_cost_is_listed(tmp_path, board, expected):
    assert ruling(tmp_path, board) == expected


@pytest.mark.parametrize(("answer", "expected"), [("Spikes on Ogre", f"Ogre; {NOTHING}"), ("Truce", NOTHING)])
def test_a_trap_answers_an_attack(tmp_path, answer, expected):
    board = f"A has Ogre; B has Imp; B has {answer.split()[0]} set; attack Ogre Imp;   effect {answer}"
    assert ruling(tmp_path, board) == expected


def test_a_target_s_effects_are_negated_for_the_turn(tmp_path):
    board = "A has Gag in hand; A has Ogre; B has Wall; effect Gag on Wall; attack Ogre Wall"
    assert ruling(tmp_path, board) == "Wall; 8000 7000"


def test_naming_a_monster_only_breaks_a_tie_for_the_weakest(tmp_path):
    board = "A has Crack in hand; B has Imp; B has Ogre{}; effect Crack on Ogre"
    assert ruling(tmp_path, board.format("")) == f"Imp; {NOTHING}"
    assert ruling(tmp_path, board.format(" atk=500")) == f"Ogre; {NOTHING}"
