"""A card's move to a pile, before any redirection, and the destination that it really has."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.events.effects import Redirect
from ledger.events.words import Position, usual_position
from projections.model import wording
from projections.model.card import Card
from projections.model.verdicts import Reason
from projections.rules.abilities import Active


class Destination(Struct, frozen=True):
    to: str
    rule: str
    position: Position | None = None
    bound_for: str | None = None
    reason: Reason | None = None
    # Where another ability would take it. Which of them applies is an open point.
    others: tuple[str, ...] = ()
    # The pile that a Z/X Extra counts as entering first.
    via: str | None = None
    # Where it goes instead if it is a Z/X Extra, which its card list does not tell.
    or_to: str | None = None
    # Where an optional ability lets its player put it instead. It goes there only if the table says so.
    optional: tuple[str, ...] = ()


class PileMove(Struct, frozen=True):
    card: Card
    bound: str
    # The abilities that would take it elsewhere, its own first.
    redirects: Sequence[Active[Redirect]]
    # How many cards reach its Charge just before it, and which cards go at the same moment.
    arriving: int
    leaving: Collection[str]

    def instead(self, to: str, rule: str, why: str, position: Position | None = None) -> Destination:
        return Destination(to, rule, position, self.bound, Reason(self.card.arrived, why))

    def redirected(self, redirects: Sequence[Active[Redirect]], rule: str) -> Destination | None:
        if not redirects or (first := redirects[0]).ability.to == self.bound:
            return None
        to = first.ability.to
        why = first.reason(f"{first.whose(self.card)} {wording.takes_instead(to, self.bound)}")
        return Destination(to, rule, usual_position(to, first.ability.position), self.bound, why)

    def ending(self, where: Destination) -> Destination:
        others = (each.ability.to for each in self.redirects if each.ability.to != where.to)
        return replace(where, others=tuple(dict.fromkeys(others)))
