"""What another copy of a match has that ours lacks. Play must agree; what judges added apart is all kept."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused


def _to_play(event: ev.AnyEvent, entries: Sequence[ev.Entry]) -> ev.AnyEvent:
    """A rewind to a note is one to the play before it: in another copy, that note may stand after later play."""
    while isinstance(event, ev.Rewound) and isinstance(entries[event.to - 1].event, ev.Aside):
        event = replace(event, to=event.to - 1)
    return event


def _renumbered(event: ev.AnyEvent, numbers: Mapping[int, int]) -> ev.AnyEvent:
    """The event, with the event that it points at numbered as in our copy."""
    if isinstance(event, ev.Rewound):
        return replace(event, to=numbers.get(event.to, event.to))
    if isinstance(event, ev.RulingMade | ev.NoteAdded | ev.DisputeOpened | ev.Corrected) and event.event:
        return replace(event, event=numbers.get(event.event, event.event))
    return event


def _essence(event: ev.AnyEvent) -> ev.AnyEvent:
    """Two judges may have imported one replay under different file names, or with and without card names."""
    if isinstance(event, ev.MatchOpened):
        # Releases 1.0 and 1.1 stored a DuelingBook duel in the Goat format as `ygo`.
        rules = "ygo" if (event.source.kind, event.rules) == ("duelingbook", "goat") else event.rules
        return replace(event, rules=rules, source=ev.Source(event.source.kind, "", ""))
    if isinstance(event, ev.GameStarted):
        return replace(event, source=None)
    if isinstance(event, ev.CardDeclared | ev.ProtectionShown) and event.code:
        return replace(event, name="")
    # Release 1.0 did not keep what the engine flashed.
    if isinstance(event, ev.Claimed):
        return replace(event, shown=None)
    if isinstance(event, ev.BattleEnded):
        return replace(event, shown=())
    return event


def are_unrelated(ours: ev.Match, theirs: ev.Match) -> bool:
    """They differ from the very first event: in their players, rules or time of play."""
    return _essence(ours.opened) != _essence(theirs.opened)


def missing_entries(ours: ev.Match, theirs: ev.Match) -> list[ev.Entry]:
    play: deque[int] = deque()
    # The same thing can be said twice, as when a round is filed, changed, and changed back.
    apart: dict[ev.AnyEvent, deque[int]] = defaultdict(deque)
    for number, entry in enumerate(ours.entries, 1):
        (apart[entry.event] if isinstance(entry.event, ev.Aside) else play).append(number)
    numbers: dict[int, int] = {}
    missing: list[ev.Entry] = []
    action, their_action = ours.last_action, None
    for number, entry in enumerate(theirs.entries, 1):
        event = _renumbered(_to_play(entry.event, theirs.entries), numbers)
        waiting = apart[event] if isinstance(event, ev.Aside) else play
        known = waiting.popleft() if waiting else None
        if known is None:
            action += entry.action != their_action
            their_action = entry.action
            missing.append(replace(entry, event=event, action=action, merged=True))
        elif _essence(_to_play(ours.entries[known - 1].event, ours.entries)) != _essence(event):
            here = "" if known == number else f" (event {known} here)"
            raise Refused(f"its play differs from the ledger's copy at event {number}{here}")
        numbers[number] = known or len(ours.entries) + len(missing)
    return missing
