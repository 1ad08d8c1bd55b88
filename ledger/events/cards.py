"""What happens to a card."""

from typing import Literal

from msgspec import field

from ledger.events.effects import AnyAbility, Effect, Selector
from ledger.events.words import Event, Figure, How, Kind, Lasts, Mode, Position, Seat, Stat, Value, Way


class CardDeclared(Event, frozen=True, tag="card-declared/1"):
    """A card joins the record, with all that is printed on it. Unknown figures are None."""

    card: str
    owner: Seat
    zone: str
    kind: Kind | None = None
    name: str = ""
    code: Figure | None = None
    position: Position | None = None
    # The controller, if not the owner.
    side: Seat | None = None
    host: str | None = None
    power: Figure | None = None
    atk: Figure | None = None
    defense: Figure | None = field(default=None, name="def")
    damage: Figure = 0
    tags: tuple[str, ...] = ()
    # Those that were read from its text, if it came from the library, and then those that were typed.
    effects: tuple[Effect, ...] = ()
    # Its text uses the word "destroy": all that a manual simulator's record has to go on.
    says_destroy: bool = False
    # Its Level, or its Rank or Link Rating if its tags say that it has one.
    level: Figure | None = None
    # How a monster that is declared in a Monster Zone got there. None if that was not said.
    summoned: Way | None = None
    cost: Figure | None = None
    # The cards that it stays on the field for. None if that was not said.
    holds: tuple[str, ...] | None = None


class CardMoved(Event, frozen=True, tag="card-moved/1"):
    card: str
    to: str
    how: How = "move"
    # None keeps the controller between field zones, and is the owner otherwise.
    side: Seat | None = None
    # None keeps the position between field zones, and is the pile's own otherwise.
    position: Position | None = None
    host: str | None = None
    # Where it was headed, if something took it elsewhere.
    bound_for: str | None = None
    # Of a Summon: how, where that is known, and with which materials or Tributes.
    way: Way | None = None
    using: tuple[str, ...] = ()
    # Its player picked a square, and the log does not say which.
    any_square: bool = False
    # Of a Summon: it is being answered, so the monster's abilities do not apply until that chain ends.
    waits: bool = False


class PositionChanged(Event, frozen=True, tag="position-changed/1"):
    card: str
    position: Position


class Equipped(Event, frozen=True, tag="equipped/1"):
    card: str
    monster: str
    by_its_effect: bool = False


class Damaged(Event, frozen=True, tag="damaged/1"):
    """`dealt` is the hit before bonuses and prevention, and `amount` what the card took."""

    card: str
    amount: Figure
    dealt: Figure
    source: str


class DamageCleared(Event, frozen=True, tag="damage-cleared/1"):
    card: str


class ModifierStarted(Event, frozen=True, tag="modifier-started/1"):
    card: str
    # Unique among the modifiers now on this card.
    modifier: int
    stat: Stat
    amount: Figure
    # The figure once this applies.
    result: Figure
    mode: Mode = "add"
    # None where the source shows the change and not its cause.
    source: str | None = None
    lasts: Literal[Lasts, "standing"] = "stay"
    # Which of the source's abilities, for a standing one.
    ability: int | None = None


class ModifierEnded(Event, frozen=True, tag="modifier-ended/1"):
    """Also follows the move of a card that left the field with modifiers; `result` is then None."""

    card: str
    modifier: int
    stat: Stat
    result: Figure | None = None


class AbilityGranted(Event, frozen=True, tag="ability-granted/2"):
    """An ability from a resolved effect."""

    source: str
    ability: AnyAbility
    # The cards that it covers, or None if it follows the board.
    cards: tuple[str, ...] | None = None
    lasts: Lasts = "turn"
    # It took hold of its cards as it resolved, so it stays if they become unaffected.
    took_hold: bool = False


class EffectsNegated(Event, frozen=True, tag="effects-negated/1"):
    """At most until the card leaves the field or is turned face-down, unless it lasts `into_graveyard`."""

    card: str
    lasts: Literal[Lasts, "standing"] = "stay"
    source: str | None = None
    into_graveyard: bool = False


class NegationEnded(Event, frozen=True, tag="negation-ended/1"):
    """No standing ability negates the card any longer."""

    card: str


class TagsChanged(Event, frozen=True, tag="tags-changed/1"):
    card: str
    tags: tuple[str, ...]


class CardAltered(Event, frozen=True, tag="card-altered/1"):
    """What effects now make of a card, until the next such event or until it moves. None is as it is printed."""

    card: str
    tags: tuple[str, ...] | None = None
    level: Figure | None = None
    # It has these besides its own.
    effects: tuple[Effect, ...] = ()
    name: str | None = None


class CardReread(Event, frozen=True, tag="card-reread/1"):
    """Today's reading of a card that an earlier release declared. It holds from here on, in place of the stored one."""

    card: str
    effects: tuple[Effect, ...] = ()
    level: Figure | None = None
    atk: Figure | None = None
    defense: Figure | None = field(default=None, name="def")


class Answered(Event, frozen=True, tag="answered/1"):
    """The judge's word on what a card's text asks and no board shows. With no `yes`, the answers so far run out."""

    card: str
    yes: bool | None = None
    # From the one question that it answers. Empty for all of them.
    words: str = ""


class Pile(Value, frozen=True):
    player: Seat
    place: str


class Tally(Value, frozen=True):
    """How many undeclared cards fit a description, as this player's text means it."""

    player: Seat
    cards: Selector
    more: Figure


class PilesListed(Event, frozen=True, tag="piles-listed/1"):
    """Until the turn ends, the `open` piles may hold more cards than are declared. A floor call is entered in haste."""

    open: tuple[Pile, ...] = ()
    tallies: tuple[Tally, ...] = ()


class CountersChanged(Event, frozen=True, tag="counters-changed/1"):
    card: str
    total: Figure


class Revealed(Event, frozen=True, tag="revealed/1"):
    """Hidden cards are shown to both players, or only to `player`."""

    cards: tuple[str, ...]
    player: Seat | None = None


class Shuffled(Event, frozen=True, tag="shuffled/1"):
    """The order of a pile is not stored: no rule of destruction reads it."""

    player: Seat
    zone: str
