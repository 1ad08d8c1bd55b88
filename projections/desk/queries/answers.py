"""Answers `why` and `board`: what became of a card, and how the board stood. Both must start quickly."""

from pathlib import Path

from msgspec import Struct

from projections.desk.desk import Actor, Desk
from projections.desk.lookup import find_match, look_at
from projections.formats.format import Format
from projections.formats.registry import format_of
from projections.model.filing import players_of
from projections.reports.snapshot import Snapshot, board_at
from projections.reports.why import Answer, why


class Explanation(Struct, frozen=True):
    answers: list[Answer]
    players: tuple[str, str]
    source: Format


def explain(
    desk: Desk,
    actor: Actor,
    match: str | Path,
    card: str | None,
    *,
    game: int | None,
    event: str | None,
    moment: str | None,
) -> Explanation:
    found = find_match(desk, actor, match, moment=moment)
    return Explanation(why(found, card, game=game, event=event), players_of(found), format_of(found.opened))


def show_board(
    desk: Desk, actor: Actor, match: str | Path, at: str | None, *, moment: str | None, view: str | None
) -> Snapshot:
    sight = look_at(desk, actor, match, moment=moment, view=view)
    return board_at(sight.match, at, view=sight.view)
