import random
import struct
from collections import Counter

import pytest

from ledger import events as ev
from ledger.readers.card_lists.card_files import catalogue
from ledger.readers.edopro.replay import read_replay
from projections.hearing.audit import hear
from projections.model.board import Board
from tests.ledger.readers.edopro import builder as b
from tests.ledger.readers.edopro.builder import Card, Replay, spell
from tests.ledger.readers.edopro.example import AXE, ELF, FISSURE, GUARDIAN, example
from tests.ledger.readers.edopro.real import entries_of, expected, patched, put_together, raw, slots, taken_apart, value
from tests.shared import SHARED, needs_shared


def judged(entries):
    return hear(ev.Match("duel", entries), Board())[1]


def audit(duel):
    return judged(read_replay(duel.file(), "duel.yrpX"))


def verdicts(judge):
    return [(d.card.code, d.by, [s.code for s in d.sources], d.player, d.rule, d.basis) for d in judge.destructions]


def findings(judge):
    return [(finding.severity, finding.kind) for finding in judge.findings]


def escapes(judge):
    return {judge.board.cards[escape.card].printed.code: escape.rule for escape in judge.escapes}


def facing(atk, other, position=b.ATTACK, attacker_position=b.ATTACK):
    """Card 1 has attacked card 2, whose ATK and DEF are `other`. Seat 1 also holds Spell 3."""
    attacker, target, trick = Card(1, atk, 3000), Card(2, other, other), spell(3)
    duel = Replay(([attacker], [target, trick]))
    duel.summon(attacker, attacker_position)
    duel.summon(target, position)
    duel.attack(attacker, target)
    return duel, attacker, target, trick


def test_the_example():
    judge = audit(example())
    assert verdicts(judge) == [
        (GUARDIAN[0], "battle", [ELF[0]], 1, "ygo-battle", "derived"),
        (AXE, "rule", [], None, "ygo-equip-lost", "derived"),
        (ELF[0], "effect", [FISSURE], 0, "ygo-effect", "inferred"),
        # Only the engine's word says that the effect did not take the equip along with its monster.
        (AXE, "rule", [], None, "ygo-equip-lost", "recorded"),
    ]
    assert "it had 2400 ATK against the 2900 ATK of" in judge.destructions[0].reasons[-1].text
    assert (findings(judge), escapes(judge), judge.games[0].life) == ([], {ELF[0]: "ygo-battle"}, (7500, 6300))


@pytest.mark.parametrize(("option", "outcome"), [(0x10000000, ["battle"] * 2), (0, ["unknown"] * 2)])
def test_zero_against_zero_follows_the_duel_options(option, outcome):
    duel, attacker, target, _ = facing(0, 0)
    duel.options |= option
    duel.calculate(attacker, target, [attacker, target])
    duel.destroy(attacker, b.BY_BATTLE)
    duel.destroy(target, b.BY_BATTLE)
    judge = audit(duel)
    assert [(d.by, d.rule) for d in judge.destructions] == [(by, "ygo-battle-zero") for by in outcome]
    assert findings(judge) == ([] if option else [("error", "should-have-survived")] * 2)


def test_an_attack_from_defense_position_may_use_either_figure():
    duel, attacker, target, _ = facing(100, 2000, attacker_position=b.DEFENSE)
    duel.calculate(attacker, target, [target], (1, 1000))
    duel.destroy(target, b.BY_BATTLE)
    duel.end_battle()
    judge = audit(duel)
    assert (verdicts(judge), findings(judge)) == ([(2, "battle", [1], 0, "ygo-battle", "recorded")], [])


@pytest.mark.parametrize(("calculated", "rule"), [(True, "ygo-marked"), (False, "ygo-effect-in-battle")])
def test_an_effect_in_the_damage_step_is_no_battle(calculated, rule):
    duel, attacker, target, trick = facing(1000, 2000)
    if calculated:
        duel.calculate(attacker, target, [attacker], (0, 1000))
    duel.activate(trick, target=attacker)
    duel.resolve()
    duel.destroy(attacker, b.BY_EFFECT)
    duel.end_chain(trick)
    duel.end_battle()
    judge = audit(duel)
    assert (verdicts(judge), findings(judge)) == ([(1, "effect", [3], 1, "ygo-effect-in-battle", "inferred")], [])
    assert [(denial.by, denial.rule) for denial in judge.destructions[0].not_by] == [("battle", rule)]


def test_a_loser_that_an_effect_sends_away_is_not_destroyed():
    duel, attacker, target, trick = facing(1000, 2000)
    duel.calculate(attacker, target, [attacker], (0, 1000))
    duel.activate(trick)
    duel.resolve()
    duel.move(attacker, b.GRAVEYARD, reason=0x40)
    duel.end_chain(trick)
    duel.end_battle()
    judge = audit(duel)
    assert (verdicts(judge), findings(judge), escapes(judge)[1]) == ([], [], "ygo-marked")


