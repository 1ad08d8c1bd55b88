"""A tournament's table, and a player who sits at it."""

from typing import Literal, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import tournament as tv
from ledger.names import fold, without_team

_FULLNESS = get_args(get_type_hints(tv.Recording)["kind"])


class Player(Struct, eq=False):
    key: str
    name: str
    accounts: tuple[str, ...] = ()
    number: str = ""
    # The folded names that a judge has replaced, which a sheet may still use.
    former: set[str] = set()
    # Their present name is from a judge, and so is on no sheet.
    is_renamed: bool = False
    # All of their tables, live or not.
    tables: list["Table"] = []

    @property
    def names(self) -> set[str]:
        return {fold(self.name), without_team(self.name), *self.former}

    @property
    def all_accounts(self) -> set[str]:
        """The player's folded accounts: those on the sheet, and those of their replays."""
        placed = ((table, each) for table in self.live_tables for each in table.matches.values())
        seen = (p.recording.names[t.players.index(self) ^ p.turned] for t, p in placed if p.recording.kind == "replay")
        return {fold(account) for account in (*self.accounts, *seen)}

    @property
    def mark(self) -> str:
        """What tells them from somebody else of their name."""
        return next((account for account in self.accounts if fold(account) != fold(self.name)), self.number)

    @property
    def live_tables(self) -> list["Table"]:
        return [table for table in self.tables if table.is_live]


class Table(Struct, eq=False):
    pairing: tv.TablePaired
    # One, for a bye.
    players: list[Player]
    # Counts up, each time that a table is paired or restored.
    order: int = 0
    paired_at: str = ""
    # A sheet drops a table, and a judge withdraws one.
    state: Literal["live", "dropped", "withdrawn"] = "live"
    reported: ev.Reported | None = None
    # A judge's word on the result, for as long as it stands.
    set_by: tv.TournamentEntry | None = None
    withdrawn_by: tv.TournamentEntry | None = None
    # By match, the earliest first.
    matches: dict[str, tv.MatchPlaced] = {}

    @property
    def key(self) -> str:
        return self.pairing.table

    @property
    def round(self) -> str:
        """The folded round, for comparing. It is empty where none is known."""
        return fold(self.pairing.round or "")

    @property
    def is_live(self) -> bool:
        return self.state == "live"

    @property
    def place(self) -> str:
        return place_in_words(self.pairing.round, self.pairing.number)

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def counting(self) -> tv.MatchPlaced | None:
        """The match that counts at this table, which is its fullest record."""
        return max(self.matches.values(), key=lambda each: _FULLNESS.index(each.recording.kind), default=None)

    def seated(self, turned: bool) -> list[Player]:
        """The players in a match's seat order, which is the reverse of the table's if `turned`."""
        return self.players[::-1] if turned else self.players

    def recordings(self, *kinds: str) -> list[tv.Recording]:
        return [each.recording for each in self.matches.values() if each.recording.kind in kinds]

    @property
    def result(self) -> ev.Reported | None:
        if not (self.set_by and isinstance(word := self.set_by.event, tv.ResultSet)):
            return self.reported
        knew = self.counting and self.counting.recording.match == word.match
        return word.result and replace(word.result, by_judge="settled" if knew else "set")


def place_in_words(round_: str | None, number: str | None) -> str:
    """A round and a table in words, such as "round 2, table 7" or "Top 8"."""
    named = f"round {round_}" if round_ and round_.lstrip("-").isdecimal() else round_
    return ", ".join(filter(None, (named, number and f"table {number}")))
