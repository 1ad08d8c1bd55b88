"""The board after every event, stored as differences. It holds only what `card_state` lets the viewer see."""

from bisect import bisect_left
from collections import Counter, defaultdict
from typing import Any

import msgspec
from msgspec.structs import astuple

from ledger.events import Event
from ledger.events.words import GONE, SQUARES
from projections.model.board import Board
from projections.model.card import Card
from projections.reports.snapshot import CardState, card_state
from projections.reports.story import Told

Json = dict[str, Any]
# In this zone, from this index, take out so many cards and put in these.
Splice = tuple[str, int, int, list[int]]
SortKey = tuple[int, int, int, str]
# A card's zone, what sorts it there, and how it looks.
Lying = tuple[str, SortKey, CardState]


def zone_key(seat: int, place: str) -> str:
    """A zone's key in the page's data. Z/X squares are shared, and every other place has a side."""
    return place if place in SQUARES else f"{seat}:{place}"


class Frames:
    """The boards of a match. Each different state of a card is stored once, and a zone is a list of their numbers."""

    def __init__(self) -> None:
        self.states: dict[CardState, int] = {}
        self.frames: list[Json] = []
        self._cards: dict[str, Lying] = {}
        # The cards that an event can change without naming them, with their facts as last seen.
        self._watched: dict[str, tuple[object, ...]] = {}
        self._zones: defaultdict[str, list[SortKey]] = defaultdict(list)
        self._table: Json = {}

    def add(self, told: Told, event: Event, board: Board) -> None:
        table = _table(board)
        changed = {key: value for key, value in table.items() if (key, value) not in self._table.items()}
        if told.type in ("game-started", "rewound"):
            cards, self._watched = [*(self._cards.keys() | board.cards.keys())], {}
        else:
            cards = [card for card in self._watched if self._may_have_changed(board.cards[card])]
            named: str = getattr(event, "card", "")
            cards += [named] if named in board.cards and named not in cards else []
        before = Counter(self._cards.pop(card) for card in cards if card in self._cards)
        after = Counter(self._look(board, board.cards[card]) for card in cards if card in board.cards)
        splices = self._splices(before - after, after - before) if before != after else []
        self._table = table
        self.frames.append({key: value for key, value in (("table", changed), ("splices", splices)) if value})

    def _may_have_changed(self, card: Card) -> bool:
        return _speaks_of_others(card) or astuple(card) != self._watched[card.id]

    def _look(self, board: Board, card: Card) -> Lying:
        self._watched.pop(card.id, None)
        if card.on_field or _speaks_of_others(card):
            self._watched[card.id] = astuple(card)
        state = card_state(board, card)
        # As in a snapshot: hidden cards come last, in an order that tells nothing.
        order = (1, state.controller, state.owner, state.position or "") if state.hidden else (0, card.arrived, 0, "")
        self._cards[card.id] = (zone_key(state.controller, state.place), order, state)
        return self._cards[card.id]

    def _splices(self, gone: Counter[Lying], come: Counter[Lying]) -> list[Splice]:
        splices: list[Splice] = []
        for cards in (gone, come):
            for key, order, state in sorted(cards.elements(), key=lambda each: each[:2]):
                if state.place == GONE:
                    continue
                zone = self._zones[key]
                at = bisect_left(zone, order)
                if cards is gone:
                    del zone[at]
                    splices.append((key, at, 1, []))
                    continue
                zone.insert(at, order)
                number = self.states.setdefault(state, len(self.states))
                if splices and splices[-1][:2] == (key, at):
                    splices[-1][3].insert(0, number)
                else:
                    splices.append((key, at, 0, [number]))
        return splices


def _speaks_of_others(card: Card) -> bool:
    return bool(card.modifiers or card.equipped_to or card.host)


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


def compact(state: CardState) -> Json:
    facts: Json = msgspec.to_builtins(state)
    facts["printed"] = {stat: figure for stat, figure in facts["printed"].items() if figure is not None}
    zero_counts = ("owner", "controller", "power", "atk", "def")
    return {key: value for key, value in facts.items() if value or (value == 0 and key in zero_counts)}
