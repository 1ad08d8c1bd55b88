"""Checks a receipt or a signed copy for anybody. The answer reveals nothing beyond what they submitted."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.errors import Refused
from ledger.proof.keys import Keys
from ledger.proof.receipts import Receipt, read_receipt
from ledger.proof.signatures import BESIDE, Head, Signature
from ledger.readers.files import File
from ledger.readers.text_encoding import decode_text
from ledger.verification import own_public_key, verify, verify_export
from projections.desk.desk import Desk
from projections.model import wording

# A receipt is a few lines.
RECEIPT_BYTES = 20_000


class Checked(Struct, frozen=True):
    ok: bool
    # What was found, as a clause.
    said: str
    signer: str = ""
    time: str = ""
    key: str = ""
    # Whose key that is, if it is this desk's or is pinned here.
    known_as: str | None = None


def check(desk: Desk, text: str, files: Sequence[File]) -> list[Checked]:
    """Checks a receipt, typed or among the files, against the other files, or else against the ledger."""
    texts = {file.label: decode_text(file.head(), file.label) for file in files if _is_a_receipt(file)}
    texts |= {"the receipt": text} if text else {}
    if len(texts) > 1:
        raise Refused("check one receipt at a time")
    receipt = next((read_receipt(text, label) for label, text in texts.items()), None)
    copies = [file for file in files if file.label not in texts and not file.name.endswith(BESIDE)]
    if copies:
        return [each for file in copies for each in _copy(desk, file, receipt)]
    if receipt is None:
        raise Refused("paste a receipt, or choose a signed copy")
    return [_receipt(desk, receipt)]


def _is_a_receipt(file: File) -> bool:
    head = file.head()
    is_one = len(head) < RECEIPT_BYTES and b"matchledgerreceipt" in head.replace(b"\0", b"").replace(b" ", b"")
    return is_one and b"matchledger-signature/" not in head


def _signed(ok: bool, said: str, by: Receipt | Signature) -> Checked:
    if not by.is_signed():
        return Checked(ok, said)
    return Checked(ok, said, by.signer, by.time, by.key, _known_as(by.key))


def _known_as(key: str) -> str | None:
    return "this desk" if key == own_public_key() else Keys().pinned().get(key)


def _receipt(desk: Desk, receipt: Receipt) -> Checked:
    if not receipt.is_signed():
        return Checked(False, "the receipt's signature does not hold: the receipt was changed")
    # Anybody can sign a receipt for any id, and would learn by it which matches there are.
    if not _known_as(receipt.key):
        return _signed(
            False, "this desk does not know the key that signed it, so it says nothing of this ledger", receipt
        )
    result = verify(desk.ledger, receipt.match, receipt)
    said = (
        f"the first {wording.count(receipt.events, 'event')} of {receipt.match} are in the ledger as they were signed"
    )
    return _signed(result.ok, result.problem or said, receipt)


def _copy(desk: Desk, file: File, receipt: Receipt | None) -> list[Checked]:
    checked = []
    for result in verify_export(file, receipt):
        if signature := result.signature:
            problem = result.problem or (_known_as(signature.key) and _not_in_ledger(desk, signature.matches))
            said = f"{file.name} ({signature.copy}) is exactly as it was signed"
            checked.append(_signed(not problem, f"{file.name}: {problem}" if problem else said, signature))
        elif result.receipt:
            said = (
                f"the first {wording.count(result.receipt.events, 'event')} of {result.match} are as they were signed"
            )
            checked.append(_signed(result.ok, result.problem or said, result.receipt))
        else:
            said = "its hashes hold, but nobody signed for it. Only a receipt shows a history rebuilt or cut short"
            checked.append(Checked(result.ok, f"{result.match}: {result.problem or said}"))
    return checked


def _not_in_ledger(desk: Desk, heads: Sequence[Head]) -> str | None:
    for signed in heads:
        events = desk.ledger.sealed(signed.match)
        if events and (len(events) < signed.events or events[signed.events - 1].hash.hex() != signed.head):
            return f"it is as it was signed, but this ledger has another history of {signed.match}"
    return None
