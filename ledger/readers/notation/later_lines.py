"""Marks an attack as repeated, or an activation as answered, where the later lines of the log show it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger import limits
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import Action
from ledger.readers.notation.compound_actions import is_part_of_an_answer

# Each link of a chain has its activation, a few costs and its effect.
_REACH = 4 * limits.LINKS_IN_A_CHAIN


def apply_later_lines(actions: Sequence[Action]) -> None:
    plays = [(action, action.statement) for action in actions if action.statement]
    statements = [statement for _, statement in plays]
    for following, (action, statement) in enumerate(plays, 1):
        if isinstance(statement, st.Attack):
            again = statements[following] if following < len(statements) else None
            if statement.effects and isinstance(again, st.Attack) and _fighters(again) == _fighters(statement):
                action.statement = replace(statement, repeated=True)
        elif isinstance(statement, fx.Move) and (cards := _activated(statement)):
            waits = _resolves_after_an_answer(cards[0], statements[following : following + _REACH])
            action.statement = replace(statement, waits=waits)


def _fighters(attack: st.Attack) -> tuple[str, str | None]:
    return attack.attacker, attack.target


def _activated(statement: st.AnyStatement) -> tuple[str, ...]:
    return fx.ids_in(statement.cards) if isinstance(statement, fx.Move) and statement.how == "activate" else ()


def _resolves_after_an_answer(card: str, later: Sequence[st.AnyStatement]) -> bool:
    """Whether these begin with the rest of its chain: activations and costs, their effects, and then its own."""
    answers: set[str] = set()
    resolving = False
    for statement in later:
        if isinstance(statement, st.Use):
            answers.update(each for step in statement.answers for each in _activated(step))
            if statement.card == card:
                return resolving and not (statement.because or statement.lingering)
            if statement.card not in answers and not statement.answers:
                return False
            resolving = True
        elif resolving or not is_part_of_an_answer(statement):
            return False
        else:
            answers.update(_activated(statement))
    return False
