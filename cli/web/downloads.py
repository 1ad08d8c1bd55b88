"""Downloads of exports, receipts and signed copies."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile, gettempdir
from typing import Literal
from urllib.parse import quote

from litestar.background_tasks import BackgroundTask
from litestar.response import Stream

from cli.web.acts import acting
from cli.web.gate import HEAD_JUDGE, SIGNED_IN
from cli.web.lists import wanted
from cli.web.markup import url
from cli.web.routes import page
from cli.web.visit import Reply, Visit
from ledger import limits
from ledger.errors import LedgerError, StoreError
from ledger.system.location import is_url
from projections.desk.exports.exporter import ExportOrder
from projections.desk.exports.single_file import export_as_file
from projections.desk.proof.receipts import sign_receipt
from projections.desk.proof.verification import back_up
from projections.desk.queries.lists import list_tournaments
from projections.desk.queries.match_overview import overview
from projections.exports.stream import ExportFormat

TABLES = ("matches", "games", "destructions", "cards", "rulings", "events")
FORMATS: tuple[Literal[ExportFormat, "html"], ...] = ("html", "text", "jsonl", "csv", "parquet")


def _attached(name: str) -> dict[str, str]:
    plain = name.encode("ascii", "replace").decode().replace("?", "_").replace('"', "_")
    return {"content-disposition": f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"}


def _download(write: Callable[[Path], Path]) -> Reply:
    """Sends a file once all of it is written, so that a refusal never leaves half a file.

    It is sent from a file that has no name, which goes however the download or the server ends.
    """
    try:
        with ExitStack() as on_failure, TemporaryDirectory(prefix="matchledger-", ignore_cleanup_errors=True) as folder:
            file, copy = write(Path(folder)), on_failure.enter_context(TemporaryFile())
            with file.open("rb") as written:
                copyfileobj(written, copy)
            headers = _attached(file.name) | {"content-length": str(copy.tell())}
            copy.seek(0)
            on_failure.pop_all()
    except OSError as error:
        raise StoreError(f"{gettempdir()}: the download cannot be written there ({error.strerror})") from None
    chunks = iter(lambda: copy.read(limits.MEGABYTE), b"")
    return Stream(chunks, media_type="application/octet-stream", headers=headers, background=BackgroundTask(copy.close))


def exported(visit: Visit, matches: Sequence[str]) -> Reply:
    format_ = visit.choice("format", FORMATS, "html")
    order = ExportOrder(
        format=format_,
        table=visit.choice("table", TABLES, "matches") if format_ in ("csv", "parquet") else None,
        view=visit.text("view") or None,
        anonymise=bool(visit.text("anonymise")),
        sign=bool(visit.text("sign")),
        wanted=wanted(visit),
    )
    return _download(lambda folder: export_as_file(visit.desk, visit.actor, matches, order, folder))


@page("/downloads", SIGNED_IN)
def downloads(visit: Visit) -> Reply:
    match = overview(visit.desk, visit.actor, visit.text("match")) if visit.text("match") else None
    tournaments = list_tournaments(visit.desk, visit.actor) if visit.is_judge and not match else []
    offers = {"backup": not is_url(visit.desk.ledger.location), "parquet": find_spec("duckdb") is not None}
    return visit.render("downloads.html", match=match, tournaments=tournaments, tables=TABLES, offers=offers)


@page("/downloads/export", SIGNED_IN)
def export(visit: Visit) -> Reply:
    try:
        return exported(visit, [*filter(None, visit.texts("match"))])
    except LedgerError as error:
        visit.refuse(error)
        return downloads(visit)


@page("/downloads/backup", HEAD_JUDGE)
def backup(visit: Visit) -> Reply:
    return _download(lambda folder: Path(back_up(visit.desk, visit.actor, folder / "matchledger-backup.db").file))


@page("/matches/{match:str}/receipt", SIGNED_IN)
def receipt(visit: Visit) -> Reply:
    signed = sign_receipt(*acting(visit))
    link = visit.site.address + url("check", receipt=signed)
    return visit.render("receipt.html", receipt=signed, link=link, match=overview(*acting(visit)))


@page("/matches/{match:str}/copy", SIGNED_IN)
def signed_copy(visit: Visit) -> Reply:
    """A signed copy in the player's own view. A judge gets the public view, which is safe to pass on."""
    order = ExportOrder(format="html", sign=True, view="role:public" if visit.is_judge else None)
    return _download(lambda folder: export_as_file(visit.desk, visit.actor, [visit.path("match")], order, folder))
