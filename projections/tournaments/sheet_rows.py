"""Applies a sheet's rows to a tournament: each row corrects its table, or is a new one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from ledger import events as ev
from ledger.errors import bad_input
from ledger.events import tournament as tv
from ledger.messages import Message, Needs
from ledger.names import fold
from ledger.readers.pairings.pairing import Sheet
from projections.model import wording
from projections.model.respellings import is_respelling
from projections.model.table import Player, Table, place_in_words
from projections.tournaments.carried_acts import all_but_penalties, chosen, everything
from projections.tournaments.changes import table_heading, table_in_words, table_with_result
from projections.tournaments.draft import Draft
from projections.tournaments.entrants import Entrant, SheetRow, same_players
from projections.tournaments.identity import Identities
from projections.tournaments.questions import Answers, Option, Question

REPLACE, ADD = "replace", "add"
_STATES = ("live", "withdrawn", "dropped")
# Gives the events of a table's matches.
Entries = Callable[[Table], Iterable[list[ev.Entry]]]


class SheetRows:
    """Applies one sheet to one tournament."""

    def __init__(
        self, draft: Draft, rows: Sequence[SheetRow], sheet: Sheet, answers: Answers, entries: Entries
    ) -> None:
        self.draft, self.rows, self.sheet, self.answers, self.entries = draft, rows, sheet, answers, entries
        self._asked = len(answers.open)
        self.people = Identities(draft, rows, answers, sheet.file)
        self.present, self.shown = self.people.present, draft.shown_names()
        self.taken: set[Table] = set()
        self.rounds = defaultdict[str, list[Table]](list)
        for table in draft.live_tables:
            if table.pairing.listed:
                self.rounds[table.round].append(table)

    def apply(self) -> None:
        self._follow_respellings()
        self.people.find_the_absent()
        # Which row is which table depends on who is who.
        if len(self.answers.open) > self._asked:
            return
        self._find_by_players()
        self._follow_renamed_rounds()
        for row in (each for each in self.rows if not each.table or each.table.state == "dropped"):
            self._find_by_number(row)
        self._find_by_players()
        dropped = self._rowless()
        self.people.enter()
        for table in dropped:
            self.draft.add(tv.TableDropped(table.key))
        self._pair()

    def _unmatched(self) -> list[SheetRow]:
        return [row for row in self.rows if not row.table]

    def _take(self, row: SheetRow, table: Table) -> None:
        """Matches a row to a table. The row's players take the table's order, so that its matches keep their seats."""
        if self._likeness(row.entrants[::-1], table) > self._likeness(row.entrants, table):
            row.turn()
        row.table = table
        self.taken.add(table)

    @staticmethod
    def _likeness(entrants: Sequence[Entrant], table: Table) -> tuple[int, int]:
        pairs = list(zip(entrants, table.players, strict=False))
        same = sum(entrant.player is player for entrant, player in pairs)
        return same, sum(
            entrant.player is player or is_respelling(entrant.name, player.name) for entrant, player in pairs
        )

    def _is_respelt(self, row: SheetRow, table: Table) -> bool:
        best = max(self._likeness(each, table)[1] for each in (row.entrants, row.entrants[::-1]))
        return best == len(row.entrants) == len(table.players)

    def _nearby(self, row: SheetRow, deserted: Iterable[Table]) -> list[Table]:
        """The tables that the row could be with its names respelt: at its number, with its players, or with nobody."""
        numbered = self.draft.numbered(row.pairing.round, row.pairing.table)
        own = (table for player in row.players for table in player.live_tables if table.round == row.round)
        found = dict.fromkeys(filter(None, (numbered, *own, *deserted)))
        return [table for table in found if table.pairing.listed and table not in self.taken]

    def _follow_respellings(self) -> None:
        """Takes a name as respelt if it has left the sheet, and one nearly like it stands in its place."""
        deserted = {
            name: [table for table in tables if self.present.isdisjoint(table.players)]
            for name, tables in self.rounds.items()
        }
        successors = defaultdict[Player, set[Entrant]](set)
        for row in self.rows:
            if any(table.round == row.round and table.is_live for table in same_players(row)):
                continue
            numbered = self.draft.numbered(row.pairing.round, row.pairing.table)
            in_place = numbered and self._is_respelt(row, numbered)
            for table in self._nearby(row, () if in_place else deserted.get(row.round, ())):
                if table is numbered or self._is_respelt(row, table):
                    for player in set(table.players) - self.present:
                        successors[player] |= {each for each in row.entrants if is_respelling(each.name, player.name)}
        for player, found in successors.items():
            if len(found) == 1:
                self.people.take_over(found.pop(), player)

    def _find_by_players(self) -> None:
        """Matches rows to tables by their players and round, whatever the table's number."""
        for row in self._unmatched():
            free = [table for table in same_players(row) if table not in self.taken]
            found = [table for table in free if row.round and table.round == row.round]
            found = found or [table for table in free if self._could_be_without_round(row, table)]
            day, number = row.pairing.date, row.pairing.table
            found = [table for table in found if day and table.pairing.date == day] or found
            found = [table for table in found if number and table.pairing.number == number] or found
            if len({table.round for table in found}) > 1:
                cause = f"{row} fits a table in each of {wording.count(len(found), 'round')}"
                raise bad_input(
                    self.sheet.file, f"line {row.pairing.line}", cause, Message("Say which round it is", Needs("round"))
                )
            if found:
                self._take(row, min(found, key=lambda table: _STATES.index(table.state)))

    @staticmethod
    def _could_be_without_round(row: SheetRow, table: Table) -> bool:
        days = {row.pairing.date, table.pairing.date} - {None}
        known = table.state != "dropped" and (table.pairing.listed or bool(table.round))
        return known and not (row.round and table.round) and len(days) < 2

    def _follow_renamed_rounds(self) -> None:
        """Recognises a renamed round: a new one with all the pairings of one that has left the sheet."""
        new = defaultdict[str, list[SheetRow]](list)
        for row in self._unmatched():
            if row.round and row.round not in self.rounds:
                new[row.round].append(row)
        gone = self.rounds.keys() - {"", *(row.round for row in self.rows)}
        for rows in new.values():
            # Two players may well meet again in the next round, with no other table on its sheet yet.
            for name in (each for each in sorted(gone) if len(rows) > 1 or not (each + rows[0].round).isdecimal()):
                twins = [t for row in rows for t in same_players(row) if t.round == name and t.is_live]
                if len(twins) == len(rows) == len(self.rounds[name]) and self.taken.isdisjoint(twins):
                    was, now = (place_in_words(each.round, None) for each in (twins[0].pairing, rows[0].pairing))
                    options = {"same": f"Yes: {was} is now {now}", "other": "No: these players met again"}
                    text = f"The sheet's {now} has the same pairings as {was}. Is it that round?"
                    if self.answers.ask((name, rows[0].round), text, options) == "same":
                        for row, table in zip(rows, twins, strict=True):
                            self._take(row, table)

    def _find_by_number(self, row: SheetRow) -> None:
        """Finds the table with the row's number.

        Other players there make a new match, which is asked about if the old has a record.
        """
        if not row.table and any(table.round == row.round and table not in self.taken for table in same_players(row)):
            return
        table = self.draft.numbered(row.pairing.round, row.pairing.table)
        if not table or table in self.taken or not table.pairing.listed or not (record := self._record_of(table)):
            return
        seated = max(row.entrants, row.entrants[::-1], key=lambda entrants: self._likeness(entrants, table))
        changed = [(e, p) for e, p in zip(seated, table.players, strict=False) if e.player is not p]
        pairs = [(entrant.name, self.shown[player]) for entrant, player in changed]
        options = {}
        if len(row.entrants) == len(table.players):
            if all(not entrant.player and player not in self.present for entrant, player in changed):
                options["renamed"] = "Only the names changed: " + ", and ".join(f"{b} is {a}" for a, b in pairs)
            options["tsuccessors"] = "It is this row's: " + ", and ".join(f"{a} played, not {b}" for a, b in pairs)
        options["withdraw"] = "It is another match: withdraw it, with its record"
        text = f"{table_heading(table, self.shown)} has {record}, and the sheet now has {row}. Whose is that?"
        answer = self.answers.ask((table.key, pairs), text, options)
        for entrant, player in changed if answer == "renamed" else ():
            self.people.identify(entrant, player)
        if answer in ("renamed", "tsuccessors"):
            self._take(row, table)

    def _record_of(self, table: Table) -> str:
        """What would go to other players. A penalty goes with its player, if they are still on the sheet."""
        if table.recordings("replay"):
            return "a replay"
        if table.recordings("log", "live"):
            return "a log or a floor call"
        stays = self.present.issuperset(table.players)
        calls = (chosen(entries, all_but_penalties if stays else everything) for entries in self.entries(table))
        return "judges' calls" if any(calls) else ""

    def _rowless(self) -> list[Table]:
        """The tables that the sheet's rounds no longer have. One whose number has a row is simply replaced."""
        numbers = {(row.round, fold(row.pairing.table)) for row in self.rows if row.pairing.table}
        named = dict.fromkeys(row.round for row in self.rows if row.round)
        left = [t for name in named for t in self.rounds.get(name, ()) if t.is_live and t not in self.taken]
        replaced = [table for table in left if (table.round, fold(table.pairing.number or "")) in numbers]
        missing = [table for table in left if table not in set(replaced)] if len(replaced) < len(left) else []
        if not missing:
            return replaced
        text = (
            f"The sheet has no row for {wording.count(len(missing), 'stored match', 'stored matches')} of its rounds."
        )
        them = "it" if len(missing) == 1 else "them"
        options = [Option(REPLACE, f"Withdraw {them}"), Option(ADD, f"Keep {them}, as the sheet covers only a part")]
        about = [table_with_result(table, self.shown) for table in missing]
        if self.answers.choose(Question(text, options, about)) == ADD:
            self._check_room(missing)
            return replaced
        # A row that only changed its round keeps its match.
        gone = set(missing)
        for row in self._unmatched():
            if moved := next((table for table in same_players(row) if table in gone - self.taken), None):
                self._take(row, moved)
        return [table for table in left if table not in self.taken]

    def _check_room(self, kept: Sequence[Table]) -> None:
        holders = {(table.round, player): table for table in kept for player in table.players}
        for row in self.rows:
            for player in row.players:
                if table := holders.get((row.round, player)):
                    cause = f"{player.name} would have two matches: {row} and {table_in_words(table, self.shown)}"
                    way_out = Message("Correct the row, or withdraw the other match", Needs("replace"))
                    raise bad_input(self.sheet.file, f"line {row.pairing.line}", cause, way_out)

    def _pair(self) -> None:
        """Stores the rows' tables.

        An empty column leaves what is on file, but an empty cell in any other column clears it.
        """
        columns = {"round": "round", "number": "table", "date": "date", "files": "files", "decks": "decks"}
        cells = [row.pairing for row in self.rows]
        has = {field: name for field, name in columns.items() if any(any(getattr(c, name) or ()) for c in cells)}
        for row in self.rows:
            details = {
                field: getattr(row.pairing, name) for field, name in has.items() if field != "round" or row.round
            }
            table = self.draft.pair(row.players, row.table, **details, listed=True)
            result = row.pairing.reported
            if result != table.reported and (result or self.sheet.has_results):
                self.draft.add(tv.ResultReported(table.key, result))
            row.table = table
