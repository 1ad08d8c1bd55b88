"""The moves and payments that the rules now require. The referee makes them, and the audit checks for them."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from ledger import events as ev
from ledger.events.words import How, Threat
from projections.judges.log.damage import DamageChecks
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.model.card import Card
from projections.model.verdicts import CardVerdict, Reason
from projections.rules.destination import destination
from projections.rules.pile_move import Destination
from projections.rules.rescue import Rescue


class RequiredMove(Struct, frozen=True):
    """A move that the rules require. Without a verdict it is no destruction."""

    verdict: CardVerdict | None
    where: Destination
    how: How = "destroy"
    # The rule that requires it, and why, where there is no verdict to say so.
    rule: str = ""
    reasons: tuple[Reason, ...] = ()


class Requirements(Observer):
    progress: LogProgress
    damage: DamageChecks
    moves: dict[str, RequiredMove] = {}
    # Destructions that one reading of an open point allows.
    permitted: dict[str, RequiredMove] = {}
    # A battle's losers, from damage calculation to the end of the Damage Step.
    marks: dict[str, CardVerdict] = {}
    # What threatened each card in this action, whether or not it was saved.
    threats: dict[str, CardVerdict] = {}
    owed: list[ev.AbilityUsed | ev.LifeChanged | ev.CountersChanged] = []

    def of(self, verdicts: Mapping[str, CardVerdict], to: str | None = None) -> dict[str, RequiredMove]:
        """Where each of these cards goes, read before any of them leaves."""
        required, arriving, rules = {}, Counter[int](), self.notes.rules
        for card_id, verdict in verdicts.items():
            card = self.board.cards[card_id]
            owner, bound = card.printed.owner, to or rules.game.usual_pile(card)
            where = destination(self.board, rules, card, bound, verdict, arriving[owner], verdicts)
            arriving[owner] += where.to == "charge"
            required[card_id] = RequiredMove(verdict, where)
        return required

    def fall_due(self, verdicts: Mapping[str, CardVerdict], to: str | None = None) -> None:
        """Requires these moves. A card that the table has kept on the field keeps its first cause."""
        self.moves = self.of(verdicts, to) | self.moves

    def sent(self, card: Card, rule: str, why: str, how: How = "rule") -> RequiredMove:
        rules = self.notes.rules
        bound = rules.game.banished_pile if how == "banish" else rules.game.discard_pile
        return RequiredMove(None, destination(self.board, rules, card, bound), how, rule, (self.notes.because(why),))

    def rescue(self, doomed: Mapping[str, CardVerdict], threat: Threat, figures: Mapping[str, int] = {}) -> Rescue:
        notes, life = self.notes, list(self.board.life)
        for hit in self.damage.due:
            if hit.player is not None:
                life[hit.player] = max(0, life[hit.player] - hit.amount + hit.gain)
        rescue = Rescue(self.board, notes.rules, self.progress.chosen, life).attempt(doomed, threat, figures)
        self.threats |= doomed
        self.owed += rescue.uses
        for card, (rule, reasons) in rescue.saved.items():
            notes.escape(card, rule, *reasons)
        for card, why in rescue.refused:
            message = f"{self.board.name(card)} could not be saved: {why}."
            notes.find("note", "no-substitution", rescue.cites.substitution, message, card=card)
        return rescue

    def settle_price(self, rescue: Rescue) -> None:
        self.owed += rescue.payments
        self.moves |= self.of(rescue.substitutes)
        for card, how in rescue.paid.items():
            why = "it was a substitution's price"
            self.moves[card] = self.sent(self.board.cards[card], rescue.cites.substitution, why, how)

    def end_action(self) -> None:
        self.moves, self.permitted, self.threats, self.owed = {}, {}, {}, []
