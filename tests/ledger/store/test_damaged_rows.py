"""A match is fetched as one text. A damaged row must still be named, and never shift or hide its neighbours."""

import pytest

from ledger.errors import DamagedMatch
from ledger.proof import chain
from ledger.store import Ledger
from tests.ledger.store.matches import add, note
from tests.stores import tamper

(NOTE,) = chain.encode([note()])


@pytest.mark.parametrize("number", [2, 4])
@pytest.mark.parametrize("payload", [b"", b"\n", NOTE[:30], NOTE + NOTE, b"\0" + NOTE, NOTE.replace(b"hello", b"\xff")])
def test_a_row_that_is_not_one_event_is_named(db, number, payload):
    with Ledger(db, write=True) as ledger:
        add(ledger, "first", notes=3)
    state = (bytes(chain.HASH_BYTES) + payload).hex()
    table, value = ("matchledger.stored_events", f"'\\x{state}'") if "://" in db else ("stored_events", f"x'{state}'")
    tamper(db, f"UPDATE {table} SET state = {value} WHERE originator_version = {number}")
    with Ledger(db) as ledger, pytest.raises(DamagedMatch, match=f"event {number} cannot be read"):
        ledger.read("first")
