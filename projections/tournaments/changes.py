"""What differs between two states of a tournament, in the players' names."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from ledger.events import tournament as tv
from ledger.names import in_order
from projections.model import wording
from projections.model.filing import result_in_words
from projections.model.table import Player, Table
from projections.model.tournament import Tournament

ShownNames = Mapping[Player, str]


class TournamentChange(Struct, frozen=True):
    kind: Literal["new", "changed", "gone"]
    text: str


def players_in_words(table: Table, shown: ShownNames) -> str:
    return " v ".join(shown[player] for player in table.players)


def table_in_words(table: Table, shown: ShownNames) -> str:
    """A table in words, such as "round 1, table 2 (Kai v Mio)"."""
    names = players_in_words(table, shown)
    return f"{table.place} ({names})" if table.place else names


def table_heading(table: Table, shown: ShownNames) -> str:
    """A table in words, to begin a line with. A player's name keeps its own letter case."""
    return wording.sentence_case(table_in_words(table, shown)) if table.place else table_in_words(table, shown)


def table_with_result(table: Table, shown: ShownNames) -> str:
    return f"{table_heading(table, shown)}: {result_at(table, shown)}"


def in_turn(table: Table) -> tuple[object, ...]:
    return in_order(table.pairing.round), in_order(table.pairing.number), table.pairing.date or ""


def result_at(table: Table, shown: ShownNames) -> str:
    if table.result:
        return result_in_words(table.result, [shown[each] for each in table.players])
    return "the record's own result" if table.set_by and table.recordings("replay", "log") else "no result"


def _records(table: Table, shown: ShownNames) -> str:
    said = []
    for placed in (each for each in table.matches.values() if each.recording.kind != "sheet"):
        recording, players = placed.recording, table.seated(placed.turned)
        seats = [f"{a} is {shown[p]}" for a, p in zip(recording.names, players, strict=False) if a != shown[p]]
        seats = seats if recording.kind == "replay" else []
        said.append((recording.file or "a floor call") + f" ({', '.join(seats)})" * bool(seats))
    return " and ".join(said)


def renamings(before: Tournament, after: Tournament) -> Iterator[TournamentChange]:
    was, now = before.shown_names(), after.shown_names()
    if before.tables and before.name != after.name:
        yield TournamentChange("changed", f"The tournament {before.name or 'without a name'} is now {after.name}")
    for key, old in before.players.items():
        new = after.player(key)
        if old.name != new.name or new.key != key:
            yield TournamentChange("changed", f"{was[old]} is now {now[new]}")
        if old.accounts and old.accounts != new.accounts:
            yield TournamentChange(
                "changed", f"{now[new]}'s account was {', '.join(old.accounts)}, and is {', '.join(new.accounts)}"
            )
    for key in sorted(before.joined.keys() & after.players.keys()):
        yield TournamentChange(
            "changed", f"{now[after.players[key]]} is no longer the same person as {was[before.player(key)]}"
        )


def changes(before: Tournament, after: Tournament) -> Iterator[TournamentChange]:
    yield from renamings(before, after)
    now = after.shown_names()
    # The old tables are told in today's names, so that a respelling is one change and not one for each round.
    was = {old: now[after.player(key)] for key, old in before.players.items()}
    kept = {after.table(table.key)[0]: table for table in before.live_tables}
    for table in sorted(after.tables.values(), key=in_turn):
        old_table = kept.get(table)
        if table.is_live and not old_table:
            records = _records(table, now)
            text = table_with_result(table, now) + f", with {records}" * bool(records)
            yield TournamentChange("new", text)
        elif old_table and not table.is_live and (table.pairing.listed or table.matches):
            yield TournamentChange("gone", table_with_result(old_table, was))
        elif old_table and table.is_live and (said := "; ".join(_differences(old_table, table, was, now))):
            yield TournamentChange("changed", f"{table_heading(table, now)}: {said}")
    for match, placement in after.placements.items():
        if isinstance(placement, tv.MatchSetAside) and placement != before.placements.get(match) and after.has(match):
            why = "waits for its table" if placement.why == "waiting" else "is at no table any more"
            yield TournamentChange("gone", f"{placement.recording.file or 'A floor call'} {why}, and does not count")


def _differences(old: Table, new: Table, was: ShownNames, now: ShownNames) -> Iterator[str]:
    def facts(table: Table, shown: ShownNames) -> dict[str, str]:
        pairing = table.pairing
        return {
            "place": table.place,
            "pairing": players_in_words(table, shown),
            "result": result_at(table, shown) if table.result or table.set_by else "",
            "date": pairing.date or "",
            "decks": " v ".join(pairing.decks) if any(pairing.decks) else "",
            "File cell": ", ".join(pairing.files),
            "record": _records(table, shown),
        }

    for (name, first), second in zip(facts(old, was).items(), facts(new, now).values(), strict=True):
        if first != second:
            yield f"{name} from {first} to {second or 'none'}" if first else f"{name} now {second}"
