"""Which events speak of the same call, and whose word on it counts."""

from collections.abc import Sequence

from ledger import events as ev
from projections.disputes import Dispute


def action_of(entries: Sequence[ev.Entry], event: int) -> range:
    """The numbers of the events in this event's action."""
    first = last = event
    while first > 1 and entries[first - 2].action == entries[event - 1].action:
        first -= 1
    while last < len(entries) and entries[last].action == entries[event - 1].action:
        last += 1
    return range(first, last + 1)


def matter(entries: Sequence[ev.Entry], event: int) -> int:
    """One number for a card's move, the table's call on it, and any ruling on either."""
    said = entries[event - 1].event
    while isinstance(said, ev.RulingMade) and said.event and said.event < event:
        event, said = said.event, entries[said.event - 1].event
    if isinstance(said, ev.Claimed):
        for number in range(event - 1, action_of(entries, event).start - 1, -1):
            if isinstance(move := entries[number - 1].event, ev.CardMoved) and move.card == said.call.card:
                return number
    return event


def weight(act: ev.RulingMade | ev.DisputeDecided) -> tuple[bool, str]:
    """The head judge's word outweighs a floor judge's, and a later word an earlier one."""
    return act.role == "head-judge", act.at


def decisive(entries: Sequence[ev.Entry], cases: Sequence[Dispute]) -> list[Dispute]:
    """For each matter, the dispute whose decision counts. There can be several once copies are merged."""
    decided = sorted((weight(case.decision), n) for n, case in enumerate(cases) if case.decision)
    return list({matter(entries, cases[n].event): cases[n] for _, n in decided}.values())


def taken_back(entries: Sequence[ev.Entry], cases: Sequence[Dispute]) -> dict[int, int]:
    """Each ruling that was retracted or overturned, with the event that did it."""
    rulings = {n: entry.event for n, entry in enumerate(entries, 1) if type(entry.event) is ev.RulingMade}
    gone = {ruling.event: number for number, ruling in rulings.items() if ruling.retracts and ruling.event}
    for case in decisive(entries, cases):
        if not (case.decision and case.decision.overturned and case.decided):
            continue
        disputed, opened = matter(entries, case.event), case.history[0].step.at
        for number, ruling in rulings.items():
            is_the_call = number == case.event or (ruling.at < opened and matter(entries, number) == disputed)
            if is_the_call and weight(ruling) < weight(case.decision):
                gone.setdefault(number, case.decided)
    return gone
