"""Lists the effects that have been activated, and meets the triggers that wait for one."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.judges.log.watches import Watches, printed_effect
from projections.model.card import Card
from projections.rules.activation import ActivatedEffect
from projections.rules.ygo.answers import is_awaited


class Activations(Observer):
    watches: Watches
    progress: LogProgress
    # All of this game's, since a limit can be for the whole Duel.
    links: list[ActivatedEffect] = []

    def at(self, event: int) -> ActivatedEffect | None:
        return next((each for each in reversed(self.links) if each.event == event), None)

    def _after_activation(self, event: ev.Activated) -> None:
        card, latest = self.board.cards[event.card], self.links[-1:]
        # Only a link of a `chain` records whether its card was put face-up for it.
        played = event.waits if event.link else self._was_just_played(card)
        chain = latest[0].chain if latest and (event.link or 0) > 1 else self.notes.number
        effect = printed_effect(self.board, event)
        was_set = played and card.arrived < card.face_up_since
        then = replace(card, position="set", waiting=True) if was_set else replace(card)
        link = ActivatedEffect(
            self.notes.number, then, event.player, effect, played or card.printed.kind == "event", chain
        )
        self.links.append(link)
        for watch in [each for each in self.watches.of(fx.Activation) if each.earlier]:
            self.watches.meet(watch, is_awaited(self.watches.outlook(watch), watch.trigger, link, ()))

    def _was_just_played(self, card: Card) -> bool:
        return not card.is_a_fighter and card.on_field and card.face_up_since > self.progress.began

    def _after_rereading(self, event: ev.CardReread) -> None:
        """The earlier release numbered the card's effects differently, so it is not known which were used."""
        self.links = [replace(each, effect=None) if each.card.id == event.card else each for each in self.links]

    def _after_targeting(self, event: ev.Targeted) -> None:
        if self.links:
            self.links[-1] = replace(self.links[-1], targets=event.cards)

    def _after_effect_start(self, event: ev.EffectStarted) -> None:
        if event.link is None and not event.lingering:
            self._after_activation(ev.Activated(event.card, event.player, number=event.number, option=event.option))

    def _before_effect_end(self, event: ev.EffectEnded | ev.LinkSkipped) -> None:
        started = self.board.effect
        card = event.card if isinstance(event, ev.LinkSkipped) else started and not started.lingering and started.card
        link = next((each for each in reversed(self.links) if each.card.id == card), None) if card else None
        if link and isinstance(event, ev.LinkSkipped) and event.why == "activation":
            if link.effect and any(limit.activations for limit in link.effect.limits):
                self.links = [each for each in self.links if each is not link]
        elif link:
            targets = [self.board.cards[each] for each in link.targets]
            for watch in [each for each in self.watches.of(fx.Activation) if not each.earlier]:
                self.watches.meet(
                    watch, is_awaited(self.watches.outlook(watch), watch.trigger, link, targets), (link.card.id,)
                )
