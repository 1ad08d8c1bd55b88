"""A card's sentences, and which cards their subjects and pronouns mean."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger.cards.signs.reach import Reach, read_reach
from ledger.cards.signs.sign import Does, Sign, When
from ledger.cardtext.ygo_en.words import sentences_of

# No printed sentence comes near this, and it keeps any text quick to read.
_SENTENCE_CHARACTERS = 700
QUOTED = r'"([^"\n]{1,200})"'
FIGHTS = r"(?i)this (?:[\w-]+ ){0,2}card (?:battles|attacks|is attacked|declares)|(?:with|involving) this card"
_BRACKETS = r"\((?:s|[^()]*[^.)])\)|[()]"
# The colon of "● 3 or more:" or "● FIRE:" only says when a bullet applies, and starts no chain link.
_LABEL = r"^● *+(?!If|When|Once|During|At|After|Before|While|You|FLIP)[^:;,]{1,25}: *+(?!You can)"
# A colon that ends "This card gains these effects:" only opens a list.
_LIST = r"(\bgains? [^:;]*\beffects?\b[^:;]*):$"
_CARRIES_ON = r"●|It\b|Its\b|Th(?:at|ose|ey|en|ese)\b|If (?:you|it) do|Also\b|During the End Phase"
_TARGET = r"\b(?:[Tt]arget(?:ing)?|[Ss]elect|[Cc]hoose) ((?:\d|up to|any|as many|cards|monsters)[^;:.]*)"
_CLAUSE = r"[:;●]|, (?:also|then|and if \w+ \w+,|but|and)? ?(?![A-Z«]|or [A-Z«]|and [A-Z«]|except)"
_ITSELF = r"(?i)\s*(?:this (?:[\w-]+ ){0,3}?(?:card|monster|token)|itself)\b(?! points)"
_PRONOUN = r"(?i)\s*(?:(?:it|its|they|them|their|both|that(?! many)|those|these)\b|the (?:target|select|chosen))"


class Sentence(Struct):
    """`text` has «0» for the first quoted name, and no brackets. `target` is the latest phrase that chose a card."""

    printed: str
    text: str
    names: list[str]
    target: str
    activated: bool
    pendulum: bool | None

    def sign(self, does: Does, reach: Reach = Reach(), when: When | None = None) -> Sign:  # noqa: B008
        conditional = bool(re.search(r"(?i)\b(?:if|while|unless|when|during)\b", self.text))
        return Sign(does, self.printed, reach, self.activated, when, conditional, pendulum=self.pendulum)


def sentences_in(text: str, name: str) -> Iterator[Sentence]:
    names: list[str] = []
    pendulum, activated, target = None, False, ""
    for line in text.replace("«", "").replace("»", "").splitlines():
        if line.startswith("["):
            pendulum = "Pendulum" in line
            continue
        for whole in sentences_of(line):
            printed = whole[:_SENTENCE_CHARACTERS]
            plain = _plain(printed, name, names)
            starts = ":" in plain or ";" in plain or (plain.startswith("You can ") and plain[8:12] != "only")
            # An "additional effect" is added to another card's chain link.
            activated = starts or "additional effect" in plain or (activated and bool(re.match(_CARRIES_ON, plain)))
            if ("arget" in plain or "elect" in plain or "hoose" in plain) and (chosen := re.search(_TARGET, plain)):
                target = chosen[1]
            elif starts:
                target = ""
            yield Sentence(printed, plain, names, target, activated, pendulum)


def _plain(text: str, name: str, names: list[str]) -> str:
    """The names that it quotes are added to `names`."""

    def set_aside(quoted: re.Match[str]) -> str:
        names.append(quoted[1])
        return f"«{len(names) - 1}»"

    if '"' in text:
        text = re.sub(QUOTED, set_aside, text)
    if "(" in text or ")" in text:
        text = re.sub(_BRACKETS, "", text)
    if text.startswith("●"):
        text = re.sub(_LABEL, "● ", text)
    if text.endswith(":"):
        text = re.sub(_LIST, r"\1.", text)
    if "attacking «" in text:
        text = re.sub(r"(?<=attacking )«(\d+)»", lambda n: "this card" if names[int(n[1])] == name else n[0], text)
    return text


def meant(phrase: str, before: str, sentence: Sentence) -> Reach:
    """The cards that a phrase means. `before` is the sentence so far, in which a pronoun finds its noun."""
    names = sentence.names
    if re.match(_ITSELF, phrase):
        return Reach("itself")
    if re.search(r"equipped (?:monster|with this)", phrase):
        return Reach("chosen", kinds=("monster",))
    foe = re.match(r"(?i)\s*th(?:at|e) (?:opponent's |attack\w* )?(?:mon|tar)", phrase)
    if foe and re.search(FIGHTS, before + phrase):
        return Reach("chosen" if sentence.target else "foe")
    if not re.match(_PRONOUN, phrase):
        return read_reach(phrase, names)
    if sentence.target:
        return replace(read_reach(sentence.target, names, "chosen"), places=(), stance=None, side=None)
    opening = re.search(r"\b(?:if|when|while|time) (.*)", before, re.I)
    if not opening or re.search(r"[:;].*\b(?:Summon|[Ee]quip)\b|^[^:;]*, [^:;]*\bSummon\b", before):
        return Reach("chosen")
    if re.match(r"\s*its?\b", phrase, re.I) and not re.search(r"\bnegate\b", before, re.I):
        noun = re.split(r"\b(?:is|are|would|attacks|battles|declares|destroys|has)\b|[,:]", opening[1])[0]
        return Reach() if re.match(_PRONOUN, noun) else meant(noun, "", sentence)
    return Reach(kinds=read_reach(" ".join(phrase.split()[:3]), names).kinds)


def subject(sentence: Sentence, verb: int) -> Reach:
    """Whom the verb at that place is about. One that follows "and" shares the subject of the verb before it."""
    before = sentence.text[:verb]
    starts = [0, *(found.end() for found in re.finditer(_CLAUSE, before))]
    for start in reversed(starts):
        phrase = re.sub(r"^.*\b(?:gains?|loses?) [^,]*?\band\b(?=.*\w)", "", before[start:])
        phrase = re.split(r"\b(?:gains?|loses?|cannot|can|is unaffected)\b", phrase)[0]
        phrase = re.sub(
            r"^\s*(?:you can |(?:have|make) |the first (?:\w+ )?times? (?:each turn )?)*", "", phrase, flags=re.I
        )
        if re.search(r"\b(?:monster|card|token|target|it|its|they|them)s?\b|«", phrase, re.I):
            opens = re.match(r"\s*(?:if|when|while) ", phrase, re.I)
            if opens and start != starts[-1]:
                break
            return meant(phrase[opens.end() if opens else 0 :], before[:start], sentence)
    return Reach("itself")
