"""Keeps each state of an unsaved floor call under a short address, which names no card.

A state never changes. So a reload, Back, a double tap and a second judge each find just what the address stood for.
"""

from hashlib import sha256

import msgspec
from msgspec import Struct

from ledger.errors import NotFound
from projections.desk.floor.situation import Situation
from projections.desk.people.invitations import People, time_in
from projections.desk.people.repeats import KEPT_HOURS

_GONE = f"there is no such floor call. One that is not saved is kept for {KEPT_HOURS // 24} days"


class Draft(Struct, frozen=True):
    situation: Situation
    # The address of the state before it.
    before: str = ""


class Drafts:
    def __init__(self, people: People) -> None:
        self._access = people.access

    def keep(self, draft: Draft) -> str:
        value = msgspec.json.encode(draft)
        address = sha256(value).hexdigest()[:20]
        self._remember(f"floor {address}", value.decode())
        return address

    def find(self, address: str) -> Draft:
        try:
            return msgspec.json.decode(self._recall(f"floor {address}") if address.isalnum() else "", type=Draft)
        except msgspec.DecodeError:
            raise NotFound(_GONE) from None

    def note_saved(self, situation: Situation, match: str) -> None:
        self._remember(f"floor saved {situation.key}", match)

    def saved_to(self, situation: Situation) -> str:
        """The match that a version of this call was last saved to, if one was."""
        return self._recall(f"floor saved {situation.key}")

    def _remember(self, key: str, value: str) -> None:
        statement = "INSERT INTO {memos} VALUES (:key, :value, :now) ON CONFLICT (key) DO UPDATE SET value = :value"
        self._access.run(statement, key=key, value=value, now=time_in(0))

    def _recall(self, key: str) -> str:
        rows = self._access.run("SELECT value FROM {memos} WHERE key = :key", key=key)
        return str(rows[0][0]) if rows else ""
