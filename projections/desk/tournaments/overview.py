"""A tournament at a glance: its rounds and tables, what is still missing, its players, and what judges corrected."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from msgspec import Struct

from ledger import events as ev
from ledger.events import tournament as tv
from ledger.names import fold
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import find_match
from projections.desk.search import open_index
from projections.desk.tournaments.book import Book, author_of, seeker_of
from projections.desk.tournaments.corrections import REPLAY, SHEET
from projections.hearing.audit import audit
from projections.index.records import Summary
from projections.intake.duel_groups import REPORTED
from projections.model import wording
from projections.model.filing import decides, filed, leader, players_of, result_in_words, wins
from projections.model.table import Player, Table, place_in_words
from projections.model.tournament import Tournament
from projections.tournaments.changes import in_turn, table_in_words, table_with_result
from projections.tournaments.draft import Draft
from projections.tournaments.placement import Placing


class Seated(Struct, frozen=True):
    """One table."""

    table: str | None
    players: list[str]
    decks: list[str]
    # Its match that counts, unless that has not reached this copy of the ledger.
    match: Summary | None
    result: str
    # Any of "result" and "replay".
    missing: list[str]


class Round(Struct, frozen=True):
    title: str
    has_a_name: bool
    tables: list[Seated]
    # Those who had a table in the round before, and have none in this one.
    absent: list[str]

    def lacking(self, what: str) -> int:
        return sum(what in table.missing for table in self.tables)


class Entered(Struct, frozen=True):
    key: str
    name: str
    accounts: list[str]
    matches: int


class UncountedMatch(Struct, frozen=True):
    """A match that does not count."""

    match: str
    text: str


class Amendment(Struct, frozen=True):
    at: str
    judge: str
    # What they did.
    text: str
    reason: str

    @property
    def in_words(self) -> str:
        return wording.stop(f"{self.judge or 'Somebody'} {self.text}") + f" Reason: {self.reason}" * bool(self.reason)


class TournamentOutline(Struct, frozen=True):
    """A tournament's rounds, tables and players. As JSON it is the line of `tournament show --json`."""

    key: str
    name: str
    events: int
    rounds: list[Round]
    players: list[Entered]
    # The names of those who were joined into another player.
    joined: list[str]
    waiting: list[UncountedMatch]
    withdrawn: list[UncountedMatch]
    # The latest first.
    history: list[Amendment]


def _book(desk: Desk, actor: Actor) -> tuple[Book, dict[str, Summary]]:
    """Opens the tournaments for reading.

    The index tells which matches could be taken in, so that the others need not be read.
    """
    book = Book(desk.ledger, author_of(actor, "see a tournament"))
    with open_index(desk) as index:
        filed = {each.match: each for each in index.filed_matches()}
    book.look_only_at(name for name, each in filed.items() if each.tournament or name.startswith(REPORTED))
    book.adopt()
    return book, filed


def _titles(book: Book) -> dict[str, str]:
    """The tournaments' titles by name, or else by key. The one that was changed last comes first."""
    drafts = reversed(book.drafts)
    return {draft.name or draft.key: title_of(draft) for draft in drafts if draft.tables or draft.placements}


def tournament_names(desk: Desk, actor: Actor) -> list[str]:
    return [key for key, title in _titles(_book(desk, actor)[0]).items() if key == title]


def title_of(tournament: Tournament) -> str:
    days = sorted(filter(None, (table.pairing.date for table in tournament.live_tables)))
    return tournament.name or " ".join(("A tournament without a name", *(f"({day})" for day in days[:1])))


def outline(desk: Desk, actor: Actor, tournament: str | None) -> TournamentOutline:
    return _outline(*_book(desk, actor), tournament)


def outline_among_all(desk: Desk, actor: Actor, tournament: str) -> tuple[TournamentOutline | None, dict[str, str]]:
    """One tournament's outline, by default of the last one changed, and the titles of all to choose from."""
    book, summaries = _book(desk, actor)
    titles = _titles(book)
    key = tournament or next(iter(titles), "")
    return _outline(book, summaries, key) if key else None, titles


def _outline(book: Book, summaries: Mapping[str, Summary], tournament: str | None) -> TournamentOutline:
    draft = book.find(tournament)
    shown, rounds, before = draft.shown_names(), [], set[Player]()

    def match_at(table: Table) -> str:
        return book.ids.get(table.counting.recording.match, "") if table.counting else ""

    for _, group in groupby(sorted(draft.live_tables, key=in_turn), lambda table: table.round):
        tables = list(group)
        playing, name = {player for table in tables for player in table.players}, tables[0].pairing.round
        absent = sorted(shown[each] for each in before - playing) if name and name.isdecimal() else []
        title = wording.sentence_case(place_in_words(name, None)) or "In no round"
        rounds.append(
            Round(title, bool(name), [_seated(each, shown, summaries.get(match_at(each))) for each in tables], absent)
        )
        before = playing if name else set()
    players = [
        Entered(each.key, shown[each], sorted(each.all_accounts - {fold(each.name)}), len(each.live_tables))
        for each in sorted(shown, key=lambda player: fold(shown[player]))
        if each.live_tables
    ]
    out = [table for table in sorted(draft.tables.values(), key=in_turn) if not table.is_live and match_at(table)]
    withdrawn = [UncountedMatch(match_at(t), table_with_result(t, shown)) for t in out]
    waiting, withdrawn = [*_aside(book, draft, "waiting")], [*withdrawn, *_aside(book, draft, "withdrawn")]
    history = [*_history(draft, shown)][::-1]
    joined, events = sorted(each.name for each in draft.joined.values()), len(draft.stream.entries)
    return TournamentOutline(draft.key, title_of(draft), events, rounds, players, joined, waiting, withdrawn, history)


