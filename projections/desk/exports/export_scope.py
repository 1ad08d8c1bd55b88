"""Which matches and rows an export keeps, and whose records that leaves incomplete."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.names import fold
from projections.desk.desk import Desk
from projections.desk.search import open_index, unsearched
from projections.exports.selection import Selection
from projections.exports.stream import Layout
from projections.index.digest import digest
from projections.index.index_file import Index
from projections.index.queries import Search
from projections.index.records import Filters, Summary
from projections.model.roster import Roster, one_player
from projections.model.tournament import Tournament

# A match's id, and a seat in it.
MatchSeat = tuple[str, int]


class ExportScope(Struct, frozen=True):
    layout: Layout
    notes: Sequence[str] = ()
    # The seats of players who have a match in the same tournament that the export leaves out.
    partial: Collection[MatchSeat] = ()


def narrow(desk: Desk, selection: Selection, wanted: Filters, layout: Layout) -> ExportScope:
    """Leaves in the selection only the matches that fit, and in the layout only the rows that do."""
    in_files = len(selection.stored) < len(selection.parts)
    with Search.among(map(digest, selection)) if in_files else open_index(desk) as search:
        known, named = search.matches(Filters()), set(selection.stored)
        offered = [each for each in known if in_files or each.match in named]
        if in_files and named:
            with open_index(desk) as index:
                known += [each for each in index.matches(Filters()) if each.match not in named]
        roster = Roster(seat for each in known for seat in zip(each.players, each.accounts, strict=True))
        fitting = set(search.match_ids(replace(wanted, player=None)))
        if wanted.player:
            seats = _seats_of(wanted.player, search, roster, offered, wanted.tournament)
            fitting &= {match for match, _ in seats}
            layout = replace(layout, only_seats=seats) if layout.table in ("matches", "cards") else layout
        kept = [each.match for each in offered if each.match in fitting]
        if wanted != Filters() or layout.table == "matches":
            if in_files:
                selection.only = fitting
            else:
                in_turn = kept if layout.table == "matches" else selection.stored
                selection.parts = [name for name in in_turn if name in fitting]
        if layout.table == "destructions" and wanted.on_destructions:
            events: dict[str, set[int]] = {}
            for fate in search.destructions(replace(wanted, player=None)):
                events.setdefault(fate.match, set()).add(fate.event)
            layout = replace(layout, only_events=events)
        notes = unsearched(search) if isinstance(search, Index) else []
    return ExportScope(layout, notes, _partial(roster, known, set(kept)))


def add_tournaments(desk: Desk, selection: Selection, name: str | None) -> None:
    """The streams of all tournaments, or of the one of that name, with every match that they speak of."""
    ids = desk.ledger.sources()
    for stream in desk.ledger.tournaments():
        tournament = Tournament(stream.entries)
        if name is None or fold(name) == fold(tournament.name):
            selection.tournaments.append(stream.id)
            own = (ids[source] for source in tournament.placements if source in ids and tournament.has(source))
            selection.parts = [*sorted({*selection.stored, *own})]


def _seated(roster: Roster, matches: Iterable[Summary]) -> Iterator[tuple[Summary, int, str]]:
    return ((each, seat, roster.player(name)) for each in matches for seat, name in enumerate(each.players) if name)


def _seats_of(
    typed: str, search: Search, roster: Roster, matches: Iterable[Summary], tournament: str | None
) -> set[MatchSeat]:
    """The seats of one player, found by their name and by their account."""
    entered = set(search.match_ids(Filters(tournament=tournament)))
    seats = {(each.match, seat): name for each, seat, name in _seated(roster, matches) if each.match in entered}
    fitting = [seats[seat] for seat in search.seats(Filters(player=typed)) if seat in seats]
    player = fold(one_player(typed, fitting))
    return {seat for seat, name in seats.items() if fold(name) == player}


def _partial(roster: Roster, known: Iterable[Summary], kept: Collection[str]) -> set[MatchSeat]:
    entrants = {
        (each.match, seat): (fold(each.tournament or ""), fold(name)) for each, seat, name in _seated(roster, known)
    }
    lacking = {entrant for (match, _), entrant in entrants.items() if match not in kept}
    return {seat for seat, entrant in entrants.items() if entrant in lacking and seat[0] in kept}
