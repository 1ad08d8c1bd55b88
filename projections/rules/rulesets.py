"""Rule sets are data: a game, and a bundle of options that a match can also set one by one."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ledger.errors import NotFound

Game = Literal["zx", "ygo"]

# Each option's values, with what each means.
OPTIONS: dict[str, dict[str, dict[str, str]]] = {
    "zx": {
        "full-charge": {
            "choose": "a card enters a full Charge, and the player picks what goes to Trash",
            "trash": "a card bound for a full Charge goes to Trash",
        },
    },
    "ygo": {
        "zero-battle": {
            "neither": "0 ATK against 0 ATK destroys neither",
            "both": "0 ATK against 0 ATK destroys both",
        },
        "field-spells": {
            "each": "each player can have a face-up Field Spell",
            "shared": "a new face-up Field Spell destroys the one already on the field",
        },
        "field-replace": {
            "send": "replacing your own Field Spell sends it to the Graveyard",
            "destroy": "replacing your own Field Spell destroys it",
        },
        "loop": {
            "destroy": "the cause of an infinite loop is destroyed",
            "send": "the cause of an infinite loop is sent to the Graveyard (Policy 2.1)",
        },
        "full-return": {
            "send": "a briefly banished monster with no zone to return to is placed in the Graveyard",
            "destroy": "a briefly banished monster with no zone to return to is destroyed",
        },
    },
}


class RuleSet(Struct, frozen=True):
    name: str
    game: Game
    options: dict[str, str]

    @property
    def starting_life(self) -> int:
        return 4 if self.game == "zx" else 8000


_YGO = {
    "zero-battle": "neither",
    "field-spells": "each",
    "field-replace": "send",
    "loop": "destroy",
    "full-return": "send",
}
_YGO_2010 = {
    "zero-battle": "both",
    "field-spells": "shared",
    "field-replace": "destroy",
    "full-return": "destroy",
}

RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet("zx", "zx", {"full-charge": "choose"}),
        RuleSet("zx-2012", "zx", {"full-charge": "trash"}),
        RuleSet("ygo", "ygo", _YGO),
        RuleSet("ygo-2010", "ygo", _YGO | _YGO_2010),
    )
}


def rule_set(name: str, options: Iterable[tuple[str, str]] = ()) -> RuleSet:
    if name not in RULE_SETS:
        raise NotFound(f"there is no rule set {name!r}. The rule sets are {', '.join(RULE_SETS)}")
    rules = RULE_SETS[name]
    known = OPTIONS[rules.game]
    chosen = dict(options)
    for option, value in chosen.items():
        if option not in known:
            raise NotFound(f"{name} has no option {option!r}. Its options are {', '.join(known)}")
        if value not in known[option]:
            raise NotFound(f"{option} cannot be {value!r}. It can be {' or '.join(known[option])}")
    return RuleSet(name, rules.game, rules.options | chosen) if chosen else rules
