"""How a card's effects were understood, in a judge's words. They are made from the model, never from the card's text.

Start at `effects`. Each module gives the words for one family of nodes, in the table of `voice`.
"""

from projections.reports.effect_words import abilities, amounts, conditions, selectors, steps, triggers
from projections.reports.effect_words.effects import Reading, readings

__all__ = ["Reading", "abilities", "amounts", "conditions", "readings", "selectors", "steps", "triggers"]
