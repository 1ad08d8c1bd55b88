"""Which events a Yu-Gi-Oh! trigger can still answer: those of the last play, and of the triggers that followed it."""

from ledger import events as ev
from projections.judges.log.observer import Observer
from projections.model.verdicts import Objection


class TriggerWindow(Observer):
    # The last event before this action, and the last one that is too old for a trigger.
    began: int = 0
    closed: int = 0
    # Whether this action has a play of its own, and whether it has an effect that may be a trigger.
    played: bool = False
    answered: bool = False
    # A `summon` line may only finish what the lines before it began, such as a Tribute or a typed effect.
    unfinished: bool = False

    def too_late(self, event: int) -> Objection | None:
        game = self.notes.rules.game
        if event <= self.closed and game.has_damage_step:
            return Objection(game.cites.trigger, "another play was made after that")
        return None

    def may_answer(self) -> None:
        self.answered = self.unfinished = True

    def end_action(self) -> None:
        if self.played and not self.answered:
            self.closed = self.began
        self.began, self.played, self.answered = self.notes.number, False, False

    def _after_effect_start(self, effect: ev.EffectStarted) -> None:
        self.played |= not effect.lingering
        self.unfinished = effect.printed != "effect"
        if effect.because or effect.printed == "trigger":
            self.may_answer()

    def _after_activation(self, event: ev.Activated) -> None:
        if event.because:
            self.may_answer()

    def _after_attack(self, event: ev.AttackDeclared) -> None:
        self.closed, self.unfinished = self.began, False

    def _after_move(self, move: ev.CardMoved) -> None:
        if self.board.effect or self.board.battle:
            return
        if move.how == "summon":
            self.played |= not self.unfinished
        elif move.how in ("tribute", "material", "discard", "cost", "send", "banish"):
            self.unfinished = True
