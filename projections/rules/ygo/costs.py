"""What counts as a cost although a log does not call it one: as a step, and as the event that this becomes."""

from ledger import events as ev
from ledger.events import effects as fx

_GIVING_UP = ("tribute", "discard", "detach")


def can_be_a_cost(deed: fx.AnyStep | ev.Event) -> bool:
    """Such a step is taken for a cost if only other such steps come before it in its effect."""
    given_up = isinstance(deed, fx.Move | ev.CardMoved) and deed.how in _GIVING_UP
    paid = isinstance(deed, fx.ChangeLife | ev.LifeChanged) and deed.why == "cost"
    return given_up or paid or (isinstance(deed, ev.DestroyAttempted) and deed.as_cost)
