"""Finds the match that is meant, for somebody who may see it."""

from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from ledger.errors import NotAllowed, NotFound, Refused
from ledger.events import Match
from ledger.store import Ledger
from projections.desk.desk import Actor, Desk
from projections.model.moments import as_of
from projections.reports.views import NamedViewer, View, view_of

# Importing it at run time would load the readers, which a stored match does not need.
if TYPE_CHECKING:
    from ledger.readers.files import File


class ViewedMatch(Struct, frozen=True):
    """A match, and the view through which alone it may be shown."""

    match: Match
    view: View | None


def own_view(actor: Actor, match: Match) -> View | None:
    """A player's view of a match that `stored_match` gave them. None for a judge."""
    return NamedViewer.among([match], actor.name).view(match) if actor.role == "player" else None


def stored_match(desk: Desk, actor: Actor, name: str) -> Match:
    """Reads a stored match.

    A player must give the whole id, and cannot even learn that other people's matches exist.
    """
    if actor.role != "player":
        actor.as_judge("see every match")
        return desk.ledger.read(name)
    # A judge's `why` or `board` must not wait for the index to load.
    from projections.desk.search import open_index
    from projections.desk.seats import own_seats

    with open_index(desk) as index:
        if name in own_seats(index, actor):
            return desk.ledger.read(name)
    raise NotFound(f"{actor.name} has no match '{name}'")


def ledger_for(desk: Desk, name: str) -> Ledger:
    try:
        return desk.ledger
    except NotFound as error:
        raise NotFound(f"there is no file '{name}', and ", str(error)) from None


def find_match(desk: Desk, actor: Actor, match: "str | Path | File", *, moment: str | None = None) -> Match:
    """A match with its hidden cards, for a judge.

    In every use case a `str` is a stored match's id, and never a path.
    """
    actor.as_judge("see hidden cards")
    if isinstance(match, str):
        return as_of(ledger_for(desk, match).read(match), moment)
    # A stored match must not wait for the readers to load.
    from projections.intake.reader import read_matches

    matches = read_matches(match, cards=desk.cards)
    if len(matches) != 1:
        label = match if isinstance(match, Path) else match.label
        raise Refused(f"{label} holds {len(matches)} matches, and this command takes one. Import it, then give an id")
    return as_of(matches[0], moment)


def look_at(
    desk: Desk, actor: Actor, match: "str | Path | File", *, moment: str | None = None, view: str | None = None
) -> ViewedMatch:
    """A match with the view to show it in.

    A judge chooses the view, and a player has their own, of their own matches.
    """
    if actor.role != "player":
        found = find_match(desk, actor, match, moment=moment)
        return ViewedMatch(found, view_of(found, view))
    if view is not None or not isinstance(match, str):
        raise NotAllowed("a player sees only their own stored matches, in their own view")
    found = stored_match(desk, actor, match)
    return ViewedMatch(as_of(found, moment), own_view(actor, found))
