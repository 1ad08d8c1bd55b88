"""What a match is, without reading all of it."""

from ledger import chain
from ledger.events import MatchOpened
from ledger.store.ledger import Ledger


def opening_of(ledger: Ledger, match: str) -> MatchOpened:
    return chain.decode(match, [each.sealed.payload for each in ledger._stored(match, limit=1)]).opened
