"""When two spellings mean the same name, and how a name is shown."""

import re
from collections.abc import Sequence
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


def player_name(players: Sequence[str], seat: int) -> str:
    """A replay's names can be empty or equal."""
    name = players[seat]
    if not name:
        return f"Player {seat + 1}"
    return f"{name} (seat {seat})" if name == players[1 - seat] else name


def player_names(players: Sequence[str]) -> tuple[str, str]:
    return player_name(players, 0), player_name(players, 1)


def words(slug: str) -> str:
    """A stored word, such as "head-judge", for people."""
    return slug.replace("-", " ")
