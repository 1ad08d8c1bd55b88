"""Reads a Yu-Gi-Oh! card's English text. Start at `reader`.

The grammar's rules are in `cards`, `amounts` and `conditions` for phrases; in `clauses`, `bullets`, `figures`,
`protection`, `damage`, `presence` and `permissions` for what is continuous; in `triggers`, `heads`, `choices`, `moves`,
`verbs` and `steps` for what is activated; and in `sentences` for what kind a sentence is.
"""

# Each of these adds its rules to the grammar as it is imported.
from ledger.cardtext.ygo_en import damage, figures, moves, permissions, presence, protection, triggers, verbs
from ledger.cardtext.ygo_en.reader import read_card

__all__ = ["damage", "figures", "moves", "permissions", "presence", "protection", "read_card", "triggers", "verbs"]
