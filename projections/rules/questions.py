"""What a card's text asks that no board shows, and the line of a log that would answer it."""

from ledger.events import effects as fx
from projections.model.board import Board
from projections.model.card import Card
from projections.rules.outlook import outlook_of

NAME_THE_CARDS = " (name the cards that it picked, with on or choosing)"


def with_questions(board: Board, card: Card, text: str) -> str:
    """A player's view shows these words as they are, so they name no card."""
    outlook = outlook_of(board, card.id)
    effects = [each for each in card.effects if each.text == text]
    if any(outlook.holds(each) is None for each in fx.find(fx.PlayerIs, effects)):
        return f"{text} (name its player's Player card, with a has line)"
    if not (questions := [each for each in fx.questions_of(effects) if card.answer_to(each) is None]):
        return text
    asks = " and ".join(f'"{each}"' for each in questions)
    return f"{text} (it asks: {asks}; say so with a line above the play: answer CARD yes, or answer CARD no)"
