"""Which events are in force. A rewind takes play out of force; it never takes it off the record."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from ledger import events as ev
from projections.model.board import Board, BrokenRecord

Numbered = tuple[int, ev.Entry]
E = TypeVar("E", bound=ev.Event)

# What people said and filed stays in force when the play is rewound.
OUTLIVE_A_REWIND = {
    *(ev.MatchOpened, ev.MatchFiled, ev.RulingMade, ev.NoteAdded, ev.PenaltyGiven, ev.JudgeCalled, ev.Chatted),
    *(ev.DisputeOpened, ev.DisputeDecided, ev.DisputeAppealed, ev.DisputeWithdrawn, ev.Rewound, ev.CardDescribed),
}
_NOT_PLAY = OUTLIVE_A_REWIND - {ev.Chatted, ev.JudgeCalled}


class WholeLine:
    """All of a match's events, numbered as they go by. That costs much less than a list of pairs."""

    def __init__(self, entries: Sequence[ev.Entry]) -> None:
        self._entries = entries

    def __iter__(self) -> Iterator[Numbered]:
        return enumerate(self._entries, 1)


# It can be gone through more than once.
Line = Sequence[Numbered] | WholeLine


def without_play(match: ev.Match) -> ev.Match:
    """Its opening, its cards' descriptions and what judges did and filed. These are few, and so quick to search."""
    return ev.Match(match.id, [entry for entry in match.entries if type(entry.event) in _NOT_PLAY])


def events_of(entries: Sequence[ev.Entry], kind: type[E]) -> dict[int, E]:
    """The events of one kind by their numbers, whether in force or not."""
    return {number: entry.event for number, entry in enumerate(entries, 1) if type(entry.event) is kind}


def rewinds(entries: Sequence[ev.Entry]) -> dict[int, ev.Rewound]:
    return events_of(entries, ev.Rewound)


def in_force(entries: Sequence[ev.Entry], upto: int | None = None) -> list[Numbered]:
    """The events that make the board after event `upto`, in order."""
    entries = entries if upto is None else entries[:upto]
    if not rewinds(entries):
        return list(enumerate(entries, 1))
    line: list[Numbered] = []
    play_until = len(entries)
    # Backwards, so that a rewind to before an earlier rewind takes that one back too.
    for number in range(len(entries), 0, -1):
        entry = entries[number - 1]
        if number <= play_until or type(entry.event) in OUTLIVE_A_REWIND:
            line.append((number, entry))
        if number <= play_until and type(entry.event) is ev.Rewound:
            play_until = entry.event.to
    return line[::-1]


def play_of(line: Sequence[Numbered]) -> list[Numbered]:
    """The play alone, without what people added afterwards, whose position differs between copies."""
    return [each for each in line if not _stands_apart(each[1].event)]


def _stands_apart(event: ev.AnyEvent) -> bool:
    return isinstance(event, ev.Aside) and (isinstance(event, ev.CardDescribed) or bool(event.at))


def blank_like(board: Board) -> Board:
    """An empty board for the same viewer, which has the same names for players and cards."""
    blank = board.blank()
    blank.real_names, blank.printings = board.real_names, board.printings
    return blank


def replay(board: Board, line: Sequence[Numbered]) -> Board:
    try:
        for number, entry in line:
            board.apply(number, entry.event)
    except BrokenRecord as error:
        raise BrokenRecord(f"event {board.number} cannot be replayed: {error}") from None
    return board


def walk(entries: Sequence[ev.Entry], board: Board) -> Iterator[Numbered]:
    """Yields every event, rewound ones too, with `board` as it was just after it."""
    for number, entry in enumerate(entries, 1):
        if type(entry.event) is ev.Rewound:
            board.start_over()
            replay(board, in_force(entries, number))
        else:
            replay(board, ((number, entry),))
        yield number, entry
