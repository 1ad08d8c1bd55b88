"""A tournament and its corrections, for programs."""

from litestar import Response
from litestar.params import JSONBody

from cli.web.api import MATCH, Id, QueryText, Reasoned, once
from cli.web.gate import JUDGES
from cli.web.routes import GET, POST, Asking, api
from projections.desk.tournaments import corrections
from projections.desk.tournaments.corrections import TournamentCorrection
from projections.desk.tournaments.overview import TournamentOutline, outline


class TableResult(Reasoned):
    result: str | None


class TournamentName(Reasoned, kw_only=True):
    name: str
    tournament: str | None = None


class PlayerName(TournamentName):
    player: str


class Parting(Reasoned, kw_only=True):
    player: str
    tournament: str | None = None


class Join(Parting):
    into: str


@api(GET, "/tournament", JUDGES)
def tables(visit: Asking, tournament: QueryText = None) -> TournamentOutline:
    """Its rounds, tables and players, as in `tournament show --json`."""
    return outline(visit.desk, visit.actor, tournament)


@api(POST, f"{MATCH}/result", JUDGES)
def set_result(visit: Asking, match: Id, data: JSONBody[TableResult]) -> Response[TournamentCorrection]:
    """Sets its result, as `file --result` does. Null takes the result back."""
    return once(visit, data, corrections.set_result, match)


@api(POST, f"{MATCH}/withdrawal", JUDGES)
def withdraw_match(visit: Asking, match: Id, data: JSONBody[Reasoned]) -> Response[TournamentCorrection]:
    """It then counts nowhere."""
    return once(visit, data, corrections.withdraw_match, match)


@api(POST, f"{MATCH}/restoration", JUDGES)
def restore_match(visit: Asking, match: Id, data: JSONBody[Reasoned]) -> Response[TournamentCorrection]:
    """A withdrawn match counts again."""
    return once(visit, data, corrections.restore_match, match)


@api(POST, "/tournament/name", JUDGES)
def rename_tournament(visit: Asking, data: JSONBody[TournamentName]) -> Response[TournamentCorrection]:
    """Renames the tournament."""
    return once(visit, data, corrections.rename_tournament)


@api(POST, "/tournament/players/name", JUDGES)
def rename_player(visit: Asking, data: JSONBody[PlayerName]) -> Response[TournamentCorrection]:
    """Renames a player, who keeps their matches, penalties, accounts and link."""
    return once(visit, data, corrections.rename_player)


@api(POST, "/tournament/players/join", JUDGES)
def join_players(visit: Asking, data: JSONBody[Join]) -> Response[TournamentCorrection]:
    """Makes one player of two who are the same person."""
    return once(visit, data, corrections.join_players)


@api(POST, "/tournament/players/part", JUDGES)
def part_player(visit: Asking, data: JSONBody[Parting]) -> Response[TournamentCorrection]:
    """Takes back a join. `player` is the name that was given up."""
    return once(visit, data, corrections.part_player)
