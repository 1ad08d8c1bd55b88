"""A tournament's own stream: its players, and its tables by round.

A player or a table has a key that never changes. A match is named by its source's hash, which every copy shares.
"""

from typing import Literal

from msgspec import Struct

from ledger.events.match import Reported
from ledger.events.officials import RulingMade
from ledger.events.words import Event, Role, Value

# A tournament's id begins so. No match's id has a slash.
TOURNAMENT = "tournament/"


def is_tournament(stream: object) -> bool:
    return str(stream).startswith(TOURNAMENT)


class TournamentOpened(Event, frozen=True, tag="tournament-opened/1"):
    key: str
    # Empty if its sheets name no tournament.
    name: str


class TournamentRenamed(Event, frozen=True, tag="tournament-renamed/1"):
    name: str


class TournamentJoined(Event, frozen=True, tag="tournament-joined/1"):
    """One tournament was begun twice. This stream's events now count in the other."""

    into: str


class PlayerEntered(Event, frozen=True, tag="player-entered/1"):
    """A player as a sheet, or a match, has them. It also corrects an earlier entry."""

    player: str
    name: str
    accounts: tuple[str, ...] = ()
    # The id that the tournament software gave them.
    number: str = ""


class PlayerRenamed(Event, frozen=True, tag="player-renamed/1"):
    """By a judge. A sheet that still has the old name means this player, and does not undo it."""

    player: str
    name: str


class PlayersJoined(Event, frozen=True, tag="players-joined/1"):
    player: str
    into: str


class PlayerParted(Event, frozen=True, tag="player-parted/1"):
    """Takes a join back. They have the tables again that were paired with their key."""

    player: str


class TablePaired(Event, frozen=True, tag="table-paired/1"):
    """A new table, or a corrected one. It takes the place of any other with its number or players in that round."""

    table: str
    # The second is empty for a bye.
    players: tuple[str, str]
    round: str | None = None
    number: str | None = None
    date: str | None = None
    # The replays that the sheet names for it.
    files: tuple[str, ...] = ()
    decks: tuple[str, str] = ("", "")
    # False for a table that is on no sheet, and was made for a match.
    listed: bool = True


class TableDropped(Event, frozen=True, tag="table-dropped/1"):
    """The sheet no longer has it. Pairing it again brings it back."""

    table: str


class TableWithdrawn(Event, frozen=True, tag="table-withdrawn/1"):
    """By a judge. No sheet brings it back."""

    table: str


class TableRestored(Event, frozen=True, tag="table-restored/1"):
    table: str


class ResultReported(Event, frozen=True, tag="result-reported/1"):
    """What the sheet says, in the order of the table's players."""

    table: str
    result: Reported | None


class ResultSet(Event, frozen=True, tag="result-set/1"):
    """What a judge says. It stands until the sheet's result changes, and the head judge's until they change it."""

    table: str
    # None takes the result back.
    result: Reported | None
    # The match that counted at the table, and that the judge therefore knew of.
    match: str


class Recording(Value, frozen=True):
    """What a tournament must know of a match without reading it."""

    match: str
    # From the least complete to the most. A floor call is `live`, like a log that was recorded at the table.
    kind: Literal["sheet", "live", "log", "replay"]
    # By seat, as the match itself has them.
    names: tuple[str, str]
    file: str = ""
    day: str | None = None


class MatchPlaced(Event, frozen=True, tag="match-placed/1"):
    recording: Recording
    table: str
    # The table's first player has the match's second seat.
    turned: bool = False
    # Somebody was asked, and said so.
    confirmed: bool = False


class MatchSetAside(Event, frozen=True, tag="match-set-aside/1"):
    """It is at no table. A match that is `unrelated` is not the tournament's, and counts by itself."""

    recording: Recording
    why: Literal["waiting", "withdrawn", "unrelated"]
    # What was said of a match that waits for its table.
    round: str | None = None
    number: str | None = None
    players: tuple[str, str] | None = None


class RulingRetracted(Event, frozen=True, tag="ruling-retracted/1"):
    """Takes back the ruling for the whole tournament that was made at this time."""

    ruling: str


TournamentEvent = (
    TournamentOpened
    | TournamentRenamed
    | TournamentJoined
    | PlayerEntered
    | PlayerRenamed
    | PlayersJoined
    | PlayerParted
    | TablePaired
    | TableDropped
    | TableWithdrawn
    | TableRestored
    | ResultReported
    | ResultSet
    | MatchPlaced
    | MatchSetAside
    | RulingMade
    | RulingRetracted
)


class TournamentEntry(Value, frozen=True):
    event: TournamentEvent
    # When, in UTC. Events count in this order, so copies agree whichever was merged into which.
    at: str
    judge: str = ""
    role: Role | None = None
    reason: str = ""
    # The file's name, if a sheet brought it.
    sheet: str = ""
    recorded_at: str = ""


class TournamentStream(Struct, frozen=True):
    """`head` is its chain head in hex, or empty if it is not stored yet."""

    id: str
    entries: list[TournamentEntry]
    head: str = ""
    # Of its stored entries, in bytes.
    size: int = 0
