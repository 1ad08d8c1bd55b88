"""What a card's printed effect, trigger and type come to in a log by name."""

import pytest

from tests.cli.by_name import add_cards, audit, errors, fates, log, unread
from tests.cli_runner import run, run_json


@pytest.fixture(autouse=True)
def library(own_folder):
    add_cards()


def places(lines, rules="ygo"):
    return {card["name"]: card["place"] for card in run_json("board", log(lines, rules))[0]["cards"]}


@pytest.mark.parametrize("play", ["in hand; turn A; chain;   effect Gale", "set; turn A; effect Gale"])
def test_a_spell_that_destroys_all_spells_does_not_destroy_itself(play):
    assert fates(audit(f"B has Banner; A has Gale {play}")) == [("Banner",)]


def test_nor_does_one_return_itself_to_the_hand():
    after = places("B has Banner; A has Ebb in hand; turn A; chain;   effect Ebb")
    assert after["Banner"] == "hand" != after["Ebb"]


def test_a_spell_below_it_in_the_chain_is_destroyed():
    result = audit("A has Flood in hand; B has Imp; B has Gale set; turn A; chain;   effect Flood;   effect Gale")
    assert fates(result) == [("Flood",), ("Imp",)]


def test_a_negated_trap_does_nothing_and_a_table_that_played_it_is_wrong():
    battle = "A has Ogre; A has Hush; B has Imp; B has Pitfall set; turn A; attack Ogre Imp;   effect Pitfall"
    result = audit(battle)
    assert (fates(result, "by"), errors(result), unread(result)) == ([("Imp", "battle")], [], [])
    assert fates(audit(battle.replace("A has Hush; ", "")), "by") == [("Ogre", "effect")]
    assert errors(audit(f"{battle}; ruled Ogre destroyed by effect of Pitfall")) == ["should-have-survived"]


def test_a_negated_monster_pays_its_cost_and_escapes_only_by_leaving_the_field():
    stays = audit("A has Archer; B has Drain; B has Imp; turn A; effect Archer on Imp")
    assert (fates(stays), stays["games"][0]["life"], errors(stays)) == ([], [7500, 8000], [])
    leaves = audit("A has Sapper; B has Drain; B has Imp; turn A; effect Sapper on Imp")
    assert (fates(leaves), errors(leaves)) == ([("Imp",)], [])


FLOODED = (
    "A has Flood in hand; A has Dart in hand; A has Imp in hand; B has Mourner; B has Banner; "
    "B has Lifeline set; B has Dirge set; turn A; effect Flood"
)


@pytest.mark.parametrize(
    ("then", "wrong"),
    [
        ("trigger Lifeline", False),
        ("trigger Mourner; trigger Lifeline", False),
        ("send Flood; trigger Lifeline", False),
        ("chain;   effect Dart on Banner;   trigger Lifeline", False),
        ("effect Dart on Banner; trigger Dirge", False),
        ("effect Dart on Banner; trigger Lifeline", True),
        ("effect Dart on Banner; trigger Mourner", True),
        ("summon Imp; trigger Lifeline", True),
        # A Trap that says "when" has to be chained to the other trigger, and cannot wait until that has resolved.
        ("chain;   effect Mourner;   trigger Lifeline", False),
        ("effect Mourner; trigger Lifeline", True),
        ("trigger Mourner; summon Imp; trigger Lifeline", True),
    ],
)
def test_a_trigger_needs_an_event_of_the_last_play(then, wrong):
    assert errors(audit(f"{FLOODED}; {then}")) == ["wrong-trigger"] * wrong


def test_a_tribute_and_its_summon_are_one_play():
    result = audit("A has Mourner; A has Ogre in hand; turn A; tribute Mourner; summon Ogre; trigger Mourner")
    assert (errors(result), unread(result)) == ([], [])


def test_a_typed_trigger_that_comes_late_gets_a_note():
    result = audit(f"{FLOODED}; effect Dart on Banner; effect Mourner because it destroyed;   gain B 100")
    assert [(each["severity"], each["kind"]) for each in result["findings"]] == [("note", "wrong-trigger")]


BEATEN = "A has Brute on a1; B has {} on a2 as loser; turn A; attack Brute loser"


@pytest.mark.parametrize("name", ["Zenith", "Apex", "Twin"])
def test_an_overboost_goes_to_dynamis_as_does_an_extra_whose_reprint_gives_its_type(name):
    assert fates(audit(BEATEN.format(name), "zx"), "to") == [(name, "dynamis")]


def test_a_card_whose_list_gives_no_type_has_no_certain_destination():
    battle = BEATEN.format("Stranger")
    for place in ("charge", "dynamis"):
        result = audit(f"{battle}; ruled loser destroyed by battle to={place}", "zx")
        assert (fates(result, "to"), errors(result)) == ([("Stranger", place)], [])
    assert errors(audit(f"{battle}; ruled loser destroyed to=trash", "zx")) == ["wrong-destination"]
    assert fates(audit(battle, "zx"), "to", "or_to") == [("Stranger", "charge", "dynamis")]
    assert "Charge, or to Dynamis" in run("why", "a.match", "loser").stdout
    told = audit(BEATEN.format("Stranger kind=zx") + "; ruled loser destroyed to=dynamis", "zx")
    assert errors(told) == ["wrong-destination"]


@pytest.mark.parametrize("name", ["Hero", "Heroine"])
def test_a_player_card_stands_on_its_square_and_is_neither_an_event_nor_a_zx(name):
    lines = f"B has {name}; B has Brute on b3; A has Stranger on b2; turn A; attack Stranger Brute"
    result = audit(lines, "zx")
    assert (fates(result), result["findings"], places(lines, "zx")[name]) == ([], [], "b3")


def test_an_ability_can_name_a_card_that_is_declared_later():
    lines = "A has Brute on a1;   power +2000 to later; A has Zenith on a2 as later; turn A"
    assert audit(lines, "zx")["findings"] == []


def test_the_events_around_one_do_not_repeat_that_text_is_kept():
    lines = run("log", log(FLOODED), "--around", 5).stdout.splitlines()
    texts = [line.split(maxsplit=1)[1] for line in lines]
    assert len(texts) == len(set(texts)) > 8


def test_a_trigger_after_the_next_attack_is_called_late_and_its_event_is_not_denied():
    lines = "A has Ogre; A has Imp; B has Mourner; turn A; attack Ogre Mourner; attack Imp B; trigger Mourner"
    (finding,) = audit(lines)["findings"]
    assert finding["severity"] == "error" and "it came too late" in finding["message"]
