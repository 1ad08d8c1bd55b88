"""Yu-Gi-Oh!'s game mechanics. In each log, it is card x that goes."""

import pytest

from tests.projections.rules.playing import ygo

HOST = "card host owner=Kai at=m1 tags=Dragon\n"
FULL = "".join(f"card full{n} owner=Mio at=m{n}\n" for n in range(1, 6))
# Rule id to the rule set, the cards, and the play.
MECHANICS = {
    "ygo-maintenance": ("ygo", "card x owner=Kai at=s1 kind=spell", "unpaid x"),
    "ygo-equip-lost": ("ygo", HOST + "card x owner=Kai at=s1 kind=equip\nequip x host", "position host set"),
    "ygo-equip-unfit": (
        "ygo",
        HOST + "card x owner=Kai at=s1 kind=equip\n  equip only Dragon\nequip x host",
        "tag host -Dragon +Warrior",
    ),
    "ygo-equip-negated": (
        "ygo",
        HOST + "card x owner=Kai at=hand\nequip x host by its effect",
        "effect host player=Mio\n  negate effects of host",
    ),
    "ygo-only-one": (
        "ygo",
        "card old owner=Mio at=m1 tags=Immortal\n  only one Immortal on both fields\n"
        "card x owner=Kai at=hand tags=Immortal",
        "summon x",
    ),
    "ygo-expired": ("ygo", "card x owner=Kai at=s1 kind=spell", "expire x"),
    "ygo-no-zone": ("ygo", FULL + "card x owner=Kai at=m1", "effect full1\n  control x to Mio"),
    "ygo-field-shared": (
        "ygo-2010",
        "card x owner=Kai at=field\ncard new owner=Mio at=hand kind=field",
        "activate new",
    ),
    "ygo-field-replaced": (
        "ygo-2010",
        "card x owner=Kai at=field position=set\ncard new owner=Kai at=hand kind=field",
        "activate new",
    ),
    "ygo-loop": ("ygo", "card x owner=Kai at=s1 kind=trap", "loop x"),
    "ygo-card-ruling": ("ygo", "card x owner=Kai at=m1", 'mechanic x "it stood in the zone that a Field Spell needed"'),
}
each_mechanic = pytest.mark.parametrize("rule", MECHANICS)


def play(rule, ability="", rules=None):
    usual, cards, action = MECHANICS[rule]
    return ygo(f"{cards}\ncard ward owner=Kai at=s5 kind=trap\n  {ability}\nturn Kai\n{action}", rules or usual)


@each_mechanic
def test_a_mechanic_is_neither_battle_nor_effect(rule):
    played = play(rule).gives("x rule graveyard")
    (fate,) = played.destructions
    assert (fate.rule, fate.player, fate.controller, fate.basis) == (rule, None, 0, "derived")
    assert played.then("effect x because x destroyed").errors == []
    assert played.then("effect x because x destroyed by battle or effect").errors == ["wrong-trigger"]


@each_mechanic
@pytest.mark.parametrize("ability", ["protect x from battle and effect", "save x by destroying self"])
def test_nothing_stops_a_mechanic(rule, ability):
    play(rule, ability).gives("x rule graveyard")


@each_mechanic
def test_a_mechanic_can_have_another_destination(rule):
    play(rule, "redirect all to banished").gives("x rule banished")


@each_mechanic
def test_a_missed_mechanic_is_one_error(rule):
    played = play(rule).then("ruled x survived\nturn Mio\nturn Kai")
    assert (played.fates, played.errors) == ([], ["should-have-been-destroyed"])
    assert played.audit.errors[0].rule == rule


@pytest.mark.parametrize(
    ("rule", "rules", "place"),
    [
        ("ygo-field-shared", "ygo", "field"),
        ("ygo-field-shared", "ygo-2010 field-spells=each", "field"),
        ("ygo-field-replaced", "ygo", "graveyard"),
        ("ygo-field-replaced", "ygo-2010 field-replace=send", "graveyard"),
        ("ygo-loop", "ygo loop=send", "graveyard"),
    ],
)
def test_an_option_turns_a_mechanic_off(rule, rules, place):
    assert play(rule, rules=rules).gives().at("x") == place


@pytest.mark.parametrize(
    ("rule", "option"), [("ygo-field-shared", "field-spells=shared"), ("ygo-field-replaced", "field-replace=destroy")]
)
def test_an_option_turns_an_old_mechanic_on(rule, option):
    assert play(rule, rules=f"ygo\noption {option}").rules == [rule]


def test_a_set_field_spell_leaves_the_opponents_alone():
    play("ygo-field-shared").but("activate new", "set new").gives()
