"""Follows an invited player through changes of name, so that an invitation stays with the person."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from ledger.events import tournament as tv
from ledger.names import fold
from ledger.store import Ledger
from projections.model.table import Player
from projections.model.tournament import Tournament


class _Term(Struct):
    """The time for which a player had a name."""

    player: str
    since: str
    until: str = ""


class _Register(Tournament):
    """A tournament that remembers who had which name when."""

    def __init__(self, entries: Sequence[tv.TournamentEntry]) -> None:
        # By folded name; and by player, their present one.
        self._terms = defaultdict[str, list[_Term]](list)
        self._last_term: dict[str, _Term] = {}
        super().__init__(entries)
        self.times, self.shown = sorted(entry.at for entry in entries), self.shown_names()

    def apply(self, entry: tv.TournamentEntry) -> None:
        event = entry.event
        joining = self.player(event.player).key if isinstance(event, tv.PlayersJoined) else None
        super().apply(entry)
        if joining and joining not in self.players:
            self._last_term[joining].until = entry.at
        if isinstance(event, tv.PlayerEntered | tv.PlayerRenamed | tv.PlayerParted):
            player = self.player(event.player)
            if last := self._last_term.get(player.key):
                last.until = last.until or entry.at
            self._last_term[player.key] = _Term(player.key, entry.at)
            self._terms[fold(player.name)].append(self._last_term[player.key])

    def bearer(self, name: str, when: str) -> Player | None:
        """The one player who had this name at that time, or else who was the first to have it afterwards."""
        plain, _, mark = fold(name).removesuffix(")").rpartition(" (")
        terms = self._terms.get(fold(name)) or [
            term for term in self._terms.get(plain, ()) if fold(self.player(term.player).mark) == mark
        ]
        terms = [term for term in terms if not "" < term.until <= when]
        # An account that came later, and was then given its real name, is not whom an earlier invitation meant.
        later = [t for t in terms if t.since > when and t.until and fold(name) in self.player(t.player).all_accounts]
        terms = [term for term in terms if term not in later]
        first = max(when, min((term.since for term in terms), default=""))
        found = {self.player(term.player) for term in terms if term.since <= first}
        return found.pop() if len(found) == 1 else None

    def last_change(self, before: str) -> str:
        index = bisect(self.times, before)
        return self.times[index - 1] if index else ""


class InvitedNames:
    """The present names of invited players.

    Every request needs them, so a tournament is read again only when it has grown.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._read: dict[str, _Register] = {}

    def catch_up(self) -> None:
        for name in self._ledger.streams(tv.TOURNAMENT):
            if name not in self._read or self._ledger.length(name) != len(self._read[name].times):
                self._read[name] = _Register(self._ledger.tournament(name).entries)

    def now(self, name: str, since: str) -> str:
        """What the player who was called so at that time is called now, in the tournament that was then under way."""
        oldest_first = sorted([*self._read.values()], key=lambda each: each.times[0])
        for each in sorted(oldest_first, key=lambda each: each.last_change(since), reverse=True):
            if not each.joined_into and (player := each.bearer(name, since)):
                return each.shown[player]
        return name
