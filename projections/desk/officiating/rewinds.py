"""Rewinds a game to an earlier event."""

from ledger import events as ev
from ledger.errors import Refused
from projections.desk.acts import Saved, act, saved, signed
from projections.desk.desk import Actor, Desk
from projections.formats.registry import format_of
from projections.model.line_of_play import OUTLIVE_A_REWIND, in_force
from projections.model.moments import event_number, stamp
from projections.model.related_events import action_of
from projections.reports.rewind_points import whole_action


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
