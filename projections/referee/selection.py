"""Which cards the steps of one effect reach. It writes down why they miss the others."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events.effects import Selector
from ledger.events.words import FIELD
from projections.model.card import Card
from projections.referee.scribe import Scribe
from projections.rules.abilities import is_activated, unaffected
from projections.rules.bans import banned
from projections.rules.outlook import Outlook
from projections.rules.ygo.chains import Link, is_lost, is_spent_by_resolving, was_turned_down


class CardSelection:
    def __init__(self, scribe: Scribe, outlook: Outlook) -> None:
        self.scribe, self.board, self.outlook = scribe, scribe.board, outlook
        # The link that is resolving, the cards that it targets, and those that it has lost or could not target.
        self.link: Link | None = None
        self.targets: dict[str, Selector] = {}
        self.lost: set[str] = set()
        # The step under way is one that a player is made to do.
        self.by_a_player = False

    @property
    def source(self) -> Card:
        if self.outlook.source is None:
            # The notation never states this, but somebody else's export can.
            raise Mistake("this step stands under no effect")
        return self.outlook.source

    def target(self, described: Selector) -> list[Card]:
        # Whether a named card was a legal target is not checked, only whether it has ceased to be one.
        cards = fx.Ids(ids) if (ids := fx.ids_in(described)) else described
        for card in self.outlook.select(cards):
            self.targets[card.id] = described if self.outlook.includes(described, card) else cards
            if banned(self.board, card, "target", self.outlook.player, self.outlook.source):
                self._lose(card, "forbidden")
        return [card for card in self.select(cards) if card.id not in self.lost]

    def check_targets(self) -> None:
        """As its link begins to resolve, a target that has stayed must still fit its description."""
        since = self.link.since if self.link else None
        for key, described in self.targets.items():
            card = self.board.cards[key]
            if since and card.entered < since and not self.outlook.includes(described, card):
                self._lose(card, "changed")

    def select(self, cards: Selector, *, revives: bool = False) -> list[Card]:
        """The cards meant, except those that the link has lost. `revives` allows one that has just left the field."""
        if isinstance(cards, fx.Whole):
            left = self.select(cards.cards)
            return left if len(left) == len(self.outlook.select(cards)) else []
        if isinstance(cards, fx.AnyOf) and fx.is_particular(cards):
            return list(dict.fromkeys(card for part in cards.parts for card in self.select(part, revives=revives)))
        particular, parts = fx.is_particular(cards), fx.terms(cards)
        found = [card for card in self.outlook.select(cards) if particular or not self._spares_itself(card)]
        named = [each for each in parts if isinstance(each, fx.Ids) or each == fx.Ref(fx.THAT)]
        meant = [card for each in parts if isinstance(each, fx.Ref) for card in self.outlook.select(each)]
        if self.link and self.board.effect:
            anywhere = named and not any(fx.find(fx.In, cards))
            for card in (*found, *meant):
                targeted = card.id in self.targets
                watched = targeted or (anywhere and not (revives and card.came_from in FIELD))
                if watched and is_lost(self.link, card, self.board.effect_event, targeted=targeted):
                    self._lose(card, "left")
        if fx.THIS in parts and self._has_lost_itself():
            self._lose(self.source, "left")
        measured = named and any(isinstance(each, fx.Measure) for each in parts)
        for card in self.outlook.select(named[0]) if measured else meant:
            if card not in found:
                self._lose(card, "changed")
        return [card for card in found if not (card.id in self.lost and particular)]

    def lacks_a_measure(self, step: fx.AnyStep) -> bool:
        """Whether it picks cards by the figure of a monster that has since gone, or been turned face-down."""
        link, began = self.link, self.board.effect_event
        if not (link and link.since and self.board.effect):
            return False
        totals = (total for each in fx.find(fx.Measure, step) for total in fx.find(fx.Total, each))
        cards = (card for each in totals if fx.is_particular(each.cards) for card in self.outlook.select(each.cards))
        return any(link.since < card.entered < began or was_turned_down(link, card) for card in cards)

    def _has_lost_itself(self) -> bool:
        """A printed effect does nothing to its own card once that has been moved in answer to it."""
        link, effect = self.link, self.board.effect
        return bool(
            link
            and link.since
            and effect
            and effect.printed
            and link.since < self.source.entered < self.board.effect_event
        )

    def _spares_itself(self, card: Card) -> bool:
        return card is self.outlook.source and is_spent_by_resolving(card)

    def _lose(self, card: Card, why: Literal["left", "forbidden", "changed"]) -> None:
        if card.id not in self.lost:
            self.lost.add(card.id)
            self.scribe.write(ev.EffectMissed(card.id, why))

    def affected(self, cards: Selector, *, revives: bool = False) -> list[Card]:
        """The cards that are not unaffected by this effect. Being unaffected does not stop a cost."""
        reached, board = [], self.board
        source = self.outlook.source if board.effect and not self.by_a_player else None
        for card in self.select(cards, revives=revives):
            if source and unaffected(board, card, source, activated=is_activated(board, source)):
                self.scribe.write(ev.EffectMissed(card.id, "unaffected"))
            else:
                reached.append(card)
        return reached

    def fighters(self, cards: Selector) -> list[Card]:
        found = self.affected(cards)
        for card in found:
            if fx.is_particular(cards) and not card.can_battle:
                self.scribe.write(ev.EffectMissed(card.id, "absent"))
        return [card for card in found if card.can_battle]

    def in_sight(self, cards: Sequence[Card]) -> list[Card]:
        """These cards, except those that were turned face-down in answer to the link."""
        hidden = [card for card in cards if self.link and was_turned_down(self.link, card)]
        for card in hidden:
            self.scribe.write(ev.EffectMissed(card.id, "face-down"))
        return [card for card in cards if card not in hidden]

    def number(self, amount: fx.Amount, subject: Card | None = None) -> int:
        """A figure is read only off cards that the link still has. A target that it has itself moved still counts."""

        def measured(part: object) -> object:
            if not isinstance(part, fx.Total) or part.cards == fx.Subject():
                return part
            cards = fx.Ids(tuple(self.targets)) if part.cards == fx.Status("targeted") and self.targets else part.cards
            found = self.select(cards) if fx.is_particular(cards) else self.outlook.select(cards)
            return replace(part, cards=fx.Ids(tuple(card.id for card in self.in_sight(found))))

        outlook = self.outlook.about(subject) if subject else self.outlook
        return outlook.number(fx.changed(amount, measured)) or 0

    def seat(self, player: fx.Player | None) -> int | None:
        return None if player is None else next(iter(self.outlook.seats(player)), None)
