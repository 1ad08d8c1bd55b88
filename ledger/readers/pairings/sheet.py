"""A pairings sheet, as spreadsheets really save it. docs/pairings.md lists the columns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from ledger import limits
from ledger.errors import BadInput, Problem, bad_input
from ledger.events import Reported
from ledger.names import fold, numbered
from ledger.readers.pairings.columns import columns_of, find_table, passed_over
from ledger.readers.pairings.dates import BadDate, order_of, read_date
from ledger.readers.text import decode_text

# A row's text under each meaning that a column can have.
Cells = defaultdict[str, str]

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".tournament")
LONGEST_NAME = 200
_OF_EACH = ("player", "account", "deck", "number")
_NAMES = ("tournament", "round", "table", *(name + side for name in _OF_EACH for side in "01"))
_PAIRS = ("players", "accounts", "decks", "numbers")
_NAMESAKES = 4
_MOST_PROBLEMS = 20
_NOTHING = re.compile(r"[-–—?.]*|#?n/?a|null|none|tb[ad]|pending")
_BYE = re.compile(r"\W*(bye|不戦勝|freilos)\W*")
# In place of an opponent's name.
_NOBODY = re.compile(rf"{_BYE.pattern}|\W*no[ -]?show\W*")
_SCORE = re.compile(r"(?<![\w/.-])([0-9]) ?(?:[-–—−ー:/]|to) ?([0-9])(?: ?[-–—−:] ?([0-9]))?(?![\w/-])")
_DRAW = re.compile(r"draw|drawn|tie|tied|d|id|intentional draw|引き?分け?|(1⁄2|1/2|0[.,]5) ?[-–:] ?(1⁄2|1/2|0[.,]5)")
_DOUBLE_LOSS = re.compile(r"double[ -](match )?loss|両者敗北|両負け")
_NO_RESULT = re.compile(r"not played|unplayed")
_NO_SHOW = re.compile(r"\bno[ -]?show(ed)?\b|^ns$|\bdid not show( up)?\b|\babsent\b|不戦敗")
_SIDE_WORDS = (
    ("1", "1.0", "p1", "player 1", "player1", "a", "player a", "w", "win", "won", "勝ち", "○"),
    ("2", "2.0", "p2", "player 2", "player2", "b", "player b", "l", "loss", "lost", "負け", "×"),
)
_WON_OR_LOST = ("w", "win", "won", "l", "loss", "lost")
# Bracket sites put this in place of a player's games.
_FORFEIT = re.compile(r"dq|dq'?d|disqualified|ff|forfeit|-1|l")
_SECTION = re.compile(r"(round|ラウンド) ?[0-9]+|第?[0-9]+回戦")
_SUFFIX = r"\.(?:yrpx?|json|match|txt)"


class Pairing(Struct, frozen=True, kw_only=True):
    """One row. Pairs, and the seats in `reported`, are in the sheet's order, which need not be the replay's."""

    line: int = 0
    tournament: str | None = None
    round: str | None = None
    table: str | None = None
    date: str | None = None
    players: tuple[str, str] = ("", "")
    accounts: tuple[str, str] = ("", "")
    reported: Reported | None = None
    # File names or match ids. Several are the games of one match.
    files: tuple[str, ...] = ()
    decks: tuple[str, str] = ("", "")
    # The source's own id of each player, such as a Konami ID, without leading zeros. It tells namesakes apart.
    numbers: tuple[str, str] = ("", "")

    def names(self, side: int) -> set[str]:
        # Bracket sites write a team before the name, as in "TeamX | Kai".
        player = fold(self.players[side])
        return {player, player.rpartition(" | ")[2], fold(self.accounts[side])} - {""}

    def turned(self) -> "Pairing":
        """With the second player first."""
        reported = self.reported and replace(
            self.reported,
            winner=None if self.reported.winner is None else 1 - self.reported.winner,
            wins=self.reported.wins and self.reported.wins[::-1],
        )
        return replace(self, reported=reported, **{pair: getattr(self, pair)[::-1] for pair in _PAIRS})


class Sheet(Struct, frozen=True):
    file: str
    rows: list[Pairing]
    # Rows with one player, who is put first. Only those that say so are reported as a bye.
    byes: Sequence[Pairing] = ()
    has_results: bool = False
    # The headings of the columns that were not read.
    passed_over: tuple[str, ...] = ()


class _BadCell(ValueError):
    """Its arguments are the cause and the way out."""


def read_pairings(data: bytes, file: str, date_order: str | None = None) -> Sheet:
    """Raises BadInput with every row that cannot be read."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise bad_input(file, "", "it is a workbook, not a CSV file", "In the spreadsheet, save it as CSV")
    if len(data) > limits.LOG_BYTES:
        raise bad_input(file, "", f"a pairings sheet can be at most {limits.LOG_BYTES // limits.MEGABYTE} MB")
    titles, (_, heading), lines = find_table(decode_text(data, file), file)
    columns = columns_of(heading)
    lines = [(line, cells) for line, cells in lines if [*map(fold, cells)] != [*map(fold, heading)]]
    order = date_order or order_of(_cell(cells, columns, "date") for _, cells in lines)
    rows: list[Pairing] = []
    problems: dict[str, Problem] = {}
    above, byes = Pairing(round=next(filter(None, (_section(cells) for _, cells in reversed(titles))), None)), []
    for line, written in lines:
        if section := _section(written):
            above = Pairing(round=section)
            continue
        try:
            if any(written[len(heading) :]):
                raise _BadCell("it has more cells than the heading", "Put quotes around a cell that has a separator")
            cells = defaultdict(str, {name: _cell(written, columns, name) for name in columns})
            row = _pairing(line, cells)
            if not (row.files or row.names(0) or row.names(1)):
                continue
            day = read_date(cells["date"], order) if cells["date"] else None
            above = row = _filled_down(replace(row, date=day), above)
            if _says_bye(row, cells) or not (row.files or (row.names(0) and row.names(1))):
                byes.append(_alone(row, cells))
                continue
            row = replace(row, reported=_reported(row, cells))
        except (_BadCell, BadDate) as error:
            problems.setdefault(error.args[0], Problem(file, f"line {line}", *error.args))
            continue
        rows.append(row)
    if problems:
        raise BadInput(list(problems.values())[:_MOST_PROBLEMS])
    if not rows and not byes:
        raise bad_input(file, "", "it has no pairing under its heading")
    has_results = not columns.keys().isdisjoint(("result", "winner", "winning number", "wins0"))
    return Sheet(file, _once_each(rows), byes, has_results, passed_over(heading, columns, lines))


