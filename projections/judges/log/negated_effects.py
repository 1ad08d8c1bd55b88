"""Finds effects that the table allowed although their card was negated or face-down."""

from ledger import events as ev
from ledger.events.words import FACE_DOWN, FIELD
from projections.judges.log.chains import Chains
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.model.card import Card
from projections.model.record_rules import POSSIBLE
from projections.model.verdicts import Finding, Reason, Severity
from projections.rules.ygo import chains, negation
from projections.rules.ygo.costs import can_be_a_cost


class NegatedEffects(Observer):
    progress: LogProgress
    chains: Chains
    # The objections to the resolving effect, which its first steps can still answer.
    negated: Finding | None = None
    face_down: Finding | None = None

    def _after_activation(self, event: ev.Activated) -> None:
        self._check_face_up(self.board.cards[event.card])

    def _after_effect_start(self, event: ev.EffectStarted) -> None:
        card, self.negated = self.board.cards[event.card], None
        if event.lingering:
            return
        message = f"The effect of {self.board.name(card.id, shown=True)} resolved, but its effects were negated."
        unplayed = not card.is_monster and (card.zone == "hand" or (card.on_field and card.face_down))
        if unplayed and card.printed.kind == "equip":
            # It is equipped all the same, and then does nothing.
            return
        if card.negated:
            why = [Reason(card.negated, "its effects were negated")]
            self.negated = self.notes.find("error", "impossible-action", POSSIBLE, message, card=card.id, reasons=why)
        elif self.chains.resolving:
            return
        elif unplayed and (negator := negation.would_be_negated(self.board, card)):
            why = [negator.reason(f"{negator.whose(card)} negates such cards")]
            self.notes.find("error", "impossible-action", negation.NEGATION, message, card=card.id, reasons=why)
        else:
            self._check_face_up(card)

    def _check_face_up(self, card: Card) -> None:
        board, self.face_down = self.board, None
        if not (card.is_monster and card.on_field and card.face_down):
            return
        # Outside a battle, the log may only have left the flip out.
        attacked = board.battle is not None and board.battle.target == card.id
        severity: Severity = "error" if attacked else "note"
        hint = "A Flip effect needs when=after-calculation." if attacked else "Is a flip line missing?"
        message = f"{board.name(card.id, shown=True)} used its effect while it was still face-down. {hint}"
        why = [Reason(card.arrived, "it was face-down")]
        self.face_down = self.notes.find(
            severity, "face-down-effect", chains.FACE_DOWN, message, card=card.id, reasons=why
        )

    def _after_turning(self, event: ev.PositionChanged) -> None:
        """A few monsters turn themselves face-up with their effect."""
        finding, effect = self.face_down, self.board.effect
        its_own = finding and effect and finding.card == self.board.ref(effect.card) and effect.card == event.card
        if finding and its_own and event.position not in FACE_DOWN:
            self.progress.withdraw(finding)

    def _before_move(self, move: ev.CardMoved) -> None:
        """A card that leaves as its own cost resolves off the field, where the negation does not reach."""
        effect, on_field = self.board.effect, self.board.cards[move.card].on_field
        if self.negated and effect and effect.card == move.card and on_field and move.to not in FIELD:
            since = self.progress.seen(self.board.effect_event + 1, self.notes.number - 1)
            if all(map(_comes_before_resolving, since)):
                self.progress.withdraw(self.negated)

    def end_action(self) -> None:
        self.negated = self.face_down = None


def _comes_before_resolving(event: ev.Event) -> bool:
    return can_be_a_cost(event) or isinstance(event, ev.Targeted | ev.Revealed | ev.ModifierEnded)
