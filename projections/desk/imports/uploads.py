"""Imports uploaded files. Their names are only labels, and are never opened as paths."""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from msgspec import Struct

from ledger.cards.library import Added
from ledger.errors import Refused, StoreError
from ledger.readers.files import File, find_files
from ledger.readers.pairings.sheet import SHEET_SUFFIXES, is_a_sheet
from projections.desk.desk import Actor, Desk
from projections.desk.imports.importer import Intake, import_matches
from projections.desk.imports.library import add_files
from projections.desk.tournaments.plan import Plan, plan


class Upload(Struct, frozen=True):
    files: list[File]
    plan: Plan
    group: bool


def plan_upload(files: Sequence[File], details: Mapping[str, str | None], *, group: bool = False) -> Upload:
    """Tells the pairings sheet from the matches, and checks it and the `details` before anything is stored."""
    if not files:
        raise Refused("choose at least one file")
    sheets = [file for file in files if file.suffix in SHEET_SUFFIXES] or _packed_sheets(files)
    if len(sheets) > 1:
        way_out = "Send the one that you mean beside the archive" if sheets[0].member else "Send one at a time"
        raise Refused(f"{sheets[0].label} and {sheets[1].label} are both pairings sheets. {way_out}")
    what = plan(pairings=next(iter(sheets), None), clear=(), **details)
    return Upload([file for file in files if file.suffix not in SHEET_SUFFIXES], what, group)


def _packed_sheets(files: Sequence[File]) -> list[File]:
    """The pairings sheets among the files.

    Other tables, such as standings, and unreadable files are left to the import.
    """
    tables = (file for file in find_files(files) if isinstance(file, File) and file.suffix in SHEET_SUFFIXES)
    return [file for file in tables if is_a_sheet(file)]


def import_upload(desk: Desk, actor: Actor, upload: Upload) -> Intake:
    return import_matches(desk, actor, upload.files, group=upload.group, plan=upload.plan)


class CardUpload:
    """Lists of cards, set aside under names of our own until they are added. A database must be read from a disk."""

    def __init__(self, sent: Iterable[tuple[str, IO[bytes]]]) -> None:
        self._folder, self._files = TemporaryDirectory(prefix="matchledger-", ignore_cleanup_errors=True), {}
        try:
            for number, (name, stream) in enumerate(sent):
                with (path := Path(self._folder.name, str(number))).open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
                self._files[name] = path
        except OSError as error:
            raise StoreError(f"the list cannot be set aside ({error.strerror})") from None

    def add(self, desk: Desk, actor: Actor) -> list[Added]:
        with self._folder:
            return add_files(desk, actor, self._files)
