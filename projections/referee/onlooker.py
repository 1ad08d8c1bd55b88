"""Lets a floor call see each effect as it is activated, and each choice that a statement leaves open."""

from collections.abc import Sequence
from typing import Protocol

from ledger.events import effects as fx
from ledger.events import statements as st
from projections.judges.log.hearing import Hearing
from projections.model.card import Card
from projections.rules.outlook import Outlook


class Onlooker(Protocol):
    """The board moves on after each call, so an onlooker takes what it needs at once."""

    def only_looks(self, use: st.Use) -> bool:
        """Whether the statement only marks a moment, and is not to be played."""

    def activating(self, use: st.Use, hearings: Sequence[Hearing]) -> None: ...

    def picking(self, use: st.Use, outlook: Outlook, step: fx.AnyStep, choice: fx.Choice) -> None: ...

    def sharing(self, use: st.Use, cards: Sequence[Card], whole: int) -> None: ...

    def deciding(self, use: st.Use, outlook: Outlook, step: fx.May, nth: int) -> None: ...

    def branching(self, use: st.Use, options: dict[int, fx.Effect]) -> None: ...
