"""A card that a correction brings back is as it would have been, had it stayed."""

from pathlib import Path

import pytest

from tests.cli_runner import run, run_json

ZX = """rules zx
players Aoi, Ren
card wall owner=Aoi at=b2 power=6000 damage=500
card knight owner=Ren at=b3 power=3000
card storm owner=Ren at=hand kind=event
turn Ren
effect storm
  power wall +1000
  power wall +200 until the end of the next turn
attack knight wall
"""
YGO = """rules ygo
players Kai, Mio
card wall owner=Kai at=m1 atk=2000
card knight owner=Mio at=m1 atk=1000
card storm owner=Kai at=s1 kind=spell
card bolt owner=Mio at=s1 kind=spell
turn Mio
counters wall 2
effect storm
  atk wall +500 permanently
  protect wall from effect
attack knight wall
ruled wall destroyed
"""


def brought_back(log):
    Path("a.match").write_text(log)
    run("import", "a.match")
    (left,) = [each["event"] for each in fates() if each["card"]["id"] == "wall"]
    run("correct", "a", left, "ruled wall survived", "--judge", "Sato")
    return next(card for card in run_json("board", "a")[0]["cards"] if card["id"] == "wall")


def fates():
    return run_json("audit", "a", status=None)[0]["destructions"]


@pytest.mark.parametrize(
    ("then", "damage", "power"),
    [
        ("ruled wall destroyed\n", 3500, 7200),
        ("ruled wall takes 9000\n", 3500, 7200),
        ("effect storm\n  damage wall 5000\n", 3500, 7200),
        ("ruled wall destroyed\nturn Aoi\n", 0, 6200),
        ("ruled wall destroyed\nturn Aoi\nturn Ren\n", 0, 6000),
    ],
)
def test_a_zx_has_the_damage_and_power_that_have_not_ended(then, damage, power):
    wall = brought_back(ZX + then)
    assert (wall["place"], wall["damage"], wall["power"]) == ("b2", damage, power)


def test_later_damage_adds_to_it_and_the_turn_ends_it():
    brought_back(ZX + "ruled wall destroyed\n")
    run("record", "a", stdin="effect storm\n  damage wall 3700\n")
    assert [(each["card"]["id"], each["by"]) for each in fates()] == [("wall", "effect")]
    run("audit", "a")


def test_what_it_got_back_ends_when_it_would_have():
    brought_back(ZX + "ruled wall destroyed\n")
    run("record", "a", stdin="turn Aoi\nsaw wall power 6200\nturn Ren\nsaw wall power 6000\nsaw wall damage 0\n")
    run("audit", "a")
    run("export", "a", "-o", "a.jsonl")
    run("--db", "copy.db", "import", "a.jsonl")


def test_a_monster_has_its_atk_counters_and_protection():
    assert brought_back(YGO)["atk"] == 2500
    run("record", "a", stdin="effect bolt\n  destroy wall\neffect bolt\n  destroy monster counters 2\n")
    assert [each["card"]["id"] for each in fates()] == ["knight"]
    assert run("log", "a", "--all").stdout.count("2 counters") == 2
