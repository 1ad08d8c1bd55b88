"""An export, as a stream of bytes. It holds a few matches at a time on each core."""

import codecs
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Literal

from msgspec import Struct

from ledger.events import Match
from ledger.proof.archive import export_lines
from ledger.store import Ledger
from ledger.store.batches import each_match
from projections.exports.parquet import parquet_of
from projections.exports.publication import Publication
from projections.exports.selection import Selection
from projections.exports.tables import TABLES, csv_lines, rows_of
from projections.exports.text_history import text_of
from projections.model.filing import filed
from projections.reports.pseudonyms import Pseudonyms, anonymised
from projections.reports.views import NamedViewer, View, Viewer

ExportFormat = Literal["jsonl", "csv", "parquet", "text"]
BATCH = 4


class Audience(Struct, frozen=True):
    """Who an export is for. With `pseudonyms`, the matches are anonymised."""

    viewer: Viewer = None
    pseudonyms: Pseudonyms | None = None

    @property
    def is_judge(self) -> bool:
        return self.viewer is None and self.pseudonyms is None

    def shown(self, match: Match) -> tuple[Match, View | None]:
        view = self.viewer.view(match) if isinstance(self.viewer, NamedViewer) else self.viewer
        return anonymised(match, self.pseudonyms) if self.pseudonyms else match, view


class Layout(Struct, frozen=True):
    format: ExportFormat = "jsonl"
    table: str = "events"
    # For the table of destructions: by match, the only events to list.
    only_events: Mapping[str, Collection[int]] | None = None
    # For a table with rows for each player: the only matches and seats to list.
    only_seats: Collection[tuple[str, int]] | None = None


def _render(layout: Layout, audience: Audience, match: Match) -> bytes:
    publication = Publication(*audience.shown(match), anonymised=audience.pseudonyms is not None)
    if layout.format == "jsonl":
        return b"".join(publication.lines())
    if layout.format == "text":
        return text_of(publication).encode()
    rows = rows_of(publication, layout.table)
    if layout.only_events is not None:
        column, wanted = [*TABLES[layout.table].columns].index("event"), layout.only_events.get(match.id, ())
        rows = (row for row in rows if row[column] in wanted)
    if layout.only_seats is not None:
        column = [*TABLES[layout.table].columns].index("player_seat")
        rows = (row for row in rows if (match.id, row[column]) in layout.only_seats)
    return csv_lines(rows, for_spreadsheets=layout.format == "csv")


def _render_stored(render: Callable[[Match], bytes], count_once: bool, ledger: Ledger, name: str) -> bytes | None:
    match = ledger.read(name)
    return None if count_once and not filed(match.entries).counts else render(match)


def _by_match(selection: Selection, layout: Layout, audience: Audience, jobs: int) -> Iterable[bytes]:
    if layout.format == "jsonl" and audience.is_judge:
        return (b"".join(export_lines(name, events)) for name, events in selection.sealed())
    render, ids = partial(_render, layout, audience), selection.stored
    all_stored = len(ids) == len(selection.parts) and selection.only is None
    if selection.ledger and all_stored:
        work = partial(_render_stored, render, selection.count_once)
        chunks = each_match(selection.ledger, work, ids, jobs=jobs, batch=BATCH)
        return (chunk for chunk in chunks if chunk is not None)
    return map(render, selection)


def export(
    selection: Selection, layout: Layout, audience: Audience, *, jobs: int, progress: Callable[[int], None]
) -> Iterator[bytes]:
    """The bytes of the file, in order. `progress` is told how many matches are done."""

    def chunks() -> Iterator[bytes]:
        for done, chunk in enumerate(_by_match(selection, layout, audience, jobs), 1):
            # Without the mark, Excel takes UTF-8 for the computer's own code page.
            first = done == 1 and layout.format == "csv"
            yield codecs.BOM_UTF8 + csv_lines([[*TABLES[layout.table].columns]]) + chunk if first else chunk
            progress(done)
        for name, events in selection.sealed_tournaments():
            yield b"".join(export_lines(name, events))

    if layout.format != "parquet":
        return chunks()
    return parquet_of(chunks(), TABLES[layout.table].columns)
