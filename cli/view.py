"""The `view` command."""

import tempfile
import webbrowser
from pathlib import Path

import click

from cli import options
from cli.terminal import say
from projections.desk.queries.match_overview import draw_page


@click.command()
@click.argument("match")
@click.option("--at", metavar="EVENT", help="Open at this event. The default is the most pressing finding.")
@options.as_of
@options.view
@options.cards
def view(match: str, at: str | None, as_of: str | None, view: str | None) -> None:
    """Open a match's replay page in the browser.

    The page is a temporary file that only you can read, and its path is printed. To keep one, use `export`.

    \b
    Example:
      matchledger view ciel --view Aoi --at 22
    """
    # The event is written into the page, since some systems drop the #e18 of a file's address.
    page = draw_page(*options.asking(match), at, moment=as_of, view=view)
    handle, name = tempfile.mkstemp(".html", "matchledger-")
    try:
        with open(handle, "wb") as file:
            file.write(page.encode())
    except OSError:
        Path(name).unlink()
        raise
    say(name)
    if not webbrowser.open(Path(name).as_uri()):
        say("No browser could be started. Open that file in one.", err=True)
