"""The `file` and `tournament` commands."""

from collections.abc import Sequence
from typing import Any

import click

from cli import judge_acts, options
from cli.filing import filing_options, plan_of, say_changes, say_filing, with_answers
from cli.terminal import say, say_json, say_table
from projections.desk.desk import Actor, Desk
from projections.desk.tournaments import corrections
from projections.desk.tournaments.corrections import TournamentCorrection
from projections.desk.tournaments.filing import file_matches
from projections.desk.tournaments.overview import outline
from projections.model import wording
from projections.model.moments import clock


@click.command("file")
@click.argument("matches", nargs=-1, metavar="[MATCH]...")
@filing_options
@click.option(
    "--clear",
    multiple=True,
    type=click.Choice(("tournament", "round", "table", "date", "players", "result", "part-of"), case_sensitive=False),
    help="Take this back. It can be given more than once.",
)
@click.option("--result", help='Set the result, such as "Kai 2-1". To settle a contradiction, give sheet or replay.')
@click.option("--withdraw", is_flag=True, help="The match counts nowhere from now on.")
@click.option("--restore", is_flag=True, help="A withdrawn match counts again.")
@click.option("--head-judge", is_flag=True, help="You act as the head judge, not as a floor judge.")
@options.as_json
def file_(
    matches: Sequence[str],
    result: str | None,
    withdraw: bool,
    restore: bool,
    judge: str,
    head_judge: bool,
    as_json: bool,
    **details: Any,
) -> None:
    """Give stored matches their tournament, round, table, date and real names, or correct a result.

    \b
    Example:
      matchledger file table1 --round 3 --players "kai_plays=Kai Tanaka, mio88=Mio Sato"
      matchledger file table1 --result "Kai 2-1" --judge Sato --reason "The slip was misread"
      matchledger file table1 --withdraw --judge Sato --reason "Paired by mistake"
    """
    what, acts = plan_of(details), sum((result is not None, withdraw, restore))
    if acts + what.files_anything != 1 or (acts and len(matches) != 1):
        raise click.UsageError(
            "Say what to file: --tournament, --round, --table, --date, --players, --pairings or --clear. "
            "Or give one MATCH with one of --result, --withdraw and --restore."
        )
    if acts and not judge:
        raise click.UsageError("Missing option '--judge'.")
    desk, actor = _acting(judge, head_judge)
    ids = [options.stored(desk, name) for name in matches]
    if result is not None:
        _acknowledge(corrections.set_result(desk, actor, ids[0], result, reason=what.reason), as_json=as_json)
    elif acts:
        act = corrections.withdraw_match if withdraw else corrections.restore_match
        _acknowledge(act(desk, actor, ids[0], reason=what.reason), as_json=as_json)
    else:
        filing = with_answers(what, lambda plan: file_matches(desk, actor, ids, plan), lambda filing: filing)
        if as_json:
            say_json(*(filing.changes if what.dry_run else filing.matches))
        say_filing(filing, what, quiet=as_json)


def _acting(judge: str, is_head: bool) -> tuple[Desk, Actor]:
    return options.desk(write=True), Actor(judge, "head-judge" if is_head else "floor-judge")


def _acknowledge(done: TournamentCorrection, *, as_json: bool) -> None:
    if as_json:
        say_json(done)
    else:
        say_changes(done.changes)
        say(f"Saved, in {wording.count(len(done.matches), 'match', 'matches')}.", tone="good")


@click.group()
def tournament() -> None:
    """Show a tournament's rounds and tables, and correct its names.

    \b
    Example:
      matchledger tournament show
      matchledger tournament rename "Kai Tanka" --to "Kai Tanaka" --judge Sato
    """


_which = click.option("--tournament", "name", metavar="NAME", help="Which one, if the ledger has several.")


@tournament.command()
@_which
@options.as_json
def show(name: str | None, as_json: bool) -> None:
    """List the rounds and tables, what is still missing, and what judges corrected.

    \b
    Example:
      matchledger tournament show --tournament "Spring Cup"
    """
    found = outline(options.desk(), options.OWNER, name)
    if as_json:
        say_json(found)
        return
    say(f"{found.name}: {wording.count(len(found.players), 'player')}", bold=True)
    for each in found.rounds:
        say()
        say(each.title, bold=True)
        rows = [
            (t.table, " v ".join(t.players), t.result, t.match and t.match.match, ", ".join(t.missing))
            for t in each.tables
        ]
        say_table(("Table", "Players", "Result", "Match", "Missing"), rows)
        if each.absent:
            say(f"Not paired in this round: {', '.join(each.absent)}")
    for heading, lines in (
        ("Waiting for a table", [each.text for each in found.waiting]),
        ("Withdrawn", [f"{each.text} [{each.match}]" for each in found.withdrawn]),
        ("History", [f"{clock(each.at)}  {each.in_words}" for each in reversed(found.history)]),
    ):
        if lines:
            say()
            say(heading, bold=True)
        for line in lines:
            say(f"  {line}")


@tournament.command()
@click.argument("player", required=False)
@click.option("--to", "new", required=True, metavar="NAME", help="The new name.")
@_which
@judge_acts.signed
@options.as_json
def rename(
    player: str | None, new: str, name: str | None, judge: str, head_judge: bool, reason: str, as_json: bool
) -> None:
    """Rename a player, who keeps their matches, penalties, accounts and link. With no PLAYER, rename the tournament.

    \b
    Example:
      matchledger tournament rename "Kai Tanka" --to "Kai Tanaka" --judge Sato
    """
    desk, actor = _acting(judge, head_judge)
    if player is None:
        done = corrections.rename_tournament(desk, actor, name, new, reason=reason)
    else:
        done = corrections.rename_player(desk, actor, name, player, new, reason=reason)
    _acknowledge(done, as_json=as_json)


@tournament.command()
@click.argument("player")
@click.option("--into", metavar="PLAYER", help="The player whose name is kept.")
@click.option("--undo", is_flag=True, help="Take back the join of PLAYER.")
@_which
@judge_acts.signed
@options.as_json
def join(
    player: str,
    into: str | None,
    undo: bool,
    name: str | None,
    judge: str,
    head_judge: bool,
    reason: str,
    as_json: bool,
) -> None:
    """Make one player of two who are the same person.

    \b
    Example:
      matchledger tournament join "K. Tanaka" --into "Kai Tanaka" --judge Sato
    """
    if undo:
        done = corrections.part_player(*_acting(judge, head_judge), name, player, reason=reason)
    elif into:
        done = corrections.join_players(*_acting(judge, head_judge), name, player, into, reason=reason)
    else:
        raise click.UsageError("Missing option '--into'.")
    _acknowledge(done, as_json=as_json)
