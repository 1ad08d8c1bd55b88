"""Logs that give invented cards by name, put to the commands."""

from pathlib import Path

from tests.cli_runner import run, run_json
from tests.ledger.cards.lists import monster, yaml_yugi, zx_list


def spell(code, name, text, kind="Normal", card_type="Spell"):
    return {"password": code, "name": {"en": name}, "text": {"en": text}, "card_type": card_type, "property": kind}


def trap(code, name, text, kind="Normal"):
    return spell(code, name, text, kind, "Trap")


UNKNOWN = {"atk": "?", "def": "?"}
CARDS = (
    monster(1, "Ogre", atk=2000),
    monster(2, "Imp", atk=500),
    monster(3, "Sphinx", "While your opponent has not answered its riddle, this card cannot be destroyed by battle."),
    monster(4, "Wraith", "Cannot be Special Summoned.", **UNKNOWN),
    monster(5, "Hoarder", "Gains 600 ATK/DEF for each card in your hand.", **UNKNOWN),
    monster(6, "Mourner", "If this card is sent from the field to the GY: Draw 1 card."),
    monster(7, "Sapper", "You can Tribute this card, then target 1 monster on the field; destroy that target."),
    monster(8, "Archer", "You can pay 500 LP, then target 1 monster on the field; destroy that target."),
    monster(9, "Pouncer", "If this card attacks, it gains 1100 ATK during damage calculation only."),
    monster(10, "Lurker", "While this card is in the GY, all monsters on the field gain ATK equal to their age."),
    spell(20, "Flood", "Destroy all monsters on the field."),
    spell(21, "Dart", "Target 1 card on the field; destroy it."),
    spell(22, "Gale", "Destroy all Spell and Trap Cards on the field.", "Quick-Play"),
    spell(23, "Ebb", "Return all Spell and Trap Cards on the field to the hand."),
    spell(24, "Banner", "All monsters you control gain 100 ATK.", "Continuous"),
    spell(25, "Cull", "Destroy all monsters on the field with 1500 or more ATK."),
    trap(
        30, "Backlash", "Activate only when a monster attacks. Whoever blinks takes the battle damage you would take."
    ),
    spell(26, "Toll", "Activate this card by paying with a song. All monsters you control gain 100 ATK.", "Continuous"),
    trap(31, "Pitfall", "When an opponent's monster declares an attack: Destroy all monsters your opponent controls."),
    trap(32, "Hush", "Negate all other Trap effects on the field.", "Continuous"),
    trap(33, "Drain", "Negate the effects of all face-up monsters on the field.", "Continuous"),
    trap(34, "Lifeline", "When a monster you control is destroyed by a card effect: Draw 1 card."),
    trap(35, "Dirge", "If a monster you control was destroyed this turn: Draw 1 card."),
    trap(36, "Brittle Wall", "When a monster you control is destroyed, destroy this card.", "Continuous"),
)
ZX_CARDS = """\
card_number,type,name,power,text
T-1,Z/X,Brute,9000,
T-2,Z/X,Cherub,3000,【常】 这张卡的力量+500。
T-3,イベント,Fang,,选择1张Z/X，破坏。
T-4,Z/X OB,Zenith,5000,
T-5,ゼクス オーバーブースト,Apex,5000,
T-6,,Stranger,5000,
T-7,プレイヤー エクストラ,Hero,0,
T-8,玩家,Heroine,,
T-9,,Twin,5000,
T-10,Z/X EX,Twin,5000,
"""


def add_cards():
    run("cards", "add", yaml_yugi(*CARDS), zx_list(text=ZX_CARDS))


def log(lines, rules="ygo"):
    """`lines` have "; " between them."""
    Path("a.match").write_text("\n".join((f"rules {rules}", "players A, B", *lines.split("; "), "")), "utf-8")
    return "a.match"


def audit(lines, rules="ygo"):
    return run_json("audit", log(lines, rules), status=None)[0]


def fates(result, *fields):
    return [(each["card"]["name"], *(each[field] for field in fields)) for each in result["destructions"]]


def errors(result):
    return [each["kind"] for each in result["findings"] if each["severity"] == "error"]


def unread(result):
    return sorted({each["card"]["name"] for each in result["unread"]})
