"""A workbook's cells as text, read in a process of its own.

calamine lays out every cell up to the last one used, and copies a shared text into each cell that has it. So a file of
a few kilobytes can make it ask for gigabytes, and when it gets none it ends the process that it runs in.
"""

import io
import os
import subprocess
import sys
from contextlib import suppress
from datetime import datetime

import msgspec

from ledger import limits
from ledger.errors import bad_input

_MEMORY = 512 * limits.MEGABYTE
_SECONDS = 120
_CELLS = 2_000_000
_DAMAGED = "the workbook is damaged, or too large to read"


class Worksheet(msgspec.Struct, frozen=True):
    name: str
    hidden: bool
    # The number and the cells of each row that is not blank.
    lines: list[tuple[int, list[str]]]


def worksheets_in(data: bytes, file: str) -> list[Worksheet]:
    found: list[Worksheet] | str = _DAMAGED
    with suppress(subprocess.SubprocessError):
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=data,
            capture_output=True,
            check=True,
            timeout=_SECONDS,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        found = msgspec.json.decode(done.stdout, type=list[Worksheet] | str)
    if isinstance(found, str):
        raise bad_input(file, "", found, "Copy the pairings into a new workbook, or save them as CSV")
    return found


def _read(data: bytes) -> list[Worksheet] | str:
    """The worksheets, or why they cannot be read."""
    from python_calamine import CalamineError, PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    found, cells, characters = [], 0, 0
    try:
        workbook = load_workbook(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            worksheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
            height, width = (last + 1 for last in worksheet.end or (-1, -1))
            if height > limits.LOG_LINES or (cells := cells + height * width) > _CELLS:
                return (
                    f"the worksheet '{about.name[:40]}' reaches to row {height:,} and column {width:,}, "
                    f"and a workbook can have at most {limits.LOG_LINES:,} rows and {_CELLS:,} cells"
                )
            rows = ([*map(_text, row)] for row in worksheet.to_python(skip_empty_area=False, preserve_errors=True))
            lines = [(line, row) for line, row in enumerate(rows, 1) if any(row)]
            if (characters := characters + sum(len(cell) for _, row in lines for cell in row)) > limits.LOG_BYTES:
                return f"a pairings sheet can hold at most {limits.LOG_BYTES // limits.MEGABYTE} MB of text"
            found.append(Worksheet(about.name[:40], about.visible != SheetVisibleEnum.Visible, lines))
    except PasswordError:
        return "the workbook needs a password"
    except CalamineError as error:
        return f"it is not readable as a workbook ({str(error)[:200]})"
    return found


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime):
        return str(cell.date())
    # A failed formula has a value such as "#REF!".
    return str(getattr(cell, "value", cell))


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        # An allowance that is already lower stays as it is.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout.buffer.write(msgspec.json.encode(_read(sys.stdin.buffer.read())))
