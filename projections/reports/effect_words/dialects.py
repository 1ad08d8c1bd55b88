"""The words in which the games differ."""

from collections.abc import Mapping

from msgspec import Struct

from ledger.events import effects as fx
from projections.reports.effect_words import terms


class Dialect(Struct, frozen=True, kw_only=True):
    # What `number=` counts, and the name of each kind.
    effect: str
    kinds: Mapping[str, str]
    has_chains: bool
    # Where an effect can be used, and the places that have their own names.
    where: Mapping[str, str]
    places: Mapping[str, str] = {}
    # Where a card is when it is in play, and where used cards go.
    field: str
    discard_pile: str
    fighter: str
    material: str
    life: str
    # The verbs, and the names of figures and moments, that are not as in Yu-Gi-Oh!
    words: Mapping[str, str] = {}
    # Unless it is empty, what a card does that comes into play in any way.
    enters: str = ""
    bearings: Mapping[fx.Bearing, str]
    occasions: Mapping[str, str] = {}


YGO = Dialect(
    effect="Effect",
    kinds={"continuous": "Continuous", "card": "the card's activation", "ignition": "Ignition Effect"}
    | {"trigger": "Trigger Effect", "quick": "Quick Effect", "procedure": "How it is Summoned"},
    has_chains=True,
    where={"field": "face-up on the field", "set": "Set on the field", "banished": "banished"},
    field="the field",
    discard_pile="the Graveyard",
    fighter="monster",
    material="material",
    life="LP",
    bearings=terms.BEARINGS,
)
ZX = Dialect(
    effect="Ability",
    kinds={"continuous": "continuous", "card": "the Event's effect", "trigger": "automatic"}
    | {"ignition": "activated", "quick": "activated", "procedure": "How it is played"},
    has_chains=False,
    where={"field": "on a square", "material": "as Force"},
    places={"field": "square", "material": "Force", "removed": "Remove Zone", "marked-square": "marked square"},
    field="a square",
    discard_pile="Trash",
    fighter="Z/X",
    material="Force",
    life="Life",
    words={"inflict": "deal", "activate": "play", "target": "choose", "Summoned": "brought in", "materials": "Force"}
    | {"Attribute": "colour", "that has {} as material": "that has {} as Force"}
    | {"nothing": "something that is not audited", "used as material": "made Force"}
    | {terms.TIMINGS["end"]: "at the end of the battle", "changes its position": "has just been turned"},
    enters="enters",
    bearings={
        **terms.BEARINGS,
        "figures": "Power",
        "traits": "a card's name, colour or tribe",
        "levels": "a card's cost",
        "piles": "what is in a pile",
        "arrival": "which cards are on the squares",
        "activation": "what may be played or chosen",
        "summoning": "what may enter",
    },
    occasions={"summon": "a card's entry"},
)
DIALECTS = {"ygo": YGO, "zx": ZX}
