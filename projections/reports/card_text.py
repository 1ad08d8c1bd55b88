"""What is printed on a card, as it is shown."""

import re

from ledger.events import Printing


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
