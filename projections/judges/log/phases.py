"""How far a `phase` line binds the plays after it. A log need not name every phase, so the turn may have moved on."""

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events import statements as st
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.rules.outlook import Truth
from projections.rules.ygo.activation import SPEED

_IN_ORDER = ("draw", "standby", "main-1", "battle", "main-2", "end")


class Phases(Observer):
    progress: LogProgress
    # Whether a line named the present phase, and whether nothing has been played since.
    named: bool = False
    just_named: bool = False

    def may_be_in_a_main_phase(self) -> bool:
        """Whether the turn may have gone on to a Main Phase that no line names."""
        return self.board.phase in ("standby", "battle") and not (self.just_named or self.board.battle)

    def is_the_end_of(self, effect: fx.Effect, phase: str) -> Truth:
        """Asked while the board is in another phase."""
        now = self.board.phase
        if phase != "battle" or not self.named or now is None:
            return True
        if _IN_ORDER.index(now) > _IN_ORDER.index(phase):
            # The line that ends a phase is what sets off the Trigger Effects of its end.
            return effect.kind == "trigger"
        return not self.just_named and (self.board.attacked or None)

    def _after_phase(self, event: ev.PhaseStarted) -> None:
        left_unsaid = self.notes.entry.added and isinstance(self.progress.statement, st.Use | st.Chain)
        self.named = self.just_named = not self.notes.entry.added
        if left_unsaid:
            name = "Main Phase 2" if event.phase == "main-2" else "the Main Phase"
            message = (
                f"The turn is taken to have moved on to {name}, since the next effect has Spell Speed 1. "
                "If it had not, that effect could not be activated. A 'phase main' line settles this."
            )
            self.notes.find("note", "phase-assumed", SPEED, message)

    def _after_play(
        self, event: ev.EffectStarted | ev.LinkSkipped | ev.AttackDeclared | ev.CardMoved | ev.PositionChanged
    ) -> None:
        self.just_named = False
