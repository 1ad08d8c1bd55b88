"""Which of a card's printed effects a line means."""

from msgspec.structs import replace

from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.effects import Effect
from projections.model.card import Card
from projections.rules.unread import is_in
from projections.rules.ygo.chains import stays_on_the_field

# What a card does as it is played, where its text has no word on that.
_STAYS = Effect(kind="card")
_EQUIPS = Effect(kind="card", targets=(fx.Choice("target", fx.MONSTER),), body=fx.Equip(fx.THIS, fx.Ref("target")))


def candidates(card: Card, use: st.Use) -> list[Effect]:
    """More than one, or none, if the line does not tell."""
    effects = [each for each in card.printed.effects if each.is_activated]
    own = [each for each in effects if each.kind == "card"]
    unplayed = not card.is_monster and (card.zone == "hand" or (card.on_field and card.face_down))
    if unplayed and card.printed.kind == "equip" and not any(each.body for each in own):
        if len(use.chosen) != 1:
            raise Mistake(f"{card.printed.name} needs one monster to equip", "Name it after 'on'")
        return [replace(own[0], targets=_EQUIPS.targets, body=_EQUIPS.body) if own else _EQUIPS]
    if unplayed or (card.on_field and not (card.is_monster or stays_on_the_field(card))):
        return own or _by_place(card, effects) or ([_STAYS] if stays_on_the_field(card) else effects)
    others = [each for each in effects if each.kind != "card"]
    fitting = _by_place(card, others) or others or own
    return [each for each in fitting if _takes_cards(each)] or fitting if use.chosen else fitting


def _by_place(card: Card, effects: list[Effect]) -> list[Effect]:
    def is_there(effect: Effect) -> bool:
        follows_its_move = any(isinstance(t, fx.Moved) and fx.THIS in fx.terms(t.cards) for t in effect.triggers)
        return is_in(card, effect.places) if len(effect.triggers) != 1 or not follows_its_move else not card.on_field

    return list(filter(is_there, effects))


def _takes_cards(effect: Effect) -> bool:
    parts = fx.parts_of((effect.costs, effect.targets, effect.body))
    return any(isinstance(p, fx.Choice | fx.Ref) or (isinstance(p, fx.Unknown) and p.cards != fx.THIS) for p in parts)
