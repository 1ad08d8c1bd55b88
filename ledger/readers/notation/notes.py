"""Gathers the mistakes of a whole file, so that they come all at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger.errors import Mistake, Problem
from ledger.readers.notation.lines import Line

# Past this many, the file is something else than a log with slips.
MOST_PROBLEMS = 100


class Notes:
    def __init__(self, file: str, problems: list[Problem]) -> None:
        self.file = file
        self.problems = problems

    def add(self, line: int, cause: str, suggestion: str = "") -> None:
        self.problems.append(Problem(self.file, f"line {line}", cause, suggestion))

    @contextmanager
    def on(self, line: Line, *, leaf: bool = False) -> Iterator[None]:
        """Notes a Mistake against this line and goes on. Nothing may stand under a `leaf`."""
        try:
            yield
        except Mistake as mistake:
            self.add(line.number, mistake.cause, mistake.suggestion)
            return
        if leaf and line.under:
            cause = f"it is indented under '{line.words[0].text}', which takes no lines"
            self.add(line.under[0].number, cause, "Indent it less")

    def in_order(self) -> list[Problem]:
        def line(problem: Problem) -> int:
            number = problem.place.removeprefix("line ")
            return int(number) if number.isdigit() and problem.file == self.file else 0

        problems = sorted(self.problems, key=line)
        if len(problems) > MOST_PROBLEMS:
            return [*problems[:MOST_PROBLEMS], Problem(self.file, "", "there are more problems than these")]
        return problems
