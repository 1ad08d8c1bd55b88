"""Puts one effect together from its sentences and bullets: its head, its costs and targets, and what it does."""

from itertools import pairwise

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.activations import ANY_LISTED, activations
from ledger.cardtext.ygo_en.antecedents import Antecedents, without_unused_names
from ledger.cardtext.ygo_en.english import ENGLISH, phrases, reads
from ledger.cardtext.ygo_en.heads import Head, as_it_left, head_and_body, read_head
from ledger.cardtext.ygo_en.options import with_bullets
from ledger.cardtext.ygo_en.places import alternatives, placed
from ledger.cardtext.ygo_en.pronouns import IT, Pronoun, meaning_it, without
from ledger.cardtext.ygo_en.steps import read_steps
from ledger.cardtext.ygo_en.timing import lasting
from ledger.cardtext.ygo_en.words import BULLET, GERUNDS, spelt, words_of
from ledger.events import effects as fx
from ledger.events.effects import THIS, AnyStep, Effect, Selector, changed, find, terms

phrases("optional", "you (can|may)", "either player can")
phrases("by-means", "[you can] activate [this card] by", "by")
phrases("throughout", "to activate and [to] resolve this effect")
phrases("not-next-turn", "this card cannot use this effect next turn")
phrases("once-resolved", "immediately after (it|that (card|effect)) resolve")


