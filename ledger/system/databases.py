"""Names a file to SQLite, and tells a database or one of its side files without opening it ourselves.

Closing any handle on a file drops all of this process's POSIX locks on it. The next program then takes a ledger that
is in use for an abandoned one, and deletes its log. SQLite guards its own handles against that, so only it may look.
"""

import os
import sqlite3
from contextlib import closing
from functools import lru_cache
from pathlib import Path, PurePath
from stat import S_ISREG
from urllib.parse import quote

SIDE_FILES = ("-wal", "-shm", "-journal")
_opened: set[str] = set()


def sqlite_uri(path: PurePath, query: str) -> str:
    """A file's URI for SQLite. `Path.as_uri` makes a host of a Windows share's server, and SQLite refuses any host."""
    name = (path if path.is_absolute() else Path(path).absolute()).as_posix()
    return f"file://{'' if name.startswith('/') else '/'}{quote(os.fsencode(name), safe='/:')}?{query}"


def result_code(error: BaseException) -> int:
    """SQLite's primary code for an error, or for the one that it wraps. 0 if SQLite did not raise it."""
    return getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF


def note_opening(ledger: Path) -> None:
    """Remembers an open ledger, so that a hard link to one of its side files is recognised under any name."""
    _opened.add(os.path.realpath(ledger))


def is_side_file(path: Path) -> bool:
    real = os.path.realpath(path)
    stem, dash, end = real.rpartition("-")
    if dash + end.lower() in SIDE_FILES and os.path.isfile(stem):
        return True
    try:
        linked = os.stat(real).st_nlink > 1
    except OSError:
        return False
    return linked and any(_is_same(real, ledger + side) for ledger in tuple(_opened) for side in SIDE_FILES)


def is_database(path: Path) -> bool:
    """Whether this is a SQLite database, even a damaged one, or one of its side files."""
    try:
        if is_side_file(path):
            return True
        status = path.stat()
    except (OSError, ValueError):
        return False
    version = (status.st_ino, status.st_size, status.st_mtime_ns)
    # SQLite takes a file of one byte, or none, for an empty database.
    return S_ISREG(status.st_mode) and status.st_size > 1 and _sqlite_takes(path.absolute(), version)


@lru_cache(maxsize=64)
def _sqlite_takes(path: Path, _version: tuple[int, ...]) -> bool:
    try:
        with closing(sqlite3.connect(sqlite_uri(path, "mode=ro&immutable=1"), uri=True)) as database:
            database.execute("PRAGMA schema_version")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CANTOPEN)
    return True


def _is_same(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return False
