"""A site's folder, which is replaced whole or not at all."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.errors import LedgerError
from ledger.system.atomic_files import check_target

# The hash and name of each file that we wrote, so that the next export knows which pages to take away.
MANIFEST = ".matchledger-site"


@contextmanager
def whole_site(folder: Path, *, overwrite: bool) -> Iterator[Callable[[str, str], None]]:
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
                _swap(draft, folder, Path(work), overwrite=overwrite)
                # A killed export leaves its draft here, and that could be a judge's copy in a public site.
                for left_behind in folder.glob(".matchledger-*.part"):
                    shutil.rmtree(left_behind, ignore_errors=True)
            else:
                draft.rename(folder)
    except OSError as error:
        raise LedgerError(f"{folder} cannot be written ({error.strerror or error}), and is as it was") from None


def _earlier(folder: Path) -> set[str]:
    """The files of the site that is there."""
    if not (folder / MANIFEST).is_file():
        return set()
    listed = (folder / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines()
    return {line.partition("  ")[2] for line in listed} & set(os.listdir(folder))


def _swap(draft: Path, folder: Path, aside: Path, *, overwrite: bool) -> None:
    """Puts the new site in place.

    Old pages go too, since one left behind would publish what a narrower export hides.
    """
    new = sorted(path.name for path in draft.iterdir())
    taken = _earlier(folder) | {name for name in new if os.path.lexists(folder / name)}
    old = sorted(taken, key=lambda name: (name == MANIFEST, name))
    for name in old:
        check_target(folder / name, overwrite=overwrite)
    moves = [(folder / name, aside / f"old-{name}") for name in old]
    moves += [(draft / name, folder / name) for name in new]
    with ExitStack() as undo:
        for origin, target in moves:
            origin.rename(target)
            undo.callback(target.rename, origin)
        undo.pop_all()
