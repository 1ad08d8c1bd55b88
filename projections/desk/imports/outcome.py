"""The outcome of an import, for each file."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.messages import joined


class Imported(Struct, frozen=True):
    """What became of one file, or of one match in an export."""

    file: str
    outcome: Literal["stored", "extended", "known", "skipped", "failed"]
    match: str | None = None
    # How many events were added.
    events: int = 0
    # Why it failed or was skipped; otherwise, anything that the user should know.
    problem: str = ""
    # It came from an export, and so may hold judges' events.
    exported: bool = False


def noted(result: Imported, note: str) -> Imported:
    return replace(result, problem=joined(". ", result.problem, note))
