"""Matches that seem to count twice. A tournament allows none, so one of the two is always outside its stream."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ledger import events as ev
from ledger.names import fold
from projections.formats.registry import format_of
from projections.model.line_of_play import events_of
from projections.model.moments import on_other_days
from projections.model.respellings import is_respelling
from projections.model.table import place_in_words
from projections.reports.review import Item

# A bound on the work. One match that it could be is enough to list it.
_COMPARED = 50


class Counted(Struct, frozen=True, array_like=True):
    """A match that counts, and where."""

    match: str
    tournament: str | None
    round: str | None
    table: str | None
    date: str | None
    players: tuple[str, str]
    accounts: tuple[str, str]
    is_replay: bool
    # It is in a tournament's stream, or a judge's note on its first event says that it was looked into.
    is_settled: bool


def counted(match: ev.Match, on: ev.MatchFiled) -> Counted | None:
    """The match as it is compared with others, or None if it does not count. `on` is what it has on file."""
    accounts, played, source = on.accounts or match.opened.players, match.opened.played_at, format_of(match.opened)
    seen = any(note.event == 1 and note.player is None for note in events_of(match.entries, ev.NoteAdded).values())
    place = (on.tournament, on.round, on.table, on.date or (played and played[:10]))
    found = Counted(
        match.id,
        *place,
        on.players or accounts,
        accounts,
        source.has_play and not source.written,
        bool(on.keys) or seen,
    )
    return found if on.counts else None


def doubles(matches: Sequence[Counted]) -> list[Item]:
    found: dict[str, Item] = {}
    for match, other, why in (*_in_one_round(matches), *_at_no_table(matches)):
        if fold(match.tournament or "") in ("", fold(other.tournament or "")) and not match.is_settled:
            advice = "If so, withdraw one, or import the sheet again. A note on event 1 marks it as seen"
            text = f"It may count twice, beside {other.match}: {why}. {advice}."
            found.setdefault(match.match, Item("result to check", match.match, 1, text, ("log", match.match)))
    return [*found.values()]


def _in_one_round(matches: Sequence[Counted]) -> Iterator[tuple[Counted, Counted, str]]:
    holders = defaultdict[tuple[str, ...], list[Counted]](list)
    # The settled ones come first, so that the other of a pair is the one that is listed.
    for match in sorted((each for each in matches if each.round), key=lambda each: (not each.is_settled, each.match)):
        where, is_bye = place_in_words(match.round, None), not match.players[1]
        holds = {("player", fold(name)): f"{name} has both in {where}" for name in match.players if name}
        holds |= {("bye", ""): f"both are byes in {where}, under names that are nearly the same"} if is_bye else {}
        if match.table and not is_bye:
            holds["table", fold(match.table)] = f"both are at {place_in_words(match.round, match.table)}"
        for hold, why in holds.items():
            others = holders[fold(match.tournament or ""), fold(match.round or ""), *hold]
            for other in others[-_COMPARED:] if not match.is_settled else ():
                is_apart = not match.tournament and on_other_days(match.date, other.date)
                if not is_apart and (hold[0] != "bye" or is_respelling(match.players[0], other.players[0])):
                    yield match, other, why
            others.append(match)


def _at_no_table(matches: Sequence[Counted]) -> Iterator[tuple[Counted, Counted, str]]:
    """A replay in no round, while a table that it could be from has none."""
    between, unknown = defaultdict[frozenset[str], list[Counted]](list), defaultdict[str, list[Counted]](list)
    for table in (each for each in matches if each.round and each.players[1] and not each.is_replay):
        for names in {table.players, table.accounts}:
            between[frozenset(map(fold, names))].append(table)
        if table.players == table.accounts and not table.is_settled:
            unknown[fold(table.tournament or "")].append(table)
    for match in (each for each in matches if each.is_replay and not each.round):
        same = (table for names in (match.players, match.accounts) for table in between[frozenset(map(fold, names))])
        could = unknown[fold(match.tournament or "")][:_COMPARED] if match.players == match.accounts else ()
        for tables, why in ((same, "the same players are at that table"), (could, "no account shows whose it is")):
            yield from ((match, table, why) for table in tables if not on_other_days(match.date, table.date))
