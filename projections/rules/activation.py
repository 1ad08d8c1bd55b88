"""What both games ask of an effect that is used: that it has a use left, and that its cost can be paid."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.events import effects as fx
from ledger.events.effects import Effect
from projections.model.card import Card
from projections.model.verdicts import Objection
from projections.rules.bans import banned_as_a_cost
from projections.rules.destination import destination
from projections.rules.game import RuleSet
from projections.rules.outlook import Outlook, Truth


class ActivatedEffect(Struct, frozen=True):
    """An effect that has been activated, with its card as it was then."""

    event: int
    card: Card
    player: int
    # None for one that the log does not tell.
    effect: Effect | None
    # The card itself was activated, and not only an effect of it.
    as_a_card: bool
    # The event that began its chain.
    chain: int
    targets: tuple[str, ...] = ()


class ObjectionFromText(Objection, frozen=True):
    """It rests on sentences of the card that stand apart from the effect."""

    texts: tuple[str, ...]


class UsedUp(ObjectionFromText, frozen=True):
    """The effect has no use left."""


def used_up(
    outlook: Outlook, rules: RuleSet, effect: Effect, earlier: Sequence[ActivatedEffect], chain: int
) -> Objection | None:
    board, card = outlook.board, outlook.source
    assert card
    battle = board.battle.event if board.battle else board.number + 1
    began = {"turn": board.turn_began, "two-turns": board.last_turn_began, "chain": chain, "battle": battle}
    for limit in effect.limits:
        since = max(began.get(limit.per, 0), 0 if limit.by_name else card.face_up_since)
        uses = [
            each
            for each in earlier
            if each.effect and each.event >= since and each.player == outlook.player
            if (each.card.printed.name == card.printed.name if limit.by_name else each.card.id == card.id)
            if (limit in each.effect.limits if limit.shared else each.effect.number == effect.number)
        ]
        if (times := outlook.number(limit.times)) is not None and len(uses) >= times:
            why = f"it had been used at event {uses[-1].event}"
            return UsedUp(rules.game.cites.limit, why, _sentences_of(limit, card))
    return None


def _sentences_of(limit: fx.Limit, card: Card) -> tuple[str, ...]:
    """A limit for all cards of a name has a sentence of its own, which gives that name."""
    quoted = f'"{card.printed.name}"'
    return tuple(each.text for each in card.effects if limit.by_name and each.kind == "remark" and quoted in each.text)


def can_be_paid(outlook: Outlook, rules: RuleSet, cost: fx.AnyStep) -> Truth:
    """A card that would end up elsewhere cannot be sent to the Graveyard as a cost."""
    board = outlook.board
    if isinstance(cost, fx.ChangeLife):
        amount = outlook.number(cost.amount)
        return None if amount is None else amount <= board.life[outlook.player]
    if isinstance(cost, fx.ChangeCounters) and cost.how == "remove":
        amount, holders = outlook.number(cost.amount), getattr(cost.cards, "among", cost.cards)
        there = sum(card.counters for card in (*outlook.select(holders), *outlook.undecided(holders)))
        return None if amount is None else amount <= there
    if isinstance(cost, fx.ChangePosition) and cost.position == "sleep":
        return all(card.position != "sleep" for card in outlook.select(cost.cards))
    if not isinstance(cost, fx.Move):
        return True
    for card in outlook.select(cost.cards):
        if banned_as_a_cost(board, card, cost.how, outlook.player, outlook.source):
            return False
        # A monster that has lost its battle is no longer there to be given up for another card.
        if card.marked and card is not outlook.source:
            return False
        if cost.how == "send" and destination(board, rules, card, "graveyard").to != "graveyard":
            return False
    return fx.THIS not in fx.terms(cost.cards) or outlook.holds(fx.Exists(cost.cards))
