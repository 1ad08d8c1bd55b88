"""The signs that need no card text, which are all that a match stored without it has."""

import pytest

from ledger import events as ev
from projections.hearing.audit import hear
from projections.model.board import Board
from tests.ledger.readers.duelingbook.builder import Duel
from tests.ledger.readers.duelingbook.examples import table1, table2

LINK = "Gaia Saber, the Lightning Shadow"


def judged(duel, *later, text=False):
    read = [entry for entry in duel.read() if text or type(entry.event) is not ev.CardDescribed]
    entries = [*read, *(ev.Entry(event, action=9999) for event in later)]
    judge = hear(ev.Match("duel", entries), Board())[1]
    assert all(finding.severity == "note" for finding in judge.findings)
    assert all(fate.basis == "inferred" for fate in judge.destructions)
    return judge


def verdicts(duel, text=False):
    fates = judged(duel, text=text).destructions
    return [(fate.card.name, fate.by, *(card.name for card in fate.sources)) for fate in fates]


def facing(ours, theirs, hand=(), their_hand=(), **header):
    duel = Duel(**header).game(0, ([ours, *hand], [theirs, *their_hand]))
    duel.summon(0, ours)
    duel.summon(1, theirs)
    return duel


def battle(ours="Gemini Elf", theirs="Battle Ox", **hands):
    duel = facing(ours, theirs, **hands)
    duel.phase(0, "BP")
    duel.attack(0, ours, theirs)
    return duel


def exiled_force():
    duel = facing("Exiled Force", "Battle Ox", ["Rush Recklessly"], ["Rush Recklessly"])
    duel.declare(0, "Exiled Force")
    return duel


def test_the_examples():
    assert verdicts(table1()) == [
        ("Sakuretsu Armor", "effect", "Mystical Space Typhoon"),
        ("Battle Ox", "battle", "Gemini Elf"),
        ("Gemini Elf", "effect", "Mirror Force"),
        ("Celtic Guardian", "battle", "Gemini Elf"),
    ]
    assert verdicts(table2()) == [("Luster Dragon", "unknown"), ("Mystical Elf", "unknown")]
    assert [finding.kind for finding in judged(table2()).findings] == ["judge-call"]


def test_the_loser_on_printed_figures_is_destroyed_by_battle_and_the_winner_escapes():
    duel = battle()
    duel.attack(0, "Gemini Elf", "Battle Ox")
    duel.send(1, "Battle Ox")
    judge = judged(duel)
    (fate,), (escape,) = judge.destructions, judge.escapes
    assert (fate.by, fate.rule, fate.player, fate.controller) == ("battle", "ygo-battle", 0, 1)
    assert [reason.text for reason in fate.reasons] == [
        "it was attacked by Gemini Elf",
        "on the printed figures it had 1700 ATK against the 1900 ATK of Gemini Elf",
        "it left the field with nothing activated since the attack",
    ]
    assert (escape.card, escape.rule) == ("c1", "ygo-battle")


def test_a_tie_destroys_both():
    duel = battle("Gemini Elf", "Luster Dragon")
    duel.send(0, "Gemini Elf")
    duel.send(1, "Luster Dragon")
    assert verdicts(duel) == [("Gemini Elf", "battle", "Luster Dragon"), ("Luster Dragon", "battle", "Gemini Elf")]


def test_an_activation_during_the_battle_makes_it_unknown():
    duel = battle(hand=["Rush Recklessly"])
    duel.activate(0, "Rush Recklessly")
    duel.send(1, "Battle Ox")
    duel.send(0, "Rush Recklessly")
    (fate,) = judged(duel).destructions
    assert (fate.by, fate.rule, fate.sources, fate.player) == ("unknown", "record-unknown", (), None)


@pytest.mark.parametrize(("edited", "verdict"), [(False, ("unknown",)), (True, ("battle", "Battle Ox"))])
def test_the_printed_winner_leaving_is_unknown_unless_the_figures_were_edited(edited, verdict):
    duel = battle()
    if edited:
        duel.click("Edit stats", 1, "Battle Ox", atk="2400")
    duel.send(0, "Gemini Elf")
    assert verdicts(duel) == [("Gemini Elf", *verdict)]


def test_a_loser_that_stays_is_no_finding_and_one_that_leaves_late_is_unknown():
    duel = battle()
    duel.phase(0, "M2")
    judge = judged(duel)
    assert (judge.findings, [escape.rule for escape in judge.escapes]) == ([], ["ygo-battle", "record-unknown"])
    duel.send(1, "Battle Ox")
    assert verdicts(duel) == [("Battle Ox", "unknown")]


