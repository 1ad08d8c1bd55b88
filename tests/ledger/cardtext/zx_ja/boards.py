"""Invented Z/X cards, and small boards on which to play them. The card under test is called Subject."""

import csv

from ledger.events import Match
from projections.hearing.audit import audit
from projections.intake.card_sources import CardSources
from projections.intake.logs import referee_log

CAST = (
    ("Pup", "ゼクス", "赤", "ミソス", 2, 3000, ""),
    ("Ox", "ゼクス", "緑", "ホウライ", 5, 8000, ""),
    ("Moth", "ゼクス", "白", "エンジェル", 3, 4000, ""),
    ("Dart", "イベント", "黒", "", 2, "", "≪イベント≫ノーマルスクエアにある相手のゼクスを1枚選び、破壊する。"),
)


def play(folder, text, lines):
    """Subject is an Event if its text says so, and otherwise a red Z/X with cost 4 and 5000 Power.

    `lines` have "; " between them. B has a Pup on a2 and an Ox on c2. It is A's turn, unless they say not.
    """
    event = text.startswith("≪イベント≫")
    subject = ("Subject", "イベント" if event else "ゼクス", "赤", "ミソス", 4, "" if event else 5000, text)
    with (path := folder / "cast.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("name", "type", "color", "tribe", "cost", "power", "text"), *CAST, subject])
    lines = ["B has Pup on a2 as pup", "B has Ox on c2 as ox", *lines.split("; ")]
    first = next(at for at, line in enumerate(lines) if " has " not in line and not line.startswith("life"))
    turn = [] if lines[first].startswith("turn") else ["turn A"]
    log = "\n".join(("rules zx", "players A, B", *lines[:first], *turn, *lines[first:]))
    return Match("test", referee_log(log.encode(), "test.match", library=CardSources([path]))[1])


def outcome(match):
    """The cards that were destroyed, such as "Ox; Pup removed". Or "error", or "unread"."""
    result = audit(match)
    if result.unread or result.errors:
        return "unread" if result.unread else "error"
    fates = (each.card.name + ("" if each.to == "charge" else f" {each.to}") for each in result.destructions)
    return "; ".join(sorted(fates))


PICK = "ノーマルスクエアにある相手のゼクスを"
EVENT = "≪イベント≫【効果】"
ACT = "≪起≫【有効】スクエア【コスト】"
WHEN = "≪自≫【有効】スクエア【誘発】"
USED = "A has Subject in hand; effect Subject"
HERE = "A has Subject on b2"
# Subject needs 3000 more Power to beat the Ox.
ATTACKS = f"{HERE}; attack Subject ox"
BONUS = "このカードのパワーを+3000する。"
TWO_MOTHS = "A has Moth in resource as one; A has Moth in resource as two"

# Its text, a board, and what comes of it.
PICKS = (
    (
        f"{EVENT}スクエアにあるあなたと相手の、ゼクスをそれぞれ1枚選び、破壊する。",
        f"A has Moth on a1; {USED} on Moth, pup",
        "Moth; Pup",
    ),
    (f"{EVENT}{PICK}1枚選び、それ以外のスクエアにあるすべての相手のゼクスを破壊する。", f"{USED} on ox", "Pup"),
    (
        f"{ACT}このカード以外のスクエアにあるゼクスを1枚破壊する。【効果】1枚引く。",
        f"{HERE}; A has Moth on a1; effect Subject paying ox",
        "error",
    ),
    (
        f"{EVENT}ノーマルスクエアにある相手のコスト2以下かコスト6以上のゼクスを1枚選び、破壊する。",
        f"{USED} on ox",
        "error",
    ),
    (f"{EVENT}ノーマルスクエアにある相手のゼクスの中でパワーが1番高いゼクスをすべて破壊する。", USED, "Ox"),
    (f"{EVENT}ノーマルスクエアにあるコストが偶数のゼクスをすべて破壊する。", USED, "Pup"),
    (f"{EVENT}スクエアにあるすべての[ミソス]と[エンジェル]以外のゼクスを破壊する。", USED, "Ox"),
    (
        f"{EVENT}ノーマルスクエアにあるあなたのゼクスと相手のゼクスをそれぞれ1枚ずつ選び、破壊する。",
        f"A has Moth on a1; {USED} on Moth, ox",
        "Moth; Ox",
    ),
    (
        f"{EVENT}ノーマルスクエアにある、あなたのリソースの枚数以下のコストの相手のゼクスをすべて破壊する。",
        f"{TWO_MOTHS}; B has Pup in resource; B has Pup in resource; B has Pup in resource; {USED}",
        "Pup",
    ),
    (
        f"{EVENT}ノーマルスクエアにある相手のゼクスからコストの合計が7以下になるように好きな枚数選び、破壊する。",
        f"{USED} on pup, ox",
        "Ox; Pup",
    ),
    (
        f"{EVENT}ノーマルスクエアにある相手のゼクスからコストの合計が6以下になるように好きな枚数選び、破壊する。",
        f"{USED} on pup, ox",
        "unread",
    ),
    (f"{EVENT}相手はスクエアにある自分のゼクスを1枚選び、破壊する。", f"A has Moth on a1; {USED} on Moth", "error"),
    (
        f"{EVENT}あなたと相手はスクエアにあるすべての自分のコスト3以下のゼクスを破壊する。",
        f"A has Moth on a1; {USED}",
        "Moth; Pup",
    ),
    (
        f"{EVENT}{PICK}1枚選び、1500ダメージを与える。{EVENT}{PICK}1枚選び、8000ダメージを与える。",
        f"{USED} on pup, ox",
        "Ox",
    ),
)
AMOUNTS = (
    (
        "≪常≫あなたのリソースにある色1種類につき、このカードのパワーを+1500する。",
        f"A has Moth in resource; A has Ox in resource; {ATTACKS}",
        "Ox",
    ),
    (f"≪常≫あなたのリソースに2種族以上ある場合、{BONUS}", f"{TWO_MOTHS}; A has Ox in resource; {ATTACKS}", "Ox"),
    (
        f"{ACT}《無0・無0》【効果】このカードと同じ色のすべての相手のゼクスを破壊する。",
        f"{HERE}; effect Subject",
        "Pup",
    ),
    (f"{EVENT}{PICK}1枚選び、あなたのリソース1枚につき、4000ダメージを与える。", f"{TWO_MOTHS}; {USED} on ox", "Ox"),
    (
        f"{EVENT}あなたのリソース1枚につき、{PICK}1枚まで選び、4000ダメージを与える。",
        f"{TWO_MOTHS}; {USED} on ox, pup",
        "Pup",
    ),
    (
        f"{EVENT}あなたのリソース1枚につき、以下の効果を1回解決する。●スクエアにあるすべてのゼクスに1500ダメージを与える。",
        f"{TWO_MOTHS}; {USED}",
        "Pup",
    ),
    (
        f"{ACT}あなたの手札にあるゼクスを1枚トラッシュに置く。"
        f"【効果】{PICK}1枚選び、トラッシュに置いたゼクスのパワーに等しいダメージを与える。",
        f"{HERE}; A has Moth in hand; effect Subject paying Moth on pup",
        "Pup",
    ),
    *(
        (
            f"{EVENT}{PICK}1枚選び、ターン終了時まで、パワーを-1500する。"
            "あなたのリソースが2枚以上ある場合、パワーを-1500するかわりに-8000する。",
            f"{resource}{USED} on ox",
            fate,
        )
        for resource, fate in ((f"{TWO_MOTHS}; ", "Ox"), ("", ""))
    ),
    ("≪常≫あなたのリソースにある色1種類につき、このカードのパワーを+1500する。", f"{TWO_MOTHS}; {ATTACKS}", ""),
    ("≪常≫あなたが歌った歌1曲につき、このカードのパワーを+3000する。", ATTACKS, "unread"),
)
PRONOUNS = (
    (
        f"{WHEN}相手のゼクスが攻撃する。【効果】このカードを除外してよい。除外したならば、そのゼクスを破壊する。",
        f"{HERE}; A has Moth on c1; turn B; attack ox Moth;   effect Subject",
        "Ox",
    ),
    (
        f"{WHEN}相手のゼクスが登場する。【効果】あなたの手札を1枚選び、トラッシュに置く。そのゼクスに4500ダメージを与える。",
        f"{HERE}; A has Dart in hand; B has Moth in hand; turn B; play Moth a3; effect Subject on Dart",
        "Moth",
    ),
    (
        f"{ACT}《無0・無0》【効果】あなたのデッキの上から2枚見て、好きな順番でデッキの上に戻す。このカードに5000ダメージを与える。",
        f"{HERE}; effect Subject",
        "Subject",
    ),
    (
        f"{EVENT}ノーマルスクエアにある相手の白のゼクスを1枚まで選び、除外し、1枚引く。"
        "除外したならば、スクエアにあるすべてのゼクスを破壊する。",
        USED,
        "",
    ),
    (
        f"{ACT}このカードとあなたの手札を1枚除外する。【効果】{PICK}1枚選び、あなたのリムーブ1枚につき、1500ダメージを与える。",
        f"{HERE}; A has Moth in hand; effect Subject paying Moth on pup",
        "Pup",
    ),
)
CONDITIONS = (
    ("≪常≫オーバードライブ", "A has Subject in hand; play Subject b2; attack Subject ox", ""),
    ("≪常≫オーバードライブ", ATTACKS, "unread"),
    (f"≪常≫あなたのリソースに白と緑がある場合、{BONUS}", f"{TWO_MOTHS}; {ATTACKS}", ""),
    (f"≪常≫あなたのリソースに白と緑がある場合、{BONUS}", f"{TWO_MOTHS}; A has Ox in resource; {ATTACKS}", "Ox"),
    (
        f"≪常≫あなたのリソースが2枚以上あり、その中に[エンジェル]が2枚以上ある場合、{BONUS}",
        f"{TWO_MOTHS}; {ATTACKS}",
        "Ox",
    ),
    (f"≪常≫あなたのリソースが2枚以上あり、その中に[ミソス]がある場合、{BONUS}", f"{TWO_MOTHS}; {ATTACKS}", ""),
    (f"≪常≫あなたのリソースが1~2枚の場合、{BONUS}", f"{TWO_MOTHS}; {ATTACKS}", "Ox"),
    (f"≪常≫あなたのライフが相手より少ない場合、{BONUS}", ATTACKS, ""),
    (f"≪常≫満月の夜の間、{BONUS}", ATTACKS, "unread"),
    (
        f"≪起≫〈チャージにあるこのカードを除外する。〉{PICK}1枚選び、破壊する。",
        "A has Subject in charge; effect Subject on ox",
        "Ox",
    ),
    (
        f"{EVENT}{PICK}1枚選び、破壊する。このカードはあなたのライフが1以下の場合にしかプレイできない。",
        f"{USED} on ox",
        "error",
    ),
    ("≪常≫絶界【有効】≪自分ターン≫", "B has Subject on a3; A has Dart in hand; effect Dart on Subject", "Subject"),
    ("≪常≫絶界【有効】≪相手ターン≫", "B has Subject on a3; A has Dart in hand; effect Dart on Subject", "error"),
)
TRIGGERS = (
    (
        f"≪自≫【有効】ノーマルスクエア【誘発】このカードが破壊される。【効果】{PICK}1枚選び、3500ダメージを与える。",
        f"{HERE}; turn B; attack ox Subject; effect Subject on pup",
        "Pup; Subject",
    ),
    (
        f"≪自≫このカードがあなたのターンの間に破壊された時、{PICK}1枚選び、3500ダメージを与える。",
        f"{HERE}; turn B; attack ox Subject; effect Subject on pup",
        "error",
    ),
    (f"≪自≫このカードがコスト5のゼクスに攻撃した時、ターン終了時まで、{BONUS}", f"{ATTACKS};   effect Subject", "Ox"),
    (
        f"≪自≫このカードがコスト4のゼクスに攻撃した時、ターン終了時まで、{BONUS}",
        f"{ATTACKS};   effect Subject",
        "error",
    ),
)
STANDING = (
    (f"≪常≫このカードは“≪常≫{BONUS}”を得る。", ATTACKS, "Ox"),
    (f"≪常≫このカードは以下の能力を得る。“≪常≫絶界”“≪常≫{BONUS}”", ATTACKS, "Ox"),
    (f"≪常≫このカードは“≪常≫{BONUS}”を夢に見る。", ATTACKS, "unread"),
    ("≪常≫このカードが相手のゼクスに与えるダメージを+3000する。", ATTACKS, "Ox"),
    ("≪常≫相手のゼクスが赤のカードから受けるダメージを2倍にする。", ATTACKS, "Ox"),
    ("≪常≫このカードはバトルでダメージを与えない。", f"{HERE}; attack Subject pup", ""),
    ("≪常≫このカードはプレイヤーにダメージを与えない。", f"{HERE}; attack Subject pup", "Pup"),
    (
        "≪常≫このカードが破壊された際、あなたのリソースが2枚以上あるならば、チャージに置くかわりに除外する。",
        f"{TWO_MOTHS}; {HERE}; turn B; attack ox Subject",
        "Subject removed",
    ),
    (
        "≪常≫このカードをプレイする際、あなたのゼクスを1枚破壊してよい。破壊したならば、このカードのコストを-2する。",
        f"{HERE}; attack Subject pup",
        "Pup",
    ),
    ("≪常≫あなたが受けるダメージを-2する。", f"{HERE}; attack Subject pup", "Pup"),
    ("この欄はまだ書かれていません", f"{HERE}; attack Subject pup", "unread"),
)
CASES = (*PICKS, *AMOUNTS, *PRONOUNS, *CONDITIONS, *TRIGGERS, *STANDING)
