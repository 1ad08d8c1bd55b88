"""The clauses that do something: 破壊する, 5000ダメージを与える. One that names no card acts on the last pick."""

from typing import TypeVar

from msgspec.structs import replace

from ledger.cardtext.zx_ja import picks
from ledger.cardtext.zx_ja.cards import PLAYER_SQUARE, SQUARES
from ledger.cardtext.zx_ja.japanese import IT, THE_REST, THEIR_OWN, phrases, reads, rule, table
from ledger.events import effects as fx
from ledger.events.effects import AnyStep, Choice, Damage, Move, Player, both
from ledger.events.words import MATERIAL, Position

T = TypeVar("T")
NOTHING = fx.Sequence(())
# Names a `Bullets` that stands for all of its bullets, done `most` times over.
REPEATED = "repeated"

rule("step", "<choice>[、]選ぶ", fx.Choose)
rule("step", "[<object>]破壊する", lambda cards: fx.Destroy(cards or IT))

# Moves
table("manner", {"スリープ[状態]で": "sleep", "リブート[状態]で": "reboot", "表向きで": "face-up", "裏向きで": "set"})
phrases("in-order", "(好きな|ランダムな)順番で")
table("bound", {"[あなたの|相手の|自分の|持ち主の]デッキの[1番](上|下)[から<number>番目|か[1番]下]": "deck"})
rule("bound", "[あなたの|相手の|自分の|持ち主の]<pile>", lambda pile: pile.place)


@reads("move", "[<in-order>][<manner>]<bound>に[<in-order>][<manner>](置く|戻す|加える)")
def _to_a_pile(_: bool | None, early: Position | None, pile: str, __: bool | None, late: Position | None) -> Move:
    return Move(IT, pile, position=early or late)


table("move", {"[ゲームから]除外する": Move(IT, "removed"), "デッキに戻してシャッフルする": Move(IT, "deck")})
rule("move", "[表向きで]<cards>のフォースにする", lambda host: Move(IT, MATERIAL, "material", host=host))
rule(
    "move",
    "[このカードの]フォースとして[、]<one>の下に[表向きで]置く",
    lambda host: Move(IT, MATERIAL, "material", host=host),
)
# A log that cares which square it was says so with a `move` line.
table("free-square", {"[ゼクス[とアセンション]のない](ノーマルスクエア|スクエア|(◎|△)のスクエア)": "normal-square"})
table("free-square", {"[ゼクス[とアセンション]のない]あなたのプレイヤースクエア": PLAYER_SQUARE.place})
table("free-square", {"<beside>ゼクスのない[ノーマル]スクエア": "normal-square"})
table("free-square", {"<one>があった[ゼクスのない]スクエア": "normal-square"})
rule(
    "move",
    "[<manner>]<free-square>に[<manner>]登場させる",
    lambda early, to, late: fx.Summon(IT, to, position=early or late, side="you"),
)
rule("move", "<free-square>に置く", lambda to: Move(IT, to))
rule("step", "[<object>][、]<move>", lambda cards, move: replace(move, cards=cards or IT))


def one_of(*steps: AnyStep) -> fx.Bullets:
    return fx.Bullets(tuple(fx.Effect(kind="card", body=step) for step in steps))


rule("act", "<move>")
table("act", {"破壊する": fx.Destroy(IT)})
rule("acts", "<act>か[、]<act>", lambda *two: two)
rule("acts", "<act>か[、]<acts>", lambda first, more: (first, *more))
rule("step", "[<one>を]<acts>", lambda card, acts: one_of(*(replace(each, cards=card or IT) for each in acts)))
# A log has no figures for the token, nor for what an Ignition turns up.
rule("step", "<name>トークンを<how-many><move>", lambda name, *_: fx.Unknown(("arrival",), words=f"「{name}」トークン"))
table("step", {"<number>回イグニッションする": fx.Unknown(("arrival", "piles"), words="イグニッション")})
table("turning", {"スリープする": "sleep", "リブートする": "reboot"})
rule("step", "[<object>]<turning>", lambda cards, position: fx.ChangePosition(cards or IT, position))
rule("step", "[<object>]表向きにする", lambda cards: fx.ChangePosition(cards or IT, "face-up"))
rule("step", "[<object>]裏向きにする", lambda cards: fx.ChangePosition(cards or IT, "set"))

