"""The steps and abilities of a card's effects, each with what stands round it in the tree.

A replay shows a move or a figure, and not which effect was used. So its judge looks at each part by itself.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.effects import THIS, Effect, Selector, terms

HELD, SOME = fx.Related("held-by", THIS), fx.UnknownCards()
# These conditions only say in which row a monster's text applies.
_ROWS = (fx.Exists(fx.both(THIS, fx.MONSTER)), fx.Exists(fx.both(THIS, fx.In("pendulum-zone"))))


class EffectPart(Struct, frozen=True, eq=False):
    """A verb or an ability. One that acts on two groups of cards is two parts."""

    node: fx.Step | fx.Ability
    effect: Effect
    # The effect itself, or the printed bullet of it that this is in.
    option: Effect
    # It is done as a chain link resolves, or is left for later by one.
    activated: bool
    # What it is left for, or what sets it off without a chain link.
    waits: tuple[fx.Trigger, ...] = ()
    conditions: tuple[fx.Condition, ...] = ()
    optional: bool = False
    # It is done only if the step before it is not, as when a player will not pay.
    or_else: bool = False
    is_cost: bool = False
    # It is the destruction that pays for a substitution.
    saves: bool = False
    # What it acts on, with a description in place of each choice and name; and that choice and name.
    cards: Selector = SOME
    choice: fx.Choice | None = None
    name: str | None = None

    @property
    def text(self) -> str:
        return self.option.text

    @property
    def is_unknown(self) -> bool:
        return isinstance(self.node, fx.Unknown | fx.UnknownAbility)

    def bears_on(self, bearing: fx.Bearing) -> bool:
        """Whether these are words that were not understood, and could bear on that."""
        return isinstance(self.node, fx.Unknown | fx.UnknownAbility) and bearing in self.node.bears_on

    @property
    def is_conditional(self) -> bool:
        return bool(self.conditions or self.waits or self.is_unknown)

    @property
    def on_itself(self) -> bool:
        return THIS in terms(self.cards)

    @property
    def on_its_cause(self) -> bool:
        """It acts on a card that the trigger speaks of."""
        return self.name in (fx.THAT, fx.CAUSE)

    @property
    def on_the_chosen(self) -> bool:
        """It acts on what its card targeted, Summoned or is equipped to, or on an "it" that was not understood."""
        if self.on_itself or self.on_its_cause:
            return False
        held = any(each in (fx.EQUIPPED, HELD) for each in terms(self.cards))
        return held or bool(self.name) or (self.cards == SOME and not self.is_unknown)

    @property
    def on_all(self) -> bool:
        """It acts on all the cards that fit, and not on a number of them."""
        in_battle = any(isinstance(each, fx.Status) or each == fx.FOE for each in terms(self.cards))
        return not (self.choice or self.on_itself or self.on_its_cause or self.on_the_chosen or in_battle) and (
            self.cards != SOME
        )

    @property
    def phase(self) -> str | None:
        """The phase that it waits for."""
        for trigger in self.waits:
            if isinstance(trigger, fx.Moment | fx.AttackMade):
                return trigger.phase if isinstance(trigger, fx.Moment) else "battle"
        return None

    @property
    def as_a_scale(self) -> bool:
        return "pendulum-zone" in self.effect.places


def parts_in(effects: Iterable[Effect]) -> Iterator[EffectPart]:
    for effect in effects:
        around = EffectPart(fx.Unknown(), effect, effect, effect.is_activated)
        yield from _Walk().effect(effect, around)


class _Walk:
    """Goes through one effect in the order of its text, and keeps what each name stands for."""

    def __init__(self) -> None:
        self.names: dict[str, Selector] = {}

    def effect(self, effect: Effect, around: EffectPart) -> Iterator[EffectPart]:
        for ability in effect.abilities:
            yield from self._ability(ability, replace(around, activated=False))
        self._name_causes(effect.triggers)
        self._name_choices(effect.targets)
        if not around.activated:
            around = _under(replace(around, waits=effect.triggers), effect.condition)
        for cost in effect.costs:
            yield from self._step(cost, replace(around, is_cost=True))
        yield from self._step(effect.body, around)

    def _name_choices(self, value: object) -> None:
        for choice in fx.find(fx.Choice, value) if value else ():
            self.names[choice.name] = choice

    def _name_causes(self, triggers: tuple[fx.Trigger, ...]) -> None:
        about = [pair for trigger in triggers for pair in fx.spoken_of(trigger)]
        for name in {name for name, _ in about}:
            self.names[name] = fx.either(*(cards for each, cards in about if each == name))

    def _step(self, step: fx.AnyStep | None, around: EffectPart) -> Iterator[EffectPart]:
        match step:
            case fx.Sequence():
                for each in step.steps:
                    yield from self._step(each, around)
                    around = replace(around, or_else=True) if step.joint == "or-else" else around
            case fx.If():
                yield from self._step(step.step, _under(around, step.condition))
                yield from self._step(step.otherwise, _under(around, fx.opposite(step.condition)))
            case fx.May():
                yield from self._step(step.step, replace(around, optional=True))
            case fx.Later():
                self._name_causes((step.trigger,))
                yield from self._step(step.step, replace(around, waits=(step.trigger,)))
            case fx.Bullets():
                for option in step.options:
                    yield from self.effect(option, replace(around, option=option) if option.text else around)
            case fx.Grant():
                yield from self._ability(step.ability, around)
            case fx.Invoke(mechanic="expired"):
                # A replay shows a card whose time has run out as destroyed by itself, activated in view or not.
                yield from self._step(fx.Destroy(step.cards), replace(around, activated=False))
            case fx.Step():
                if isinstance(step, fx.Summon):
                    yield from self._step(step.materials, around)
                yield from self._parts(step, getattr(step, "cards", None), around)
                self._name_results(step)

    def _ability(self, ability: fx.AnyAbility, around: EffectPart) -> Iterator[EffectPart]:
        around = _under(around, ability.condition)
        if isinstance(ability, fx.Lends):
            yield from self._lent(ability, around)
            return
        own = isinstance(ability, fx.SelfDestruct | fx.AttackWithDef)
        yield from self._parts(ability, THIS if own else getattr(ability, "cards", None), around)
        if around.activated:
            self._name_choices(ability)
        if isinstance(ability, fx.Save) and ability.price == "destroy" and (price := ability.substitute):
            yield from self._parts(fx.Destroy(price), price, replace(around, saves=True))
        if isinstance(ability, fx.Negates) and ability.destroys:
            self._name_causes(ability.links)
            negated = fx.Ref(fx.THAT)
            yield from self._parts(fx.Destroy(negated), negated, replace(around, waits=ability.links))

    def _lent(self, lends: fx.Lends, around: EffectPart) -> Iterator[EffectPart]:
        """In what is lent, "this card" is the borrower. If that activates it, the link is not the lender's."""
        for effect in lends.effects:
            if effect.is_activated and lends.cards != THIS:
                continue
            lent = fx.swapped(effect, THIS, lends.cards)
            inner = replace(around, option=lent) if lent.text else around
            for ability in lent.abilities:
                yield from self._ability(ability, inner)
            yield from self.effect(replace(lent, abilities=()), replace(inner, activated=lent.is_activated))

    def _name_results(self, step: fx.Step) -> None:
        self._name_choices(step)
        if cards := getattr(step, "cards", None):
            self.names[step.name] = cards
        if isinstance(step, fx.Move | fx.Equip):
            for name in (step.name, *(each.name for each in fx.find(fx.Choice | fx.Ref, cards))):
                self.names[name] = fx.changed(self.names.get(name, SOME), _wherever)

    def _parts(self, node: fx.Step | fx.Ability, cards: Selector | None, around: EffectPart) -> Iterator[EffectPart]:
        for meant, choice, name in _meanings(cards or SOME, self.names):
            yield replace(around, node=node, cards=meant, choice=choice, name=name)


