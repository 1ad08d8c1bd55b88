"""What a resolving effect destroys, and what it misses."""

from collections.abc import Iterator

from ledger import events as ev
from projections.judges.log.chains import Chains
from projections.judges.log.game_logic import GameLogic
from projections.judges.log.observer import Observer
from projections.judges.log.requirements import Requirements
from projections.model import quotes, wording
from projections.model.record_rules import POSSIBLE
from projections.model.verdicts import CardVerdict, Objection, Reason
from projections.rules.ygo.battle import CANNOT_BE_RETURNED
from projections.rules.ygo.chains import LOST_TARGET
from projections.rules.ygo.special_cases import PROHIBITION


class EffectChecks(Observer):
    required: Requirements
    logic: GameLogic
    chains: Chains

    def _after_destroy_attempt(self, attempt: ev.DestroyAttempted) -> None:
        effect = self.board.effect
        if effect is None and attempt.as_cost and self.chains.links:
            effect = ev.EffectStarted(self.chains.links[-1].card, self.chains.links[-1].player)
        doomed = dict(self._doomed(attempt, effect)) if effect else {}
        if attempt.as_cost:
            self.required.fall_due(doomed, attempt.to)
            return
        rescue = self.required.rescue(doomed, "effect")
        self.required.fall_due(rescue.destroyed, attempt.to)
        self.required.settle_price(rescue)

    def _doomed(self, attempt: ev.DestroyAttempted, effect: ev.EffectStarted) -> Iterator[tuple[str, CardVerdict]]:
        notes, board, source = self.notes, self.board, self.board.name(effect.card, shown=True)
        for card in (board.cards[card] for card in attempt.cards):
            if no := self.logic.out_of_reach(card, from_deck=attempt.from_deck):
                notes.escape(card.id, no.rule, notes.because(no.why))
                message = f"{board.name(card.id)} is not destroyed: {no.why}."
                notes.find("note", "no-effect", no.rule, message, card=card.id)
            elif attempt.as_cost:
                yield card.id, self.logic.as_cost(effect.card, notes.because(f"it was destroyed as a cost of {source}"))
            else:
                text = quotes.of_destroying(board, board.cards[effect.card]) if effect.printed == "effect" else ()
                resolved = Reason(board.effect_event, f"the effect of {source} resolved", text)
                says = notes.because("that effect says to destroy it")
                yield card.id, self.logic.by_effect(card, effect, resolved, says)

    def _after_miss(self, event: ev.EffectMissed) -> None:
        no = {
            "unaffected": Objection(self.notes.rules.game.cites.protection, "it is unaffected by that effect"),
            "marked": CANNOT_BE_RETURNED,
            "absent": Objection(POSSIBLE, f"it is in {wording.place(self.board.cards[event.card].zone)}"),
            "left": Objection(LOST_TARGET, "it has left the place where it was when the effect was activated"),
            "changed": Objection(LOST_TARGET, "it no longer fits the description by which it was targeted"),
            "face-down": Objection(LOST_TARGET, "it has been turned face-down"),
            "forbidden": Objection(PROHIBITION, "an ability forbids that"),
        }[event.why]
        if event.why in ("left", "changed"):
            self.notes.escape(event.card, no.rule, self.notes.because(no.why))
        message = f"The effect did not apply to {self.board.name(event.card)}: {no.why}."
        self.notes.find("note", "no-effect", no.rule, message, card=event.card)
