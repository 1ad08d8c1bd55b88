"""Which cards a phrase means, such as ノーマルスクエアにある相手のコスト3以下のゼクス, and how many are picked."""

from msgspec.structs import replace

from ledger.cardtext.zx_ja.japanese import AMONG_THEM, DONE, IT, phrases, reads, rule, table
from ledger.events import effects as fx
from ledger.events.effects import ANY, ENEMY, FACE_UP, ON_FIELD, OWN, THIS, Amount, Choice, In, Selector, both, either
from ledger.names import fold

Limits = tuple[Amount | None, Amount | None]
ZX, FORCE = fx.OfKind("zx"), fx.Related("material-of", THIS)
ATTACKING, ATTACKED = fx.Status("attacking"), fx.Status("attacked")
PLAYER_SQUARE = In("player-square")

rule("limits", "<number>以下", lambda n: (None, n))
rule("limits", "<number>以上", lambda n: (n, None))
rule("limits", "[ちょうど]<number>", lambda n: (n, n))
rule("limits", "<number>以上<number>以下", lambda least, most: (least, most))
table("beyond", {"以下": (None, 0), "以上": (0, None), "(と同じ|に等しい)": (0, 0), "(より小さい|未満)": (None, -1)})
table("beyond", {"より大きい": (1, None)})
table("gauge", {"コスト": "cost", "パワー": "power"})


def beyond(amount: Amount, way: tuple[int | None, int | None]) -> Limits:
    least, most = (None if each is None else fx.Sum((amount, each)) if each else amount for each in way)
    return least, most


# Places
table("side", {"あなたの": OWN, "相手の": ENEMY, "(すべてのプレイヤー|あなたか相手|あなたと相手|持ち主)の": ANY})
# In a clause about the opponent, "their own" is turned round with everything else.
table("side", {"自分の": OWN})
table("pile", {"手札": In("hand"), "デッキ": In("deck"), "トラッシュ": In("trash"), "チャージ": In("charge")})
table("pile", {"リソース": In("resource"), "デュナミス": In("dynamis"), "リムーブ[ゾーン]": In("removed")})
table("pile", {"ライフ": In("life")})
table("square", {"スクエア": ON_FIELD, "ノーマルスクエア": In("normal-square"), "プレイヤースクエア": PLAYER_SQUARE})
table("square", {"(◎|△|○)のスクエア": In("marked-square")})
rule("square", "<one>[がある[ノーマル]スクエア]の隣のスクエア", lambda card: fx.Related("adjacent-to", card))
rule(
    "square",
    "<one>[がある[ノーマル]スクエア]の隣のノーマルスクエア",
    lambda card: both(fx.Related("adjacent-to", card), In("normal-square")),
)
rule("place", "[<side>](<pile>|<square>)", both)
rule("places", "<place>")
rule(
    "places",
    "[<side>](<pile>|<square>)(か|と|、)<more-places>",
    lambda side, first, more: both(side, either(first, more)),
)
rule("more-places", "<place>")
rule("more-places", "<place>(か|と|、)<more-places>", either)

# The words before a noun
table("colour", {colour: fx.Tagged(colour) for colour in "赤青白黒緑"} | {"無色": fx.Tagged("無")})
rule("colours", "<colour>")
rule("colours", "<colour>か<colours>", either)
rule("names", "<name>", fx.Archetype)
rule("names", "<name>か<names>", lambda name, more: either(fx.Archetype(name), more))
rule("part-of-a-tribe", "<tribe>", lambda tribe: fx.Tagged(fold(tribe), partly=True))
rule("part-of-a-tribe", "<name>", lambda tribe: fx.Tagged(fold(tribe), partly=True))

