"""Replays of single duels as the games of one match."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.errors import bad_input
from ledger.names import fold
from projections.formats.registry import format_of
from projections.model.substitution import seats_swapped

# How the ids begin that are made for a match that is only reported, and for a floor call.
REPORTED, FLOOR_CALL = "sheet-", "floor-"
# A replay's label, and its events.
LabelledDuel = tuple[str, list[ev.Entry]]


def opening(entries: Sequence[ev.Entry]) -> ev.MatchOpened:
    return ev.Match("", list(entries[:1])).opened


def ids_for(stem: str, sha256: str) -> list[str]:
    """The ids that a match may have, for when the first is taken."""
    return [stem, *(f"{stem[:80]}-{sha256[:size]}" for size in (6, 16))]


def in_order_of_play(duels: Sequence[LabelledDuel]) -> list[LabelledDuel]:
    """The duels sorted by their files' times, if all give one, and otherwise as they came."""
    dated = all(opening(entries).played_at for _, entries in duels)
    return sorted(duels, key=lambda duel: opening(duel[1]).played_at or "") if dated else list(duels)


def sources(entries: Sequence[ev.Entry]) -> list[str]:
    """The hashes of the files that a match was made from, in order."""
    games = (entry.event.source for entry in entries if isinstance(entry.event, ev.GameStarted))
    return list(dict.fromkeys(source.sha256 for source in (opening(entries).source, *games) if source))


def grouped(duels: Sequence[LabelledDuel]) -> list[ev.Entry]:
    """One match from several duels.

    It has the first file's source and seats, so that later games can be added to it.
    """
    first = duels[0][1]
    return [first[0], *further_games(first[:1], duels)]


def further_games(match: Sequence[ev.Entry], duels: Sequence[LabelledDuel]) -> list[ev.Entry]:
    """The events that add these duels to a match."""
    opened, entries = opening(match), list[ev.Entry]()
    action = max(entry.action for entry in match)
    seen: dict[str, str] = {}
    described = {entry.event for entry in match if isinstance(entry.event, ev.CardDescribed)}
    for label, duel in duels:
        theirs = opening(duel)
        if theirs.source.sha256 in seen:
            raise bad_input(label, "", f"it is the same replay as {seen[theirs.source.sha256]}", "Leave one out")
        seen[theirs.source.sha256] = label
        swapped = _is_swapped(opened, theirs, label)
        for entry in duel[1:]:
            if isinstance(entry.event, ev.CardDescribed):
                # A match keeps a card's text once, however many games the card is in.
                if entry.event in described:
                    continue
                described.add(entry.event)
            event = seats_swapped(entry.event) if swapped else entry.event
            if isinstance(event, ev.GameStarted):
                event = replace(event, source=theirs.source)
            entries.append(replace(entry, event=event, action=action + entry.action))
        action = entries[-1].action if entries else action
        if len(match) + len(entries) > limits.EVENTS_IN_A_MATCH:
            raise bad_input(label, "", f"with it, the match has more than {limits.EVENTS_IN_A_MATCH:,} events")
    return entries


def _is_swapped(ours: ev.MatchOpened, theirs: ev.MatchOpened, label: str) -> bool:
    def refuse(cause: str, suggestion: str = "Group only the replays of one match") -> Exception:
        return bad_input(label, "", f"it cannot be grouped: {cause}", suggestion)

    if (source := format_of(theirs)).written:
        raise refuse(f"it is {source.a_title}", "Write all of the games in one log")
    if ours.source == theirs.source:
        return False
    if (ours.source.kind, ours.rules, ours.options) != (theirs.source.kind, theirs.rules, theirs.options):
        raise refuse(f"it is from another simulator, or under other rules, than {ours.source.file}")
    here, there = [*map(fold, ours.players)], [*map(fold, theirs.players)]
    if sorted(here) != sorted(there):
        pairs = [" and ".join(each.players) for each in (theirs, ours)]
        raise refuse(f"its players are {pairs[0]}, and those of {ours.source.file} are {pairs[1]}")
    if here[0] == here[1]:
        raise refuse("both players have the same name, so it does not show who sat where", "Import the games singly")
    return here != there
