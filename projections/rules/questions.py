"""What a log could add to settle a doubt. A player's view shows these words as they are, so they name no card."""

from ledger.events import effects as fx
from projections.model.board import Board
from projections.model.card import Card
from projections.rules.outlook import outlook_of

NAME_THE_CARDS = "Name the cards that it picked, with on or choosing."
NAME_THE_SHARES = "Say how its damage was distributed, like: on CARD=1500, CARD=4500"
SPARE_CARD = "As it was read, it does not pick every card that the line names."


def question_on(board: Board, card: Card, text: str) -> str:
    """What that text of the card asks, if no board shows it."""
    outlook = outlook_of(board, card.id)
    effects = [each for each in card.effects if each.text == text]
    if any(outlook.holds(each) is None for each in fx.find(fx.PlayerIs, effects)):
        return "Name its player's Player card, with a has line."
    if fx.In("dynamis") in fx.parts_of(effects) and outlook.undecided(fx.both(fx.In("dynamis"), fx.FACE_UP)):
        return "Say whether each card in Dynamis is face-up or face-down, like: in dynamis face-up"
    if not (questions := [each for each in fx.questions_of(effects) if card.answer_to(each) is None]):
        return ""
    # An unread condition is quoted only as it is printed, and the English grammar keeps no more than its stems.
    unread = {each.words for each in fx.find(fx.UnknownCondition, effects) if each.words.isascii()}
    asked = " and ".join(fx.distinct("its condition" if each in unread else f'"{each}"' for each in questions))
    return f"It asks whether this is so: {asked}. Put a line above the play: answer CARD yes (or no), naming this card."
