"""Z/X logs by name, on invented cards with Japanese text."""

import csv
from pathlib import Path

import pytest

from tests.cli_runner import run, run_json

PICK = "ノーマルスクエアにある相手のゼクスを"
ENTERS = "≪自≫【有効】スクエア【誘発】このカードが登場する。【効果】"
# Each card's kind, cost, Power and text. All are red Angels.
CARDS = {
    "Pup": ("ゼクス", 2, 3000, ""),
    "Ox": ("ゼクス", 5, 8000, ""),
    "Mio": ("プレイヤー", "", "", ""),
    "Kei": ("プレイヤー", "", "", ""),
    "Choir": (
        "ゼクス",
        3,
        4000,
        "≪常≫このカード以外のスクエアにあるあなたの「Choir」1枚につき、このカードのパワーを+500する。",
    ),
    "Gunner": ("ゼクス", 6, 6000, f"{ENTERS}{PICK}2枚まで選び、6000ダメージを割り振って与える。"),
    "Dart": ("イベント", 2, "", "≪イベント≫ノーマルスクエアにある相手のコスト3以下のゼクスを1枚選び、破壊する。"),
    "Volley": ("イベント", 4, "", f"≪イベント≫{PICK}2枚選び、3000ダメージを与える。"),
    "Gust": ("イベント", 4, "", f"≪イベント≫{PICK}1枚選び、手札に戻す。"),
    "Wither": ("イベント", 4, "", f"≪イベント≫{PICK}1枚選び、ターン終了時まで、パワーを-3000する。"),
    "Night": ("イベント", 4, "", "≪イベント≫スクエアにあるすべての相手のスリープ状態のゼクスに4000ダメージを与える。"),
    "Comet": ("イベント", 4, "", "≪イベント≫◎のスクエアにあるすべての相手のゼクスを破壊する。"),
    "Call": (
        *("イベント", 4, ""),
        "≪イベント≫あなたのトラッシュにあるゼクスを1枚選び、リブートでゼクスのないノーマルスクエアに登場させる。",
    ),
    "Ghost": ("ゼクス", 2, 3000, "≪常≫絶界"),
    "Archer": ("ゼクス", 2, 3000, "≪常≫レンジ2"),
    "Seed": ("ゼクス", 2, 3000, "≪常≫このカードが破壊された場合、チャージに置くかわりにリソースにスリープで置く。"),
    "Maw": (
        *("ゼクス", 5, 7000),
        "≪常≫このカードがバトルで相手のゼクスを破壊した際、破壊されたゼクスをチャージに置くかわりにゲームから除外する。",
    ),
    "Hunter": ("ゼクス", 5, 7000, f"≪自≫このカードがバトルで相手のゼクスを破壊した時、{PICK}1枚選び、破壊する。"),
    "Spite": ("ゼクス", 2, 3000, f"≪自≫このカードが破壊された時、{PICK}1枚選び、8000ダメージを与える。"),
    "Thorn": ("ゼクス", 5, 8000, f"≪自≫このカードがダメージを受けた時、{PICK}1枚選び、3000ダメージを与える。"),
    "Cannon": (
        *("ゼクス", 5, 5000),
        "≪常≫レンジ2 ≪起≫【有効】≪ターン1≫スクエア【コスト】あなたの手札を1枚トラッシュに置く。"
        f"【効果】{PICK}1枚選び、4000ダメージを与える。",
    ),
    "Bearer": (
        *("ゼクス", 5, 5000),
        f"≪起≫【有効】スクエア【コスト】このカードのフォースを1枚トラッシュに置く。【効果】{PICK}1枚選び、破壊する。",
    ),
    "Scholar": ("ゼクス", 3, 4000, "≪常≫あなたのリソースにカードが2枚以上ある場合、このカードのパワーを+4000する。"),
    "Partner": ("ゼクス", 3, 4000, "≪常≫あなたのプレイヤーが「Mio」の場合、このカードのパワーを+4000する。"),
    "Breaker": ("ゼクス", 3, 4000, "≪常≫このカードがブレイクしている場合、このカードのパワーを+4000する。"),
    "Blight": (
        *("ゼクス", 3, 4000),
        "≪常≫あなたのプレイヤーが「Mio」の場合、スクエアにあるすべての相手のゼクスのパワーを-3000する。",
    ),
    "Banner": (
        "ゼクス",
        2,
        3000,
        "≪常≫【有効】チャージ【効果】スクエアにあるすべてのあなたのゼクスのパワーを+5000する。",
    ),
    "Prism": ("ゼクス", 2, 3000, "≪常≫スクエアにあなたの「Mio」がある場合、このカードのパワーを+5000する。"),
    "Duet": ("イベント", 2, "", "≪イベント≫スクエアにある相手の[STAR CHOIR]か「“Old” Ox」を1枚選び、破壊する。"),
    "“Old” Ox": ("ゼクス", 5, 8000, ""),
    "Fetch": (
        "イベント",
        2,
        "",
        "≪イベント≫ノーマルスクエアにある相手のコスト3以下のゼクスを1枚選び、破壊する。"
        "あなたのトラッシュにあるカードを1枚まで選び、手札に加える。",
    ),
    "Fork": (
        "イベント",
        2,
        "",
        f"≪イベント≫以下の効果から1つ選び、解決する。●1回イグニッションする。●{PICK}1枚選び、破壊する。",
    ),
    "Rival": ("ゼクス", 3, 4000, "≪常≫あなたか相手のリソースが2枚以上ある場合、このカードのパワーを+4000する。"),
    "Adept": ("ゼクス", 3, 4000, "≪レベル能力≫[エンジェル]Lv1 ≪常≫このカードのパワーを+4000する。"),
    "Ward": ("ゼクス", 3, 4000, "≪常≫あなたは相手のカードの能力によるダメージを受けない。"),
    "Pair": (
        "ゼクス",
        3,
        4000,
        "≪起≫【コスト】≪スリープ≫スクエアにあるあなたのゼクスを1枚スリープする。【効果】相手に1ダメージを与える。",
    ),
    "Watch": ("ゼクス", 3, 4000, "≪自≫相手のゼクスが登場した時、そのゼクスに2000ダメージを与える。"),
    "Twofold": (
        "イベント",
        3,
        "",
        "≪イベント≫ノーマルスクエアにある相手のコスト3以下のゼクスを1枚選び、破壊する。"
        "≪起≫【有効】手札【コスト】このカードを除外する。【効果】1枚引く。",
    ),
    "Star": (
        "ゼクス",
        3,
        4000,
        "≪自≫【誘発】ターン終了時。【効果】相手のチャージを1枚選び、除外する。"
        "≪起≫【コスト】≪スリープ≫【効果】◎のスクエアにあるすべての相手のゼクスを破壊する。",
    ),
    "Void": ("ゼクス", 3, 4000, "≪自≫ヴォイドブリンガー"),
}


