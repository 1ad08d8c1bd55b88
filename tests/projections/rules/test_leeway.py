"""What the table may say or do without a mistake, and what is one mistake only."""

import pytest

from tests.projections.rules.playing import problems, ygo, zx

LOST_BONUS = """
card wall owner=Aoi at=a2 power=3000 damage=3000
card prop owner=Aoi at=c2 power=3000
  power +1000 to other own
card blast owner=Ren at=hand kind=event
effect blast
  destroy prop
"""
COSMOS = """
card cosmos owner=Mio at=s1 kind=trap
  redirect all to banished
card imp owner=Kai at=m1 atk=1000
card storm owner=Kai at=hand kind=spell
effect storm
  destroy cosmos, imp
"""
ATTACK = "card wall owner=Aoi at=a2 power=5000\ncard hero owner=Ren at=b2 power=4500\nattack hero wall\n"
FULL = "".join(f"card {p}{n} owner={p} at=m{n} atk=1\n" for p in ("Kai", "Mio") for n in range(1, 6))
SWAP = FULL + "card spell owner=Kai at=hand kind=spell\neffect spell\n  swap Kai2 Mio4\n"


@pytest.mark.parametrize("line", ["ruled wall destroyed", "effect wall because wall destroyed"])
def test_by_opponent_can_follow_a_reading(line):
    assert zx(f"{LOST_BONUS}{line} by opponent").errors == []
    assert len(zx(f"{LOST_BONUS}{line} by rule by opponent").errors) == 1
    assert len(zx(f"{LOST_BONUS.replace('owner=Ren', 'owner=Aoi')}{line} by opponent").errors) == 1


def test_a_card_that_banishes_everything_stops_as_it_leaves():
    played = ygo(COSMOS).gives("cosmos effect storm graveyard", "imp effect storm graveyard")
    played.then("ruled imp destroyed to=banished").gives("cosmos effect storm graveyard", "imp effect storm banished")
    assert played.then("effect imp because imp destroyed to=banished").errors == []
    assert played.then("ruled imp destroyed to=hand").errors == ["wrong-destination"]
    played.but("cosmos, imp", "imp").gives("imp effect storm banished")
    played.but("redirect all", "redirect self").gives("cosmos effect storm banished", "imp effect storm graveyard")


def test_a_redirect_and_a_call_on_it_read_well_aloud():
    (error,) = ygo(COSMOS.replace("cosmos, ", "") + "ruled imp destroyed to=graveyard").audit.errors
    assert "cosmos banishes it instead of letting it go to the Graveyard" in error.message
    (error,) = zx(ATTACK + "effect wall because wall destroyed to=removed").audit.errors
    assert "destroyed and removed from the game" in error.message


def test_a_zx_extra_counts_as_entering_charge():
    played = zx(ATTACK.replace("5000", "100 kind=extra"))
    for line in ("ruled wall destroyed", "effect wall because wall destroyed"):
        played.then(f"{line} to=charge").gives("wall battle hero dynamis")
        assert len(played.then(f"{line} to=trash").errors) == 1


def test_a_swap_needs_no_free_zone():
    played = ygo(SWAP).gives()
    assert [(played.at(card), played.cards[card].controller) for card in ("Kai2", "Mio4")] == [("m4", 1), ("m2", 0)]
    assert played.but("swap Kai2 Mio4", "control Kai2 to Kai m3").errors == ["impossible-move"]


def test_a_swap_needs_a_monster_of_each_player():
    played = ygo(SWAP.replace("effect spell", "send Mio4\neffect spell")).gives()
    assert (played.cards["Kai2"].controller, played.notes) == (0, ["no-effect"])
    assert "same side" in problems(ygo, SWAP.replace("Kai2 Mio4", "Kai2 Kai3"))[0].cause


def test_a_swap_puts_nothing_in_an_extra_monster_zone():
    played = ygo(SWAP.replace("owner=Mio at=m4", "owner=Mio at=emz1")).gives()
    assert (played.at("Kai2"), played.at("Mio4")) == ("m4", "m2")


def test_damage_that_the_rules_did_not_give_grounds_no_verdict():
    hit_back = zx(ATTACK + "ruled hero takes 5000")
    played = hit_back.then("ruled hero destroyed by battle with wall\neffect hero because hero destroyed by battle")
    assert (played.fates, played.errors) == (["hero unknown charge"], ["wrong-damage"])
    assert played.destructions[0].basis == "recorded"
    assert hit_back.then("ruled hero survived").errors == ["wrong-damage"]


def test_wrong_damage_takes_no_credit_from_damage_that_is_lethal_by_itself():
    grazed = zx(ATTACK + "ruled hero takes 1000")
    assert grazed.then("effect wall\n  damage hero 4500").fates == ["hero effect wall charge"]
    assert grazed.then("effect wall\n  damage hero 3500").fates == ["hero unknown charge"]


def test_an_attack_on_a_guarded_player_is_a_note():
    square = zx("card wall owner=Aoi at=b1 power=1\ncard hero owner=Ren at=b2 power=1\nattack hero Aoi").gives()
    zone = ygo("card big owner=Kai at=m1 atk=1\ncard imp owner=Mio at=m1 atk=1\nattack big Mio").gives()
    assert square.notes == zone.notes == ["guarded-player"]
    assert square.but("at=b1", "at=a1").notes == zone.but("Mio at=m1", "Mio at=hand").notes == []


def test_damage_that_counts_no_cards_is_refused_and_not_taken_for_0():
    burn = "card imp owner=Kai at=m1 atk=1000 level=4\neffect imp\n  damage Mio 100 times level"
    assert ygo(f"{burn} of imp\n").life == (8000, 7600)
    (problem,) = problems(ygo, f"{burn}\n")
    assert "which cards are counted" in problem.cause
