"""What the rules now require. The referee does it, unless the table ruled otherwise; the audit looks for it."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from ledger import events as ev
from ledger.events.words import How, Threat
from projections.judges.log.damage import Damage
from projections.judges.log.part import Part
from projections.judges.log.progress import Progress
from projections.model.card import Card
from projections.model.verdicts import CardVerdict, Reason
from projections.rules.destination import destination
from projections.rules.rescue import Rescue
from projections.rules.trip import Destination


class Due(Struct, frozen=True):
    """A move that the rules require. Without a verdict it is no destruction."""

    verdict: CardVerdict | None
    where: Destination
    how: How = "destroy"
    # The rule that requires it, and why, where there is no verdict to say so.
    rule: str = ""
    reasons: tuple[Reason, ...] = ()


class Dues(Part):
    progress: Progress
    damage: Damage
    moves: dict[str, Due] = {}
    # Destructions that one reading of an open point allows.
    permitted: dict[str, Due] = {}
    # A battle's losers, from damage calculation to the end of the Damage Step.
    marks: dict[str, CardVerdict] = {}
    owed: list[ev.AbilityUsed | ev.LifeChanged] = []

    def of(self, verdicts: Mapping[str, CardVerdict], to: str | None = None) -> dict[str, Due]:
        """Where each of these cards goes, read before any of them leaves."""
        dues, arriving, rules = {}, Counter[int](), self.notes.rules
        for card_id, verdict in verdicts.items():
            card = self.board.cards[card_id]
            owner, bound = card.printed.owner, to or rules.game.usual_pile(card)
            where = destination(self.board, rules, card, bound, verdict, arriving[owner], verdicts)
            arriving[owner] += where.to == "charge"
            dues[card_id] = Due(verdict, where)
        return dues

    def fall_due(self, verdicts: Mapping[str, CardVerdict], to: str | None = None) -> None:
        """A card that the table has kept is still due by its first cause."""
        self.moves = self.of(verdicts, to) | self.moves

    def sent(self, card: Card, rule: str, why: str, how: How = "rule") -> Due:
        rules = self.notes.rules
        bound = rules.game.banished_pile if how == "banish" else rules.game.discard_pile
        return Due(None, destination(self.board, rules, card, bound), how, rule, (self.notes.because(why),))

    def rescue(self, doomed: Mapping[str, CardVerdict], threat: Threat, figures: Mapping[str, int] = {}) -> Rescue:
        notes, life = self.notes, list(self.board.life)
        for hit in self.damage.due:
            if hit.player is not None:
                life[hit.player] = max(0, life[hit.player] - hit.amount + hit.gain)
        rescue = Rescue(self.board, notes.rules, self.progress.chosen, life).attempt(doomed, threat, figures)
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
        self.moves, self.permitted, self.owed = {}, {}, []
