"""What is printed on a card, as it is shown."""

import re

from ledger.cards.spelling import ICONS
from ledger.events import Printing

_KINDS = {"equip": "Spell", "field": "Spell", "untyped": "", "zx": "Z/X", "extra": "Z/X Extra"}


def type_line(card: Printing) -> str:
    """A card's type line, such as "EARTH Beast / Effect, Level 4, ATK 1400, DEF 1450"."""
    kind = _KINDS.get(card.kind or "", (card.kind or "").title())
    icons = [f"{each} icon" for each in card.types if each in ICONS]
    types = " / ".join(each for each in (*card.tribes, *card.types) if each not in ICONS)
    words = " ".join(filter(None, (card.attribute, *card.colours, types, "" if card.tribes else kind)))
    figures = {"Level": card.level, "Rank": card.rank, "Link": card.link, "Scale": card.scale, "cost": card.cost}
    figures |= {"Power": card.power, "ATK": card.atk, "DEF": card.defense}
    unknown = ("ATK", "DEF")[: 1 if card.link else 2] if card.attribute else ()
    said = (f"{name} {'?' if n is None else n}" for name, n in figures.items() if n is not None or name in unknown)
    return ", ".join(filter(None, (words, *said, *icons)))


def paragraphs(card: Printing) -> list[str]:
    text = f"Pendulum Effect: {card.pendulum_text}\n{card.text}" if card.pendulum_text else card.text
    return [line.strip() for line in re.split(r"[\r\n]+", text) if line.strip()]
