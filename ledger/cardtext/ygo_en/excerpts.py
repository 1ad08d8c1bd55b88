"""Picks the sentences of a text that a question needs, so that the grammar is spared the others."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ledger.cardtext.ygo_en.words import BULLET, MOST_CHARACTERS, sentences_of
from ledger.events import Printing
from ledger.events.effects import Bearing

# Which sentences of a Pendulum Effect, and which of the main text.
Excerpt = tuple[tuple[int, ...], tuple[int, ...]]

# A sentence cannot bear on it without one of these runs of letters, and, once it is in lower case, that pattern.
_CUES: dict[Bearing, tuple[tuple[str, ...], str]] = {
    "destruction": (
        ("estroy",),
        r"destroy(?<!would destroy)(?<!cannot destroy)(?:ing|s(?= \d| all))?\b"
        r"|destroyed(?<!be destroyed)(?= during| at| after| if| immediately|\W*$|, also)|will be destroyed",
    ),
    "substitution": (("instead",), "would be|is destroyed"),
    "battle": (("destroyed",), "(?:be|not|never|or) destroyed"),
    "figures": (
        ("ATK", "DEF"),
        "gain|lose|crease|reduce|become|double|halve|switch|change|make|give|(?:atk|def)(?: of .*)? (?:is|are) ",
    ),
    "calculation": (("ATK", "DEF", "treated"), r"\b(?:appl|us[ei])[^;]*\b(?:atk|def)\b|treated as \w* ?destroyed"),
    "battle-damage": (("amage",), "damage(?! step| calculation)"),
    "removal": (("amage",), "damage (?:step|calculation)"),
    "destination": (("instead", "when it leaves"), ""),
    "permission": (("only",), "only (?:control|be)|control only"),
    "copying": (("effect",), "effects? become|replace this|same (?:original )?effect|(?:gains?|apply) (?:th[ao]|its)"),
    "traits": (("always treated as", "name becomes", "name is treated"), ""),
}
_POINTS_BACK = r"(?i)\b(?:it|its|they|them|their|that|those|these|then|also|this (?:turn|way)|the \w+ed|the target)\b"


def _has_any(text: str, runs: tuple[str, ...]) -> bool:
    return any(map(text.__contains__, runs))


@lru_cache(maxsize=4096)
def _sentences(text: str) -> list[str]:
    return sentences_of(text[:MOST_CHARACTERS])


def is_marked(sentence: str) -> bool:
    """Its punctuation shows that it begins an activated effect. A bullet's colon may only end its label."""
    return ";" in sentence or (":" in sentence[:-1] and not sentence.startswith(BULLET))


def excerpt(card: Printing, bearing: Bearing, *, activated: bool) -> Excerpt | None:
    """The sentences that could bear on that, with the others that they need in order to be understood.

    Without `activated`, only what can apply without a chain link is wanted.
    """
    scale = _wanted(card, card.pendulum_text, bearing, activated) if card.pendulum_text else ()
    main = _wanted(card, card.text, bearing, activated)
    return (scale, main) if scale or main else None


def _wanted(card: Printing, text: str, bearing: Bearing, activated: bool) -> tuple[int, ...]:
    runs, pattern = _CUES[bearing]
    if not _has_any(text, runs):
        return ()
    sentences = _sentences(text)
    found: set[int] = set()
    for at, sentence in enumerate(sentences):
        if not _has_any(sentence, runs):
            continue
        # What a card that stays does to its target goes on after its link.
        lasts = not is_marked(sentence) or ("Continuous" in card.types and "arget" in sentence)
        if (activated or lasts) and re.search(pattern, sentence.lower()):
            found |= {at, *_context(sentences, at, card)}
    return tuple(sorted(found))


def _context(sentences: Sequence[str], at: int, card: Printing) -> range:
    start = at
    while start and sentences[start].startswith(BULLET):
        start -= 1
    lead = start
    if card.kind in ("spell", "trap") and not is_marked(sentences[lead]):
        # It may carry on what the card does, or speak of the monster that it holds.
        alone = "Continuous" in card.types and not re.search(_POINTS_BACK, sentences[lead])
        return range(lead if alone else 0, lead + 1)
    while start and not is_marked(sentences[start]) and re.search(_POINTS_BACK, sentences[start]):
        start -= 1
    return range(start, lead + 1)
