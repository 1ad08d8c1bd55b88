"""What the reader of every source format takes and gives."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from ledger import events as ev
from ledger.errors import BadInput
from ledger.readers.files import File


class FoundMatch(Struct, frozen=True):
    """One match in a log, a replay or a batch of replays."""

    # Its id, unless another match has that.
    stem: str
    # The id that a log gives itself.
    named: str | None
    entries: list[ev.Entry]


class FormatReader(ABC):
    """The reader of one format, for all of a run's files.

    `cards` are the card files and folders that the user named.
    """

    def __init__(self, cards: Sequence[Path]) -> None:
        self.cards = cards

    @abstractmethod
    def read(self, file: File) -> Iterator[FoundMatch | BadInput]:
        """Each match, or why it cannot be read. Raises UnknownKind if the file only looked like this format."""
