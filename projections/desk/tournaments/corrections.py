"""What a judge can put right in a tournament. Each act is stored with its author and its reason."""

from collections import defaultdict
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Conflict, NotFound, Refused
from ledger.events import tournament as tv
from ledger.messages import Needs
from ledger.names import fold, nearest
from ledger.readers.pairings.pairing import BadCell, Pairing
from ledger.readers.pairings.results import reported_in
from ledger.readers.pairings.rows import is_nobody
from projections.desk.acts import Informed, signed
from projections.desk.desk import Actor, Desk
from projections.desk.tournaments.book import Book, change, seeker_of
from projections.desk.tournaments.plan import typed_name
from projections.model import wording
from projections.model.filing import decides, filed, players_of
from projections.model.substitution import seats_swapped
from projections.model.table import Player
from projections.model.tournament import Tournament
from projections.tournaments.changes import TournamentChange, changes, renamings, table_in_words
from projections.tournaments.directory import Fit
from projections.tournaments.draft import Author, Draft
from projections.tournaments.placement import Placing

# What `set_result` also takes: the result on the sheet, and the one that the games show.
SHEET, REPLAY = "sheet", "replay"


class TournamentCorrection(Struct, frozen=True):
    changes: list[TournamentChange]
    # The ids of the matches that were added to.
    matches: list[str]


def _on_match(
    desk: Desk, actor: Actor, match: str, to_do: str, reason: str, work: Callable[[Book, ev.Match, Draft | None], None]
) -> TournamentCorrection:
    def attempt(book: Book) -> TournamentCorrection:
        found = book.read_as_seen(actor, desk.ledger.find(match))
        draft = book.owner_of(found)
        before = draft and draft.copy()
        work(book, found, draft)
        return TournamentCorrection([*changes(before, draft)] if before and draft else [], book.commit().changed)

    return change(desk.ledger, Author(*signed(actor, to_do, reason)), attempt)


def set_result(desk: Desk, actor: Actor, match: str, result: str | None, *, reason: str = "") -> TournamentCorrection:
    """Sets a result, given in a sheet's words, or as `SHEET` or `REPLAY`. None takes it back, as `REPLAY` does."""

    def work(book: Book, found: ev.Match, draft: Draft | None) -> None:
        source, on_file = found.opened.source.sha256, filed(found.entries)
        if not on_file.counts:
            raise Refused(f"{found.id} does not count" + (f". Use {on_file.part_of}" if on_file.part_of else ""))
        said = _result(found, result)
        if not (draft and (table := draft.table_of(source))):
            book.transaction.file(source, replace(on_file, reported=said and replace(said, by_judge="settled")))
            return
        draft.set_result(table, seats_swapped(said) if said and table.matches[source].turned else said)

    return _on_match(desk, actor, match, "set a result", reason, work)


def _result(match: ev.Match, text: str | None) -> ev.Reported | None:
    names, reported = players_of(match), filed(match.entries).reported
    if not match.opened.players[1] and reported and reported.unplayed == "bye":
        raise Refused(f"{match.id} is a bye. If it should not count, withdraw it")
    word = None if text is None or fold(text) in map(fold, names) else fold(text)
    if text is None or word == REPLAY:
        return None
    try:
        row = Pairing(players=names, accounts=match.opened.players)
        said = reported if word == SHEET else reported_in(row, defaultdict(str, result=text))
    except BadCell:
        said = None
    if not (said and decides(said)):
        hint = f'Write it as "{names[0]} 2-1", "{names[1]}", "{names[0]} no show", "draw" or "double loss"'
        raise Refused(
            f"{'the sheet has no result' if word == SHEET else f'{text!r} is not a result'}. {hint}", Needs("result")
        )
    return replace(said, by_judge=None)


def withdraw_match(desk: Desk, actor: Actor, match: str, *, reason: str = "") -> TournamentCorrection:
    """Withdraws a match, so that it counts nowhere. Its table goes with it, and no sheet brings that back."""

    def work(book: Book, found: ev.Match, draft: Draft | None) -> None:
        source, on_file = found.opened.source.sha256, filed(found.entries)
        if on_file.uncounted == "withdrawn" or on_file.part_of:
            raise Refused(
                f"{found.id} does not count as it is" + (f". Use {on_file.part_of}" if on_file.part_of else "")
            )
        if draft and (table := draft.table_of(source)):
            draft.check_rank(table.set_by, "decided this result")
            draft.add(tv.TableWithdrawn(table.key))
        elif draft:
            draft.add(tv.MatchSetAside(draft.placements[source].recording, "withdrawn"))
        else:
            book.transaction.file(source, replace(on_file, uncounted="withdrawn"))

    return _on_match(desk, actor, match, "withdraw a match", reason, work)


def restore_match(desk: Desk, actor: Actor, match: str, *, reason: str = "") -> TournamentCorrection:
    """Makes a withdrawn match count again. If it has lost its table, it waits for one."""

    def work(book: Book, found: ev.Match, draft: Draft | None) -> None:
        source, on_file = found.opened.source.sha256, filed(found.entries)
        if on_file.uncounted != "withdrawn":
            raise Refused(f"{found.id} is not withdrawn")
        if draft and (table := draft.table_of(source)):
            if rivals := draft.rivals(table.round, None if table.is_bye else table.pairing.number, table.players):
                other = table_in_words(rivals[0], draft.shown_names())
                raise Refused(f"it would be a second match beside {other}. Withdraw that one first")
            draft.check_rank(table.withdrawn_by if table.state == "withdrawn" else None, "withdrawn this match")
            draft.add(tv.TableRestored(table.key))
        elif draft:
            Placing(draft, ()).wait(seeker_of(found))
        else:
            book.transaction.file(source, replace(on_file, uncounted=None))

    return _on_match(desk, actor, match, "restore a match", reason, work)


