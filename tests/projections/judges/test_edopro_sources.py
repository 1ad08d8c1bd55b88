"""Whose effect destroyed a card, changed its figures or kept it. The cards and their texts are made up."""

import json
import sys
from collections import Counter
from hashlib import sha256

import msgspec
import pytest

from ledger import events as ev
from ledger.cards.catalogue import Catalogue
from ledger.cards.shelf import ListShelf
from ledger.readers.card_lists.card_files import catalogue
from ledger.readers.edopro.replay import read_replay
from projections.hearing.audit import audit
from projections.reports.snapshot import board_at
from projections.reports.why import why
from tests.ledger.readers.edopro import builder as b
from tests.ledger.readers.edopro.builder import Card, Replay, spell
from tests.shared import SHARED, needs_shared

END_PHASE, SUBSTITUTE = 0x200, 0x1000041
LEASH = "Target 1 monster; it cannot attack. When that monster leaves the field, destroy this card."
PROP = "Target 1 monster; it gains 200 ATK. When this card leaves the field, destroy that monster."
LONER = 'If you control a monster that is not a "Hermit" monster, destroy this card.'


def printing(code, text, kind="monster", *types, name=None):
    tribes = ("Warrior",) if kind == "monster" else ()
    return ev.Printing(name or f"Card {code}", code=code, kind=kind, types=types, tribes=tribes, text=text)


def match_of(duel, *printings):
    """Cards 1 and 2 have no effect, unless one is given."""
    known = {card.code: card for card in (printing(1, ""), printing(2, ""), *printings)}
    cards = Catalogue([ListShelf(list(known.values()))]) if printings else None
    return ev.Match("duel", read_replay(duel.file(), "duel.yrpX", cards))


def last(match):
    fate = audit(match).destructions[-1]
    return [each.code for each in fate.sources], fate.player, fate.sign, [each.code for each in fate.candidates]


def findings(match):
    return [(finding.severity, finding.kind) for finding in audit(match).findings]


def play(duel, card, target=None, *, spent=False, boost=None):
    duel.activate(card, target=target)
    duel.resolve()
    for monster, amount in (boost or {}).items():
        monster.boost += amount
    duel.end_chain(*[card] * spent)


def table(*others):
    """Seat 0 has monster 1, and seat 1 monster 2. `others` start in seat 0's hand."""
    first, second = Card(1, 1000, 2000), Card(2, 1500, 500)
    duel = Replay(([first, *others], [second]))
    duel.turn(0)
    duel.summon(first)
    duel.summon(second)
    return duel, first, second


@pytest.mark.parametrize(
    ("sweep", "verdict"),
    [
        ("Destroy all monsters on the field.", ([3], 0, "tie", [])),
        ("Destroy all cards on the field.", ([4], 0, "link", [])),
        ("Destroy up to 2 cards on the field.", ([], None, "engine", [4, 3])),
        (None, ([], None, "engine", [4, 3])),
    ],
)
def test_a_tied_card_that_goes_during_another_cards_link(sweep, verdict):
    duel, _, second = table(leash := spell(3, b.TRAP), storm := spell(4))
    play(duel, leash, second)
    duel.activate(storm)
    duel.resolve()
    duel.destroy(second, b.BY_EFFECT)
    duel.destroy(leash, b.BY_EFFECT)
    texts = [printing(3, LEASH, "trap", "Continuous"), printing(4, sweep, "spell")] if sweep else []
    assert last(match_of(duel, *texts)) == verdict


def test_a_destruction_that_is_added_to_a_link_is_that_links():
    duel, _, second = table(hall := spell(3), call := spell(4, b.TRAP))
    play(duel, hall)
    duel.activate(call)
    duel.resolve()
    duel.destroy(second, b.BY_EFFECT)
    adds = "If you activate a Trap, you can add this additional effect to that card's effect at resolution.\n"
    texts = (
        printing(3, f"{adds}● Destroy 1 card on the field.", "spell", "Continuous"),
        printing(4, "Draw 1 card.", "trap"),
    )
    assert last(match_of(duel, *texts)) == ([4], 0, "link", [])


@pytest.mark.parametrize("texts", [[], [printing(3, PROP, "trap", "Continuous")]])
def test_a_monster_goes_with_the_trap_that_chose_it(texts):
    duel, _, second = table(prop := spell(3, b.TRAP))
    play(duel, prop, second)
    duel.move(prop, b.HAND, reason=0x80)
    duel.destroy(second, b.BY_EFFECT)
    assert last(match_of(duel, *texts)) == ([3], 0, "tie", [])


@pytest.mark.parametrize(
    ("phase", "verdict"), [(END_PHASE, ([3], 0, "delayed", [])), (0x100, ([], None, "engine", []))]
)
def test_a_delayed_effect_acts_only_in_its_phase(phase, verdict):
    duel, _, second = table(fuse := spell(3))
    play(duel, fuse, second, spent=True)
    duel.phase(phase)
    duel.destroy(second, b.BY_EFFECT)
    assert last(match_of(duel, printing(3, "Target 1 monster; destroy it during the End Phase.", "spell"))) == verdict


