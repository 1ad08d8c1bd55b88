"""A player's own matches, among all of the ledger's."""

from collections.abc import Iterable
from itertools import takewhile

from ledger.events import Match
from ledger.names import fold
from projections.desk.desk import Actor
from projections.index.index_file import Index


def own_seats(index: Index, player: Actor) -> dict[str, int]:
    """The player's seat in each of their matches. No other match may be shown to them."""
    # A judge's search must not wait for the rules to load.
    from projections.reports.seats import seats_from, seats_of

    near = index.matches_naming(player.name)
    seats = [seat for each in near for seat in seats_from(each.match, each.source, each.players, each.accounts)]
    own = seats_of(player.name, seats)
    seats = [seat for seat in seats if own.get(seat.match) == seat.number]
    by_name = any(fold(seat.name) == fold(player.name) for seat in seats)
    # Where a replay has no real names on file, its accounts are all the names that its players have.
    by_name |= all(not seat.name and seat.account == player.name for seat in seats)
    # A link that was made before anybody had this account may be meant for a player who is called so.
    return own if by_name or not player.invited or _was_shown(map(index.ledger.read, own), player) else {}


def _was_shown(matches: Iterable[Match], player: Actor) -> bool:
    """Whether whoever invited them was shown one of these matches as theirs."""
    from projections.reports.seats import seats_in, seats_of

    for match in matches:
        known = list(takewhile(lambda entry: entry.recorded_at <= player.invited, match.entries))
        if known and seats_of(player.name, seats_in(Match(match.id, known))):
            return True
    return False
