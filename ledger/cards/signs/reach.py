"""Which cards a phrase of English card text can mean. A word that is not known narrows nothing."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.events.words import ATTRIBUTES, MONSTER_TYPES

# "chosen" is what the effect targeted, Summoned or was equipped to. "foe" is the monster that its card battles.
Whom = Literal["itself", "chosen", "foe", "any"]

_ATTRIBUTES = "|".join(ATTRIBUTES).upper()
# The longest first, so that a Beast-Warrior is no Beast.
_TYPES = "|".join(sorted(MONSTER_TYPES, key=len, reverse=True)).title()
_FRAMES = "Fusion|Synchro|Xyz|Link|Ritual|Pendulum|Tuner|Gemini|Union|Spirit|Toon|Flip"
_TRAITS = [rf"\b({words})\b(?! (?:Summon|Zone))" for words in (_ATTRIBUTES, _TYPES, _FRAMES)]
_NAME = r"«(\d+)»"
_EXCEPTION = r"\bnon-\S+|\b(?:except|other than|that is not)\b.*"
# From here on a phrase speaks of other things than the cards that it means.
_ASIDE = r"\b(?:with|whose|that|equal|for each|up to the|and if|then|also|while|if|during|until)\b"
_OPPONENTS = r"opponent(?:'s| (?:currently )?controls)|\bthey (?:currently )?control|\btheir\b"
_OWN = r"(?i)\byou (?:currently )?control|\byour\b(?! opponent)"
_KINDS = {"monster": r"[Mm]onster(?! Zone)|Token", "spell": r"Spells?\b(?! &)", "trap": r"Trap(?! Zone)"}
_PLACES = {"hand": r"\bhands?\b", "deck": r"Deck", "graveyard": r"GY|Graveyard", "field": r"field|control|Zone"}
_STANCES = {
    "attack": "Attack Position",
    "defense": "Defense Position",
    "set": r"\bSet\b|face-down",
    "face-up": "face-up",
}


class Reach(Struct, frozen=True):
    """What is left empty is not asked."""

    whom: Whom = "any"
    side: Literal["own", "opponent"] | None = None
    # Any one of "monster", "spell" and "trap".
    kinds: tuple[str, ...] = ()
    # Any one of "field", "hand", "deck" and "graveyard".
    places: tuple[str, ...] = ()
    # "attack", "defense", "set" or "face-up".
    stance: str | None = None
    # Attributes, Types and frames: a card needs one word of each group.
    traits: tuple[tuple[str, ...], ...] = ()
    # Its name holds one of these.
    names: tuple[str, ...] = ()
    # Traits and parts of names that rule a card out.
    but: tuple[str, ...] = ()
    other: bool = False
    # All that fit, and not a number of them.
    every: bool = False

    def describes(self, name: str, tags: Sequence[str]) -> bool:
        """Whether a card with this name, Type and Attribute is meant. Without them, it may be."""
        name = name.casefold()
        if name and self.names and not any(part.casefold() in name for part in self.names):
            return False
        if tags and not all(any(word in tags for word in group) for group in self.traits):
            return False
        return not any(word in tags or (word[0] == '"' and word[1:].casefold() in name) for word in self.but)


def read_reach(phrase: str, names: Sequence[str], whom: Whom = "any") -> Reach:
    """In `phrase`, «0» stands for the first of the quoted `names`."""
    excepted = " ".join(re.findall(_EXCEPTION, phrase))
    whole = re.sub(r"^\s*that\b", "", re.sub(_EXCEPTION, "", phrase))
    head = re.split(_ASIDE, whole, maxsplit=1)[0]
    own, opponents = bool(re.search(_OWN, head)), bool(re.search(_OPPONENTS, head))
    traits = tuple(found for words in _TRAITS if (found := tuple(re.findall(words, head))))
    named = tuple(names[int(index)] for index in re.findall(_NAME, head))
    kinds = tuple(kind for kind, words in _KINDS.items() if re.search(words, head))
    stances = [stance for stance, words in _STANCES.items() if re.search(words, head)]
    # "Normal Monsters and «0» monsters" asks for either, which these fields cannot say.
    if len(re.findall(r"[Mm]onsters?\b|\bcards?\b", head)) > 1 and re.search(r"\b(?:and|or)\b", head):
        traits, named, stances = (), (), []
        if "field" in head:
            own = opponents = False
        kinds = () if re.search(r"\bcards?\b", head) else kinds
    return Reach(
        whom,
        side=None if own == opponents else "own" if own else "opponent",
        kinds=kinds,
        places=tuple(place for place, words in _PLACES.items() if re.search(words, head)),
        stance=stances[0] if stances else None,
        traits=traits,
        names=named,
        but=(
            *(word for words in _TRAITS for word in re.findall(words, excepted)),
            *(f'"{names[int(index)]}' for index in re.findall(_NAME, excepted)),
        ),
        other=bool(re.search(r"\b(?:an)?other\b(?! Pendulum)", head, re.I)) or "this card" in excepted,
        every=bool(re.match(r"\s*(?:all|as many|each|every)\b", head, re.I)),
    )
