"""The one protocol of the rules: a judge watches events go by, and notes verdicts and findings.

Each kind of record has its own judge, because each is complete for different things.
"""

from functools import cache
from typing import ClassVar

from ledger import events as ev
from ledger.events.words import FIELD
from projections.judges.correction import CorrectionCheck
from projections.judges.notebook import Notebook
from projections.model import record_rules
from projections.model.board import Board
from projections.model.card import Card
from projections.model.handlers import Handler, Handlers, handlers
from projections.model.line_of_play import Line
from projections.model.verdicts import CardVerdict, Game
from projections.rules.game import RuleSet

# A destroyed card's trigger can still resolve after it has moved on from pile to pile, but not from these piles.
UNPLAYED = ("hand", "deck")
# For each kind of event: whether to look if it begins an action, what the judge does before it, what it does to the
# board, and what the judge does after it.
_Routines = dict[type, tuple[bool, Handler | None, Handler, Handler | None]]


class Judge(Notebook):
    # A subclass extends these. BEFORE handlers see the board without the event, AFTER handlers with it.
    BEFORE: ClassVar[Handlers]
    AFTER: ClassVar[Handlers]
    # Whether `end_action` does anything. If not, only the beginning and end of a correction are looked for.
    ENDS_ACTIONS: ClassVar[bool] = True

    def __init__(self, rules: RuleSet, board: Board) -> None:
        super().__init__(rules, board)
        self.games: list[Game] = []
        self._leaving: tuple[CardVerdict, str, int] | None = None
        self._correction: CorrectionCheck | None = None
        self._in_play = _routines_in_play(type(self), type(board))  # type: ignore[arg-type]
        self.new_game()

    def new_game(self) -> None:
        """Forget the last game. A subclass sets up its own state here."""
        self.fates = {}

    def verdict_on(self, card: Card, move: ev.CardMoved) -> CardVerdict | None:
        """Why this move, about to happen, is a destruction; or None if it is not one."""
        raise NotImplementedError

    def end_action(self) -> None:
        """Called when all events of one action have been seen."""

    def watch(self, entries: Line) -> None:
        board, routines = self.board, self._routines()
        for number, entry in entries:
            event = entry.event
            may_begin, before, change, after = routines[type(event)]
            if may_begin and entry.action != self.entry.action:
                self._switch(number, event)
                routines = self._routines()
                _, before, change, after = routines[type(event)]
            self.number, self.entry = number, entry
            if before:
                before(self, event)
            board.number = number
            change(board, event)
            if after:
                after(self, event)

    def _routines(self) -> _Routines:
        """A correction's events are a judge's repair, so the rules of play do not check them."""
        if self._correction:
            return _routines(self._correction.before, self.board.CHANGES, self._correction.after, True)
        return self._in_play

    def finish(self, *, mid_action: bool = False) -> None:
        """Called once, after the last event. In the middle of an action, nothing is missing yet."""
        if not mid_action:
            self.rest()
        self._close_game()

    def rest(self) -> None:
        """The action is over, although the next has not begun."""
        self._switch(self.number, None)

    def _switch(self, number: int, event: ev.Event | None) -> None:
        """Ends an action. The next begins with that event."""
        if self._correction:
            self._correction.close()
        else:
            self.end_action()
        self._correction = CorrectionCheck(self, number, event) if isinstance(event, ev.Corrected) else None

    def _before_move(self, move: ev.CardMoved) -> None:
        card = self.board.cards[move.card]
        verdict = self.verdict_on(card, move)
        if verdict:
            self._leaving = verdict, card.zone, card.controller
        if card.zone in FIELD or move.to in FIELD or card.zone in UNPLAYED:
            self.fates[card.id] = None

    def _after_move(self, move: ev.CardMoved) -> None:
        if self._leaving:
            fate = self.fates[move.card] = self.destruction(move.card, *self._leaving)
            self.destructions.append(fate)
            self._leaving = None

    def _close_game(self) -> None:
        board = self.board
        if board.game:
            result = board.result
            winner, ended = (result.winner, result.how) if result else (None, None)
            self.games.append(Game(winner, board.turn, (board.life[0], board.life[1]), ended))
            if ended == "life" and (since := self.uncertain_from.get(board.game)):
                message = f"Game {board.game} ended on life, which is not certain: unread text or a missing figure"
                message += " could change who won. Check the result."
                self.find("note", "uncertain-result", record_rules.RESULT, message, event=since)

    def _before_game(self, event: ev.GameStarted) -> None:
        self._close_game()
        self.new_game()

    def _after_unrecognised(self, event: ev.Unrecognised) -> None:
        message = f"The source has something of an unknown kind, {event.kind!r}. It is kept, and not played."
        self.find("note", "unrecognised", record_rules.UNRECOGNISED, message)

    def _after_judge_call(self, event: ev.JudgeCalled) -> None:
        if not event.cancelled:
            who = "Somebody" if event.player is None else self.board.player(event.player)
            why = f" ({event.reason})" if event.reason else ""
            self.find("note", "judge-call", record_rules.JUDGE_CALL, f"{who} called a judge{why}.")


def _routines(before: Handlers, changes: Handlers, after: Handlers, ends_actions: bool) -> _Routines:
    return {
        kind: (ends_actions or kind is ev.Corrected, before.get(kind), change, after.get(kind))
        for kind, change in changes.items()
    }


@cache
def _routines_in_play(judge: type[Judge], board: type[Board]) -> _Routines:
    return _routines(judge.BEFORE, board.CHANGES, judge.AFTER, judge.ENDS_ACTIONS)


Judge.BEFORE, Judge.AFTER = handlers(Judge, "_before_"), handlers(Judge, "_after_")
