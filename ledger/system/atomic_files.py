"""Files that are written whole or not at all, and over another only when that was asked for."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledger.errors import LedgerError, Refused
from ledger.messages import Needs
from ledger.system.databases import is_database


def check_target(target: Path, *, overwrite: bool, over_a_database: bool = False) -> None:
    """Refuses a path that a new file may not take."""
    if target.is_dir():
        raise LedgerError(f"{target} is a folder. Name a file in it")
    if not over_a_database and is_database(target):
        raise Refused(f"{target} is a ledger or another database, and would be lost. Name another file")
    if not overwrite and target.is_file():
        raise Refused(f"{target} is there already. Choose another name, or replace it", Needs("overwrite"))
    if not target.absolute().parent.is_dir():
        raise LedgerError(f"{target}: its folder does not exist")


@contextmanager
def whole_file(target: Path, *, overwrite: bool, over_a_database: bool = False) -> Iterator[Path]:
    """Gives a path beside `target` to write to. It takes the target's place only if the block ends well."""
    check_target(target, overwrite=overwrite, over_a_database=over_a_database)
    if target.exists() and not target.is_file():
        # A device or a pipe cannot be replaced, only written to.
        yield target
        return
    # A link stays a link: the file that it points to is replaced.
    real = Path(os.path.realpath(target))
    # Not by tempfile, whose files only their owner can read: a page could then not be served or shared.
    draft = real.with_name(f".matchledger-{secrets.token_hex(6)}.part")
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if overwrite or not _linked(draft, real):
            check_target(target, overwrite=overwrite, over_a_database=over_a_database)
            os.replace(draft, real)
    except OSError as error:
        raise LedgerError(f"{target} cannot be written ({error.strerror or error}), and is as it was") from None
    finally:
        with suppress(OSError):
            draft.unlink()
    # The new name must survive a power cut too. Not every system can sync a folder.
    with suppress(OSError):
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _linked(draft: Path, name: Path) -> bool:
    """Tries to name the draft by a hard link, which never replaces a file that was made meanwhile.

    A memory stick may have no links.
    """
    try:
        os.link(draft, name)
    except OSError:
        return False
    return True
