"""What is printed on a card, in the ledger's words."""

import re

from msgspec.structs import replace

from ledger.events import CardDeclared, Printing
from ledger.events.words import Kind
from ledger.readers.duelingbook.replay import Face, PrintedValue

# The verb alone: "cannot be destroyed" and "if this card is destroyed" destroy nothing.
_DESTROY = re.compile(r"\bdestroy\b", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,9}")
_SPELLS: dict[str | None, Kind] = {"Equip": "equip", "Field": "field"}
# No printed card comes near these.
_TEXT_CHARACTERS, _WORD_CHARACTERS = 3000, 40


def number(printed: PrintedValue) -> int | None:
    """A printed figure as a number, or None for "?" and the like."""
    text = str(printed).strip()
    return int(text) if _NUMBER.fullmatch(text) else None


def declaration(card: str, owner: int, zone: str, face: Face | None) -> CardDeclared:
    if face is None:
        return CardDeclared(card, owner, zone)
    kind = _kind(face)
    monster = kind in ("monster", "pendulum")
    # A Normal Monster has only flavour text.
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


def printing(face: Face) -> Printing:
    """The card's text and facts, as the site showed them to the players."""
    card = declaration("", 0, "", face)
    plain = Printing(card.name, code=card.code, kind=card.kind, text=_text(face.effect))
    if card.kind not in ("monster", "pendulum"):
        return replace(plain, types=_words(face.type))
    level = number(face.level)
    return replace(
        plain,
        types=_words(face.monster_color, "Pendulum" if face.pendulum else None, face.ability),
        tribes=_words(face.type),
        attribute="".join(_words(face.attribute)[:1]),
        atk=card.atk,
        defense=card.defense,
        level=None if face.monster_color in ("Xyz", "Link") else level,
        rank=level if face.monster_color == "Xyz" else None,
        link=level if face.monster_color == "Link" else None,
        scale=number(face.scale) if face.pendulum else None,
        pendulum_text=_text(face.pendulum_effect),
    )


def _text(text: str | None) -> str:
    return (text or "")[:_TEXT_CHARACTERS].replace("\r\n", "\n").strip()


def _words(*fields: object) -> tuple[str, ...]:
    parts = (part for each in fields if isinstance(each, str) for part in each[:_WORD_CHARACTERS].split("/"))
    return tuple(filter(None, map(str.strip, parts)))


def _kind(face: Face) -> Kind | None:
    if face.card_type == "Monster":
        return "pendulum" if face.pendulum else "monster"
    if face.card_type == "Spell":
        return _SPELLS.get(face.type, "spell")
    return "trap" if face.card_type == "Trap" else None
