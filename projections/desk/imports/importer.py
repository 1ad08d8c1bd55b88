"""Brings matches in, and files them."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import Refused, bad_input
from ledger.messages import Needs, joined
from ledger.readers.files import File
from ledger.readers.files.discovery import Sources, StrPath
from ledger.store import Ledger
from projections.desk.desk import Actor, Desk
from projections.desk.imports.batch import Batch
from projections.desk.imports.later_games import LaterGames
from projections.desk.imports.outcome import Imported, noted
from projections.desk.tournaments.book import Book, seeker_of
from projections.desk.tournaments.filing import author_for, has_tables, put_on_file, receive
from projections.desk.tournaments.plan import Filing, Plan
from projections.desk.tournaments.sheets import bring_in


class Intake(Struct, frozen=True):
    results: list[Imported]
    # The matches that the files are now in, new or not.
    matches: list[str]
    filing: Filing | None


def import_files(
    ledger: Ledger,
    paths: Sources,
    *,
    cards: Sequence[StrPath] = (),
    as_id: str | None = None,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> list[Imported]:
    """Stores files, folders and zip archives. `progress` is told how many files are done, of how many."""
    batch = Batch(paths, cards=cards, as_id=as_id, jobs=jobs)
    results = batch.store(ledger, progress)
    notes = filing.notes if (filing := _to_their_tables(ledger, batch, results)) else []
    return [noted(each, joined(". ", *(note for note in notes if f"{each.match} (" in note))) for each in results]


def import_matches(
    desk: Desk,
    actor: Actor,
    sources: Sequence[Path | File],
    *,
    as_id: str | None = None,
    group: bool = False,
    plan: Plan | None = None,
) -> Intake:
    """Imports and files `sources`: paths, or bytes by way of `uploaded`.

    Nothing is stored while a sheet leaves a question open.
    """
    plan = plan or Plan()
    author, sheet = author_for(actor, plan), plan.sheet
    # A slip in a name must not leave an empty ledger behind.
    if sources and not any(isinstance(each, File) or each.exists() for each in sources):
        raise bad_input(str(sources[0]), "", "there is no such file or folder")
    if plan.dry_run and not sheet:
        raise Refused("only a sheet can be tried first", Needs("dry_run"), ". Give one", Needs("pairings"))
    groups = [row.files for row in (sheet.rows if sheet else ()) if len(row.files) > 1]
    batch = Batch(sources, cards=desk.cards, as_id=as_id, group=group, groups=groups, jobs=desk.jobs)
    if sheet and (sources or plan.dry_run):
        preview = _preview(desk, actor, batch, plan)
        if plan.dry_run or preview.questions or plan.agreed not in ("", preview.digest):
            return Intake([], [], preview)
        plan = replace(plan, agreed="")
    with desk.progress("Importing") as report:
        results = batch.store(desk.ledger, report)
    if sheet:
        results = [
            each for each in results if each.match or os.path.realpath(each.file) != os.path.realpath(sheet.file)
        ]
    kept: dict[str, list[str]] = {}
    for result in results:
        if result.match and result.outcome != "failed":
            kept.setdefault(result.match, []).append(result.file)
    if not plan.files_anything:
        return Intake(results, list(kept), _to_their_tables(desk.ledger, batch, results))
    settled = kept.keys() - {each.match for each in results if each.outcome == "stored"}
    filing = put_on_file(desk.ledger, author, kept, plan, settled=settled) if kept or sheet else None
    return Intake(results, list(kept), filing)


def _preview(desk: Desk, actor: Actor, batch: Batch, plan: Plan) -> Filing:
    """What the sheet would do once its files were stored."""
    book, later, at_hand = Book(desk.ledger, author_for(actor, plan)), LaterGames(desk.ledger), []
    for seeker in batch.look(later):
        if name := book.ids.get(seeker.recording.match):
            at_hand.append(seeker_of(book.read(name), seeker.paths))
        elif not later.has_as_a_later_game(seeker.recording):
            at_hand.append(seeker)
    return bring_in(book, replace(plan, dry_run=True), at_hand)


def _to_their_tables(ledger: Ledger, batch: Batch, results: Sequence[Imported]) -> Filing | None:
    """Files each new match in the tournament that it names, or at the table that waits for it."""
    arrived = [each for each in results if each.outcome != "failed" and not each.exported]
    paths = {each.match: (each.file,) for each in arrived if each.match}
    names = paths if has_tables(ledger) else {name: paths[name] for name in batch.entered}
    filing = receive(ledger, names) if names else None
    return filing if filing and (filing.matches or filing.notes) else None
