"""Exports matches to a file, to a folder of pages, or as a stream of bytes."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import BadInput, NotAllowed, NotFound, Refused
from ledger.events import Match
from ledger.messages import Argument, CommandTip, Needs
from ledger.proof.archive import in_ascii
from ledger.proof.signatures import BESIDE
from ledger.readers.files import File
from ledger.system.atomic_files import check_target, whole_file
from projections.desk.desk import Actor, Desk
from projections.desk.exports.export_scope import ExportScope, MatchSeat, add_tournaments, narrow
from projections.desk.lookup import stored_match
from projections.desk.proof.signer import Signer
from projections.desk.queries.audits import subjects_in
from projections.desk.search import list_matches
from projections.exports.page import render_page, write_site
from projections.exports.page.markup import page_in_ascii
from projections.exports.selection import Selection
from projections.exports.stream import Audience, ExportFormat, Layout, export
from projections.index.records import Filters
from projections.model.filing import players_of
from projections.reports.pseudonyms import Pseudonyms
from projections.reports.views import NamedViewer, View, Viewer, view_of, viewer_of

Stream = Callable[[Iterable[bytes]], None]
_SUFFIXES: dict[str, Literal[ExportFormat, "html"]] = {
    **dict.fromkeys(("", ".json", ".jsonl", ".ndjson"), "jsonl"),
    **{".csv": "csv", ".parquet": "parquet", ".txt": "text", ".html": "html", ".htm": "html"},
}


class ExportOrder(Struct, frozen=True, kw_only=True):
    # The default is what the output's suffix says, or else jsonl.
    format: Literal[ExportFormat, "html"] | None = None
    table: str | None = None
    view: str | None = None
    anonymise: bool = False
    sign: bool = False
    overwrite: bool = False
    wanted: Filters = Filters()
    # For a stream that would garble anything else.
    in_ascii: bool = False


class Written(Struct, frozen=True):
    matches: int
    shows_hidden_cards: bool
    notes: Sequence[str]


def export_matches(
    desk: Desk, actor: Actor, matches: Sequence[str | Path | File], order: ExportOrder, output: str | Stream
) -> Written:
    """Exports these matches, or the whole ledger if none is named. `output` is a path, or takes the bytes.

    A player gets their own matches, in their own view.
    """
    whole = not matches
    if actor.role == "player":
        matches, order = _own(desk, actor, matches, order)
    else:
        actor.as_judge("export matches")
    selection, view = _selection(desk, matches), order.view
    if isinstance(output, str) and os.path.isfile(output):
        check_target(Path(output), overwrite=order.overwrite)
    format_ = order.format or _format_for(output)
    if order.table and format_ not in ("csv", "parquet"):
        raise Refused("a table", Needs("table"), " goes with ", Argument("format", "csv"), " or parquet")
    if view is not None and not view.strip():
        raise Refused(Argument("view"), " is empty. Give public, or a player")
    scope = ExportScope(Layout("jsonl" if format_ == "html" else format_, order.table or "events"))
    part_of_a_site = format_ == "html" and bool(matches) and (len(selection.parts) > 1 or _is_folder(output))
    if order.wanted != Filters() or order.table == "matches" or (part_of_a_site and selection.stored):
        scope = narrow(desk, selection, order.wanted, scope.layout)
    notes = [] if actor.role == "player" else [*scope.notes]
    # Only a lossless export keeps the matches that do not count, and the tournaments' own streams.
    is_lossless = format_ == "jsonl" and not order.anonymise and viewer_of((), view) is None
    selection.count_once = whole and not is_lossless
    if whole and is_lossless and order.wanted == Filters(tournament=order.wanted.tournament):
        add_tournaments(desk, selection, order.wanted.tournament)
    selection.copies_tournaments = is_lossless and order.wanted == Filters()
    in_files = len(selection.stored) < len(selection.parts)
    known = len(list(islice(selection, 2))) if in_files or selection.count_once else len(selection.parts)
    if not known:
        raise NotFound("no match fits the filters" if order.wanted != Filters() else "there is no match to export")
    viewer = view_of(next(iter(selection)), view) if view and known == 1 else viewer_of(selection, view)
    if isinstance(viewer, NamedViewer) and all(viewer.view(match) == View() for match in selection):
        raise NotFound(
            f"nobody called '{viewer.name}' plays in these matches. Give ", Argument("view"), " a whole name, or public"
        )
    signer = _signer(desk, actor, selection, order, viewer, format_) if order.sign else None
    audience, count = Audience(viewer, Pseudonyms(selection) if order.anonymise else None), 0
    with desk.progress("Exporting") as report:

        def done(number: int) -> None:
            nonlocal count
            count = number
            report(number, max(number, len(selection.only or selection.parts)))

        if format_ == "html":
            ids = audience.pseudonyms.ids if audience.pseudonyms else {}
            partial = {(ids.get(match, match), seat) for match, seat in scope.partial}
            _write_pages(_shown(selection, audience, done), order, output, signer, partial, several=known > 1)
        else:
            chunks = export(selection, scope.layout, audience, jobs=desk.jobs, progress=done)
            if signer and format_ in ("csv", "parquet"):
                notes.append(_write_table_signed(signer.stream(chunks), order, output))
            elif signer:
                _write(signer.stream(chunks), order, output)
            else:
                _write(map(in_ascii, chunks) if format_ == "jsonl" and order.in_ascii else chunks, order, output)
    return Written(count, viewer is None and order.table != "matches", notes)


def _own(
    desk: Desk, actor: Actor, matches: Sequence[str | Path | File], order: ExportOrder
) -> tuple[list[str], ExportOrder]:
    if order.view is not None or not all(isinstance(each, str) for each in matches):
        raise NotAllowed("a player exports only their own stored matches, in their own view")
    listed = (
        [each.match for each in list_matches(desk, actor, order.wanted).rows]
        if not matches or order.wanted != Filters()
        else None
    )
    named = [stored_match(desk, actor, str(each)).id for each in matches]
    if not (ids := [name for name in named or listed or () if listed is None or name in listed]):
        raise NotFound(f"{actor.name} has no match to export")
    own_rows = Filters(player=actor.name) if order.table == "matches" else Filters()
    return ids, replace(order, view=f"player:{actor.name}", wanted=own_rows)


def _signer(desk: Desk, actor: Actor, selection: Selection, order: ExportOrder, viewer: Viewer, format_: str) -> Signer:
    if len(selection.stored) < len(selection.parts):
        raise Refused("only a stored match has a chain head to sign. Import the file first, then give its id")
    if order.anonymise:
        raise Refused(
            Argument("sign"),
            " does not go with ",
            Argument("anonymise"),
            ": a signature names each match and its chain head",
        )
    if format_ == "jsonl" and viewer is None:
        raise Refused(
            "a complete export has its own hashes, and a receipt signs those. Only a view can be signed",
            Needs("view"),
            CommandTip("For a receipt, run 'matchledger receipt MATCH'"),
        )
    if order.in_ascii:
        raise Refused("a shell's > changes the bytes that are signed. Name a file", Needs("output"))
    ids, copy = [match.id for match in selection], "the judge's copy" if viewer is None else str(viewer)
    if isinstance(viewer, NamedViewer):
        copy = f"view of {viewer.name}"
    elif viewer and viewer.seat is not None and len(ids) == 1:
        copy = f"view of {players_of(next(iter(selection)))[viewer.seat]}"
    return Signer(desk.ledger, ids, actor, copy)


def _write_table_signed(chunks: Iterator[bytes], order: ExportOrder, output: str | Stream) -> str:
    """Writes a table, and its last chunk, which is the signature, to a second file. Gives a note for the user."""
    if not isinstance(output, str):
        raise Refused("a table's signature is a second file. Name the table's file", Needs("output"))
    with (
        whole_file(Path(output + BESIDE), overwrite=order.overwrite) as signature,
        whole_file(Path(output), overwrite=order.overwrite) as table,
        table.open("wb") as stream,
    ):
        last = b""
        for chunk in chunks:
            stream.write(last)
            last = chunk
        signature.write_bytes(last)
    return f"its signature is {output}{BESIDE}. Keep the two files together"


def _format_for(output: str | Stream) -> Literal[ExportFormat, "html"]:
    suffix = Path(output).suffix.lower() if isinstance(output, str) and not os.path.isdir(output) else ""
    if suffix not in _SUFFIXES:
        known = ".csv, which Excel opens, .jsonl, .parquet, .txt or .html"
        raise Refused(f"No format has the suffix {suffix}. Use {known}, or name the format", Needs("format"))
    return _SUFFIXES[suffix]


def _selection(desk: Desk, matches: Sequence[str | Path | File]) -> Selection:
    parts: list[str | File] = []
    for subject in subjects_in(desk, matches):
        if isinstance(subject, BadInput):
            raise subject
        parts.append(subject)
    return Selection(parts, desk.ledger if any(isinstance(part, str) for part in parts) else None, desk.cards)


def _write(chunks: Iterable[bytes], order: ExportOrder, output: str | Stream) -> None:
    if not isinstance(output, str):
        output(chunks)
        return
    if output.endswith(("/", os.sep)):
        raise Refused(f"{output} is a folder, which only ", Argument("format", "html"), " can fill. Name a file")
    with whole_file(Path(output), overwrite=order.overwrite) as draft, draft.open("wb") as stream:
        stream.writelines(chunks)


def _shown(
    selection: Selection, audience: Audience, done: Callable[[int], None]
) -> Iterator[tuple[Match, View | None]]:
    for number, match in enumerate(selection, 1):
        yield audience.shown(match)
        done(number)


def _is_folder(output: str | Stream) -> bool:
    return isinstance(output, str) and (os.path.isdir(output) or output.endswith(("/", os.sep)))


def _write_pages(
    shown: Iterable[tuple[Match, View | None]],
    order: ExportOrder,
    output: str | Stream,
    signer: Signer | None,
    partial: Collection[MatchSeat],
    *,
    several: bool,
) -> None:
    if isinstance(output, str) and (several or _is_folder(output)):
        sign = signer.page if signer else None
        write_site(
            shown, Path(output), partial_seats=partial, anonymised=order.anonymise, sign=sign, overwrite=order.overwrite
        )
    elif several:
        raise Refused("Several matches make a site. Name its folder, such as ", Argument("output", "site/"))
    else:
        drawn = ((match.id, render_page(match, view, anonymised=order.anonymise)) for match, view in shown)
        pages = (signer.page(page, [name]) if signer else page for name, page in drawn)
        _write(((page_in_ascii(page) if order.in_ascii else page).encode() for page in pages), order, output)
