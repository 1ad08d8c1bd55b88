"""Puts one effect together from its sentences and bullets: its head, its costs and targets, and what it does."""

from itertools import pairwise

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.antecedents import Antecedents, without_unused_names
from ledger.cardtext.ygo_en.english import ENGLISH, phrases, reads
from ledger.cardtext.ygo_en.heads import Head, as_it_left, is_understood, read_head
from ledger.cardtext.ygo_en.pronouns import IT, Pronoun, meaning_it, without
from ledger.cardtext.ygo_en.steps import read_steps
from ledger.cardtext.ygo_en.triggers import ANY_LISTED, activations
from ledger.cardtext.ygo_en.verbs import EACH_BULLET
from ledger.cardtext.ygo_en.words import BULLET, GERUNDS, spelt, words_of
from ledger.events import effects as fx
from ledger.events.effects import THIS, AnyStep, Effect, Selector, changed, find, terms

phrases("optional", "you (can|may)", "either player can")
phrases("by-means", "[you can] activate [this card] by", "by")
phrases("opens-a-head", "when", "if", "during", "once", "at", "after", "before", "each time")
phrases("each-time", "each time")
phrases("throughout", "to activate and to resolve this effect")


@reads("older-effect", "<step> (to|,) <steps>")
def _cost_and_effect(cost: AnyStep, step: AnyStep) -> tuple[AnyStep, AnyStep] | None:
    """Before semicolons, a cost was what came before "to"."""
    return (cost, step) if isinstance(cost, fx.Move | fx.ChangeLife | fx.ChangeCounters | fx.Reveal) else None


def head_and_body(words: Words) -> tuple[Words, Words]:
    """Today's texts put a colon after the condition. Older ones put a comma, which is not the only one."""
    if ":" in words[:-1]:
        cut = len(words) - 2 - words[-2::-1].index(":")
        return words[:cut], words[cut + 1 :]
    if not (ENGLISH.opening("opens-a-head", words) or (words[0] == "while" and ENGLISH.has("each-time", words))):
        last = words.index("when") if "when" in words and words[0] == "destroy" else len(words)
        return words[last:], words[:last]
    commas = [at for at, word in enumerate(words) if word == ","][:6]
    optional = (at for at in commas if words[at + 1 : at + 3] == ("you", "can"))
    sure = (at for at in reversed(commas) if is_understood(words[:at]))
    cut = next(optional, None) or next(sure, None) or next(iter(commas), 0)
    return words[:cut], words[cut + bool(cut) :]


