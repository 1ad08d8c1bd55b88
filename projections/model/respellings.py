"""When a changed name may still be the same person's."""

import re
from functools import lru_cache

from ledger.names import fold, unaccented


def letters(name: str) -> str:
    """The name's letters alone, so that names which differ only in accents, spaces or punctuation are equal."""
    return "".join(_words(name)[0]) or name


def is_respelling(first: str, second: str) -> bool:
    """Whether two names differ only by a slipped letter, accents, spaces or word order, or one is the other in full."""
    (ours, our_digits), (theirs, their_digits) = _words(first), _words(second)
    # "Player 12" is not "Player 13".
    if not (ours and theirs) or our_digits != their_digits:
        return False
    if "".join(ours) == "".join(theirs) or set(ours) <= set(theirs) or set(theirs) <= set(ours):
        return True
    return len(ours) == len(theirs) and all(map(_is_slip, ours, theirs))


@lru_cache(maxsize=10_000)
def _words(name: str) -> tuple[list[str], list[str]]:
    return re.findall(r"[^\W_]+", unaccented(fold(name))), re.findall("[0-9]+", fold(name))


def _is_slip(first: str, second: str) -> bool:
    # It is slow to load, and most audits compare no names.
    from rapidfuzz.distance import OSA

    longest = max(len(first), len(second))
    return OSA.distance(first, second) <= (0 if longest < 3 else 1 if longest < 8 else 2)
