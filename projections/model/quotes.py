"""The printed text that a verdict rests on."""

from collections.abc import Callable, Iterable

from ledger.events import ModifierStarted
from ledger.events import effects as fx
from projections.model.board import Board
from projections.model.card import HIDDEN, Card
from projections.model.verdicts import Quote


def of_ability(board: Board, card: Card, index: int) -> tuple[Quote, ...]:
    """`index` is as in AbilityUsed. A typed ability has no text."""
    if index < 0:
        kind = type(board.granted[-1 - index].grant.ability)
        return _of_steps(board, card, lambda step: isinstance(step, fx.Grant) and type(step.ability) is kind)
    owners = [effect for effect in card.effects for _ in fx.abilities_of((effect,))]
    return _quoted(board, card, owners[index : index + 1])


def of_destroying(board: Board, card: Card) -> tuple[Quote, ...]:
    return _of_steps(board, card, lambda step: isinstance(step, fx.Destroy))


def of_damaging(board: Board, card: Card) -> tuple[Quote, ...]:
    return _of_steps(board, card, lambda step: isinstance(step, fx.Damage))


def of_triggers(board: Board, card: Card) -> tuple[Quote, ...]:
    return _quoted(board, card, (each for each in card.effects if each.triggers))


def of_figures(board: Board, cards: Iterable[Card]) -> tuple[Quote, ...]:
    """All that has changed these cards' figures."""
    modifiers = (modifier for card in cards for modifier in card.modifiers)
    return tuple(dict.fromkeys(quote for each in modifiers for quote in of_modifier(board, each)))


def of_modifier(board: Board, modifier: ModifierStarted) -> tuple[Quote, ...]:
    if not (source := board.cards.get(modifier.source or "")) or not source.printed.effects:
        return ()
    if modifier.ability is not None and modifier.ability >= 0:
        return of_ability(board, source, modifier.ability)
    return _of_steps(board, source, lambda step: isinstance(step, fx.Boost))


def _of_steps(board: Board, card: Card, wanted: Callable[[object], bool]) -> tuple[Quote, ...]:
    """The effect that is resolving, if it has such a step, and otherwise each that has."""
    found = [each for each in card.effects if any(map(wanted, fx.parts_of((each.costs, each.body))))]
    number = board.effect.number if board.effect and board.effect.card == card.id else None
    return _quoted(board, card, [each for each in found if number and each.number == number] or found)


def _quoted(board: Board, card: Card, effects: Iterable[fx.Effect]) -> tuple[Quote, ...]:
    texts = dict.fromkeys(effect.text for effect in effects if effect.text)
    if not texts or (ref := board.ref(card.id, shown=True)) == HIDDEN:
        return ()
    return tuple(Quote(ref, text) for text in texts)
