"""The `import` command."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from cli import options
from cli.filing import FEW, filing_options, plan_of, say_filing, with_answers
from cli.terminal import complain, say, say_json, shell_word
from projections.desk.desk import Actor
from projections.desk.imports.importer import import_matches
from projections.desk.imports.outcome import Imported
from projections.model import wording

SKIPPED_NAMED = 6
_OTHERS = {"extended": "extended", "known": "already stored", "failed": "refused"}


@click.command("import")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="PATH...")
@click.option("--as", "as_id", metavar="ID", help="Store the match under this id.")
@click.option("--group", is_flag=True, help="The replays are the games of one match, in this order.")
@filing_options
@options.cards
@options.jobs
@options.as_json
def import_(
    paths: Sequence[Path],
    as_id: str | None,
    group: bool,
    judge: str,
    as_json: bool,
    **details: Any,
) -> None:
    """Store match logs, replays and exports, from files, folders or zip archives.

    The format is told from the content. A bad file is reported, the rest go in, and the exit status is 2.
    Each row of a sheet corrects its table, or is a new one. If the sheet leaves something unclear, you are asked.

    \b
    Example:
      matchledger import replays/ --cards ~/ProjectIgnis
      matchledger import round3/ --tournament "Spring Cup" --pairings pairings.csv
      matchledger import --group game1.yrpX game2.yrpX game3.yrpX --as final
    """
    if not paths and not details["pairings"]:
        raise click.UsageError("Missing argument 'PATH...'.")
    what, desk, actor = plan_of(details), options.desk(write=True, create=True), Actor(judge)
    intake = with_answers(
        what,
        lambda plan: import_matches(desk, actor, paths, as_id=as_id, group=group, plan=plan),
        lambda intake: intake.filing,
    )
    results = intake.results
    if results or not intake.filing:
        say_results(results, as_json=as_json)
    if intake.filing:
        if as_json and what.dry_run:
            say_json(*intake.filing.changes)
        say_filing(intake.filing, what, quiet=as_json)
    if not as_json and any(result.outcome in ("stored", "extended") for result in results):
        which = f" {shell_word(intake.matches[0])}" if len(intake.matches) == 1 else ""
        say(f"Next: {options.command_line(f'audit{which}')}", err=True)
    click.get_current_context().exit(2 if any(result.outcome == "failed" for result in results) else 0)


def say_results(results: Sequence[Imported], *, as_json: bool) -> None:
    counts = Counter[str](result.outcome for result in results)
    kept = [result for result in results if result.match and result.outcome != "failed"]
    for result in results:
        if result.problem and result.outcome != "skipped":
            complain(result.problem, "error" if result.outcome == "failed" else "note")
        if as_json:
            say_json(result)
    skipped = [result.file for result in results if result.outcome == "skipped"]
    if skipped:
        # A download that failed has a replay's name, and something else inside.
        skipped.sort(key=lambda name: not name.lower().endswith((".json", ".jsonl", ".yrpx", ".yrp", ".html", ".htm")))
        named = ", ".join(skipped[:SKIPPED_NAMED]) + ", ..." * (len(skipped) > SKIPPED_NAMED)
        complain(f"{wording.count(len(skipped), 'file')} of no known kind skipped: {named}", "note")
    if as_json:
        return
    for result in kept if len(kept) <= FEW else ():
        events = wording.count(result.events, "event")
        did = {"stored": f"stored, {events}", "extended": f"{events} added"}.get(result.outcome, "already stored")
        say(f"{result.match}: {did} ({result.file})")
    parts = [f"Stored {wording.count(counts['stored'], 'match', 'matches')}"]
    parts += [f"{counts[key]} {text}" for key, text in _OTHERS.items() if counts[key]]
    say(f"{', '.join(parts)}.", bold=True)