def test_a_set_monster_defends_and_keeps_its_figures_secret_until_it_is_shown():
    duel = Duel().game(0, (["Celtic Guardian"], ["Battle Ox"]))
    duel.summon(0, "Celtic Guardian")
    duel.set(1, "Battle Ox", "M-1")
    duel.attack(0, "Celtic Guardian", "Battle Ox")
    assert not [reason for escape in judged(duel).escapes for reason in escape.reasons if "DEF" in reason.text]
    duel.send(1, "Battle Ox")
    assert [fate.rule for fate in judged(duel).destructions] == ["ygo-battle-defense"]


def test_destroy_text_and_then_pointing_credits_that_card():
    duel = exiled_force()
    duel.point(0, "Battle Ox")
    duel.send(1, "Battle Ox")
    (fate,) = judged(duel).destructions
    assert (fate.by, fate.rule, fate.player, len(fate.evidence)) == ("effect", "ygo-effect", 0, 3)
    assert [source.name for source in fate.sources] == ["Exiled Force"]


@pytest.mark.parametrize("doubt", ["no pointing", "too late", "answered", "banished"])
def test_a_weaker_sign_is_unknown(doubt):
    duel = exiled_force()
    if doubt != "no pointing":
        duel.point(0, "Battle Ox")
    if doubt == "too late":
        duel.second += 60
    if doubt == "answered":
        duel.activate(1, "Rush Recklessly")
    duel.move("Banish" if doubt == "banished" else "To GY", 1, "Battle Ox", "away")
    assert verdicts(duel) == [("Battle Ox", "unknown")]


def test_pointing_belongs_to_the_latest_activation():
    duel = exiled_force()
    duel.activate(0, "Rush Recklessly")
    duel.point(0, "Battle Ox")
    duel.send(1, "Battle Ox")
    assert verdicts(duel) == []


def test_pointing_with_no_declared_effect_is_unknown():
    duel = facing("Exiled Force", "Battle Ox")
    duel.point(0, "Battle Ox")
    duel.send(1, "Battle Ox")
    assert verdicts(duel) == [("Battle Ox", "unknown")]


def test_tributes_costs_spent_spells_and_returns_are_not_listed():
    duel = facing("Gemini Elf", "Battle Ox", ["Summoned Skull", "Raigeki", "Marshmallon"])
    duel.send(0, "Gemini Elf")
    duel.summon(0, "Summoned Skull")
    duel.activate(0, "Raigeki")
    duel.send(0, "Marshmallon")
    duel.move("To hand", 1, "Battle Ox", "hand")
    duel.send(0, "Raigeki")
    assert verdicts(duel) == []


def test_a_summon_shows_doubtful_moves_to_be_materials():
    duel = exiled_force()
    duel.send(1, "Battle Ox")
    assert verdicts(duel) == [("Battle Ox", "unknown")]
    duel.summon(1, LINK, "M-1", "SS ATK", "Extra Deck")
    assert verdicts(duel) == []


def test_a_spell_answered_by_destroy_text_is_unknown():
    duel = facing("Gemini Elf", "Battle Ox", ["Rush Recklessly"], ["Magic Jammer"])
    duel.activate(0, "Rush Recklessly")
    duel.activate(1, "Magic Jammer")
    duel.send(0, "Rush Recklessly")
    duel.send(1, "Magic Jammer")
    assert verdicts(duel) == [("Rush Recklessly", "unknown")]


@pytest.mark.parametrize(("form", "listed"), [("au", ["Axe of Despair"]), ("er", ["Axe of Despair", "Sogen"])])
def test_game_mechanics_may_destroy_equips_and_old_field_spells(form, listed):
    duel = facing("Gemini Elf", "Battle Ox", ["Axe of Despair", "Sogen"], format=form)
    duel.activate(0, "Axe of Despair")
    duel.move("Activate Field Spell", 0, "Sogen", "F-1")
    duel.send(0, "Axe of Despair")
    duel.send(0, "Sogen")
    assert verdicts(duel) == [(name, "unknown") for name in listed]


def test_moves_after_the_game_are_not_listed():
    duel = battle()
    duel.concede(1)
    duel.send(1, "Battle Ox")
    judge = judged(duel)
    assert judge.destructions == []
    assert judge.escapes[1].reasons[-1].text == "the game ended before it was moved"


def test_a_correction_is_taken_without_complaint():
    moves = (ev.CardMoved("c43", "graveyard"), ev.LifeChanged(1, -200, "unknown"))
    judge = judged(battle(), ev.Corrected(1, "Noa", "floor-judge", "2026-03-14T11:00:00Z"), *moves)
    assert (judge.destructions, judge.findings, judge.games[0].life) == ([], [], (8000, 7800))


def test_unknown_plays_and_penalties_are_notes():
    duel = Duel().game()
    duel.play("Swap hands", 0)
    duel.play("Match loss", 1)
    unknown, penalty = judged(duel).findings
    assert (unknown.kind, "Swap hands" in unknown.message) == ("unrecognised", True)
    assert penalty.message == "mio88 was given a match loss by a judge."
