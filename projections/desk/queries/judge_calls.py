"""Opens a call for a judge as a case, with the precedents for its cards."""

from msgspec import Struct

from ledger import events as ev
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import ViewedMatch, find_match
from projections.desk.precedents import Precedents, precedents_at
from projections.model.moments import event_number
from projections.reports.calls.case import CallCase, call_case

# The cards of earlier plays would bury the rulings on those that the call is about.
_CLOSEST_CARDS = 4


class OpenedCall(Struct, frozen=True):
    """As JSON it is `why --event N --json`, for a call or a line of chat."""

    case: CallCase
    precedents: Precedents


def open_judge_call(
    desk: Desk, actor: Actor, match: str | ev.Match, event: int, *, at: int | None = None
) -> OpenedCall:
    """`at` is the event after which the board is shown, if not that of the call."""
    actor.as_judge("read the chat")
    found = match if isinstance(match, ev.Match) else find_match(desk, actor, match)
    case = call_case(found, event_number(found, event), at)
    # Both players can read which ruling was cited, so none is offered for a card that was only drawn or Set.
    cards = [card for card in case.cards if card.name in case.shown_cards][:_CLOSEST_CARDS]
    return OpenedCall(case, precedents_at(desk, actor, ViewedMatch(found, None), case.event, cards))
