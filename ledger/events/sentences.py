"""A card's printed sentences, each with how it was read. A match stores them, so a better reader changes no verdict."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from ledger.events.abilities import AnyAbility, Condition, Who
from ledger.events.statements import Step
from ledger.events.words import Cause, How, Value

# What a sentence could change.
Bearing = Literal[
    # Of a card: its ATK and DEF, its Type or name, its Level, whether its effects work, and whether others' reach it.
    "figures",
    "traits",
    "levels",
    "negation",
    "immunity",
    # Whether a card is destroyed, where it goes, and whether a player's choice can save it.
    "battle",
    "effect-destruction",
    "destination",
    "substitution",
    # A player's life.
    "battle-damage",
    "effect-damage",
    # Of its own card: what its effect does, whether that goes on after a "then", and when it may be activated.
    "effect",
    "timing",
    "trigger",
    "anything",
]
# "later-play" is an attack or effect that comes after a battle.
Occasion = Literal["move", "battle", "summon", "effect", "negation", "change", "later-play"]
# In a printed step, this word stands for the cards that the log names after `on`.
CHOSEN = "chosen"
# The number of the effect that a Spell or Trap has when it is itself activated.
ACTIVATION = 0
# These matter only once a card is used. The others apply by themselves.
WHEN_USED: frozenset[Bearing] = frozenset(("effect", "timing", "trigger"))


class Trigger(Value, frozen=True):
    """A card's move that an effect waits for. What is left out is not asked."""

    # As it was just before the move.
    who: Who
    destroyed: bool = False
    by: tuple[Cause, ...] = ()
    # The card that it battled, or whose effect moved it.
    source: Who | None = None
    by_opponent: bool = False
    how: tuple[How, ...] = ()
    # Piles. "away" is anywhere off the field.
    to: tuple[str, ...] = ()
    # "When ... you can" must follow straight on its event.
    can_miss_timing: bool = False
    outside_damage_step: bool = False
    # Where its own card must then be, as in Unread. Empty is wherever its move took it.
    zones: tuple[str, ...] = ()
    condition: Condition | None = None


class Unread(Value, frozen=True):
    """How far a sentence that was not understood could reach."""

    bears_on: tuple[Bearing, ...]
    # The only cards that it could apply to. None is any card.
    who: Who | None = None
    # Where its own card must be: "field" (face-up), "set", "pendulum", a pile or "anywhere".
    zones: tuple[str, ...] = ("field",)
    # The parts that were understood. Without all of them, the sentence does nothing.
    condition: Condition | None = None
    after: Occasion | None = None
    trigger: Trigger | None = None


class Sentence(Value, frozen=True):
    """With nothing but its text, a sentence has no bearing on an audit."""

    text: str
    abilities: tuple[AnyAbility, ...] = ()
    # What its effect does. Seat 0 here is the player who uses it.
    steps: tuple[Step, ...] = ()
    # Any one of them allows the effect.
    triggers: tuple[Trigger, ...] = ()
    unread: tuple[Unread, ...] = ()
    # Which of its card's activated effects it belongs to: ACTIVATION, or counted from 1.
    effect: int | None = None
    # Given if its effect targets: what a target must still be as the effect resolves.
    targets: Who | None = None
    # Its effect is unread, but is surely not one that is used `on` a card.
    picks_nothing: bool = False

    @property
    def status(self) -> Literal["read", "no bearing", "unread"]:
        if self.unread:
            return "unread"
        return "read" if self.abilities or self.steps or self.triggers else "no bearing"


def resolving(sentences: Sequence[Sentence], chosen: Sequence[str] = ()) -> list[Sentence] | None:
    """The sentences of the effect that a card resolves. None if it has several that it could be."""
    effects = {sentence.effect for sentence in sentences} - {None}
    effects = {ACTIVATION} if ACTIVATION in effects else effects
    if chosen and len(effects) > 1:
        effects &= {sentence.effect for sentence in sentences if not sentence.picks_nothing}
    return [sentence for sentence in sentences if sentence.effect in effects] if len(effects) < 2 else None


def playable(sentences: Sequence[Sentence], chosen: Sequence[str]) -> list[Sentence] | None:
    """The same, but None also if a part of the effect is unread, or it needs a choice that the log does not give."""
    effect = resolving(sentences, chosen)
    if not effect or any("effect" in unread.bears_on for each in effect for unread in each.unread):
        return None
    asks = any(each.targets or any(CHOSEN in who.words for who in descriptions_in(each.steps)) for each in effect)
    return None if asks and not chosen else effect


def values_in(value: object) -> Iterator[Value]:
    """It and all its parts, at any depth."""
    if isinstance(value, Value):
        yield value
    if isinstance(value, tuple | list | Struct):
        for part in astuple(value) if isinstance(value, Struct) else value:
            if part and not isinstance(part, str | int):
                yield from values_in(part)


def descriptions_in(value: object) -> Iterator[Who]:
    return (each for each in values_in(value) if isinstance(each, Who))
