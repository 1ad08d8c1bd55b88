"""An invitation is made out to a name, and belongs to the player who had it."""

from ledger.events.tournament import TOURNAMENT
from ledger.store import Ledger
from projections.model.tournament import Player, Tournament


class Names:
    """Every request of a player asks, so a tournament is read again only when it has grown."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._read: dict[str, tuple[int, str, Tournament, dict[Player, str]]] = {}

    def catch_up(self) -> None:
        for name in self._ledger.streams(TOURNAMENT):
            if self._ledger.length(name) != self._read.get(name, (0,))[0]:
                entries = self._ledger.tournament(name).entries
                tournament = Tournament(entries)
                self._read[name] = len(entries), entries[-1].at, tournament, tournament.shown_names()

    def now(self, name: str, since: str) -> str:
        """What the player who was called so at that time is called now, in their latest tournament."""
        for _, _, tournament, shown in sorted([*self._read.values()], key=lambda each: each[1], reverse=True):
            if not tournament.joined_into and (player := tournament.bearer(name, since)):
                return shown[player]
        return name
