"""Finds the table in a pairings sheet: its separator, its heading row, and what each column means."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ledger import limits
from ledger.errors import BadInput, bad_input
from ledger.names import fold
from ledger.readers.files import File
from ledger.readers.text import decode_head

# A row's line in the file, and its cells.
Line = tuple[int, list[str]]

_TITLE_ROWS = 50
# Excel keeps a cell as text with ="..." or a leading apostrophe.
_AS_TEXT = re.compile(r'^="(.*)"$|^\'(?=[-+=@0-9])')
_ONE = {
    "tournament": "tournament|event|tournamentname|eventname|大会|大会名",
    "round": "round|rnd|rd|ラウンド|回戦",
    "table": "table|tbl|station|board|テーブル|卓|卓番号?",
    "date": "date|day|(played|started|completed|finished)(on|at)?|dateplayed|matchdate|datetime|日付|日時|対戦日",
    "result": "(match|final|game)?(result|score)s?(csv)?|games|outcome|結果|スコア|勝敗",
    "winner": "(match)?winner(name|username|account)?|winning(player|entrant)|wonby|勝者名?",
    "winning number": "winner(player|entrant|participant)?id",
}
_FILE = "(replay|log|file)s?(file|name|id|link|url|path)?s?|match(id|file)?|(duel)?id|ファイル名?|リプレイ"
_ACCOUNT = "account|user|handle|nick|ign|duelingbook|db|edopro|login|アカウント|ユーザー"
_WINS = "wins|won|score|games|gameswon|gamewins"
_DECK = "deck(name|type|played|used)?|archetype|(使用)?デッキ(名|タイプ)?"
_NUMBER = "(konami|cossy|cardgame|cgn?)id|(コナミ|カードゲーム)id"
_WHO = "player|duell?ist|entrant|participant|competitor|seat|p|プレイヤー|プレーヤー|選手"
_PLAYER = f"({_WHO})?(real|full|display)?(name|名前?|氏名)?"
_SIDES = {"1": 0, "a": 0, "one": 0, "2": 1, "b": 1, "two": 1, "opponent": 1, "opp": 1, "対戦相手": 1}


def _meaning(heading: str) -> tuple[str, int | None] | None:
    """What a heading names, and for which of the two players if it says."""
    text = re.sub(r"'s\b|\(s\)", "", fold(re.sub("(?<=[a-z])(?=[A-Z])", " ", heading)))
    words = [word for word in re.findall(r"[0-9]+|[^\W0-9_]+", text) if word not in ("no", "nr", "num", "number")]
    for tried in ("".join(words), "".join(re.findall(r"[^\W_]+", text.partition("(")[0]))):
        name = next((name for name, pattern in _ONE.items() if re.fullmatch(pattern, tried)), None)
        # "Score (P1)" is one player's, and "Date (UTC)" is only a date.
        if name and (name != "result" or _SIDES.keys().isdisjoint(words)):
            return name, None
    if re.fullmatch(f"(game)?[0-9]?({_FILE})(game)?[0-9]?", "".join(words)):
        return "file", None
    side = next((_SIDES[word] for word in words if word in _SIDES), None)
    rest = "".join(word for word in words if word not in _SIDES)
    if re.fullmatch(f"({_WHO})?({_ACCOUNT})+(name|名)?({_WHO})?", rest):
        return "account", side
    if re.fullmatch(f"({_WHO})?({_WINS})({_WHO})?", rest) and side is not None:
        return "wins", side
    if re.fullmatch(f"({_WHO})?({_DECK})({_WHO})?", rest):
        return "deck", side
    if re.fullmatch(f"({_WHO})?({_NUMBER})({_WHO})?|({_WHO})id|id({_WHO})", rest) or (
        rest == "id" and side is not None
    ):
        return "number", side
    return ("player", side) if re.fullmatch(_PLAYER, rest) and (rest or {"opponent", "対戦相手"} & {*words}) else None


def columns_of(cells: Sequence[str]) -> dict[str, list[int]]:
    """The columns of each meaning. Those of the two players are `player0`, `account1` and so on."""
    columns: dict[str, list[int]] = {}
    meanings = [(index, meaning) for index, cell in enumerate(cells[:200]) if (meaning := _meaning(cell[:80]))]
    taken = {f"{name}{side}" for _, (name, side) in meanings}
    for index, (name, side) in meanings:
        if name in ("player", "account", "wins", "deck", "number"):
            # Two columns that are both headed "Player" are the first player's and the second's.
            side = int(f"{name}0" in {*taken, *columns}) if side is None else side
            name = f"{name}{side}"
        columns.setdefault(name, []).append(index)
    return columns


def passed_over(heading: Sequence[str], columns: dict[str, list[int]], lines: Sequence[Line]) -> tuple[str, ...]:
    """The headings of the columns that hold something and have no meaning for us."""
    # The winner's number serves only beside the players'.
    idle = () if {"number0", "number1"} <= columns.keys() else ("winning number",)
    read = {index for name, indexes in columns.items() if name not in idle for index in indexes}
    return tuple(
        " ".join(title[:40].split()) or f"column {index + 1}"
        for index, title in enumerate(heading[:200])
        if index not in read and any(index < len(cells) and cells[index] for _, cells in lines)
    )


def _is_heading(columns: dict[str, list[int]]) -> bool:
    named = all(f"player{side}" in columns or f"account{side}" in columns for side in (0, 1))
    return named or ("file" in columns and len(columns) > 1)


def _lines(text: str, separator: str, file: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            cells = [_AS_TEXT.sub(r"\1", cell.strip(" \t\r\n\xa0\u3000\u200b\ufeff")) for cell in row]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise bad_input(file, f"line {line}", f"it is not readable as CSV ({error})", "Check its quotes") from None


def _heading(text: str, file: str) -> tuple[str, int]:
    """The separator that gives a heading with the most meanings, and the line of that heading."""
    best, most = None, 0
    for separator in ",;\t|":
        for line, cells in islice(_lines(text, separator, file), _TITLE_ROWS):
            if _is_heading(columns := columns_of(cells)):
                if len(columns) > most:
                    best, most = (separator, line), len(columns)
                break
    if best is None:
        cause = "no row is a heading with the columns 'Player 1' and 'Player 2', or 'File' and another"
        raise bad_input(file, "", cause, "Add one such as: Round,Table,Player 1,Player 2,Result,File")
    return best


def is_a_sheet(file: File) -> bool:
    """Whether it has the heading of one, whatever its rows hold."""
    try:
        text = decode_head(file.head())
        # JSON and binary files, split at their commas, can seem to have one.
        return not re.match(r'\{\s*"', text) and "\0" not in text and bool(_heading(text, file.label))
    except BadInput:
        return False


def find_table(text: str, file: str) -> tuple[list[Line], Line, list[Line]]:
    """The rows above the heading, the heading, and the rows under it. Blank rows are left out."""
    if max(text.count("\n"), text.count("\r")) > limits.LOG_LINES:
        raise bad_input(file, "", f"it has more than {limits.LOG_LINES:,} lines")
    separator, heading = _heading(text[: 1 << 16], file)
    *rows, last = _lines(f"{text}\nend", separator, file)
    if last[1] != ["end"]:
        raise bad_input(file, f"line {last[0]}", "a quote opens here, and never closes", "Close it, or take it out")
    at = next(index for index, (line, _) in enumerate(rows) if line == heading)
    return rows[:at], rows[at], rows[at + 1 :]
