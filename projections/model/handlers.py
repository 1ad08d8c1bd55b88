"""Dispatches events to methods by their annotations, as `singledispatch` does, but with only one look-up."""

from collections.abc import Callable
from typing import Any, get_args

Handler = Callable[..., Any]
# From the type of an event to the method that hears it.
Handlers = dict[type, Handler]


def handlers(owner: type, prefix: str) -> Handlers:
    """The class's own methods whose names begin with `prefix`. Each first takes one event, or a union of some."""
    found: Handlers = {}
    for name, method in vars(owner).items():
        if name.startswith(prefix):
            heard, *_ = method.__annotations__.values()
            for kind in get_args(heard) or (heard,):
                assert kind not in found, f"{owner.__name__} hears {kind.__name__} twice"
                found[kind] = method
    return found
