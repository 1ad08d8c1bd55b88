"""What the text in a DuelingBook replay adds to its verdicts, and the notes that it allows."""

from functools import partial

import pytest

from ledger import events as ev
from projections import audit
from projections.reports.review import review_items
from tests.ledger.readers.duelingbook.builder import Duel
from tests.projections.judges import test_duelingbook
from tests.projections.judges.test_duelingbook import LINK, battle, facing

judged, verdicts = partial(test_duelingbook.judged, text=True), partial(test_duelingbook.verdicts, text=True)


def notes(duel):
    return [finding.kind for finding in judged(duel).findings]


def direct(*attackers):
    duel = Duel().game(0, (attackers, ()))
    for column, attacker in enumerate(attackers, 1):
        duel.summon(0, attacker, f"M-{column}")
    duel.phase(0, "BP")
    return duel


def test_a_text_that_reaches_the_card_needs_no_pointing():
    duel = facing("Gemini Elf", "Battle Ox", ["Storm of Blades"])
    duel.activate(0, "Storm of Blades")
    duel.send(1, "Battle Ox")
    duel.send(0, "Gemini Elf")
    duel.send(0, "Storm of Blades")
    (fate,) = judged(duel).destructions
    assert (fate.card.name, fate.by, fate.sign, fate.player) == ("Battle Ox", "effect", "reach", 0)
    assert "Destroy all monsters your opponent controls." in fate.reasons[0].text


def test_a_text_takes_only_cards_of_its_kind_and_only_so_many():
    duel = facing("Gemini Elf", "Battle Ox", ["Gust"], ["Mirror Force", "Sakuretsu Armor"])
    duel.set(1, "Mirror Force", "S-1")
    duel.set(1, "Sakuretsu Armor", "S-2")
    duel.activate(0, "Gust")
    duel.send(1, "Battle Ox")
    duel.send(1, "Mirror Force")
    duel.send(1, "Sakuretsu Armor")
    assert verdicts(duel) == [("Mirror Force", "effect", "Gust")]


@pytest.mark.parametrize(("pointed", "verdict"), [(True, ("effect", "Exiled Force")), (False, ("unknown",))])
def test_a_text_whose_reach_was_not_understood_needs_pointing(pointed, verdict):
    duel = test_duelingbook.exiled_force()
    if pointed:
        duel.point(0, "Battle Ox")
    duel.send(1, "Battle Ox")
    assert verdicts(duel) == [("Battle Ox", *verdict)]


def test_a_trap_that_destroys_and_banishes_takes_the_summoned_monster():
    duel = facing("Gemini Elf", "Battle Ox", their_hand=["Deep Pit"])
    duel.set(1, "Deep Pit", "S-1")
    duel.activate(1, "Deep Pit")
    duel.move("Banish", 0, "Gemini Elf", "banished")
    assert verdicts(duel) == [("Gemini Elf", "effect", "Deep Pit")]


def test_a_set_spell_that_goes_straight_to_the_graveyard_was_used():
    duel = facing("Gemini Elf", "Battle Ox", ["Gust"], ["Mirror Force"])
    duel.set(0, "Gust", "S-1")
    duel.set(1, "Mirror Force", "S-1")
    duel.send(0, "Gust")
    duel.send(1, "Mirror Force")
    assert verdicts(duel) == [("Mirror Force", "effect", "Gust")]


def test_a_monster_that_came_after_the_first_victim_is_out_of_reach():
    duel = facing("Gemini Elf", "Battle Ox", ["Storm of Blades"], ["Celtic Guardian"])
    duel.activate(0, "Storm of Blades")
    duel.send(1, "Battle Ox")
    duel.declare(0, "Gemini Elf")
    duel.summon(1, "Celtic Guardian", "M-2", "SS ATK")
    duel.declare(1, "Celtic Guardian")
    duel.send(1, "Celtic Guardian")
    assert verdicts(duel) == [("Battle Ox", "effect", "Storm of Blades")]


