"""A sheet's row as a match that is only reported, and what such a match hands on to the one that takes its place."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import date
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace

from ledger import events as ev
from ledger.names import fold, nearest
from ledger.readers.pairings.sheet import Pairing
from projections.formats.known import NO_PLAY_RULES
from projections.intake.pairing import Candidate, by_pairs, seated, stranger
from projections.model.disputes import penalties
from projections.model.rewriting import seats_swapped

# The ids of reported matches begin so, and so they are found without reading the whole ledger.
PREFIX = "sheet-"


def opening_of(row: Pairing, file: str, nth: int) -> ev.MatchOpened:
    """Any copy of the ledger makes the same one of the row, whatever its result. `nth` tells rows alike apart."""
    first, second = (account or name for account, name in zip(row.accounts, row.players, strict=True))
    when = (fold(row.tournament or ""), fold(row.round or ""), "" if row.tournament and row.round else row.date)
    key = sha256(msgspec.json.encode(("sheet", *when, first, second, nth))).hexdigest()
    return ev.MatchOpened(NO_PLAY_RULES, (first, second), ev.Source("sheet", file, key))


def stem_of(row: Pairing) -> str:
    """Such as `sheet-r2-kai-mio`."""
    names = (
        re.findall(r"\w+", fold(a or b).rpartition(" | ")[2]) for a, b in zip(row.players, row.accounts, strict=True)
    )
    round_ = re.sub(r"\W+", "", fold(row.round or ""))[:20]
    parts = (f"r{round_}" if round_.isdecimal() else round_, *(words[0][:20] if words else "" for words in names))
    return PREFIX + "-".join(filter(None, (*parts, "bye" * (not row.names(1)))))


def details_of(row: Pairing, opened: ev.MatchOpened) -> ev.MatchFiled:
    first, second = (name or account for name, account in zip(row.players, opened.players, strict=True))
    return ev.MatchFiled(row.tournament, row.round, row.table, row.date, (first, second), row.reported)


def row_of(match: Candidate) -> Pairing:
    """The row that a reported match stands for."""
    on = match.on_file
    names = on.players or match.accounts
    first, second = (account * (account != name) for account, name in zip(match.accounts, names, strict=True))
    places: dict[str, Any] = {"tournament": on.tournament, "round": on.round, "table": on.table, "date": on.date}
    return Pairing(players=names, accounts=(first, second), reported=on.reported, **places)


def is_turned(report: Candidate, match: Candidate) -> bool | None:
    """Whether its players sit the other way round in the match. None if no name shows it."""
    row = row_of(report)
    found = seated(row, match)
    return None if found is None else found is not row


def is_respelt(report: Candidate, row: Pairing) -> bool:
    """One player is the row's, and the other's name is nearly that of their opponent."""
    return any(
        report.names(seat) & row.names(side)
        and any(nearest(name, row.names(1 - side), 0.8) for name in report.names(1 - seat))
        for seat in (0, 1)
        for side in (0, 1)
    )


def on_other_days(first: str | None, second: str | None) -> bool:
    """A replay's clock may be in another time zone."""
    try:
        return bool(first and second and abs(date.fromisoformat(first) - date.fromisoformat(second)).days > 1)
    except ValueError:
        return False


def round_of(place: Pairing | ev.MatchFiled) -> tuple[str, str]:
    return fold(place.tournament or ""), fold(place.round or "")


def could_be(row: Pairing, on_file: ev.MatchFiled) -> bool:
    """Where a tournament and a round do not place it, a match on another day is another match."""
    places = list(zip(round_of(row), round_of(on_file), strict=True))
    if any(ours and theirs and ours != theirs for ours, theirs in places):
        return False
    return all(map(all, places)) or not (row.date and on_file.date) or row.date == on_file.date


def is_replay_of(report: Candidate, match: Candidate, *, spoken_for: bool) -> bool:
    """Of a match between the same players. It is `spoken_for` if it has taken another reported match's place."""
    row, on = row_of(report), match.on_file
    if not could_be(row, on) or stranger(row, match):
        return False
    if on.round and row.round:
        return True
    unplayed = row.reported and row.reported.unplayed
    return not (unplayed or spoken_for or on.reported or on_other_days(row.date, match.played))


def reports_of(rows: Sequence[Pairing], reports: Sequence[Candidate]) -> dict[int, Candidate]:
    """Each row's reported match, by line. Rows that are alike take the matches that are alike in turn."""
    between, own, taken = by_pairs(reports), dict[int, Candidate](), set[str]()
    for row in rows:
        if fitting := [match for match in between(row) if match.match not in taken and could_be(row, match.on_file)]:
            own[row.line] = min(
                fitting, key=lambda m: (m.on_file.table != row.table, m.on_file.date != row.date, m.match)
            )
            taken.add(own[row.line].match)
    return own


def handed_on(report: ev.Match, match: ev.Match, *, turned: bool, only_seat: int | None = None) -> list[ev.Entry]:
    """What was filed on a reported match and added to it, and `match` lacks. With `only_seat`, that player's penalties.

    The events keep their times and keys, so copies that do this apart merge into one.
    """
    known: dict[ev.AnyEvent, deque[int]] = defaultdict(deque)
    for number, entry in enumerate(match.entries, 1):
        if isinstance(entry.event, ev.Aside):
            known[entry.event].append(number)
    numbers: dict[int, int] = {}
    lacking: list[ev.Entry] = []
    action, own = match.last_action, {each.event for each in penalties(report.entries) if each.player == only_seat}
    for number, entry in enumerate(report.entries, 1):
        event = entry.event
        if not (_goes_along(event) if only_seat is None else number in own and isinstance(event, ev.PenaltyGiven)):
            continue
        event = seats_swapped(event) if turned else event
        if isinstance(event, ev.RulingMade | ev.NoteAdded | ev.DisputeOpened) and event.event:
            event = replace(event, event=numbers.get(event.event, 1))
        if known[event]:
            numbers[number] = known[event].popleft()
        else:
            lacking.append(ev.Entry(event, action + len(lacking) + 1, merged=True))
            numbers[number] = len(match.entries) + len(lacking)
    return lacking


def _goes_along(event: ev.AnyEvent) -> bool:
    if isinstance(event, ev.MatchFiled):
        return not event.part_of and "part_of" not in event.cleared
    return isinstance(event, ev.Annotation)
