"""What changes when a card or an attack is answered."""

import pytest

from tests.projections.rules.playing import ygo

BOARD = """\
card knight owner=Kai at=m1 atk=1800 def=1000
card moon owner=Kai at=s1 kind=spell position=set
card wolf owner=Mio at=m1 atk=1200 def=800
card bear owner=Mio at=graveyard atk=2600
card snare owner=Mio at=s1 kind=trap position=set
card hush owner=Mio at=s2 kind=trap position=set tags=Continuous
  negate effects of monster
card rift owner=Mio at=s3 kind=trap position=set tags=Continuous
  redirect all to banished
turn Kai
"""
SLAY = ("  effect knight", "    destroy wolf")
SLAIN = "wolf effect knight graveyard"


def play(*lines, rules="ygo"):
    return ygo(BOARD + "\n".join(lines), rules)


@pytest.mark.parametrize("card", ["hush", "rift"])
def test_a_continuous_card_does_not_apply_to_the_links_above_it(card):
    play("chain", f"  effect {card}", *SLAY).gives(SLAIN)


def test_a_continuous_card_applies_to_the_links_below_it_and_afterwards():
    play("chain", *SLAY, "  effect hush").gives()
    play("chain", *SLAY, "  effect rift").gives("wolf effect knight banished")
    assert play("chain", "  effect hush").cards["knight"].negated


def test_a_card_that_was_face_up_goes_on_applying_while_its_effect_is_on_the_chain():
    play("activate rift", "chain", "  effect rift", *SLAY).gives("wolf effect knight banished")


def test_an_activation_is_negated_only_by_the_link_directly_above():
    counter = ("  effect snare", "    negate activation of knight")
    play("chain", *SLAY, *counter).gives()
    assert play("chain", *SLAY, "  effect moon", *counter).errors == ["impossible-action"]


def test_a_cost_stays_paid_when_the_negation_is_written_without_a_chain():
    answer = ("activate moon", "  effect snare", "    negate activation of moon", "    destroy moon")
    negated = play(*answer, "effect moon", "  cost pay Kai 500", "  cost tribute knight", "  destroy wolf")
    assert (negated.gives("moon effect snare graveyard").life, negated.at("knight")) == ((7500, 8000), "graveyard")
    play(*answer, "effect moon", "  cost send self", "  destroy wolf").gives("moon effect snare graveyard")


@pytest.mark.parametrize("move", ["return knight to deck", "return knight to extra", "banish knight position=set"])
def test_a_card_that_left_face_down_cannot_use_its_trigger_under_current_rules(move):
    lines = ("effect snare", f"  {move}", "effect knight because it left the field")
    assert play(*lines).errors == ["wrong-trigger"]
    assert play(*lines, rules="edison").errors == []


def test_the_hand_keeps_a_trigger_and_other_cards_see_a_return_to_the_deck():
    play("effect snare", "  return knight to hand", "effect knight because it left the field").gives()
    play("effect snare", "  return knight to deck", "effect wolf because knight left the field").gives()


@pytest.mark.parametrize(
    ("ability", "life"),
    [
        ("double battle damage to opponent involving self", 7000),
        ("double battle damage to opponent", 7000),
        ("double battle damage to opponent if self battling", 6000),
        ("double piercing", 6000),
    ],
)
def test_only_doubled_piercing_comes_before_other_doubling(ability, life):
    cards = (
        f"card drill owner=Kai at=m2 atk=1500\n  piercing\n  {ability}",
        "card horn owner=Kai at=s2 kind=spell\n  double battle damage to opponent",
        "card wall owner=Mio at=m2 def=1000 position=defense",
    )
    assert play(*cards, "attack drill wall").life == (8000, life)


def test_a_chain_written_line_by_line_keeps_a_continuous_card_waiting_too():
    answered = play("activate hush", "activate knight", "effect knight", "  destroy wolf", "effect hush").gives(SLAIN)
    assert answered.cards["knight"].negated
    play("activate rift", "activate knight", "effect knight", "  destroy wolf").gives("wolf effect knight banished")


def test_a_continuous_card_does_not_silence_the_monster_that_negates_its_activation():
    counter = ("effect knight", "  negate activation of hush", "  destroy hush")
    play("activate hush", "activate knight", *counter).gives("hush effect knight graveyard")


MOON = ("  effect moon", "    position knight set")


def test_a_monster_that_is_turned_face_down_in_answer_escapes_a_negation():
    play("chain", *SLAY, "  effect snare", "    negate effects of knight this turn", *MOON).gives(SLAIN)


