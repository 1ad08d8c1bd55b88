"""The `serve` and `invite` commands."""

import os
import re
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from typing import get_args

import click
from msgspec.structs import replace

from cli import options
from cli.terminal import complain, say
from ledger.names import words
from projections.desk.desk import Desk
from projections.desk.people.invitations import MOST_HOURS, USUAL_HOURS, InvitedRole, Person, people_of
from projections.desk.search import matches_opened_by
from projections.model.moments import clock

PORT = 8765
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _address(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not re.fullmatch(r"(?i)https?://[^/\s@?#]+/?", text):
        raise click.BadParameter("give an address without a path, such as https://desk.example.org")
    return text and text.lower().rstrip("/")


@click.command()
@click.option("--host", default="127.0.0.1", help="Give 0.0.0.0 to let phones on this network in.")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, show_default=True, help="0 takes any free one.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--url", callback=_address, metavar="URL", help="The address that people use, behind a proxy or by name.")
@click.option("--cert", type=_FILE, help="A certificate in PEM, to serve HTTPS.")
@click.option("--key", type=_FILE, help="Its private key, unless that is in the same file.")
@options.cards
def serve(host: str, port: int, no_browser: bool, url: str | None, cert: Path | None, key: Path | None) -> None:
    """Run an event in the browser, for judges and players on their phones.

    It makes the ledger if there is none, and signs you in as the head judge. Ctrl-C stops it.

    \b
    Example:
      matchledger serve
      matchledger serve --host 0.0.0.0
    """
    # The list of commands must not wait for the web framework.
    from cli.web.server import Address, listen, server_for
    from cli.web.site import Site

    if key and not cert:
        raise click.UsageError("--key goes with --cert.")
    # Forking workers is not safe among threads.
    desk, host = replace(options.desk(write=True, create=True, quiet=True), jobs=1), host or "0.0.0.0"
    with listen(host, port) as listener, people_of(desk) as people:
        place = Address(host, listener.getsockname()[1], bool(cert), url)
        server = server_for(site := Site(desk, people, place.address, place.names), place, cert, key)
        link = f"{place.own_address}/join/{people.open_up(place.address, os.environ.get('MATCHLEDGER_JUDGE', ''))}"
        say(f"Serving {desk.ledger.label} at {place.address}", bold=True)
        if url or not place.is_loopback:
            _say_qr_code(place.address)
        else:
            say("Only this computer can reach it. To let phones in, add --host 0.0.0.0.")
        if place.is_exposed:
            risk = "this is plain HTTP, so others on the network can read hidden cards and take over a sign-in"
            complain(f"{risk}. Use a network that you trust, or HTTPS with --cert or a proxy", "warning")
        # Output that is not a terminal is often a log, where no token belongs.
        way_in = link if sys.stdout.isatty() else options.command_line("invite NAME --role head-judge")
        say(f"To sign in as the head judge: {way_in}")
        say("Ctrl-C stops it.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        # An import ends before the ledger is closed, which then leaves all that was stored in its one file.
        with closing(site.importer), suppress(KeyboardInterrupt):
            server.run([listener])


@click.command()
@click.argument("name")
@click.option("--role", type=click.Choice(get_args(InvitedRole), case_sensitive=False), required=True)
@click.option(
    "--hours",
    type=click.FloatRange(0, MOST_HOURS, min_open=True),
    default=USUAL_HOURS,
    show_default=True,
    help="How long the link, and each sign-in by it, lasts.",
)
def invite(name: str, role: InvitedRole, hours: float) -> None:
    """Print a link that signs somebody in to the served ledger.

    A player's NAME is their whole name, or their account, in their matches. It says which matches the link
    opens. The desk's People page revokes a link.

    \b
    Example:
      matchledger invite "Kai Tanaka" --role player
    """
    desk = options.desk(write=True, create=True)
    with people_of(desk) as people:
        made = people.invite(options.OWNER, name, role, hours)
        link = f"{people.address() or f'http://127.0.0.1:{PORT}'}/join/{made.token}"
    if role == "player":
        _say_what_it_opens(desk, made.person)
    if sys.stdout.isatty():
        _say_qr_code(link)
        say(f"Whoever has this link is {made.person.name} ({words(role)}) until {clock(made.person.expires)}:")
    say(link)


def _say_what_it_opens(desk: Desk, person: Person) -> None:
    """Lists the matches that a player's link opens.

    It goes to standard error, since a program may be reading the link.
    """
    matches = matches_opened_by(desk, person.actor)
    if not matches:
        complain(f"no match has a player called {person.name} yet", "note")
    for match, seat in matches:
        name, account = match.players[seat], match.accounts[seat]
        complain(f"it opens {match.match}, as {name}" + f", account {account}" * (account != name), "note")


def _say_qr_code(text: str) -> None:
    import segno

    segno.make(text, error="l", micro=False).terminal(compact=True, border=2)
