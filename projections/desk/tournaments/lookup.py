"""Finds the table that somebody means by its round, its number or its players."""

from ledger import events as ev
from ledger.errors import Refused
from ledger.messages import Needs
from ledger.names import fold
from projections.desk.desk import Actor, Desk
from projections.desk.tournaments.book import Book, author_of
from projections.model.respellings import is_respelling
from projections.model.table import Player, Table
from projections.tournaments.changes import table_in_words


def table_meant(desk: Desk, actor: Actor, place: ev.MatchFiled, names: tuple[str, str]) -> tuple[str, bool] | None:
    """The match that counts there, and whether these names are its players' the other way round."""
    if not (place.round or place.table):
        return None
    book = Book(desk.ledger, author_of(actor, "find a table"))
    named = book.named(place.tournament) if place.tournament else None
    for draft in ([named] if named else []) if place.tournament else book.drafts[::-1]:
        tables = [table for table in reversed(draft.live_tables) if _is_at(table, place)]
        for table in tables:
            straight, crossed = (all(map(_is_called, table.players, order)) for order in (names, names[::-1]))
            if straight != crossed and table.counting and (name := book.ids.get(table.counting.recording.match)):
                return name, crossed != table.counting.turned
        if tables and named and place.round and place.table:
            other = table_in_words(tables[0], draft.shown_names())
            raise Refused(f"those are not the players of {other}. Check the names", Needs("players"))
    return None


def _is_at(table: Table, place: ev.MatchFiled) -> bool:
    said = ((place.round, table.pairing.round), (place.table, table.pairing.number))
    return not table.is_bye and bool(table.round) and all(fold(a) == fold(b) for a, b in said if a and b)


def _is_called(player: Player, name: str) -> bool:
    return fold(name) in player.names | player.all_accounts or is_respelling(name, player.name)
