"""A published answer, held against the log of its causes and against a twin with one cause changed."""

from dataclasses import dataclass, field
from pathlib import Path

from tests.projections.rules.playing import Played

FOLDER = Path(__file__).parent


@dataclass
class Answer:
    # Each destruction, in order, as "CARD BY SOURCES... TO", with semicolons between them.
    fates: str = ""
    life: tuple | None = None
    at: dict = field(default_factory=dict)
    damage: dict = field(default_factory=dict)
    power: dict = field(default_factory=dict)
    # The words after `because` of a trigger that may now be used, and of one that may not.
    allows: str = ""
    forbids: str = ""

    def check(self, played):
        played.gives(*filter(None, self.fates.split("; ")))
        assert self.life in (None, played.life)
        assert {card: played.at(card) for card in self.at} == self.at
        assert {card: played.cards[card].damage for card in self.damage} == self.damage
        assert {card: played.cards[card].figure("power") for card in self.power} == self.power
        for trigger, errors in ((self.allows, []), (self.forbids, ["wrong-trigger"])):
            if trigger:
                assert played.then(f"effect {trigger.split()[0]} because {trigger}").errors == errors


@dataclass
class Case:
    id: str
    answer: Answer
    # The twin: some text of the log, and what it becomes.
    change: tuple[str, str]
    twin: Answer

    def __str__(self):
        return self.id

    def check(self):
        assert self.answer != self.twin
        played = play(self.id)
        self.answer.check(played)
        self.twin.check(played.but(*self.change))


def log_of(case):
    (path,) = FOLDER.glob(f"{case.lower()}-*.match")
    return path.read_text(encoding="utf-8")


def play(case):
    return Played(log_of(case))
