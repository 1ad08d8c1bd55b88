"""Work on all cores, with results in order and a bound on what waits in memory."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from ledger.system.worker import Worker, ctrl_c_held

A = TypeVar("A")
B = TypeVar("B")

# Starting workers costs about as much as this many items.
WORTH_WORKERS = 8
MOST_WORKERS = 60


def in_order(work: Callable[[A], B], items: Sequence[A], jobs: int) -> Iterator[B]:
    """Yields the result of `work` for each item, in order. `work`, its items and its results must be picklable."""
    jobs = min(jobs, len(items), MOST_WORKERS) if jobs > 1 and len(items) >= WORTH_WORKERS else 0
    idle: SimpleQueue[Worker] = SimpleQueue()

    def do(item: A) -> Any:
        worker = idle.get()
        try:
            return worker.do(item)
        finally:
            idle.put(worker)

    # At the end the workers are killed, which frees the threads that wait for them, and then the pipes are closed.
    with ExitStack() as pipes, ThreadPoolExecutor(jobs or 1) as threads, ExitStack() as processes:
        # Some containers allow few processes, or none.
        with ctrl_c_held(), suppress(OSError):
            for _ in range(jobs):
                # The parent alone stores or prints the results, so it must not wait behind its own workers.
                idle.put(worker := Worker(work, modest=True))
                pipes.callback(worker.close)
                processes.callback(worker.kill)
        if idle.empty():
            yield from map(work, items)
            return
        waiting: deque[Future[B]] = deque()
        for item in items:
            waiting.append(threads.submit(do, item))
            if len(waiting) > 4 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
