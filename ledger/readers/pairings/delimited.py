"""A sheet that was saved as text, with commas, semicolons or tabs between its cells."""

import csv
import io
from collections.abc import Iterator

from ledger import limits
from ledger.errors import bad_input
from ledger.readers.pairings.columns import NO_HEADING, Grid, SheetLine, find_heading, grid_of, tidied


def grid_in(text: str, file: str) -> Grid:
    if max(text.count("\n"), text.count("\r")) > limits.LOG_LINES:
        raise bad_input(file, "", f"it has more than {limits.LOG_LINES:,} lines")
    separator = separator_of(text[: 1 << 16], file)
    *lines, last = _lines(f"{text}\nend", separator, file)
    if last[1] != ["end"]:
        raise bad_input(file, f"line {last[0]}", "a quote opens here, and never closes", "Close it, or take it out")
    if not (grid := grid_of(lines)):
        raise bad_input(file, "", *NO_HEADING)
    return grid


def separator_of(text: str, file: str) -> str:
    """The separator under which the most headings are recognised."""
    found = {each: heading for each in ",;\t|" if (heading := find_heading(_lines(text, each, file)))}
    if not found:
        raise bad_input(file, "", *NO_HEADING)
    return max(found, key=lambda each: len(found[each][1]))


def _lines(text: str, separator: str, file: str) -> Iterator[SheetLine]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if any(cells := tidied(row)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise bad_input(file, f"line {line}", f"it is not readable as CSV ({error})", "Check its quotes") from None
