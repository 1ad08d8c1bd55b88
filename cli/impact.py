"""The `impact` command."""

import shutil
from itertools import zip_longest

import click

from cli import options, playmat
from cli.terminal import fit, say, say_json, say_table, say_wrapped, shell_word, width
from cli.verdicts import say_finding
from projections.desk.queries.evidence import weigh_call
from projections.reports.what_if.comparison import Comparison
from projections.rules.games import GAMES


@click.command()
@click.argument("match")
@click.argument("event", required=False)
@options.as_of
@options.cards
@options.as_json
def impact(match: str, event: str | None, as_of: str | None, as_json: bool) -> None:
    """What a wrong call changed, and whether play could have gone on as it did.

    Without an EVENT, for the first mistake that still stands. For a replay's move that takes a card off the field, it
    supposes that the card had stayed. Nothing is stored.

    \b
    Example:
      matchledger impact ciel 23
    """
    desk, actor, subject = options.asking(match)
    weighed = weigh_call(desk, actor, subject, event, moment=as_of)
    result, from_a_log = weighed.impact, weighed.from_a_log
    if as_json:
        say_json(result)
        return
    say_finding(result.finding, "")
    supposed = result.finding.kind == "supposed"
    for comparison in result.boards:
        say()
        if comparison.differences:
            say(f"The board after event {comparison.event}", bold=True)
            _say_boards(comparison, "If it had stayed" if supposed else "As it should have been")
            say_table(
                ("What differs", "As played", "Would be" if supposed else "Should be"),
                [(d.subject, d.played, d.should_be) for d in comparison.differences],
            )
        else:
            say(f"After event {comparison.event} the board is the same either way.", bold=True)
    say()
    if not from_a_log:
        say("Triggers were not checked: a replay does not say what allowed them.", bold=True)
    elif result.wrong_triggers:
        say("Triggers that it wrongly allowed", bold=True)
    else:
        say("It allowed no trigger wrongly.", bold=True)
    for trigger in result.wrong_triggers:
        say_wrapped(f"{trigger.text} {trigger.why}", f"  event {trigger.event:<4} ")
    say()
    if first := result.first_impossible:
        say(f"The first later action that could not{' then' * supposed} have happened", bold=True)
        say_wrapped(f"{first.text} {first.why}", f"  event {first.event:<4} ")
    elif from_a_log:
        say("Every later action on record could still have happened.", bold=True)
    else:
        say("No later move was found to conflict with it. Card effects were not checked.", bold=True)
    if result.finding.stands and not supposed and result.boards[-1].differences and isinstance(subject, str):
        command = f"rewind {shell_word(result.match)} {result.rewind_to} --judge NAME"
        say(f"To go back to where the boards last agreed: {options.command_line(command)}", err=True)


def _say_boards(comparison: Comparison, other_title: str) -> None:
    """Prints the two boards, side by side if the terminal has room."""
    room = shutil.get_terminal_size((100, 24)).columns
    shared = GAMES[comparison.played.playmat].shared_field
    cells = min(20, (room - 11) // 6) if shared else min(14, (room - 20) // 14)
    titled = (("As played", comparison.played), (other_title, comparison.should_be))
    beside = cells >= (14 if shared else 10)
    left, right = ([title, *playmat.mat(board, cells if beside else None)] for title, board in titled)
    column = max(map(width, left)) + 3
    side_by_side = (fit(a, column) + b for a, b in zip_longest(left, right, fillvalue=""))
    for line in side_by_side if beside else (*left, "", *right):
        say(line)
    say()
