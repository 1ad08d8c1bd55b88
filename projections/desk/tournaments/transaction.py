"""Stores changes to tournaments together with what follows from them in their matches."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import tournament as tv
from ledger.names import fold
from ledger.proof import chain
from ledger.store import Ledger
from projections.formats.known import NO_PLAY_RULES
from projections.intake.grouping import REPORTED, ids_for
from projections.model.disputes import disputes, taken_back
from projections.model.filing import DETAILS, filed
from projections.model.line_of_play import events_of
from projections.model.moments import stamp
from projections.model.tournament import Player, Table, Tournament
from projections.tournaments import acts
from projections.tournaments.draft import Author, Draft, digest
from projections.tournaments.filings import accounts_at, filings

_KEPT = ev.MatchOpened | ev.MatchFiled | ev.Annotation
_PLAY = ev.Entry(ev.Gestured(None, ""))


class Stored(Struct, frozen=True):
    # The ids of the matches that were added to, and of those among them that are new.
    changed: list[str]
    new: list[str]


class _Edit:
    """A match without its play, and the events that it is about to be given."""

    def __init__(self, match: ev.Match) -> None:
        # Thousands are held at once, and only the number of each play matters here.
        self.entries = [each if isinstance(each.event, _KEPT) or not match.head else _PLAY for each in match.entries]
        self.match = replace(match, entries=self.entries)
        self.stored, self.action = len(match.entries) if match.head else 0, match.last_action
        self.was = filed(self.entries)
        self.moved = set(self.was.moved or ())

    def add(self, events: list[ev.AnyEvent], *, merged: bool = False) -> None:
        self.entries += [ev.Entry(event, self.action + n, merged=merged) for n, event in enumerate(events, 1)]
        self.action += len(events)

    def file(self, wanted: ev.MatchFiled, author: Author) -> None:
        """Adds a filing with whatever differs."""
        has, own = filed(self.entries), self.match.opened.players
        players = wanted.players or own
        wanted = replace(wanted, players=players if has.players or wanted.accounts or players != own else None)
        wanted = replace(wanted, moved=tuple(sorted(self.moved)) or None)
        news: dict[str, Any] = {key: value for key in DETAILS if (value := getattr(wanted, key)) != getattr(has, key)}
        if news:
            cleared = tuple(key for key, value in news.items() if value is None)
            news |= {"cleared": cleared, "at": stamp(self.match), "judge": author.judge, "reason": author.reason}
            self.add([ev.MatchFiled(**news)])

    def give_rulings(self, tournament: Tournament) -> None:
        """The last ruling on a point counts, so an older one is not put after it."""
        if not tournament.rulings:
            return
        gone = taken_back(self.entries, disputes(self.entries))
        copies = {n: each for n, each in events_of(self.entries, ev.RulingMade).items() if each.tournament}
        for number, ruling in copies.items():
            if (entry := tournament.retractions.get(ruling.at)) and number not in gone:
                by = entry.judge, entry.role or "head-judge", entry.at
                self.add([ev.RulingMade(*by, number, "retracted", entry.reason, retracts=True)])
        has = [each for each in copies.values() if fold(each.tournament or "") == fold(tournament.name)]
        for ruling in sorted(tournament.rulings, key=lambda each: each.at):
            is_outdated = any(own.point == ruling.point and own.at >= ruling.at for own in has)
            if not (is_outdated or ruling.at in tournament.retractions):
                self.add([replace(ruling, tournament=tournament.name)])


class Transaction:
    def __init__(self, ledger: Ledger, ids: dict[str, str], author: Author) -> None:
        self.ledger, self.ids, self.author = ledger, ids, author
        self._drafts: list[Draft] = []
        # By source: what each match that is concerned should have on file, and the tournament that says so.
        self._wanted: dict[str, tuple[ev.MatchFiled, Draft | None]] = {}
        # By id.
        self._edits: dict[str, _Edit] = {}
        # Entries that come from another copy with their own bytes, by stream.
        self.payloads: dict[str, list[bytes]] = {}

    def file(self, source: str, details: ev.MatchFiled) -> None:
        """For a match that is in no tournament."""
        self._wanted[source] = details, None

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
        """Until its replay comes, a table's match is only reported."""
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
        """A new match, which is stored with all the rest."""
        self._edits[match.id] = _Edit(match)
        self.ids[match.opened.source.sha256] = match.id
        self._taken.add(match.id)
        return match

    def read(self, name: str) -> ev.Match:
        """Without its play. Each is read once, so what is appended to it is held against that reading."""
        if name not in self._edits:
            self._edits[name] = _Edit(self.ledger.read(name))
        return self._edits[name].match

    def _edit(self, source: str) -> _Edit:
        return self._edits[self.read(self.ids[source]).id]

    def commit(self) -> Stored:
        edits = {source: self._edit(source) for source in self._wanted}
        moves = [move for source, edit in edits.items() for move in self._moves(source, edit)]
        self._file_all()
        for edit, chosen, home, turned in moves:
            self._carry(edit, chosen, home, turned=turned)
        for source, (_, draft) in self._wanted.items():
            if draft and (table := draft.table_of(source)) and not table.is_live:
                self._send_penalties_on(edits[source], draft, table)
        self._file_all()
        return self._write()

    def _file_all(self) -> None:
        for source, (wanted, draft) in self._wanted.items():
            edit = self._edit(source)
            edit.file(replace(wanted, part_of=self.ids.get(wanted.part_of or "")) if draft else wanted, self.author)
            if draft:
                edit.give_rulings(draft)

    def _moves(self, source: str, edit: _Edit) -> Iterator[tuple[_Edit, dict[int, ev.Annotation], Table, bool]]:
        """The acts of a match that has left its table, or that no longer counts there, go to the one that does."""
        if not acts.acts_in(edit.entries):
            return
        keys, draft = edit.was.keys, self._wanted[source][1]
        table = draft.table_of(source) if draft else None
        before = next((each for each in self._drafts if keys and each.has_table(keys.table)), None)
        old, players = table, _seated(table, source) if table else []
        if before and keys:
            old, players = before.table(keys.table)[0], [before.player(key) for key in keys.players if key]
        if old and old is table:
            # Nobody else may read the account of a player who was at this table by mistake.
            for seat in (seat for seat, player in enumerate(players) if player not in old.players):
                edit.moved |= {act.at for act in acts.chosen(edit.entries, acts.accounts_of(seat)).values()}
        if not (old and old.counting) or old.counting.recording.match == source:
            return
        if table is old or not table or set(table.players) != set(old.players):
            seats = _seated(old, old.counting.recording.match)
            chosen = acts.chosen(edit.entries, acts.everything if table is old else acts.all_but_play)
            known = [seats.index(player) != seat for seat, player in enumerate(players) if player in seats]
            turned = known[0] if known else table is old and _seated(old, source) != seats
            yield edit, {n: act for n, act in chosen.items() if act.at not in edit.moved}, old, turned

    def _send_penalties_on(self, edit: _Edit, draft: Draft, table: Table) -> None:
        """A penalty is its player's, and goes to the match that they have in that round instead."""
        for seat, player in enumerate(_seated(table, edit.match.opened.source.sha256)):
            if (home := draft.seat_of(table.round, player)) and home.counting:
                chosen = acts.chosen(edit.entries, acts.penalties_of(seat))
                turned = _seated(home, home.counting.recording.match).index(player) != seat
                self._carry(edit, {n: a for n, a in chosen.items() if a.at not in edit.moved}, home, turned=turned)

    def _carry(self, edit: _Edit, chosen: dict[int, ev.Annotation], table: Table, *, turned: bool) -> None:
        # The match that counts may not have reached this copy of the ledger.
        if chosen and table.counting and (source := table.counting.recording.match) in self._wanted:
            home, stamps = self._edit(source), {act.at for act in chosen.values()}
            names = filed(home.entries).players or home.match.opened.players
            home.add(acts.carried(edit.match, chosen, home.entries, names, turned=turned), merged=True)
            edit.moved |= stamps
            home.moved -= stamps
            home.file(replace(filed(home.entries), moved=None), self.author)

    def _write(self) -> Stored:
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
        return Stored([edit.match.id for edit in changed], [edit.match.id for edit in changed if not edit.match.head])


def _seated(table: Table, source: str) -> list[Player]:
    """Its players, by the seats of one of its matches."""
    return table.players[::-1] if table.matches[source].turned else table.players


def _ids_for(table: Table, source: str) -> list[str]:
    """Such as `sheet-r2-kai-mio`."""
    names = (re.findall(r"\w+", fold(player.name).rpartition(" | ")[2]) for player in table.players)
    round_ = re.sub(r"\W+", "", table.round)[:20]
    parts = (f"r{round_}" if round_.isdecimal() else round_, *(words[0][:20] for words in names if words))
    return ids_for(REPORTED + "-".join(filter(None, (*parts, "bye" * table.is_bye))), source)
