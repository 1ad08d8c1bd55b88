"""Takes single matches into a tournament, moves them within it, and lets them go."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from ledger.events import tournament as tv
from ledger.messages import Argument, Message, Needs
from ledger.names import fold
from projections.model.respellings import is_respelling
from projections.model.table import Player, Table, place_in_words
from projections.tournaments.changes import table_in_words
from projections.tournaments.draft import Draft
from projections.tournaments.placement import Placing
from projections.tournaments.recordings import Seeker

GIVE_ITS_TABLE = Message("Give its ", Argument("round"), ", ", Argument("table"), " and ", Argument("players"))


def take_in(draft: Draft, seekers: Sequence[Seeker]) -> Iterator[str]:
    """Puts each match at its table, or at a new one. Yields the reason for each that has to wait instead."""
    if not seekers:
        return
    placing = Placing(draft, [each for each in seekers if each.recording.kind != "sheet"])
    placing.by_file(dict(placing.seekers))
    placing.by_names()
    for seeker in (
        each for each in seekers if each.recording.kind == "sheet" or each.recording.match in placing.seekers
    ):
        is_sheet = seeker.recording.kind == "sheet"
        # An earlier one of these may have made its table.
        fits = [] if is_sheet else [fit for fit in placing.sure_fits(seeker) if not fit.table.pairing.listed]
        if len(fits) == 1:
            placing.put(seeker, fits[0])
        elif not is_sheet and placing.choices(seeker):
            placing.wait(seeker)
            yield f"nothing shows at which table {seeker} was played, or who sat where"
        elif repeated := placing.repeats(seeker):
            placing.wait(seeker)
            yield f"{seeker} has no round, and may repeat {table_in_words(repeated[0], draft.shown_names())}"
        elif rivals := placing.at_own_table(seeker, listed=is_sheet):
            yield f"{seeker} would be a second match beside {table_in_words(rivals[0], draft.shown_names())}"


def release(draft: Draft, seeker: Seeker, wanted: ev.MatchFiled) -> ev.MatchFiled:
    """Lets a match leave the tournament. Gives what the match keeps on file.

    One that goes to another tournament takes its table along. Otherwise a sheet's table stays, with its result.
    """
    table = draft.table_of(seeker.recording.match)
    moves = wanted.tournament and fold(wanted.tournament) != fold(draft.name)
    if table and (seeker.recording.kind == "sheet" or moves):
        draft.pair(table.players, table, listed=False)
        draft.add(tv.TableDropped(table.key))
    elif table and table.pairing.listed:
        wanted = replace(wanted, reported=None)
    draft.add(tv.MatchSetAside(seeker.recording, "unrelated"))
    return replace(wanted, part_of=None, uncounted=None)


def refile(draft: Draft, seeker: Seeker, wanted: ev.MatchFiled) -> None:
    """Gives one of its matches, and so that match's table, these details."""
    was, table = seeker.said, draft.table_of(seeker.recording.match)
    if wanted == was:
        return
    if table and not table.is_live:
        raise Refused(f"{seeker.label} is withdrawn. Restore it first")
    moves = (wanted.round, wanted.table) != (was.round, was.table)
    rivals = draft.rivals(wanted.round, wanted.table, table.players) if table and moves else []
    rivals = [each for each in rivals if each is not table]
    if table and not (rivals and seeker.recording.kind != "sheet"):
        _correct(draft, table, seeker, wanted)
        return
    # It is another table's match. A number that was only its old table's says nothing of the new one.
    number = None if wanted.table == was.table and wanted.round != was.round else wanted.table
    if table:
        draft.add(tv.MatchSetAside(seeker.recording, "waiting"))
    seeker.said = replace(wanted, table=number, reported=None)
    why = next(take_in(draft, [seeker]), None)
    now = draft.table_of(seeker.recording.match)
    if now and number and fold(now.pairing.number or number) != fold(number):
        why = f"{seeker} is not of the players at {place_in_words(wanted.round, number)}"
    if why:
        taken = draft.numbered(wanted.round, number)
        hint = GIVE_ITS_TABLE
        if taken and taken.recordings("replay"):
            hint = Message("If that table's replay is the wrong one, take it off first", Needs("clear", "tournament"))
        raise Refused(f"{why}. Nothing was filed. ", hint)


def _correct(draft: Draft, table: Table, seeker: Seeker, wanted: ev.MatchFiled) -> None:
    placed, players = table.matches[seeker.recording.match], table.players
    if wanted.players and wanted.players != seeker.said.players:
        if table.is_bye == bool(wanted.players[1]):
            both = Message("name both ", Argument("players"))
            raise Refused(f"{seeker.label} is a bye, and has one player" if table.is_bye else both)
        turned, players = _reseated(draft, table, placed, wanted.players)
        draft.place(seeker.recording, table, turned=turned, confirmed=True)
    rivals = draft.rivals(wanted.round, None if table.is_bye else wanted.table, players)
    if rival := next((each for each in rivals if each is not table), None):
        other = table_in_words(rival, draft.shown_names())
        raise Refused(f"{seeker.label} would be a second match beside {other}. Nothing was filed")
    draft.pair(players, table, round=wanted.round, number=wanted.table, date=wanted.date)
    if seeker.said.reported and not wanted.reported:
        draft.set_result(table, None)


def _reseated(draft: Draft, table: Table, placed: tv.MatchPlaced, names: tuple[str, str]) -> tuple[bool, list[Player]]:
    """Whether the match now sits the other way round, and the table's players."""
    shown, listed = draft.shown_names(), table.pairing.listed

    def likeness(turned: bool) -> tuple[int, int, bool]:
        pairs = list(zip(names[::-1] if turned else names, table.players, strict=False))
        same = sum(fold(name) == fold(shown[player]) for name, player in pairs)
        return same, sum(is_respelling(name, player.name) for name, player in pairs), turned == placed.turned

    turned = not table.is_bye and likeness(True) > likeness(False)
    accounts = placed.recording.names[::-1] if turned else placed.recording.names
    players = []
    for name, account, player in zip(names[::-1] if turned else names, accounts, table.players, strict=False):
        others = [each for each in shown if fold(shown[each]) == fold(name) and each.live_tables and each is not player]
        # So far they had no real name, only what the match itself calls them.
        is_nameless = fold(player.name) == fold(account) and (placed.recording.kind == "replay" or not listed)
        if name == shown[player]:
            players.append(player)
        elif others:
            players.append(others[0])
        elif parted := draft.part(name):
            players.append(parted)
        elif is_nameless or is_respelling(name, player.name):
            draft.add(tv.PlayerRenamed(player.key, name) if listed else tv.PlayerEntered(player.key, name))
            players.append(player)
        else:
            players.append(draft.enter(name))
    return turned, players
