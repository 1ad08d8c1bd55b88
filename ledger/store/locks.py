"""Waiting for other threads, and for other programs."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from ledger.errors import StoreError
from ledger.system.databases import result_code

T = TypeVar("T")

LOCKED = "another program has kept the ledger locked. Nothing was stored; close it and try again"
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL)


def lock_seconds() -> int:
    seconds = os.environ.get("MATCHLEDGER_WAIT") or "60"
    if not (seconds.isdecimal() and len(seconds) < 7 and int(seconds)):
        raise StoreError("MATCHLEDGER_WAIT must be a whole number of seconds, from 1 to 999999")
    return int(seconds)


class Turns:
    """A lock that admits threads in their order of arrival. A plain lock would keep going back to a running import."""

    def __init__(self, at_once: int, too_long: str) -> None:
        self._at_once, self._too_long = at_once, too_long
        self._queue: list[int] = []
        self._moved = threading.Condition()

    @contextmanager
    def take(self) -> Iterator[None]:
        thread = threading.get_ident()
        self._queue.append(thread)
        try:
            with self._moved:
                if not self._moved.wait_for(lambda: thread in self._queue[: self._at_once], lock_seconds()):
                    raise StoreError(self._too_long)
            yield
        finally:
            with self._moved:
                self._queue.remove(thread)
                self._moved.notify_all()


def patiently(step: Callable[[], T]) -> T:
    """Tries the step again while SQLite is locked. SQLite's own wait ignores Ctrl-C, and does not cover every lock."""
    deadline = time.monotonic() + lock_seconds()
    while True:
        try:
            return step()
        except Exception as error:
            if result_code(error) not in _BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
