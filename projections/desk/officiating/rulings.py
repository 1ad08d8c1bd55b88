"""Rulings: on an event, on an open point, and for a whole tournament."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import NotFound, Refused
from ledger.events import tournament as tv
from ledger.events.words import Role
from ledger.messages import CommandTip
from ledger.names import fold
from ledger.proof import chain
from projections.desk.acts import Saved, act, in_force_number, saved, signed
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import stored_match
from projections.desk.officiating.calls import call_on
from projections.desk.officiating.rewinds import rewind
from projections.desk.precedents import citation_of
from projections.desk.search import SearchResults
from projections.desk.tournaments.book import Book, change
from projections.hearing.audit import audit
from projections.model.disputes import JudgeAct, disputes, penalties, taken_back
from projections.model.filing import filed
from projections.model.line_of_play import in_force, play_of
from projections.model.moments import event_number, stamp
from projections.model.related_events import action_of, floor_call_at, matter
from projections.rules.open_points import OPEN_POINTS
from projections.tournaments.draft import Author


def make_ruling(
    desk: Desk,
    actor: Actor,
    match: str,
    event: int,
    call: str | ev.Call,
    *,
    reason: str = "",
    cite: str | int | None = None,
) -> Saved:
    """A `Call`, or the words of a `ruled` line, is audited, or settles what is not known. Other words stay text.

    `cite` is the `id` of a precedent.
    """
    judge, role, why = signed(actor, "make a ruling", reason)
    cites = citation_of(desk, actor, cite)

    def ruling(current: ev.Match) -> ev.RulingMade:
        number = in_force_number(current, event)
        _check_rank(current, role, number)
        text, said = call_on(current, matter(current.entries, number), call)
        if said:
            # The call is about that card's fate, whichever later event it is made on.
            _check_rank(current, role, _last_move(current, said.card, number))
        return ev.RulingMade(judge, role, stamp(current), number, text, why, said, cites=cites)

    now = act(desk, actor, match, ruling)
    if isinstance(made := now.entries[-1].event, ev.RulingMade) and made.call:
        return saved(actor, now)
    note = "it is kept as text, and changes no verdict. For that, write it like: CARD destroyed by rule"
    return saved(actor, now, [note])


def retract_ruling(desk: Desk, actor: Actor, match: str, event: int, *, reason: str = "") -> Saved:
    """Takes back the ruling at this event, or lifts the penalty that was given there, by itself or in a decision.

    A floor call's play is taken back with its ruling.
    """
    judge, role, why = signed(actor, "retract a ruling or a penalty", reason)

    def retraction(current: ev.Match) -> ev.RulingMade:
        entries, number = current.entries, event_number(current, event)
        made = entries[number - 1].event
        number = matter(entries, number) if isinstance(made, ev.PenaltyGiven) else number
        is_ruling = isinstance(made, ev.RulingMade) and not made.retracts
        if gone := taken_back(entries, disputes(entries)).get(number):
            what = "ruling" if isinstance(made, ev.RulingMade) else "penalty"
            raise Refused(f"the {what} at event {number} was taken back already, at event {gone}")
        if not (is_ruling or any(each.event == number for each in penalties(entries))):
            tip = CommandTip("Give its own number, from 'matchledger log'")
            raise Refused(f"event {number} is no ruling, and no penalty that is in force", tip)
        if not is_ruling and isinstance(made, JudgeAct) and made.role == "head-judge":
            actor.as_head_judge("lift a penalty that the head judge gave")
        _check_rank(current, role, number, made.point if isinstance(made, ev.RulingMade) else None)
        return ev.RulingMade(judge, role, stamp(current), number, "retracted", why, retracts=True)

    now = act(desk, actor, match, retraction)
    made = now.entries[(number := event_number(now, event)) - 1].event
    if own := play_of_a_call(now, number):
        if not is_last_play(now, own):
            return saved(actor, now, ["its play stays, since the game has gone on. Repair it if it was wrong"])
        undone = rewind(desk, actor, match, own.start - 1, reason="Its floor call was taken back.")
        return saved(actor, stored_match(desk, actor, match), undone.notes, first=len(now.entries))
    if not (isinstance(made, ev.RulingMade) and made.tournament and filed(now.entries).tournament):
        return saved(actor, now)
    _add_to_tournament(desk, Author(judge, role, why), filed(now.entries).tournament, tv.RulingRetracted(made.at))
    return saved(actor, now, [f"it is taken back for all of {made.tournament}"])


def play_of_a_call(match: ev.Match, ruling: int) -> range:
    """The events that were stored with that floor call, unless they have been rewound."""
    call = floor_call_at(match.entries, ruling)
    own = range(ruling - (call.events if call else 0), ruling)
    return own if own and any(number in own for number, _ in play_of(in_force(match.entries))) else range(0)


def is_last_play(match: ev.Match, events: range) -> bool:
    return all(number < events.stop for number, _ in play_of(in_force(match.entries)))


def _last_move(match: ev.Match, card: str, event: int) -> int:
    line = reversed(in_force(match.entries, action_of(match.entries, event)[-1]))
    own = (n for n, e in line if isinstance(e.event, ev.CardMoved | ev.CardDeclared) and e.event.card == card)
    return next(own, event)


def _check_rank(match: ev.Match, role: Role, event: int | None, point: str | None = None) -> None:
    """Refuses a floor judge's ruling on what the head judge has settled."""
    if role == "head-judge":
        return
    entries, cases = match.entries, disputes(match.entries)
    subject, gone = event and matter(entries, event), taken_back(entries, cases)
    tournament = fold(filed(entries).tournament or "")
    points = {point, *(f.open_point.id for f in audit(match).destructions if f.open_point and f.event == subject)}
    final = []
    for case in (case for case in cases if case.status == "final" and matter(entries, case.event) == subject):
        # With no appeal left, a floor judge's new ruling could never be taken to the head judge.
        if case.decision and case.decision.role != "head-judge":
            raise Refused(f"dispute {case.number} on that is final, and only the head judge can rule on it again")
        final.append(case.decided)
    for number, entry in enumerate(entries, 1):
        ruling = entry.event
        if not isinstance(ruling, ev.RulingMade) or ruling.role != "head-judge" or ruling.retracts or number in gone:
            continue
        for_all = ruling.point in points and fold(ruling.tournament or tournament) == tournament
        if matter(entries, number) == subject or (ruling.event is None and for_all):
            final.append(number)
    if final:
        raise Refused(f"the head judge settled that at event {final[-1]}, and only the head judge can rule on it again")


