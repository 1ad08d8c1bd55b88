"""Every refusal that a user can meet. Anything else is a bug.

A refusal, problem or note knows no flag. It says in plain words what it needs, and names the use case's argument in
backticks, perhaps with a value: "Give it another id (`as_id`)", "Choose csv (`format csv`)". The command line prints
the flag in that place, and a form can mark its field. Being text, it survives quoting and a trip to a worker.
"""

import re
from collections.abc import Iterable

from msgspec import Struct

ARGUMENT = re.compile(r"`([a-z][a-z0-9_]*)((?: [\w-]+)?)`")


class LedgerError(Exception):
    """A refusal whose text is meant for the user."""


class Problem(Struct, frozen=True):
    """One thing wrong with an input: the file, the place in it, the cause and a way out."""

    file: str
    place: str
    cause: str
    suggestion: str = ""

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.file, self.place) if part)
        said = f"{self.cause}. {self.suggestion}" if self.suggestion else self.cause
        return f"{where}: {said}" if where else said


class Missing(Problem, frozen=True):
    """A line that the input lacks, which whoever is still typing may yet give."""


class BadInput(LedgerError):
    """An input that cannot be read, with all of its problems."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def bad_input(file: str, place: str, cause: str, suggestion: str = "") -> BadInput:
    return BadInput([Problem(file, place, cause, suggestion)])


class UnknownKind(LedgerError):
    """A file that is none of the formats that we read."""


class NotFound(LedgerError):
    """No such ledger, match, card, event or dispute."""


class Conflict(LedgerError):
    """Somebody else appended first. Nothing was stored."""


class Refused(LedgerError):
    """A step that policy or the record does not allow now."""


class NotAllowed(Refused):
    """A step that is not for this role, or not for this player."""


class StoreError(LedgerError):
    """The database cannot be read or written."""


class DamagedMatch(StoreError):
    """One stored match cannot be read or added to. The others can."""
