"""The steps of a dispute. One that is out of order is refused, with the reason."""

from collections.abc import Callable
from secrets import token_hex
from typing import get_args

from msgspec.structs import asdict

from ledger import events as ev
from ledger.errors import NotAllowed, NotFound, Refused
from ledger.events.words import Remedy
from ledger.messages import CommandTip, Message, Needs
from projections.desk.acts import Saved, act, called, in_force_number, saved, signed, speaks_for, typed
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import stored_match
from projections.desk.officiating.calls import call_on
from projections.desk.officiating.penalties import PENALTIES, check_penalty
from projections.desk.precedents import citation_of
from projections.hearing.audit import audit
from projections.model.disputes import Dispute, DisputeStep, disputed_acts, disputes, refusal, taken_back
from projections.model.moments import stamp
from projections.model.related_events import matter
from projections.model.verdicts import Destruction
from projections.reports.views import seat_of

MOST_EXTRA_MINUTES = 600


class StepSaved(Saved, frozen=True, kw_only=True):
    """A step of the dispute with this number."""

    dispute: int
    # The disputed destruction, if it is overturned and still nobody has said what it was.
    unsettled: Destruction | None = None


def _saved(actor: Actor, match: ev.Match) -> StepSaved:
    last = len(match.entries)
    case = next(case for case in disputes(match.entries) if any(step.event == last for step in case.history))
    overturned = case.decided == last and case.decision and case.decision.overturned
    unsettled = _left_unknown(match, case) if overturned else None
    return StepSaved(**asdict(saved(actor, match)), dispute=case.number, unsettled=unsettled)


def open_dispute(
    desk: Desk, actor: Actor, match: str, event: int, claim: str, *, player: str | int | None = None
) -> StepSaved:
    """Opens a dispute on an event. A judge names the `player` whose dispute it is."""

    def opened(current: ev.Match) -> ev.DisputeOpened:
        entries, seat, number = current.entries, speaks_for(actor, current, player), in_force_number(current, event)
        if seat is None:
            raise Refused("say which player disputes it", Needs("player"))
        if isinstance(entries[number - 1].event, ev.NoteAdded | ev.Chatted | DisputeStep):
            tip = CommandTip("To contest a decision, use 'dispute appeal'", "To contest a decision, appeal it")
            raise Refused(f"event {number} is no play and no call", tip)
        cases = disputes(entries)
        for other in cases:
            # Otherwise a second dispute would get round the one appeal.
            if other.status != "withdrawn" and matter(entries, other.event) == matter(entries, number):
                hint = Message(
                    "Either player can add an account as a note",
                    Needs("player"),
                    ", and appeal a floor judge's decision",
                )
                raise Refused(f"dispute {other.number} is about that call already, and {other.standing}. ", hint)
        gone = taken_back(entries, cases)
        if by := gone.get(number) or gone.get(matter(entries, number)):
            raise Refused(f"event {number} was taken back at event {by}. To contest that, dispute event {by}")
        whose = called(actor, current, seat, player)
        return ev.DisputeOpened(token_hex(8), stamp(current), seat, number, typed(claim, "the claim"), whose)

    return _saved(actor, act(desk, actor, match, opened))


def find_dispute(match: ev.Match, number: int | None) -> Dispute:
    """The dispute with this number. Without one, it is the match's only dispute, or its only one that is not over."""
    cases = disputes(match.entries)
    if not cases:
        raise NotFound(f"{match.id} has no dispute", CommandTip("Open one first, with 'matchledger dispute open'"))
    live = [case for case in cases if case.status not in ("final", "withdrawn")]
    if number is None and 1 in (len(cases), len(live)):
        return (live or cases)[0]
    if number is None or not 1 <= number <= len(cases):
        raise NotFound(f"give the dispute's number: those of {match.id} are 1 to {len(cases)}")
    return cases[number - 1]


def dispute_on(desk: Desk, actor: Actor, match: str, event: int) -> int | None:
    """The number of the last dispute about that event."""
    cases = disputes(stored_match(desk, actor, match).entries)
    return next((case.number for case in reversed(cases) if case.event == event), None)


def _step(
    desk: Desk, actor: Actor, match: str, number: int | None, step_for: Callable[[ev.Match, Dispute], DisputeStep]
) -> StepSaved:
    def checked(current: ev.Match) -> DisputeStep:
        dispute = find_dispute(current, number)
        step = step_for(current, dispute)
        if why := refusal(dispute, step):
            raise Refused(f"dispute {dispute.number} of {current.id} cannot take this step: {why}")
        return step

    return _saved(actor, act(desk, actor, match, checked))


