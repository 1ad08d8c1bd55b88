"""What a row's cells say about who won."""

import re
from collections import defaultdict

from ledger.events import Reported
from ledger.names import fold, numbered
from ledger.readers.pairings.pairing import BadCell, Pairing, player_number

# A row's text under each meaning that a column can have.
Cells = defaultdict[str, str]

_SCORE = re.compile(r"(?<![\w/.-])([0-9]) ?(?:[-–—−ー:/]|to) ?([0-9])(?: ?[-–—−:] ?([0-9]))?(?![\w/-])")
_DRAW = re.compile(r"draw|drawn|tie|tied|d|id|intentional draw|引き?分け?|(1⁄2|1/2|0[.,]5) ?[-–:] ?(1⁄2|1/2|0[.,]5)")
_DOUBLE_LOSS = re.compile(r"double[ -](match )?loss|両者敗北|両負け")
_NO_RESULT = re.compile(r"not played|unplayed|unreported|incomplete|in progress|playing|vs\.?")
_NO_SHOW = re.compile(r"\bno[ -]?show(ed)?\b|^ns$|\bdid not show( up)?\b|\babsent\b|不戦敗")
_SIDE_WORDS = (
    ("1", "1.0", "p1", "player 1", "player1", "a", "player a", "w", "win", "won", "勝ち", "○"),
    ("2", "2.0", "p2", "player 2", "player2", "b", "player b", "l", "loss", "lost", "負け", "×"),
)
_WON_OR_LOST = ("w", "win", "won", "l", "loss", "lost")
# Bracket sites put this in place of a player's games.
_FORFEIT = re.compile(r"dq|dq'?d|disqualified|ff|forfeit|-1|l")
_GAME = re.compile(r" ?(-1|[0-9]+) ?- ?(-1|[0-9]+) ?")
# A spreadsheet takes 2:1 for a time of day. Unlike a date, that still shows which number came first.
_SCORE_AS_TIME = re.compile(r"0?([0-3]):0([0-3])(:00)?( am)?")
_SCORE_AS_DATE = re.compile(
    r"[0-9]+[-/.][0-9]+[-/.][0-9]{2,4}.*|[0-9]+[-. ]+\w{3,4}\.?|\w{3}[- ][0-9]+|[0-9]{5}|.*月.*日"
)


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
    """The row's result as the text of one cell, however many columns the sheet uses for it."""
    if text := fold(cells["result"]):
        if time := _SCORE_AS_TIME.fullmatch(text):
            return f"{time[1]}-{time[2]}"
        games = [game for game in map(_GAME.fullmatch, text.split(",")) if game]
        if len(games) <= text.count(","):
            return text
        if forfeit := _forfeit([any(game[side] == "-1" for game in games) for side in (1, 2)]):
            return forfeit
        # A score for each game, as in "1-0,0-1,1-0".
        leads = [float(game[1]) - float(game[2]) for game in games]
        return text if len(games) == 1 else f"{sum(lead > 0 for lead in leads)}-{sum(lead < 0 for lead in leads)}"
    apart = [fold(numbered(cells[f"wins{side}"])) for side in (0, 1)]
    if forfeit := _forfeit([bool(_FORFEIT.fullmatch(each)) for each in apart]):
        return forfeit
    return "-".join(each or "0" for each in apart) if any(apart) else ""


def _forfeit(out: list[bool]) -> str:
    """The result, given whether each player has forfeited."""
    return "double loss" if all(out) else "p2" if out[0] else "p1" if out[1] else ""


def _winner_by_number(cells: Cells) -> str:
    """ "p1" or "p2", where the sheet names the winner by their player number."""
    winner, *players = (player_number(cells[name]) for name in ("winning number", "number0", "number1"))
    if not winner or not any(players):
        return ""
    if _DRAW.fullmatch(fold(winner)):
        return "draw"
    if players.count(winner) != 1:
        raise BadCell(f"the winner's id, {winner}, is not that of one of its players", "Correct it")
    return f"p{players.index(winner) + 1}"


def _no_result(said: str, row: Pairing) -> BadCell:
    if not (row.names(0) or row.names(1) or re.search("[0-9]", said)):
        cause = "it names a winner, and no column names the two players"
        return BadCell(cause, "Head their columns 'Player 1' and 'Player 2', and fill them in")
    if _SCORE_AS_DATE.fullmatch(fold(said)):
        cause = f"its result, '{said}', is a date. A spreadsheet turns 2-1 into a date"
        return BadCell(cause, "Format the column as text, and type the scores again")
    hint = "Write a score such as 2-1, the winner's name as this row has it, or 'draw'"
    return BadCell(f"'{said}' is not a result of this pairing", hint)


def _no_show(row: Pairing, cells: Cells) -> Reported | None:
    """The result of a no-show, if the row reports one.

    The absent player is named beside the words, or has them in place of their wins, or is not the winner.
    """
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
            raise BadCell(f"'{result}' does not say who was absent", "Write the absent player's name, then 'no show'")
        absent.add(side if named == said and said not in _WON_OR_LOST else 1 - side)
    if score and score[1] != score[2]:
        absent.add(int(score[1] > score[2]))
    if (side := _side(row, winner or _winner_by_number(cells) or "?")) is not None:
        if side in absent:
            raise BadCell("its result and its winner disagree", "Correct one of them")
        absent.add(1 - side)
    return Reported(1 - min(absent) if len(absent) == 1 else None, double_loss=len(absent) == 2, unplayed="no-show")


def reported_in(row: Pairing, cells: Cells) -> Reported | None:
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
        raise BadCell("its result and its winner disagree", "Correct one of them")
    # 1-0 is also how a match that was won by any score is written.
    return Reported(named.pop(), wins if wins and sum(wins) > 1 else None) if named else None