def test_a_monster_that_is_turned_face_down_in_answer_keeps_its_figures():
    played = play("chain", "  effect snare", "    target knight", "    atk knight -700", *MOON, "flip knight")
    assert played.cards["knight"].figure("atk") == 1800


@pytest.mark.parametrize(
    ("target", "zone"), [("attacking monster", "m1"), ("enemy face-up monster", "m1"), ("knight", "graveyard")]
)
def test_a_target_must_still_fit_its_description(target, zone):
    chain = ("chain", "  effect snare", f"    target {target}", "    destroy targeted", *MOON)
    assert play("attack knight wolf", *(f"  {line}" for line in chain)).at("knight") == zone


@pytest.mark.parametrize("answer", ["move knight hand", "position knight set"])
def test_the_atk_of_a_target_that_got_away_deals_no_damage(answer):
    burn = ("  effect snare", "    target knight", "    damage Kai equal to atk of knight")
    assert play("chain", *burn, "  effect moon", f"    {answer}").life == (8000, 8000)


@pytest.mark.parametrize(
    ("figure", "left"),
    [("atk of knight", 5800), ("atk of targeted", 5800), ("original atk of knight", 6200), ("def of knight", 7000)],
)
def test_damage_reads_what_a_monster_had_as_the_effect_destroyed_it(figure, left):
    ring = ("effect snare", "  target knight", "  destroy knight", f"  damage both equal to {figure}")
    assert play("effect moon", "  atk knight +400", *ring).life == (left, left)


def test_a_monster_that_fell_earlier_has_its_printed_atk():
    earlier = ("effect moon", "  atk wolf +100", "attack knight wolf")
    assert play(*earlier, "effect knight", "  damage Mio equal to atk of wolf").life == (8000, 6300)


AMBUSH = ("attack knight wolf", "  effect snare", "    summon bear")
BEATEN = "wolf battle knight graveyard"


def test_a_replayed_attack_goes_on_against_the_same_target_with_a_note():
    assert play(*AMBUSH).gives(BEATEN).notes == ["replay"]
    play(*AMBUSH, "ruled wolf destroyed", "ruled knight survived").gives(BEATEN)
    assert play(*AMBUSH, "ruled knight survived").life == (8000, 7400)


def test_the_log_can_show_that_a_replayed_attack_did_not_go_on():
    assert play(*AMBUSH, "ruled wolf survived").gives().life == (8000, 8000)
    assert play(*AMBUSH, "attack knight wolf").gives(BEATEN).life == (8000, 7400)
    play("attack knight wolf replayed", *AMBUSH[1:], "attack knight bear").gives("knight battle bear graveyard")


def test_a_protected_target_that_survives_was_still_attacked():
    assert play(*AMBUSH, "    protect wolf from battle", "ruled wolf survived").gives().life == (8000, 7400)


def test_there_is_no_replay_in_the_damage_step_or_for_the_attackers_own_side():
    late = play(*AMBUSH, "ruled wolf survived").but("effect snare", "effect snare when=start")
    assert late.errors
    assert play(*AMBUSH, "ruled wolf survived").but("summon bear", "summon bear side=Kai").errors


@pytest.mark.parametrize("kinds", ["spell and trap", "spells and traps", "trap or spell"])
def test_and_between_two_kinds_means_either(kinds):
    card = f"card lancer owner=Kai at=m2 atk=1\n  unaffected by {kinds}"
    assert "unknown-tag" not in play(card, "effect snare", "  destroy lancer").gives().notes


def test_an_effect_monster_is_any_but_a_normal_one():
    card = "card plain owner=Kai at=m2 atk=1 tags=Normal"
    play(card, "effect snare", "  destroy all opponent effect monsters").gives("knight effect snare graveyard")


@pytest.mark.parametrize(("word", "wrong"), [("glorious", False), ("Glorious", True), ("dragon", True)])
def test_no_error_follows_a_word_that_is_neither_known_nor_written_like_a_tag(word, wrong):
    card = f"card ward owner=Mio at=s4 kind=spell\n  protect own {word} monster from battle"
    played = play(card, "attack knight wolf", "ruled wolf survived")
    assert (bool(played.errors), "unknown-tag" in played.notes) == (wrong, True)


def test_half_of_a_players_life_can_be_paid():
    assert play("life Mio 2001", "effect snare", "  pay Mio half").life == (8000, 1001)


def test_a_gain_can_become_damage():
    card = "card sour owner=Kai at=s2 kind=trap\n  convert gain to opponent into damage"
    assert play(card, "effect moon", "  gain Mio 700", "  gain Kai 300").gives().life == (8300, 7300)
    assert play(card, "gain Mio 700").gives().life == (8000, 7300)
