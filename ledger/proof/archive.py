"""The lossless `jsonl` export: for each match a heading line, then each event's stored bytes with its hash."""

import codecs
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import IO

import msgspec
from msgspec import Raw, Struct

from ledger import limits
from ledger.errors import bad_input
from ledger.events.tournament import is_tournament
from ledger.messages import Argument, Message, Needs
from ledger.proof import chain
from ledger.system.code_pages import escaped
from ledger.version import FORMAT


class Heading(Struct, frozen=True, omit_defaults=True):
    matchledger: int
    match: str
    events: int
    head: str = ""
    # A public view or an anonymised export says so here. It never imports, and verifies only if signed.
    publication: str = ""


class ArchiveLine(Struct, frozen=True, forbid_unknown_fields=True):
    match: str
    number: int
    hash: str
    entry: Raw


class _ReadRow(Struct, frozen=True, gc=False):
    match: str
    sealed: chain.Sealed


class Exported(Struct):
    """One match as an export has it. `fault` is the first line that is no row of it."""

    heading: Heading
    events: list[chain.Sealed]
    fault: chain.Break | None = None

    def first_break(self) -> chain.Break | None:
        events, heading = self.events, self.heading
        if broken := chain.first_break(heading.match, events) or self.fault:
            return broken
        if len(events) != heading.events or not events:
            cause = f"the export should have {heading.events} events, and has {len(events)}"
            return chain.Break(min(len(events), max(heading.events, 0)) + 1, cause)
        if events[-1].hash.hex() != heading.head:
            return chain.Break(len(events), "it is not the last event that the export's heading names")
        return None


_ROW = msgspec.json.Decoder(ArchiveLine)
_UNREADABLE = (ValueError, msgspec.DecodeError, RecursionError)


def is_export(head: str) -> bool:
    """Whether a file begins like an export. One that has lost its heading counts, so that it fails as an export."""
    first = head.lstrip().partition("\n")[0]
    return first.startswith("{") and ('"matchledger"' in first or ('"hash"' in first and '"entry"' in first))


def export_lines(match: str, events: Sequence[chain.Sealed]) -> Iterator[bytes]:
    yield msgspec.json.encode(Heading(FORMAT, match, len(events), events[-1].hash.hex())) + b"\n"
    for event in events:
        yield msgspec.json.encode(ArchiveLine(match, event.number, event.hash.hex(), Raw(event.payload))) + b"\n"


def in_ascii(lines: bytes) -> bytes:
    """Lines of any `jsonl` export, in a form that no shell's > can garble."""
    return lines if lines.isascii() else b"\n".join(map(_line_in_ascii, lines.split(b"\n")))


def _line_in_ascii(line: bytes) -> bytes:
    """The line in ASCII, or unchanged if the reader could not get its bytes back from that."""
    with suppress(*_UNREADABLE):
        if not line.isascii() and _compact(line) == line:
            longer = escaped(line.decode()).encode()
            return longer if len(longer) < limits.EXPORT_LINE_BYTES - len("\n") else line
    return line


def _compact(json: bytes) -> bytes:
    return msgspec.json.encode(msgspec.json.decode(json))


def read_export(stream: IO[bytes], file: str) -> Iterator[Exported]:
    """Reads an export one match at a time, so that any size fits in memory."""
    current: Exported | None = None
    size = 0
    for number, line in enumerate(_lines(stream, file), 1):
        if not line.strip():
            continue
        # An escape stands for two bytes or more.
        size += len(line) - 4 * line.count(b"\\u")
        if heading := _heading(line, file, number):
            if current:
                yield current
            current, size = Exported(heading, []), 0
        elif size > 2 * limits.UNPACKED_BYTES or (current and len(current.events) >= limits.EVENTS_IN_A_MATCH):
            raise bad_input(file, f"line {number}", "this match is far larger than any real one")
        elif current is None:
            fault = chain.Break(1, "the export's heading line is missing or changed")
            current = Exported(Heading(FORMAT, _match_of(line) or file, 0), [], fault)
        elif current.fault is None:
            _add_row(current, line, number)
    if current:
        yield current


def matches_in(stream: IO[bytes], file: str) -> Iterator[Exported]:
    """The matches of an export, without its tournaments' streams."""
    return (export for export in read_export(stream, file) if not is_tournament(export.heading.match))


def _lines(stream: IO[bytes], file: str) -> Iterator[bytes]:
    # PowerShell's > saves as UTF-16.
    utf16 = stream.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    stream.seek(0)
    text = io.TextIOWrapper(stream, "utf-16" if utf16 else "utf-8-sig", errors="replace")
    while line := text.readline(limits.EXPORT_LINE_BYTES):
        if len(line) == limits.EXPORT_LINE_BYTES:
            raise bad_input(file, "", f"a line is longer than {limits.EXPORT_LINE_BYTES:,} characters")
        yield line.encode()


def _heading(line: bytes, file: str, number: int) -> Heading | None:
    if b'"matchledger"' not in line:
        return None
    try:
        heading = msgspec.json.decode(line, type=Heading)
    except _UNREADABLE:
        return None
    if heading.matchledger > FORMAT:
        cause = f"it has format {heading.matchledger}, from a newer matchledger"
        raise bad_input(file, f"line {number}", cause, "Please upgrade")
    if heading.publication:
        cause = f"it is a publication ({heading.publication}), which leaves things out and has no hashes"
        whole = Message("Ask for an export made without ", Argument("view"), " and ", Argument("anonymise"))
        raise bad_input(file, f"line {number}", cause, Message(whole, ", or to verify it, a signed one", Needs("sign")))
    return heading


def _match_of(line: bytes) -> str | None:
    try:
        return _ROW.decode(line).match
    except _UNREADABLE:
        return None


def _add_row(export: Exported, line: bytes, number: int) -> None:
    events = export.events
    row = _row(line, events)
    if row is None:
        export.fault = chain.Break(len(events) + 1, f"line {number} is cut short or changed")
    elif row.match != export.heading.match:
        export.fault = chain.Break(len(events) + 1, f"line {number} belongs to another match")
    else:
        events.append(row.sealed)


def _row(line: bytes, before: Sequence[chain.Sealed]) -> _ReadRow | None:
    try:
        row = _ROW.decode(line)
        previous = before[-1].hash if before else chain.start_of(row.match)
        link, payload = bytes.fromhex(row.hash), bytes(row.entry)
        if link != chain.link(previous, payload):
            # A tool that passes JSON through may change its spacing and escapes, and nothing else.
            payload = _compact(payload)
    except _UNREADABLE:
        return None
    return _ReadRow(row.match, chain.Sealed(row.number, link, payload))
