"""Reads a pairings sheet of any kind. Its contents tell the kind, and its name does not."""

import re

from ledger import limits
from ledger.errors import BadInput, bad_input
from ledger.readers.files import File
from ledger.readers.pairings.delimited import grid_in, separator_of
from ledger.readers.pairings.konami import is_konami, read_konami
from ledger.readers.pairings.pairing import LONGEST_NAME, Pairing, Sheet
from ledger.readers.pairings.rows import read_grids
from ledger.readers.pairings.workbook import grids_in, is_a_workbook
from ledger.readers.text_encoding import decode_head, decode_text

__all__ = ["LONGEST_NAME", "SHEET_SUFFIXES", "Pairing", "Sheet", "is_a_sheet", "read_pairings"]

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".tournament")


def read_pairings(data: bytes, file: str, date_order: str | None = None) -> Sheet:
    """Reads a sheet. Raises BadInput with every row that cannot be read."""
    if is_a_workbook(data):
        sheet = read_grids(grids_in(data, file), file, date_order)
    elif len(data) > limits.LOG_BYTES:
        raise bad_input(file, "", f"a pairings sheet can be at most {limits.LOG_BYTES // limits.MEGABYTE} MB")
    elif is_konami(text := decode_text(data, file)):
        sheet = read_konami(text, file, date_order)
    else:
        sheet = read_grids([grid_in(text, file)], file, date_order)
    if not sheet.rows and not sheet.byes:
        raise bad_input(file, "", "it has no pairings yet")
    return sheet


def is_a_sheet(file: File) -> bool:
    """Whether the file has the heading of a pairings sheet, whatever its rows hold."""
    try:
        if is_a_workbook(head := file.head()):
            return bool(grids_in(file.read(), file.label))
        text = decode_head(head)
        # JSON and binary files, split at their commas, can seem to have one.
        if re.match(r'\{\s*"', text) or "\0" in text:
            return False
        return is_konami(text) or bool(separator_of(text, file.label))
    except BadInput:
        return False
