"""Negates an attack, a Summon, an activation, or a card's effects."""

from typing import Literal

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events.words import MONSTER_ZONES, NO_ZONE, Lasts
from projections.model.card import Card
from projections.referee.selection import CardSelection
from projections.rules.pile_move import Destination
from projections.rules.ygo.chains import stays_on_the_field


class Negator:
    def __init__(self, selection: CardSelection) -> None:
        self.selection, self.scribe, self.board = selection, selection.scribe, selection.board
        # Cards whose Summon or activation this effect negated, with the event that left them where they are.
        self.negated: dict[str, int] = {}

    def negate(self, step: fx.Negate) -> bool:
        if step.what == "attack":
            return self._attack(step)
        cards = self.selection.outlook.select(step.cards)
        done = [self._link(card, "effect") if step.what == "link" else self._arrival(card, step) for card in cards]
        return any(done)

    def finish(self) -> None:
        """Without the word "destroy", a negated card is only sent to the Graveyard."""
        for card in (self.board.cards[card] for card in self.negated):
            if card.arrived == self.negated[card.id]:
                self.scribe.send(card, "graveyard", "rule")

    def _attack(self, step: fx.Negate) -> bool:
        battle, named = self.board.battle, fx.ids_in(step.cards)
        if battle is None or battle.step in ("after-calculation", "end") or named not in ((), (battle.attacker,)):
            raise Mistake("there is no such attack to negate", "Indent the effect under the attack, before its damage")
        if stops := bool(not battle.broken and self.selection.affected(fx.Ids((battle.attacker,)))):
            self.scribe.write(ev.AttackStopped("negated"), stated=True)
        return stops

    def negate_effects(self, negates: fx.Negates, lasts: Lasts) -> bool:
        before = len(self.scribe.entries)
        for card in self.selection.in_sight(self.selection.affected(negates.cards)):
            if not fx.ids_in(negates.cards) and (
                card.face_down or (card.negated and not fx.is_particular(negates.cards))
            ):
                # What negates all such cards passes by those that have no effects to negate.
                continue
            if card.on_field or (card.zone == "graveyard" and (negates.into_graveyard or lasts != "stay")):
                self.scribe.write(ev.EffectsNegated(card.id, lasts, into_graveyard=negates.into_graveyard), stated=True)
            elif self.scribe.judge.chains.link_of(card.id):
                self._link(card, "effect")
        return any(not isinstance(each.event, ev.EffectMissed) for each in self.scribe.entries[before:])

    def _link(self, card: Card, what: Literal["activation", "effect"]) -> bool:
        link = self.scribe.judge.chains.link_of(card.id)
        if reached := bool(not card.on_field or self.selection.affected(fx.both(fx.Ids((card.id,)), fx.ON_FIELD))):
            self.scribe.write(ev.LinkNegated((link and link.number) or 0, what, card.id), stated=True)
        return reached

    def _arrival(self, card: Card, step: fx.Negate) -> bool:
        link = self.scribe.judge.chains.link_of(card.id)
        only_an_effect = card.is_monster or not (card.on_field or card.zone in ("hand", "extra"))
        stayed = link and link.was_face_up and stays_on_the_field(card)
        if (step.what == "activation" or link) and (only_an_effect or stayed):
            return self._link(card, "activation")
        if card.zone in MONSTER_ZONES and card.face_up_since > card.arrived:
            # A negated Flip Summon leaves the monster on the field.
            self.scribe.write(ev.EffectsNegated(card.id), stated=True)
        elif card.on_field or card.zone in ("hand", "extra"):
            self.scribe.move(card, Destination(NO_ZONE, ""), "move", stated=True, side=card.controller)
        else:
            return False
        self.negated[card.id] = card.arrived
        return True