def test_an_attacker_that_a_trap_banishes_is_not_listed():
    duel = battle(their_hand=["Far Cell"])
    duel.activate(1, "Far Cell")
    duel.move("Banish", 0, "Gemini Elf", "banished")
    assert verdicts(duel) == []


def test_a_negation_destroys_the_card_that_it_answers_and_not_its_own_cost():
    duel = facing("Gemini Elf", "Battle Ox", ["Rush Recklessly"], ["Costly Denial"])
    duel.activate(0, "Rush Recklessly")
    duel.activate(1, "Costly Denial")
    duel.send(1, "Battle Ox")
    duel.send(0, "Rush Recklessly")
    duel.send(1, "Costly Denial")
    assert verdicts(duel) == [("Rush Recklessly", "effect", "Costly Denial")]


@pytest.mark.parametrize("answer", ["Hush", "Gag"])
@pytest.mark.parametrize(("countered", "verdict"), [(False, ("unknown",)), (True, ("effect", "Storm of Blades"))])
def test_an_effect_that_may_have_been_negated_is_not_credited(answer, countered, verdict):
    duel = facing("Gemini Elf", "Battle Ox", ["Storm of Blades", "Hush"], [answer])
    duel.activate(0, "Storm of Blades")
    duel.activate(1, answer)
    if answer == "Gag":
        duel.point(1, "Storm of Blades")
    if countered:
        duel.activate(0, "Hush")
    duel.send(1, "Battle Ox")
    assert verdicts(duel) == [("Battle Ox", *verdict)]
    assert countered or any("can negate" in reason.text for reason in judged(duel).destructions[0].reasons)


@pytest.mark.parametrize("has_a_trap", [False, True])
def test_a_condition_on_the_graveyard_is_held_against_the_board(has_a_trap):
    duel = facing("Gemini Elf", "Battle Ox", ["Rush Recklessly"], ["Second Denial", "Mirror Force"])
    if has_a_trap:
        duel.send(1, "Mirror Force")
    duel.activate(0, "Rush Recklessly")
    duel.move("To ST", 1, "Second Denial", "S-1")
    duel.send(0, "Rush Recklessly")
    assert verdicts(duel) == [("Rush Recklessly", "effect", "Second Denial")] * has_a_trap


def test_a_monster_that_pays_for_an_answer_is_not_destroyed_by_what_pointed_at_it():
    duel = facing("Exiled Force", "Battle Ox", their_hand=["Costly Denial"])
    duel.declare(0, "Exiled Force")
    duel.point(0, "Battle Ox")
    duel.activate(1, "Costly Denial")
    duel.send(1, "Battle Ox")
    assert verdicts(duel) == []


@pytest.mark.parametrize("in_the_graveyard", [False, True])
def test_an_effect_counts_only_where_it_can_be_used(in_the_graveyard):
    duel = facing("Last Laugh", "Battle Ox")
    if in_the_graveyard:
        duel.send(0, "Last Laugh")
    duel.declare(0, "Last Laugh")
    duel.send(1, "Battle Ox")
    assert verdicts(duel) == [("Battle Ox", "effect", "Last Laugh")] * in_the_graveyard


def test_an_effect_that_destroys_in_the_end_phase_is_remembered():
    duel = facing("Gemini Elf", "Battle Ox", ["Brief Visit", "Summoned Skull"])
    duel.activate(0, "Brief Visit")
    duel.summon(0, "Summoned Skull", "M-1", "SS ATK")
    duel.send(0, "Brief Visit")
    duel.second += 600
    duel.phase(0, "EP")
    duel.send(0, "Gemini Elf")
    duel.send(0, "Summoned Skull")
    assert verdicts(duel) == [("Summoned Skull", "effect", "Brief Visit")]


