"""The match notation: text in, statements out. docs/notation.md is the reference."""

from ledger.readers.notation.actions import ANSWERABLE, BLOCKS, HEADINGS, read_action, statement_of
from ledger.readers.notation.calls import read_call
from ledger.readers.notation.cards import read_card_file
from ledger.readers.notation.cursor import Cursor
from ledger.readers.notation.lines import Line, read_lines
from ledger.readers.notation.log import Log, read_log
from ledger.readers.notation.scope import CardLibrary, RuleNames, Scope
from ledger.readers.notation.typed import Typed

__all__ = [
    "ANSWERABLE",
    "BLOCKS",
    "HEADINGS",
    "CardLibrary",
    "Cursor",
    "Line",
    "Log",
    "RuleNames",
    "Scope",
    "Typed",
    "read_action",
    "read_call",
    "read_card_file",
    "read_lines",
    "read_log",
    "statement_of",
]
