"""Notes a mandatory trigger that was surely set off and could change the board, where the log goes on without it."""

from collections.abc import Callable, Iterator
from itertools import filterfalse
from typing import get_args

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import Timing
from projections.judges.log.activations import Activations
from projections.judges.log.game_logic import GameLogic
from projections.judges.log.observer import Observer
from projections.judges.log.trigger_window import TriggerWindow
from projections.judges.log.watches import Watch, Watches
from projections.model.verdicts import Quote, Reason
from projections.rules.activation import used_up
from projections.rules.unread import is_in
from projections.rules.ygo import chains

_STEPS: tuple[Timing, ...] = get_args(Timing)
_BEFORE_DAMAGE = ("start", "before-calculation", "calculation")


class MandatoryTriggers(Observer):
    watches: Watches
    window: TriggerWindow
    activations: Activations
    logic: GameLogic
    # Those that have been set off, and for which a line can still come.
    owed: list[Watch] = []
    # Those for which none came in time.
    missed: list[Watch] = []
    # The last event whose triggers have been looked at, and the step that the battle had reached by then.
    looked: int = 0
    step: Timing = "declaration"
    # For each card, the last event at which a line used its effect, or tried to.
    used: dict[str, int] = {}

    def end_action(self) -> None:
        self._report(lambda watch: self.window.too_late(watch.event) is not None)

    def _before_use(self, event: ev.Activated | ev.EffectStarted | ev.LinkSkipped | ev.ActivationRefused) -> None:
        self._collect()
        self.used[event.card] = self.notes.number

    def _before_play(self, event: ev.AttackDeclared | ev.TurnStarted) -> None:
        self._report(lambda _: True)
        self.step = "declaration"

    def _after_battle_step(self, event: ev.BattleStep) -> None:
        """A step in which nothing is played has no event, so its triggers are looked at in the next that has one."""
        reached = _STEPS[_STEPS.index(self.step) + 1 : _STEPS.index(event.step) + 1]
        self.step = event.step
        for watch in self.watches.of(fx.Moment):
            if watch.trigger.step in set(reached).intersection(_BEFORE_DAMAGE) and self._is_its_moment(watch):
                self._owe(replace(watch, event=self.notes.number))
        if event.step == "calculation":
            self._report(_comes_before_damage)

    def _is_its_moment(self, watch: Watch) -> bool:
        outlook = self.watches.outlook(watch)
        in_its_turn = self.board.turn_player in outlook.seats(watch.trigger.whose)
        return in_its_turn and not watch.earlier and outlook.holds(watch.effect.condition) is True

    def _collect(self) -> None:
        """Runs before each effect, so that a card is judged as it was when it had to be activated."""
        for watch in self.watches.met:
            is_new = watch.event > self.looked and getattr(watch.trigger, "step", None) not in _BEFORE_DAMAGE
            if is_new and watch.sure and watch.held and watch.in_time:
                self._owe(watch)
        self.looked = max((self.looked, *(each.event for each in self.watches.met[-1:])))

    def _owe(self, watch: Watch) -> None:
        if _must_change_the_board(watch.effect) and self._can_be_activated(watch):
            self.owed.append(watch)

    def _can_be_activated(self, watch: Watch) -> bool:
        card, effect, rules = self.board.cards[watch.card], watch.effect, self.notes.rules
        if watch.follows_its_card:
            there = card.entered <= watch.event and not chains.put_out_of_sight(rules, card)
        else:
            there = watch.in_place and is_in(card, effect.places) and card.entered <= watch.event
        if (
            not there
            or card.negated
            or card.is_hidden
            or self.board.result
            or self.board.game in self.notes.uncertain_from
        ):
            return False
        outlook = self.watches.outlook(watch)
        spent = used_up(outlook, rules, effect, self.activations.links, self.notes.number)
        return not (spent or any(self.logic.untimely(card, effect, outlook.player, None)))

    def _report(self, is_overdue: Callable[[Watch], bool]) -> None:
        self._collect()
        overdue, self.owed = list(filter(is_overdue, self.owed)), list(filterfalse(is_overdue, self.owed))
        unused = {(each.card, each.effect.text): each for each in overdue if not self._has_a_line(each)}
        self.missed += unused.values()
        for watch in unused.values():
            card = self.board.ref(watch.card, shown=True)
            reason = Reason(watch.event, "it was set off", (Quote(card, watch.effect.text),))
            message = (
                f"A mandatory effect of {self.board.name(watch.card, shown=True)} was set off, but the log has no "
                "line for it, so it was not played. If the table played it, add an 'effect' line."
            )
            rule = self.notes.rules.game.cites.trigger
            self.notes.find(
                "note", "missed-trigger", rule, message, card=watch.card, reasons=(reason,), event=watch.event
            )

    def unused(self) -> list[Watch]:
        """Those that have been set off and not used, whether or not it is too late."""
        self._collect()
        return [each for each in (*self.missed, *self.owed) if not self._has_a_line(each)]

    def _has_a_line(self, watch: Watch) -> bool:
        """The line for a moment, or for an answer, can come before the event that meets the trigger."""
        since = watch.event
        if isinstance(watch.trigger, fx.Moment) and watch.trigger.step in _BEFORE_DAMAGE and self.board.battle:
            since = self.board.battle.event
        elif isinstance(watch.trigger, fx.Moment | fx.Activation):
            since = self.board.turn_began
        return self.used.get(watch.card, 0) > since


def _comes_before_damage(watch: Watch) -> bool:
    """A Flip effect, for one, is set off before damage calculation but waits until after it."""
    return isinstance(watch.trigger, fx.AttackMade | fx.Moment)


def _must_change_the_board(effect: fx.Effect) -> bool:
    if effect.kind != "trigger" or effect.optional or effect.costs or not effect.text or fx.is_unread(effect):
        return False
    return any(map(_changes_the_board, _sure_steps(effect.body)))


def _sure_steps(body: fx.AnyStep | None) -> Iterator[fx.AnyStep]:
    """Those before the first that a player can decline."""
    for step in fx.in_turn(body):
        if isinstance(step, fx.May) or any(each.least == 0 for each in fx.find(fx.Choice, step)):
            return
        yield step


def _changes_the_board(step: fx.AnyStep) -> bool:
    if isinstance(step, fx.Move):
        return not isinstance(step, fx.Summon) and "anything" in fx.bearings_of(step)
    if isinstance(step, fx.If):
        return any(map(_changes_the_board, _sure_steps(step.step)))
    boosts = isinstance(step, fx.Grant) and isinstance(step.ability, fx.Boost)
    return boosts or isinstance(step, fx.Destroy | fx.Damage | fx.ChangeLife)
