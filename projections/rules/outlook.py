"""The one evaluator: which cards a selector means, what an amount comes to, and whether a condition holds.

Each answer has three values. None is "not known", and is never taken for yes.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import astuple, replace

from ledger import limits
from ledger.events import effects as fx
from ledger.events.effects import Amount, Condition, Player, Selector
from ledger.events.words import FIELD, MONSTER_ZONES
from ledger.names import fold
from projections.model.board import Board
from projections.model.card import Card, figure_with
from projections.model.handlers import handlers
from projections.rules import traits

Truth = bool | None


def all_true(answers: Iterable[Truth]) -> Truth:
    result: Truth = True
    for answer in answers:
        if answer is False:
            return False
        result = result and answer
    return result


def any_true(answers: Iterable[Truth]) -> Truth:
    result: Truth = False
    for answer in answers:
        if answer:
            return True
        result = None if answer is None else result
    return result


def negated(answer: Truth) -> Truth:
    return None if answer is None else not answer


def within(figure: int, least: int | None, most: int | None) -> bool:
    return (least is None or figure >= least) and (most is None or figure <= most)


class Outlook(Struct, frozen=True):
    """The board as one card and its player see it. They are what "this card", "you" and "your opponent" mean."""

    board: Board
    source: Card | None
    player: int
    # What the effect's choices, steps and trigger have come to so far, by name.
    names: dict[str, tuple[str, ...]] = {}
    numbers: dict[str, int] = {}
    # The event at which that effect began, and the card that an amount is being worked out for.
    began: int | None = None
    subject: Card | None = None
    # The figure that a card battles with, where that is not its ATK.
    atk: int | None = None

    def about(self, subject: Card) -> Self:
        return replace(self, subject=subject)

    # Selectors

    def fits(self, cards: Selector, card: Card) -> Truth:
        """Wherever the card is."""
        answer: Truth = _FITS[type(cards)](self, cards, card)
        return answer

    def includes(self, cards: Selector, card: Card) -> Truth:
        """The same, but a card off the field is meant only if the selector says so."""
        return self.fits(cards, card) if card.on_field or self._looks_beyond_the_field(cards, card) else False

    def select(self, cards: Selector) -> list[Card]:
        """Those that are surely meant."""
        return [card for card in self._candidates(cards) if self.includes(cards, card)]

    def undecided(self, cards: Selector) -> list[Card]:
        return [card for card in self._candidates(cards) if self.includes(cards, card) is None]

    def _candidates(self, cards: Selector) -> Iterable[Card]:
        every = self.board.cards
        for term in fx.terms(cards):
            if type(term) is fx.This:
                return [self.source] if self.source else []
            if type(term) is fx.Ids:
                return [every[card] for card in term.cards if card in every]
            if isinstance(term, fx.Ref | fx.Choice) and term.name in self.names:
                return [every[card] for card in self.names[term.name]]
        if "anywhere" in (piles := _piles_of(cards)):
            return every.values()
        beyond = (card for pile in piles for card in self.board.at(pile))
        return [*self.board.field.values(), *sorted(beyond, key=lambda card: card.declared)]

    def _looks_beyond_the_field(self, cards: Selector, card: Card) -> bool:
        match cards:
            case fx.AllOf():
                return any(self._looks_beyond_the_field(part, card) for part in cards.parts)
            case fx.AnyOf():
                return any(self.includes(part, card) is not False for part in cards.parts)
            case fx.Extreme() | fx.Choice() if getattr(cards, "name", None) not in self.names:
                return self._looks_beyond_the_field(cards.among, card)
        return bool(_piles_of(cards))

    def _fits_this(self, cards: fx.This, card: Card) -> Truth:
        return card is self.source

    def _fits_subject(self, cards: fx.Subject, card: Card) -> Truth:
        return card is self.subject

    def _fits_ids(self, cards: fx.Ids, card: Card) -> Truth:
        return card.id in cards.cards

    def _fits_ref(self, cards: fx.Ref, card: Card) -> Truth:
        return card.id in self.names[cards.name] if cards.name in self.names else None

    def _fits_choice(self, cards: fx.Choice, card: Card) -> Truth:
        if cards.name in self.names:
            return card.id in self.names[cards.name]
        return self.fits(cards.among, card) and None

    def _fits_all(self, cards: fx.AllOf, card: Card) -> Truth:
        return all_true(self.fits(part, card) for part in cards.parts)

    def _fits_any(self, cards: fx.AnyOf, card: Card) -> Truth:
        return any_true(self.fits(part, card) for part in cards.parts)

    def _fits_not(self, cards: fx.Not, card: Card) -> Truth:
        return negated(self.fits(cards.part, card))

    def _fits_unknown(self, cards: fx.UnknownCards | fx.SummonedBy, card: Card) -> Truth:
        return None

    def _fits_kind(self, cards: fx.OfKind, card: Card) -> Truth:
        return traits.is_of_kind(card, cards.kind)

    def _fits_position(self, cards: fx.InPosition, card: Card) -> Truth:
        return traits.is_in_position(card, cards.position)

    def _fits_place(self, cards: fx.In, card: Card) -> Truth:
        effect = self.board.effect
        # A Spell or Trap that resolves is on the field, even if the log did not put it there.
        resolving = effect and effect.printed == "effect" and effect.card == card.id and not card.is_monster
        return traits.is_in(card, cards.place) and not (resolving and cards.place == "hand")

    def _fits_origin(self, cards: fx.CameFrom, card: Card) -> Truth:
        if card.came_from is None:
            return None
        return card.came_from == cards.place or card.came_from in traits.ZONES.get(cards.place, ())

    def _fits_side(self, cards: fx.Side, card: Card) -> Truth:
        seats = self.seats(cards.player)
        return (card.printed.owner if cards.owner else card.controller) in seats if seats else None

    def _fits_status(self, cards: fx.Status, card: Card) -> Truth:
        board, battle = self.board, self.board.battle
        match cards.status:
            case "attacking":
                return traits.is_attacking(board, card)
            case "attacked":
                return battle is not None and card.id == battle.target
            case "battling":
                return battle is not None and card.id in (battle.attacker, battle.target)
            case "targeted":
                return card.id in board.targets
            case "affected":
                return board.effect is not None and card.arrived > board.effect_event
        return card.arrived_by == "destroy"

    def _fits_trait(self, cards: fx.Tagged | fx.Named | fx.Archetype | fx.Mentions, card: Card) -> Truth:
        return self.has_trait(card, cards)

    def has_trait(self, card: Card, trait: fx.Tagged | fx.Named | fx.Archetype | fx.Mentions) -> Truth:
        if card.face_down and card.on_field:
            return False
        match trait:
            case fx.Tagged():
                tags = map(fold, card.printed.tags if trait.original else card.tags)
                return any(trait.tag in tag if trait.partly else trait.tag == tag for tag in tags)
            case fx.Named():
                return fold(traits.name_of(card)) == fold(trait.name)
            case fx.Archetype():
                return traits.belongs_to(card, trait.name)
        return any(fold(f'"{trait.name}"') in fold(each.text) for each in card.printed.effects)

    def _fits_word(self, cards: fx.Word, card: Card) -> Truth:
        if fold(card.id) != cards.word:
            return self.has_trait(card, fx.Tagged(cards.word))
        tagged = [other for other in self.board.cards.values() if cards.word in map(fold, other.printed.tags)]
        return card in tagged or not tagged

    def _fits_measure(self, cards: fx.Measure, card: Card) -> Truth:
        battles_with = self.atk if cards.gauge == "atk" and not cards.original else None
        if (figure := self.gauge(card, cards.gauge, cards.original) if battles_with is None else battles_with) is None:
            return False
        # A log does not tell one kind of counter from another.
        return None if figure and cards.kind else self.about(card)._between(figure, cards.least, cards.most)

    def gauge(self, card: Card, what: fx.Gauge | None, original: bool = False) -> int | None:
        stat = what or traits.main_stat(card)
        taken = self.began is not None and card.entered > self.began and card.came_from in MONSTER_ZONES
        if taken and stat in ("atk", "def") and not (original or card.on_field):
            return figure_with(card.printed_figure(stat), stat, card.left_with)
        return traits.gauge(self.board, card, stat, original=original)

    def _fits_related(self, cards: fx.Related, card: Card) -> Truth:
        if relatives := traits.RELATIVES.get(cards.relation):
            return any_true(self.fits(cards.to, other) for other in relatives(self.board, card))
        holders = self.select(cards.to) if cards.relation == "held-by" else ()
        if holders and all(each.holds is not None for each in holders):
            return any(card.id in (each.holds or ()) for each in holders)
        # Nor does a log tell columns, Link Arrows or what was used as material.
        return card.is_monster and None if cards.relation != "in-column-of" else None

    def _fits_shared(self, cards: fx.Shares, card: Card) -> Truth:
        own = traits.values_of(self.board, card, cards.trait)
        alike = (
            each for each in self._candidates(cards.cards) if own & traits.values_of(self.board, each, cards.trait)
        )
        return any_true(self.includes(cards.cards, each) for each in alike)

    def _fits_extreme(self, cards: fx.Extreme, card: Card) -> Truth:
        if not (fits := self.fits(cards.among, card)) or self.undecided(cards.among):
            return fits and None
        figures = [n for each in self.select(cards.among) if (n := self.gauge(each, cards.gauge)) is not None]
        best = (min if cards.lowest else max)(figures, default=0)
        return self.gauge(card, cards.gauge) == best or not (figures or cards.gauge)

    # Players and amounts

    def seats(self, player: Player) -> tuple[int, ...]:
        """With the turn player first. Empty if it is not known."""
        first = self.board.turn_player or 0
        if isinstance(player, fx.Holder):
            cards = self.select(player.cards)
            return fx.distinct(card.printed.owner if player.owner else card.controller for card in cards)
        if isinstance(player, int):
            return (player,)
        seats = {"you": (self.player,), "opponent": (1 - self.player,), "turn-player": (first,)}
        return seats.get(player, (first, 1 - first))

    def number(self, amount: Amount) -> int | None:
        match amount:
            case int():
                return amount
            case fx.Count() | fx.Total():
                return None if self.undecided(amount.cards) else self._counted(amount, self.select(amount.cards))
            case fx.Life():
                return sum(self.board.life[seat] for seat in self.seats(amount.player))
            case fx.Outcome():
                return self.numbers.get(amount.name)
            case fx.Scaled() if (whole := self.number(amount.amount)) is not None:
                per = max(amount.per, 1)
                figure = amount.times * (-(-whole // per) if amount.round_up else whole // per)
                return max(-limits.FIGURE, min(figure, limits.FIGURE))
            case fx.Sum() | fx.Gap():
                parts = [
                    self.number(part) for part in (amount.parts if isinstance(amount, fx.Sum) else astuple(amount))
                ]
                known = [part for part in parts if part is not None]
                if len(known) == len(parts):
                    return sum(known) if isinstance(amount, fx.Sum) else abs(known[0] - known[1])
        return None

    def _counted(self, amount: fx.Count | fx.Total, cards: list[Card]) -> int | None:
        if isinstance(amount, fx.Total):
            figures = [self.gauge(card, amount.gauge, amount.original) or 0 for card in cards]
            total = max(figures, default=0) if amount.highest else sum(figures)
            return None if total and amount.kind else total
        if amount.different:
            return len({value for card in cards for value in traits.values_of(self.board, card, amount.different)})
        return len(cards)

    def _between(self, figure: int, least: Amount | None, most: Amount | None) -> Truth:
        low, high = (figure if limit is None else self.number(limit) for limit in (least, most))
        return all_true((None if low is None else figure >= low, None if high is None else figure <= high))

    # Conditions

    def holds(self, condition: Condition | None) -> Truth:
        match condition:
            case None:
                return True
            case fx.Exists():
                return any_true(self.includes(condition.cards, card) for card in self._candidates(condition.cards))
            case fx.Between():
                figure = self.number(condition.amount)
                return None if figure is None else self._between(figure, condition.least, condition.most)
            case fx.Every():
                return all_true(map(self.holds, condition.parts))
            case fx.Some():
                return any_true(map(self.holds, condition.parts))
            case fx.NotSo():
                return negated(self.holds(condition.part))
            case fx.TurnOf():
                return self.board.turn_player in self.seats(condition.player)
            case fx.During():
                return _is_during(self.board, condition.time)
            case fx.Done() if condition.name in self.names:
                return bool(self.names[condition.name])
        return None

    def is_open(self, node: fx.Step | fx.Ability) -> bool:
        """Whether what a verb or an ability comes to on this board cannot be told."""
        for name, part in zip(node.__struct_fields__, astuple(node), strict=True):
            if isinstance(part, Selector):
                asked = self.undecided(part) if name == "cards" else self.undecided(fx.both(part, fx.ANYWHERE))
                unknown = bool(asked)
            elif isinstance(part, Condition):
                unknown = self.holds(part) is None
            elif isinstance(part, fx.Node) and isinstance(part, _AMOUNTS):
                subjects = self.select(getattr(node, "cards", None) or fx.Ids(()))
                unknown = any(each.number(part) is None for each in [*map(self.about, subjects)] or [self])
            else:
                continue
            if unknown:
                return True
        return False


def outlook_of(board: Board, card: str) -> Outlook:
    return Outlook(board, board.cards[card], board.cards[card].controller)


def _is_during(board: Board, time: str) -> bool:
    step = board.battle.step if board.battle else None
    match time:
        case "damage-step":
            return step not in (None, "declaration")
        case "damage-calculation":
            # Figures are brought up to date in the step before.
            return step in ("before-calculation", "calculation")
    return time == ("battle" if step else (board.phase or "main").partition("-")[0])


@lru_cache(maxsize=4096)
def _piles_of(cards: Selector) -> frozenset[str]:
    """Where off the field it looks."""
    match cards:
        case fx.AllOf() | fx.AnyOf():
            return frozenset().union(*map(_piles_of, cards.parts))
        case fx.Extreme():
            return _piles_of(cards.among)
        case fx.In():
            return frozenset(() if cards.place in traits.ZONES or cards.place in FIELD else (cards.place,))
        case fx.Related("material-of"):
            return frozenset(("material",))
    particular = (
        fx.is_particular(cards) or isinstance(cards, fx.Subject) or getattr(cards, "relation", "") == "used-for"
    )
    return frozenset(("anywhere",) * particular)


_AMOUNTS = (fx.Count, fx.Total, fx.Life, fx.Outcome, fx.Scaled, fx.Sum, fx.Gap, fx.UnknownAmount)
_FITS = handlers(Outlook, "_fits_")
