"""What another copy of a match has that ours lacks. Play must agree; what judges added apart is all kept."""

from collections.abc import Mapping

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused

_APART = (ev.Annotation, ev.MatchFiled)


def _renumbered(event: ev.AnyEvent, numbers: Mapping[int, int]) -> ev.AnyEvent:
    """The event, with the event that it points at numbered as in our copy."""
    if isinstance(event, ev.Rewound):
        return replace(event, to=numbers.get(event.to, event.to))
    if isinstance(event, ev.RulingMade | ev.NoteAdded | ev.DisputeOpened | ev.Corrected) and event.event:
        return replace(event, event=numbers.get(event.event, event.event))
    return event


def _same_play(ours: ev.AnyEvent, theirs: ev.AnyEvent) -> bool:
    if isinstance(ours, ev.MatchOpened) and isinstance(theirs, ev.MatchOpened):
        return replace(ours, source=theirs.source) == theirs
    if isinstance(ours, ev.CardDeclared) and isinstance(theirs, ev.CardDeclared) and ours.code:
        # Two judges may have imported one replay with and without card names.
        return replace(ours, name=theirs.name) == theirs
    return ours == theirs


def missing_entries(ours: ev.Match, theirs: ev.Match) -> list[ev.Entry]:
    play = iter([each for each in enumerate(ours.entries, 1) if not isinstance(each[1].event, _APART)])
    apart = {entry.event: number for number, entry in enumerate(ours.entries, 1) if isinstance(entry.event, _APART)}
    numbers: dict[int, int] = {}
    missing: list[ev.Entry] = []
    action, their_action = max(entry.action for entry in ours.entries), None
    for number, entry in enumerate(theirs.entries, 1):
        event = _renumbered(entry.event, numbers)
        if isinstance(event, _APART):
            known = apart.get(event)
        else:
            known, own = next(play, (None, entry))
            if known and not _same_play(own.event, event):
                here = "" if known == number else f" (event {known} here)"
                raise Refused(f"its play differs from the ledger's copy at event {number}{here}")
        if known is None:
            action += entry.action != their_action
            their_action = entry.action
            missing.append(replace(entry, event=event, action=action))
        numbers[number] = known or len(ours.entries) + len(missing)
    return missing
