"""Selects the cards that an effect's steps apply to, and writes an event for each card that they miss."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events.abilities import Who
from ledger.events.words import FIELD
from projections.model import wording
from projections.model.card import Card
from projections.referee.names import name_of
from projections.referee.scribe import Scribe
from projections.rules.abilities import is_activated, unaffected
from projections.rules.who import Outlook
from projections.rules.ygo.chains import Link, is_lost, is_spent_by_resolving, was_turned_down
from projections.rules.ygo.moves import banned


class CardSelection:
    def __init__(self, scribe: Scribe, outlook: Outlook) -> None:
        self.scribe, self.board, self.outlook = scribe, scribe.board, outlook
        # The link that is resolving, the cards that it targets, and those that it has lost or could not target.
        self.link: Link | None = None
        self.targets: dict[str, Who] = {}
        self.lost: set[str] = set()

    def target(self, described: Who) -> list[Card]:
        # Whether a named card was a legal target is not checked, only whether it has ceased to be one.
        who = Who(described.cards) if described.cards else described
        for card in self._picked(who):
            self.targets[card.id] = described if self.outlook.fits(described, card) else who
            if banned(self.board, card, "target", self.outlook.player):
                self._lose(card, "forbidden")
        return [card for card in self.select(who) if card.id not in self.lost]

    def check_targets(self) -> None:
        """As its link begins to resolve, a target that has stayed must still fit its description."""
        since = self.link.since if self.link else None
        for key, who in self.targets.items():
            card = self.board.cards[key]
            if since and card.entered < since and not self.outlook.fits(who, card):
                self._lose(card, "changed")

    def select(self, who: Who, *, revives: bool = False) -> list[Card]:
        """Without the cards that the link has lost. One that `revives` can pick a card that has just left the field."""
        cards = [card for card in self._picked(who) if not self._spares_itself(card, who)]
        for key in who.cards if who.bounds else ():
            if self.board.cards[key] not in cards:
                self._lose(self.board.cards[key], "changed")
        if self.link and self.board.effect:
            for card in cards:
                targeted = card.id in self.targets
                named = bool(who.cards) and not who.zone and not (revives and card.came_from in FIELD)
                if (targeted or named) and is_lost(self.link, card, self.board.effect_event, targeted=targeted):
                    self._lose(card, "left")
        return [card for card in cards if not (card.id in self.lost and _by_name(who))]

    def _spares_itself(self, card: Card, who: Who) -> bool:
        named = _by_name(who) or "self" in who.words
        return card is self.outlook.source and not named and is_spent_by_resolving(card)

    def _lose(self, card: Card, why: Literal["left", "forbidden", "changed"]) -> None:
        if card.id not in self.lost:
            self.lost.add(card.id)
            self.scribe.write(ev.EffectMissed(card.id, why))

    def _picked(self, who: Who) -> list[Card]:
        """The strongest or weakest is one card, so a tie needs the player's pick."""
        named = who.cards if who.ranked_by else ()
        cards = self.outlook.select(replace(who, cards=()) if named else who)
        if len(cards) < 2 or not {"strongest", "weakest"} & set(who.words) or "all" in who.words:
            return cards
        picks = named or self.scribe.judge.progress.picks()
        if picked := [card for card in cards if card.id in picks]:
            return picked[:1]
        hint = f"Say which was picked, with a line under the effect such as: choose {cards[0].id}"
        raise Mistake(f"{wording.listing(map(name_of, cards))} are tied", hint)

    def affected(self, who: Who, *, revives: bool = False) -> list[Card]:
        """A cost is paid before the effect resolves, and no card is unaffected by that."""
        reached, board, source = [], self.board, self.outlook.source
        for card in self.select(who, revives=revives):
            if source and board.effect and unaffected(board, card, source, activated=is_activated(board, source)):
                self.scribe.write(ev.EffectMissed(card.id, "unaffected"))
            else:
                reached.append(card)
        return reached

    def fighters(self, who: Who) -> list[Card]:
        cards = self.affected(who)
        for card in cards:
            if who.cards and not card.can_battle:
                self.scribe.write(ev.EffectMissed(card.id, "absent"))
        return [card for card in cards if card.can_battle]

    def covered(self, who: Who) -> list[Card]:
        return self.select(who) if who.cards else self.outlook.select(who)

    def measured(self, who: Who) -> list[Card]:
        """A target that this effect has itself moved still counts."""
        if who == Who(words=("targeted",)) and self.targets:
            who = Who(tuple(self.targets))
        return self.in_sight(self.select(who) if _by_name(who) else self.outlook.select(who))

    def in_sight(self, cards: Sequence[Card]) -> list[Card]:
        """Without those that were turned face-down in answer to the link."""
        hidden = [card for card in cards if self.link and was_turned_down(self.link, card)]
        for card in hidden:
            self.scribe.write(ev.EffectMissed(card.id, "face-down"))
        return [card for card in cards if card not in hidden]


def _by_name(who: Who) -> bool:
    return bool(who.cards) or "targeted" in who.words
