"""Follows an effect from its head to its last step, names its choices, and works out what each pronoun means."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ledger.cardtext.ygo_en.amounts import EACH, THAT_DAMAGE, THAT_LIFE, THAT_MANY, THE_RESULT
from ledger.cardtext.ygo_en.cards import ATTACHED
from ledger.cardtext.ygo_en.clauses import THAT_BATTLE
from ledger.cardtext.ygo_en.pronouns import BOTH, IT, OTHER, REST, RIVAL, SAME, SOME, THEM, Pronoun, flattened, without
from ledger.events import effects as fx
from ledger.events.effects import (
    CAUSE,
    ENEMY,
    MONSTER,
    OWN,
    THAT,
    THIS,
    AnyStep,
    Choice,
    Ref,
    Selector,
    changed,
    find,
    terms,
)
from ledger.events.words import FIELD

T = TypeVar("T")
_ON_THE_FIELD = ("field", "spell-zone", "pendulum-zone")
_OPPOSITES = ({OWN, ENEMY}, {MONSTER, fx.Not(MONSTER)}, {MONSTER, fx.OfKind("spell")}, {MONSTER, fx.OfKind("trap")})
# What a later step calls the number that one of these came to.
_CALLED = {fx.Damage: THAT_DAMAGE, fx.ChangeLife: THAT_LIFE, fx.Decide: THE_RESULT, fx.Draw: THAT_MANY}


class Mention(Struct):
    cards: Selector
    described: Selector
    # How it came into the text: "head", "cost", "target" or "step".
    role: str
    # Whether it is now on the field, if the text tells; and whether a step has moved it.
    on_field: bool | None
    moved: bool = False
    is_one_card: bool = False


class Antecedents:
    def __init__(self, held: Selector | None = None, *, is_a_monster: bool = True) -> None:
        """`held` is a card that an earlier effect spoke of. `is_a_monster` is whether its own card can be one."""
        self.is_a_monster = is_a_monster
        self.mentions = [Mention(held, MONSTER, "head", True)] if held else []
        # What "it" means, the steps by what they did, and the latest number.
        self.focus: list[Mention] = list(self.mentions)
        self.done: dict[str, Selector] = {}
        self.number: fx.Amount = fx.UnknownAmount("that many")
        self.outcomes: dict[fx.Outcome, fx.Amount] = {}
        self.names = 0
        self.role = "head"
        self.declared = False

    def fork(self) -> "Antecedents":
        """For one bullet, which knows nothing of the others."""
        other = Antecedents(is_a_monster=self.is_a_monster)
        other.mentions = [replace(each) for each in self.mentions]
        other.focus = [other.mentions[self.mentions.index(each)] for each in self.focus]
        other.done, other.number, other.names = dict(self.done), self.number, self.names
        other.outcomes = dict(self.outcomes)
        self.names += 100
        return other

    def head(self, triggers: tuple[fx.Trigger, ...], condition: fx.Condition | None) -> fx.Condition | None:
        self.role = "head"
        for exists in find(fx.Exists, condition):
            self._in_battle(exists.cards)
        about = [(name, cards) for trigger in triggers for name, cards in fx.spoken_of(trigger)]
        for name in (CAUSE, THAT):
            if described := [cards for each, cards in about if each == name]:
                own = all(THIS in terms(each) for each in described)
                gone = any(isinstance(each, fx.Moved) for each in triggers) and name == THAT
                self._mention(THIS if own else Ref(name), fx.either(*described), False if gone else None)
        if any(isinstance(each, fx.Damaged) for each in triggers):
            self.number = self.outcomes[THAT_DAMAGE] = fx.Outcome(THAT)
        for trigger in triggers:
            if isinstance(trigger, fx.Summoned | fx.Moved):
                self.done["summon" if isinstance(trigger, fx.Summoned) else "destroy"] = Ref(THAT)
                self.outcomes[EACH] = fx.Count(Ref(THAT))
        if not self.mentions and any(find(fx.This, condition)):
            self._mention(THIS, THIS, None)
        return self._resolved(condition)

    def _in_battle(self, cards: Selector) -> None:
        if any(isinstance(each, fx.Status) for each in terms(cards)):
            own = THIS if THIS in terms(cards) else cards
            for each in terms(cards):
                if isinstance(each, fx.Related) and each.relation == "battling":
                    self._mention(fx.Related("battling", own), each.to, True)
            self._mention(own, cards, True)

    def step(self, step: AnyStep, role: str = "step") -> AnyStep:
        self.role = role
        match step:
            case fx.Sequence():
                return replace(step, steps=tuple(self.step(each, role) for each in step.steps))
            case fx.If():
                condition, focus = self._resolved(step.condition), self.focus
                if isinstance(condition, fx.Exists):
                    self.outcomes[EACH] = fx.Count(condition.cards)
                then = self.step(step.step, role)
                self.focus = focus if step.otherwise else self.focus
                return fx.If(condition, then, step.otherwise and self.step(step.otherwise, role))
            case fx.Later():
                trigger = self._resolved(step.trigger)
                for name, cards in fx.spoken_of(trigger) if step.lasts else ():
                    self._mention(Ref(name), cards, None)
                return replace(step, trigger=trigger, step=self.step(step.step, role))
            case fx.May() | fx.Rewrite():
                return replace(step, step=self.step(step.step, role))
            case fx.Bullets():
                return self._bullets(step, role)
            case fx.Grant(fx.Lends() as lends):
                return replace(step, ability=replace(lends, cards=self._resolved(lends.cards)))
            case fx.Grant():
                if _bans_a_kind_of_play(step.ability):
                    return self._resolved(step)
                this_battle = getattr(step.ability, "involving", None) == THAT_BATTLE and not step.ability.condition
                ability = self._acting_on(self._its_own(step.ability), True)
                return fx.Grant(ability, "battle" if this_battle else step.lasts)
            case fx.Target():
                return self._target(step)
            case fx.Summon() if step.materials:
                materials = self.step(step.materials, "cost")
                return replace(self.step(replace(step, materials=None), role), materials=materials)
            case fx.Move() | fx.Destroy():
                return self._move(step)
            case fx.Damage() | fx.ChangeLife() | fx.Decide() | fx.Draw():
                return self._numbered(step)
            case fx.Equip() if THIS in terms(step.cards):
                # After "equip it with this card", "it" is still the monster.
                focus, step = self.focus, self._acting_on(step, None)
                self.focus = focus if any(each.cards != THIS for each in focus) else self.focus
                return step
            case fx.Unknown():
                # A later pronoun may well mean a card of the words that were not understood.
                self._mention(SOME, fx.ANY, None)
                self.focus = self.mentions[-1:]
                return step
        step = self._acting_on(step, True if isinstance(step, fx.ChangePosition | fx.ChangeCounters) else None)
        if isinstance(step, fx.Reveal):
            self.done["reveal"] = _referring(step.cards)
        elif isinstance(step, fx.ChangePosition):
            step = replace(step, name=self._name("step"))
            self.done["turn"] = Ref(step.name)
        return step

    def _numbered(self, step: fx.Damage | fx.ChangeLife | fx.Decide | fx.Draw) -> AnyStep:
        self.declared |= step == fx.Decide("declaration")
        step = replace(self._resolved(step), name=self._name("step"))
        self.number = self.outcomes[_CALLED[type(step)]] = fx.Outcome(step.name)
        if isinstance(step, fx.Draw):
            self.done["draw"] = self._mention(Ref(step.name), fx.ANY, False).cards
        return step

    def _bullets(self, step: fx.Bullets, role: str) -> AnyStep:
        """Afterwards, "it" is the card of whichever was picked."""
        forks = [self.fork() for _ in step.options]
        options = tuple(
            replace(each, condition=self._resolved(each.condition), body=each.body and fork.step(each.body, role))
            for each, fork in zip(step.options, forks, strict=True)
        )
        if new := [each for fork in forks for each in fork.focus if each not in self.mentions]:
            self._mention(_all(new), new[0].described, None)
            self.focus = self.mentions[-1:]
        for how in {how for fork in forks for how in fork.done}:
            self.done[how] = _any([fork.done[how] for fork in forks if how in fork.done])
        return replace(step, options=options)

    def _its_own(self, ability: fx.AnyAbility) -> fx.AnyAbility:
        """After a target, "this card gains ATK equal to its ATK" speaks of that target."""
        if isinstance(ability, fx.Boost) and ability.cards == IT and self._has_won():
            return replace(ability, cards=THIS)
        if (
            isinstance(ability, fx.Boost | fx.Protect | fx.Unaffected | fx.Pierce)
            and ability.cards == IT
            and self._was_paid()
        ):
            return replace(ability, cards=self._before_the_cost())
        if isinstance(ability, fx.DamageChange) and ability.involving == THAT_BATTLE and not ability.condition:
            return replace(ability, involving=None)
        if (
            _adds(ability)
            and getattr(ability, "cards", None) == THIS
            and any(each.cards != THIS and each.role != "head" for each in self.focus)
        ):
            return fx.swapped(ability, fx.Subject(), IT)
        return ability

    def _was_paid(self) -> bool:
        """What "it" last meant was given up as a cost, and so cannot gain anything."""
        return all(each.role == "cost" and each.moved and not each.on_field for each in self.focus) and bool(self.focus)

    def _before_the_cost(self) -> Selector:
        if kept := [each for each in self.mentions if not each.moved and each.on_field is not False]:
            return _all(kept[-1:])
        return THIS if any(each.described == ATTACHED for each in self.focus) else SOME

    def _has_won(self) -> bool:
        """After "if this card destroys a monster", the "it" that gains ATK is this card, as the other has gone."""
        gone = all(each.role == "head" and each.on_field is False for each in self.focus)
        return gone and any(each.cards == THIS and each.on_field is None for each in self.mentions)

    def _target(self, step: fx.Target) -> AnyStep:
        self.role = "target"
        cards = self._resolved(step.cards)
        if not any(find(Choice, cards)):
            # "Target that monster": the log names it all the same.
            described = [each.described for each in self.mentions if each.cards in terms(cards)]
            cards = Choice(self._name("target"), cards)
            self._mention(
                Ref(cards.name),
                fx.both(*described[:1], *_asked(cards.among), fx.FACE_UP if any(find(fx.Measure, described)) else None),
                None,
            )
        self.focus = [each for each in self.mentions if each.role == "target"]
        return replace(step, cards=cards)

    def _move(self, step: fx.Move | fx.Destroy) -> AnyStep:
        how = _verb_of(step)
        needs = {"destroy": True, "control": True, "tribute": True, "summon": False, "add": False, "set": False}
        step = replace(self._acting_on(step, needs.get(how)), name=self._name("step"))
        arrives = isinstance(step, fx.Move) and (step.to is None or step.to in (*FIELD, *_ON_THE_FIELD))
        for mention in self.focus:
            mention.on_field, mention.moved = arrives, how != "control"
        self.done[how.removesuffix("-briefly")] = Ref(step.name)
        self.number = self.outcomes[EACH] = fx.Count(Ref(step.name))
        return step

    def _acting_on(self, node: T, on_field: bool | None) -> T:
        """Resolves a step or an ability. Its `cards` are then what "it" means."""
        before = getattr(node, "cards", None)
        if before is None:
            return self._resolved(node)
        if set(terms(before)) in ({OWN, MONSTER}, {ENEMY, MONSTER}) and (self._targets or self._gains_in_battle(node)):
            # After a target, or a monster that battles, "your monster" is that one.
            before = Pronoun("that", before)
        focus, cards = self.focus, self._resolved(before, on_field, acted_on=True)
        chosen, self.focus = self.focus, focus
        rest: Any = self._resolved(replace(node, cards=THIS))  # type: ignore[type-var]
        inner = cards.cards if isinstance(cards, fx.Whole) else cards
        parts = [part for each in (inner.parts if isinstance(inner, fx.AnyOf) else (inner,)) for part in terms(each)]
        meant = [each for each in self.mentions if each.cards in map(_referring, parts)]
        if THIS in parts and not any(each.cards == THIS for each in meant):
            meant.append(self._mention(THIS, THIS, None))
        self.focus = meant or (chosen if chosen is not focus else [self._mention(cards, cards, None)])
        if len(self.focus) == 1 and not meant and isinstance(node, fx.Move | fx.Destroy):
            # Once they have moved, they no longer fit their description.
            self.focus[0].cards = Ref(f"step{self.names + 1}")
        resolved: T = replace(rest, cards=cards)
        return resolved

    def _gains_in_battle(self, node: object) -> bool:
        return isinstance(node, fx.Boost) and any(find(fx.Status, [each.described for each in self.mentions]))

    def _resolved(self, value: T, on_field: bool | None = None, *, acted_on: bool = False) -> T:
        def resolve(part: object) -> object:
            if isinstance(part, Pronoun):
                return self._meaning(part, on_field, acted_on)
            if type(part) is fx.AllOf and OTHER in part.parts and MONSTER in part.parts:
                part = self._others(part)
            if isinstance(part, Choice) and not part.name:
                part = replace(part, name=self._name("target" if self.role == "target" else "choice"))
                places = {each.place for each in find(fx.In, part.among)}
                there = all(each.endswith(("field", "zone")) for each in places)
                mention = self._mention(Ref(part.name), part.among, there if there or "field" not in places else None)
                mention.is_one_card = part.most == 1
                self.number = self.outcomes[EACH] = fx.Count(Ref(part.name))
            if isinstance(part, fx.Shares) and self.declared and part.cards in (SOME, THIS):
                return fx.Declared()
            if isinstance(part, fx.Outcome):
                return self.number if part == THAT_MANY else self.outcomes.get(part, part)
            return flattened(part)

        return changed(value, resolve)

    def _meaning(self, pronoun: Pronoun, on_field: bool | None, acted_on: bool) -> Selector:
        if pronoun.name == "it":
            return self._it(pronoun, on_field)
        if pronoun == SAME:
            # To compare with the card itself, a text names it.
            return _all([each for each in self.focus if each.cards != THIS])
        if pronoun == BOTH:
            return self._both()
        if pronoun.name in ("first", "second"):
            return _all(self._targets[pronoun.name == "second" :][:1])
        if pronoun == REST:
            picked = [each for each in self.mentions if each.role != "head"]
            left = [each for each in picked if not each.moved] or picked[-2:-1]
            return fx.both(_all(left), fx.Not(fx.Status("affected")))
        if pronoun.name == "that" and fx.InPosition("set") in terms(pronoun.described) and "set" in self.done:
            return self.done["set"]
        if pronoun.name in ("that", "target", RIVAL.name):
            return self._that(pronoun, on_field, acted_on)
        return self.done.get(pronoun.name, SOME)

    @property
    def _targets(self) -> list[Mention]:
        return [each for each in self.mentions if each.role == "target"]

    def _it(self, pronoun: Pronoun, on_field: bool | None) -> Selector:
        if pronoun == THEM and all(each.cards == THIS for each in self.focus):
            others = [each for each in self.mentions if each.cards != THIS]
            return _all([each for each in others if each.role == "target"] or others[-1:])
        gone = on_field and all(each.moved and not each.on_field for each in self.focus)
        if gone and self._targets and all(each.cards == THIS for each in self.focus):
            return _all(self._targets)
        return _all(self.focus)

    def _others(self, cards: Selector) -> Selector:
        """A Spell's "other monsters" are other than the one that it last spoke of."""
        monsters = [each for each in self.mentions if each.cards != THIS and _can_be(cards, each.described)]
        monsters = [each for each in monsters if each.role == "target"] or monsters
        if self.is_a_monster or not monsters:
            return cards
        return fx.both(without(cards, OTHER), fx.Not(monsters[-1].cards))

    def _both(self) -> Selector:
        if len(self.focus) == 1 and self.focus[0].is_one_card:
            return SOME
        return fx.Whole(_all(self.focus)) if all(each.role == "target" for each in self.focus) else _all(self.focus)

    def _that(self, pronoun: Pronoun, on_field: bool | None, acted_on: bool) -> Selector:
        """Each test narrows the cards that it could mean, unless it would leave none."""
        found = [each for each in self.mentions if each.cards != THIS and _can_be(pronoun.described, each.described)]
        if fx.Not(THIS) in terms(pronoun.described):
            found = [each for each in found if not each.moved] or found
        if pronoun.name == "target":
            found = [each for each in found if each.role == "target"]
        found = [each for each in found if each.role != "cost"] or found
        found = [each for each in found if self._is_said_to_be(pronoun.described, each.described)] or found
        said = set(fx.places_of(pronoun.described))
        found = [each for each in found if said & set(fx.places_of(each.described))] or found
        found = [each for each in found if on_field is None or each.on_field in (None, on_field)] or found
        targets = [each for each in found if each.role == "target"]
        if targets and len(found) > len(targets) and found[-1].role == "step":
            # It could be the target, or what was chosen since.
            return fx.both(_all([*targets, found[-1]]), SOME)
        if pronoun.name == "target" and acted_on and not any(each.moved for each in targets):
            # A card that is called "that target" must still fit its description. An "it" need not.
            return _any([fx.both(each.cards, *_asked(each.described)) for each in targets])
        return _all(targets or found[-1:])

    def _is_said_to_be(self, said: Selector, described: Selector) -> bool:
        """ "1 of those monsters" is described as they are."""
        if isinstance(described, fx.AnyOf):
            return all(self._is_said_to_be(said, each) for each in described.parts)
        origins = [each.described for each in self.mentions if each.cards in terms(described)]
        return set(terms(said)) <= set(terms(fx.both(described, *origins)))

    def _mention(self, cards: Selector, described: Selector, on_field: bool | None) -> Mention:
        self.mentions.append(mention := Mention(cards, described, self.role, on_field))
        if self.role != "cost" or not self.focus:
            self.focus = [mention]
        return mention

    def _name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"


