"""Published Z/X rulings. Most publish damage, Power or a destination; the credit then follows from 1203 and 1204."""

import pytest

from tests.projections.rules.playing import Played, problems
from tests.rulings.cases import Answer, Case, log_of, play

CASES = [
    Case(
        "Z01",
        Answer("ciel1 effect ryouma charge; ciel2 rule charge", forbids="ciel2 destroyed by effect"),
        ("ciel2 4500", "ciel2 5000"),
        Answer("ciel1 effect ryouma charge; ciel2 effect ryouma charge"),
    ),
    Case(
        "Z02",
        Answer("big battle right charge", forbids="big destroyed by battle with left"),
        ("attack right", "turn Aoi\nturn Ren\nattack right"),
        Answer(damage={"big": 2000}),
    ),
    Case(
        "Z03",
        Answer(power={"attacker": 5000}, damage={"attacker": 3000, "target": 5000}),
        ("attacker 3000", "attacker 5000"),
        Answer("attacker effect trick charge", damage={"target": 0}),
    ),
    Case(
        "Z04",
        Answer(power={"attacker": 2000}, damage={"target": 2000}),
        ("-3000", "+4000"),
        Answer("target battle attacker charge"),
    ),
    Case("Z06", Answer("target effect curse charge"), ("-4000", "-3500"), Answer(power={"target": 500})),
    Case(
        "Z07",
        Answer(at={"keeper": "trash"}, life=(3, 4), forbids="keeper destroyed"),
        ("void keeper", "destroy keeper"),
        Answer("keeper effect bringer charge"),
    ),
    Case("Z09", Answer("rose rule charge"), ("copies=9", "copies=10"), Answer(power={"rose": 5500})),
    Case(
        "Z11", Answer("erase rule charge", damage={"priere1": 1000}), ("at=b1", "at=a1"), Answer(power={"erase": 1000})
    ),
    Case(
        "Z12",
        Answer("small effect odium charge", at={"odium": "trash"}),
        ("void odium", "destroy odium"),
        Answer("odium effect bringer charge; small effect odium charge"),
    ),
    Case(
        "Z13",
        Answer("newcomer effect odium charge", life=(3, 4)),
        ("play newcomer a1", "move newcomer charge"),
        Answer(at={"newcomer": "charge"}),
    ),
    Case(
        "Z14",
        Answer(
            "small effect odium charge",
            life=(3, 4),
            at={"lifecard": "charge", "used1": "deck"},
            forbids="lifecard destroyed",
        ),
        ("reload Aoi lifecard", ""),
        Answer("small effect odium charge", life=(4, 4), at={"lifecard": "life"}),
    ),
    Case(
        "Z15",
        Answer(at={"attacker": "b3"}, damage={"shisha": 5000}),
        ("at=b3", "at=a2"),
        Answer("attacker effect shisha charge"),
    ),
    Case(
        "Z16",
        Answer(at={"fierte": "b3", "batura": "a2"}),
        ("move fierte b3", "move fierte c2"),
        Answer("fierte effect batura charge"),
    ),
    Case(
        "Z17",
        Answer("phoenix battle attacker charge", power={"early": 5000, "late": 3000}),
        ("at=hand", "at=b1"),
        Answer("phoenix battle attacker charge", power={"late": 5000}),
    ),
    Case(
        "Z19",
        Answer("second effect guanyu charge", damage={"first": 11000}),
        ("at=b3", "at=hand"),
        Answer(damage={"first": 8000, "second": 5000}),
    ),
    Case(
        "Z21",
        Answer(damage={"target": 3000}),
        ("target 3000", "target 3000\neffect meister\n  damage target 3000"),
        Answer("target effect meister charge"),
    ),
    Case(
        "Z24",
        Answer("target battle attacker charge"),
        ("position attacker sleep", "move attacker hand"),
        Answer(damage={"target": 0}),
    ),
    Case(
        "Z25",
        Answer("right effect crush charge"),
        ("a2 power=7000", "a2 power=7500"),
        Answer("left effect crush charge"),
    ),
    Case(
        "Z26",
        Answer("right effect ryouma charge", damage={"left": 3000}),
        ("6000 tags=red", "6000 tags=blue"),
        Answer(damage={"left": 2000, "right": 4000}),
    ),
    Case("Z27", Answer(damage={"target": 0}), ("at=a3", "at=b3"), Answer(damage={"target": 5000})),
    Case(
        "Z28",
        Answer(life=(3, 4), damage={"takshaka": 0}),
        ("attack attacker Aoi", "move takshaka b1\nattack attacker takshaka"),
        Answer("takshaka battle attacker charge", life=(4, 4)),
    ),
    Case(
        "Z29",
        Answer("berkelium effect trick charge", damage={"target": 5000}),
        ("destroy berkelium", "destroy attacker"),
        Answer("attacker effect trick charge", damage={"target": 0}),
    ),
    Case(
        "Z30",
        Answer(at={"stock1": "charge", "stock2": "trash", "stock3": "charge", "stock4": "trash"}),
        ("copies=4", "copies=5"),
        Answer(at={"stock1": "trash", "stock2": "trash", "stock3": "charge", "stock4": "trash"}),
    ),
    Case(
        "Z31",
        Answer("lynx rule trash; target effect lynx charge"),
        ("rules zx-2012", "rules zx"),
        Answer("lynx rule charge; target effect lynx charge"),
    ),
    Case("Z32", Answer(damage={"target": 5000}), ("at=trash", "at=b2"), Answer(damage={"target": 8000})),
    Case("Z33", Answer(damage={"k2": 0}), ("k2 5000", "k2 5500"), Answer(damage={"k2": 5500})),
    Case("Z35", Answer(damage={"k2": 8000}), ("k2 8000", "k2 9500"), Answer("k2 effect blast charge")),
    Case(
        "Z38",
        Answer("guest effect blast charge", at={"guest": "charge"}),
        ("guest 5000", "guest 4000"),
        Answer(at={"guest": "trash"}),
    ),
    Case(
        "Z39",
        Answer(at={"old": "trash", "new": "b2"}, forbids="old destroyed"),
        ("new b2", "new a2"),
        Answer(at={"old": "b2"}),
    ),
    Case(
        "Z40",
        Answer(at={"hero": "dynamis"}),
        ("move hero resource", "destroy hero"),
        Answer("hero effect vines dynamis"),
    ),
    Case(
        "Z42",
        Answer("ruri effect blast resource"),
        ("damage ruri 5000", "move ruri charge"),
        Answer(at={"ruri": "charge"}),
    ),
    Case(
        "Z43",
        Answer("target battle jabberwock removed"),
        ("jabberwock target", "jabberwock target\n  effect blast\n    damage target 5000"),
        Answer("target effect blast charge"),
    ),
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_answer_and_its_twin(case):
    case.check()


@pytest.mark.parametrize(
    ("case", "card", "point", "candidates"),
    [
        ("Z09", "rose", "zx-lost-bonus", ["ayame"]),
        ("Z11", "erase", "zx-entered-aura", ["priere1", "priere2", "priere3"]),
    ],
)
def test_unpublished_credit_is_an_open_point_that_blames_nobody(case, card, point, candidates):
    played = play(case)
    found = played.destructions[0].open_point
    assert (found.id, [each.id for each in found.candidates]) == (point, candidates)
    assert [reading.id for reading in found.readings] == ["nobody", "effect"]
    assert played.notes == ["open-point"]
    assert played.then(f"ruled {card} destroyed by rule").errors == []
    assert played.then(f"ruled {card} destroyed by effect of {', '.join(candidates)}").errors == []
    assert played.then(f"ruled {card} destroyed by battle").errors == ["wrong-ruling"]


def test_z20_both_copies_trigger_for_the_attack_of_one():
    played = play("Z20").gives("target battle ibuki1 charge")
    assert [played.cards[land].position for land in ("land1", "land2")] == ["reboot", "reboot"]
    twin = played.but("attack ibuki1 target", "effect ibuki1\n  damage target 5000")
    assert twin.errors == ["wrong-trigger", "wrong-trigger"]


def test_z21_adding_both_grants_up_is_wrong_damage():
    assert play("Z21").then("ruled target takes 6000").errors == ["wrong-damage"]


def test_z22_one_card_cannot_be_picked_twice():
    (problem,) = problems(play, "Z22")
    assert problem.cause == "the same card is named twice"
    Played(log_of("Z22").replace("big, big", "big, small")).gives("small effect fire charge")


def test_z25_a_tie_needs_a_pick():
    (problem,) = problems(play("Z25").but, "choose right", "")
    assert problem.cause == "left and right are tied"


def test_z26_a_share_of_nothing_gets_no_bonus():
    played = play("Z26").but("left 2000", "left 6000").but("right 4000", "right 0")
    assert (played.cards["left"].damage, played.cards["right"].damage) == (7000, 0)


def test_z42_rurijissa_arrives_asleep():
    assert play("Z42").cards["ruri"].position == "sleep"
