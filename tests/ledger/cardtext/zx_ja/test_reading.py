"""What holds for any Japanese text, however it is written."""

import cProfile
import pstats

import pytest
from msgspec import json as stored
from msgspec.structs import replace

from ledger.cardtext.zx_ja import is_japanese, read_card
from ledger.cardtext.zx_ja.japanese import JAPANESE
from ledger.cardtext.zx_ja.reader import MOST_CHARACTERS
from ledger.events import Printing
from ledger.events.effects import Effect, is_unread
from tests.ledger.cardtext.zx_ja.boards import EVENT, PICK


def read(text):
    return tuple(replace(each, text="") for each in read_card(Printing("Subject", "zx", kind="zx", text=text)))


@pytest.mark.parametrize(
    "pasted",
    [
        f"≪自≫【有効】≪ターン１≫スクエア【誘発】このカードが攻撃する。\n【効果】{PICK}１枚選び、ターン終了時まで、パワーを－２５００する。",
        f"【自】\r\n【有効】【ターン1】スクエア\r\n【誘発】このカードが攻撃する。\r\n【効果】{PICK}1枚選び、\nターン終了時まで、パワーを−2500する。",
        f"[自] 【有効】《ターン1》ｽｸｴｱ 【誘発】このカードが攻撃する。 "
        f"【効果】{PICK}1体選び、ターン終了時まで、パワーを-2500する",
    ],
    ids=["full-width", "lines", "half-width"],
)
def test_pasted_text_reads_like_a_list(pasted):
    listed = "≪自≫【有効】≪ターン1≫スクエア【誘発】このカードが攻撃する。"
    listed += f"【効果】{PICK}1枚選び、ターン終了時まで、パワーを-2500する。"
    assert is_japanese(pasted)
    assert read(pasted) == read(listed)
    assert not is_unread(read(listed))


@pytest.mark.parametrize("text", ["≪常≫絶界", "【常】レンジ２", "≪Ｓ≫ライフリカバリー\n≪常≫レンジ∞"])
def test_keywords_alone_are_japanese(text):
    assert is_japanese(text)
    assert not is_unread(read(text))


@pytest.mark.parametrize("text", ["≪イベント≫【EFF】Draw 1 card.", "【自】这张卡登场时，抽1张卡。"])
def test_other_languages_are_not(text):
    assert not is_japanese(text)


def test_a_keyword_that_is_not_known_is_unread():
    assert is_unread(read("≪常≫ムーンライト3"))


def test_no_rule_begins_with_itself():
    """If one did, the search for the rules that can begin with a word would never end."""
    read("≪常≫絶界")
    assert not any(JAPANESE.starting_with(name, "☂") for name in list(JAPANESE.patterns))


# How each begins, what it repeats, and how it ends.
SHAPES = (
    (EVENT, "赤のゼクスか", "ゼクスを1枚選び、破壊する。"),
    (EVENT, "[ミソス]と", "ゼクスを破壊する。"),
    (EVENT, "あなたのリソースの枚数以下のコストの", "ゼクスを破壊する。"),
    (EVENT, "あなたのターンの場合、", "1枚引く。"),
    (EVENT, "満月で、", "1枚引く。"),
    (EVENT, "ゼクス1枚につき、", "1枚引く。"),
    (f"{EVENT}1枚引く。", "引いたならば、1枚引く。", ""),
    (f"{EVENT}あなたのデッキの上から9枚見る。", "その中から1枚選び、手札に加え、残りを除外する。", ""),
    (f"{EVENT}1枚引く。", "あなたのターンの場合、1枚引くかわりに2枚引く。", ""),
    (EVENT, "以下の効果を6回解決する。“", "1枚引く。" + "”" * 12),
    (f"{EVENT}ゼクス1枚につき、以下の効果を1回解決する。", "●ゼクスを1枚選び、破壊する。", ""),
    (EVENT, "ターン終了時、", "1枚引く。"),
    (EVENT, "ゼクスが登場するか破壊された時、", "1枚引く。"),
    ("", "≪常≫このカードは以下の能力を得る。“", "≪常≫絶界" + "”" * 12),
    ("≪自≫このカードが", "登場するか", "攻撃した時、1枚引く。"),
    ("≪常≫", "(「", "絶界"),
    (EVENT, "9", "ダメージを与える。"),
)
MOST_CALLS = 5_000_000


@pytest.mark.parametrize(("opening", "repeated", "ending"), SHAPES, ids=range(len(SHAPES)))
def test_a_hard_text_is_read_with_limited_work_and_can_be_stored(opening, repeated, ending):
    """Work is counted in calls, which do not depend on the machine."""
    short = opening + repeated * 12 + ending
    long = opening + repeated * ((MOST_CHARACTERS - len(opening + ending)) // len(repeated)) + ending
    for text in (long, short * (MOST_CHARACTERS // len(short))):
        with cProfile.Profile() as profile:
            effects = read(text)
        assert pstats.Stats(profile).total_calls < MOST_CALLS
        assert effects and stored.decode(stored.encode(effects), type=tuple[Effect, ...]) == effects
