"""A short signed statement of a match's history so far, for a player to keep."""

import re
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import BadInput, bad_input
from ledger.proof.chain import Sealed, now
from ledger.system.code_pages import escaped, unescaped
from ledger.version import FORMAT

_FIELDS = ("match", "events", "head", "time", "signer", "key", "signature")
_ENCODED = ("head", "key", "signature")


class Receipt(Struct, frozen=True):
    match: str
    events: int
    # The hash of event number `events`, in hex.
    head: str
    time: str
    # Only what was typed. The key is what identifies a signer.
    signer: str
    key: str
    signature: str = ""

    def _signed_lines(self) -> list[str]:
        return [f"matchledger receipt {FORMAT}", *(f"{name}: {getattr(self, name)}" for name in _FIELDS[:-1])]

    def signed_bytes(self) -> bytes:
        """The bytes that the signature covers.

        Spaces are normalised, so that a receipt survives being pasted into a mail.
        """
        return "\n".join(" ".join(line.split()) for line in self._signed_lines()).encode()

    def __str__(self) -> str:
        return "\n".join((*self._signed_lines(), f"signature: {self.signature}"))

    def is_signed(self) -> bool:
        return holds(self.key, self.signature, self.signed_bytes())

    def mismatch(self, match: str, events: Sequence[Sealed]) -> str | None:
        """Why a history whose own chain holds is not the one that was signed, if it is not."""
        if match.split() != self.match.split():
            return f"the receipt is for the match '{self.match}'"
        if len(events) < self.events:
            return f"the receipt covers {self.events} events, and there are only {len(events)}: the history was cut"
        if events[self.events - 1].hash.hex() != self.head:
            return (
                f"its first {self.events} events are not the ones that were signed: "
                "the history was rewritten, or comes from a separate import of the file"
            )
        return None


def holds(key: str, signature: str, message: bytes) -> bool:
    try:
        raw = b64decode(signature, validate=True)
        Ed25519PublicKey.from_public_bytes(key_bytes(key)).verify(raw, message)
    except (InvalidSignature, ValueError):
        return False
    return b64encode(raw).decode() == signature


def signer_name(typed: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in typed).split()) or "not named"


def in_ascii(receipt: Receipt) -> str:
    """Its text, in a form that no shell's > can garble."""
    text = str(receipt)
    return text if text.isascii() else escaped(text.replace("\\", "\\u005c"))


def public_key(key: Ed25519PrivateKey) -> str:
    return f"ed25519:{b64encode(key.public_key().public_bytes_raw()).decode()}"


def key_bytes(text: str) -> bytes:
    """The bytes of a public key. Raises ValueError if the text is not one."""
    raw = b64decode(text.removeprefix("ed25519:"), validate=True)
    if len(raw) != 32 or not text.startswith("ed25519:"):
        raise ValueError(text)
    return raw


def sign(match: str, events: Sequence[Sealed], key: Ed25519PrivateKey, signer: str = "") -> Receipt:
    receipt = Receipt(match, len(events), events[-1].hash.hex(), f"{now()[:19]}Z", signer_name(signer), public_key(key))
    return replace(receipt, signature=b64encode(key.sign(receipt.signed_bytes())).decode())


def read_receipt(text: str, file: str = "the receipt") -> Receipt:
    """Parses a receipt. Escapes are undone if that makes its signature hold."""
    receipt = _parsed(text, file)
    if not receipt.is_signed():
        with suppress(BadInput):
            if (plain := _parsed(unescaped(text), file)).is_signed():
                return plain
    return receipt


def _parsed(text: str, file: str) -> Receipt:
    """Parses JSON or text, even as a mail leaves it: quoted, wrapped, or among other text."""
    if text.lstrip().startswith("{"):
        return _from_json(text, file)
    lines = [line.lstrip("> \t\xa0\u3000").strip() for line in text.splitlines()]
    starts = [
        (n, found) for n, line in enumerate(lines) if (found := re.match(r"matchledger\s+receipt\s+(\d{1,4})", line))
    ]
    if not starts:
        raise bad_input(file, "", "it is not a receipt", "A receipt begins with the line 'matchledger receipt 1'")
    if len(starts) > 1:
        raise bad_input(file, f"line {starts[1][0] + 1}", "a second receipt begins here", "Keep each in its own file")
    if int(starts[0][1][1]) > FORMAT:
        raise bad_input(file, f"line {starts[0][0] + 1}", "it is from a newer matchledger", "Please upgrade")
    values = _values(lines[starts[0][0] + 1 :])
    for name in _FIELDS:
        if not values.get(name):
            raise bad_input(file, "", f"its '{name}:' line is missing", "Copy the whole receipt")
    if not re.fullmatch(r"[1-9][0-9]{0,8}", values["events"]):
        raise bad_input(file, "", "its 'events:' line is not a number", "Copy the receipt again")
    return Receipt(values["match"], int(values["events"]), *(values[name] for name in _FIELDS[2:]))


def _values(lines: Sequence[str]) -> dict[str, str]:
    values: dict[str, str] = {}
    name = None
    for line in lines:
        label, colon, value = line.partition(":")
        if colon and label.lower() in _FIELDS and label.lower() not in values:
            name = label.lower()
            values[name] = value.strip()
        elif name and not values.get("signature", "").endswith("="):
            values[name] = f"{values[name]} {line}".strip()
    return {name: "".join(value.split()) if name in _ENCODED else value for name, value in values.items()}


def _from_json(text: str, file: str) -> Receipt:
    try:
        receipt = msgspec.json.decode(text, type=Receipt)
    except (msgspec.DecodeError, RecursionError) as error:
        raise bad_input(file, "", f"it is not a receipt ({error})") from None
    if receipt.events < 1:
        raise bad_input(file, "", "its number of events is below 1", "Copy the receipt again")
    return receipt
