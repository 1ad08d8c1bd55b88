"""YAML Yugi's `cards.json`."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ledger import limits
from ledger.cards.shelf import ListShelf
from ledger.errors import bad_input
from ledger.events import Printing
from ledger.readers.card_lists.cdb import kind_of

_WAY_OUT = "Get YAML Yugi's cards.json again"
_RUBY = re.compile(r"<ruby>([^<]*)<rt>([^<]*)</rt></ruby>")
_FIRST, _NEXT = re.compile(r"\s*\[\s*"), re.compile(r"\s*,\s*")
_LONGEST_ENTRY = 4 * limits.MEGABYTE
_Number = Annotated[int, Meta(ge=0, le=2**32)]


class _English(Struct, gc=False):
    en: Annotated[str, Meta(max_length=limits.TEXT_CHARACTERS)] | None = None


class _Named(Struct, gc=False):
    name: _English


class _Card(Struct, gc=False):
    name: dict[str, str | None]
    card_type: str
    konami_id: _Number | None = None
    yugipedia_page_id: int = 0
    password: _Number | None = None
    # What simulators use for a card that has no passcode.
    fake_password: _Number | list[_Number] | None = None
    text: _English = field(default_factory=_English)
    pendulum_effect: _English = field(default_factory=_English)
    property: str | None = None
    monster_type_line: str | None = None
    attribute: str | None = None
    series: tuple[str, ...] = ()
    atk: _Number | str | None = None
    defense: _Number | str | None = field(default=None, name="def")
    level: _Number | None = None
    rank: _Number | None = None
    link_arrows: list[str] = []
    pendulum_scale: _Number | None = None


def read_yaml_yugi(chunks: Iterable[bytes], file: str, left_out: list[str]) -> ListShelf:
    """Reads the list. `left_out` is given a line for each card that cannot be read."""
    cards: list[tuple[_Card, Printing]] = []
    for number, raw in enumerate(_entries(chunks, file), 1):
        try:
            card = msgspec.json.decode(raw, type=_Card)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            left_out.append(f"card {number}{_called(raw)}: {error}")
            continue
        if names := _names(card):
            cards.append((card, _printing(card, names)))
    # Such a list must not take the place of a whole one in the library.
    if len(left_out) > len(cards):
        raise bad_input(file, "", f"most of it is no card of YAML Yugi's ({left_out[0]})", _WAY_OUT)
    # Another artwork, or a prize card, can have its own entry under a card's name. The card itself was listed first.
    oldest_last = sorted(cards, key=lambda each: (bool(each[0].password), -each[0].yugipedia_page_id))
    originals = {printing.name: card for card, printing in oldest_last}
    printings = [replace(printing, alias=_alias(card, originals[printing.name])) for card, printing in cards]
    return ListShelf(printings, {printing.name: card.konami_id for card, printing in oldest_last if card.konami_id})


def _called(raw: bytes) -> str:
    try:
        name = msgspec.json.decode(raw, type=_Named).name.en
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return ""
    return f", {name[: limits.CARD_NAME_CHARACTERS]}" if name else ""


def _entries(chunks: Iterable[bytes], file: str) -> Iterator[bytes]:
    """Yields each card's JSON in turn. The whole list, with all its languages and sets, would fill the memory."""
    scan, before, text, count = json.JSONDecoder().raw_decode, _FIRST, "", 0
    for piece in codecs.iterdecode(chunks, "utf-8-sig", "surrogateescape"):
        text, at = text + piece, 0
        while gap := before.match(text, at):
            try:
                _, at = scan(text, gap.end())
            except (ValueError, RecursionError):
                # Its end may be in the next piece.
                break
            yield text[gap.end() : at].encode(errors="surrogateescape")
            before, count = _NEXT, count + 1
        if len(text := text[at:]) > _LONGEST_ENTRY:
            break
    if "".join(text.split()) != ("]" if count else "[]"):
        raise bad_input(file, "", f"it is not a whole list of cards (card {count + 1} cannot be read)", _WAY_OUT)


def _alias(card: _Card, original: _Card) -> int | None:
    is_a_version = card is not original and (not card.password or card.konami_id == original.konami_id)
    return original.password if is_a_version else None


def _names(card: _Card) -> list[str]:
    """A card's names, English first. A Japanese name is known both as it is written and as it is read."""
    written = filter(None, (card.name.get("en"), *card.name.values()))
    forms = (_RUBY.sub(part, name) for name in written for part in ((r"\1", r"\2") if "<" in name else ("",)))
    return list(dict.fromkeys(name[: limits.CARD_NAME_CHARACTERS] for name in forms if name.strip()))


def _with_its_frame(types: tuple[str, ...]) -> tuple[str, ...]:
    """The list gives type lines as they were last printed, and older ones can leave out "Normal" or "Effect"."""
    if set(types) <= {"Pendulum"}:
        return (*types, "Normal")
    return (*types, "Effect") if set(types) <= {"Tuner", "Gemini", "Spirit", "Union", "Toon"} else types


def _printing(card: _Card, names: list[str]) -> Printing:
    line = [word.strip() for word in (card.monster_type_line or "").split("/") if word.strip()]
    types = _with_its_frame(tuple(line[1:])) if line else tuple(filter(None, (card.property,)))
    return Printing(
        names[0],
        code=card.password or (card.fake_password if isinstance(card.fake_password, int) else None),
        names=tuple(names[1:]),
        kind=kind_of(card.card_type, types),
        types=types,
        tribes=tuple(line[:1]),
        attribute=card.attribute or "",
        archetypes=card.series,
        atk=card.atk if isinstance(card.atk, int) else None,
        defense=card.defense if isinstance(card.defense, int) else None,
        level=card.level,
        rank=card.rank,
        link=len(card.link_arrows) or None,
        scale=card.pendulum_scale,
        text=(card.text.en or "").strip(),
        pendulum_text=(card.pendulum_effect.en or "").strip(),
    )
