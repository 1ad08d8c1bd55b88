"""What one running server has: its desk, its people and its address."""

from collections import deque
from collections.abc import Collection, Sequence
from urllib.parse import urlsplit

from msgspec.structs import replace

from cli.web.tasks import Tasks
from projections.desk.acts import Saved
from projections.desk.desk import Desk
from projections.desk.imports.upload_process import UploadProcesses
from projections.desk.people.invitations import People
from projections.desk.people.repeats import Once

WRONG_LINKS_A_MINUTE = 10
# A page that waits for the index holds one of the few threads. An upload has its own, and waits as a command does.
INDEX_SECONDS = 3


class Site:
    """The state of one running server.

    `address` is how other people reach it, and `hosts` are the names that it answers to.
    """

    def __init__(self, desk: Desk, people: People, address: str, hosts: Collection[str]) -> None:
        self.desk, self.people, self.address, self.hosts = replace(desk, patience=INDEX_SECONDS), people, address, hosts
        self.once, self.tasks, self.notes = Once(people), Tasks(desk), ActNotes()
        self.importer = UploadProcesses()

    @property
    def is_local(self) -> bool:
        return urlsplit(self.address).hostname in ("localhost", "127.0.0.1", "::1")


class ActNotes:
    """What the desk said of the latest acts, for the page that acknowledges each."""

    def __init__(self) -> None:
        self._said: deque[tuple[str, int, Sequence[str]]] = deque(maxlen=100)

    def keep(self, saved: Saved) -> None:
        self._said.append((saved.match, saved.first, saved.notes))

    def on(self, match: str, event: int | None) -> Sequence[str]:
        return next((notes for *act, notes in self._said.copy() if act == [match, event]), ())
