"""Chains, negation, durations and triggers, beyond the published rulings."""

import pytest

from projections.hearing.rule_comparison import under_rules
from projections.reports.story import history
from tests.logs import fates
from tests.projections.rules.playing import problems, ygo, zx

BOARD = """\
card dragon owner=Kai at=m1 atk=2500 def=2000
card cub owner=Kai at=m2 atk=1000 def=500
card jammer owner=Kai at=s1 kind=trap position=set
card wolf owner=Mio at=m1 atk=2000 def=1000
card flood owner=Mio at=s1 kind=trap position=set
card bolt owner=Mio at=hand kind=spell
turn Kai
"""
NEGATED = ("activate flood", "effect dragon", "  tribute dragon", "  negate activation of flood", "  destroy flood")
NEGATED += ("effect flood", "  destroy all monster")


def board(*lines, rules="ygo"):
    return ygo(BOARD + "\n".join(lines), rules)


def chain(*links):
    """Each link is its card and then its steps."""
    lines = (line for card, *steps in links for line in (f"  effect {card}", *(f"    {step}" for step in steps)))
    return "\n".join(("chain", *lines))


def test_activate_lines_and_then_effect_lines_are_a_chain():
    played = board(*NEGATED, "ruled cub survived").gives("flood effect dragon graveyard")
    assert played.notes == ["no-effect"]
    assert "The effect of flood does nothing: its activation was negated." in [t.text for t in history(played.match)]


def test_a_table_that_lets_a_negated_link_work_is_wrong():
    assert board(*NEGATED, "ruled cub destroyed by effect of flood").errors == ["should-have-survived"]
    burn = chain(("bolt", "damage Kai 500"), ("jammer", "negate activation of bolt"))
    assert board(burn, "ruled Kai takes 500").errors == ["wrong-life"]


def test_a_negated_negation_lets_the_first_link_resolve():
    links = (("bolt", "destroy cub"), ("jammer", "pay Kai 1000", "negate activation of bolt"))
    assert board(chain(*links)).gives().at("bolt") == "graveyard"
    played = board(chain(*links, ("flood", "negate activation of jammer"))).gives("cub effect bolt graveyard")
    assert played.life == (7000, 8000)


def test_a_monster_s_negated_activation_does_not_stop_its_later_trigger():
    negation = ("activate wolf", "effect jammer", "  negate activation of wolf", "  destroy wolf")
    board(*negation, "effect wolf", "  destroy cub").gives("wolf effect jammer graveyard")
    later = board(*negation, "effect wolf because wolf destroyed", "  destroy cub")
    later.gives("wolf effect jammer graveyard", "cub effect wolf graveyard")


def test_destroying_a_card_negates_it_only_if_it_must_stay():
    played = board(chain(("flood", "destroy cub"), ("jammer", "destroy flood")))
    played.gives("flood effect jammer graveyard", "cub effect flood graveyard")
    played.but("Mio at=s1", "Mio tags=Continuous at=s1").gives("flood effect jammer graveyard")


def test_a_target_that_came_back_is_lost_but_a_card_picked_on_resolution_is_not():
    away = ("jammer", "banish cub briefly", "return cub")
    board(chain(("bolt", "target cub", "destroy cub"), away)).gives()
    board(chain(("bolt", "destroy cub"), away)).gives("cub effect bolt graveyard")


def test_a_card_that_cannot_be_targeted_is_missed():
    shield = ("effect jammer", "  cub cannot be targeted by opponent")
    board(*shield, chain(("bolt", "target cub", "destroy cub"))).gives()
    board(*shield, chain(("dragon", "target cub", "destroy cub"))).gives("cub effect dragon graveyard")


