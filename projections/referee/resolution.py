"""Activates and resolves one effect: its costs, its targets, and then its steps."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from projections.model.card import Card
from projections.referee.scribe import Scribe
from projections.referee.steps import StepRunner
from projections.rules.abilities import Active
from projections.rules.activation import ActivatedEffect
from projections.rules.outlook import Outlook
from projections.rules.questions import NAME_THE_CARDS, NAME_THE_SHARES, SPARE_CARD
from projections.rules.ygo.answers import negator_of
from projections.rules.ygo.chains import Link, Skipped, does_nothing
from projections.rules.ygo.costs import can_be_a_cost
from projections.rules.ygo.negation import would_be_negated


class Resolution:
    def __init__(
        self, scribe: Scribe, use: st.Use, effect: fx.Effect, outlook: Outlook, unsure: tuple[str, ...] = ()
    ) -> None:
        """`unsure` is the text that leaves open which effect is meant, or whether it could be activated."""
        self.scribe, self.use, self.effect, self.unsure = scribe, use, effect, unsure
        self.card, self.player, self.is_printed = scribe.board.cards[use.card], outlook.player, use.printed == "effect"
        self.steps = StepRunner(scribe, outlook, use, effect.body)
        self.number: int | None = None
        # The card as it was when its effect was activated.
        self.as_activated, self.activated_at = replace(self.card), len(scribe.entries)
        # A card that the line names, and that the effect had no use for.
        self.spare: Card | None = None

    def activated(self, number: int) -> "Resolution":
        scribe, use, card = self.scribe, self.use, self.card
        if use.lingering:
            raise Mistake("an effect that is not activated is no link of a chain", "Write it before or after the chain")
        if played := self._is_played():
            self._put_face_up()
        scribe.write(
            ev.Activated(card.id, self.player, number, use.because, played, self.effect.number, self.effect.option),
            stated=True,
        )
        scribe.refresh()
        self.number = number
        self._pay(self.effect.costs)
        self._take([*map(fx.Target, self.effect.targets), *self._unstated_costs(), *self._bans_on_answers()])
        return self

    def _put_face_up(self) -> None:
        self.steps.mover.activate(self.card)
        self.as_activated = replace(self.card)

    def _bans_on_answers(self) -> list[fx.AnyStep]:
        """A text can forbid an answer to its own activation, which must then be in force before it resolves."""

        def is_a_ban(step: fx.AnyStep) -> bool:
            return any(each.what == "respond-to" and each.cards == fx.THIS for each in fx.find(fx.Forbid, step))

        return list(filter(is_a_ban, fx.in_turn(self.effect.body)))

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
        why, negator = does_nothing(scribe.board, link, card) if link else None, None
        if why and not self.number:
            # What was paid for it stays paid. A card that was negated and destroyed has nothing left to pay with.
            self._pay([step for step in (*effect.costs, *self._unstated_costs()) if self._can_be_paid(step)])
        elif not why:
            why = self._begin(alone=link is None)
            negator = None if why or use.lingering else self._negator(link)
            why = "effect" if negator else why
        if why:
            scribe.write(ev.LinkSkipped(card.id, why, self._unread()), stated=True)
            if negator and negator.ability.destroys:
                destroys = fx.Effect(kind="continuous", body=fx.Destroy(fx.Ids((card.id,))))
                applied = st.Use(negator.source.id, lingering=True, printed="effect", line=use.line)
                Resolution(scribe, applied, destroys, negator.outlook.knowing({})).resolve()
            self._as_ruled()
        else:
            started = ev.EffectStarted(card.id, self.player, self.number, because, use.lingering, use.printed)
            scribe.write(
                replace(started, chosen=use.chosen or use.choosing, number=effect.number, option=effect.option),
                stated=True,
            )
            self._play()
            self._as_ruled()
            scribe.write(ev.EffectEnded(self._unread(), self._hint()))
        scribe.look_at_life()

    def _negator(self, link: Link | None) -> Active[fx.Negates] | None:
        board, effect = self.scribe.board, self.effect if self.effect.text else None
        aimed = (
            card
            for each in fx.find(fx.Choice, self.effect.targets)
            for card in self.steps.outlook.names.get(each.name, ())
        )
        targets = [board.cards[card] for card in (link.targets if link else aimed)]
        return negator_of(
            board, ActivatedEffect(0, self.as_activated, self.player, effect, self.effect.kind == "card", 0), targets
        )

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
        if self.is_printed and effect.text and not steps.picks.unseen:
            # Without targets, the cards after `on` are picks too.
            on_are_picks = not self.scribe.rules.game.has_chains and any(fx.find(fx.Choice, effect.body))
            picked = self.use.chosen if on_are_picks else ()
            self.spare = steps.picks.left_over(self.activated_at, (*self.use.choosing, *picked))

    def _unread(self) -> tuple[str, ...]:
        """The text that could not be played."""
        if self.steps.is_unsure or self.spare:
            return (self.effect.text or "Its effect, as a card file gives it",)
        return self.unsure

    def _hint(self) -> str:
        """What the log could add, so that the effect can be played."""
        if not self.steps.is_unsure:
            return SPARE_CARD if self.spare else ""
        picks = self.steps.picks
        # A delayed step still has a name in it if the effect that left it never learnt that name's cards.
        names = self.steps.outlook.names
        lacks_cards = self.use.lingering and any(each.name not in names for each in fx.find(fx.Ref, self.effect.body))
        if (picks.unnamed or (lacks_cards and self.scribe.rules.game.has_chains)) and not fx.is_unread(self.effect):
            return NAME_THE_CARDS
        return NAME_THE_SHARES if picks.unshared else ""

    def _begin(self, *, alone: bool) -> Skipped | None:
        """Plays the card and pays its costs. A printed effect outside a chain can then turn out to be negated."""
        card, printed = self.card, alone and self.is_printed
        if printed and not self.use.lingering and self.scribe.rules.game.has_damage_step and self._is_played():
            self._put_face_up()
            self.scribe.refresh()
        # Only a monster escapes a continuous negation by leaving the field as its cost.
        on_the_field = not card.is_monster and (card.on_field or self._is_played())
        silenced = card.negated_for_a_time or (on_the_field and would_be_negated(self.scribe.board, card))
        # A cost that destroys is paid once the effect has started, so that the destruction is credited to it.
        self._pay([step for step in self.effect.costs if not any(fx.find(fx.Destroy, step))])
        equips = card.printed.kind == "equip" and self.effect.kind == "card"
        return "effect" if printed and not (self.use.lingering or equips) and (silenced or card.negated) else None

    def _can_be_paid(self, step: fx.AnyStep) -> bool:
        cards = self.steps.outlook.select(step.cards) if isinstance(step, fx.Move | fx.Destroy) else ()
        link = self.steps.selection.link
        return not isinstance(step, fx.Target) and all(link and card.entered <= link.event for card in cards)

    def _as_ruled(self) -> None:
        """Deals the damage that only the table gave. Its ruling covers the whole chain, so this waits for link 1."""
        if self.scribe.board.battle is None and self.number in (None, 1):
            self.scribe.deal_as_ruled(self.card.id, battle=False)

    def _is_played(self) -> bool:
        """A Spell or Trap Card is put face-up on the field, unless it is given up from the hand as its own cost."""
        card = self.card
        if self.is_printed and self.effect.kind == "card" and card.printed.kind == "pendulum":
            return card.zone == "hand"
        if self.is_printed and card.zone == "hand" and self.effect.kind != "card":
            return False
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
