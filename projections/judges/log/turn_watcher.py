"""Tracks the phases of a turn, and meets the triggers that wait for a phase, an attack or damage."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from projections.judges.log.observer import Observer
from projections.judges.log.watches import TriggerWatch, Watches, is_at
from projections.rules.outlook import all_true, any_true


class TurnWatcher(Observer):
    watches: Watches
    # The phases that this turn has had.
    phases: set[str] = set()

    def _after_turn(self, event: ev.TurnStarted) -> None:
        self.phases = set()

    def _after_phase(self, event: ev.PhaseStarted) -> None:
        phase = event.phase.partition("-")[0]
        if phase in self.phases:
            return
        ends_the_battle = "battle" in self.phases and "after battle" not in self.phases
        self.phases |= {phase, "after battle"} if ends_the_battle else {phase}
        for watch in self.watches.of(fx.Moment):
            moment = watch.trigger
            now = is_at(moment, phase) or (ends_the_battle and (moment.phase, moment.edge) == ("battle", "end"))
            too_soon = moment.later_turn and watch.granted > self.board.turn_began
            if now and not too_soon and self.board.turn_player in self.watches.outlook(watch).seats(moment.whose):
                self._count_down(watch)

    def _count_down(self, watch: TriggerWatch[fx.Moment]) -> None:
        """For a moment such as "your 2nd Standby Phase"."""
        moment = watch.trigger
        if moment.nth == 1 or not watch.granted:
            self.watches.meet(watch, True if moment.nth == 1 else None)
        else:
            sooner = replace(watch, trigger=replace(moment, nth=moment.nth - 1))
            self.watches.waiting = [sooner if each is watch else each for each in self.watches.waiting]

    def _after_battle_step(self, event: ev.BattleStep) -> None:
        for watch in self.watches.of(fx.Moment):
            self.watches.meet(watch, is_at(watch.trigger, "battle", event.step))

    def _after_attack(self, event: ev.AttackDeclared) -> None:
        self.phases = (self.phases - {"after battle"}) | {"battle"}
        attacker, target = self.board.cards[event.attacker], self.board.cards.get(event.target or "")
        for watch in self.watches.of(fx.AttackMade):
            trigger, outlook = watch.trigger, self.watches.outlook(watch)
            aimed = outlook.fits(trigger.target, target) if trigger.target and target else not trigger.target
            sure = all_true((outlook.fits(trigger.attacker, attacker), aimed, not (trigger.direct and target)))
            one, other = [attacker.id], [target.id] if target else []
            self.watches.meet(watch, sure, *((other, one) if trigger.about_the_target else (one, other)))

    def _after_life(self, event: ev.LifeChanged) -> None:
        battle, started = self.board.battle, self.board.effect
        if event.why not in ("battle", "effect") or not event.amount:
            return
        fighters = [self.board.cards[each] for each in (battle.attacker, battle.target) if each] if battle else []
        dealers = [card for card in fighters if card.controller != event.player]
        dealers = [self.board.cards[started.card]] if event.why == "effect" and started else dealers
        for watch in self.watches.of(fx.Damaged):
            trigger, outlook = watch.trigger, self.watches.outlook(watch)
            if (
                trigger.player
                and event.player in outlook.seats(trigger.player)
                and event.why in (trigger.by or (event.why,))
            ):
                by_it = trigger.source is None or any_true(outlook.fits(trigger.source, each) for each in dealers)
                self.watches.meet(watch, by_it, (), (each.id for each in dealers), -event.amount)

    def _after_damage(self, event: ev.Damaged) -> None:
        card, dealer = self.board.cards[event.card], self.board.cards[event.source]
        by = "effect" if self.board.effect else "battle"
        for watch in self.watches.of(fx.Damaged) if event.amount > 0 else ():
            trigger, outlook = watch.trigger, self.watches.outlook(watch)
            if trigger.cards and by in (trigger.by or (by,)):
                sure = all_true((outlook.fits(trigger.cards, card), outlook.fits(trigger.source or fx.ANY, dealer)))
                self.watches.meet(watch, sure, (card.id,), (dealer.id,), event.amount)
