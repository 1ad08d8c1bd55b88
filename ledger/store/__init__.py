"""The append-only store. Only this package imports eventsourcing."""

from ledger.store.ledger import Ledger

__all__ = ["Ledger"]
