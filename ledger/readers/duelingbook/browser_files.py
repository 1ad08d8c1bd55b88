"""What a person gets by saving a replay in a browser: a `.har` file, or something that only seems to be the replay."""

from base64 import b64decode
from contextlib import suppress

import msgspec
from msgspec import Struct

from ledger.errors import bad_input

# The replay's page fetches the duel from this address.
_REQUEST = "view-replay"
_HOW = (
    "Open your browser's developer tools at Network, reload the replay's page, wait for the duel to appear, "
    f"and save the response to {_REQUEST}"
)


class _Content(Struct):
    text: str | None = None
    encoding: str | None = None


class _Request(Struct):
    url: str = ""


class _Response(Struct):
    content: _Content | None = None


class _Exchange(Struct):
    """Cookies, headers and what the browser sent are never read."""

    request: _Request
    response: _Response | None = None


class _Log(Struct):
    entries: list[_Exchange]


class _Har(Struct):
    log: _Log


class _Refusal(Struct):
    action: str
    message: str


def replays_in_har(text: bytes, file: str) -> list[bytes]:
    """The site's answers with a replay in them, or none if this is no `.har` file of the site."""
    if b'"entries"' not in text or not (b"duelingbook.com" in text or _REQUEST.encode() in text):
        return []
    try:
        exchanges = msgspec.json.decode(text, type=_Har).log.entries
    except msgspec.ValidationError:
        return []
    except (msgspec.DecodeError, RecursionError) as error:
        if b'"startedDateTime"' not in text:
            return []
        raise bad_input(file, "", f"the .har file is damaged or cut short ({error})", "Save it again") from None
    asked = [each for each in exchanges if each.request.url.partition("?")[0].endswith(f"/{_REQUEST}")]
    bodies = list(dict.fromkeys(filter(None, map(_body, asked))))
    # The page asks again after the site has refused it.
    if replays := [body for body in bodies if b'"plays"' in body]:
        return replays
    for body in bodies:
        check_is_no_mistake(body, file)
    lacks = f"the response to {_REQUEST}" if asked else f"a request for {_REQUEST}"
    raise bad_input(file, "", f"the .har file has no replay, as it lacks {lacks}", _HOW)


def _body(exchange: _Exchange) -> bytes:
    content = exchange.response and exchange.response.content
    if not content or not content.text:
        return b""
    try:
        return b64decode(content.text) if content.encoding == "base64" else content.text.encode()
    except ValueError:
        return b""


def check_is_no_mistake(text: bytes, file: str) -> None:
    """Refuses what is easily saved in place of a replay, and says what to do."""
    start = text[:100].lstrip()
    if start.startswith(b"<"):
        raise bad_input(file, "", "it is a web page, which does not hold the duel", _HOW)
    if start.startswith(b"{\\rtf") and b'"plays"' in text:
        raise bad_input(file, "", "it was saved as rich text", "Paste the replay into a plain text file")
    with suppress(msgspec.DecodeError, RecursionError):
        if len(text) < 1_000 and (refusal := msgspec.json.decode(text, type=_Refusal)).action == "Error":
            raise bad_input(file, "", f"it holds the site's refusal, {refusal.message[:200]!r}, and no replay", _HOW)
