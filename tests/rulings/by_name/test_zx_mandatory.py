"""A mandatory automatic ability of a Z/X that the log leaves out."""

from pathlib import Path

import pytest

from tests.cli_runner import run_json

CARDS = """card_number,jp_name,cn_name,type,color,race,cost,power,text
T-1,火の子,,ゼクス,赤,ミソス,3,4000,≪自≫このカードが登場した時、ノーマルスクエアにある相手のゼクスを１枚選び、3000ダメージを与える。
T-2,石の子,,ゼクス,緑,ミソス,3,5000,
"""
PLAYED = "rules zx\nplayers Aoi, Ren\nAoi has T-1 in hand as fire\nRen has T-2 on c2 as stone\nturn Aoi\nplay fire a2\n"


@pytest.mark.parametrize(
    ("then", "kinds"), [("turn Ren", ["missed-trigger"]), ("effect fire on stone\nturn Ren", []), ("", [])]
)
def test_it_is_noted_once_play_goes_on_without_it(then, kinds):
    Path("cards.csv").write_text(CARDS, "utf-8")
    Path("scene.match").write_text(f"{PLAYED}{then}\n", "utf-8")
    (audit,) = run_json("audit", "scene.match", "--cards", "cards.csv")
    assert [each["kind"] for each in audit["findings"]] == kinds
