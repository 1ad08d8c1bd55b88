"""The flag for each argument that a message can name."""

import re
from collections.abc import Sequence

ARGUMENT = re.compile(r"`([a-z][a-z0-9_]*)((?: [\w-]+)?)`")

_AS_NAMED = (
    *("against", "anonymise", "around", "cards", "clear", "date", "date_order", "event", "format", "group"),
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
    """Other words in backticks, and one that is quoted whole, are the user's own, and stay."""

    def flag(found: re.Match[str]) -> str:
        own = found[1] not in FLAGS or message[found.start() - 1 : found.start()] == "'"
        return found[0] if own else FLAGS[found[1]] + found[2]

    return ARGUMENT.sub(flag, str(message))


def command_words(command: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(with_flags, command))
