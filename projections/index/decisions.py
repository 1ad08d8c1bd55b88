"""The judges' decisions about some cards, across matches."""

from collections.abc import Iterable

from projections.index.index_file import Index
from projections.index.records import Filters
from projections.model.precedents import Decision


class DecisionIndex(Index):
    def naming(self, card_keys: Iterable[str]) -> list[Decision]:
        query = "SELECT record FROM decisions WHERE card = :card"
        found = (each for key in card_keys for each in self._rows(query, Filters(card=key), Decision))
        return list(dict.fromkeys(found))
