"""The match, its games, and what went on around the table."""

from typing import Literal

from ledger.events.words import Ending, Event, Figure, Seat, Value


class Source(Value, frozen=True):
    """Where a match came from. `kind` also says how complete its record is."""

    kind: Literal["log", "edopro", "duelingbook", "sheet"]
    # The file's base name; empty for a match recorded live.
    file: str
    # SHA-256 of the file's bytes; random for a match recorded live; for a sheet, of the row's pairing.
    sha256: str


class MatchOpened(Event, frozen=True, tag="match-opened/1"):
    rules: str
    players: tuple[str, str]
    source: Source
    # Only the options that differ from the rule set's own.
    options: tuple[tuple[str, str], ...] = ()
    # The source's claim, in ISO 8601.
    played_at: str | None = None
    mode: Literal["duel", "hand-test", "puzzle"] = "duel"


class Reported(Value, frozen=True):
    """The result on the pairings sheet. `winner` is None for a draw, and for a double loss."""

    winner: Seat | None
    wins: tuple[int, int] | None = None
    double_loss: bool = False
    # Why it was not played. A no-show with no winner and no double loss does not say who was absent.
    unplayed: Literal["bye", "no-show"] | None = None
    # A judge gave it, so it outweighs the games. It is "settled" if the judge had this very match before them.
    by_judge: Literal["set", "settled"] | None = None


class TableKeys(Value, frozen=True):
    """A match's table in its tournament's stream, and its players there, by seat."""

    table: str
    players: tuple[str, str]


Detail = Literal[
    "tournament", "round", "table", "date", "reported", "part_of", "accounts", "decks", "keys", "uncounted", "moved"
]


class MatchFiled(Event, frozen=True, tag="match-filed/1"):
    """The organiser's details. Of each field, the filing with the latest `at` that gives or clears it counts.

    A tournament writes one to each match that a change of its own concerns, so that the match explains itself.
    """

    tournament: str | None = None
    round: str | None = None
    table: str | None = None
    date: str | None = None
    players: tuple[str, str] | None = None
    reported: Reported | None = None
    # The id of the match that counts in its place: the one that this duel is a game of, or its table's fuller record.
    part_of: str | None = None
    # The fields that it takes back. Real names are taken back by filing the accounts.
    cleared: tuple[Detail, ...] = ()
    # When, in UTC. Empty for a log's own `tournament` line, which any other filing overrides.
    at: str = ""
    # In place of the names that the match opened with, where those came from a sheet that was since corrected.
    accounts: tuple[str, str] | None = None
    decks: tuple[str, str] | None = None
    keys: TableKeys | None = None
    # It counts nowhere: it was withdrawn, or it waits for somebody to say which table it was played at.
    uncounted: Literal["withdrawn", "waiting"] | None = None
    # The acts that now count in another match, each by its `at`.
    moved: tuple[str, ...] | None = None
    judge: str = ""
    reason: str = ""

    @property
    def counts(self) -> bool:
        return not (self.part_of or self.uncounted)


class GameStarted(Event, frozen=True, tag="game-started/1"):
    """A new game on an empty board. Card ids are unique within a game."""

    life: tuple[Figure, Figure]
    # Only in a match grouped from several files.
    source: Source | None = None


class GameEnded(Event, frozen=True, tag="game-ended/1"):
    winner: Seat | None
    how: Ending


class JudgeCalled(Event, frozen=True, tag="judge-called/1"):
    player: Seat | None
    reason: str = ""
    cancelled: bool = False


class Chatted(Event, frozen=True, tag="chatted/1"):
    """Hidden information. `player` is None for a judge or a watcher."""

    player: Seat | None
    text: str
    speaker: str = ""
    judge: bool = False


class Gestured(Event, frozen=True, tag="gestured/1"):
    """Something public that leaves the board as it is: a die, a look at the Graveyard, a pause."""

    player: Seat | None
    # Completes "PLAYER ...", or stands alone with no player. It names no card and no person.
    text: str


class Unrecognised(Event, frozen=True, tag="unrecognised/1"):
    """Something in the source that its reader does not know, kept whole. `raw` is hidden information."""

    kind: str
    raw: str
