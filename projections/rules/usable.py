"""The effects that a line could mean: a card's printed ones, each of their bullets, and being played at all."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.effects import Effect
from projections.model.card import Card
from projections.rules.ygo.chains import stays_on_the_field

_EQUIPPED = fx.Choice("equipped", fx.both(fx.FACE_UP, fx.MONSTER))


def usable(card: Card, number: int | None = None, option: int | None = None) -> list[Effect]:
    """Number 0 is the card's own play, where that is none of its numbered effects as it stands."""
    effects = [each for each in card.effects if each.is_activated and (not number or number == each.number)]
    if not number and card.printed.kind in ("spell", "trap", "equip", "field", "pendulum"):
        effects = _with_its_play(card, effects)
    if number == 0:
        effects = [each for each in effects[:1] if each.kind == "card"]
    return [each for effect in effects for each in _bullets(effect, option)]


def _with_its_play(card: Card, effects: list[Effect]) -> list[Effect]:
    """Adds an effect for simply playing a card that stays on the field, if its text has none."""
    own = next((each for each in effects if each.kind == "card"), None)
    unplayed = card.zone == "hand" or (card.on_field and card.face_down and not card.is_monster)
    if not (unplayed and (stays_on_the_field(card) or card.printed.kind == "pendulum")):
        # One that is face-up has been played already, unless the log has no other way to say that.
        return [each for each in effects if each is not own or not stays_on_the_field(card)] or effects
    play = own or Effect(kind="card", speed=2 if card.printed.kind == "trap" else 1)
    if card.printed.kind == "equip" and not play.body:
        fitting = [each.cards for each in card.abilities if isinstance(each, fx.EquipOnly)]
        target = replace(_EQUIPPED, among=fx.both(_EQUIPPED.among, *fitting))
        play = replace(play, targets=(target,), body=fx.Equip(fx.THIS, fx.Ref(target.name)))
    return [play, *(each for each in effects if each is not own)]


def _bullets(effect: Effect, option: int | None) -> Iterator[Effect]:
    """A bullet that is picked on activation makes an effect of its own."""
    bullets = next(
        (each for each in fx.in_turn(effect.body) if isinstance(each, fx.Bullets) and each.on_activation), None
    )
    if bullets is None:
        yield effect
        return
    for number, each in enumerate(bullets.options, 1):
        if option in (None, number):
            yield replace(
                effect,
                option=number,
                kind="trigger" if each.triggers and effect.kind == "ignition" else effect.kind,
                triggers=effect.triggers or each.triggers,
                condition=fx.every(effect.condition, each.condition),
                costs=effect.costs + each.costs,
                targets=effect.targets + each.targets,
                body=fx.swapped(effect.body, bullets, each.body or fx.Sequence(())),
            )
