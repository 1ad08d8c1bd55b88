"""The options that commands share, and how a MATCH argument is found."""

import os
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path

import click

from cli.terminal import progress, shell_word
from ledger.errors import NotFound, Refused
from ledger.system.location import is_url
from projections.desk.desk import Actor, Desk, opened_when_needed, silently

Command = Callable[..., None]
Decorator = Callable[[Command], Command]

# Whoever can open the ledger at a terminal can read all of it.
OWNER = Actor("", "head-judge")


def _keep_for_desk(context: click.Context, option: click.Parameter, value: object) -> None:
    context.meta[f"desk.{option.name}"] = value


# A command is not given these, as only `desk` needs them.
_desk_option = partial(click.option, expose_value=False, callback=_keep_for_desk)
jobs = _desk_option("--jobs", "-j", type=click.IntRange(1), help="How many cores to use. The default is all of them.")
cards = _desk_option(
    "--cards",
    multiple=True,
    envvar="MATCHLEDGER_CARDS",
    type=click.Path(path_type=Path),
    metavar="FILE_OR_FOLDER",
    help="A card list or a .cards file, to come before the library for this run. Also $MATCHLEDGER_CARDS.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
as_of = click.option("--as-of", metavar="EVENT_OR_TIME", help="The match as the ledger knew it then. Times are UTC.")
view = click.option(
    "--view",
    metavar="public|PLAYER",
    help="Leave out what the public, or that player, may not see. Also role:public, seat:0 or player:NAME.",
)


def judge(help: str) -> Decorator:
    return click.option("--judge", envvar="MATCHLEDGER_JUDGE", default="", metavar="NAME", help=help)


def together(*added: Decorator) -> Decorator:
    """Several options as one decorator. Help lists them in this order."""
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(added), command)


def location() -> str:
    return str(click.get_current_context().find_root().obj)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def desk(*, write: bool = False, create: bool = False, quiet: bool = False) -> Desk:
    """The desk of this run. Its ledger is closed when the command ends."""
    context = click.get_current_context()
    store = context.with_resource(opened_when_needed(location(), write=write, create=create))
    cores = context.meta.get("desk.jobs") or all_cores()
    return Desk(store, context.meta.get("desk.cards", ()), cores, silently if quiet else progress)


def command_line(rest: str) -> str:
    """A command to suggest, on the same ledger. A URL is left out, as it may hold a password."""
    root = click.get_current_context().find_root()
    named = root.get_parameter_source("db") == click.core.ParameterSource.COMMANDLINE
    db = f"--db {'URL' if is_url(location()) else shell_word(location())} " if named else ""
    return f"matchledger {db}{rest}"


def subject(desk: Desk, name: str) -> str | Path:
    """A MATCH as an id or a path. A stored match wins over a folder, or a bare file, of its name."""
    if "/" in name or os.sep in name or (os.path.isfile(name) and "." in name):
        return Path(name)
    try:
        return Path(name) if os.path.exists(name) and not desk.has(name) else name
    except NotFound:
        return Path(name)


def asking(match: str) -> tuple[Desk, Actor, str | Path]:
    """The first three arguments of every question about one match."""
    own = desk()
    return own, OWNER, subject(own, match)


def stored(desk: Desk, name: str) -> str:
    """The MATCH argument of a command that needs a stored match. A file is refused."""
    if os.path.isfile(name) and not desk.has(name):
        raise Refused(f"{name} is a file, and this needs a stored match. Import it first, then give its id")
    return name
