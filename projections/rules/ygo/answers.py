"""Whether an activation is one that a trigger waits for, or that a continuous effect negates."""

from collections.abc import Iterator, Sequence
from types import UnionType

from ledger.events import effects as fx
from projections.model.board import Board
from projections.model.card import Card
from projections.rules import traits
from projections.rules.abilities import Active, in_force
from projections.rules.activation import ActivatedEffect
from projections.rules.outlook import Outlook, Truth, all_true, any_true

# Where a move must start and end to be that deed.
_MOVES: dict[str, tuple[str | None, str | None]] = {
    "search": ("deck", "hand"),
    "mill": ("deck", "graveyard"),
    "banish": (None, "banished"),
    "leave-graveyard": ("graveyard", None),
    "recover": ("graveyard", "hand"),
    "recycle": ("graveyard", "deck"),
}
_VERBS: dict[str, type | UnionType] = {
    "destroy": fx.Destroy,
    "summon": fx.Summon,
    "damage": fx.Damage,
    "draw": fx.Draw,
    "negate": fx.Negate | fx.Negates,
}


def is_awaited(outlook: Outlook, trigger: fx.Activation, link: ActivatedEffect, targets: Sequence[Card]) -> Truth:
    # What a card does as it is activated is an effect of it too, but not of one that was face-up already.
    other_kind = fx.FACE_UP in fx.terms(trigger.cards) if link.as_a_card else trigger.what == "card"
    if link.player not in outlook.seats(trigger.player) or other_kind:
        return False
    answers = [outlook.fits(trigger.cards, link.card)]
    if trigger.targets:
        answers.append(any_true(outlook.includes(trigger.targets, card) for card in targets))
    if trigger.includes:
        unread = link.effect is None or any(_could_hide_a_deed(each) for each in fx.parts_of(link.effect.body))
        found = (answer for deed in trigger.includes for answer in _includes(outlook, trigger, link, deed, targets))
        answers.append(any_true((*found, None if unread else False)))
    return all_true(answers)


def negator_of(board: Board, link: ActivatedEffect, targets: Sequence[Card]) -> Active[fx.Negates] | None:
    """The continuous effect that negates this link, judged by the link's card as it was when activated."""
    for each in in_force(board, fx.Negates):
        negates = each.ability
        fits = not negates.links or any(is_awaited(each.outlook, kind, link, targets) for kind in negates.links)
        wherever = negates.activated or negates.links or fx.ANYWHERE in fx.terms(negates.cards)
        if wherever and fits and each.covers(negates.cards, link.card):
            return each
    return None


def _could_hide_a_deed(part: object) -> bool:
    unknown = isinstance(part, fx.Unknown | fx.UnknownAbility)
    return unknown and not {*fx.UPHEAVALS, "hands", "piles", "arrival", "negation"}.isdisjoint(
        getattr(part, "bears_on", ())
    )


def _includes(
    outlook: Outlook, trigger: fx.Activation, link: ActivatedEffect, deed: fx.Deed, targets: Sequence[Card]
) -> Iterator[Truth]:
    effect = link.effect
    later = list(fx.parts_of(list(fx.find(fx.Later, effect))))
    optional = list(fx.parts_of(list(fx.find(fx.Later | fx.May, effect)))) if trigger.surely else []
    names = dict.fromkeys(
        (each.name for each in fx.find(fx.Choice, effect.targets if effect else ())), tuple(card.id for card in targets)
    )
    theirs = Outlook(outlook.board, outlook.board.cards[link.card.id], link.player, names)
    for step in fx.parts_of(effect.body if effect else None):
        if any(step is each for each in optional):
            continue
        # Whether what is left for later counts is ruled card by card.
        sure = None if any(step is each for each in later) else True
        if isinstance(step, fx.Draw) and deed == "search":
            yield True
        elif isinstance(step, fx.MakeToken) and deed == "summon":
            yield not (trigger.upon and fx.places_of(trigger.upon))
        elif isinstance(step, _VERBS.get(deed, fx.Move)):
            cards = getattr(step, "cards", None)
            origin, to = _MOVES.get(deed, (None, None))
            places = _places(theirs, cards)
            from_there = origin is None or (places == {origin} if trigger.surely else origin in places)
            if from_there and to in (None, getattr(step, "to", None)):
                yield _is_done_to(outlook, theirs, trigger, cards) and sure


def _places(theirs: Outlook, cards: fx.Selector | None) -> set[str]:
    if cards is None or isinstance(cards, fx.Choice):
        return set(fx.places_of(cards or fx.ANY))
    return {card.zone for card in theirs.select(cards)} or set(fx.places_of(cards))


def _is_done_to(outlook: Outlook, theirs: Outlook, trigger: fx.Activation, cards: fx.Selector | None) -> Truth:
    upon = trigger.upon
    if upon is None:
        return True
    if piles := {each.place for each in fx.find(fx.In, upon) if each.place not in traits.ZONES}:
        return bool(piles & _places(theirs, cards))
    if trigger.includes == ("summon",) or cards is None:
        return True if upon in (fx.ANY, fx.MONSTER) else None
    reached = [
        card for card in (*theirs.select(cards), *theirs.undecided(cards)) if outlook.includes(upon, card) is not False
    ]
    if trigger.surely and any(fx.find(fx.Measure, cards)):
        # Nobody knows yet whether a hidden card will fit.
        reached = [card for card in reached if not card.is_hidden]
    if trigger.surely and isinstance(cards, fx.Choice) and cards.name not in theirs.names:
        spared = [card for card in theirs.undecided(cards) if card not in reached]
        return (theirs.number(cards.least) or 0) - len(spared) >= trigger.least
    return len(reached) >= trigger.least
