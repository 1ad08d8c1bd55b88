"""Text to lines of words, each line under the one that it is indented beneath."""

import re
import unicodedata

from msgspec import Struct

from ledger import limits
from ledger.errors import Problem, bad_input
from ledger.names import in_plain_characters

_END = r"(?=[\s,，、#＃]|$)"
_TOKEN = re.compile(
    rf"""
    (?P<comment>[\#＃].*)
    | ["“”„＂«](?P<double>.*?)["“”＂»]{_END}
    | ['‘’](?P<single>.*?)['‘’]{_END}
    | [「『](?P<corner>.*?)[」』]
    | (?P<number>[-+−–＋－]?\d{{1,3}}(?:[,，]\d{{3}})+){_END}
    | (?P<mark>[,，、=＝])
    | (?P<word>[^\s,，、=＝\#＃"“”„＂「『]+)
    | (?P<stray>\S)
    """,
    re.VERBOSE,
)
# A card's text has quotation marks of its own, so it runs to the end of the line.
_CARD_TEXT = re.compile(r"""(?i)\s*(text:?(?:\s+pendulum)?)\s+["“”„＂«「](.*?)["“”＂»」](?:\s+[#＃].*|\s*)""")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a\x00"))
# Play may be indented under these for looks.
_HEADINGS = ("turn", "game", "match", "rules", "players")
_PROHIBITIONS = ("cannot banish", "cannot tribute", "cannot target")
_NEVER_UNDER = (*_HEADINGS, "card", "attack")


class Word(Struct, frozen=True):
    text: str
    quoted: bool = False

    @property
    def key(self) -> str:
        """What it is compared by. A quoted word is never a keyword."""
        return "" if self.quoted else self.text.casefold()


class Line(Struct):
    number: int
    indent: int
    words: list[Word]
    under: list["Line"]

    @property
    def keyword(self) -> str:
        first = self.words[0].key.removesuffix(":")
        # "players cannot banish ..." is an ability, and no heading.
        forbids = first == "players" and " ".join(word.key for word in self.words[1:3]) in _PROHIBITIONS
        return "cannot" if forbids else first


def read_lines(text: str, file: str, problems: list[Problem], first: int = 1) -> list[Line]:
    top: list[Line] = []
    above: list[Line] = []
    raws, room = re.split(r"\r{0,9}\n|[\r\u2028\u2029\x85]", text, maxsplit=limits.LOG_LINES), limits.LOG_WORDS
    if any(raws[limits.LOG_LINES :]):
        raise bad_input(file, "", f"it has more than {limits.LOG_LINES:,} lines")
    for number, raw in enumerate(raws, first):
        raw = raw.translate(_INVISIBLE)
        try:
            words = split_words(raw)
        except ValueError as error:
            problems.append(Problem(file, f"line {number}", *error.args))
            continue
        if not words:
            continue
        if (room := room - len(words)) < 0:
            raise bad_input(file, f"line {number}", f"it has more than {limits.LOG_WORDS:,} words")
        margin = raw[: len(raw) - len(raw.lstrip())]
        line = Line(number, len(margin.replace("\u3000", "  ").expandtabs(4)), words, [])
        while above and (above[-1].indent >= line.indent or line.keyword in _NEVER_UNDER):
            above.pop()
        if len(above) >= limits.NESTING:
            problems.append(Problem(file, f"line {number}", "it is indented under too many lines"))
            continue
        (above[-1].under if above else top).append(line)
        if line.keyword not in _HEADINGS:
            above.append(line)
    return top


def split_words(raw: str) -> list[Word]:
    if len(raw) > limits.LINE_CHARACTERS:
        raise ValueError(f"the line is longer than {limits.LINE_CHARACTERS} characters", "Split it")
    if text := _CARD_TEXT.fullmatch(raw):
        return [*map(Word, text[1].split()), Word(unicodedata.normalize("NFC", text[2]).strip(), quoted=True)]
    words = []
    for found in _TOKEN.finditer(raw):
        kind = found.lastgroup
        assert kind
        if kind == "stray":
            raise ValueError("a quotation mark is not closed", 'Write a name as "Like This", with a space after it')
        if kind in ("double", "single", "corner"):
            words.append(Word(unicodedata.normalize("NFC", found[kind]).strip(), quoted=True))
        elif kind != "comment":
            plain = in_plain_characters(found[kind])
            words.append(Word(plain.replace(",", "") if kind == "number" else plain))
    return words
