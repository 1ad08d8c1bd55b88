"""The ledger's tournaments, open for one change."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import TypeVar

from ledger import events as ev
from ledger.errors import DamagedMatch, NotFound
from ledger.events import tournament as tv
from ledger.messages import Needs
from ledger.names import fold, nearest
from ledger.store import Ledger
from projections.desk.acts import Informed, check_seen, typed
from projections.desk.appends import retrying
from projections.desk.desk import Actor
from projections.desk.tournaments.transaction import Committed, Transaction
from projections.model.disputes import disputes, taken_back
from projections.model.filing import filed
from projections.model.line_of_play import events_of
from projections.tournaments.draft import Author, Draft, free_key
from projections.tournaments.placement import Placing
from projections.tournaments.recordings import Seeker, recording_of

R = TypeVar("R")


def seeker_of(match: ev.Match, paths: Iterable[str] = ()) -> Seeker:
    return Seeker(recording_of(match.opened), match.id, filed(match.entries), tuple(paths))


def _rulings_in(match: ev.Match) -> list[ev.RulingMade]:
    """A match's rulings in force that were made for a whole tournament."""
    rulings = {n: each for n, each in events_of(match.entries, ev.RulingMade).items() if each.tournament}
    gone = taken_back(match.entries, disputes(match.entries)) if rulings else {}
    return [ruling for number, ruling in rulings.items() if ruling.event is None and number not in gone]


