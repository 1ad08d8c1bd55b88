"""What is printed on a card, in the ledger's words."""

import re

from ledger.events import CardDeclared
from ledger.events.words import Kind
from ledger.readers.duelingbook.replay import Face, Printed

# The verb alone: "cannot be destroyed" and "if this card is destroyed" destroy nothing.
_DESTROY = re.compile(r"\bdestroy\b", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,9}")


def number(printed: Printed) -> int | None:
    """None for "?" and the like."""
    text = str(printed).strip()
    return int(text) if _NUMBER.fullmatch(text) else None


def declaration(card: str, owner: int, zone: str, face: Face | None) -> CardDeclared:
    if face is None:
        return CardDeclared(card, owner, zone)
    kind = _kind(face)
    monster = kind in ("monster", "pendulum")
    # A Normal Monster's text is only a story.
    effect = "" if face.monster_color == "Normal" else face.effect
    return CardDeclared(
        card,
        owner,
        zone,
        kind=kind,
        name=face.name or "",
        code=number(face.serial_number) or None,
        atk=number(face.atk) if monster else None,
        defense=number(face.defense) if monster and face.monster_color != "Link" else None,
        tags=("continuous",) if face.type == "Continuous" else (),
        says_destroy=bool(_DESTROY.search(f"{effect} {face.pendulum_effect}")),
    )


def _kind(face: Face) -> Kind | None:
    match face.card_type, face.type:
        case "Monster", _:
            return "pendulum" if face.pendulum else "monster"
        case "Spell", "Equip":
            return "equip"
        case "Spell", "Field":
            return "field"
        case "Spell", _:
            return "spell"
        case "Trap", _:
            return "trap"
    return None
