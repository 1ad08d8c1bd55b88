"""Checks that damage and modifiers ended on time, and that figures match the abilities in force."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ledger import events as ev
from projections.judges.log.observer import Observer
from projections.model import wording
from projections.model.board import Board
from projections.model.record_rules import POSSIBLE
from projections.rules.abilities import as_called_for, standing_modifiers

# A finding's kind, its card, and what is wrong with that card.
Flaw = tuple[str, str, str]


class ConsistencyChecks(Observer):
    flaws: set[Flaw] = set()

    def _before_turn(self, event: ev.TurnStarted) -> None:
        # Damage that a card line gives belongs to the log's first turn.
        if self.board.turn:
            self._report([*left_over(self.board), *out_of_step(self.board)])

    def _before_battle_step(self, event: ev.BattleStep) -> None:
        if event.step == "calculation":
            self._report(out_of_step(self.board))

    def _report(self, flaws: Iterable[Flaw]) -> None:
        for flaw in flaws:
            if flaw not in self.flaws:
                self.flaws.add(flaw)
                kind, card, text = flaw
                message, reasons = f"{self.board.name(card)} {text}.", [self.notes.because(f"it {text}")]
                self.notes.find("error", kind, POSSIBLE, message, card=card, reasons=reasons)


def left_over(board: Board) -> Iterator[Flaw]:
    """What should have ended with the turn."""
    for card in board.field.values():
        if card.damage:
            yield "wrong-damage", card.id, f"kept {card.damage} damage past the end of the turn"
        for modifier in card.modifiers:
            if modifier.lasts in ("turn", "battle"):
                yield "wrong-figure", card.id, f"kept a change to its {wording.STATS[modifier.stat]} past its end"


def out_of_step(board: Board) -> Iterator[Flaw]:
    """Figures that are not what the standing abilities make them."""
    modifiers = (m for card in board.field.values() for m in card.modifiers if m.lasts == "standing")
    recorded, wanted = Counter(map(as_called_for, modifiers)), standing_modifiers(board)
    for each in (recorded - wanted) + (wanted - recorded):
        text = f"does not have the {wording.STATS[each.stat]} that the standing abilities give"
        yield "wrong-figure", each.card, text
