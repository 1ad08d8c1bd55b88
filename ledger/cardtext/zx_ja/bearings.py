"""What words could bear on, told without understanding them. It errs towards too much."""

import re

from ledger.events.effects import Bearing, Occasion

_STANDING: dict[Bearing, str] = {
    "figures": "パワー",
    "calculation": "ダメージ|シールド",
    "battle": "破壊|シールド",
    "effect-destruction": "破壊|シールド",
    "destination": "かわりに|代わりに|離れ",
    "immunity": "受けない|選ぶことはできない|選ばれない",
    "negation": "失う|無効",
    "traits": "種族|としても|として扱う|色[をはに]|カード名[をは]",
    "levels": "コストを[+\\-\\d]|コストは",
    "anything": "能力を(得|与え|持つ)|コントロール",
}
_AT_ONCE: dict[Bearing, str] = {
    "destruction": "破壊|ダメージ|パワー",
    "removal": "(スクエア|ゼクス|このカード).*(置|戻|除外|加え)|^[^あ相]*(置|戻|除外)",
    "life": "回復",
    "arrival": "登場|プレイ(し|す)|イグニッション",
    "hands": "引|手札",
    "piles": "トラッシュ|チャージ|リソース|デュナミス|リムーブ|除外|フォース",
    "anything": "解決|攻撃|バトル|リブートす|スリープす|ターンを|シフト|ユニゾン|ブレイク|入れ替え",
}
_OCCASIONS: dict[Occasion, str] = {
    "move": "破壊|置かれ|離れ|除外|戻",
    "summon": "登場|シフト|IGOB|プレイ",
    "battle": "攻撃|バトル|ダメージ",
    "effect": "能力|効果|プレイ|ダメージ",
}


def _plain(text: str) -> str:
    return re.sub("「[^」]*」|ライフシールド", "", text)


def bearings(text: str) -> tuple[Bearing, ...]:
    """Of a continuous ability."""
    found = tuple(bearing for bearing, signs in _STANDING.items() if re.search(signs, _plain(text)))
    return (*found, "battle-damage", "effect-damage") if "ダメージ" in text else found or ("permission",)


def step_bearings(text: str) -> tuple[Bearing, ...]:
    at_once = (bearing for bearing, signs in _AT_ONCE.items() if re.search(signs, _plain(text)))
    return tuple(dict.fromkeys((*at_once, *bearings(text))))


def occasions(text: str) -> tuple[Occasion, ...]:
    return tuple(occasion for occasion, signs in _OCCASIONS.items() if re.search(signs, _plain(text)))