def written(lines):
    """`lines` have "; " between them. B has a Pup on a2 and an Ox on c2. It is A's turn, unless they say not."""
    with Path("cards.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ((f"T01-{n:03}", name, "赤", "エンジェル", *card) for n, (name, card) in enumerate(CARDS.items(), 1))
        csv.writer(file).writerows([("number", "name", "color", "tribe", "type", "cost", "power", "text"), *rows])
    lines = ["B has Pup on a2 as pup", "B has Ox on c2 as ox", *lines.split("; ")]
    first = next(at for at, line in enumerate(lines) if " has " not in line and not line.startswith("life"))
    turn = [] if lines[first].startswith("turn") else ["turn A"]
    Path("z.match").write_text("\n".join(("rules zx", "players A, B", *lines[:first], *turn, *lines[first:])), "utf-8")
    return "z.match", "--cards", "cards.csv"


def audit(lines):
    return run_json("audit", *written(lines), status=None)[0]


def board(lines):
    return {card["id"]: card for card in run_json("board", *written(lines))[0]["cards"]}


def fates(result):
    return [f"{each['card']['id']} {each['by']} {each['rule']} {each['to']}" for each in result["destructions"]]


def findings(result, severity="error"):
    return [each["rule"] for each in result["findings"] if each["severity"] == severity]


GUNNER = "A has Gunner in hand; play Gunner b2; effect Gunner"
CANNON = "A has Cannon on b2; A has Dart as one; A has Gust as two; effect Cannon number=2"
PUP_SHOT, OX_BEATEN = ["pup effect 1204.3 charge"], ["ox battle 1203.1 charge"]


@pytest.mark.parametrize(
    ("lines", "destroyed"),
    [
        (
            f"B has Choir on a3 damage=3500 as first; B has Choir on c3 as second; {GUNNER} on first=500, second=5500",
            ["second effect 1204.3 charge", "first rule 1204.3b charge"],
        ),
        (f"{GUNNER} on pup=3000, ox", PUP_SHOT),
        (f"{GUNNER} on pup=2500, ox=3500", []),
        (f"{GUNNER} on pup", PUP_SHOT),
        ("A has Dart; effect Dart", ["pup effect 1204.2 charge"]),
        ("A has Volley; effect Volley", PUP_SHOT),
        ("A has Volley; A has Gust; effect Gust on ox; effect Volley", PUP_SHOT),
        ("A has Wither; effect Wither on pup", PUP_SHOT),
        ("B has Seed on a3 as seed; A has Dart; effect Dart on seed", ["seed effect 1204.2 resource"]),
        ("A has Maw on b2; attack Maw pup", ["pup battle 1203.1 removed"]),
        (
            "A has Hunter on b2; attack Hunter pup; effect Hunter",
            ["pup battle 1203.1 charge", "ox effect 1204.2 charge"],
        ),
        (
            "A has Spite on b2 as spite; turn B; attack ox spite;   effect spite on ox",
            ["spite battle 1203.1 charge", "ox effect 1204.3 charge"],
        ),
        ("A has Thorn on b2; turn B; attack pup Thorn; effect Thorn on pup", PUP_SHOT),
        (f"{CANNON} paying one on pup", PUP_SHOT),
        ("A has Bearer on b2; A has Dart under Bearer; effect Bearer on ox", ["ox effect 1204.2 charge"]),
        ("A has Scholar on b2; A has Dart in resource; attack Scholar ox", []),
        ("A has Scholar on b2; A has Dart in resource; A has Gust in resource; attack Scholar ox", OX_BEATEN),
        ("A has Mio; A has Partner on b2; attack Partner ox", OX_BEATEN),
        ("A has Kei; B has Mio; A has Partner on b2; attack Partner ox", []),
        ("A has Breaker on b2; answer Breaker yes; attack Breaker ox", OX_BEATEN),
        ('A has Breaker on b2; answer Breaker "Broken" no; attack Breaker ox', []),
        ("A has Banner in charge; A has Ghost on b2; attack Ghost ox", OX_BEATEN),
        ("A has Banner on b2; attack Banner ox", []),
        ("A has Mio; A has Prism on b2; attack Prism ox", OX_BEATEN),
        ("A has Kei; A has Prism on b2; attack Prism ox", []),
        ("A has Gunner in dynamis; move Gunner b2; effect Gunner on pup", PUP_SHOT),
        ('B has Ox on a3 as star tags="STAR CHOIR"; A has Duet; effect Duet', ["star effect 1204.2 charge"]),
        ("B has T01-030 on a3 as old; A has Duet; effect Duet", ["old effect 1204.2 charge"]),
        ("A has Fork; effect Fork on ox", ["ox effect 1204.2 charge"]),
        ("A has Rival on b2; A has Dart in resource; B has Gust in resource; attack Rival ox", []),
        ("A has Rival on b2; B has Dart in resource; B has Gust in resource; attack Rival ox", OX_BEATEN),
        ("A has Adept on b2; A has Ghost in dynamis face-up; attack Adept ox", OX_BEATEN),
        ("A has Adept on b2; A has Ghost in dynamis face-down; attack Adept ox", []),
        (
            "B has Watch on a3; A has Ghost in hand; A has Seed in hand; "
            "play Ghost a1; effect Watch; play Seed c1; effect Watch",
            [],
        ),
        ("A has Star on b2; effect Star on ox", ["ox effect 1204.2 charge"]),
        ("A has Comet; effect Comet on ox", ["ox effect 1204.2 charge"]),
        ("A has Thorn on b2; A has Night; turn B; attack pup Thorn; turn A; effect Night", PUP_SHOT),
        ("A has Thorn on b2; A has Night; turn B; attack pup Thorn; turn A; turn B; effect Night", []),
        ("life A 2; A has Void in life; play Void b2; effect Void on ox", []),
    ],
)
def test_a_play_by_name_is_decided(lines, destroyed):
    result = audit(lines)
    assert (fates(result), findings(result), result["unread"]) == (destroyed, [], [])


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("A has Dart; effect Dart on ox", "zx-picks"),
        ("A has Fetch; effect Fetch on ox", "zx-picks"),
        ("A has Twofold; effect Twofold on ox", "zx-picks"),
        (f"{GUNNER} on ox; effect Gunner on ox", "zx-trigger"),
        ("A has Wither; effect Wither on ox; effect Wither on pup", "zx-ability-place"),
        ("A has Pair on b2; effect Pair paying Pair", "zx-condition"),
        ("B has Ghost on a3; A has Dart; effect Dart on Ghost", "zx-picks"),
        (f"{GUNNER} on pup=3000, ox=8000", "zx-picks"),
        ("A has Gunner on b2; effect Gunner on pup", "zx-trigger"),
        ("A has Void in hand; play Void b2; effect Void on ox", "zx-trigger"),
        ("A has Hunter on b2; A has Gust; effect Gust on pup; effect Hunter on ox", "zx-trigger"),
        ("A has Cannon in trash; A has Dart; effect Cannon paying Dart on pup", "zx-ability-place"),
        ("A has Cannon on b2; effect Cannon on pup", "zx-condition"),
        (f"{CANNON} paying one on ox; effect Cannon paying two on ox", "zx-condition"),
    ],
)
def test_an_ability_that_could_not_be_played_is_an_error_and_does_nothing(lines, rule):
    result = audit(lines)
    assert (fates(result), findings(result)) == ([], [rule])


