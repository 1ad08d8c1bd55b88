"""Restores a card's damage, modifiers and other state when a judge's correction returns it to the field."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import Lasts
from projections.model.board import Board
from projections.model.card import Card, figure_with
from projections.model.line_of_play import Numbered, in_force, replay
from projections.rules.zx.lethal_damage import is_lethal


def restored(entries: Sequence[ev.Entry], card: Card, left: int) -> Iterator[ev.AnyEvent]:
    """The events that make `card` as it would be now, had it not left at event `left`."""
    line = in_force(entries)
    before = [each for each in line if each[0] < left]
    board = replay(Board(), before)
    then = board.cards[card.id]
    turns = [number for number, entry in line if isinstance(entry.event, ev.TurnStarted)]

    def remaining(lasts: Lasts, began: int) -> Lasts | None:
        """How long something that began at that event lasts from now on."""
        passed = sum(turn > began for turn in turns)
        if lasts == "next-turn":
            return lasts if not passed else "turn" if passed == 1 else None
        return None if lasts == "battle" or (lasts == "turn" and passed) else lasts

    # The standing abilities are worked out afresh.
    changes = [m for m in then.modifiers if m.lasts == "standing" or remaining(m.lasts, m.modifier)]
    hits = _hits(before, then) if then.damage and remaining("turn", left) else []
    if then.is_zx and then.printed.power is not None:
        hits, changes = _survivable(then.printed.power, hits, changes)
    given: tuple[ev.ModifierStarted, ...] = ()
    for change in changes:
        if change.lasts != "standing":
            given += (change,)
            yield replace(change, result=figure_with(card.printed_figure(change.stat), change.stat, given) or 0)
    yield from hits
    if then.own_tags != card.own_tags:
        yield ev.TagsChanged(card.id, then.own_tags)
    if then.counters:
        yield ev.CountersChanged(card.id, then.counters)
    for negation in then.negations:
        if negation.terms.lasts != "standing" and (lasts := remaining(negation.terms.lasts, negation.event)):
            yield replace(negation.terms, lasts=lasts)
    for granted in board.granted:
        grant = granted.grant
        # One that lasts while its source is face-up is over if that has left since.
        is_over = granted.over or (grant.lasts == "source" and not _still_given(line, granted.event))
        if card.id in (granted.cards or ()) and not is_over and (lasts := remaining(grant.lasts, granted.event)):
            yield replace(grant, cards=(card.id,), lasts=lasts)


def _still_given(line: Sequence[Numbered], event: int) -> bool:
    return any(each.event == event and not each.over for each in replay(Board(), line).granted)


def _hits(line: Sequence[Numbered], card: Card) -> list[ev.Damaged]:
    """The damage that is on a card at the end of this play, earliest first."""
    hits: list[ev.Damaged] = []
    rest = card.damage
    for event in (entry.event for number, entry in reversed(line) if number > card.entered):
        if rest > 0 and isinstance(event, ev.Damaged) and event.card == card.id and event.amount:
            hits.insert(0, event)
            rest -= event.amount
    return [ev.Damaged(card.id, rest, rest, card.id), *hits] if rest > 0 else hits


def _survivable(
    printed: int, hits: list[ev.Damaged], changes: list[ev.ModifierStarted]
) -> tuple[list[ev.Damaged], list[ev.ModifierStarted]]:
    """Leaves out what would destroy the card again, since the judge has ruled that it survived."""

    def falls(hits: list[ev.Damaged]) -> bool:
        return is_lethal(sum(hit.amount for hit in hits), figure_with(printed, "power", tuple(changes)) or 0)

    while changes and falls([]):
        changes = changes[:-1]
    # The table may have given it more than was dealt.
    if hits and falls(hits):
        hits = [*hits[:-1], replace(hits[-1], amount=min(hits[-1].amount, hits[-1].dealt))]
    while hits and falls(hits):
        hits = hits[:-1]
    return [hit for hit in hits if hit.amount], changes
