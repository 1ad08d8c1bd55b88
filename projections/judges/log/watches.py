"""The triggers that the cards wait for, and which of them have been met."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import FIELD
from projections.judges.log.observer import Observer
from projections.model.board import Board
from projections.rules.outlook import Outlook, Truth, all_true, outlook_of
from projections.rules.unread import is_in
from projections.rules.usable import usable

Names = dict[str, tuple[str, ...]]


T = TypeVar("T", bound=fx.Trigger)


class TriggerWatch(Struct, Generic[T], frozen=True):
    """One trigger of one card."""

    card: str
    effect: fx.Effect
    trigger: T
    # For a delayed step: the event that set it up, and the player whose effect that was.
    granted: int = 0
    player: int | None = None
    # It sets nothing off: a condition asks about it, as in "if a monster was destroyed this turn".
    earlier: bool = False
    # Once its event has come, or may have: that event, its cards and number, and whether the condition held then.
    sure: Truth = True
    event: int = 0
    names: Names = {}
    amount: int = 0
    held: Truth = True
    in_time: Truth = True
    # Whether its card was in force, if it is continuous.
    applied: bool = True
    # Whether its card was where the effect works.
    in_place: bool = True
    # The effect has been used for this event.
    answered: bool = False
    # The event that began the destruction which it was part of.
    together_since: int = 0

    @property
    def follows_its_card(self) -> bool:
        """Whether it waits for a move of its own card, and so is used from wherever that took the card."""
        return isinstance(self.trigger, fx.Moved) and fx.THIS in fx.terms(self.trigger.cards)


Watch = TriggerWatch[Any]


def conditions(effect: fx.Effect, *, timed: bool) -> fx.Condition | None:
    """With `timed`, the conditions on the turn and the phase, which are asked only at the event. Otherwise the rest."""
    parts = effect.condition.parts if isinstance(effect.condition, fx.Every) else (effect.condition,)
    return fx.every(*(each for each in parts if any(fx.find(fx.TurnOf | fx.During, each)) == timed))


class Watches(Observer):
    """The watchers of turns, moves and activations call `meet` when a trigger's event comes."""

    waiting: list[Watch] = []
    # Those whose event has come since the last attack or turn began.
    met: list[Watch] = []
    # By card, the last event that its trigger could have answered before then.
    missed: dict[str, int] = {}
    # The continuous effects that have been set off and have yet to apply, and the one that is applying now.
    due: list[Watch] = []
    applying: Watch | None = None

    def of(self, kind: type[T]) -> list[TriggerWatch[T]]:
        return [each for each in self.waiting if type(each.trigger) is kind]

    def waits_for(self, phase: str, step: str | None = None, *, triggers: bool = False) -> bool:
        """Whether something could apply by itself at that moment, or with `triggers` be set off then."""
        kinds = ("continuous", "trigger") if triggers else ("continuous",)
        moments = (each for each in self.of(fx.Moment) if each.effect.kind in kinds and self._applies(each))
        return any(is_at(each.trigger, phase, step) for each in moments)

    def _after_card_line(self, event: ev.CardDeclared | ev.CardAltered | ev.CardReread) -> None:
        reread = isinstance(event, ev.CardReread)
        own = self.board.cards[event.card].printed.effects
        self.waiting = [
            each
            for each in self.waiting
            if each.card != event.card or each.granted or (each.effect in own and not reread)
        ]
        for effect in event.effects:
            bullets = (each for part in fx.find(fx.Bullets, effect) if part.on_activation for each in part.options)
            triggers = (trigger for each in (effect, *bullets) for trigger in each.triggers)
            self.waiting += [Watch(event.card, effect, trigger) for trigger in triggers]
            for each in fx.find(fx.Earlier, effect):
                if not isinstance(each.trigger, fx.UnknownTrigger):
                    self.waiting.append(Watch(event.card, effect, each.trigger, earlier=True))
                    # Nothing was watching for it in the part of this turn that an earlier release recorded.
                    self.board.happened[event.card, each.trigger] = (None,) * each.times if reread else ()

    def _after_grant(self, event: ev.AbilityGranted) -> None:
        if isinstance(event.ability, fx.Awaits):
            later, started = event.ability.later, self.board.effect
            text = each.text if (each := self.resolving()) else ""
            effect = fx.Effect(kind="continuous", text=text, triggers=(later.trigger,), body=later.step)
            player = started.player if started else None
            self.waiting.append(Watch(event.source, effect, later.trigger, self.notes.number, player))

        bears = getattr(event.ability, "bears_on", ())
        if "hands" in bears:
            self._may_have_drawn(or_searched=self.notes.rules.game.has_chains)
        for watch in self.of(fx.Summoned) if "arrival" in bears else ():
            self.meet(watch, None)

    def _may_have_drawn(self, *, or_searched: bool = False) -> None:
        """A log need not name a card that is drawn, or that an effect adds to a hand."""
        for watch in self.of(fx.Moved):
            searched = or_searched and "hand" in watch.trigger.to and not watch.follows_its_card
            if watch.trigger.how == ("draw",) or (
                searched and "deck" in (fx.places_of(watch.trigger.cards) or ("deck",))
            ):
                self.meet(watch, None)

    def resolving(self) -> fx.Effect | None:
        """The printed effect that is resolving."""
        started = self.board.effect
        if started and started.lingering and self.applying:
            return self.applying.effect
        return printed_effect(self.board, started) if started else None

    def outlook(self, watch: Watch) -> Outlook:
        outlook = outlook_of(self.board, watch.card)
        return outlook if watch.player is None else replace(outlook, player=watch.player)

    def _applies(self, watch: Watch) -> bool:
        if watch.granted:
            return any(each.event == watch.granted and not each.over for each in self.board.granted)
        card = self.board.cards[watch.card]
        return not (card.negated or card.waiting or card.is_hidden) and is_in(card, watch.effect.places)

    def meet(
        self, watch: Watch, sure: Truth, that: Iterable[str] = (), cause: Iterable[str] = (), amount: int = 0
    ) -> None:
        if sure is False:
            return
        if watch.earlier:
            key = watch.card, watch.trigger
            self.board.happened[key] = (*self.board.happened.get(key, ()), sure)
            return
        held, in_time = (self.outlook(watch).holds(conditions(watch.effect, timed=timed)) for timed in (False, True))
        names = {fx.THAT: tuple(that), fx.CAUSE: tuple(cause)}
        met = replace(watch, sure=sure, event=self.notes.number, names=names, amount=amount, held=held, in_time=in_time)
        card = self.board.cards[watch.card]
        left_with_it = card.came_from in FIELD and card.arrived > watch.together_since > 0
        met = replace(met, in_place=watch.follows_its_card or left_with_it or is_in(card, watch.effect.places))
        self.met.append(met)
        applied = watch.applied if watch.follows_its_card and not watch.granted else self._applies(watch)
        by_itself = watch.effect.kind == "continuous" and watch.effect.body is not None
        if by_itself and applied and all_true((held, in_time)) is not False:
            self.due.append(met)
            left = fx.find(fx.Later, [each.grant for each in self.board.granted if each.event == watch.granted])
            if (later := next(left, None)) and not later.lasts:
                self.waiting = [each for each in self.waiting if each.granted != watch.granted]

    def _after_turn(self, event: ev.TurnStarted) -> None:
        self._forget()
        self.board.happened = dict.fromkeys(self.board.happened, ())
        self._may_have_drawn()

    def _after_attack(self, event: ev.AttackDeclared) -> None:
        self._forget()

    def _forget(self) -> None:
        self.missed, self.met = self.missed | {each.card: each.event for each in self.met if each.sure}, []

    def _after_effect_start(self, event: ev.EffectStarted) -> None:
        self.applying = None
        if event.printed == "effect" and not (event.lingering or event.link):
            own = (each for each in self.met if (each.card, each.effect.number) == (event.card, event.number))
            used = [each for each in own if not each.answered and each.held is not False]
            # A link answers all of its events at once, but a Z/X ability is played once for each.
            used = used if self.notes.rules.game.has_chains else [each for each in used if each.in_place][-1:]
            self.met = [replace(each, answered=True) if each in used else each for each in self.met]
        if event.lingering and event.printed:
            self.applying = next((each for each in self.due if each.card == event.card), None)
            self.due = [each for each in self.due if each is not self.applying]


def printed_effect(board: Board, event: ev.Activated | ev.EffectStarted) -> fx.Effect | None:
    return next(iter(usable(board.cards[event.card], event.number, event.option) if event.number else ()), None)


def is_at(moment: fx.Moment, phase: str, step: str | None = None) -> bool:
    return (moment.phase, moment.step) == (phase, step) and (moment.edge != "end" or phase == "end")
