"""A site's folder, which is replaced whole or not at all, and in which only our own files are ever touched."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.errors import LedgerError
from ledger.system.databases import is_database

# The hash and name of each file that we wrote. A page that somebody has edited since is no longer ours.
MANIFEST = ".matchledger-site"


@contextmanager
def whole_site(folder: Path) -> Iterator[Callable[[str, str], None]]:
    """Gives a function that takes a file's name and text. The files arrive only if the block ends well."""
    if folder.exists() and not folder.is_dir():
        raise LedgerError(f"{folder} is a file. Name a folder for the site")
    if not folder.absolute().parent.is_dir():
        raise LedgerError(f"{folder}: the folder above it does not exist")
    lines: list[str] = []
    within = folder if folder.is_dir() else folder.absolute().parent

    def write(name: str, text: str) -> None:
        data = text.encode()
        (draft / name).write_bytes(data)
        lines.append(f"{sha256(data).hexdigest()}  {name}\n")

    try:
        with TemporaryDirectory(".part", ".matchledger-", within, ignore_cleanup_errors=True) as work:
            draft = Path(work, "new")
            draft.mkdir()
            yield write
            (draft / MANIFEST).write_bytes("".join(lines).encode())
            if folder.is_dir():
                _swap(draft, folder, Path(work))
            else:
                draft.rename(folder)
    except OSError as error:
        raise LedgerError(f"{folder} cannot be written ({error.strerror or error}), and is as it was") from None


def _is_plain(path: Path) -> bool:
    return path.is_file() and not path.is_symlink() and not is_database(path)


def _ours(folder: Path) -> set[str]:
    if not _is_plain(folder / MANIFEST):
        return set()
    listed = (folder / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines()
    hashes = {name: digest for digest, _, name in (line.partition("  ") for line in listed)}
    ours = {MANIFEST}
    for path in folder.iterdir():
        if path.name in hashes and _is_plain(path):
            with path.open("rb") as file:
                if file_digest(file, "sha256").hexdigest() == hashes[path.name]:
                    ours.add(path.name)
    return ours


def _swap(draft: Path, folder: Path, aside: Path) -> None:
    """Old pages go too: one that a narrower export left behind would publish what it was meant to hide."""
    ours, new = _ours(folder), sorted(path.name for path in draft.iterdir())
    for name in new:
        if name not in ours and os.path.lexists(folder / name):
            raise LedgerError(
                f"{folder / name} is not as an export wrote it, so nothing was changed. Move it, or name another folder"
            )
    moves = [(folder / name, aside / f"old-{name}") for name in sorted(ours)]
    moves += [(draft / name, folder / name) for name in new]
    with ExitStack() as undo:
        for origin, target in moves:
            origin.rename(target)
            undo.callback(target.rename, origin)
        undo.pop_all()
