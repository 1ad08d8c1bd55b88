"""Each game's own words in the notation."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.events.words import MONSTER_ZONES, SPELL_ZONES, SQUARES, YGO_PILES, ZX_PILES, Kind, Position, Stat


class Vocabulary(Struct, frozen=True, kw_only=True):
    title: str
    places: dict[str, str]
    discard_pile: str
    # The first is the kind of a card whose line gives none.
    kinds: dict[str, Kind]
    positions: dict[str, Position]
    stats: dict[str, Stat]
    # Whether cards take damage, as players do.
    card_damage: bool
    # The keywords that not every game has.
    steps: tuple[str, ...]
    abilities: tuple[str, ...]
    # The end of a `card` line and of a `has` line, and the play of a log to start from.
    card_example: str
    has_example: str
    starter: str


def _places(places: Iterable[str], **aliases: str) -> dict[str, str]:
    return {place: place for place in places} | {alias.replace("_", "-"): to for alias, to in aliases.items()}


_ZX = Vocabulary(
    title="Z/X",
    places=_places((*SQUARES, *ZX_PILES), resources="resource", remove="removed"),
    discard_pile="trash",
    kinds={"zx": "zx", "event": "event", "extra": "extra", "token": "token", "player": "player", "z/x": "zx"},
    positions={"reboot": "reboot", "sleep": "sleep", "face-down": "set", "face-up": "face-up"},
    stats={"power": "power"},
    card_damage=True,
    steps=("play", "void", "reload"),
    abilities=("damage", "charge"),
    card_example="at=a2 power=4500",
    has_example="on a2",
    starter="""\
# Life where the log begins, if it is not 4:
# life {first} 2

# Each card has a short id, and may have its "Printed Name".
# The squares are a1 to c3. The Player Square of {first} is b1, and that of {second} is b3.
# Other places: hand deck life resource charge trash dynamis removed
card striker "Your Attacker" owner={first} at=b2 power=5000
card blast "Your Event" owner={first} at=hand kind=event
card guard "Their Defender" owner={second} at=a2 power=4000 tags=Angel
  # A card's standing abilities stand under it.
  power +500 to self per other own Angel
card scout "Their Other Z/X" owner={second} at=c2 power=3000 tags=Angel

turn {first}
attack striker guard
# What the table decided about the action above. The audit holds it against the rules.
ruled guard destroyed by battle with striker

# What an effect does stands under it: damage, power, destroy, move, protect and more.
effect blast
  damage scout 3000
""",
)
_YGO = Vocabulary(
    title="Yu-Gi-Oh!",
    places=_places(
        (*MONSTER_ZONES, *SPELL_ZONES, "field", *YGO_PILES),
        gy="graveyard",
        grave="graveyard",
        banish="banished",
        banishment="banished",
        extra_deck="extra",
        main_deck="deck",
        emz1="m6",
        emz2="m7",
    ),
    discard_pile="graveyard",
    kinds={kind: kind for kind in ("monster", "spell", "trap", "equip", "field", "pendulum", "token")},
    positions={
        **{"attack": "attack", "defense": "defense", "set": "set", "face-up": "face-up"},
        **{"defence": "defense", "atk": "attack", "def": "defense", "face-down": "set", "facedown": "set"},
    },
    stats={"power": "atk", "atk": "atk", "def": "def"},
    card_damage=False,
    steps=(
        *("summon", "activate", "set", "tribute", "detach", "banish", "return", "swap"),
        *("attach", "flip", "equip", "unpaid", "expire", "loop", "mechanic", "chain", "replayed"),
    ),
    abilities=(
        *("piercing", "attacks", "only", "equip", "negate", "cannot"),
        *("halve", "reflect", "share", "convert", "fix"),
    ),
    card_example="at=m1 atk=1800 def=1000",
    has_example="in defense",
    starter="""\
# Life Points where the log begins, if they are not 8000:
# life {first} 2300

# Each card has a short id, and may have its "Printed Name".
# The zones are m1 to m5, s1 to s5 and field, on the owner's side.
# Other places: hand deck extra graveyard banished
card striker "Your Attacker" owner={first} at=m1 atk=1800 def=1000
card blast "Your Spell" owner={first} at=hand kind=spell
card guard "Their Monster" owner={second} at=m1 atk=1400 def=1200
card wall "Their Other Monster" owner={second} at=m2 atk=300 def=500 position=defense
  # A card's standing abilities stand under it.
  protect self from battle

turn {first}
attack striker guard
# What the table decided about the action above. The audit holds it against the rules.
ruled guard destroyed by battle with striker

# What an effect does stands under it: damage, power, destroy, move, protect and more.
effect blast
  destroy wall
""",
)
VOCABULARIES = {"zx": _ZX, "ygo": _YGO}
