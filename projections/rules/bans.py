"""The moves that a card's text can forbid."""

from projections.model.board import Board
from projections.model.card import Card
from projections.rules.abilities import forbidden

_CAN_BE_BANNED = ("banish", "tribute", "target")


def banned(board: Board, card: Card, how: str, player: int | None, source: Card | None = None) -> str | None:
    """Whose ability forbids this kind of move."""
    what = {"banish-briefly": "banish"}.get(how, how)
    ban = forbidden(board, card, what, player, source) if what in _CAN_BE_BANNED else None
    return ban.whose(card) if ban else None


def banned_as_a_cost(board: Board, card: Card, how: str, player: int, paid_for: Card | None) -> bool:
    """A ban on what effects do leaves costs alone. But a card can limit what is paid for its own effects."""
    ban = forbidden(board, card, how, player, paid_for) if how in _CAN_BE_BANNED else None
    is_its_own = ban and paid_for and ban.index < 0 and ban.source.printed.name == paid_for.printed.name
    return bool(is_its_own or banned(board, card, how, player))
