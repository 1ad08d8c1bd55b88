"""Cuts a sentence into clauses, and gives each verb the one form that the grammar knows."""

import re
from collections.abc import Iterator

from msgspec import Struct

# A comma after one of these is inside a phrase.
_INSIDE = (
    "(?<![のをかとはが])(?<!ある)(?<!持つ)(?<!含む)(?<!あり)(?<!なく)(?<!間に)(?<!分)(?<!として)(?<!いる)(?<![\\]」≫])"
)
_COMMA = re.compile(f"{_INSIDE}、(?![^「]*」)")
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
    for form, (joining, optional) in _FORMS.items():
        for ending in (optional, optional.replace("よい", "もよい"), joining):
            if text.endswith(ending):
                return Clause(text.removesuffix(ending) + form, ending != joining)
    return Clause(text)


def clauses_of(sentence: str) -> Iterator[Clause]:
    # Older cards leave out the comma after a pick.
    for text in _COMMA.split(re.sub("選び(?!、)", "選び、", sentence)):
        if text:
            yield plain(text)
