"""Whether a printed trigger is open: what it waits for has happened, and it is not too late."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import FIELD
from projections.judges.log.chains import TriggerTiming
from projections.judges.log.move_watcher import MoveWatcher
from projections.judges.log.observer import Observer
from projections.judges.log.phases import Phases
from projections.judges.log.trigger_window import TriggerWindow
from projections.judges.log.watches import Names, Watch, Watches, conditions
from projections.model.card import Card
from projections.model.verdicts import Objection
from projections.rules.activation import ActivatedEffect
from projections.rules.outlook import Truth, all_true, outlook_of
from projections.rules.unread import is_in
from projections.rules.ygo import chains
from projections.rules.ygo.activation import too_early_for_a_flip
from projections.rules.ygo.answers import is_awaited

_NOT_SO = "what it waits for did not happen"
_NOT_NOW: dict[type, str] = {
    fx.AttackMade: "no such attack was being declared",
    fx.Activation: "it was not chained to an activation of the kind that it answers",
    fx.Summoned: "no such Summon had just been made",
    fx.Moment: "it was not the moment that it waits for",
}
# The objections that say only that its event did not come. Any other tells more.
NEVER_MET = (_NOT_SO, *_NOT_NOW.values())


class Opening(Struct, frozen=True):
    """Whether a triggered effect can be used now: with the cards of its event, or with the objection."""

    sure: Truth
    names: Names = {}
    amount: int = 0
    objection: Objection | None = None
    # It is used wherever its own move took its card.
    anywhere: bool = False
    # It waits for a phase, and the log has not said which phase this is.
    presumed: bool = False


class Openings(Observer):
    timing: TriggerTiming
    watches: Watches
    moves: MoveWatcher
    window: TriggerWindow
    phases: Phases
    # The kinds of thing that have happened since the last attack or turn began.
    happened: set[fx.Occasion] = set()
    # The text of the latest effect, if it may have gone on after a "then".
    went_on: list[tuple[str, str]] = []
    # The latest move, Summon, activation or phase since then.
    latest: int = 0
    # A card of an older log gets its triggers only when it is read again, so nothing watched for them before.
    # For each such card, the last event that may have set it off unnoticed.
    unwatched: dict[str, int] = {}

    def _after_play(self, event: ev.AttackDeclared | ev.TurnStarted) -> None:
        self.went_on, self.happened = [], {"battle"} if isinstance(event, ev.AttackDeclared) else set()
        self.latest, self.unwatched = 0, {}

    def _after_rereading(self, event: ev.CardReread) -> None:
        if self.latest:
            self.unwatched[event.card] = self.latest

    def _after_event(self, event: ev.PositionChanged | ev.Activated | ev.CardMoved | ev.PhaseStarted) -> None:
        kinds: dict[type, fx.Occasion] = {ev.Activated: "effect", ev.PhaseStarted: "phase"}
        left = isinstance(event, ev.CardMoved) and event.to not in FIELD
        self.happened.add("move" if left else kinds.get(type(event), "summon"))
        self.latest = self.notes.number

    def _after_effect_start(self, started: ev.EffectStarted) -> None:
        card, effect = self.board.cards[started.card], self.watches.resolving()
        if started.printed == "trigger":
            return
        self.happened.add("effect")
        if effect and effect.triggers and not started.lingering:
            self.window.may_answer()
        self.went_on = [(card.id, effect.text)] if effect and _may_go_on(effect) else []

    def of(self, card: Card, effect: fx.Effect, below: ActivatedEffect | None = None) -> Opening:
        """The surest of the ways in which its trigger is met. `below` is the link that it would answer."""
        found = [each for trigger in effect.triggers for each in self._openings(card, effect, trigger, below)]
        allowed = [each for each in found if each.sure] or [each for each in found if each.sure is None]
        if not allowed:
            kinds = {_NOT_NOW.get(type(each), _NOT_SO) for each in effect.triggers}
            # These are worded for Yu-Gi-Oh!.
            why = kinds.pop() if len(kinds) == 1 and self.notes.rules.game.has_chains else _NOT_SO
            waited = Objection(self.notes.rules.game.cites.trigger, why)
            return Opening(False, objection=next((each.objection for each in found if each.objection), waited))
        answered = allowed if self.notes.rules.game.has_chains else allowed[-1:]
        that = fx.distinct(key for each in answered for key in each.names.get(fx.THAT, ()))
        latest = allowed[-1]
        sure = None if latest.sure and self.went_on and effect.can_miss_timing and not below else latest.sure
        return replace(latest, sure=sure, names=latest.names | ({fx.THAT: that} if that else {}))

    def _openings(
        self, card: Card, effect: fx.Effect, trigger: fx.Trigger, below: ActivatedEffect | None
    ) -> Iterator[Opening]:
        board, outlook = self.board, outlook_of(self.board, card.id)
        if isinstance(trigger, fx.UnknownTrigger):
            if not trigger.after or self.happened.intersection(trigger.after):
                yield Opening(None, anywhere=True)
        elif isinstance(trigger, fx.Moment) and (self.notes.rules.game.has_chains or not trigger.step):
            now, whose = self._is_now(effect, trigger), board.turn_player in outlook.seats(trigger.whose)
            # A phase's Trigger Effects begin its first chain, so one cannot answer a link that is no trigger.
            late = now is None and effect.kind == "trigger" and below and below.effect and not below.effect.triggers
            there = self.notes.rules.game.has_chains or is_in(card, effect.places)
            sure = all_true((now is not False and not late, whose, there, outlook.holds(effect.condition)))
            moved = any(fx.THIS in fx.terms(each.cards) for each in fx.find(fx.Moved, effect.condition))
            yield Opening(sure, anywhere=moved and effect.places == ("field",), presumed=now is None)
        elif isinstance(trigger, fx.Activation) and below and not trigger.resolved and effect.speed > 1:
            link = self.timing.chains.link_of(below.card.id)
            awaited = is_awaited(
                outlook, trigger, below, [board.cards[each] for each in (link.targets if link else ())]
            )
            yield Opening(all_true((awaited, outlook.holds(effect.condition))), {fx.THAT: (below.card.id,)})
        else:
            if card.id in self.unwatched and not self.window.too_late(self.unwatched[card.id]):
                yield Opening(None, anywhere=True)
            for watch in self.watches.met:
                if (watch.card, watch.trigger, watch.effect.text) == (card.id, trigger, effect.text) and self._is_open(
                    watch, below
                ):
                    no = self._objection(watch, card)
                    sure = all_true((no is None, watch.sure, watch.in_time, self._still_holds(watch)))
                    # A monster that was flipped by an attack uses its effect although it has been destroyed.
                    flipped = isinstance(trigger, fx.Turned) and card.arrived_by == "destroy" and self.board.attacked
                    yield Opening(sure, watch.names, watch.amount, no, watch.follows_its_card or flipped)

    def _is_now(self, effect: fx.Effect, moment: fx.Moment) -> Truth:
        battle = self.board.battle
        if moment.step:
            step = "before-calculation" if moment.step == "calculation" else moment.step
            return battle is not None and battle.step == step
        phase = (self.board.phase or "").partition("-")[0]
        if battle or phase == moment.phase:
            return not battle
        if not phase:
            # A log that names no phase may be in any.
            return None
        if moment.edge == "end" and self.notes.rules.game.has_chains:
            return self.phases.is_the_end_of(effect, moment.phase)
        return moment.edge == "end"

    def _is_open(self, watch: Watch, below: ActivatedEffect | None) -> bool:
        """Whether this is the moment at which such an event is answered."""
        trigger, battle = watch.trigger, self.board.battle
        if isinstance(trigger, fx.AttackMade):
            return battle is not None and (battle.step == "declaration" or watch.effect.kind == "trigger")
        if isinstance(trigger, fx.Summoned):
            under_way = set(watch.names[fx.THAT]) <= set(self.moves.summoning)
            return under_way == trigger.attempted and not (trigger.attempted and below)
        return not isinstance(trigger, fx.Activation) or watch.effect.kind == "trigger" or trigger.resolved

    def _still_holds(self, watch: Watch) -> Truth:
        """Only a link of a chain is asked again as it is activated."""
        if not self.notes.rules.game.has_chains:
            return watch.held
        now = outlook_of(self.board, watch.card).holds(conditions(watch.effect, timed=False))
        return now if now == watch.held else None

    def _objection(self, watch: Watch, card: Card) -> Objection | None:
        rules, rule = self.notes.rules, self.notes.rules.game.cites.trigger
        if watch.in_time is False or self._still_holds(watch) is False:
            return Objection(rule, "the rest of its condition was not met")
        if watch.answered:
            return Objection(rule, "it had been used for that already")
        if not rules.game.has_chains:
            elsewhere = Objection(rules.game.cites.effect_place, "it was not where that ability works at the time")
            return None if watch.in_place else elsewhere
        is_for_a_flip = isinstance(watch.trigger, fx.Turned) and watch.effect.kind == "trigger"
        if is_for_a_flip and (no := too_early_for_a_flip(self.board)):
            return no
        waits_there = watch.effect.places == ("graveyard",) and not watch.follows_its_card
        if waits_there and card.zone == "graveyard" and card.arrived > watch.together_since > 0:
            return Objection(rule, "it was not yet in the Graveyard when that happened")
        if watch.follows_its_card and (
            no := chains.put_out_of_sight(rules, card) or chains.moved_on(rules, card, watch.event)
        ):
            return no
        if isinstance(watch.trigger, fx.AttackMade):
            return None
        latest = (
            self.timing.at_activation.get(card.id)
            if self.board.effect and self.timing.chains.resolving
            else self.timing.latest
        )
        # The unread part of a trigger may let it wait, as for the End Phase.
        late = self.window.too_late(watch.event) if watch.sure and watch.held else None
        return chains.missed_timing(watch.effect.can_miss_timing, watch.event, latest) or late


def _may_go_on(effect: fx.Effect) -> bool:
    """Whether the record cannot tell if anything followed one of its "then"s."""
    sequences = (each for each in fx.find(fx.Sequence, effect.body) if each.joint in ("then", "after"))
    later = [step for each in sequences for step in each.steps[1:]]
    return any(fx.find(fx.Unknown, later)) or any(not any(fx.find(fx.Choice, each)) for each in fx.find(fx.May, later))
