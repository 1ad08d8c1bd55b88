"""The `new` command."""

from pathlib import Path

import click

from cli import options
from cli.terminal import say, shell_word
from projections.desk.officiating.starter_log import start_log
from projections.rules.games import RULE_SETS


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--rules", "rule_set", type=click.Choice(list(RULE_SETS), case_sensitive=False), default="zx", show_default=True
)
@click.option("--players", default="Aoi, Ren", metavar="'A, B'", help="The players' names.")
@click.option("--overwrite", is_flag=True, help="Replace FILE if it is there already.")
def new(file: Path | None, rule_set: str, players: str, overwrite: bool) -> None:
    """Write a commented starter log, to FILE or else to the screen.

    \b
    Example:
      matchledger new table7.match --rules ygo --players "Kai, Mio"
    """
    starter = start_log(options.OWNER, rule_set, players, file, overwrite=overwrite)
    if starter.file:
        say(f"Wrote {starter.file}. Edit it, then run: matchledger audit {shell_word(str(starter.file))}")
    else:
        for line in starter.text.splitlines():
            say(line)
