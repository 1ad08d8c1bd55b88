"""The grammar that the modules of this folder add to.

Japanese has no spaces, so each character is a word, and a pattern is written as it would be printed. A number, and
whatever stands in one of the game's brackets, is a single word.
"""

import re
from collections.abc import Iterator
from typing import Any

from ledger.cardtext.grammar import Build, Grammar, Words
from ledger.events import effects as fx

_WORD = re.compile(r"\d+|「[^「」]*」|\[[^\[\]]*\]|≪[^≪≫]*≫|《[^《》]*》|\S")
# Some lists write quotation marks as a bullet, even in a name.
_QUOTED_AS_A_BULLET = re.compile(r"\s*●(\S*)")
_IN_A_PATTERN = re.compile(r"<[\w-]+>\*?|\.\.\.|\d+|≪[^≫]*≫|《[^》]*》|\S")


class _Unspaced(Grammar):
    def rule(self, name: str, pattern: str, build: Build = lambda value: value) -> None:
        super().rule(name, " ".join(_IN_A_PATTERN.findall(pattern)), build)


JAPANESE = _Unspaced()
rule, reads, table, phrases = JAPANESE.rule, JAPANESE.reads, JAPANESE.table, JAPANESE.phrases

# These stand for cards, or a number, that the text has already spoken of. None of them leaves the reader.
# IT is the object that a verb leaves out.
IT, THAT_ZX, THAT_CARD, CHOSEN = map(fx.Ref, ("it", "that zx", "that card", "chosen"))
THAT_MANY, THE_REST = fx.Outcome("that many"), fx.Outcome("the rest")
# 自分の: those of whichever player the clause is about.
THEIR_OWN = fx.Side(fx.Holder(fx.Ref("doer")))
# The cards that a player has just looked at.
AMONG_THEM = fx.In("among them")


def done(deed: str) -> fx.Ref:
    """The cards that this was last done to, or with "" anything was."""
    return fx.Ref(f"done {deed}")


def words_of(text: str) -> Words:
    return tuple(_WORD.findall(text))


def best(name: str, text: str) -> Any:
    """The likeliest reading of all of this text by that rule, or None."""
    return next(iter(JAPANESE.readings(name, words_of(text), wildcards=False)), None)


def _bracketed(name: str, bracket: str) -> None:
    def read(words: Words, at: int) -> Iterator[tuple[str, int]]:
        if words[at].startswith(bracket) and len(words[at]) > 2:
            yield _QUOTED_AS_A_BULLET.sub(r"“\1”", words[at][1:-1]), at + 1

    JAPANESE.scan(name, read, first=lambda word: word.startswith(bracket))


def _number(words: Words, at: int) -> Iterator[tuple[int, int]]:
    if words[at].isdecimal() and len(words[at]) < 8:
        yield int(words[at]), at + 1


JAPANESE.scan("number", _number, first=str.isdecimal)
_bracketed("name", "「")
_bracketed("tribe", "[")
_bracketed("icon", "≪")
_bracketed("symbol", "《")
