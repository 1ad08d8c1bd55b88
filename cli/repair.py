"""The `correct` and `rewind` commands."""

from collections.abc import Sequence

import click

from cli import judge_acts, options
from cli.judge_acts import acknowledge, acting
from projections.desk.officiating import corrections, rewinds


@click.command()
@click.argument("match")
@click.argument("event", type=judge_acts.event)
@click.argument("lines", nargs=-1, metavar="[LINE]...")
@click.option(
    "--result", metavar="RESULT", help="If the game is over: 'stands', 'draw', or the player who now wins it."
)
@judge_acts.signed
@options.as_json
def correct(
    match: str,
    event: int,
    lines: Sequence[str],
    result: str | None,
    judge: str,
    head_judge: bool,
    reason: str,
    as_json: bool,
) -> None:
    """Put an event right, on the board as it is now.

    Each LINE, in quotes, is a ruled, move, position, equip, life, gain, pay or result line.
    The original stays on record.

    \b
    Example:
      matchledger correct table7 16 "ruled wall destroyed by battle with second" --judge Sato
    """
    saved = corrections.correct(*acting(match, judge, head_judge), event, lines, result=result, reason=reason)
    acknowledge(saved, as_json=as_json)


@click.command()
@click.argument("match")
@click.argument("event", type=judge_acts.event)
@judge_acts.signed
@options.as_json
def rewind(match: str, event: int, judge: str, head_judge: bool, reason: str, as_json: bool) -> None:
    """Restore the game as it was just after an event.

    The play since then stays on record, out of force. Go on from there with record.

    \b
    Example:
      matchledger rewind ciel 23 --judge Mori --reason "the draw was not due"
    """
    acknowledge(rewinds.rewind(*acting(match, judge, head_judge), event, reason=reason), as_json=as_json)
