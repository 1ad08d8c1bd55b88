"""Windows' shells leave wildcards and ~ to the program. They are expanded in paths, and in no other argument.

click would expand every argument, and so store a note that says %PATH% or * with other words in it.
"""

import copy
import glob
import os
import re
from typing import Any

import click

from ledger.system.location import is_url


def paths_meant(typed: str) -> list[str]:
    """The files that fit; or the path alone, if it names a file as it stands or none fits."""
    if os.path.lexists(typed) or is_url(typed):
        return [typed]
    path = re.sub(r"^~(?=$|[/\\])", lambda _: os.path.expanduser("~"), typed)
    path = re.sub(r"%(\w+)%", lambda found: os.environ.get(found[1], found[0]), path)
    # Brackets are more often part of a folder's name than a choice of letters.
    found = glob.glob(path.replace("[", "[[]"), recursive=True) or glob.glob(path, recursive=True)
    return sorted(found) or [path]


def expanding(command: click.Command) -> click.Command:
    """A copy of the command that expands its paths."""
    command = copy.copy(command)
    command.params = [_expanding(each) if _takes_paths(each) else each for each in command.params]
    if isinstance(command, click.Group):
        command.commands = {name: expanding(each) for name, each in command.commands.items()}
    return command


def _takes_paths(parameter: click.Parameter) -> bool:
    shown = parameter.metavar or (parameter.name or "").upper()
    return isinstance(parameter.type, click.Path) or bool(re.match(r"\[?(MATCH|PATH|FILE|FOLDER)", shown))


def _expanding(parameter: click.Parameter) -> click.Parameter:
    def expand(context: click.Context, _: click.Parameter, value: Any) -> Any:
        if isinstance(value, tuple):
            value = tuple(type(each)(path) for each in value for path in paths_meant(str(each)))
        elif isinstance(value, str | os.PathLike):
            paths = paths_meant(str(value))
            if len(paths) > 1:
                raise click.BadParameter(f"{len(paths)} files fit {value}. Name one")
            value = parameter.type.convert(paths[0], parameter, context)
        return parameter.callback(context, parameter, value) if parameter.callback else value

    twin = copy.copy(parameter)
    twin.callback = expand
    return twin
