"""One list of cards, wherever it is kept."""

import sqlite3
import weakref
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from ledger.cards.spelling import spellings
from ledger.events import Printing
from ledger.system.databases import sqlite_uri


class Shelf(ABC):
    @abstractmethod
    def cards(self) -> Iterable[Printing]: ...

    @abstractmethod
    def with_code(self, code: int) -> Printing | None: ...

    @abstractmethod
    def spelt(self, spelling: str) -> Sequence[Printing]:
        """The cards that have this among their `spellings`, in the list's order."""

    @abstractmethod
    def spellings(self, game: str | None) -> Iterable[str]: ...

    @abstractmethod
    def mentioning(self, word: str) -> Iterable[Printing]:
        """At least the cards whose text has this word."""

    def konami_id(self, name: str) -> int | None:
        """Konami's own number for the card that this list calls so. Only YAML Yugi has those."""
        return None

    def name_of_konami_id(self, konami_id: int) -> str | None:
        return None


class ListShelf(Shelf):
    """A list in memory."""

    def __init__(self, cards: Iterable[Printing], konami_ids: Mapping[str, int] | None = None) -> None:
        self._cards, self.konami_ids = list(cards), konami_ids or {}
        self._by_code = {card.code: card for card in self._cards}

    def cards(self) -> list[Printing]:
        return self._cards

    def with_code(self, code: int) -> Printing | None:
        return self._by_code.get(code)

    def spelt(self, spelling: str) -> Sequence[Printing]:
        return self._by_spelling.get(spelling, ())

    def spellings(self, game: str | None) -> Iterable[str]:
        return (spelling for spelling, cards in self._by_spelling.items() if game in (None, cards[0].game))

    def mentioning(self, word: str) -> Iterable[Printing]:
        return (card for card in self._cards if word in card.text or word in card.pendulum_text)

    def konami_id(self, name: str) -> int | None:
        return self.konami_ids.get(name)

    def name_of_konami_id(self, konami_id: int) -> str | None:
        return next((name for name, own in self.konami_ids.items() if own == konami_id), None)

    @cached_property
    def _by_spelling(self) -> dict[str, list[Printing]]:
        index = defaultdict(list)
        for card in self._cards:
            for spelling in spellings(card):
                index[spelling].append(card)
        return index


def read_only(owner: object, file: Path, mode: str) -> sqlite3.Connection:
    """A connection that threads can share, and that is closed with its owner."""
    database = sqlite3.connect(sqlite_uri(file, mode), uri=True, check_same_thread=False, timeout=60)
    weakref.finalize(owner, database.close)
    return database
