"""When a changed name is still the same person's."""

import re

from rapidfuzz.distance import OSA

from ledger.names import fold, unaccented


def is_respelling(first: str, second: str) -> bool:
    """A slip of a letter, other accents or spaces, another order of the words, or a name in full."""
    ours, theirs = (re.findall(r"[^\W_]+", unaccented(fold(name))) for name in (first, second))
    # "Player 12" is not "Player 13".
    if not (ours and theirs) or re.findall("[0-9]+", fold(first)) != re.findall("[0-9]+", fold(second)):
        return False
    if "".join(ours) == "".join(theirs) or set(ours) <= set(theirs) or set(theirs) <= set(ours):
        return True
    return len(ours) == len(theirs) and all(map(_is_slip, ours, theirs))


def _is_slip(first: str, second: str) -> bool:
    longest = max(len(first), len(second))
    return OSA.distance(first, second) <= (0 if longest < 3 else 1 if longest < 8 else 2)
