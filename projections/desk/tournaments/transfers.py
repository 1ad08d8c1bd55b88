"""Which of a match's notes, rulings, disputes and penalties go to another match when its tournament changes."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from projections.desk.tournaments.match_edit import Edit
from projections.model.filing import filed
from projections.model.table import Player, Table
from projections.tournaments import carried_acts
from projections.tournaments.draft import Author, Draft


class Transfer(Struct):
    origin: Edit
    acts: dict[int, ev.Annotation]
    # The source of the match that they go to.
    home: str
    # Its players have the other seats.
    turned: bool

    def make(self, home: Edit, author: Author) -> None:
        stamps, names = {act.at for act in self.acts.values()}, filed(home.entries).players or home.match.opened.players
        home.add(
            carried_acts.carried(self.origin.match, self.acts, home.entries, names, turned=self.turned), merged=True
        )
        self.origin.moved |= stamps
        home.moved -= stamps
        home.file(replace(filed(home.entries), moved=None), author)


def moves_from(edit: Edit, draft: Draft | None, drafts: Sequence[Draft]) -> Iterator[Transfer]:
    """The acts of a match that has left its table, or that no longer counts there, go to the one that does."""
    if not carried_acts.acts_in(edit.entries):
        return
    source = edit.match.opened.source.sha256
    table = draft.table_of(source) if draft else None
    old, players = _last_table(edit, drafts) or (table, _seated(table, source) if table else [])
    if old and old is table:
        for seat in (seat for seat, player in enumerate(players) if player not in old.players):
            edit.hide_accounts(seat)
    if not (old and old.counting) or (home := old.counting.recording.match) == source:
        return
    stays = table is old
    # A match keeps its acts if it only changed tables with its players, or took its table to another tournament.
    took_it_along = not (old.is_live or old.pairing.listed)
    if stays or not (took_it_along or (table and set(table.players) == set(old.players))):
        seats = _seated(old, home)
        known = [seats.index(player) != seat for seat, player in enumerate(players) if player in seats]
        turned = known[0] if known else stays and _seated(old, source) != seats
        yield _move(edit, carried_acts.everything if stays else carried_acts.all_but_play, home, turned=turned)


def penalties_from(edit: Edit, draft: Draft) -> Iterator[Transfer]:
    """Moves a withdrawn match's penalties to the match that each player has in that round instead."""
    source = edit.match.opened.source.sha256
    if (table := draft.table_of(source)) and not table.is_live:
        for seat, player in enumerate(_seated(table, source)):
            if (other := draft.seat_of(table.round, player)) and other.counting:
                home = other.counting.recording.match
                yield _move(
                    edit, carried_acts.penalties_of(seat), home, turned=_seated(other, home).index(player) != seat
                )


def _move(edit: Edit, choice: carried_acts.ActFilter, home: str, *, turned: bool) -> Transfer:
    chosen = carried_acts.chosen(edit.entries, choice)
    return Transfer(edit, {number: act for number, act in chosen.items() if act.at not in edit.moved}, home, turned)


def _last_table(edit: Edit, drafts: Sequence[Draft]) -> tuple[Table, list[Player]] | None:
    """The table that the match had on file, and the players who had its seats."""
    keys = edit.was.keys
    draft = next((each for each in drafts if keys and not each.joined_into and each.has_table(keys.table)), None)
    return (draft.table(keys.table)[0], [draft.player(key) for key in keys.players if key]) if draft and keys else None


def _seated(table: Table, source: str) -> list[Player]:
    """The table's players, in the seat order of one of its matches."""
    return table.seated(table.matches[source].turned)
