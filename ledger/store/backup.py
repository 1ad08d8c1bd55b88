"""A copy of a SQLite ledger, which takes its name only once it is verified."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from ledger.errors import Refused, StoreError
from ledger.store.locks import patiently
from ledger.store.sqlite import SQLite, check_pages
from ledger.system.atomic_files import whole_file
from ledger.system.databases import SIDE_FILES, is_side_file

# Ctrl-C is heard between two steps.
PAGES_A_STEP = 4096


class Backup(Struct, frozen=True):
    file: str
    matches: int
    events: int
    bytes: int


def back_up(store: SQLite, target: Path, verified: Callable[[Path], tuple[int, int]], *, overwrite: bool) -> Backup:
    """Copies the ledger to `target`. `verified` counts the copy's matches and events, or refuses it."""
    _check_target(store.path, target)
    with whole_file(target, overwrite=overwrite, over_a_database=True) as draft:
        # It holds hidden cards, so it is no more readable than the ledger.
        draft.touch(mode=store.path.stat().st_mode & 0o777 | 0o600)
        if shutil.disk_usage(draft).free < store.path.stat().st_size:
            raise StoreError(f"{target}: the disk is too full for a copy. Make room, or name another disk")
        try:
            with store.steady():
                _copy(store, draft)
        except sqlite3.Error as error:
            raise StoreError(f"no copy was made at {target}: ", store.explain(error)) from None
        matches, events = verified(draft)
    return Backup(str(target), matches, events, target.stat().st_size)


def _check_target(ledger: Path, target: Path) -> None:
    own, real = os.path.realpath(ledger), os.path.realpath(target)
    if real in (own + side for side in ("", *SIDE_FILES)) or (target.exists() and target.samefile(ledger)):
        raise Refused(f"{target} is the ledger itself, or a part of it. Name another file")
    if is_side_file(target) or any(os.path.exists(real + side) for side in SIDE_FILES):
        # SQLite would apply that log to the copy, and ruin it.
        raise Refused(f"{target} is a database that is in use, or was not closed. Name another file")
    if target.exists() and not target.is_file() and not target.is_dir():
        raise Refused(f"{target} is not an ordinary file. Name another")


def _copy(store: SQLite, draft: Path) -> None:
    with closing(store.connect()) as source, closing(sqlite3.connect(draft)) as copy:
        # One read transaction fixes the moment. Without it, each append would start the copy again.
        source.execute("BEGIN")
        patiently(lambda: source.execute("SELECT count(*) FROM sqlite_master").fetchall())
        copy.execute("PRAGMA journal_mode = OFF")
        source.backup(copy, pages=PAGES_A_STEP, progress=lambda *_: None)
    with closing(sqlite3.connect(draft)) as copy:
        # One self-contained file, which also opens on read-only media.
        copy.execute("PRAGMA journal_mode = DELETE")
        check_pages(copy)
