"""What other cards' effects make of a card: its name, its Type or the like, its Level, and effects that it is given."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from ledger.events import CardAltered
from ledger.events import effects as fx
from ledger.events.words import ATTRIBUTES, MONSTER_TYPES, STATS
from ledger.names import fold
from projections.model.board import Board
from projections.model.card import Card
from projections.rules.abilities import Active, given, in_force, printed_on

_OPEN_PILES = ("graveyard", "resource", "charge", "trash", "dynamis", "removed")
_REPLACED = {"type": MONSTER_TYPES, "attribute": ATTRIBUTES, "effect": ("effect",), None: ()}


def alterations(board: Board) -> dict[str, CardAltered]:
    """Only for the cards that differ from how they are printed. Of two changes, the later one wins."""
    buried = (card for key in board.alterers if (card := board.cards[key]).zone == "graveyard")
    buried = (card for card in buried if any("graveyard" in each.places for each in card.effects))
    own = (each for card in buried for each in printed_on(board, card, fx.CountsAs) if each.ability.cards == fx.THIS)
    tags = sorted((*own, *in_force(board, fx.CountsAs)), key=lambda each: each.since)
    levels = sorted(
        (each for each in in_force(board, fx.Boost) if each.ability.stat not in STATS), key=lambda e: e.since
    )
    lenders = list(_lenders(board))
    names = _given_names(board)
    if not (tags or levels or lenders or names):
        return {}
    seen = (card for card in board.cards.values() if not card.is_hidden and (card.on_field or card.zone in _OPEN_PILES))
    found = (
        CardAltered(card.id, _tags(card, tags), _level(card, levels), _lent(card, lenders), names.get(card.id))
        for card in seen
    )
    return {each.card: each for each in found if each != CardAltered(each.card)}


def _given_names(board: Board) -> dict[str, str]:
    """The names that effects have given their own cards, which last only while those stay face-up where they were."""
    names = (each for each in given(board, fx.KnownAs) if each.ability.what == "name")
    return {each.source.id: each.ability.name for each in names if each.source.face_up_since < each.since}


def _lenders(board: Board) -> Iterator[Active[fx.Lends]]:
    """A material gives its effect from wherever it is."""
    yield from in_force(board, fx.Lends)
    for card in map(board.cards.__getitem__, board.alterers):
        if not card.on_field:
            yield from (each for each in printed_on(board, card, fx.Lends) if fx.is_for_a_host(each.ability))


def _tags(card: Card, changes: list[Active[fx.CountsAs]]) -> tuple[str, ...] | None:
    tags = card.own_tags
    for each in changes:
        if each.covers(each.ability.cards, replace(card, altered=None)):
            gone = (*_REPLACED[each.ability.replaces], each.ability.tag)
            tags = (*(tag for tag in tags if fold(tag) not in gone), each.ability.tag)
    return None if set(map(fold, tags)) == set(map(fold, card.own_tags)) else tags


def _level(card: Card, changes: list[Active[fx.Boost]]) -> int | None:
    level, as_printed = card.printed.level, replace(card, altered=None)
    for each in changes:
        boost, outlook = each.ability, each.outlook.about(as_printed)
        if outlook.gauge(as_printed, boost.stat) is not None and each.covers(boost.cards, as_printed):
            amount = outlook.number(boost.amount) or 0
            level = max(amount + (level or 0) if boost.mode == "add" else amount, 1)
    return None if level == card.printed.level else level


def _lent(card: Card, lenders: list[Active[fx.Lends]]) -> tuple[fx.Effect, ...]:
    """The effects that other cards give this one, numbered after its own."""
    numbers = count(1 + sum(bool(each.number or each.is_activated) for each in card.printed.effects))
    effects = (effect for each in lenders if each.reaches(each.ability.cards, card) for effect in each.ability.effects)
    return tuple(replace(each, number=next(numbers)) if each.number or each.is_activated else each for each in effects)
