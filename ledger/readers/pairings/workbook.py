"""Which worksheets of a workbook hold pairings, and of which round."""

import io
import zipfile
from contextlib import suppress

from msgspec.structs import replace

from ledger import limits
from ledger.errors import bad_input
from ledger.names import numbered
from ledger.readers.pairings.columns import NO_HEADING, Grid, grid_of, names_both_players, round_named, tidied
from ledger.readers.pairings.workbook_cells import worksheets_in


def is_a_workbook(head: bytes) -> bool:
    """Whether a file begins like a workbook: `.xlsx` and `.ods` are zip archives, and `.xls` is an OLE file."""
    return head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def grids_in(data: bytes, file: str) -> list[Grid]:
    _check_size(data, file)
    grids = []
    for worksheet in worksheets_in(data, file):
        named = round_named([worksheet.name])
        # Finished rounds are often hidden. So are templates and old drafts.
        if worksheet.hidden and not named:
            continue
        lines = [(line, cells) for line, row in worksheet.lines if any(cells := tidied(row))]
        place, counted = f"worksheet '{worksheet.name}'", bool(named and named.isdecimal())
        if grid := grid_of(lines):
            # A worksheet that is copied for the next round keeps its title.
            if counted and grid.round not in (None, named) and "round" not in grid.columns:
                raise bad_input(file, place, f"its title says round {grid.round}", "Correct its title or its name")
            grids.append(replace(grid, round=grid.round or named, worksheet=worksheet.name))
        elif counted and any(sum(map(bool, cells)) > 1 for _, cells in lines):
            raise bad_input(file, place, *NO_HEADING)
    # Beside the pairings, a worksheet with a `File` column and no opponents is more likely a list of deck lists.
    if any(names_both_players(grid.columns) for grid in grids):
        grids = [grid for grid in grids if grid.round or names_both_players(grid.columns)]
    if not grids:
        raise bad_input(file, "", *NO_HEADING)
    if len(grids) == 1:
        return grids
    return [
        grid if grid.round or "round" in grid.columns else replace(grid, round=numbered(grid.worksheet or ""))
        for grid in grids
    ]


def _check_size(data: bytes, file: str) -> None:
    size = len(data)
    # What is no sound zip archive is left for calamine to read or refuse.
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = max(size, sum(member.file_size for member in archive.infolist()))
    if size > limits.UNPACKED_BYTES:
        cause = f"a workbook can unpack to at most {limits.UNPACKED_BYTES // limits.MEGABYTE} MB"
        raise bad_input(file, "", cause, "Copy the pairings into a new workbook, or save them as CSV")