@pytest.mark.parametrize(
    ("saved_by", "rule", "found"),
    [("hint", "ygo-protection", []), ("price", "ygo-substitution", []), (None, "ygo-protection", ["loser-stayed"])],
)
def test_a_loser_that_stays(saved_by, rule, found):
    duel, attacker, target, trick = facing(2000, 1000, b.DEFENSE)
    if saved_by == "hint":
        duel.send(2, "BBQ", 10, 0, target.code)
    duel.calculate(attacker, target)
    if saved_by == "price":
        duel.destroy(trick, 0x1000041)
    duel.end_battle()
    judge = audit(duel)
    assert (escapes(judge), findings(judge)) == ({1: "ygo-battle-defense", 2: rule}, [("note", kind) for kind in found])
    assert verdicts(judge) == ([(3, "effect", [], None, "ygo-substitution", "recorded")] if saved_by == "price" else [])


def test_other_battle_damage_is_a_note():
    duel, attacker, target, _ = facing(2000, 1500, b.DEFENSE)
    duel.calculate(attacker, target, [target], (1, 500))
    duel.destroy(target, b.BY_BATTLE)
    duel.end_battle()
    (finding,) = audit(duel).findings
    assert (finding.severity, finding.rule) == ("note", "ygo-battle-damage")
    assert "piercing" in finding.message


def test_a_duel_that_ends_in_the_damage_step_destroys_nothing():
    duel, attacker, target, _ = facing(9500, 1000)
    duel.calculate(attacker, target, [target], (1, 8500))
    duel.send(5, "BB", 0, 1)
    judge = audit(duel)
    assert (verdicts(judge), findings(judge), escapes(judge)[2]) == ([], [], "ygo-marked")


@pytest.mark.parametrize(
    ("link", "reason", "verdict", "found"),
    [
        ("live", b.BY_EFFECT, ("effect", [2], 1, "ygo-effect", "inferred"), []),
        ("negated", b.BY_EFFECT, ("effect", [], None, "ygo-effect", "recorded"), []),
        (None, b.BY_EFFECT, ("effect", [], None, "ygo-effect", "recorded"), []),
        ("live", 0x1000041, ("effect", [], None, "ygo-substitution", "recorded"), []),
        ("live", b.BY_RULE, ("rule", [], None, "ygo-mechanic", "recorded"), []),
        (None, 0x81, ("rule", [], None, "ygo-maintenance", "recorded"), []),
        ("live", b.BY_BATTLE, ("unknown", [], None, "ygo-battle", "recorded"), [("error", "wrong-cause")]),
        (None, b.BY_BATTLE, ("unknown", [], None, "ygo-battle", "recorded"), [("error", "wrong-cause")]),
        (None, 0x1, ("unknown", [], None, "ygo-mechanic", "recorded"), []),
    ],
)
def test_outside_battle(link, reason, verdict, found):
    monster, trick = Card(1), spell(2)
    duel = Replay(([monster], [trick]))
    duel.summon(monster)
    if link:
        duel.activate(trick)
        duel.resolve()
    if link == "negated":
        duel.send(76, "B", 1)
    duel.destroy(monster, reason)
    judge = audit(duel)
    assert (verdicts(judge), findings(judge)) == ([(1, *verdict)], found)


@pytest.mark.parametrize(
    ("fate", "reason", "verdict", "found"),
    [
        ("flipped", b.LOST_TARGET, ("rule", [], None, "ygo-equip-lost", "derived"), []),
        ("returned", b.BY_EFFECT, ("effect", [3], 1, "ygo-effect", "inferred"), [("note", "wrong-cause")]),
        ("returned", b.BY_BATTLE, ("unknown", [], None, "ygo-battle", "recorded"), [("error", "wrong-cause")]),
        ("destroyed", b.BY_EFFECT, ("effect", [3], 1, "ygo-effect", "inferred"), []),
    ],
)
def test_an_equip_whose_monster_an_effect_takes(fate, reason, verdict, found):
    monster, axe, trick = Card(1), spell(2, b.EQUIP), spell(3)
    duel = Replay(([monster, axe], [trick]))
    duel.summon(monster)
    duel.equip(axe, monster)
    duel.activate(trick)
    duel.resolve()
    if fate == "flipped":
        duel.change_position(monster, b.SET)
    else:
        duel.move(monster, *((b.HAND, b.DOWN, 0x40) if fate == "returned" else (b.GRAVEYARD, b.UP, b.BY_EFFECT)))
    duel.destroy(axe, reason)
    judge = audit(duel)
    assert (verdicts(judge)[-1], findings(judge)) == ((2, *verdict), found)


def test_an_equip_paid_along_with_its_monster_is_not_destroyed():
    monster, axe = Card(1), spell(2, b.EQUIP)
    duel = Replay(([monster, axe], []))
    duel.summon(monster)
    duel.equip(axe, monster)
    duel.activate(monster)
    duel.move(monster, b.GRAVEYARD, reason=0x80)
    duel.move(axe, b.GRAVEYARD, reason=0x80)
    judge = audit(duel)
    assert (verdicts(judge), findings(judge)) == ([], [])


