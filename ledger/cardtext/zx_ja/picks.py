"""How many cards are picked, and from which: ゼクスを2枚まで, デッキの上から3枚."""

from msgspec.structs import replace

from ledger.cardtext.zx_ja import cards as _  # noqa: F401 (it fills the grammar)
from ledger.cardtext.zx_ja.japanese import AMONG_THEM, THEIR_OWN, reads, rule, table
from ledger.events import effects as fx
from ledger.events.effects import Amount, Choice, In, Selector, both, either

HowMany = tuple[Amount, Amount | None]

rule("how-many", "[合計]<number>枚", lambda n: (n, n))
rule("how-many", "[合計]<number>枚まで", lambda n: (0, n))
rule("how-many", "<number>枚以上", lambda n: (n, None))
rule("how-many", "<number>[枚]~<number>枚", lambda least, most: (least, most))
rule("how-many", "<plain-amount>+<number>枚", lambda amount, more: (fx.Sum((amount, more)),) * 2)
table("how-many", {"好きな枚数": (0, None)})
rule("how-many", "<amount>と同じ枚数[、]", lambda amount: (amount, amount))
rule("how-many", "<amount>と同じ枚数まで", lambda amount: (0, amount))


def picked(cards: Selector, count: HowMany) -> Choice:
    """What a player picks from a hand or a deck is their own unless it says not."""
    private = not {"hand", "deck"}.isdisjoint(fx.places_of(cards)) and not any(fx.find(fx.Side, cards))
    return Choice("", both(cards, THEIR_OWN) if private else cards, *count)


def _of_each(kinds: tuple[Selector, ...], count: HowMany) -> Selector:
    return either(*(picked(each, count) for each in kinds))


def _from_each_place(cards: Selector, count: HowMany) -> Selector | None:
    """As in 手札とチャージにあるカードをそれぞれ1枚."""
    places = next((each for each in fx.terms(cards) if isinstance(each, fx.AnyOf) and fx.places_of(each)), None)
    rest = [each for each in fx.terms(cards) if each != places]
    return _of_each(tuple(both(place, *rest) for place in places.parts), count) if places else None


rule("pick", "<some>(を|から|の中から)[、]<how-many>", picked)
rule("pick", "<places>(から|の中から)[、]<some>を<how-many>", lambda place, cards, n: picked(both(place, cards), n))
rule(
    "pick",
    "<quality>*同じカード名の<kinds>を<how-many>",
    lambda words, kind, n: replace(picked(both(*words, kind), n), same="name"),
)
rule("choice", "<pick>")
rule("choice", "<some><how-many>を", picked)
rule("choice", "(その|[公開した]残り[のカード]の)中から<how-many>", lambda count: picked(AMONG_THEM, count))
rule("choice", "<pick>ランダムに", lambda choice: replace(choice, how="random"))
rule("choice", "<some>をランダムに<how-many>", lambda cards, count: replace(picked(cards, count), how="random"))
rule(
    "choice",
    "あなたと相手の<top>",
    lambda top: either(*(fx.swapped(top, THEIR_OWN, side) for side in (fx.OWN, fx.ENEMY))),
)
rule("choice", "<top>")
rule("choice", "<one>と<pick>", either)
rule("choice", "<pick>と<one>を", either)
rule("choice", "<listed>をそれぞれ<how-many>[ずつ]", _of_each)
rule(
    "choice",
    "<places>にあるあなたと相手の[、]<described>をそれぞれ<how-many>[ずつ]",
    lambda place, cards, n: _of_each(tuple(both(place, side, cards) for side in (fx.OWN, fx.ENEMY)), n),
)
rule("choice", "<some>をそれぞれ<how-many>[ずつ]", _from_each_place)
rule("choice", "<cards>を合計<number>枚[<up-to>]", lambda cards, n, fewer: picked(cards, (0 if fewer else n, n)))
table("up-to", {"まで": True})


@reads(
    "limited-pick", "<some>(から|の中から|を)[、]<gauge>の合計が(<number>|<amount>)以下になるように[、]<how-many>選ぶ"
)
def _within_a_total(cards: Selector, gauge: fx.Gauge, most: Amount, count: HowMany) -> tuple[Choice, fx.Gauge, Amount]:
    return picked(both(cards, fx.Measure(gauge, None, most)), count), gauge, most


@reads("top", "[<side>]デッキの(1番上[のカード]を|上から[カードを]<how-many>[のカード|カード][を])")
def _from_the_top(side: Selector | None, count: HowMany | None) -> Choice | None:
    return None if side == fx.ANY else replace(picked(both(side, In("deck")), count or (1, 1)), how="top")


# What a verb acts on, with its particle.
rule("object", "<choice>")
rule("object", "<cards>を[すべて]")
