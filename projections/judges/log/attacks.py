"""Checks that each attack could be made, and notes one that was replayed."""

from ledger import events as ev
from ledger.events.words import SQUARES
from projections.judges.log.game_logic import GameLogic
from projections.judges.log.observer import Observer
from projections.model import wording
from projections.model.card import Card
from projections.model.record_rules import POSSIBLE
from projections.model.verdicts import Reason
from projections.rules.ygo.chains import ATTACK_STOPS


def against_the_attack(logic: GameLogic, attacker: Card, target: Card | None) -> Reason | None:
    """Why it cannot be made."""
    board, why, culprit = logic.board, logic.cannot_attack(attacker), attacker
    if not attacker.can_battle:
        why = (
            "it is no card that can battle" if attacker.zone in SQUARES else f"it is in {wording.place(attacker.zone)}"
        )
    elif target and not target.can_battle:
        why, culprit = f"{board.name(target.id)} is in {wording.place(target.zone)}", target
    elif target and target.controller == attacker.controller:
        why = f"{board.name(target.id)} is on its own side"
    return Reason(culprit.arrived, why) if why else None


class AttackChecks(Observer):
    logic: GameLogic

    def _after_attack(self, event: ev.AttackDeclared) -> None:
        notes, board = self.notes, self.board
        attacker, target = board.cards[event.attacker], board.cards[event.target] if event.target else None
        name = board.name(attacker.id, shown=True)
        if why := against_the_attack(self.logic, attacker, target):
            message = f"{name} could not have made this attack: {why.text}."
            notes.find("error", "impossible-action", POSSIBLE, message, card=attacker.id, reasons=[why])
        elif board.turn_player == 1 - attacker.controller:
            message = f"{name} attacked in {board.player(1 - attacker.controller)}'s turn. Is a turn line missing?"
            notes.find("note", "out-of-turn", POSSIBLE, message, card=attacker.id)
        elif target is None and (guard := self.logic.guard(1 - attacker.controller)):
            message = (
                f"{name} attacked {board.player(guard.controller)} although {board.name(guard.id)} was in "
                f"{wording.place(guard.zone)}. That needs a card that allows it, or a move is missing."
            )
            notes.find("note", "guarded-player", POSSIBLE, message, card=attacker.id)

    def _before_battle_step(self, event: ev.BattleStep) -> None:
        board, battle = self.board, self.board.battle
        if battle and battle.step == "declaration" and battle.defenders_changed:
            message = (
                f"The other side's monsters changed, so the attack of {board.name(battle.attacker, shown=True)} was "
                "replayed. It is taken to have gone on against the same target. If not, end its line with 'replayed'."
            )
            self.notes.find("note", "replay", ATTACK_STOPS, message, card=battle.attacker)