def _once_each(rows: Sequence[Pairing]) -> list[Pairing]:
    """Some programs list each pairing twice, once for each player, and each row has only that player's details."""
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
    """None if their accounts or numbers show that they are about different people."""
    for pair in _PAIRS:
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


def _section(cells: Sequence[str]) -> str | None:
    """The round, if this row only says "Round 2"."""
    filled = [cell for cell in cells if cell]
    return numbered(filled[0]) if len(filled) == 1 and _SECTION.fullmatch(fold(filled[0])) else None


def _pairing(line: int, cells: Cells) -> Pairing:
    if any(len(cells[name]) > LONGEST_NAME for name in _NAMES):
        raise _BadCell(f"a cell is longer than {LONGEST_NAME} characters", "Check for a quote that is not closed")
    return Pairing(
        line=line,
        tournament=cells["tournament"] or None,
        round=numbered(cells["round"]) or None,
        table=numbered(cells["table"]) or None,
        players=(cells["player0"], cells["player1"]),
        accounts=(cells["account0"], cells["account1"]),
        files=_files(cells["file"]),
        decks=(cells["deck0"], cells["deck1"]),
        numbers=(_number(cells["number0"]), _number(cells["number1"])),
    )


def _number(text: str) -> str:
    """A spreadsheet drops an id's leading zeros, so we do too. An id of 0 stands for nobody."""
    digits = re.fullmatch(r"([0-9]+)(?:[.,]0+)?", fold(text))
    return digits[1].lstrip("0") if digits else text


