"""Signs that a reading which seems whole is wrong. Each turns it into a doubt, as undecided is better than wrong."""

import re
from collections.abc import Callable

from msgspec.structs import astuple, replace

from ledger.cardtext.ygo_en.pronouns import HELD
from ledger.cardtext.ygo_en.qualities import ATTACKING
from ledger.events import effects as fx
from ledger.events.effects import Choice, Effect, Ref, find

_NAMES_THE_OPPONENT = r"(?i)opponent|(?:each|both|either|neither) player|control of|(?:each|both) (?:field|side)"


def checked(effect: Effect) -> Effect:
    effect = replace(effect, costs=_before_the_targets(effect))
    doubt = next((doubt for doubt, is_seen in _SIGNS.items() if effect.body and is_seen(effect)), None)
    if doubt and effect.body and not fx.is_unread(effect.body):
        return replace(effect, body=fx.If(fx.UnknownCondition(doubt), effect.body))
    return effect


def _before_the_targets(effect: Effect) -> tuple[fx.AnyStep, ...]:
    """Costs are paid before targets are picked, so one that depends on a target cannot be worked out."""
    costs = effect.costs
    for target in find(Choice, effect.targets):
        costs = fx.swapped(costs, Ref(target.name), fx.UnknownCards("its target"))
    return costs


def _has_an_idle_target(effect: Effect) -> bool:
    """If no step acts on a target, then a pronoun was misread."""
    if not effect.targets or fx.has_unknown(effect.body):
        return False
    used = {each.name for each in find(Ref, (effect.targets, effect.body, effect.abilities))}
    idle = [each for each in find(Choice, effect.targets) if each.name not in used]
    # Steps can also reach it as the attacker, or as the card that this one holds.
    return HELD not in fx.parts_of(effect.abilities) and any(ATTACKING not in fx.terms(each.among) for each in idle)


def _refers_to_nothing(effect: Effect) -> bool:
    parts = list(fx.parts_of(effect))
    named = {each.name for each in parts if isinstance(each, Choice | fx.Step)}
    if any(isinstance(each, fx.Later | fx.Negate) or getattr(each, "triggers", ()) for each in parts):
        named |= {fx.THAT, fx.CAUSE}
    return any(type(each) is Ref and each.name not in named for each in parts)


def _invents_the_opponent(effect: Effect) -> bool:
    """ "They" and "their" are read as the opponent, which they cannot be in a text that names none."""
    if not re.search(r"(?i)\bthe(?:y|ir|m)\b", effect.text) or re.search(_NAMES_THE_OPPONENT, effect.text):
        return False
    return any("opponent" in astuple(each) for each in fx.parts_of((effect.triggers, effect.body)))


def _summons_from_nowhere(effect: Effect) -> bool:
    """With no place, it would pick among the cards on the field."""
    if "Summon" not in effect.text:
        return False
    picks = [each.cards for each in find(fx.Summon, effect.body) if each.way == "special"]
    described = [each for each in picks if isinstance(each, Choice) and not any(find(Ref | fx.Related, each))]
    return any(not fx.places_of(each) for each in described)


_SIGNS: dict[str, Callable[[Effect], bool]] = {
    "what it does to its target": _has_an_idle_target,
    "which card it means": _refers_to_nothing,
    "where it Summons from": _summons_from_nowhere,
    "which player it means": _invents_the_opponent,
}
