"""Holds a `trigger` line against the triggers that are printed on its card."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events.abilities import Condition
from ledger.events.sentences import Occasion, Trigger, values_in
from ledger.events.words import FIELD
from projections.judges.log.chains import TriggerTiming
from projections.judges.log.departures import Departures
from projections.judges.log.observer import Observer
from projections.judges.log.trigger_window import TriggerWindow
from projections.judges.log.unread_text import UnreadText
from projections.model import quotes, wording
from projections.model.card import Card
from projections.model.verdicts import Objection, Reason
from projections.rules.unread import is_in
from projections.rules.who import Outlook, outlook_of
from projections.rules.ygo import chains


class Watch(Struct, frozen=True):
    """One trigger of one card. If it is not `sure`, it is only the part of its sentence that was understood."""

    card: str
    text: str
    trigger: Trigger
    sure: bool = True
    # Once its event has come: that event, and how things stood.
    event: int = 0
    held: bool = True
    # An unread sentence that applies by itself when the event comes.
    applies: bool = False


class PrintedTriggers(Observer):
    unread_text: UnreadText
    timing: TriggerTiming
    departures: Departures
    window: TriggerWindow
    watches: list[Watch] = []
    # The watches whose subject is moving now, and those whose event has come since the last attack or turn began.
    stirred: list[Watch] = []
    met: list[Watch] = []
    # By card, the last event that its trigger could have answered before then.
    missed: dict[str, int] = {}
    occasions: set[Occasion] = set()
    # The sentences of the latest effect that may have gone on after a "then".
    went_on: list[tuple[str, str]] = []

    def _after_card_line(self, event: ev.CardDeclared) -> None:
        for each in event.sentences:
            self.watches += [Watch(event.card, each.text, trigger) for trigger in each.triggers]
            self.watches += [
                Watch(event.card, each.text, unread.trigger, sure=False, applies="anything" in unread.bears_on)
                for unread in each.unread
                if unread.trigger
            ]

    def _after_play(self, event: ev.AttackDeclared | ev.TurnStarted) -> None:
        self.missed = self.missed | {each.card: each.event for each in self.met if each.sure}
        self.met, self.went_on = [], []
        self.occasions = {"battle"} if isinstance(event, ev.AttackDeclared) else set()

    def _after_turning(self, event: ev.PositionChanged) -> None:
        self.occasions.add("summon")

    def _after_activation(self, event: ev.Activated) -> None:
        self.occasions.add("effect")

    def _before_move(self, move: ev.CardMoved) -> None:
        card = self.board.cards[move.card]
        # After it has left the field, a card's effects are its owner's.
        owners = Outlook(self.board, card, card.printed.owner)
        self.stirred = [
            each
            for each in self.watches
            if (owners if each.card == card.id else outlook_of(self.board, each.card)).fits(each.trigger.who, card)
        ]

    def _after_move(self, move: ev.CardMoved) -> None:
        self.occasions.add("summon" if move.to in FIELD else "move")
        for watch in self.stirred:
            if (told := self._is_its_event(watch, move)) is not False:
                held = outlook_of(self.board, watch.card).holds(watch.trigger.condition)
                self.met.append(replace(watch, sure=watch.sure and bool(told), event=self.notes.number, held=held))
                zones = watch.trigger.zones
                placed = not zones or watch.card == move.card or is_in(self.board.cards[watch.card], zones)
                shown = watch.card == move.card or not self.board.cards[watch.card].is_hidden
                if watch.applies and held and placed and shown:
                    self.unread_text.note(watch.card, watch.text)

    def _is_its_event(self, watch: Watch, move: ev.CardMoved) -> bool | None:
        """None if it turns on a cause that the log does not give."""
        trigger, board = watch.trigger, self.board
        if trigger.how and move.how not in trigger.how:
            return False
        if move.to in FIELD and "summon" in trigger.how:
            return True
        if trigger.destroyed and move.how != "destroy":
            return False
        if move.to in FIELD:
            return None if trigger.destroyed else False
        left = self.departures.moves[move.card][-1]
        arrived = not trigger.to or "away" in trigger.to or (move.to in trigger.to and left.origin != "banished")
        in_damage_step = board.battle is not None and board.battle.step != "declaration"
        if not arrived or (trigger.outside_damage_step and in_damage_step):
            return False
        if not (trigger.by or trigger.by_opponent):
            return True
        if left.by in (None, "unknown"):
            return False if trigger.by == ("battle",) and left.by is None else None
        sources, outlook = (board.cards[each] for each in left.sources), outlook_of(self.board, watch.card)
        by_it = trigger.source is None or any(outlook.fits(trigger.source, each, anywhere=True) for each in sources)
        return left.by in trigger.by and by_it and (left.by_opponent or not trigger.by_opponent)

    def _after_effect_start(self, effect: ev.EffectStarted) -> None:
        card = self.board.cards[effect.card]
        if effect.printed == "trigger":
            self._check(card)
            return
        self.occasions.add("effect")
        if effect.printed and (any(each.card == card.id for each in self.met) or self._has_unread_trigger(card)):
            self.window.may_answer()
        sentences = card.printed.sentences if effect.printed else ()
        self.went_on = [(card.id, each.text) for each in sentences if any("timing" in u.bears_on for u in each.unread)]

    def _has_unread_trigger(self, card: Card) -> bool:
        return any(self._unread_triggers(card, has_others=True))

    def _check(self, card: Card) -> None:
        own = [each for each in self.watches if each.card == card.id]
        self.unread_text.decide((), (card.id,), using=[each.trigger for each in own])
        met = [(each, self._objection(each, card)) for each in self.met if each.card == card.id]
        allowed = [each for each, no in met if no is None]
        if certain := [each for each in allowed if each.sure and self._condition_is_clear(each)]:
            for doubt in self.went_on if all(each.trigger.can_miss_timing for each in certain) else ():
                self.unread_text.note(*doubt)
        elif open_ := [*(each.text for each in allowed), *self._unread_triggers(card, has_others=bool(own))]:
            for text in open_:
                self.unread_text.note(card.id, text)
        else:
            self._refuse(card, own, next((no for _, no in met if no), None))

    def _unread_triggers(self, card: Card, *, has_others: bool) -> Iterator[str]:
        unread = [(each.text, u) for each in card.printed.sentences for u in each.unread if "trigger" in u.bears_on]
        for text, each in unread:
            if not each.trigger and is_in(card, each.zones) and each.after in (None, *self.occasions):
                yield text
        if not unread and not has_others:
            # It has no trigger that the reader could see. The judge may mean another of its effects.
            yield from (each.text for each in card.printed.sentences if each.effect is not None or each.unread)

    def _condition_is_clear(self, watch: Watch) -> bool:
        """The turn and the phase are those of the event. Anything else must be the same then and now."""
        condition = watch.trigger.condition
        timed = any(isinstance(each, Condition) and each.state for each in values_in(condition))
        return watch.held and (timed or outlook_of(self.board, watch.card).holds(condition))

    def _objection(self, watch: Watch, card: Card) -> Objection | None:
        trigger, rule = watch.trigger, self.notes.rules.game.cites.trigger
        if not watch.held and not outlook_of(self.board, card.id).holds(trigger.condition):
            return Objection(rule, "the rest of its condition was not met")
        if trigger.zones and not is_in(card, trigger.zones):
            return Objection(chains.STILL_THERE, f"the card was in {wording.place(card.zone)} by then")
        if not trigger.zones and (no := chains.put_out_of_sight(self.notes.rules, card)):
            return no
        latest = self.timing.at_activation.get(card.id) if self.timing.chains.resolving else self.timing.latest
        moved = None if trigger.zones else chains.moved_on(self.notes.rules, card, watch.event)
        # The unread part of a trigger may let it wait, as for the End Phase.
        late = self.window.too_late(watch.event) if watch.sure else None
        return moved or chains.missed_timing(trigger.can_miss_timing, watch.event, latest) or late

    def _answered_late(self, card: Card, no: Objection | None) -> int | None:
        """The event that its trigger waits for, if lateness is the only objection."""
        if no:
            own = (each.event for each in reversed(self.met) if each.card == card.id)
            return next((event for event in own if self.window.too_late(event) == no), None)
        fate = self.notes.fates.get(card.id)
        return fate.event if fate and self.missed.get(card.id) == fate.event else None

    def _refuse(self, card: Card, own: list[Watch], no: Objection | None) -> None:
        notes, fate = self.notes, self.notes.fates.get(card.id)
        latest = notes.destructions[-1:] if "move" in self.occasions else []
        reasons: tuple[Reason, ...] = (self.departures.truth(card.id),)
        if fate:
            reasons = (Reason(fate.event, f"it was {wording.fate(fate)}, and {wording.went(fate.to)}"),)
        elif latest and any("self" not in each.trigger.who.words for each in own):
            reasons = tuple(Reason(each.event, f"{each.card} was {wording.fate(each)}") for each in latest)
        if stale := self._answered_late(card, no):
            reasons = (Reason(stale, "what it waits for happened"),)
            no = Objection(notes.rules.game.cites.trigger, "it came too late, as another play was made in between")
        reasons = (replace(reasons[0], quotes=quotes.of_triggers(self.board, card)), *reasons[1:])
        why = "what it waits for did not happen" if own else "it has none"
        no = no or Objection(notes.rules.game.cites.trigger, why)
        allowed = f"The trigger of {self.board.name(card.id, shown=True)} was allowed"
        message = f"{allowed}, but {no.why}: {wording.chain(reasons)}."
        notes.find("error", "wrong-trigger", no.rule, message, card=card.id, reasons=reasons)
