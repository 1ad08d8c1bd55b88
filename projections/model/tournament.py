"""A tournament's state, built from its events. In a round, a player and a table number have at most one live table."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import tournament as tv
from ledger.names import fold
from projections.model.substitution import seats_swapped
from projections.model.table import Player, Table

Placement = tv.MatchPlaced | tv.MatchSetAside


class Tournament:
    def __init__(self, entries: Iterable[tv.TournamentEntry] = ()) -> None:
        self.key = self.name = self.joined_into = ""
        self.players: dict[str, Player] = {}
        self.tables: dict[str, Table] = {}
        self.placements: dict[str, Placement] = {}
        self.rulings: list[ev.RulingMade] = []
        # By the time of the ruling that each takes back.
        self.retractions: dict[str, tv.TournamentEntry] = {}
        # The players who were joined into another, and the tables that turned out to be another, with its key.
        self._same_player: dict[str, str] = {}
        self._same_as: dict[str, tuple[str, bool]] = {}
        # By round, the table that has each player and each number.
        self._holders: dict[tuple[str, object], Table] = {}
        self._order = 0
        # By key, those who were joined into somebody of another name, as they were then.
        self.joined: dict[str, Player] = {}
        for entry in sorted(entries, key=lambda entry: entry.at):
            self.apply(entry)

    def player(self, key: str) -> Player:
        while key in self._same_player:
            key = self._same_player[key]
        return self.players[key]

    def called(self, name: str) -> list[Player]:
        """The players who have this name now, or had it until a judge changed it."""
        key = fold(name)
        return [each for each in self.players.values() if key == fold(each.name) or key in each.former]

    def table(self, key: str) -> tuple[Table, bool]:
        """The table with this key, and whether its players sit the other way round from the key's pairing."""
        turned = False
        while key in self._same_as:
            key, step = self._same_as[key]
            turned ^= step
        return self.tables[key], turned

    def has_table(self, key: str) -> bool:
        return key in self.tables or key in self._same_as

    def table_of(self, match: str) -> Table | None:
        placement = self.placements.get(match)
        return self.table(placement.table)[0] if isinstance(placement, tv.MatchPlaced) else None

    def has(self, match: str) -> bool:
        placement = self.placements.get(match)
        return placement is not None and not (isinstance(placement, tv.MatchSetAside) and placement.why == "unrelated")

    def seat_of(self, round_: str | None, player: Player) -> Table | None:
        return self._holders.get((fold(round_ or ""), player))

    def numbered(self, round_: str | None, number: str | None) -> Table | None:
        return self._holders.get((fold(round_ or ""), fold(number or "")))

    def rivals(self, round_: str | None, number: str | None, players: Iterable[Player]) -> list[Table]:
        """The live tables that would clash with a table of this round, number and players."""
        found = (self.numbered(round_, number), *(self.seat_of(round_, player) for player in players))
        return list(dict.fromkeys(filter(None, found)))

    def clash(self, first: Player, second: Player) -> list[Table]:
        """The tables that show two players to be two people: they met, or had different opponents in one round."""
        for table in first.live_tables:
            other = table if second in table.players else self.seat_of(table.round, second)
            if other and (other is table or set(table.players) - {first} != set(other.players) - {second}):
                return list(dict.fromkeys((table, other)))
        return []

    @property
    def live_tables(self) -> list[Table]:
        return [table for table in self.tables.values() if table.is_live]

    def shown_names(self) -> dict[Player, str]:
        """Each player's name for output. Two people of one name are told apart by their account or their number."""
        bearers = Counter(fold(player.name) for player in self.players.values() if player.live_tables)
        return {
            each: f"{each.name} ({each.mark})" if each.mark and bearers[fold(each.name)] > 1 else each.name
            for each in self.players.values()
        }

    def apply(self, entry: tv.TournamentEntry) -> None:
        match event := entry.event:
            case tv.TournamentOpened() if not self.key:
                self.key, self.name = event.key, event.name
            case tv.TournamentRenamed():
                self.name = event.name
            case tv.TournamentJoined():
                self.joined_into = event.into
            case tv.PlayerEntered():
                self._enter(event)
            case tv.PlayerRenamed():
                player = self.player(event.player)
                on_sheets = player.former if player.is_renamed else {*player.former, fold(player.name)}
                player.former, player.is_renamed = on_sheets - {fold(event.name)}, fold(event.name) not in on_sheets
                player.name = event.name
            case tv.PlayersJoined() if (player := self.player(event.player)) is not self.player(event.into):
                into = self.player(event.into)
                # Another copy may have shown meanwhile that they are two people.
                if fold(player.name) != fold(into.name) and self.clash(player, into):
                    return
                if not entry.sheet:
                    into.former = {*into.former, *player.former, fold(player.name)} - {fold(into.name)}
                self._join(player, into)
            case tv.PlayerParted() if event.player in self.joined:
                self._part(self.joined.pop(event.player))
            case tv.TablePaired():
                self._part_rivals(event, entry.at)
                self._pair(event, entry.at)
            case tv.TableDropped():
                self._take_out(self.table(event.table)[0], "dropped")
            case tv.TableWithdrawn():
                self._take_out(table := self.table(event.table)[0], "withdrawn")
                table.withdrawn_by = entry
            case tv.TableRestored():
                self._seat(self.table(event.table)[0])
            case tv.ResultReported() | tv.ResultSet():
                self._take_result(entry, event)
            case tv.MatchPlaced() | tv.MatchSetAside():
                self._place(event)
            case ev.RulingMade() if event not in self.rulings:
                self.rulings.append(event)
            case tv.RulingRetracted():
                self.retractions.setdefault(event.ruling, entry)

    def _enter(self, event: tv.PlayerEntered) -> None:
        if event.player not in self._same_player:
            self.players.setdefault(event.player, Player(event.player, event.name))
        player = self.player(event.player)
        if fold(event.name) not in player.former:
            player.name, player.is_renamed = event.name, False
        player.accounts, player.number = event.accounts, event.number

    def _join(self, player: Player, into: Player) -> None:
        self._same_player[player.key] = into.key
        del self.players[player.key]
        if fold(player.name) != fold(into.name):
            self.joined[player.key] = player
        into.accounts, into.number = tuple(dict.fromkeys(into.accounts + player.accounts)), into.number or player.number
        tables = sorted({*player.tables, *into.tables}, key=lambda table: (table.is_live, table.order))
        live = [table for table in tables if table.is_live]
        for table in tables:
            self._take_out(table, "dropped")
            table.players = [into if each is player else each for each in table.players]
        into.tables = tables
        twins: dict[object, list[Table]] = defaultdict(list)
        for table in tables:
            if table.round or table.pairing.listed:
                twins[table.round or table.pairing.date, frozenset(table.players)].append(table)
        for *others, latest in twins.values():
            for table in others:
                self._absorb(table, latest)
        for table in live:
            if table.key in self.tables and len(set(table.players)) == len(table.players):
                self._seat(table)

    def _part(self, player: Player) -> None:
        other = self.player(player.key)
        del self._same_player[player.key]
        self.players[player.key], player.tables = player, []
        other.former = other.former - player.names
        other.accounts = tuple(each for each in other.accounts if each not in player.accounts)
        other.number = "" if other.number == player.number else other.number
        for table in [*other.tables]:
            was_live = table.is_live
            self._take_players(table)
            if was_live:
                self._seat(table)

    def _part_rivals(self, event: tv.TablePaired, at: str) -> None:
        """Separates joined players who turn out to be two people.

        A copy that did not know of a join may have paired both players in one round.
        """
        for key in filter(None, event.players) if self.joined else ():
            table = self.seat_of(event.round, self.player(key))
            others = table.pairing.players if table and table.paired_at == at and table.key != event.table else ()
            same = {each for each in (*others, *event.players) if each and self.player(each) is self.player(key)}
            for each in sorted(same & self.joined.keys()) if len(same) > 1 else ():
                self._part(self.joined.pop(each))

    def _pair(self, event: tv.TablePaired, at: str) -> None:
        if event.table in self._same_as:
            table, turned = self.table(event.table)
            event = replace(event, table=table.key, decks=event.decks[::-1] if turned else event.decks)
            event = replace(event, players=event.players[::-1] if turned else event.players)
        table = self.tables.setdefault(event.table, Table(event, [], state="dropped"))
        self._take_out(table, "dropped")
        table.pairing, table.paired_at = event, at
        self._take_players(table)
        if table.state != "withdrawn":
            self._seat(table)

    def _take_players(self, table: Table) -> None:
        """Gives the table the players that its pairing's keys now stand for. It must then be seated again."""
        self._take_out(table, "dropped")
        for player in set(table.players):
            player.tables.remove(table)
        table.players = [self.player(key) for key in table.pairing.players if key]
        for player in set(table.players):
            player.tables.append(table)

    def _seat(self, table: Table) -> None:
        for rival in {self._holders.get(hold, table) for hold in _holds(table)} - {table}:
            self._take_out(rival, "dropped")
            if set(rival.players) == set(table.players):
                self._absorb(rival, table)
        self._order += 1
        table.state, table.order = "live", self._order
        self._holders.update(dict.fromkeys(_holds(table), table))

    def _take_out(self, table: Table, state: Literal["dropped", "withdrawn"]) -> None:
        for hold in _holds(table) if table.is_live else ():
            self._holders.pop(hold, None)
        table.state = "withdrawn" if table.state == "withdrawn" else state

    def _absorb(self, table: Table, into: Table) -> None:
        """Merges a table into another. The same players in the same round are one table, under however many keys."""
        turned = table.players != into.players
        self._same_as[table.key] = into.key, turned
        del self.tables[table.key]
        for player in set(table.players):
            player.tables.remove(table)
        earlier = [replace(each, table=into.key, turned=each.turned ^ turned) for each in table.matches.values()]
        into.matches = {each.recording.match: each for each in earlier} | into.matches
        self.placements |= into.matches
        self._keep_one_replay(into)
        if table.set_by and not into.set_by:
            into.set_by = seats_swapped(table.set_by) if turned else table.set_by

    def _take_result(self, entry: tv.TournamentEntry, event: tv.ResultReported | tv.ResultSet) -> None:
        table, turned = self.table(event.table)
        event = seats_swapped(event) if turned else event
        if isinstance(event, tv.ResultSet):
            table.set_by = replace(entry, event=event)
        elif event.result != table.reported:
            stands = table.set_by and table.set_by.role == "head-judge" != entry.role
            table.reported, table.set_by = event.result, table.set_by if stands else None

    def _place(self, event: Placement) -> None:
        match, before = event.recording.match, self.table_of(event.recording.match)
        table = None
        if isinstance(event, tv.MatchPlaced):
            table, turned = self.table(event.table)
            event = table.matches[match] = replace(event, table=table.key, turned=event.turned ^ turned)
        self.placements[match] = event
        if before and before is not table:
            del before.matches[match]
            if not (before.pairing.listed or before.matches):
                self._take_out(before, "dropped")
        if table:
            self._keep_one_replay(table)

    def _keep_one_replay(self, table: Table) -> None:
        """Keeps a table's first replay. If two copies each put another there, the later one waits for a judge."""
        for recording in table.recordings("replay")[1:]:
            del table.matches[recording.match]
            self.placements[recording.match] = tv.MatchSetAside(recording, "waiting")


def _holds(table: Table) -> Iterator[tuple[str, object]]:
    """What no other table of its round may have. Without a round, players can meet any number of times."""
    if table.round:
        yield from ((table.round, player) for player in table.players)
        if table.pairing.number and not table.is_bye:
            yield table.round, fold(table.pairing.number)
