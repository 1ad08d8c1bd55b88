"""When two spellings mean the same name, and how a name is shown."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from unicodedata import normalize

_NUMBERED = re.compile(r"(?:round|rd|r|table|t|ラウンド|テーブル|第)? ?[.#]? ?0*([0-9]{1,9})(?:[.,]0+)?(?:回戦|番?卓)?")
# With how many players are left in each.
_LAST_ROUNDS = (("quarter", 8), ("準々決勝", 8), ("semi", 4), ("準決勝", 4), ("final", 2), ("決勝", 2))
_LOOK_ALIKES = str.maketrans("−–—‐‑、’", "-----,'")


def valid_unicode(text: str) -> str:
    """The text with any lone surrogate replaced. File names and terminals can hold those, and the store cannot."""
    return text.encode(errors="replace").decode()


def in_plain_characters(text: str) -> str:
    """The text in ordinary width (not Ｋａｉ or ｶｲ), with the keyboard's own dash, comma and apostrophe."""
    return text if text.isascii() else normalize("NFKC", valid_unicode(text)).translate(_LOOK_ALIKES)


def fold(text: str) -> str:
    """The form in which names, ids and tags are compared: plain, without letter case or spare spaces."""
    return " ".join(in_plain_characters(text).casefold().split())


def without_team(name: str) -> str:
    """The folded name without its team. Bracket sites write the team first, as in "TeamX | Kai"."""
    return fold(name).rpartition(" | ")[2]


def unaccented(name: str) -> str:
    """The name without accents. A Japanese voicing mark stays joined to its kana, so that カ does not match ガ."""
    return normalize("NFC", re.sub("[\u0300-\u036f]", "", normalize("NFD", name)))


def numbered(text: str) -> str:
    """The usual form of a round or a table: "Round 03", "R3" and "3.0" are all "3". "Top 8" stays as it is."""
    found = _NUMBERED.fullmatch(fold(text))
    return found[1] if found else " ".join(text.split())


def in_order(text: str | None) -> tuple[bool, bool, int, str]:
    """A sort key: round 2 comes before round 10, and those before "Top 8", "Top 4", "Semi-final" and "Final"."""
    text = fold(text or "")
    if text.isdecimal() and len(text) < 10:
        return False, False, int(text), ""
    cut = re.fullmatch(r"(?:top|last|round of) ?([0-9]{1,4})", text)
    left = int(cut[1]) if cut else next((number for word, number in _LAST_ROUNDS if word in text), 0)
    return True, bool(left), -left, text


def player_name(players: Sequence[str], seat: int) -> str:
    """The name to show for a seat, even where a replay's names are empty or equal."""
    name = players[seat]
    if not name:
        return f"Player {seat + 1}"
    return f"{name} (seat {seat})" if name == players[1 - seat] else name


def player_names(players: Sequence[str]) -> tuple[str, str]:
    return player_name(players, 0), player_name(players, 1)


def words(slug: str) -> str:
    """A stored word, such as "head-judge", as it is shown to people."""
    return slug.replace("-", " ")


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_key = {fold(each): each for each in known}
    found = get_close_matches(fold(word), list(by_key), 1, cutoff)
    return by_key[found[0]] if found else None
