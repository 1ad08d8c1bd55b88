"""How each sentence of a card was read, in a judge's words."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ledger.events import Printing
from ledger.events.sentences import Sentence

_BEARINGS = {
    "figures": "ATK or DEF",
    "traits": "a card's name, Type or Attribute",
    "levels": "a monster's Level",
    "negation": "whose effects are negated",
    "immunity": "which effects reach a card",
    "substitution": "a substitution that a player chooses",
    "timing": "whether a trigger misses the timing",
    "battle": "who is destroyed by battle",
    "effect-destruction": "what an effect destroys",
    "destination": "where a card goes",
    "battle-damage": "battle damage",
    "effect-damage": "effect damage",
    "anything": "any verdict",
    "effect": "what its effect does",
    "trigger": "when it can be used",
}
_NAMES = {
    "boost": "a change of ATK or DEF",
    "modify": "a change of ATK or DEF",
    "protect": "protection",
    "redirect": "a change to where a card goes",
    "save": "a substitution",
    "damage-shield": "a change to damage",
    "pierce": "piercing",
    "unaffected": "immunity",
    "negates": "negation",
    "negate": "negation",
    "forbid": "a prohibition",
    "known-as": "another name",
    "only-one": "a limit of one",
    "equip-only": "a limit on what it equips",
    "self-destruct": "self-destruction",
    "attack-with-def": "attacking with DEF",
    "destroy": "a destruction",
    "move": "a move",
    "life": "a change of LP",
    "position": "a change of position",
}


class Reading(Struct, frozen=True):
    text: str
    status: Literal["read", "no bearing", "unread"]
    # What it was read as, or what it could change.
    meaning: str


def readings(sentences: Iterable[Sentence]) -> list[Reading]:
    return [
        Reading(each.text or "Its effect, as a card file gives it", each.status, _meaning(each)) for each in sentences
    ]


def _meaning(sentence: Sentence) -> str:
    if sentence.unread:
        points = (_BEARINGS.get(bearing, bearing) for unread in sentence.unread for bearing in unread.bears_on)
        return f"could change {', '.join(dict.fromkeys(points))}"
    parts = [getattr(part, "ability", part) for part in (*sentence.abilities, *sentence.steps)]
    tags = (str(part.__struct_config__.tag).partition("/")[0] for part in parts)
    names = ["a trigger"] * bool(sentence.triggers) + [_NAMES.get(tag, tag.replace("-", " ")) for tag in tags]
    return ", ".join(dict.fromkeys(names))


def type_line(card: Printing) -> str:
    """A card's type line, such as "EARTH Beast / Effect, Level 4, ATK 1400, DEF 1450"."""
    kind = (
        ""
        if card.tribes
        else {"equip": "spell", "field": "spell", "untyped": ""}.get(card.kind or "", card.kind or "").title()
    )
    words = " ".join(filter(None, (card.attribute, *card.colours, " / ".join((*card.tribes, *card.types)), kind)))
    figures = {"Level": card.level, "Rank": card.rank, "Link": card.link, "Scale": card.scale, "cost": card.cost}
    figures |= {"Power": card.power, "ATK": card.atk, "DEF": card.defense}
    unknown = ("ATK", "DEF")[: 1 if card.link else 2] if card.attribute else ()
    said = (f"{name} {'?' if n is None else n}" for name, n in figures.items() if n is not None or name in unknown)
    return ", ".join(filter(None, (words, *said)))


def paragraphs(card: Printing) -> list[str]:
    text = f"Pendulum Effect: {card.pendulum_text}\n{card.text}" if card.pendulum_text else card.text
    return [line.strip() for line in re.split(r"[\r\n]+", text) if line.strip()]
