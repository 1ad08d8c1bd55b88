"""Each clause of the Z/X page, and the rules around it."""

import pytest

from ledger import events as ev
from tests.projections.rules.playing import zx

BOARD = """
card wall owner=Aoi at=b2 power=5000
card page owner=Aoi at=a1 power=2000
card left owner=Ren at=a2 power=3000
card right owner=Ren at=c2 power=5000
card blast owner=Ren at=hand kind=event
card curse owner=Ren at=hand kind=event
turn Ren
"""
# The wall has 6000 Power for as long as the page is there.
PROPPED = BOARD.replace("at=b2 power=5000", "at=b2 power=5000\n  power +1000 to self per other own")


def board(*lines, rules="zx"):
    return zx(BOARD + "\n".join(lines), rules)


def denied(fate):
    return [(each.by, each.source and each.source.id, each.rule) for each in fate.not_by]


@pytest.mark.parametrize(
    ("damage", "fates"), [(4999, []), (5000, ["wall effect blast charge"]), (9000, ["wall effect blast charge"])]
)
def test_damage_is_lethal_from_its_power_up(damage, fates):
    board("effect blast", f"  damage wall {damage}").gives(*fates)


@pytest.mark.parametrize(
    ("loss", "fates"), [(4999, []), (5000, ["wall effect curse charge"]), (9000, ["wall effect curse charge"])]
)
def test_power_of_0_or_less_is_lethal(loss, fates):
    board("effect curse", f"  power wall -{loss}").gives(*fates)


def test_a_zx_goes_to_charge_and_any_other_card_to_trash():
    played = board("effect curse", "  destroy wall, blast").gives(
        "wall effect curse charge", "blast effect curse trash"
    )
    assert (played.cards["wall"].controller, played.cards["blast"].controller) == (0, 1)


def test_a_destroyed_zx_goes_to_its_owner_whoever_controlled_it():
    played = board("effect curse", "  control wall to Ren", "  destroy wall").gives("wall effect curse charge")
    assert (played.destructions[0].controller, played.cards["wall"].controller) == (1, 0)


def test_put_in_charge_is_not_destroyed():
    played = board("effect curse", "  move wall charge").gives()
    assert played.at("wall") == "charge"
    (error,) = played.then("ruled wall destroyed by effect of curse").audit.errors
    assert error.rule == "1007.2"


def test_battle_damage_destroys_by_battle():
    played = board("attack right wall").gives("wall battle right charge")
    assert (played.rules, played.destructions[0].basis, played.cards["right"].damage) == (["1203.1"], "derived", 0)


def test_the_last_attacker_destroys_by_battle():
    played = board("attack left wall", "attack right wall").gives("wall battle right charge")
    assert played.destructions[0].player == 1
    assert played.then("effect right because wall destroyed by battle with right").errors == []
    assert played.then("effect left because wall destroyed by battle with left").errors == ["wrong-trigger"]
    (error,) = played.then("ruled wall destroyed by battle with left").audit.errors
    assert error.rule == "1203.2"


@pytest.mark.parametrize("when", ["", "when=after-calculation", "when=end"])
def test_damage_outside_the_damage_step_is_not_battle(when):
    board("attack left wall", f"  effect blast {when}", "    damage wall 5000").gives("wall effect blast charge")


def test_an_effect_that_says_destroy_needs_no_damage():
    played = board("effect curse", "  destroy wall").gives("wall effect curse charge")
    assert played.rules == ["1204.2"]


def test_the_source_gets_the_credit_wherever_it_is():
    played = board("move left trash", "effect left", "  destroy wall").gives("wall effect left charge")
    (error,) = played.then("ruled wall destroyed by effect of right").audit.errors
    assert error.rule == "1204.1"


def test_an_effects_damage_or_reduction_gets_the_credit():
    played = board("effect blast", "  damage wall 5000", "  power page -2000")
    assert played.gives("wall effect blast charge", "page effect blast charge").rules == ["1204.3", "1204.3"]


@pytest.mark.parametrize("arrival", ["move aura b3", "effect curse\n  move aura b3"])
def test_an_aura_that_arrives_is_a_new_occurrence(arrival):
    played = board("card aura owner=Ren at=hand power=1000", "  power -2000 to enemy", arrival)
    assert played.gives("page effect aura charge").rules == ["1204.3"]
    assert played.notes == []


def test_only_the_last_source_gets_the_credit():
    played = board("effect blast", "  damage wall 4000", "effect curse", "  power wall -1000")
    assert denied(played.gives("wall effect curse charge").destructions[0]) == [("effect", "blast", "1204.3a")]


def test_an_effect_that_finishes_off_battle_damage_gets_the_credit():
    played = board("attack left wall", "effect blast", "  damage wall 2000").gives("wall effect blast charge")
    assert denied(played.destructions[0]) == [("battle", "left", "1203.1")]


def test_a_later_round_credits_nobody():
    played = zx(PROPPED + "effect blast\n  damage page 2000\n  damage wall 5000")
    played.gives("page effect blast charge", "wall rule charge")
    assert [check.round for check in played.events(ev.RuleCheck)] == [1, 2]
    assert (played.rules[1], played.destructions[1].player, played.notes) == ("1204.3b", None, [])


