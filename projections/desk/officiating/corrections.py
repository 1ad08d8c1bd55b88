"""A correction: an event that points at the mistake, then the events that make up for it."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ledger import events as ev
from ledger.errors import BadInput, Mistake, Problem, Refused
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import Action
from ledger.events.words import FIELD, usual_position
from ledger.messages import Needs
from ledger.readers.notation import read_action, read_lines
from ledger.readers.notation.notes import Notes
from projections.desk.acts import Saved, append_checked, in_force_number, saved, signed, typed
from projections.desk.desk import Actor, Desk
from projections.desk.officiating.calls import check_names
from projections.desk.officiating.typed_notation import scope_at
from projections.formats.registry import format_of
from projections.hearing.audit import audit, hear
from projections.judges.judge import Judge
from projections.model.board import Board
from projections.model.card import Card
from projections.model.moments import stamp
from projections.model.verdicts import CardVerdict
from projections.referee import Referee
from projections.referee.restoration import restored
from projections.reports.snapshot import board_at
from projections.reports.views import seat_of
from projections.rules.destination import destination
from projections.rules.outlook import Outlook

_LABEL = "the correction"
_ALLOWED = "A correction takes ruled, move, position, equip, life, gain, pay and result lines"


def correct(
    desk: Desk,
    actor: Actor,
    match: str,
    event: int,
    lines: Sequence[str] = (),
    *,
    call: ev.Call | None = None,
    result: str | None = None,
    reason: str = "",
) -> Saved:
    """Puts an event right on the board as it is now. With no `call` and no `lines`, the board stays as it is.

    `call` is what should have become of a card. `lines` are notation, and come after it.
    `result` says how a game that is over ends now: "stands", "draw", or the player who wins it.
    """
    judge, role, why = signed(actor, "correct an event", reason)

    def entries_for(current: ev.Match) -> list[ev.Entry]:
        number, action = in_force_number(current, event), current.last_action + 1
        events: list[ev.AnyEvent] = [ev.Corrected(number, judge, role, stamp(current), why)]
        watcher = hear(current, Board())[1]
        if (call or lines or result) and watcher.board.game > board_at(current, number).game:
            way_out = "Only a correction that changes nothing can be recorded"
            raise Refused(f"event {number} is in a game that is over, so no card or life can be changed. {way_out}")
        was_over = watcher.board.result is not None
        if call:
            check_names(scope_at(current.entries), call)
        repairs = Repairs(current, watcher)
        actions = _actions(current, [lines] if isinstance(lines, str) else lines)
        for made in chain(repairs.called(call) if call else (), *map(repairs.events, actions)):
            events.append(made)
            watcher.board.apply(len(current.entries) + len(events), made)
        if result == "draw":
            events.append(ev.GameEnded(None, "draw"))
        elif result and result != "stands":
            events.append(ev.GameEnded(seat_of(current, result), "unknown"))
        changes = {type(each) for each in events} - {ev.Corrected, ev.Claimed}
        if was_over and changes and ev.GameEnded not in changes and not result:
            hint = "Rewind it, or say how it ends now"
            raise Refused(f"the game is over, and a change to its board could change who won. {hint}", Needs("result"))
        entries = [ev.Entry(each, action) for each in events]
        if not format_of(current.opened).states_causes:
            return entries
        referee = Referee([*current.entries, *entries])
        referee.come_to_rest()
        return referee.entries[len(current.entries) :]

    try:
        now = append_checked(desk, actor, match, entries_for)
    except Mistake as mistake:
        raise BadInput([Problem(_LABEL, "", mistake.cause, mistake.suggestion)]) from None
    notes = [
        f"the error at event {finding.event} still stands: the board is not yet as the rules have it"
        for finding in audit(now).errors
        if event in (finding.event, *finding.about)
    ]
    first = max(number for number, entry in enumerate(now.entries, 1) if isinstance(entry.event, ev.Corrected))
    return saved(actor, now, notes, first=first)


def _actions(match: ev.Match, lines: Sequence[str]) -> list[Action]:
    notes, scope = Notes(_LABEL, []), scope_at(match.entries)
    read = read_lines("\n".join(typed(line, "a line") for line in lines), _LABEL, notes.problems)
    actions = [read_action(line, scope, notes) for line in read]
    if notes.problems:
        raise BadInput(notes.in_order())
    return [action for action in actions if action]


class Repairs:
    """Turns a judge's lines into events as they stand. No rule redirects or refuses them."""

    def __init__(self, match: ev.Match, judge: Judge) -> None:
        self.match, self.judge, self.board = match, judge, judge.board

    def events(self, action: Action) -> Iterator[ev.AnyEvent]:
        statement, outlook = action.statement, Outlook(self.board, None, self.board.turn_player or 0)
        if isinstance(statement, fx.Move) and statement.to:
            for card in outlook.select(statement.cards):
                yield from self._move(card, statement)
        elif isinstance(statement, fx.ChangePosition) and (position := statement.position) and position != "other":
            yield from (ev.PositionChanged(card, position) for card in fx.ids_in(statement.cards))
        elif isinstance(statement, fx.Equip):
            yield ev.Equipped(fx.ids_in(statement.cards)[0], fx.ids_in(statement.monster)[0], statement.by_its_effect)
        elif isinstance(statement, fx.ChangeLife) and statement.why != "lose":
            amount = (outlook.number(statement.amount) or 0) * (-1 if statement.why == "cost" else 1)
            yield from (ev.LifeChanged(seat, amount, statement.why) for seat in outlook.seats(statement.player))
        elif isinstance(statement, st.Result):
            yield ev.GameEnded(statement.winner, statement.how)
        elif action.remarks and isinstance(claim := action.remarks[0].event, ev.Claimed) and statement is None:
            yield from self.called(claim.call)
        else:
            raise Mistake(f"line {action.line} is play, not a repair", f"{_ALLOWED}. To play again, rewind and record")

    def called(self, call: ev.Call) -> Iterator[ev.AnyEvent]:
        yield from self._follow(self.board.cards[call.card], call)
        yield ev.Claimed(call)

    def _move(self, card: Card, move: fx.Move) -> Iterator[ev.AnyEvent]:
        assert move.to
        stays = card.stays_itself_in(move.to)
        named = move.side if isinstance(move.side, int) else None
        side = named if named is not None else card.controller if stays else card.printed.owner
        shared = self.judge.rules.game.shared_field
        there = [each for each in self.board.at(move.to, None if shared else side) if each is not card]
        if there and move.to in FIELD:
            hint = f"Move that away first, or put {card.id} elsewhere with a move line"
            raise Mistake(f"{move.to} now holds {self.board.name(there[0].id)}", hint)
        modifiers = () if stays else card.modifiers
        position = None if stays and not move.position else usual_position(move.to, move.position)
        yield ev.CardMoved(card.id, move.to, move.how, named, position, fx.ids_in(move.host)[0] if move.host else None)
        yield from (ev.ModifierEnded(card.id, each.modifier, each.stat) for each in modifiers)

    def _follow(self, card: Card, call: ev.Call) -> Iterator[ev.AnyEvent]:
        """Brings the card to where the call has it."""
        fate, rules = self.judge.fates.get(card.id), self.judge.rules
        if not call.destroyed and fate and not card.on_field:
            side = None if fate.controller == card.printed.owner else fate.controller
            yield from self._move(card, fx.Move(fx.ANY, call.to or fate.origin, "return", card.left_in, side))
            # Only a log says how long a change lasts.
            if card.on_field and format_of(self.match.opened).states_causes:
                yield from restored(self.match.entries, card, fate.event)
        elif call.destroyed and card.on_field:
            missed = [each.verdict for each in self.judge.repairs if each.card == card.id and each.verdict]
            verdict = missed[-1] if missed else CardVerdict("unknown", "", ())
            where = destination(self.board, rules, card, rules.game.usual_pile(card), verdict)
            position = where.position if call.to in (None, where.to) else None
            yield from self._move(card, fx.Move(fx.ANY, call.to or where.to, "destroy", position))
        elif call.to and call.to != card.zone:
            yield from self._move(card, fx.Move(fx.ANY, call.to))
