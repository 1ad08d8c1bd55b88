"""Z/X lists in Japanese: readings, reprints, and how their text is shown."""

import json
import re
from pathlib import Path

import pytest

from tests.cli_runner import run, run_json
from tests.ledger.cards.lists import INVENTED

EXAMPLES = INVENTED.with_name("zx-cards.csv")
HEADINGS = "card_number,jp_name,cn_name,type,color,race,cost,power,text\n"
BURN = "≪自≫このカードが登場した時、ノーマルスクエアにある相手のゼクスを１枚選び、{}ダメージを与える。"
REWORDED = BURN.format(3000).replace(
    "このカードが登場した時、", "【有効】スクエア【誘発】このカードが登場する。【効果】"
)


def listed(name, *rows):
    Path(name).write_text(HEADINGS + "\n".join(rows), encoding="utf-8")
    return name


def card(said):
    return run_json("cards", "show", said)[0]["card"]


def meanings(text, kind="ゼクス"):
    run("cards", "add", listed("one.csv", f"T-1,試し,,{kind},赤,ミソス,3,4000,{text}"))
    return [each["meaning"] for each in run_json("cards", "show", "T-1")[0]["sentences"]]


@pytest.mark.parametrize("said", ["ともしびのてんしるみ", "トモシビノテンシ・ルミ", "ﾄﾓｼﾋﾞﾉﾃﾝｼ ﾙﾐ", "ｘ０１－００１"])
def test_a_card_is_found_by_its_reading(said):
    run("cards", "add", EXAMPLES)
    assert card(said)["name"] == "灯の天使ルミ"


def test_colour_tribe_and_icon_are_shown_and_are_tags():
    run("cards", "add", EXAMPLES)
    assert "白 エンジェル, cost 3, Power 4000, イグニッション icon" in run("cards", "show", "X01-001").stdout
    Path("a.match").write_text("rules zx\nplayers Aoi, Ren\nAoi has X01-001 on a1\n", encoding="utf-8")
    run("import", "a.match")
    run("export", "a", "--format", "jsonl", "-o", "a.jsonl")
    (tags,) = re.findall(r'"tags": ?(\[.*?\])', Path("a.jsonl").read_text(encoding="utf-8"))
    assert set(json.loads(tags)) == {"白", "White", "エンジェル", "イグニッション"}


def test_reprints_are_one_card_however_they_are_worded():
    first, second = (
        f"T-1,火の子,,ゼクス,赤,ミソス,3,4000,{BURN.format(3000)}（1000は目安。）",
        f"T-2,火の 子,,ゼクス,赤,ミソス,3,4000,{REWORDED}",
    )
    run("cards", "add", listed("ja.csv", first, second))
    assert [card(said)["number"] for said in ("火・の子", "T-1", "T-2")] == ["T-1", "T-1", "T-2"]


@pytest.mark.parametrize(("power", "damage"), [(5000, 3000), (4000, 6000)])
def test_cards_that_differ_under_one_name_are_told_apart_by_number(power, damage):
    first, second = (
        f"T-1,火の子,,ゼクス,赤,ミソス,3,4000,{BURN.format(3000)}",
        f"T-2,火の子,,ゼクス,赤,ミソス,3,{power},{BURN.format(damage)}",
    )
    run("cards", "add", listed("ja.csv", first, second))
    assert re.search(r"T-1.*T-2.*number", run("cards", "show", "火の子", status=2).stderr, re.DOTALL)
    assert (card("T-2")["power"], card("T-2")["text"]) == (power, BURN.format(damage))


@pytest.mark.parametrize("order", [1, -1])
def test_the_japanese_printing_plays_whichever_list_came_last(order):
    japanese = listed(
        "ja.csv", f"T-1,火の子,,ゼクス,赤,ミソス,3,4000,{BURN.format(3000)}", "T-3,石の子,,ゼクス,赤,ミソス,3,5000,"
    )
    chinese = listed(
        "zh.csv",
        *(f"{number},火の子,火之子,,红,神兽,3,4000,【自】 给予3000点伤害。" for number in ("T-1", "R-9")),
        "T-3,石の子,石之子,,红,神兽,3,5000,-",
    )
    run("cards", "add", *[japanese, chinese][::order])
    assert {card(said)["text"] for said in ("火の子", "火之子", "T-1", "R-9")} == {BURN.format(3000)}
    assert (card("R-9")["number"], card("石之子")["tribes"]) == ("R-9", ["ミソス"])


def test_every_ability_has_its_number_and_is_told_in_the_game_s_words():
    assert meanings(f"≪常≫スタートカード≪常≫レンジ２{BURN.format(3000)}") == [
        "Ability 1.",
        "Ability 2, continuous. Applies: this card can attack up to 2 squares away.",
        "Ability 3, automatic, mandatory. Where: on a square. When: this card enters. "
        "Does: deal 3000 damage to 1 Z/X your opponent controls on a normal square.",
    ]


def test_no_word_of_the_other_game_is_used():
    said = " ".join(
        meanings(
            "≪常≫絶界≪S≫ライフリカバリー"
            "≪起≫【P】《プレイヤー指定：≪あおい≫》【有効】スクエア【コスト】≪スリープ≫【効果】あなたのトラッシュにある"
            "ゼクスを１枚選び、リブートでゼクスのないノーマルスクエアに登場させる。ターン終了時、そのゼクスを手札に戻す。"
        )
    )
    assert 'your Player card has "あおい" in its name' in said and "gain 1 Life" in said and "brought in" in said
    assert not re.search("monster|Summon|Quick|Spell|LP|field|target|not understood", said)
