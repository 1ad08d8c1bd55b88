"""Checks a history against its own hashes, and against a receipt. The check needs to understand no event."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import Refused, StoreError, bad_input
from ledger.events.tournament import TOURNAMENT
from ledger.messages import Argument, CommandTip, Message
from ledger.proof.archive import read_export
from ledger.proof.chain import Break, Sealed, decode
from ledger.proof.keys import Keys
from ledger.proof.receipts import Receipt, public_key, sign
from ledger.proof.signatures import BESIDE, INDEX, Signature, check, check_table, digest_of
from ledger.readers.files import File
from ledger.store import Ledger


class Verification(Struct, frozen=True):
    """The result of checking one history. As JSON it is one line of `verify --json`."""

    match: str
    ok: bool
    events: int
    head: str
    # The first event at which the chain breaks, if that is the problem.
    event: int | None = None
    problem: str | None = None
    receipt: Receipt | None = None
    # Whose the receipt's key is, if it is pinned.
    pinned: str | None = None
    # The receipt does not fit, and from this event on the history has events that were merged from another copy.
    merged: int | None = None
    # For a signed page or export. `pinned` then speaks of its key.
    signature: Signature | None = None


def _verification(match: str, events: Sequence[Sealed], broken: Break | None, receipt: Receipt | None) -> Verification:
    problem = f"the chain breaks at event {broken.event}: {broken.cause}" if broken else None
    pinned = merged = None
    if receipt:
        pinned = Keys().pinned().get(receipt.key)
        if not receipt.is_signed():
            problem = problem or "the receipt's signature does not hold: the receipt was changed"
        elif not events:
            problem = problem or f"the receipt covers {receipt.events} events of this match, and it is not there"
        if not problem and (problem := receipt.mismatch(match, events)) and match.split() == receipt.match.split():
            if merged := _first_merged(match, events) if len(events) >= receipt.events else None:
                problem = (
                    f"two copies of this match were merged here, from event {merged}, and a receipt fits only the copy "
                    "that issued it. Check it against an export of that copy; if this is that copy, it was changed"
                )
            else:
                problem += ". If another copy issued the receipt, check it against an export of that copy"
    head = events[-1].hash.hex() if events else ""
    return Verification(
        match, problem is None, len(events), head, broken.event if broken else None, problem, receipt, pinned, merged
    )


def _first_merged(match: str, events: Sequence[Sealed]) -> int | None:
    """The number of the first merged event, which only helps to word a failure. None if the history cannot be read."""
    try:
        entries = decode(match, [event.payload for event in events]).entries
    except StoreError:
        return None
    return next((number for number, entry in enumerate(entries, 1) if entry.merged), None)


def verify(ledger: Ledger, match: str, receipt: Receipt | None = None) -> Verification:
    """Verifies a stored match. With a receipt for it, a match that has gone is a failure, not bad input."""
    name = match if receipt and receipt.match == match else ledger.find(match)
    return _verification(name, *ledger.first_break(name), receipt)


def verify_tournaments(ledger: Ledger) -> Iterator[Verification]:
    """Verifies each tournament, which has a chain of its own like a match."""
    return (_verification(name, *ledger.first_break(name), None) for name in ledger.streams(TOURNAMENT))


def verify_signed(file: File, receipt: Receipt | None = None) -> Verification | None:
    """Verifies a signed page or export. None if it has no signature."""
    if file.name.endswith(BESIDE):
        raise bad_input(file.label, "", "it is only a signature", f"Give the table, {file.name.removesuffix(BESIDE)}")
    beside = file.beside(file.name + BESIDE)
    there = beside.path.is_file() if file.on_disk else beside.path in dict(file.upload or ())
    with file.open() as stream:
        if there:
            with beside.open() as signature:
                found, problem = check_table(stream, signature)
        else:
            found, problem = check(stream)
    if not found:
        return _failed(file.label, problem) if problem else None
    if receipt and not problem:
        problem = found.mismatch(receipt) if receipt.is_signed() else "the receipt's signature does not hold"
    name, head = (found.matches[0].match, found.matches[0].head) if len(found.matches) == 1 else (file.label, "")
    events = sum(each.events for each in found.matches)
    pinned = Keys().pinned().get(found.key)
    return Verification(name, not problem, events, head, None, problem, receipt, pinned, signature=found)


def _failed(name: str, problem: str) -> Verification:
    return Verification(name, False, 0, "", problem=problem)


def verify_site(folder: Path) -> Iterator[Verification]:
    """Checks each page against its own signature, and against the list of pages in the index's signature."""
    there = {path.name for path in folder.iterdir() if path.suffix.lower() in (".html", ".htm") and path.is_file()}
    if not there:
        raise Refused(f"{folder} is a folder with no page in it. Name a file, or the folder of a signed site")

    def verified(name: str) -> Verification:
        found = verify_signed(File(folder / name)) if name in there else _failed(name, "it is missing")
        return replace(found or _failed(name, "it has no signature"), match=str(folder / name))

    index = verified(INDEX)
    listed = index.signature.pages if index.ok and index.signature else None
    if index.ok and listed is None:
        index = replace(index, ok=False, problem="it is another page, and not the site's index")
    yield index
    for name in sorted({*there, *(listed or ())} - {INDEX}):
        page = verified(name)
        if page.ok and listed is not None:
            with File(folder / name).open() as stream:
                if digest_of(stream) != listed.get(name):
                    page = replace(page, ok=False, problem="it was renamed, or comes from another export")
        yield page


def verify_export(path: str | os.PathLike[str] | File, receipt: Receipt | None = None) -> list[Verification]:
    """Verifies each match of a `jsonl` export. The receipt is checked against the match that it names.

    A signed page or export is checked against its signature.
    """
    file = path if isinstance(path, File) else File(Path(path))
    if file.kind() != "database" and (result := verify_signed(file, receipt)):
        return [result]
    if file.kind() == "zip":
        raise bad_input(file.label, "", "it is a zip archive", "Unpack it, and check what is in it")
    if file.kind() != "export" and not (receipt and file.path.suffix.lower() == ".jsonl"):
        cause = "it is not a matchledger export, so it has no hashes to check, and it has no signature"
        tip = CommandTip(Message("Make one with 'matchledger export MATCH ", Argument("format", "jsonl"), "'"))
        raise bad_input(file.label, "", cause, Message(tip))
    unmatched, results = receipt, []
    with file.open() as stream:
        for export in read_export(stream, file.label):
            name = export.heading.match
            own = receipt if receipt and receipt.match.split() == name.split() else None
            unmatched = None if own else unmatched
            results.append(_verification(name, export.events, export.first_break(), own))
    if unmatched:
        results.append(_verification(unmatched.match, (), None, unmatched))
    return results


def issue_receipt(ledger: Ledger, match: str, signer: str = "") -> Receipt:
    """Signs a stored match's history so far, with this user's key."""
    name = ledger.find(match)
    return sign(name, whole_chain(ledger, name), Keys().signing_key(), signer)


def whole_chain(ledger: Ledger, name: str) -> list[Sealed]:
    """The events of a match whose chain holds, so that it can be signed."""
    events, broken = ledger.first_break(name)
    if broken:
        raise Refused(f"{name} is not signed, as its chain breaks at event {broken.event}: {broken.cause}")
    return events


def own_public_key() -> str:
    return public_key(Keys().signing_key())
