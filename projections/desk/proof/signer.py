"""Signs what an export hands out, with the key of whoever keeps the ledger."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ledger.errors import Refused
from ledger.proof.chain import now
from ledger.proof.keys import Keys
from ledger.proof.receipts import public_key, signer_name
from ledger.proof.signatures import Head, Signature, signed
from ledger.store import Ledger
from ledger.verification import whole_chain
from projections.desk.desk import Actor
from projections.desk.proof.receipts import signer_for
from projections.exports.page.pages import with_signature_shown


class Signer:
    def __init__(self, ledger: Ledger, matches: Sequence[str], actor: Actor, copy: str) -> None:
        self._ledger, self._key = ledger, Keys().signing_key()
        chains = ((name, whole_chain(ledger, name)) for name in matches)
        self._heads = {name: Head(name, len(events), events[-1].hash.hex()) for name, events in chains}
        self._signature = Signature((), copy, f"{now()[:19]}Z", signer_name(signer_for(actor)), public_key(self._key))

    def stream(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Yields the chunks, and then their signature."""

        def checked() -> Iterator[bytes]:
            yield from chunks
            self._of(self._heads)

        return signed(checked(), replace(self._signature, matches=tuple(self._heads.values())), self._key)

    def page(self, page: str, matches: Iterable[str], pages: dict[str, str] | None = None) -> str:
        """Signs a page. A site's index also signs for the other `pages`."""
        signature = replace(self._signature, matches=self._of(matches), in_page=True, pages=pages)
        return b"".join(signed([with_signature_shown(page, signature).encode()], signature, self._key)).decode()

    def _of(self, matches: Iterable[str]) -> tuple[Head, ...]:
        """The chain heads to sign.

        It is refused if a match grew while it was read, as the signature would name another history.
        """
        heads = tuple(self._heads[name] for name in matches)
        if grown := next((each.match for each in heads if self._ledger.length(each.match) != each.events), None):
            raise Refused(f"{grown} was added to during the export, so nothing was signed. Export it again")
        return heads
