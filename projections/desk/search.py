"""Questions across matches, answered from the index."""

from collections.abc import Sequence
from pathlib import Path
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ledger.messages import Argument, CommandTip, Message
from projections.desk.desk import Actor, Desk
from projections.desk.seats import own_seats
from projections.index.index_file import Index
from projections.index.records import Chat, Destroyed, Filters, Found, PlayerMatch, Summary, Total, Used

R = TypeVar("R")


class SearchResults(Struct, Generic[R], frozen=True):
    rows: list[R]
    notes: Sequence[str] = ()
    # What to say if there is no row.
    why_none: str = ""


class Career(SearchResults[PlayerMatch], frozen=True, kw_only=True):
    # By account, how many more matches it has under another name.
    other_matches: dict[str, int]
    # Their matches that do not count, and on which a judge has acted.
    uncounted: list[PlayerMatch]


class Indexed(Struct, frozen=True):
    matches: int
    # None where there is no folder to keep the index in.
    path: Path | None
    notes: Sequence[str]


def open_index(desk: Desk, *, rebuild: bool = False) -> Index:
    """Opens the index. Each use case opens its own, as threads cannot share one."""
    with desk.progress("Indexing") as report:
        return Index(desk.ledger, jobs=desk.jobs, progress=report, rebuild=rebuild, patience=desk.patience)


def unsearched(index: Index) -> list[str]:
    return [Message(f"not searched: {problem}", CommandTip("Run 'matchledger verify'")) for problem in index.problems()]


def list_matches(desk: Desk, actor: Actor, wanted: Filters) -> SearchResults[Summary]:
    """The matches that fit. A player gets only their own, and cannot search by card, since cards may be hidden."""
    if actor.role != "player" or wanted != Filters(tournament=wanted.tournament, round=wanted.round):
        actor.as_judge("search")
    with open_index(desk) as index:
        if actor.role == "player":
            near, seats = index.matches(replace(wanted, player=actor.name)), own_seats(index, actor)
            own = [replace(each, file="", problem="") for each in near if each.match in seats]
            return SearchResults(own, why_none=f"{actor.name} has no match")
        why_none = "no match fits" if wanted != Filters() else "the ledger has no match"
        return SearchResults(index.matches(wanted), unsearched(index), why_none)


def matches_opened_by(desk: Desk, player: Actor) -> list[tuple[Summary, int]]:
    """The matches that a player's link would open, each with their seat. It is shown to whoever invites them."""
    with open_index(desk) as index:
        seats = own_seats(index, player)
        return [(each, seats[each.match]) for each in index.matches(Filters(player=player.name)) if each.match in seats]


def find_destructions(desk: Desk, actor: Actor, wanted: Filters) -> SearchResults[Destroyed]:
    actor.as_judge("search")
    with open_index(desk) as index:
        fates = index.destructions(wanted)
        return SearchResults(fates, unsearched(index), "" if fates else _why_no_destruction(index, wanted))


def find_played(desk: Desk, actor: Actor, wanted: Filters) -> SearchResults[Used]:
    actor.as_judge("search")
    with open_index(desk) as index:
        return SearchResults(index.used(wanted), unsearched(index), "no card that was played fits")


def find_chat(desk: Desk, actor: Actor, wanted: Filters) -> SearchResults[Chat]:
    actor.as_judge("search the chat")
    with open_index(desk) as index:
        return SearchResults(index.chat(wanted), unsearched(index), "no line of chat fits")


def _why_no_destruction(index: Index, wanted: Filters) -> str:
    if not index.match_ids(replace(wanted, card=None, source=None, involving=None, cause=None)):
        tip = CommandTip("'matchledger matches' lists the matches and their players")
        return Message("no match fits, so no destruction fits", tip)
    if not (wanted.card or wanted.source or wanted.involving):
        return "no destruction fits"
    return Message("no destruction fits. A replay that was imported without ", Argument("cards"), " has only passcodes")


def find_findings(desk: Desk, actor: Actor, wanted: Filters) -> SearchResults[Found]:
    actor.as_judge("search")
    with open_index(desk) as index:
        findings = index.findings(wanted)
        kinds = "" if findings else ", ".join(index.finding_kinds())
        why_none = "no finding fits" + f". The kinds in this ledger are: {kinds}" * bool(kinds)
        return SearchResults(findings, unsearched(index), why_none)


def career_of(desk: Desk, actor: Actor, player: str, *, tournament: str | None = None) -> Career:
    actor.as_judge("look up a player")
    with open_index(desk) as index:
        wanted = Filters(tournament=tournament, player=player)
        played, why_none = index.history(player, wanted), "this player has no match in that tournament"
        uncounted = index.uncounted(replace(wanted, player=played[0].player) if played else wanted)
        others = index.other_matches(played, wanted)
        return Career(played, unsearched(index), why_none, other_matches=others, uncounted=uncounted)


def count_destructions(desk: Desk, actor: Actor, wanted: Filters, *, of_sources: bool = False) -> SearchResults[Total]:
    actor.as_judge("search")
    with open_index(desk) as index:
        # Totals name no player, so a name that fits several is refused, as it is for a history.
        if wanted.player and index.seats(wanted):
            index.history(wanted.player, Filters(tournament=wanted.tournament))
        return SearchResults(index.totals(wanted, of_sources=of_sources), unsearched(index), "no destruction fits")


def rebuild_index(desk: Desk, actor: Actor) -> Indexed:
    actor.as_judge("build the index again")
    with open_index(desk, rebuild=True) as index:
        return Indexed(len(index.match_ids(Filters())), index.path, unsearched(index))
