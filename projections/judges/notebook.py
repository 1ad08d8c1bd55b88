"""What a judge has noted so far: verdicts, escapes, findings, and the repairs that would put those right."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct

from ledger import events as ev
from projections.model.board import Board
from projections.model.record_rules import CORRECTION
from projections.model.verdicts import Basis, CardVerdict, Destruction, Escape, Finding, Quote, Reason, Severity
from projections.rules.game import RuleSet
from projections.rules.open_points import open_point


class NeededRepair(Struct):
    """A mistake that changed the board, and what the board must show once it is put right."""

    finding: Finding
    card: str | None = None
    # Where the card belongs. Any zone of the field will do for one that belongs on the field.
    zone: str | None = None
    # For a card that should have been destroyed.
    verdict: CardVerdict | None = None
    player: int | None = None
    life: int = 0


class Notebook:
    def __init__(self, rules: RuleSet, board: Board) -> None:
        self.rules = rules
        self.board = board
        self.destructions: list[Destruction] = []
        self.escapes: list[Escape] = []
        # Whether anybody will read why a card that won its battle stayed. An audit does not print that.
        self.explains = True
        self.findings: list[Finding] = []
        self.repairs: list[NeededRepair] = []
        self.unread: list[Quote] = []
        # By game, the event from which the board may have gone another way.
        self.uncertain_from: dict[int, int] = {}
        # How each card of this game last left its place: its destruction, or None if that was no destruction.
        self.fates: dict[str, Destruction | None] = {}
        # The event being seen.
        self.number = 0
        self.entry = ev.Entry(ev.ChainEnded())

    def find(
        self,
        severity: Severity,
        kind: str,
        rule: str,
        message: str,
        *,
        card: str | None = None,
        reasons: Iterable[Reason] = (),
        event: int | None = None,
    ) -> Finding:
        reasons = tuple(reasons)
        finding = Finding(
            event=event or self.number,
            severity=severity,
            kind=kind,
            message=message,
            rule=rule,
            evidence=evidence(reasons),
            reasons=reasons,
            card=None if card is None else self.board.ref(card),
        )
        self.findings.append(finding)
        return finding

    def doubt(self, card: str, text: str, hint: str = "") -> None:
        """This sentence of the card was not read, and could change the audit."""
        if (quote := Quote(self.board.ref(card), text, hint)) not in self.unread:
            self.unread.append(quote)

    def is_uncertain(self, game: int, event: int) -> bool:
        return game in self.uncertain_from and event >= self.uncertain_from[game]

    def uncertain_after(self, event: int) -> None:
        """No verdict of this game is certain after that event."""
        game = self.board.game
        self.uncertain_from[game] = min(event + 1, self.uncertain_from.get(game, event + 1))
        for fate in takewhile(lambda each: each.event > event, reversed(self.destructions)):
            fate.basis = self._basis(fate.basis, fate.rule, fate.event)

    def _basis(self, basis: Basis, rule: str, event: int) -> Basis:
        return "uncertain" if rule != CORRECTION and self.is_uncertain(self.board.game, event) else basis

    def escape(self, card: str, rule: str, *reasons: Reason) -> None:
        self.escapes.append(Escape(self.number, card, rule, reasons))

    def because(self, text: str) -> Reason:
        """A reason that rests on the event being seen."""
        return Reason(self.number, text)

    def destruction(self, card: str, verdict: CardVerdict, origin: str, controller: int) -> Destruction:
        """The verdict on a card that has just moved, as the audit gives it."""
        board = self.board
        moved = board.cards[card]
        candidates = tuple(board.ref(source, shown=True) for source in verdict.candidates)
        return Destruction(
            event=moved.arrived,
            game=board.game,
            turn=board.turn,
            card=board.ref(card, shown=verdict.by == "battle"),
            by=verdict.by,
            sources=tuple(board.ref(source, shown=True) for source in verdict.sources),
            player=verdict.player,
            controller=controller,
            origin=origin,
            to=moved.zone,
            or_to=verdict.or_to,
            rule=verdict.rule,
            basis=self._basis(verdict.basis, verdict.rule, moved.arrived),
            evidence=evidence(verdict.reasons),
            reasons=verdict.reasons,
            not_by=verdict.not_by,
            open_point=open_point(verdict.open_point, candidates) if verdict.open_point else None,
            place=self.entry.place,
            sign=verdict.sign,
            candidates=() if verdict.open_point else candidates,
            term=self.rules.game.terms.get(verdict.by),
        )


def evidence(reasons: Iterable[Reason]) -> tuple[int, ...]:
    return tuple(sorted({reason.event for reason in reasons}))
