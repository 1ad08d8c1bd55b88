"""The desk's messages, for somebody who has a form before them and no terminal."""

from ledger.errors import Conflict, LedgerError, NotAllowed, NotFound, StoreError
from ledger.messages import compose, parts_of
from projections.desk.acts import Stale

_STATUS = ((NotAllowed, 403), (NotFound, 404), (Stale, 409), (Conflict, 409), (StoreError, 503))


def on_page(message: str) -> str:
    """The message as it was written, with no command and no flag."""
    return compose(parts_of(message), lambda each: f"{each.name.replace('_', ' ')} {each.value}".rstrip(), on_page=True)


def status_of(error: LedgerError) -> int:
    return next((status for kind, status in _STATUS if isinstance(error, kind)), 400)