def _bans_a_kind_of_play(ability: fx.AnyAbility) -> bool:
    """The cards that cannot be Summoned or activated are none that a later pronoun could mean."""
    return isinstance(ability, fx.Forbid) and ability.what != "target" and not fx.is_particular(ability.cards)


def _verb_of(step: fx.Move | fx.Destroy) -> str:
    if isinstance(step, fx.Destroy):
        return "destroy"
    return "add" if step.to == "hand" and step.how == "move" else step.how


def _adds(ability: fx.AnyAbility) -> bool:
    return isinstance(ability, fx.Boost) and ability.mode == "add"


def _referring(cards: Selector) -> Selector:
    return Ref(cards.name) if isinstance(cards, Choice) else cards


def _asked(described: Selector) -> list[Selector]:
    """The terms of a target's description that can be checked again as the effect resolves."""
    return [each for each in terms(without(described, SOME)) if not (fx.has_unknown(each) or any(find(Ref, each)))]


def _can_be(said: Selector, described: Selector) -> bool:
    if isinstance(described, fx.AnyOf):
        return any(_can_be(said, each) for each in described.parts)
    return not any({one, other} in _OPPOSITES for one in terms(said) for other in terms(described))


def _all(mentions: list[Mention]) -> Selector:
    return _any([each.cards for each in mentions])


def _any(parts: list[Selector]) -> Selector:
    return fx.either(*parts) if parts else SOME


def without_unused_names(effect: fx.Effect) -> fx.Effect:
    used = {each.name for each in fx.parts_of(effect) if isinstance(each, Ref | fx.Outcome | fx.Done)}

    def unnamed(part: object) -> object:
        return replace(part, name="") if isinstance(part, fx.Step) and part.name not in used else part

    return changed(effect, unnamed)
