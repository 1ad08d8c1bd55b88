"""What must be so: あなたのリソースに赤のカードが6枚以上ある場合. A `fact` is without its 場合 or ならば."""

from ledger.cardtext.zx_ja.cards import Limits, beyond, narrowed
from ledger.cardtext.zx_ja.japanese import DONE, IT, THAT_MANY, phrases, reads, rule, table
from ledger.events import effects as fx
from ledger.events.effects import THIS, Between, Condition, Count, Exists, NotSo, Question, Selector, both

OWN_TURN, ENEMY_TURN = fx.TurnOf("you"), fx.TurnOf("opponent")

phrases("is", "(の|である|であり|で|だった|であった)")
phrases("exists", "(ある|あり|あった)")
rule("so-many", "<number>枚以上[<exists>|の|で]", lambda n, _: (n, None))
rule("so-many", "<number>枚以下[しかない|しかなく|<exists>|の|で]", lambda n, _: (None, n))
rule("so-many", "[ちょうど]<number>枚(しかない|<exists>|の|で)", lambda n, _: (n, n))
rule("so-many", "<exists>", lambda _: (1, None))
table("so-many", {"[1枚も](ない|なく)": (None, 0)})


def _there_are(cards: Selector | None, limits: Limits) -> Condition | None:
    if cards is None:
        return None
    if limits in ((1, None), (None, 0)):
        return Exists(cards) if limits[0] else NotSo(Exists(cards))
    return Between(Count(cards), *limits)


def _both_are_there(place: Selector, *kinds: Selector) -> Condition | None:
    return fx.every(*(Exists(both(place, each)) for each in kinds))


table("whose-life", {"あなたのライフ": fx.Life("you"), "相手のライフ": fx.Life("opponent")})
rule("fact", "<whose-life>が<limits>[<is>]", lambda life, limits, _: Between(life, *limits))
rule("fact", "<whose-life>が<number>枚<beyond>[<is>|ある]", lambda life, n, way, _: Between(life, *beyond(n, way)))
rule(
    "fact",
    "<places>に[、]<described>と<described>が[それぞれ][1枚以上]<exists>",
    lambda place, a, b, _: _both_are_there(place, a, b),
)
rule(
    "fact", "<places>に[、]<cards>が<so-many>", lambda place, cards, limits: _there_are(narrowed(place, cards), limits)
)
rule("fact", "<places>に<colours>が<so-many>", lambda place, colour, limits: _there_are(both(place, colour), limits))
rule("fact", "<places>に<so-many>", _there_are)
rule("fact", "<one>が<places>にある", lambda card, place: Exists(both(card, place)))
rule("fact", "<one>が<places>にない", lambda card, place: NotSo(Exists(both(card, place))))
rule("fact", "<cards>が<so-many>", _there_are)
rule("fact", "<places>に<described>しか(ない|なく)", lambda place, cards: NotSo(Exists(both(place, fx.Not(cards)))))
rule(
    "fact",
    "<places>に[、]<cards>が<number>種類以上<exists>",
    lambda place, cards, n, _: Between(Count(both(place, cards), "name"), n),
)
rule("fact", "<places>に<number>種族以上<exists>", lambda place, n, _: Between(Count(place, "tribe"), n))
rule(
    "fact",
    "あなたか相手の<pile>が<so-many>",
    lambda pile, n: fx.Some(tuple(Between(Count(both(pile, side)), *n) for side in (fx.OWN, fx.ENEMY))),
)
rule("fact", "<one>が<described>[<is>]", lambda card, kind, _: Exists(both(card, kind)))
rule("fact", "<one>が<described>(でない|ではない)", lambda card, kind: Exists(both(card, fx.Not(kind))))
rule(
    "fact",
    "<one>が<gauge><limits>[<is>]",
    lambda card, gauge, limits, _: Exists(both(card, fx.Measure(gauge, *limits))),
)
rule("fact", "<one>が<quality>", lambda card, quality: Exists(both(card, quality)))
rule("fact", "<amount>が<limits>[<is>]", lambda amount, limits, _: Between(amount, *limits))
rule("fact", "<amount>が<amount><beyond>[<is>]", lambda one, other, way, _: Between(one, *beyond(other, way)))
rule("fact", "<did><cards>が<so-many>", lambda _, cards, limits: _there_are(both(DONE, cards), limits))
# The cards that are counted are those of the condition before.
rule("fact", "<number>(枚|種類|種族)以上[<exists>|の]", lambda n, _: Between(THAT_MANY, n))
rule("fact", "<number>以上の", lambda n: Between(THAT_MANY, n))

table("fact", {"あなたのターン[の間|中][の]": OWN_TURN, "相手のターン[の間|中][の]": ENEMY_TURN})
table("fact", {"このカードのバトル中[の]": Exists(both(THIS, fx.Status("battling")))})
rule("fact", "あなたのプレイヤーが<name>[<is>]", lambda name, _: fx.PlayerIs(name))
rule("fact", "あなたのプレイヤーが<name>か<name>[<is>]", lambda a, b, _: fx.Some((fx.PlayerIs(a), fx.PlayerIs(b))))
table("fact", {"このカードがプレイされて登場していた": Exists(both(THIS, fx.SummonedBy("played")))})
rule("fact", "このカードが<pile>から登場していた", lambda pile: Exists(both(THIS, fx.CameFrom(pile.place))))


@reads("fact", "このターン[の間]に[、]<event>")
@reads("fact", "<event-before>")
def _earlier(triggers: tuple[fx.Trigger, ...]) -> Condition:
    return fx.Some(tuple(map(fx.Earlier, triggers))) if len(triggers) > 1 else fx.Earlier(triggers[0])


def _either_way(pattern: str, ending: dict[str, bool], question: str) -> None:
    for words, holds in ending.items():
        table("fact", {pattern + words: Question(question) if holds else NotSo(Question(question))})


# No line of a log shows these, so the judge is asked.
_HAS, _IS = {"がある": True, "がない": False}, {"ている": True, "ていない": False}
_either_way("スクエアにあなたのブレイクしているゼクス", _HAS, "a Z/X of its player is Broken (ブレイク)")
_either_way("スクエアにあなたの≪ユニゾン≫しているゼクス", _HAS, "a Z/X of its player is in Unison (ユニゾン)")
_either_way("このカードがブレイクし", _IS, "it is Broken (ブレイク)")
_either_way("このカードが≪ユニゾン≫し", _IS, "it is in Unison (ユニゾン)")
_either_way("このカードが≪シールド≫を持っ", _IS, "it has a Shield (シールド)")
rule(
    "fact",
    "あなたが<icon>を<number>(個|つ)以上持っている",
    lambda icon, n: Question(f"its player has {n} or more {icon}"),
)
rule(
    "fact", "スクエアにあなたの<name>リンクがある", lambda name: Question(f"its player has the Link {name} on a square")
)
table(
    "fact",
    {
        "このカードがイグニッションで登場していたか[、]ライフからプレイされて登場していた": Question(
            "it came by Ignition or from Life"
        )
    },
)
table("fact", {"そのゼクスがこのカード": Exists(both(IT, THIS))})

rule("facts", "<fact>")
rule("facts", "<fact>、[かつ]<facts>", fx.every)
rule("facts", "<fact>か[、]<facts>", lambda *parts: fx.Some(parts))
rule("condition", "<facts>(場合|ならば|なら|間|時)")
table("condition", {"あなたのターンの間": OWN_TURN, "相手のターンの間": ENEMY_TURN})
table("condition", {"このカードのバトル中": Exists(both(THIS, fx.Status("battling")))})
