"""The entries made so far."""

from typing import Any

from msgspec.structs import replace

from ledger import limits
from ledger.events import AnyEvent, Entry
from ledger.readers.edopro.places import Unreadable


class Record:
    def __init__(self, first: AnyEvent) -> None:
        self.entries = [Entry(first, 1)]
        self.packet = 0
        self._action = 1
        self._place: int | None = None

    def add(self, event: AnyEvent) -> int:
        """Adds an event of the current packet, and gives its index."""
        index = len(self.entries)
        if index >= limits.EVENTS_IN_A_MATCH:
            raise Unreadable(f"the duel has more than the limit of {limits.EVENTS_IN_A_MATCH:,} events")
        if self._place != self.packet:
            self._place = self.packet
            self._action += 1
        self.entries.append(Entry(event, self._action, self._place))
        return index

    def amend(self, index: int, **learnt: Any) -> None:
        """Fills in what the file tells only later, such as which card was drawn."""
        entry = self.entries[index]
        self.entries[index] = Entry(replace(entry.event, **learnt), entry.action, entry.place)
