"""The life of a dispute, and which decisions, rulings and penalties are in force. Every output takes that from here."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger import events as ev
from ledger.events.words import Call, Remedy
from ledger.names import words
from projections.model.line_of_play import events_of
from projections.model.related_events import action_of, matter, same_call
from projections.model.seat_changes import Seating

Status = Literal["open", "decided", "appealed", "final", "withdrawn"]
DisputeStep = ev.DisputeOpened | ev.DisputeDecided | ev.DisputeAppealed | ev.DisputeWithdrawn
JudgeAct = ev.RulingMade | ev.PenaltyGiven | ev.DisputeDecided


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
    # The players whose side that decision did not take, or whom it gave or left a penalty.
    losers: tuple[int, ...] = ()
    # The event at which a judge lifted that decision's penalty.
    lifted: int | None = None

    @property
    def key(self) -> str:
        return self.history[0].step.dispute

    @property
    def openings(self) -> list[ev.DisputeOpened]:
        """The events that opened it. There are several if it was opened on several copies of the match."""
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
    def appellants(self) -> set[int]:
        """The players who have used their one appeal."""
        return {e.step.player for e in self.history if isinstance(e.step, ev.DisputeAppealed) and not e.void}

    @property
    def winner(self) -> int | None:
        """The player whose side the decision took. None if both players disputed the call."""
        sides = {each.player for each in self.heard}
        if self.decision is None or len(sides) > 1:
            return None
        return sides.pop() if self.decision.overturned else 1 - sides.pop()

    @property
    def heard(self) -> list[ev.DisputeOpened]:
        """The openings that the decision could answer."""
        return [each for each in self.openings if self.decision and each.at <= self.decision.at] or self.openings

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
        lifted = ", since lifted" if self.lifted else ""
        remedy = "" if decision.remedy == "none" else f" (remedy: {words(decision.remedy)}{lifted})"
        return f"is {'under appeal' if self.status == 'appealed' else self.status}: {did}{remedy}"

    def who_won(self, names: Sequence[str]) -> str:
        """Who won, in words. It is empty until the decision, and during an appeal."""
        return "" if self.waiting or self.winner is None else f"{names[self.winner]} won"

    def standing_for(self, names: Sequence[str]) -> str:
        """Where it stands, and who won."""
        return ", so ".join(filter(None, (self.standing, self.who_won(names))))


class PenaltyRecord(Struct, frozen=True):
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
        if status == "open":
            return "the floor judge has yet to decide it"
        if step.player in dispute.claimants:
            return "it is under appeal already"
        if step.player in dispute.appellants:
            return "that player has withdrawn their one appeal"
    elif status == "decided":
        return "it is decided already, so there is nothing to withdraw"
    elif isinstance(step, ev.DisputeWithdrawn) and step.player not in dispute.claimants:
        return "that player has nothing to withdraw"
    return None


def disputes(entries: Sequence[ev.Entry]) -> list[Dispute]:
    """The match's disputes. Steps count in the order of their times, so two copies agree however they were merged."""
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
            _advance(entries, dispute, each.event, step)
    gone = taken_back(entries, found) if found else {}
    for dispute in found:
        dispute.lifted = gone.get(dispute.decided or 0)
    return found


def _in_order_taken(entries: Sequence[ev.Entry]) -> list[Step]:
    steps = [Step(number, e.event) for number, e in enumerate(entries, 1) if isinstance(e.event, DisputeStep)]
    if steps:
        seating = Seating(entries)
        steps = [Step(each.event, seating.reseated(each.step)) for each in steps if each.step.at not in seating.moved]
    opened = {each.step.dispute: each.step.at for each in reversed(steps) if isinstance(each.step, ev.DisputeOpened)}

    def when(each: Step) -> tuple[str, bool]:
        return max(each.step.at, opened[each.step.dispute]), not isinstance(each.step, ev.DisputeOpened)

    return sorted((each for each in steps if each.step.dispute in opened), key=when)


def _by_head(step: DisputeStep | None) -> bool:
    return isinstance(step, ev.DisputeDecided) and step.role == "head-judge"


def _advance(entries: Sequence[ev.Entry], dispute: Dispute, number: int, step: DisputeStep) -> None:
    if isinstance(step, ev.DisputeDecided):
        dispute.status = "final" if step.role == "head-judge" else "decided"
        dispute.decision, dispute.decided = step, number
        penalised = {step.penalised}
        # The opponent may be the one who disputed a penalty, as too light.
        if isinstance(given := entries[dispute.event - 1].event, ev.PenaltyGiven) and not step.overturned:
            penalised.add(Seating(entries).reseated(given).player)
        dispute.losers = tuple(seat for seat in (0, 1) if seat != dispute.winner or seat in penalised)
    elif isinstance(step, ev.DisputeAppealed):
        dispute.status = "appealed"
    elif isinstance(step, ev.DisputeOpened):
        dispute.status = "open" if dispute.status == "withdrawn" else dispute.status
    elif not (dispute.claimants or dispute.decision):
        dispute.status = "withdrawn"
    elif not dispute.claimants:
        # The floor judge's decision stands, but only a loser can give up the loser's appeal.
        dispute.status = "final" if dispute.appellants.issuperset(dispute.losers) else "decided"


