"""How judges' rulings bear on the verdicts: they settle what is not known, and are audited where it is."""

from bisect import insort
from collections.abc import Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger.names import fold, words
from projections.formats.format import Format
from projections.judges.judge import Judge
from projections.judges.notebook import evidence
from projections.model import wording
from projections.model.board import Board
from projections.model.disputes import Dispute, taken_back, weight
from projections.model.filing import filed
from projections.model.line_of_play import blank_like, events_of, in_force, replay
from projections.model.record_rules import RULING
from projections.model.related_events import action_of, matter, same_call
from projections.model.verdicts import By, CardVerdict, Destruction, Escape, Finding, Reason, Severity
from projections.rules.open_points import TWO_DESTINATIONS
from projections.rules.wrong_calls import mismatch

RulingEvent = ev.RulingMade | ev.DisputeDecided
_CALLS = ("wrong-ruling", "should-have-survived", "should-have-been-destroyed", "wrong-destination")
# The readings of an open point that say who gets the credit.
_CREDITS: dict[str | None, By] = {"nobody": "rule", "effect": "effect", "battle": "battle"}


class Rulings:
    def __init__(self, judge: Judge, entries: Sequence[ev.Entry], source: Format) -> None:
        self.judge, self.entries, self.source = judge, entries, source
        self.in_force = {number for number, _ in in_force(entries)}
        # Decisions that overturned a right ruling. That brings the table's wrong call back.
        self.against_the_rules: set[int | None] = set()
        # A later ruling replaces an earlier one, so these stay open to a judge even when a ruling has settled them.
        self.uncertain = {fate.event for fate in judge.destructions if fate.basis == "uncertain"}
        # Destructions that a ruling has struck out.
        self.struck: list[Destruction] = []

    def apply(self, cases: Sequence[Dispute]) -> None:
        """Applies the rulings and the overturning decisions, the most authoritative last."""
        entries, gone = self.entries, taken_back(self.entries, cases)
        tournament = fold(filed(entries).tournament or "")
        acts: list[tuple[int, RulingEvent, int | None]] = [
            (number, ruling, ruling.event)
            for number, ruling in events_of(entries, ev.RulingMade).items()
            if fold(ruling.tournament or tournament) == tournament
        ]
        acts += [(c.decided, c.decision, c.event) for c in cases if c.decision and c.decided]
        for number, act, event in sorted(acts, key=lambda each: weight(each[1])):
            # Overturning puts a call right. What the call did to the board takes a correction or a rewind.
            if isinstance(act, ev.DisputeDecided) and act.overturned and event and number not in self.against_the_rules:
                self._put_right(self._findings_on(matter(entries, event)), number, act)
            if event is not None and matter(entries, event) not in self.in_force:
                continue
            if act.call and event:
                self._call(number, act, act.call, matter(entries, event), gone.get(number))
            elif isinstance(act, ev.RulingMade) and act.point and number not in gone:
                self._choose_reading(number, act)

    def _findings_on(self, subject: int) -> list[Finding]:
        """The wrong calls that stand on this matter."""
        standing = (finding for finding in self.judge.findings if finding.stands and finding.kind in _CALLS)
        return [f for f in standing if any(matter(self.entries, n) == subject for n in (f.event, *f.about))]

    def _put_right(self, findings: Sequence[Finding], number: int, act: RulingEvent) -> None:
        for finding in (each for each in findings if each.kind == "wrong-ruling"):
            wrong = self.entries[finding.event - 1].event
            if not (isinstance(wrong, RulingEvent) and wrong.at > act.at):
                finding.stands, finding.put_right = False, number
            elif finding.severity == "error":
                # It was made on another copy, by a floor judge who did not know of the head judge's word.
                finding.severity = "note"
                finding.message += f" It never counted, as the head judge had settled the call at event {number}."

    def _board(self, event: int) -> Board:
        return replay(blank_like(self.judge.board), in_force(self.entries, event))

    def _choose_reading(self, number: int, ruling: ev.RulingMade) -> None:
        for fate in self.judge.destructions:
            point = fate.open_point
            if point is None or point.id != ruling.point or ruling.event not in (None, fate.event):
                continue
            fate.open_point = replace(point, settled=ruling.reading)
            if by := _CREDITS.get(ruling.reading):
                board = self._board(fate.event - 1)
                sources = [board.known_as(card.id) for card in point.candidates] if by != "rule" else []
                self._settle(fate, number, ruling, by, sources, board)
            else:
                fate.ruling = number

    def _settle(
        self, fate: Destruction, number: int, ruling: RulingEvent, by: By, sources: Sequence[str], board: Board
    ) -> None:
        players = {board.cards[source].controller for source in sources if source in board.cards}
        fate.by, fate.basis, fate.ruling = by, "recorded", number
        fate.sign, fate.candidates, fate.term = None, (), self.judge.rules.game.terms.get(by)
        fate.sources = tuple(board.ref(source, shown=True) for source in sources if source in board.cards)
        fate.player = players.pop() if len(players) == 1 else None
        if not fate.open_point:
            fate.rule = RULING
        fate.reasons += (Reason(number, f"the {words(ruling.role)} ruled it {wording.plain_fate(fate)}"),)
        fate.evidence = evidence(fate.reasons)

    def _call(self, number: int, ruling: RulingEvent, call: ev.Call, event: int, gone_at: int | None) -> None:
        judge, action = self.judge, action_of(self.entries, event)
        board = self._board(action[-1])
        if call.card not in board.cards:
            return
        card, known_as = board.cards[call.card], board.ref(call.card, shown=True).id
        fates = (f for f in (*judge.destructions, *self.struck) if f.game == board.game and f.card.id == known_as)
        latest_first = sorted(fates, key=lambda each: -each.event)
        fate = next((f for f in latest_first if min(card.arrived, action[0]) <= f.event <= action[-1]), None)
        on_it = (f for f in judge.findings if f.stands and f.kind in _CALLS and f.card and f.card.id == known_as)
        earlier = [f for f in on_it if any(n in action or (fate and n == fate.event) for n in (f.event, *f.about))]
        if self.source.moved_by_hand or (fate and self._is_for_a_judge(fate, call)):
            if gone_at is None and not fate and call.destroyed and card.came_from and not card.on_field:
                fate = self._ruled_destroyed(call.card, board)
            if gone_at is None and fate:
                self._follow(fate, number, ruling, call, board)
                self._put_right(earlier, number, ruling)
            return
        rightful = self._rightful(fate, earlier, call.card, board)
        if not (wrong := mismatch(call, rightful, judge.rules.game)):
            self._put_right(earlier if gone_at is None else (), number, ruling)
            self.against_the_rules.add(gone_at)
        elif repeated := next((finding for finding in earlier if self._repeats(call, finding)), None):
            repeated.about += (number,)
        else:
            reasons = rightful.reasons if rightful else ()
            said = f"The {words(ruling.role)} ruled {board.name(call.card)} {wording.call(board, call)}"
            message = f"{said}, but by the rules {wrong.truth}{': ' * bool(reasons)}{wording.chain(reasons)}."
            severity: Severity = "note" if judge.is_uncertain(board.game, event) else "error"
            finding = judge.find(severity, "wrong-ruling", wrong.rule, message, reasons=reasons, event=number)
            finding.card, finding.about = board.ref(call.card, shown=True), (event, *([fate.event] if fate else ()))
            finding.stands, finding.put_right = gone_at is None, gone_at

    def _rightful(
        self, fate: Destruction | None, earlier: Sequence[Finding], card: str, board: Board
    ) -> Destruction | None:
        """The card's fate by the rules, where the board followed a wrong call."""
        if any(finding.kind == "should-have-survived" for finding in earlier):
            return None
        for repair in self.judge.repairs:
            if repair.zone and any(repair.finding is finding for finding in earlier):
                if repair.verdict:
                    fate = self._destruction(card, repair.verdict, board, board.cards[card].zone)
                return fate and replace(fate, to=repair.zone)
        return fate

    def _repeats(self, call: ev.Call, finding: Finding) -> bool:
        """Whether this is the very call that the finding is about, and so no second mistake."""
        said = (self.entries[number - 1].event for number in (finding.event, *finding.about))
        return any(
            isinstance(each, ev.Claimed | RulingEvent) and each.call and same_call(call, each.call) for each in said
        )

    def _is_for_a_judge(self, fate: Destruction, call: ev.Call) -> bool:
        """Whether the record leaves room for this call."""
        if fate.event in self.uncertain:
            return True
        if fate.open_point and fate.open_point.id != TWO_DESTINATIONS:
            still_open = replace(fate, open_point=replace(fate.open_point, settled=None))
            return call.destroyed and mismatch(call, still_open, self.judge.rules.game) is None
        return self.source.has_engine and fate.basis != "derived" and call.destroyed

    def _follow(self, fate: Destruction, number: int, ruling: RulingEvent, call: ev.Call, board: Board) -> None:
        judge = self.judge
        judge.destructions[:] = [each for each in judge.destructions if each is not fate]
        judge.escapes[:] = [each for each in judge.escapes if (each.event, each.rule) != (fate.event, RULING)]
        self.struck = [each for each in self.struck if each is not fate]
        if not call.destroyed:
            self.struck.append(fate)
            said = Reason(number, f"the {words(ruling.role)} ruled that it was not destroyed")
            judge.escapes.append(Escape(fate.event, call.card, RULING, (said,)))
            return
        insort(judge.destructions, fate, key=lambda each: each.event)
        by = call.by[0] if len(call.by) == 1 else fate.by
        sources = list(call.sources)
        if not sources and by != "rule":
            known = fate.open_point.candidates if fate.open_point else fate.sources if by == fate.by else ()
            sources = [board.known_as(card.id) for card in known]
        if fate.open_point:
            fate.open_point = replace(fate.open_point, settled="nobody" if by == "rule" else by)
        self._settle(fate, number, ruling, by, sources, self._board(fate.event - 1))

    def _destruction(self, card: str, verdict: CardVerdict, board: Board, origin: str) -> Destruction:
        judge = self.judge
        now, judge.board, judge.entry = judge.board, board, self.entries[board.cards[card].arrived - 1]
        fate = judge.destruction(card, verdict, origin, board.cards[card].controller)
        judge.board = now
        return fate

    def _ruled_destroyed(self, card_id: str, board: Board) -> Destruction:
        """Adds a destruction for a hand-made move that did not look like one, until a judge ruled that it was."""
        card, verdict = board.cards[card_id], CardVerdict("unknown", RULING, (), basis="recorded")
        fate = self._destruction(card_id, verdict, board, card.came_from or card.zone)
        fate.controller = self._board(card.arrived - 1).cards[card_id].controller
        return fate