class Book:
    def __init__(self, ledger: Ledger, author: Author) -> None:
        self.ledger, self.author = ledger, author
        self.streams = {stream.id: Draft(stream, author) for stream in ledger.tournaments()}
        # By source.
        self.ids = ledger.sources()
        self.transaction = Transaction(ledger, self.ids, author)
        self.read = self.transaction.read
        self._loose: list[Seeker] | None = None
        self._kept_out: set[str] = set()
        self._rulings: list[ev.RulingMade] = []
        # How many of each draft's new events only take in what its matches already had on file.
        self._adopted: dict[Draft, int] = {}

    @property
    def drafts(self) -> list[Draft]:
        """The tournaments' drafts, with the one that was changed last at the end."""
        found = (draft for draft in self.streams.values() if not draft.joined_into)
        return sorted(found, key=lambda draft: max((entry.at for entry in draft.stream.entries), default="~"))

    def read_as_seen(self, actor: Actor, name: str) -> ev.Match:
        """Reads a match, and refuses it if it has changed since the actor saw it."""
        match = self.read(name)
        if isinstance(actor, Informed) and actor.seen < len(match.entries):
            check_seen(actor, self.ledger.read(name))
        return match

    def owner(self, source: str) -> Draft | None:
        return next((draft for draft in self.streams.values() if draft.has(source) and not draft.joined_into), None)

    def owner_of(self, match: ev.Match) -> Draft | None:
        source, seeker = match.opened.source.sha256, seeker_of(match)
        if (
            not self.owner(source)
            and seeker.said.counts
            and (seeker.said.tournament or seeker.recording.kind == "sheet")
        ):
            self.adopt()
        return self.owner(source)

    def named(self, name: str) -> Draft | None:
        if not self._named(name):
            self.adopt()
        return self._named(name)

    def _named(self, name: str) -> Draft | None:
        return next((draft for draft in self.drafts if name and fold(draft.name) == fold(name)), None)

    def find(self, name: str | None) -> Draft:
        """The tournament with this name or key. Without either, the ledger's only one."""
        if name and (found := self.streams.get(tv.TOURNAMENT + name) or self.named(name)):
            return self.streams[tv.TOURNAMENT + found.joined_into] if found.joined_into else found
        self.adopt()
        known = {draft.name or draft.key: draft for draft in self.drafts if draft.tables}
        if len(known) == 1 and not name:
            return next(iter(known.values()))
        if name in known:
            return known[name]
        hint = f"Did you mean {near}?" if name and (near := nearest(name, known)) else f"Name one of {', '.join(known)}"
        what = f"there is no tournament '{name}'" if name else "there are several tournaments"
        if not known:
            raise NotFound("the ledger has no tournament yet")
        raise NotFound(f"{what}. {hint}", Needs("tournament"))

    def open(self, name: str, day: str | None = None) -> Draft:
        """Starts a new tournament. Those without a name are told apart by their first day."""
        key = free_key({draft.key for draft in self.streams.values()}, fold(name), None if name else day)
        draft = self.streams[tv.TOURNAMENT + key] = Draft(tv.TournamentStream(tv.TOURNAMENT + key, []), self.author)
        draft.add(tv.TournamentOpened(key, name))
        return draft

    def loose(self) -> list[Seeker]:
        """The matches that count, and are in no tournament's stream."""
        if self._loose is None:
            self._loose = self.read_loose(self.ids.values())
        return [each for each in self._loose if not (self.owner(each.recording.match) or each.label in self._kept_out)]

    def keep_out(self, seekers: Iterable[Seeker]) -> None:
        """Keeps `adopt` from taking in these matches, which are being filed anew."""
        self._kept_out.update(each.label for each in seekers)

    def read_loose(self, ids: Iterable[str]) -> list[Seeker]:
        owned = {self.ids.get(source) for draft in self.drafts for source in draft.placements if draft.has(source)}
        found = []
        for name in sorted(set(ids) - owned - self._kept_out):
            # One unreadable match must not stop the work on others.
            with suppress(DamagedMatch):
                match = self.read(name)
                self._rulings += _rulings_in(match)
                found.append(seeker_of(match))
        return [each for each in found if each.said.counts]

    def look_only_at(self, ids: Iterable[str]) -> None:
        self._loose = self.read_loose(ids)

    def adopt(self) -> None:
        """Takes in the matches that name a tournament and are not in its stream, such as those of earlier releases.

        That is stored only together with a change to that tournament.
        """
        filed_ones = [each for each in self.loose() if each.said.tournament or each.recording.kind == "sheet"]
        placings: dict[Draft, Placing] = {}
        for seeker in sorted(filed_ones, key=lambda each: (each.recording.kind != "sheet", not each.said.reported)):
            name = seeker.said.tournament or ""
            draft = self._named(name) or self._nameless(seeker) or self.open(name, seeker.said.date)
            placing = placings.get(draft) or placings.setdefault(draft, Placing(draft, ()))
            fits = placing.sure_fits(seeker) if seeker.recording.kind != "sheet" and seeker.said.round else []
            if len(fits) == 1:
                placing.put(seeker, fits[0])
            else:
                placing.at_own_table(seeker, listed=seeker.recording.kind == "sheet" or bool(seeker.said.reported))
        for draft in placings:
            for ruling in self._rulings:
                if fold(ruling.tournament or "") == fold(draft.name) and ruling not in draft.rulings:
                    draft.add(ruling)
            self._adopted[draft] = len(draft.new)

    def _nameless(self, seeker: Seeker) -> Draft | None:
        """The nameless tournament for a match.

        All such share one, unless another sheet, or another day, has their table.
        """
        said = seeker.said
        for draft in (each for each in self.drafts if not (each.name or said.tournament)):
            players = (each for name in seeker.names for each in draft.called(name))
            rivals = draft.rivals(said.round, said.table, players)
            sheets = {(each.file, table.pairing.date) for table in rivals for each in table.recordings("sheet")}
            if sheets <= {(seeker.recording.file, said.date)}:
                return draft
        return None

    def doubles(self, draft: Draft) -> list[Seeker]:
        """The adopted matches that have counted until now, and that have no room in the tournament."""
        events = (each.event for each in draft.new[: self._adopted.get(draft, 0)])
        aside = {each.recording.match for each in events if isinstance(each, tv.MatchSetAside)}
        return [s for s in self._loose or () if s.recording.match in aside and not draft.table_of(s.recording.match)]

    def commit(self, whole: Collection[Draft] = ()) -> Committed:
        """Stores the changes in one transaction. For the `whole` tournaments every match is checked, changed or not."""
        for draft in self.streams.values():
            if draft in whole or len(draft.new) > self._adopted.get(draft, 0):
                self.transaction.include(draft, whole=draft in whole)
        return self.transaction.commit()


def change(ledger: Ledger, author: Author, work: Callable[[Book], R]) -> R:
    """Runs `work` on the tournaments. If somebody else appends first, it is run again on the new state."""
    return retrying(ledger, lambda: work(Book(ledger, author)))


def author_of(actor: Actor, to_do: str, reason: str = "", *, sheet: str = "") -> Author:
    role = actor.as_judge(to_do)
    return Author(
        typed(actor.name, "the judge's name", required=False), role, typed(reason, "the reason", required=False), sheet
    )