def test_a_chain_can_answer_a_summon_and_stand_in_a_battle():
    answer = chain(("jammer", "negate summon of imp", "destroy imp"))
    summoned = board("card imp owner=Mio at=hand atk=1", "summon imp", answer).gives("imp effect jammer graveyard")
    assert summoned.destructions[0].origin == "no-zone"
    links = chain(("flood", "negate attack"), ("jammer", "reveal self")).replace("\n", "\n  ")
    stopped = board("attack dragon wolf", f"  {links}").gives()
    stopped.but("reveal self", "negate activation of flood").gives("wolf battle dragon graveyard")


def test_a_direct_attack_stops_when_a_monster_comes_in_its_way():
    played = board("send wolf", "attack dragon Mio", "  effect flood", "    summon wolf")
    assert played.gives().life == (8000, 8000)


@pytest.mark.parametrize(
    ("duration", "turns"), [("this battle", 0), ("", 1), ("until the end of the next turn", 2), ("permanently", 3)]
)
@pytest.mark.parametrize("step", ["protect wolf from battle", "atk wolf +1000"])
def test_what_is_given_lasts_as_long_as_it_says(step, duration, turns):
    given = ("attack dragon cub2", "  effect bolt", f"    {step} {duration}")
    for passed in range(3):
        lines = ("card cub2 owner=Mio at=m2 atk=0", *given, *["turn Kai"] * passed, "attack dragon wolf")
        assert (board(*lines).at("wolf") == "m1") == (passed < turns)


@pytest.mark.parametrize("step", ["protect wolf from battle", "atk wolf +1000", "negate effects of aide"])
def test_what_is_given_while_face_up_ends_with_its_card(step):
    aide = ("card aide owner=Kai at=m3 atk=0", "  atk -1000 to enemy" if "aide" in step else "")
    weaker = ("effect cub", "  atk dragon -1000 permanently") if "aide" in step else ()
    given = (*aide, *weaker, "activate flood", "effect flood", f"  {step} while face-up", "turn Kai")
    assert board(*given, "attack dragon wolf").at("wolf") == "m1"
    assert board(*given, "send flood", "attack dragon wolf").at("wolf") == "graveyard"


def test_a_negation_can_follow_a_monster_into_the_graveyard():
    lines = ("attack dragon wolf", "  effect dragon when=after-calculation", "    negate effects of wolf into the GY")
    played = board(*lines, "effect wolf because wolf destroyed by battle")
    assert played.errors == ["impossible-action"]
    assert played.but(" into the GY", "").errors == []


def test_a_trap_cannot_resolve_under_a_card_that_negates_traps():
    android = ("card android owner=Kai at=m3 atk=2400", "  negate effects of trap")
    assert board(*android, "effect flood").errors == ["impossible-action"]
    board(*android, "activate flood", "effect flood", "  destroy cub").gives()


@pytest.mark.parametrize(
    ("play", "trigger", "holds"),
    [
        ("tribute cub", "cub sent to the GY from the field", True),
        ("banish cub", "cub sent to the GY", False),
        ("banish cub", "it left the field", True),
        ("banish cub", "cub banished", True),
        ("flip cub", "cub left the field", False),
        ("move cub hand\ndiscard cub", "cub sent from the field to the GY", False),
        ("effect bolt\n  send cub", "cub sent to the GY by effect by opponent", True),
        ("effect bolt\n  send cub as cost", "cub sent to the GY by effect", False),
        ("effect dragon\n  destroy cub", "cub sent to the GY by opponent", False),
        ("attack dragon wolf", "dragon destroys wolf by battle", True),
        ("attack dragon wolf", "cub destroys a monster by battle", False),
    ],
)
def test_a_trigger_can_wait_for_a_move_or_a_win(play, trigger, holds):
    assert board(play, f"effect cub because {trigger}").errors == ([] if holds else ["wrong-trigger"])


def test_triggers_of_one_event_do_not_make_each_other_miss():
    triggers = [f"{card} when it is sent to the GY, you can" for card in ("cub", "dragon")]
    wipe = ("effect bolt", "  destroy enemy monster")
    assert board(*wipe, *(f"effect {each}" for each in triggers)).errors == []
    assert board(*wipe, chain(*((each,) for each in triggers))).errors == []


