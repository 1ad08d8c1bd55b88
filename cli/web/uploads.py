"""The pages for uploading matches and card lists."""

from collections.abc import Iterable
from typing import IO, Any

from msgspec.structs import replace

from cli.web.gate import JUDGES
from cli.web.markup import url
from cli.web.routes import page, submission
from cli.web.tasks import Task
from cli.web.visit import Reply, Visit
from ledger import limits
from ledger.errors import NotFound, Refused
from ledger.readers.files import File, uploaded
from projections.desk.imports import library
from projections.desk.imports.importer import Intake
from projections.desk.imports.uploads import CardUpload, Upload, plan_upload
from projections.desk.tournaments.overview import tournament_names
from projections.reports.card_text import paragraphs, type_line

# An upload of matches is held in memory.
MOST = 2 * limits.FILE_BYTES
DETAILS = ("tournament", "round", "table", "date", "date_order")


def in_memory(sent: Iterable[tuple[str, IO[bytes]]]) -> list[File]:
    files: dict[str, bytes] = {}
    for number, (name, stream) in enumerate(sent, 1):
        files[f"{number}/{name}" if name in files else name] = stream.read()
    return uploaded(files)


def upload_of(visit: Visit, sent: Iterable[tuple[str, IO[bytes]]]) -> Upload:
    details = {name: visit.text(name).strip() or None for name in DETAILS}
    details["tournament"] = visit.text("new_tournament").strip() or details["tournament"]
    return plan_upload(in_memory(sent), details, group=bool(visit.text("group")))


def start_import(visit: Visit, upload: Upload, **more: Any) -> Task:
    """Starts importing an upload. `more` overrides fields of its plan."""
    upload, actor = replace(upload, plan=replace(upload.plan, **more)), visit.actor
    pending = upload if upload.plan.dry_run or upload.plan.agreed else None
    importer = visit.site.importer
    return visit.site.tasks.start("import", lambda desk: importer.import_upload(desk, actor, upload), pending)


@page("/import", JUDGES)
def import_form(visit: Visit) -> Reply:
    has_cards, tournaments = library.has_cards(visit.desk, visit.actor), tournament_names(visit.desk, visit.actor)
    return visit.render("import.html", most=MOST, has_cards=has_cards, tournaments=tournaments)


@submission("/import", JUDGES, again=import_form, field="files", most=MOST + limits.MEGABYTE)
def import_(visit: Visit) -> str:
    upload = upload_of(visit, visit.files("files"))
    return url("uploads", start_import(visit, upload, dry_run=bool(upload.plan.sheet)).id)


@page("/cards", JUDGES)
def cards(visit: Visit) -> Reply:
    sources, shown = library.list_sources(visit.actor), None
    if said := visit.text("card").strip()[: limits.CARD_NAME_CHARACTERS]:
        try:
            shown = library.show_card(visit.desk, visit.actor, said)
        except NotFound as error:
            visit.refuse(error, "card")
    values = {"shown": shown, "type_line": type_line, "paragraphs": paragraphs}
    return visit.render("cards.html", sources=sources, most=limits.CARD_LIST_BYTES, address=library.YAML_YUGI, **values)


@submission("/cards", JUDGES, again=cards, field="files", most=limits.CARD_LIST_BYTES + limits.MEGABYTE)
def add_cards(visit: Visit) -> str:
    if not (sent := visit.files("files")):
        raise Refused("choose a list of cards")
    upload, actor = CardUpload(sent), visit.actor
    return url("uploads", visit.site.tasks.start("cards", lambda desk: upload.add(desk, actor)).id)


@submission("/cards/update", JUDGES, again=cards)
def update_cards(visit: Visit) -> str:
    actor, sources = visit.actor, [library.YAML_YUGI]
    return url("uploads", visit.site.tasks.start("cards", lambda desk: library.add_cards(desk, actor, sources)).id)


@page("/uploads/{task:str}", JUDGES)
def progress(visit: Visit) -> Reply:
    return visit.render("upload.html", task=visit.site.tasks.find(visit.path("task")))


@submission("/uploads/{task:str}", JUDGES, again=progress)
def go_on(visit: Visit) -> str:
    """Continues from a preview: answers give another preview, and a confirmation starts the import."""
    task = visit.site.tasks.find(visit.path("task"))
    if not ((upload := task.pending) and isinstance(task.result, Intake) and (preview := task.result.filing)):
        raise Refused("this preview is no longer kept, and nothing was stored. Send the sheet again")
    if not preview.questions:
        return url("uploads", start_import(visit, upload, dry_run=False, agreed=preview.digest).id)
    answers = (*upload.plan.answers, *filter(None, visit.texts("answer")))
    chosen = (visit.text(f"answer{number}") for number in range(len(preview.questions)))
    return url("uploads", start_import(visit, upload, dry_run=True, answers=(*answers, *filter(None, chosen))).id)
