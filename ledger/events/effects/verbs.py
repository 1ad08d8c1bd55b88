"""The steps that do something. One with a `name` can be referred to later: the cards that it reached, or its number."""

from typing import Literal

from msgspec import field

from ledger.events.effects.abilities import Bearing
from ledger.events.effects.selectors import Amount, Node, Player, Selector
from ledger.events.words import How, Mechanic, Phase, Position, Value, Way


class Step(Node, frozen=True, kw_only=True):
    name: str = ""
    # The effect makes this player do it, so no card is unaffected by it.
    actor: Player | None = None
    # Of the log, for a step that was typed.
    line: int = 0


class Move(Step, frozen=True, tag="move"):
    cards: Selector
    # None leaves it to the rules: the first free zone, or where `how` always leads.
    to: str | None
    how: How = "move"
    position: Position | None = None
    # A change of control that names no side is a swap of its two cards.
    side: Player | None = None
    host: Selector | None = None
    # Of an activation or a Summon: the log goes on to answer it before it resolves.
    waits: bool = False


class Stats(Value, frozen=True):
    """What a token has, or a Trap that becomes a monster."""

    tags: tuple[str, ...] = ()
    level: Amount | None = None
    atk: Amount = 0
    defense: Amount = field(default=0, name="def")


class Summon(Move, frozen=True, tag="summon"):
    to: str | None = None
    how: How = "summon"
    way: Way | None = None
    # The step that gives up its materials.
    materials: Move | None = None
    stats: Stats | None = None
    # "Ignoring its Summoning conditions".
    regardless: bool = False


class Destroy(Step, frozen=True, tag="destroy"):
    cards: Selector
    to: str | None = None
    from_deck: bool = False


class MakeToken(Step, frozen=True, tag="make-token"):
    token: str
    stats: Stats
    count: Amount = 1
    position: Position | None = None
    side: Player = "you"


class Draw(Step, frozen=True, tag="draw"):
    player: Player
    amount: Amount


class ChangePosition(Step, frozen=True, tag="change-position"):
    cards: Selector
    # None flips it face-up, in Defense Position if it is a monster. "other" is the battle position that it is not in.
    position: Position | Literal["other"] | None


class Equip(Step, frozen=True, tag="equip"):
    cards: Selector
    monster: Selector
    by_its_effect: bool = False


class Damage(Step, frozen=True, tag="damage"):
    cards: Selector | None
    player: Player | None = None
    amount: Amount = 0
    # The amount is shared out among the cards.
    shared: bool = False


class ChangeLife(Step, frozen=True, tag="change-life"):
    player: Player
    amount: Amount
    why: Literal["set", "gain", "cost", "lose"]


class Negate(Step, frozen=True, tag="negate"):
    """Something that is under way. A "link" is the one effect that a card has on the chain."""

    cards: Selector
    # Where it may answer either, "summon" and "activation" each stand for the one that it does answer.
    what: Literal["summon", "activation", "link", "attack"]


class Retag(Step, frozen=True, tag="retag"):
    cards: Selector
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()


class ChangeCounters(Step, frozen=True, tag="change-counters"):
    cards: Selector
    amount: Amount
    how: Literal["set", "place", "remove"] = "set"
    kind: str = ""
    # No more than this many can be on a card.
    most: int | None = None


class Target(Step, frozen=True, tag="target"):
    cards: Selector


class Choose(Step, frozen=True, tag="choose"):
    """It only picks cards, for the steps after it."""

    cards: Selector


class Reveal(Step, frozen=True, tag="reveal"):
    cards: Selector


class Decide(Step, frozen=True, tag="decide"):
    """Something that no card shows is settled."""

    by: Literal["coin", "die", "declaration", "payment"]


class ChangeAttack(Step, frozen=True, tag="change-attack"):
    """The attack goes on against this monster, or with None directly."""

    target: Selector | None


class EndPhase(Step, frozen=True, tag="end-phase"):
    phase: Phase


class Invoke(Step, frozen=True, tag="invoke"):
    """A game mechanic applies, for a reason that the board cannot show."""

    cards: Selector
    mechanic: Mechanic
    ruling: str = ""


class Reload(Step, frozen=True, tag="reload"):
    """A Z/X player with no deck left shuffles their Trash into it, and loses a life."""

    player: Player
    life_card: str | None = None


class Unknown(Step, frozen=True, tag="unknown"):
    """Words that were not understood, and how far they could reach. With no bearing, they change no verdict."""

    bears_on: tuple[Bearing, ...] = ("anything",)
    # The only cards that it could act on. None is any card.
    cards: Selector | None = None
    words: str = ""


Verb = (
    Move
    | Summon
    | Destroy
    | MakeToken
    | Draw
    | ChangePosition
    | Equip
    | Damage
    | ChangeLife
    | Negate
    | Retag
    | ChangeCounters
    | Target
    | Choose
    | Reveal
    | Decide
    | ChangeAttack
    | EndPhase
    | Invoke
    | Reload
    | Unknown
)
