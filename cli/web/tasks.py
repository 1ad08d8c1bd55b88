"""Long work, such as an import, which goes on while its page shows how far it is."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from secrets import token_hex

from msgspec.structs import replace

from ledger.errors import LedgerError, NotFound, Refused
from projections.desk.desk import Desk
from projections.desk.imports.uploads import Upload

# Each waiting task holds its upload in memory.
MOST_WAITING = 2
MOST_KEPT = 20
# Quick work is answered with its outcome, not with a progress bar.
PATIENCE_SECONDS = 2


class Task:
    def __init__(self, kind: str) -> None:
        self.id, self.kind, self.over = token_hex(8), kind, threading.Event()
        self.doing, self.done, self.total = "Waiting for other work to finish", 0, 0
        self.result: object = None
        self.problem = ""
        # What was only previewed, until somebody confirms it.
        self.pending: Upload | None = None

    @contextmanager
    def progress(self, doing: str) -> Iterator[Callable[[int, int], None]]:
        def report(done: int, total: int) -> None:
            self.doing, self.done, self.total = doing, done, total

        yield report


class Tasks:
    """Runs long tasks one at a time, which bounds the memory that they take."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._turn = desk, threading.Lock()
        self._tasks: dict[str, Task] = {}

    def start(self, kind: str, work: Callable[[Desk], object], pending: Upload | None = None) -> Task:
        known = list(self._tasks.values())
        if sum(not each.over.is_set() for each in known) > MOST_WAITING:
            raise Refused("the desk is busy with other uploads. Send this again when they are done")
        for old in known[:-MOST_KEPT]:
            self._tasks.pop(old.id, None)
        for old in [each for each in known if each.pending][:-MOST_WAITING] if pending else ():
            old.pending = None
        task = Task(kind)
        task.pending = pending
        self._tasks[task.id] = task
        # Each match is stored whole or not at all, so the server need not wait for this when it stops.
        threading.Thread(target=self._run, args=(task, work), daemon=True).start()
        task.over.wait(PATIENCE_SECONDS)
        return task

    def find(self, task: str) -> Task:
        if found := self._tasks.get(task):
            return found
        raise NotFound("that upload's report is no longer kept. What it stored is safe, and can be sent again")

    def _run(self, task: Task, work: Callable[[Desk], object]) -> None:
        with self._turn:
            task.doing = "Reading"
            try:
                task.result = work(replace(self._desk, progress=task.progress))
            except LedgerError as error:
                task.problem = str(error)
            except Exception:
                logging.getLogger(__name__).exception("an upload could not be finished")
                task.problem = "this could not be finished. The ledger is intact"
            finally:
                task.over.set()
