"""Gives each choice of an effect its cards: those that the log names, or the only ones that there are."""

from collections.abc import Sequence

from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events.effects import Choice
from projections.model import wording
from projections.model.card import Card
from projections.referee.names import name_of
from projections.referee.scribe import Scribe
from projections.rules.outlook import Outlook, Truth
from projections.rules.ygo.chains import is_spent_by_resolving


class Picks:
    def __init__(self, scribe: Scribe, outlook: Outlook, named: Sequence[str] = (), effect: object = None) -> None:
        self.scribe, self.outlook = scribe, outlook
        self.named = [scribe.board.cards[card] for card in named]
        self.waiting = list(fx.find(Choice, effect))

    def has_a_card_for(self, step: fx.AnyStep) -> bool:
        """Whether the log names a card that this step could pick, or act on."""
        parts = [getattr(each, "cards", None) for each in fx.find(fx.Step, step)]
        return any(self.outlook.includes(part, card) is not False for part in parts if part for card in self.named)

    def make(self, choice: Choice, *, is_target: bool = False) -> Truth:
        """False if it cannot be made, and None if the log does not tell how it was."""
        self.waiting = [each for each in self.waiting if each.name != choice.name]
        least, most = (None if limit is None else self.outlook.number(limit) for limit in (choice.least, choice.most))
        cards = self._named_for(choice, most) or (self.named[:most] if is_target else [])
        if not cards:
            pool = [card for card in self.outlook.select(choice.among) if not self._is_being_played(card)]
            cards = self._tie_broken(choice, pool)
            if least is None or self.outlook.undecided(choice.among) or _is_open(choice) or len(cards) > least:
                return None
            if len(cards) < least:
                return False
        self.named = [card for card in self.named if card not in cards]
        self.outlook.names[choice.name] = tuple(card.id for card in cards)
        return True

    def _named_for(self, choice: Choice, most: int | None) -> list[Card]:
        """Each card goes to the choice that it fits, so one that a later choice could take is the last to be taken."""
        fitting = [card for card in self.named if self._fits(choice, card)]
        fitting.sort(key=lambda card: any(self._fits(later, card) for later in self.waiting))
        needed = [card for card in fitting[1:] if self._is_the_last_for_another(card)]
        return [card for card in fitting if card not in needed][:most]

    def _is_the_last_for_another(self, card: Card) -> bool:
        return any([each for each in self.named if self._fits(later, each)][-1:] == [card] for later in self.waiting)

    def _fits(self, choice: Choice, card: Card) -> bool:
        return self.outlook.includes(choice.among, card) is not False

    def _is_being_played(self, card: Card) -> bool:
        return (
            card is self.outlook.source and not card.is_monster and (card.zone == "hand" or is_spent_by_resolving(card))
        )

    def _tie_broken(self, choice: Choice, pool: list[Card]) -> list[Card]:
        """The strongest or weakest is one card, so a tie needs the player's pick."""
        if not isinstance(choice.among, fx.Extreme) or len(pool) < 2:
            return pool
        if picked := [card for card in pool if card.id in self.scribe.judge.progress.picks()]:
            return picked[:1]
        hint = f"Say which was picked, with a line under the effect such as: choose {pool[0].id}"
        raise Mistake(f"{wording.listing(map(name_of, pool))} are tied", hint)


def _is_open(choice: Choice) -> bool:
    """A Deck may hold anything, whatever a log lists of it."""
    return any(each.place in ("deck", "extra") for each in fx.find(fx.In, choice.among))
