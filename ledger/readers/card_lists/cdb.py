"""EDOPro's `.cdb` card databases."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ledger import limits
from ledger.cards.shelf import ListShelf, Shelf, read_only
from ledger.errors import bad_input
from ledger.events import Printing
from ledger.events.words import Kind

WAY_OUT = "Give EDOPro's cards.cdb, or the EDOPro folder"
_MONSTER, _SPELL, _TRAP = 1, 2, 4
# By the number of their bit.
_TYPES = {
    **{6: "Fusion", 7: "Ritual", 13: "Synchro", 23: "Xyz", 26: "Link", 24: "Pendulum", 14: "Token", 9: "Spirit"},
    **{10: "Union", 11: "Gemini", 22: "Toon", 21: "Flip", 12: "Tuner", 4: "Normal", 5: "Effect", 16: "Quick-Play"},
    **{17: "Continuous", 18: "Equip", 19: "Field", 20: "Counter"},
}
_TRIBES = (
    *("Warrior", "Spellcaster", "Fairy", "Fiend", "Zombie", "Machine", "Aqua", "Pyro", "Rock", "Winged Beast", "Plant"),
    *("Insect", "Thunder", "Dragon", "Beast", "Beast-Warrior", "Dinosaur", "Fish", "Sea Serpent", "Reptile"),
    *("Psychic", "Divine-Beast", "Creator God", "Wyrm", "Cyberse", "Illusion"),
)
_ATTRIBUTES = ("EARTH", "WATER", "FIRE", "WIND", "LIGHT", "DARK", "DIVINE")
_FIGURES = ("type", "alias", "atk", "def", "level", "race", "attribute")
_PENDULUM = re.compile(r"\[ ?Pendulum Effect ?\](.*?)\[ ?(?:Monster Effect|Flavou?r Text) ?\](.*)", re.DOTALL)
_EDITORS_NOTE = re.compile(r"\n\* ?The above text is unofficial.*", re.DOTALL)


class CardDatabase(Shelf):
    """One `.cdb` file. A replay asks for a few passcodes, so the whole file is read only to find a name."""

    def __init__(self, file: Path, label: str) -> None:
        self.file, self.label = file, label

    def cards(self) -> list[Printing]:
        return list(self._select("1"))

    def with_code(self, code: int) -> Printing | None:
        return next(self._select("texts.id = ?", code), None)

    def spelt(self, spelling: str) -> Sequence[Printing]:
        return self._whole.spelt(spelling)

    def spellings(self, game: str | None) -> Iterable[str]:
        return self._whole.spellings(game)

    def mentioning(self, word: str) -> Iterable[Printing]:
        return self._whole.mentioning(word)

    @cached_property
    def _whole(self) -> ListShelf:
        return ListShelf(self.cards())

    @cached_property
    def _query(self) -> tuple[sqlite3.Connection, str]:
        # Immutable: nothing is locked or written beside it, so it can be on read-only media or in use.
        database = read_only(self, self.file, "mode=ro&immutable=1")
        database.text_factory = lambda text: text.decode(errors="replace")
        query = "SELECT p.name FROM sqlite_master m, pragma_table_info(m.name) p WHERE m.type = 'table' AND m.name = ?"
        texts, datas = ({name for (name,) in database.execute(query, (table,))} for table in ("texts", "datas"))
        if not texts >= {"id", "name"}:
            raise bad_input(self.label, "", "it is a database, but not of cards: it has no names", WAY_OUT)
        text = f'substr(CAST("desc" AS TEXT), 1, {limits.TEXT_CHARACTERS})' if "desc" in texts else "''"
        figures = ", ".join(f"CAST(datas.{name} AS INTEGER)" if name in datas else "0" for name in _FIGURES)
        tables = "texts LEFT JOIN datas ON datas.id = texts.id" if "id" in datas else "texts"
        named = f"typeof(name) = 'text' AND name != '' AND texts.id BETWEEN 1 AND {2**32}"
        name = f"substr(name, 1, {limits.CARD_NAME_CHARACTERS})"
        return database, f"SELECT CAST(texts.id AS INTEGER), {name}, {text}, {figures} FROM {tables} WHERE {named}"

    def _select(self, test: str, *values: int) -> Iterator[Printing]:
        try:
            database, query = self._query
            rows = database.execute(f"{query} AND {test}", values).fetchall()
        except sqlite3.Error as error:
            raise bad_input(self.label, "", f"the card database is damaged ({error})", WAY_OUT) from None
        return map(_printing, rows)


def _printing(row: Sequence[Any]) -> Printing:
    code, name, text = row[:3]
    bits, alias, atk, defense, level, tribes, attribute = (each or 0 for each in row[3:])
    if not bits & (_MONSTER | _SPELL | _TRAP):
        return Printing(name, code=code)
    types = tuple(word for bit, word in _TYPES.items() if bits >> bit & 1)
    text, pendulum_text = _EDITORS_NOTE.sub("", (text or "").replace("\r", "")).strip(), ""
    alias = alias if 0 < alias <= 2**32 else None
    if not bits & _MONSTER:
        kind = kind_of("Spell" if bits & _SPELL else "Trap", types)
        return Printing(name, code=code, kind=kind, types=types or ("Normal",), alias=alias, text=text)
    if parts := _PENDULUM.match(text):
        pendulum_text, text = parts[1].strip().rstrip("-").strip(), parts[2].strip()
    stars = level & 0xFF
    return Printing(
        name,
        code=code,
        kind=kind_of("Monster", types),
        types=types,
        tribes=tuple(word for bit, word in enumerate(_TRIBES) if tribes >> bit & 1),
        attribute=next((word for bit, word in enumerate(_ATTRIBUTES) if attribute >> bit & 1), ""),
        atk=atk if 0 <= atk <= limits.FIGURE else None,
        # A Link Monster's arrows are kept in this column.
        defense=defense if 0 <= defense <= limits.FIGURE and "Link" not in types else None,
        level=None if "Xyz" in types or "Link" in types else stars,
        rank=stars if "Xyz" in types else None,
        link=stars if "Link" in types else None,
        scale=level >> 24 & 0xFF if "Pendulum" in types else None,
        alias=alias,
        text=text,
        pendulum_text=pendulum_text,
    )


def kind_of(card_type: str, types: Sequence[str]) -> Kind | None:
    if card_type == "Monster":
        return "token" if "Token" in types else "pendulum" if "Pendulum" in types else "monster"
    if card_type == "Spell":
        return "equip" if "Equip" in types else "field" if "Field" in types else "spell"
    return "trap" if card_type == "Trap" else None
