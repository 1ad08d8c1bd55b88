"""The questions whose answers differ between Z/X and Yu-Gi-Oh!. Each game has a subclass that asks its rules."""

from ledger import events as ev
from ledger.events.effects import Effect
from ledger.events.words import Stat
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.judges.log.requirements import RequiredMove, Requirements
from projections.model.card import Card
from projections.model.verdicts import CardVerdict, Objection, Reason
from projections.rules.activation import ActivatedEffect


class GameLogic(Observer):
    progress: LogProgress
    required: Requirements

    def pending(self) -> dict[str, RequiredMove]:
        """What a round of Rule Effects or game mechanics would do now."""
        raise NotImplementedError

    def excuse(self, card: Card) -> None:
        """The card stays although the rules took it, and is not taken again for the same reason."""
        raise NotImplementedError

    def out_of_reach(self, card: Card, *, from_deck: bool = False) -> Objection | None:
        raise NotImplementedError

    def as_cost(self, source: str, paid: Reason) -> CardVerdict:
        raise NotImplementedError

    def by_effect(self, card: Card, effect: ev.EffectStarted, *reasons: Reason) -> CardVerdict:
        raise NotImplementedError

    def unlawful(self, card: Card, move: ev.CardMoved) -> Objection | None:
        raise NotImplementedError

    def guard(self, seat: int) -> Card | None:
        """A card that normally stands in the way of an attack on this player."""
        raise NotImplementedError

    def figures_needed(self, attacker: Card, target: Card | None) -> list[tuple[Card, Stat]]:
        """Where to look for a missing figure before this battle is calculated."""
        raise NotImplementedError

    def doubtful_attack(self, attacker: Card, target: Card | None) -> Objection | None:
        """What stands against an attack only if the record has every move."""
        return None

    def cannot_attack(self, attacker: Card) -> str | None:
        raise NotImplementedError

    def misplaced(self, card: Card, effect: Effect, player: int) -> Objection | None:
        raise NotImplementedError

    def untimely(
        self, card: Card, effect: Effect, player: int, below: ActivatedEffect | None
    ) -> list[Objection | None]:
        """What stands against using the effect now. `below` is the link that it would answer."""
        return []
