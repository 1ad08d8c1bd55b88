"""Which cards a phrase means, such as ノーマルスクエアにある相手のコスト3以下のゼクス."""

from itertools import combinations, pairwise

from ledger.cardtext.zx_ja.japanese import AMONG_THEM, CHOSEN, THAT_CARD, THAT_ZX, THEIR_OWN, done, reads, rule, table
from ledger.events import effects as fx
from ledger.events.effects import ANY, ENEMY, FACE_UP, ON_FIELD, OWN, THIS, Amount, In, Selector, both, either
from ledger.names import fold

Limits = tuple[Amount | None, Amount | None]
ZX, FORCE = fx.OfKind("zx"), fx.Related("material-of", THIS)
ATTACKING, ATTACKED = fx.Status("attacking"), fx.Status("attacked")
PLAYER_SQUARE = In("player-square")
SQUARES = ("field", "normal-square", "player-square", "marked-square")

rule("limits", "<number>以下", lambda n: (None, n))
rule("limits", "<number>以上", lambda n: (n, None))
rule("limits", "[ちょうど]<number>", lambda n: (n, n))
rule("limits", "<number>以上<number>以下", lambda least, most: (least, most))
table("beyond", {"以下": (None, 0), "以上": (0, None), "(と同じ|に等しい)": (0, 0), "(より小さい|未満)": (None, -1)})
rule("limits", "<number>~<number>", lambda least, most: (least, most))
table("beyond", {"より[も](大きい|多い|高い)": (1, None), "より[も](少ない|低い)": (None, -1)})
table("gauge", {"コスト": "cost", "パワー": "power"})


def beyond(amount: Amount, way: tuple[int | None, int | None]) -> Limits:
    least, most = (None if each is None else fx.Sum((amount, each)) if each else amount for each in way)
    return least, most


def _between(gauge: fx.Gauge, limits: Limits) -> Selector:
    return fx.Measure(gauge, *limits)


# Places
table("side", {"あなたの": OWN, "相手の": ENEMY, "(すべてのプレイヤー|あなたと相手|持ち主)の": ANY})
EITHER_SIDE = either(OWN, ENEMY)
table("side", {"あなたか相手の": EITHER_SIDE})
table("side", {"自分の": THEIR_OWN})
table("pile", {"手札": In("hand"), "デッキ": In("deck"), "トラッシュ": In("trash"), "チャージ": In("charge")})
table("pile", {"リソース": In("resource"), "デュナミス": In("dynamis"), "リムーブ[ゾーン]": In("removed")})
table("pile", {"ライフ": In("life")})
table("place", {"(その|[公開した]残り[のカード]の)中": AMONG_THEM})
table("square", {"スクエア": ON_FIELD, "ノーマルスクエア": In("normal-square"), "プレイヤースクエア": PLAYER_SQUARE})
table("square", {"(◎|△|○)のスクエア": In("marked-square")})
rule("landmark", "<one>")
rule("landmark", "[<side>]<name>", lambda side, name: both(side, fx.Named(name)))
rule("beside", "<landmark>[がある[ノーマル]スクエア]の隣の", lambda card: fx.Related("adjacent-to", card))
rule("square", "<beside>スクエア")
rule("square", "<beside>ノーマルスクエア", lambda beside: both(beside, In("normal-square")))
rule("place", "[<side>](<pile>|<square>)", lambda side, place: narrowed(side, place))
rule("places", "<place>")
rule(
    "places",
    "[<side>](<pile>|<square>)(か|と|、)<more-places>",
    lambda side, first, more: _two_places(side, first, more),
)
rule("more-places", "<place>")
rule("more-places", "<place>(か|と|、)<more-places>", either)


def _two_places(side: Selector | None, first: Selector, more: Selector) -> Selector:
    own_side = any(fx.find(fx.Side, more))
    return either(both(side, first), more) if own_side else both(side, either(first, more))


