"""How long to wait for another writer."""

import os
import time
from collections.abc import Callable
from typing import TypeVar

from ledger.errors import StoreError

T = TypeVar("T")

LOCKED = "another program has kept the ledger locked. Nothing was stored; close it and try again"


def lock_seconds() -> int:
    seconds = os.environ.get("MATCHLEDGER_WAIT") or "60"
    if not (seconds.isdecimal() and len(seconds) < 7 and int(seconds)):
        raise StoreError("MATCHLEDGER_WAIT must be a whole number of seconds, from 1 to 999999")
    return int(seconds)


def patiently(step: Callable[[], T]) -> T:
    """Tries again while SQLite is locked. Its own waiting is deaf to Ctrl-C, and does not cover every lock."""
    deadline = time.monotonic() + lock_seconds()
    while True:
        try:
            return step()
        except Exception as error:
            if str(error) not in ("database is locked", "locking protocol") or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
