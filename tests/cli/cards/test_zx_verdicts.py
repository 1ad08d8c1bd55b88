"""A Z/X verdict from names or from pasted text: its Japanese term, and the text that it quotes."""

from pathlib import Path

import pytest

from tests.cli.by_name import audit, fates, log
from tests.cli.cards.test_zx_library import EXAMPLES
from tests.cli_runner import run, run_json

ANGELS = (
    "A has 灯の天使ルミ on a1 damage=2000 as first; A has 灯の天使ルミ on b2 as second; B has 花火師カガリ in hand; "
    "turn B; play カガリ a2; effect カガリ on first=3000, second=4000"
)
BATTLE = "A has 苔の番人モス on a1; B has 鉄の牡牛グラン on a2; turn B; attack グラン モス"
SNARE = (
    '  text "≪イベント≫【効果】";   text "スクエアにある「罠師」以外の赤のコスト３以下の";'
    '   text "ゼクスをすべて破壊する。"'
)
PREY = "card small owner=B at=a1 power=9000 cost=3 tags=赤; card big owner=B at=a2 power=1000 cost=4 tags=赤"


@pytest.fixture(autouse=True)
def library():
    run("cards", "add", EXAMPLES)


def why(lines, card):
    return " ".join(run("why", log(lines, "zx"), card).stdout.split())


@pytest.mark.parametrize(
    ("lines", "card", "term", "quoted"),
    [
        (ANGELS, "first", "効果で破壊, 1204.3", "7000ダメージを割り振って与える。"),
        (ANGELS, "second", "ルールエフェクト, 1204.3b", "パワーを+1000する。"),
        (BATTLE, "モス", "バトルで破壊, 1203.1", "かわりに手札に戻す。"),
        ("A has X01-003 on a1; B has X01-005; turn B; effect 落とし穴", "モス", "効果で破壊, 1204.2", "破壊する。"),
    ],
)
def test_a_verdict_gives_its_term_and_quotes_its_text(lines, card, term, quoted):
    said = why(lines, card)
    assert f"({term})" in said and f'{quoted}"' in said


def test_programs_still_get_the_cause_in_english():
    assert fates(audit(ANGELS, "zx"), "by", "term") == [
        ("灯の天使ルミ", "effect", "効果で破壊"),
        ("灯の天使ルミ", "rule", "ルールエフェクト"),
    ]


def test_the_term_is_in_the_audit_the_case_file_and_the_page():
    run("import", log(BATTLE, "zx"))
    (fate,) = run_json("audit", "a")[0]["destructions"]
    assert "(バトルで破壊)" in run("audit", "a").stdout
    run("dispute", "open", "a", fate["event"], "It survived", "--player", "A")
    assert "(バトルで破壊)" in run("dispute", "show", "a").stdout
    run("export", "a", "--format", "html", "-o", "a.html")
    assert "(バトルで破壊)" in Path("a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "declaration",
    [f"A has 網; {SNARE}", f"card net 網 owner=A at=hand; {SNARE}", "cards own.cards; A has 網"],
)
def test_a_pasted_event_needs_no_kind_and_sees_a_given_cost(declaration):
    Path("own.cards").write_text(f"card net 網; {SNARE}".replace("; ", "\n"), encoding="utf-8")
    result = audit(f"{declaration}; {PREY}; turn A; effect 網", "zx")
    assert [each["card"]["id"] for each in result["destructions"]] == ["small"] and not result["unread"]


def test_a_pasted_zx_has_its_cost_colour_and_quoted_abilities():
    first = "「【常】スクエアにあなたの赤のゼクスがある場合、このカードは以下の能力を得る。」"
    second = '"“≪常≫このカードのパワーを＋3000する。”"'
    board = f"A has 旗手 on a1 power=5000 cost=4 tags=Red;   text {first};   text {second}; B has X01-004 on a2"
    assert fates(audit(f"{board}; turn B; attack グラン 旗手", "zx")) == []
    assert audit(f"{board}; B has X01-005; turn B; effect 落とし穴 on 旗手", "zx")["findings"][0]["severity"] == "error"
