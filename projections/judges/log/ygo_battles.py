"""Yu-Gi-Oh!: a battle from damage calculation until its loser leaves."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import MONSTER_ZONES
from projections.judges.log.observer import Observer
from projections.judges.log.requirements import Requirements
from projections.model import wording
from projections.rules.rescue import Rescue
from projections.rules.ygo.battle import MARKED, Outcome, outcome_of
from projections.rules.ygo.damage import damage_to_players, piercing
from projections.rules.ygo.moves import attacks_with_def


class YgoBattles(Observer):
    required: Requirements
    # What saved a loser. Its price is paid after damage calculation.
    price: Rescue | None = None

    def outcome(self) -> Outcome | None:
        """None if there is no battle to calculate, or a figure is missing."""
        board, battle = self.board, self.board.battle
        if battle is None or battle.broken:
            return None
        card, target = board.cards[battle.attacker], board.cards[battle.target] if battle.target else None
        pierces = bool(piercing(board, card))
        return outcome_of(self.notes.rules, card, target, with_def=attacks_with_def(board, card), piercing=pierces)

    def _after_battle_step(self, event: ev.BattleStep) -> None:
        required = self.required
        if event.step == "calculation" and (outcome := self.outcome()):
            self._calculate(outcome)
        elif event.step == "after-calculation" and self.price:
            required.settle_price(self.price)
            self.price = None
        elif event.step == "end":
            stayed = self.notes.because("it was still there at the end of the Damage Step")
            required.fall_due(
                {card: replace(mark, reasons=(*mark.reasons, stayed)) for card, mark in required.marks.items()}
            )
            required.marks = {}

    def _calculate(self, outcome: Outcome) -> None:
        board, rules, number = self.board, self.notes.rules, self.notes.number
        if outcome.hurt is not None and outcome.damage:
            repelled_by = outcome.target if outcome.hurt == outcome.attacker.controller else None
            dealer = board.cards[(repelled_by or outcome.attacker).card]
            self.required.damage.due = damage_to_players(board, rules, outcome.hurt, outcome.damage, dealer, "battle")
        if outcome.target is None:
            return
        figures = {side.card: side.figure for side in (outcome.attacker, outcome.target)}
        for card in (card for card in figures if card not in outcome.losers):
            self.notes.escape(card, outcome.rule, outcome.calculated(board, card, number))
        doomed = {loser: outcome.verdict(loser, *outcome.story(board, loser, number)) for loser in outcome.losers}
        self.price = self.required.rescue(doomed, "battle", figures)
        self.required.marks = dict(self.price.destroyed)

    def _after_move(self, move: ev.CardMoved) -> None:
        mark = None if move.to in MONSTER_ZONES else self.required.marks.pop(move.card, None)
        if mark and not self.notes.fates[move.card]:
            left = self.notes.because(f"it {wording.went(move.to)} before the end of the Damage Step")
            self.notes.escape(move.card, MARKED, *mark.reasons, left)
