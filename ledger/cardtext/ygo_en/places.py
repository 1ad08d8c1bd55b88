"""Where a card must be for its effect to be used."""

from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.effects import THIS, Effect, Selector, find, terms


def placed(effect: Effect) -> Effect:
    """It is told by its condition, by the first step that takes it from a place, or by its last move."""
    if effect.kind == "card":
        return effect
    conditions = effect.condition.parts if isinstance(effect.condition, fx.Every) else (effect.condition,)
    said = [each.cards for each in conditions if isinstance(each, fx.Exists)]
    for step in fx.parts_of((effect.costs, effect.body)):
        if isinstance(step, fx.Move | fx.Destroy | fx.Reveal | fx.Equip | fx.Choose):
            shown = isinstance(step, fx.Reveal) and THIS in alternatives(step.cards)
            said += [fx.both(THIS, fx.In("hand"))] if shown else alternatives(step.cards)
            said += [fx.both(THIS, each.among) for each in find(fx.Choice, step.cards) if each.including == THIS]
    for earlier in find(fx.Earlier, effect.condition):
        if isinstance(move := earlier.trigger, fx.Moved) and move.to in (("graveyard",), ("banished",)):
            said += [fx.both(THIS, fx.In(move.to[0]))] if THIS in terms(move.cards) else []
    for cards in said:
        places = fx.places_of(cards) if THIS in terms(cards) else ()
        if places:
            named = ("field" if each.endswith("zone") and each != "pendulum-zone" else each for each in places)
            return replace(effect, places=fx.distinct(named))
    return effect


def alternatives(cards: Selector) -> tuple[Selector, ...]:
    return cards.parts if isinstance(cards, fx.AnyOf) else (cards,)
