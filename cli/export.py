"""The `export` and `schema` commands."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import click
from msgspec.structs import replace

from cli import options
from cli.filters import filters
from cli.terminal import say, say_notes
from projections.desk.exports.exporter import ExportOrder, export_matches
from projections.exports import schemas
from projections.model import wording

# Elsewhere standard output carries the stored bytes exactly.
SHELL_GARBLES = os.name == "nt"


@click.command()
@click.argument("matches", nargs=-1, metavar="[MATCH]...")
@click.option(
    "--format",
    type=click.Choice(("jsonl", "csv", "parquet", "text", "html"), case_sensitive=False),
    help="The default is what the suffix of -o says, or else jsonl.",
)
@click.option("--output", "-o", metavar="PATH", help="The file, or for html a folder. The default is standard output.")
@click.option("--overwrite", is_flag=True, help="Replace the file or the site, if it is there already.")
@click.option(
    "--table",
    type=click.Choice(("events", "destructions", "games", "rulings", "matches", "cards"), case_sensitive=False),
    help="For csv and parquet: what each row is. The default is events.",
)
@options.view
@click.option("--anonymise", "--anonymize", is_flag=True, help="Leave out names, accounts and chat.")
@click.option("--sign", is_flag=True, help="Sign it with your key, so that verify can check it with no ledger.")
@options.judge("With --sign, the signer's name.")
@filters(table=("--table-number",))
@options.cards
@options.jobs
def export(matches: Sequence[str], output: str | None, judge: str, **asked: Any) -> None:
    """Write matches as jsonl, csv, parquet, text or html. With no MATCH, the whole ledger.

    Plain jsonl is lossless: import reads it back, and verify checks it. Without --view, every format shows
    hidden cards.

    \b
    Example:
      matchledger export ciel --format jsonl -o appeal.jsonl
      matchledger export --round 3 --format csv --table destructions -o round3.csv
      matchledger export --format html --view public --anonymise -o site/
      matchledger export --table matches --player "Kai Tanaka" -o kai.csv
      matchledger export ciel --view Aoi --sign --judge Sato -o aoi.html
    """
    output = None if output == "-" else output
    on_screen = not output and sys.stdout.isatty()
    order = ExportOrder(**asked, in_ascii=SHELL_GARBLES and not output)
    if order.format == "parquet" and on_screen:
        raise click.UsageError("Parquet is not text. Name a file with -o")
    desk = options.desk(quiet=on_screen)
    subjects = [options.subject(desk, name) for name in matches]
    written = export_matches(desk, replace(options.OWNER, name=judge), subjects, order, output or _print)
    say_notes(written.notes)
    if output:
        hidden = " It shows hidden cards; to publish, add --view public." * written.shows_hidden_cards
        say(f"Wrote {wording.count(written.matches, 'match', 'matches')} to {output}.{hidden}", err=True)


def _print(chunks: Iterable[bytes]) -> None:
    if sys.stdout.isatty():
        for chunk in chunks:
            for line in chunk.decode("utf-8-sig", errors="replace").removesuffix("\n").split("\n"):
                say(line)
    else:
        sys.stdout.flush()
        for chunk in chunks:
            sys.stdout.buffer.write(chunk)


@click.command()
@click.argument("name", type=click.Choice(("events", "audit", "publication"), case_sensitive=False))
@options.as_json
def schema(name: str, as_json: bool) -> None:
    """Print the JSON Schema of a line of output.

    events is a lossless jsonl export, audit is audit --json, and publication is jsonl with --view or --anonymise.

    \b
    Example:
      matchledger schema audit > audit.schema.json
    """
    for line in json.dumps(schemas.schema(name), indent=None if as_json else 2).split("\n"):
        say(line)
