"""Finds the heading among a sheet's rows, and what each of its columns means."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from msgspec import Struct

from ledger.names import fold, in_plain_characters, numbered

# A row's line in the file, and its cells.
SheetLine = tuple[int, list[str]]

NO_HEADING = (
    "no row is a heading with the columns 'Player 1' and 'Player 2', or 'File' and another",
    "Add one such as: Round,Table,Player 1,Player 2,Result,File",
)
_SECTION = re.compile(
    r"((?:round|rd|ラウンド)[ .#]*[0-9]+|r[0-9]+|第?[0-9]+回戦)(?:[ :-]+(?:pairings|results|matches))?:?"
    r"|(top ?[0-9]+|(?:quarter|semi|grand)?[- ]?finals?|(?:準々?)?決勝戦?):?",
    re.I,
)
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


class Grid(Struct, frozen=True):
    """The heading of a CSV file or of one worksheet, and the rows under it that are not blank."""

    heading: list[str]
    columns: dict[str, list[int]]
    lines: Sequence[SheetLine]
    # The round of the first rows, if they give none.
    round: str | None = None
    worksheet: str | None = None

    def place(self, line: int) -> str:
        return f"line {line}" if self.worksheet is None else f"worksheet '{self.worksheet}', row {line}"


def tidied(cells: Iterable[str]) -> list[str]:
    return [_AS_TEXT.sub(r"\1", cell.strip("\0 \t\r\n\xa0\u3000\u200b\ufeff")) for cell in cells]


def round_named(cells: Sequence[str]) -> str | None:
    """The round, if this row only says "Round 2" or "Top 8"."""
    filled = [cell for cell in cells if cell]
    found = _SECTION.fullmatch(" ".join(in_plain_characters(filled[0]).split())) if len(filled) == 1 else None
    return numbered(found[1] or found[2]) if found else None


def find_heading(lines: Iterable[SheetLine]) -> tuple[int, dict[str, list[int]]] | None:
    """How many rows stand above the heading, and its columns."""
    for at, (_, cells) in enumerate(islice(lines, _TITLE_ROWS)):
        columns = columns_of(cells)
        if names_both_players(columns) or ("file" in columns and len(columns) > 1):
            return at, columns
    return None


def grid_of(lines: Sequence[SheetLine]) -> Grid | None:
    if not (found := find_heading(lines)):
        return None
    at, columns = found
    titled = next(filter(None, (round_named(cells) for _, cells in reversed(lines[:at]))), None)
    return Grid(lines[at][1], columns, lines[at + 1 :], titled)


def names_both_players(columns: dict[str, list[int]]) -> bool:
    return all(f"player{side}" in columns or f"account{side}" in columns for side in (0, 1))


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
    # A bare "ID" is no replay's beside the players' ids, as bracket sites export them, or in a list of players.
    if "number0" in columns or ("player0" in columns and not names_both_players(columns)):
        files = [index for index in columns.pop("file", ()) if fold(cells[index]) != "id"]
        columns |= {"file": files} if files else {}
    return columns


def passed_over(grid: Grid) -> tuple[str, ...]:
    """The headings of the columns that hold something and have no meaning for us."""
    # The winner's number serves only beside the players'.
    idle = () if {"number0", "number1"} <= grid.columns.keys() else ("winning number",)
    read = {index for name, indexes in grid.columns.items() if name not in idle for index in indexes}
    return tuple(
        " ".join(title[:40].split()) or f"column {index + 1}"
        for index, title in enumerate(grid.heading[:200])
        if index not in read and any(index < len(cells) and cells[index] for _, cells in grid.lines)
    )