# The words before a noun
_COLOURS = tuple(map(fx.Tagged, "赤青白黒緑"))
table("colour", {each.tag: each for each in _COLOURS} | {"無色": fx.Tagged("無")})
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
rule("quality", "<gauge>[が]<limits>の", _between)
rule(
    "quality",
    "<gauge><limits>か<gauge><limits>の",
    lambda a, one, b, other: either(_between(a, one), _between(b, other)),
)
rule("quality", "<gauge><number>か<number>の", lambda gauge, *two: either(*(fx.Measure(gauge, n, n) for n in two)))
rule(
    "quality",
    "元々の<gauge>[が]<limits>の",
    lambda gauge, limits: fx.Measure(gauge, limits[0], limits[1], original=True),
)
rule("quality", "カード名に<names>を含む")
rule("quality", "カード名に<names>を含まない", fx.Not)
rule("quality", "種族に<part-of-a-tribe>を含む")
rule("quality", "<icon>を持つ", lambda icon: fx.Tagged(fold(icon)))
rule("quality", "<icon>を持たない", lambda icon: fx.Not(fx.Tagged(fold(icon))))
rule("quality", "<tribe>を持つ", lambda tribe: fx.Tagged(fold(tribe)))
rule("quality", "<tribe>を持たない", lambda tribe: fx.Not(fx.Tagged(fold(tribe))))
rule("quality", "(<one>|<kinds>)以外の", fx.Not)
rule("quality", "<kind>と<kind>以外の", lambda *two: fx.Not(either(*two)))
rule("quality", "(最も<gauge>(が|の)|<gauge>が(1番|最も))(高い|大きい)", lambda gauge: fx.Extreme(ANY, gauge))
rule(
    "quality",
    "(最も<gauge>(が|の)|<gauge>が(1番|最も))(低い|小さい)",
    lambda gauge: fx.Extreme(ANY, gauge, lowest=True),
)
rule("quality", "<one>(と|に)隣接(している|する)", lambda card: fx.Related("adjacent-to", card))
rule(
    "quality",
    "<one>と同じ<gauge>(の|を持つ)",
    lambda card, gauge: _between(gauge, beyond(fx.Total(gauge, card), (0, 0))),
)
rule("quality", "<one>と同じ色(の|を持つ)", lambda card: fx.Shares("attribute", card))
rule("quality", "<one>と同じ種族(の|を持つ)", lambda card: fx.Shares("tribe", card))
rule(
    "quality",
    "<one>より[も]<gauge>が低い",
    lambda card, gauge: fx.Measure(gauge, *beyond(fx.Total(gauge, card), (None, -1))),
)
rule(
    "quality",
    "<landmark>をフォースに持つ",
    lambda force: fx.Related("host-of", force if fx.is_particular(force) else both(force, In("material"))),
)
rule("quality", "<pile>から登場した", lambda pile: fx.CameFrom(pile.place))
rule(
    "quality",
    "<colour>だけの",
    lambda colour: both(colour, fx.Not(either(*(each for each in _COLOURS if each != colour)))),
)
table(
    "quality",
    {"カードの能力で登場した": fx.Related("summoned-by", ANY), "フォースを持たない": fx.Measure("materials", None, 0)},
)
table(
    "quality",
    {
        "トークンの": fx.OfKind("token"),
        "トークンでない": fx.Not(fx.OfKind("token")),
        "ゼクスエクストラの": fx.OfKind("extra"),
    },
)
table("quality", {"色を2種類以上持つ": either(*(both(*two) for two in combinations(_COLOURS, 2)))})
table("quality", {"コストが奇数の": either(*(fx.Measure("cost", n, n) for n in range(1, 20, 2)))})
table("quality", {"コストが偶数の": either(*(fx.Measure("cost", n, n) for n in range(0, 20, 2)))})
_PRINTED = fx.Total("power", fx.Subject(), original=True)
table("quality", {"パワーが元々の数値より[も](低い|減っている)": fx.Measure("power", *beyond(_PRINTED, (None, -1)))})
table("quality", {"パワーが元々の数値より[も](高い|増えている)": fx.Measure("power", *beyond(_PRINTED, (1, None)))})
# A card's facts do not tell these, but the rest of the phrase still says which cards could be meant.
table(
    "quality",
    {"能力を持たない": fx.UnknownCards("with no abilities"), "2種族以上持つ": fx.UnknownCards("with two tribes")},
)
table(
    "quality",
    {
        "(自軍|敵軍)エリアの": fx.UnknownCards("in that Area"),
        "シフトして(いる|いない)": fx.UnknownCards("Shifted or not"),
    },
)
rule("quality", "<quotes>を持(つ|たない)", lambda _: fx.UnknownCards("with a certain ability"))
rule("quality", "それ以外の<places>にある", lambda place: both(fx.Not(CHOSEN), place))
rule(
    "quality",
    "<one>の<gauge><beyond>の、",
    lambda card, gauge, way: _between(gauge, beyond(fx.Total(gauge, card), way)),
)
rule(
    "quality",
    "<one>より[も]<gauge>が高い",
    lambda card, gauge: _between(gauge, beyond(fx.Total(gauge, card), (1, None))),
)
rule("quality", "<one>と異なる色(の|を持つ)", lambda card: fx.Not(fx.Shares("attribute", card)))
rule("quality", "<one>とバトル(している|中の)", lambda card: fx.Related("battling", card))
rule("quality", "<one>と同じカード名(の|を持つ)", lambda card: fx.Shares("name", card))
table("quality", {"(すべての|現在|、|いずれかの)": ANY, "このカードのフォースにある": FORCE})
table("quality", {"リブート[状態]の": fx.InPosition("reboot"), "スリープ[状態]の": fx.InPosition("sleep")})
table("quality", {"表向きの": FACE_UP, "裏向きの": fx.Not(FACE_UP), "ゲームから除外されている": In("removed")})
table(
    "quality",
    {"ダメージを受けている": fx.Measure("damage", 1), "ダメージを受けていない": fx.Measure("damage", None, 0)},
)
table(
    "quality", {"(バトル中の|バトルしている)": fx.Status("battling"), "バトル中でない": fx.Not(fx.Status("battling"))}
)
table("quality", {"攻撃している": ATTACKING, "攻撃されている": ATTACKED, "フォースを持つ": fx.Measure("materials", 1)})
table("quality", {"《同名》の": fx.Shares("name", THIS)})
table(
    "quality",
    {
        "エヴォルシードアイコンを持つ": fx.Tagged("エヴォルシード"),
        "イグニッションアイコンを持つ": fx.Tagged("イグニッション"),
    },
)
table("quality", {"このターン[の間]に登場した": fx.Status("new")})
table("quality", {"このターン[の間]にカードの能力で登場した": both(fx.Status("new"), fx.Related("summoned-by", ANY))})
ATTACKING_A_PLAYER = both(ATTACKING, fx.Not(fx.Related("battling", ANY)))
_AT_YOU = both(ATTACKING_A_PLAYER, ENEMY)
_AT_YOUR_GUARD = both(ATTACKING, ENEMY, fx.Related("battling", PLAYER_SQUARE))
table(
    "quality",
    {
        "あなたを攻撃している": _AT_YOU,
        "あなたかプレイヤースクエアにあるゼクスを攻撃している": either(_AT_YOU, _AT_YOUR_GUARD),
    },
)
rule(
    "quality",
    "[<side>]プレイヤースクエアにあるゼクスを攻撃している",
    lambda side: both(ATTACKING, fx.Related("battling", both(side, PLAYER_SQUARE))),
)
rule("quality", "<one>を攻撃している", lambda card: both(ATTACKING, fx.Related("battling", card)))


