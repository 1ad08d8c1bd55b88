"""What the referee is asked to play. A log's reader and a form both make these, and they are never stored."""

from msgspec import Struct

from ledger.events import statements as st
from ledger.events.cards import CardDeclared, Equipped
from ledger.events.claims import Claimed, DamageClaimed, Saw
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


Fact = CardDeclared | CardDescribed | Equipped | Saw | MatchFiled


class Action(Struct):
    """A statement for the referee, or facts that need none. With neither, its remarks are on the action above.

    With both, the facts are cards that its remarks name, and are declared after the play.
    """

    line: int
    statement: st.AnyStatement | None = None
    facts: tuple[Fact, ...] = ()
    remarks: tuple[Remark, ...] = ()


def negations_in(effect: st.Effect | st.Chain) -> list[st.Negate]:
    links = effect.links if isinstance(effect, st.Chain) else (effect,)
    return [step for link in links for step in link.steps if isinstance(step, st.Negate)]
