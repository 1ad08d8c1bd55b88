"""Verifies matches, exports and signed copies, and makes verified backups."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from ledger.errors import Refused, StoreError
from ledger.messages import Argument
from ledger.proof.receipts import Receipt, read_receipt
from ledger.readers.files import File
from ledger.readers.text_encoding import decode_text
from ledger.store.backup import Backup
from ledger.store.batches import each_match
from ledger.verification import Verification, verify, verify_export, verify_site, verify_tournaments
from projections.desk.desk import Actor, Desk

BATCH = 32


class DamagedFile(StoreError):
    """The database itself is damaged, although every chain holds."""


def verify_matches(
    desk: Desk,
    actor: Actor,
    match: str | Path | File | None = None,
    *,
    receipt: Path | File | None = None,
    pinned_only: bool = False,
) -> Iterator[Verification]:
    """A stored match, an export, a signed copy or site, or the whole ledger. A player can check an upload.

    Once every chain of the whole ledger holds, its file is checked too.
    """
    if not all(isinstance(each, File) and not each.on_disk for each in (match, receipt or match)):
        actor.as_judge("verify matches")
    file = File(receipt) if isinstance(receipt, Path) else receipt
    held = read_receipt(decode_text(file.read(), file.label), file.label) if file else None
    results: Iterable[Verification] = _verifications(desk, match, held)
    if pinned_only and not held:
        # Only a file or a site can have a signature of its own.
        results = list(results) if isinstance(match, Path | File) else []
        if not (any(each.signature for each in results) or (isinstance(match, Path) and match.is_dir())):
            raise Refused(Argument("pinned_only"), " goes with ", Argument("receipt"), ", or with a signed copy")
    all_hold = True
    for each in results:
        unpinned = pinned_only and each.ok and (each.receipt or each.signature) and not each.pinned
        whose = "signature" if each.signature else "receipt"
        all_hold &= each.ok and not unpinned
        yield replace(each, ok=False, problem=f"the {whose}'s key is not pinned") if unpinned else each
    if not match and all_hold:
        try:
            desk.ledger.check_file()
        except StoreError as error:
            raise DamagedFile(str(error)) from None


def _verifications(desk: Desk, match: str | Path | File | None, held: Receipt | None) -> Iterator[Verification]:
    if isinstance(match, Path) and match.is_dir():
        if held:
            raise Refused("a receipt is for one match. Name that match's page, and not the folder")
        yield from verify_site(match)
    elif isinstance(match, Path | File):
        yield from verify_export(match, held)
    elif match:
        yield verify(desk.ledger, match, held)
    else:
        if held:
            yield verify(desk.ledger, held.match, held)
        ids = [each for each in desk.ledger.ids() if not held or each != held.match]
        results = each_match(desk.ledger, verify, ids, jobs=desk.jobs, batch=BATCH)
        yield from desk.counting("Verifying", results, len(ids))
        yield from verify_tournaments(desk.ledger)


def back_up(desk: Desk, actor: Actor, path: Path, *, overwrite: bool = False) -> Backup:
    actor.as_head_judge("copy the ledger")
    return desk.ledger.backup(path, overwrite=overwrite)
