"""A list of Z/X cards in CSV, as spreadsheets really save it."""

import csv
import io
import re
from unicodedata import normalize

from ledger import limits
from ledger.cards.spelling import ICONS, bare
from ledger.errors import bad_input
from ledger.events import Printing
from ledger.events.words import Kind
from ledger.names import fold, in_plain_characters

# Each fact with the headings that it may have. Of several names, the first here that a row has is the card's own.
_HEADINGS = {
    "number": ("cardnumber", "number", "no", "カード番号", "カードno"),
    "name": ("jpname", "japanesename", "カード名", "name", "cardname", "enname", "englishname", "cnname"),
    "reading": ("reading", "読み", "よみ", "ふりがな"),
    "icons": ("icons", "アイコン"),
    "kind": ("type", "kind", "cardtype", "種類"),
    "colours": ("color", "colour", "色"),
    "cost": ("cost", "コスト"),
    "power": ("power", "パワー"),
    "tribes": ("race", "tribe", "tribes", "種族"),
    "text": ("textfull", "text", "テキスト"),
}
# The first that fits a type. Markers, Shifts and Ascensions never fight either. An Overboost leaves as an Extra does.
_KINDS: tuple[tuple[str, Kind], ...] = (
    ("player|プレイヤー|玩家", "player"),
    ("token|トークン", "token"),
    ("event|イベント|事件|marker|マーカー|标记|链结|shift|シフト|剑临|ascension|アセンション|升格", "event"),
    (r"\bex|エクストラ|\bob\b|over ?boost|オーバーブースト", "extra"),
    ("z/?x|ゼクス", "zx"),
)
_NOTHING = ("", "-", "?", "∞", "n/a")
_NUMBER = re.compile(r"([0-9]{1,3}(?:[,. '][0-9]{3}){1,2}|[0-9]{1,9})(?:[.,]0{1,2})?")
_LINES_ABOVE_THE_HEADINGS = 10


def read_zx_list(text: str, file: str, left_out: list[str]) -> list[Printing]:
    """Reads the list. `left_out` is given a line for each row that cannot be read."""
    lines = io.StringIO(normalize("NFC", text), newline="").readlines()
    above, delimiter, headings = _headings(lines, file)
    columns = {
        fact: [headings.index(bare(name)) for name in names if bare(name) in headings]
        for fact, names in _HEADINGS.items()
    }
    rows = csv.reader(lines[above:], delimiter=delimiter, skipinitialspace=True)
    cards: list[Printing] = []
    bad_rows: list[tuple[str, str]] = []
    try:
        for row in rows:
            if not any(map(str.strip, row)) or list(map(bare, row)) == headings:
                continue
            cells = {fact: _cells(row, places) for fact, places in columns.items()}
            try:
                if not cells["name"]:
                    raise ValueError("the card has no name")
                if len(row) <= max(columns["power"]):
                    raise ValueError("the row ends before its Power")
                cards.append(_printing(cells))
            except ValueError as error:
                bad_rows.append((f"line {above + rows.line_num}", str(error)))
    except csv.Error as error:
        raise bad_input(file, f"line {above + rows.line_num}", str(error), "Correct that row") from None
    if len(bad_rows) > len(cards):
        raise bad_input(file, *bad_rows[0], "Correct that row")
    left_out += map(": ".join, bad_rows)
    return cards


def _headings(lines: list[str], file: str) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:_LINES_ABOVE_THE_HEADINGS], 1):
        for delimiter in ",;\t":
            headings = [bare(cell) for cell in line.split(delimiter)]
            if all(set(map(bare, _HEADINGS[fact])) & set(headings) for fact in ("name", "power")):
                return number, delimiter, headings
    kinds = "a .cdb file, YAML Yugi's cards.json, a .cards file, or a Z/X list in CSV with the columns name and power"
    raise bad_input(file, "", "it cannot be read as a list of cards", f"Give {kinds}")


def _cells(row: list[str], places: list[int]) -> list[str]:
    cells = (row[place].strip().replace("\r\n", "\n") for place in places if place < len(row))
    return [cell for cell in cells if fold(cell[:9]) not in _NOTHING]


def _printing(cells: dict[str, list[str]]) -> Printing:
    name, *others = dict.fromkeys(" ".join(each.split())[: limits.CARD_NAME_CHARACTERS] for each in cells["name"])
    one = {fact: next(iter(found), "") for fact, found in cells.items()}
    power, cost = _figure(one["power"], "Power"), _figure(one["cost"], "cost")
    return Printing(
        name,
        "zx",
        number=in_plain_characters(one["number"]).upper()[: limits.CARD_NAME_CHARACTERS],
        names=(*others, *(each[: limits.CARD_NAME_CHARACTERS] for each in cells["reading"])),
        types=tuple(icon for icon in ICONS if icon in in_plain_characters(one["icons"])),
        kind=_kind(fold(one["kind"]), power),
        tribes=_several(one["tribes"]),
        colours=_several(one["colours"]),
        power=power,
        cost=cost,
        text=one["text"][: limits.TEXT_CHARACTERS],
    )


def _figure(cell: str, what: str) -> int | None:
    if not cell:
        return None
    if not (found := _NUMBER.fullmatch(fold(cell))):
        raise ValueError(f"its {what}, '{cell[:40]}', is not a number")
    return int(re.sub("[^0-9]", "", found[1]))


def _several(cell: str) -> tuple[str, ...]:
    parts = re.split("[/,]", in_plain_characters(cell[: limits.CARD_NAME_CHARACTERS]))
    return tuple(filter(None, map(str.strip, parts)))


def _kind(said: str, power: int | None) -> Kind:
    """A card's kind.

    Where a list gives no type, a card without Power is taken for one that never fights, like an Event.
    """
    for words, kind in _KINDS:
        if re.search(words, said):
            return kind
    return "event" if power is None else "zx" if said else "untyped"
