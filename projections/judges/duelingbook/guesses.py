"""The weaker signs, where no text accounts for a move.

Of a card whose text is missing or was not understood, it is known only whether it has the word "destroy".
"""

from collections.abc import Sequence

from ledger import events as ev
from projections.judges.duelingbook.clues import (
    LAST_ACTIVATIONS,
    STRONG_SECONDS,
    WEAK_SECONDS,
    DeclaredEffect,
    is_spent,
)
from projections.model.board import Board
from projections.model.card import Card
from projections.model.verdicts import Reason


class Guesses:
    def __init__(self, board: Board, activations: Sequence[DeclaredEffect], second: int) -> None:
        self.board, self.second = board, second
        # The latest first.
        self.recent = activations[: -LAST_ACTIVATIONS - 1 : -1]

    def destroyer(self, card: Card, move: ev.CardMoved) -> DeclaredEffect | None:
        """The opponent activated "destroy" text and then pointed at it."""
        # A card that says "destroy" often has another effect that banishes.
        if move.to == "banished":
            return None
        for activation in self.recent:
            # Its controller answered, and may have paid for that with this card.
            if activation.player == card.controller:
                return None
            if card.id in activation.pointed:
                return activation if activation.vague and self.second - activation.second <= STRONG_SECONDS else None
        return None

    def on_the_field(self, card: Card, move: ev.CardMoved) -> list[Reason]:
        signs: list[Reason] = []
        for activation in self.recent:
            pointed, own = card.id in activation.pointed, activation.player == card.controller
            if not activation.vague:
                # An effect that destroys nothing has picked it out since.
                if pointed and (not own or move.to == "banished"):
                    break
            elif self._may_be_resolving(activation):
                # A player's own cards nearly always leave as costs, unless that text is the last thing to happen.
                latest = activation is self.recent[0] and card.arrived < activation.event
                if pointed or not own or (latest and move.to != "banished"):
                    signs[:0] = activation.story(self.board, card)
        return signs

    def answered(self, card: Card) -> list[Reason]:
        """A used Spell or Trap goes to the Graveyard anyway, unless "destroy" text answered it."""
        for activation in self.recent:
            aimed = activation.answers == card.id or card.id in activation.pointed
            if aimed and activation.player != card.controller and activation.vague:
                return activation.story(self.board, card)
        return []

    def in_hand(self, card: Card) -> list[Reason]:
        for last in self.recent[:1]:
            if card.id in last.pointed and last.vague and self._may_be_resolving(last):
                return last.story(self.board, card)
        return []

    def _may_be_resolving(self, activation: DeclaredEffect) -> bool:
        source = activation.card
        return self.second - activation.second <= WEAK_SECONDS or (source.on_field and is_spent(source))
