"""Reads a Z/X card's Japanese text. Start at `reader`.

`abilities` cuts a text into abilities, `timing` tells when each can be used, and `sentences` joins its clauses, with
`joints` and `pronouns`. The grammar's rules are in `cards`, `picks`, `amounts`, `conditions` and `triggers` for
phrases, and in `verbs` and `standing` for clauses. `bearings` tells how far words that were not understood could reach.
"""

import re

from ledger.events import Printing
from ledger.events.effects import Effect

_HIRAGANA = re.compile("[ぁ-ん]")
_KEYWORDS_ALONE = re.compile(r"(\W+(常|自|S|Ｓ)\W+(絶界|[ァ-ヶー]+[\d∞]?))+\W*(【(P|Ｐ|有効)】.*)?", re.DOTALL)


def is_japanese(text: str) -> bool:
    """Chinese lists keep some names in katakana, so those do not tell."""
    words = re.sub("「.*?」", "", text)
    return len(_HIRAGANA.findall(words)) > len(words) // 20 or bool(_KEYWORDS_ALONE.fullmatch(text[:60]))


def read_card(card: Printing) -> tuple[Effect, ...]:
    # The grammar takes a while to load, and most commands read no text.
    from ledger.cardtext.zx_ja import reader

    return reader.read_card(card)
