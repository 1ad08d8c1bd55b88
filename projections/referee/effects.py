"""One effect, or a whole chain."""

from itertools import pairwise, takewhile

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import statements as st
from ledger.events.abilities import Who
from ledger.events.actions import negations_in
from ledger.events.printed_effects import as_printed
from ledger.events.sentences import resolving
from ledger.events.words import MONSTER_ZONES
from projections.model.card import Card
from projections.referee.scribe import Scribe
from projections.referee.steps import StepRunner
from projections.rules.ygo.chains import Skipped, does_nothing, stays_on_the_field
from projections.rules.ygo.costs import can_be_a_cost, is_stated_as_a_cost
from projections.rules.ygo.negation import would_be_negated


def resolve(scribe: Scribe, stated: st.Effect | st.Chain) -> None:
    """No Rule Effect or game mechanic is checked in the middle of an effect, or while a chain is being built."""
    activated = {
        card
        for step in stated.answers
        if isinstance(step, st.Move) and step.how == "activate"
        for card in step.who.cards
    }
    opposed = {step.card for step in negations_in(stated) if step.what == "activation" or step.card in activated}
    for step in stated.answers:
        if isinstance(step, st.Move) and opposed.intersection(step.who.cards):
            step = replace(step, waits=True)
        StepRunner(scribe, None, scribe.board.turn_player or 0).take(step)
    if isinstance(stated, st.Effect):
        Resolution(scribe, stated).resolve()
        if stated.answers and any(scribe.board.cards[card].waiting for card in opposed):
            # The negation failed, and the log need not have an effect line for that card.
            scribe.write(ev.ChainEnded())
        return
    if not stated.links:
        raise Mistake("the chain has no links", "Indent an 'effect CARD' line under it for each link")
    effects = [stated.links[0], *(_answering(scribe, *pair) for pair in pairwise(stated.links))]
    links = [Resolution(scribe, effect).activated(number) for number, effect in enumerate(effects, 1)]
    for link in reversed(links):
        link.resolve()
    scribe.line = stated.line
    scribe.write(ev.ChainEnded())


def _answering(scribe: Scribe, below: st.Effect, effect: st.Effect) -> st.Effect:
    """A printed negation that names no card is used on the link below it."""
    if effect.printed != "effect" or effect.chosen:
        return effect
    steps = (step for each in resolving(scribe.board.cards[effect.card].printed.sentences) or () for step in each.steps)
    negates = any(isinstance(step, st.Negate) and step.what in ("activation", "summon", "link") for step in steps)
    return replace(effect, chosen=(below.card,)) if negates else effect


def _printed(scribe: Scribe, effect: st.Effect, card: Card, player: int) -> st.Effect:
    """An Equip Spell that is played on a monster equips it. Its text says what it does from then on."""
    if card.printed.kind == "equip" and _is_played(card, effect):
        if len(effect.chosen) != 1:
            raise Mistake(f"{card.printed.name} needs one monster to equip", "Name it after 'on'")
        if scribe.board.cards[monster := effect.chosen[0]].zone in MONSTER_ZONES:
            steps = st.Target(Who((monster,)), line=effect.line), st.Equip(card.id, monster, line=effect.line)
            return replace(effect, printed=None, steps=steps)
    return as_printed(effect, card.printed, player)


