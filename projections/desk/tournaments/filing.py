"""Files stored matches by hand, and takes newly stored ones to their tables."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import PurePath

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from ledger.events import tournament as tv
from ledger.messages import CommandTip, Message, Needs
from ledger.names import fold
from ledger.readers.pairings.pairing import Pairing
from ledger.store import Ledger
from projections.desk.desk import Actor, Desk
from projections.desk.tournaments.book import Book, author_of, change, seeker_of
from projections.desk.tournaments.plan import PLACES, Filed, Filing, Plan
from projections.desk.tournaments.sheets import bring_in
from projections.intake.duel_groups import REPORTED
from projections.model import wording
from projections.model.filing import accounts_of, filed
from projections.model.substitution import seats_swapped
from projections.tournaments.draft import Author, Draft
from projections.tournaments.placement import Placing
from projections.tournaments.recordings import Seeker
from projections.tournaments.single_matches import GIVE_ITS_TABLE, refile, release, take_in

# What `clear` calls the fields whose names are not the users' words.
_FIELDS = {"result": "reported", "part-of": "part_of"}


def file_matches(desk: Desk, actor: Actor, matches: Sequence[str], plan: Plan) -> Filing:
    """Files stored matches. With a sheet, `matches` are only those that should have a row on it."""
    if not matches and not plan.sheet:
        raise Refused("name the matches to file, or give a sheet", Needs("pairings"))
    author = author_for(actor, plan)
    return put_on_file(desk.ledger, author, dict.fromkeys(map(desk.ledger.find, matches), ()), plan, by_hand=actor)


def author_for(actor: Actor, plan: Plan) -> Author:
    return author_of(actor, "file matches", plan.reason, sheet=PurePath(plan.sheet.file).name if plan.sheet else "")


def put_on_file(
    ledger: Ledger,
    author: Author,
    matches: Mapping[str, Sequence[str]],
    plan: Plan,
    *,
    settled: Collection[str] = (),
    by_hand: Actor | None = None,
) -> Filing:
    """Carries the plan out.

    Each match comes with the paths that it was just imported from. The `settled` ones keep their filing.
    """

    def work(book: Book) -> Filing:
        if plan.sheet:
            return bring_in(book, plan, [seeker_of(book.read(name), paths) for name, paths in matches.items()])
        filer = _Filer(book, plan, by_hand=by_hand is not None)
        for name, paths in matches.items():
            match = book.read_as_seen(by_hand, name) if by_hand else book.read(name)
            filer.take(match, paths, is_alone=len(matches) == 1, is_settled=name in settled)
        filer.seek_tables()
        changed = set(book.commit().changed)
        now = (book.read(name) for name in filer.filed if plan.files_anything or name in changed)
        rows = [Filed(m.id, m.id in changed, accounts_of(m), replace(filed(m.entries), keys=None)) for m in now]
        return Filing(rows, filer.notes)

    return change(ledger, author, work)


def receive(ledger: Ledger, matches: Mapping[str, Sequence[str]]) -> Filing:
    """Takes newly stored matches to the tournament that they name, or to the table that waits for them."""
    return put_on_file(ledger, Author(), matches, Plan())


def enter(book: Book, seeker: Seeker, *, beside: ev.Match | None = None) -> None:
    """Files a new match as it says, or at the table of another match, whose seats it has."""
    draft = book.owner_of(beside) if beside else None
    if draft and beside and (table := draft.table_of(source := beside.opened.source.sha256)) and table.is_live:
        draft.place(seeker.recording, table, turned=table.matches[source].turned)
    elif beside:
        raise Refused(f"{beside.id} does not count, so nothing was saved. Choose another table")
    else:
        book.transaction.file(seeker.recording.match, seeker.said)
        if name := seeker.said.tournament:
            book.keep_out([seeker])
            for why in take_in(book.named(name) or book.open(name), [seeker]):
                raise Refused(
                    f"{why}. Find its table by its number or a player, and save the call there", Needs("players")
                )


def has_tables(ledger: Ledger) -> bool:
    return bool(ledger.streams(tv.TOURNAMENT) or ledger.ids(REPORTED))


def retire(ledger: Ledger, name: str, home: str) -> None:
    """Files a duel as a game of `home`, which counts in its place."""

    def work(book: Book) -> None:
        seeker = seeker_of(book.read(name))
        said = release(draft, seeker, seeker.said) if (draft := book.owner(seeker.recording.match)) else seeker.said
        book.transaction.file(seeker.recording.match, replace(said, part_of=home, keys=None))
        book.commit()

    change(ledger, Author(), work)


class _Filer:
    def __init__(self, book: Book, plan: Plan, *, by_hand: bool) -> None:
        self.book, self.plan, self.by_hand = book, plan, by_hand
        self.notes: list[str] = []
        self.filed: list[str] = []
        # By folded tournament, the matches that have no table yet.
        self._seeking = defaultdict[str, list[Seeker]](list)
        self._kept: list[str] = []

    def take(self, match: ev.Match, paths: Sequence[str], *, is_alone: bool, is_settled: bool) -> None:
        seeker, source = seeker_of(match, paths), match.opened.source.sha256
        was, wanted = seeker.said, self._wanted(match, is_alone=is_alone)
        held = [key for key in (*PLACES, "players") if getattr(was, key) and _differs(was, wanted, key)]
        if is_settled and held:
            self._kept.append(match.id)
            return
        self.filed.append(match.id)
        is_fresh = not (is_settled or self.by_hand)
        draft = self.book.owner(source) if is_fresh else self.book.owner_of(match)
        if draft and "part-of" in self.plan.clear and was.part_of:
            raise Refused(
                f"{match.id} is at the table of {was.part_of}, which is the fuller record. "
                "If that is not this table's, take it out of the tournament",
                Needs("clear", "tournament"),
            )
        if draft and not _differs(was, wanted, "tournament"):
            refile(draft, seeker, wanted)
            return
        if draft:
            wanted = release(draft, seeker, wanted)
        seeker.said = replace(wanted, accounts=was.accounts, keys=None, decks=None)
        self.book.transaction.file(source, seeker.said)
        if seeker.said.counts and "tournament" not in self.plan.clear:
            self._seeking[fold(wanted.tournament or "")].append(seeker)

    def _wanted(self, match: ev.Match, *, is_alone: bool) -> ev.MatchFiled:
        given, was = self.plan.given, filed(match.entries)
        wanted = replace(was, **{key: value for key in PLACES if (value := getattr(given, key))})
        wanted = replace(wanted, **{_FIELDS.get(name, name): None for name in self.plan.clear})
        if "players" in self.plan.clear:
            return replace(wanted, players=accounts_of(match))
        if not any(given.players):
            return wanted
        if (names := _by_seat(given, match, is_alone=is_alone)) is None:
            first, second = accounts_of(match)
            why = f"nothing shows who is {first} and who is {second}. Write them as ACCOUNT=NAME"
            self.notes.append(f"{match.id}: the names are not filed, as {why}")
        if names and was.players and wanted.reported and names == was.players[::-1]:
            # A result is reported by name, so it changes seats with the names.
            wanted = replace(wanted, reported=seats_swapped(wanted.reported))
        return replace(wanted, players=names or was.players)

    def seek_tables(self) -> None:
        if self._kept:
            count = wording.count(len(self._kept), "match that was", "matches that were")
            named = ", ".join(self._kept[:6]) + ", ..." * (len(self._kept) > 6)
            tip = CommandTip("To change a filing, use 'matchledger file'")
            self.notes.append(Message(f"{count} filed otherwise stayed so: {named}", tip))
        for name, seekers in self._seeking.items():
            if name:
                self._enter(seekers)
            else:
                self._offer(seekers)

    def _enter(self, seekers: list[Seeker]) -> None:
        name = seekers[0].said.tournament or ""
        self.book.keep_out(seekers)
        draft = self.book.named(name) or self.book.open(name)
        for why in take_in(draft, seekers):
            self._wait(why)

    def _offer(self, seekers: list[Seeker]) -> None:
        """Places matches that name no tournament, but only at a table that waits for them."""
        if self.book.read_loose(name for name in self.book.ids.values() if name.startswith(REPORTED)):
            self.book.keep_out(seekers)
            self.book.adopt()
        seekers = [each for each in seekers if each.recording.kind != "sheet"]
        homes = defaultdict[Seeker, list[Draft]](list)
        for draft in self.book.drafts:
            trial = Placing(draft.copy(), (s for s in seekers if s.recording.match not in draft.placements))
            offered = dict(trial.seekers)
            trial.by_file(offered)
            for source, seeker in offered.items():
                if source not in trial.seekers or trial.belongs_here(seeker):
                    homes[seeker].append(draft)
        for draft in self.book.drafts:
            for why in take_in(draft, [each for each, found in homes.items() if found == [draft]]):
                self._wait(why)
        for seeker, found in homes.items():
            if len(found) > 1:
                Placing(found[-1], ()).wait(seeker)
                self._wait(f"{seeker} fits a table in several tournaments")

    def _wait(self, why: str) -> None:
        if self.by_hand:
            raise Refused(f"{why}. Nothing was filed. ", GIVE_ITS_TABLE)
        tip = CommandTip("Say which with 'matchledger file', or on the desk", "Say which on the Tournament page")
        self.notes.append(Message(f"{why}, so it does not count yet", tip))


def _differs(was: ev.MatchFiled, wanted: ev.MatchFiled, key: str) -> bool:
    return fold(str(getattr(was, key) or "")) != fold(str(getattr(wanted, key) or ""))


def _by_seat(given: Pairing, match: ev.Match, *, is_alone: bool) -> tuple[str, str] | None:
    """The given names in seat order, as the accounts show it. For a single match, the order given will do."""
    own, sides = (
        [*map(fold, accounts_of(match))],
        [*map(fold, given.accounts if any(given.accounts) else given.players)],
    )
    if all(own) and any(account and fold(account) not in own for account in given.accounts):
        return None
    straight, crossed = (any(a == b != "" for a, b in zip(order, own, strict=True)) for order in (sides, sides[::-1]))
    if straight == crossed and (any(given.accounts) or not is_alone):
        return None
    return given.players[::-1] if crossed and not straight else given.players
