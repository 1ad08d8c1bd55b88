"""Which matches and seats are a player's. Whatever shows somebody a hand, or lets them act, asks `seats_of`."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger import events as ev
from ledger.names import fold
from projections.formats.registry import FORMATS
from projections.model.filing import accounts_of, filed


class PlayerSeat(Struct, frozen=True):
    match: str
    number: int
    # Empty where only a replay's account is known.
    name: str
    account: str


def seats_from(match: str, source: str, names: tuple[str, str], accounts: tuple[str, str]) -> Iterator[PlayerSeat]:
    """A match's two seats. A log or a sheet calls people by their names, and a replay by their accounts."""
    has_names = FORMATS[source].written or not FORMATS[source].has_play
    for number, (name, account) in enumerate(zip(names, accounts, strict=True)):
        yield PlayerSeat(match, number, name if has_names or name != account else "", account)


def seats_in(match: ev.Match) -> Iterator[PlayerSeat]:
    accounts = accounts_of(match)
    return seats_from(match.id, match.opened.source.kind, filed(match.entries).players or accounts, accounts)


def seats_of(player: str, seats: Iterable[PlayerSeat]) -> dict[str, int]:
    """By match, the seat that is surely this player's.

    If somebody has that name, it means them, and never another person's account. Otherwise it is an account. One that
    is on file under a name must be spelt exactly, so that an Alex who has not played yet is not taken for Sam's `alex`.
    """
    key = fold(player)
    near = [seat for seat in seats if key and key in (fold(seat.name), fold(seat.account))]
    owners = {fold(seat.name) for seat in near if seat.name and fold(seat.account) == key}
    if any(fold(seat.name) == key for seat in near):
        own = [seat for seat in near if fold(seat.name) == key or (not seat.name and owners == {key})]
    else:
        own = [seat for seat in near if not owners or (len(owners) == 1 and seat.account == player)]
    places = {(seat.match, seat.number) for seat in own}
    return {match: number for match, number in places if (match, 1 - number) not in places}
