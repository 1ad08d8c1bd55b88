"""The printed sentences that a verdict rests on."""

from collections.abc import Callable, Iterable

from ledger.events import statements as st
from ledger.events.sentences import Sentence
from projections.model.board import Board
from projections.model.card import HIDDEN, Card
from projections.model.verdicts import Quote


def of_ability(board: Board, card: Card, index: int) -> tuple[Quote, ...]:
    """The sentence of one ability. `index` is as in AbilityUsed. A typed ability has no sentence."""
    if index < 0:
        kind = type(board.granted[-1 - index].grant.ability)
        return of_steps(board, card, lambda step: isinstance(step, st.Grant) and type(step.ability) is kind)
    owners = [sentence for sentence in card.printed.sentences for _ in sentence.abilities]
    return _quoted(board, card, owners[index : index + 1])


def of_steps(board: Board, card: Card, wanted: Callable[[st.Step], bool]) -> tuple[Quote, ...]:
    return _quoted(board, card, (each for each in card.printed.sentences if any(map(wanted, each.steps))))


def of_destroying(board: Board, card: Card) -> tuple[Quote, ...]:
    return of_steps(board, card, lambda step: isinstance(step, st.Destroy))


def of_triggers(board: Board, card: Card) -> tuple[Quote, ...]:
    return _quoted(board, card, (each for each in card.printed.sentences if each.triggers))


def of_figures(board: Board, cards: Iterable[Card]) -> tuple[Quote, ...]:
    """The sentences that have changed these cards' figures."""
    quotes: list[Quote] = []
    for modifier in (modifier for card in cards for modifier in card.modifiers):
        if not (source := board.cards.get(modifier.source or "")) or not source.printed.sentences:
            continue
        if modifier.ability is not None and modifier.ability >= 0:
            quotes += of_ability(board, source, modifier.ability)
        else:
            quotes += of_steps(board, source, lambda step: isinstance(step, st.Modify | st.Grant))
    return tuple(dict.fromkeys(quotes))


def _quoted(board: Board, card: Card, sentences: Iterable[Sentence]) -> tuple[Quote, ...]:
    texts = [sentence.text for sentence in sentences if sentence.text]
    if not texts or (ref := board.ref(card.id, shown=True)) == HIDDEN:
        return ()
    return tuple(Quote(ref, text) for text in texts)
