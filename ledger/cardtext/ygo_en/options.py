"""Puts an effect's bullets in the place that its words leave for them."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.verbs import EACH_BULLET
from ledger.events import effects as fx
from ledger.events.effects import AnyStep, Effect, changed, find


def with_bullets(body: AnyStep | None, options: tuple[Effect, ...]) -> AnyStep | None:
    def filled(part: object) -> object:
        if isinstance(part, fx.Lends) and not part.effects:
            return replace(part, effects=options) if options else fx.UnknownAbility(("anything",), words="its bullets")
        if not isinstance(part, fx.Bullets) or part.options:
            return part
        if not options:
            return fx.Unknown(words="a list with no bullets")
        if replace(part, on_activation=False) != EACH_BULLET:
            return replace(part, options=options)
        return fx.Sequence(tuple(_if_it_applies(each) for each in options), "after")

    if options and not any(
        not getattr(each, "options", None) and not getattr(each, "effects", None)
        for each in find(fx.Bullets | fx.Lends, body)
    ):
        # The words that lead the list were not understood.
        body = fx.joined(body, "also", fx.If(fx.UnknownCondition("which bullets apply"), EACH_BULLET))
    return changed(body, filled)


def _if_it_applies(option: Effect) -> AnyStep:
    steps = (*option.costs, *map(fx.Choose, option.targets), *([option.body] if option.body else []))
    step: AnyStep = steps[0] if len(steps) == 1 else fx.Sequence(steps, "then")
    step = fx.May(step) if option.optional else step
    step = fx.If(option.condition, step) if option.condition else step
    later = tuple(fx.Later(each, step, "turn") for each in option.triggers)
    return fx.Sequence(later) if len(later) > 1 else later[0] if later else step