def test_a_trigger_s_card_must_still_be_there_under_today_s_rules():
    lines = ("effect bolt", "  destroy cub", "  then banish cub", chain(("cub because it was destroyed",)))
    assert board(*lines).errors == ["wrong-trigger"]
    assert board(*lines, rules="goat").errors == []


def test_a_face_down_monster_s_effect_is_a_finding():
    attacked = board("card bug owner=Mio at=m2 atk=1 def=1 position=set", "attack cub bug", "  effect bug")
    assert attacked.errors == ["face-down-effect"]
    assert attacked.but("effect bug", "effect bug when=after-calculation").errors == []
    assert attacked.but("attack cub bug\n  ", "").notes == ["face-down-effect"]
    assert attacked.but("effect bug", "effect bug\n    flip self").errors == []


@pytest.mark.parametrize("under", ["card imp owner=Kai at=m3", "effect jammer"])
def test_an_unknown_word_is_noted_unless_it_is_quoted(under):
    assert board(under, "  protect own glorious monster from battle").notes == ["unknown-tag"]
    assert board(under, '  protect own "glorious" monster from battle').notes == []


@pytest.mark.parametrize(
    ("abilities", "life"),
    [
        (("reflect effect damage to you",), (8000, 7000)),
        (("reflect damage to both",), (8000, 7000)),
        (("share damage to you", "halve damage to opponent"), (7000, 7500)),
        (("fix damage to you at 300", "fix damage to both at 700", "double damage to you"), (7700, 8000)),
        (("prevent damage to you of 1000 or less", "double damage to you"), (6000, 8000)),
        (("halve damage to you from monster",), (7000, 8000)),
    ],
)
def test_effect_damage_is_changed_in_the_same_order(abilities, life):
    played = board("effect jammer", *(f"  {each}" for each in abilities), "effect bolt", "  damage Kai 1000")
    assert played.gives().life == life


def test_a_price_that_is_sent_must_reach_the_graveyard():
    lines = ("effect jammer", "  save dragon by sending cub to the GY", "effect bolt", "  destroy dragon")
    assert board(*lines).gives().at("cub") == "graveyard"
    board("effect flood", "  redirect all to banished", *lines).gives("dragon effect bolt banished")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (("chain",), "no links"),
        (("chain", "  destroy cub"), "directly under a chain"),
        (("effect flood", "  negate attack"), "no such attack"),
        (("effect flood", "  then"), "something that an effect does"),
        (("effect flood", "  halve damage to cub"), "'you', 'opponent' or 'both'"),
        (("effect cub because cub vanished",), "sent to the GY"),
    ],
)
def test_a_slip_is_explained(lines, cause):
    assert cause in problems(board, *lines)[0].cause


def test_z_x_has_no_chains():
    assert "not used like this" in problems(zx, "chain")[0].cause


def test_other_rules_referee_the_chain_again():
    played = board(chain(("flood", "destroy all monster"), ("dragon", "negate activation of flood", "destroy flood")))
    again, changes = under_rules(played.match, "edison")
    assert (fates(again), changes) == ([("flood", "effect", ["dragon"], "graveyard")], [])


def test_a_card_that_must_stay_is_stopped_by_leaving_only_if_its_link_was_answered():
    board = (
        "card altar owner=Kai at=hand kind=spell tags=Continuous\ncard gust owner=Mio at=s1 kind=spell position=set\n"
        "card imp owner=Mio at=m1 atk=500\nturn Kai\nactivate altar s1\n{}effect altar\n  destroy imp"
    )
    answered = ygo(board.format("activate gust\neffect gust\n  destroy altar\n"))
    assert answered.fates == ["altar effect gust graveyard"]
    # With no link in between, the later effect is one that it has in the Graveyard.
    assert ygo(board.format("send altar\n")).fates == ["imp effect altar graveyard"]
