"""A judge's acts on a stored match. Each appends events, and gives the match as it then is."""

from collections.abc import Callable, Iterable, Sequence
from secrets import token_hex

from msgspec.structs import replace

from ledger import chain, limits
from ledger import events as ev
from ledger.errors import Conflict, NotFound, Refused
from ledger.events.words import Remedy, Role
from ledger.store import Ledger
from projections.disputes import Dispute, DisputeStep, disputes, refusal
from projections.filing import filed
from projections.hearing import audit
from projections.line_of_play import OUTLIVE_A_REWIND, in_force, rewinds
from projections.moments import event_number
from projections.rules.open_points import OPEN_POINTS
from projections.rulings import end_of_action
from projections.spoken import spoken_call
from projections.views import seat_of

LONGEST_TEXT = 20_000
_PENALTIES = ("warning", "game-loss", "match-loss", "disqualification")


def typed(text: str, what: str, *, required: bool = True) -> str:
    text = text.encode(errors="replace").decode().strip()
    if required and not text:
        raise Refused(f"{what} is empty")
    if len(text) > LONGEST_TEXT:
        raise Refused(f"{what} is longer than {LONGEST_TEXT:,} characters")
    return text


def next_action(match: ev.Match) -> int:
    return max(entry.action for entry in match.entries) + 1


def append_checked(ledger: Ledger, match: str, entries_for: Callable[[ev.Match], Sequence[ev.Entry]]) -> ev.Match:
    """If somebody else appends first, the act is checked again against what they added."""
    while True:
        current = ledger.read(match)
        try:
            return ledger.append(current, entries_for(current))
        except Conflict:
            if ledger.length(current.id) == len(current.entries):
                raise


def _act(ledger: Ledger, match: str, event_for: Callable[[ev.Match], ev.AnyEvent]) -> ev.Match:
    return append_checked(ledger, match, lambda current: [ev.Entry(event_for(current), next_action(current))])


def in_force_number(match: ev.Match, event: int | str) -> int:
    number = event_number(match, event)
    if all(each != number for each, _ in in_force(match.entries)):
        raise Refused(f"event {number} was rewound, so it is out of force. 'matchledger log' shows what replaced it")
    return number


def make_ruling(
    ledger: Ledger, match: str, event: int, call: str, *, judge: str, role: Role = "floor-judge", reason: str = ""
) -> ev.Match:
    """A `call` in the words of a `ruled` line is audited, or settles what is not known. Others stay text."""

    def ruling(current: ev.Match) -> ev.RulingMade:
        number, text = in_force_number(current, event), typed(call, "the call")
        why = typed(reason, "the reason", required=False)
        return ev.RulingMade(
            typed(judge, "the judge's name"), role, chain.now(), number, text, why, spoken_call(current, number, text)
        )

    return _act(ledger, match, ruling)


def _point_ruling(point: str, reading: str, judge: str, role: Role, reason: str) -> ev.RulingMade:
    if point not in OPEN_POINTS:
        raise NotFound(f"there is no open point '{point}'. The open points are {', '.join(OPEN_POINTS)}")
    readings = {each.id: each.text for each in OPEN_POINTS[point].readings}
    if reading not in readings:
        raise NotFound(f"{point} has no reading '{reading}'. Its readings are {', '.join(readings)}")
    text, why = f"on the open point {point}, {readings[reading]}", typed(reason, "the reason", required=False)
    return ev.RulingMade(
        typed(judge, "the judge's name"), role, chain.now(), None, text, why, point=point, reading=reading
    )


def rule_on_point(
    ledger: Ledger,
    match: str,
    point: str,
    reading: str,
    *,
    judge: str,
    role: Role,
    event: int | None = None,
    reason: str = "",
) -> ev.Match:
    """Chooses a reading of an open point, for one destruction or for the whole match."""

    def ruling(current: ev.Match) -> ev.RulingMade:
        made = _point_ruling(point, reading, judge, role, reason)
        if event is None:
            return made
        open_at = [
            fate.event for fate in audit(current).destructions if fate.open_point and fate.open_point.id == point
        ]
        if event not in open_at:
            where = (
                f"It arises at event {', '.join(map(str, open_at))}" if open_at else "It does not arise in this match"
            )
            raise Refused(f"the open point {point} does not arise at event {event}. {where}")
        return replace(made, event=event)

    return _act(ledger, match, ruling)


def rule_for_tournament(
    ledger: Ledger, matches: Iterable[str], point: str, reading: str, *, judge: str, role: Role, reason: str = ""
) -> None:
    """Each of a tournament's matches gets the ruling, in one transaction, so that each still explains itself."""
    if role != "head-judge":
        raise Refused("only the head judge can rule for a whole tournament. Add --head-judge")
    ruling, matches = _point_ruling(point, reading, judge, role, reason), list(matches)

    def copy_for(name: str) -> tuple[ev.Match, list[bytes]]:
        match = ledger.read(name)
        event = replace(ruling, tournament=filed(match.entries).tournament)
        return match, chain.encode([ev.Entry(event, next_action(match))])

    while True:
        position = ledger.position()
        try:
            ledger.extend(map(copy_for, matches))
            return
        except Conflict:
            if ledger.position() == position:
                raise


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
        return ev.NoteAdded(name, chain.now(), typed(text, "the note"), number, seat, public)

    return _act(ledger, match, note)


