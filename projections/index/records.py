"""What a search asks, and what it answers. The answers are also the commands' JSON."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.events import Reported
from ledger.names import player_names
from projections.model.card import CardRef
from projections.model.precedents import Decision
from projections.model.result import Result
from projections.model.verdicts import Fate

CAUSES = ("battle", "effect", "rule", "unknown")


class Filters(Struct, frozen=True, kw_only=True):
    """A search's conditions, all of which must hold. Text is matched literally, whatever its letter case and width."""

    tournament: str | None = None
    round: str | None = None
    table: str | None = None
    # A real name or an account. Like a card's name, it may be a part, if nobody has it as their whole name.
    player: str | None = None
    # The destroyed card, the card that destroyed it, and a card in either role: each a name or a passcode.
    card: str | None = None
    source: str | None = None
    involving: str | None = None
    cause: str | None = None
    # A finding's kind, "note", "error" for those that stand, or "any" for all that is on the review list.
    finding: str | None = None
    # Words that were said in the chat. Only a search of the chat looks at them.
    chat: str | None = None
    # Only matches that have a dispute or a penalty.
    officials: bool = False

    @property
    def on_destructions(self) -> bool:
        return any(each is not None for each in (self.card, self.source, self.involving, self.cause))


class Penalised(Struct, frozen=True):
    event: int
    player: int
    penalty: str
    judge: str
    reason: str
    # If it was given in a duel that has since become a game of this match, that duel's id. `event` is then the duel's.
    duel: str | None = None


class Summary(Struct, frozen=True, kw_only=True):
    """One line of `matches --json`."""

    match: str
    file: str = ""
    source: str = ""
    rules: str = ""
    tournament: str | None = None
    round: str | None = None
    table: str | None = None
    date: str | None = None
    # Real names where they are on file, and the names in the source.
    players: tuple[str, str] = ("", "")
    accounts: tuple[str, str] = ("", "")
    wins: tuple[int, int] = (0, 0)
    # By the games on record, unless a player was given a match loss or disqualified.
    winner: int | None = None
    finished: bool = False
    events: int = 0
    destructions: int = 0
    # How many of those have an unknown cause, and how many are uncertain.
    unknown: int = 0
    uncertain: int = 0
    errors: int = 0
    disputes: int = 0
    to_review: int = 0
    penalties: tuple[Penalised, ...] = ()
    part_of: str | None = None
    # "withdrawn", or "waiting" for its table. Only a judge's look at the match itself finds such a one.
    uncounted: str | None = None
    # Why the match cannot be audited, if it cannot.
    problem: str = ""
    # Only for a match that has no play on record: the result that it is stored for.
    reported: Reported | None = None
    # As `winner` and `wins`, but with the reported result where the games do not show how the match ended.
    counts: Result = Result()

    @property
    def result_in_words(self) -> str:
        if self.problem:
            return "Cannot be read"
        counts = self.counts
        said = counts.winner_in_words(player_names(self.players))
        by = " (set by a judge)" if counts.basis == "judge" else " (as reported)" * counts.from_sheet
        if "win" in counts.words:
            return f"{said} won {counts.how(counts.words.index('win'))}".rstrip() + by
        if not self.rules and counts.basis == "games":
            return "No result yet"
        return "Bye" if "bye" in counts.words else said.capitalize()

    @property
    def is_bye(self) -> bool:
        return not (self.rules or self.problem or self.accounts[1])


class Destroyed(Fate, tag="destruction"):
    """One line of `search --json`. `player` and `controller` are seats, as in an audit."""

    match: str
    tournament: str | None
    round: str | None
    players: tuple[str, str]


class Found(Struct, frozen=True, tag="finding"):
    """One line of `search --finding --json`: a finding, or a dispute that waits for a judge."""

    match: str
    tournament: str | None
    round: str | None
    event: int
    kind: str
    severity: str
    stands: bool
    message: str
    card: CardRef | None
    # The words, after `matchledger`, of the command that shows it.
    command: tuple[str, ...]
    # It is a judge call that was taken back.
    cancelled: bool = False


class Used(Struct, frozen=True, tag="played"):
    """One line of `search --played --json`: one player's cards of one name, in one game."""

    match: str
    tournament: str | None
    round: str | None
    players: tuple[str, str]
    game: int
    turn: int
    event: int
    player: int
    card: CardRef
    copies: int


class Chat(Struct, frozen=True, tag="chat"):
    """One line of `search --chat --json`. `player` is None for a judge or a watcher."""

    match: str
    tournament: str | None
    round: str | None
    event: int
    second: int | None
    speaker: str
    player: int | None
    judge: bool
    text: str


class Digest(Struct, frozen=True):
    """What the index keeps of one match."""

    summary: Summary
    head: str = ""
    destructions: Sequence[Destroyed] = ()
    # Each with its rank on the review list, if it is on it.
    findings: Sequence[tuple[Found, int | None]] = ()
    # Where it counts, as JSON, to be held against the other matches.
    counted: bytes | None = None
    used: Sequence[Used] = ()
    decisions: Sequence[Decision] = ()
    chat: Sequence[Chat] = ()


# The words of a result, as `player` has them.
PAST = {"win": "won", "loss": "lost"}


class PlayerMatch(Struct, frozen=True, kw_only=True):
    """One line of `player --json`: a match as one of its players had it."""

    player: str
    match: str
    tournament: str | None
    round: str | None
    date: str | None
    seat: int
    opponent: str
    # "won", "lost", "draw", "bye" or "unfinished", by the games on record if there are any.
    result: str
    games_won: int
    games_lost: int
    penalties: tuple[Penalised, ...]
    # It has no play on record.
    only_reported: bool = False
    counts: Result = Result()


class Total(Struct, kw_only=True):
    """One line of `totals --json`."""

    card: str
    code: int | None = None
    battle: int = 0
    effect: int = 0
    rule: int = 0
    unknown: int = 0
    # With and without the unknown causes.
    total: int = 0
    known: int = 0
    # How many of the total are uncertain.
    uncertain: int = 0