def _files(text: str) -> tuple[str, ...]:
    """A file's name may have spaces and commas in it, so those separate only after a suffix."""
    separator = "[\n;|]" if re.search(_SUFFIX, text, re.I) else r"[\n;|,]| \+ "
    names = (name.strip() for name in re.split(separator, re.sub(f"({_SUFFIX})[ ,+]+", "\\1\n", text, flags=re.I)))
    return tuple(dict.fromkeys(name for name in names if not _NOTHING.fullmatch(fold(name))))


def _filled_down(row: Pairing, above: Pairing) -> Pairing:
    """Merged cells are saved with their value in the first row only."""
    if row.round is None:
        row = replace(row, round=above.round, date=row.date or (above.date if above.round else None))
    return replace(row, tournament=row.tournament or above.tournament)


def _says_bye(row: Pairing, cells: Cells) -> bool:
    said = (*row.files, cells["result"], row.table or "")
    alone = any(_NOBODY.fullmatch(fold(name)) for name in (*row.players, *row.accounts))
    return alone or any(_BYE.fullmatch(fold(text)) for text in said)


def _alone(row: Pairing, cells: Cells) -> Pairing:
    """A lone name may also be a footer, or a player who waits for an opponent. So it takes the word, or a win."""

    def person(name: str | None) -> str:
        return "" if not name or _NOBODY.fullmatch(fold(name)) else name

    people = [(person(name), person(account)) for name, account in zip(row.players, row.accounts, strict=True)]
    sides = [side for side in (0, 1) if any(people[side])]
    if len(sides) != 1:
        return replace(row, files=())
    reported = None
    with suppress(_BadCell):
        reported = _reported(row, cells)
    won = _says_bye(row, cells) or (reported and reported.winner == sides[0])
    name, account = people[sides[0]]
    bye = Reported(0, unplayed="bye") if won else None
    table = person(row.table) or None
    row = replace(row, decks=(row.decks[sides[0]], ""), numbers=(row.numbers[sides[0]], ""))
    return replace(row, players=(name, ""), accounts=(account, ""), table=table, files=(), reported=bye)


def _side(row: Pairing, said: str) -> int | None:
    """Which player these words name: by a whole name, by a word such as "P1", or by a part of one name only."""
    for fits in (
        [said in row.names(side) for side in (0, 1)],
        [said in words for words in _SIDE_WORDS],
        [any(f" {said} " in f" {name} " for name in row.names(side)) for side in (0, 1)],
    ):
        if sum(fits) == 1:
            return fits.index(True)
    return None


def _result(cells: Cells) -> str:
    """As one cell would say it, however the sheet does."""
    if text := fold(cells["result"]):
        games = [re.fullmatch(r" ?([0-9]+) ?- ?([0-9]+) ?", game) for game in text.split(",")]
        if len(games) == 1 or not all(games):
            return text
        # A score for each game, as in "1-0,0-1,1-0".
        leads = [int(game[1]) - int(game[2]) for game in games if game]
        return f"{sum(lead > 0 for lead in leads)}-{sum(lead < 0 for lead in leads)}"
    apart = [fold(numbered(cells[f"wins{side}"])) for side in (0, 1)]
    if any(out := [bool(_FORFEIT.fullmatch(each)) for each in apart]):
        return "double loss" if all(out) else "p2" if out[0] else "p1"
    return "-".join(each or "0" for each in apart) if any(apart) else ""


def _winner_by_number(cells: Cells) -> str:
    """Where the sheet gives the players' numbers, and the winner as one of those."""
    winner, *players = (numbered(cells[name]) for name in ("winning number", "number0", "number1"))
    if not winner or not any(players):
        return ""
    if players.count(winner) != 1:
        raise _BadCell(f"the winner's id, {winner}, is not that of one of its players", "Correct it")
    return f"p{players.index(winner) + 1}"


