"""Which cards, which player and how much. Each of the three can be made of the others.

As on a printed card, a selector that names neither a place nor a particular card means cards on the field.
"""

from collections.abc import Iterable
from typing import Literal, TypeVar

from msgspec.structs import replace

from ledger.events.words import Figure, Kind, Position, Seat, Stat, Value, Way

T = TypeVar("T")


class Node(Value, frozen=True, tag_field="type", cache_hash=True):
    """A part of an effect."""


# A Level is not a Rank or a Link Rating, so a monster has only one of the three.
Gauge = Stat | Literal["level", "rank", "link", "level-or-rank", "scale", "cost", "damage", "materials", "counters"]
State = Literal[
    "attacking",
    "attacked",
    "battling",
    "targeted",
    "affected",
    "destroyed",
    "doomed",
    "from-the-hand",
    "own-way",
    "new",
    "untributed",
    "just-set",
]
# A monster's "method" is Fusion, Synchro or the like.
Trait = Literal["name", "type", "attribute", "kind", "level", "method", "tribe"]


class Holder(Node, frozen=True, tag="holder"):
    """The player who controls these cards, or owns them."""

    cards: "Selector"
    owner: bool = False


# "you" is whoever uses the effect. A log can also name a seat.
Player = Literal["you", "opponent", "both", "turn-player"] | Seat | Holder


class This(Node, frozen=True, tag="this"):
    """The card that has the effect."""


class Subject(Node, frozen=True, tag="subject"):
    """Inside an amount, the card that it is worked out for, as in "gains ATK equal to its Level"."""


class Ids(Node, frozen=True, tag="ids"):
    cards: tuple[str, ...]


class Named(Node, frozen=True, tag="named"):
    name: str


class Archetype(Node, frozen=True, tag="archetype"):
    """Its name has these words in it."""

    name: str


class Mentions(Node, frozen=True, tag="mentions"):
    name: str


class Tagged(Node, frozen=True, tag="tagged"):
    """A Type, Attribute, tribe, colour, icon or word of the type line, in lower case."""

    tag: str
    # Only a part of the tag is given.
    partly: bool = False
    original: bool = False


class Word(Node, frozen=True, tag="word"):
    """A word that a judge typed: a tag, or else the id of a card that was declared only later."""

    word: str
    # It was not written like a tag, and the log had no such card or tag.
    doubtful: bool = False


class OfKind(Node, frozen=True, tag="kind"):
    kind: Kind


class InPosition(Node, frozen=True, tag="position"):
    """Here "defense" takes in face-down monsters, and "set" is any face-down card."""

    position: Position


class In(Node, frozen=True, tag="in"):
    """A zone, a pile, "field", "anywhere", or a group of zones such as "monster-zone" or "normal-square"."""

    place: str


class CameFrom(Node, frozen=True, tag="came-from"):
    place: str


class Side(Node, frozen=True, tag="side"):
    """That player controls it, or has it in a pile; or owns it."""

    player: Player
    owner: bool = False


class Status(Node, frozen=True, tag="status"):
    """A card is "affected" if the resolving effect has moved it, and "destroyed" if that is how it last moved.

    A monster is "doomed" from when it loses a battle until it leaves the field. A Spell or Trap can have been
    activated "from-the-hand" or "just-set", in this turn, and a monster Summoned its "own-way", as its text says.
    """

    status: State


class SummonedBy(Node, frozen=True, tag="summoned-by"):
    way: Way


class Measure(Node, frozen=True, tag="measure"):
    gauge: Gauge
    least: "Amount | None" = None
    most: "Amount | None" = None
    original: bool = False
    # Which counters.
    kind: str = ""


class Related(Node, frozen=True, tag="related"):
    """It stands in this relation to one of `to`. A card is "held-by" one that stays on the field to act on it."""

    relation: Literal[
        "battling",
        "equipped-with",
        "equipped-to",
        "material-of",
        "host-of",
        "adjacent-to",
        "in-column-of",
        "linked-from",
        "pointing-to",
        "co-linked-with",
        "held-by",
        "made-from",
        "used-for",
        "summoned-by",
        "named-by",
    ]
    to: "Selector"


class Shares(Node, frozen=True, tag="shares"):
    """It has the same name, Type or the like as one of these."""

    trait: Trait
    cards: "Selector"


class Declared(Node, frozen=True, tag="declared"):
    """It has the name, Type or the like that a player declared. No log tells what that was."""


class Extreme(Node, frozen=True, tag="extreme"):
    """All those of `among` that have the highest figure, or the lowest. With no gauge, that is Power or ATK."""

    among: "Selector"
    gauge: Gauge | None = None
    lowest: bool = False


class Choice(Node, frozen=True, tag="choice"):
    """Some of the cards that fit, as a player picks them. Later steps refer to them by its name."""

    name: str
    among: "Selector"
    least: "Amount" = 1
    # None is any number.
    most: "Amount | None" = 1
    player: Player = "you"
    how: Literal["pick", "random", "top"] = "pick"
    # No two of them have this in common; or all of them do.
    different: Trait | None = None
    same: Trait | None = None
    # At least one of them fits this.
    including: "Selector | None" = None


