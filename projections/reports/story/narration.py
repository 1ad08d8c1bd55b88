"""Every event as a sentence, for one viewer."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import asdict

from ledger import events as ev
from projections.hearing.judge_calls import without_reason
from projections.model import wording
from projections.model.board import Board
from projections.model.card import CardRef
from projections.model.duel_clock import duel_time
from projections.model.line_of_play import events_of, in_force, rewinds, walk
from projections.model.turn_times import turn_times
from projections.model.verdicts import Destruction
from projections.model.waits import Wait, waits
from projections.reports.snapshot import named_board
from projections.reports.story import cards, officials, play
from projections.reports.story.narrator import WITHHELD, Narrator
from projections.reports.views import View

_SENTENCES = cards.SENTENCES | play.SENTENCES | officials.SENTENCES


class ToldWait(Wait, frozen=True):
    text: str


class Told(Struct, frozen=True, kw_only=True):
    """One line of `log --json`. It holds nothing that its view hides."""

    event: int
    game: int
    turn: int
    action: int
    type: str
    text: str
    # The cards that it names; the first is the one that it is about.
    cards: tuple[CardRef, ...]
    player: int | None
    origin: str | None = field(name="from")
    to: str | None
    how: str | None
    amount: int | None
    place: int | None
    added: bool
    # Bookkeeping, which `log` leaves out unless asked.
    minor: bool
    # The rewind that took it out of force, and the correction that points at it.
    rewound_by: int | None
    corrected_by: int | None
    # Empty in a view, and for a match that is not stored.
    recorded_at: str
    # The duel clock. None if the source has none, and for an event that was added later or is withheld.
    second: int | None = None
    # On the start of a timed turn: how long it took.
    turn_seconds: int | None = None
    # The long wait that this event ended.
    wait: ToldWait | None = None

    @property
    def is_heading(self) -> bool:
        return self.type in ("game-started", "turn-started", "game-ended")

    @property
    def is_listed(self) -> bool:
        """Whether a log without the bookkeeping has it."""
        return not self.minor or bool(self.corrected_by or self.wait)

    def in_full(self, fate: Destruction | None) -> str:
        """The sentence with any verdict, and with the rewind or correction that later changed the event."""
        text = f"[rewound at {self.rewound_by}] {self.text}" if self.rewound_by else self.text
        if self.turn_seconds is not None:
            text += f" It lasts {duel_time(self.turn_seconds)}."
        if fate:
            text += f" Verdict: {wording.fate(fate, fate.rule, fate.basis)}."
        return text + f" [corrected at {self.corrected_by}]" * bool(self.corrected_by)


def time_column(lines: Sequence[Told]) -> list[str]:
    """Each line's time and a gap, all of one width. They are empty if no line has a time."""
    times = [duel_time(told.second) for told in lines]
    width = max(map(len, times), default=0)
    return [f"{time:>{width}}  " if width else "" for time in times]


def history(match: ev.Match, *, view: View | None = None) -> list[Told]:
    """The match in plain sentences, rewound play included."""
    return [told for told, _ in tell_with_boards(match, view)]


def tell_with_boards(match: ev.Match, view: View | None) -> Iterator[tuple[Told, Board]]:
    """Each event told, with the board just after it. It is the same board every time, so do not keep it."""
    entries, board = match.entries, named_board(match, view)
    tell = Narrator(board, view, match)
    rewound = _rewound(entries)
    corrected = {correction.event: number for number, correction in events_of(entries, ev.Corrected).items()}
    lengths = {turn.event: turn.seconds for turn in turn_times(match)}
    ended = {wait.until: wait for wait in waits(match)}
    for number, entry in walk(entries, board):
        event = (without_reason(entry) if view else entry).event
        if isinstance(event, ev.Annotation):
            event = tell.seating.reseated(event)
        tell.turn_to_next()
        if isinstance(event, ev.GameStarted):
            tell.game_began = number
        text = _SENTENCES[type(event)](tell, event)
        if number in tell.void and text != WITHHELD:
            text = f"{wording.stop(text)} {tell.void[number]}"
        move = event if isinstance(event, ev.CardMoved) and text != WITHHELD else None
        told = Told(
            event=number,
            game=board.game,
            turn=board.turn,
            action=entry.action,
            type="withheld" if text == WITHHELD else str(event.__struct_config__.tag).partition("/")[0],
            text=wording.stop(text[0].upper() + text[1:] if text.startswith(("a hidden", "an unknown")) else text),
            cards=tuple(dict.fromkeys(tell.cards)),
            player=tell.seat,
            origin=board.cards[move.card].came_from if move else None,
            to=move.to if move else None,
            how=move.how if move else None,
            amount=tell.amount,
            place=entry.place,
            added=entry.added,
            minor=tell.minor,
            rewound_by=rewound.get(number),
            corrected_by=corrected.get(number),
            recorded_at="" if view else entry.recorded_at,
            second=None if text == WITHHELD else entry.second,
            turn_seconds=lengths.get(number),
            wait=_told_wait(ended[number], board) if number in ended else None,
        )
        yield told, board


def _told_wait(wait: Wait, board: Board) -> ToldWait:
    return ToldWait(**asdict(wait), text=wait.in_words((board.player(0), board.player(1))))


def _rewound(entries: list[ev.Entry]) -> dict[int, int]:
    """Each event that is out of force, with the first rewind that went back past it."""
    kept, latest_first = dict(in_force(entries)), reversed(rewinds(entries).items())
    return {each: number for number, back in latest_first for each in range(back.to + 1, number) if each not in kept}
