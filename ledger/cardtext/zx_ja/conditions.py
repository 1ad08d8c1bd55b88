"""What must be so: あなたのリソースに赤のカードが6枚以上ある場合. A `fact` is without its 場合 or ならば."""

from ledger.cardtext.zx_ja.cards import EITHER_SIDE, Limits, beyond, narrowed
from ledger.cardtext.zx_ja.japanese import AMONG_THEM, THAT_MANY, THAT_ZX, done, phrases, reads, rule, table
from ledger.events import effects as fx
from ledger.events.effects import THIS, Between, Condition, Count, Exists, NotSo, Question, Selector, both

OWN_TURN, ENEMY_TURN = fx.TurnOf("you"), fx.TurnOf("opponent")

phrases("is", "(の|である|であり|で|だった|であった|しかない|しかなく)")
phrases("exists", "(ある|あり|あった)")
rule("so-many", "<number>枚以上[<exists>|の|で]", lambda n, _: (n, None))
rule("so-many", "<number>枚以下[しかない|しかなく|<exists>|の|で]", lambda n, _: (None, n))
rule("so-many", "ちょうど<number>枚[<exists>|の|で]", lambda n, _: (n, n))
rule("so-many", "<number>枚(しかない|<exists>|の|で)", lambda n, _: (n, n))
rule("so-many", "<number>[枚]~<number>枚[<exists>|の|で]", lambda least, most, _: (least, most))
rule("so-many", "<exists>", lambda _: (1, None))
table("so-many", {"[1枚も](ない|なく)": (None, 0)})


def _there_are(cards: Selector | None, limits: Limits) -> Condition | None:
    if cards is None:
        return None
    if EITHER_SIDE in fx.terms(cards):
        # Each player's are counted apart.
        each = (_there_are(fx.swapped(cards, EITHER_SIDE, side), limits) for side in (fx.OWN, fx.ENEMY))
        return fx.Some(tuple(filter(None, each)))
    if limits in ((1, None), (None, 0)):
        return Exists(cards) if limits[0] else NotSo(Exists(cards))
    return Between(Count(cards), *limits)


def _each_is_there(place: Selector | None, kinds: tuple[Selector, ...], limits: Limits) -> Condition | None:
    return fx.every(*(_there_are(both(place, each), limits) for each in kinds))


def is_one_other(cards: Selector) -> bool:
    """It is the other Z/X of a battle, or the one that has this card as a Force."""
    singled_out = (fx.Status("attacking"), fx.Status("attacked"), fx.Related("host-of", THIS))
    return THIS not in fx.terms(cards) and any(each in singled_out for each in fx.terms(cards))


table("whose-life", {"あなたのライフ": fx.Life("you"), "相手のライフ": fx.Life("opponent")})
rule("fact", "<whose-life>が<limits>[<is>]", lambda life, limits, _: Between(life, *limits))
rule("fact", "<whose-life>が<number>枚<beyond>[<is>|ある]", lambda life, n, way, _: Between(life, *beyond(n, way)))
rule("fact", "[<places>に[、]]<listed>が[それぞれ]<so-many>[ずつある]", _each_is_there)
rule("fact", "<places>に[、]<some>が<so-many>", lambda place, cards, limits: _there_are(narrowed(place, cards), limits))
rule(
    "fact",
    "[<places>に[、]]<cards>が合計<so-many>",
    lambda place, cards, limits: _there_are(both(place, cards), limits),
)
rule("fact", "<places>に<cards>以外がない", lambda place, cards: NotSo(Exists(both(place, fx.Not(cards)))))
rule("fact", "<one>の中に<some>が<so-many>", lambda among, cards, limits: _there_are(both(among, cards), limits))
rule("fact", "<described>の中に<number>種族以上<exists>", lambda cards, n, _: Between(Count(cards, "tribe"), n))
rule(
    "fact",
    "<places>に[カードの]色[の種類]が<number>種類以上<exists>",
    lambda place, n, _: Between(Count(place, "attribute"), n),
)
rule("fact", "<some>がバトル中[の]", lambda cards: Exists(both(cards, fx.Status("battling"))))
rule("fact", "<some>が表向き[の]", lambda cards: Exists(both(cards, fx.FACE_UP)))
rule("fact", "<one>が(<turned>)[の]", lambda card, position: Exists(both(card, fx.InPosition(position))))
table("turned", {"スリープ[状態]": "sleep", "リブート[状態]": "reboot"})
rule("fact", "このカードが<some>のフォース[の]", lambda host: Exists(both(host, fx.Related("host-of", THIS))))
rule("fact", "<one>がすべて<described>[<is>]", lambda cards, kind, _: NotSo(Exists(both(cards, fx.Not(kind)))))
rule(
    "fact",
    "あなたのライフが相手<beyond>[<is>]",
    lambda way, _: Between(fx.Life("you"), *beyond(fx.Life("opponent"), way)),
)
rule(
    "fact",
    "あなたか相手のライフが<limits>[<is>]",
    lambda n, _: fx.Some(tuple(Between(fx.Life(each), *n) for each in ("you", "opponent"))),
)
rule(
    "fact",
    "この(能力|効果)で<some>を<how-often><deed>",
    lambda cards, n, deed: Between(Count(both(done(f"all {deed}"), cards)), n),
)
rule("fact", "この(能力|効果)で<some>を<deed>", lambda cards, deed: Exists(both(done(f"all {deed}"), cards)))
rule("fact", "<some>を<deed>", lambda cards, deed: Exists(both(done(deed), cards)))
rule("how-often", "<number>枚以上")
rule("fact", "<places>に<colours>が<so-many>", lambda place, colour, limits: _there_are(both(place, colour), limits))
rule("fact", "<places>に<so-many>", _there_are)
rule("fact", "<one>が<places>にある", lambda card, place: Exists(both(card, place)))
rule("fact", "<one>が<places>にない", lambda card, place: NotSo(Exists(both(card, place))))
rule("fact", "<some>が<so-many>", _there_are)
rule("fact", "<places>に<cards>しか(ない|なく)", lambda place, cards: NotSo(Exists(both(place, fx.Not(cards)))))
rule(
    "fact",
    "<places>に[、]<cards>が<number>種類以上<exists>",
    lambda place, cards, n, _: Between(Count(both(place, cards), "name"), n),
)
rule(
    "fact",
    "<places>に異なるカード名を持つ<kinds>が<number>種類以上<exists>",
    lambda place, kind, n, _: Between(Count(both(place, kind), "name"), n),
)
rule("fact", "<places>に<number>種族以上<exists>", lambda place, n, _: Between(Count(place, "tribe"), n))
rule("fact", "<one>が<some>[<is>]", lambda card, kind, _: Exists(both(card, kind)))
rule("fact", "<one>が<described>(でない|ではない)", lambda card, kind: Exists(both(card, fx.Not(kind))))
rule(
    "fact",
    "<one>が<gauge><limits>[<is>]",
    lambda card, gauge, limits, _: Exists(both(card, fx.Measure(gauge, *limits))),
)
rule("fact", "<one>が<quality>", lambda card, quality: Exists(both(card, quality)))
rule("fact", "<amount>が<limits>[<is>]", lambda amount, limits, _: Between(amount, *limits))
rule("fact", "<amount>が<amount><beyond>[<is>]", lambda one, other, way, _: Between(one, *beyond(other, way)))
rule("fact", "<did><some>が<so-many>", lambda did, cards, limits: _there_are(both(did, cards), limits))
# The cards that are counted are those of the condition before.
rule("fact", "<number>(枚|種類|種族)以上[<exists>|の]", lambda n, _: Between(THAT_MANY, n))
rule("fact", "<limits>[枚](の|ある)", lambda limits: Between(THAT_MANY, *limits))