class Ref(Node, frozen=True, tag="ref"):
    """The cards of an earlier choice, step or trigger with this name, wherever they now are.

    A target that has left its place by the time that the effect resolves is no longer among them.
    """

    name: str


class Whole(Node, frozen=True, tag="whole"):
    """ "Both" targets: all of these, or none of them if one has been lost."""

    cards: "Selector"


class AllOf(Node, frozen=True, tag="all-of"):
    parts: "tuple[Selector, ...]" = ()


class AnyOf(Node, frozen=True, tag="any-of"):
    parts: "tuple[Selector, ...]"


class Not(Node, frozen=True, tag="not"):
    part: "Selector"


class UnknownCards(Node, frozen=True, tag="unknown-cards"):
    """Any card may fit these words, or may not."""

    words: str = ""


Selector = (
    This
    | Subject
    | Ids
    | Named
    | Archetype
    | Mentions
    | Tagged
    | Word
    | OfKind
    | InPosition
    | In
    | CameFrom
    | Side
    | Status
    | SummonedBy
    | Measure
    | Related
    | Shares
    | Declared
    | Extreme
    | Choice
    | Ref
    | Whole
    | AllOf
    | AnyOf
    | Not
    | UnknownCards
)


class Count(Node, frozen=True, tag="count"):
    cards: Selector
    # Their different names, Types or the like are counted.
    different: Trait | None = None


class Total(Node, frozen=True, tag="total"):
    """The sum of these cards' figures, or the highest of them. With no gauge, that is Power or ATK.

    A monster that the effect itself took off the field counts with what it had there.
    """

    gauge: Gauge | None
    cards: Selector
    original: bool = False
    highest: bool = False
    kind: str = ""


class Life(Node, frozen=True, tag="life"):
    player: Player


class Outcome(Node, frozen=True, tag="outcome"):
    """The number that an earlier step or the trigger with this name came to, such as damage or a die's."""

    name: str


class Scaled(Node, frozen=True, tag="scaled"):
    """`times` for every `per` of an amount."""

    amount: "Amount"
    times: Figure = 1
    per: Figure = 1
    round_up: bool = False


class Sum(Node, frozen=True, tag="sum"):
    parts: "tuple[Amount, ...]"


class Gap(Node, frozen=True, tag="gap"):
    """The difference, whichever is greater."""

    one: "Amount"
    other: "Amount"


class UnknownAmount(Node, frozen=True, tag="unknown-amount"):
    words: str = ""


Amount = Figure | Count | Total | Life | Outcome | Scaled | Sum | Gap | UnknownAmount

ANY, THIS = AllOf(), This()
OWN, ENEMY = Side("you"), Side("opponent")
MONSTER, FACE_UP = OfKind("monster"), InPosition("face-up")
ON_FIELD, ANYWHERE = In("field"), In("anywhere")
EQUIPPED, FOE = Related("equipped-with", THIS), Related("battling", THIS)


def both(*parts: Selector | None) -> Selector:
    """The cards that fit every part."""
    given = distinct(each for part in parts if part for each in terms(part))
    return given[0] if len(given) == 1 else AllOf(given)


def ranked(cards: Selector) -> Selector:
    """With an `Extreme` among its terms made to rank the cards that fit the others."""
    extreme = next((each for each in terms(cards) if type(each) is Extreme), None)
    if extreme is None:
        return cards
    return replace(extreme, among=both(extreme.among, *(each for each in terms(cards) if each is not extreme)))


def either(*parts: Selector | None) -> Selector:
    """The cards that fit any part."""
    given = distinct(part for part in parts if part)
    return given[0] if len(given) == 1 else AnyOf(given)


def terms(cards: Selector) -> tuple[Selector, ...]:
    """What every one of these cards must fit."""
    return cards.parts if type(cards) is AllOf else (cards,)


def places_of(cards: Selector) -> tuple[str, ...]:
    """Where they are said to be. The places of the cards that they are compared to are left out."""
    if isinstance(cards, AllOf | AnyOf):
        return distinct(place for part in cards.parts for place in places_of(part))
    if isinstance(cards, Choice | Extreme):
        return places_of(cards.among)
    return (cards.place,) if isinstance(cards, In) else ()


def ids_in(cards: Selector) -> tuple[str, ...]:
    return next((each.cards for each in terms(cards) if type(each) is Ids), ())


def is_particular(cards: Selector) -> bool:
    """It means certain cards, and not whichever fit a description."""
    if type(cards) is AnyOf:
        return all(map(is_particular, cards.parts))
    if type(cards) is AllOf:
        return any(map(is_particular, cards.parts))
    return isinstance(cards, This | Ids | Ref | Choice | Whole) or cards == Status("targeted")


def distinct(values: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(values))
