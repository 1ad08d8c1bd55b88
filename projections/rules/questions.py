"""What a card's text asks that no board shows, and the line of a log that would answer it."""

from ledger.events import effects as fx
from projections.model.board import Board
from projections.model.card import Card
from projections.rules.outlook import outlook_of


def with_questions(board: Board, card: Card, text: str) -> str:
    """A player's view shows these words as they are, so they name no card."""
    outlook = outlook_of(board, card.id)
    effects = [each for each in card.effects if each.text == text]
    asked = [
        each
        for each in fx.find(fx.PlayerIs | fx.Question | fx.UnknownCondition, effects)
        if outlook.holds(each) is None
    ]
    if any(isinstance(each, fx.PlayerIs) for each in asked):
        return f"{text} (name its player's Player card, with a has line)"
    questions = " and ".join(
        f'"{words}"' for words in fx.distinct(getattr(each, "words", "") for each in asked) if words
    )
    return (
        f"{text} (say whether {questions} is so, with a line above it: answer CARD yes, or no)" if questions else text
    )
