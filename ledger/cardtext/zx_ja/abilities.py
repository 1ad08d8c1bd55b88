"""Cuts a text into its abilities, and an ability into its labelled parts."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from msgspec import Struct

_KINDS = "常|自|起|イベント|S"
# People type the marks with whatever brackets they have.
_OTHER_BRACKETS = re.compile(f"(?:【|《|<<|\\[)({_KINDS})(?:】|》|>>|\\])")
# A mark begins an ability, unless it is the name of a kind of ability inside a sentence.
_MARK = re.compile(f"≪({_KINDS})≫(?!能力|[をかとの]|アイコン)")
# Such a heading is a condition of all the abilities after it.
_HEADING = re.compile(
    r"(?:≪(?:レベル能力[^≫]*|○|〇|ゼロオプティマ|サマーボルテージ|シンパシー|杖|ゼクステンドドライブ)≫)+"
)
_MOST_QUOTES = 12
_BRACKETS = {"(": ")", "“": "”", "「": "」"}
# Other ways in which lists and people write the same thing.
_SPELLINGS = {
    "[【《]((?:自分|相手)?ターン\\d?)[≫】》]": r"≪\1≫",
    "《プレイヤー》(?=《)": "【P】",
    "(?<=\\d)体": "枚",
    "〜": "~",
    "【スリープ】": "≪スリープ≫",
    "一番": "1番",
    "代わりに": "かわりに",
    '["”](≪[^"“”]*)["”](?=[をか以と])': r"“\1”",
    '"(≪[^"]*)"': r"“\1”",
}
_LABEL = re.compile("【(P|有効|誘発|コスト|効果)】")


class Printed(Struct, frozen=True):
    """One ability, or a heading if it has no `mark`."""

    mark: str
    text: str


def tidied(text: str) -> str:
    text = _OTHER_BRACKETS.sub(r"≪\1≫", normalize("NFKC", text).replace("−", "-"))
    for written, meant in _SPELLINGS.items():
        text = re.sub(written, meant, text)
    return text


def _outside_brackets(text: str) -> Iterator[int]:
    closing: list[str] = []
    for at, character in enumerate(text):
        if closing and character == closing[-1]:
            closing.pop()
        elif character in _BRACKETS:
            closing.append(_BRACKETS[character])
        elif not closing:
            yield at


def abilities_of(text: str) -> list[Printed]:
    """What stands before the first mark is given too, with the mark "?"."""
    starts: dict[int, str] = {0: "?"}
    within = 0
    for at in (at for at in _outside_brackets(text) if text[at] == "≪"):
        if at >= within and (found := _MARK.match(text, at) or _HEADING.match(text, at)):
            starts[at], within = found[1] if found.re is _MARK else "", found.end()
    ends = [*list(starts)[1:], len(text)]
    pieces = (Printed(mark, text[start:end].strip()) for (start, mark), end in zip(starts.items(), ends, strict=True))
    return [each for each in pieces if each.text]


def without(text: str, bracket: str, leaving: str = "") -> tuple[str, list[str]]:
    """The text without what stands in such brackets, and those pieces."""
    kept, pieces, depth = "", [], 0
    # A name is taken whole, as it can have such brackets in it.
    for word in re.findall("「[^「」]*」|.", text, re.S):
        depth += word == bracket
        if word == bracket and depth == 1:
            pieces.append("")
            kept += leaving
        elif word == _BRACKETS[bracket] and depth == 1:
            depth = 0
        elif depth:
            pieces[-1] += word
            depth -= word == _BRACKETS[bracket]
        else:
            kept += word
    return kept, pieces


def with_quotes_numbered(text: str) -> tuple[str, list[str]]:
    """The text with 〔0〕, 〔1〕 and so on where its quoted abilities are spoken of, and those abilities."""
    quotes: list[str] = []

    def numbered(words: str) -> str:
        kept, pieces = without(words, "“", leaving="\0")
        for piece in pieces:
            # Lists write some bullets as quotations.
            if piece.endswith(("。", "”")) and not piece.startswith("≪") and piece.count("“") < _MOST_QUOTES:
                kept = kept.replace("\0", "●" + numbered(piece), 1)
            else:
                kept = kept.replace("\0", f"〔{len(quotes)}〕", 1)
                quotes.append(piece)
        return kept

    return re.sub(r"以下の能力(を[^〔●]*。)((?:〔\d+〕)+)", r"\2\1", numbered(text.replace("\0", ""))), quotes


def parts_of(text: str) -> dict[str, str]:
    """By their labels. What stands before the first label is under "". Older cards have none, and a cost in 〈〉."""
    first, *rest = _LABEL.split(re.sub("^〈(.*?)〉", r"【コスト】\1【効果】", text))
    parts = {"": first}
    for label, part in zip(rest[::2], rest[1::2], strict=True):
        parts[label] = parts.get(label, "") + part
    return parts
