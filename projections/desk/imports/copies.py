"""Imports an export: a new match is stored as it is, and another copy of one of ours is merged."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import BadInput, Problem, Refused, bad_input
from ledger.events.merging import are_unrelated, missing_entries
from ledger.events.tournament import is_tournament
from ledger.messages import Message, Needs
from ledger.proof import chain
from ledger.proof.archive import Exported, read_export
from ledger.readers.files import File
from ledger.store import Ledger
from projections.desk.appends import retrying
from projections.desk.imports.later_games import LaterGames
from projections.desk.imports.outcome import Imported, noted
from projections.desk.tournaments.mergers import Arrival
from projections.formats.registry import format_of
from projections.intake.duel_groups import FLOOR_CALL, ids_for, sources
from projections.intake.duels import fingerprints
from projections.intake.reader import checked, match_id
from projections.model.filing import filed


def import_export(later: LaterGames, file: File, as_id: str | None, tournaments: list[Arrival]) -> Iterator[Imported]:
    """Imports an export's matches. Its tournaments are added to `tournaments`, to be merged afterwards."""
    try:
        with file.open() as stream:
            for number, export in enumerate(read_export(stream, file.label)):
                if is_tournament(export.heading.match):
                    tournaments.append(Arrival(export, file.label))
                    continue
                if number and as_id:
                    cause = Message(
                        "an id", Needs("as_id"), " names one match, and it holds several. Only the first was read"
                    )
                    raise bad_input(file.label, "", cause, "Import the rest without one")
                try:
                    yield _take_exported(later, file.label, export, as_id)
                except BadInput as error:
                    yield Imported(file.label, "failed", export.heading.match, problem=str(error))
                except Refused as error:
                    yield Imported(
                        file.label, "failed", export.heading.match, problem=str(Problem(file.label, "", str(error)))
                    )
    except BadInput as error:
        yield Imported(file.label, "failed", problem=str(error))


def _take_exported(later: LaterGames, label: str, export: Exported, as_id: str | None) -> Imported:
    theirs = checked(export, label)
    payloads = [event.payload for event in export.events]
    # A tournament names its matches by their files, and itself lets only one count at a table.
    duels = () if filed(theirs.entries).keys else fingerprints(theirs.entries)
    # An earlier release could store one duel twice, and its export must still arrive whole.
    source = later.first_source(theirs.opened, duels, remember=False)
    result = retrying(later.ledger, lambda: _merge(later.ledger, label, theirs, source, payloads, as_id))
    if (name := result.match) and result.events and not filed(theirs.entries).part_of:
        result = noted(result, later.take_in(name, sources(theirs.entries), again=False))
        if home := later.home_of(theirs.opened):
            result = noted(result, later.retire(name, home, again=False))
    return replace(result, exported=True)


def _id_for(ledger: Ledger, theirs: ev.Match) -> str:
    """The id for an imported match: its own, unless that is only its file's stem and an unrelated match here has it."""
    source = theirs.opened.source
    by_stem = source.file and theirs.id == match_id(PurePosixPath(source.file).stem)
    # The id of a reported match or a floor call is made from its table, and other matches can be at tables alike.
    by_row = not format_of(theirs.opened).has_play or (theirs.id.startswith(FLOOR_CALL) and not source.file)
    if ledger.length(theirs.id) and (by_row or (by_stem and are_unrelated(ledger.read(theirs.id), theirs))):
        return next((name for name in ids_for(theirs.id, source.sha256) if not ledger.length(name)), theirs.id)
    return theirs.id


def _merge(
    ledger: Ledger, label: str, theirs: ev.Match, source: str, payloads: list[bytes], as_id: str | None
) -> Imported:
    """Stores a match, or adds its new events to our copy. `source` is the hash by which this ledger would know it."""
    name = ledger.match_from_source(source) or match_id(as_id or _id_for(ledger, theirs))
    if not ledger.length(name):
        ledger.add(name, theirs.opened.source.sha256, payloads)
        note = f"the export's {theirs.id} is stored as {name}, so check a receipt for it against {label}"
        return Imported(label, "stored", name, len(payloads), note * (name != theirs.id))
    ours = ledger.read(name)
    new = _new_payloads(ours, theirs, source, payloads, label)
    ledger.extend([(ours, new)])
    apart = new and new != payloads[len(ours.entries) :]
    note = f"{name}: the two copies had grown apart, so check a receipt of the other against {label}"
    return Imported(label, "extended" if new else "known", name, len(new), note if apart else "")


def _new_payloads(ours: ev.Match, theirs: ev.Match, source: str, payloads: list[bytes], label: str) -> list[bytes]:
    if ours.entries == chain.decode(theirs.id, payloads[: len(ours.entries)]).entries:
        # The very same bytes keep the chain, and so every receipt for it.
        return payloads[len(ours.entries) :]
    same_file = ours.opened.source.sha256 == source
    way_out = (
        "Import it into another ledger to compare the two"
        if same_file
        else Message("To keep both, export it by itself, and import that under a new id", Needs("as_id", "NEW-ID"))
    )
    hint = Message("Nothing of it was stored. ", way_out)
    try:
        missing = missing_entries(ours, theirs)
    except Refused as error:
        raise bad_input(label, theirs.id, str(error), hint) from None
    if not same_file:
        raise bad_input(label, f"{theirs.id}, event 1", "the ledger's match of this id came from another file", hint)
    return chain.encode(missing)
