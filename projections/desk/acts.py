"""What all acts share, and the simple ones: a note, a penalty, a rewind."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.errors import NotAllowed, Refused
from ledger.events.words import Remedy, Role
from ledger.names import fold, valid_unicode
from projections.desk.appends import retrying
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import own_view, stored_match
from projections.formats.registry import format_of
from projections.model.calls import action_of
from projections.model.disputes import DisputeStep
from projections.model.filing import accounts_of, filed
from projections.model.line_of_play import OUTLIVE_A_REWIND, in_force
from projections.model.moments import event_number, stamp
from projections.model.seat_changes import Seating
from projections.model.verdicts import Destruction, Finding
from projections.reports.news import News, news_of_an_act
from projections.reports.rewind_points import whole_action
from projections.reports.story import Told, history
from projections.reports.views import name_in, seat_of

PENALTIES = ("caution", "warning", "game-loss", "match-loss", "disqualification")


def typed(text: str, what: str, *, required: bool = True) -> str:
    text = valid_unicode(text).strip()
    if required and not text:
        raise Refused(f"{what} is empty")
    if len(text) > limits.TEXT_CHARACTERS:
        raise Refused(f"{what} is longer than {limits.TEXT_CHARACTERS:,} characters")
    return text


class Saved(Struct, frozen=True):
    """One append, which is on disk by now: its events `first` to `last`, and what they changed in the audit."""

    match: str
    first: int
    last: int
    head: str
    events: list[Told]
    destructions: list[Destruction]
    findings: list[Finding]
    # What the actor should know.
    notes: Sequence[str] = ()


class Informed(Actor, frozen=True, kw_only=True):
    """Somebody who acts on the match as they saw it, when it had `seen` events."""

    seen: int


class Stale(Refused):
    """The match has changed since the actor saw it."""

    def __init__(self, news: list[Told], events: int) -> None:
        super().__init__("the match has changed since you opened it, so nothing was saved yet")
        self.news, self.events = news, events


def news_since(actor: Actor, match: ev.Match, seen: int) -> list[Told]:
    if seen >= len(match.entries):
        return []
    return [told for told in history(match, view=own_view(actor, match))[seen:] if not told.minor]


def check_seen(actor: Actor, match: ev.Match) -> None:
    if isinstance(actor, Informed) and (news := news_since(actor, match, actor.seen)):
        raise Stale(news, len(match.entries))


def saved(actor: Actor, match: ev.Match, notes: Sequence[str] = (), *, first: int | None = None) -> Saved:
    """By default of the last event alone. A player is told it in their own view, and nothing of the audit."""
    first, view = first or len(match.entries), own_view(actor, match)
    if view:
        news = News(history(match, view=view)[first - 1 :], [], [])
    else:
        news = news_of_an_act(match, first, fresh_only=isinstance(match.entries[-1].event, ev.NoteAdded))
    return Saved(match.id, first, len(match.entries), match.head, news.events, news.destructions, news.findings, notes)


def signed(actor: Actor, to_do: str, reason: str) -> tuple[str, Role, str]:
    """The judge's name, role and reason, as an act stores them."""
    role = actor.as_judge(to_do)
    return typed(actor.name, "the judge's name"), role, typed(reason, "the reason", required=False)


def speaks_for(actor: Actor, match: ev.Match, player: str | int | None) -> int | None:
    """The seat. A judge can act for either player, and a player only for themselves."""
    seat, own = None if player is None else seat_of(match, player), own_view(actor, match)
    if own and seat not in (None, own.seat):
        raise NotAllowed("a player cannot act for their opponent")
    return own.seat if own else seat


def called(actor: Actor, match: ev.Match, seat: int, player: str | int | None = None) -> str:
    """The name that an act stores for the player in this seat: their account only if that is how they were named."""
    account, real = accounts_of(match)[seat], (filed(match.entries).players or match.opened.players)[seat]
    said = fold(actor.name if actor.role == "player" else name_in(player) if isinstance(player, str) else "")
    by_account = said == fold(account) or (fold(account).startswith(said) and not fold(real).startswith(said))
    return account if said and by_account else real


def check_penalty(actor: Actor, penalty: Remedy) -> None:
    if penalty == "disqualification":
        actor.as_head_judge("disqualify a player")


def append_checked(
    desk: Desk, actor: Actor, match: str, entries_for: Callable[[ev.Match], Sequence[ev.Entry]]
) -> ev.Match:
    def attempt() -> ev.Match:
        current = stored_match(desk, actor, match)
        _check_it_is_not_replaced(current)
        check_seen(actor, current)
        entries = entries_for(current)
        _check_it_would_count(current, entries[0].event)
        return desk.ledger.append(current, entries)

    return retrying(desk.ledger, attempt)


def _check_it_is_not_replaced(match: ev.Match) -> None:
    on_file = filed(match.entries)
    if (home := on_file.part_of) and (on_file.keys or not format_of(match.opened).has_play):
        raise Refused(f"{home} has taken the place of {match.id}. Nothing was saved; use {home}")


