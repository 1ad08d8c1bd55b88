"""import and file."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from cli import options
from cli.flags import with_flags
from cli.terminal import complain, say, say_json, say_notes, shell_word
from projections.desk.filing import Filing, file_matches, plan
from projections.desk.imported import Imported
from projections.desk.importing import import_matches
from projections.model import wording
from projections.model.filing import result_in_words

# Up to this many, each match is named.
FEW = 12
SKIPPED_NAMED = 6
_OTHERS = {"extended": "extended", "known": "already stored", "failed": "refused"}


_filing_options = options.together(
    click.option("--tournament", metavar="NAME", help="File under this tournament."),
    click.option("--round", metavar="ROUND", help="File under this round. With a sheet, use only its rows."),
    click.option("--table", metavar="TABLE", help="File under this table."),
    click.option("--date", metavar="DATE", help="The day of play, such as 2026-03-14."),
    click.option("--players", metavar='"A, B"', help='Real names, by seat or as "ACCOUNT=NAME, ACCOUNT=NAME".'),
    click.option(
        "--pairings",
        type=click.Path(path_type=Path, readable=False),
        metavar="CSV",
        help="A pairings sheet, with rounds, tables, dates, names and results.",
    ),
    click.option(
        "--date-order",
        type=click.Choice(("dmy", "mdy", "ymd"), case_sensitive=False),
        help="How to read a date such as 03/04/2026.",
    ),
)


@click.command("import")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="PATH...")
@click.option("--as", "as_id", metavar="ID", help="Store the match under this id.")
@click.option("--group", is_flag=True, help="The replays are the games of one match, in this order.")
@_filing_options
@options.cards
@options.jobs
@options.as_json
def import_(
    paths: Sequence[Path],
    as_id: str | None,
    group: bool,
    as_json: bool,
    **details: Any,
) -> None:
    """Store match logs, replays and exports, from files, folders or zip archives.

    The format is told from the content. A bad file is reported, the rest go in, and the exit status is 2.
    A row of the sheet that has a result and no replay is stored too, as only reported.

    \b
    Example:
      matchledger import replays/ --cards ~/ProjectIgnis
      matchledger import round3/ --tournament "Spring Cup" --pairings pairings.csv
      matchledger import --group game1.yrpX game2.yrpX game3.yrpX --as final
    """
    if not paths and not details["pairings"]:
        raise click.UsageError("Missing argument 'PATH...'.")
    desk = options.desk(write=True, create=True)
    intake = import_matches(desk, options.OWNER, paths, as_id=as_id, group=group, plan=plan(**details))
    results = intake.results
    if results or not intake.filing:
        say_results(results, as_json=as_json)
    if intake.filing:
        _say_filing(intake.filing, quiet=as_json)
    if not as_json and any(result.outcome in ("stored", "extended") for result in results):
        which = f" {shell_word(intake.matches[0])}" if len(intake.matches) == 1 else ""
        say(f"Next: {options.command_line(f'audit{which}')}", err=True)
    click.get_current_context().exit(2 if any(result.outcome == "failed" for result in results) else 0)


@click.command("file")
@click.argument("matches", nargs=-1, metavar="[MATCH]...")
@_filing_options
@click.option(
    "--clear",
    multiple=True,
    type=click.Choice(("tournament", "round", "table", "date", "players", "result", "part-of"), case_sensitive=False),
    help="Take this back. It can be given more than once.",
)
@options.as_json
def file_(matches: Sequence[str], as_json: bool, **details: Any) -> None:
    """Give stored matches their tournament, round, table, date and real names.

    With --pairings and no MATCH, the sheet's matches are sought in the whole ledger.

    \b
    Example:
      matchledger file table1 --round 3 --players "kai_plays=Kai Tanaka, mio88=Mio Sato"
      matchledger file --pairings pairings.csv --tournament "Spring Cup"
      matchledger file table1 --clear result
    """
    what = plan(**details)
    if what is None:
        raise click.UsageError(
            "Say what to file: --tournament, --round, --table, --date, --players, --pairings or --clear"
        )
    desk = options.desk(write=True)
    filing = file_matches(desk, options.OWNER, [options.stored(desk, name) for name in matches], what)
    if as_json:
        say_json(*filing.matches)
    _say_filing(filing, quiet=as_json)


def _say_filing(filing: Filing, *, quiet: bool) -> None:
    say_notes(filing.notes)
    if quiet:
        return
    filed = filing.matches
    changed = [each for each in filed if each.changed]
    for each in changed if len(changed) <= FEW else ():
        details = each.details
        parts = [details.tournament, details.round and f"round {details.round}"]
        parts += [details.table and f"table {details.table}", details.date]
        names = details.players or each.accounts
        parts += [f"{account} is {name}" for account, name in zip(each.accounts, names, strict=True) if account != name]
        parts.append(f"reported as {result_in_words(details.reported, names)}" if details.reported else None)
        say(f"{each.match}: {', '.join(filter(None, parts)) or 'nothing is on file now'}")
    already = f", {len(filed) - len(changed)} already filed so" * (len(changed) < len(filed))
    say(f"Filed {wording.count(len(changed), 'match', 'matches')}{already}.", bold=True)
    if filing.reported:
        say(f"{wording.count(len(filing.reported), 'match has', 'matches have')} no replay: stored as only reported.")


def say_results(results: Sequence[Imported], *, as_json: bool) -> None:
    counts = Counter[str](result.outcome for result in results)
    kept = [result for result in results if result.match and result.outcome != "failed"]
    for result in results:
        if result.problem and result.outcome != "skipped":
            complain(result.problem, "error" if result.outcome == "failed" else "note")
        if as_json:
            say_json(replace(result, problem=with_flags(result.problem)))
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
