"""The causes that a log states. Each is stored beside its facts, so that it can be refereed again."""

from typing import Literal

from ledger.events.abilities import AnyAbility, Condition, Count, Who
from ledger.events.words import (
    AwaitedEvent,
    Ending,
    Figure,
    How,
    Lasts,
    Mechanic,
    Mode,
    Position,
    Seat,
    Stat,
    Timing,
    Value,
)


class Statement(Value, frozen=True, kw_only=True, tag_field="type"):
    line: int = 0
    condition: Condition | None = None
    # Of a step: it is paid on activation, or it happens after the steps above it and not together with them.
    order: Literal["cost", "then"] | None = None


class Move(Statement, frozen=True, tag="move/1"):
    who: Who
    # None leaves it to the rules: the first free zone, or where `how` always leads.
    to: str | None
    how: How = "move"
    position: Position | None = None
    # A change of control that names no side is a swap of its two cards.
    side: Seat | None = None
    host: str | None = None
    # Of an activation: the log goes on to answer it before it resolves.
    waits: bool = False


class ChangePosition(Statement, frozen=True, tag="position/1"):
    who: Who
    # None flips it face-up, in Defense Position if it is a monster.
    position: Position | None


class Equip(Statement, frozen=True, tag="equip/1"):
    card: str
    monster: str
    by_its_effect: bool = False


class Damage(Statement, frozen=True, tag="damage/1"):
    who: Who | None
    player: Seat | None = None
    amount: Figure = 0
    # The amount is then this card's Power or ATK.
    figure_of: Who | None = None
    # The amount is multiplied by this.
    times: Count | None = None
    # To both players, the turn player first.
    both: bool = False


class Modify(Statement, frozen=True, tag="modify/1"):
    who: Who
    stat: Stat
    amount: Figure
    mode: Mode = "add"
    lasts: Lasts = "turn"


class Destroy(Statement, frozen=True, tag="destroy/1"):
    who: Who
    to: str | None = None
    from_deck: bool = False
    as_cost: bool = False


class Grant(Statement, frozen=True, tag="grant/1"):
    ability: AnyAbility
    lasts: Lasts = "turn"


class ChangeLife(Statement, frozen=True, tag="life/1"):
    player: Seat
    amount: Figure
    why: Literal["set", "gain", "cost"]
    # The amount is then half of that player's life.
    half: bool = False


class Negate(Statement, frozen=True, tag="negate/1"):
    """A "link" is the one effect that the card has on the chain. "effects" can have `who`, and "attack" no card."""

    card: str
    what: Literal["effects", "summon", "activation", "link", "attack"]
    who: Who | None = None
    lasts: Lasts = "stay"
    into_graveyard: bool = False


class Retag(Statement, frozen=True, tag="retag/1"):
    card: str
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()


class SetCounters(Statement, frozen=True, tag="counters/1"):
    card: str
    total: Figure


class Target(Statement, frozen=True, tag="target/1"):
    who: Who


class Reveal(Statement, frozen=True, tag="reveal/1"):
    who: Who


class Invoke(Statement, frozen=True, tag="mechanic/1"):
    card: str
    mechanic: Mechanic
    ruling: str = ""


class Reload(Statement, frozen=True, tag="reload/1"):
    player: Seat
    life_card: str | None = None


Step = (
    Move
    | ChangePosition
    | Equip
    | Damage
    | Modify
    | Destroy
    | Grant
    | ChangeLife
    | Negate
    | Retag
    | SetCounters
    | Target
    | Reveal
    | Invoke
    | Reload
)


class Effect(Statement, frozen=True, tag="effect/1"):
    card: str
    steps: tuple[Step, ...] = ()
    because: AwaitedEvent | None = None
    when: Timing = "declaration"
    player: Seat | None = None
    # The Summon or activation that it answers, and what was paid for that. No game mechanic comes in between.
    answers: tuple[Step, ...] = ()
    # It applies without being activated, as what an earlier effect left to be done does.
    lingering: bool = False
    # As in EffectStarted.
    printed: Literal["effect", "trigger"] | None = None
    chosen: tuple[str, ...] = ()


class Chain(Statement, frozen=True, tag="chain/1"):
    """Effects in the order of their activation."""

    links: tuple[Effect, ...]
    when: Timing = "declaration"
    answers: tuple[Step, ...] = ()


class Attack(Statement, frozen=True, tag="attack/1"):
    attacker: str
    target: str | None
    player: Seat | None = None
    effects: tuple[Effect | Chain, ...] = ()
    # It was replayed, and did not go on against this target.
    replayed: bool = False
    # The log's next play is the same attack.
    repeated: bool = False


class Turn(Statement, frozen=True, tag="turn/1"):
    player: Seat
    number: int | None = None


class NewGame(Statement, frozen=True, tag="game/1"):
    pass


class Result(Statement, frozen=True, tag="result/1"):
    winner: Seat | None
    how: Ending


AnyStatement = Step | Effect | Chain | Attack | Turn | NewGame | Result
