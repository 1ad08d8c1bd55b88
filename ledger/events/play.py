"""Turns, battles, effects, life, and the moments at which the rules look at the board."""

from typing import Literal

from ledger.events.words import AwaitedEvent, Event, Figure, Mechanic, Seat, Timing


class TurnStarted(Event, frozen=True, tag="turn-started/1"):
    player: Seat
    number: Figure


class PhaseStarted(Event, frozen=True, tag="phase-started/1"):
    phase: Literal["draw", "standby", "main-1", "battle", "main-2", "end"]


class AttackDeclared(Event, frozen=True, tag="attack-declared/1"):
    attacker: str
    # None is an attack on the player.
    target: str | None = None


class AttackStopped(Event, frozen=True, tag="attack-stopped/1"):
    why: Literal["negated", "cannot-attack", "replay"]


class AttackRedirected(Event, frozen=True, tag="attack-redirected/1"):
    """An effect makes the attack go on against another monster, or with None directly."""

    target: str | None


class BattleStep(Event, frozen=True, tag="battle-step/1"):
    """At "calculation" the battle is decided on the board as it then is. That is Z/X's Damage Step."""

    step: Timing


class Marked(Event, frozen=True, tag="marked/1"):
    """It lost the battle, and leaves at the end of the Damage Step if it is still there."""

    card: str


class BattleEnded(Event, frozen=True, tag="battle-ended/1"):
    # The passcodes of the cards that an engine flashed just before.
    shown: tuple[Figure, ...] = ()


class Activated(Event, frozen=True, tag="activated/1"):
    """A card or its effect is activated. A manual simulator has no link numbers."""

    card: str
    player: Seat
    link: int | None = None
    because: AwaitedEvent | None = None
    # The card was put face-up for this, and its standing abilities wait until its link resolves.
    waits: bool = False
    # Which of the card's printed effects it is, and which of its bullets if that is picked on activation.
    number: int | None = None
    option: int | None = None


class ActivationRefused(Event, frozen=True, tag="activation-refused/1"):
    """The log has a printed effect here that could not be activated. Nothing of it is played."""

    card: str


class Targeted(Event, frozen=True, tag="targeted/1"):
    cards: tuple[str, ...]
    player: Seat | None = None


class LinkNegated(Event, frozen=True, tag="link-negated/1"):
    link: int
    what: Literal["activation", "effect"]
    # A log names the card, as it need not number its links.
    card: str | None = None


class LinkSkipped(Event, frozen=True, tag="link-skipped/1"):
    """A link's turn to resolve comes, and it does nothing: it is negated, or its card had to stay on the field."""

    card: str
    why: Literal["activation", "effect", "absent"]
    # As in EffectEnded.
    unread: tuple[str, ...] = ()


class EffectStarted(Event, frozen=True, tag="effect-started/1"):
    """An effect or chain link begins to resolve. `because` is the trigger that the table allowed."""

    card: str
    player: Seat
    link: int | None = None
    because: AwaitedEvent | None = None
    lingering: bool = False
    # Its steps were read from the card's text; or the table allowed the card's printed trigger.
    printed: Literal["effect", "trigger"] | None = None
    # The targets or choices that the log names for it.
    chosen: tuple[str, ...] = ()
    # Which of the card's printed effects it is, and which of its bullets if that is picked on activation.
    number: int | None = None
    option: int | None = None


class EffectWentOn(Event, frozen=True, tag="effect-went-on/1"):
    """The "then" of a card's text: what follows happens after what came before."""


class EffectEnded(Event, frozen=True, tag="effect-ended/1"):
    # The text of what could not be played, and could have changed the board.
    unread: tuple[str, ...] = ()
    # What the log could add, so that it can be played.
    hint: str = ""


class ChainEnded(Event, frozen=True, tag="chain-ended/1"):
    pass


class DestroyAttempted(Event, frozen=True, tag="destroy-attempted/1"):
    """The resolving effect says to destroy these cards, all at once."""

    cards: tuple[str, ...]
    to: str | None = None
    from_deck: bool = False
    as_cost: bool = False


class EffectMissed(Event, frozen=True, tag="effect-missed/1"):
    """A step of the resolving effect could not apply to this card."""

    card: str
    why: Literal["unaffected", "marked", "absent", "left", "forbidden", "changed", "face-down"]


class MechanicInvoked(Event, frozen=True, tag="mechanic-invoked/1"):
    """A fact that the board cannot show, such as an unpaid maintenance cost."""

    card: str
    mechanic: Mechanic
    ruling: str = ""


class RuleCheck(Event, frozen=True, tag="rule-check/1"):
    """One round of Z/X Rule Effects, or of Yu-Gi-Oh! game mechanics."""

    round: int


class Chosen(Event, frozen=True, tag="chosen/1"):
    """A player's pick where the rules leave one. With `saves`, the use of an optional substitution."""

    cards: tuple[str, ...]
    saves: str | None = None


class AbilityUsed(Event, frozen=True, tag="ability-used/1"):
    """A protection, substitution or damage shield applied to `card`, or to a player if that is None."""

    card: str | None
    source: str
    # Which of the source's abilities; below 0, which of this turn's granted ones (-1 is the first).
    ability: int


class ProtectionShown(Event, frozen=True, tag="protection-shown/1"):
    """An engine showed that this card's continuous effect applies to the battle about to be decided."""

    code: Figure
    name: str = ""


class LifeChanged(Event, frozen=True, tag="life-changed/1"):
    """`amount` is signed, and may take more than is left. For "set" it is the new total."""

    player: Seat
    amount: Figure
    why: Literal["set", "battle", "effect", "damage", "cost", "gain", "rule", "unknown"]
    # The hit before bonuses and prevention, where the source gives it.
    dealt: Figure | None = None
    # An effect dealt it to the other player.
    reflected: bool = False