@reads("quality", "<plain-amount>[の値]<beyond>[の]<gauge>(の|を持つ)")
def _compared(amount: Amount, way: tuple[int | None, int | None], gauge: fx.Gauge) -> Selector:
    return fx.Measure(gauge, *beyond(amount, way))


# Nouns
table("kind", {"ゼクス": ZX, "カード": ANY, "イベント": fx.OfKind("event"), "トークン": fx.OfKind("token")})
table("kind", {"(ゼクスエクストラ|エクストラカード)": fx.OfKind("extra"), "《同名》": fx.Shares("name", THIS)})
rule("kind", "<tribe>", lambda tribe: fx.Tagged(fold(tribe)))
rule("kind", "<name>", fx.Named)
rule("kinds", "<kind>")
rule("kinds", "<kind>(か|、)<kinds>", either)

table(
    "one",
    {
        "このカード": THIS,
        "(その|それらの)ゼクス": THAT_ZX,
        "(その|それらの)カード": THAT_CARD,
        "(選んだ|選ばれた)(ゼクス|カード)": CHOSEN,
    },
)
table(
    "one",
    {"このカードのフォース": FORCE, "このカードを攻撃したゼクス": both(ATTACKING, ENEMY), "攻撃したゼクス": ATTACKING},
)
table("one", {"このカードが攻撃(してダメージを与えた|した)ゼクス": ATTACKED, "攻撃されたゼクス": ATTACKED})
table("deed", {"破壊(した|された)": "destroy", "[ゲームから]除外(した|された)": "put removed", "公開した": "reveal"})
table("deed", {"(置いた|置かれた|戻した|加えた)": "put", "登場(した|させた)": "summon", "スリープした": "sleep"})
table("deed", {"リブートした": "reboot", "表向きにした": "face-up", "フォースに(した|置いた)": "put material"})
rule("deed", "[<side>]<pile>に(置いた|置かれた|戻した|加えた)", lambda _, pile: f"put {pile.place}")
rule("did", "<deed>", done)
rule("did", "この(能力|効果)で<deed>", lambda deed: done(f"all {deed}"))
rule("one", "<did>(カード|フォース)")
rule("one", "<did>ゼクス", lambda cards: both(cards, ZX) if "put" in cards.name else cards)
rule("one", "<did><tribe>", lambda cards, tribe: both(cards, fx.Tagged(fold(tribe))))
rule("quality", "<did>カードの中にある")


