"""The life of a dispute: open, decide, appeal once to the head judge, or withdraw."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger import events as ev
from ledger.events.words import Remedy
from ledger.names import words
from projections.model.line_of_play import events_of
from projections.model.matters import matter

Status = Literal["open", "decided", "appealed", "final", "withdrawn"]
DisputeStep = ev.DisputeOpened | ev.DisputeDecided | ev.DisputeAppealed | ev.DisputeWithdrawn


class Step(Struct):
    event: int
    step: DisputeStep
    # Why it does not count: copies that were annotated apart can hold steps that clash.
    void: str | None = None


class Dispute(Struct):
    """`number` counts from 1 in each match, in the order that they were opened. `event` is the one disputed."""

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
    def openings(self) -> list[ev.DisputeOpened]:
        """Several, if it was opened on several copies of the match."""
        return [each.step for each in self.history if isinstance(each.step, ev.DisputeOpened)]

    @property
    def claimants(self) -> list[int]:
        """The players who have opened or appealed it, and have neither withdrawn nor had a decision since."""
        seats: list[int] = []
        for step in (each.step for each in self.history if not each.void):
            if isinstance(step, ev.DisputeDecided):
                seats = []
            elif isinstance(step, ev.DisputeWithdrawn):
                seats = [seat for seat in seats if seat != step.player]
            else:
                seats.append(step.player)
        return seats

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
    steps = _in_order_taken(entries)
    before_the_head = {each.step.dispute for each in steps if _by_head(each.step)}
    found: list[Dispute] = []
    by_key: dict[str, Dispute] = {}
    by_matter: dict[int, Dispute] = {}
    for each in steps:
        step = each.step
        if isinstance(step, ev.DisputeOpened) and step.dispute not in by_key:
            # One call has one dispute, on however many copies it was opened. A withdrawn one makes room for another.
            dispute = by_matter.get(subject := matter(entries, step.event))
            if not dispute or (
                dispute.status == "withdrawn" and before_the_head.isdisjoint(o.dispute for o in dispute.openings)
            ):
                dispute = by_matter[subject] = Dispute(len(found) + 1, step.player, step.event, step.claim, "open", [])
                found.append(dispute)
            by_key[step.dispute] = dispute
        else:
            dispute = by_key[step.dispute]
            # A head judge who decided on another copy did not know of what was done on this one.
            overrules = _by_head(step) and not _by_head(dispute.decision)
            each.void = None if overrules else refusal(dispute, step)
        dispute.history.append(each)
        if not each.void:
            _advance(dispute, each.event, step)
    return found


def _in_order_taken(entries: Sequence[ev.Entry]) -> list[Step]:
    steps = [Step(number, e.event) for number, e in enumerate(entries, 1) if isinstance(e.event, DisputeStep)]
    opened = {each.step.dispute: each.step.at for each in reversed(steps) if isinstance(each.step, ev.DisputeOpened)}

    def when(each: Step) -> tuple[str, bool]:
        return max(each.step.at, opened[each.step.dispute]), not isinstance(each.step, ev.DisputeOpened)

    return sorted((each for each in steps if each.step.dispute in opened), key=when)


def _by_head(step: DisputeStep | None) -> bool:
    return isinstance(step, ev.DisputeDecided) and step.role == "head-judge"


def _advance(dispute: Dispute, number: int, step: DisputeStep) -> None:
    if isinstance(step, ev.DisputeDecided):
        dispute.status = "final" if step.role == "head-judge" else "decided"
        dispute.decision, dispute.decided = step, number
    elif isinstance(step, ev.DisputeAppealed):
        dispute.status = "appealed"
    elif isinstance(step, ev.DisputeOpened):
        dispute.status = "open" if dispute.status == "withdrawn" else dispute.status
    elif not dispute.claimants:
        # Withdrawing an appeal leaves the floor judge's decision standing.
        dispute.status = "final" if dispute.decision else "withdrawn"


def penalties(entries: Sequence[ev.Entry]) -> list[Penalty]:
    """Those in force, as they were given. The head judge's decision on an appeal replaces the floor judge's penalty."""
    found = [
        (event.at, Penalty(number, event.player, event.penalty, event.judge, event.reason))
        for number, event in events_of(entries, ev.PenaltyGiven).items()
        if matter(entries, number) == number
    ]
    for dispute in disputes(entries):
        if (said := dispute.decision) and dispute.decided and said.penalised is not None:
            found.append((said.at, Penalty(dispute.decided, said.penalised, said.remedy, said.judge, said.reason)))
    return [penalty for _, penalty in sorted(found, key=lambda each: each[0])]


def void(entries: Sequence[ev.Entry], cases: Sequence[Dispute]) -> dict[int, str]:
    """The acts that do not count, now that copies are merged, each with the reason."""
    given = events_of(entries, ev.PenaltyGiven)
    twins = {n: f"it is the penalty of event {first} again" for n in given if (first := matter(entries, n)) != n}
    return twins | {step.event: step.void for case in cases for step in case.history if step.void}


def weight(act: ev.RulingMade | ev.DisputeDecided) -> tuple[bool, str]:
    """The head judge's word outweighs a floor judge's, and a later word an earlier one."""
    return act.role == "head-judge", act.at


def taken_back(entries: Sequence[ev.Entry], cases: Sequence[Dispute]) -> dict[int, int]:
    """Each ruling that was retracted or overturned, with the event that did it."""
    rulings = events_of(entries, ev.RulingMade)
    gone: dict[int, int] = {}
    for number, ruling in sorted(rulings.items(), key=lambda each: each[1].at):
        if ruling.retracts and ruling.event:
            gone.setdefault(ruling.event, number)
    for case in cases:
        if not (case.decision and case.decision.overturned and case.decided):
            continue
        disputed = matter(entries, case.event)
        heard = [each for each in case.openings if each.at <= case.decision.at] or case.openings
        for number, ruling in rulings.items():
            is_the_call = any(number == each.event for each in heard) or (
                ruling.at < heard[-1].at and matter(entries, number) == disputed
            )
            if is_the_call and weight(ruling) < weight(case.decision):
                gone.setdefault(number, case.decided)
    return gone
