"""What must be so."""

from typing import Literal

from ledger.events.effects.selectors import Amount, Node, Player, Selector, distinct
from ledger.events.effects.triggers import Trigger
from ledger.events.words import Phase


class Exists(Node, frozen=True, tag="exists"):
    cards: Selector


class Between(Node, frozen=True, tag="between"):
    amount: Amount
    least: Amount | None = None
    most: Amount | None = None


class TurnOf(Node, frozen=True, tag="turn-of"):
    player: Player


class During(Node, frozen=True, tag="during"):
    time: Phase | Literal["main-1", "main-2", "damage-step", "damage-calculation"]


class Earlier(Node, frozen=True, tag="earlier"):
    """It has happened, as in "if a monster was destroyed this turn"."""

    trigger: Trigger
    within: Literal["turn", "last-turn", "duel"] = "turn"
    times: int = 1


class Done(Node, frozen=True, tag="done"):
    """The earlier step with this name did what it says."""

    name: str


class PlayerIs(Node, frozen=True, tag="player-is"):
    """Your Z/X Player card has these words in its name."""

    name: str


class Question(Node, frozen=True, tag="question"):
    """Something that no board shows, and that a line of the log can answer."""

    words: str


class Every(Node, frozen=True, tag="every"):
    parts: "tuple[Condition, ...]"


class Some(Node, frozen=True, tag="some"):
    parts: "tuple[Condition, ...]"


class NotSo(Node, frozen=True, tag="not-so"):
    part: "Condition"


class UnknownCondition(Node, frozen=True, tag="unknown-condition"):
    words: str = ""


Condition = (
    Exists | Between | TurnOf | During | Earlier | Done | PlayerIs | Question | Every | Some | NotSo | UnknownCondition
)


def every(*parts: Condition | None) -> Condition | None:
    """None always holds."""
    given = distinct(each for part in parts if part for each in (part.parts if type(part) is Every else (part,)))
    return Every(given) if len(given) > 1 else next(iter(given), None)


def opposite(condition: Condition) -> Condition:
    return condition.part if type(condition) is NotSo else NotSo(condition)
