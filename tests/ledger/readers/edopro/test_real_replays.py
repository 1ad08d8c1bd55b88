from collections import Counter

import msgspec
import pytest

from ledger import events as ev
from ledger.errors import BadInput
from ledger.events.words import MONSTER_ZONES, SPELL_ZONES
from ledger.readers.edopro.replay import read_replay
from projections.formats.registry import FORMATS
from projections.model.board import Board
from tests.ledger.readers.edopro.real import entries_of, expected, patched, put_together, raw, slots, taken_apart, value
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

ZONES = {4: MONSTER_ZONES, 8: (*SPELL_ZONES, "field", "p1", "p2")}
POSITIONS = {4: {1: "attack", 2: "set-attack", 4: "defense", 8: "set"}, 8: {5: "face-up", 10: "set"}}
PILES = {1: "deck", 2: "hand", 64: "extra"}
FIGURES = (ev.ModifierStarted, ev.ModifierEnded)


def shown(payload):
    """A pile's passcodes, or for each zone of the field its passcode, position, ATK and DEF."""
    location, cards = payload[1], slots(payload)
    if location in PILES:
        return sorted(value(payload, card[1]) for card in cards)
    field = {}
    for zone, card in zip(ZONES[location], cards, strict=True):
        if card:
            position = POSITIONS[location][value(payload, card[2])]
            figures = [value(payload, card[bit]) for bit in (0x100, 0x200)] if position in ("attack", "defense") else []
            field[zone] = (value(payload, card[1]), position), figures
    return field


def compare(name):
    """Holds the board against each snapshot *before* any event made from that snapshot is applied.

    Only ATK and DEF, which nothing but snapshots reports, are compared after.
    """
    stored = msgspec.json.decode(msgspec.json.encode(entries_of(name)), type=list[ev.Entry])
    by_packet, board, parsed, agreed, compared = {}, Board(), {}, {}, Counter()
    for number, entry in enumerate(stored, 1):
        by_packet.setdefault(entry.place, []).append((number, entry.event))
    for packet, (kind, payload) in enumerate(taken_apart(raw(name))[1]):
        events = by_packet.get(packet, ())
        if kind != 6 or payload[1] not in (*ZONES, *PILES):
            for number, event in events:
                board.apply(number, event)
                if type(event) in (ev.CardMoved, ev.PositionChanged, *FIGURES):
                    agreed.clear()
            continue
        side, location = payload[:2]
        compared[location] += 1
        if not events and agreed.get(payload[:2]) == payload:
            continue
        if payload not in parsed:
            parsed[payload] = shown(payload)
        want, where = parsed[payload], f"{name}, packet {packet}"
        if location in PILES:
            assert sorted(card.printed.code for card in board.at(PILES[location], side)) == want, where
        else:
            mine = [card for card in board.field.values() if card.controller == side and card.zone in ZONES[location]]
            assert len(mine) == len(want), where
            # Which shuffled Set card is which is also known only from the snapshot.
            if not any(type(event) is ev.CardMoved and event.how == "shuffle" for _, event in events):
                assert {c.zone: (c.printed.code, c.position) for c in mine} == {z: w[0] for z, w in want.items()}, where
        for number, event in events:
            assert type(event) in (*FIGURES, ev.Equipped) or event.how == "shuffle", where
            board.apply(number, event)
        for card in mine if location == 4 else ():
            for stat, figure in zip(("atk", "def"), want[card.zone][1], strict=False):
                assert (card.figure(stat) or 0) == max(figure, 0), where
        agreed[payload[:2]] = payload
    return compared


def test_the_board_agrees_with_every_snapshot():
    compared = sum(map(compare, expected()), Counter())
    assert min(compared[4], compared[8]) > 100_000 and compared[2] > 30_000 and compared[1] > 5_000


def test_no_card_had_to_be_exchanged_for_another():
    moves = [entry.event for name in expected() for entry in entries_of(name) if type(entry.event) is ev.CardMoved]
    assert len(moves) > 15_000
    assert not [move for move in moves if move.how == "void"]


def test_cards_are_placed_by_the_messages_and_not_by_the_snapshots():
    def moves(entries):
        return [(e.place, e.event) for e in entries if type(e.event) is ev.CardMoved and e.event.how != "shuffle"]

    checked = 0
    for name in list(expected())[::8]:
        head, packets = taken_apart(raw(name))
        kinds = [kind for kind, _ in packets]
        if kinds[0] == 4 and 36 not in kinds:
            first_turn = kinds.index(40)
            blind = [
                (71, b"") if n > first_turn and kind in (6, 7) else (kind, p) for n, (kind, p) in enumerate(packets)
            ]
            assert moves(read_replay(put_together(head, blind), name)) == moves(entries_of(name))
            checked += 1
    assert checked > 10


def test_cards_that_stay_in_the_deck_change_only_their_own_declarations():
    for name in list(expected())[::16]:
        entries = entries_of(name)
        head, packets = taken_apart(raw(name))
        others = b"".join(payload for kind, payload in packets if kind not in (6, 231))
        for number, (kind, payload) in enumerate(packets):
            if kind == 6 and payload[1] == 1:
                for card in slots(payload):
                    if payload[card[1] : card[1] + 4] not in others:
                        payload = patched(payload, card[1], "I", 77)
                packets[number] = (kind, payload)
        changed = read_replay(put_together(head, packets), name)
        differing = [(a.event, b.event) for a, b in zip(entries[1:], changed[1:], strict=True) if a != b]
        assert differing
        assert all(type(a) is ev.CardDeclared and (a.card, a.zone) == (b.card, "deck") for a, b in differing)


def test_every_card_is_declared_with_its_passcode_and_kind():
    declared = [e.event for name in expected() for e in entries_of(name) if type(e.event) is ev.CardDeclared]
    assert len(declared) > 17_000
    assert all(card.code and card.kind for card in declared)


@pytest.mark.parametrize(
    ("pattern", "cause"), [("damaged-*.yrpX", "no message has the id 0"), ("*.yrp", "needs the game engine")]
)
def test_refusals(pattern, cause):
    files = list((SHARED / "replays" / "refuse").glob(pattern))
    assert files
    for file in files:
        assert file.read_bytes().startswith(FORMATS["edopro"].marks)
        with pytest.raises(BadInput, match=f"{file.name}, (packet|byte) .*{cause}"):
            read_replay(file.read_bytes(), file.name)


def test_cut_replays():
    for name in list(expected())[::12]:
        data = raw(name)
        head, packets = taken_apart(data)
        half = put_together(head, packets[: len(packets) // 2])
        assert not any(type(entry.event) is ev.GameEnded for entry in read_replay(half, name))
        for cut in (half[:-1], half + b"\x32\x1c", *([data[: len(data) // 2]] if data[8] & 1 else [])):
            with pytest.raises(BadInput, match="cut off"):
                read_replay(cut, name)
