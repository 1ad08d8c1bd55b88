"""Which player sat in a seat, across matches that know some players only by their accounts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ledger.errors import NotFound
from ledger.messages import CommandTip
from ledger.names import fold

LISTED = 8


class Roster:
    """Finds the player behind a name or an account.

    `seats` are names with their accounts; where only one is known, it stands for both.
    """

    def __init__(self, seats: Iterable[tuple[str, str]]) -> None:
        self._owners: dict[str, dict[str, str]] = defaultdict(dict)
        for name, account in seats:
            if account and fold(name) != fold(account):
                self._owners[account][fold(name)] = name
        self._real_names = {name for owners in self._owners.values() for name in owners}

    def player(self, name: str) -> str:
        """The player whom a name or an account stands for.

        An account must be spelt exactly, so that Alex is not taken for Sam's `alex`.
        """
        owners = self._owners.get(name, {})
        return next(iter(owners.values())) if len(owners) == 1 and fold(name) not in self._real_names else name


def one_player(typed: str, fitting: Sequence[str]) -> str:
    """The one of these players who is meant. Somebody who is called exactly that goes before the others."""
    by_key = {fold(name): name for name in fitting}
    if not by_key:
        raise NotFound(
            f"nobody called '{typed}' has a match here", CommandTip("'matchledger matches' lists the players")
        )
    if len(by_key) > 1 and fold(typed) not in by_key:
        names = sorted(by_key.values())
        listed = ", ".join(names[:LISTED]) + ", ..." * (len(names) > LISTED)
        raise NotFound(f"'{typed}' fits several players: {listed}")
    return by_key.get(fold(typed), fitting[0])