def test_a_chain_is_over_once_a_monster_is_summoned_with_materials():
    duel = facing("Gemini Elf", "Battle Ox", ["Storm of Blades"], ["Celtic Guardian"])
    duel.summon(1, "Celtic Guardian", "M-2")
    duel.activate(0, "Storm of Blades")
    duel.send(1, "Battle Ox")
    duel.summon(1, LINK, "M-1", "SS ATK", "Extra Deck")
    duel.send(1, "Celtic Guardian")
    assert verdicts(duel) == []


@pytest.mark.parametrize(("ours", "verdict"), [("Pack Leader", ("battle", "Pack Leader")), ("Battle Ox", ("unknown",))])
def test_a_standing_gain_explains_a_win_against_the_printed_figures(ours, verdict):
    duel = battle(ours, "Gemini Elf")
    duel.send(1, "Gemini Elf")
    assert verdicts(duel) == [("Gemini Elf", *verdict)]


def test_without_text_only_the_word_and_the_pointing_count():
    duel = facing("Gemini Elf", "Battle Ox", ["Storm of Blades"])
    duel.activate(0, "Storm of Blades")
    duel.send(1, "Battle Ox")
    duel.phase(0, "BP")
    duel.attack(0, "Gemini Elf")
    duel.lose_life(1, 1200)
    duel.turn(1)
    bare = audit(ev.Match("m", [entry for entry in duel.read() if type(entry.event) is not ev.CardDescribed]))
    assert ([fate.by for fate in bare.destructions], bare.findings, bare.coverage.checked) == (["unknown"], [], ())


@pytest.mark.parametrize("ends", ["turn", "concession"])
def test_life_that_does_not_fit_is_a_note_on_the_review_list(ends):
    duel = direct("Gemini Elf")
    duel.attack(0, "Gemini Elf")
    duel.lose_life(1, 1200)
    duel.turn(1) if ends == "turn" else duel.concede(1)
    result = audit(ev.Match("m", duel.read()))
    (note,), (item,) = result.findings, review_items(result)
    assert (note.kind, note.severity, item.kind, result.errors) == ("battle-damage", "note", "play to check", [])
    assert note.message.startswith("mio88 lost 1200 LP when Gemini Elf [c1] attacked directly with 1900 ATK.")


def test_a_judges_note_takes_it_off_the_review_list():
    duel = direct("Gemini Elf")
    duel.attack(0, "Gemini Elf")
    duel.turn(1)
    entries = duel.read()
    (note,) = audit(ev.Match("m", entries)).findings
    seen = ev.NoteAdded("Noa", "2026-03-14T11:00:00Z", "It was taken back", note.event)
    assert review_items(audit(ev.Match("m", [*entries, ev.Entry(seen, 9999)]))) == []


HABITS = {
    "summed": ["Gemini Elf", "Battle Ox", 3600],
    "split": ["Gemini Elf", 1000, 900],
    "entered first": [1900, "Gemini Elf"],
    "entered late": ["Gemini Elf", "M2", 1900],
    "clicked twice": ["Gemini Elf", "Gemini Elf", 1900],
    "put right": ["Gemini Elf", 500, -500, 1900],
    "conceded": ["Gemini Elf", 1900, "Battle Ox", "concede"],
    "another loss": ["Gemini Elf", 1900, "M2", 800],
}


@pytest.mark.parametrize("habit", HABITS)
def test_the_ways_in_which_players_enter_damage_raise_no_note(habit):
    duel = direct("Gemini Elf", "Battle Ox")
    for step in HABITS[habit]:
        if isinstance(step, int):
            duel.lose_life(1, step)
        elif step == "M2":
            duel.phase(0, step)
        else:
            duel.concede(1) if step == "concede" else duel.attack(0, step)
    duel.turn(1)
    assert notes(duel) == []


