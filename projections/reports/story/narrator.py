"""Names the cards and players of one sentence, and remembers whom it was about."""

from collections.abc import Callable
from typing import Any

from ledger import events as ev
from projections.formats.registry import format_of
from projections.model.board import Board
from projections.model.card import HIDDEN, CardRef
from projections.model.disputes import disputes, void
from projections.model.filing import filed
from projections.model.seat_changes import Seating
from projections.reports.views import View
from projections.rules.games import rule_set

WITHHELD = "Withheld from this view"


class Narrator:
    def __init__(self, board: Board, view: View | None, match: ev.Match) -> None:
        self.board, self.view, opened = board, view, match.opened
        self.source, self.game = format_of(opened), rule_set(opened.rules).game
        cases = disputes(match.entries)
        self.entries, self.void, self.seating = match.entries, void(match.entries, cases), Seating(match.entries)
        # Each dispute, by every key that it was opened under.
        self.disputes = {each.dispute: case for case in cases for each in case.openings}
        self.at_a_table = filed(match.entries).keys is not None
        self.game_began = 0
        # The events that the view hid, or whose card it hid.
        self.veiled: set[int] = set()
        self.turn_to_next()

    def turn_to_next(self) -> None:
        self.cards: list[CardRef] = []
        self.seat: int | None = None
        self.amount: int | None = None
        # Bookkeeping, which a reader of the story can do without.
        self.minor = False

    def card(self, card: str, *, shown: bool = False) -> str:
        if (ref := self.board.ref(card, shown=shown)) != HIDDEN:
            self.cards.append(ref)
        else:
            self.veiled.add(self.board.number)
        # A card without a name goes by its id, which means something only where a person wrote the record.
        if ref.name == ref.id and not self.source.written:
            return f"an unknown card [{ref.id}]"
        return self.board.name(card, shown=shown)

    def hides(self, card: str) -> bool:
        return self.board.ref(card) == HIDDEN

    def player(self, seat: int | None) -> str:
        if seat is None:
            return "Somebody"
        self.seat = seat if self.seat is None else self.seat
        return self.board.player(seat)

    def dispute_number(self, key: str) -> int | None:
        return self.disputes[key].number if key in self.disputes else None

    def aside(self, text: str) -> str:
        self.minor = True
        return text

    def withheld(self) -> str:
        self.cards, self.seat = [], None
        self.veiled.add(self.board.number)
        return self.aside(WITHHELD)


Sentences = dict[type[ev.Event], Callable[[Narrator, Any], str]]
