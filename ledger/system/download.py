"""Downloads a file from an address that the user gave."""

import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import truststore

from ledger import limits
from ledger.errors import BadInput, bad_input
from ledger.version import VERSION

_PATIENCE_SECONDS = 60
_BUSY = (429, 502, 503, 504)
# Before each new try, unless the server names a time.
_PAUSE_SECONDS = (1, 2, 4)
_LONGEST_PAUSE_SECONDS = 30
_BY_HAND = "download the file in a browser and add that"


@contextmanager
def downloaded(address: str, most: int, progress: Callable[[int, int], None]) -> Iterator[Path]:
    """The whole file, or a refusal. It is deleted when the block ends. Progress is in megabytes."""
    with TemporaryDirectory(prefix="matchledger-", ignore_cleanup_errors=True) as folder:
        file = Path(folder, "download")
        try:
            with _client(address) as client:
                _save(address, _answer(client, address), file, most, progress)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects, ValueError) as error:
            raise bad_input(address, "", f"it cannot be downloaded ({error})", "Check the address") from None
        except httpx.HTTPError as error:
            raise _failure(address, error) from None
        except OSError as error:
            cause = f"it cannot be saved in {Path(folder).parent} ({error.strerror or error})"
            raise bad_input(address, "", cause, "Make room there") from None
        yield file


def _client(address: str) -> httpx.Client:
    schemes = set[str]()

    def stay_encrypted(request: httpx.Request) -> None:
        if "https" in schemes and request.url.scheme != "https":
            cause = f"it redirects to {request.url}, which is not encrypted, so anyone could change the file"
            raise bad_input(address, "", cause, "Use another address")
        schemes.add(request.url.scheme)

    try:
        return httpx.Client(
            headers={"User-Agent": f"matchledger/{VERSION}"},
            # The computer's own certificates, which include those of a school's or a company's network.
            verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
            timeout=_PATIENCE_SECONDS,
            follow_redirects=True,
            event_hooks={"request": [stay_encrypted]},
        )
    except (ImportError, ValueError, httpx.InvalidURL):
        cause = "this computer's proxy setting names no HTTP proxy"
        raise bad_input(address, "", cause, f"Change it, or {_BY_HAND}") from None


def _answer(client: httpx.Client, address: str) -> httpx.Response:
    for pause in (*_PAUSE_SECONDS, None):
        answer = client.send(client.build_request("GET", address), stream=True)
        if answer.is_success:
            return answer
        answer.close()
        asked = answer.headers.get("Retry-After", "")
        seconds = int(asked) if asked.isdecimal() else pause
        if answer.status_code not in _BUSY or pause is None or seconds is None or seconds > _LONGEST_PAUSE_SECONDS:
            break
        time.sleep(seconds)
    way_out = "Try again later" if answer.status_code in _BUSY or answer.is_server_error else "Check the address"
    status = f"{answer.status_code} {httpx.codes.get_reason_phrase(answer.status_code)}".strip()
    raise bad_input(address, "", f"the server answered {status}", way_out)


def _save(address: str, answer: httpx.Response, file: Path, most: int, progress: Callable[[int, int], None]) -> None:
    promised = int(answer.headers.get("Content-Length") or 0)
    with file.open("wb") as saved:
        for chunk in answer.iter_bytes():
            saved.write(chunk)
            if saved.tell() > most:
                raise bad_input(address, "", f"it is larger than the limit of {most // limits.MEGABYTE} MB")
            got = answer.num_bytes_downloaded
            progress(got // limits.MEGABYTE, max(promised, got) // limits.MEGABYTE + 1)


def _failure(address: str, error: httpx.HTTPError) -> BadInput:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        said = f"the server's certificate is not trusted ({getattr(cause, 'verify_message', cause)})"
        return bad_input(address, "", said, f"Check this computer's date, sign in to the network, or {_BY_HAND}")
    said = f"it cannot be downloaded ({str(error) or type(error).__name__})"
    return bad_input(address, "", said, "Check the address and your connection, and try again")
