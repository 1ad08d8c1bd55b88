"""Carries out one step of an effect, or one statement that stands alone."""

from typing import Literal

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import abilities as ab
from ledger.events import statements as st
from ledger.events.words import MONSTER_ZONES, NO_ZONE, Stat
from ledger.names import fold
from projections.model.card import Card, figure_with
from projections.model.handlers import handlers
from projections.model.wording import STATS
from projections.referee.moves import Mover
from projections.referee.names import name_of
from projections.referee.scribe import Scribe
from projections.referee.selection import CardSelection
from projections.rules.abilities import hit
from projections.rules.pile_move import Destination
from projections.rules.traits import gauge
from projections.rules.who import Outlook, main_stat
from projections.rules.ygo.chains import stays_on_the_field
from projections.rules.ygo.damage import gain_hurts


class StepRunner:
    def __init__(self, scribe: Scribe, source: Card | None, player: int) -> None:
        self.scribe, self.board, self.outlook = scribe, scribe.board, Outlook(scribe.board, source, player)
        self.selection = CardSelection(scribe, self.outlook)
        self.mover = Mover(self.selection)
        # Cards whose Summon or activation this effect negated, with the event that left them where they are.
        self.negated: dict[str, int] = {}
        self.began = len(scribe.entries)

    def take(self, step: st.Step) -> None:
        self.scribe.line = step.line
        if self.outlook.holds(step.condition):
            if step.order == "then":
                self._state(ev.EffectWentOn())
            _STEPS[type(step)](self, step)
            self.scribe.refresh()

    def finish(self) -> None:
        """Without the word "destroy", a negated card is only sent to the Graveyard."""
        for card in (self.board.cards[card] for card in self.negated):
            if card.arrived == self.negated[card.id]:
                self.scribe.send(card, "graveyard", "rule")

    def _state(self, event: ev.AnyEvent) -> None:
        self.scribe.write(event, stated=True)

    def _source(self) -> Card:
        if self.outlook.source is None:
            # The notation never states this, but somebody else's export can.
            raise Mistake("this step stands under no effect")
        return self.outlook.source

    def _do_move(self, step: st.Move) -> None:
        self.mover.move(step)

    def _do_change_position(self, step: st.ChangePosition) -> None:
        for card in self.selection.affected(step.who):
            self.mover.turn(card, step.position)

    def _do_equip(self, step: st.Equip) -> None:
        self.mover.equip(step)

    def _do_damage(self, step: st.Damage) -> None:
        source, dealt = self._source(), self._amount(step)
        cards = self.selection.fighters(step.who) if step.who else []
        for card in cards:
            need_figure(card, "power")
        for card in cards:
            self.scribe.deal(hit(self.board, card, None, dealt, source, "effect"), source.id, battle=False)
        first = self.board.turn_player or 0
        for player in (first, 1 - first) if step.both else (step.player,):
            if player is not None:
                self._hurt(player, dealt, source)

    def _hurt(self, player: int, dealt: int, cause: Card) -> None:
        rules = self.scribe.rules
        for right in rules.game.damage_to_players(self.board, rules, player, dealt, self.outlook.source, "effect"):
            self.scribe.deal(right, cause.id, battle=False)

    def _amount(self, step: st.Damage) -> int:
        amount, times = step.amount, step.times
        if step.figure_of:
            cards = self.selection.measured(step.figure_of)
            amount = max((self._figure(card, main_stat(card)) for card in cards), default=0)
        if times and times.who and times.what in ("power", "atk", "def"):
            cards = self.selection.measured(times.who)
            return amount * sum(self._figure(card, times.what, original=times.original) for card in cards)
        return amount * (self.outlook.number(times) if times else 1)

    def _figure(self, card: Card, stat: Stat, *, original: bool = False) -> int:
        """A monster that this effect, or its cost, took off the field counts with what it had there."""
        if not (original or card.on_field) and card.came_from in MONSTER_ZONES and card.entered > self.began:
            return figure_with(card.printed_figure(stat), stat, card.left_with) or 0
        return gauge(self.board, card, stat, original=original) or 0

    def _do_modify(self, step: st.Modify) -> None:
        source = self._source()
        for card in self.selection.in_sight(self.selection.fighters(step.who)):
            if step.mode == "add":
                need_figure(card, step.stat)
            modifier = ev.ModifierStarted(card.id, 0, step.stat, step.amount, 0, step.mode, source.id, step.lasts)
            self.scribe.start_modifier(modifier, stated=True)

    def _do_destroy(self, step: st.Destroy) -> None:
        cards = tuple(card.id for card in self.selection.select(step.who))
        self._state(ev.DestroyAttempted(cards, step.to, step.from_deck, step.as_cost))
        self.scribe.carry_out()

    def _do_grant(self, step: st.Grant) -> None:
        source, game = self._source(), self.scribe.rules.game
        who, cards = getattr(step.ability, "who", None), None
        if step.lasts == "source" and not (source.on_field and not source.face_down):
            self.scribe.write(ev.EffectMissed(source.id, "absent"))
            return
        named = bool(who and (who.cards or {"self", "targeted"} & set(who.words)))
        took_hold = named and game.grants_cover_newcomers and step.lasts != "source"
        # What a material gives for good is given as its monster arrives, before that can be unaffected.
        as_material = step.lasts == "stay" and source.is_monster and not source.on_field
        # A Z/X effect covers only the cards that are there as it resolves.
        if who and (named or not game.grants_cover_newcomers):
            reached = self.selection.affected(who) if took_hold and not as_material else self.selection.covered(who)
            cards = tuple(card.id for card in self.selection.in_sight(reached))
        self._state(ev.AbilityGranted(source.id, step.ability, cards, step.lasts, took_hold))

    def _do_change_life(self, step: st.ChangeLife) -> None:
        # The half that is left is rounded up.
        amount = self.board.life[step.player] // 2 if step.half else step.amount
        if step.why == "gain" and (turned := gain_hurts(self.board, step.player, amount, self.outlook.source)):
            self._hurt(step.player, amount, turned.source)
            self.scribe.write(turned.use(None))
        else:
            self._state(ev.LifeChanged(step.player, -amount if step.why == "cost" else amount, step.why))

    def _do_negate(self, step: st.Negate) -> None:
        if step.what == "attack":
            self._negate_attack(step)
        elif step.what == "effects":
            self._negate_effects(step)
        elif step.what == "link":
            self._negate_link(self.board.cards[step.card], "effect")
        else:
            self._negate_arrival(self.board.cards[step.card], step)

    def _negate_attack(self, step: st.Negate) -> None:
        battle = self.board.battle
        if battle is None or battle.step in ("after-calculation", "end") or step.card not in ("", battle.attacker):
            raise Mistake("there is no such attack to negate", "Indent the effect under the attack, before its damage")
        if not battle.broken and self.selection.affected(ab.Who((battle.attacker,))):
            self._state(ev.AttackStopped("negated"))

    def _negate_effects(self, step: st.Negate) -> None:
        who = step.who or ab.Who((step.card,))
        if step.lasts == "source":
            self._do_grant(st.Grant(ab.Negates(who), "source"))
            return
        for card in self.selection.in_sight(self.selection.affected(who)):
            if not who.cards and (card.face_down or card.negated):
                # What negates all such cards passes by those that have no effects to negate.
                continue
            if card.on_field or (card.zone == "graveyard" and (step.into_graveyard or step.lasts != "stay")):
                self._state(ev.EffectsNegated(card.id, step.lasts, into_graveyard=step.into_graveyard))
            elif self.scribe.judge.chains.link_of(card.id):
                self._negate_link(card, "effect")

    def _negate_link(self, card: Card, what: Literal["activation", "effect"]) -> None:
        link = self.scribe.judge.chains.link_of(card.id)
        if not card.on_field or self.selection.affected(ab.Who((card.id,), zone="field")):
            self._state(ev.LinkNegated((link and link.number) or 0, what, card.id))

    def _negate_arrival(self, card: Card, step: st.Negate) -> None:
        link = self.scribe.judge.chains.link_of(card.id)
        only_an_effect = card.is_monster or not (card.on_field or card.zone in ("hand", "extra"))
        if (step.what == "activation" or link) and (
            only_an_effect or (link and link.was_face_up and stays_on_the_field(card))
        ):
            self._negate_link(card, "activation")
        elif card.zone in MONSTER_ZONES and card.face_up_since > card.arrived:
            # A negated Flip Summon leaves the monster on the field.
            self._state(ev.EffectsNegated(card.id))
            self.negated[card.id] = card.arrived
        elif card.on_field or card.zone in ("hand", "extra"):
            self.scribe.move(card, Destination(NO_ZONE, ""), "move", stated=True, side=card.controller)
            self.negated[card.id] = card.arrived

    def _do_retag(self, step: st.Retag) -> None:
        gone = {fold(tag) for tag in step.remove}
        kept = tuple(tag for tag in self.board.cards[step.card].tags if fold(tag) not in gone)
        self._state(ev.TagsChanged(step.card, kept + step.add))

    def _do_counters(self, step: st.SetCounters) -> None:
        self._state(ev.CountersChanged(step.card, step.total))

    def _do_target(self, step: st.Target) -> None:
        chosen = [card.id for card in self.selection.target(step.who)]
        self._state(ev.Targeted(tuple(dict.fromkeys((*self.board.targets, *chosen))), self.outlook.player))

    def _do_reveal(self, step: st.Reveal) -> None:
        self._state(ev.Revealed(tuple(card.id for card in self.outlook.select(step.who))))

    def _do_mechanic(self, step: st.Invoke) -> None:
        self.mover.invoke(self.board.cards[step.card], step.mechanic, step.ruling, stated=True)

    def _do_reload(self, step: st.Reload) -> None:
        for card in self.board.at("trash", step.player):
            self.scribe.send(card, "deck", "rule")
        self._state(ev.LifeChanged(step.player, -1, "rule"))
        if step.life_card:
            self.scribe.send(self.board.cards[step.life_card], "charge", "rule", stated=True)


def need_figure(card: Card, stat: Stat) -> None:
    if card.figure(stat) is None:
        raise Mistake(f"{name_of(card)} has no {STATS[stat]}, and it is needed here", f"Add {stat}= to its card line")


_STEPS = handlers(StepRunner, "_do_")