class Draft:
    """An effect whose later sentences are still to come."""

    def __init__(self, text: str, held: Selector | None = None, *, older: bool = False) -> None:
        self.texts, self.held, self.older = [text] if text else [], held, older
        self.head, self.optional, self.waits, self.for_both = Head(), False, False, False
        self.cost: AnyStep | None = None
        self.body: AnyStep | None = None
        self.bullets: list[Draft] = []
        self.is_a_bullet, self.is_marked = text.startswith(BULLET), ":" in text or ";" in text
        # It must still hold as the effect resolves.
        self.proviso: fx.Condition | None = None

    def read_head(self, words: Words) -> None:
        self.head += read_head(words) if words else Head()
        # After "when this, or if that", only one of the two can miss the timing.
        self.waits |= "when" in words and ("or", "if") not in pairwise(words)

    def read(self, words: Words, *, headless: bool = False) -> "Draft":
        # "If it attacks, it inflicts piercing damage" is one ability, and no trigger.
        lasting = ":" not in words and ";" not in words and ENGLISH.readings("clauses-given", words, wildcards=False)
        head, body = (
            ((), words)
            if headless or lasting or (words[:2] == ("each", "time") and self.is_a_bullet)
            else head_and_body(words)
        )
        self.read_head(head)
        self.optional |= self.head.optional
        if aside := next(ENGLISH.search("bare-quick", body), None):
            self.head, body = self.head + Head(quick=True), body[: aside[1]] + body[aside[2] :]
        if (opening := ENGLISH.opening("optional", body)) and body[opening[1] :][:1] != ("also",):
            self.optional, self.for_both, body = True, body[0] == "either", body[opening[1] :]
        body = body[:-1] if body[-1:] == (":",) else body
        if opening := ENGLISH.opening("by-means", body):
            body = tuple(GERUNDS.get(word, word) for word in body[opening[1] :])
            body = body if ";" in body or opening[1] == 1 else (*body, ";")
        if ";" in body:
            cost, body = body[: body.index(";")], tuple(word for word in body[body.index(";") + 1 :] if word != ";")
            self.cost = read_steps(cost, self.cost) if cost else self.cost
        elif self.older and (found := ENGLISH.readings("older-effect", body, wildcards=False)):
            (self.cost, self.body), body = found[0], ()
        if body:
            self.body = read_steps(body, self.body)
        return self

    def carry_on(self, text: str, words: Words) -> None:
        self.texts.append(text)
        if proviso := _proviso(words):
            self.proviso = fx.every(self.proviso, proviso)
        elif self.body is None and self.cost is None:
            self.read(words)
        else:
            if self.older and not self.cost and _is_a_price(self.body):
                self.cost, self.body = self.body, None
            self.body = read_steps(words[1:-1] if (words[0], words[-1]) == ("{", "}") else words, self.body)

    def finished(self, blank: Effect, antecedents: Antecedents | None = None) -> Effect:
        """`blank` has its kind, speed and places, as far as its card tells them."""
        known, head = antecedents or Antecedents(self.held), as_it_left(self.head)
        triggers = meaning_it(self._with_its_deeds(head.triggers), self.held)
        condition = known.head(triggers, head.condition)
        paid, body = self._costs_and_body()
        costs = [known.step(each, "cost") for each in paid]
        body = body and known.step(body)
        if self.proviso:
            proviso = meaning_it(self.proviso, self.held)
            condition, body = fx.every(condition, proviso), body and fx.If(proviso, body)
        lends = any(not each.effects for each in find(fx.Lends, body))
        options = tuple(each.lent() if lends else each.finished(blank, known.fork()) for each in self.bullets)
        effect = replace(
            blank,
            text=" ".join(filter(None, (*self.texts, *(each.text for each in options)))),
            triggers=triggers,
            condition=condition,
            optional=self.optional,
            can_miss_timing=self.optional and self.waits and bool(triggers),
            user="both" if self.for_both else "you",
            limits=head.limits,
            costs=tuple(each for each in costs if not isinstance(each, fx.Target)),
            targets=tuple(part for each in costs if isinstance(each, fx.Target) for part in _each(each.cards)),
            body=_with_bullets(body, options),
        )
        return effect if antecedents else without_unused_names(_placed(effect))

    def _with_its_deeds(self, triggers: tuple[fx.Trigger, ...]) -> tuple[fx.Trigger, ...]:
        """Where it answers "any of these effects", its bullets list them."""
        vague = next((each for each in find(fx.Activation, triggers) if ANY_LISTED in terms(each.cards)), None)
        if vague is None:
            return triggers
        self.texts, listed, self.bullets = self.texts + [each.texts[0] for each in self.bullets], self.bullets, []
        found = [ENGLISH.readings("deeds", words_of(each.texts[0]), wildcards=False) for each in listed]
        if not (found and all(found)):
            return triggers
        plain = replace(vague, cards=without(vague.cards, ANY_LISTED))
        return tuple(each for deeds in found for each in activations((plain,), vague.player, deeds[0][0]))

    def lent(self) -> Effect:
        """A bullet as an effect of the card that is given it."""
        steps = list(fx.in_turn(self.body))
        if not (self.is_marked or self.head.triggers) and all(isinstance(each, fx.Grant) for each in steps):
            said = meaning_it(tuple(each.ability for each in find(fx.Grant, steps)), THIS)
            return Effect(kind="continuous", text=self.texts[0], abilities=said)
        kind = "quick" if self.head.quick else "trigger" if self.head.triggers else "ignition"
        return self.finished(Effect(kind=kind if self.is_marked else "continuous", speed=1 + self.head.quick))  # type: ignore[arg-type]

    def _costs_and_body(self) -> tuple[list[AnyStep], AnyStep | None]:
        costs, body = list(fx.in_turn(self.cost)), self.body
        if listed := next((each for each in costs if isinstance(each, fx.Bullets) and not each.options), None):
            # What follows the list is no cost either.
            at = costs.index(listed)
            steps = (replace(listed, on_activation=True), *costs[at + 1 :], *([body] if body else []))
            costs, body = costs[:at], fx.Sequence(steps) if len(steps) > 1 else steps[0]
        costs = [each for each in costs if each != fx.Sequence(())]
        first = next(fx.in_turn(body), None)
        if self.older and isinstance(first, fx.Choose):
            # An older text "selects" its targets, and they must still fit when it resolves.
            rest = changed(
                body, lambda part: fx.Sequence(()) if part == first else Pronoun("target") if part == IT else part
            )
            return [*costs, fx.Target(first.cards)], rest
        return costs, body


def _proviso(words: Words) -> fx.Condition | None:
    """What "must" be so, in "You must control a Dragon to activate and to resolve this effect"."""
    for _, start, _ in ENGLISH.search("throughout", words):
        facts = tuple("is" if word == "be" else word for word in words[:start] if word not in ("must", "also"))
        found: list[fx.Condition] = ENGLISH.readings("facts", facts)
        return min(found, key=fx.has_unknown, default=fx.UnknownCondition(spelt(words[:start])))
    return None


def _is_a_price(step: AnyStep | None) -> bool:
    paid = isinstance(step, fx.ChangeLife) and step.why == "cost"
    return paid or (isinstance(step, fx.Move) and step.how in ("tribute", "discard") and not step.actor)


def _each(cards: Selector) -> tuple[Selector, ...]:
    return cards.parts if isinstance(cards, fx.AnyOf) else (cards,)


def _with_bullets(body: AnyStep | None, options: tuple[Effect, ...]) -> AnyStep | None:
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


def _placed(effect: Effect) -> Effect:
    """Where its card must be is told by its condition, or else by the first step that takes the card from a place."""
    if effect.kind == "card":
        return effect
    conditions = effect.condition.parts if isinstance(effect.condition, fx.Every) else (effect.condition,)
    said = [each.cards for each in conditions if isinstance(each, fx.Exists)]
    for step in fx.parts_of((effect.costs, effect.body)):
        if isinstance(step, fx.Move | fx.Destroy | fx.Reveal | fx.Equip | fx.Choose):
            shown = isinstance(step, fx.Reveal) and THIS in _each(step.cards)
            said += [fx.both(THIS, fx.In("hand"))] if shown else _each(step.cards)
            said += [fx.both(THIS, each.among) for each in find(fx.Choice, step.cards) if each.including == THIS]
    for cards in said:
        places = fx.places_of(cards) if THIS in terms(cards) else ()
        if places:
            named = ("field" if each.endswith("zone") and each != "pendulum-zone" else each for each in places)
            return replace(effect, places=fx.distinct(named))
    return effect