rule("quality", "<places>にある")
rule("quality", "<side>")
rule("quality", "<colours>の")
rule("quality", "<colours>以外の", fx.Not)
rule("quality", "<gauge>[が]<limits>の", lambda gauge, limits: fx.Measure(gauge, *limits))
rule("quality", "<gauge><number>か<number>の", lambda gauge, *two: either(*(fx.Measure(gauge, n, n) for n in two)))
rule("quality", "元々の<gauge>[が]<limits>の", lambda gauge, limits: fx.Measure(gauge, *limits, True))
rule("quality", "カード名に<names>を含む")
rule("quality", "カード名に<names>を含まない", fx.Not)
rule("quality", "種族に<part-of-a-tribe>を含む")
rule("quality", "<icon>を持つ", lambda icon: fx.Tagged(fold(icon)))
rule("quality", "<icon>を持たない", lambda icon: fx.Not(fx.Tagged(fold(icon))))
rule("quality", "<tribe>を持つ", lambda tribe: fx.Tagged(fold(tribe)))
rule("quality", "<tribe>を持たない", lambda tribe: fx.Not(fx.Tagged(fold(tribe))))
rule("quality", "(<one>|<kinds>)以外の", fx.Not)
rule("quality", "最も<gauge>(が|の)(高い|大きい)", lambda gauge: fx.Extreme(ANY, gauge))
rule("quality", "最も<gauge>(が|の)(低い|小さい)", lambda gauge: fx.Extreme(ANY, gauge, lowest=True))
rule("quality", "<one>と[同じスクエアか]隣接(している|する)", lambda card: fx.Related("adjacent-to", card))
rule("quality", "<one>とバトル(している|中の)", lambda card: fx.Related("battling", card))
rule("quality", "<one>と同じカード名(の|を持つ)", lambda card: fx.Shares("name", card))
table(
    "quality", {"(すべての|現在|、|いずれかの)": ANY, "その中にある": AMONG_THEM, "このカードのフォースにある": FORCE}
)
table("quality", {"リブート[状態]の": fx.InPosition("reboot"), "スリープ[状態]の": fx.InPosition("sleep")})
table("quality", {"表向きの": FACE_UP, "裏向きの": fx.Not(FACE_UP), "ゲームから除外されている": In("removed")})
table(
    "quality",
    {"ダメージを受けている": fx.Measure("damage", 1), "ダメージを受けていない": fx.Measure("damage", None, 0)},
)
table("quality", {"バトル中の": fx.Status("battling"), "バトル中でない": fx.Not(fx.Status("battling"))})
table("quality", {"攻撃している": ATTACKING, "攻撃されている": ATTACKED, "フォースを持つ": fx.Measure("materials", 1)})
table("quality", {"《同名》以外の": fx.Not(fx.Shares("name", THIS)), "《同名》の": fx.Shares("name", THIS)})
table(
    "quality",
    {
        "エヴォルシードアイコンを持つ": fx.Tagged("エヴォルシード"),
        "イグニッションアイコンを持つ": fx.Tagged("イグニッション"),
    },
)
table("quality", {"このターン[の間]に登場した": fx.Status("new")})
table("quality", {"このターン[の間]にカードの能力で登場した": both(fx.Status("new"), fx.Related("summoned-by", ANY))})
_AT_YOU = both(ATTACKING, ENEMY, fx.Not(fx.Related("battling", ANY)))
_AT_YOUR_GUARD = both(ATTACKING, ENEMY, fx.Related("battling", PLAYER_SQUARE))
table(
    "quality",
    {
        "あなたを攻撃している": _AT_YOU,
        "あなたかプレイヤースクエアにあるゼクスを攻撃している": either(_AT_YOU, _AT_YOUR_GUARD),
    },
)
rule("quality", "<one>を攻撃している", lambda card: both(ATTACKING, fx.Related("battling", card)))


@reads("quality", "<plain-amount>[の値]<beyond>[の]<gauge>(の|を持つ)")
def _compared(amount: Amount, way: tuple[int | None, int | None], gauge: fx.Gauge) -> Selector:
    return fx.Measure(gauge, *beyond(amount, way))


# Nouns
table("kind", {"ゼクス": ZX, "カード": ANY, "イベント": fx.OfKind("event"), "トークン": fx.OfKind("token")})
table("kind", {"ゼクスエクストラ": fx.OfKind("extra"), "プレイヤー": fx.OfKind("player")})
rule("kind", "<tribe>", lambda tribe: fx.Tagged(fold(tribe)))
rule("kind", "<name>[トークン]", fx.Named)
rule("kinds", "<kind>")
rule("kinds", "<kind>(か|、)<kinds>", either)

