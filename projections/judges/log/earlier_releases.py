"""Where a consequence that an earlier release stored differs from today's rules: a note, which blames no player.

The rules know only today's reading. A log keeps the consequences that its referee worked out when it was stored.
"""

from msgspec.structs import replace

from ledger import events as ev
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.judges.log.requirements import Requirements
from projections.judges.notebook import NeededRepair
from projections.model import wording
from projections.model.card import Card
from projections.model.verdicts import CardVerdict, Finding

_DESTROYED = ("should-have-survived", "impossible-destruction")
_DAMAGED = ("wrong-damage", "wrong-life")
# The findings that the referee's own work can give, with no call by the table.
_CONSEQUENCES = (*_DESTROYED, *_DAMAGED, "should-have-been-destroyed", "wrong-destination", "wrong-figure")


class EarlierReleases(Observer):
    progress: LogProgress
    required: Requirements
    # The edition of the latest action's referee. It never falls, as no release appends to a later one's log.
    edition: int = 1
    # The first event of this game that today's referee wrote, or 0.
    todays_from: int = 0
    action: int = 0
    # How many findings came before this action, and what the table ruled in it.
    findings_before: int = 0
    ruled: list[ev.Claimed | ev.DamageClaimed] = []
    # The events of this game that today's rules would not give, and the latest such event for each card.
    differing: set[int] = set()
    cards: dict[str, int] = {}
    life_differs: int = 0

    @property
    def is_old(self) -> bool:
        return self.edition < ev.EDITION

    def see(self, entry: ev.Entry) -> None:
        """Called before any observer handles the entry's event."""
        if entry.action != self.action:
            self.action, self.findings_before, self.ruled = entry.action, len(self.notes.findings), []
            self.edition = max(self.edition, entry.edition)
            if not (self.is_old or self.todays_from):
                self.todays_from = self.notes.number

    def stored_verdict(self, card: Card, verdict: CardVerdict | None) -> CardVerdict | None:
        """A card that an earlier referee destroyed, and today's rules save, keeps the cause that threatened it."""
        blamed = self.progress.blamed.get(card.id) if verdict and self.is_old and self.notes.entry.added else None
        if not (verdict and blamed and blamed.finding.kind in _DESTROYED and blamed.finding.event == self.notes.number):
            return verdict
        cause = self.required.threats.get(card.id) or replace(verdict, reasons=())
        stored = self.notes.because("an earlier release worked out that it was destroyed")
        return replace(cause, reasons=(*cause.reasons, stored), basis="recorded")

    def _before_call(self, event: ev.Claimed) -> None:
        self.ruled.append(event)
        blamed = self.progress.blamed.get(event.call.card) if self.is_old else None
        if blamed and self._is_the_referees(blamed.finding, blamed):
            # The table's call is about something else, so it still needs a check of its own.
            self._note(blamed.finding, blamed)
            del self.progress.blamed[event.call.card]

    def _before_damage_call(self, event: ev.DamageClaimed) -> None:
        self.ruled.append(event)

    def end_action(self) -> None:
        for finding, repair in self._errors():
            if self._is_the_referees(finding, repair):
                self._note(finding, repair)
        for finding, _ in self._errors(following=bool(self.differing)):
            if finding.kind not in _CONSEQUENCES and (cause := self._rests_on(finding)):
                finding.severity = "note"
                finding.message += f" This rests on event {cause}, which an earlier release worked out differently."

    def stop_mid_action(self) -> None:
        """The table's calls come at the end of an action, so it is not yet known whose these are."""
        for finding, repair in self._errors():
            if self._is_the_referees(finding, repair) and not self._is_stated_destruction(finding):
                finding.severity = "note"
                finding.message += " The rest of the action shows whether the table or an earlier release did this."

    def _errors(self, *, following: bool = False) -> list[tuple[Finding, NeededRepair | None]]:
        """This action's errors, each with its repair. `following` also looks into today's actions after old ones."""
        if self.notes.entry.action != self.action or not (self.is_old or following):
            return []
        errors = [each for each in self.notes.findings[self.findings_before :] if each.severity == "error"]
        return [(each, next((r for r in reversed(self.notes.repairs) if r.finding is each), None)) for each in errors]

    def _is_stated_destruction(self, finding: Finding) -> bool:
        entry = self.progress.entry(finding.event)
        return finding.kind in _DESTROYED and not (entry.added and isinstance(entry.event, ev.CardMoved))

    def _is_the_referees(self, finding: Finding, repair: NeededRepair | None) -> bool:
        """Whether it is about a consequence on which the table ruled nothing."""
        if finding.kind not in _CONSEQUENCES or self._is_stated_destruction(finding):
            return False
        if repair is None:
            return finding.kind == "wrong-figure"
        if finding.kind in _DAMAGED:
            claims = (each for each in self.ruled if isinstance(each, ev.DamageClaimed))
            return all((each.card, each.player) != (repair.card, repair.player) for each in claims)
        calls = [each.call for each in self.ruled if isinstance(each, ev.Claimed) and each.call.card == repair.card]
        if finding.kind == "wrong-destination":
            return not any(call.to for call in calls)
        return not any(call.destroyed == (finding.kind in _DESTROYED) for call in calls)

    def _note(self, finding: Finding, repair: NeededRepair | None) -> None:
        today = self._today(finding, repair)
        finding.severity, finding.kind = "note", "earlier-release"
        finding.message = f"An earlier release worked this out differently, and no player is at fault. {today}"
        self.differing.add(finding.event)
        if repair and repair.card:
            self.cards[repair.card] = finding.event
        elif repair:
            self.life_differs = finding.event

    def _today(self, finding: Finding, repair: NeededRepair | None) -> str:
        if repair is None:
            return finding.message
        who = finding.card or self.board.player(repair.player or 0)
        if finding.kind in _DAMAGED:
            return f"By today's rules, {who} takes {abs(repair.life)} {'less' if repair.life > 0 else 'more'} damage."
        if finding.kind == "wrong-destination":
            return f"By today's rules, {who} goes to {wording.place(repair.zone or '')}."
        fate = "is not destroyed" if finding.kind in _DESTROYED else "is destroyed"
        return f"By today's rules, {who} {fate}: {wording.chain(finding.reasons)}."

    def _rests_on(self, finding: Finding) -> int | None:
        """The differing event that a check of a stated line relied on, if there is one."""
        event = self.progress.entry(finding.event).event
        if finding.kind == "wrong-result":
            return self.life_differs
        call = event.call if isinstance(event, ev.Claimed) else getattr(event, "because", None)
        card = call.card if call else getattr(event, "card", None)
        if card in self.cards and self.board.cards[card].arrived <= self.cards[card]:
            # Where the card is may be the earlier referee's doing. A call on why it was destroyed is the table's own.
            return None if finding.kind == "wrong-ruling" and self.notes.fates.get(card) else self.cards[card]
        return max(self.differing.intersection((finding.event, *finding.evidence)), default=None)
