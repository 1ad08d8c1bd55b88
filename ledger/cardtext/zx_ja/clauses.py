"""Cuts a sentence into clauses, and gives each verb the one form that the grammar knows."""

import re

from msgspec import Struct

# A comma after one of these is inside a phrase.
_INSIDE = (
    "(?<![のをかとはが])(?<!ある)(?<!持つ)(?<!含む)(?<!あり)(?<!なく)(?<!間に)(?<!分)(?<!として)(?<!いる)(?<![\\]」≫》])"
    "(?<![^キ]から)(?<![アスュジ札ブ]に)(?<!より)(?<!含まない)(?<!持たない)(?<!ていて)"
)
_COMMA = re.compile(f"{_INSIDE}、(?![^「]*」)")
_NEXT_REBOOT = re.compile("([^、]*)次の(相手の|あなたの)?(?:ターンの)?リブートフェイズ(?:の間)?には?(?=リブート)")
# Each verb's joining form and its "you may" form, with its plain one.
_FORMS = {
    "戻す": ("戻し", "戻してよい"),
    "増やす": ("増やし", "増やしてよい"),
    "減らす": ("減らし", "減らしてよい"),
    "する": ("し", "してよい"),
    "置く": ("置き", "置いてよい"),
    "引く": ("引き", "引いてよい"),
    "選ぶ": ("選び", "選んでよい"),
    "支払う": ("支払い", "支払ってよい"),
    "見る": ("見て", "見てよい"),
    "得る": ("得", "得てよい"),
    "える": ("え", "えてよい"),
    "せる": ("せ", "せてよい"),
    "受ける": ("受け", "受けてよい"),
    "なる": ("なり", "なってよい"),
    "失う": ("失い", "失ってよい"),
    "ない": ("ず", "なくてよい"),
}


class Clause(Struct, frozen=True):
    text: str
    optional: bool = False


def plain(text: str) -> Clause:
    if text == "ただし":
        return Clause(text)
    for form, (joining, optional) in _FORMS.items():
        for ending in (optional, optional.replace("よい", "もよい"), joining):
            if text.endswith(ending):
                return Clause(text.removesuffix(ending) + form, ending != joining)
    return Clause(text)


def ends_in_a_verb(text: str) -> bool:
    return text.endswith(("る", "く", "ぶ", "す", "う", "む", "ない"))


def sentences_of(text: str) -> list[str]:
    return [each for each in re.split("。(?![^「]*」)", text) if each]


def clauses_of(sentence: str) -> list[Clause]:
    # Older cards leave out some commas.
    sentence = re.sub(r"(選び|につき(?=\d+ダメージ)|終了時まで|(?<=ある)ならば)(?!、)", r"\1、", sentence)
    sentence = _NEXT_REBOOT.sub(r"次の\2ターン終了時まで、\1", sentence)
    return [plain(text) for text in _COMMA.split(sentence) if text]


def with_the_change(before: str, sentence: str) -> tuple[str, str] | None:
    """For "if so, do B instead of A": the condition, and the sentence before it with B in place of A."""
    found = re.fullmatch(
        r"(.+?(?:場合|ならば))、(.+)(選ぶ|する|引く)かわりに、?(.+)\3",
        re.sub("(かわりに.*)選び、(好きな順番で)?(解決|リブート|破壊)する$", r"\1選ぶ", sentence),
    )
    if not found:
        return None
    when, old, _, new = found.groups()
    if re.fullmatch(r"[+-]\d+", new):
        new = re.sub(r"[+-]\d+$", new, old)
    return (when, before.replace(old, new)) if before.count(old) == 1 else None
