"""The questions that a sheet leaves for the organiser, and the answers that were given."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec import Struct

from projections.tournaments.draft import digest

K = TypeVar("K")
MOST_AT_ONCE = 20
# The answer that says of every replay which is still asked about that it is not from the sheet.
NONE = "none"


class Option(Struct, frozen=True):
    # What to send back. It is the same each time that this is asked.
    answer: str
    text: str


class Question(Struct, frozen=True):
    text: str
    options: list[Option]
    # The matches that it is about, in words.
    about: list[str] = []
    # It asks where a replay was played, so `NONE` answers it too.
    is_about_a_table: bool = False

    @property
    def choices(self) -> list[tuple[str, str]]:
        return [(option.answer, option.text) for option in self.options]


class Answers:
    def __init__(self, given: Iterable[str] = ()) -> None:
        self.given = set(given)
        self.open: list[Question] = []

    @property
    def enough(self) -> bool:
        """Whether enough questions are open. Further ones wait, since the answers may settle them."""
        return len(self.open) >= MOST_AT_ONCE

    def ask(self, subject: object, text: str, options: Mapping[K, str], *, nowhere: K | None = None) -> K | None:
        """The key of the option that was chosen, or None while the question is open. `NONE` chooses `nowhere`."""
        answers = {digest(subject, key)[:8]: key for key in options}
        if nowhere and NONE in self.given and self.given.isdisjoint(answers):
            return nowhere
        offered = [Option(answer, options[key]) for answer, key in answers.items()]
        chosen = self.choose(Question(text, offered, is_about_a_table=bool(nowhere)))
        return answers[chosen] if chosen else None

    def choose(self, question: Question) -> str | None:
        chosen = next((option.answer for option in question.options if option.answer in self.given), None)
        if chosen is None and question not in self.open:
            self.open.append(question)
        return chosen
