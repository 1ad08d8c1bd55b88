"""When two spellings mean the same card."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar
from unicodedata import normalize

from ledger.events import Printing
from ledger.names import valid_unicode

T = TypeVar("T")
# The Z/X icons that other cards ask about. The others only say what kinds of ability a card has.
ICONS = ("イグニッション", "エヴォルシード")
# The accents of European letters. A dakuten makes another sound, and stays.
_NOT_SPELLING = re.compile(r"[^\w\u3099\u309a]|_")
_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o"} | {kana: kana + 0x60 for kana in range(0x3041, 0x3097)})
# Words that no other language of the game has. "Monster" with a capital is German too.
_ENGLISH = re.compile(
    r"\b(monsters?|Monsters|Tuners|(?i:the|this|that|your?|of|and|with|any|each|can|cannot|must|cards?|effects?|"
    r"destroy|gains?|turn|summon))\b"
)
_QUOTED = re.compile('["„“«「][^"„“”«»「」]*["“”»」]')


def is_english(text: str) -> bool:
    """Quoted names say nothing of the language."""
    rest = _QUOTED.sub("", text)
    return bool(_ENGLISH.search(rest)) or (rest != text and not re.search(r"[^\W\d]", rest))


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """Without case, width, accents, spaces or punctuation, and with hiragana as katakana."""
    plain = normalize("NFKD", valid_unicode(name)).casefold()
    return _NOT_SPELLING.sub("", plain).translate(_LETTERS) or plain.strip()


def named_in_part(said: str, names: Mapping[T, Sequence[str]]) -> list[T]:
    """Those with this in a name, their own first. Whole words come before parts of words: Rat is no Pirate."""
    key = bare(said)
    if not key or key.isdecimal():
        return []
    for fits in (_has_words, lambda name, key: key in bare(name)):
        for languages in (1, None):
            if found := [each for each, own in names.items() if any(fits(name, key) for name in own[:languages])]:
                return found
    return []


def _has_words(name: str, key: str) -> bool:
    words = [bare(word) for word in re.split(r"[\s\-・/]+", name) if re.search(r"\w", word)]
    return any(key in accumulate(words[start:]) for start in range(len(words)))


def spellings(card: Printing) -> set[str]:
    """All that it can be found by, apart from its passcode."""
    return {bare(each) for each in (card.name, card.number, *card.names) if each}


def near(said: str, known: Iterable[str], most: int = 3) -> list[str]:
    """The known bare spellings that were most likely meant: with a slip or two, or else in part."""
    from rapidfuzz import fuzz, process

    key, choices = bare(said), list(known)
    slips = process.extract(key, choices, scorer=fuzz.ratio, score_cutoff=75, limit=most)
    parts = sorted((each for each in choices if key and key in each), key=len)
    close = [each for each, score, _ in slips if score >= slips[0][1] - 5]
    sure = bool(slips) and slips[0][1] >= 88
    return list(dict.fromkeys((*close, *parts) if sure else (*parts, *close)))[:most]
