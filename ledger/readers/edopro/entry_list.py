"""The entries made so far."""

from typing import Any

from msgspec.structs import replace

from ledger import limits
from ledger.events import AnyEvent, Entry
from ledger.readers.edopro.places import Unreadable


class EntryList:
    def __init__(self, first: AnyEvent) -> None:
        self.entries = [Entry(first, 1)]
        self.packet = 0

    def add(self, event: AnyEvent) -> int:
        """Adds an event of the current packet, and gives its index."""
        index = len(self.entries)
        if index >= limits.EVENTS_IN_A_MATCH:
            raise Unreadable(f"the duel has more than the limit of {limits.EVENTS_IN_A_MATCH:,} events")
        last = self.entries[-1]
        action = last.action if last.place == self.packet else last.action + 1
        self.entries.append(Entry(event, action, self.packet))
        return index

    def amend(self, index: int, **learnt: Any) -> None:
        """Fills in what the file tells only later, such as which card was drawn."""
        entry = self.entries[index]
        self.entries[index] = Entry(replace(entry.event, **learnt), entry.action, entry.place)
