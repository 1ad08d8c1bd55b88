"""The steps that a card's printed effect comes to, for one player and their choices."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger.events import statements as st
from ledger.events.abilities import Who
from ledger.events.cards import CardDeclared
from ledger.events.sentences import CHOSEN, Sentence, playable


def printed_steps(sentences: Sequence[Sentence], player: int, chosen: tuple[str, ...]) -> tuple[st.Step, ...]:
    """Empty if the text and the log do not tell what happens. The audit then lists the sentences as unread."""

    def named(cards: Who) -> Who:
        if CHOSEN in cards.words:
            return replace(cards, cards=chosen, words=tuple(word for word in cards.words if word != CHOSEN))
        return replace(cards, cards=chosen) if cards.ranked_by else cards

    effect = playable(sentences, chosen) or []
    steps: list[st.Step] = [st.Target(replace(each.targets, cards=chosen)) for each in effect if each.targets]
    for step in (_rewritten(step, named) for sentence in effect for step in sentence.steps):
        if isinstance(step, st.Damage | st.ChangeLife) and step.player is not None:
            step = replace(step, player=step.player ^ player)
        elif isinstance(step, st.Negate) and step.card == CHOSEN:
            step = replace(step, card=chosen[0], who=None)
        steps.append(step)
    return tuple(steps)


def as_printed(effect: st.Effect, card: CardDeclared, player: int) -> st.Effect:
    steps = printed_steps(card.sentences, player, effect.chosen)
    return replace(effect, printed="effect", steps=tuple(replace(step, line=effect.line) for step in steps))


def _rewritten(value: Any, change: Callable[[Who], Who]) -> Any:
    if isinstance(value, tuple):
        return tuple(_rewritten(each, change) for each in value)
    if not isinstance(value, Struct):
        return value
    value = replace(value, **{name: _rewritten(getattr(value, name), change) for name in value.__struct_fields__})
    return change(value) if isinstance(value, Who) else value