def _no_result(said: str, row: Pairing) -> _BadCell:
    if not (row.names(0) or row.names(1) or re.search("[0-9]", said)):
        cause = "it names a winner, and no column names the two players"
        return _BadCell(cause, "Head their columns 'Player 1' and 'Player 2', and fill them in")
    hint = "Write a score such as 2-1, the winner's name as this row has it, or 'draw'"
    if re.search("[0-9]", said):
        hint += ". A spreadsheet turns 2-1 into a date, unless the column is formatted as text"
    return _BadCell(f"'{said}' is not a result of this pairing", hint)


def _no_show(row: Pairing, cells: Cells) -> Reported | None:
    """The absent player is named beside the words, or has them in place of their wins, or is not the winner."""
    result, winner = fold(cells["result"]), fold(cells["winner"])
    absent = {side for side in (0, 1) if _NO_SHOW.search(fold(cells[f"wins{side}"]))}
    # A player may well be called Absent.
    if not absent and (not _NO_SHOW.search(result) or _side(row, result) is not None):
        return None
    score = _SCORE.search(result)
    said = re.sub(r"^by\b|\bby$", "", _NO_SHOW.sub("", _SCORE.sub("", result)).strip(" (),:-")).strip()
    if said in ("double", "both", "both players"):
        absent = {0, 1}
    elif said:
        named = re.sub(r" (wins?|won)$", "", said)
        if (side := _side(row, named)) is None:
            raise _BadCell(f"'{result}' does not say who was absent", "Write the absent player's name, then 'no show'")
        absent.add(side if named == said and said not in _WON_OR_LOST else 1 - side)
    if score and score[1] != score[2]:
        absent.add(int(score[1] > score[2]))
    if (side := _side(row, winner or _winner_by_number(cells) or "?")) is not None:
        if side in absent:
            raise _BadCell("its result and its winner disagree", "Correct one of them")
        absent.add(1 - side)
    return Reported(1 - min(absent) if len(absent) == 1 else None, double_loss=len(absent) == 2, unplayed="no-show")


def _reported(row: Pairing, cells: Cells) -> Reported | None:
    if no_show := _no_show(row, cells):
        return no_show
    text = _result(cells)
    score = None if _DRAW.fullmatch(text) else _SCORE.search(text)
    words = (text.replace(score[0], " ") if score else text).strip(" (),")
    named: set[int | None] = set()
    for said in filter(None, (words, fold(cells["winner"]), _winner_by_number(cells))):
        if _DOUBLE_LOSS.fullmatch(said):
            return Reported(None, double_loss=True)
        if _NO_RESULT.fullmatch(said):
            return None
        side = _side(row, said)
        side = _side(row, re.sub(r"^(won by|winner:?) | (wins?|won)$", "", said)) if side is None else side
        if side is None and not _DRAW.fullmatch(said):
            raise _no_result(cells["result"] or text if said == words else cells["winner"], row)
        named.add(side)
    wins = (int(score[1]), int(score[2])) if score else None
    if wins and (any(wins) or (score and score[3] not in (None, "0"))):
        if len(named) == 1 and None not in named and wins[0] != wins[1]:
            # Beside a winner's name, a score is often written with the winner's games first.
            wins = (max(wins), min(wins)) if 0 in named else (min(wins), max(wins))
        if wins[0] == wins[1] and named - {None}:
            # Level on games, and then decided: on time, or by a judge.
            wins = None
        else:
            named.add(None if wins[0] == wins[1] else int(wins[1] > wins[0]))
    if len(named) > 1:
        raise _BadCell("its result and its winner disagree", "Correct one of them")
    # 1-0 is also how a match that was won by any score is written.
    return Reported(named.pop(), wins if wins and sum(wins) > 1 else None) if named else None