@reads("older-effect", "<step> (to|,) <steps>")
def _cost_and_effect(cost: AnyStep, step: AnyStep) -> tuple[AnyStep, AnyStep] | None:
    """Before semicolons, a cost was what came before "to"."""
    return (cost, step) if isinstance(cost, fx.Move | fx.ChangeLife | fx.ChangeCounters | fx.Reveal) else None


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
        # In "apply these effects until the end of this turn", how long its bullets last.
        self.bullets_last: fx.Duration | None = None

    @property
    def awaits_bullets(self) -> bool:
        return not self.bullets and any(find(fx.Bullets, self.body))

    @property
    def is_used_in_the_gy(self) -> bool:
        return any({THIS, fx.In("graveyard")} <= set(each.parts) for each in find(fx.AllOf, (self.cost, self.head)))

    @property
    def waits_for_its_own_move(self) -> bool:
        return any(isinstance(each, fx.Moved) and THIS in terms(each.cards) for each in self.head.triggers)

    def completes(self, before: "Draft") -> bool:
        """Whether the sentence before gave only its condition, or only which monsters it can Ritual Summon."""
        if before.body is None:
            return self.older
        only_names = isinstance(before.body, fx.Summon) and before.body.way == "ritual" and not before.body.materials
        return only_names and not (before.is_marked or self.optional)

    def take_its_moment(self) -> None:
        """In "Take 500 damage during each Standby Phase", the phase is what sets it off."""
        later = self.body
        if self.is_marked or self.optional or self.cost or self.head.triggers or not isinstance(later, fx.Later):
            return
        if isinstance(later.trigger, fx.Moment):
            counted = later.trigger.nth > 1 or later.trigger.later_turn or "after activation" in self.texts[0]
            which = fx.UnknownCondition("how many such phases have passed") if counted else None
            self.head += Head((replace(later.trigger, nth=1, later_turn=False),), which)
            self.body = later.step

    def read_head(self, words: Words) -> None:
        self.head += read_head(words) if words else Head()
        # After "when this, or if that", only one of the two can miss the timing.
        self.waits |= "when" in words and ("or", "if") not in pairwise(words)

    def read(self, words: Words, *, headless: bool = False) -> "Draft":
        # "If it attacks, it inflicts piercing damage" is one ability, and no trigger.
        is_an_ability = (
            ":" not in words and ";" not in words and ENGLISH.readings("clauses-given", words, wildcards=False)
        )
        repeats = self.is_a_bullet and words[:2] == ("each", "time")
        head, body = ((), words) if headless or is_an_ability or repeats else head_and_body(words)
        self.read_head(head)
        if ENGLISH.has("once-resolved", body):
            self.head = replace(self.head, triggers=changed(self.head.triggers, _once_resolved))
        self._note_a_span(body)
        if ENGLISH.has("not-next-turn", body):
            self.head += Head(limits=(fx.Limit(per="two-turns"),))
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
        self._note_a_span(words)
        if proviso := _proviso(words):
            self.proviso = fx.every(self.proviso, proviso)
        elif self.body is None and self.cost is None:
            self.read(words)
        else:
            if self.older and not self.cost and _is_a_price(self.body):
                self.cost, self.body = self.body, None
            self.body = read_steps(words[1:-1] if (words[0], words[-1]) == ("{", "}") else words, self.body)

    def _note_a_span(self, words: Words) -> None:
        if "apply" in words and ENGLISH.has("listed", words):
            self.bullets_last = next((lasts for lasts, _, _ in ENGLISH.search("span", words)), None)

    def finished(self, blank: Effect, antecedents: Antecedents | None = None, *, of_a_monster: bool = True) -> Effect:
        """`blank` has its kind, speed and places, as far as its card tells them. A bullet is given `antecedents`."""
        known, head = antecedents or Antecedents(self.held, is_a_monster=of_a_monster), as_it_left(self.head)
        triggers = meaning_it(self._with_its_deeds(head.triggers), self.held)
        paid, body = self._costs_and_body()
        if answered := _answered_by(body):
            triggers, body = triggers or (() if antecedents else answered), changed(body, _negating_that)
        condition = known.head(triggers, head.condition)
        costs = [known.step(each, "cost") for each in paid]
        body = body and known.step(body)
        if self.proviso:
            proviso = meaning_it(self.proviso, self.held)
            condition, body = fx.every(condition, proviso), body and fx.If(proviso, body)
        lends = any(not each.effects for each in find(fx.Lends, body))
        options = tuple(each.lent() if lends else each.finished(blank, known.fork()) for each in self.bullets)
        if self.bullets_last and not lends:
            options = lasting(options, self.bullets_last)
        effect = replace(
            blank,
            text=" ".join(filter(None, (*self.texts, *(each.text for each in options)))),
            triggers=triggers,
            condition=condition,
            optional=self.optional,
            # Playing a card is optional too, although its text does not say "you can".
            can_miss_timing=(self.optional or blank.kind == "card") and self.waits and bool(triggers),
            user="both" if self.for_both else "you",
            limits=head.limits,
            costs=tuple(each for each in costs if not isinstance(each, fx.Target)),
            targets=tuple(part for each in costs if isinstance(each, fx.Target) for part in alternatives(each.cards)),
            body=with_bullets(body, options),
        )
        return effect if antecedents else without_unused_names(placed(effect))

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
            # What it selects must still fit when it resolves.
            rest = fx.swapped(fx.swapped(body, first, fx.Sequence(())), IT, Pronoun("target"))
            return [*costs, fx.Target(first.cards)], rest
        return costs, body


def _once_resolved(part: object) -> object:
    return replace(part, resolved=True) if isinstance(part, fx.Activation) else part


def _answered_by(body: AnyStep | None) -> tuple[fx.Trigger, ...]:
    """In "Negate the activation of a Trap Card", only the step tells what the effect answers."""
    negation = next((each for each in find(fx.Negate, body) if each.what != "attack"), None)
    if negation is None or negation.cards == fx.Ref(fx.THAT):
        return ()
    cards = meaning_it(without(negation.cards, fx.Ref(fx.THAT)), None)
    if negation.what == "summon":
        return (fx.Summoned(cards, attempted=True),)
    return (fx.Activation(cards, None if fx.MONSTER in terms(cards) else "card"),)


def _negating_that(part: object) -> object:
    return replace(part, cards=fx.Ref(fx.THAT)) if isinstance(part, fx.Negate) and part.what != "attack" else part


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
