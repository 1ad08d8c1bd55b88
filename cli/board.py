"""The `board` command."""

import click

from cli import options, playmat
from cli.terminal import say, say_json, say_wrapped
from ledger.names import player_name
from projections.desk.queries.answers import show_board


@click.command()
@click.argument("match")
@click.option("--at", metavar="EVENT", help="The board after this event. The default is the last.")
@options.as_of
@options.view
@options.cards
@options.as_json
def board(match: str, at: str | None, as_of: str | None, view: str | None, as_json: bool) -> None:
    """The playmat after any event.

    \b
    Example:
      matchledger board ciel --at 12
    """
    state = show_board(*options.asking(match), at, moment=as_of, view=view)
    if as_json:
        say_json(state)
        return
    say(playmat.heading(state), bold=True)
    say()
    for line in playmat.mat(state):
        say(line)
    sections = [("On the field", playmat.details(state))]
    sections += [(player_name(state.players, seat), playmat.piles(state, seat)) for seat in (0, 1)]
    for title, lines in sections:
        if lines:
            say()
            say(title, bold=True)
        for line in lines:
            say_wrapped(line, "  ")
