"""Checks each `trigger` line, and reports a printed trigger that the table should not have allowed."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events import statements as st
from projections.judges.log.activations import Activations
from projections.judges.log.chains import Chains
from projections.judges.log.departures import Departures
from projections.judges.log.observer import Observer
from projections.judges.log.openings import NEVER_MET, Opening, Openings
from projections.judges.log.progress import LogProgress
from projections.judges.log.trigger_window import TriggerWindow
from projections.judges.log.unread_text import UnreadText
from projections.judges.log.watches import Watches
from projections.model import quotes, wording
from projections.model.card import Card
from projections.model.verdicts import Objection, Reason
from projections.rules.unread import is_in
from projections.rules.ygo import chains


class TriggerLines(Observer):
    openings: Openings
    unread_text: UnreadText
    chains: Chains
    progress: LogProgress
    departures: Departures
    watches: Watches
    activations: Activations
    window: TriggerWindow
    # By event, what stood against each trigger that was reported.
    objections: dict[int, Objection] = {}

    def _after_effect_start(self, started: ev.EffectStarted) -> None:
        if started.printed == "trigger":
            self._check(self.board.cards[started.card])

    def _check(self, card: Card) -> None:
        use = next((each for each in fx.find(st.Use, self.progress.statement) if each.card == card.id), None)
        own = [each for each in card.effects if _is_a_trigger(each) and (not use or use.number in (None, each.number))]
        self.unread_text.decide((), (card.id,), using=[(each.triggers, each.condition) for each in own])
        link = self.chains.links[-1:] if self.chains.resolving else []
        below = self.activations.at(link[0].event) if link else None
        found = [(each, self._from_its_place(card, each, self.openings.of(card, each, below))) for each in own]
        if any(opening.sure and not opening.presumed for _, opening in found):
            return
        unsure = [each.text for each, opening in found if opening.sure is not False]
        # What applies by itself is never activated, but the table may have meant only that it applied.
        met = (each.effect for each in self.watches.met if each.card == card.id)
        unsure += [each.text for each in met if each.kind == "continuous" and each.body]
        if not own:
            # It has no trigger that the reader could see. The judge may mean another of its effects.
            unsure = [each.text for each in card.effects if each.is_activated or each.body or fx.is_unread(each)]
        for doubt in [*self.openings.went_on, *((card.id, text) for text in unsure)] if unsure else ():
            self.unread_text.note(*doubt)
        if not unsure:
            objections = [opening.objection for _, opening in found if opening.objection]
            self.refuse(card, min(objections, key=lambda no: no.why in NEVER_MET, default=None))

    def _from_its_place(self, card: Card, effect: fx.Effect, opening: Opening) -> Opening:
        """A `trigger` line is not asked whether its card could be activated from where it is."""
        equipped = any(fx.EQUIPPED in fx.terms(each.cards) for each in fx.find(fx.Moved, effect.triggers))
        places = (*effect.places, "set") if card.printed.kind == "trap" else effect.places
        anywhere = opening.anywhere or equipped or effect.kind == "card" or not self.notes.rules.game.has_chains
        if opening.sure is False or anywhere or is_in(card, places):
            return opening
        return Opening(
            False, objection=Objection(chains.STILL_THERE, f"the card was {wording.where(card.zone)} by then")
        )

    def _answered_late(self, card: Card, no: Objection | None) -> int | None:
        """The event that its trigger waits for, if lateness is the only objection."""
        own = [each.event for each in reversed(self.watches.met) if each.card == card.id]
        if own:
            return next((event for event in own if no and self.window.too_late(event) == no), None)
        fate = self.notes.fates.get(card.id)
        return fate.event if fate and self.watches.missed.get(card.id) == fate.event else None

    def refuse(self, card: Card, no: Objection | None) -> None:
        notes, fate = self.notes, self.notes.fates.get(card.id)
        latest = notes.destructions[-1:] if "move" in self.openings.happened else []
        reasons: tuple[Reason, ...] = (self.departures.truth(card.id),)
        if fate:
            reasons = (Reason(fate.event, f"it was {wording.plain_fate(fate)}, and {wording.went(fate.to)}"),)
        elif latest and any(each.card == card.id and not each.follows_its_card for each in self.watches.of(fx.Moved)):
            reasons = tuple(Reason(each.event, f"{each.card} was {wording.plain_fate(each)}") for each in latest)
        if stale := self._answered_late(card, no):
            reasons = (Reason(stale, "what it waits for happened"),)
            no = Objection(notes.rules.game.cites.trigger, "it came too late, as another play was made in between")
        reasons = (replace(reasons[0], quotes=quotes.of_triggers(self.board, card)), *reasons[1:])
        no = no or Objection(notes.rules.game.cites.trigger, "it has none")
        self.objections[notes.number] = no
        allowed = f"The trigger of {self.board.name(card.id, shown=True)} was allowed"
        message = f"{allowed}, but {no.why}: {wording.chain(reasons)}."
        notes.find("error", "wrong-trigger", no.rule, message, card=card.id, reasons=reasons)


def _is_a_trigger(effect: fx.Effect) -> bool:
    """What a continuous effect does when its event comes is never activated."""
    return bool(effect.triggers) and (effect.is_activated or effect.body is None)
