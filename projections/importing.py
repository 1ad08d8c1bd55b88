"""Files into the ledger: each match in one transaction, and a bad file stops no other."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Literal

from msgspec import Struct

from ledger import chain
from ledger import events as ev
from ledger.archive import Exported, read_export
from ledger.errors import BadInput, Conflict, Refused, UnknownKind, bad_input
from ledger.merge import missing_entries
from ledger.parallel import in_order
from ledger.readers.files import File, find_files
from ledger.store import Ledger
from projections.reading import Reader, StrPath, checked, match_id


class Imported(Struct, frozen=True):
    """What became of one file, or of one match in an export."""

    file: str
    outcome: Literal["stored", "extended", "known", "skipped", "failed"]
    match: str | None = None
    # How many events were added.
    events: int = 0
    problem: str = ""


class Prepared(Struct, frozen=True):
    """A match that is read and encoded, and lacks only its id."""

    label: str
    stem: str
    named: str | None
    sha256: str
    payloads: list[bytes]


def prepared(file: File, named: str | None, entries: list[ev.Entry]) -> Prepared:
    sha256 = ev.Match("", entries).opened.source.sha256
    return Prepared(file.label, PurePosixPath(file.name).stem, named, sha256, chain.encode(entries))


def _prepare(reader: Reader, file: File) -> Prepared | Imported | File:
    """An export is given back: it may be huge, so the parent streams it."""
    try:
        kind = file.kind()
        return file if kind == "export" else prepared(file, *reader.source(file, kind))
    except UnknownKind as error:
        return Imported(file.label, "failed" if file.named else "skipped", problem=str(error))
    except BadInput as error:
        return Imported(file.label, "failed", problem=str(error))


def import_files(
    ledger: Ledger,
    paths: Iterable[StrPath],
    *,
    cards: Sequence[StrPath] = (),
    as_id: str | None = None,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> list[Imported]:
    """Stores files, folders and zip archives. `progress` is told how many files are done, of how many."""
    reader, found = Reader(cards), list(find_files(Path(path) for path in paths))
    results = [
        Imported(each.problems[0].file, "failed", problem=str(each)) for each in found if isinstance(each, BadInput)
    ]
    files = [each for each in found if isinstance(each, File)]
    if as_id is not None and len(files) > 1:
        raise Refused(
            f"--as names one match, and there are {len(files)} files. Import them one at a time, or add --group"
        )
    for done, each in enumerate(in_order(partial(_prepare, reader), files, jobs), 1):
        if isinstance(each, Prepared):
            results.append(store(ledger, each, as_id))
        else:
            results += _import_export(ledger, each, as_id) if isinstance(each, File) else [each]
        if progress:
            progress(done, len(files))
    return results


def store(ledger: Ledger, match: Prepared, as_id: str | None = None) -> Imported:
    chosen, stem = as_id or match.named, match_id(match.stem)
    ids = [match_id(chosen)] if chosen else [stem, *(f"{stem[:80]}-{match.sha256[:size]}" for size in (6, 16))]
    for each in ids:
        try:
            if not ledger.match_from_source(match.sha256) and not ledger.length(each):
                ledger.add(each, match.sha256, match.payloads)
                return Imported(match.label, "stored", each, len(match.payloads))
        except Conflict:
            pass
        if known := ledger.match_from_source(match.sha256):
            return Imported(match.label, "known", known)
    taken = bad_input(match.label, "", f"the ledger has another match '{ids[0]}'", "Import this one with --as NEW-ID")
    return Imported(match.label, "failed", problem=str(taken))


def _import_export(ledger: Ledger, file: File, as_id: str | None) -> Iterator[Imported]:
    try:
        with file.open() as stream:
            for export in read_export(stream, file.label):
                try:
                    yield _merge(ledger, file.label, export, as_id)
                except BadInput as error:
                    yield Imported(file.label, "failed", export.heading.match, problem=str(error))
    except BadInput as error:
        yield Imported(file.label, "failed", problem=str(error))


def _merge(ledger: Ledger, label: str, export: Exported, as_id: str | None) -> Imported:
    theirs = checked(export, label)
    payloads, sha256 = [event.payload for event in export.events], theirs.opened.source.sha256
    while True:
        name = ledger.match_from_source(sha256) or match_id(as_id or theirs.id)
        try:
            if not ledger.length(name):
                ledger.add(name, sha256, payloads)
                return Imported(label, "stored", name, len(payloads))
            ours = ledger.read(name)
            new = _new_payloads(ours, theirs, payloads, label)
            ledger.extend([(ours, new)])
            return Imported(label, "extended" if new else "known", name, len(new))
        except Conflict:
            continue


def _new_payloads(ours: ev.Match, theirs: ev.Match, payloads: list[bytes], label: str) -> list[bytes]:
    if ours.entries == theirs.entries[: len(ours.entries)]:
        # The very same bytes keep the chain, and so every receipt for it.
        return payloads[len(ours.entries) :]
    same_file = ours.opened.source.sha256 == theirs.opened.source.sha256
    hint = "Nothing of it was stored. " + (
        "Import it into another ledger to compare the two" if same_file else "To keep both, import it with --as NEW-ID"
    )
    try:
        missing = missing_entries(ours, theirs)
    except Refused as error:
        raise bad_input(label, theirs.id, str(error), hint) from None
    if not same_file:
        raise bad_input(label, f"{theirs.id}, event 1", "the ledger's match of this id came from another file", hint)
    return chain.encode(missing)
