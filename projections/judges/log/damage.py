"""Holds the damage that was taken against the damage that the rules give."""

from ledger import events as ev
from projections.judges.log.observer import Observer
from projections.judges.notebook import NeededRepair
from projections.model.verdicts import Finding, Reason
from projections.rules.abilities import Hit, hit


class DamageChecks(Observer):
    # The battle's damage, from its calculation until it is taken.
    due: list[Hit] = []
    # What the latest damage to a card should have been.
    rightful: int = 0
    # The latest wrong damage to each card.
    misdealt: dict[str, Finding] = {}

    def end_action(self) -> None:
        for due in self.due:
            self._check(due, 0)
        self.due = []

    def _check(self, right: Hit, taken: int) -> None:
        if taken == right.amount:
            return
        notes, board, cites = self.notes, self.board, self.notes.rules.game.cites
        who = board.name(right.card) if right.card else board.player(right.player or 0)
        battle = None if board.effect else board.battle
        cause = f"the effect of {board.name(board.effect.card, shown=True)}" if board.effect else "this action"
        cause = f"the attack of {board.name(battle.attacker, shown=True)}" if battle else cause
        message = f"{who} took {taken} damage from {cause}, but should have taken {right.amount}."
        reasons = [Reason((battle.event if battle else board.effect_event) or notes.number, f"it came from {cause}")]
        rule = cites.effect_damage if board.effect else cites.battle_damage
        if right.shields or right.gain or right.reflected:
            rule = cites.changed_damage or rule
        kind = "wrong-damage" if right.card else "wrong-life"
        finding = notes.find("error", kind, rule, message, card=right.card, reasons=reasons)
        notes.repairs.append(NeededRepair(finding, right.card, player=right.player, life=taken - right.amount))
        if right.card:
            self.misdealt[right.card] = finding

    def _of_the_battle(self, card: str | None, player: int | None) -> Hit:
        due = next((each for each in self.due if (each.card, each.player) == (card, player)), None)
        self.due = [each for each in self.due if each is not due]
        return due or Hit(card, player, 0, 0)

    def _before_damage(self, event: ev.Damaged) -> None:
        board = self.board
        if board.effect:
            right = hit(board, board.cards[event.card], None, event.dealt, board.cards.get(event.source), "effect")
        else:
            right = self._of_the_battle(event.card, None)
        self._check(right, event.amount)
        self.rightful = right.amount

    def _before_life_change(self, event: ev.LifeChanged) -> None:
        board, player = self.board, event.player
        if event.why == "battle":
            self._check(self._of_the_battle(None, player), -event.amount)
        elif event.why == "effect":
            dealt = -event.amount if event.dealt is None else event.dealt
            dealer, aimed = board.cards[board.effect.card] if board.effect else None, player ^ event.reflected
            hits = self.notes.rules.game.damage_to_players(board, self.notes.rules, aimed, dealt, dealer, "effect")
            self._check(next((each for each in hits if each.player == player), Hit(None, player, 0, 0)), -event.amount)
