"""Gives a player a penalty, if the judge's role allows it."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from ledger.events.words import Remedy
from projections.desk.acts import Saved, act, called, saved, signed
from projections.desk.desk import Actor, Desk
from projections.model.disputes import penalties
from projections.model.moments import event_number, stamp
from projections.model.seat_changes import Seating
from projections.reports.calls.warnings import judge_line
from projections.reports.views import seat_of

PENALTIES = ("caution", "warning", "game-loss", "match-loss", "disqualification")


def check_penalty(actor: Actor, penalty: Remedy) -> None:
    if penalty == "disqualification":
        actor.as_head_judge("disqualify a player")


def give_penalty(
    desk: Desk, actor: Actor, match: str, player: str | int, penalty: Remedy, *, reason: str = ""
) -> Saved:
    actor.as_judge("give a penalty")
    if penalty not in PENALTIES:
        raise Refused(f"'{penalty}' is no penalty. The penalties are {', '.join(PENALTIES)}")
    check_penalty(actor, penalty)
    return saved(actor, act(desk, actor, match, lambda current: _given(actor, current, player, penalty, reason)))


def record_warning(desk: Desk, actor: Actor, match: str, event: int, player: str | int, penalty: str) -> Saved:
    """Records the warning or the caution that a judge gave in this line of chat."""
    actor.as_judge("give a penalty")

    def given(current: ev.Match) -> ev.PenaltyGiven:
        line = judge_line(current, event_number(current, event), [])
        if line is None:
            raise Refused(f"event {event} is no line of a judge in the chat")
        if penalty not in line.penalties:
            raise Refused(f"that line can be recorded as a {' or a '.join(line.penalties)}")
        return _given(actor, current, player, penalty, line.reason)

    return saved(actor, act(desk, actor, match, given))


def _given(actor: Actor, match: ev.Match, player: str | int, penalty: Remedy, reason: str) -> ev.PenaltyGiven:
    name, role, why = signed(actor, "give a penalty", reason)
    seat, seating = seat_of(match, player), Seating(match.entries)
    new = ev.PenaltyGiven(seat, penalty, name, why, role, stamp(match), name=called(actor, match, seat, player))
    if new.is_from_the_chat:
        for each in penalties(match.entries):
            if (each.player, each.reason) == (seat, why):
                raise Refused(f"{each.judge} has recorded that {each.penalty} already")
        # It was said to the account, so it stays there if the players' real names are swapped.
        new = replace(new, name=match.opened.players[seat])
    earlier = (e.event for e in match.entries if isinstance(e.event, ev.PenaltyGiven))
    alike = (each.nth for each in earlier if new.offence in (each.offence, seating.reseated(each).offence))
    return replace(new, nth=1 + max(alike, default=0))