table("fact", {"あなたのターン[の間|中][の]": OWN_TURN, "相手のターン[の間|中][の]": ENEMY_TURN})
table("fact", {"このカードのバトル中[の]": Exists(both(THIS, fx.Status("battling")))})
rule("fact", "あなたのプレイヤーが<name>[<is>]", lambda name, _: fx.PlayerIs(name))
rule("fact", "あなたのプレイヤーが<name>か<name>[<is>]", lambda a, b, _: fx.Some((fx.PlayerIs(a), fx.PlayerIs(b))))
table("fact", {"このカードがプレイされて登場していた": Exists(both(THIS, fx.SummonedBy("played")))})
rule("fact", "<one>が<pile>から登場していた", lambda card, pile: Exists(both(card, fx.CameFrom(pile.place))))


@reads("fact", "このターン[の間]に[、]<events>")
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
_FROM_ELSEWHERE = Exists(both(THIS, fx.either(*map(fx.CameFrom, ("hand", "trash", "resource", "dynamis")))))
for _words, _how in (("", "by Ignition"), ("か[、]ライフからプレイされて登場していた", "by Ignition or from Life")):
    table(
        "fact",
        {
            f"このカードがイグニッションで登場していた{_words}": fx.every(
                NotSo(_FROM_ELSEWHERE), Question(f"it came {_how} (イグニッション)")
            )
        },
    )
table("fact", {"あなたが後攻プレイヤー[の]": Question("its player went second (後攻)")})
table("fact", {"あなたが先攻プレイヤー[の]": NotSo(Question("its player went second (後攻)"))})
rule("fact", "あなたの<icon>が<number>(個|つ)以上ある", lambda icon, n: Question(f"its player has {n} or more {icon}"))
rule(
    "fact",
    "[この能力のプレイがこのターンで]<number>回目の",
    lambda n: Question(f"this is use {n} of the ability in this turn"),
)
_either_way("このカードと同じスクエアにリンク", _HAS, "a Link (リンク) is on its square")
_either_way("スクエアにあなたのシフト", _HAS, "its player has a Shift (シフト) on a square")
rule(
    "fact",
    "スクエアにあなたのリンクが<number>枚以上ある",
    lambda n: Question(f"its player has {n} or more Links (リンク) on squares"),
)
table("fact", {"そのゼクスがこのカード": Exists(both(THAT_ZX, THIS))})

rule("facts", "<fact>")


@reads("facts", "<fact>、[かつ]<facts>")
def _and(first: Condition, more: Condition) -> Condition | None:
    """その中に is among the cards that the first has counted."""
    counted = next(fx.find(Count | Exists, first), None)
    if counted and isinstance(first, NotSo):
        counted = Count(both(*(each for each in fx.terms(counted.cards) if not isinstance(each, fx.Not))))
    return fx.every(first, fx.swapped(more, AMONG_THEM, counted.cards) if counted else more)


rule("facts", "<fact>か[、]<facts>", lambda *parts: fx.Some(parts))
rule("condition", "<facts>(場合|ならば|なら|間|時)")
table("condition", {"あなたのターンの間": OWN_TURN, "相手のターンの間": ENEMY_TURN})
table("condition", {"このカードのバトル中": Exists(both(THIS, fx.Status("battling")))})
