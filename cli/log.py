"""The `log` command."""

from collections.abc import Iterable, Sequence

import click

from cli import options
from cli.terminal import say, say_json, say_wrapped
from projections.desk.queries.history import tell
from projections.model.moments import clock
from projections.model.verdicts import Destruction
from projections.reports.story import Told
from projections.reports.story.narration import time_column

# Every event of these types reads the same.
_SAY_NOTHING = ("card-described", "withheld")


@click.command()
@click.argument("match")
@click.option("--card", metavar="CARD", help="Only events that name this card: an id, a passcode or part of a name.")
@click.option("--around", metavar="EVENT", help="Only the events near this one, with the bookkeeping.")
@click.option("--all", "everything", is_flag=True, help="Also the bookkeeping: decks, phases, steps and chat.")
@click.option("--times", is_flag=True, help="Show when each append was recorded.")
@options.as_of
@options.view
@options.cards
@options.as_json
def log(
    match: str,
    card: str | None,
    around: str | None,
    everything: bool,
    times: bool,
    as_of: str | None,
    view: str | None,
    as_json: bool,
) -> None:
    """The history of a match, in plain sentences.

    A timed replay also shows each event's time, the long waits, and how long each player's turns took.

    \b
    Example:
      matchledger log ciel --view public
    """
    story = tell(*options.asking(match), moment=as_of, view=view, card=card, around=around)
    lines = story.events
    if as_json:
        say_json(*lines)
        return
    near = [told for told in lines if told.type not in _SAY_NOTHING] if around else []
    shown = lines if everything else near or [told for told in lines if told.is_listed]
    say_story(shown, story.destructions, times=times)
    for line in story.shares:
        say_wrapped(line, "")
    if len(shown) < len(lines):
        say(f"{len(lines) - len(shown)} bookkeeping events are left out; --all shows them.", err=True)


def say_story(lines: Sequence[Told], destructions: Iterable[Destruction], *, times: bool = False) -> None:
    fates, recorded = {fate.event: fate for fate in destructions}, ""
    for told, time in zip(lines, time_column(lines), strict=True):
        if times and told.recorded_at != recorded:
            recorded = told.recorded_at
            say(f"       recorded {clock(recorded)}", bold=True)
        if told.wait:
            say_wrapped(told.wait.text, f"{'':>{7 + len(time)}}- ", tone="note")
        text = told.in_full(fate := fates.get(told.event))
        if told.is_heading:
            say(f"{told.event:>5}  {time}{text}", bold=True)
        else:
            say_wrapped(text, f"{told.event:>5}  {time}  ", tone="note" if fate else None)
