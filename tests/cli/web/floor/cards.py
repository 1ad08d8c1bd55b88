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
    trap(
        "Seance",
        "Activate this card by targeting 1 monster in your GY; Special Summon that target in Attack Position. "
        "When this card leaves the field, destroy that monster. When that monster is destroyed, destroy this card.",
        "Continuous",
    ),
    spell(
        "Glare",
        "When this card is activated: Draw 1 card. "
        "While this card is face-up on the field, your opponent's monsters cannot declare an attack.",
        "Continuous",
    ),
    trap("Truce", "When an opponent's monster declares an attack: Target the attacking monster; negate the attack."),
    trap("Ambush", "During your opponent's turn: Target 1 monster on the field; destroy it."),
    monster("Lurker", "FLIP: Target 1 monster on the field; destroy it.", atk=400, **{"def": 600}),
    monster(
        "Warden",
        "Trap Cards, and their effects on the field, cannot be activated. Negate all Trap effects on the field.",
    ),
    monster(
        "Reaper",
        "At the start of the Damage Step, if this card battles a face-up monster: Destroy that monster.",
        atk=100,
    ),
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
    "弩兵": (
        "ゼクス",
        "マイスター",
        3,
        4000,
        f"≪起≫〈ノーマルスクエアにある[マイスター]を2枚スリープする。〉{PICK}1枚選び、破壊する。",
    ),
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