def narrowed(*parts: Selector | None) -> Selector | None:
    """None if a place or a side belongs to something else, as in あなたのリソースの枚数以下のコストの."""
    given = [each for each in parts if each]
    if sum(bool(fx.places_of(each)) for each in given) > 1:
        return None
    for one, after in pairwise(given):
        if isinstance(one, fx.Side) and any(map(_wants_a_side, fx.terms(after)[:1])):
            return None
    return fx.ranked(both(*given))


def _wants_a_side(words: Selector) -> bool:
    about = (*fx.find(fx.Count, words), *fx.find(fx.Named, words)) if isinstance(words, fx.Measure | fx.Related) else ()
    return bool(about) and not any(fx.find(fx.Side | fx.Ref, words))


rule("described", "<quality>*<kinds>", lambda qualities, kind: narrowed(*qualities, kind))
# A pile stands for the cards in it.
rule("described", "<quality>*<pile>", lambda qualities, pile: narrowed(*qualities, pile))
rule("described", "<place>にある<one>", lambda place, card: both(card, place))
rule("described", "<quality>*このカードのフォース", lambda qualities: both(*qualities, FORCE))
rule("described", "<quality>*<kinds>の中で<quality><kinds>", lambda words, *more: narrowed(*words, *more))
rule(
    "described",
    "<quality><quality>*このカード",
    lambda *words: None if fx.Not(THIS) in words else both(THIS, words[0], *words[1]),
)
rule("described", "このカードの<quality>*フォース", lambda qualities: both(*qualities, FORCE))
rule("noun", "<one>")
rule("noun", "<described>")


def alongside(first: Selector, other: Selector) -> Selector:
    """The place and the side that open a list are those of all in it. A bare tribe or name shares the rest too."""
    if fx.is_particular(first) or fx.is_particular(other) or fx.places_of(other):
        return other
    if isinstance(other, fx.Tagged | fx.Named) and type(other) is type(last := (ANY, *fx.terms(first))[-1]):
        return both(*(each for each in fx.terms(first) if each != last), other)
    sided = any(isinstance(each, fx.Side) for each in fx.terms(other))
    shared = (each for each in fx.terms(first) if fx.places_of(each) or (isinstance(each, fx.Side) and not sided))
    return both(*shared, other)


def _in_a_list(first: Selector, more: tuple[Selector, ...]) -> tuple[Selector, ...]:
    return (first, *(alongside(first, each) for each in more))


# `some` is A or B, and `listed` is A and B, each by itself. `cards` is all that fit either.
rule("some", "<noun>")
rule("some", "<noun>か[、]<some>", lambda first, more: either(*_in_a_list(first, _options(more))))
rule("listed", "<some>と<rest-of-a-list>", _in_a_list)
rule("rest-of-a-list", "<some>", lambda cards: (cards,))
rule("rest-of-a-list", "<listed>")
rule(
    "listed",
    "<quality>*<all-colours>[の<kinds>]",
    lambda words, colours, kind: tuple(both(*words, each, kind) for each in colours),
)
rule("all-colours", "<colour>と<colour>", lambda *two: two)
rule("all-colours", "<colour>と<all-colours>", lambda first, more: (first, *more))
rule("cards", "<some>")
rule("cards", "<listed>", lambda kinds: either(*kinds))


def _options(cards: Selector) -> tuple[Selector, ...]:
    return cards.parts if isinstance(cards, fx.AnyOf) else (cards,)