def place_match(
    desk: Desk, actor: Actor, match: str, table: str, *, turned: bool, reason: str = ""
) -> TournamentCorrection:
    """Says at which table a match that waits for one was played. `table` is its key."""

    def work(_: Book, found: ev.Match, draft: Draft | None) -> None:
        seeker = seeker_of(found)
        if not (draft and (table, turned) in (placing := Placing(draft, [seeker])).choices(seeker)):
            raise Refused(f"{found.id} does not wait for that table. Choose again")
        placing.put(seeker, Fit(draft.tables[table], turned), confirmed=True)

    return _on_match(desk, actor, match, "say where a match was played", reason, work)


def _on_tournament(
    desk: Desk, actor: Actor, tournament: str | None, to_do: str, reason: str, work: Callable[[Book, Draft], None]
) -> TournamentCorrection:
    def attempt(book: Book) -> TournamentCorrection:
        draft = book.find(tournament)
        before = draft.copy()
        if isinstance(actor, Informed) and (news := _renamings(draft, actor.seen)):
            what = " ".join(map(wording.stop, news))
            raise Conflict(f"nothing was saved, as names have changed since you opened this page. {what}")
        work(book, draft)
        return TournamentCorrection([*changes(before, draft)], book.commit().changed)

    return change(desk.ledger, Author(*signed(actor, to_do, reason)), attempt)


def _renamings(draft: Draft, seen: int) -> list[str]:
    """Results come in all the time, and do not make a form about names stale."""
    then = Tournament(draft.stream.entries[:seen])
    return [each.text for each in renamings(then, draft)]


def rename_tournament(
    desk: Desk, actor: Actor, tournament: str | None, name: str, *, reason: str = ""
) -> TournamentCorrection:
    def work(book: Book, draft: Draft) -> None:
        if (other := book.named(new := typed_name("name", name) or "")) and other is not draft:
            hint = "If the two are one, bring this one's sheet in again under that name"
            raise Refused(f"another tournament is called {other.name}. {hint}", Needs("name"))
        draft.add(tv.TournamentRenamed(new))

    return _on_tournament(desk, actor, tournament, "rename a tournament", reason, work)


def rename_player(
    desk: Desk, actor: Actor, tournament: str | None, player: str, name: str, *, reason: str = ""
) -> TournamentCorrection:
    def work(_: Book, draft: Draft) -> None:
        found, new = _player(draft, player), typed_name("name", name) or ""
        if is_nobody(new):
            raise Refused(f"on a sheet, '{new}' means that there is no player", Needs("name"))
        namesakes = [each for each in draft.called(new) if each is not found and each.live_tables]
        if any(fold(each.name) == fold(new) and not (each.mark and found.mark) for each in namesakes):
            raise Refused(f"{new} is another player's name. If the two are one person, join them", Needs("name"))
        draft.add(tv.PlayerRenamed(found.key, new))

    return _on_tournament(desk, actor, tournament, "rename a player", reason, work)


def join_players(
    desk: Desk, actor: Actor, tournament: str | None, player: str, into: str, *, reason: str = ""
) -> TournamentCorrection:
    """Makes one player of two, under the name of `into`. A table that both have, such as a bye, becomes one."""

    def work(_: Book, draft: Draft) -> None:
        first, second, shown = _player(draft, player), _player(draft, into), draft.shown_names()
        if first is second:
            raise Refused("choose two different players", Needs("into"))
        if tables := draft.clash(first, second):
            both = " and ".join(table_in_words(each, shown) for each in tables)
            raise Refused(f"one person cannot be both players of {both}. Withdraw the wrong match first")
        draft.add(tv.PlayersJoined(first.key, second.key))

    return _on_tournament(desk, actor, tournament, "join two players", reason, work)


def part_player(
    desk: Desk, actor: Actor, tournament: str | None, player: str, *, reason: str = ""
) -> TournamentCorrection:
    """Takes a join back. `player` is the name that was given up."""

    def work(_: Book, draft: Draft) -> None:
        if not draft.part(player):
            names = ", ".join(each.name for each in draft.joined.values())
            raise NotFound(f"nobody called '{player}' was joined into another" + f". These were: {names}" * bool(names))

    return _on_tournament(desk, actor, tournament, "take back a join", reason, work)


def _player(draft: Draft, said: str) -> Player:
    """The player with this key, whole name or account. Somebody who has a match is preferred."""
    shown, word = draft.shown_names(), fold(said)
    for found in (
        [each for each in shown if said in (each.key, shown[each])],
        [each for each in shown if word in (fold(shown[each]), fold(each.name))],
        [each for each in shown if word in each.all_accounts],
    ):
        if len(found := [each for each in found if each.live_tables] or found) == 1:
            return found[0]
        if found:
            raise NotFound(f"'{said}' fits several players: {', '.join(shown[each] for each in found)}")
    near = nearest(said, shown.values())
    raise NotFound(f"the tournament has no player '{said}'" + (f". Did you mean {near}?" if near else ""))
