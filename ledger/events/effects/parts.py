"""Looking through an effect, and changing it throughout."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from types import UnionType
from typing import Any, TypeVar, overload

from msgspec import Struct
from msgspec.structs import astuple, replace

from ledger.events.effects.abilities import UnknownAbility
from ledger.events.effects.conditions import UnknownCondition
from ledger.events.effects.selectors import UnknownAmount, UnknownCards
from ledger.events.effects.tree import Effect
from ledger.events.effects.triggers import UnknownTrigger
from ledger.events.effects.verbs import MakeToken, Step, Unknown
from ledger.events.words import MAIN_MONSTER_ZONES

P = TypeVar("P")
UNKNOWNS = (Unknown, UnknownAbility, UnknownAmount, UnknownCards, UnknownCondition, UnknownTrigger)


def parts_of(value: object) -> Iterator[Struct]:
    """It and all that is in it, at any depth, in the order of the text."""
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if type(part) is Effect:
            yield from _parts_of_effect(part)
            continue
        if isinstance(part, Struct):
            yield part
            part = astuple(part)
        if isinstance(part, tuple | list):
            waiting += [each for each in reversed(part) if each and isinstance(each, Struct | tuple | list)]


@lru_cache(maxsize=4096)
def _parts_of_effect(effect: Effect) -> tuple[Struct, ...]:
    """A card's effects are searched many times in each action."""
    return effect, *parts_of(astuple(effect))


@overload
def find(kind: type[P], value: object) -> Iterator[P]: ...
@overload
def find(kind: UnionType, value: object) -> Iterator[Any]: ...
def find(kind: type[P] | UnionType, value: object) -> Iterator[Any]:
    return (part for part in parts_of(value) if isinstance(part, kind))


def has_unknown(value: object) -> bool:
    return any(isinstance(part, UNKNOWNS) for part in parts_of(value))


def is_unread(value: object) -> bool:
    """Whether something in it was not understood, and could bear on a destruction or a life total."""
    unknown = (part for part in parts_of(value) if isinstance(part, UNKNOWNS))
    return any(set(getattr(part, "bears_on", ("anything",))) - {"permission"} for part in unknown)


def changed(value: P, change: Callable[[Any], Any]) -> P:
    """With `change` applied to each of its parts, the innermost first."""
    if isinstance(value, tuple):
        return tuple(changed(each, change) for each in value)  # type: ignore[return-value]
    if not isinstance(value, Struct):
        return value
    inner = {
        name: new
        for name, old in zip(value.__struct_fields__, astuple(value), strict=True)
        if old and isinstance(old, Struct | tuple) and (new := changed(old, change)) != old
    }
    result: P = change(replace(value, **inner) if inner else value)
    return result


def swapped(value: P, old: object, new: object) -> P:
    return changed(value, lambda part: new if part == old else part)


def for_anybody(value: P) -> P:
    """Steps that were typed for the player in seat 0, made to serve in any log, for whoever uses them."""

    def change(part: Struct) -> Struct:
        seats = {name: getattr(part, name, None) for name in ("player", "side")}
        players = {name: ("you", "opponent")[seat] for name, seat in seats.items() if isinstance(seat, int)}
        return replace(part, **players, **({"line": 0} if isinstance(part, Step) else {}))

    return changed(value, change)


def tokens_of(value: object) -> list[tuple[MakeToken, int]]:
    """Each step that makes tokens, with the most that it can make."""
    most = len(MAIN_MONSTER_ZONES)
    return [(each, min(each.count, most) if isinstance(each.count, int) else most) for each in find(MakeToken, value)]
