"""The flag for each argument that a message can name."""

from collections.abc import Sequence

from ledger.messages import Argument, compose, parts_of

_AS_NAMED = (
    *("against", "anonymise", "cards", "cite", "clear", "date", "date_order", "event", "format", "group"),
    *("hours", "overwrite", "pairings", "pinned_only", "player", "players", "receipt", "result", "round", "sign"),
    *("dry_run", "into", "replace", "table", "tournament", "view"),
)
FLAGS = {name: f"--{name.replace('_', '-')}" for name in _AS_NAMED} | {
    "as_id": "--as",
    "location": "--db",
    "moment": "--as-of",
    "name": "--to",
    "output": "-o",
    "role": "--head-judge",
}


def with_flags(message: str) -> str:
    return compose(parts_of(message), _flag)


def _flag(argument: Argument) -> str:
    return f"{FLAGS.get(argument.name, argument.name)} {argument.value}".rstrip()


def command_words(command: Sequence[str], event: int) -> tuple[str, ...]:
    """The command that shows a finding.

    A call is opened at its event, and so is a log that is not about the whole match.
    """
    if command[0] == "why" and len(command) == 2:
        return (*command, "--event", str(event))
    return (*command, "--around", str(event)) if command[0] == "log" and event > 1 else tuple(command)
