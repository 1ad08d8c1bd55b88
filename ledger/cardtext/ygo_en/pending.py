"""An effect in its place on the card while later sentences can add to it, and what kind it turns out to be."""

from typing import Literal

from msgspec.structs import replace

from ledger.cardtext.ygo_en.activated import Draft
from ledger.cardtext.ygo_en.checks import checked
from ledger.cardtext.ygo_en.clauses import Said
from ledger.cardtext.ygo_en.conditions import ENEMY_TURN, OWN_TURN
from ledger.cardtext.ygo_en.frame import Frame
from ledger.cardtext.ygo_en.pronouns import HELD, flattened
from ledger.events import effects as fx
from ledger.events.effects import Effect

# "card" is the card's own activation, and "effect" any other that starts a chain.
Role = Literal["card", "effect", "continuous"]
_OUTSIDE_YOUR_MAIN_PHASE = (ENEMY_TURN, fx.During("battle"), fx.During("damage-step"))


class Pending:
    def __init__(self, draft: Draft, role: Role) -> None:
        self.draft, self.role = draft, role
        self.abilities: Said = ()
        self.quick_if: fx.Condition | None = None

    def finished(self, frame: Frame, *, stays: bool) -> Effect:
        """`stays` is whether its card is still on the field afterwards."""
        if self.role != "card":
            self.draft.take_its_moment()
        effect = self.draft.finished(self._blank(frame), of_a_monster=frame.can_be_a_monster)
        if self.quick_if:
            usual = fx.Every((OWN_TURN, fx.During("main")))
            effect = replace(effect, condition=fx.every(effect.condition, fx.Some((self.quick_if, usual))))
        effect = replace(effect, abilities=self.abilities)
        return checked(_holding(effect) if self.role == "card" and stays else effect)

    def _blank(self, frame: Frame) -> Effect:
        head = self.draft.head
        is_trap = frame.card.kind == "trap" or head.as_a_trap
        if self.role == "card":
            return Effect(kind="card", speed=max(frame.speed, 1 + is_trap), places=("hand", "set"))
        if self.role == "continuous":
            return Effect(kind="continuous", places=frame.home)
        if self._is_quick(frame) or (is_trap and not head.triggers):
            return Effect(kind="quick", speed=2, places=frame.home)
        return Effect(kind="trigger" if head.triggers else "ignition", speed=1 + is_trap, places=frame.home)

    def _is_quick(self, frame: Frame) -> bool:
        head = self.draft.head
        if head.quick:
            return True
        if not head.triggers:
            # No Ignition Effect can be used then.
            needed = head.condition.parts if isinstance(head.condition, fx.Every) else (head.condition,)
            return any(each in needed for each in _OUTSIDE_YOUR_MAIN_PHASE)
        answers = all(isinstance(each, fx.Activation) or getattr(each, "attempted", False) for each in head.triggers)
        return answers and (self.draft.waits or not frame.is_modern)


def _holding(effect: Effect) -> Effect:
    """What a card that stays on the field does to its target, for no stated time, lasts as long as it stays."""
    targets = {fx.Ref(each.name) for each in fx.find(fx.Choice, effect.targets)}
    kept: list[fx.AnyAbility] = []

    def held(part: object) -> object:
        if isinstance(part, fx.Grant) and part.lasts == "stay" and not isinstance(part.ability, fx.Redirect):
            kept.append(fx.changed(part.ability, lambda each: HELD if each in targets else flattened(each)))
            return fx.Sequence(())
        return part

    body = fx.changed(effect.body, held) if targets else effect.body
    return replace(effect, body=body, abilities=(*effect.abilities, *kept))
