"""Invented cards of both games, for floor calls."""

import csv
from pathlib import Path

from tests.cli_runner import EXAMPLES, run
from tests.ledger.cardtext.boards import monster, spell
from tests.rulings.by_name.scenes import card_list, extra, trap

UNKNOWN = {"atk": "?", "def": "?"}
YGO = (
    trap("Deluge", "When a monster(s) is Summoned: Destroy all monsters on the field."),
    trap(
        "Rampart",
        "When an opponent's monster declares an attack: Destroy all your opponent's Attack Position monsters.",
    ),
    trap("Void", "Any card sent to the GY is banished instead.", "Continuous"),
    trap(
        "Fire Collar",
        "Target 1 face-up monster your opponent controls; destroy it, and if you do, "
        "inflict damage to both players equal to its original ATK.",
    ),
    trap("Toll Gate", "Discard 1 card, then target 1 card on the field; destroy it."),
    spell("Gust", "Target 1 Spell/Trap on the field; destroy it.", "Quick-Play"),
    spell("Purge", "Destroy all Fiend monsters on the field."),
    spell("Inquest", "Destroy all Special Summoned monsters on the field."),
    spell("Sweep", "Target 1 monster on the field; destroy it, then you can inflict 500 damage to your opponent."),
    spell("Riddle", "Target 1 monster on the field; destroy it, then whoever blinks first suffers greatly."),
    extra(
        "Star Drake",
        "Synchro",
        "When a card or effect is activated that would destroy a card(s) on the field (Quick Effect): "
        "You can Tribute this card; negate the activation, and if you do, destroy it.",
    ),
    extra("Clockwork", "Xyz", "If this card would be destroyed, you can detach 1 material from this card instead."),
    monster("Hoarder", "Gains 600 ATK/DEF for each card in your hand.", **UNKNOWN),
    monster("Wraith", "Cannot be Special Summoned.", **UNKNOWN),
)
PICK = "ノーマルスクエアにある相手のゼクスを"
# Each card's kind, tribe, cost, Power and text.
ZX = {
    "子犬": ("ゼクス", "ビースト", 2, 3000, ""),
    "牡牛": ("ゼクス", "ビースト", 5, 8000, ""),
    "聖歌隊": (
        *("ゼクス", "エンジェル", 3, 4500),
        "≪常≫このカード以外のスクエアにあるあなたの[エンジェル]1枚につき、このカードのパワーを+500する。",
    ),
    "砲手": (
        "ゼクス",
        "ブレイバー",
        6,
        6000,
        f"≪自≫このカードが登場した時、{PICK}2枚まで選び、6000ダメージを割り振って与える。",
    ),
    "怨霊": ("ゼクス", "ノスフェラトゥ", 2, 3000, f"≪自≫このカードがバトルで破壊された時、{PICK}1枚選び、破壊する。"),
    "学者": ("ゼクス", "バトルドレス", 3, 4000, "≪常≫あなたの手札1枚につき、このカードのパワーを+1000する。"),
    "吹き矢": ("イベント", "", 2, "", "≪イベント≫ノーマルスクエアにある相手のコスト3以下のゼクスを1枚選び、破壊する。"),
    "火花": ("イベント", "", 1, "", f"≪イベント≫{PICK}1枚選び、2000ダメージを与える。"),
    "大波": ("イベント", "", 5, "", "≪イベント≫スクエアにあるすべての相手の[ビースト]を破壊する。"),
}


def add_cards():
    with Path("zx.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ([f"F-{n}", name, "赤", *rest] for n, (name, rest) in enumerate(ZX.items(), 1))
        csv.writer(file).writerows(
            [["card_number", "jp_name", "color", "type", "race", "cost", "power", "text"], *rows]
        )
    run("cards", "add", card_list(*YGO), EXAMPLES / "cards.json", "zx.csv")
