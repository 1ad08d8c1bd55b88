"""A judge's call on a card's fate, whether it was typed or chosen from a form's lists."""

from itertools import takewhile

from ledger import events as ev
from ledger.errors import Refused
from ledger.events.words import FIELD, MONSTER_ZONES
from ledger.messages import Needs
from ledger.readers.notation import Scope
from projections.desk.acts import typed
from projections.desk.officiating.typed_notation import scope_at, spoken_call
from projections.formats.registry import format_of
from projections.model import wording
from projections.model.related_events import action_of
from projections.reports.snapshot import board_after, board_at


def call_on(match: ev.Match, event: int, given: str | ev.Call) -> tuple[str, ev.Call | None]:
    """Its words, and the call itself. Typed words that are no call give None."""
    call: ev.Call | None
    if isinstance(given, ev.Call):
        after = action_of(match.entries, event)[-1]
        check_names(scope_at(match.entries, after), call := given)
        board = board_after(match, after)
        text = f"{board.name(call.card)} {wording.call(board, call)}"
    else:
        call = spoken_call(match, event, text := typed(given, "the call"))
    if call and not format_of(match.opened).written and (why := _impossible(match, event, call)):
        raise Refused(f"that cannot be what happened at event {event}: {why}. Check the event's number")
    return text, call


def check_names(scope: Scope, call: ev.Call) -> None:
    cards = {each.card for each in scope.cards.values()}
    if call.card not in cards:
        raise Refused("choose a card of this game", Needs("card"))
    if not cards.issuperset(call.sources):
        raise Refused("choose a card of this game", Needs("source"))
    if call.to and call.to not in scope.vocabulary.places.values():
        raise Refused("choose a place of this game", Needs("place"))


def _impossible(match: ev.Match, event: int, call: ev.Call) -> str | None:
    """A ruling on a replay becomes the verdict, so a slip in its event number must not get through."""
    entries, action = match.entries, action_of(match.entries, event)
    moves = [n for n in action if isinstance(move := entries[n - 1].event, ev.CardMoved) and move.card == call.card]
    before, after = (
        next((card for card in board_at(match, number).cards if card.id == call.card), None)
        for number in (max(action[0] - 1, 1), action[-1])
    )
    if not call.destroyed:
        return None
    if format_of(match.opened).moved_by_hand and (not moves or (after and after.place in FIELD)):
        return "the card does not leave its place for a pile there"
    if "battle" not in call.by or not moves:
        return None
    turn = takewhile(lambda each: not isinstance(each, ev.TurnStarted), (e.event for e in reversed(entries[:event])))
    battles = ({each.attacker, each.target} for each in turn if isinstance(each, ev.AttackDeclared))
    if before is None or before.place not in MONSTER_ZONES or not any({call.card, *call.sources} <= b for b in battles):
        return "the record has no such battle in that turn"
    return None
