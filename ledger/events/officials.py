"""What judges and players add afterwards. `at` is when, in UTC; a name is only what was typed."""

from ledger.events.citations import Citation
from ledger.events.match import MatchFiled
from ledger.events.printing import CardDescribed
from ledger.events.words import Call, Event, EventNumber, Figure, Remedy, Role, Seat, Value
from ledger.names import fold

# What an act's player was called when it was made: their account, or their real name on file. The act follows a real
# name that is later filed under the other seat.
Name = str | None


class CardInQuestion(Value, frozen=True):
    name: str
    code: Figure | None = None


class FloorCall(Value, frozen=True):
    """A ruling's question at the table. Only the ruling's own text and `errors` are for both players."""

    # Random, and the same for every version of one call; and a hash of this version.
    key: str
    version: str
    played: bool = False
    cards: tuple[CardInQuestion, ...] = ()
    # What happened and the verdict, where that names a hidden card. It is for judges and the ruling's `player`.
    private: str = ""
    # The board and the judge's answers, for judges.
    board: str = ""
    # What the table did otherwise.
    errors: tuple[str, ...] = ()
    # How many events of its play stand just before the ruling, in this match.
    events: Figure = 0


class RulingMade(Event, frozen=True, tag="ruling-made/1"):
    judge: str
    role: Role
    at: str
    # None for a floor call, and for a ruling on an open point wherever it arises.
    event: EventNumber | None
    text: str
    reason: str = ""
    # The text as a call, where it is one.
    call: Call | None = None
    point: str | None = None
    reading: str | None = None
    # Set when the ruling was made for every match of that tournament.
    tournament: str | None = None
    # It takes back the ruling or the penalty at `event`, and says nothing else.
    retracts: bool = False
    cites: Citation | None = None
    floor: FloorCall | None = None
    # Whose hidden cards a floor call names, if they are all one player's.
    player: Seat | None = None
    name: Name = None


class NoteAdded(Event, frozen=True, tag="note-added/1"):
    """A judge's note, or with `player` that player's own account."""

    author: str
    at: str
    text: str
    event: EventNumber | None = None
    player: Seat | None = None
    public: bool = False
    name: Name = None


class DisputeOpened(Event, frozen=True, tag="dispute-opened/1"):
    # Random, so that copies annotated apart can be merged. Users see disputes numbered from 1.
    dispute: str
    at: str
    player: Seat
    event: EventNumber
    claim: str
    name: Name = None


class DisputeDecided(Event, frozen=True, tag="dispute-decided/1"):
    """`overturned` speaks of the disputed call itself, also on appeal."""

    dispute: str
    at: str
    judge: str
    role: Role
    overturned: bool
    reason: str = ""
    remedy: Remedy = "none"
    penalised: Seat | None = None
    extra_minutes: int = 0
    # The right call. It counts as a ruling for as long as this decision is in force.
    call: Call | None = None
    name: Name = None
    cites: Citation | None = None


class DisputeAppealed(Event, frozen=True, tag="dispute-appealed/1"):
    dispute: str
    at: str
    player: Seat
    reason: str = ""
    name: Name = None


class DisputeWithdrawn(Event, frozen=True, tag="dispute-withdrawn/1"):
    dispute: str
    at: str
    player: Seat
    reason: str = ""
    name: Name = None


# How the reason begins for a penalty that is recorded from a judge's line of chat. The rest says which line.
GIVEN_IN_THE_DUEL = "Given by a judge during the duel"


class PenaltyGiven(Event, frozen=True, tag="penalty-given/1"):
    """A penalty outside any dispute. A replay gives only its player and its kind."""

    player: Seat
    penalty: Remedy
    judge: str = ""
    reason: str = ""
    role: Role | None = None
    at: str = ""
    # It was the nth for this offence that its copy knew of. So one penalty that was typed into two copies is one.
    nth: int = 0
    name: Name = None

    @property
    def is_from_the_chat(self) -> bool:
        return self.reason.startswith(GIVEN_IN_THE_DUEL)

    @property
    def offence(self) -> tuple[int, str, str, str]:
        """A warning in the chat is the same one whoever records it."""
        return self.player, self.penalty, "" if self.is_from_the_chat else fold(self.judge), fold(self.reason)


class Corrected(Event, frozen=True, tag="corrected/1"):
    """Puts `event` right. The compensating events follow, under this action's number."""

    event: EventNumber
    judge: str
    role: Role
    at: str
    reason: str = ""


class Rewound(Event, frozen=True, tag="rewound/1"):
    """Restores the game as it was after event `to`. The play in between stays on record, out of force."""

    to: EventNumber
    judge: str
    # None if it is no judge's act: a recorder took back its last action, or stored it again with more to it.
    role: Role | None
    at: str
    reason: str = ""

    @property
    def amends(self) -> bool:
        return self.role is None


# These can be added to two copies of a match apart, and merged: none of them touches the board.
Annotation = RulingMade | NoteAdded | PenaltyGiven | DisputeOpened | DisputeDecided | DisputeAppealed | DisputeWithdrawn
# Where one of these stands among the play differs from copy to copy, so nothing may depend on that.
Aside = Annotation | MatchFiled | CardDescribed
