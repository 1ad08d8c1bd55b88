"""What every use case is given: the `Desk` with its ledger, and the `Actor` who uses it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import cache
from typing import Literal, TypeVar, get_args

from msgspec import Struct

from ledger.errors import NotAllowed, Refused
from ledger.events.words import Role
from ledger.messages import Needs
from ledger.store import Ledger

T = TypeVar("T")
# Given what is being done, it gives a function to call with how many are done, of how many.
ProgressReporter = Callable[[str], AbstractContextManager[Callable[[int, int], None]]]


def silently(_doing: str) -> AbstractContextManager[Callable[[int, int], None]]:
    return nullcontext(lambda _done, _total: None)


class Actor(Struct, frozen=True):
    """Who acts. A player's `name` is their whole name, or their account, in their matches."""

    name: str
    role: Literal[Role, "player"] = "floor-judge"
    # When their link was made, if they came by one.
    invited: str = ""

    def __post_init__(self) -> None:
        if self.role not in (roles := (*get_args(Role), "player")):
            raise Refused(f"there is no role {self.role!r}. The roles are {', '.join(roles)}")

    def as_judge(self, to_do: str) -> Role:
        if self.role not in ("floor-judge", "head-judge"):
            raise NotAllowed(f"only a judge can {to_do}")
        return self.role

    def as_head_judge(self, to_do: str) -> Role:
        if self.role != "head-judge":
            raise NotAllowed(f"only the head judge can {to_do}. Act as the head judge", Needs("role"))
        return self.role


class Desk(Struct, frozen=True):
    """A ledger and its source of cards. It keeps no state, so threads can share it."""

    # A function opens the ledger only when needed, since work on files alone needs none.
    store: Ledger | Callable[[], Ledger]
    cards: Sequence[str | os.PathLike[str]] = ()
    jobs: int = 1
    progress: ProgressReporter = silently
    # How many seconds a locked index is waited for, if not as long as a locked ledger.
    patience: float | None = None

    @property
    def ledger(self) -> Ledger:
        return self.store if isinstance(self.store, Ledger) else self.store()

    def has(self, match: str) -> bool:
        return bool(self.ledger.length(match))

    def counting(self, doing: str, items: Iterable[T], total: int) -> Iterator[T]:
        """The items, with the progress shown as each is done."""
        with self.progress(doing) as report:
            for done, item in enumerate(items, 1):
                yield item
                report(done, total)


@contextmanager
def opened_when_needed(location: str, *, write: bool, create: bool) -> Iterator[Callable[[], Ledger]]:
    with ExitStack() as stack:
        yield cache(lambda: stack.enter_context(Ledger(location, write=write, create=create)))
