"""When two spellings mean the same name."""

import re
from unicodedata import normalize

_NUMBERED = re.compile(r"(?:round|rd|r|table|t|ラウンド|テーブル|第)? ?[.#]? ?0*([0-9]{1,9})(?:[.,]0+)?(?:回戦|番?卓)?")


def fold(text: str) -> str:
    """The text without its letter case, its width (Ｋａｉ, ｶｲ) and its spare spaces."""
    if not text.isascii():
        text = normalize("NFKC", text.encode(errors="replace").decode()).replace("’", "'")
    return " ".join(text.casefold().split())


def numbered(text: str) -> str:
    """A round or a table: "Round 03", "R3" and "3.0" are all "3". "Top 8" stays as it is."""
    found = _NUMBERED.fullmatch(fold(text))
    return found[1] if found else " ".join(text.split())
