"""The keywords, as the labelled text that each stands for, and the headings that hold abilities back."""

import re

from ledger.cardtext.zx_ja.cards import ZX
from ledger.cardtext.zx_ja.japanese import rule, table
from ledger.events import effects as fx
from ledger.events.effects import FACE_UP, ON_FIELD, OWN, THIS, Between, Count, Effect, In, both
from ledger.names import fold

_FROM_LIFE = (fx.Summoned(both(THIS, fx.CameFrom("life"))),)
_BEHIND = Between(fx.Life("you"), None, fx.Life("opponent"))
_VOID = fx.Move(fx.Choice("voided", both(ZX, ON_FIELD)), "trash", "void")
_HEAL = fx.ChangeLife("you", 1, "gain")
table(
    "keyword",
    {"ヴォイドブリンガー": Effect(kind="trigger", triggers=_FROM_LIFE, condition=_BEHIND, optional=True, body=_VOID)},
)
table("keyword", {"ライフリカバリー": Effect(kind="trigger", triggers=_FROM_LIFE, condition=_BEHIND, body=_HEAL)})
table("keyword", {"絶界": Effect(kind="continuous", abilities=(fx.Forbid(THIS, "target"),))})
rule("keyword", "レンジ<number>", lambda squares: Effect(kind="continuous", abilities=(fx.Range(squares),)))
table("keyword", {"レンジ∞": Effect(kind="continuous", abilities=(fx.Range(4),))})
table("keyword", {"(スタートカード|スタートリソース|ゲートカード)": Effect(kind="remark")})

# Later printings leave out the reminder in brackets.
_SPELT_OUT = {
    "エヴォルシード": "【有効】トラッシュ【誘発】このカードがデッキからトラッシュに置かれる。【効果】",
    "アルターフォース": "【誘発】このカードが登場する。"
    "【効果】あなたのトラッシュにあるカードを1枚このカードのフォースにしてよい。",
    "オーバードライブ": "このカードがイグニッションで登場していたか、ライフからプレイされて登場していた場合、"
    "このカードの元々のパワーは15000になる。",
    "アルターフォース2": "【誘発】このカードが登場する。"
    "【効果】あなたのトラッシュにあるカードを2枚までこのカードのフォースにする。",
    "レイド": "【有効】手札【効果】このターンの間にあなたか相手がダメージを受けていた場合、"
    "このカードをスリープでゼクスのないノーマルスクエアに登場させる。",
    "ファントム": "【有効】≪自分ターン≫スクエア【コスト】あなたの手札を1枚チャージに置き、このカードを手札に戻す。",
    "グラビティアシスト": "【有効】≪相手ターン≫ノーマルスクエア【誘発】ドローフェイズ開始時。"
    "【効果】このカードをデッキの1番下に置く。置いたならば、1枚引く。",
    "破天降臨": "",
}
_CONDITIONS: dict[str, fx.Condition] = {
    "アルターブレイク": fx.Question("it is Broken (ブレイク)"),
    "セッション": fx.Exists(both(OWN, ZX, fx.Related("adjacent-to", THIS))),
}


def spelt_out(text: str, reminder: str) -> tuple[str, fx.Condition | None]:
    """The text with its keyword replaced by what that stands for, and the condition that the keyword sets."""
    for keyword, words in _SPELT_OUT.items():
        if re.match(f"{keyword}(?!\\d)", text):
            rest = text.removeprefix(keyword)
            return words.removesuffix("【効果】" if "【効果】" in rest else "") + rest, None
    for keyword, condition in _CONDITIONS.items():
        if text.startswith(keyword):
            return text.removeprefix(keyword), condition
    if text.startswith("連携「"):
        return "このカードをプレイする際、コストは1減る。", None
    if symbol := re.match("シンボル「(.*?)」", text):
        there = fx.either(ON_FIELD, In("charge"))
        return text[symbol.end() :], fx.Exists(both(OWN, ZX, fx.Archetype(symbol[1]), there))
    name = re.match("[^【。、〈]{1,16}(?=【|$)", text)
    return (reminder + text[name.end() :] if name and "【" in reminder else text), None


def _level(tribe: fx.Selector, least: int) -> fx.Condition:
    return Between(Count(both(OWN, In("dynamis"), FACE_UP, tribe)), least)


def heading_condition(text: str, reminder: str) -> fx.Condition | None:
    if level := re.fullmatch(r"\[?([^\[\]]+?)\]?Lv(\d{1,3})", text):
        return _level(fx.Tagged(fold(level[1]), partly="含む" in reminder or level[1] == "ドラゴン"), int(level[2]))
    if optima := re.fullmatch(r"ゼロオプティマ(\d{1,3})", text):
        return Between(Count(both(OWN, In("resource"), fx.Tagged("イグニッション"))), int(optima[1]))
    if voltage := re.fullmatch(r"\[(.+)\]ボルテージ(\d{1,3})", text):
        return Between(Count(both(OWN, In("resource"), fx.Tagged(fold(voltage[1]))), "name"), int(voltage[2]))
    return None if text.startswith("ゼクステンド") else fx.UnknownCondition(text)
