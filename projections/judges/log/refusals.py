"""Reports why the referee refused an activation, and ties to it what the table let that effect destroy."""

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events import statements as st
from projections.judges.log.effect_lines import EffectLines
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.judges.log.trigger_lines import TriggerLines
from projections.judges.log.unread_text import UnreadText
from projections.model.verdicts import Quote, Reason
from projections.rules.activation import ObjectionFromText


class Refusals(Observer):
    progress: LogProgress
    effect_lines: EffectLines
    triggers: TriggerLines
    unread_text: UnreadText
    # For each card whose effect was refused in this action: the event, its player, and the rule against it.
    refused: dict[str, tuple[int, int, str]] = {}

    def _before_refusal(self, event: ev.ActivationRefused) -> None:
        card, uses = self.board.cards[event.card], fx.find(st.Use, self.progress.statement)
        use = next((each for each in uses if (each.card, each.line) == (card.id, self.notes.entry.place)), None)
        heard = self.effect_lines.hear(use) if use else []
        if not (heard and heard[0].objections):
            # The release that stored it read the rules differently.
            self.unread_text.note(card.id, "An earlier release did not allow its effect here.")
            return
        self.refused[card.id] = self.notes.number, heard[0].outlook.player, heard[0].objections[0].rule
        effect, objection = heard[0].effect, heard[0].objections[0]
        cites = self.notes.rules.game.cites
        if objection.rule in (cites.effect_place, cites.condition, cites.picks):
            # Unread text may have moved the card, or one that it needs, or changed a figure that it asks about.
            self.unread_text.decide(("hands", "piles", "arrival", "counters"), (card.id,), [effect])
        if heard[0].waits_in_vain:
            self.triggers.refuse(card, objection)
            return
        texts = (effect.text, *(objection.texts if isinstance(objection, ObjectionFromText) else ()))
        quotes = tuple(Quote(self.board.ref(card.id, shown=True), text) for text in fx.distinct(texts) if text)
        reason = Reason(self.notes.number, objection.why, quotes)
        message = f"{self.board.name(card.id, shown=True)} could not be activated: {objection.why}."
        self.notes.find("error", "illegal-activation", objection.rule, message, card=card.id, reasons=(reason,))

    def _after_call(self, event: ev.Claimed) -> None:
        call, progress = event.call, self.progress
        blamed, fate = progress.blamed.get(call.card), progress.destruction_of(call.card)
        sources = [card for card in self.refused if not call.sources or card in call.sources]
        if not (sources and blamed and fate and fate.by == "unknown" and call.by in ((), ("effect",))):
            return
        if blamed.finding.kind != "should-have-survived":
            return
        number, player, rule = self.refused[sources[0]]
        blamed.finding.follows = number
        if call.by and len(sources) == 1:
            source = self.board.ref(sources[0], shown=True)
            fate.by, fate.sources, fate.player = "effect", (source,), player
            fate.rule = rule
            fate.reasons = (
                Reason(number, f"the table allowed the effect of {source}, which could not be activated"),
                self.notes.because("the table ruled that this effect destroyed it"),
            )
            fate.evidence = (number, self.notes.number)

    def end_action(self) -> None:
        self.refused = {}