@pytest.mark.parametrize(
    ("lines", "hint"),
    [
        ("A has Partner on b2; attack Partner ox", "Player card"),
        ("A has Prism on b2; attack Prism ox", "Player card"),
        ("A has Adept on b2; A has Ghost in dynamis; attack Adept ox", "face-up or face-down"),
        ("A has Blight on b2; A has Gust; effect Gust on ox", "Player card"),
        ("A has Breaker on b2; attack Breaker ox", 'ブレイク)". Put a line'),
        ("A has Breaker on b2; answer Breaker yes; turn B; turn A; attack Breaker ox", "answer CARD yes"),
        (f"{GUNNER} on pup, ox", "how its damage was distributed"),
        ("A has Wither; effect Wither", "Name the cards that it picked"),
        ("A has Comet; effect Comet", "its picture marks"),
    ],
)
def test_what_the_log_leaves_open_is_asked_for(lines, hint):
    (unread,) = audit(lines)["unread"]
    assert hint in unread["hint"]


def test_a_question_that_cannot_matter_is_not_asked():
    assert audit("A has Partner on b1; A has Dart; effect Dart")["unread"] == []


def test_a_player_can_be_protected():
    lines = "A has Pair on b2; A has Ghost on a1; effect Pair paying Ghost"
    assert [audit(each + lines)["games"][0]["life"] for each in ("", "B has Ward on a3; ")] == [[4, 3], [4, 4]]