@pytest.mark.parametrize(("lost", "noted"), [(1700, False), (2300, False), (1000, True), (2000, True)])
def test_a_gain_explains_only_its_own_amount(lost, noted):
    duel = direct("Pack Leader")
    duel.attack(0, "Pack Leader")
    duel.lose_life(1, lost)
    duel.turn(1)
    assert notes(duel) == ["battle-damage"] * noted


@pytest.mark.parametrize(("theirs", "lost", "noted"), [("Battle Ox", 200, True), ("Marshmallon", 1600, False)])
def test_a_loser_that_stays_is_noted_unless_a_text_protects_it(theirs, lost, noted):
    duel = battle(theirs=theirs)
    duel.lose_life(1, lost)
    duel.turn(1)
    judge = judged(duel)
    assert [finding.kind for finding in judge.findings] == ["loser-stayed"] * noted
    assert (judge.escapes[-1].rule == "ygo-protection") != noted


@pytest.mark.parametrize(
    ("left", "noted"), [("battle", False), ("unseen", False), ("effect", True), ("cost", True), ("material", True)]
)
def test_a_trigger_is_noted_after_a_move_that_cannot_have_set_it_off(left, noted):
    duel = facing("Gemini Elf", "Burrower", ["Storm of Blades", "Rush Recklessly"], ["Costly Denial"])
    if left == "battle":
        duel.attack(0, "Gemini Elf", "Burrower")
    elif left == "effect":
        duel.activate(0, "Storm of Blades")
    elif left == "cost":
        duel.activate(0, "Rush Recklessly")
        duel.activate(1, "Costly Denial")
    duel.send(1, "Burrower")
    if left == "material":
        duel.summon(1, LINK, "M-1", "SS ATK", "Extra Deck")
    duel.declare(1, "Burrower")
    assert notes(duel) == ["wrong-trigger"] * noted


@pytest.mark.parametrize(
    ("monster", "then", "listed"),
    [
        ("Old Stone", "summon", []),
        ("Old Stone", "nothing", [("unknown",)]),
        ("Old Stone", "point", [("effect", "Clearing")]),
        ("Low Wall", "summon", [("effect", "Clearing")]),
        ("Proud Oak", "summon", [("effect", "Clearing")]),
    ],
)
def test_an_effect_is_not_credited_with_a_monster_that_it_cannot_destroy(monster, then, listed):
    duel = facing(monster, "Battle Ox", ["Clearing", "Gemini Elf"])
    duel.activate(0, "Clearing")
    if then == "point":
        duel.play("Target card", 0, f'Pointed at "{monster}" in M-1', id=duel.find(0, monster).handle)
    duel.send(0, monster)
    if then == "summon":
        duel.summon(0, "Gemini Elf", "M-2")
    assert verdicts(duel) == [(monster, *each) for each in listed]


@pytest.mark.parametrize(
    ("seat", "banished", "noted"), [(1, "Stand-In", False), (1, "Gust", True), (0, "Stand-In", True)]
)
def test_a_loser_stays_without_a_note_if_its_substitute_is_banished(seat, banished, noted):
    duel = facing("Gemini Elf", "Battle Ox", [banished], [banished])
    duel.send(seat, banished)
    duel.phase(0, "BP")
    duel.attack(0, "Gemini Elf", "Battle Ox")
    duel.lose_life(1, 200)
    duel.move("Banish", seat, banished, "banished")
    duel.turn(1)
    judge = judged(duel)
    assert [finding.kind for finding in judge.findings] == ["loser-stayed"] * noted
    assert noted or "Stand-In" in judge.escapes[-1].reasons[-1].text


def test_a_negation_that_can_be_bought_off_leaves_the_credit():
    duel = facing("Gemini Elf", "Battle Ox", ["Storm of Blades", "Gust"], ["Tax"])
    duel.activate(0, "Storm of Blades")
    duel.activate(1, "Tax")
    duel.send(0, "Gust")
    duel.send(1, "Battle Ox")
    assert verdicts(duel) == [("Battle Ox", "effect", "Storm of Blades")]
