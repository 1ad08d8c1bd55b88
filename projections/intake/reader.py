"""Any file that we read, as matches in memory. Nothing is stored."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from pkgutil import resolve_name

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import BadInput, LedgerError, Problem, UnknownKind, bad_input
from ledger.messages import Argument, CommandTip, Message
from ledger.proof import chain
from ledger.proof.archive import Exported, matches_in
from ledger.readers.files import File, FileKind, find_files
from ledger.readers.files.discovery import Sources, StrPath
from ledger.readers.reader import FormatReader, FoundMatch
from ledger.readers.text_encoding import decode_head
from projections.formats.format import Format
from projections.formats.registry import FORMATS
from projections.hearing.audit import audit
from projections.intake.soundness import check_soundness
from projections.model.board import BrokenRecord

LONGEST_ID = 100


def match_id(text: str) -> str:
    """An id that can be typed and printed, and serve as a file's name."""
    safe = "".join(c if c.isprintable() and c not in "/\\" else "_" for c in text).strip()
    return safe[:LONGEST_ID] or "match"


class MatchReader:
    """Reads files as matches.

    `cards` are card lists, .cards files or folders of them, which come before the library.
    """

    def __init__(self, cards: Iterable[StrPath] = ()) -> None:
        self.cards = [Path(path) for path in cards]
        for path in self.cards:
            if not path.exists():
                way_out = Message("Check ", Argument("cards"), " or MATCHLEDGER_CARDS")
                raise bad_input(str(path), "", "there is no such file or folder", way_out)
        self._readers: dict[str, FormatReader] = {}

    def __getstate__(self) -> dict[str, object]:
        """A worker process opens the card lists for itself."""
        return {"cards": self.cards, "_readers": {}}

    def matches(self, file: File) -> Iterator[ev.Match]:
        """A file's matches. A batch gives all that can be read, and only then raises BadInput for the others."""
        kind = file.kind()
        if kind == "export":
            with file.open() as stream:
                yield from (checked(export, file.label) for export in matches_in(stream, file.label))
            return
        problems: list[Problem] = []
        seen: set[str] = set()
        for found in self.found_in(file, kind):
            if isinstance(found, BadInput):
                problems += found.problems
            elif (name := match_id(found.named or found.stem)) not in seen:
                seen.add(name)
                yield ev.Match(name, found.entries)
        if problems:
            raise BadInput(problems)

    def found_in(self, file: File, kind: FileKind) -> Iterator[FoundMatch | BadInput]:
        """Each match of a file that is not an export, or why it cannot be read.

        Each is checked as an export's match is.
        """
        if kind == "database":
            export = Message(Argument("location", "LEDGER"), " export ", Argument("output", "matches.jsonl"))
            way_out = "Export a ledger first, and import that file"
            tip = CommandTip(Message("Export a ledger first (matchledger ", export, "), and import that file"), way_out)
            raise UnknownKind(file.label, ": it is a ledger, or another SQLite database", tip)
        try:
            for found in self._read(file, kind):
                yield _labelled(found, file) if isinstance(found, BadInput) else _if_sound(found, file)
        except BadInput as error:
            yield _labelled(error, file)
        except UnknownKind:
            kinds = (each.as_a_file or each.a_title for each in FORMATS.values())
            raise UnknownKind(f"{file.label}: it is not {', '.join(kinds)} or a matchledger export") from None

    def _read(self, file: File, kind: FileKind) -> Iterator[FoundMatch | BadInput]:
        if kind == "zip":
            raise bad_input(file.label, "", "it is a zip archive inside another", "Unpack it first")
        name = _format_of(file).reader
        if name not in self._readers:
            self._readers[name] = resolve_name(name)(self.cards)
        return self._readers[name].read(file)


def _format_of(file: File) -> Format:
    head = file.head()
    if marked := next((each for each in FORMATS.values() if head.startswith(each.marks)), None):
        return marked
    text = decode_head(head)
    for each in FORMATS.values():
        if each.fits(text, file.suffix):
            return each
    for each in FORMATS.values():
        if file.suffix in each.suffixes:
            return each
    raise UnknownKind


def _labelled(error: BadInput, file: File) -> BadInput:
    return BadInput(replace(p, file=file.label) if p.file == file.name else p for p in error.problems)


def _if_sound(found: FoundMatch, file: File) -> FoundMatch | BadInput:
    try:
        check_soundness(ev.Match(found.named or found.stem, found.entries))
    except BrokenRecord as error:
        return bad_input(file.label, "", f"its events do not fit together ({error})")
    return found


def checked(export: Exported, label: str) -> ev.Match:
    """An exported match, if its chain holds and its events can be replayed."""
    name = export.heading.match
    if broken := export.first_break():
        raise bad_input(label, f"{name}, event {broken.event}", broken.cause, "Get the export again")
    if name != match_id(name):
        raise bad_input(label, "", f"{name!r} cannot be a match's id")
    try:
        match = chain.decode(name, [event.payload for event in export.events], export.events[-1].hash)
        check_soundness(match)
        audit(match)
    except LedgerError as error:
        raise bad_input(label, "", str(error)) from None
    return match


def read_matches(path: Sources, *, cards: Sequence[StrPath] = ()) -> list[ev.Match]:
    """The matches in a file, folder or zip archive. Files of no known kind in those are passed over."""
    reader = MatchReader(cards)
    matches: list[ev.Match] = []
    for file in find_files(path):
        if isinstance(file, BadInput):
            raise file
        try:
            matches += reader.matches(file)
        except UnknownKind:
            if file.named:
                raise
    return matches
