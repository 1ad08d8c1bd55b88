"""What a judge types about a card, under its line or in a card file."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.events.effects import AnyAbility, Effect, abilities_of
from ledger.events.words import Kind


class Printed(Struct, frozen=True):
    """What is printed on a card: all of it that does not depend on the game in play."""

    name: str = ""
    kind: Kind | None = None
    code: int | None = None
    power: int | None = None
    atk: int | None = None
    defense: int | None = None
    level: int | None = None
    cost: int | None = None
    tags: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()

    @property
    def abilities(self) -> tuple[AnyAbility, ...]:
        return abilities_of(self.effects)


def typed_effects(abilities: Iterable[AnyAbility]) -> tuple[Effect, ...]:
    return tuple(Effect(kind="continuous", abilities=(ability,)) for ability in abilities)


class Typed(Struct, frozen=True):
    """With the card's text, if that is given, and what is said of it."""

    printed: Printed = Printed()
    # Words from each sentence that is to be ignored. No words stand for all that were not read.
    ignored: tuple[str, ...] = ()
    effect: Effect | None = None
    text: str = ""
    pendulum_text: str = ""

    @property
    def gives_text(self) -> bool:
        return bool(self.text or self.pendulum_text)