@pytest.mark.parametrize(
    ("ally", "verdict"), [("Knight", ([3], 0, "own-text", [])), ("Old Hermit", ([], None, "engine", []))]
)
def test_a_cards_own_condition_is_checked_against_the_board(ally, verdict):
    duel, _, _ = table(hermit := Card(3))
    duel.summon(hermit)
    duel.destroy(hermit, b.BY_EFFECT)
    assert last(match_of(duel, printing(1, "", name=ally), printing(3, LONER, name="Young Hermit"))) == verdict


def test_a_link_that_never_destroys_gets_no_credit():
    duel, _, _ = table(hermit := Card(3), call := spell(4))
    duel.activate(call)
    duel.resolve()
    duel.summon(hermit)
    duel.destroy(hermit, b.BY_EFFECT)
    texts = printing(3, LONER, name="Hermit"), printing(4, "Special Summon 1 monster from your hand.", "spell")
    assert last(match_of(duel, *texts)) == ([3], 0, "own-text", [])


def test_a_rewritten_effect_is_the_other_players():
    duel, first, second = table(trick := spell(3))
    duel.activate(trick)
    duel.activate(second, link=2)
    duel.resolve(2)
    duel.send(73, "B", 2)
    duel.resolve(1)
    duel.destroy(first, b.BY_EFFECT)
    rewrite = 'When your opponent activates a card: The activated effect becomes "Your opponent destroys 1 monster".'
    assert last(match_of(duel, printing(2, rewrite), printing(3, "Draw 1 card.", "spell"))) == ([3], 1, "link", [])
    match = match_of(duel, printing(2, rewrite.replace("Your opponent destroys", "Destroy")), printing(3, "", "spell"))
    assert last(match) == ([3], 0, "link", [])
    assert any("effect becomes" in reason.text for reason in audit(match).destructions[-1].reasons)


def test_a_flashed_card_is_credited_without_any_text():
    duel, first, second = table()
    duel.send(2, "BBQ", 10, 0, second.code)
    duel.destroy(first, b.BY_EFFECT)
    assert last(match_of(duel)) == ([2], 1, "shown", [])


def test_a_substitute_is_destroyed_by_the_card_that_allows_it():
    duel, first, second = table(squire := Card(3))
    duel.attack(first, second)
    duel.calculate(first, second, [first], (0, 500))
    duel.destroy(squire, SUBSTITUTE)
    duel.end_battle()
    text = "If this card would be destroyed by battle, you can destroy 1 Warrior monster in your hand instead."
    match = match_of(duel, printing(1, text), printing(3, ""))
    assert last(match) == ([1], 0, "substitute", [])
    assert [each.code for each in audit(match).battles[0].attacker.saved_by] == [1]


@pytest.mark.parametrize(
    ("text", "found"), [("Each player can only control 1 monster.", []), ("Draw 1 card.", ["wrong-cause"])]
)
def test_a_loser_that_leaves_by_rule_is_not_destroyed(text, found):
    duel, first, second = table(law := spell(3, b.TRAP))
    play(duel, law)
    duel.attack(first, second)
    duel.calculate(first, second, [first], (0, 500))
    duel.move(first, b.GRAVEYARD, reason=0x400)
    duel.end_battle()
    match = match_of(duel, printing(3, text, "trap", "Continuous"))
    assert (audit(match).destructions, findings(match)) == ([], [("note", kind) for kind in found])


@pytest.mark.parametrize(
    ("text", "damage", "by", "severity"),
    [
        ("If this card battles: You can apply each card's DEF for damage calculation.", 1500, "battle", "note"),
        ("If this card battles: Your opponent cannot activate cards.", 1500, "unknown", "error"),
        (None, 1500, "battle", "note"),
        (None, 300, "battle", "note"),
    ],
)
def test_a_loser_with_the_higher_figure_is_an_error_unless_a_card_explains_it(text, damage, by, severity):
    duel, first, second = table()
    duel.attack(first, second)
    play(duel, first)
    duel.calculate(first, second, [second], (1, damage))
    duel.destroy(second, b.BY_BATTLE)
    duel.end_battle()
    match = match_of(duel, *([printing(1, text)] if text else []))
    assert ([fate.by for fate in audit(match).destructions], findings(match)) == (
        [by],
        [(severity, "should-have-survived")],
    )


def test_without_text_it_is_an_error_if_no_effect_resolved_in_the_battle():
    duel, first, second = table()
    duel.attack(first, second)
    duel.calculate(first, second, [second], (1, 1500))
    duel.destroy(second, b.BY_BATTLE)
    duel.end_battle()
    assert findings(match_of(duel)) == [("error", "should-have-survived")]


