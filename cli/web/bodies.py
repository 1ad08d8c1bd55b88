"""How much a request may send, and reading its form."""

from typing import Any
from urllib.parse import parse_qs

from litestar import Request
from litestar.enums import RequestEncodingType
from litestar.exceptions import ClientException, HTTPException
from litestar.utils.scope.state import ScopeState

from ledger.errors import Refused
from ledger.limits import MEGABYTE

MOST_FIELDS = 5_000


def check_length(request: Request[Any, Any, Any]) -> None:
    """Refuses a request that declares too long a body, before any of it is read."""
    length, most = request.content_length or 0, request.route_handler.resolve_request_max_body_size() or 0
    if length > most:
        why = f"that is more than the {most // MEGABYTE} MB that can be sent at once. Send it in parts"
        raise HTTPException(status_code=413, detail=why)


async def read_form(request: Request[Any, Any, Any]) -> None:
    """Parses the request's form, so that `request.form()` has it."""
    try:
        if request.content_type[0] == RequestEncodingType.URL_ENCODED:
            ScopeState.from_scope(request.scope).form = await _fields(request)
        await request.form()
    except (UnicodeError, LookupError):
        raise Refused("this form's text cannot be read") from None
    except ClientException as error:
        if error.status_code == 400 and "Too Large" in error.detail:
            raise _too_many_fields() from None
        raise


async def _fields(request: Request[Any, Any, Any]) -> dict[str, Any]:
    """The fields of a URL-encoded form, up to a limit.

    Litestar would parse any number of fields while everybody waits, and keep the last 1,024 forms in memory.
    """
    state, body = ScopeState.from_scope(request.scope), bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MEGABYTE:
            raise HTTPException(status_code=413, detail="a form without files can hold at most 1 MB")
    state.body = bytes(body)
    try:
        return parse_qs(body.decode("latin-1"), keep_blank_values=True, max_num_fields=MOST_FIELDS)
    except ValueError:
        raise _too_many_fields() from None


def _too_many_fields() -> HTTPException:
    return HTTPException(status_code=413, detail=f"a form can have at most {MOST_FIELDS:,} fields and files")
