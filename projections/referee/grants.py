"""Gives an ability for a time: as a change of figures, as a negation, or as an ability in play."""

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events.words import STATS, Lasts, Stat
from projections.model import wording
from projections.model.card import Card
from projections.referee.names import name_of
from projections.referee.negations import Negator
from projections.referee.selection import CardSelection


class Granter:
    def __init__(self, selection: CardSelection, negator: Negator) -> None:
        self.selection, self.negator = selection, negator
        self.scribe, self.board, self.outlook = selection.scribe, selection.board, selection.outlook

    def grant(self, step: fx.Grant) -> bool:
        """Gives the ability, and returns whether it reached anything."""
        ability, lasts = step.ability, self._lasts(step.lasts)
        if isinstance(ability, fx.Boost) and ability.stat in STATS and not ability.condition:
            return self._boost(ability, ability.stat, lasts)
        at_once = isinstance(ability, fx.Negates) and not (
            ability.beaten_by or ability.activated or ability.ongoing or ability.links or ability.condition
        )
        if isinstance(ability, fx.Negates) and at_once and lasts != "source":
            return self.negator.negate_effects(ability, lasts)
        return self.put_in_play(ability, lasts)

    def _lasts(self, duration: fx.Duration) -> Lasts:
        own_turn = self.board.turn_player == self.outlook.player
        if duration == "your-next-turn":
            return "turn-after-next" if own_turn else "next-turn"
        if duration == "opponents-next-turn":
            return "next-turn" if own_turn else "turn"
        return duration

    def _boost(self, boost: fx.Boost, stat: Stat, lasts: Lasts) -> bool:
        selection = self.selection
        cards = selection.in_sight(selection.fighters(boost.cards))
        # Every amount is worked out before any figure changes.
        amounts = {card: selection.number(boost.amount, card) * selection.number(boost.times) for card in cards}
        for card, amount in amounts.items():
            if boost.mode == "add" and not (stat == "def" and card.printed.effects and card.figure(stat) is None):
                need_figure(card, stat)
            if card.figure(stat) is not None or not card.printed.effects:
                modifier = ev.ModifierStarted(card.id, 0, stat, amount, 0, boost.mode, selection.source.id, lasts)
                self.scribe.start_modifier(modifier, stated=True)
        return bool(cards)

    def put_in_play(self, ability: fx.AnyAbility, lasts: Lasts) -> bool:
        selection, source, game = self.selection, self.selection.source, self.scribe.rules.game
        meant, cards = getattr(ability, "cards", None), None
        if lasts == "source" and not (source.on_field and not source.face_down):
            self.scribe.write(ev.EffectMissed(source.id, "absent"))
            return False
        # A change to cards themselves reaches only those that are there.
        at_once = isinstance(ability, fx.Boost | fx.CountsAs) and not ability.condition and lasts != "source"
        named = bool(meant and (at_once or fx.is_particular(meant)) and not self.outlook.undecided(meant))
        took_hold = named and game.grants_cover_newcomers and lasts != "source"
        # A material's permanent gift applies as its monster arrives, so an unaffected monster gets it too.
        as_material = lasts == "stay" and source.is_monster and not source.on_field
        # A Z/X effect covers only the cards that are there as it resolves.
        if meant and named:
            reached = selection.affected(meant) if took_hold and not as_material else selection.select(meant)
            cards = tuple(card.id for card in selection.in_sight(reached))
        elif meant and not game.grants_cover_newcomers:
            cards = tuple(card.id for card in self.outlook.select(fx.ANY if meant == fx.ANYWHERE else meant))
        granted = ev.AbilityGranted(source.id, fx.changed(ability, self._fixed), cards, lasts, took_hold)
        self.scribe.write(granted, stated=True)
        return cards != ()

    def leave_for_later(self, step: fx.Later) -> bool:
        return self.put_in_play(fx.Awaits(step), self._lasts(step.lasts or "stay"))

    def _fixed(self, part: object) -> object:
        """Replaces the effect's names with the cards and numbers that they stand for, as the ability outlasts it."""
        if isinstance(part, fx.Ref | fx.Choice) and part.name in self.outlook.names:
            return fx.Ids(tuple(card for card in self.outlook.names[part.name] if card not in self.selection.lost))
        return self.outlook.numbers.get(part.name, part) if isinstance(part, fx.Outcome) else part


def need_figure(card: Card, stat: Stat) -> None:
    if card.figure(stat) is None:
        hint = f"Add {stat}= to its card line"
        raise Mistake(f"{name_of(card)} has no {wording.STATS[stat]}, and it is needed here", hint)
