"""What is so for as long as it applies: all the time for a continuous effect, or for a while if a step gives it."""

from typing import Literal

from ledger.events.effects.conditions import Condition
from ledger.events.effects.selectors import Amount, Gauge, Node, Player, Selector
from ledger.events.effects.triggers import Activation, Occasion
from ledger.events.words import Figure, Mode, Position, Threat

# What words that were not understood could change.
Bearing = Literal[
    # Of a card: its figures, Type or name, Level and counters, whether its effects work, and whether others' reach it.
    "figures",
    "traits",
    "levels",
    "counters",
    "negation",
    "immunity",
    # Which figures a battle uses, whether a card is destroyed, where it goes, and whether a choice can save it.
    "calculation",
    "battle",
    "effect-destruction",
    "destination",
    "substitution",
    # What is in a hand, and what is in a Graveyard, banished or a material.
    "hands",
    "piles",
    # Whether one more card has come to the field.
    "arrival",
    # A player's life.
    "battle-damage",
    "effect-damage",
    # Whether a card may be activated or targeted, be Summoned by an effect, or attack. Nothing checks the last kind.
    "activation",
    "summoning",
    "attacking",
    "permission",
    # These change the board itself, so anything may follow from them.
    "destruction",
    "removal",
    "copying",
    "life",
    "anything",
]
UPHEAVALS: frozenset[Bearing] = frozenset(("destruction", "removal", "copying", "life", "anything"))


class Ability(Node, frozen=True, kw_only=True):
    condition: Condition | None = None


class Boost(Ability, frozen=True, tag="boost"):
    """A step that gives this fixes the amount, and the cards, as it resolves."""

    cards: Selector
    stat: Gauge
    amount: Amount
    mode: Mode = "add"
    # It applies this many times over, each as a change of its own.
    times: Amount = 1


class CountsAs(Ability, frozen=True, tag="counts-as"):
    """These cards have a tag, as well as their own or in place of their Type, Attribute or "Effect"."""

    cards: Selector
    tag: str
    replaces: Literal["type", "attribute", "effect"] | None = None


# The tag of a Trap that is only a monster while it is in a Monster Zone.
NOT_A_TRAP = "no trap"


class Protect(Ability, frozen=True, tag="protect"):
    cards: Selector
    threats: tuple[Threat, ...]
    against: Selector | None = None
    non_targeting: bool = False
    # For each protected card, each turn.
    uses: int | None = None
    # Only against activated effects.
    activated: bool = False
    # Its uses are for all of its cards together.
    shared: bool = False


class Redirect(Ability, frozen=True, tag="redirect"):
    cards: Selector
    to: str
    position: Position | None = None
    # "leaving" is wherever it was bound. The others take only a card that is bound for the Graveyard or the Charge.
    when: Literal["always", "destroyed", "battle", "effect", "leaving"] = "always"
    by: Selector | None = None
    optional: bool = False


class Save(Ability, frozen=True, tag="save"):
    """A substitution: a price is paid, and the card is not destroyed."""

    cards: Selector
    threats: tuple[Threat, ...]
    price: Literal["destroy", "banish", "discard", "tribute", "detach", "pay", "send", "counter"]
    substitute: Selector | None = None
    # The life that is paid, or the counters that are removed from one of `substitute`.
    life: Figure = 0
    optional: bool = False
    uses: int | None = None
    # One price, and one choice, saves all the cards that it covers. Otherwise each card needs its own.
    for_all: bool = False
    # Only against battle with these cards, or their effects.
    against: Selector | None = None


class DamageBonus(Ability, frozen=True, tag="damage-bonus"):
    dealer: Selector
    amount: Figure


class DamageChange(Ability, frozen=True, tag="damage-change"):
    """Multiplies a hit within its bounds: by 0 to prevent it, by 2 to double it. Or it makes another `change`."""

    # None is damage to `player`.
    cards: Selector | None
    threats: tuple[Threat, ...]
    player: Literal["you", "opponent", "both"] = "you"
    times: int = 0
    least: Figure | None = None
    most: Figure | None = None
    uses: int | None = None
    # "share" is "both players take it" for damage to both, and otherwise "the other player takes it too".
    # "hurt" is about life that the player would gain, which becomes effect damage.
    change: Literal["share", "reflect", "as-effect", "gain", "halve", "fix", "hurt"] | None = None
    # What "fix" makes it.
    amount: Figure = 0
    # Only damage from a battle that one of these fights, and only damage that one of these deals.
    involving: Selector | None = None
    dealer: Selector | None = None


class Pierce(Ability, frozen=True, tag="pierce"):
    cards: Selector
    doubled: bool = False


class AttackWithDef(Ability, frozen=True, tag="attack-with-def"):
    pass


class Unaffected(Ability, frozen=True, tag="unaffected"):
    cards: Selector
    by: Selector
    # Only by activated effects.
    activated: bool = False


class Negates(Ability, frozen=True, tag="negates"):
    """The effects of these cards are negated."""

    cards: Selector
    # Instead, only those that lose a battle to one of these, and they stay negated in the Graveyard.
    beaten_by: Selector | None = None
    into_graveyard: bool = False
    # Only their activated effects, by where the card was as it was activated.
    activated: bool = False
    # Given by a step, it also reaches cards that come later. With "anywhere", it reaches links too.
    ongoing: bool = False
    # Only the links that fit one of these, as each resolves; and whether their card is then destroyed.
    links: tuple[Activation, ...] = ()
    destroys: bool = False


class Forbid(Ability, frozen=True, tag="forbid"):
    """That player cannot do this to these cards, or with them. "respond-to" is about their activations."""

    cards: Selector
    what: Literal[
        "banish", "tribute", "target", "activate", "respond-to", "special-summon", "attack-with", "attack", "reboot"
    ]
    player: Player = "both"
    # Only by using one of these.
    by: Selector | None = None
    # Only the activation of the card itself is forbidden, or only that of an effect.
    only: Literal["card", "effect"] | None = None


class Toll(Ability, frozen=True, tag="toll"):
    """That player pays life to activate one of these cards or its effect."""

    cards: Selector
    life: Figure
    player: Player = "both"


class PlayableFromHand(Ability, frozen=True, tag="playable-from-hand"):
    cards: Selector
    # Instead, they can be activated in the turn in which they were Set.
    as_soon_as_set: bool = False


class KnownAs(Ability, frozen=True, tag="known-as"):
    """The card has this name in place of its own; or it belongs to this archetype, or does not, whatever its name."""

    name: str
    what: Literal["name", "archetype", "outside"] = "name"
    # Each is "field" or a pile. Empty is always, whatever becomes of the card.
    zones: tuple[str, ...] = ()


class OnlyOne(Ability, frozen=True, tag="only-one"):
    # None is cards of this card's name.
    cards: Selector | None = None
    both_fields: bool = False


class EquipOnly(Ability, frozen=True, tag="equip-only"):
    cards: Selector


class ChargeLimit(Ability, frozen=True, tag="charge-limit"):
    amount: int
    enemy: bool = False


class Range(Ability, frozen=True, tag="range"):
    """A Z/X can attack this many squares away."""

    squares: int


class SelfDestruct(Ability, frozen=True, tag="self-destruct"):
    """It destroys its own card while its condition holds."""


class UnknownAbility(Ability, frozen=True, tag="unknown-ability"):
    """Words that were not understood, and how far they could reach. Without `condition` they do nothing."""

    bears_on: tuple[Bearing, ...]
    # The only cards that it could apply to, wherever they are. None is any card.
    cards: Selector | None = None
    after: Occasion | None = None
    words: str = ""
