"""How judges' rulings bear on the verdicts: they settle what is not known, and are audited where it is."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger import events as ev
from projections import wording
from projections.board import Board
from projections.line_of_play import in_force, replay
from projections.rules.calls import mismatch
from projections.rules.judge import Judge, evidence
from projections.verdicts import By, Destruction, Reason, Severity, Verdict

_CALLS = ("wrong-ruling", "should-have-survived", "should-have-been-destroyed", "wrong-destination")


def end_of_action(entries: Sequence[ev.Entry], event: int) -> int:
    while event < len(entries) and entries[event].action == entries[event - 1].action:
        event += 1
    return event


class Rulings:
    def __init__(self, judge: Judge, entries: Sequence[ev.Entry]) -> None:
        self.judge, self.entries = judge, entries
        self.kind = ev.Match("", list(entries[:1])).opened.source.kind
        self.in_force = {number for number, _ in in_force(entries)}

    def apply(self, number: int, ruling: ev.RulingMade) -> None:
        if ruling.event is not None and ruling.event not in self.in_force:
            return
        if ruling.point:
            self._choose_reading(number, ruling)
        elif ruling.call and ruling.event:
            self._call(number, ruling, ruling.call, ruling.event)

    def _board(self, event: int) -> Board:
        return replay(self.judge.board.blank(), in_force(self.entries, event))

    def _choose_reading(self, number: int, ruling: ev.RulingMade) -> None:
        for fate in self.judge.destructions:
            point = fate.open_point
            if point is None or point.id != ruling.point or ruling.event not in (None, fate.event):
                continue
            fate.open_point = replace(point, settled=ruling.reading)
            if ruling.reading in ("nobody", "effect", "battle"):
                by: By = "rule" if ruling.reading == "nobody" else "effect" if ruling.reading == "effect" else "battle"
                board = self._board(fate.event - 1)
                sources = [board.known_as(card.id) for card in point.candidates] if by != "rule" else []
                self._settle(fate, number, ruling, by, sources, board)
            else:
                fate.ruling = number

    def _settle(
        self, fate: Destruction, number: int, ruling: ev.RulingMade, by: By, sources: Sequence[str], board: Board
    ) -> None:
        players = {board.cards[source].controller for source in sources if source in board.cards}
        fate.by, fate.basis, fate.ruling = by, "recorded", number
        fate.sources = tuple(board.ref(source, shown=True) for source in sources if source in board.cards)
        fate.player = players.pop() if len(players) == 1 else None
        if not fate.open_point:
            fate.rule = "policy-ruling"
        fate.reasons += (Reason(number, f"the {ruling.role.replace('-', ' ')} ruled it {wording.fate(fate)}"),)
        fate.evidence = evidence(fate.reasons)

    def _call(self, number: int, ruling: ev.RulingMade, call: ev.Call, event: int) -> None:
        judge, upto = self.judge, end_of_action(self.entries, event)
        board = self._board(upto)
        if call.card not in board.cards:
            return
        card, known_as = board.cards[call.card], board.ref(call.card, shown=True).id
        fates = (f for f in reversed(judge.destructions) if f.game == board.game and f.card.id == known_as)
        began = next(
            n for n in range(event, 0, -1) if n == 1 or self.entries[n - 2].action != self.entries[n - 1].action
        )
        fate = next((f for f in fates if min(card.arrived, began) <= f.event <= upto), None)
        about = (event, *((fate.event,) if fate else ()))
        earlier = [
            finding
            for finding in judge.findings
            if finding.card and finding.card.id == known_as and finding.stands and finding.event < number
            if finding.kind in _CALLS and not {finding.event, *finding.about}.isdisjoint(about)
        ]
        if self.kind == "duelingbook" and fate is None and call.destroyed and card.came_from:
            fate = self._add(call.card, board)
        if fate and self._is_for_a_judge(fate, call):
            self._follow(fate, number, ruling, call, board)
            wrong = None
        else:
            wrong = mismatch(call, fate, judge.rules.game)
        # Where the board followed a wrong call, a ruling that agrees with the board repeats that call.
        if earlier and (wrong is None) != (earlier[0].kind == "wrong-ruling"):
            earlier[0].about += (number,)
        elif earlier:
            for finding in (each for each in earlier if each.kind == "wrong-ruling"):
                finding.stands, finding.put_right = False, number
        elif wrong:
            reasons = fate.reasons if fate else ()
            said = f"The {ruling.role.replace('-', ' ')} ruled {board.name(call.card)} {wording.call(board, call)}"
            why = f": {wording.chain(reasons)}" if reasons else ""
            severity: Severity = "note" if self.kind == "duelingbook" else "error"
            message = f"{said}, but {wrong.truth}{why}."
            finding = judge.find(severity, "wrong-ruling", wrong.rule, message, reasons=reasons, event=number)
            finding.card, finding.about = board.ref(call.card, shown=True), about

    def _is_for_a_judge(self, fate: Destruction, call: ev.Call) -> bool:
        """Whether the record leaves room for this call."""
        if self.kind == "duelingbook":
            return True
        if fate.open_point and fate.open_point.id != "two-destinations":
            still_open = replace(fate, open_point=replace(fate.open_point, settled=None))
            return call.destroyed and mismatch(call, still_open, self.judge.rules.game) is None
        return self.kind == "edopro" and fate.basis != "derived" and call.destroyed

    def _follow(self, fate: Destruction, number: int, ruling: ev.RulingMade, call: ev.Call, board: Board) -> None:
        if not call.destroyed:
            self.judge.destructions[:] = [each for each in self.judge.destructions if each is not fate]
            return
        by = call.by[0] if len(call.by) == 1 else fate.by
        sources = list(call.sources)
        if not sources and by != "rule":
            known = fate.open_point.candidates if fate.open_point else fate.sources if by == fate.by else ()
            sources = [board.known_as(card.id) for card in known]
        if fate.open_point:
            fate.open_point = replace(fate.open_point, settled="nobody" if by == "rule" else by)
        self._settle(fate, number, ruling, by, sources, self._board(fate.event - 1))

    def _add(self, card_id: str, board: Board) -> Destruction:
        """A manual simulator's move that looked like no destruction, until a judge said that it was one."""
        judge, card = self.judge, board.cards[card_id]
        controller = self._board(card.arrived - 1).cards[card_id].controller
        now, judge.board, judge.entry = judge.board, board, self.entries[card.arrived - 1]
        verdict = Verdict("unknown", "policy-ruling", (), basis="recorded")
        fate = judge.destruction(card_id, verdict, card.came_from or card.zone, controller)
        judge.board = now
        judge.destructions.append(fate)
        judge.destructions.sort(key=lambda each: each.event)
        return fate