def test_the_aftermath_of_a_battle_credits_nobody():
    zx(PROPPED + "attack right wall\nattack left page").gives("page battle left charge", "wall rule charge")


def test_battle_damage_is_not_an_effect():
    played = board("attack left wall", "  effect curse", "    power wall -2000").gives("wall battle left charge")
    assert denied(played.destructions[0]) == [("effect", "curse", "1204.3c")]


def test_nothing_is_checked_in_the_middle_of_an_effect():
    board("effect blast", "  damage wall 5000", "  power wall +500").gives()
    board("effect blast", "  damage wall 5000", "effect curse", "  power wall +500").gives("wall effect blast charge")


def test_one_round_takes_its_cards_together():
    played = zx(PROPPED + "effect blast\n  damage page 2000\n  damage wall 6000")
    played.gives("wall effect blast charge", "page effect blast charge")


def test_damage_clears_before_a_bonus_ends():
    played = board("effect curse", "  power wall +1000", "attack right wall", "turn Aoi").gives()
    assert (played.cards["wall"].damage, played.cards["wall"].figure("power")) == (0, 5000)


def test_a_bonus_that_ends_can_leave_no_power():
    aura = "card aura owner=Ren at=hand power=1000\n  power -2000 to enemy"
    board(aura, "effect curse", "  power page +500", "move aura b3", "turn Aoi").gives("page rule charge")


def test_damage_follows_a_zx_from_square_to_square_and_no_further():
    assert board("attack left wall", "move wall c1").cards["wall"].damage == 3000
    assert board("attack left wall", "move wall hand", "move wall c1").cards["wall"].damage == 0


def test_original_power_is_set_before_plus_and_minus():
    played = board("effect curse", "  power wall +500", "  original power of wall becomes 15000")
    assert played.cards["wall"].figure("power") == 15500
    board("effect curse", "  power wall +500", "  power wall becomes 0").gives("wall effect curse charge")


@pytest.mark.parametrize(
    ("ability", "taken"),
    [
        ("prevent damage to wall", 0),
        ("prevent damage to wall once", 1000),
        ("prevent effect damage to wall", 3000),
        ("prevent damage to wall of 3000 or more", 1000),
        ("double battle damage to enemy", 7000),
        ("damage +500 from own", 5000),
    ],
)
def test_damage_can_be_prevented_doubled_and_raised(ability, taken):
    played = board(
        "effect curse", "  power wall +9000", f"  {ability}", "attack left wall", "effect blast", "  damage wall 1000"
    )
    assert played.gives().cards["wall"].damage == taken


def test_a_destroyed_zx_can_go_elsewhere():
    played = board("effect curse", "  redirect wall to hand when destroyed", "attack right wall")
    played.gives("wall battle right hand")


def test_two_destinations_are_an_open_point():
    played = board("effect curse", "  redirect wall to hand", "  redirect enemy to removed", "attack right wall")
    assert played.destructions[0].open_point.id == "two-destinations"
    for to, errors in (("hand", []), ("removed", []), ("charge", ["wrong-destination"])):
        assert played.then(f"ruled wall destroyed by battle with right to={to}").errors == errors


def test_a_full_charge_takes_the_card_and_the_player_picks():
    played = board("card old owner=Aoi at=charge copies=4", "attack right wall").gives("wall battle right charge")
    assert played.notes == ["charge-excess"]
    picked = played.then("choose old2").gives("wall battle right charge")
    assert (picked.at("old2"), picked.at("wall"), picked.notes) == ("trash", "charge", [])


def test_under_the_old_rule_only_the_last_free_place_in_charge_is_taken():
    lines = ("card old owner=Aoi at=charge copies=3", "effect curse", "  destroy wall, page")
    for rules in ("zx-2012", "zx full-charge=trash"):
        board(*lines, rules=rules).gives("wall effect curse charge", "page effect curse trash")


@pytest.mark.parametrize(("kind", "to"), [("token", "gone"), ("extra", "dynamis")])
def test_tokens_and_extras_are_destroyed_but_do_not_stay_in_charge(kind, to):
    board(f"card odd owner=Aoi at=c1 power=1000 kind={kind}", "attack right odd").gives(f"odd battle right {to}")


def test_destruction_as_a_cost_ignores_protection_and_is_an_open_point():
    played = board("effect right", "  protect self from effect", "  destroy right as cost").gives("right rule charge")
    assert played.destructions[0].open_point.id == "zx-cost"


def test_protection_from_effects_against_lethal_damage_is_an_open_point():
    played = board("effect wall", "  protect self from effect", "effect blast", "  damage wall 5000")
    assert played.gives("wall rule charge").destructions[0].open_point.id == "zx-protected-lethal"
    assert played.then("ruled wall survived").gives().notes == ["open-point"]
    played.then("ruled wall destroyed by effect of blast").gives("wall rule charge")


def test_a_substitute_is_destroyed_by_the_ability():
    played = board("effect wall", "  save self by destroying page", "attack right wall").gives(
        "page effect wall charge"
    )
    assert played.at("wall") == "b2"


def test_a_player_loses_one_life_to_a_hit():
    played = board("attack right Aoi", "effect blast", "  damage Aoi 2").gives()
    assert played.life == (1, 4)
