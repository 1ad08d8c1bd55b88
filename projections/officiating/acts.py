"""What all acts share, and the simple ones: a note, a penalty, a rewind."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from ledger import chain, limits
from ledger import events as ev
from ledger.errors import Conflict, Refused
from ledger.events.words import Remedy, Role
from ledger.store import Ledger
from projections.line_of_play import OUTLIVE_A_REWIND, in_force, rewinds
from projections.matters import action_of
from projections.moments import event_number
from projections.views import seat_of

PENALTIES = ("warning", "game-loss", "match-loss", "disqualification")


def typed(text: str, what: str, *, required: bool = True) -> str:
    text = text.encode(errors="replace").decode().strip()
    if required and not text:
        raise Refused(f"{what} is empty")
    if len(text) > limits.TEXT_CHARACTERS:
        raise Refused(f"{what} is longer than {limits.TEXT_CHARACTERS:,} characters")
    return text


def append_checked(ledger: Ledger, match: str, entries_for: Callable[[ev.Match], Sequence[ev.Entry]]) -> ev.Match:
    """If somebody else appends first, the act is checked again against what they added."""
    while True:
        current = ledger.read(match)
        try:
            return ledger.append(current, entries_for(current))
        except Conflict:
            if ledger.length(current.id) == len(current.entries):
                raise


def act(ledger: Ledger, match: str, event_for: Callable[[ev.Match], ev.AnyEvent]) -> ev.Match:
    return append_checked(ledger, match, lambda current: [ev.Entry(event_for(current), current.last_action + 1)])


def in_force_number(match: ev.Match, event: int | str) -> int:
    number = event_number(match, event)
    if all(each != number for each, _ in in_force(match.entries)):
        raise Refused(f"event {number} was rewound, so it is out of force. 'matchledger log' shows what replaced it")
    return number


def stamp(match: ev.Match) -> str:
    """Now; or just after the match's last act if a clock is behind, since acts count in the order of their times."""
    last, now = max(str(getattr(entry.event, "at", "")) for entry in match.entries), chain.now()
    if last < now:
        return now
    try:
        return f"{datetime.fromisoformat(last) + timedelta(microseconds=1):%Y-%m-%dT%H:%M:%S.%fZ}"
    except (ValueError, OverflowError):
        return now


def add_note(
    ledger: Ledger,
    match: str,
    text: str,
    *,
    author: str = "",
    player: str | int | None = None,
    event: int | None = None,
    public: bool = False,
) -> ev.Match:
    """A judge's note, or with `player` that player's own account. Either is private unless `public`."""

    def note(current: ev.Match) -> ev.NoteAdded:
        seat = None if player is None else seat_of(current, player)
        name = typed(author, "the judge's name", required=seat is None)
        number = None if event is None else event_number(current, event)
        return ev.NoteAdded(name, stamp(current), typed(text, "the note"), number, seat, public)

    return act(ledger, match, note)


def rewind(
    ledger: Ledger, match: str, to: int, *, judge: str, role: Role = "floor-judge", reason: str = ""
) -> ev.Match:
    """Restores the game as it was after event `to`, which must end an action."""

    def rewound(current: ev.Match) -> ev.Rewound:
        entries, number = current.entries, event_number(current, to)
        if len(rewinds(entries)) >= limits.REWINDS:
            raise Refused(f"a match can be rewound at most {limits.REWINDS} times")
        action = action_of(entries, number)
        start, end = action[0] - 1, action[-1]
        if end != number or number < 2:
            before = f"to {start} to undo that action, or " if start > 1 else ""
            raise Refused(f"event {number} is in the middle of an action. Rewind {before}to {max(end, 2)} to keep it")
        play = [
            [n for n, e in in_force(entries, upto) if type(e.event) not in OUTLIVE_A_REWIND] for upto in (number, None)
        ]
        if play[0] == play[1]:
            raise Refused(f"the game is already as it was after event {number}")
        return ev.Rewound(
            number, typed(judge, "the judge's name"), role, stamp(current), typed(reason, "the reason", required=False)
        )

    return act(ledger, match, rewound)


def give_penalty(
    ledger: Ledger, match: str, player: str | int, penalty: Remedy, *, judge: str, role: Role, reason: str = ""
) -> ev.Match:
    name, why = typed(judge, "the judge's name"), typed(reason, "the reason", required=False)
    return act(ledger, match, lambda m: ev.PenaltyGiven(seat_of(m, player), penalty, name, why, role, stamp(m)))
