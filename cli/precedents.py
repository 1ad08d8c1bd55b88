"""The `precedents` command, and how precedents are printed."""

from collections.abc import Sequence

import click

from cli import options
from cli.terminal import say, say_json, say_notes, say_wrapped
from projections.desk.precedents import FEW, look_up_precedents
from projections.model.precedents import Precedents


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="CARD...")
@click.option("--all", "everything", is_flag=True, help=f"List them all, as --json does, and not the closest {FEW}.")
@options.cards
@options.as_json
def precedents(names: Sequence[str], everything: bool, as_json: bool) -> None:
    """Earlier decisions and official rulings that name some cards.

    This ledger's decisions come first, and then Konami's OCG rulings, the closest first. For those, add the official
    Q&A with 'cards add'. Each CARD is a passcode, or a name in quotes. A decision can cite one with --cite.

    \b
    Example:
      matchledger precedents "Giant Rat" "Dark Hole"
    """
    found = look_up_precedents(options.desk(), options.OWNER, names, most=None if everything or as_json else FEW)
    if as_json:
        say_json(*found.rows)
    elif found.rows:
        _say_rows(found)
        if found.more:
            say(f"{found.more:,} more are less close. --all lists them.")
    else:
        say(f"No precedent was found for {', '.join(found.cards)}.")
    say_notes(found.notes)


def say_precedents(found: Precedents) -> None:
    """As a part of a case."""
    if found.rows:
        say()
        say("Precedents", bold=True)
        _say_rows(found, "  ")
    say_notes(found.notes)


def _say_rows(found: Precedents, indent: str = "") -> None:
    for each in found.rows:
        name = f"OCG ruling {each.id}" if each.link else f"Decision {each.id}. {each.origin}"
        say(f"{indent}{', '.join(filter(None, (name, each.date)))}: {', '.join(each.cards)}", bold=True)
        say_question(each.question, each.answer, f"{indent}  ")
        if each.link:
            say(f"{indent}  {each.link}")
        say()


def say_question(question: str, answer: str, indent: str) -> None:
    for mark, text in (("Q  ", question), ("A  ", answer)):
        for number, line in enumerate(filter(None, text.split("\n"))):
            say_wrapped(line, indent + ("   " if number else mark))
