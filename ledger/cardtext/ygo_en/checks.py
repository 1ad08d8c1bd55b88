"""Signs that a reading which seems whole is wrong. Each turns it into a doubt."""

from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.effects import (
    Choice,
    Ref,
    find,
)


def checked(effect: fx.Effect) -> fx.Effect:
    """A target that no step acts on shows that a pronoun was misread."""
    used = {each.name for each in find(Ref, (effect.targets, effect.body, effect.abilities))}
    idle = any(each.name not in used for each in find(Choice, effect.targets))
    if idle and effect.body and not fx.has_unknown(effect.body):
        return replace(effect, body=fx.If(fx.UnknownCondition("what it does to its target"), effect.body))
    return effect
