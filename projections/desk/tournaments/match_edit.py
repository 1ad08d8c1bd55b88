"""The pending changes to one match that follow from a change to its tournament."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ledger import events as ev
from ledger.names import fold
from projections.model.disputes import disputes, taken_back
from projections.model.filing import DETAILS, filed
from projections.model.line_of_play import events_of
from projections.model.moments import stamp
from projections.model.respellings import is_respelling
from projections.model.seat_changes import Seating
from projections.model.tournament import Tournament
from projections.tournaments import carried_acts
from projections.tournaments.draft import Author

_KEPT = ev.MatchOpened | ev.MatchFiled | ev.Annotation
_PLAY = ev.Entry(ev.Gestured(None, ""))


class Edit:
    """A match without its play, and the events that it is about to be given."""

    def __init__(self, match: ev.Match) -> None:
        # Thousands are held at once, and only the number of each play matters here.
        self.entries = [each if isinstance(each.event, _KEPT) or not match.head else _PLAY for each in match.entries]
        self.match = replace(match, entries=self.entries)
        self.stored, self.action = len(match.entries) if match.head else 0, match.last_action
        self.was = filed(self.entries)
        self.moved = set(self.was.moved or ())

    def add(self, events: list[ev.AnyEvent], *, merged: bool = False) -> None:
        self.entries += [ev.Entry(event, self.action + n, merged=merged) for n, event in enumerate(events, 1)]
        self.action += len(events)

    def file(self, wanted: ev.MatchFiled, author: Author) -> None:
        """Adds a filing with whatever differs."""
        has, own = filed(self.entries), self.match.opened.players
        players = wanted.players or own
        wanted = replace(wanted, players=players if has.players or wanted.accounts or players != own else None)
        if self.moved and has.players and has.players != players and wanted.counts:
            self._give_accounts_back(has.players, players)
        wanted = replace(wanted, moved=tuple(sorted(self.moved)) or None)
        news: dict[str, Any] = {key: value for key in DETAILS if (value := getattr(wanted, key)) != getattr(has, key)}
        if news:
            cleared = tuple(key for key, value in news.items() if value is None)
            news |= {"cleared": cleared, "at": stamp(self.match), "judge": author.judge, "reason": author.reason}
            self.add([ev.MatchFiled(**news)])

    def hide_accounts(self, seat: int) -> None:
        """Hides what a seat's player told the judges, since somebody else has that seat now."""
        self.moved |= {act.at for act in carried_acts.chosen(self.entries, carried_acts.accounts_of(seat)).values()}

    def _give_accounts_back(self, old: Sequence[str], new: Sequence[str]) -> None:
        """Gives a player who is in this match again their hidden accounts back."""
        seating = Seating(self.entries)
        for note in (each.event for each in self.entries if isinstance(each.event, ev.NoteAdded | ev.RulingMade)):
            author = "" if note.player is None else seating.called(note.player, note.name, note.at)
            was_in, is_in = (any(is_respelling(author, name) for name in names) for names in (old, new))
            if is_in and not was_in:
                self.moved.discard(note.at)

    def give_rulings(self, tournament: Tournament) -> None:
        """Adds the tournament's rulings that the match lacks.

        The last on a point counts, so an older one is not put after it.
        """
        if not tournament.rulings:
            return
        gone = taken_back(self.entries, disputes(self.entries))
        copies = {n: each for n, each in events_of(self.entries, ev.RulingMade).items() if each.tournament}
        for number, ruling in copies.items():
            if (entry := tournament.retractions.get(ruling.at)) and number not in gone:
                by = entry.judge, entry.role or "head-judge", entry.at
                self.add([ev.RulingMade(*by, number, "retracted", entry.reason, retracts=True)])
        has = [each for each in copies.values() if fold(each.tournament or "") == fold(tournament.name)]
        for ruling in sorted(tournament.rulings, key=lambda each: each.at):
            is_outdated = any(own.point == ruling.point and own.at >= ruling.at for own in has)
            if not (is_outdated or ruling.at in tournament.retractions):
                self.add([replace(ruling, tournament=tournament.name)])
