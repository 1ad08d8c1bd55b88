"""Holds a `trigger` line against the triggers that are printed on its card."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import FIELD
from projections.judges.log.chains import TriggerTiming
from projections.judges.log.departures import Departures
from projections.judges.log.observer import Observer
from projections.judges.log.trigger_window import TriggerWindow
from projections.judges.log.unread_text import UnreadText, resolving
from projections.model import quotes, wording
from projections.model.card import Card
from projections.model.verdicts import Objection, Reason
from projections.rules.outlook import Outlook, Truth, all_true, any_true, outlook_of
from projections.rules.unread import is_in, occasions_of
from projections.rules.ygo import chains


class Watch(Struct, frozen=True):
    """One trigger of one card."""

    card: str
    effect: fx.Effect
    trigger: fx.Moved | fx.Summoned | fx.Turned
    # Once its event has come, or may have: that event, and whether the rest of its condition held then.
    sure: bool = True
    event: int = 0
    held: Truth = True
    in_time: Truth = True
    # It is continuous, and may do something to the board that the referee does not play.
    applies: bool = False

    @property
    def places(self) -> tuple[str, ...]:
        """Empty is wherever its own move took its card."""
        subject = fx.terms(self.trigger.cards)
        if fx.THIS in subject:
            return ()
        return ("anywhere",) if fx.EQUIPPED in subject else _places(self.effect)


def _places(effect: fx.Effect) -> tuple[str, ...]:
    """Whether a card could be activated from where it is, is not checked."""
    return (
        ("anywhere",)
        if effect.kind == "card"
        else (*effect.places, *("set",) * (effect.speed > 1 and effect.kind != "quick"))
    )


def _conditions(effect: fx.Effect, *, timed: bool) -> fx.Condition | None:
    """The turn and the phase are those of the event. Anything else must be the same then and now."""
    parts = effect.condition.parts if isinstance(effect.condition, fx.Every) else (effect.condition,)
    return fx.every(*(each for each in parts if any(fx.find(fx.TurnOf | fx.During, each)) == timed))


def _is_a_trigger(effect: fx.Effect) -> bool:
    """What a continuous effect does when its event comes is never activated."""
    return bool(effect.triggers) and (effect.is_activated or effect.body is None)


def _acts_by_itself(outlook: Outlook, effect: fx.Effect) -> bool:
    if effect.kind != "continuous" or not set(fx.bearings_of(effect.body)) - {
        "permission",
        "hands",
        "piles",
        "counters",
    }:
        return False
    only = effect.body.cards if isinstance(effect.body, fx.Destroy | fx.Move) else None
    return only is None or outlook.holds(fx.Exists(only)) is not False


def _may_go_on(effect: fx.Effect) -> bool:
    """Whether the record cannot tell if anything followed one of its "then"s."""
    sequences = (each for each in fx.find(fx.Sequence, effect.body) if each.joint in ("then", "after"))
    later = [step for each in sequences for step in each.steps[1:]]
    return any(fx.find(fx.Unknown, later)) or any(not any(fx.find(fx.Choice, each)) for each in fx.find(fx.May, later))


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
    occasions: set[fx.Occasion] = set()
    # The sentences of the latest effect that may have gone on after a "then".
    went_on: list[tuple[str, str]] = []

    def _after_card_line(self, event: ev.CardDeclared) -> None:
        for effect in event.effects:
            watched = (each for each in effect.triggers if isinstance(each, fx.Moved | fx.Summoned | fx.Turned))
            self.watches += [Watch(event.card, effect, trigger) for trigger in watched]

    def _after_play(self, event: ev.AttackDeclared | ev.TurnStarted) -> None:
        self.missed = self.missed | {each.card: each.event for each in self.met if each.sure}
        self.met, self.went_on = [], []
        self.occasions = {"battle"} if isinstance(event, ev.AttackDeclared) else set()

    def _after_turning(self, event: ev.PositionChanged) -> None:
        self.occasions.add("summon")
        if not (card := self.board.cards[event.card]).face_down:
            self._arrives(card)

    def _after_activation(self, event: ev.Activated) -> None:
        self.occasions.add("effect")

    def _before_move(self, move: ev.CardMoved) -> None:
        card = self.board.cards[move.card]
        # After it has left the field, a card's effects are its owner's.
        owners = Outlook(self.board, card, card.printed.owner)
        self.stirred = []
        for each in (each for each in self.watches if isinstance(each.trigger, fx.Moved)):
            outlook = owners if each.card == card.id else outlook_of(self.board, each.card)
            if (fits := outlook.fits(each.trigger.cards, card)) is not False:
                self.stirred.append(replace(each, sure=bool(fits), applies=_acts_by_itself(outlook, each.effect)))

    def _after_move(self, move: ev.CardMoved) -> None:
        self.occasions.add("summon" if move.to in FIELD else "move")
        if move.how == "summon":
            self._arrives(self.board.cards[move.card])
        for watch in self.stirred:
            if (told := self._is_its_event(watch, move)) is not False:
                met = self._meet(replace(watch, sure=watch.sure and bool(told)))
                card, effect = self.board.cards[watch.card], watch.effect
                there = watch.card == move.card or (is_in(card, watch.places) and not card.is_hidden)
                if watch.applies and there and all_true((met.held, met.in_time)) is not False:
                    self.unread_text.note(watch.card, effect.text)

    def _arrives(self, card: Card) -> None:
        """A log does not tell how a monster was Summoned."""
        for each in (each for each in self.watches if not isinstance(each.trigger, fx.Moved)):
            if outlook_of(self.board, each.card).fits(each.trigger.cards, card) is not False:
                self._meet(replace(each, sure=False))

    def _meet(self, watch: Watch) -> Watch:
        holds = outlook_of(self.board, watch.card).holds
        held, in_time = (holds(_conditions(watch.effect, timed=timed)) for timed in (False, True))
        self.met.append(replace(watch, event=self.notes.number, held=held, in_time=in_time))
        return self.met[-1]

    def _is_its_event(self, watch: Watch, move: ev.CardMoved) -> Truth:
        """None if it turns on a cause that the log does not give."""
        trigger, board = watch.trigger, self.board
        assert isinstance(trigger, fx.Moved)
        if (trigger.how and move.how not in trigger.how) or (trigger.destroyed and move.how != "destroy"):
            return False
        if move.to in FIELD:
            return None if trigger.destroyed else "field" in trigger.to
        left = self.departures.moves[move.card][-1]
        if trigger.to and "away" not in trigger.to and (move.to not in trigger.to or left.origin == "banished"):
            return False
        if not (trigger.by or trigger.by_opponent):
            return True
        if left.by in (None, "unknown"):
            return False if trigger.by == ("battle",) and left.by is None else None
        outlook, source = outlook_of(self.board, watch.card), trigger.source
        by_it = source is None or any_true(outlook.fits(source, board.cards[each]) for each in left.sources)
        return left.by in trigger.by and (left.by_opponent or not trigger.by_opponent) and by_it

    def _after_effect_start(self, started: ev.EffectStarted) -> None:
        card = self.board.cards[started.card]
        if started.printed == "trigger":
            self._check(card)
            return
        self.occasions.add("effect")
        if started.printed and (any(each.card == card.id for each in self.met) or any(self._unwatched(card))):
            self.window.may_answer()
        effect = resolving(self.board)
        self.went_on = [(card.id, effect.text)] if effect and _may_go_on(effect) else []

    def _check(self, card: Card) -> None:
        own = [each for each in self.watches if each.card == card.id and _is_a_trigger(each.effect)]
        self.unread_text.decide((), (card.id,), using=[(each.trigger, each.effect.condition) for each in own])
        met = [
            (each, self._objection(each, card))
            for each in self.met
            if each.card == card.id and _is_a_trigger(each.effect)
        ]
        allowed = [each for each, no in met if no is None]
        unsure = [*(each.effect.text for each in allowed), *self._unwatched(card)]
        if not any(map(_is_a_trigger, card.printed.effects)):
            # It has no trigger that the reader could see. The judge may mean another of its effects.
            unsure += [
                each.text for each in card.printed.effects if each.is_activated or each.body or fx.is_unread(each)
            ]
        if certain := [each for each in allowed if each.sure and each.in_time and each.held and self._holds(each)]:
            for doubt in self.went_on if all(each.effect.can_miss_timing for each in certain) else ():
                self.unread_text.note(*doubt)
        elif unsure:
            for text in unsure:
                self.unread_text.note(card.id, text)
        else:
            self._refuse(card, own, next((no for _, no in met if no), None))

    def _unwatched(self, card: Card) -> Iterator[str]:
        """The text of its triggers that wait for something other than a card's move, and may have been met."""
        for effect in filter(_is_a_trigger, card.printed.effects):
            for trigger in (
                each for each in effect.triggers if not isinstance(each, fx.Moved | fx.Summoned | fx.Turned)
            ):
                occasions = set(occasions_of(trigger) or (None,))
                follows_its_card = isinstance(trigger, fx.UnknownTrigger) and "move" in trigger.after
                if (follows_its_card or is_in(card, _places(effect))) and occasions & {None, *self.occasions}:
                    yield effect.text

    def _holds(self, watch: Watch) -> Truth:
        return outlook_of(self.board, watch.card).holds(_conditions(watch.effect, timed=False))

    def _objection(self, watch: Watch, card: Card) -> Objection | None:
        places, rule = watch.places, self.notes.rules.game.cites.trigger
        if watch.in_time is False or (watch.held is False and self._holds(watch) is False):
            return Objection(rule, "the rest of its condition was not met")
        if places and not is_in(card, places):
            return Objection(chains.STILL_THERE, f"the card was in {wording.place(card.zone)} by then")
        if not places and (no := chains.put_out_of_sight(self.notes.rules, card)):
            return no
        latest = self.timing.at_activation.get(card.id) if self.timing.chains.resolving else self.timing.latest
        moved = None if places else chains.moved_on(self.notes.rules, card, watch.event)
        # The unread part of a trigger may let it wait, as for the End Phase.
        late = self.window.too_late(watch.event) if watch.sure and watch.held else None
        return moved or chains.missed_timing(watch.effect.can_miss_timing, watch.event, latest) or late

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
        elif latest and any(each.places for each in own):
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
