"""The files in folders and zip archives."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from ledger.errors import BadInput, bad_input
from ledger.readers.files.file import File, uploaded
from ledger.system.databases import is_side_file

StrPath = str | os.PathLike[str]
# One path or several, or files' bytes by their names.
Sources = StrPath | File | Iterable[StrPath | File] | Mapping[str, bytes]


def find_files(sources: Sources) -> Iterator[File | BadInput]:
    """Every file under these paths, or among these uploads, in a fixed order. A zip archive gives its members."""
    if isinstance(sources, Mapping):
        sources = uploaded(sources)
    for each in [sources] if isinstance(sources, str | os.PathLike | File) else sources:
        if isinstance(path := each if isinstance(each, File) else Path(each), File):
            yield from _unpacked(path)
        elif archive := next((each for each in path.parents if os.path.isfile(each)), None):
            # A file in a zip archive can be named as our own messages name it.
            yield File(archive, path.relative_to(archive).as_posix(), named=True)
        elif os.path.isdir(path):
            yield from _within(path)
        else:
            yield from _unpacked(File(path, named=True))


def _within(path: Path) -> Iterator[File | BadInput]:
    unreadable: list[OSError] = []
    for folder, folders, names in os.walk(path, onerror=unreadable.append):
        folders[:] = sorted(name for name in folders if not _is_litter(name))
        for name in sorted(names):
            found = Path(folder, name)
            if not _is_litter(name) and os.path.isfile(found) and not is_side_file(found):
                yield from _unpacked(File(found))
    yield from (bad_input(str(error.filename), "", f"it cannot be read ({error.strerror})") for error in unreadable)


def _unpacked(file: File) -> list[File | BadInput]:
    # A file is opened more than once, and a pipe would give its bytes only the first time.
    if file.on_disk and os.path.exists(file.path) and not os.path.isfile(file.path):
        return [bad_input(file.label, "", "it is a pipe or a device", "Save it as a file first")]
    try:
        return [each for each in file.members() if _is_a_file(each.member or "")] if file.kind() == "zip" else [file]
    except BadInput as error:
        return [error]


def _is_a_file(member: str) -> bool:
    return bool(member) and not member.endswith("/") and not any(map(_is_litter, PurePosixPath(member).parts))


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"
