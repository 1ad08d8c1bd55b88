"""Reads a Z/X card's Japanese text. Start at `reader`.

`abilities` cuts a text into abilities, and `sentences` joins the clauses of each. The grammar's rules are in `cards`,
`amounts`, `conditions` and `triggers` for phrases, and in `verbs` and `standing` for clauses.
"""

import re

from ledger.events import Printing
from ledger.events.effects import Effect

_HIRAGANA_OR_A_MARK = re.compile("[ぁ-ん≪]")


def is_japanese(text: str) -> bool:
    """Chinese lists keep some names in katakana, so those do not tell."""
    return len(_HIRAGANA_OR_A_MARK.findall(re.sub("「.*?」", "", text))) > len(text) // 20


def read_card(card: Printing) -> tuple[Effect, ...]:
    # The grammar takes a while to load, and most commands read no text.
    from ledger.cardtext.zx_ja import reader

    return reader.read_card(card)
