"""What `import` and `file` share: their options, and the preview of a sheet with its questions."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from cli import options
from cli.terminal import complain, say, say_notes
from projections.desk.tournaments.plan import Filing, Plan, plan
from projections.model import wording
from projections.model.filing import result_in_words
from projections.reports.phrases import filed_under
from projections.tournaments.changes import TournamentChange
from projections.tournaments.questions import NONE, Question
from projections.tournaments.sheet_rows import ADD, REPLACE

R = TypeVar("R")
# Up to this many, each match is named.
FEW = 12
_HEADINGS = {"new": "New", "changed": "Changed", "gone": "No longer there"}

filing_options = options.together(
    click.option("--tournament", metavar="NAME", help="File under this tournament."),
    click.option("--round", metavar="ROUND", help="File under this round. With a sheet, use only its rows."),
    click.option("--table", metavar="TABLE", help="File under this table."),
    click.option("--date", metavar="DATE", help="The day of play, such as 2026-03-14."),
    click.option("--players", metavar='"A, B"', help='Real names, by seat or as "ACCOUNT=NAME, ACCOUNT=NAME".'),
    click.option(
        "--pairings",
        type=click.Path(path_type=Path, readable=False),
        metavar="SHEET",
        help="A pairings sheet, with rounds, tables, dates, names and results.",
    ),
    click.option(
        "--date-order",
        type=click.Choice(("dmy", "mdy", "ymd"), case_sensitive=False),
        help="How to read a date such as 03/04/2026.",
    ),
    click.option("--dry-run", is_flag=True, help="Print what the sheet would change, and store nothing."),
    click.option(f"--{REPLACE}", is_flag=True, help="Withdraw the matches that the sheet's rounds no longer have."),
    click.option(f"--{ADD}", is_flag=True, help="Keep those matches, as the sheet covers only a part."),
    click.option("--answer", multiple=True, metavar="CODE", help="Answer a question that the sheet raised."),
    options.judge("Your name, which goes on record. Also $MATCHLEDGER_JUDGE."),
    click.option("--reason", default="", help="Why, in your own words."),
)


def plan_of(details: dict[str, Any]) -> Plan:
    flags = [name for name in (REPLACE, ADD) if details.pop(name)]
    more = {"answers": (*flags, *details.pop("answer")), **{name: details.pop(name) for name in ("dry_run", "reason")}}
    if len(flags) > 1:
        raise click.UsageError("Give either --replace or --add.")
    if (more["answers"] or more["dry_run"]) and not details["pairings"]:
        raise click.UsageError("--dry-run, --replace, --add and --answer go with --pairings.")
    return replace(plan(**details), **more)


def is_attended() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def with_answers(what: Plan, work: Callable[[Plan], R], filing_of: Callable[[R], Filing | None]) -> R:
    """Does the work, and puts its questions to a user at a terminal.

    They come singly, as one answer may settle others.
    """
    while True:
        filing = filing_of(result := work(what))
        if not (filing and filing.questions and is_attended()) or what.dry_run:
            return result
        _say_question(question := filing.questions[0], numbered=True)
        chosen = click.prompt("Which", type=click.IntRange(1, len(question.options)), err=True)
        what = replace(what, answers=(*what.answers, question.options[chosen - 1].answer))


def _say_question(question: Question, *, numbered: bool = False) -> None:
    say(question.text, bold=True, err=True)
    for line in question.about:
        say(f"  {line}", err=True)
    is_long = not numbered and len(question.options) > FEW
    for number, option in enumerate(question.options, 1):
        flag = f"--{option.answer}" if option.answer in (REPLACE, ADD) else f"--answer {option.answer}"
        if not is_long or number < FEW or number == len(question.options):
            say(f"    {number if numbered else flag:<{4 if numbered else 19}}{option.text}", err=True)
        elif number == FEW:
            say("    For the other tables, name the replay in the sheet's File column, or use the desk.", err=True)


def say_changes(changes: list[TournamentChange], *, in_full: bool = True) -> None:
    for kind, heading in _HEADINGS.items():
        texts = [change.text for change in changes if change.kind == kind]
        if texts and (in_full or kind != "new" or len(texts) <= FEW):
            say(f"{heading}:", bold=True)
            for text in texts:
                say(f"  {text}")
        elif texts:
            say(f"{heading}: {wording.count(len(texts), 'table')}", bold=True)


def say_filing(filing: Filing, what: Plan, *, quiet: bool) -> None:
    """Prints what was filed. It ends the command if a question is still open."""
    say_notes(filing.notes)
    if not quiet and (what.dry_run or filing.stored):
        say_changes([*filing.changes], in_full=what.dry_run)
    for question in filing.questions:
        _say_question(question)
    if filing.questions:
        many = sum(each.is_about_a_table for each in filing.questions) > 1
        rest = f" If none of these matches is from the sheet, add --answer {NONE}." * many
        complain(f"nothing was stored. Run this again, and add the answer that you choose.{rest}")
        click.get_current_context().exit(2)
    if quiet:
        return
    if not filing.stored:
        say("Nothing was stored." if filing.changes else "The sheet would change nothing.", bold=True)
        return
    changed = [each for each in filing.matches if each.changed]
    for each in changed if len(changed) <= FEW and not what.sheet else ():
        details = each.details
        parts = [*filed_under(details), details.date]
        names = details.players or each.accounts
        parts += [f"{account} is {name}" for account, name in zip(each.accounts, names, strict=True) if account != name]
        parts.append(f"reported as {result_in_words(details.reported, names)}" if details.reported else None)
        parts.append(details.uncounted and "not counted")
        say(f"{each.match}: {', '.join(filter(None, parts)) or 'nothing is on file now'}")
    already = f", {len(filing.matches) - len(changed)} already filed so" * (len(changed) < len(filing.matches))
    say(f"Filed {wording.count(len(changed), 'match', 'matches')}{already}.", bold=True)
    if filing.reported:
        say(f"{wording.count(len(filing.reported), 'match has', 'matches have')} no replay: stored as only reported.")
