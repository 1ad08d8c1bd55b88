"""What words could bear on, told without understanding them. It errs towards too much."""

import re

from ledger.cardtext.zx_ja.cards import ATTACKING_A_PLAYER
from ledger.cardtext.zx_ja.japanese import best
from ledger.events.effects import Bearing, Occasion, Player, Side, UnknownAbility

_STANDING: dict[Bearing, str] = {
    "figures": "パワー",
    # A loss of Power can destroy at any time.
    "destruction": "パワー[をは].*(-|減(らす|る)|にする|になる|半分)",
    "calculation": "ゼクス.*ダメージ|ダメージを(与え|受け)|シールド",
    "battle": "破壊|シールド",
    "effect-destruction": "破壊|シールド",
    "destination": "(置|戻|加え|除外).{0,4}(かわりに|代わりに)|離れ|置かれ|除外され|戻らない",
    "immunity": "受けない|選ぶことはできない|選ばれない|選ばなければ",
    "negation": "失[うい]|無効|誘発しない",
    "traits": "種族[をはに](?!.*を含)|としても|として扱う|色[をはに]|カード名[をは]|を得る|[赤青白黒緑]を追加",
    "levels": "コストを[+\\-\\d]|コストは",
    "summoning": "登場(でき|させることはでき)",
    "attacking": "攻撃",
    "activation": "(能力|イベント|カード)を(手札から)?プレイでき",
    "piles": "チャージの上限",
    "life": "敗北|勝利",
    "anything": "能力を(得|与え|持つ)|〕(?!を持|[かも]〔|を失|の|以外)|コントロール|^[^ぁ-ん]+$",
}
_AT_ONCE: dict[Bearing, str] = {
    "destruction": "破壊|ダメージ|パワー",
    "removal": "(スクエア|ゼクス|このカード).*(置|戻|除外|加え|フォースに)|^[^あ相]*(置|戻|除外|フォースに)",
    "life": "回復|ライフ",
    "arrival": "登場|イグニッションす",
    "hands": "引|手札",
    "piles": "トラッシュ|チャージ|リソース|デュナミス|リムーブ|除外|フォース|イグニッションす",
    "anything": "解決|攻撃|バトル|プレイ[しす]|リブートす|スリープす|ターンを|フェイズを"
    "|シフト|ユニゾン|ブレイク|入れ替え|IGOB",
}
_OCCASIONS: dict[Occasion, str] = {
    "move": "破壊|置かれ|離れ|除外|戻",
    "summon": "登場|シフト|IGOB|プレイ",
    "battle": "攻撃|バトル|ダメージ",
    "effect": "能力|効果|プレイ|ダメージ",
    "phase": "開始時|ターン終了時",
}
_TO_A_PLAYER = re.compile(r"(あなたが(次に)?受ける|相手に与える)ダメージ|^\d点回復")
_PLAYING = re.compile(
    "を(プレイ|構築)する際|降臨条件(で|のために)|プレイ(してよい|できる)|次に.*プレイする"
    "|^このカードは.*しかプレイできない"
)


def _plain(text: str) -> str:
    """Without the names, and the words that only say which cards are meant."""
    return re.sub("「[^」]*」|\\[[^\\]]*\\]|ライフシールド|(攻撃|バトル)(している|されている|中の)", "", text)


def unchecked(words: str) -> UnknownAbility:
    """It was understood to be about something that no audit checks."""
    return UnknownAbility(("permission",), words=words)


def is_about_playing(sentence: str, *, goes_on: bool) -> bool:
    """Whether it only says how a card is played or paid for. With `goes_on`, the sentence before it did."""
    lasting = re.search("パワーを|パワーは|ダメージを(与える|受けない|[+\\-])|能力を|〕", _plain(sentence))
    return not lasting and (goes_on or bool(_PLAYING.search(sentence)))


def bearings(text: str) -> tuple[Bearing, ...]:
    """Of a continuous ability."""
    found = tuple(bearing for bearing, signs in _STANDING.items() if re.search(signs, _plain(text)))
    return (
        (*found, "battle-damage", "effect-damage")
        if re.search("ダメージ|回復|ライフシールド", text)
        else found or ("permission",)
    )


def unread_ability(text: str, player: Player | None = None) -> UnknownAbility:
    """It reaches only its subject, unless it says what that does to others."""
    if player and bearings(text) == ("activation",):
        return UnknownAbility(("activation",), Side(player), words=text)
    if _TO_A_PLAYER.search(text) and set(bearings(text)) <= {"calculation", "battle-damage", "effect-damage"}:
        return UnknownAbility(("battle-damage", "effect-damage"), ATTACKING_A_PLAYER, words=text)
    subject = re.match("(.+?)(は|の(パワー|コスト|色|カード名)[をは])", text)
    cards = (
        best("cards", subject[1])
        if subject and not re.search("与え|破壊す|ゼクス[をの].*(得|失|増|減)", text)
        else None
    )
    return UnknownAbility(bearings(text), cards, words=text)


def step_bearings(text: str) -> tuple[Bearing, ...]:
    at_once = (bearing for bearing, signs in _AT_ONCE.items() if re.search(signs, _plain(text)))
    return tuple(dict.fromkeys((*at_once, *bearings(text))))


def occasions(text: str) -> tuple[Occasion, ...]:
    return tuple(occasion for occasion, signs in _OCCASIONS.items() if re.search(signs, re.sub("「.*?」", "", text)))
