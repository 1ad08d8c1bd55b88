"""The base of the log judge's observers. Each has one job, handles the events that it names, and lasts one game."""

from typing import ClassVar

from msgspec import Struct

from projections.judges.notebook import Notebook
from projections.model.board import Board
from projections.model.handlers import Handlers, handlers


class Observer(Struct, eq=False):
    notes: Notebook

    BEFORE: ClassVar[Handlers]
    AFTER: ClassVar[Handlers]

    def __init_subclass__(cls) -> None:
        """A `_before_` method sees the board without its event, and an `_after_` method with it."""
        cls.BEFORE, cls.AFTER = handlers(cls, "_before_"), handlers(cls, "_after_")

    @property
    def board(self) -> Board:
        return self.notes.board

    def end_action(self) -> None:
        """Called when all events of one action have been seen."""
