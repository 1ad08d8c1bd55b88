"""Reads a Yu-Gi-Oh! card's English text. Start at `reader`.

The grammar's rules are in these modules:

- phrases: `measures`, `qualities`, `zones`, `references`, `cards`, `amounts`, `conditions` and `history`;
- what is continuous: `clauses`, `bullets`, `figures`, `protection`, `damage`, `presence` and `permissions`;
- what sets an effect off: `triggers`, `activations`, `moments` and `heads`;
- what it does: `choices`, `moves`, `summons`, `equips`, `actors`, `verbs`, `timing`, `joints` and `steps`;
- what kind a sentence is: `sentences`.
"""

from ledger.cardtext.ygo_en.excerpts import Excerpt
from ledger.events import Printing
from ledger.events.effects import Effect


def read_card(card: Printing, only: Excerpt | None = None) -> tuple[Effect, ...]:
    """An excerpt is quicker to read, but its effects are numbered among themselves, and may lack their limits."""
    # The grammar takes a while to load, and most commands read no text.
    from ledger.cardtext.ygo_en import reader

    return reader.read_card(card, only)
