"""Konami's Q&A, as YGOResources keeps it: a JSON file for each ruling, which is named by its number."""

import datetime
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ledger import limits
from ledger.cards.official_rulings import CARD_ID, OfficialRuling
from ledger.errors import BadInput, bad_input
from ledger.readers.files import File, find_files
from ledger.readers.text_encoding import decode_head, decode_text

QA_WAY_OUT = "Give the zip archive or the folder of db-ygoresources-com/yugioh-qa-history"
_Id = Annotated[int, Meta(ge=0, le=2**32)]
_Text = Annotated[str, Meta(max_length=limits.TEXT_CHARACTERS)]


class _Ruling(Struct, gc=False, rename="camel"):
    fid: _Id
    question: _Text
    answer: _Text
    title: _Text = ""
    database_date: datetime.date | None = None
    # In older copies.
    date: datetime.date | None = None
    mentioned_cards: Annotated[tuple[_Id, ...], Meta(max_length=limits.CARDS_IN_A_GAME)] = ()


def is_a_ruling(file: File) -> bool:
    return bool(re.match(r'(?s)\s*\{.*"fid"', decode_head(file.head())))


def read_rulings(path: Path, label: str) -> list[OfficialRuling]:
    """The rulings in a folder or a zip archive. One bad file refuses them all, since nobody would miss its ruling."""
    try:
        found = list(find_files(path))
        files = [each for each in found if isinstance(each, File) and each.suffix == ".json"]
        if not (any(map(is_a_ruling, files)) or path.is_file()):
            return []
        if unreadable := next((each for each in found if isinstance(each, BadInput)), None):
            raise unreadable
        return _read((each for each in files if each.stem.isdecimal() or is_a_ruling(each)), str(path))
    except BadInput as error:
        # An upload or a download lies under a name that its user does not know.
        raise BadInput(replace(e, file=e.file.replace(str(path), label, 1)) for e in error.problems) from None


def _read(files: Iterable[File], label: str) -> list[OfficialRuling]:
    found: dict[int, tuple[OfficialRuling, File]] = {}
    size = 0
    for file in files:
        data = file.read()
        if (size := size + len(data)) > limits.RULINGS_BYTES:
            raise bad_input(label, "", f"the Q&A can be at most {limits.RULINGS_BYTES // limits.MEGABYTE} MB")
        ruling = _ruling(decode_text(data, file.label), file.label)
        first, its_file = found.setdefault(ruling.fid, (ruling, file))
        if first != ruling:
            raise bad_input(
                file.label, "", f"{its_file.member or its_file.label} is ruling {ruling.fid} too", "Keep one of the two"
            )
    return [ruling for ruling, _ in found.values()]


def _ruling(text: str, label: str) -> OfficialRuling:
    try:
        read = msgspec.json.decode(text, type=_Ruling, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise bad_input(label, "", f"it is no ruling of the official Q&A ({error})", "Get the Q&A again") from None
    parts = [each.replace("\r\n", "\n").strip() for each in (read.title or read.question, read.question, read.answer)]
    cards = {*read.mentioned_cards, *map(int, CARD_ID.findall(" ".join(parts)))}
    title, question, answer = parts
    return OfficialRuling(
        read.fid, str(read.database_date or read.date or ""), title, question, answer, (*sorted(cards),)
    )
