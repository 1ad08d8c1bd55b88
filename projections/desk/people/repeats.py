"""A form or request that is sent twice is carried out once."""

import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from ledger.errors import Conflict, LedgerError, StoreError
from projections.desk.people.invitations import People, hashed, time_in

KEPT_HOURS = 7 * 24


class Once:
    def __init__(self, people: People) -> None:
        self._access, self._guard = people.access, threading.Lock()
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._access.run("DELETE FROM {memos} WHERE made > '' AND made < :then", then=time_in(-KEPT_HOURS))

    def do(self, sent: str, work: Callable[[], str]) -> str:
        """Gives the answer of `work`, or the one that it gave when the same was `sent` before.

        The answer is stored, so it must hold no token. Work that was refused can be sent again.
        """
        key = hashed(sent)
        with self._guard:
            turn = self._turns.setdefault(key, threading.Semaphore())
        with turn:
            claim = "INSERT INTO {memos} VALUES (:key, '', :now) ON CONFLICT DO NOTHING RETURNING 1"
            if not self._access.run(claim, key=key, now=time_in(0)):
                return self._earlier(key)
            try:
                answer = work()
            except LedgerError as error:
                # A database that failed may have stored it all the same.
                if not isinstance(error, StoreError):
                    self._access.run("DELETE FROM {memos} WHERE key = :key", key=key)
                raise
            self._access.run("UPDATE {memos} SET value = :answer WHERE key = :key", answer=answer, key=key)
            return answer

    def _earlier(self, key: str) -> str:
        rows = self._access.run("SELECT value FROM {memos} WHERE key = :key AND value > ''", key=key)
        if not rows:
            raise Conflict("this was sent before, and may have been saved. Look at the match before you send it again")
        return str(rows[0][0])
