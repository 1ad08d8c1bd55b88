"""A tournament that is being changed: its stored events, and the new ones that are applied as they are added."""

from collections.abc import Container, Sequence
from hashlib import sha256
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import NotAllowed
from ledger.events import Reported
from ledger.events import tournament as tv
from ledger.events.words import Role
from ledger.messages import Needs
from ledger.names import fold
from projections.model.moments import stamp_after
from projections.model.table import Player, Table
from projections.model.tournament import Tournament


class Author(Struct, frozen=True):
    judge: str = ""
    role: Role | None = None
    reason: str = ""
    sheet: str = ""


def digest(*values: object) -> str:
    return sha256(msgspec.json.encode(values)).hexdigest()


def free_key(taken: Container[str], *values: object) -> str:
    """An unused key. It is made from the facts, so that two copies which read one sheet apart give the same keys."""
    return next(key for nth in count() if (key := digest(nth, *values)[:12]) not in taken)


class Draft(Tournament):
    def __init__(self, stream: tv.TournamentStream, author: Author) -> None:
        super().__init__(stream.entries)
        self.stream, self.author = stream, author
        self.new: list[tv.TournamentEntry] = []
        self.at = stamp_after(max((entry.at for entry in stream.entries), default=""))
        self._keys = {*self.players, *self.tables, *self._same_player, *self._same_as}

    def add(self, event: tv.TournamentEvent) -> None:
        self.new.append(tv.TournamentEntry(event, self.at, **msgspec.structs.asdict(self.author)))
        self.apply(self.new[-1])

    def copy(self) -> "Draft":
        """A copy of the draft as it is now, to compare with or to try something on."""
        return Draft(tv.TournamentStream(self.stream.id, [*self.stream.entries, *self.new]), self.author)

    def merged(self, theirs: Sequence[tv.TournamentEntry]) -> "Draft":
        """The draft, with the entries of another copy that this one lacks."""
        known = {(entry.event, entry.at) for entry in (*self.stream.entries, *self.new)}
        new = [*self.new, *(entry for entry in theirs if (entry.event, entry.at) not in known)]
        draft = Draft(replace(self.stream, entries=[*self.stream.entries, *new]), self.author)
        draft.stream, draft.new = self.stream, new
        return draft

    def enter(self, name: str, accounts: Sequence[str] = (), number: str = "", player: Player | None = None) -> Player:
        """A new player, or new details for a known one."""
        key = player.key if player else self._new_key(fold(name), [*map(fold, accounts)], number)
        event = tv.PlayerEntered(key, name, tuple(accounts), number)
        if player:
            event = replace(event, accounts=event.accounts or player.accounts, number=number or player.number)
            event = replace(event, name=player.name) if fold(name) in player.former else event
        if not player or event != tv.PlayerEntered(key, player.name, player.accounts, player.number):
            self.add(event)
        return self.player(key)

    def part(self, name: str) -> Player | None:
        """Takes back the join of the player who had this name, if there is one."""
        key = next((key for key, each in self.joined.items() if fold(each.name) == fold(name)), None)
        if key:
            self.add(tv.PlayerParted(key))
        return self.players.get(key or "")

    def pair(self, players: Sequence[Player], table: Table | None = None, match: str = "", **details: Any) -> Table:
        """A new table, or new details for a known one. One that is on no sheet is made for a `match`."""
        keys = (players[0].key, players[1].key if len(players) > 1 else "")
        if table:
            # A joined player's tables keep their key, so that the join can be taken back.
            own = {self.player(key).key: key for key in table.pairing.players if key}
            event = replace(table.pairing, players=(own.get(keys[0], keys[0]), own.get(keys[1], keys[1])), **details)
        else:
            event = tv.TablePaired("", keys, **details)
            event = replace(event, table=self._new_key(fold(event.round or event.date or ""), keys, match))
        if not table or event != table.pairing or table.state == "dropped":
            self.add(event)
        return self.table(event.table)[0]

    def place(self, recording: tv.Recording, table: Table, *, turned: bool, confirmed: bool = False) -> None:
        event = tv.MatchPlaced(recording, table.key, turned, confirmed)
        if event != self.placements.get(recording.match):
            self.add(event)

    def set_result(self, table: Table, result: Reported | None) -> None:
        """Sets a judge's result, in the order of the table's players."""
        self.check_rank(table.set_by, "decided this result")
        self.add(tv.ResultSet(table.key, result, table.counting.recording.match if table.counting else ""))

    def check_rank(self, word: tv.TournamentEntry | None, what: str) -> None:
        if word and word.role == "head-judge" != self.author.role:
            raise NotAllowed(f"the head judge, {word.judge}, has {what}", Needs("role"))

    def _new_key(self, *values: object) -> str:
        self._keys.add(key := free_key(self._keys, *values))
        return key
