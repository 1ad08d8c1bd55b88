"""import."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from cli import options
from cli.terminal import complain, progress, say, say_json, shell_word
from ledger.errors import bad_input
from ledger.parallel import all_cores
from projections import wording
from projections.importing import Imported, import_files

# Up to this many, each match is named.
FEW = 12


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False), metavar="PATH...")
@click.option("--as", "as_id", metavar="ID", help="Store the match under this id.")
@options.cards
@options.jobs
@options.as_json
def import_(paths: Sequence[Path], as_id: str | None, cards: Sequence[Path], jobs: int | None, as_json: bool) -> None:
    """Store match logs, replays and exports, from files, folders or zip archives.

    The format is told from the content. A bad file is reported, the rest go in, and the exit status is 2.

    \b
    Example:
      matchledger import replays/ --cards ~/ProjectIgnis
    """
    if not any(path.exists() for path in paths):
        raise bad_input(str(paths[0]), "", "there is no such file or folder")
    ledger = options.open_ledger(write=True, create=True)
    with progress("Importing") as report:
        results = import_files(ledger, paths, cards=cards, as_id=as_id, jobs=jobs or all_cores(), progress=report)
    say_results(results, as_json=as_json)
    click.get_current_context().exit(2 if any(result.outcome == "failed" for result in results) else 0)


def say_results(results: Sequence[Imported], *, as_json: bool) -> None:
    counts = Counter[str](result.outcome for result in results)
    kept = [result for result in results if result.match and result.outcome != "failed"]
    for result in results:
        if result.outcome == "failed":
            complain(result.problem)
        if as_json:
            say_json(result)
    if counts["skipped"]:
        complain(f"{wording.count(counts['skipped'], 'file')} of no known kind skipped", "note")
    if as_json:
        return
    for result in kept if len(kept) <= FEW else ():
        events = wording.count(result.events, "event")
        did = {"stored": f"stored, {events}", "extended": f"{events} added"}.get(result.outcome, "already stored")
        say(f"{result.match}: {did} ({result.file})")
    parts = [f"Stored {wording.count(counts['stored'], 'match', 'matches')}"]
    parts += [f"{counts[key]} {text}" for key, text in _OTHERS.items() if counts[key]]
    say(f"{', '.join(parts)}.", bold=True)
    if counts["stored"] or counts["extended"]:
        which = f" {shell_word(kept[0].match or '')}" if len(kept) == 1 else ""
        say(f"Next: {options.command_line(f'audit{which}')}", err=True)


_OTHERS = {"extended": "extended", "known": "already stored", "failed": "refused"}
