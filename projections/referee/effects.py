"""One effect, or a whole chain."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import negations_in
from projections.model.card import Card
from projections.referee.printed import candidates
from projections.referee.scribe import Scribe
from projections.referee.steps import StepRunner
from projections.rules.ygo.chains import Skipped, does_nothing, stays_on_the_field
from projections.rules.ygo.costs import can_be_a_cost
from projections.rules.ygo.negation import would_be_negated

_NOTHING = fx.Effect(kind="card")


def resolve(scribe: Scribe, stated: st.Use | st.Chain) -> None:
    """No Rule Effect or game mechanic is checked in the middle of an effect, or while a chain is being built."""
    plays = [step for step in stated.answers if isinstance(step, fx.Move | fx.ChangePosition)]
    activated = {card for step in plays if getattr(step, "how", "") == "activate" for card in fx.ids_in(step.cards)}
    negations = negations_in(stated, lambda card: scribe.board.cards[card].printed)
    opposed = {card for card, what in negations if what == "activation" or card in activated}
    for step in stated.answers:
        if isinstance(step, fx.Move) and opposed.intersection(fx.ids_in(step.cards)):
            step = replace(step, waits=True)
        StepRunner(scribe, None, scribe.board.turn_player or 0).take(step)
    answered = fx.ids_in(plays[0].cards) if plays else ()
    if isinstance(stated, st.Use):
        Resolution(scribe, stated, answered).resolve()
        if stated.answers and any(scribe.board.cards[card].waiting for card in opposed):
            # The negation failed, and the log need not have an effect line for that card.
            scribe.write(ev.ChainEnded())
        return
    if not stated.links:
        raise Mistake("the chain has no links", "Indent an 'effect CARD' line under it for each link")
    links: list[Resolution] = []
    for number, use in enumerate(stated.links, 1):
        links.append(Resolution(scribe, use, answered, links[-1].card if links else None).activated(number))
    for link in reversed(links):
        link.resolve()
    scribe.line = stated.line
    scribe.write(ev.ChainEnded())


class Resolution:
    def __init__(self, scribe: Scribe, use: st.Use, answered: tuple[str, ...] = (), below: Card | None = None) -> None:
        """`answered` are the cards whose Summon or activation it stands under, and `below` has the link before it."""
        self.scribe, self.use, self.card = scribe, use, scribe.board.cards[use.card]
        self.player = self.card.controller if use.player is None else use.player
        scribe.line = use.line
        self.is_printed = use.printed == "effect"
        meant = candidates(self.card, use) if self.is_printed else [use.effect or _NOTHING]
        self.effect = meant[0] if len(meant) == 1 else _NOTHING
        # The text of whatever the line could mean, if that is not one effect.
        self.unclear = [each.text for each in meant or self.card.printed.effects] if len(meant) != 1 else []
        self.steps = StepRunner(scribe, self.card, self.player, self.effect, use.chosen)
        self.steps.outlook.names.update(self._set_off_by(answered, below))
        self.number: int | None = None

    def _set_off_by(self, answered: tuple[str, ...], below: Card | None) -> dict[str, tuple[str, ...]]:
        """The cards that the effect calls "that card". A line that picks nothing else may name them."""
        effect, battle = self.effect, self.scribe.board.battle
        if self.use.chosen and not any(fx.find(fx.Choice, effect)):
            return {fx.THAT: self.use.chosen}
        if below and any(fx.find(fx.Activation | fx.Negate, (effect.triggers, effect.body))):
            return {fx.THAT: (below.id,)}
        for trigger in effect.triggers:
            if isinstance(trigger, fx.AttackMade) and battle:
                pair = (battle.attacker,), (battle.target,) if battle.target else ()
                return dict(zip((fx.THAT, fx.CAUSE), pair[::-1] if trigger.about_the_target else pair, strict=True))
        return {fx.THAT: answered} if answered else {}

    def activated(self, number: int) -> "Resolution":
        scribe, use, card = self.scribe, self.use, self.card
        if use.lingering:
            raise Mistake("an effect that is not activated is no link of a chain", "Write it before or after the chain")
        if played := self._is_played():
            self.steps.mover.activate(card)
        scribe.write(ev.Activated(card.id, self.player, number, use.because, waits=played), stated=True)
        scribe.refresh()
        self.number = number
        self._pay(self.effect.costs)
        self._take([*map(fx.Target, self.effect.targets), *self._unstated_costs()])
        return self

    def _unstated_costs(self) -> list[fx.AnyStep]:
        """A log need not say which of its steps are costs and targets: they are those that begin the effect."""
        if self.is_printed and self.effect.text:
            return []
        return [step for step in takewhile(_can_come_on_activation, _opening(self.effect.body)) if step]

    def _pay(self, costs: tuple[fx.AnyStep, ...] | list[fx.AnyStep]) -> None:
        self.steps.paying = True
        self._take(costs)
        self.steps.paying = False

    def _take(self, steps: tuple[fx.AnyStep, ...] | list[fx.AnyStep]) -> None:
        for step in steps:
            self.steps.take(step)
            self.steps.taken.append(step)
        self.scribe.line = self.use.line

    def resolve(self) -> None:
        scribe, use, card, effect = self.scribe, self.use, self.card, self.effect
        because = None if self.number else use.because
        scribe.line = use.line
        link = self.steps.selection.link = None if use.lingering else scribe.judge.chains.link_of(card.id, because)
        why = does_nothing(scribe.board, link, card) if link else None
        if why and not self.number:
            # What was paid for it stays paid. A card that was negated and destroyed has nothing left to pay with.
            self._pay([step for step in (*effect.costs, *self._unstated_costs()) if self._can_be_paid(step)])
        elif not why:
            why = self._begin(alone=link is None)
        if why:
            scribe.write(ev.LinkSkipped(card.id, why, self._unread()), stated=True)
            self._as_ruled()
        else:
            started = ev.EffectStarted(card.id, self.player, self.number, because, use.lingering, use.printed)
            scribe.write(replace(started, chosen=use.chosen, number=effect.number), stated=True)
            self._play()
            self._as_ruled()
            scribe.write(ev.EffectEnded(self._unread()))
        scribe.look_at_life()
        scribe.settle()

    def _play(self) -> None:
        effect, steps = self.effect, self.steps
        steps.selection.check_targets()
        if not self.number:
            self._pay(effect.costs)
            self._take([*map(fx.Target, effect.targets)])
        if effect.body:
            steps.take(effect.body)
        self.scribe.line = self.use.line
        steps.negator.finish()

    def _unread(self) -> tuple[str, ...]:
        unplayed = self.steps.is_unsure and (self.effect.text or "Its effect, as a card file gives it")
        return (unplayed,) if unplayed else tuple(self.unclear)

    def _begin(self, *, alone: bool) -> Skipped | None:
        """Plays the card and pays its costs. A printed effect outside a chain can then turn out to be negated."""
        card, printed = self.card, alone and self.is_printed
        if printed and stays_on_the_field(card) and card.printed.kind != "equip" and self._is_played():
            self.steps.mover.activate(card)
            self.scribe.refresh()
        # Only a monster escapes a continuous negation by leaving the field as its cost.
        on_the_field = not card.is_monster and (card.on_field or self._is_played())
        silenced = card.negated_for_a_time or (on_the_field and would_be_negated(self.scribe.board, card))
        # A card that is destroyed as a cost needs the effect to have begun, which says whose cost it is.
        self._pay([step for step in self.effect.costs if not any(fx.find(fx.Destroy, step))])
        equips = card.printed.kind == "equip" and self.effect.kind == "card"
        return "effect" if printed and not (self.use.lingering or equips) and (silenced or card.negated) else None

    def _can_be_paid(self, step: fx.AnyStep) -> bool:
        cards = self.steps.outlook.select(step.cards) if isinstance(step, fx.Move | fx.Destroy) else ()
        link = self.steps.selection.link
        return not isinstance(step, fx.Target) and all(link and card.entered <= link.event for card in cards)

    def _as_ruled(self) -> None:
        """The table's word on damage is about the whole chain, which ends with link 1."""
        if self.scribe.board.battle is None and self.number in (None, 1):
            self.scribe.deal_as_ruled(self.card.id, battle=False)

    def _is_played(self) -> bool:
        """A Spell or Trap Card is put face-up on the field, unless it is given up from the hand as its own cost."""
        card = self.card
        if card.is_monster or not (card.zone == "hand" or (card.on_field and card.face_down)):
            return False
        costs = (*self.effect.costs, *filter(can_be_a_cost, fx.in_turn(self.effect.body)))
        given = (step.cards for step in costs if isinstance(step, fx.Move))
        return card.on_field or not any(card.id in fx.ids_in(cards) or fx.THIS in fx.terms(cards) for cards in given)


def _opening(step: fx.AnyStep | None) -> Iterator[fx.AnyStep | None]:
    """Its steps in order, with None where a "then" comes."""
    if not isinstance(step, fx.Sequence):
        yield step
        return
    for at, each in enumerate(step.steps):
        yield from _opening(None if at and step.joint != "also" else each)


def _can_come_on_activation(step: fx.AnyStep | None) -> bool:
    step = step.step if isinstance(step, fx.If) else step
    return step is not None and (can_be_a_cost(step) or isinstance(step, fx.Target))
