"""Stores changes to tournaments together with what follows from them in their matches."""

import re
from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import tournament as tv
from ledger.names import without_team
from ledger.proof import chain
from ledger.store import Ledger
from projections.desk.tournaments.match_edit import Edit
from projections.desk.tournaments.transfers import Transfer, moves_from, penalties_from
from projections.formats.registry import NO_PLAY_RULES
from projections.intake.duel_groups import REPORTED, ids_for
from projections.model.respellings import is_respelling
from projections.model.table import Table
from projections.model.tournament import Tournament
from projections.tournaments.draft import Author, Draft, digest
from projections.tournaments.filings import accounts_at, filings


class Committed(Struct, frozen=True):
    # The ids of the matches that were added to, and of those among them that are new.
    changed: list[str]
    new: list[str]


class Transaction:
    def __init__(self, ledger: Ledger, ids: dict[str, str], author: Author) -> None:
        self.ledger, self.ids, self.author = ledger, ids, author
        self._drafts: list[Draft] = []
        # By source: what each match that is concerned should have on file, and the tournament that says so.
        self._wanted: dict[str, tuple[ev.MatchFiled, Draft | None]] = {}
        # By id.
        self._edits: dict[str, Edit] = {}
        # Entries that come from another copy with their own bytes, by stream.
        self.payloads: dict[str, list[bytes]] = {}

    def file(self, source: str, details: ev.MatchFiled) -> None:
        """Files a match that is in no tournament."""
        self._wanted[source] = details, None
        edit = self._edit(source)
        for seat, (old, own) in enumerate(zip(edit.was.players or (), edit.match.opened.players, strict=False)):
            if old != own and details.players and not any(is_respelling(old, new) for new in details.players):
                edit.hide_accounts(seat)

    def include(self, draft: Draft, *, whole: bool) -> None:
        self._drafts.append(draft)
        if draft.joined_into:
            return
        self._give_every_table_a_match(draft)
        stored = Tournament(draft.stream.entries)
        was = (
            {}
            if whole or (stored.rulings, stored.retractions) != (draft.rulings, draft.retractions)
            else filings(stored)
        )
        now = {source: each for source, each in filings(draft).items() if source in self.ids}
        changed = {source for source, each in now.items() if was.get(source) != each}
        # The acts on a table's other matches, and the penalties on its players' withdrawn ones, may have a new home.
        for table in dict.fromkeys(filter(None, map(draft.table_of, [*changed]))):
            others = (t for player in table.players for t in player.tables if t.round and t.round == table.round)
            changed.update(source for each in (table, *others) for source in each.matches)
        self._wanted |= {source: (each, draft) for source, each in now.items() if source in changed}

    def _give_every_table_a_match(self, draft: Draft) -> None:
        """Makes a reported match for each table that has none. It stands until the table's replay comes."""
        shown = draft.shown_names()
        for table in [*draft.tables.values()]:
            if table.pairing.listed and not table.matches:
                names = accounts_at(table, shown)
                source = digest("sheet", draft.key, table.key, names)
                draft.place(tv.Recording(source, "sheet", names, draft.author.sheet), table, turned=False)
            for recording in (each for each in table.recordings("sheet") if each.match not in self.ids):
                name = next(each for each in _ids_for(table, recording.match) if each not in self._taken)
                opened = ev.MatchOpened(
                    NO_PLAY_RULES, recording.names, ev.Source("sheet", recording.file, recording.match)
                )
                self.begin(ev.Match(name, [ev.Entry(opened)]))

    @cached_property
    def _taken(self) -> set[str]:
        return set(self.ids.values())

    def begin(self, match: ev.Match) -> ev.Match:
        """Adds a new match, which is stored with all the rest."""
        self._edits[match.id] = Edit(match)
        self.ids[match.opened.source.sha256] = match.id
        self._taken.add(match.id)
        return match

    def read(self, name: str) -> ev.Match:
        """Reads a match without its play. Each is read once, and what is appended is checked against that reading."""
        if name not in self._edits:
            self._edits[name] = Edit(self.ledger.read(name))
        return self._edits[name].match

    def _edit(self, source: str) -> Edit:
        return self._edits[self.read(self.ids[source]).id]

    def commit(self) -> Committed:
        concerned = [(self._edit(source), draft) for source, (_, draft) in self._wanted.items()]
        moves = [move for edit, draft in concerned for move in moves_from(edit, draft, self._drafts)]
        self._file_all()
        self._carry(moves)
        self._carry(move for edit, draft in concerned if draft for move in penalties_from(edit, draft))
        self._file_all()
        return self._write()

    def _carry(self, moves: Iterable[Transfer]) -> None:
        for move in moves:
            # The match that counts may not have reached this copy of the ledger.
            if move.acts and move.home in self._wanted:
                move.make(self._edit(move.home), self.author)

    def _file_all(self) -> None:
        for source, (wanted, draft) in self._wanted.items():
            edit = self._edit(source)
            edit.file(replace(wanted, part_of=self.ids.get(wanted.part_of or "")) if draft else wanted, self.author)
            if draft:
                edit.give_rulings(draft)

    def _write(self) -> Committed:
        appends: list[tuple[ev.Match | tv.TournamentStream, list[bytes]]] = []
        new: list[tuple[str, str, list[bytes]]] = []
        for draft in self._drafts:
            theirs = self.payloads.get(draft.stream.id, [])
            payloads = theirs + chain.encode(draft.new[len(theirs) :])
            if draft.stream.head:
                appends.append((draft.stream, payloads))
            else:
                new.append((draft.stream.id, draft.key, payloads))
        changed = [edit for edit in self._edits.values() if len(edit.entries) > edit.stored]
        for edit in changed:
            if edit.match.head:
                stored = replace(edit.match, entries=edit.entries[: edit.stored])
                appends.append((stored, chain.encode(edit.entries[edit.stored :])))
            else:
                new.append((edit.match.id, edit.match.opened.source.sha256, chain.encode(edit.entries)))
        self.ledger.extend(appends, new)
        return Committed(
            [edit.match.id for edit in changed], [edit.match.id for edit in changed if not edit.match.head]
        )


def _ids_for(table: Table, source: str) -> list[str]:
    """The ids that a reported match may take, such as `sheet-r2-kai-mio`."""
    names = (re.findall(r"\w+", without_team(player.name)) for player in table.players)
    round_ = re.sub(r"\W+", "", table.round)[:20]
    parts = (f"r{round_}" if round_.isdecimal() else round_, *(words[0][:20] for words in names if words))
    return ids_for(REPORTED + "-".join(filter(None, (*parts, "bye" * table.is_bye))), source)
