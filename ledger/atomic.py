"""Files that are written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.errors import LedgerError


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """Gives a path beside `target` to write to. It takes the target's place only if the block ends well."""
    if target.is_dir():
        raise LedgerError(f"{target} is a folder. Name a file in it")
    if not target.absolute().parent.is_dir():
        raise LedgerError(f"{target}: its folder does not exist")
    if target.exists() and not target.is_file():
        # A device or a pipe cannot be replaced, only written to.
        yield target
        return
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        raise LedgerError(f"{target} cannot be written ({error.strerror or error}), and is as it was") from None
    finally:
        draft.unlink(missing_ok=True)