table(
    "one",
    {
        "このカード": THIS,
        "(そのゼクス|そのカード|それらのゼクス|それらのカード|選んだゼクス|選んだカード|選ばれたカード)": IT,
    },
)
table(
    "one",
    {"このカードのフォース": FORCE, "このカードを攻撃したゼクス": both(ATTACKING, ENEMY), "攻撃したゼクス": ATTACKING},
)
table("one", {"このカードが攻撃(してダメージを与えた|した)ゼクス": ATTACKED, "攻撃されたゼクス": ATTACKED})
phrases(
    "did",
    "[この(能力|効果)で](破壊した|破壊された|除外した|置いた|置かれた|戻した|登場した|登場させた|公開した|スリープした)",
)
phrases("did", "[<side>]<pile>に(置いた|戻した)")
rule("one", "<did>(ゼクス|カード|フォース)", lambda _: DONE)


def narrowed(*parts: Selector | None) -> Selector | None:
    """None if they name two places, as one of those belongs to something else."""
    placed = [each for each in parts if each and fx.places_of(each)]
    return None if len(placed) > 1 else fx.ranked(both(*parts))


rule("described", "<quality>*<kinds>", lambda qualities, kind: narrowed(*qualities, kind))
# A pile stands for the cards in it.
rule("described", "<quality>*<pile>", lambda qualities, pile: narrowed(*qualities, pile))
rule("described", "<place>にある<one>", lambda place, card: both(card, place))
rule("described", "<quality>*このカードのフォース", lambda qualities: both(*qualities, FORCE))
rule("cards", "<one>")
rule("cards", "<described>")


@reads("cards", "<cards-before>(か|と)<described>")
def _two_kinds(first: Selector, second: Selector) -> Selector:
    """The place and the side that open the phrase are those of both."""
    shared = (each for each in fx.terms(first) if isinstance(each, fx.Side) or fx.places_of(each))
    return either(first, second if fx.places_of(second) or fx.is_particular(first) else both(*shared, second))


rule("cards-before", "<one>")
rule("cards-before", "<described>")

# Picks
rule("how-many", "<number>枚", lambda n: (n, n))
rule("how-many", "<number>枚まで", lambda n: (0, n))
rule("how-many", "<number>枚以上", lambda n: (n, None))
table("how-many", {"好きな枚数": (0, None)})
rule("how-many", "<amount>と同じ枚数[まで]", lambda amount: (0, amount))


def picked(cards: Selector, count: tuple[Amount, Amount | None]) -> Choice:
    """What a player picks from a hand or a deck is their own unless it says not."""
    private = not {"hand", "deck"}.isdisjoint(fx.places_of(cards)) and not any(fx.find(fx.Side, cards))
    return Choice("", both(cards, OWN) if private else cards, *count)


rule("choice", "<cards>(を|から)[、]<how-many>", picked)
rule("choice", "<cards><how-many>を", picked)
rule("choice", "その中から<how-many>", lambda count: picked(AMONG_THEM, count))
rule("choice", "<choice-before>ランダムに", lambda choice: replace(choice, how="random"))
rule("choice-before", "<cards>(を|から)<how-many>", picked)
rule("choice", "<cards>をランダムに<how-many>", lambda cards, count: replace(picked(cards, count), how="random"))
rule(
    "choice",
    "<cards>から[、]コストの合計が<number>以下になるように<how-many>",
    lambda cards, _, count: picked(cards, count),
)
rule("choice", "<top>")


@reads("choice", "<cards-before>と<described>をそれぞれ<how-many>[ずつ]")
def _one_of_each(first: Selector, second: Selector, count: tuple[Amount, Amount | None]) -> Selector:
    kinds = _two_kinds(first, second)
    return fx.AnyOf(tuple(picked(each, count) for each in getattr(kinds, "parts", (kinds,))))


@reads("top", "[<side>]デッキの(1番上[のカード]を|上から<how-many>[のカード|カード][を])")
def _from_the_top(side: Selector | None, count: tuple[Amount, Amount | None] | None) -> Choice:
    return replace(picked(both(side, In("deck")), count or (1, 1)), how="top")


# What a verb acts on, with its particle.
rule("object", "<choice>")
rule("object", "<cards>を[すべて]")
