"""The board after every event, stored as differences. It holds only what `card_state` lets the viewer see."""

from typing import Any

import msgspec
from msgspec.structs import astuple

from ledger.events.words import GONE, SQUARES
from projections.board import Board
from projections.card import Card
from projections.snapshot import CardState, card_state
from projections.story import Told

Json = dict[str, Any]
# In this zone, from this index, take out so many cards and put in these.
Splice = tuple[str, int, int, list[int]]


def zone_key(seat: int, place: str) -> str:
    """Z/X squares are shared; every other place has a side."""
    return place if place in SQUARES else f"{seat}:{place}"


class Frames:
    """Each different state of a card is stored once, and a zone is a list of their numbers."""

    def __init__(self) -> None:
        self.states: dict[CardState, int] = {}
        self.frames: list[Json] = []
        self._cards: dict[str, tuple[tuple[object, ...], CardState, int]] = {}
        self._zones: dict[str, list[CardState]] = {}
        self._table: Json = {}

    def add(self, told: Told, board: Board) -> None:
        table = _table(board)
        changed = {key: value for key, value in table.items() if (key, value) not in self._table.items()}
        if afresh := told.type in ("game-started", "rewound"):
            self._cards = {}
        splices = self._splices() if self._look(board) or afresh else []
        self._table = table
        self.frames.append({key: value for key, value in (("table", changed), ("splices", splices)) if value})

    def card_states(self) -> list[Json]:
        return [_compact(state) for state in self.states]

    def _look(self, board: Board) -> bool:
        """Whether any card has changed. Most events touch one card in a hundred."""
        changed = False
        for card in board.cards.values():
            facts, known = astuple(card), self._cards.get(card.id)
            if known is None or known[0] != facts or _speaks_of_others(card):
                state = card_state(board, card)
                changed |= known is None or known[1:] != (state, card.arrived)
                self._cards[card.id] = (facts, state, card.arrived)
        return changed

    def _splices(self) -> list[Splice]:
        zones: dict[str, list[CardState]] = {}
        for _, state, _ in sorted(self._cards.values(), key=_order):
            if state.place != GONE:
                zones.setdefault(zone_key(state.controller, state.place), []).append(state)
        before, self._zones = self._zones, zones
        return [
            self._splice(key, before.get(key, []), zones.get(key, []))
            for key in sorted(before.keys() | zones.keys())
            if before.get(key) != zones.get(key)
        ]

    def _splice(self, key: str, old: list[CardState], new: list[CardState]) -> Splice:
        start = end = 0
        most = min(len(old), len(new))
        while start < most and old[start] == new[start]:
            start += 1
        while start + end < most and old[-1 - end] == new[-1 - end]:
            end += 1
        added = [self.states.setdefault(state, len(self.states)) for state in new[start : len(new) - end]]
        return key, start, len(old) - start - end, added


def _speaks_of_others(card: Card) -> bool:
    return bool(card.modifiers or card.equipped_to or card.host)


def _order(known: tuple[object, CardState, int]) -> tuple[bool, int, int, str]:
    """As in a snapshot: hidden cards come last, in an order that tells nothing."""
    _, state, arrived = known
    return (True, state.controller, state.owner, state.position or "") if state.hidden else (False, arrived, 0, "")


def _table(board: Board) -> Json:
    battle = board.battle
    return {
        "game": max(board.game, 1),
        "turn": board.turn,
        "player": board.turn_player,
        "phase": board.phase,
        "life": list(board.life),
        "attacker": battle and board.ref(battle.attacker).id,
        "target": battle and battle.target and board.ref(battle.target).id,
    }


def _compact(state: CardState) -> Json:
    facts: Json = msgspec.to_builtins(state)
    facts["printed"] = {stat: figure for stat, figure in facts["printed"].items() if figure is not None}
    zero_counts = ("owner", "controller", "power", "atk", "def")
    return {key: value for key, value in facts.items() if value or (value == 0 and key in zero_counts)}
