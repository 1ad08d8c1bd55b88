"""The impact of a mistake in a record that states no causes: the one wrong move is taken out."""

from ledger import events as ev
from ledger.events.words import FIELD
from projections.model import wording
from projections.model.board import Board
from projections.model.card import Card
from projections.model.line_of_play import events_of, in_force
from projections.model.record_rules import RULING
from projections.model.related_events import action_of
from projections.model.verdicts import Finding
from projections.reports.rewind_points import whole_action
from projections.reports.snapshot import board_after
from projections.reports.story import history
from projections.reports.what_if.comparison import Consequence, Impact, compare, origin_of


def supposed(match: ev.Match, event: int) -> list[Finding]:
    """A finding that supposes this move was wrong.

    A replay cannot show most mistakes, so a judge can ask what would follow.
    """
    move = match.entries[event - 1].event
    board = board_after(match, event - 1)
    if not isinstance(move, ev.CardMoved) or not board.cards[move.card].on_field or move.to in FIELD:
        return []
    message = (
        f"Suppose that {board.name(move.card)} should have stayed on the field. "
        "The record does not show that this move was wrong: that is for a judge to decide."
    )
    return [Finding(event=event, severity="note", kind="supposed", message=message, rule=RULING)]


def without_the_move(match: ev.Match, result: Impact) -> None:
    """Works out the impact of taking out only the wrong move, since a replay states no causes to referee again."""
    finding, entries = result.finding, match.entries
    result.rewind_to = whole_action(match, result.rewind_to + 1).start - 1
    moves = events_of(entries, ev.CardMoved)
    wrong = min(moves.keys() & {finding.event, *finding.about}, default=None)
    if finding.kind not in ("should-have-survived", "supposed") or wrong is None:
        upto = action_of(entries, max(origin_of(match, finding), wrong or 0))[-1]
        result.boards.append(compare(match, upto, board_after(match, upto)))
        return
    upto, board = action_of(entries, wrong)[-1], board_after(match, wrong - 1)
    result.boards.append(compare(match, upto, board))
    card, played = board.cards[moves[wrong].card], board_after(match, upto)
    for number, entry in (each for each in in_force(entries) if each[0] > upto):
        event = entry.event
        if isinstance(event, ev.GameStarted):
            return
        played.apply(number, event)
        if why := _conflict(event, played, card, board.name(card.id)):
            result.first_impossible = Consequence(number, history(match)[number - 1].text, wording.stop(why))
            return


def _conflict(event: ev.Event, played: Board, card: Card, name: str) -> str | None:
    """Why this event could not have happened with the card still in its zone."""
    match event:
        case ev.CardMoved() | ev.Activated() if event.card == card.id:
            return f"{name} would have been in {card.zone}"
        case ev.CardMoved() if event.to == card.zone and played.cards[event.card].controller == card.controller:
            return f"{name} would still have been in {card.zone}"
        case ev.AttackDeclared(target=None) if played.cards[event.attacker].controller != card.controller:
            return f"{name} would have been in the way of a direct attack"
    return None
