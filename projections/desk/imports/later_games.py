"""A duel counts once, even if it comes both by itself and as a later game of a match, or in two files that differ."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from ledger import events as ev
from ledger.errors import DamagedMatch
from ledger.events.tournament import Recording
from ledger.names import fold
from ledger.store import Ledger
from projections.desk.tournaments.filing import retire
from projections.formats.registry import format_of
from projections.intake.duel_groups import sources
from projections.intake.duels import Fingerprint, fingerprints
from projections.model.filing import filed, filings

_Pair = frozenset[str]


def is_a_later_game(entries: Sequence[ev.Entry]) -> bool:
    """Whether a duel has become a game of another match. One that a table's fuller record replaced has not."""
    on_file = filed(entries)
    return bool(on_file.part_of and not on_file.keys)


class LaterGames:
    """Finds duels that are stored as later games.

    The ledger knows a match only by its first file, so this looks through the same two players' matches.
    """

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self._unopened = ledger.ids()
        self._unread: dict[_Pair, list[str]] = defaultdict(list)
        self._homes: dict[str, str] = {}
        self._duels: dict[str, list[Fingerprint]] = defaultdict(list)

    def first_source(self, opened: ev.MatchOpened, duels: Sequence[Fingerprint], *, remember: bool = True) -> str:
        """The hash of the file in which this duel first came. That is its own, unless it was saved twice.

        Without `remember`, what comes later in this import is not compared with it.
        """
        own = opened.source.sha256
        duel = next((each for each in duels if each.source == own), None)
        if not duel or self.ledger.match_from_source(own) or self._home_of(opened.players, own):
            return own
        if first := next(filter(duel.is_same_duel, self._duels[duel.play]), None):
            return first.source
        if remember:
            self._duels[duel.play].append(duel)
        return own

    def home_of(self, opened: ev.MatchOpened) -> str | None:
        """The match that has this duel as a later game."""
        return None if format_of(opened).written else self._home_of(opened.players, opened.source.sha256)

    def has_as_a_later_game(self, recording: Recording) -> bool:
        return recording.kind == "replay" and self._home_of(recording.names, recording.match) is not None

    def _home_of(self, players: Sequence[str], source: str) -> str | None:
        while self._unopened:
            name = self._unopened.pop()
            # One unreadable match must not stop an import.
            with suppress(DamagedMatch):
                self._unread[frozenset(map(fold, self.ledger.opening(name).players))].append(name)
        for name in self._unread.pop(frozenset(map(fold, players)), ()):
            with suppress(DamagedMatch):
                entries = self.ledger.read(name).entries
                for duel in fingerprints(entries):
                    self._duels[duel.play].append(duel)
                if not is_a_later_game(entries):
                    self._homes |= dict.fromkeys(sources(entries)[1:], name)
        return self._homes.get(source)

    def take_in(self, home: str, hashes: Sequence[str], *, again: bool = True) -> str:
        """Retires the singles that are later games of this match. Gives what to tell the user."""
        self._homes |= dict.fromkeys(hashes[1:], home)
        singles = filter(None, map(self.ledger.match_from_source, hashes[1:]))
        return ". ".join(filter(None, (self.retire(name, home, again=again) for name in singles)))

    def retire(self, name: str, home: str, *, again: bool = True) -> str:
        """Marks a duel as a game of `home`.

        Without `again`, a duel that somebody has separated from its match stays separate.
        """
        entries = self.ledger.read(name).entries
        if is_a_later_game(entries) or (not again and any(filing.part_of for _, filing in filings(entries))):
            return ""
        if not set(sources(entries)) <= set(sources(self.ledger.read(home).entries)):
            return f"{name} and {home} share a game, which is counted in both"
        retire(self.ledger, name, home)
        said = f"{name} is now a game of {home}, and no longer counts by itself"
        if any(isinstance(entry.event, ev.Annotation) and getattr(entry.event, "at", "") for entry in entries):
            said += f". What judges added to {name} stays there, and does not apply to {home}"
        return said
