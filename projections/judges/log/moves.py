"""Holds each move against what is due, and at the end of an action finds what was due and did not move."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import FIELD
from projections.judges.log.game_logic import GameLogic
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.judges.log.requirements import RequiredMove, Requirements
from projections.model import wording
from projections.model.card import Card
from projections.model.record_rules import POSSIBLE
from projections.model.verdicts import CardVerdict, Reason
from projections.rules.destination import destination
from projections.rules.open_points import MAY_SURVIVE, TWO_DESTINATIONS
from projections.rules.pile_move import Destination
from projections.rules.wrong_calls import Leeway


class MoveChecks(Observer):
    progress: LogProgress
    required: Requirements
    logic: GameLogic
    # By the event of each destruction.
    leeway: dict[int, Leeway] = {}

    def verdict_on(self, card: Card, move: ev.CardMoved) -> CardVerdict | None:
        due = self.required.moves.pop(card.id, None)
        if move.how == "destroy":
            due = due or self.required.permitted.pop(card.id, None)
        elif due and due.verdict:
            # The card was saved from destruction, but the log moved it anyway.
            self.missed(card.id, due)
            return None
        if move.how == "destroy" and not (due and due.verdict):
            return self._unwarranted(card)
        if due is None:
            self._check_plain_move(card, move)
            return None
        self._check_destination(card, move, due.where)
        if due.verdict is None:
            self.notes.escape(card.id, due.rule, *due.reasons)
            return None
        verdict, where = due.verdict, due.where
        players = tuple(self.board.cards[each].controller for each in verdict.candidates)
        places = (where.via, where.or_to, *where.others, where.to if where.others else None)
        self.leeway[self.notes.number] = Leeway(players, places)
        if where.reason and move.to == where.to:
            verdict = replace(verdict, reasons=(*verdict.reasons, where.reason))
        if move.to != where.to and move.to in where.optional:
            chosen = self.notes.because(f"its player chose to put it in {wording.place(move.to)} instead")
            verdict = replace(verdict, reasons=(*verdict.reasons, chosen))
        if where.or_to and move.to == where.to:
            untold = Reason(card.declared, "its card list gives no type, and a Z/X Extra would go on to Dynamis")
            verdict = replace(verdict, reasons=(*verdict.reasons, untold), or_to=where.or_to)
        return replace(verdict, open_point=TWO_DESTINATIONS) if where.others and not verdict.open_point else verdict

    def _unwarranted(self, card: Card) -> CardVerdict:
        name, because = self.board.name(card.id, shown=card.on_field), self.notes.because
        kind, rule = "should-have-survived", self.notes.rules.game.cites.no_cause
        reasons: tuple[Reason, ...] = (because("nothing in this action destroys it"),)
        if unreachable := self.logic.out_of_reach(card):
            kind, rule, reasons = "impossible-destruction", unreachable.rule, (because(unreachable.why),)
        elif escape := self.progress.escape_of(card.id):
            rule, reasons = escape.rule, escape.reasons
        message = f"{name} was destroyed at the table, but should not have been: {wording.chain(reasons)}."
        self.progress.blame(kind, rule, message, card.id, *reasons, zone=card.zone)
        return CardVerdict(
            "unknown", rule, (*reasons, because("the table destroyed it all the same")), basis="recorded"
        )

    def _check_plain_move(self, card: Card, move: ev.CardMoved) -> None:
        if no := self.logic.unlawful(card, move):
            message = f"{self.board.name(card.id)} cannot go to {wording.place(move.to)}: {no.why}."
            stood = Reason(card.arrived, f"it was {wording.where(card.zone)}")
            self.progress.blame("impossible-move", no.rule, message, card.id, stood, self.notes.because(no.why))
        elif move.to not in FIELD:
            where = destination(self.board, self.notes.rules, card, move.bound_for or move.to)
            self._check_destination(card, move, where)

    def _check_destination(self, card: Card, move: ev.CardMoved, where: Destination) -> None:
        if move.to not in (where.to, where.or_to, *where.others, *where.optional):
            reasons = (where.reason,) if where.reason else ()
            why = f": {wording.chain(reasons)}" if reasons else ""
            message = f"{self.board.name(card.id)} {wording.went(move.to)}, but {_should_go(where.to)}{why}."
            went = self.notes.because(f"it {wording.went(move.to)}")
            self.progress.blame("wrong-destination", where.rule, message, card.id, *reasons, went, zone=where.to)

    def missed(self, card_id: str, due: RequiredMove) -> None:
        """Reports a card that the rules required to leave, and that is still there."""
        verdict, blamed, blame = due.verdict, self.progress.blamed.get(card_id), self.progress.blame
        self.logic.excuse(self.board.cards[card_id])
        # Without a cause, it was only the table's own wrong damage that took the card.
        if (verdict and verdict.by == "unknown") or (blamed and blamed.verdict):
            return
        name = self.board.name(card_id)
        if verdict and verdict.open_point in MAY_SURVIVE:
            message = f"{name} survived at the table, which one reading of an open point allows."
            self.notes.find("note", "open-point", verdict.rule, message, card=card_id, reasons=verdict.reasons)
        elif verdict:
            how = wording.cause(verdict.by, (self.board.name(source, shown=True) for source in verdict.sources))
            message = f"{name} survived, but should have been destroyed {how}: {wording.chain(verdict.reasons)}."
            kind = "should-have-been-destroyed"
            blame(kind, verdict.rule, message, card_id, *verdict.reasons, zone=due.where.to, verdict=verdict)
        else:
            message = f"{name} stayed, but {_should_go(due.where.to)}: {wording.chain(due.reasons)}."
            blame("wrong-destination", due.rule, message, card_id, *due.reasons, zone=due.where.to)

    def end_action(self) -> None:
        required = self.required
        required.fall_due(required.marks)
        required.marks = {}
        if not self.progress.setting_up:
            for card, due in (self.logic.pending() | required.moves).items():
                self.missed(card, due)

    def _after_card_line(self, event: ev.CardDeclared) -> None:
        board, card = self.board, self.board.cards[event.card]
        side = None if self.notes.rules.game.shared_field else card.controller
        # A Z/X can stand on the square of a Player card.
        alike = (c for c in board.at(card.zone, side) if (c.printed.kind == "player") == (event.kind == "player"))
        if card.on_field and (first := next(alike)) is not card:
            message = f"{board.name(card.id)} is declared in {card.zone}, where {board.name(first.id)} is."
            self.notes.find("note", "shared-place", POSSIBLE, f"{message} Check its place.", card=card.id)


def _should_go(zone: str) -> str:
    return "should have " + wording.went(zone).replace("was ", "been ", 1).replace("went ", "gone ", 1)
