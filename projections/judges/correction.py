"""How a judge's correction bears on the verdicts and findings so far."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import FIELD
from projections.judges.notebook import NeededRepair, Notebook
from projections.model import record_rules, wording
from projections.model.handlers import Handlers
from projections.model.verdicts import CardVerdict
from projections.rules.wrong_calls import mismatch


class CorrectionCheck:
    def __init__(self, notes: Notebook, number: int, event: ev.Corrected) -> None:
        self.notes, self.number, self.event = notes, number, event
        self.life = tuple(notes.board.life)
        self.earlier = list(notes.findings)
        self.moved: set[str] = set()
        self.left: tuple[str, int] = ("", 0)
        self.before: Handlers = {ev.CardMoved: self._before_move}
        self.after: Handlers = {ev.CardMoved: self._after_move, ev.Claimed: self._claimed}

    def _before_move(self, notes: Notebook, move: ev.CardMoved) -> None:
        card = notes.board.cards[move.card]
        self.left = (card.zone, card.controller)
        self.moved.add(card.id)

    def _after_move(self, notes: Notebook, move: ev.CardMoved) -> None:
        fate = notes.fates.get(move.card)
        if move.how == "destroy":
            missed = [r.verdict for r in notes.repairs if r.card == move.card and r.verdict and r.finding.stands]
            said = notes.because("a judge's correction destroyed it")
            verdict = missed[-1] if missed else CardVerdict("unknown", record_rules.CORRECTION, (), basis="recorded")
            verdict = replace(verdict, reasons=(*verdict.reasons, said))
            notes.fates[move.card] = fate = notes.destruction(move.card, verdict, *self.left)
            notes.destructions.append(fate)
        elif fate and (move.to in FIELD or move.how == "return"):
            notes.destructions[:] = [each for each in notes.destructions if each is not fate]
            notes.fates[move.card] = None
            if fate.basis == "derived":
                name = notes.board.name(move.card)
                message = f"A correction brought {name} back, although it was {wording.plain_fate(fate)}."
                notes.find("note", "brought-back", fate.rule, message, card=move.card)
        elif fate:
            fate.to = move.to

    def _claimed(self, notes: Notebook, claim: ev.Claimed) -> None:
        call, board = claim.call, notes.board
        fate = notes.fates.get(call.card)
        if fate and fate.rule == record_rules.CORRECTION and len(call.by) == 1:
            # No rule gives this destruction a cause, so it has the one that the judge says.
            players = {board.cards[source].controller for source in call.sources}
            fate.by, fate.sources = call.by[0], tuple(board.ref(source, shown=True) for source in call.sources)
            fate.player = players.pop() if len(players) == 1 else None
        if wrong := mismatch(call, fate, notes.rules.game):
            message = f"The correction calls {board.name(call.card)} {wording.call(board, call)}, but {wrong.truth}."
            notes.find("error", wrong.kind, wrong.rule, message, card=call.card)

    def close(self) -> None:
        repairs = {id(repair.finding): repair for repair in self.notes.repairs}
        for finding in self.earlier:
            repair = repairs.get(id(finding))
            meant = self.event.event in (finding.event, *finding.about)
            if meant and finding.stands and (repair is None or self._made(repair)):
                finding.stands, finding.put_right = False, self.number
            elif meant and repair and repair.card in self.moved and not self._made(repair):
                finding.stands, finding.put_right = True, None

    def _made(self, repair: NeededRepair) -> bool:
        board = self.notes.board
        if repair.player is not None:
            return board.life[repair.player] - self.life[repair.player] == repair.life
        if repair.finding.kind == "wrong-ruling":
            # Only the call was wrong, so the card was where it belongs.
            return repair.card not in self.moved
        if repair.card is None or repair.zone is None or repair.card not in board.cards:
            return True
        zone = board.cards[repair.card].zone
        return zone == repair.zone or (zone in FIELD and repair.zone in FIELD)