class Resolution:
    def __init__(self, scribe: Scribe, effect: st.Effect) -> None:
        self.scribe, self.effect, self.card = scribe, effect, scribe.board.cards[effect.card]
        self.player = self.card.controller if effect.player is None else effect.player
        if effect.printed == "effect":
            # The card may have changed sides since it was declared.
            self.effect = effect = _printed(scribe, effect, self.card, self.player)
        self.steps, self.left = StepRunner(scribe, self.card, self.player), list(effect.steps)
        self.number: int | None = None

    def activated(self, number: int) -> "Resolution":
        scribe, effect, card = self.scribe, self.effect, self.card
        scribe.line = effect.line
        if effect.lingering:
            raise Mistake("an effect that is not activated is no link of a chain", "Write it before or after the chain")
        if played := _is_played(card, effect):
            self.steps.mover.activate(card)
        scribe.write(ev.Activated(card.id, self.player, number, effect.because, waits=played), stated=True)
        scribe.refresh()
        self.number = number
        self._pay(self._on_activation())
        return self

    def _on_activation(self) -> list[st.Step]:
        """Costs and targets: those that say so, and those that begin the effect."""
        first = list(takewhile(_can_come_on_activation, self.left))
        return [*first, *(step for step in self.left[len(first) :] if is_stated_as_a_cost(step))]

    def _pay(self, steps: list[st.Step]) -> None:
        self.left = [step for step in self.left if not any(step is paid for paid in steps)]
        for step in steps:
            self.steps.take(step)
        self.scribe.line = self.effect.line

    def resolve(self) -> None:
        scribe, effect, card = self.scribe, self.effect, self.card
        because = None if self.number else effect.because
        scribe.line = effect.line
        link = self.steps.selection.link = None if effect.lingering else scribe.judge.chains.link_of(card.id, because)
        why = does_nothing(scribe.board, link, card) if link else None
        if why:
            # What was paid for it stays paid. A card that was negated and destroyed has nothing left to pay with.
            self._pay([] if self.number else [step for step in self._on_activation() if self._can_be_paid(step)])
        else:
            why = self._begin(alone=link is None)
        if why:
            scribe.write(ev.LinkSkipped(card.id, why), stated=True)
            self._as_ruled()
        else:
            started = ev.EffectStarted(card.id, self.player, self.number, because, effect.lingering)
            scribe.write(replace(started, printed=effect.printed, chosen=effect.chosen), stated=True)
            self.steps.selection.check_targets()
            for step in self.left:
                self.steps.take(step)
            scribe.line = effect.line
            self.steps.finish()
            self._as_ruled()
            scribe.write(ev.EffectEnded())
        scribe.look_at_life()
        scribe.settle()

    def _begin(self, *, alone: bool) -> Skipped | None:
        """Plays the card and pays its costs. A printed effect outside a chain can then turn out to be negated."""
        effect, card = self.effect, self.card
        printed = alone and effect.printed == "effect"
        if printed and stays_on_the_field(card) and _is_played(card, effect):
            self.steps.mover.activate(card)
            self.scribe.refresh()
        # Only a monster escapes a continuous negation by leaving the field as its cost.
        on_the_field = not card.is_monster and (card.on_field or _is_played(card, effect))
        silenced = card.negated_for_a_time or (on_the_field and would_be_negated(self.scribe.board, card))
        self._pay([step for step in self.left if step.order == "cost"])
        return "effect" if printed and not effect.lingering and (silenced or card.negated) else None

    def _can_be_paid(self, step: st.Step) -> bool:
        cards = self.steps.outlook.select(step.who) if isinstance(step, st.Move | st.Destroy) else ()
        link = self.steps.selection.link
        return not isinstance(step, st.Target) and all(link and card.entered <= link.event for card in cards)

    def _as_ruled(self) -> None:
        """The table's word on damage is about the whole chain, which ends with link 1."""
        if self.scribe.board.battle is None and self.number in (None, 1):
            self.scribe.deal_as_ruled(self.card.id, battle=False)


def _is_played(card: Card, effect: st.Effect) -> bool:
    """A Spell or Trap Card is put face-up on the field, unless it is given up from the hand as its own cost."""
    if card.is_monster or not (card.zone == "hand" or (card.on_field and card.face_down)):
        return False
    moves = (step for step in effect.steps if isinstance(step, st.Move) and can_be_a_cost(step))
    return card.on_field or not any(card.id in step.who.cards or "self" in step.who.words for step in moves)


def _can_come_on_activation(step: st.Step) -> bool:
    return can_be_a_cost(step) or (isinstance(step, st.Target) and step.order is None)
