"""The desk's messages, for somebody who has a form before them and no terminal."""

import re

from ledger.errors import Conflict, LedgerError, NotAllowed, NotFound, StoreError
from ledger.messages import FileName, compose, parts_of
from projections.desk.acts import Stale
from projections.model.wording import sentence

# Any other first word may be a file's name or a match's id, whose letters must stay.
_OPENING = re.compile(
    "(an?|the|th(is|at|ere)|its?|only|no|nobody|somebody|several|one|too|your?|choose|say|give|check|paste|name|"
    "event|dispute|line|date|round|table|tournament|players|view|sign|backup|tick|both|first|cards|in):? "
)
_STATUS = ((NotAllowed, 403), (NotFound, 404), (Stale, 409), (Conflict, 409), (StoreError, 503))


def on_page(message: str) -> str:
    """With no command and no flag. It is made a sentence if it opens with a word of ours."""
    parts = parts_of(message)
    text = compose(parts, lambda each: f"{each.name.replace('_', ' ')} {each.value}".rstrip(), on_page=True)
    return sentence(text) if _OPENING.match(text) and not isinstance(parts[0], FileName) else text


def status_of(error: LedgerError) -> int:
    return next((status for kind, status in _STATUS if isinstance(error, kind)), 400)
