"""Copies of events with their seats, or their texts, changed throughout. Nothing stored is ever rewritten."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from ledger.events.words import Seat

S = TypeVar("S", bound=Struct)

# Fields that hold one value for each seat.
_PAIRS = ("players", "accounts", "decks", "life", "wins")


def rewritten(value: S, change: Callable[[Struct, str, Any], Any]) -> S:
    """A copy with new values. `change` gets each field that is no Struct, at any depth, with its name and its owner."""
    changes = {}
    for name in value.__struct_fields__:
        old = getattr(value, name)
        if isinstance(old, Struct):
            new: Any = rewritten(old, change)
        elif isinstance(old, tuple) and old and isinstance(old[0], Struct):
            new = tuple(rewritten(each, change) for each in old)
        else:
            new = old if old is None else change(value, name, old)
        if new is not old:
            changes[name] = new
    return replace(value, **changes) if changes else value


@cache
def _seat_fields(kind: type) -> frozenset[str]:
    hints = get_type_hints(kind, include_extras=True)
    return frozenset(name for name, hint in hints.items() if hint == Seat or Seat in get_args(hint))


def _other_seat(owner: Struct, name: str, value: Any) -> Any:
    if name in _seat_fields(owner.__class__):
        return 1 - value
    return value[::-1] if name in _PAIRS and isinstance(value, tuple) else value


def seats_swapped(value: S) -> S:
    """A copy with the two seats swapped. It is not for Z/X, where the squares belong to the seats."""
    return rewritten(value, _other_seat)
