"""Puts replays, logs and floor calls at their tables. What is not clear is asked, or waits."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from ledger.events import tournament as tv
from ledger.names import fold
from projections.model import wording
from projections.model.table import Player, Table
from projections.model.tournament import Tournament
from projections.tournaments.changes import in_turn, table_heading
from projections.tournaments.directory import Directory, Fit
from projections.tournaments.draft import Draft
from projections.tournaments.questions import Answers
from projections.tournaments.recordings import Seeker, named_by, sought, spellings

_NOWHERE = "", False


class Placing:
    def __init__(self, draft: Draft, seekers: Iterable[Seeker]) -> None:
        self.draft, self.directory, self.shown = draft, Directory(draft), draft.shown_names()
        # Those that have not found their table yet, by match.
        self.seekers = {seeker.recording.match: seeker for seeker in seekers}
        # By match, the table whose File cell names it, where nothing shows who sat where.
        self._named_by: dict[str, Table] = {}
        self.single_games: list[Seeker] = []

    def is_open(self, seeker: Seeker, table: Table) -> bool:
        """Whether the table has room.

        It takes one replay, and one that is itself looking for its table does not hold it.
        """
        replays = table.recordings("replay") if seeker.recording.kind == "replay" else ()
        return all(each.match in self.seekers for each in replays)

    def put(self, seeker: Seeker, fit: Fit, *, confirmed: bool = False) -> None:
        recording = seeker.recording
        if recording.kind == "replay":
            for other in (each for each in fit.table.recordings("replay") if each.match != recording.match):
                self.draft.add(tv.MatchSetAside(other, "withdrawn"))
            self.directory.learn(recording.names, fit)
            for account, name, player in zip(recording.names, seeker.names, fit.players, strict=True):
                # A sheet that lists accounts under "Player" must not replace the real names on file.
                if fold(player.name) == fold(account) != fold(name):
                    self.draft.enter(name, [account], player=player)
        self.draft.place(recording, fit.table, turned=fit.turned, confirmed=confirmed)
        self.seekers.pop(recording.match, None)

    def look_again(self, own: Iterable[Seeker], before: Tournament) -> None:
        """Seeks a table again for the tournament's matches that a new sheet leaves at the wrong one, or at none."""
        for seeker in own:
            match = seeker.recording.match
            placed, table = self.draft.placements[match], self.draft.table_of(match)
            if isinstance(placed, tv.MatchSetAside):
                seeks = placed.why == "waiting"
            elif not (table and table.pairing.listed):
                seeks = bool(table and table.state != "withdrawn" and not (placed.confirmed and table.is_live))
            else:
                known = (before.players.get(each.key) for each in table.players)
                is_new = [each and each.accounts for each in known] != [each.accounts for each in table.players]
                seeks = table.is_live and (is_new or not placed.confirmed) and not self._check_accounts(seeker, table)
            if seeks:
                self.seekers[match] = seeker

    def _check_accounts(self, seeker: Seeker, table: Table) -> bool:
        """Whether the sheet's accounts allow that it is this table's. They also put its seats right."""
        now = table.matches[seeker.recording.match].turned
        for turned in (now, not now):
            if not self.directory.stranger(seeker, Fit(table, turned)):
                if turned != now:
                    self.draft.place(seeker.recording, table, turned=turned)
                return True
        seeker.said = replace(seeker.said, round=None, table=None, date=None, players=None)
        return False

    def by_file(self, candidates: Mapping[str, Seeker]) -> None:
        """Places matches by the File cells, which are the surest sign.

        `candidates` are all that such a cell could name.
        """
        find, claims = named_by(candidates), defaultdict[Seeker, list[Table]](list)
        for table in (each for each in self.directory.tables if each.pairing.files):
            found = find(table.pairing.files[0])
            found = [each for each in found if self._may_be_file_of(each, table)]
            found = [each for each in found if each.recording.match in table.matches] or found
            found = [each for each in found if self.directory.seats(each, table)] or found
            if len(found) == 1 and (found[0].recording.match in table.matches or not _has_its_file(table)):
                claims[found[0]].append(table)
        for seeker, tables in claims.items():
            match = seeker.recording.match
            tables = [table for table in tables if match in table.matches] or tables
            tables = [table for table in tables if self.directory.seats(seeker, table)] or tables
            if len(tables) == 1 and match not in tables[0].matches:
                self.seekers[match] = seeker
                if (fit := self.directory.seats(seeker, tables[0])) and not self.directory.stranger(seeker, fit):
                    self.put(seeker, fit)
                else:
                    self._named_by[match] = tables[0]
        self._set_later_games_aside(find)

    def _set_later_games_aside(self, find: Callable[[str], list[Seeker]]) -> None:
        """Withdraws a row's later games where they were stored singly, so that they do not count beside its match."""
        for table in (each for each in self.directory.tables if each.pairing.files[1:]):
            firsts = {frozenset(each.names) for each in table.recordings("replay")}
            for seeker in (each for cell in table.pairing.files[1:] for each in find(cell)):
                if frozenset(seeker.recording.names) in firsts and seeker.recording.match in self.seekers:
                    del self.seekers[seeker.recording.match]
                    self.draft.add(tv.MatchSetAside(seeker.recording, "withdrawn"))
                    self.single_games.append(seeker)

    def _may_be_file_of(self, seeker: Seeker, table: Table) -> bool:
        """Whether this table's File cell can mean this match.

        Each round may have a table1.json, so one that another row names stays there.
        """
        home = self.draft.table_of(seeker.recording.match)
        if home and home is not table and home.is_live and home.pairing.files:
            return seeker.spellings.isdisjoint(sought(home.pairing.files[0]))
        return True

    def by_names(self) -> None:
        """Places matches by their players' names.

        Each placed replay shows whose its accounts are, which may place others.
        """
        while True:
            fits = {each: self.sure_fits(each) for each in self.seekers.values()}
            claims = Counter((fit.table, each.recording.kind) for each, found in fits.items() for fit in found)
            sure = [
                (each, found[0])
                for each, found in fits.items()
                if len(found) == 1 and (each.recording.kind != "replay" or claims[found[0].table, "replay"] == 1)
            ]
            if not sure:
                return
            for seeker, fit in sure:
                self.put(seeker, fit)

    def sure_fits(self, seeker: Seeker) -> list[Fit]:
        if seeker.recording.match in self._named_by:
            return []
        fits = [fit for fit in self.directory.sure_fits(seeker) if self.is_open(seeker, fit.table)]
        return [fit for fit in fits if seeker.recording.day and fit.table.pairing.date == seeker.recording.day] or fits

    def leave_to(self, other: Directory) -> None:
        """Drops the matches that another tournament has a table for, unless somebody said that they are this one's."""
        for match, seeker in [*self.seekers.items()]:
            fits = [] if seeker.said.tournament is not None or self.sure_fits(seeker) else other.sure_fits(seeker)
            if match not in self._named_by and any(not fit.table.recordings("replay") for fit in fits):
                del self.seekers[match]

    def belongs_here(self, seeker: Seeker) -> bool:
        """Whether a match that names no tournament fits a table of this one."""
        table = self._named_by.get(seeker.recording.match)
        fits = [Fit(table, False), Fit(table, True)] if table else []
        return bool(self.sure_fits(seeker)) or any(not self.directory.stranger(seeker, fit) for fit in fits)

    def choices(self, seeker: Seeker) -> dict[tuple[str, bool], str]:
        """The tables that it could be from, each with who is who. Those that a shared word suggests come first."""
        if table := self._named_by.get(seeker.recording.match):
            fits = [Fit(table, False), Fit(table, True)]
        else:
            possible = (fit for fit in self.directory.possible_fits(seeker) if self.is_open(seeker, fit.table))
            fits = self.sure_fits(seeker) or [*possible]
        fits.sort(key=lambda fit: (-_shared_words(seeker, fit), in_turn(fit.table)))
        return {(fit.table.key, fit.turned): self._in_words(seeker, fit) for fit in fits}

    def _in_words(self, seeker: Seeker, fit: Fit) -> str:
        seats = [
            f"{a} is {self.shown[p]}" for a, p in zip(seeker.names, fit.players, strict=True) if a != self.shown[p]
        ]
        is_clear = len(seats) == 2 and fit.table.place
        where = wording.sentence_case(fit.table.place) if is_clear else table_heading(fit.table, self.shown)
        return ": ".join(filter(None, (where, ", ".join(seats))))

    def ask(self, answers: Answers) -> None:
        for seeker in [*self.seekers.values()]:
            match = seeker.recording.match
            if answers.enough or match not in self.seekers or not (choices := self.choices(seeker)):
                continue
            options = {**choices, _NOWHERE: "At none of these tables"}
            if not (answer := answers.ask(match, f"At which table was {seeker} played?", options, nowhere=_NOWHERE)):
                continue
            if answer != _NOWHERE:
                self.put(seeker, Fit(self.draft.tables[answer[0]], answer[1]), confirmed=True)
                self.by_names()
            else:
                self._leave(seeker)

    def _leave(self, seeker: Seeker) -> None:
        """Records that a match is at none of the sheet's tables, so that it is not asked about again."""
        match = seeker.recording.match
        placed, table = self.draft.placements.get(match), self.draft.table_of(match)
        if table and table.is_live and isinstance(placed, tv.MatchPlaced):
            self.draft.place(seeker.recording, table, turned=placed.turned, confirmed=True)
        elif seeker.said.tournament:
            self.at_own_table(seeker, confirmed=True)
        else:
            self.draft.add(tv.MatchSetAside(seeker.recording, "unrelated"))
        self.seekers.pop(match, None)

    def repeats(self, seeker: Seeker) -> list[Table]:
        """For a replay in no round, the tables at which its players already have one. It may be a restart of that."""
        if seeker.said.round or seeker.recording.kind != "replay":
            return []
        first, second = self.directory.who(seeker)
        met = (table for player in first for table in player.live_tables if second & set(table.players) - {player})
        return [table for table in met if table.round and table.recordings("replay")]

    def at_own_table(self, seeker: Seeker, *, confirmed: bool = False, listed: bool = False) -> list[Table]:
        """Makes a table for it. If other tables are in the way, it waits, and those are given."""
        said, recording = seeker.said, seeker.recording
        players: list[Player] = []
        for account, name, found in zip(recording.names, seeker.names, self.directory.who(seeker), strict=True):
            if name or recording.kind != "sheet":
                players.append(self._player(name, account, [each for each in found if each not in players], seeker))
        home = self.draft.table_of(recording.match)
        rivals = self.draft.rivals(said.round, said.table if len(players) > 1 else None, players)
        if rivals := [table for table in rivals if table is not home]:
            self.wait(seeker)
            return rivals
        match = "" if listed else recording.match
        table = self.draft.pair(
            players, None, match, round=said.round, number=said.table, date=said.date, listed=listed
        )
        self.draft.place(recording, table, turned=False, confirmed=confirmed)
        self.directory.learn(recording.names, Fit(table, False))
        self.seekers.pop(recording.match, None)
        if said.reported:
            self.draft.add(tv.ResultReported(table.key, said.reported))
        return []

    def _player(self, name: str, account: str, found: Sequence[Player], seeker: Seeker) -> Player:
        is_real = fold(name) != fold(account)
        # Only a sheet's word on an account is kept with the player. A replay's lasts while it is at their table.
        accounts = [account] * (is_real and seeker.recording.kind == "sheet")

        def is_namesake(player: Player) -> bool:
            other_account = accounts and player.accounts and fold(account) not in player.all_accounts
            return bool(other_account and self.draft.seat_of(seeker.said.round, player))

        found = [each for each in found if not is_real or {fold(name), fold(account)} & each.names]
        found = [each for each in found if not is_namesake(each)]
        player = min(found, key=lambda each: (fold(each.name) == fold(account), each.key), default=None)
        if not player or is_real:
            player = self.draft.enter(name, accounts, player=player)
            self.directory.add(player)
        return player

    def wait(self, seeker: Seeker) -> None:
        said = seeker.said
        event = tv.MatchSetAside(seeker.recording, "waiting", said.round, said.table, said.players)
        if event != self.draft.placements.get(seeker.recording.match):
            self.draft.add(event)
        self.seekers.pop(seeker.recording.match, None)


def _has_its_file(table: Table) -> bool:
    files = spellings(each.file for each in table.recordings("replay", "log"))
    return not files.isdisjoint(sought(table.pairing.files[0])[:1])


def _shared_words(seeker: Seeker, fit: Fit) -> int:
    """How many of the two names share a word with the table's player, as "kai_plays" does with "Kai Tanaka"."""

    def words(name: str) -> set[str]:
        return {word for word in re.findall(r"[^\W0-9_]+", fold(name)) if len(word) > 2 or not word.isascii()}

    return sum(bool(words(a) & words(player.name)) for a, player in zip(seeker.names, fit.players, strict=True))
