"""Checks a game's stated result, and notes play that goes on after it."""

from ledger import events as ev
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.model.record_rules import RESULT
from projections.model.verdicts import Reason


class ResultChecks(Observer):
    progress: LogProgress
    ended_at: int = 0
    played_on: bool = False

    def _after_play(self, event: ev.EffectStarted | ev.AttackDeclared) -> None:
        if self.board.result and not self.played_on and self.progress.began >= self.ended_at:
            self.played_on = True
            self.notes.find("note", "after-the-end", RESULT, "Play goes on after the game has ended.")

    def _before_game_end(self, event: ev.GameEnded) -> None:
        earlier, board = self.board.result, self.board
        reasons, self.ended_at = [Reason(self.ended_at, "the game ended here")], self.notes.number
        if earlier and earlier.how == "life" and earlier.winner is not None and earlier.winner != event.winner:
            message = f"{board.player(1 - earlier.winner)} had no life left, so {board.player(earlier.winner)} won."
            self.notes.find("error", "wrong-result", RESULT, f"The result is wrong: {message}", reasons=reasons)