def rewind(ledger: Ledger, match: str, to: int, *, judge: str, reason: str = "") -> ev.Match:
    """Restores the game as it was after event `to`, which must end an action."""

    def rewound(current: ev.Match) -> ev.Rewound:
        entries, number = current.entries, event_number(current, to)
        if len(rewinds(entries)) >= limits.REWINDS:
            raise Refused(f"a match can be rewound at most {limits.REWINDS} times")
        end = end_of_action(entries, number)
        if end != number or number < 2:
            start = next((n for n in range(number, 0, -1) if entries[n - 1].action != entries[number - 1].action), 0)
            before = f"to {start} to undo that action, or " if start > 1 else ""
            raise Refused(f"event {number} is in the middle of an action. Rewind {before}to {max(end, 2)} to keep it")
        play = [
            [n for n, e in in_force(entries, upto) if type(e.event) not in OUTLIVE_A_REWIND] for upto in (number, None)
        ]
        if play[0] == play[1]:
            raise Refused(f"the game is already as it was after event {number}")
        return ev.Rewound(
            number, typed(judge, "the judge's name"), chain.now(), typed(reason, "the reason", required=False)
        )

    return _act(ledger, match, rewound)


def open_dispute(ledger: Ledger, match: str, event: int, claim: str, *, player: str | int) -> ev.Match:
    def opened(current: ev.Match) -> ev.DisputeOpened:
        seat, number = seat_of(current, player), event_number(current, event)
        for other in disputes(current.entries):
            # Otherwise opening it again would get round the one appeal.
            if (other.player, other.event) == (seat, number) and other.status != "withdrawn":
                raise Refused(
                    f"that player has disputed event {number} already: dispute {other.number} is {other.status}"
                )
        return ev.DisputeOpened(token_hex(8), chain.now(), seat, number, typed(claim, "the claim"))

    return _act(ledger, match, opened)


def find_dispute(match: ev.Match, number: int | None) -> Dispute:
    """Without a number, the match's only dispute, or its only one that is not over."""
    cases = disputes(match.entries)
    if not cases:
        raise NotFound(f"{match.id} has no dispute. Open one first, with 'matchledger dispute open'")
    live = [case for case in cases if case.status not in ("final", "withdrawn")]
    if number is None and 1 in (len(cases), len(live)):
        return (live or cases)[0]
    if number is None or not 1 <= number <= len(cases):
        raise NotFound(f"give the dispute's number: those of {match.id} are 1 to {len(cases)}")
    return cases[number - 1]


def _step(
    ledger: Ledger, match: str, number: int | None, step_for: Callable[[ev.Match, Dispute], DisputeStep]
) -> ev.Match:
    def checked(current: ev.Match) -> DisputeStep:
        dispute = find_dispute(current, number)
        step = step_for(current, dispute)
        if why := refusal(dispute, step):
            raise Refused(f"dispute {dispute.number} of {current.id} cannot take this step: {why}")
        return step

    return _act(ledger, match, checked)


def decide_dispute(
    ledger: Ledger,
    match: str,
    number: int | None = None,
    *,
    overturn: bool,
    judge: str,
    role: Role = "floor-judge",
    reason: str = "",
    remedy: Remedy = "none",
    against: str | int | None = None,
    extra_minutes: int = 0,
) -> ev.Match:
    """`overturn` speaks of the disputed call itself, also on appeal. A penalty is `against` a player."""
    if (remedy in _PENALTIES) != (against is not None):
        raise Refused("a warning, a loss or a disqualification needs --against PLAYER, and no other remedy takes it")

    def decided(current: ev.Match, dispute: Dispute) -> ev.DisputeDecided:
        name, why = typed(judge, "the judge's name"), typed(reason, "the reason", required=False)
        seat = None if against is None else seat_of(current, against)
        return ev.DisputeDecided(dispute.key, chain.now(), name, role, overturn, why, remedy, seat, extra_minutes)

    return _step(ledger, match, number, decided)


def appeal_dispute(
    ledger: Ledger, match: str, number: int | None = None, *, player: str | int | None = None, reason: str = ""
) -> ev.Match:
    """By default the appeal is made by the player whom the decision went against."""

    def appealed(current: ev.Match, dispute: Dispute) -> ev.DisputeAppealed:
        won = dispute.decision is not None and dispute.decision.overturned
        seat = seat_of(current, player) if player is not None else 1 - dispute.player if won else dispute.player
        return ev.DisputeAppealed(dispute.key, chain.now(), seat, typed(reason, "the reason", required=False))

    return _step(ledger, match, number, appealed)


def withdraw_dispute(ledger: Ledger, match: str, number: int | None = None, *, reason: str = "") -> ev.Match:
    why = typed(reason, "the reason", required=False)
    return _step(ledger, match, number, lambda _, dispute: ev.DisputeWithdrawn(dispute.key, chain.now(), why))
