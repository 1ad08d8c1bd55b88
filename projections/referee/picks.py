"""Gives each choice of an effect its cards: those that the log names, or the only ones that there are."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.effects import Choice
from projections.model import wording
from projections.model.card import Card
from projections.referee.names import name_of
from projections.referee.scribe import Scribe
from projections.rules import candidates
from projections.rules.outlook import Outlook, Truth, all_true

# Words that only bring cards from a pile have no use for an enemy on the field.
_FROM_PILES = frozenset(("arrival", "hands", "piles", "permission"))
_NOT_AN_ENEMY = fx.both(fx.ANYWHERE, fx.Not(fx.both(fx.ENEMY, fx.ON_FIELD)))


class Picks:
    """The cards that are picked while an effect resolves, as opposed to its costs and targets."""

    def __init__(self, scribe: Scribe, outlook: Outlook, use: st.Use | None = None, body: object = None) -> None:
        self.scribe, self.outlook, self.use = scribe, outlook, use
        self.given = dict(use.picks if use else ())
        taken = {card for name, cards in outlook.names.items() if name not in (fx.THAT, fx.CAUSE) for card in cards}
        taken |= {card for cards in self.given.values() for card in cards}
        choosing = () if not use or self.given else use.choosing
        named = (*choosing, *(card for card in use.chosen if card not in taken)) if use else ()
        self.named = [scribe.board.cards[card] for card in named]
        self.names_any = bool(named)
        self.optional = list(fx.find(fx.May, body))
        self.waiting = list(fx.find(Choice, body))
        self.first = next(iter(self.waiting), None)
        # The places that the effect has put cards into, or taken them from, without the log saying which.
        self.unseen: set[str] = set()
        # The log has left out the cards of some choice.
        self.unnamed = False
        # It has left out how some damage was distributed.
        self.unshared = False
        # The named cards that an optional step was done for, and the choices that a player can make face-down.
        self.used: set[str] = set()
        given_up = (each.cards for each in fx.find(fx.Move, body) if each.how in ("tribute", "material"))
        self.own = {each.name for each in fx.find(Choice, list(given_up))}

    def is_done(self, step: fx.May) -> bool:
        """Unless the statement says, an optional part is done only if it names a card for it."""
        use, nth = self.use, self.optional.index(step) if step in self.optional else -1
        if use and (said := dict(use.optional).get(nth)) is not None:
            return said
        if self.has_a_card_for(step.step):
            return True
        if use and self.scribe.onlooker and nth >= 0:
            self.scribe.onlooker.deciding(use, self.outlook, step, nth)
        return False

    def has_a_card_for(self, step: object) -> bool:
        """Whether the log names a card that this step could pick, or act on."""
        if any(self.outlook.names.get(each.name) for each in fx.find(Choice, step)):
            return True
        parts = [getattr(each, "cards", None) for each in fx.find(fx.Step | fx.Ability, step)]
        unread = fx.find(fx.Unknown | fx.UnknownAbility, step)
        parts += [_NOT_AN_ENEMY if _FROM_PILES.issuperset(each.bears_on) else fx.ANYWHERE for each in unread]
        meant = {
            card.id for part in parts if part for card in self.named if self.outlook.includes(part, card) is not False
        }
        self.used |= meant
        return bool(meant)

    def left_over(self, since: int, among: Sequence[str]) -> Card | None:
        """A named card that the effect had no use for, although nothing has moved it since that event."""
        return next((card for card in self.named if card.entered <= since and card.id in set(among) - self.used), None)

    def lose_sight(self, bears: Collection[fx.Bearing]) -> None:
        self.unseen |= {
            pile for pile, bearing in (*fx.PILES.items(), ("field", "arrival")) if pile and bearing in bears
        }

    def cannot_count(self, condition: fx.Condition) -> bool:
        """Whether it counts a pile that this effect has changed by cards that the log does not name."""
        counted = (each.cards for each in fx.find(fx.Count, condition))
        return any(place in self.unseen for cards in counted for place in fx.places_of(cards))

    def drawn(self, player: int, most: int) -> list[Card]:
        """The named cards in that player's Deck that no choice would take from there."""
        there = (card for card in self.named if (card.zone, card.controller) == ("deck", player))
        return [card for card in there if not any(self._fits(later, card) for later in self.waiting)][:most]

    def make_all(self, step: fx.AnyStep, together: Sequence[Choice]) -> Truth:
        """The choices of one step, which each need cards of their own."""
        taken: list[str] = []
        answers = []
        for choice in together:
            answers.append(self._make(step, choice, taken))
            taken += self.outlook.names.get(choice.name, ())
        return all_true(answers)

    def _make(self, step: fx.AnyStep, choice: Choice, taken: list[str]) -> Truth:
        """False if it cannot be made, and None if the log does not tell how it was."""
        self.waiting = [each for each in self.waiting if each.name != choice.name]
        least, most = (None if limit is None else self.outlook.number(limit) for limit in (choice.least, choice.most))
        cards, is_declined = self._named_for(choice, most), self.given.get(choice.name) == ()
        if not (cards or is_declined) and self.use and self.scribe.onlooker:
            self.scribe.onlooker.picking(self.use, self.outlook, step, choice)
        # A pick that can be of no card is an optional part, unless the line could have had no other purpose.
        is_optional = least == 0 and choice.how == "pick" and (self.names_any or choice != self.first)
        if not cards and (is_optional or is_declined):
            return self._none_for(choice)
        if not cards:
            cards = self._tie_broken(
                choice, [card for card in candidates.pool(self.outlook, choice) if card.id not in taken]
            )
            is_open = candidates.is_open(self.outlook, choice) or not self.unseen.isdisjoint(fx.places_of(choice))
            if most != 0 and (least is None or self.outlook.undecided(choice.among) or is_open or len(cards) > least):
                self.unnamed = True
                return None
            too_few = len(cards) < (least or 0) and self.scribe.rules.game.has_chains
            if too_few or most == 0 or (least and not cards):
                return self._none_for(choice)
        for card in set(cards).intersection(self.named):
            self.named.remove(card)
        self.outlook.names[choice.name] = tuple(card.id for card in cards)
        return True

    def _none_for(self, choice: Choice) -> bool:
        self.outlook.names[choice.name] = ()
        return False

    def pass_over(self, step: fx.AnyStep | None) -> None:
        """A step that is not done picks no card, and does nothing to one."""
        if not self.scribe.rules.game.has_chains:
            self.has_a_card_for(step)
        self.waiting = [each for each in self.waiting if each not in list(fx.find(Choice, step))]
        for each in fx.find(Choice | fx.Step, step):
            self.outlook.names.setdefault(each.name, ())

    def shares(self, cards: Sequence[Card], whole: int, given: Mapping[str, int]) -> list[int] | None:
        """The last card's share need not be given."""
        rest, unsaid = whole - sum(given.values()), [card for card in cards if card.id not in given]
        if cards and (len(unsaid) > 1 or rest < 0 or (rest and not unsaid)):
            self.unshared = True
            if self.use and self.scribe.onlooker:
                self.scribe.onlooker.sharing(self.use, cards, whole)
            return None
        return [given.get(card.id, rest) for card in cards]

    def _named_for(self, choice: Choice, most: int | None) -> list[Card]:
        """The named cards that fit this choice. Those that a later choice could also take come last."""
        if choice.name in self.given:
            given = (self.scribe.board.cards[card] for card in self.given[choice.name])
            return [card for card in given if self._fits(choice, card)][:most]
        fitting = [card for card in dict.fromkeys(self.named) if self._fits(choice, card)]
        fitting.sort(key=lambda card: any(self._fits(later, card) for later in self.waiting))
        needed = [card for card in fitting[1:] if self.named.count(card) == 1 and self._is_the_last_for_another(card)]
        return [card for card in fitting if card not in needed][:most]

    def _is_the_last_for_another(self, card: Card) -> bool:
        return any([each for each in self.named if self._fits(later, each)][-1:] == [card] for later in self.waiting)

    def _fits(self, choice: Choice, card: Card) -> bool:
        return candidates.can_pick(replace(self.outlook, paying=choice.name in self.own), choice, card) is not False

    def _tie_broken(self, choice: Choice, pool: list[Card]) -> list[Card]:
        """The strongest or weakest is one card, so a tie needs the player's pick."""
        if not isinstance(choice.among, fx.Extreme) or len(pool) < 2 or self.outlook.undecided(choice.among):
            return pool
        if picked := [card for card in pool if card.id in self.scribe.judge.progress.picks()]:
            return picked[:1]
        if self.scribe.onlooker:
            return pool
        hint = f"Say which was picked, with a line under the effect such as: choose {pool[0].id}"
        raise Mistake(f"{wording.listing(map(name_of, pool))} are tied", hint)
