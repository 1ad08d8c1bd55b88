"""The small words that events are made of."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Seat = Annotated[int, Meta(ge=0, le=1)]
Figure = Annotated[int, Meta(ge=-(2**40), le=2**40)]
EventNumber = Annotated[int, Meta(ge=1)]

# "untyped" is a Z/X whose card list does not say whether it is a Z/X Extra.
Kind = Literal[
    "zx", "event", "extra", "token", "monster", "spell", "trap", "equip", "field", "pendulum", "player", "untyped"
]
Position = Literal["reboot", "sleep", "attack", "defense", "set", "set-attack", "face-up"]
Stat = Literal["power", "atk", "def"]
STATS: tuple[Stat, ...] = ("power", "atk", "def")
Threat = Literal["battle", "effect"]
Cause = Literal["battle", "effect", "rule"]
Timing = Literal["declaration", "start", "before-calculation", "calculation", "after-calculation", "end"]
# "original" replaces the printed figure; "becomes" overrides every modifier that began before it.
Mode = Literal["add", "original", "becomes"]
# "stay" is until the card leaves the field or is turned face-down; "source" is while the card that gave it is face-up.
Lasts = Literal["battle", "turn", "next-turn", "turn-after-next", "stay", "source"]
Phase = Literal["draw", "standby", "main", "battle", "end"]
# How a card came onto the field. A Z/X is "played". A Tribute Summon is also "normal", and the last six also "special".
Way = Literal[
    "played", "normal", "tribute", "flip", "special", "ritual", "fusion", "synchro", "xyz", "pendulum", "link"
]
# The ways that are a Ritual or Extra Deck monster's own.
OWN_METHODS: tuple[Way, ...] = ("ritual", "fusion", "synchro", "xyz", "link")
Ending = Literal["life", "concession", "time", "deck-out", "disconnect", "penalty", "card", "draw", "unknown"]
Remedy = Literal["none", "repair", "caution", "warning", "game-loss", "match-loss", "disqualification"]
Role = Literal["floor-judge", "head-judge"]
Mechanic = Literal["maintenance", "expired", "loop", "no-zone", "no-zone-return", "field-replaced", "card-ruling"]
# What was done to a card. Never who gets the credit: that is derived.
How = Literal[
    "move",
    "draw",
    "summon",
    "set",
    "activate",
    "destroy",
    "send",
    "tribute",
    "discard",
    "banish",
    "banish-briefly",
    "return",
    "material",
    "detach",
    "cost",
    "control",
    "spent",
    "rule",
    "void",
    "shuffle",
]

SQUARES = ("a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3")
PLAYER_SQUARES = ("b1", "b3")
MAIN_MONSTER_ZONES = ("m1", "m2", "m3", "m4", "m5")
# m6 and m7 are the left and right Extra Monster Zones as that side sees them.
MONSTER_ZONES = (*MAIN_MONSTER_ZONES, "m6", "m7")
SPELL_ZONES = ("s1", "s2", "s3", "s4", "s5")
# p1 and p2 are the separate Pendulum Zones of older rules.
FIELD = frozenset((*SQUARES, *MONSTER_ZONES, *SPELL_ZONES, "field", "p1", "p2"))
ZX_PILES = ("hand", "deck", "life", "resource", "charge", "trash", "dynamis", "removed")
YGO_PILES = ("hand", "deck", "extra", "graveyard", "banished")
DECKS = ("deck", "extra")
MATERIAL = "material"  # under an Xyz Monster
NO_ZONE = "no-zone"  # its Summon or activation was negated
GONE = "gone"  # a token that has left the field, or has not yet arrived

# The tags that are a Yu-Gi-Oh! monster's Attribute and Type.
ATTRIBUTES = ("dark", "divine", "earth", "fire", "light", "water", "wind")
MONSTER_TYPES = (
    *("aqua", "beast", "beast-warrior", "creator god", "cyberse", "dinosaur", "divine-beast", "dragon", "fairy"),
    *("fiend", "fish", "illusion", "insect", "machine", "plant", "psychic", "pyro", "reptile", "rock", "sea serpent"),
    *("spellcaster", "thunder", "warrior", "winged beast", "wyrm", "zombie"),
)

FACE_DOWN = frozenset(("set", "set-attack"))


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Part of an event. An unknown field is refused: ignoring it could change a verdict."""


class Event(Value, frozen=True, tag_field="type"):
    """Something that happened. Its tag is its name and its version, such as `card-moved/1`."""


class Call(Value, frozen=True):
    """Somebody's word on one card's fate. What is left out is not claimed."""

    card: str
    destroyed: bool = True
    # Any one of these causes makes the call true.
    by: tuple[Cause, ...] = ()
    sources: tuple[str, ...] = ()
    to: str | None = None
    by_opponent: bool = False
    on_field: bool = False


class AwaitedEvent(Call, frozen=True):
    """What an effect waits for. `destroyed` is False for "moved" and "left", where `by` is the cause of the move."""

    # "moved" is to the pile `to`, and "left" is off the field.
    # In "destroys", `sources` is the winner of a battle, and `card` its victim, or the winner again if any will do.
    what: Literal["destroyed", "moved", "left", "destroys"] = "destroyed"
    # "When ... you can".
    can_miss: bool = False


def usual_position(zone: str, asked: Position | None = None) -> Position | None:
    """The position of a card newly put in a zone."""
    if zone in SQUARES or zone == "resource":
        return asked or "reboot"
    if zone in MONSTER_ZONES:
        return "attack" if asked in (None, "face-up") else asked
    if zone in FIELD:
        return "set" if asked == "set" else "face-up"
    return asked if asked in ("set", "face-up") else None
