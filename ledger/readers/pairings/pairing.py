"""A pairings sheet once it is read, whatever kind of file it was."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.events import Reported
from ledger.names import fold, without_team

LONGEST_NAME = 200
MOST_PROBLEMS = 20
# The fields of a row that hold something for each player.
PAIRS = ("players", "accounts", "decks", "numbers")


class Pairing(Struct, frozen=True, kw_only=True):
    """One row. Pairs, and the seats in `reported`, are in the sheet's order, which need not be the replay's."""

    # No two rows of a sheet share one. In a workbook, the count goes on from one worksheet to the next.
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
        return {fold(self.players[side]), without_team(self.players[side]), fold(self.accounts[side])} - {""}

    def turned(self) -> "Pairing":
        """The same row with the second player first."""
        reported = self.reported and replace(
            self.reported,
            winner=None if self.reported.winner is None else 1 - self.reported.winner,
            wins=self.reported.wins and self.reported.wins[::-1],
        )
        return replace(self, reported=reported, **{pair: getattr(self, pair)[::-1] for pair in PAIRS})


class Sheet(Struct, frozen=True):
    file: str
    rows: list[Pairing]
    # Rows with one player, who is put first. Only those that say so are reported as a bye.
    byes: Sequence[Pairing] = ()
    has_results: bool = False
    # The headings of the columns that were not read.
    passed_over: tuple[str, ...] = ()


class BadCell(ValueError):
    """A cell that cannot be read. Its arguments are the cause and a suggestion."""


def player_number(text: str) -> str:
    """A player's id without leading zeros, which spreadsheets drop. An id of 0 stands for nobody."""
    # Shown as 1.01E+09, it has lost the digits that tell one player from another.
    if re.fullmatch(r"[0-9.,]+e\+[0-9]+", fold(text)):
        return ""
    digits = re.fullmatch(r"([0-9]+)(?:[.,]0+)?", fold(text))
    return digits[1].lstrip("0") if digits else text
