"""How much: このカードのパワー, あなたのトラッシュにあるカード2枚につき."""

from ledger.cardtext.zx_ja.japanese import DONE, rule, table
from ledger.events import effects as fx
from ledger.events.effects import Amount, Count, Scaled, Total

rule("plain-amount", "<one>の<gauge>[の合計]", lambda cards, gauge: Total(gauge, cards))
rule("plain-amount", "<one>の元々の<gauge>", lambda cards, gauge: Total(gauge, cards, original=True))
rule("plain-amount", "<one>が受けているダメージ", lambda cards: Total("damage", cards))
table("plain-amount", {"あなたのライフ": fx.Life("you"), "相手のライフ": fx.Life("opponent")})
rule("plain-amount", "<did>枚数", lambda _: Count(DONE))
rule("plain-amount", "<places>の枚数", Count)
rule("plain-amount", "<places>にある<cards>の枚数", lambda place, cards: Count(fx.both(place, cards)))
# These begin with any description of cards, so they cannot open one.
rule("amount", "<plain-amount>")
rule("amount", "<described>の<gauge>の合計", lambda cards, gauge: Total(gauge, cards))
rule("amount", "<cards>の枚数", Count)


def _per(amount: Amount, per: int) -> Amount | None:
    return None if per == 0 else amount if per == 1 else Scaled(amount, per=per)


table("for-each", {"あなたのライフ1(点|枚)につき": fx.Life("you"), "相手のライフ1(点|枚)につき": fx.Life("opponent")})
rule("for-each", "<cards><number>枚につき", lambda cards, per: _per(Count(cards), per))
rule("for-each", "<cards><number>種類につき", lambda cards, per: _per(Count(cards, "name"), per))
rule("for-each", "<amount><number>につき", _per)


def times(each: Amount, count: Amount) -> Amount:
    if not isinstance(each, int):
        return fx.UnknownAmount("one amount for each of another")
    return Scaled(count.amount, each, count.per) if isinstance(count, Scaled) else Scaled(count, each)
