"""The history of a match, or the part of it that was asked for."""

from pathlib import Path

from msgspec import Struct

from ledger.names import player_names
from ledger.readers.files import File
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import look_at
from projections.model.moments import event_number
from projections.model.turn_times import timing
from projections.model.verdicts import Destruction
from projections.reports.hidden_cards import audit_for
from projections.reports.story import Told, history

# How many events `around` gives on each side.
NEAR = 20


class Story(Struct, frozen=True):
    events: list[Told]
    destructions: list[Destruction]
    # Each player's share of a timed match, in sentences. Only the whole history has it.
    shares: list[str]


def tell(
    desk: Desk,
    actor: Actor,
    match: str | Path | File,
    *,
    moment: str | None = None,
    view: str | None = None,
    card: str | None = None,
    around: str | None = None,
) -> Story:
    sight = look_at(desk, actor, match, moment=moment, view=view)
    lines = history(sight.match, view=sight.view)
    if around:
        centre = event_number(sight.match, around)
        lines = lines[max(0, centre - 1 - NEAR) : centre + NEAR]
    if card:
        key = card.casefold()
        lines = [
            t for t in lines if any(key in (c.id.casefold(), str(c.code)) or key in c.name.casefold() for c in t.cards)
        ]
    result, timed = audit_for(sight.match, sight.view), None if around or card else timing(sight.match)
    return Story(lines, result.destructions, timed.in_words(player_names(result.players)) if timed else [])
