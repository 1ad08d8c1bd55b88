"""Holds each trigger that the table allowed against what it waits for."""

from itertools import takewhile

from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import MONSTER_ZONES
from projections.judges.log.chains import TriggerTiming
from projections.judges.log.departures import Departures
from projections.judges.log.observer import Observer
from projections.judges.log.requirements import Requirements
from projections.judges.log.table_calls import TableCalls
from projections.judges.log.trigger_window import TriggerWindow
from projections.model import wording
from projections.model.verdicts import Destruction, Objection, Reason
from projections.rules.open_points import TWO_DESTINATIONS
from projections.rules.ygo import chains

# A link of a `chain` is checked as it is activated, and any other effect as it resolves.
Allowed = ev.EffectStarted | ev.Activated
# An effect's event, the effect, and what it needs to have happened.
AllowedTrigger = tuple[int, Allowed, ev.AwaitedEvent]


class TriggerChecks(Observer):
    required: Requirements
    calls: TableCalls
    timing: TriggerTiming
    departures: Departures
    window: TriggerWindow
    # The latest attack.
    attacked: int = 0
    # Destroyed cards that have come back. A trigger on that destruction holds until the next battle or turn.
    revived: dict[str, Destruction] = {}
    # Triggers that rest on a battle's loser before it leaves. They are wrong if it leaves some other way.
    early: list[AllowedTrigger] = []
    in_doubt: list[AllowedTrigger] = []

    def end_action(self) -> None:
        self.early = []

    def _after_effect_start(self, effect: Allowed) -> None:
        if not (call := effect.because):
            return
        not_so = Objection(self.notes.rules.game.cites.trigger, "it was not")
        if call.what in ("moved", "left"):
            if move := self.departures.awaited_by(call):
                self._check_moment(effect, call, move.event)
            else:
                self._refuse(effect, call, not_so, self.departures.truth(call.card))
            return
        if call.what == "destroys" and call.card in call.sources:
            if not (victim := self._beaten_by(call.card)):
                self._refuse(effect, call, not_so, Reason(self.attacked or self.notes.number, "it beat no monster"))
                return
            call = replace(call, card=victim)
        if self._rests_on_a_mark(effect, call):
            self.early.append((self.notes.number, effect, call))
        else:
            self._check(self.notes.number, effect, call)

    def _beaten_by(self, winner: str) -> str | None:
        """In the latest battle."""
        marked = [card for card, mark in self.required.marks.items() if winner in mark.sources]
        recent = takewhile(lambda fate: fate.event > self.attacked, reversed(self.notes.destructions))
        gone = [fate.card.id for fate in recent if fate.by == "battle" and winner in (s.id for s in fate.sources)]
        return next(iter((*marked, *gone)), None)

    def _rests_on_a_mark(self, effect: Allowed, call: ev.Call) -> bool:
        # A loser's own trigger always waits for the end of the Damage Step.
        mark = None if effect.card == call.card else self.required.marks.get(call.card)
        claims_battle = call.destroyed and (not call.by or "battle" in call.by) and call.to is None
        return mark is not None and claims_battle and set(call.sources) <= set(mark.sources)

    def _before_move(self, move: ev.CardMoved) -> None:
        self.revived.pop(move.card, None)
        if fate := self.notes.fates.get(move.card):
            self.revived[move.card] = fate
        self.in_doubt = self.early if move.card in self.required.marks and move.to not in MONSTER_ZONES else []

    def _after_move(self, move: ev.CardMoved) -> None:
        for number, effect, call in self.in_doubt:
            # An effect such as Dark Magician of Chaos's takes the loser itself, and is no less triggered for that.
            if call.card == move.card and not (self.board.effect and self.board.effect.card == effect.card):
                self._check(number, effect, call)

    def _after_attack_or_turn(self, event: ev.AttackDeclared | ev.TurnStarted) -> None:
        self.revived, self.attacked = {}, self.notes.number

    def _check(self, number: int, effect: Allowed, call: ev.AwaitedEvent) -> None:
        notes, board = self.notes, self.board
        fate = notes.fates.get(call.card) or (self.revived.get(call.card) if call.destroyed else None)
        rule = notes.rules.game.cites.trigger
        needs = self._needs(effect, call)
        earlier, blamed = self.calls.wrong.get(call.card, (None, None))
        unwarranted = fate is not None and fate.by == "unknown" and call.destroyed
        if not (wrong := self.calls.mismatch(call, None if unwarranted else fate)):
            if fate and fate.open_point and fate.open_point.id != TWO_DESTINATIONS and (call.by or call.by_opponent):
                notes.find("note", "open-point", rule, f"{needs}, which is an open point.", card=effect.card)
            if fate:
                self._check_moment(effect, call, fate.event)
            return
        reasons = fate.reasons if fate else self.calls.why_not(board.cards[call.card])
        truth = "it should not have been destroyed" if unwarranted else wrong.truth
        message = f"{needs}, but {truth}: {wording.chain(reasons)}."
        finding = notes.find("error", "wrong-trigger", rule, message, card=effect.card, reasons=reasons, event=number)
        since = fate.event if fate else board.cards[call.card].arrived
        damage = self.required.damage.misdealt.get(call.card)
        if earlier and blamed and blamed.event >= since and _follows(call, earlier):
            finding.follows = blamed.event
        elif fate and unwarranted and damage and damage.event in fate.evidence:
            finding.follows = damage.event

    def _needs(self, effect: Allowed, call: ev.AwaitedEvent) -> str:
        whose = self.board.name(effect.card, shown=True)
        subject = "that card" if call.card == effect.card else self.board.name(call.card)
        return f"The effect of {whose} was allowed. It needs {subject} to be {wording.trigger(self.board, call)}"

    def _refuse(self, effect: Allowed, call: ev.AwaitedEvent, no: Objection, *reasons: Reason) -> None:
        message = f"{self._needs(effect, call)}, but {no.why}: {wording.chain(reasons)}."
        self.notes.find("error", "wrong-trigger", no.rule, message, card=effect.card, reasons=reasons)

    def _check_moment(self, effect: Allowed, call: ev.AwaitedEvent, event: int) -> None:
        """What it waits for happened at `event`. It may still be too late."""
        timing, card = self.timing, self.board.cards[effect.card]
        activating, link = isinstance(effect, ev.Activated), timing.chains.resolving
        latest = timing.at_activation.get(card.id) if link and not activating else timing.latest
        happened, left = Reason(event, "that happened"), Reason(card.arrived, f"it {wording.went(card.zone)}")
        if no := self._not_there(effect, call, event):
            self._refuse(effect, call, no, happened, left)
        elif latest and (no := chains.missed_timing(call.can_miss, event, latest)):
            self._refuse(effect, call, no, happened, latest)
        elif not (isinstance(effect, ev.EffectStarted) and effect.lingering) and (no := self.window.too_late(event)):
            # A typed effect may be one that waits, as for the End Phase.
            message = f"{self._needs(effect, call)}, but {no.why}. Check that its text lets it wait."
            self.notes.find("note", "wrong-trigger", no.rule, message, card=effect.card, reasons=(happened,))

    def _not_there(self, effect: Allowed, call: ev.AwaitedEvent, event: int) -> Objection | None:
        rules, card = self.notes.rules, self.board.cards[effect.card]
        if not rules.game.has_damage_step:
            return None
        if call.by == ("battle",) and call.sources == (card.id,):
            fate = self.notes.fates.get(card.id)
            return chains.fell_too(card, by_battle=fate is not None and fate.by == "battle", victim_left=event)
        if call.card != card.id or (isinstance(effect, ev.EffectStarted) and effect.lingering):
            return None
        if card.entered <= event:
            return chains.put_out_of_sight(rules, card)
        return chains.moved_on(rules, card, event) if isinstance(effect, ev.Activated) else None


def _follows(trigger: ev.Call, ruled: ev.Call) -> bool:
    """Whether the trigger would have been right, had the table's call been."""
    causes = not (ruled.by and trigger.by) or not set(trigger.by).isdisjoint(ruled.by)
    sources = set(ruled.sources or trigger.sources) >= set(trigger.sources)
    return trigger.destroyed == ruled.destroyed and causes and sources
