"""What the acts on a match share: who may act, the checked append, and the `Saved` result."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from ledger import events as ev
from ledger import limits
from ledger.errors import NotAllowed, Refused
from ledger.events.words import Role
from ledger.messages import CommandTip
from ledger.names import fold, valid_unicode
from projections.desk.appends import retrying
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import own_view, stored_match
from projections.formats.registry import format_of
from projections.model.disputes import DisputeStep
from projections.model.filing import accounts_of, filed
from projections.model.line_of_play import in_force
from projections.model.moments import event_number
from projections.model.verdicts import Destruction, Finding
from projections.reports.news import News, news_of_an_act
from projections.reports.story import Told, history
from projections.reports.views import name_in, seat_of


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
    """The result of an act, from event `first` or else the last. A player gets their own view, without the audit."""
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
    """The seat that an act is for. A judge can act for either player, and a player only for themselves."""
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
    """Refuses an act that would not count here.

    A duel that became a game of a match can finish its disputes, with no new penalty.
    """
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
        raise Refused(
            f"event {number} was rewound, so it is out of force", CommandTip("'matchledger log' shows what replaced it")
        )
    return number
