"""Turns the rows of a CSV file or a workbook into pairings. docs/sheets.md lists the columns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from ledger.errors import BadInput, Problem
from ledger.events import Reported
from ledger.names import fold, numbered
from ledger.readers.pairings.columns import Grid, passed_over, round_named
from ledger.readers.pairings.dates import BadDate, order_of, read_date
from ledger.readers.pairings.pairing import LONGEST_NAME, MOST_PROBLEMS, PAIRS, BadCell, Pairing, Sheet, player_number
from ledger.readers.pairings.results import Cells, reported_in

_OF_EACH = ("player", "account", "deck", "number")
_NAMES = ("tournament", "round", "table", *(name + side for name in _OF_EACH for side in "01"))
_NAMESAKES = 4
_NOTHING = re.compile(r"[-–—?.]*|#?n/?a|null|none|nan|tb[ad]|pending")
_BYE = re.compile(r"\W*(bye|不戦勝|freilos)\W*")
# In place of an opponent's name.
_NOBODY = re.compile(rf"{_BYE.pattern}|\W*no[ -]?show\W*")
_FORMULA_ERROR = re.compile(r"#(n/a|name\?|(ref|value|div/0|num|null|spill|calc)!)")
_SUFFIX = r"\.(?:yrpx?|json|match|txt)"


def read_grids(grids: Sequence[Grid], file: str, date_order: str | None) -> Sheet:
    order = date_order or order_of(_cell(cells, grid.columns, "date") for grid in grids for _, cells in grid.lines)
    rows: list[Pairing] = []
    byes: list[Pairing] = []
    problems: dict[str, Problem] = {}
    lines_before = 0
    for grid in grids:
        for found in _rows(grid, file, order):
            if isinstance(found, Problem):
                problems.setdefault(found.cause, found)
            else:
                row, alone = found
                (byes if alone else rows).append(replace(row, line=lines_before + row.line))
        lines_before += grid.lines[-1][0] if grid.lines else 0
    if problems:
        raise BadInput(list(problems.values())[:MOST_PROBLEMS])
    has_results = any(
        name in grid.columns for grid in grids for name in ("result", "winner", "winning number", "wins0")
    )
    unread = dict.fromkeys(title for grid in grids for title in passed_over(grid))
    return Sheet(file, _once_each(rows), byes, has_results, tuple(unread))


def _rows(grid: Grid, file: str, order: str | None) -> Iterator[tuple[Pairing, bool] | Problem]:
    """Each row and whether it has no opponent, or else what is wrong with it."""
    above, heading = Pairing(round=grid.round), [*map(fold, grid.heading)]
    for line, written in grid.lines:
        if section := round_named(written):
            above = Pairing(round=section)
            continue
        if [*map(fold, written)] == heading:
            continue
        try:
            if any(written[len(heading) :]):
                raise BadCell("it has more cells than the heading", "Put quotes around a cell that has a separator")
            cells = defaultdict(str, {name: _cell(written, grid.columns, name) for name in grid.columns})
            row = _pairing(line, cells)
            if not (row.files or row.names(0) or row.names(1)):
                continue
            day = read_date(cells["date"], order) if cells["date"] else None
            above = row = _filled_down(replace(row, date=day), above)
            if _says_bye(row, cells) or not (row.files or (row.names(0) and row.names(1))):
                yield _alone(row, cells), True
            else:
                yield replace(row, reported=reported_in(row, cells)), False
        except (BadCell, BadDate) as error:
            yield Problem(file, grid.place(line), *error.args)


def _once_each(rows: Sequence[Pairing]) -> list[Pairing]:
    """Merges repeated rows. Some programs list a pairing once for each player, with only that player's details."""
    kept: list[Pairing] = []
    alike: defaultdict[Pairing, list[int]] = defaultdict(list)
    for row in rows:
        # Looking back only so far keeps a sheet of nothing but namesakes quick.
        earlier = ((at, way) for way in (row.turned(), row) for at in alike[_without_details(way)][-_NAMESAKES:])
        for at, way in earlier:
            if both := _joined(kept[at], way):
                kept[at] = both
                break
        else:
            alike[_without_details(row)].append(len(kept))
            kept.append(row)
    return kept


