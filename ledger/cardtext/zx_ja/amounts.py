"""How much: このカードのパワー, あなたのトラッシュにあるカード2枚につき."""

from ledger.cardtext.zx_ja.japanese import rule, table
from ledger.events import effects as fx
from ledger.events.effects import Amount, Count, Scaled, Total

rule("plain-amount", "<one>の<gauge>[の合計]", lambda cards, gauge: Total(gauge, cards))
rule("plain-amount", "<one>の元々の<gauge>", lambda cards, gauge: Total(gauge, cards, original=True))
rule("plain-amount", "<one>が受けているダメージ", lambda cards: Total("damage", cards))
table("plain-amount", {"あなたのライフ": fx.Life("you"), "相手のライフ": fx.Life("opponent")})
rule("plain-amount", "<did>枚数", Count)
rule("plain-amount", "<places>の枚数", Count)
rule("plain-amount", "<places>にある<cards>の枚数", lambda place, cards: Count(fx.both(place, cards)))
rule("plain-amount", "<places>にある[カードの]色の種類[数]", lambda place: Count(place, "attribute"))
rule("plain-amount", "現在の<one>の<gauge>", lambda cards, gauge: Total(gauge, cards))
table("plain-amount", {"あなたと相手のライフの合計": fx.Sum((fx.Life("you"), fx.Life("opponent")))})
rule("plain-amount", "<places>の枚数+<number>", lambda place, more: fx.Sum((Count(place), more)))
# These begin with any description of cards, so they cannot open one.
rule("amount", "<plain-amount>")
rule("amount", "<described>の<gauge>の合計", lambda cards, gauge: Total(gauge, cards))
rule("amount", "<cards>の枚数", Count)
rule("amount", "<described>の<gauge>", lambda cards, gauge: Total(gauge, cards) if _is_one(cards) else None)
rule("amount", "<plain-amount>の半分", lambda amount: Scaled(amount, per=2))
rule(
    "amount",
    "<cards>の中で<gauge>が1番高いゼクスの<gauge>",
    lambda cards, a, b: Total(a, cards, highest=True) if a == b else None,
)
rule("product", "<amount>×<number>", lambda amount, each: times(each, amount))


def _is_one(cards: fx.Selector) -> bool:
    """A player has one Player Square."""
    return "player-square" in fx.places_of(cards) and any(fx.find(fx.Side, cards))


def _per(amount: Amount, per: int) -> Amount | None:
    return None if per == 0 else amount if per == 1 else Scaled(amount, per=per)


table("for-each", {"あなたのライフ1(点|枚)につき": fx.Life("you"), "相手のライフ1(点|枚)につき": fx.Life("opponent")})
rule("for-each", "<cards>[それぞれ]<number>枚につき", lambda cards, per: _per(Count(cards), per))
rule(
    "for-each",
    "<quality>*異なるカード名を持つ<kinds><number>種類につき",
    lambda words, kind, n: _per(Count(fx.both(*words, kind), "name"), n),
)
rule("for-each", "<cards><number>種類につき", lambda cards, per: _per(Count(cards, "name"), per))
rule("for-each", "<amount><number>につき", _per)
rule("for-each", "<places>にある[カードの]色<number>種類につき", lambda place, n: _per(Count(place, "attribute"), n))
rule("for-each", "<one>の色<number>種類につき", lambda cards, n: _per(Count(cards, "attribute"), n))
rule("for-each", "<one>が持つ種族<number>種類につき", lambda cards, n: _per(Count(cards, "tribe"), n))


def times(each: Amount, count: Amount) -> Amount:
    if not isinstance(each, int):
        return fx.UnknownAmount("one amount for each of another")
    return Scaled(count.amount, each, count.per) if isinstance(count, Scaled) else Scaled(count, each)
