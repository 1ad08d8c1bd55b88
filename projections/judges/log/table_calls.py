"""Holds the table's calls against the verdicts."""

from ledger import events as ev
from projections.judges.log.game_logic import GameLogic
from projections.judges.log.moves import MoveChecks
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.model import wording
from projections.model.card import Card
from projections.model.verdicts import Destruction, Finding, Reason
from projections.rules.wrong_calls import Mismatch, mismatch
from projections.rules.ygo.battle import has_yet_to_leave


class TableCalls(Observer):
    progress: LogProgress
    logic: GameLogic
    moves: MoveChecks
    # The latest wrong call on each card. A trigger that only follows it is no second mistake.
    wrong: dict[str, tuple[ev.Call, Finding]] = {}

    def mismatch(self, call: ev.Call, fate: Destruction | None) -> Mismatch | None:
        return mismatch(call, fate, self.notes.rules.game, self.moves.leeway.get(fate.event) if fate else None)

    def _after_call(self, event: ev.Claimed) -> None:
        call, board, due = event.call, self.board, self.moves.required.moves
        if not call.destroyed and call.card in due:
            self.moves.missed(call.card, due.pop(call.card))
        elif repair := self.progress.blamed.get(call.card):
            repair.finding.about += (self.notes.number,)
            wrong = self.mismatch(call, self.progress.destruction_of(call.card))
            if repair.finding.kind == "wrong-destination" and wrong and wrong.kind == "wrong-ruling":
                repair.finding.message += f" The table also ruled it {wording.call(board, call)}, but {wrong.truth}."
        else:
            self._check(call)
        if repair := self.progress.blamed.get(call.card):
            self.wrong[call.card] = (call, repair.finding)

    def _check(self, call: ev.Call) -> None:
        board, progress, card = self.board, self.progress, self.board.cards[call.card]
        # It may have been destroyed and brought back within this action.
        fate, escape = progress.destruction_of(card.id), progress.escape_of(card.id)
        # A card that got away in this action is not being asked about an older destruction.
        fate = fate or (None if escape else self.notes.fates.get(card.id))
        if not (wrong := self.mismatch(call, fate)):
            return
        kind, rule = wrong.kind, escape.rule if escape and not fate else wrong.rule
        reasons = fate.reasons if fate else self.why_not(card)
        if fate is None and card.arrived <= progress.began and (unreachable := self.logic.out_of_reach(card)):
            kind, rule, reasons = "impossible-destruction", unreachable.rule, (Reason(card.arrived, unreachable.why),)
        said = f"The table ruled {board.name(card.id)} {wording.call(board, call)}"
        message = f"{said}, but {wrong.truth}: {wording.chain(reasons)}."
        progress.blame(kind, rule, message, card.id, *reasons).about = (fate.event,) if fate else ()

    def why_not(self, card: Card) -> tuple[Reason, ...]:
        """What became of a card that was not destroyed."""
        if mark := self.moves.required.marks.get(card.id):
            return (has_yet_to_leave(mark),)
        if escape := self.progress.escape_of(card.id, after=card.arrived - 1):
            return escape.reasons
        if card.on_field or not card.came_from:
            return (Reason(card.arrived, f"it is still in {wording.place(card.zone)}"),)
        return (Reason(card.arrived, f"it {wording.went(card.zone)} by a move that is no destruction"),)
