"""How each sentence of a card was read, in a judge's words."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from ledger.events import Printing
from ledger.events import effects as fx

_BEARINGS = {
    "figures": "ATK or DEF",
    "traits": "a card's name, Type or Attribute",
    "levels": "a monster's Level",
    "negation": "whose effects are negated",
    "immunity": "which effects reach a card",
    "substitution": "a substitution that a player chooses",
    "counters": "counters",
    "hands": "what is in a hand",
    "piles": "what is in a Graveyard or another pile",
    "calculation": "which figures a battle uses",
    "battle": "who is destroyed by battle",
    "effect-destruction": "what an effect destroys",
    "destination": "where a card goes",
    "battle-damage": "battle damage",
    "effect-damage": "effect damage",
    **dict.fromkeys(fx.UPHEAVALS, "any verdict"),
}
_NAMES = {
    "boost": "a change of ATK or DEF",
    "protect": "protection",
    "redirect": "a change to where a card goes",
    "save": "a substitution",
    "damage-change": "a change to damage",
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
    "summon": "a Summon",
    "make-token": "a token",
    "draw": "a draw",
    "damage": "damage",
    "equip": "equipping",
    "counts-as": "another Type or Attribute",
    "change-life": "a change of LP",
    "change-counters": "counters",
    "change-position": "a change of position",
}


class Reading(Struct, frozen=True):
    text: str
    status: Literal["read", "no bearing", "unread"]
    # What it was read as, or what it could change.
    meaning: str


def readings(effects: Iterable[fx.Effect]) -> list[Reading]:
    """Without the abilities that were typed."""
    return [_reading(each) for each in effects if each.text or each.is_activated]


def _reading(effect: fx.Effect) -> Reading:
    text = effect.text or "Its effect, as a card file gives it"
    if points := list(_open_points(effect)):
        return Reading(text, "unread", f"could change {', '.join(dict.fromkeys(points))}")
    tags = (str(part.__struct_config__.tag) for part in fx.find(fx.Step | fx.Ability, effect))
    names = ["a trigger"] * bool(effect.triggers) + [_NAMES[tag] for tag in tags if tag in _NAMES]
    return Reading(text, "read" if names else "no bearing", ", ".join(dict.fromkeys(names)))


def _open_points(effect: fx.Effect) -> Iterator[str]:
    bears = [bearing for each in effect.abilities if fx.is_unread(each) for bearing in fx.reach_of(each).bears_on]
    yield from (_BEARINGS[bearing] for bearing in bears if bearing in _BEARINGS)
    if fx.is_unread((effect.triggers, effect.condition)):
        yield "when it can be used"
    if fx.is_unread((effect.costs, effect.targets, effect.body)):
        yield "what its effect does"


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
