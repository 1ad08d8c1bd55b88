"""An effect, and the steps and abilities that have others inside them."""

from collections.abc import Iterable, Iterator
from typing import Literal

from ledger.events.effects import abilities as ab
from ledger.events.effects.conditions import Condition, Exists
from ledger.events.effects.selectors import ON_FIELD, THIS, Amount, Node, Player, Selector, both, terms
from ledger.events.effects.triggers import Trigger, UnknownTrigger
from ledger.events.effects.verbs import Step, Unknown, Verb
from ledger.events.words import Lasts, Value

# How a step follows the one before it:
#               needs that one to have worked    happens after it
#   "then"      yes                              yes
#   "if-done"   yes                              no
#   "after"     no                               yes
#   "also"      no                               no
# With "and", either all of the steps can be done, or none is. With "or-else", only the first that can be done is.
Joint = Literal["then", "if-done", "after", "also", "and", "or-else"]
Duration = Literal[Lasts, "your-next-turn", "opponents-next-turn"]


class Sequence(Step, frozen=True, tag="sequence"):
    """It has worked if its last step has. A step that was declined, or whose condition failed, has not."""

    steps: "tuple[AnyStep, ...]"
    joint: Joint = "also"


class If(Step, frozen=True, tag="if"):
    condition: Condition
    step: "AnyStep"
    otherwise: "AnyStep | None" = None


class May(Step, frozen=True, tag="may"):
    step: "AnyStep"
    player: Player = "you"


class Bullets(Step, frozen=True, tag="bullets"):
    """A player picks among those whose condition holds."""

    options: "tuple[Effect, ...]"
    least: Amount = 1
    most: Amount = 1
    player: Player = "you"
    # The pick is made as the effect is activated, so a bullet can have its own cost and targets.
    on_activation: bool = False


class Later(Step, frozen=True, tag="later"):
    """It is done when the trigger is first met, or each time that it is met for as long as this `lasts`."""

    trigger: Trigger
    step: "AnyStep"
    lasts: Duration | None = None


class Grant(Step, frozen=True, tag="grant"):
    ability: "AnyAbility"
    lasts: Duration = "turn"


class Rewrite(Step, frozen=True, tag="rewrite"):
    """The effect that this one answers does this instead."""

    step: "AnyStep"


class Lends(ab.Ability, frozen=True, tag="lends"):
    """These cards have these effects, as their own."""

    cards: Selector
    effects: "tuple[Effect, ...]"


class Awaits(ab.Ability, frozen=True, tag="awaits"):
    """What a `Later` leaves in play. Its cards are named by id, and are lost if they move."""

    later: Later


AnyStep = Verb | Sequence | If | May | Bullets | Later | Grant | Rewrite
AnyAbility = (
    ab.Boost
    | ab.CountsAs
    | ab.Protect
    | ab.Redirect
    | ab.Save
    | ab.DamageBonus
    | ab.DamageChange
    | ab.Pierce
    | ab.AttackWithDef
    | ab.Unaffected
    | ab.Negates
    | ab.Forbid
    | ab.Toll
    | ab.PlayableFromHand
    | ab.KnownAs
    | ab.OnlyOne
    | ab.EquipOnly
    | ab.ChargeLimit
    | ab.Range
    | ab.SelfDestruct
    | ab.UnknownAbility
    | Lends
    | Awaits
)


class Limit(Value, frozen=True):
    times: Amount = 1
    # "stay" is while its card is face-up on the field.
    per: Literal["turn", "two-turns", "chain", "battle", "stay", "duel"] = "turn"
    # It counts for all of a player's cards of this name, and for all of the card's effects that have this limit.
    by_name: bool = False
    shared: bool = False
    # An activation that is negated does not count.
    activations: bool = False


class Effect(Node, frozen=True, kw_only=True, tag="effect"):
    """A continuous effect has `abilities`, or does its `body` without a chain link when a trigger is met.

    "card" is what a Spell, Trap or Event does as it is itself played. A "procedure" says how its card is Summoned,
    and a "remark" is text with no bearing on an audit.
    """

    kind: Literal["continuous", "card", "ignition", "trigger", "quick", "procedure", "remark"]
    # As it is printed. Empty for an effect that was typed.
    text: str = ""
    # As a log counts it after `number=`.
    number: int | None = None
    # The bullet that was picked on activation, once the effect stands for that bullet alone.
    option: int | None = None
    speed: int = 1
    # Where its card must be: "field" (face-up), "set", "pendulum-zone", a pile, or "anywhere".
    # But when it is set off by its own card's move, it is used wherever that took the card.
    places: tuple[str, ...] = ("field",)
    # Any one of them allows it.
    triggers: tuple[Trigger, ...] = ()
    condition: Condition | None = None
    optional: bool = False
    # "When ... you can" must follow straight on its event.
    can_miss_timing: bool = False
    user: Player = "you"
    limits: tuple[Limit, ...] = ()
    costs: tuple[AnyStep, ...] = ()
    # For a procedure, these are its materials.
    targets: tuple[Selector, ...] = ()
    body: AnyStep | None = None
    # They apply for as long as its card is face-up on the field, whatever its kind.
    abilities: tuple[AnyAbility, ...] = ()

    @property
    def is_activated(self) -> bool:
        return self.kind in ("card", "ignition", "trigger", "quick")


def joined(first: AnyStep | None, joint: Joint, step: AnyStep) -> AnyStep:
    if first is None:
        return step
    if type(first) is Sequence and first.joint == joint and not first.name:
        return Sequence((*first.steps, step), joint)
    return Sequence((first, step), joint)


def unreadable(text: str) -> Effect:
    """For a text of which nothing is understood, not even whether it is activated."""
    return Effect(
        kind="quick",
        text=text,
        places=("anywhere",),
        triggers=(UnknownTrigger(),),
        body=Unknown(),
        abilities=(ab.UnknownAbility(("anything",), condition=Exists(both(THIS, ON_FIELD))),),
    )


def abilities_of(effects: Iterable[Effect]) -> tuple[AnyAbility, ...]:
    """Those that were understood. An event tells which of a card's abilities it means by its place among these."""
    return tuple(each for effect in effects for each in effect.abilities if type(each) is not ab.UnknownAbility)


def is_for_a_host(lends: Lends) -> bool:
    """Its card gives those effects as a material, and not from the field."""
    return any(getattr(each, "relation", "") in ("host-of", "made-from") for each in terms(lends.cards))


def in_turn(step: AnyStep | None) -> Iterator[AnyStep]:
    """The steps of a sequence, at any depth."""
    if isinstance(step, Sequence):
        for each in step.steps:
            yield from in_turn(each)
    elif step:
        yield step
