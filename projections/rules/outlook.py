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


def maybe(answer: Truth) -> Truth:
    """No stays no, but yes becomes "not known"."""
    return False if answer is False else None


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
    # A player can pay with a face-down card of their own, for what it is.
    paying: bool = False

    def about(self, subject: Card) -> Self:
        return replace(self, subject=subject)

    def knowing(self, names: dict[str, tuple[str, ...]]) -> Self:
        return replace(self, names=self.names | names)

    # Selectors

    def fits(self, cards: Selector, card: Card) -> Truth:
        """Whether the selector describes the card, wherever the card is."""
        answer: Truth = _FITS[type(cards)](self, cards, card)
        return answer

    def includes(self, cards: Selector, card: Card) -> Truth:
        """Like `fits`, but a card off the field is meant only if the selector says so."""
        if self.paying and card.face_down and card.controller == self.player:
            card = replace(card, waiting=True)
        return self.fits(cards, card) if card.on_field or self._looks_beyond_the_field(cards, card) else False

    def select(self, cards: Selector) -> list[Card]:
        """The cards that the selector surely means."""
        return [card for card in self._candidates(cards) if self.includes(cards, card)]

    def undecided(self, cards: Selector) -> list[Card]:
        return [card for card in self._candidates(cards) if self.includes(cards, card) is None]

    def open_piles(self, cards: Selector) -> list[tuple[int, str]]:
        """The piles in which it could mean cards that have not been declared."""
        if not self.board.open_piles or fx.is_particular(cards):
            return []
        sides = (self.seats(each.player) for each in fx.terms(cards) if isinstance(each, fx.Side))
        seats = next(sides, None) or (0, 1)
        return [
            (seat, place) for seat in seats for place in fx.places_of(cards) if (seat, place) in self.board.open_piles
        ]

    def undeclared(self, cards: Selector) -> int | None:
        """How many such cards there are."""
        return self.board.tallies.get((self.player, cards)) if self.open_piles(cards) else 0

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
        return self.source is not None and card.id == self.source.id

    def _fits_subject(self, cards: fx.Subject, card: Card) -> Truth:
        return card is self.subject

    def _fits_ids(self, cards: fx.Ids, card: Card) -> Truth:
        return card.id in cards.cards

    def _fits_ref(self, cards: fx.Ref, card: Card) -> Truth:
        return card.id in self.names[cards.name] if cards.name in self.names else None

    def _fits_choice(self, cards: fx.Choice, card: Card) -> Truth:
        if cards.name in self.names:
            return card.id in self.names[cards.name]
        return maybe(self.fits(cards.among, card))

    def _fits_whole(self, cards: fx.Whole, card: Card) -> Truth:
        return self.fits(cards.cards, card)

    def _fits_all(self, cards: fx.AllOf, card: Card) -> Truth:
        if card.used_from and any(isinstance(part, fx.Related) and part.relation == "used-for" for part in cards.parts):
            # A material came from the place that it was used from, even if it has moved on since.
            card = replace(card, came_from=card.used_from)
        return all_true(self.fits(part, card) for part in cards.parts)

    def _fits_any(self, cards: fx.AnyOf, card: Card) -> Truth:
        return any_true(self.fits(part, card) for part in cards.parts)

    def _fits_not(self, cards: fx.Not, card: Card) -> Truth:
        # A Trap Monster is among "Spells and Traps" too.
        return (cards.part == fx.MONSTER and traits.is_of_kind(card, "trap")) or negated(self.fits(cards.part, card))

    def _fits_unknown(self, cards: fx.UnknownCards | fx.Declared, card: Card) -> Truth:
        return None

    def _fits_way(self, cards: fx.SummonedBy, card: Card) -> Truth:
        return traits.was_summoned(card, cards.way)

    def _fits_kind(self, cards: fx.OfKind, card: Card) -> Truth:
        return traits.is_of_kind(card, cards.kind) or (cards.kind == "monster" and self._has_taken(card))

    def _has_taken(self, card: Card) -> bool:
        """Whether the effect has itself taken this monster off the field."""
        return self.began is not None and card.entered > self.began and card.came_from in MONSTER_ZONES

    def _fits_position(self, cards: fx.InPosition, card: Card) -> Truth:
        return traits.is_in_position(card, cards.position)

    def _fits_place(self, cards: fx.In, card: Card) -> Truth:
        effect = self.board.effect
        # A Spell or Trap that resolves is on the field, even if the log did not put it there.
        resolving = effect and effect.printed == "effect" and effect.card == card.id and not card.is_a_fighter
        if cards.place == "marked-square":
            # No list tells which squares a card's picture marks.
            named = self.names.get(cards.place)
            answer = self.source.answer_to(fx.MARKED) if self.source else None
            return card.on_field and (card.id in named if named else answer)
        return traits.is_in(card, cards.place) and not (resolving and cards.place == "hand")

    def _fits_origin(self, cards: fx.CameFrom, card: Card) -> Truth:
        if card.came_from is None:
            # A monster that was Summoned by its own method came from the Extra Deck, and a Normal one from the hand.
            usual = traits.USUAL_ORIGINS.get(card.summoned)
            return usual == cards.place if usual else None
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
            case "just-set":
                return traits.was_just_set(board, card)
            case "untributed":
                return (card.summoned, card.summoner, card.made_from) == ("normal", "", ())
            case "new":
                return card.on_field and card.entered > max(board.turn_began, card.declared)
            case "doomed":
                return card.marked
            case "own-way":
                return traits.was_summoned(card, "special") and (
                    card.summoner in ("", card.id) if card.summoner is not None else None
                )
        return card.arrived_by == ("destroy" if cards.status == "destroyed" else "activate")

    def _fits_trait(self, cards: fx.Tagged | fx.Named | fx.Archetype | fx.Mentions, card: Card) -> Truth:
        return self.has_trait(card, cards)

    def has_trait(self, card: Card, trait: fx.Tagged | fx.Named | fx.Archetype | fx.Mentions) -> Truth:
        if card.face_down and card.on_field and not card.waiting:
            return False
        match trait:
            case fx.Tagged():
                tags = map(fold, card.printed.tags if trait.original else card.tags)
                return any(trait.tag in tag if trait.partly else trait.tag == tag for tag in tags)
            case fx.Named():
                return fold(traits.name_of(card)) == fold(trait.name)
            case fx.Archetype():
                return traits.belongs_to(card, trait.name)
        return traits.mentions(card, trait.name)

    def _fits_word(self, cards: fx.Word, card: Card) -> Truth:
        if fold(card.id) != cards.word:
            return self.has_trait(card, fx.Tagged(cards.word))
        tagged = [other for other in self.board.cards.values() if cards.word in map(fold, other.printed.tags)]
        return card in tagged or not tagged

    def _fits_measure(self, cards: fx.Measure, card: Card) -> Truth:
        battles_with = self.atk if cards.gauge == "atk" and not cards.original else None
        if (figure := self.gauge(card, cards.gauge, cards.original) if battles_with is None else battles_with) is None:
            # Every Z/X card has a cost, whether or not the log gives it.
            return None if cards.gauge == "cost" else False
        return (
            None
            if figure and self._is_one_kind_of_several(cards.kind)
            else self.about(card)._between(figure, cards.least, cards.most)
        )

    def _is_one_kind_of_several(self, counter: str) -> bool:
        """A log does not tell one kind of counter from another."""
        effects = [card.effects for card in self.board.cards.values()] if counter else []
        return any(each.kind not in ("", counter) for each in fx.find(fx.ChangeCounters, effects))

    def gauge(self, card: Card, what: fx.Gauge | None, original: bool = False) -> int | None:
        stat = what or traits.main_stat(card)
        if self._has_taken(card) and stat in ("atk", "def") and not (original or card.on_field):
            return figure_with(card.printed_figure(stat), stat, card.left_with)
        figure = traits.gauge(self.board, card, stat, original=original)
        had_on_the_field = stat in ("level", "rank") and self._has_taken(card) and not (original or card.on_field)
        return card.left_level if figure is not None and had_on_the_field else figure

    def _fits_related(self, cards: fx.Related, card: Card) -> Truth:
        if cards.relation == "adjacent-to" and not all(each.square_known for each in (card, *self.select(cards.to))):
            return maybe(card.on_field and not self.fits(cards.to, card))
        if relatives := traits.RELATIVES.get(cards.relation):
            return any_true(self.fits(cards.to, other) for other in relatives(self.board, card))
        if cards.relation == "made-from" and card.summoned:
            return any_true(self.fits(cards.to, self.board.cards[each]) for each in card.made_from)
        if cards.relation == "used-for" and all(each.summoned for each in self.select(cards.to)):
            return any(card.id in each.made_from for each in self.select(cards.to))
        if cards.relation == "summoned-by":
            if card.summoner is None:
                return maybe(traits.was_summoned(card, "special"))
            return bool(card.summoner) and self.fits(cards.to, self.board.cards[card.summoner])
        holders = self.select(cards.to) if cards.relation == "held-by" else ()
        if holders and all(each.holds is not None for each in holders):
            return any(card.id in (each.holds or ()) for each in holders)
        if could := traits.UNSEEN.get(cards.relation):
            # A log need not name zones, so it does not tell columns or where Link Arrows point.
            # "This column" is still meant once its card has left the field.
            own = self.select(cards.to) if cards == fx.Related("in-column-of", fx.THIS) else ()
            gone = [each for each in own if (each.came_from, card.zone) in _FACING]
            others = (each for each in (*self.board.field.values(), *gone) if each is not card and could(card, each))
            return maybe(card.on_field and any_true(self.fits(cards.to, each) for each in others))
        return maybe(card.is_monster)

    def _fits_shared(self, cards: fx.Shares, card: Card) -> Truth:
        own = traits.values_of(self.board, card, cards.trait)
        alike = (
            each for each in self._candidates(cards.cards) if own & traits.values_of(self.board, each, cards.trait)
        )
        return any_true(self.includes(cards.cards, each) for each in alike)

    def _fits_extreme(self, cards: fx.Extreme, card: Card) -> Truth:
        if not (fits := self.fits(cards.among, card)) or self.undecided(cards.among):
            return maybe(fits)
        figures = [n for each in self.select(cards.among) if (n := self.gauge(each, cards.gauge)) is not None]
        best = (min if cards.lowest else max)(figures, default=0)
        return self.gauge(card, cards.gauge) == best or not (figures or cards.gauge)

    # Players and amounts

    def seats(self, player: Player) -> tuple[int, ...]:
        """The seats that `player` means, with the turn player first. Empty if that is not known."""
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
                more = self.undeclared(amount.cards)
                if more is None or self.undecided(amount.cards) or (more and amount != fx.Count(amount.cards)):
                    return None
                counted = self._counted(amount, self.select(amount.cards))
                return None if counted is None else counted + more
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
            if amount.gauge == "cost" and any(self.gauge(card, "cost") is None for card in cards):
                return None
            total = max(figures, default=0) if amount.highest else sum(figures)
            return None if total and self._is_one_kind_of_several(amount.kind) else total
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
            case fx.Every():
                return all_true(map(self.holds, condition.parts))
            case fx.Some():
                return any_true(map(self.holds, condition.parts))
            case fx.NotSo():
                return negated(self.holds(condition.part))
        shown = self._shows(condition)
        return self.source.answer_to(getattr(condition, "words", "")) if shown is None and self.source else shown

    def _shows(self, condition: Condition) -> Truth:
        match condition:
            case fx.Exists():
                there = any_true(self.includes(condition.cards, card) for card in self._candidates(condition.cards))
                more = 0 if there else self.undeclared(condition.cards)
                return None if more is None else bool(more) or there
            case fx.Between():
                figure = self.number(condition.amount)
                return None if figure is None else self._between(figure, condition.least, condition.most)
            case fx.PlayerIs():
                own = self.select(fx.both(fx.OfKind("player"), fx.OWN))
                return any(traits.belongs_to(card, condition.name) for card in own) if own else None
            case fx.TurnOf():
                return self.board.turn_player in self.seats(condition.player)
            case fx.During():
                return _is_during(self.board, condition.time)
            case fx.Earlier() if self.source and condition.within == "turn":
                times = self.board.happened.get((self.source.id, condition.trigger), (None,) * condition.times)
                return times.count(True) >= condition.times or maybe(len(times) >= condition.times)
            case fx.Done() if condition.name in self.names:
                return bool(self.names[condition.name])
        return None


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
    # After an attack, a log that names no phase may be in either of two.
    unnamed = ("battle", "main-2") if board.attacked else ("main-1",)
    now = ("battle",) if step else (board.phase,) if board.phase else unnamed
    return any(time in (phase, phase.partition("-")[0]) for phase in now)


@lru_cache(maxsize=4096)
def _piles_of(cards: Selector) -> frozenset[str]:
    """Where off the field it looks."""
    match cards:
        case fx.AllOf() | fx.AnyOf():
            return frozenset().union(*map(_piles_of, cards.parts))
        case fx.Extreme():
            return _piles_of(cards.among)
        case fx.In():
            return frozenset(() if cards.place in (*traits.ZONES, *FIELD, "marked-square") else (cards.place,))
        case fx.Related("material-of"):
            return frozenset(("material",))
    particular = (
        fx.is_particular(cards) or isinstance(cards, fx.Subject) or getattr(cards, "relation", "") == "used-for"
    )
    return frozenset(("anywhere",) if particular else ())


# Spell & Trap Zones of the two players that share a column.
_FACING = {(f"s{at}", f"s{6 - at}") for at in range(1, 6)}
_FITS = handlers(Outlook, "_fits_")
