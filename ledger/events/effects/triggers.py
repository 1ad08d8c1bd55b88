"""What an effect waits for. What a trigger leaves out is not asked.

Once it is met, the name THAT stands for the cards that it happened to, and CAUSE for the other card in it.
"""

from typing import Literal

from ledger.events.effects.selectors import ANY, Node, Player, Selector, UnknownCards
from ledger.events.words import Cause, How, Phase, Timing, Way

THAT, CAUSE = "that", "cause"
# What must have happened before words that were not understood can apply. "later-play" is any play after a battle.
Occasion = Literal["move", "battle", "summon", "effect", "negation", "change", "later-play", "phase"]
# What an activated effect can be said to include.
Deed = Literal[
    "destroy",
    "summon",
    "banish",
    "damage",
    "negate",
    "draw",
    # From the Deck to the hand, and to the Graveyard.
    "search",
    "mill",
    # From the Graveyard to the hand, to a Deck, and anywhere.
    "recover",
    "recycle",
    "leave-graveyard",
]


class Moved(Node, frozen=True, tag="moved"):
    # As they were just before the move.
    cards: Selector
    destroyed: bool = False
    by: tuple[Cause, ...] = ()
    # The card that it battled, or whose effect moved it.
    source: Selector | None = None
    by_opponent: bool = False
    how: tuple[How, ...] = ()
    # Piles. "away" is anywhere off the field.
    to: tuple[str, ...] = ()
    # It was given up to activate `source`, or to Summon it.
    purpose: Literal["cost", "material"] | None = None


class Summoned(Node, frozen=True, tag="summoned"):
    cards: Selector
    ways: tuple[Way, ...] = ()
    player: Player = "both"
    # "Would be Summoned": it answers the Summon before that succeeds.
    attempted: bool = False
    # The card whose effect Summoned it.
    source: Selector | None = None


class Turned(Node, frozen=True, tag="turned"):
    """Flipped face-up, or changed to another position."""

    cards: Selector
    flipped: bool = True


class Activation(Node, frozen=True, tag="activation"):
    """A card, or an effect of one, is activated. A monster is never activated as a card."""

    # As it was when it was activated.
    cards: Selector = ANY
    what: Literal["card", "effect"] | None = None
    player: Player = "both"
    # It has one of these deeds in it, done to at least so many of `upon`.
    includes: tuple[Deed, ...] = ()
    upon: Selector | None = None
    least: int = 1
    # It must be bound to do so, and not only able to.
    surely: bool = False
    targets: Selector | None = None
    # It waits until that has resolved.
    resolved: bool = False


class AttackMade(Node, frozen=True, tag="attack-made"):
    attacker: Selector = ANY
    # It is THAT, and the attacker the CAUSE, where the text is about the monster that is attacked.
    target: Selector | None = None
    direct: bool = False
    about_the_target: bool = False


class Damaged(Node, frozen=True, tag="damaged"):
    """A player or a Z/X takes damage. Its amount has the name THAT too."""

    player: Player | None = None
    cards: Selector | None = None
    by: tuple[Cause, ...] = ()
    source: Selector | None = None


class Moment(Node, frozen=True, tag="moment"):
    """A phase, or a step of a battle."""

    phase: Phase
    step: Timing | None = None
    whose: Player = "both"
    edge: Literal["start", "end"] | None = None
    # For a step that is left for later: which such moment it waits for, and whether this turn's counts.
    nth: int = 1
    later_turn: bool = False


class UnknownTrigger(Node, frozen=True, tag="unknown-trigger"):
    words: str = ""
    # It needs one of these to have happened. Empty if even that cannot be told.
    after: tuple[Occasion, ...] = ()


Trigger = Moved | Summoned | Turned | Activation | AttackMade | Damaged | Moment | UnknownTrigger


def spoken_of(trigger: Trigger) -> list[tuple[str, Selector]]:
    """The cards that THAT and CAUSE can stand for."""
    match trigger:
        case AttackMade():
            names = (CAUSE, THAT) if trigger.about_the_target else (THAT, CAUSE)
            pairs = list(zip(names, (trigger.attacker, trigger.target), strict=True))
        case Moved():
            pairs = [(THAT, trigger.cards), (CAUSE, trigger.source)]
        case Damaged():
            pairs = [(CAUSE, trigger.source)]
        case UnknownTrigger():
            pairs = [(THAT, UnknownCards())]
        case _:
            pairs = [(THAT, getattr(trigger, "cards", None))]
    return [(name, cards) for name, cards in pairs if cards]
