"""When an ability can be used: its 【有効】, its trigger, and closing sentences such as この能力は1ターンに1回しか."""

import re

from msgspec.structs import replace

from ledger.cardtext.zx_ja.bearings import occasions
from ledger.cardtext.zx_ja.conditions import ENEMY_TURN, OWN_TURN
from ledger.cardtext.zx_ja.japanese import best, rule, table
from ledger.events import effects as fx
from ledger.events.effects import THIS, Effect, Limit, both

BLANK = Effect(kind="continuous")
# These can stand anywhere in a trigger.
_TIMES: dict[str, fx.Condition] = {
    "あなたのターンの間に": OWN_TURN,
    "相手のターンの間に": ENEMY_TURN,
    "イグニッションフェイズに": fx.Question("it was in the Ignition Phase (イグニッションフェイズ)"),
    "リソースフェイズに": fx.Question("it was in the Resource Phase (リソースフェイズ)"),
}

# Each of these gives some of an effect: its places, its condition or its limits.
table(
    "valid",
    {"≪自分ターン≫": replace(BLANK, condition=OWN_TURN), "≪相手ターン≫": replace(BLANK, condition=ENEMY_TURN)},
)
for _times in range(1, 5):
    for _icon, _turn in (("ターン", None), ("自分ターン", OWN_TURN), ("相手ターン", ENEMY_TURN)):
        table("valid", {f"≪{_icon}{_times}≫": replace(BLANK, condition=_turn, limits=(Limit(_times),))})
table(
    "valid",
    {
        "(≪デュナミス表≫|≪デュナミス裏≫)": replace(BLANK, places=("dynamis",)),
        "すべて": replace(BLANK, places=("anywhere",)),
    },
)


def _valid_in(place: fx.Selector) -> Effect:
    places = fx.distinct("field" if each.endswith("square") else each for each in fx.places_of(place))
    narrower = any(each.endswith("square") for each in fx.places_of(place))
    return replace(BLANK, places=places, condition=fx.Exists(both(THIS, place)) if narrower else None)


rule("valid", "<places>", _valid_in)
rule("valid", "[<places>と]フォース[ゾーン]", lambda others: _valid_in(fx.either(others, fx.In("material"))))
rule("only", "[1ターンに]<number>回しか", lambda times: replace(BLANK, limits=(Limit(times),)))
table(
    "only",
    {
        "あなたのターンにしか": replace(BLANK, condition=OWN_TURN),
        "相手のターンにしか": replace(BLANK, condition=ENEMY_TURN),
    },
)
rule("only", "このカードが<places>にある場合にしか", _valid_in)
rule("only", "<condition>にしか", lambda condition: replace(BLANK, condition=condition))
rule("restriction", "[、]<only>(プレイ|使用|誘発)(できない|できず|しない)")
rule("restrictions", "この能力は<restriction>*")
table(
    "restrictions",
    {"ターン終了時まで、あなたは《同名》のこの能力をプレイできない": (replace(BLANK, limits=(Limit(by_name=True),)),)},
)
rule("validity", "<valid>*")


def restricted(effect: Effect, valid: str, text: str) -> tuple[Effect, str]:
    """With what its 【有効】 and its closing sentences say of when it can be used. Gives back the other sentences."""
    found: list[Effect] = (
        list(best("validity", valid) or [replace(BLANK, condition=fx.UnknownCondition(valid))]) if valid else []
    )
    kept = []
    for sentence in re.split("(?<=。)", text):
        restrictions = (
            best("restrictions", sentence.removesuffix("。")) if "できな" in sentence or "しない" in sentence else None
        )
        if not restrictions and re.match("この能力は.*しか", sentence):
            restrictions = [replace(BLANK, condition=fx.UnknownCondition(sentence))]
        found += restrictions or ()
        kept += [] if restrictions else [sentence]
    for each in found:
        places = each.places if each.places != BLANK.places else effect.places
        effect = replace(
            effect,
            places=places,
            limits=effect.limits + each.limits,
            condition=fx.every(effect.condition, each.condition),
        )
    return effect, "".join(kept)


def set_off(effect: Effect, head: str | None, text: str) -> tuple[Effect, str]:
    if head is None:
        head, mark, text = text.partition("時、")
        head, text = (head + "時", text) if mark else ("", head)
    words, during = head.removesuffix("。"), None
    for time, holds in _TIMES.items():
        if time in words and not re.search("(する|れる|時)か", words):
            words, during = words.replace(time, ""), fx.every(during, holds)
    triggers, condition = best("head", words) or ((fx.UnknownTrigger(head, occasions(head)),), None)
    return _as_it_left(
        replace(effect, triggers=triggers, condition=fx.every(effect.condition, during, condition))
    ), text


def _as_it_left(effect: Effect) -> Effect:
    """A card that has just left its square need only have been on the kind of square that its 【有効】 names."""
    terms = effect.condition.parts if isinstance(effect.condition, fx.Every) else (effect.condition,)
    square = next(
        (
            each
            for each in terms
            if isinstance(each, fx.Exists) and THIS in fx.terms(each.cards) and fx.places_of(each.cards)
        ),
        None,
    )
    if square is None or not any(isinstance(each, fx.Moved) and each.cards == THIS for each in effect.triggers):
        return effect
    triggers = fx.changed(
        effect.triggers,
        lambda part: replace(part, cards=square.cards) if getattr(part, "cards", None) == THIS else part,
    )
    return replace(effect, triggers=triggers, condition=fx.every(*(each for each in terms if each != square)))