def penalties(entries: Sequence[ev.Entry]) -> list[PenaltyRecord]:
    """The penalties in force, in the order given.

    The head judge's decision on an appeal replaces the floor judge's penalty.
    """
    cases, given = disputes(entries), events_of(entries, ev.PenaltyGiven)
    if not (cases or given):
        return []
    gone, seating = taken_back(entries, cases), Seating(entries)
    found = [
        (event.at, PenaltyRecord(number, seating.reseated(event).player, event.penalty, event.judge, event.reason))
        for number, event in given.items()
        if matter(entries, number) == number and event.at not in seating.moved
    ]
    for dispute in cases:
        if (said := dispute.decision) and dispute.decided and said.penalised is not None:
            found.append(
                (said.at, PenaltyRecord(dispute.decided, said.penalised, said.remedy, said.judge, said.reason))
            )
    return [penalty for _, penalty in sorted(found, key=lambda each: each[0]) if penalty.event not in gone]


def void(entries: Sequence[ev.Entry], cases: Sequence[Dispute]) -> dict[int, str]:
    """Each act that is on record and not in force, with a sentence that says why."""
    why = {}
    for number, by in taken_back(entries, cases).items():
        act, did = entries[number - 1].event, entries[by - 1].event
        verb = "taken back" if isinstance(act, ev.RulingMade) else "lifted"
        verb = "overturned" if isinstance(did, ev.DisputeDecided) else verb
        why[number] = f"{'Its penalty' if isinstance(act, ev.DisputeDecided) else 'It'} was {verb} at event {by}"
    for number in events_of(entries, ev.PenaltyGiven):
        if (first := matter(entries, number)) != number:
            why[number] = f"This does not count: it is the penalty of event {first} again"
    for case in cases:
        for each in case.history:
            if each.void:
                why[each.event] = f"This does not count: {each.void}"
            elif isinstance(each.step, ev.DisputeDecided) and each.event != case.decided:
                why[each.event] = f"The head judge's decision at event {case.decided} replaces it"
    if moved := Seating(entries).moved:
        acts = (
            n
            for n, entry in enumerate(entries, 1)
            if isinstance(entry.event, ev.Annotation) and entry.event.at in moved
        )
        why |= dict.fromkeys(acts, "It no longer counts in this match")
    return why


def weight(act: JudgeAct) -> tuple[bool, str]:
    """Sorts acts by authority: the head judge's outweighs a floor judge's, and a later one an earlier one."""
    return act.role == "head-judge", act.at


def disputed_acts(entries: Sequence[ev.Entry], case: Dispute) -> dict[int, JudgeAct]:
    """The rulings and the penalty that a dispute is against: those on its matter that were made before it."""
    disputed, heard = matter(entries, case.event), case.heard
    named = {each.event for each in heard}
    acts: dict[int, JudgeAct] = {**events_of(entries, ev.RulingMade), **events_of(entries, ev.PenaltyGiven)}
    return {n: a for n, a in acts.items() if n in named or (a.at < heard[-1].at and matter(entries, n) == disputed)}


def _disputed_call(entries: Sequence[ev.Entry], case: Dispute) -> Call | None:
    """The call that is disputed: that of the last ruling before the dispute, or else the table's."""
    opened, subject = case.heard[-1].at, matter(entries, case.event)
    retracted = {act.event for act in events_of(entries, ev.RulingMade).values() if act.retracts and act.at < opened}
    acts = (act for number, act in disputed_acts(entries, case).items() if number not in retracted)
    if rulings := [act for act in acts if isinstance(act, ev.RulingMade)]:
        return max(rulings, key=weight).call
    said = (entries[number - 1].event for number in action_of(entries, subject) if matter(entries, number) == subject)
    return next((event.call for event in said if isinstance(event, ev.Claimed)), None)


def _ruled_against(entries: Sequence[ev.Entry], case: Dispute, decision: ev.DisputeDecided) -> list[int]:
    """Rulings made while the dispute ran, which repeat the call that it overturned or contradict the one it upheld."""
    disputed, subject = _disputed_call(entries, case), matter(entries, case.event)
    return [
        number
        for number, ruling in events_of(entries, ev.RulingMade).items()
        if ruling.at > case.heard[-1].at and weight(ruling) < weight(decision) and matter(entries, number) == subject
        if disputed and ruling.call and ruling.call.card == disputed.card
        if same_call(ruling.call, disputed) == decision.overturned
    ]


def taken_back(entries: Sequence[ev.Entry], cases: Sequence[Dispute]) -> dict[int, int]:
    """Each ruling or penalty that was retracted or overturned, with the event that did it.

    A decision is among them if its penalty was lifted. The rest of it stands.
    """
    overturned: dict[int, int] = {}
    # By act, the dispute in which the head judge upheld it.
    upheld: dict[int, Dispute] = {}
    for case in cases:
        if (decision := case.decision) and case.decided:
            acts = [n for n, act in disputed_acts(entries, case).items() if weight(act) < weight(decision)]
            undone = _ruled_against(entries, case, decision) + (acts if decision.overturned else [])
            overturned = dict.fromkeys(undone, case.decided) | overturned
            if _by_head(decision) and not decision.overturned:
                upheld |= dict.fromkeys(acts, case)
    gone: dict[int, int] = {}
    for number, ruling in sorted(events_of(entries, ev.RulingMade).items(), key=lambda each: each[1].at):
        if not (ruling.retracts and ruling.event) or number in overturned:
            continue
        # A penalty that was typed into two copies is lifted under either number.
        is_penalty = isinstance(entries[ruling.event - 1].event, ev.PenaltyGiven)
        act = matter(entries, ruling.event) if is_penalty else ruling.event
        kept = upheld.get(act)
        if kept and kept.decided and ruling.role != "head-judge" and ruling.at > kept.heard[-1].at:
            overturned[number] = kept.decided
        else:
            gone.setdefault(act, number)
    return overturned | gone
