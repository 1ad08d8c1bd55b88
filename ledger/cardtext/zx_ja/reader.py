"""A printed Z/X card in, and its effects out. Every ability has a number, whatever its kind."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from msgspec.structs import replace

from ledger.cardtext.zx_ja.abilities import Printed, abilities_of, parts_of, tidied, with_quotes_numbered, without
from ledger.cardtext.zx_ja.japanese import best
from ledger.cardtext.zx_ja.joints import used
from ledger.cardtext.zx_ja.keywords import heading_condition, spelt_out
from ledger.cardtext.zx_ja.pronouns import Pronouns
from ledger.cardtext.zx_ja.sentences import Story
from ledger.cardtext.zx_ja.timing import BLANK, restricted, set_off
from ledger.events import Printing
from ledger.events import effects as fx
from ledger.events.effects import THIS, AnyAbility, AnyStep, Effect, both

# Over twice the longest printed text, and deeper than any quotes.
MOST_CHARACTERS, MOST_DEPTH = 2_000, 3
_ONLY_PLAYED = re.compile("このカードは([^。]*しかプレイできない)。")
# A space counts only inside a name or a tribe.
_SPACE = re.compile(r"\s+(?![^「]*」|[^\[]*\])")


def read_card(card: Printing) -> tuple[Effect, ...]:
    if len(card.text) > MOST_CHARACTERS:
        return (fx.unreadable(card.text),)
    text = tidied(card.text)
    if text.strip() and not any(each.mark not in ("?", "") for each in abilities_of(text)):
        effects = _read(f"≪{_likely_mark(card, text)}≫{text}", 0)
        # Its kind was a guess, which only words that were understood can bear out.
        return (fx.unreadable(card.text),) if fx.has_unknown(effects) else tuple(effects)
    return tuple(_with_its_terms(each, text) for each in _as_one_event(_read(text, 0)))


def _likely_mark(card: Printing, text: str) -> str:
    """A pasted text can have lost the icon that says what kind of ability it is."""
    if card.kind == "event":
        return "イベント"
    if re.search("時、|【誘発】", text):
        return "自"
    return "起" if re.search("〈|【コスト】", text) else "常"


def _read(text: str, depth: int) -> list[Effect]:
    effects: list[Effect] = []
    held_back: fx.Condition | None = None
    heading = ""
    for each in abilities_of(text):
        words, reminders = without(re.sub("^(≪[^≫]*≫)" + ("" if each.mark else "+"), "", each.text), "(")
        words, reminder, shown = (
            _SPACE.sub("", words),
            "".join(reminders[:1]),
            " ".join(each.text.split()),
        )
        if each.mark in ("?", ""):
            if not each.mark:
                held_back, heading = heading_condition(words, reminder), words
            effects.append(_unmarked(shown, words) if each.mark else Effect(kind="remark", text=shown))
            continue
        number = 1 + sum(effect.number is not None for effect in effects)
        effect = best("keyword", words) or _ability(each, words, reminder, depth, number)
        # A verdict that quotes the ability must show the heading that held it back.
        shown = f"{heading}: {shown}" if held_back else shown
        effects.append(_under(replace(effect, text=shown, number=number), held_back))
    return effects


def _unmarked(shown: str, words: str) -> Effect:
    """Before the first mark, a card says how it is played."""
    return (
        Effect(kind="procedure", text=shown)
        if re.search("条件|デッキ構築|オーバーブースト|[器札]:", words) or not words
        else fx.unreadable(shown)
    )


def _under(effect: Effect, condition: fx.Condition | None) -> Effect:
    if effect.is_activated:
        return replace(effect, condition=fx.every(condition, effect.condition))
    said = tuple(
        replace(each, condition=fx.every(condition, effect.condition, each.condition)) for each in effect.abilities
    )
    return replace(effect, abilities=said, condition=None)


def _ability(printed: Printed, words: str, reminder: str, depth: int, number: int) -> Effect:
    words, condition = spelt_out(words, _SPACE.sub("", reminder))
    words, quotes = with_quotes_numbered(words)
    parts = parts_of(words)
    text = parts.get("効果", parts[""])
    if printed.mark == "イベント":
        text = _ONLY_PLAYED.sub("", text)
    effect = replace(BLANK, condition=fx.every(condition, _player(parts.get("P", "")), _title(parts)))
    effect, text = restricted(effect, parts.get("有効", ""), text)
    keyword: Effect | None = best("keyword", text)
    if keyword:
        return replace(keyword, places=effect.places, condition=fx.every(keyword.condition, effect.condition))
    if printed.mark == "自" or "誘発" in parts:
        effect, text = set_off(effect, parts.get("誘発"), text)

    @cache
    def quoted(nth: int) -> list[Effect]:
        return _read(quotes[nth], depth + 1) if depth < MOST_DEPTH and nth < len(quotes) else []

    at_once = printed.mark in ("自", "起", "イベント") or bool(effect.triggers)
    story = Story(Pronouns(f"pick{number}.", effect.triggers), quoted, at_once=at_once)
    if not at_once:
        effect = replace(effect, abilities=tuple(_standing(story.read(text), None)))
    else:
        costs = _costs(story, parts.get("コスト", ""))
        body, optional = used(story.read(text))
        kind: Literal["trigger", "quick"] = "trigger" if effect.triggers else "quick"
        effect = replace(effect, kind=kind, costs=costs, body=body, optional=optional)
    if printed.mark == "イベント":
        return replace(effect, kind="card", places=("anywhere",))
    return effect if "有効" in parts else replace(effect, places=_own_places(effect) or effect.places)


def _own_places(effect: Effect) -> tuple[str, ...]:
    """Older cards have no 【有効】, and tell where they must be as they speak of themselves."""
    first = next(fx.in_turn(effect.body), None)
    opening = first.condition if isinstance(first, fx.If) else first
    said = (effect.costs, opening, [each for each in effect.abilities if not isinstance(each, fx.Lends)])
    places = [place for each in fx.find(fx.AllOf, said) if THIS in each.parts for place in fx.places_of(each)]
    return () if any(each == "field" or each.endswith("square") for each in places) else fx.distinct(places)


def _player(text: str) -> fx.Condition | None:
    names = re.findall("≪([^≫]*)≫", text)
    if not names:
        return fx.UnknownCondition(text) if text else None
    return fx.PlayerIs(names[0]) if len(names) == 1 else fx.Some(tuple(map(fx.PlayerIs, names)))


def _title(parts: dict[str, str]) -> fx.Condition | None:
    """A keyword that is not known may hold its ability back."""
    return fx.UnknownCondition(parts[""]) if parts[""] and "効果" in parts else None


def _costs(story: Story, text: str) -> tuple[AnyStep, ...]:
    """Resource is not audited, nor a Sleep that it can stand in for. A player pays only with their own cards."""

    def own(part: object) -> object:
        unsided = isinstance(part, fx.Choice) and not any(fx.find(fx.Side | fx.Related, part.among))
        return replace(part, among=both(part.among, fx.OWN)) if unsided and isinstance(part, fx.Choice) else part

    rest = re.sub(r"^((《(?!同名)[^》]*》|\[[赤青白黒緑無]\]|≪([赤青白黒緑無]+\d|スリープ)≫)[か、]?)*", "", text)
    sleeps = [fx.ChangePosition(THIS, "sleep")] if re.search("(?<!か)≪スリープ≫(?!か)", text.removesuffix(rest)) else []
    return (*sleeps, *fx.in_turn(fx.changed(story.read(rest), own)))


def _standing(step: AnyStep, condition: fx.Condition | None) -> Iterator[AnyAbility]:
    match step:
        case fx.Grant():
            yield replace(step.ability, condition=fx.every(condition, step.ability.condition))
        case fx.Sequence():
            for each in step.steps:
                yield from _standing(each, condition)
        case fx.If():
            yield from _standing(step.step, fx.every(condition, step.condition))
            if step.otherwise:
                yield from _standing(step.otherwise, fx.every(condition, fx.opposite(step.condition)))
        case fx.Choose():
            pass
        case _:
            yield fx.UnknownAbility(fx.bearings_of(step), condition=condition)


def _with_its_terms(effect: Effect, text: str) -> Effect:
    """Any of an Event's abilities can say when the card may be played."""
    if effect.kind != "card":
        return effect
    terms = _ONLY_PLAYED.findall(_SPACE.sub("", without(without(text, "(")[0], "“")[0]))
    return restricted(effect, "", "".join(f"この能力は{each}。" for each in terms))[0]


def _as_one_event(effects: list[Effect]) -> tuple[Effect, ...]:
    """All the ≪イベント≫ abilities of a card resolve when it is played, one after another."""
    events = [each for each in effects if each.kind == "card"]
    if len(events) < 2:
        return tuple(effects)
    bodies = ((each, fx.May(each.body) if each.optional else each.body) for each in events if each.body)
    steps = tuple(fx.If(each.condition, body) if each.condition else body for each, body in bodies)
    whole = replace(
        events[0],
        text=" ".join(each.text for each in events),
        condition=None,
        optional=False,
        costs=tuple(cost for each in events for cost in each.costs),
        body=fx.Sequence(steps),
    )
    return tuple(whole if each is events[0] else each for each in effects if each not in events[1:])
