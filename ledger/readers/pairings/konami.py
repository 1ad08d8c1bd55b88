"""The `.Tournament` file of Konami Tournament Software: XML with a list of players, and their matches by id."""

import re
from contextlib import suppress
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from msgspec.structs import replace

from ledger import limits
from ledger.errors import BadInput, Problem, bad_input
from ledger.events import Reported
from ledger.readers.pairings.dates import BadDate, read_date
from ledger.readers.pairings.pairing import LONGEST_NAME, MOST_PROBLEMS, BadCell, Pairing, Sheet, player_number

_SAVE_AGAIN = "Open the tournament in Konami Tournament Software, and save it again"
_NO_WINNER = {"incomplete": None, "draw": Reported(None), "doubleloss": Reported(None, double_loss=True)}
# The program writes this day beside the tournament's, to show the order in which its computer writes dates.
_REFERENCE_DAY = "2003-01-02"


def is_konami(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(re.search(r"<Tournament[\s>]", text[: 1 << 16]))


def read_konami(text: str, file: str, date_order: str | None) -> Sheet:
    root = _parsed(text, file)
    if root.find("TournamentPlayers/TournamentTeam") is not None:
        raise bad_input(file, "", "it is a team tournament", "List its players' own matches in a CSV sheet")
    try:
        names = dict(map(_player, root.iterfind("TournamentPlayers/TournPlayer/Player")))
        shared = Pairing(tournament=_text(root, "Name") or None, date=_date(root, date_order))
        offset = _whole_number(root, "TableOffset")
    except (BadCell, BadDate) as error:
        raise bad_input(file, "", *error.args) from None
    rows: list[Pairing] = []
    byes: list[Pairing] = []
    problems: list[Problem] = []
    line = 0
    for match in root.iterfind("Matches/TournMatch"):
        # Rows need lines of their own, and a file may be written on one.
        line = max(line + 1, int(match.attrib["line"]))
        try:
            if row := _pairing(match, replace(shared, line=line), names, offset):
                (rows if row.numbers[1] else byes).append(row)
        except BadCell as error:
            problems.append(Problem(file, f"line {match.attrib['line']}", *error.args))
    if problems:
        raise BadInput(problems[:MOST_PROBLEMS])
    return Sheet(file, rows, byes, has_results=True)


def _parsed(text: str, file: str) -> Element:
    """Parses the XML, and gives each element its line as its one attribute.

    The declared encoding is ignored, as this is text already.
    """
    parser, tree = expat.ParserCreate(), TreeBuilder()
    depth = 0

    def refuse(cause: str) -> None:
        raise bad_input(file, f"line {parser.CurrentLineNumber}", cause, _SAVE_AGAIN)

    def start(tag: str, _: object) -> None:
        nonlocal depth
        if (depth := depth + 1) > limits.NESTING:
            refuse("it is nested too deeply")
        tree.start(tag, {"line": str(parser.CurrentLineNumber)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        tree.end(tag)

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, tree.data
    # Only a DOCTYPE can declare entities, which may grow without bound or name other files.
    parser.StartDoctypeDeclHandler = lambda *_: refuse("it has a DOCTYPE, which no tournament file has")
    try:
        parser.Parse(text.rstrip("\0"), True)
    except expat.ExpatError as error:
        cause = f"the tournament file is damaged ({expat.ErrorString(error.code)})"
        raise bad_input(file, f"line {error.lineno}", cause, _SAVE_AGAIN) from None
    return tree.close()


def _text(element: Element, tag: str = ".") -> str:
    if len(text := " ".join(element.findtext(tag, "").split())) > LONGEST_NAME:
        raise BadCell(f"'{text[:20]}…' is longer than {LONGEST_NAME} characters", "Shorten it")
    return text


def _whole_number(element: Element, tag: str) -> int:
    if not re.fullmatch("-?[0-9]{1,9}", text := _text(element, tag) or "0"):
        raise BadCell(f"its {tag}, '{text}', is not a number", _SAVE_AGAIN)
    return int(text)


def _player(player: Element) -> tuple[str, str]:
    name = f"{_text(player, 'FirstName')} {_text(player, 'LastName')}"
    return player_number(_text(player, "ID")), name.strip()


def _date(root: Element, order: str | None) -> str | None:
    for each in ("dmy", "mdy", "ymd"):
        with suppress(BadDate):
            if read_date(_text(root, "ReferenceDateTime"), each) == _REFERENCE_DAY:
                # A reference with its year first fits every order, and tells nothing.
                order = order if _text(root, "ReferenceDateTime").startswith("2003") else each
    return read_date(text, order) if (text := _text(root, "Date")) else None


def _pairing(match: Element, row: Pairing, names: dict[str, str], offset: int) -> Pairing | None:
    """The pairing of one match element. None for the seating before round 1, or an empty place in a bracket."""
    # The bye is a player whose id is 0.
    numbers = [number for player in match.iterfind("Player") if (number := player_number(_text(player)))]
    if (round_ := _whole_number(match, "Round")) < 1 or not numbers:
        return None
    if len(numbers) > 2 or len(set(numbers)) < len(numbers):
        raise BadCell(f"a match of round {round_} is not between two players", _SAVE_AGAIN)
    # Somebody who was taken off the list of players keeps their matches.
    players = [names.get(number) or f"Player {number:0>10}" for number in numbers]
    first, second = (*numbers, "")[:2]
    row = replace(row, round=str(round_), players=(players[0], players[-1] if second else ""), numbers=(first, second))
    status, winner = _text(match, "Status"), player_number(_text(match, "Winner"))
    if not second:
        # A late entrant is also paired with the bye, and loses to it.
        won = status.lower() == "winner" and winner == first
        return replace(row, reported=Reported(0, unplayed="bye") if won else None)
    # The file counts tables from 1. The program adds the offset wherever it shows one.
    table = _whole_number(match, "Table")
    row = replace(row, table=str(table + offset) if table + offset > 0 else None)
    if status.lower() in _NO_WINNER:
        return replace(row, reported=_NO_WINNER[status.lower()])
    if status.lower() != "winner":
        raise BadCell(f"{' v '.join(players)} in round {round_} has the unknown status '{status}'", _SAVE_AGAIN)
    if winner not in numbers:
        raise BadCell(f"the winner of {' v '.join(players)} in round {round_} is neither of them", "Enter it again")
    return replace(row, reported=Reported(numbers.index(winner)))