# Damage and life
rule("damage", "<number>ダメージ")
rule("damage", "<product>[の]ダメージ")
rule("damage", "<amount>[の値](に等しい[値の]|と同じ[値の]|分の)ダメージ")
# In トラッシュに置いたゼクスのパワー, the Trash is not what takes the damage.
rule("hurt", "<cards>", lambda cards: cards if set(fx.places_of(cards)) <= set(SQUARES) else None)
rule("step", "[<hurt>に[それぞれ]]<damage>を与える", lambda cards, amount: Damage(cards or IT, amount=amount))
rule("step", "<choice-to>に<damage>を与える", lambda cards, amount: Damage(cards, amount=amount))
rule("choice-to", "<some><how-many>", picks.picked)
rule("step", "<damage>を[好きなように]割り振って与える", lambda amount: Damage(IT, amount=amount, shared=True))
table("player", {"あなた": "you", "相手": "opponent", "(すべてのプレイヤー|お互い|あなたと相手)": "both"})
rule("step", "<player>に<damage>を与える", lambda player, amount: Damage(None, player, amount))
rule("step", "<damage>を受ける", lambda amount: Damage(None, "you", amount))
rule("step", "<number>点回復する", lambda amount: fx.ChangeLife("you", amount, "gain"))
table("step", {"(この|その)(バトル|攻撃)を(終了|中止)する": fx.EndPhase("battle")})

# Decks
rule("step", "[カードを]<how-many>[カードを]引く", lambda count: fx.Draw("you", count[1]) if count[1] else None)


rule("look", "<top>(見る|公開する)")
rule("look", "<side>デッキの下から<how-many>(見る|公開する)", lambda side, _: both(side, fx.In("deck")))
rule("look", "<place>を[すべて](見る|公開する)")
rule("look", "<place>にあるカードをすべて(見る|公開する)")
table("look", {"[あなたの]デッキから": both(THEIR_OWN, fx.In("deck"))})
phrases("the-rest", "[公開した|見た]残り[のカード]を", "見たカードを")
table("step", {"(公開した|見た|その)カードを元に戻す": NOTHING})
table("step", {"<the-rest>(元に戻す|[<in-order>]デッキ[の[1番](上|下)[か[1番]下]]に(置く|戻す))": NOTHING})
_REST = Choice("", both(THEIR_OWN, fx.In("deck")), THE_REST, THE_REST, how="top")
rule("step", "[公開した|見た]残り[のカード]を<move>", lambda move: replace(move, cards=_REST))
table("step", {"[[<side>|戻した]デッキを]シャッフルする": NOTHING, "元に戻す": NOTHING, "公開する": fx.Reveal(IT)})
rule("step", "<choice>公開する", fx.Choose)

# Resource is not audited, and neither are the counters that a player gains and spends.
rule("step", "<symbols>を支払う", lambda _: fx.Decide("payment"))
rule("symbols", "<symbol>")
rule("symbols", "<symbol>[か|と]<symbols>", lambda first, _: first)
rule("counter", "<icon>", lambda icon: None if icon == "シールド" else True)
rule("step", "<counter>を(<number>(個|つ)|好きな個数)(得る|消費する)", lambda *_: NOTHING)
rule("step", "<name>リンクを<number>枚[まで]スクエアに置く", lambda *_: NOTHING)

# Bullets. `sentences` gives each its options.
rule("bullets", "以下の効果から<number>つ[、]選ぶ", lambda n: fx.Bullets((), n, n))
rule("bullets", "以下の効果から<number>つまで[、]選ぶ", lambda n: fx.Bullets((), 0, n))
rule("bullets", "以下の効果から<for-each>1つ選ぶ", lambda n: fx.Bullets((), n, n))
rule("bullets", "以下の効果を<number>回解決する", lambda n: fx.Bullets((), n, n, name=REPEATED))
table("bullets", {"以下の効果を[好きな順番で|上から順に]解決する": fx.Bullets((), name=REPEATED)})
rule("step", "<bullets>")
table("step", {"[好きな順番で|上から順に]解決する": NOTHING})


def for_player(words: T, player: Player) -> T:
    """As that player does it."""

    def theirs(part: object) -> object:
        if part == THEIR_OWN:
            return fx.Side(player)
        if player == "you":
            return part
        if isinstance(part, Choice | fx.Draw | fx.ChangeLife | fx.Forbid) or (
            getattr(part, "player", "") == "you" and isinstance(part, Damage)
        ):
            return replace(part, player=player)
        return replace(part, side=player) if isinstance(part, fx.Summon) else part

    return fx.changed(words, theirs)
