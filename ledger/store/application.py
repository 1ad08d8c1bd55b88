"""The eventsourcing Application, and what it asks of a database."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType
from msgspec import Struct

from ledger.errors import StoreError
from ledger.proof.chain import HASH_BYTES, Sealed
from ledger.version import FORMAT

# The topic of every event but a match's first, whose topic is its source's hash. A unique index on those
# stops two writers from storing one file twice.
TOPIC = "entry"


class StoredRow(Struct, frozen=True, gc=False):
    """A sealed event in its match, in the shape that eventsourcing stores."""

    originator_id: str
    topic: str
    sealed: Sealed


class SealedMapper(Mapper[str]):
    """Maps sealed events to rows and back.

    The stock mapper imports whatever class a topic names, which is not safe for other people's ledgers.
    """

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        sealed = domain_event.sealed
        return StoredEvent(domain_event.originator_id, sealed.number, domain_event.topic, sealed.hash + sealed.payload)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        state = as_bytes(stored_event.state)
        sealed = Sealed(stored_event.originator_version, state[:HASH_BYTES], state[HASH_BYTES:])
        return StoredRow(str(stored_event.originator_id), stored_event.topic, sealed)


def as_bytes(state: object) -> bytes:
    """A stored value as bytes.

    A row that was edited by hand may hold text or nothing. It must fail verification, not crash it.
    """
    return bytes(state) if isinstance(state, bytes | memoryview) else str(state).encode()


def check_format(label: str, version: int) -> None:
    if version > FORMAT:
        raise StoreError(f"{label}: this ledger has format {version}, from a newer matchledger. Please upgrade")


class Queries(Struct, frozen=True):
    """What the ledger asks beyond eventsourcing's own, in one database's SQL."""

    ids: str
    heads: str
    sources: str
    match_from_source: str
    # One row: how many events a stream has, its chain head, and its payloads in order, one to a line.
    stream: str
    matches_changed: str


class Backend(Application[str], ABC):
    """The Application on one kind of database, for which it also constructs the recorder."""

    # Where it is, fit to print: never with a password.
    label: str
    queries: Queries

    def __init__(self, env: EnvType) -> None:
        super().__init__({"ORIGINATOR_ID_TYPE": "text", "CREATE_TABLE": "no", **env})

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The process's own variables are left out: they would override the ledger that the user named.
        return Environment(name, dict(env or {}))

    def construct_mapper(self) -> Mapper[str]:
        return SealedMapper(JSONTranscoder())

    @abstractmethod
    def rows(self, query: str, parameters: dict[str, Any]) -> Sequence[Sequence[Any]]: ...

    @abstractmethod
    def generation(self) -> str: ...

    @contextmanager
    def steady(self) -> Iterator[None]:
        """Refuses what was read in the block, if a writer could have changed it halfway."""
        yield

    @abstractmethod
    def explain(self, error: Exception) -> str:
        """A failure of the database, in the user's words."""
