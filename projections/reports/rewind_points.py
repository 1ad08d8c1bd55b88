"""Where a game can be taken back to: before or after a whole attack or chain, and never the middle of one."""

from collections.abc import Iterator, Sequence

from ledger import events as ev
from projections.formats.registry import format_of
from projections.model.related_events import action_of

_BREAKS = ev.GameStarted | ev.GameEnded | ev.TurnStarted | ev.PhaseStarted | ev.Annotation | ev.Corrected | ev.Rewound


def whole_action(match: ev.Match, event: int) -> range:
    """The events of the action that this one is in. A log states an attack or a chain at once; a replay, in pieces."""
    source = format_of(match.opened)
    plays = () if source.states_causes else _attacks_and_chains(match.entries, with_chains=source.has_engine)
    return next((play for play in plays if event in play), None) or action_of(match.entries, event)


def _attacks_and_chains(entries: Sequence[ev.Entry], *, with_chains: bool) -> Iterator[range]:
    """The events of each attack and chain.

    A chain during a battle is part of the attack. Only an engine records where a chain ends.
    """
    start, in_battle, in_chain = 0, False, False
    for number, entry in enumerate(entries, 1):
        event = entry.event
        if start and (isinstance(event, _BREAKS) or (isinstance(event, ev.AttackDeclared) and not in_chain)):
            yield range(start, number)
            start, in_battle, in_chain = 0, False, False
        if isinstance(event, ev.AttackDeclared):
            start, in_battle = start or number, True
        elif isinstance(event, ev.Activated) and with_chains:
            start, in_chain = start or _played_at(entries, number, event.card), True
        in_battle &= not isinstance(event, ev.BattleEnded)
        in_chain &= not isinstance(event, ev.ChainEnded)
        if start and not (in_battle or in_chain):
            yield range(start, number + 1)
            start = 0
    if start:
        yield range(start, len(entries) + 1)


def _played_at(entries: Sequence[ev.Entry], activation: int, card: str) -> int:
    """The event at which an activation began.

    A Spell or Trap is put down, or turned face-up, just before it is activated.
    """
    before = entries[activation - 2].event
    put_down = isinstance(before, ev.CardMoved) and before.card == card and before.how == "activate"
    turned = isinstance(before, ev.PositionChanged) and before.card == card and before.position == "face-up"
    return action_of(entries, activation - 1 if put_down or turned else activation).start
