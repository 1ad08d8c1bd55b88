"""Joins separate lines into one action: a remark with its play, or a negation with what it answers."""

from collections.abc import Callable, Iterable
from itertools import islice, takewhile

from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import Action, Negation, negations_in

# How far a negation looks back, over its own activation and costs, for what it answers.
_REACH = 12
_IN_ANSWER = ("activate", "tribute", "discard", "detach")


def join(actions: list[Action], action: Action, cards: Callable[[str], ev.CardDeclared]) -> None:
    """Adds an action to those before it."""
    if isinstance(action.statement, st.NewGame):
        end_game(actions)
    if isinstance(action.statement, st.Use | st.Chain):
        _add_effect(actions, action, action.statement, negations_in(action.statement, cards))
    elif action.statement or action.facts:
        actions.append(action)
    else:
        _add_remarks(actions, action)


def within_reach(latest_first: Iterable[Action]) -> int:
    """How many of these actions a new line could be joined to, even a line that replaces the latest."""
    count = plays = 0
    for count, action in enumerate(latest_first, 1):
        plays += _is_play(action.statement)
        if plays > 1 and count > _REACH:
            break
    return count


def end_game(actions: list[Action]) -> None:
    """A game with no play but its opening turn gets an empty action, in which the rules look at its board."""
    plays = (each for each in reversed(actions) if _is_play(each.statement))
    last = list(islice(takewhile(lambda each: not isinstance(each.statement, st.NewGame), plays), 2))
    if len(last) == 1 and isinstance(last[0].statement, st.Turn):
        actions.append(Action(last[0].line))


def _declared(action: Action) -> set[str]:
    return {fact.card for fact in action.facts if isinstance(fact, ev.CardDeclared)}


def _add_remarks(actions: list[Action], action: Action) -> None:
    at = next((n for n in range(len(actions) - 1, -1, -1) if _is_play(actions[n].statement)), None)
    if at is None or isinstance(actions[at].statement, st.NewGame):
        raise Mistake("there is no action above for it to be about", "Put it after the attack or effect")
    above = actions[at]
    if len(above.remarks) >= limits.REMARKS_ON_AN_ACTION:
        raise Mistake(f"an action can have at most {limits.REMARKS_ON_AN_ACTION} 'ruled' and 'choose' lines")
    late = {card for each in actions[at:] for card in _declared(each)}
    naming = [remark.event for remark in action.remarks if late.intersection(remark.cards)]
    if any(isinstance(event, ev.DamageClaimed) for event in naming):
        raise Mistake("that card is declared only after the action that damaged it", "Move its card line up")
    above.remarks += action.remarks
    if not naming:
        return
    cards = [each for each in actions[at + 1 :] if _declared(each)]
    rest = [each for each in actions[at + 1 :] if not _declared(each)]
    if any(isinstance(event, ev.Chosen) for event in naming):
        # A choice is a cause, so the card that was chosen was there for the action.
        earlier = [Action(above.line, facts=above.facts)] if above.facts else []
        actions[at:] = [*earlier, *cards, replace(above, facts=()), *rest]
    else:
        # A ruling is no cause: its cards arrive after the play, in time to be spoken of.
        above.facts += tuple(fact for each in cards for fact in each.facts)
        actions[at + 1 :] = rest


def _is_play(statement: st.AnyStatement | None) -> bool:
    return statement is not None and not (isinstance(statement, fx.ChangeLife) and statement.why == "set")


def _add_effect(actions: list[Action], action: Action, effect: st.Use | st.Chain, negations: list[Negation]) -> None:
    at = None if effect.answers else _answered(actions, negations)
    if at is None:
        actions.append(action)
        return
    since = actions[at:]
    answers = tuple(each.statement for each in since if isinstance(each.statement, fx.AnyStep))
    remarks = tuple(remark for each in (*since, action) for remark in each.remarks)
    cards = [Action(each.line, facts=each.facts) for each in since if each.facts]
    actions[at:] = [*cards, Action(since[0].line, replace(effect, answers=answers), remarks=remarks)]


def _answered(actions: list[Action], negations: list[Negation]) -> int | None:
    """Where the Summon or activation that this effect negates stands, if nothing has resolved since."""
    for back, action in enumerate(reversed(actions[-_REACH:]) if negations else (), 1):
        statement = action.statement
        if any(_negates(negation, statement) for negation in negations):
            return len(actions) - back
        if not (is_part_of_an_answer(statement) if statement else _declared(action)):
            break
    return None


def _negates(negation: Negation, statement: st.AnyStatement | None) -> bool:
    if not isinstance(statement, fx.Move | fx.ChangePosition) or negation[0] not in fx.ids_in(statement.cards):
        return False
    how = statement.how if isinstance(statement, fx.Move) else "move"
    return how in {"summon": ("summon", "move"), "activation": ("activate",)}.get(negation[1], ())


def is_part_of_an_answer(statement: st.AnyStatement) -> bool:
    if isinstance(statement, fx.ChangeLife):
        return statement.why == "cost"
    return isinstance(statement, fx.Move) and statement.how in _IN_ANSWER
