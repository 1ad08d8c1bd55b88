"""A printed Z/X card in, and its effects out. Every ability has a number, whatever its kind."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ledger.cardtext.zx_ja.abilities import Printed, abilities_of, parts_of, tidied, without
from ledger.cardtext.zx_ja.bearings import occasions, step_bearings
from ledger.cardtext.zx_ja.conditions import ENEMY_TURN, OWN_TURN
from ledger.cardtext.zx_ja.japanese import best, rule, table
from ledger.cardtext.zx_ja.keywords import heading_condition, spelt_out
from ledger.cardtext.zx_ja.sentences import Story
from ledger.events import Printing
from ledger.events import effects as fx
from ledger.events.effects import THIS, AnyAbility, AnyStep, Effect, Limit, both

# Over twice the longest printed text, and deeper than any quotes.
MOST_CHARACTERS, MOST_DEPTH = 2_000, 3
_BLANK = Effect(kind="continuous")

# Each of these gives some of an effect: its places, its condition or its limits.
table(
    "valid",
    {"≪自分ターン≫": replace(_BLANK, condition=OWN_TURN), "≪相手ターン≫": replace(_BLANK, condition=ENEMY_TURN)},
)
for _times in range(1, 5):
    for _icon, _turn in (("ターン", None), ("自分ターン", OWN_TURN), ("相手ターン", ENEMY_TURN)):
        table("valid", {f"≪{_icon}{_times}≫": replace(_BLANK, condition=_turn, limits=(Limit(_times),))})
table(
    "valid",
    {
        "(≪デュナミス表≫|≪デュナミス裏≫)": replace(_BLANK, places=("dynamis",)),
        "すべて": replace(_BLANK, places=("anywhere",)),
    },
)
table("valid", {"フォース[ゾーン]": replace(_BLANK, places=("material",))})


def _valid_in(place: fx.Selector) -> Effect:
    places = fx.distinct("field" if each.endswith("square") else each for each in fx.places_of(place))
    narrower = any(each.endswith("square") for each in fx.places_of(place))
    return replace(_BLANK, places=places, condition=fx.Exists(both(THIS, place)) if narrower else None)


rule("valid", "<places>", _valid_in)
rule("only", "[1ターンに]<number>回しか", lambda times: replace(_BLANK, limits=(Limit(times),)))
table(
    "only",
    {
        "あなたのターンにしか": replace(_BLANK, condition=OWN_TURN),
        "相手のターンにしか": replace(_BLANK, condition=ENEMY_TURN),
    },
)
rule("only", "このカードが<places>にある場合にしか", _valid_in)
rule("only", "<condition>にしか", lambda condition: replace(_BLANK, condition=condition))
rule("restriction", "[、]<only>(プレイ|使用|誘発)(できない|できず|しない)")
rule("restrictions", "この能力は<restriction>*")
table(
    "restrictions",
    {"ターン終了時まで、あなたは《同名》のこの能力をプレイできない": (replace(_BLANK, limits=(Limit(by_name=True),)),)},
)
rule("validity", "<valid>*")


def read_card(card: Printing) -> tuple[Effect, ...]:
    if len(card.text) > MOST_CHARACTERS:
        return (fx.unreadable(card.text),)
    text = tidied(card.text)
    if "≪" not in text:
        mark = "イベント" if card.kind == "event" else "自" if "時、" in text else "起" if "〈" in text else "常"
        text = f"≪{mark}≫{text}"
    return _as_one_event(_read(text, 0))


def _read(text: str, depth: int) -> list[Effect]:
    effects: list[Effect] = []
    held_back: fx.Condition | None = None
    for each in abilities_of(text):
        words, reminders = without(re.sub("^(≪[^≫]*≫)" + ("" if each.mark else "+"), "", each.text), "(")
        words, reminder, shown = (
            re.sub(r"\s+(?![^「]*」)", "", words),
            "".join(reminders[:1]),
            " ".join(each.text.split()),
        )
        if each.mark in ("?", ""):
            held_back = heading_condition(words, reminder) if not each.mark else held_back
            effects.append(_unmarked(shown, words) if each.mark else Effect(kind="remark", text=shown))
            continue
        number = 1 + sum(effect.number is not None for effect in effects)
        effect = best("keyword", words) or _ability(each, words, reminder, depth)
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


def _ability(printed: Printed, words: str, reminder: str, depth: int) -> Effect:
    words, quotes = without(words, "“")
    words, condition = spelt_out(words, re.sub(r"\s+", "", reminder))
    parts = parts_of(words)
    text = parts.get("効果", parts[""])
    effect = replace(_BLANK, condition=fx.every(condition, _player(parts.get("P", "")), _title(parts)))
    effect, text = _restricted(effect, parts.get("有効", ""), text)
    if printed.mark == "自" or "誘発" in parts:
        effect, text = _set_off(effect, parts.get("誘発"), text)

    def quoted() -> tuple[Effect, ...]:
        return tuple(each for quote in quotes for each in _read(quote, depth + 1)) if depth < MOST_DEPTH else ()

    at_once = printed.mark in ("自", "起", "イベント") or bool(effect.triggers)
    story = Story(_spoken_of(effect.triggers), quoted, at_once=at_once)
    if not at_once:
        return replace(effect, abilities=tuple(_standing(story.read(text), None)))
    costs = _costs(story, parts.get("コスト", ""))
    body, optional = _used(story.read(text))
    effect = replace(effect, kind="trigger" if effect.triggers else "quick", costs=costs, body=body, optional=optional)
    if printed.mark == "イベント":
        return replace(effect, kind="card", places=("anywhere",))
    own = [
        place
        for cost in costs
        for each in fx.find(fx.AllOf, cost)
        if THIS in each.parts
        for place in fx.places_of(each)
    ]
    return replace(effect, places=tuple(own)) if own and "有効" not in parts and "field" not in own else effect


def _player(text: str) -> fx.Condition | None:
    names = re.findall("≪([^≫]*)≫", text)
    if not names:
        return fx.UnknownCondition(text) if text else None
    return fx.PlayerIs(names[0]) if len(names) == 1 else fx.Some(tuple(map(fx.PlayerIs, names)))


def _title(parts: dict[str, str]) -> fx.Condition | None:
    """A keyword that is not known may hold its ability back."""
    return fx.UnknownCondition(parts[""]) if parts[""] and "効果" in parts else None


def _restricted(effect: Effect, valid: str, text: str) -> tuple[Effect, str]:
    """With what its 【有効】 and its closing sentences say of when it can be used. Gives back the other sentences."""
    found: list[Effect] = (
        list(best("validity", valid) or [replace(_BLANK, condition=fx.UnknownCondition(valid))]) if valid else []
    )
    kept = []
    for sentence in re.split("(?<=。)", text):
        restrictions = (
            best("restrictions", sentence.removesuffix("。")) if "できな" in sentence or "しない" in sentence else None
        )
        found += restrictions or ()
        kept += [] if restrictions else [sentence]
    for each in found:
        places = each.places if each.places != _BLANK.places else effect.places
        effect = replace(
            effect,
            places=places,
            limits=effect.limits + each.limits,
            condition=fx.every(effect.condition, each.condition),
        )
    return effect, "".join(kept)


def _set_off(effect: Effect, head: str | None, text: str) -> tuple[Effect, str]:
    if head is None:
        head, mark, text = text.partition("時、")
        head, text = (head + "時", text) if mark else ("", head)
    triggers, condition = best("head", head.removesuffix("。")) or ((fx.UnknownTrigger(head, occasions(head)),), None)
    return replace(effect, triggers=triggers, condition=fx.every(effect.condition, condition)), text


def _spoken_of(triggers: tuple[fx.Trigger, ...]) -> fx.Selector:
    """What "that Z/X" means before anything has been picked."""
    others = [name for trigger in triggers for name, cards in fx.spoken_of(trigger) if cards not in (THIS, fx.ANY)]
    if any(isinstance(each, fx.Damaged) and each.cards for each in triggers):
        return fx.Ref(fx.THAT)
    if any(isinstance(each, fx.AttackMade) for each in triggers) and not others:
        return fx.FOE
    return fx.Ref(others[0]) if others else THIS


def _costs(story: Story, text: str) -> tuple[AnyStep, ...]:
    """Resource is not audited."""
    sleeps = [fx.ChangePosition(THIS, "sleep")] if "≪スリープ≫" in text else []
    rest = re.sub("^(《[^》]*》[か、]?|≪スリープ≫、?)*", "", text)
    return (*sleeps, *fx.in_turn(story.read(rest)))


def _used(body: AnyStep) -> tuple[AnyStep, bool]:
    """A line for an ability says that its first step was done, even if that is optional."""
    if isinstance(body, fx.May) and body.player == "you":
        return _used(body.step)[0], True
    if isinstance(body, fx.If | fx.Sequence) and (
        inner := body.step if isinstance(body, fx.If) else next(iter(body.steps), None)
    ):
        step, optional = _used(inner)
        return (
            replace(body, step=step) if isinstance(body, fx.If) else replace(body, steps=(step, *body.steps[1:]))
        ), optional
    return body, False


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
        case _:
            yield fx.UnknownAbility(step_bearings(getattr(step, "words", "解決")), condition=condition)


def _as_one_event(effects: list[Effect]) -> tuple[Effect, ...]:
    """All the ≪イベント≫ abilities of a card resolve when it is played, one after another."""
    events = [each for each in effects if each.kind == "card"]
    if len(events) < 2:
        return tuple(effects)
    steps = tuple(fx.If(each.condition, each.body) if each.condition else each.body for each in events if each.body)
    whole = replace(events[0], text=" ".join(each.text for each in events), condition=None, body=fx.Sequence(steps))
    return tuple(whole if each is events[0] else each for each in effects if each not in events[1:])
