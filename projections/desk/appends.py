"""Appending, when somebody else may append first."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ledger.errors import Conflict
from ledger.events import AnyEvent, Entry, Match
from ledger.store import Ledger

R = TypeVar("R")


def retrying(ledger: Ledger, attempt: Callable[[], R]) -> R:
    """Repeats `attempt` after a conflict. It reads, checks and appends, so each try sees what the others added."""
    while True:
        position = ledger.position()
        try:
            return attempt()
        except Conflict:
            # If nobody has added anything, another try would fail alike.
            if ledger.position() == position:
                raise


def add_lacking(ledger: Ledger, name: str, lacking: Callable[[Match], Sequence[Entry]]) -> tuple[Match, int]:
    """Appends what the match lacks, if anything. Gives the match as it then is, and how many events that took."""

    def attempt() -> tuple[Match, int]:
        match = ledger.read(name)
        entries = lacking(match)
        return ledger.append(match, entries) if entries else match, len(entries)

    return retrying(ledger, attempt)


def next_action(match: Match, events: Sequence[AnyEvent]) -> list[Entry]:
    action = match.last_action + 1
    return [Entry(event, action) for event in events]