def _without_details(row: Pairing) -> Pairing:
    blank = ("", "")
    return replace(row, line=0, accounts=blank if all(row.players) else row.accounts, decks=blank, numbers=blank)


def _joined(row: Pairing, other: Pairing) -> Pairing | None:
    """Two rows as one, or None if their accounts or numbers show that they are about different people."""
    for pair in PAIRS:
        sides = list(zip(getattr(row, pair), getattr(other, pair), strict=True))
        if pair != "decks" and any(ours and theirs and ours != theirs for ours, theirs in sides):
            return None
        row = replace(row, **{pair: tuple(ours or theirs for ours, theirs in sides)})
    return row


def _cell(cells: Sequence[str], columns: dict[str, list[int]], name: str) -> str:
    found = (cells[index] for index in columns.get(name, ()) if index < len(cells))
    if name == "file":
        return "\n".join(found)
    # A player may well be called None.
    nothing = re.compile("[-–—]*") if name.startswith(("player", "account")) else _NOTHING
    return next((" ".join(text.split()) for text in found if not nothing.fullmatch(fold(text))), "")


def _pairing(line: int, cells: Cells) -> Pairing:
    if any(len(cells[name]) > LONGEST_NAME for name in _NAMES):
        raise BadCell(f"a cell is longer than {LONGEST_NAME} characters", "Check for a quote that is not closed")
    for name in ("player0", "player1", "account0", "account1", "round", "table"):
        if _FORMULA_ERROR.fullmatch(fold(cells[name])):
            raise BadCell(f"a formula has failed, and left '{cells[name]}'", "Correct that cell")
    return Pairing(
        line=line,
        tournament=cells["tournament"] or None,
        round=numbered(cells["round"]) or None,
        table=numbered(cells["table"]) or None,
        players=(cells["player0"], cells["player1"]),
        accounts=(cells["account0"], cells["account1"]),
        files=_files(cells["file"]),
        decks=(cells["deck0"], cells["deck1"]),
        numbers=(player_number(cells["number0"]), player_number(cells["number1"])),
    )


def _files(text: str) -> tuple[str, ...]:
    """The file names in a cell. A name may hold spaces and commas, so those separate only after a suffix."""
    separator = "[\n;|]" if re.search(_SUFFIX, text, re.I) else r"[\n;|,]| \+ "
    names = (name.strip() for name in re.split(separator, re.sub(f"({_SUFFIX})[ ,+]+", "\\1\n", text, flags=re.I)))
    return tuple(dict.fromkeys(name for name in names if not _NOTHING.fullmatch(fold(name))))


def _filled_down(row: Pairing, above: Pairing) -> Pairing:
    """Fills in the tournament, round and date from above, as merged cells keep their value in the first row."""
    if row.round is None:
        row = replace(row, round=above.round, date=row.date or (above.date if above.round else None))
    return replace(row, tournament=row.tournament or above.tournament)


def is_nobody(name: str) -> bool:
    return bool(_NOBODY.fullmatch(fold(name)))


def _says_bye(row: Pairing, cells: Cells) -> bool:
    said = (*row.files, cells["result"], row.table or "")
    alone = any(map(is_nobody, (*row.players, *row.accounts)))
    return alone or any(_BYE.fullmatch(fold(text)) for text in said)


def _alone(row: Pairing, cells: Cells) -> Pairing:
    """A row with one player.

    It is a bye only if it says so or gives a win, since a lone name may be a footer or a player who waits.
    """

    def person(name: str | None) -> str:
        return "" if not name or is_nobody(name) else name

    people = [(person(name), person(account)) for name, account in zip(row.players, row.accounts, strict=True)]
    sides = [side for side in (0, 1) if any(people[side])]
    if len(sides) != 1:
        return replace(row, files=())
    reported = None
    with suppress(BadCell):
        reported = reported_in(row, cells)
    won = _says_bye(row, cells) or (reported and reported.winner == sides[0])
    name, account = people[sides[0]]
    bye = Reported(0, unplayed="bye") if won else None
    table = person(row.table) or None
    row = replace(row, decks=(row.decks[sides[0]], ""), numbers=(row.numbers[sides[0]], ""))
    return replace(row, players=(name, ""), accounts=(account, ""), table=table, files=(), reported=bye)
