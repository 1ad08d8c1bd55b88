"""Adds a judge's note, or a player's account, to a match."""

from ledger import events as ev
from projections.desk.acts import Saved, act, called, saved, speaks_for, typed
from projections.desk.desk import Actor, Desk
from projections.model.moments import event_number, stamp


def add_note(
    desk: Desk,
    actor: Actor,
    match: str,
    text: str,
    *,
    player: str | int | None = None,
    event: int | None = None,
    public: bool = False,
) -> Saved:
    """A judge's note, or a player's own account, which a judge can take down. Either is private unless `public`."""
    if public:
        actor.as_judge("make a note public")

    def note(current: ev.Match) -> ev.NoteAdded:
        seat = speaks_for(actor, current, player)
        name = typed("" if actor.role == "player" else actor.name, "the judge's name", required=seat is None)
        number = None if event is None else event_number(current, event)
        whose = None if seat is None else called(actor, current, seat, player)
        return ev.NoteAdded(name, stamp(current), typed(text, "the note"), number, seat, public, whose)

    return saved(actor, act(desk, actor, match, note))
