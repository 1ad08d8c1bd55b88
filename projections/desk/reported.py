"""Matches that are only reported. Each counts until its replay, or a corrected row, takes its place."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Conflict, DamagedMatch
from ledger.proof import chain
from ledger.readers.pairings.sheet import Pairing, Sheet
from projections.desk.retrying import add_lacking, retrying
from projections.desk.tournaments import Filer
from projections.intake import reported
from projections.intake.grouping import ids_for
from projections.intake.pairing import Candidate, by_pairs, candidate, pair_up, pairs, seated, stranger
from projections.intake.reported import round_of
from projections.model.filing import decides, result_in_words


def _people(names: Pairing | Candidate) -> set[str]:
    return names.names(0) | names.names(1)


class Reports:
    """One import's, or one filing's, work on the reported matches. Every step can safely be taken again."""

    def __init__(self, filer: Filer) -> None:
        self.filer, self.ledger = filer, filer.ledger
        self.notes: list[str] = []
        # The rows' lines that stand as reported matches, those matches, and which of them are new or changed.
        self.lines: set[int] = set()
        self.standing: list[Candidate] = []
        self.stored: list[str] = []
        self.changed: set[str] = set()
        # The matches that took the place of a reported one.
        self.joined: set[str] = set()

    def _read(self, ids: Iterable[str]) -> list[Candidate]:
        found = []
        for name in ids:
            # One unreadable match must not stop an import.
            with suppress(DamagedMatch):
                found.append(candidate(self.ledger.read(name)))
        return found

    def _all(self) -> list[Candidate]:
        return [match for match in self._read(self.ledger.ids(reported.PREFIX)) if not match.has_play]

    def _played(self, at_hand: Sequence[Candidate]) -> list[Candidate]:
        known = {match.match for match in at_hand}
        others = self._read(name for name in self.ledger.ids() if name not in known)
        return [match for match in (*at_hand, *others) if match.has_play and not match.on_file.part_of]

    def follow(
        self,
        sheet: Sheet,
        paired: Mapping[str, Pairing],
        at_hand: Sequence[Candidate],
        absent: Sequence[Pairing],
        *,
        only: Collection[str] | None = None,
    ) -> None:
        """Makes the reported matches agree with a sheet, whose rows are `paired` with matches `at_hand` or `absent`.

        With `only`, none is stored anew, and only those named are filed.
        """
        live = [match for match in self._all() if not match.on_file.part_of]
        rows = [*sheet.rows, *(row for row in sheet.byes if row.reported)]
        own = reported.reports_of(rows, live)
        by_id = {match.match: match for match in at_hand}
        homes = {row.line: by_id[name] for name, row in paired.items() if not stranger(row, by_id[name])}
        due = [row for row in absent if (row.reported or row.line in own) and row.names(0) and row.names(1)]
        if due:
            due, earlier = self._without_earlier_replays(due, sheet, at_hand)
            homes |= earlier
        for line, home in homes.items():
            if line in own:
                self.notes.append(self._join(own[line], home))
        seen = Counter[str]()
        for row in (*due, *rows[len(sheet.rows) :]):
            report, file = own.get(row.line), PurePath(sheet.file).name
            key = reported.opening_of(row, file, 0).source.sha256
            seen[key] += 1
            if only is None or (report and report.match in only):
                homes[row.line] = self._stand(row, report, reported.opening_of(row, file, seen[key] - 1))
        if only is None:
            kept = {match.match for match in (*own.values(), *homes.values())}
            self._drop([match for match in live if match.match not in kept], rows, homes, sheet)
            self.notes += [
                f"{sheet.file}, line {row.line} has one player, and is not stored. For a bye, write BYE as the opponent"
                for row in sheet.byes
                if not row.reported and row.round and row.table
            ][:3]

    def _without_earlier_replays(
        self, due: Sequence[Pairing], sheet: Sheet, at_hand: Sequence[Candidate]
    ) -> tuple[list[Pairing], dict[int, Candidate]]:
        """The rows that no match in the whole ledger could be the replay of; and by line, the others' replays."""
        played = {match.match: match for match in self._played(at_hand)}
        found, left = pair_up(sheet.rows, [*played.values()])
        lines, homes = {row.line for row in due}, dict[int, Candidate]()
        for match, row in ((played[name], row) for name, row in found.items() if row.line in lines):
            if row.files or match.on_file.round or not reported.on_other_days(row.date, match.played):
                homes[row.line] = match
                self.lines.add(row.line)
                if match.on_file.round != row.round or match.on_file.reported is None:
                    self.notes.append(
                        f"{sheet.file}, line {row.line} is not filed: it fits {match.match}, which is not among these "
                        "files. To file it, run 'matchledger file' with `pairings`"
                    )
        return [row for row in due if row.line not in homes and (row.line not in left or left[row.line].absent)], homes

    def _stand(self, row: Pairing, report: Candidate | None, opened: ev.MatchOpened) -> Candidate:
        """The row's reported match, stored if it is new, and filed as the row has it."""
        in_seats = seated(row, report) or row if report else row
        if report and not stranger(row, report):
            name, details = report.match, reported.details_of(in_seats, self.ledger.opening(report.match))
            # A sheet that lists accounts under "Player" must not replace the real names on file.
            details = replace(details, players=None) if details.players == report.accounts else details
            was, names = report.on_file.reported, report.on_file.players or report.accounts
            if was and details.reported not in (None, was):
                self.notes.append(
                    f"{name} was on file with the result {result_in_words(was, names)}. That is now changed"
                )
        else:
            details = replace(reported.details_of(row, opened), cleared=("part_of",))
            name = self._stored(row, opened)
            if report and report.match != name:
                self.notes.append(self._join(report, self._read([name])[0]))
        match, added = self.filer.file(name, details)
        if added:
            self.changed.add(name)
        if name in self.changed and row.reported and not decides(row.reported):
            self.notes.append(f"{name} has no winner, as its row does not say who was absent. Write 'NAME no show'")
        self.lines.add(row.line)
        self.standing.append(candidate(match))
        return self.standing[-1]

    def _stored(self, row: Pairing, opened: ev.MatchOpened) -> str:
        key = opened.source.sha256

        def attempt() -> str:
            if known := self.ledger.match_from_source(key):
                return known
            free = (name for name in ids_for(reported.stem_of(row), key) if not self.ledger.length(name))
            if (name := next(free, None)) is None:
                raise Conflict(f"the ledger has another match '{reported.stem_of(row)}'")
            filing = replace(reported.details_of(row, opened), at=chain.now())
            self.ledger.add(name, key, chain.encode([ev.Entry(opened), ev.Entry(filing, 1)]))
            self.stored.append(name)
            self.changed.add(name)
            return name

        return retrying(self.ledger, attempt)

    def _drop(
        self, others: Sequence[Candidate], rows: Sequence[Pairing], homes: Mapping[int, Candidate], sheet: Sheet
    ) -> None:
        """Retires the reported matches whose rows this sheet has corrected. A player has one match in a round."""
        # The sheet is a new version of an earlier one where it has a match that was on file already.
        known = {round_of(m.on_file) for m in homes.values() if m.match not in self.stored and m.on_file.round}
        by_round: dict[tuple[str, str], list[Pairing]] = {}
        for row in (row for row in rows if row.round):
            by_round.setdefault(round_of(row), []).append(row)
        for report in (each for each in others if round_of(each.on_file) in by_round):
            on, file = report.on_file, self.ledger.opening(report.match).source.file
            in_round = [row for row in by_round[round_of(on)] if reported.could_be(row, on)]
            theirs = [row for row in in_round if _people(row) & _people(report) and row.line in homes]
            same_sheet = round_of(on) in known or (on.tournament and file == PurePath(sheet.file).name)
            if not (same_sheet or any(on.table and row.table == on.table for row in theirs)):
                continue
            moved = [row for row in rows if pairs(row) & pairs(report) and row.line in homes] if in_round else []
            moved = [
                row for row in moved if homes[row.line].match in self.stored and round_of(row)[0] == round_of(on)[0]
            ]
            if same := moved or [row for row in theirs if reported.is_respelt(report, row)]:
                home = homes[same[0].line]
                self.notes.append(self._join(report, home))
                if not home.has_play:
                    # What was handed on may be later than the row's own filing, and must not undo the correction.
                    self.filer.file(home.match, replace(home.on_file, part_of=None))
            elif theirs:
                self.notes.append(self._pair_anew(report, [homes[row.line] for row in theirs]))

    def _hand_on(self, report: str, home: str, *, turned: bool, only_seat: int | None = None) -> None:
        def lacking(match: ev.Match) -> list[ev.Entry]:
            return reported.handed_on(self.ledger.read(report), match, turned=turned, only_seat=only_seat)

        add_lacking(self.ledger, home, lacking)
        self.joined.add(home)

    def _has_acts(self, report: Candidate) -> bool:
        return any(isinstance(entry.event, ev.Annotation) for entry in self.ledger.read(report.match).entries)

    def _join(self, report: Candidate, home: Candidate) -> str:
        """Gives what to tell the user."""
        turned, acts = reported.is_turned(report, home), self._has_acts(report)
        if turned is None and acts:
            return (
                f"{report.match} and {home.match} both count, as nothing shows who is who in the replay. "
                "Add the columns 'Account 1' and 'Account 2' to the sheet"
            )
        if turned is not None:
            self._hand_on(report.match, home.match, turned=turned)
        self.filer.file(report.match, ev.MatchFiled(part_of=home.match))
        return f"{home.match} takes the place of {report.match}" + ", with all that judges added to it" * acts

    def _pair_anew(self, report: Candidate, homes: Sequence[Candidate]) -> str:
        for home in homes:
            for seat, new_seat in ((0, 0), (0, 1), (1, 0), (1, 1)):
                if report.names(seat) & home.names(new_seat):
                    self._hand_on(report.match, home.match, turned=seat != new_seat, only_seat=seat)
        self.filer.file(report.match, ev.MatchFiled(part_of=homes[0].match))
        said = f"{report.match} no longer counts, as the sheet now pairs its players otherwise"
        if self._has_acts(report):
            said += ". Penalties went with their players to their new matches. Disputes and notes stay behind"
        return said

    def receive(self, arrived: Sequence[str]) -> dict[str, str]:
        """Joins what was just imported with its reported match, where that is no guess. Gives notes, by match."""
        reports = {match.match: match for match in self._all()}
        if not reports:
            return {}
        new, notes = set(arrived), dict[str, str]()
        self._catch_up([match for match in reports.values() if new & {match.match, match.on_file.part_of}])
        waiting = [match for match in reports.values() if not match.on_file.part_of]
        waiting = self._without_twins(waiting) if new & reports.keys() else waiting
        played = [m for m in self._read(sorted(new - reports.keys())) if m.has_play and not m.on_file.part_of]
        if new & {match.match for match in waiting}:
            # A match that was here already is a row's only if it is filed under that round.
            played = [match for match in self._played(played) if match.match in new or match.on_file.round]
        spoken_for = {match.on_file.part_of for match in reports.values()}
        between = by_pairs(played)
        fits = {
            report.match: [
                m for m in between(report) if reported.is_replay_of(report, m, spoken_for=m.match in spoken_for)
            ]
            for report in waiting
        }
        claims = Counter(match.match for found in fits.values() for match in found)
        for name, found in fits.items():
            if len(found) == 1 and claims[found[0].match] == 1:
                notes[found[0].match if found[0].match in new else name] = self._join(reports[name], found[0])
            else:
                way_out = "Name its file in the sheet, and run 'matchledger file' with `pairings`"
                notes |= {m.match: f"{m.match} may be the replay of {name}, and both count. {way_out}" for m in found}
        return notes

    def _catch_up(self, reports: Sequence[Candidate]) -> None:
        """Another copy may have added to a reported match that was replaced here."""
        for report in reports:
            if (name := report.on_file.part_of) and self.ledger.length(name):
                for home in self._read([name]):
                    if pairs(report) & pairs(home) and (turned := reported.is_turned(report, home)) is not None:
                        self._hand_on(report.match, name, turned=turned)

    def _without_twins(self, waiting: Sequence[Candidate]) -> list[Candidate]:
        """Two copies may have had one row in two forms, as with and without accounts. Both keep the same one."""
        rank = {m.match: (m.accounts == m.on_file.players, self.ledger.opening(m.match).source.sha256) for m in waiting}
        between, kept = by_pairs(waiting), []
        for match in waiting:
            place = round_of(match.on_file)
            twins = [
                m
                for m in between(match)
                if all(place) and round_of(m.on_file) == place and m.accounts != match.accounts
            ]
            if (first := min((match, *twins), key=lambda m: rank[m.match])) is match:
                kept.append(match)
            else:
                self._join(match, first)
        return kept