def test_a_monster_destroyed_into_the_spell_zone():
    duel, first, second = table()
    duel.attack(first, second)
    duel.calculate(first, second, [first], (0, 500))
    duel.move(first, b.SPELLS, reason=b.BY_BATTLE)
    assert [(fate.by, fate.to) for fate in audit(match_of(duel)).destructions] == [("battle", "s1")]


def test_a_battler_that_left_just_before_damage_calculation():
    duel, first, second = table()
    duel.attack(first, second)
    duel.move(first, b.BANISHED, reason=0x400)
    duel.calculate(first, second, damage=(0, 500))
    result = audit(match_of(duel))
    assert (result.findings, result.battles, result.games[0].life) == ([], [], (7500, 8000))


def test_the_sources_of_a_figure():
    duel, first, second = table(field := spell(3, b.TRAP), rush := spell(4), mystery := spell(5))
    play(duel, field, boost={first: 300})
    play(duel, rush, first, spent=True, boost={first: 700})
    play(duel, mystery, spent=True, boost={first: 50})
    duel.attack(first, second)
    duel.calculate(first, second, [second], (1, 550))
    duel.destroy(second, b.BY_BATTLE)
    match = match_of(
        duel,
        printing(3, "Warrior monsters you control gain 300 ATK. Dragon monsters gain 50 ATK.", "trap", "Continuous"),
        printing(4, "Target 1 monster; it gains 700 ATK.", "spell"),
    )
    (card,) = (card for card in board_at(match).cards if card.code == 1)
    assert [(m.amount, m.source and m.source.code) for m in card.modifiers] == [(300, 3), (700, 4), (50, None)]
    assert [each.code for each in audit(match).battles[0].attacker.atk] == [3, 4]
    told = "Card 1 had 2050 ATK: 1000 printed, +300 from Card 3, +700 from Card 4, +50 from an unknown effect"
    assert told in [reason.text for reason in why(match, 2)[0].episodes[0].reasons]


def test_of_two_equal_bonuses_the_one_whose_card_left_ends():
    duel, first, _ = table(older := spell(3, b.TRAP), newer := spell(4, b.TRAP))
    play(duel, older, boost={first: 300})
    play(duel, newer, boost={first: 300})
    duel.move(older, b.GRAVEYARD, reason=0x80)
    first.boost -= 300
    duel.refresh()
    match = match_of(duel, *(printing(code, "Your monsters gain 300 ATK.", "trap", "Continuous") for code in (3, 4)))
    assert [m.source.code for card in board_at(match).cards for m in card.modifiers] == [4]


@pytest.mark.parametrize("explained", [True, False])
def test_piercing_and_protection_are_named(explained):
    duel, first, second = table()
    duel.change_position(second, b.DEFENSE)
    duel.attack(first, second)
    duel.calculate(first, second, damage=(1, 500))
    duel.end_battle()
    pierces = "If this card attacks a Defense Position monster, inflict piercing battle damage."
    match = match_of(duel, printing(1, pierces * explained), printing(2, "Cannot be destroyed by battle." * explained))
    (battle,) = audit(match).battles
    named = [each.code for each in (*battle.attacker.piercing, *battle.target.protection)]
    assert (named, findings(match)) == (
        ([1, 2], []) if explained else ([], [("note", "battle-damage"), ("note", "loser-stayed")])
    )


def test_text_is_stored_once_and_only_for_cards_that_took_part():
    duel, _, _ = table(twin := Card(1), Card(3))
    duel.summon(twin)
    events = [entry.event for entry in match_of(duel, printing(3, "Draw 1 card.")).entries]
    assert [event.printing.code for event in events if isinstance(event, ev.CardDescribed)] == [1, 2]


@needs_shared
def test_against_the_engines_own_account(monkeypatch):
    monkeypatch.syspath_prepend(SHARED / "score")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    differences = pytest.importorskip("duels").differences
    cards, grades = catalogue([SHARED / "library" / "cards.cdb"]), Counter()
    for duel in map(json.loads, (SHARED / "replays" / "engine.expected.jsonl").read_text().splitlines()[::4]):
        # A third is kept for measuring, so that nothing is tuned on it.
        if sha256(duel["file"].encode()).digest()[0] % 3 == 0:
            continue
        entries = read_replay((SHARED / "replays" / "engine" / duel["file"]).read_bytes(), duel["file"], cards)
        report = json.loads(msgspec.json.encode(audit(ev.Match("duel", entries))))
        grades.update(grade for grade, _ in differences(duel, report))
    sources = sum(count for grade, count in grades.items() if grade.startswith("source"))
    assert not grades.keys() & {"missed", "invented", "wrong cause", "false error"}
    assert grades["source right"] >= 0.97 * sources
    assert grades["source wrong"] <= 0.005 * sources
    assert grades["false alarm"] <= 25
