"""The causes that a log states. Each is stored beside its facts, so that it can be refereed again."""

from typing import Literal

from ledger.events.effects import AnyStep, Effect, Node
from ledger.events.words import AwaitedEvent, Ending, Figure, Phase, Seat, Timing


class Statement(Node, frozen=True, kw_only=True):
    line: int = 0


class Use(Statement, frozen=True, tag="use/1"):
    """A card's effect is activated and resolves: the one that was typed under this line, or else a printed one."""

    card: str
    # With `printed`, it is the printed effect as a judge has completed it.
    effect: Effect | None = None
    because: AwaitedEvent | None = None
    when: Timing = "declaration"
    player: Seat | None = None
    # The Summon or activation that it answers, and what was paid for that. No game mechanic comes in between.
    answers: tuple[AnyStep, ...] = ()
    # It applies without being activated, as what an earlier effect left to be done does.
    lingering: bool = False
    # As in EffectStarted.
    printed: Literal["effect", "trigger"] | None = None
    # The cards after `on`, `paying` and `choosing`.
    chosen: tuple[str, ...] = ()
    paying: tuple[str, ...] = ()
    choosing: tuple[str, ...] = ()
    # The damage that is distributed to each of the `chosen`.
    shares: tuple[tuple[str, Figure], ...] = ()
    # A form can say more than a line can. By name, the cards of each choice on resolution, where none is also an
    # answer; and by its place among them, whether each optional part is done.
    picks: tuple[tuple[str, tuple[str, ...]], ...] = ()
    optional: tuple[tuple[int, bool], ...] = ()
    # Which of its printed effects, and which of that one's bullets. 0 is only playing a card that stays on the field.
    number: int | None = None
    option: int | None = None
    # Ids for the tokens that it can make.
    tokens: tuple[str, ...] = ()
    # It is not checked that the effect could be activated: a judge allowed it, or an earlier release did not check.
    trusted: bool = False
    # Its line says when=declaration, so it is not moved to the later step that its text is for.
    at_declaration: bool = False


class Chain(Statement, frozen=True, tag="chain/1"):
    """Effects in the order of their activation."""

    links: tuple[Use, ...]
    when: Timing = "declaration"
    answers: tuple[AnyStep, ...] = ()
    # As in Use.
    at_declaration: bool = False


class Attack(Statement, frozen=True, tag="attack/1"):
    attacker: str
    target: str | None
    player: Seat | None = None
    effects: tuple[Use | Chain, ...] = ()
    # It was replayed, and did not go on against this target.
    replayed: bool = False
    # The log's next play is the same attack.
    repeated: bool = False


class Turn(Statement, frozen=True, tag="turn/1"):
    player: Seat
    number: int | None = None


class NewPhase(Statement, frozen=True, tag="phase/1"):
    phase: Phase


class NewGame(Statement, frozen=True, tag="game/1"):
    pass


class Result(Statement, frozen=True, tag="result/1"):
    winner: Seat | None
    how: Ending


AnyStatement = AnyStep | Use | Chain | Attack | Turn | NewPhase | NewGame | Result