def decide_dispute(
    desk: Desk,
    actor: Actor,
    match: str,
    number: int | None = None,
    *,
    overturn: bool,
    reason: str = "",
    remedy: Remedy = "none",
    against: str | int | None = None,
    extra_minutes: int = 0,
    call: str | ev.Call | None = None,
    cite: str | int | None = None,
) -> StepSaved:
    """Decides a dispute.

    `overturn` speaks of the disputed call itself, also on appeal. A penalty is `against` a player. `call` is the right
    call: a `Call`, or the words of a `ruled` line. `cite` is the `id` of a precedent.
    """
    name, role, why = signed(actor, "decide a dispute", reason)
    if remedy not in get_args(Remedy):
        raise Refused(f"'{remedy}' is no remedy. The remedies are {', '.join(get_args(Remedy))}")
    if not 0 <= extra_minutes <= MOST_EXTRA_MINUTES:
        raise Refused(f"a time extension is 0 to {MOST_EXTRA_MINUTES} minutes")
    if (remedy in PENALTIES) != (against is not None):
        raise Refused("a penalty needs a player", Needs("against"), ", and no other remedy does")
    check_penalty(actor, remedy)
    cites = citation_of(desk, actor, cite)

    def decided(current: ev.Match, dispute: Dispute) -> ev.DisputeDecided:
        seat = None if against is None else seat_of(current, against)
        right = None if call is None else _right_call(current, dispute, call)
        if overturn and role != "head-judge" and dispute.status == "open":
            _check_rank(current, dispute)
        at, whose = stamp(current), None if seat is None else called(actor, current, seat, against)
        return ev.DisputeDecided(
            dispute.key, at, name, role, overturn, why, remedy, seat, extra_minutes, right, whose, cites
        )

    return _step(desk, actor, match, number, decided)


def _check_rank(match: ev.Match, dispute: Dispute) -> None:
    gone = taken_back(match.entries, disputes(match.entries))
    for number, made in disputed_acts(match.entries, dispute).items():
        if made.role == "head-judge" and number not in gone:
            raise Refused(f"the head judge made that call at event {number}, and only the head judge can overturn it")


def _right_call(match: ev.Match, dispute: Dispute, given: str | ev.Call) -> ev.Call:
    text, call = call_on(match, matter(match.entries, in_force_number(match, dispute.event)), given)
    if call:
        return call
    raise Refused(f"'{text}' is not a call on a card. Write it like: it destroyed by effect of CARD, or it survived")


def _left_unknown(match: ev.Match, dispute: Dispute) -> Destruction | None:
    subject = matter(match.entries, dispute.event)
    fates = (fate for fate in audit(match).destructions if fate.event == subject)
    return next((fate for fate in fates if fate.basis in ("inferred", "uncertain") and not fate.ruling), None)


def appeal_dispute(
    desk: Desk,
    actor: Actor,
    match: str,
    number: int | None = None,
    *,
    player: str | int | None = None,
    reason: str = "",
) -> StepSaved:
    """Appeals a decision, by default for the player whom it went against."""

    def appealed(current: ev.Match, dispute: Dispute) -> ev.DisputeAppealed:
        if (seat := speaks_for(actor, current, player)) is None:
            losers = dispute.losers or (dispute.player,)
            seat = min(losers, key=lambda each: (each in dispute.appellants, each == dispute.winner))
        why = typed(reason, "the reason", required=False)
        return ev.DisputeAppealed(dispute.key, stamp(current), seat, why, called(actor, current, seat, player))

    return _step(desk, actor, match, number, appealed)


def withdraw_dispute(
    desk: Desk,
    actor: Actor,
    match: str,
    number: int | None = None,
    *,
    player: str | int | None = None,
    reason: str = "",
) -> StepSaved:
    """Withdraws one player's dispute or appeal. A judge names the `player` if both have appealed."""

    def withdrawn(current: ev.Match, dispute: Dispute) -> ev.DisputeWithdrawn:
        claimants = dispute.claimants or [dispute.player]
        if (seat := speaks_for(actor, current, player)) is None:
            if dispute.status == "appealed" and len(claimants) > 1:
                raise Refused("both players have appealed. Say whose appeal is withdrawn", Needs("player"))
            seat = claimants[-1]
        elif seat not in claimants:
            raise NotAllowed("a player can withdraw only their own dispute or appeal")
        why = typed(reason, "the reason", required=False)
        return ev.DisputeWithdrawn(dispute.key, stamp(current), seat, why, called(actor, current, seat, player))

    return _step(desk, actor, match, number, withdrawn)