def _seated(table: Table, shown: Mapping[Player, str], match: Summary | None) -> Seated:
    unplayed = table.result and table.result.unplayed
    missing = ["result"] * (not match or "unfinished" in match.counts.words)
    missing += ["replay"] * (not (table.recordings("replay", "log") or unplayed))
    decks = [*table.pairing.decks][: len(table.players)]
    return Seated(
        table.pairing.number,
        [shown[each] for each in table.players],
        decks,
        match,
        match.result_in_words if match else "",
        missing,
    )


def _aside(book: Book, draft: Draft, why: str) -> Iterator[UncountedMatch]:
    for source, each in draft.placements.items():
        if isinstance(each, tv.MatchSetAside) and each.why == why and (name := book.ids.get(source)):
            yield UncountedMatch(name, f"{name} ({' v '.join(filter(None, each.players or each.recording.names))})")


def _history(draft: Draft, shown: Mapping[Player, str]) -> Iterator[Amendment]:
    """What judges did, and each sheet that changed something. Tables are told as they are now."""
    names, paired, touched = dict[str, str](), set[str](), _touched(draft)
    for entry in sorted(draft.stream.entries, key=lambda each: each.at):
        text = ""
        match event := entry.event:
            case tv.PlayerEntered() | tv.PlayerRenamed():
                text = f"renamed {names.get(event.player)} to {event.name}" * isinstance(event, tv.PlayerRenamed)
                names[event.player] = event.name
            case tv.PlayersJoined() if names.get(event.player) != names.get(event.into):
                text = f"joined {names.get(event.player)} into {names.get(event.into)}"
            case tv.PlayerParted():
                text = f"took back the join of {names.get(event.player)}"
            case tv.TablePaired():
                text = f"refiled {table_in_words(draft.table(event.table)[0], shown)}" * (event.table in paired)
                paired.add(event.table)
            case tv.TournamentRenamed():
                text = f"named the tournament {event.name}"
            case tv.TableWithdrawn() | tv.TableRestored():
                verb = "withdrew" if isinstance(event, tv.TableWithdrawn) else "restored"
                text = f"{verb} {table_in_words(draft.table(event.table)[0], shown)}"
            case tv.ResultSet():
                table, turned = draft.table(event.table)
                players = [shown[each] for each in table.seated(turned)]
                said = f"set the result to {result_in_words(event.result, players)}" if event.result else ""
                said = said or "let the record's own result count" * bool(table.recordings("replay", "log"))
                text = f"{said or 'took back the result'} at {table_in_words(table, shown)}"
        if entry.sheet:
            text = f"brought in {entry.sheet}{touched.pop(entry.at)}" if entry.at in touched else ""
        if text:
            yield Amendment(entry.at, entry.judge, text, entry.reason)


def _touched(draft: Draft) -> dict[str, str]:
    """What tells one sheet from another of the same name, by when it came."""
    tables = defaultdict[str, set[str]](set)
    for entry in (each for each in draft.stream.entries if each.sheet):
        tables[entry.at] |= {getattr(entry.event, "table", "")} - {""}
    return {at: f", for {wording.count(len(each), 'table')}" * bool(each) for at, each in tables.items()}


def tables_for(desk: Desk, actor: Actor, match: str) -> dict[tuple[str, bool], str]:
    """The tables at which a waiting match could have been played, with who would have had which seat."""
    book = Book(desk.ledger, author_of(actor, "see a tournament"))
    seeker = seeker_of(book.read(desk.ledger.find(match)))
    draft = book.owner(seeker.recording.match)
    return Placing(draft, [seeker]).choices(seeker) if draft and seeker.said.uncounted == "waiting" else {}


class ResultOptions(Struct, frozen=True):
    """What a judge can choose from. Each pair is what `set_result` takes, and its words."""

    # What the sheet and the record say, where the match has both or one to take back.
    on_record: list[tuple[str, str]]
    others: list[tuple[str, str]]


def results_for(desk: Desk, actor: Actor, match: str) -> ResultOptions:
    found = find_match(desk, actor, match)
    names, reported, games = players_of(found), filed(found.entries).reported, audit(found).games
    if reported and reported.unplayed == "bye":
        return ResultOptions([], [])
    played = result_in_words(ev.Reported(leader(games), wins(games)), names) if any(wins(games)) else None
    on_record = []
    if reported:
        whose = "As a judge set it" if reported.by_judge else "As the sheet says"
        on_record += [(SHEET, f"{whose}: {result_in_words(reported, names)}")] if played and decides(reported) else []
        on_record += [(REPLAY, f"As the replay shows: {played}" if played else "No result: take this one back")]
    others = []
    for seat, name in enumerate(names):
        side = f"p{seat + 1}"
        others += [(f"{side} 2-{lost}", f"{name} won 2–{lost}") for lost in (0, 1)]
        others += [(side, f"{name} won, by another score"), (f"{side} no show", f"{name} did not show up")]
    return ResultOptions(on_record, [*others, ("draw", "A draw"), ("double loss", "A double loss")])
