"""Whole battles, with the effects that resolve during them."""

from typing import Literal

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.words import MONSTER_ZONES, Timing
from projections.model.card import Card
from projections.referee.chains import resolve, take_alone
from projections.referee.grants import need_figure
from projections.referee.names import name_of
from projections.referee.scribe import Scribe
from projections.referee.settling import settle
from projections.rules.abilities import waits_for_the_damage_step
from projections.rules.usable import usable
from projections.rules.ygo.activation import step_of
from projections.rules.ygo.negation import negator_of_a_loser


class BattleResolution:
    def __init__(self, scribe: Scribe, attack: st.Attack) -> None:
        self.scribe, self.attack = scribe, attack
        self.effects = list(attack.effects)
        self.attacker = scribe.board.cards[attack.attacker]
        if attack.player == self.attacker.controller and scribe.board.game in scribe.judge.uncertain_from:
            # Text that was not understood may have changed its control, and this attack shows that it did.
            change = fx.Move(fx.Ids((attack.attacker,)), None, "control", side=1 - self.attacker.controller)
            if self.attacker.zone in MONSTER_ZONES:
                take_alone(scribe, replace(change, line=attack.line))
        self.position, self.player = self.attacker.position, self.attacker.controller
        logic = scribe.judge.logic
        self.could_attack, self.guarded = not logic.cannot_attack(self.attacker), bool(logic.guard(1 - self.player))
        self.damage_step = scribe.rules.game.has_damage_step

    @property
    def target(self) -> Card | None:
        """The attack's present target, which an effect may have changed."""
        board = self.scribe.board
        return board.cards[board.battle.target] if board.battle and board.battle.target else None

    def fight(self) -> None:
        scribe = self.scribe
        if self.attack.player == self.attacker.controller:
            raise Mistake(f"{name_of(self.attacker)} cannot attack its own player", "Name the opponent, or a card")
        scribe.write(ev.AttackDeclared(self.attack.attacker, self.attack.target), stated=True)
        if self.attacker.position == "reboot":
            scribe.write(ev.PositionChanged(self.attacker.id, "sleep"))
        if self.damage_step:
            scribe.refresh()
        else:
            # A Z/X can lose its Power to a standing ability that asks who is asleep, or who is battling.
            scribe.settle()
        self._apply_what_is_due()
        self._effects("declaration")
        if self.damage_step and self._ends_in_a_replay():
            self._stop("replay")
        self._step("start")
        self._step("before-calculation", flip=self._goes_on() and self.target is not None and self.target.face_down)
        self._effects("calculation")
        if self._goes_on():
            self._calculate()
        else:
            self._effects("after-calculation")
            self._effects("end")
        scribe.write(ev.BattleEnded())
        scribe.end_modifiers(lambda lasts, _event: lasts == "battle")

    def _ends_in_a_replay(self) -> bool:
        """A player can pick the same target again, and is taken to have unless the log shows otherwise."""
        scribe, attack = self.scribe, self.attack
        if attack.replayed or (
            attack.target is None
            and self.target is None
            and not self.guarded
            and scribe.judge.logic.guard(1 - self.player)
        ):
            return True
        table, battle = scribe.table, scribe.board.battle
        if not (battle and battle.defenders_changed and (attack.repeated or table.survivors) and self._goes_on()):
            return False
        if any(table.damage.values()) or any(effect.when != "declaration" for effect in attack.effects):
            return False
        losers = self._would_lose()
        if any(call.destroyed and call.card in losers for call in table.calls):
            return False
        return bool(losers) and (attack.repeated or losers <= table.survivors)

    def _would_lose(self) -> set[str]:
        trial = self.scribe.fork()
        if self.target and self.target.face_down:
            trial.write(ev.PositionChanged(self.target.id, "defense"))
        trial.write(ev.BattleStep("before-calculation"))
        trial.refresh()
        trial.write(ev.BattleStep("calculation"))
        return set(trial.judge.required.marks)

    def _goes_on(self) -> bool:
        battle, attacker, target = self.scribe.board.battle, self.attacker, self.target
        if battle is None or battle.broken or not attacker.can_battle:
            return False
        # Putting a Z/X to Sleep does not stop its attack; turning a monster to Defense Position does.
        if self.damage_step and attacker.position != self.position and attacker.position != "attack":
            return False
        if target is None:
            return attacker.controller == self.player or not self.damage_step
        return target.can_battle and target.controller != attacker.controller

    def _stop(self, why: Literal["cannot-attack", "replay"]) -> None:
        if self._goes_on():
            self.scribe.write(ev.AttackStopped(why))

    def _effects(self, timing: Timing) -> None:
        for at, effect in enumerate(self.effects):
            if effect.when == timing == "declaration" and (later := self._meant_for_later(effect)):
                self.effects[at] = replace(effect, when=later)
            elif effect.when == timing:
                resolve(self.scribe, effect)
        self.scribe.line = self.attack.line
        undecided = self.damage_step and timing not in ("after-calculation", "end")
        if undecided and self.could_attack and self.scribe.judge.logic.cannot_attack(self.attacker):
            self._stop("cannot-attack")

    def _meant_for_later(self, stated: st.Use | st.Chain) -> Timing | None:
        """A log need not say in which step a printed effect was used, if its text allows only one."""
        use = stated.links[0] if isinstance(stated, st.Chain) and stated.links else stated
        if not isinstance(use, st.Use) or use.printed != "effect" or stated.at_declaration:
            return None
        if any(not each.objections for each in self.scribe.judge.effect_lines.hear(use)):
            return None
        steps = {step_of(each) for each in usable(self.scribe.board.cards[use.card], use.number)} - {None}
        return steps.pop() if len(steps) == 1 else None

    def _step(self, timing: Timing, *, flip: bool = False) -> None:
        """A step before damage is written only if something happens in it."""
        moments = (timing, "calculation") if timing == "before-calculation" else (timing,)
        timed = timing == "before-calculation" and waits_for_the_damage_step(self.scribe.board)
        timed |= self.scribe.judge.watches.waits_for("battle", timing)
        if flip or (self._goes_on() and (timed or any(effect.when in moments for effect in self.effects))):
            self.scribe.write(ev.BattleStep(timing))
        if flip and self.target:
            self.scribe.write(ev.PositionChanged(self.target.id, "defense"))
        if flip or timed:
            self.scribe.refresh()
        self._apply_what_is_due()
        self._effects(timing)

    def _apply_what_is_due(self) -> None:
        if self.scribe.judge.watches.due:
            settle(self.scribe)

    def _calculate(self) -> None:
        scribe, judge = self.scribe, self.scribe.judge
        for card, stat in judge.logic.figures_needed(self.attacker, self.target):
            need_figure(card, stat)
        scribe.write(ev.BattleStep("calculation"))
        for due in judge.damage.due:
            scribe.deal(due, self.attacker.id, battle=True)
        scribe.deal_as_ruled(self.attacker.id, battle=True)
        scribe.look_at_life()
        if self.damage_step:
            scribe.carry_out()
            self._mark_losers()
        else:
            settle(scribe)
        for timing in ("after-calculation", "end"):
            awaited = judge.watches.waits_for("battle", timing, triggers=True)
            if self.damage_step or awaited or any(effect.when == timing for effect in self.effects):
                scribe.write(ev.BattleStep(timing))
                scribe.carry_out()
                settle(scribe)
                self._effects(timing)

    def _mark_losers(self) -> None:
        scribe, cards = self.scribe, self.scribe.board.cards
        marks = {card: mark for card, mark in scribe.judge.required.marks.items() if card not in scribe.table.survivors}
        for loser in marks:
            scribe.write(ev.Marked(loser))
        for loser, mark in marks.items():
            if negator := negator_of_a_loser(scribe.board, cards[loser], cards[mark.sources[0]]):
                scribe.write(ev.EffectsNegated(loser, source=negator.id, into_graveyard=True))
