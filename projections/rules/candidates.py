"""Which of the cards that a line names goes to which of an effect's choices."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.effects import Choice
from ledger.events.words import DECKS, SQUARES
from projections.model.card import Card
from projections.rules import traits
from projections.rules.abilities import forbidden
from projections.rules.outlook import Outlook, Truth, all_true, any_true, within
from projections.rules.ygo.chains import is_spent_by_resolving

Picked = dict[str, tuple[str, ...]]
# Real effects have two or three choices, of a few cards each.
_MOST_TRIED = 2_000


def can_pick(outlook: Outlook, choice: Choice, card: Card) -> Truth:
    # A Set card is face-up by the time that it picks itself.
    shown = replace(card, position="face-up") if card is outlook.source and not card.is_monster else card
    return not _is_out_of_reach(outlook, choice, card) and outlook.includes(choice.among, shown)


def _is_out_of_reach(outlook: Outlook, choice: Choice, card: Card) -> bool:
    """A Z/X can be protected from every pick of an effect. In Yu-Gi-Oh! that holds only for targets."""
    by_an_effect = card.zone in SQUARES and choice.how == "pick" and not outlook.paying
    is_protected = by_an_effect and forbidden(outlook.board, card, "target", outlook.player, outlook.source)
    return bool(is_protected) or is_being_played(outlook, card)


def why_not(outlook: Outlook, choice: Choice, cards: Sequence[Card]) -> str:
    """Why these cards cannot be the pick."""
    for card in cards:
        if _is_out_of_reach(outlook, choice, card):
            return f"{outlook.board.name(card.id)} cannot be picked by an effect"
        if can_pick(outlook, choice, card) is False:
            return f"{outlook.board.name(card.id)} is not a card of the kind that it picks"
    return f"it cannot pick those {len(cards)} cards together"


def is_being_played(outlook: Outlook, card: Card) -> bool:
    """A Spell or Trap is no longer in the hand as it is played, and cannot pick itself unless it stays on the field."""
    return card is outlook.source and not card.is_a_fighter and (card.zone == "hand" or is_spent_by_resolving(card))


def is_open(outlook: Outlook, choice: Choice) -> bool:
    """Whether the choice could take a card that the log has not declared, as from a Deck."""
    return any(place in DECKS for place in fx.places_of(choice)) or outlook.undeclared(choice.among) != 0


def pool(outlook: Outlook, choice: Choice) -> list[Card]:
    """Every declared card that the choice could take."""
    cards = (*outlook.select(choice.among), *outlook.undecided(choice.among))
    return [card for card in cards if not _is_out_of_reach(outlook, choice, card)]


def shared_out(outlook: Outlook, choices: Sequence[Choice], cards: Sequence[Card]) -> tuple[Truth, Picked]:
    """Each card goes to a choice that it fits, and order decides only a tie. A choice that gets none is left out."""
    unsure: Picked | None = None
    fitting = [[each for each in choices if can_pick(outlook, each, card) is not False] for card in cards]
    ways = sorted(islice(product(*fitting), _MOST_TRIED), key=lambda way: -len(set(way)))
    for way in ways:
        picked = {each.name: tuple(card.id for card, to in zip(cards, way, strict=True) if to is each) for each in way}
        if holds := all_true(_is_met(outlook.knowing(picked), [each for each in choices if each.name in picked])):
            return True, picked
        unsure = picked if holds is None and unsure is None else unsure
    return (False, {}) if unsure is None else (None, unsure)


def _is_met(outlook: Outlook, choices: Sequence[Choice]) -> Iterator[Truth]:
    for choice in choices:
        cards = [outlook.board.cards[card] for card in outlook.names[choice.name]]
        least, most = (len(cards) if limit is None else outlook.number(limit) for limit in (choice.least, choice.most))
        yield None if least is None or most is None else within(len(cards), least, most)
        yield from (can_pick(outlook, choice, card) for card in cards)
        if choice.including:
            yield any_true(outlook.fits(choice.including, card) for card in cards)
        if trait := choice.different or choice.same:
            values = {value for card in cards for value in traits.values_of(outlook.board, card, trait)}
            yield len(values) == (len(cards) if choice.different else 1)
