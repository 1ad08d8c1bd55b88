"""Saved DuelingBook replays: a record of what two players did by hand."""

from ledger.readers.duelingbook.match import read_duelingbook

__all__ = ["read_duelingbook"]
