"""Which events belong to the same action, or are about the same call."""

from collections.abc import Sequence

from ledger import events as ev
from ledger.events.words import Call
from projections.model.line_of_play import events_of


def action_of(entries: Sequence[ev.Entry], event: int) -> range:
    """The numbers of the events in this event's action."""
    first = last = event
    while first > 1 and entries[first - 2].action == entries[event - 1].action:
        first -= 1
    while last < len(entries) and entries[last].action == entries[event - 1].action:
        last += 1
    return range(first, last + 1)


def matter(entries: Sequence[ev.Entry], event: int) -> int:
    """The one event number that stands for a card's move, the table's call on it, and any ruling on either.

    A retraction is a matter of its own, so that it can be disputed.
    """
    said = entries[event - 1].event
    while isinstance(said, ev.RulingMade) and not said.retracts and said.event and said.event < event:
        event, said = said.event, entries[said.event - 1].event
    if again := _typed_again(entries, event):
        return matter(entries, again)
    if isinstance(said, ev.Claimed):
        for number in range(event - 1, action_of(entries, event).start - 1, -1):
            if isinstance(move := entries[number - 1].event, ev.CardMoved) and move.card == said.call.card:
                return number
    if isinstance(said, ev.MatchFiled) and said.reported:
        # Each copy files the sheet's result for itself.
        filings = events_of(entries, ev.MatchFiled).items()
        return min((each.at, n) for n, each in filings if each.reported == said.reported)[1]
    if isinstance(said, ev.PenaltyGiven) and said.nth:
        given = events_of(entries, ev.PenaltyGiven).items()
        return min((each.at, n) for n, each in given if (each.offence, each.nth) == (said.offence, said.nth))[1]
    return event


def floor_call_at(entries: Sequence[ev.Entry], event: int) -> ev.FloorCall | None:
    made = entries[event - 1].event
    return made.floor if isinstance(made, ev.RulingMade) else None


def same_call(one: Call, other: Call) -> bool:
    """Whether two calls on one card agree. What either leaves out is no difference."""
    pairs = ((one.by, other.by), (one.sources, other.sources), (one.to, other.to))
    return one.destroyed == other.destroyed and all(a == b or not (a and b) for a, b in pairs)


def _typed_again(entries: Sequence[ev.Entry], event: int) -> int | None:
    """The event that replaced this one when its action was typed again.

    A recorder can store an action anew while a judge on another copy rules on its first version.
    """
    card = _card_of(entries[event - 1].event)
    later = range(event + 1, len(entries) + 1) if card else ()
    undone = (n for n in later if type(back := entries[n - 1].event) is ev.Rewound and back.amends and back.to < event)
    if not (rewind := next(undone, None)):
        return None
    stated = entries[action_of(entries, event).start - 1].statement
    start = next((n for n in range(rewind, len(entries) + 1) if stated and entries[n - 1].statement == stated), None)
    again = reversed(action_of(entries, start)) if start else ()
    return next((n for n in again if _card_of(entries[n - 1].event) == card), None)


def _card_of(event: ev.Event) -> str | None:
    return event.call.card if isinstance(event, ev.Claimed) else event.card if isinstance(event, ev.CardMoved) else None