def _under(part: EffectPart, condition: fx.Condition | None) -> EffectPart:
    if not condition or condition in _ROWS:
        return part
    given = condition.parts if isinstance(condition, fx.Every) else (condition,)
    return replace(part, conditions=(*part.conditions, *(each for each in given if each and each not in _ROWS)))


def _wherever(part: object) -> object:
    """A card that has been moved no longer lies where it was found."""
    if isinstance(part, fx.In | fx.Side | fx.InPosition):
        return fx.ANY
    return fx.both(*part.parts) if isinstance(part, fx.AllOf) else part


def _meanings(cards: Selector, names: dict[str, Selector]) -> Iterator[tuple[Selector, fx.Choice | None, str | None]]:
    for term in terms(cards):
        if not isinstance(term, fx.AnyOf | fx.Choice | fx.Ref | fx.Whole):
            continue
        rest = [each for each in terms(cards) if each is not term]
        if isinstance(term, fx.Choice):
            for meant, _, name in _meanings(fx.both(term.among, *rest), names):
                yield meant, term, name
        elif isinstance(term, fx.Whole):
            yield from _meanings(fx.both(term.cards, *rest), names)
        elif isinstance(term, fx.Ref):
            others = {name: each for name, each in names.items() if name != term.name}
            for meant, choice, name in _meanings(fx.both(names.get(term.name, SOME), *rest), others):
                yield meant, choice, name or term.name
        elif any(map(fx.is_particular, term.parts)) or fx.EQUIPPED in term.parts:
            for each in term.parts:
                yield from _meanings(fx.both(each, *rest), names)
        else:
            continue
        return
    yield cards, None, None
