"""What each of a tournament's matches should have on file. It follows from the tournament alone."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import tournament as tv
from ledger.names import fold
from projections.model.substitution import seats_swapped
from projections.model.table import Player, Table
from projections.model.tournament import Tournament


def filings(tournament: Tournament) -> dict[str, ev.MatchFiled]:
    """The filing that each match should have. Here `part_of` is a source's hash too, and not yet an id."""
    name, shown, found = tournament.name or None, tournament.shown_names(), dict[str, ev.MatchFiled]()
    for table in tournament.tables.values():
        found |= dict(_at_table(name, table, shown))
    for match, aside in tournament.placements.items():
        if isinstance(aside, tv.MatchSetAside) and aside.why != "unrelated":
            found[match] = ev.MatchFiled(name, aside.round, aside.number, players=aside.players, uncounted=aside.why)
    return found


def accounts_at(table: Table, shown: Mapping[Player, str]) -> tuple[str, str]:
    """What a match that is only reported calls its players."""
    accounts = [next(iter(player.accounts), shown[player]) for player in table.players]
    return accounts[0], "".join(accounts[1:])


def _at_table(name: str | None, table: Table, shown: Mapping[Player, str]) -> Iterator[tuple[str, ev.MatchFiled]]:
    pairing, counting, (first, *second) = table.pairing, table.counting, table.players
    for match, placed in table.matches.items():
        kind = placed.recording.kind
        names = shown[first], "".join(shown[each] for each in second)
        filing = ev.MatchFiled(
            *(name, pairing.round, pairing.number, pairing.date, names, table.result),
            part_of=counting.recording.match if counting and counting is not placed else None,
            accounts=accounts_at(table, shown) if kind == "sheet" or (kind == "live" and pairing.listed) else None,
            decks=pairing.decks if any(pairing.decks) else None,
            keys=ev.TableKeys(table.key, pairing.players),
            uncounted=None if table.is_live else "withdrawn",
        )
        yield match, _as_seated(filing, placed)


def _as_seated(filing: ev.MatchFiled, placed: tv.MatchPlaced) -> ev.MatchFiled:
    filing, own = seats_swapped(filing) if placed.turned else filing, placed.recording.names
    if placed.recording.kind == "replay" and filing.players:
        # A sheet may write an account in other letters than its owner does.
        first, second = (a if fold(a) == fold(name) else name for a, name in zip(own, filing.players, strict=True))
        filing = replace(filing, players=(first, second))
    return replace(filing, accounts=None) if filing.accounts == own else filing