def _point_ruling(actor: Actor, point: str, reading: str, reason: str, cites: ev.Citation | None) -> ev.RulingMade:
    judge, role, why = signed(actor, "make a ruling", reason)
    if point not in OPEN_POINTS:
        raise NotFound(f"there is no open point '{point}'. The open points are {', '.join(OPEN_POINTS)}")
    readings = {each.id: each.text for each in OPEN_POINTS[point].readings}
    if reading not in readings:
        raise NotFound(f"{point} has no reading '{reading}'. Its readings are {', '.join(readings)}")
    text = f"on the open point {point}, {readings[reading]}"
    return ev.RulingMade(judge, role, chain.now(), None, text, why, point=point, reading=reading, cites=cites)


def rule_on_point(
    desk: Desk,
    actor: Actor,
    match: str,
    point: str,
    reading: str,
    *,
    event: int | None = None,
    reason: str = "",
    cite: str | int | None = None,
) -> Saved:
    """Chooses a reading of an open point, for one destruction or for the whole match."""
    chosen = _point_ruling(actor, point, reading, reason, citation_of(desk, actor, cite))

    def ruling(current: ev.Match) -> ev.RulingMade:
        made = replace(chosen, at=stamp(current))
        _check_rank(current, made.role, event, point)
        if event is None:
            return made
        open_at = [f.event for f in audit(current).destructions if f.open_point and f.open_point.id == point]
        if event not in open_at:
            events = ", ".join(map(str, open_at))
            where = f"It arises at event {events}" if events else "It does not arise in this match"
            raise Refused(f"the open point {point} does not arise at event {event}. {where}")
        return replace(made, event=event)

    return saved(actor, act(desk, actor, match, ruling))


def rule_for_tournament(
    desk: Desk,
    actor: Actor,
    tournament: str,
    point: str,
    reading: str,
    *,
    reason: str = "",
    cite: str | int | None = None,
) -> SearchResults[str]:
    """Rules on an open point for a tournament. Each of its matches stores the ruling, in one transaction."""
    actor.as_head_judge("rule for a whole tournament")
    ruling = _point_ruling(actor, point, reading, reason, citation_of(desk, actor, cite))
    return SearchResults(_add_to_tournament(desk, Author(ruling.judge, ruling.role), tournament, ruling))


def _add_to_tournament(desk: Desk, author: Author, name: str | None, event: tv.TournamentEvent) -> list[str]:
    """Gives the ids of its matches that count."""

    def work(book: Book) -> list[str]:
        draft = book.find(name)
        draft.add(event)
        return sorted(name for name in book.commit().changed if filed(book.read(name).entries).counts)

    return change(desk.ledger, author, work)
