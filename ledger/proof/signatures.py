"""A judge's signature on a page or an export. It is the file's last line, and covers every byte before it."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import partial
from hashlib import sha256
from typing import IO

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import Struct
from msgspec.structs import replace

from ledger import limits
from ledger.proof.receipts import Receipt, holds
from ledger.system.code_pages import escaped

# A table cannot take one more line, so its signature is in a file of its name with this added.
BESIDE = ".signature"
INDEX = "index.html"
_START = re.compile(rb'(<!-- )?\{"type":"matchledger-signature/')


class Head(Struct, frozen=True, forbid_unknown_fields=True):
    match: str
    events: int
    head: str


class Signature(Struct, frozen=True, forbid_unknown_fields=True, tag="matchledger-signature/1"):
    # The history that the copy was made from.
    matches: tuple[Head, ...]
    # Whose copy it is, in words.
    copy: str
    time: str
    signer: str
    key: str
    # The line is a comment of a page.
    in_page: bool = False
    # Only a site's index has these: the sha256 of each other page, by its file's name.
    pages: dict[str, str] | None = None
    sha256: str = ""
    signature: str = ""

    def signed_bytes(self) -> bytes:
        return msgspec.json.encode(replace(self, signature=""))

    def is_signed(self) -> bool:
        return holds(self.key, self.signature, self.signed_bytes())

    def line(self) -> bytes:
        # No name can end the comment.
        text = escaped(msgspec.json.encode(self).decode()).replace("<", "\\u003c").replace(">", "\\u003e")
        return (f"<!-- {text} -->\n" if self.in_page else f"{text}\n").encode()

    def mismatch(self, receipt: Receipt) -> str | None:
        """Why this copy is not of the history that the receipt names, if it is not."""
        own = next((each for each in self.matches if each.match.split() == receipt.match.split()), None)
        if own is None:
            return f"the receipt is for the match '{receipt.match}'"
        if own.events != receipt.events:
            return f"the receipt covers {receipt.events} events, and this copy {own.events}, so they cannot be compared"
        return None if own.head == receipt.head else "its chain head is not the receipt's: the history was rewritten"


def signed(chunks: Iterable[bytes], signature: Signature, key: Ed25519PrivateKey) -> Iterator[bytes]:
    """Yields the chunks, which must end a line, and then their signature."""
    digest = sha256()
    for chunk in chunks:
        digest.update(chunk)
        yield chunk
    draft = replace(signature, sha256=digest.hexdigest())
    yield replace(draft, signature=b64encode(key.sign(draft.signed_bytes())).decode()).line()


def digest_of(stream: IO[bytes]) -> str:
    digest = sha256()
    for chunk in iter(partial(stream.read, limits.MEGABYTE), b""):
        digest.update(chunk)
    return digest.hexdigest()


def check(stream: IO[bytes]) -> tuple[Signature | None, str | None]:
    """The file's signature, and what is wrong with it. Both are None if the file is unsigned."""
    digest = sha256()
    for line in iter(partial(stream.readline, limits.FILE_BYTES), b""):
        if _START.match(line):
            return _held(line, digest.hexdigest(), stream)
        digest.update(line)
    return None, None


def check_table(table: IO[bytes], beside: IO[bytes]) -> tuple[Signature | None, str | None]:
    """Checks a table against the signature beside it.

    That file may hold nothing else, so no row can be moved into it.
    """
    return _held(beside.readline(limits.FILE_BYTES), digest_of(table), beside)


def _held(line: bytes, digest: str, rest: IO[bytes]) -> tuple[Signature | None, str | None]:
    try:
        found = msgspec.json.decode(line.strip().removeprefix(b"<!-- ").removesuffix(b" -->"), type=Signature)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None, "its signature was changed, or is from a newer matchledger"
    if not found.is_signed():
        return found, "its signature does not hold: the signature was changed"
    if found.sha256 != digest or found.line() != line:
        return found, "it was changed after it was signed"
    return found, "something was added after its signature" if rest.read(1) else None