def test_an_answer_must_fit_a_question():
    result = run("audit", *written('A has Breaker on b2; answer Breaker "Unison" yes'), status=2)
    assert "z.match, line 7: no question on that card has the words 'Unison'" in result.output


def test_cards_that_are_not_destroyed_go_where_the_text_says():
    cards = board(
        "life A 2; A has Gust as gust; A has Void in life; effect gust on pup; play Void b2; effect Void on ox"
    )
    assert [cards[each]["place"] for each in ("gust", "pup", "ox")] == ["trash", "hand", "trash"]


def test_a_force_goes_to_trash_with_its_zx():
    cards = board("A has Bearer on b2; A has Dart under Bearer as force; turn B; attack ox Bearer")
    assert cards["force"]["place"] == "trash"


def test_a_square_that_an_effect_picked_gives_way_to_one_that_the_log_names():
    called = "A has Ghost in trash as called; A has Archer in hand as played; A has Call; effect Call"
    square = board(called)["called"]["place"]
    cards = board(f"{called}; play played {square}")
    assert cards["played"]["place"] == square != cards["called"]["place"] != "trash"


@pytest.mark.parametrize(
    ("lines", "notes"),
    [
        ("A has Archer on b1; attack Archer ox", []),
        ("A has Ghost on b1; attack Ghost ox", ["zx-attack"]),
        ("A has Ghost on b2; attack Ghost ox; attack Ghost ox", ["zx-attack"]),
    ],
)
def test_an_attack_from_sleep_or_beyond_range_is_noted(lines, notes):
    result = audit(lines)
    assert (findings(result, "note"), findings(result)) == (notes, [])
