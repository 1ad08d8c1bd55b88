"""Search across matches. The index follows the ledger, and can be deleted at any time."""

from projections.index.following import Index
from projections.index.records import Destroyed, Filters, Found, Played, Summary, Total
from projections.index.searching import Search

__all__ = ["Destroyed", "Filters", "Found", "Index", "Played", "Search", "Summary", "Total"]
