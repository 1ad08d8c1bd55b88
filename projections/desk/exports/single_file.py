"""An export as one file, as a download must be."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from projections.desk.desk import Actor, Desk
from projections.desk.exports.exporter import ExportOrder, export_matches
from projections.desk.lookup import look_at
from projections.model.filing import players_of

SUFFIXES = {"jsonl": ".jsonl", "csv": ".csv", "parquet": ".parquet", "text": ".txt", "html": ".html"}


def export_as_file(desk: Desk, actor: Actor, matches: Sequence[str], order: ExportOrder, folder: Path) -> Path:
    """Writes it into an empty folder. A site, or a table with its signature, comes as a zip archive."""
    stem = _stem(desk, actor, matches, order)
    is_site = order.format == "html" and len(matches) != 1
    output = f"{folder / stem}{'/' if is_site else SUFFIXES[order.format or 'jsonl']}"
    export_matches(desk, actor, matches, order, output)
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    if len(files) == 1 and not is_site:
        return files[0]
    with zipfile.ZipFile(archive := folder / f"{stem}.zip", "w", zipfile.ZIP_DEFLATED) as packed:
        for file in files:
            packed.write(file, file.relative_to(folder))
    return archive


def _stem(desk: Desk, actor: Actor, matches: Sequence[str], order: ExportOrder) -> str:
    """The download's name. It names the player, so that copies are not mixed up, unless the export is anonymised."""
    player, view = actor.name if actor.role == "player" else order.wanted.player, order.view
    if view and len(matches) == 1:
        sight = look_at(desk, actor, matches[0], view=view)
        if sight.view and sight.view.seat is not None:
            view = players_of(sight.match)[sight.view.seat]
    subject = matches[0] if len(matches) == 1 else order.wanted.tournament or "matches"
    parts = ("anonymised", order.table) if order.anonymise else (subject, player, order.table, view)
    # A file's name can have 255 bytes, and a letter takes up to four.
    words = (re.sub(r"\W+", "-", part).encode()[:60].decode(errors="ignore").strip("-") for part in parts if part)
    return "-".join(filter(None, words)) or "export"
