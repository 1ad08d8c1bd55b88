"""What happened in a match, stored so that it cannot change. docs/api.md describes these names."""

from typing import TYPE_CHECKING

from ledger.lazy import lazy_names

__all__ = [
    "BadInput",
    "Conflict",
    "Ledger",
    "LedgerError",
    "Match",
    "NotFound",
    "Receipt",
    "Refused",
    "StoreError",
    "Verification",
    "issue_receipt",
    "read_receipt",
    "verify",
    "verify_export",
]

if TYPE_CHECKING:
    from ledger.errors import BadInput, Conflict, LedgerError, NotFound, Refused, StoreError
    from ledger.events import Match
    from ledger.receipts import Receipt, read_receipt
    from ledger.store import Ledger
    from ledger.verification import Verification, issue_receipt, verify, verify_export
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "errors": "BadInput Conflict LedgerError NotFound Refused StoreError",
            "events": "Match",
            "receipts": "Receipt read_receipt",
            "store": "Ledger",
            "verification": "Verification issue_receipt verify verify_export",
        },
    )
