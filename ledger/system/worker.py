"""A process that does one kind of work, an item at a time, over two pipes of its own.

ProcessPoolExecutor shares one pipe among its workers, and waits for ever for the rest of an answer that a killed worker
had begun. Here, whichever side dies, the other finds its pipe closed.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from ledger.errors import LedgerError


class Worker:
    """A `modest` one lets other processes go first."""

    def __init__(self, work: Callable[..., Any], *, modest: bool = False) -> None:
        # A fork saves the imports, but it is unsafe on macOS, and beside other threads, whose locks it would copy.
        self._afresh: subprocess.Popen[bytes] | None = None
        if sys.platform == "linux" and threading.active_count() == 1:
            self._fork()
        else:
            self._start_afresh()
        # It goes with the first item, and is kept for the worker's life, so that what it opens is opened once.
        self._unsent = [(work, modest)]

    def _fork(self) -> None:
        (their_items, items), (answers, their_answers) = os.pipe(), os.pipe()
        self._process = os.fork()
        if not self._process:
            try:
                os.close(items)
                os.close(answers)
                _serve(os.fdopen(their_items, "rb"), os.fdopen(their_answers, "wb"))
            finally:
                os._exit(0)
        os.close(their_items)
        os.close(their_answers)
        self._items: IO[bytes] = os.fdopen(items, "wb")
        self._answers: IO[bytes] = os.fdopen(answers, "rb")

    def _start_afresh(self) -> None:
        """Starts a new interpreter. multiprocessing is not used, as it would run the user's own script again."""
        self._afresh = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            # On Windows, this keeps Ctrl-C from it.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._afresh.stdin and self._afresh.stdout
        self._items, self._answers = self._afresh.stdin, self._afresh.stdout

    def do(self, item: object, hear: Callable[..., None] | None = None) -> Any:
        """With `hear`, the work gets a second argument: a function whose calls are passed on to `hear`."""
        try:
            for message in (*self._unsent, (item, hear is not None)):
                _send(message, self._items)
            self._unsent.clear()
            # News is a list, and the answer is a pair.
            while isinstance(answer := pickle.load(self._answers), list) and hear:
                hear(*answer)
            result, error = answer
        except (OSError, EOFError, pickle.UnpicklingError):
            raise LedgerError("a worker process was stopped. What is stored is intact; run this again") from None
        if error:
            raise error
        return result

    def kill(self) -> None:
        if self._afresh:
            self._afresh.kill()
            self._afresh.wait()
        else:
            os.kill(self._process, signal.SIGKILL)
            os.waitpid(self._process, 0)

    def close(self) -> None:
        self._answers.close()
        with suppress(OSError):
            self._items.close()


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Blocks Ctrl-C meanwhile. A worker that starts now inherits the block, so only the parent reports Ctrl-C."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def _serve(items: IO[bytes], answers: IO[bytes]) -> None:
    def tell(*news: object) -> None:
        _send([*news], answers)

    with suppress(EOFError, OSError, pickle.UnpicklingError):
        work, modest = pickle.load(items)
        if modest and hasattr(os, "nice"):
            os.nice(5)
        while True:
            item, is_heard = pickle.load(items)
            try:
                _send((work(item, tell) if is_heard else work(item), None), answers)
            except Exception as error:
                error.add_note(traceback.format_exc())
                _send((None, error), answers)
    # The parent is gone, and there is nobody to flush anything to.
    os._exit(0)


if __name__ == "__main__":
    _serve(sys.stdin.buffer, sys.stdout.buffer)
