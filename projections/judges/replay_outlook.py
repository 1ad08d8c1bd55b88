"""The evaluator, told what a replay knows of a card and what it leaves open."""

from collections.abc import Callable

from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.effects import Selector
from projections.judges.replay_text import CardText
from projections.model.card import Card
from projections.rules.outlook import Outlook, Truth, maybe

_IN_A_BATTLE = ("attacking", "attacked", "battling")
# A replay gives no Link Arrows, and does not say with what or by what a monster was Summoned.
_UNRECORDED = ("linked-from", "pointing-to", "co-linked-with", "made-from", "used-for", "summoned-by")


class ReplayOutlook(Outlook, frozen=True, kw_only=True):
    text: Callable[[Card], CardText]
    # Whether the first card has a hold on the second.
    has_chosen: Callable[[Card, Card], bool]
    # An engine shows figures and counters as they are, and its judge may look at hidden cards.
    by_engine: bool

    def allows(self, cards: Selector, card: Card) -> bool:
        """Whether nothing that is known rules the card out."""
        return self.includes(cards, card) is not False

    def fits(self, cards: Selector, card: Card) -> Truth:
        match cards:
            case fx.AllOf() | fx.Side() | fx.In():
                pass
            case fx.OfKind() if card.face_down and not self.by_engine and cards.kind != "monster":
                # What a hidden card is must make no difference to anything that its opponent can see.
                return False if card.is_monster and cards.kind != "token" else None
            case fx.Measure() if not (self.by_engine and cards.gauge in ("atk", "def", "materials", "counters")):
                return None
            case fx.Shares() | fx.Mentions() | fx.CameFrom():
                return None
            case fx.Extreme():
                return maybe(self.fits(cards.among, card))
            case fx.Status() if not self.board.battle or cards.status not in _IN_A_BATTLE:
                return None
            case fx.Related() if cards.relation in _UNRECORDED and card.is_monster:
                return None
            case fx.Related("held-by" | "equipped-with", fx.This()) if self.source:
                return self.has_chosen(self.source, card)
            case fx.Related() if not self.by_engine and cards.relation in ("equipped-with", "equipped-to"):
                return None
        return super().fits(cards, card)

    def has_trait(self, card: Card, trait: fx.Tagged | fx.Named | fx.Archetype | fx.Mentions) -> Truth:
        if card.face_down and not self.by_engine:
            return None
        text = self.text(card)
        if isinstance(trait, fx.Tagged):
            known = replace(card, own_tags=text.tags)
            return super().has_trait(known, replace(trait, original=False)) if text.tags else None
        if not card.printed.name:
            return None
        names = tuple(part.node for part in text.parts("renames", activated=False) if isinstance(part.node, fx.KnownAs))
        return super().has_trait(card, trait) or bool(
            names and super().has_trait(replace(card, abilities=names), trait)
        )
