"""Keeps a person's accounts, disputes and penalties with them when a correction of the names changes their seat."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from msgspec.structs import replace

from ledger import events as ev
from ledger.names import fold
from projections.model.line_of_play import events_of

E = TypeVar("E", bound=ev.AnyEvent)
SeatNames = tuple[str, str]

_PERSONAL = ev.RulingMade | ev.NoteAdded | ev.PenaltyGiven | ev.DisputeOpened | ev.DisputeAppealed | ev.DisputeWithdrawn


class Seating:
    """The names that a match's seats have had."""

    def __init__(self, entries: Sequence[ev.Entry]) -> None:
        self.accounts = _folded(events_of(entries[:1], ev.MatchOpened)[1].players)
        filings = sorted(events_of(entries, ev.MatchFiled).values(), key=lambda filing: filing.at)
        # The times of the acts that now count in another match.
        self.moved = next((f.moved or () for f in reversed(filings) if f.moved or "moved" in f.cleared), ())
        self.filed = [(filing.at, _folded(filing.players)) for filing in filings if filing.players]

    def reseated(self, event: E) -> E:
        """The event, with the seat that its player has now, and without the name that led there."""
        if isinstance(event, _PERSONAL) and event.player is not None:
            return replace(event, player=self._seat(event.player, event.name, event.at), name=None)
        if isinstance(event, ev.DisputeDecided) and event.penalised is not None:
            return replace(event, penalised=self._seat(event.penalised, event.name, event.at), name=None)
        return event

    def called(self, seat: int, name: str | None, at: str) -> str:
        """An act's player as they were then called, folded. Releases 1.0 and 1.1 stored only the seat."""
        then = (names[seat] for since, names in reversed(self.filed) if at and since <= at)
        return next(then, "") if name is None else fold(name)

    def _seat(self, seat: int, name: str | None, at: str) -> int:
        name, lists = self.called(seat, name, at), [names for _, names in self.filed if names != self.accounts]
        last = next((n for n in reversed(range(len(lists))) if lists[n].count(name) == 1), None)
        # An account, unlike a real name, never changes seats.
        if name in ("", self.accounts[seat]) or last is None:
            return seat
        # Since it was last filed, the name has been respelt, and may have changed seats under its new spelling.
        return (lists[last].index(name) + sum(_is_turned(*pair) for pair in pairwise(lists[last:]))) % 2


def _folded(names: SeatNames) -> SeatNames:
    return fold(names[0]), fold(names[1])


def _is_turned(old: SeatNames, new: SeatNames) -> bool:
    return _likeness(old, new[::-1]) > _likeness(old, new)


def _likeness(old: SeatNames, new: SeatNames) -> tuple[int, int]:
    """How many seats keep their whole name, and how many words they keep."""
    pairs = list(zip(old, new, strict=True))
    return sum(a == b != "" for a, b in pairs), sum(len({*a.split()} & {*b.split()}) for a, b in pairs)