def test_a_correction_puts_the_error_right():
    duel, attacker, target, _ = facing(1000, 2000, b.DEFENSE)
    duel.calculate(attacker, target, [target], (0, 1000))
    duel.destroy(target, b.BY_BATTLE)
    entries = read_replay(duel.file(), "duel.yrpX")
    (error,) = judged(entries).findings
    repair = [
        ev.Corrected(error.event, "Sam", "floor-judge", "2025-06-15T16:00:00Z"),
        ev.CardMoved(error.card.id, "m1", position="defense"),
        ev.LifeChanged(1, 100, "gain"),
        ev.Claimed(ev.Call(error.card.id, destroyed=False)),
    ]
    judge = judged(entries + [ev.Entry(event, entries[-1].action + 1) for event in repair])
    assert ([finding.stands for finding in judge.findings], verdicts(judge)) == ([False], [])


@needs_shared
def test_the_real_replays_give_what_they_state():
    bases = Counter()
    for name, want in expected().items():
        judge = judged(entries_of(name))
        (game,) = judge.games
        assert (game.turns, game.winner) == (want["turns"], want["winner"]), name
        assert want["life"] in (None, list(game.life)), name
        got = [
            {"packet": d.place, "turn": d.turn, "code": d.card.code, "by": d.by, "to": d.to}
            | {"source": d.sources[0].code if d.sources else None}
            for d in judge.destructions
        ]
        # The expected file names no card outside a chain link, where a tie can.
        for each, fate in zip(got, judge.destructions, strict=True):
            each["source"] = None if fate.sign == "tie" else each["source"]
        assert got == want["destructions"], name
        assert not [f for f in judge.findings if f.severity == "error" or f.kind == "wrong-cause"], name
        assert all(d.evidence for d in judge.destructions)
        bases.update((d.by, d.basis) for d in judge.destructions)
    # The figures in docs/measurements.md.
    assert bases == {
        ("battle", "derived"): 311,
        ("rule", "derived"): 34,
        ("effect", "inferred"): 367,
        ("effect", "recorded"): 7,
        ("rule", "recorded"): 5,
    }


def derived(judge):
    return {
        d.place: (d.card, d.by, d.sources, d.player, d.to, d.rule) for d in judge.destructions if d.basis == "derived"
    }


@needs_shared
def test_every_falsified_cause_of_a_derived_verdict_is_a_finding():
    chance, checked = random.Random(2), 0
    for name, want in expected().items():
        honest = derived(judged(entries_of(name)))
        if not honest:
            continue
        head, packets = taken_apart(raw(name))
        packets = [
            (kind, patched(patched(p, 18, "B", not p[18]), 37, "B", not p[37]) if kind == 111 else p)
            for kind, p in packets
        ]
        for destruction in want["destructions"]:
            move = packets[destruction["packet"]][1]
            reason = value(move, 24)
            lie = chance.choice([bit for bit in (0x20, 0x40, 0x400) if not reason & bit]) | (chance.random() < 0.7)
            packets[destruction["packet"]] = (50, patched(move, 24, "I", reason & ~0x661 | lie))
        entries = read_replay(put_together(head, packets), name)
        judge = judged(entries)
        assert not honest.keys() & derived(judge).keys(), name
        assert set(honest) <= {entries[f.event - 1].place for f in judge.findings if f.kind == "wrong-cause"}, name
        checked += len(honest)
    assert checked == 345


@needs_shared
@pytest.mark.parametrize("with_text", [False, True])
@pytest.mark.parametrize("in_snapshots", [False, True])
def test_a_loser_with_the_higher_figures_is_one_error(in_snapshots, with_text):
    chance, checked = random.Random(3), 0
    cards = catalogue([SHARED / "library" / "cards.cdb"]) if with_text else None
    for name, want in list(expected().items())[in_snapshots::2]:
        losses = [d for d in want["destructions"] if d["by"] == "battle"]
        if not losses:
            continue
        loss = chance.choice(losses)["packet"]
        head, packets = taken_apart(raw(name))
        side, _, sequence = place = struct.unpack_from("<BBI", packets[loss][1], 4)
        attack, battle = (max(n for n in range(loss) if packets[n][0] == kind) for kind in (110, 111))
        half = 0 if struct.unpack_from("<BBI", packets[battle][1]) == place else 19
        packets[battle] = (111, patched(packets[battle][1], half + 10, "ii", 99_000, 99_000))
        for number in range(attack, loss) if in_snapshots else ():
            kind, payload = packets[number]
            if kind == 6 and tuple(payload[:2]) == (side, 4) and (card := slots(payload)[sequence]):
                packets[number] = (6, patched(patched(payload, card[0x100], "i", 99_000), card[0x200], "i", 99_000))
        judge = judged(read_replay(put_together(head, packets), name, cards))
        (wronged,) = [d for d in judge.destructions if d.place == loss]
        errors = [(f.kind, f.event) for f in judge.findings if f.severity == "error"]
        assert (errors, wronged.by, wronged.sources) == ([("should-have-survived", wronged.event)], "unknown", ()), name
        checked += 1
    assert checked > 35
