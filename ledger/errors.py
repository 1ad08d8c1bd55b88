"""Every refusal that a user can meet. Anything else is a bug.

A refusal knows no flag and no form. It is made of the parts of a `Message`, which each front end words for itself:
`Refused("give it another id", Needs("as_id"))`.
"""

from collections.abc import Iterable

from msgspec import Struct

from ledger.messages import Message, joined


class LedgerError(Exception):
    """A refusal whose text is meant for the user."""

    def __str__(self) -> str:
        """It is a `Message`, so `str(error)` keeps the parts."""
        return Message(*self.args)


class Problem(Struct, frozen=True):
    """One thing wrong with an input: the file, the place in it, the cause and a way out."""

    file: str
    place: str
    cause: str
    suggestion: str = ""

    def __str__(self) -> str:
        where = joined(", ", self.file, self.place)
        return joined(": ", where, joined(". ", self.cause, self.suggestion))


class Missing(Problem, frozen=True):
    """A line that the input lacks, which whoever is still typing may yet give."""


class BadInput(LedgerError):
    """An input that cannot be read, with all of its problems."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return joined("\n", *map(str, self.problems))


def bad_input(file: str, place: str, cause: str, suggestion: str = "") -> BadInput:
    return BadInput([Problem(file, place, cause, suggestion)])


class Mistake(Exception):
    """A line that cannot be read or played: the cause, and a suggestion. The caller adds the file and the line."""

    def __init__(self, cause: str, suggestion: str = "") -> None:
        super().__init__(cause, suggestion)
        self.cause, self.suggestion = cause, suggestion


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
