"""Brings a pairings sheet in: what it would change, what it leaves unclear, and then the change itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import tournament as tv
from ledger.names import fold
from ledger.readers.pairings.pairing import Pairing, Sheet
from projections.desk.tournaments.book import Book
from projections.desk.tournaments.mergers import join
from projections.desk.tournaments.plan import Filed, Filing, Plan
from projections.model import wording
from projections.model.filing import decides, result_in_words
from projections.model.table import Table
from projections.model.tournament import Tournament
from projections.tournaments.changes import TournamentChange, changes, result_at, table_in_words
from projections.tournaments.directory import Directory
from projections.tournaments.draft import Draft, digest
from projections.tournaments.entrants import SheetRow, rows_of
from projections.tournaments.filings import filings
from projections.tournaments.placement import Placing
from projections.tournaments.questions import Answers
from projections.tournaments.recordings import Seeker, named_by, seekers_in
from projections.tournaments.sheet_rows import SheetRows
from projections.tournaments.sheet_target import by_new_name, misfiled, without_name

# Of notes of one kind, this many are given in full. One more is as short as their count.
_EXAMPLES = 3
_COLUMNS_NAMED = 12


def bring_in(book: Book, plan: Plan, at_hand: Sequence[Seeker]) -> Filing:
    """Previews or stores a sheet.

    `at_hand` are the matches that came with it, which in a dry run need not be stored.
    """
    assert plan.sheet is not None
    work = _Sheet(book, plan, plan.sheet, at_hand)
    work.apply()
    agreed = digest(work.changes)[:16]
    preview = Filing([], work.notes, (), work.changes, work.answers.open, agreed, stored=False)
    if plan.dry_run or work.answers.open or plan.agreed not in ("", agreed):
        return preview
    stored = book.commit([draft for draft in work.tables if book.doubles(draft)])
    changed, matches = set(stored.changed), []
    for draft, tables in work.tables.items():
        on_file = filings(draft)
        for placed in filter(None, (table.counting for table in tables if table.is_live)):
            if name := book.ids.get(placed.recording.match):
                details = replace(on_file[placed.recording.match], keys=None)
                matches.append(Filed(name, name in changed, details.accounts or placed.recording.names, details))
    return replace(preview, matches=matches, reported=stored.new, stored=True)


class _Sheet:
    def __init__(self, book: Book, plan: Plan, sheet: Sheet, at_hand: Sequence[Seeker]) -> None:
        self.book, self.plan, self.sheet, self.answers = book, plan, sheet, Answers(plan.answers)
        self.at_hand = {seeker.recording.match: seeker for seeker in at_hand}
        self.changes: list[TournamentChange] = []
        self.notes = _columns_passed_over(sheet)
        self.tables: dict[Draft, list[Table]] = {}

    def apply(self) -> None:
        self.book.adopt()
        by_tournament = defaultdict[str, list[Pairing]](list)
        for row in sorted((*self._with_players(), *self._byes()), key=lambda row: row.line):
            by_tournament[fold(row.tournament or "")].append(row)
        for pairings in by_tournament.values():
            rows, asked = rows_of(pairings, self.sheet.file), len(self.answers.open)
            others = [draft for draft in self.book.drafts if fold(draft.name) not in by_tournament.keys() - {""}]
            draft, name = self._tournament(pairings[0].tournament or "", rows, others)
            if len(self.answers.open) > asked:
                continue
            draft = draft or self.book.open(name, min((row.date for row in pairings if row.date), default=None))
            before = draft.copy()
            if name and fold(name) != fold(draft.name):
                draft.add(tv.TournamentRenamed(name))
            SheetRows(draft, rows, self.sheet, self.answers, self._entries).apply()
            self.tables[draft] = [row.table for row in rows if row.table]
            # Which replay is which depends on the answers about the rows.
            if len(self.answers.open) == asked:
                self._place(draft, before, alone=len(by_tournament) == 1)
            self.changes += changes(before, draft)
            for each in self.book.doubles(draft):
                self.changes.append(
                    TournamentChange("gone", f"{each} was a second match in its round, and no longer counts")
                )
            self._note_what_stands(draft)

    def _tournament(self, name: str, rows: Sequence[SheetRow], others: Sequence[Draft]) -> tuple[Draft | None, str]:
        """The sheet's tournament, or None for a new one, and the name that it is to have."""
        if not name:
            return without_name(rows, others, self.answers), ""
        if not (draft := self.book.named(name)):
            return by_new_name(name, rows, others, self.answers)
        if part := misfiled(draft, rows, others, self.answers):
            self.changes.append(
                TournamentChange("changed", f"The tournament {part.name or 'without a name'} is now {name}")
            )
            draft = join(self.book, part, draft)
        return draft, name

    def _entries(self, table: Table) -> list[list[ev.Entry]]:
        return [self.book.read(name).entries for name in filter(None, map(self.book.ids.get, table.matches))]

    def _with_players(self) -> Iterator[Pairing]:
        """Fills in the players of each row that names only a file, from that match."""
        bare = [row for row in self.sheet.rows if not (row.names(0) and row.names(1))]
        yield from (row for row in self.sheet.rows if row.names(0) and row.names(1))
        if not bare:
            return
        owned = (each for draft in self.book.drafts for each in seekers_in(draft, self.book.ids))
        find, left = named_by({each.recording.match: each for each in (*self.book.loose(), *owned)} | self.at_hand), []
        for row in bare:
            if len(found := find(row.files[0])) == 1:
                names, accounts = found[0].names, found[0].recording.names
                yield replace(row, players=names, accounts=accounts if names == accounts else ("", ""), reported=None)
            if len(found) != 1 or row.reported:
                why = "its result is left out" if len(found) == 1 else f"'{row.files[0]}' is not one match here"
                left.append(f"{self.sheet.file}, line {row.line} does not name both players, and {why}")
        self.notes += _a_few(left, "rows do not name both players")

    def _byes(self) -> list[Pairing]:
        lone = (row for row in self.sheet.byes if not row.reported and row.round and row.table)
        said = "has one player, and is not stored. For a bye, write BYE as the opponent"
        self.notes += _a_few([f"{self.sheet.file}, line {row.line} {said}" for row in lone], "rows have one player")
        return [row for row in self.sheet.byes if row.reported]

    def _place(self, draft: Draft, before: Tournament, *, alone: bool) -> None:
        loose = {each.recording.match: each for each in self.book.loose() if each.recording.kind != "sheet"}
        for source, seeker in self.at_hand.items():
            own_name = fold(seeker.said.tournament or draft.name) == fold(draft.name)
            if not self.book.owner(source) and own_name and seeker.recording.kind != "sheet" and seeker.said.counts:
                given = self.plan.given
                said = replace(seeker.said, round=seeker.said.round or given.round, date=seeker.said.date or given.date)
                loose[source] = replace(
                    seeker, said=replace(said, tournament=said.tournament or given.tournament or "")
                )
        own = {each.recording.match: each for each in seekers_in(draft, self.book.ids)}
        for source in own.keys() & self.at_hand.keys():
            own[source].paths = self.at_hand[source].paths
        placing = Placing(draft, (each for source, each in loose.items() if source not in draft.placements))
        placing.look_again(own.values(), before)
        placing.by_file({**loose, **own})
        placing.by_names()
        for other in (each for each in self.book.drafts if each is not draft and placing.seekers):
            placing.leave_to(Directory(other))
        if alone:
            placing.ask(self.answers)
        rowless = []
        for seeker in [*placing.seekers.values()] if not self.answers.open else ():
            table = draft.table_of(seeker.recording.match)
            if table and not (table.is_live or table.pairing.listed):
                placing.wait(seeker)
            elif seeker.recording.match in self.at_hand and not table and alone:
                rowless.append(f"{seeker} has no row in {self.sheet.file}")
                if placing.repeats(seeker):
                    placing.wait(seeker)
                elif seeker.said.tournament:
                    placing.at_own_table(seeker)
        self.notes += _a_few(rowless, "matches have no row in the sheet")
        way_out = "To make the games one match, import their files together with this sheet"
        singles = (f"{each} is a later game, and was stored by itself. {way_out}" for each in placing.single_games)
        self.notes += _a_few(singles, "games were stored by themselves")

    def _note_what_stands(self, draft: Draft) -> None:
        """Notes each table where the sheet and a judge differ, or where the row decides nothing."""
        shown, notes = draft.shown_names(), []
        for table in self.tables[draft]:
            where, names = table_in_words(table, shown), [shown[each] for each in table.players]
            if table.state == "withdrawn":
                notes.append(f"{where} stays withdrawn, as a judge decided")
            elif table.set_by and table.reported and _bare(table.result) != table.reported:
                judge, said = table.set_by.judge or "a judge", result_in_words(table.reported, names)
                notes.append(f"{where}: the sheet has {said}. It stays as {judge} decided: {result_at(table, shown)}")
            elif table.result and not decides(table.result):
                notes.append(f"{where} has no winner, as its row does not say who was absent. Write 'NAME no show'")
        self.notes += _a_few(notes, "rows need a look")


def _bare(result: ev.Reported | None) -> ev.Reported | None:
    return result and replace(result, by_judge=None)


def _a_few(notes: Iterable[str], all_of_them: str) -> list[str]:
    if len(notes := list(notes)) <= _EXAMPLES + 1:
        return notes
    return [f"{len(notes):,} {all_of_them}. These are the first {_EXAMPLES}:", *notes[:_EXAMPLES]]


def _columns_passed_over(sheet: Sheet) -> list[str]:
    if not (titles := sheet.passed_over):
        return []
    named = ", ".join(f"'{title}'" for title in titles[:_COLUMNS_NAMED]) + ", ..." * (len(titles) > _COLUMNS_NAMED)
    said = f"{sheet.file}: {wording.count(len(titles), 'column is', 'columns are')} passed over: {named}"
    return [said if sheet.has_results else f"{said}. No result is read. If a column has them, head it 'Result'"]