def _check_it_would_count(match: ev.Match, event: ev.AnyEvent) -> None:
    """What was opened on a duel before it became a game of a match can be seen through, with no new penalty."""
    goes_on = isinstance(event, ev.NoteAdded | DisputeStep) and not isinstance(event, ev.DisputeOpened)
    goes_on &= not (isinstance(event, ev.DisputeDecided) and event.penalised is not None)
    goes_on |= isinstance(event, ev.RulingMade) and event.retracts
    home, has_play = (on_file := filed(match.entries)).part_of, format_of(match.opened).has_play
    if on_file.uncounted == "withdrawn" and isinstance(event, ev.PenaltyGiven):
        raise Refused(f"{match.id} is withdrawn. Give the penalty in a match that counts")
    if not (has_play or isinstance(event, ev.Annotation)):
        raise Refused(f"{match.id} is only reported, so it has no play to repair. Correct the sheet, and import it")
    if isinstance(event, ev.PenaltyGiven | ev.DisputeOpened) and not (has_play or match.opened.players[event.player]):
        raise Refused(f"{match.id} is a bye, and has only one player")
    if home and not goes_on:
        raise Refused(f"{match.id} is now a game of {home}, so this would not count. Nothing was saved; use {home}")


def act(desk: Desk, actor: Actor, match: str, event_for: Callable[[ev.Match], ev.AnyEvent]) -> ev.Match:
    return append_checked(desk, actor, match, lambda current: [ev.Entry(event_for(current), current.last_action + 1)])


def in_force_number(match: ev.Match, event: int | str) -> int:
    number = event_number(match, event)
    if all(each != number for each, _ in in_force(match.entries)):
        raise Refused(f"event {number} was rewound, so it is out of force. 'matchledger log' shows what replaced it")
    return number


def add_note(
    desk: Desk,
    actor: Actor,
    match: str,
    text: str,
    *,
    player: str | int | None = None,
    event: int | None = None,
    public: bool = False,
) -> Saved:
    """A judge's note, or a player's own account, which a judge can take down. Either is private unless `public`."""
    if public:
        actor.as_judge("make a note public")

    def note(current: ev.Match) -> ev.NoteAdded:
        seat = speaks_for(actor, current, player)
        name = typed("" if actor.role == "player" else actor.name, "the judge's name", required=seat is None)
        number = None if event is None else event_number(current, event)
        whose = None if seat is None else called(actor, current, seat, player)
        return ev.NoteAdded(name, stamp(current), typed(text, "the note"), number, seat, public, whose)

    return saved(actor, act(desk, actor, match, note))


def rewind(desk: Desk, actor: Actor, match: str, to: int, *, reason: str = "") -> Saved:
    """Restores the game as it was after event `to`, which must end an action."""
    judge, role, why = signed(actor, "rewind a game", reason)

    def rewound(current: ev.Match) -> ev.Rewound:
        entries, number = current.entries, event_number(current, to)
        # Where players move the cards by hand, the record does not show when an attack is over.
        by_hand = format_of(current.opened).moved_by_hand
        action = action_of(entries, number) if by_hand else whole_action(current, number)
        start, end = action[0] - 1, action[-1]
        if (end != number and whole_action(current, number + 1).start <= number) or number < 2:
            before = f"to {start} to undo that action, or " if start > 1 else ""
            raise Refused(f"event {number} is in the middle of an action. Rewind {before}to {max(end, 2)} to keep it")
        play = [
            [n for n, e in in_force(entries, upto) if type(e.event) not in OUTLIVE_A_REWIND] for upto in (number, None)
        ]
        if play[0] == play[1]:
            raise Refused(f"the game is already as it was after event {number}")
        return ev.Rewound(number, judge, role, stamp(current), why)

    now = act(desk, actor, match, rewound)
    if not any(isinstance(entry.event, ev.GameEnded) for entry in now.entries[event_number(now, to) :]):
        return saved(actor, now)
    before = len(now.entries) - 1
    return saved(actor, now, [f"that took a game's result out of force too. To undo it, rewind to event {before}"])


def give_penalty(
    desk: Desk, actor: Actor, match: str, player: str | int, penalty: Remedy, *, reason: str = ""
) -> Saved:
    name, role, why = signed(actor, "give a penalty", reason)
    if penalty not in PENALTIES:
        raise Refused(f"'{penalty}' is no penalty. The penalties are {', '.join(PENALTIES)}")
    check_penalty(actor, penalty)

    def given(current: ev.Match) -> ev.PenaltyGiven:
        seat, seating = seat_of(current, player), Seating(current.entries)
        new = ev.PenaltyGiven(seat, penalty, name, why, role, stamp(current), name=called(actor, current, seat, player))
        earlier = (e.event for e in current.entries if isinstance(e.event, ev.PenaltyGiven))
        alike = (each.nth for each in earlier if new.offence in (each.offence, seating.reseated(each).offence))
        return replace(new, nth=1 + max(alike, default=0))

    return saved(actor, act(desk, actor, match, given))
