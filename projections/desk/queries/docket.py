"""The disputes and penalties of many matches."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from ledger.events import Match
from ledger.names import player_name
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import look_at, own_view
from projections.desk.search import SearchResults, open_index, unsearched
from projections.desk.seats import own_seats
from projections.index.index_file import Index
from projections.index.records import Filters
from projections.model.disputes import Dispute, disputes, penalties
from projections.model.filing import filed, players_of
from projections.reports.views import View, name_in


class DocketRow(Struct, frozen=True):
    match: str
    tournament: str | None
    round: str | None
    name: str
    player: int


class DisputeRow(DocketRow, frozen=True):
    number: int
    event: int
    status: str
    claim: str
    # By name, once it is decided and while it is not under appeal.
    winner: str | None
    # "dispute" while it waits, "settled" if the reader won it, and otherwise "ruling".
    tone: str


class PenaltyRow(DocketRow, frozen=True):
    event: int
    penalty: str
    judge: str
    reason: str


def _whose(match: Match, seat: int) -> tuple[str, str | None, str | None, str, int]:
    details = filed(match.entries)
    return match.id, details.tournament, details.round, player_name(details.players or match.opened.players, seat), seat


def tone_for(case: Dispute, view: View | None) -> str:
    if case.waiting:
        return "dispute"
    return "settled" if view and case.decision and view.seat not in case.losers else "ruling"


def _dispute_row(actor: Actor, match: Match, case: Dispute) -> DisputeRow:
    winner = None if case.waiting or case.winner is None else players_of(match)[case.winner]
    tone = tone_for(case, own_view(actor, match))
    return DisputeRow(*_whose(match, case.player), case.number, case.event, case.status, case.claim, winner, tone)


def _with_officials(index: Index, actor: Actor, tournament: str | None) -> tuple[Iterator[Match], list[str]]:
    read = index.ledger.read
    if actor.role == "player":
        near = index.match_ids(Filters(tournament=tournament, player=actor.name, officials=True))
        own = own_seats(index, actor)
        return (read(name) for name in near if name in own), []
    actor.as_judge("list disputes")
    ids, notes = index.match_ids(Filters(tournament=tournament, officials=True)), unsearched(index)
    if tournament and not (ids or index.match_ids(Filters(tournament=tournament))):
        notes.append(f"no match is filed under the tournament '{tournament}'. Check the spelling")
    return map(read, ids), notes


def list_disputes(
    desk: Desk,
    actor: Actor,
    match: str | Path | None = None,
    *,
    tournament: str | None = None,
    everything: bool = False,
) -> SearchResults[DisputeRow]:
    """The disputes that wait for a judge, or `everything`. A player gets those of their own matches."""
    if match:
        matches, notes = iter([look_at(desk, actor, match).match]), list[str]()
    else:
        with open_index(desk) as index:
            matches, notes = _with_officials(index, actor, tournament)
    rows = [
        _dispute_row(actor, each, case)
        for each in matches
        for case in disputes(each.entries)
        if everything or case.waiting
    ]
    return SearchResults(rows, notes)


def list_penalties(
    desk: Desk, actor: Actor, player: str = "", *, tournament: str | None = None
) -> SearchResults[PenaltyRow]:
    """The penalties in force. `player` is matched as in a search, so a whole name does not find longer names too."""
    actor.as_judge("list penalties")
    name = name_in(player).strip()
    with open_index(desk) as index:
        matches, notes = _with_officials(index, actor, tournament)
        seats = index.seats(Filters(player=name)) if name else {}
    if name and not seats:
        notes.append(f"nobody called '{name}' has a match here. Check the spelling")
    rows = [
        PenaltyRow(*_whose(match, each.player), each.event, each.penalty, each.judge, each.reason)
        for match in matches
        for each in penalties(match.entries)
        if not name or (match.id, each.player) in seats
    ]
    return SearchResults(sorted(rows, key=lambda row: row.name.casefold()), notes)
