"""What the referee is asked to play. A log's reader and a form both make these, and they are never stored."""

from collections.abc import Callable

from msgspec import Struct

from ledger.events import statements as st
from ledger.events.cards import (
    Answered,
    CardDeclared,
    CardReread,
    CountersChanged,
    EffectsNegated,
    Equipped,
    ModifierStarted,
    PilesListed,
)
from ledger.events.claims import Claimed, DamageClaimed, Saw
from ledger.events.effects import Negate, find, ids_in
from ledger.events.match import MatchFiled
from ledger.events.play import Chosen
from ledger.events.printing import CardDescribed

# A card is declared in one of these where the log leaves its zone to the referee, who knows which are free.
A_MONSTER_ZONE, A_SPELL_ZONE, A_PENDULUM_ZONE = "a-monster-zone", "a-spell-zone", "a-pendulum-zone"


class Remark(Struct, frozen=True):
    """What the table chose or ruled about an action."""

    line: int
    event: Chosen | Claimed | DamageClaimed

    @property
    def cards(self) -> tuple[str, ...]:
        """The cards that it names."""
        event = self.event
        if isinstance(event, Claimed):
            return (event.call.card, *event.call.sources)
        named = (*event.cards, event.saves) if isinstance(event, Chosen) else (event.card,)
        return tuple(filter(None, named))


# How a floor call finds the board, where nobody says how that came about.
BoardFact = PilesListed | ModifierStarted | CountersChanged | EffectsNegated
Fact = Answered | CardDeclared | CardReread | CardDescribed | Equipped | Saw | MatchFiled | BoardFact


class Action(Struct):
    """A statement for the referee, or facts that need none. With neither, its remarks are on the action above.

    With both, the facts are cards that its remarks name, and are declared after the play.
    """

    line: int
    statement: st.AnyStatement | None = None
    facts: tuple[Fact, ...] = ()
    remarks: tuple[Remark, ...] = ()


# A card, and what of it is negated.
Negation = tuple[str, str]


def negations_in(stated: st.Use | st.Chain, cards: Callable[[str], CardDeclared]) -> list[Negation]:
    """What these effects are said to negate."""
    found: list[Negation] = []
    for use in stated.links if isinstance(stated, st.Chain) else (stated,):
        effects = cards(use.card).effects if use.printed == "effect" and use.chosen else use.effect
        for step in find(Negate, effects):
            found += [(card, step.what) for card in ids_in(step.cards) or use.chosen]
    return found
