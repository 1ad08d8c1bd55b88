"""A card's signs, deed by deed."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

from ledger.cards.signs.destruction import destruction, protection
from ledger.cards.signs.figures import figures
from ledger.cards.signs.reach import Reach
from ledger.cards.signs.sentences import QUOTED, Sentence, meant, sentences_in, subject
from ledger.cards.signs.sign import Does, Sign
from ledger.events import Printing

# No printed card comes near this, and it keeps any text quick to read.
_TEXT_CHARACTERS = 3000
# "Monster" with a capital is German too.
_ENGLISH = r"\b(?:monsters?|Monster\(?s|(?i:the|this|your?|cards?|destroy(?:ed)?|draw|gains?|inflict|cannot))\b"


class Signs:
    """One card's. Each deed is looked for only when it is asked for, as an audit must be quick."""

    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text[:_TEXT_CHARACTERS], name
        self._found: dict[Does, tuple[Sign, ...]] = {}

    def of(self, does: Does) -> tuple[Sign, ...]:
        if (found := self._found.get(does)) is None:
            word, read = _READERS[does]
            fitting = (each for each in self.sentences if word in each.text) if word in self._text else ()
            found = self._found[does] = tuple(sign for each in fitting for sign in read(each) if sign.does == does)
        return found

    @property
    def never_destroys(self) -> bool:
        return not (self.of("destroys") or self.of("destroys-instead") or self.of("copies"))

    @cached_property
    def sentences(self) -> list[Sentence]:
        return list(sentences_in(self._text, self._name))


def signs_of_card(card: Printing) -> Signs | None:
    text = effect_text(card)
    return None if text is None else signs_of(text, card.name)


def effect_text(card: Printing) -> str | None:
    """None if its text is missing, or is not in English."""
    text = "" if card.kind in ("monster", "pendulum", "token") and "Normal" in card.types else card.text
    whole = f"{card.pendulum_text} {text}" if card.pendulum_text else text
    if not card.kind or (card.kind != "token" and "Effect" in card.types and not whole):
        return None
    if whole and not re.search(_ENGLISH, re.sub(QUOTED, "", whole)):
        return None
    return f"[Pendulum Effect]\n{card.pendulum_text}\n[Monster Effect]\n{text}" if card.pendulum_text else text


@lru_cache(maxsize=20_000)
def signs_of(text: str, name: str = "") -> Signs:
    """`name` is the card's own, which older texts use in place of "this card"."""
    return Signs(text, name)


def _attacker(sentence: Sentence) -> Reach:
    text = sentence.text
    if found := re.search(
        r"\b(?:if|when|between) ([^,;:]{1,90}?(?:, [A-Zo][^,;:]*?)*) (?:attacks?|battles|and a)\b", text, re.I
    ):
        return meant(found[1], text[: found.start()], sentence)
    verb = re.search(r"inflicts? (?:\w+ )?piercing", text)
    return subject(sentence, verb.start()) if verb else Reach()


def _piercing(sentence: Sentence) -> Iterator[Sign]:
    if re.search("[Pp]iercing|inflict the difference", sentence.text):
        yield sentence.sign("pierces", _attacker(sentence))


def _rewriting(sentence: Sentence) -> Iterator[Sign]:
    """Its reach has the side of the player who then destroys, as the rewritten effect's user sees it."""
    if found := re.search(r'effects? becomes? "([^"]*?)[Dd]estroy', sentence.printed):
        yield sentence.sign("rewrites", Reach(side="opponent" if found[1].endswith("opponent ") else "own"))


_Reader = Callable[[Sentence], Iterator[Sign]]


def _worded(does: Does, *wordings: str) -> _Reader:
    """For a deed that is only ever an excuse for something, so that its reach is not read."""
    pattern = "(?i)" + "|".join(wordings)

    def read(sentence: Sentence) -> Iterator[Sign]:
        if re.search(pattern, sentence.printed):
            yield sentence.sign(does)

    return read


_AFTER_BATTLE, _REMOVE = r"(?:after damage calc|end of \w+ Damage Step)", "(?:banish|send|return|shuffle|remove)"
# Each deed, with letters that a sentence cannot say it without, and its reader.
_READERS: dict[Does, tuple[str, _Reader]] = {
    "destroys": ("estroy", destruction),
    "destroys-instead": ("instead", destruction),
    "protects": ("destroyed", protection),
    "protects-from-effects": ("destroyed", protection),
    "pierces": ("amage", _piercing),
    "atk": ("ATK", figures),
    "def": ("DEF", figures),
    "battle-damage": (
        "amage",
        _worded(
            "battle-damage",
            r"\b(?:no|any|the|all|that|double|half) (?:further )?battle damage|\b(?:no|any|all) (?:further )?damage",
            r"(?:not|neither player) (?:takes?|inflicts?) (?:battle )?damage|damage from (?:that|this|the) battle",
            r"(?:battle )?damage (?!step|calc)[^:]*(?:instead|halved|doubled|becomes)|battle damage[^:]*also takes",
        ),
    ),
    "battle-figures": (
        "",
        _worded(
            "battle-figures",
            # An attack from Defense Position shows on the board, so the words that go with it are no lead.
            r"^(?!If it does|If they do|.*attacks? while in).*"
            r"\b(?:appl(?:y|ies)|uses?|using)\b[^,;]{0,50}\b(?:ATK|DEF)\b"
            r"[^;]{0,40}(?:damage calc|battle)",
            r"damage calculation[^:;]{0,40}\bus(?:e|ing)\b[^,;]{0,40}\b(?:ATK|DEF)\b",
            r"treated as (?:being )?destroyed by battle",
        ),
    ),
    "removes": (
        "amage",
        _worded("removes", f"{_REMOVE}[^:;]{{0,80}}{_AFTER_BATTLE}", f"{_AFTER_BATTLE}[^:]{{0,80}}{_REMOVE}"),
    ),
    "banishes-instead": (
        "",
        _worded("banishes-instead", r"(?:banished|removed from play|banish \w+) instead|banish it when it leaves"),
    ),
    "limits": ("only", _worded("limits", r"(?:can only|only be able to) (?:control|be) (?:1|one)\b|can control only")),
    "copies": (
        "effect",
        _worded(
            "copies",
            r"effects? becomes? th|replace this effect|same (?:original )?effects",
            r"(?:gains?|apply) (?:that|those|its) [\w' ]{0,25}effects?\b",
        ),
    ),
    "rewrites": ("become", _rewriting),
}
