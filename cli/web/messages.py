"""The desk's messages, for somebody who has a form before them and no terminal."""

import re

from cli.flags import ARGUMENT
from ledger.errors import Conflict, LedgerError, NotAllowed, NotFound, StoreError
from projections.desk.acts import Stale
from projections.model.wording import sentence

_COMMAND = re.compile(
    r"(?<=\.) (?:(?!\. ).)*(?:'(?:matchledger|dispute) [^']*'|with `event \d+`).*?(?:\.(?= )|$)", re.M
)
_CARDS_COMMAND = re.compile(r",? with: matchledger cards (?:update|add FILE)")
# Any other first word may be a file's name or a match's id, whose letters must stay.
_OPENING = re.compile(
    "(an?|the|th(is|at|ere)|its?|only|no|nobody|somebody|several|one|too|your?|choose|say|give|check|paste|name|"
    "event|dispute|line|date|round|table|tournament|players|view|sign|backup|tick|both|first|cards|in):? "
)
_STATUS = ((NotAllowed, 403), (NotFound, 404), (Stale, 409), (Conflict, 409), (StoreError, 503))


def plainly(message: str) -> str:
    """Without the sentences that suggest a command, or the names of arguments."""
    text = re.sub(rf" \({ARGUMENT.pattern}\)", "", _COMMAND.sub("", _CARDS_COMMAND.sub(" on the Cards page", message)))
    text = ARGUMENT.sub(lambda found: (found[1] + found[2]).replace("_", " "), text)
    return "\n".join(sentence(line) if _OPENING.match(line) else line for line in text.split("\n"))


def fields_in(message: str) -> list[str]:
    return [found[1] for found in ARGUMENT.finditer(message)]


def status_of(error: LedgerError) -> int:
    return next((status for kind, status in _STATUS if isinstance(error, kind)), 400)
