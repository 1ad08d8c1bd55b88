"""The same work for many stored matches, on as many cores as asked."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TypeVar

from ledger.store.ledger import Ledger
from ledger.system.worker_pool import WORTH_WORKERS, in_order

R = TypeVar("R")


def each_match(
    ledger: Ledger, work: Callable[[Ledger, str], R], ids: Sequence[str], *, jobs: int, batch: int
) -> Iterator[R]:
    """Yields the result of `work` for each match, in order.

    Workers get matches in batches, as one is too little work to send.
    """
    batches = [ids[start : start + batch] for start in range(0, len(ids), batch)]
    if jobs <= 1 or len(batches) < WORTH_WORKERS:
        return (work(ledger, name) for name in ids)
    return chain.from_iterable(in_order(partial(_in_a_worker, ledger.location, work), batches, jobs))


def _in_a_worker(location: str, work: Callable[[Ledger, str], R], ids: Sequence[str]) -> list[R]:
    with Ledger(location) as ledger:
        return [work(ledger, name) for name in ids]
