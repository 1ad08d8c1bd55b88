"""How a mistake names a card."""

from projections.model.card import Card


def name_of(card: Card) -> str:
    """The card's name without its id, because a floor call also shows the message and has no notation."""
    return card.printed.name or card.id
