"""The words that a judge can type for cards, states and numbers, each with what it stands for."""

from typing import get_args

from ledger.events import effects as fx
from ledger.events.words import Kind, Position

KEYWORDS: dict[str, fx.Selector] = {
    "all": fx.ANY,
    "self": fx.THIS,
    "other": fx.Not(fx.THIS),
    "own": fx.OWN,
    "enemy": fx.ENEMY,
    "adjacent": fx.Related("adjacent-to", fx.THIS),
    "owned": fx.Side("you", owner=True),
    "equipped": fx.EQUIPPED,
    "equipping": fx.AnyOf((fx.Related("equipped-to", fx.THIS), fx.Related("material-of", fx.THIS))),
    "armed": fx.Related("equipped-with", fx.ANY),
    "namesake": fx.Shares("name", fx.THIS),
    # These two rank the cards that the other words describe.
    "strongest": fx.Extreme(fx.ANY),
    "weakest": fx.Extreme(fx.ANY, lowest=True),
    **{word: fx.Status(word) for word in get_args(fx.State)},
    **{word: fx.In(word) for word in ("normal-square", "player-square", "monster-zone", "spell-zone", "field-zone")},
}
# With these, they are all the words that are no tags. A `card` line may give a kind such as Pendulum as a tag.
OWN_WORDS = KEYWORDS | {kind: fx.either(fx.OfKind(kind), fx.Tagged(kind)) for kind in get_args(Kind)}
OWN_WORDS |= {"monster": fx.MONSTER} | {position: fx.InPosition(position) for position in get_args(Position)}

STATES: dict[str, fx.Condition] = {
    "life-ahead": fx.Between(fx.Life("you"), fx.Sum((fx.Life("opponent"), 1))),
    "life-behind": fx.Between(fx.Life("opponent"), fx.Sum((fx.Life("you"), 1))),
    "own-turn": fx.TurnOf("you"),
    "enemy-turn": fx.TurnOf("opponent"),
    "battle-phase": fx.During("battle"),
    "damage-step": fx.During("damage-step"),
    "damage-calculation": fx.During("damage-calculation"),
}
LIVES: dict[str, fx.Amount] = {
    "life-gap": fx.Gap(fx.Life("you"), fx.Life("opponent")),
    "enemy-life": fx.Life("opponent"),
    "life": fx.Life("you"),
}
COUNTED: dict[str, fx.Trait | None] = {"cards": None, "names": "name", "types": "type", "attributes": "attribute"}
