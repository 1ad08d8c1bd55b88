"""The signs that a card changes ATK or DEF."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ledger.cards.signs.reach import Reach
from ledger.cards.signs.sentences import Sentence, meant, subject
from ledger.cards.signs.sign import Sign

_STATS = r"(?:ATK|DEF)(?:(?:/| and | or )(?:ATK|DEF))?"
_GAINS = (
    rf"\b([Gg]ains?|[Ll]oses?|gives (?:it|that \w+)) (?:exactly |an additional )?"
    rf"(\d{{1,5}} )?(?:that \w+ )?({_STATS})"
)
_INCREASES = rf"\b([Ii]ncrease|[Dd]ecrease|[Rr]educe) ([^.]{{0,60}}?)({_STATS})(?: of (.{{1,80}}?))? by (\d{{1,5}})?"
_BECOMES = (
    rf"({_STATS})(?: of (.{{1,80}}?))? (?:each |will )?"
    r"(?:becomes?|(?:is|are) (?:halved|doubled|equal|each|\w+creased))\b"
)
_MAKES = rf"\b(?:[Dd]ouble|[Hh]alve|[Ss]witch|[Cc]hange|[Mm]ake) ([^,;]{{0,40}}?)({_STATS})(?: of ([^,;.]+))?"


def figures(sentence: Sentence) -> Iterator[Sign]:
    text = sentence.text

    def changes(found: re.Match[str], stats: str, reach: Reach, number: str | None = None) -> Iterator[Sign]:
        amount = int(number) * (-1 if found[1][0] in "LlDdRr" else 1) if number else None
        each = bool(re.search(r"[Ff]or (?:each|every)\b| x |[Ee]ach time|[Dd]uring each", text))
        if "ATK" in stats:
            yield replace(sentence.sign("atk", reach), amount=amount, each=each)
        if "DEF" in stats:
            yield replace(sentence.sign("def", reach), amount=amount, each=each)

    for found in re.finditer(_GAINS, text):
        reach = Reach("chosen") if found[1].startswith("gives") else subject(sentence, found.start())
        yield from changes(found, found[3], reach, found[2])
        if second := re.match(r" and (\d{1,5}) (ATK|DEF)", text[found.end() :]):
            yield from changes(found, second[2], reach, second[1])
    for found in re.finditer(_INCREASES, text):
        yield from changes(found, found[3], meant(found[4] or found[2], text[: found.start()], sentence), found[5])
    for found in re.finditer(_BECOMES, text):
        reach = meant(found[2], text[: found.start()], sentence) if found[2] else subject(sentence, found.start())
        yield from changes(found, found[1], reach)
    for found in re.finditer(_MAKES, text):
        yield from changes(found, found[2], meant(found[3] or found[1], text[: found.start()], sentence))
