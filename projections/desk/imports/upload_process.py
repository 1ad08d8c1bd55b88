"""An upload's import in a process of its own, since among a server's threads it would wait behind every request."""

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

from ledger.errors import Refused
from ledger.store import Ledger
from ledger.system.worker import Worker, ctrl_c_held
from projections.desk.desk import Actor, Desk
from projections.desk.imports.importer import Intake
from projections.desk.imports.uploads import Upload, import_upload

# What is being done, and how many are done, of how many.
_Tell = Callable[[str, int, int], None]


class UploadProcesses:
    """Each upload gets a new process, which gives all its memory back when it ends."""

    def __init__(self) -> None:
        self._running: set[Worker] = set()
        self._lock, self._is_closed = threading.Lock(), False

    def import_upload(self, desk: Desk, actor: Actor, upload: Upload) -> Intake:
        def tell(doing: str, done: int, total: int) -> None:
            with desk.progress(doing) as report:
                report(done, total)

        try:
            worker = self._start(partial(_in_a_worker, desk.ledger.location, desk.cards, actor))
        except OSError:
            # Some containers allow few processes, or none.
            return import_upload(desk, actor, upload)
        try:
            intake: Intake = worker.do(upload, tell)
            return intake
        finally:
            worker.kill()
            worker.close()
            with self._lock:
                self._running.remove(worker)

    def _start(self, work: Callable[[Upload, _Tell], Intake]) -> Worker:
        with self._lock, ctrl_c_held():
            if self._is_closed:
                raise Refused("the desk has stopped, so nothing was stored. Send this again")
            self._running.add(worker := Worker(work))
            return worker

    def close(self) -> None:
        """Ends any import at once. Each match is stored whole or not at all."""
        with self._lock:
            self._is_closed = True
            for worker in self._running:
                worker.kill()


def _in_a_worker(
    location: str, cards: Sequence[str | os.PathLike[str]], actor: Actor, upload: Upload, tell: _Tell
) -> Intake:
    with Ledger(location, write=True, create=False) as ledger:
        desk = Desk(ledger, cards, progress=lambda doing: nullcontext(partial(tell, doing)))
        return import_upload(desk, actor, upload)
