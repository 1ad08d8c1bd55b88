"""Answers `why` and `board`: what became of a card, and how the board stood. Both must start quickly."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from ledger import events as ev
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import find_match, look_at
from projections.formats.format import Format
from projections.formats.registry import format_of
from projections.model.filing import players_of
from projections.model.moments import event_number
from projections.reports.snapshot import Snapshot, board_at
from projections.reports.why import Answer, why

if TYPE_CHECKING:
    from projections.desk.queries.judge_calls import OpenedCall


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
) -> "Explanation | OpenedCall":
    """An event by itself that is a call for a judge, or a line of chat, is answered with its case."""
    found = find_match(desk, actor, match, moment=moment)
    number = event_number(found, event) if event and not card else 1
    if isinstance(found.entries[number - 1].event, ev.JudgeCalled | ev.Chatted):
        # A card's answer must not wait for the story to load.
        from projections.desk.queries.judge_calls import open_judge_call

        return open_judge_call(desk, actor, found, number)
    return Explanation(why(found, card, game=game, event=event), players_of(found), format_of(found.opened))


def show_board(
    desk: Desk, actor: Actor, match: str | Path, at: str | None, *, moment: str | None, view: str | None
) -> Snapshot:
    sight = look_at(desk, actor, match, moment=moment, view=view)
    return board_at(sight.match, at, view=sight.view)
