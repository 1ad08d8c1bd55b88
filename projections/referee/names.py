"""How a mistake names a card."""

from projections.model.card import Card


def name_of(card: Card) -> str:
    """For a mistake's cause, which a floor call shows too. Ids and other notation belong in its suggestion."""
    return card.printed.name or card.id
