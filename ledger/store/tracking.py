"""What a follower of the ledger asks, to be sure that it is still the ledger that it has followed."""

from collections.abc import Iterable

from ledger.store.ledger import Ledger


def last_appended(ledger: Ledger, position: int) -> str:
    """The match whose event is at this position, or "" if there is none."""
    return next(iter(ledger.matches_changed(position - 1, position)), "")


def still_has(ledger: Ledger, heads: Iterable[tuple[str, int, str]]) -> bool:
    """Whether each match still has that hash, in hex, at that event. It may have grown since."""
    return all(
        [each.sealed.hash.hex() for each in ledger._stored(match, gt=event - 1, limit=1)] == [head]
        for match, event, head in heads
    )
