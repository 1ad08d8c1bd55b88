"""The cards that each player was seen to use."""

from msgspec import Struct

from ledger import events as ev
from projections.formats.registry import format_of
from projections.model.card import HIDDEN, CardRef
from projections.model.line_of_play import in_force
from projections.reports.snapshot import named_board
from projections.reports.views import View

_USES = (ev.Activated, ev.EffectStarted)
_PLACES = (ev.CardDeclared, ev.CardMoved, ev.PositionChanged)
# Only these events change what can be seen, so no others are applied to the board.
_NEEDED = frozenset((*_USES, *_PLACES, ev.MatchOpened, ev.GameStarted, ev.TurnStarted, ev.Revealed))


class CardUse(Struct):
    """One player's cards of one name, in one game. `event` and `turn` are when the first was seen."""

    game: int
    player: int
    card: CardRef
    event: int
    turn: int
    copies: int = 0


def cards_used(match: ev.Match, view: View | None = None) -> list[CardUse]:
    """The cards that were on the field or activated, by their owners. A Set card counts once the viewer sees it."""
    board, written = named_board(match, view), format_of(match.opened).written
    uses: dict[tuple[int, int, str], CardUse] = {}
    counted: set[tuple[int, str]] = set()
    for number, entry in in_force(match.entries):
        if type(event := entry.event) not in _NEEDED:
            continue
        was_on_field = isinstance(event, ev.CardMoved) and board.cards[event.card].on_field
        board.apply(number, event)
        if not isinstance(event, (*_USES, *_PLACES)) or (board.game, event.card) in counted:
            continue
        card = board.cards[event.card]
        known = written or card.printed.name or card.printed.code
        in_use = card.on_field or was_on_field or isinstance(event, _USES)
        if known and in_use and (ref := board.ref(card.id)) != HIDDEN:
            counted.add((board.game, card.id))
            owner = card.printed.owner
            uses.setdefault(
                (board.game, owner, ref.name), CardUse(board.game, owner, ref, number, board.turn)
            ).copies += 1
    return sorted(uses.values(), key=lambda use: (use.game, use.player, use.event))
