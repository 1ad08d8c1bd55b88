"""The life of a dispute: open, decide, appeal once to the head judge, or withdraw."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger import events as ev
from ledger.events.words import Remedy
from ledger.names import words

Status = Literal["open", "decided", "appealed", "final", "withdrawn"]
DisputeStep = ev.DisputeOpened | ev.DisputeDecided | ev.DisputeAppealed | ev.DisputeWithdrawn
_STEPS = frozenset((ev.DisputeOpened, ev.DisputeDecided, ev.DisputeAppealed, ev.DisputeWithdrawn))


class Step(Struct):
    event: int
    step: DisputeStep
    # Why it does not count: copies that were annotated apart can hold steps that clash.
    void: str | None = None


class Dispute(Struct):
    """`number` counts from 1 in each match. `event` is the one disputed."""

    number: int
    player: int
    event: int
    claim: str
    status: Status
    history: list[Step]
    # The decision in force, and its event.
    decision: ev.DisputeDecided | None = None
    decided: int | None = None

    @property
    def key(self) -> str:
        return self.history[0].step.dispute

    @property
    def waiting(self) -> bool:
        return self.status in ("open", "appealed")

    @property
    def standing(self) -> str:
        """Where it stands, in words."""
        decision = self.decision
        if decision is None:
            return f"is {self.status}" if self.status == "open" else "was withdrawn"
        did = f"the {words(decision.role)} {'overturned' if decision.overturned else 'upheld'} the call"
        remedy = "" if decision.remedy == "none" else f" (remedy: {words(decision.remedy)})"
        return f"is {'under appeal' if self.status == 'appealed' else self.status}: {did}{remedy}"


class Penalty(Struct, frozen=True):
    event: int
    player: int
    penalty: Remedy
    judge: str
    reason: str


def refusal(dispute: Dispute, step: DisputeStep) -> str | None:
    """Why policy does not allow this step now, or None if it does."""
    status = dispute.status
    if status == "withdrawn":
        return "it was withdrawn"
    if status == "final":
        by_head = _by_head(dispute.decision)
        return "the head judge has decided it, and that is final" if by_head else "its one appeal was withdrawn"
    if isinstance(step, ev.DisputeDecided):
        if status == "decided":
            return "it is decided already; a player can appeal to the head judge"
        if status == "appealed" and step.role != "head-judge":
            return "it is under appeal, which only the head judge can decide"
    elif isinstance(step, ev.DisputeAppealed):
        if status != "decided":
            return "it is under appeal already" if status == "appealed" else "the floor judge has yet to decide it"
    elif status == "decided":
        return "it is decided already, so there is nothing to withdraw"
    return None


def disputes(entries: Sequence[ev.Entry]) -> list[Dispute]:
    """Steps count in the order that they were taken, so two copies agree whichever was merged into which."""
    found: dict[str, Dispute] = {}
    later: list[Step] = []
    for number, entry in enumerate(entries, 1):
        if type(entry.event) not in _STEPS:
            continue
        step = entry.event
        assert isinstance(step, DisputeStep)
        if isinstance(step, ev.DisputeOpened):
            opened = Dispute(len(found) + 1, step.player, step.event, step.claim, "open", [Step(number, step)])
            found.setdefault(step.dispute, opened)
        else:
            later.append(Step(number, step))
    for each in sorted(later, key=lambda each: each.step.at):
        if dispute := found.get(each.step.dispute):
            dispute.history.append(each)
            # A head judge who decided on another copy did not know of what was done on this one.
            overrules = _by_head(each.step) and not _by_head(dispute.decision)
            each.void = None if overrules else refusal(dispute, each.step)
            if not each.void:
                _advance(dispute, each.event, each.step)
    return list(found.values())


def _by_head(step: DisputeStep | None) -> bool:
    return isinstance(step, ev.DisputeDecided) and step.role == "head-judge"


def _advance(dispute: Dispute, number: int, step: DisputeStep) -> None:
    if isinstance(step, ev.DisputeDecided):
        dispute.status = "final" if step.role == "head-judge" else "decided"
        dispute.decision, dispute.decided = step, number
    elif isinstance(step, ev.DisputeAppealed):
        dispute.status = "appealed"
    else:
        # Withdrawing an appeal leaves the floor judge's decision standing.
        dispute.status = "final" if dispute.decision else "withdrawn"


def penalties(entries: Sequence[ev.Entry]) -> list[Penalty]:
    """Those in force: the head judge's decision on an appeal replaces the floor judge's penalty."""
    found = [
        Penalty(number, event.player, event.penalty, event.judge, event.reason)
        for number, entry in enumerate(entries, 1)
        if isinstance(event := entry.event, ev.PenaltyGiven)
    ]
    for dispute in disputes(entries):
        if (decision := dispute.decision) and dispute.decided and decision.penalised is not None:
            found.append(Penalty(dispute.decided, decision.penalised, decision.remedy, decision.judge, decision.reason))
    return sorted(found, key=lambda penalty: penalty.event)
