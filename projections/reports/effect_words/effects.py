"""A whole effect: what kind it is, when it can be used, and then what it does, a line for each part."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.events import effects as fx
from projections.reports.effect_words import terms
from projections.reports.effect_words.abilities import applying
from projections.reports.effect_words.dialects import DIALECTS, Dialect
from projections.reports.effect_words.selectors import bounds, every
from projections.reports.effect_words.steps import JOINTS, doing
from projections.reports.effect_words.terms import listed, spaced
from projections.reports.effect_words.triggers import happening
from projections.reports.effect_words.voice import Voice, tells

Part = tuple[str, str]
_PER = {"two-turns": "every two turns", "stay": "while it is face-up on the field", "duel": "per Duel"}
_NTH = ("first", "second", "third", "fourth", "fifth")


class Reading(Struct, frozen=True):
    text: str
    status: Literal["read", "no bearing", "unread"]
    # The heading and the lines, as one text.
    meaning: str
    # As `number=` counts it.
    number: int | None = None
    heading: str = ""
    lines: tuple[str, ...] = ()


def readings(effects: Iterable[fx.Effect], game: str = "ygo") -> list[Reading]:
    """Without the abilities that were typed."""
    return [_reading(each, DIALECTS[game]) for each in effects if each.text or each.is_activated]


def _reading(effect: fx.Effect, game: Dialect) -> Reading:
    text = effect.text or "Its effect, as a card file gives it"
    if replace(effect, number=None) == fx.unreadable(effect.text):
        line = "Not understood: it could change any verdict."
        return Reading(text, "unread", line, effect.number, _numbered(effect, game), (line,))
    lines = tuple(f"{label}: {words}." for label, words in _parts(Voice(game), effect))
    known = (each for each in effect.abilities if not isinstance(each, fx.UnknownAbility))
    bears = effect.is_activated or effect.body or any(known)
    heading = _heading(effect, game) if lines else _numbered(effect, game)
    meaning = spaced(heading and f"{heading}.", *lines)
    status: Literal["read", "no bearing", "unread"] = "read" if bears else "no bearing"
    return Reading(text, "unread" if _is_unread(effect) else status, meaning, effect.number, heading, lines)


def _is_unread(effect: fx.Effect) -> bool:
    """An ability that could only change what a player may do is not, whatever its condition."""
    open_ = (each for each in effect.abilities if fx.is_unread(each))
    rest = (effect.triggers, effect.condition, effect.costs, effect.targets, effect.body)
    return fx.is_unread(rest) or any(set(fx.reach_of(each).bears_on) - {"permission"} for each in open_)


def _numbered(effect: fx.Effect, game: Dialect) -> str:
    return f"{game.effect} {effect.number}" if effect.number else ""


def _heading(effect: fx.Effect, game: Dialect) -> str:
    speed = f"Spell Speed {effect.speed}" * (effect.is_activated and game.has_chains)
    must = ("optional" if effect.optional else "mandatory") * (effect.kind == "trigger")
    misses = "can miss the timing" * (effect.can_miss_timing and effect.kind == "trigger" and game.has_chains)
    return ", ".join(filter(None, (_numbered(effect, game), game.kinds.get(effect.kind), speed, must, misses)))


def _parts(say: Voice, effect: fx.Effect) -> Iterator[Part]:
    # It is used wherever its own move took it.
    has_moved = any(isinstance(each, fx.Moved) and fx.THIS in fx.terms(each.cards) for each in effect.triggers)
    if (effect.is_activated and not has_moved) or (effect.places != ("field",) and (effect.abilities or effect.body)):
        where = {"anywhere": "anywhere", **say.game.where}
        yield "Where", listed((where.get(each) or f"in the {say.place(each)}" for each in effect.places), "or")
    yield from _terms_and_steps(say, effect)


def _terms_and_steps(say: Voice, effect: fx.Effect) -> Iterator[Part]:
    if effect.user != "you":
        yield "Used by", say.player(effect.user, "either player")
    if effect.triggers:
        say.answers_either = {fx.Summoned, fx.Activation} <= set(map(type, effect.triggers))
        yield "When", "; or ".join(happening(say, each, "").strip() for each in effect.triggers)
    if effect.condition:
        yield "Only if", say(effect.condition)
    for limit in effect.limits:
        yield "Limit", _limit(say, limit)
    for cost in effect.costs:
        yield "Cost", doing(say, cost)
    for nth, target in enumerate(effect.targets):
        which = _NTH[nth] if 1 < len(effect.targets) <= len(_NTH) else ""
        for choice in fx.find(fx.Choice, target):
            say.called[choice.name] = spaced("the", which, "target" + "s" * (choice.most != 1))
        yield "Materials" if effect.kind == "procedure" else spaced(which, "target").capitalize(), every(say, target)
    if effect.body:
        yield from _steps(say, effect.body, "Then" if effect.costs or effect.targets else "Does")
    for ability in effect.abilities:
        yield "Applies", applying(say, ability)


def _steps(say: Voice, step: fx.AnyStep, label: str) -> Iterator[Part]:
    if isinstance(step, fx.Sequence) and step.steps and not step.name and step.actor is None:
        yield from _steps(say, step.steps[0], label)
        for each in step.steps[1:]:
            # All of a later sequence depends on what came before it, so it keeps to one line.
            is_free = step.joint in ("also", "after") or isinstance(each, fx.Bullets)
            joint = JOINTS[step.joint].capitalize()
            yield from _steps(say, each, joint) if is_free else [(joint, doing(say, each))]
    elif isinstance(step, fx.Bullets):
        yield label, _picking(say, step)
        yield from ((f"Option {nth}", say(each)) for nth, each in enumerate(step.options, 1))
    else:
        yield label, doing(say, step)


def _limit(say: Voice, limit: fx.Limit) -> str:
    return spaced(
        terms.times(say(limit.times)),
        _PER.get(limit.per, f"per {limit.per}"),
        "for all your cards of this name" if limit.by_name else "for this copy",
        ", shared with its other effects" * limit.shared,
        ", not counting a negated activation" * limit.activations,
    )


def _picking(say: Voice, bullets: fx.Bullets) -> str:
    when = "on activation" if bullets.on_activation else "on resolution"
    return f"{say.does(bullets.player, 'pick')} {bounds(say, bullets.least, bullets.most)} of these options, {when}"


@tells(fx.Bullets)
def _bullets(say: Voice, bullets: fx.Bullets) -> str:
    options = (f"(option {nth}: {say(each)})" for nth, each in enumerate(bullets.options, 1))
    return spaced(_picking(say, bullets), *options)


@tells(fx.Effect)
def _inner(say: Voice, effect: fx.Effect) -> str:
    """One that is a part of another."""
    parts = (
        words if label == "Does" else f"{label.lower()}: {words}" for label, words in _terms_and_steps(say, effect)
    )
    return "; ".join(parts) or "nothing"


@tells(fx.Lends)
def _lends(say: Voice, lends: fx.Lends) -> str:
    lent = (f"({_heading(each, say.game)}: {Voice(say.game)(each)})" for each in lends.effects)
    return f"these effects belong to {every(say, lends.cards)}: {listed(lent)}"
