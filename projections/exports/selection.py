"""The matches of one export, stored or in files. They are read one at a time, as often as needed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger.errors import UnknownKind
from ledger.events import Match
from ledger.events.tournament import is_tournament
from ledger.proof import chain
from ledger.proof.archive import matches_in, read_export
from ledger.readers.files import File
from ledger.readers.files.discovery import StrPath
from ledger.store import Ledger
from projections.intake.reader import MatchReader, checked
from projections.model.filing import filed


class Selection:
    """The matches to export.

    `parts` are stored matches' ids, and files. With `only`, matches of other ids are passed over.
    """

    def __init__(self, parts: Sequence[str | File], ledger: Ledger | None, cards: Sequence[StrPath]) -> None:
        self.parts, self.ledger = list(dict.fromkeys(parts)), ledger
        self.only: set[str] | None = None
        # Whether to pass over the duels that have become games of another match, and all else that does not count.
        self.count_once = False
        # The ids of the tournaments' own streams that a complete record ends with.
        self.tournaments: list[str] = []
        self.copies_tournaments = False
        self._reader = MatchReader(cards) if len(self.stored) < len(self.parts) else None

    @property
    def stored(self) -> list[str]:
        return [part for part in self.parts if isinstance(part, str)]

    def __iter__(self) -> Iterator[Match]:
        for name, found, _ in self._each():
            match = found or self._ledger.read(name)
            if not self.count_once or filed(match.entries).counts:
                yield match

    def sealed(self) -> Iterator[tuple[str, list[chain.Sealed]]]:
        """Each match's id and stored bytes. A log or a replay is chained now, as an import would."""
        for name, found, events in self._each():
            if found is None:
                yield name, self._ledger.sealed(name)
            else:
                payloads = [each.payload for each in events] or chain.encode(found.entries)
                yield name, chain.seal(chain.start_of(name), 1, payloads)

    def sealed_tournaments(self) -> Iterator[tuple[str, list[chain.Sealed]]]:
        """The tournaments' stored bytes: of those asked for, and of those in an export that is written again whole."""
        yield from ((name, self._ledger.sealed(name)) for name in self.tournaments)
        for file in (part for part in self.parts if isinstance(part, File) and self.copies_tournaments):
            if file.kind() == "export":
                with file.open() as stream:
                    exports = (each for each in read_export(stream, file.label) if is_tournament(each.heading.match))
                    yield from ((each.heading.match, each.events) for each in exports if not each.first_break())

    @property
    def _ledger(self) -> Ledger:
        assert self.ledger is not None
        return self.ledger

    def _each(self) -> Iterator[tuple[str, Match | None, list[chain.Sealed]]]:
        taken = set(self.stored)
        for part in self.parts:
            for match, events in [(None, [])] if isinstance(part, str) else self._in_file(part):
                name = match.id if match else str(part)
                if match:
                    # Two folders may each have a `table1`.
                    while name in taken:
                        name = f"{name[:80]}-{len(taken)}"
                    taken.add(name)
                if self.only is None or name in self.only:
                    yield name, match and replace(match, id=name), events

    def _in_file(self, file: File) -> Iterator[tuple[Match, list[chain.Sealed]]]:
        assert self._reader is not None
        try:
            if file.kind() != "export":
                yield from ((match, []) for match in self._reader.matches(file))
                return
            with file.open() as stream:
                yield from ((checked(export, file.label), export.events) for export in matches_in(stream, file.label))
        except UnknownKind:
            if file.named:
                raise
