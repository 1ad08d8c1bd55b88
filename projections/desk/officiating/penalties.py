"""Gives a player a penalty, if the judge's role allows it."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from ledger.events.words import Remedy
from projections.desk.acts import Saved, act, called, saved, signed
from projections.desk.desk import Actor, Desk
from projections.model.moments import stamp
from projections.model.seat_changes import Seating
from projections.reports.views import seat_of

PENALTIES = ("caution", "warning", "game-loss", "match-loss", "disqualification")


def check_penalty(actor: Actor, penalty: Remedy) -> None:
    if penalty == "disqualification":
        actor.as_head_judge("disqualify a player")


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
