"""Where the record departs from what somebody saw."""

from collections.abc import Iterable

from ledger import events as ev
from projections.judges.log.observer import Observer
from projections.model import wording
from projections.model.board import Board
from projections.model.line_of_play import Numbered
from projections.model.record_rules import SIGHTING
from projections.model.verdicts import Reason

# Tracing a sighting back replays the log, so a log with more wrong ones than this has them reported where they stand.
_MOST_TRACED = 50


class SightingChecks(Observer):
    line: list[Numbered]
    traced: int = 0

    def _after_sighting(self, saw: ev.Saw) -> None:
        notes, board = self.notes, self.board
        recorded = observed(board, saw)
        if recorded is None or recorded == saw.value:
            return
        self.traced += 1
        event = departure(self.line, notes.number, saw) if self.traced <= _MOST_TRACED else notes.number
        if event != notes.number and any(each.event == event and each.severity == "error" for each in notes.findings):
            return
        subject = board.name(saw.card) if saw.card else board.player(saw.player or 0)
        what = wording.STATS.get(saw.what, saw.what)
        message = (
            f"{subject}'s {what} was seen to be {saw.value} at event {notes.number}, but the record has {recorded}. "
            f"The two part at event {event}."
        )
        reasons = [Reason(event, "the record departs here"), notes.because("it was seen here")]
        notes.find("error", "departs-from-sighting", SIGHTING, message, card=saw.card, reasons=reasons, event=event)


def observed(board: Board, saw: ev.Saw) -> int | str | None:
    """What the record says of the thing that was seen, or None if it says nothing."""
    if saw.what == "life":
        return board.life[saw.player or 0]
    card = board.cards.get(saw.card or "")
    if card is None:
        return None
    if saw.what == "place":
        return card.zone
    return card.damage if saw.what == "damage" else card.figure(saw.what)


def departure(line: Iterable[tuple[int, ev.Entry]], seen_at: int, saw: ev.Saw) -> int:
    """The event that last took the record away from what was seen.

    If it never agreed, this is the first change since a sighting that did, or else the event that set the value.
    """
    board = Board()
    value: int | str | None = None
    departs, settled = 0, True
    for number, entry in line:
        if number >= seen_at:
            break
        event = entry.event
        board.apply(number, event)
        now = observed(board, saw)
        starts = isinstance(event, ev.GameStarted | ev.CardDeclared) or getattr(event, "why", "") == "set"
        if isinstance(event, ev.Saw) and (event.what, event.card, event.player) == (saw.what, saw.card, saw.player):
            settled = settled or event.value == now
        elif isinstance(event, ev.GameStarted) or (starts and now != value):
            departs, settled = number, True
        elif now != value and (settled or value == saw.value):
            departs, settled = number, False
        value = now
    return departs or seen_at
