"""The clauses that say what is so: パワーを+1000する, ダメージを受けない. In a step, they hold for a time."""

from msgspec.structs import replace

from ledger.cardtext.zx_ja.amounts import times
from ledger.cardtext.zx_ja.bearings import unchecked
from ledger.cardtext.zx_ja.japanese import IT, phrases, reads, rule, table
from ledger.events import effects as fx
from ledger.events.effects import ANY, Amount, AnyAbility, Boost, DamageChange, Selector
from ledger.events.words import Threat
from ledger.names import fold

Said = tuple[AnyAbility, ...]
_WHOLE_DECK = 50
THREATS: tuple[Threat, ...] = ("battle", "effect")


# Power and cost
rule("signed", "+<number>")
rule("signed", "-<number>", lambda n: -n)
table("direction", {"(増やす|+する)": 1, "(減らす|-する)": -1})
rule("whose", "[さらに]<cards>の")
rule(
    "said",
    "[<whose>]<gauge>を[さらに]<signed>[する]",
    lambda cards, gauge, amount: (Boost(cards or IT, gauge, amount),),
)
rule(
    "said", "[<whose>]<gauge>を<number><direction>", lambda cards, gauge, n, way: (Boost(cards or IT, gauge, n * way),)
)
rule(
    "said",
    "[<whose>]<gauge>(を<number>にする|は<number>になる)",
    lambda cards, gauge, n: (Boost(cards or IT, gauge, n, "becomes"),),
)
rule(
    "said",
    "[<whose>]元々の<gauge>(を<number>にする|は<number>(になる|である))",
    lambda cards, gauge, n: (Boost(cards or IT, gauge, n, "original"),),
)


table("goes", {"増える": 1, "減る": -1})
rule("said", "[<whose>]<gauge>は<number><goes>", lambda cards, gauge, n, way: (Boost(cards or IT, gauge, n * way),))


@reads("said", "<amount>[の値]分[だけ][、][<whose>]<gauge>を<direction>")
def _by_as_much(amount: Amount, cards: Selector | None, gauge: fx.Gauge, way: int) -> Said:
    return (Boost(cards or IT, gauge, amount if way == 1 else times(way, amount)),)


rule(
    "said",
    "[<whose>]<gauge>を[、](<amount>([の値]分|に等しい値)|<product>)<direction>",
    lambda cards, gauge, n, way: _by_as_much(n, cards, gauge, way),
)
rule(
    "said",
    "[<whose>]<gauge>を2倍にする",
    lambda cards, gauge: (Boost(cards or IT, gauge, fx.Total(gauge, fx.Subject())),),
)
table("said", {"[コストは]0(以下|未満)に[は]ならない": ()})

# Damage
rule("subject", "<cards>(は|が)")
rule(
    "said",
    "[<cards>が]相手のゼクスに与えるダメージを+<number>する",
    lambda dealer, amount: (fx.DamageBonus(dealer or IT, amount),),
)
table("victim", {"(プレイヤー|相手)に": (None,), "ゼクスに": (ANY,)})


@reads("said", "[<subject>][<attacking>][<victim>]ダメージを与えない")
def _deals_no_damage(
    dealer: Selector | None, by: tuple[Threat, ...] | None, victims: tuple[Selector | None] | None
) -> Said:
    return tuple(DamageChange(cards, by or THREATS, "both", dealer=dealer or IT) for cards in victims or (ANY, None))


table("threat", {"(バトル|攻撃)(で|による|によって)": DamageChange(IT, ("battle",))})
table("threat", {"(能力|効果)(で|による|によって)": DamageChange(IT, ("effect",))})
rule(
    "threat",
    "<cards>の(能力|効果)(で|による|によって|によっては|では)",
    lambda source: DamageChange(IT, ("effect",), dealer=None if source == ANY else source),
)
rule("threat", "<cards>から[の]", lambda source: DamageChange(IT, THREATS, dealer=source))


@reads("said", "[<subject>][<threat>][[1度に|一度に]<limits>の]ダメージを受けない")
def _takes_no_damage(cards: Selector | None, threat: DamageChange | None, limits: tuple[int, int] | None) -> Said:
    least, most = limits or (None, None)
    return (replace(threat or DamageChange(IT, THREATS), cards=cards or IT, least=least, most=most),)


@reads("said", "<player>は[、][<threat>]ダメージを受けない")
def _player_takes_no_damage(player: fx.Player, threat: DamageChange | None) -> Said:
    return (replace(threat or DamageChange(None, THREATS), cards=None, player=player),)


rule("said", "<cards>が次に受けるダメージを0にする", lambda cards: (DamageChange(cards, THREATS, uses=1),))
rule(
    "said",
    "<cards>が[<threat>]受けるダメージ(を2倍にする|は2倍になる)",
    lambda cards, threat: (replace(threat or DamageChange(IT, THREATS), cards=cards, times=2),),
)


# Protection
@reads("said", "[<subject>][<threat>]破壊されない")
def _is_not_destroyed(cards: Selector | None, threat: DamageChange | None) -> Said:
    return (fx.Protect(cards or IT, threat.threats if threat else THREATS, threat.dealer if threat else None),)


rule("said", "[<subject>][<cards>の](能力|効果)を受けない", lambda cards, by: (fx.Unaffected(cards or IT, by or ANY),))


@reads("said", "[何人たりとも]<cards>を<cards>の(能力|効果)で選ぶことはできない")
def _cannot_be_picked(cards: Selector, by: Selector) -> Said:
    return (fx.Forbid(cards, "target", by=None if by == ANY else by),)


rule(
    "said",
    "<described>をプレイできない",
    lambda cards: (
        (fx.Forbid(cards, "activate", "you", only="card"),) if fx.OfKind("event") in fx.terms(cards) else None
    ),
)
rule(
    "said",
    "[<subject>]<cards>の(能力|効果)(で|によって)選ばれない",
    lambda cards, by: (fx.Forbid(cards or IT, "target", by=by),),
)
rule("said", "[<subject>]攻撃できない", lambda cards: (fx.Forbid(cards or IT, "attack-with"),))
rule("said", "[<subject>]攻撃されない", lambda cards: (fx.Forbid(cards or IT, "attack"),))
rule(
    "said",
    "[<subject>]<icon>を得る",
    lambda cards, icon: None if icon == "シールド" else (fx.CountsAs(cards or IT, fold(icon)),),
)
rule(
    "said",
    "[<subject>]すべての色(として扱う|になる)",
    lambda cards: tuple(fx.CountsAs(cards or IT, each) for each in "赤青白黒緑"),
)
rule("said", "このカードのカード名は<name>としても扱う", lambda name: (fx.KnownAs(name, "archetype"),))
rule("said", "[<subject>]<tribe>を得る", lambda cards, tribe: (fx.CountsAs(cards or IT, fold(tribe)),))
rule("said", "[<subject>](能力をすべて|すべての能力を|能力を)失う", lambda cards: (fx.Negates(cards or IT),))
# `sentences` puts the quoted abilities in place of their numbers.
rule("quotes", "〔<number>〕[と]", lambda n: (fx.Effect(kind="remark", number=n),))
rule("quotes", "〔<number>〕[と]<quotes>", lambda n, more: (fx.Effect(kind="remark", number=n), *more))
rule("said", "[<cards>(は|に)[、]]<quotes>を(得る|与える)", lambda cards, quotes: (fx.Lends(cards or IT, quotes),))
rule("said", "あなたのチャージの上限を<signed>する", lambda amount: (fx.ChargeLimit(amount),))
rule("said", "あなたのチャージの上限は<number>枚<goes>", lambda n, way: (fx.ChargeLimit(n * way),))
rule("said", "相手のチャージの上限は<number>枚<goes>", lambda n, way: (fx.ChargeLimit(n * way, enemy=True),))
table("said", {"あなたのチャージの上限はなくなる": (fx.ChargeLimit(_WHOLE_DECK),)})
rule("said", "相手のチャージの上限を<signed>する", lambda amount: (fx.ChargeLimit(amount, enemy=True),))

# Most decks repeat this to stop one card being used twice.
_ONCE = unchecked("it can be used only once")
rule("same", "(《同名》の|カード名が<name>の|<name>の)", lambda _: True)
table(
    "said",
    {"(<same>[この|≪起≫]|この)能力をプレイ(できない|できなくなる)": (_ONCE,), "<quotes>をプレイできない": (_ONCE,)},
)
table("said", {"<same>カードをプレイ(できない|できなくなる)": (_ONCE,)})
rule(
    "said",
    "[<subject>][リブートフェイズに]リブート(できない|しない)",
    lambda cards: (fx.Forbid(cards or IT, "reboot"),),
)
rule(
    "said",
    "<cards>に<added-colours>を追加する",
    lambda cards, colours: tuple(fx.CountsAs(cards, each.tag) for each in colours),
)
rule("added-colours", "<colour>", lambda colour: (colour,))
rule("added-colours", "<all-colours>")
table("said", {"[<number>回]イグニッションできない": (unchecked("Ignition"),)})
table("said", {"カードをカードの能力でこのカードのフォースにすることはできない": (unchecked("what may be a Force"),)})
table("said", {"このカードはこの能力を失う": (_ONCE,)})

# Another destination. These take a whole sentence.
phrases("not-to-charge", "[<cards>を]チャージに置く(かわりに|代わりに)[、]")


@reads("sentence", "[<condition>、]<event>(場合|際|時)、[<condition>、]<not-to-charge><move>")
def _elsewhere(
    first: fx.Condition | None, triggers: tuple[fx.Trigger, ...], second: fx.Condition | None, _: bool, move: fx.Move
) -> Said | None:
    lost = [each for each in triggers if isinstance(each, fx.Moved) and each.destroyed and len(each.by) < 2]
    if len(lost) < len(triggers) or move.to is None or move.to.endswith("square"):
        return None
    when = [each.by[0] if each.by else "destroyed" for each in lost]
    return tuple(
        fx.Redirect(each.cards, move.to, move.position, cause, each.source, condition=fx.every(first, second))  # type: ignore[arg-type]
        for each, cause in zip(lost, when, strict=True)
    )


@reads("sentence", "<cards>が[<threat>]破壊される(場合|際)、(かわりに|代わりに)[、]<step>")
def _instead(cards: Selector, threat: DamageChange | None, price: fx.AnyStep) -> Said | None:
    given = getattr(price, "cards", None)
    given = given.among if isinstance(given, fx.Choice) else given
    paid = "destroy" if isinstance(price, fx.Destroy) else "send" if getattr(price, "to", "") == "trash" else None
    threats, against = (threat.threats, threat.dealer) if threat else (THREATS, None)
    return (fx.Save(cards, threats, paid, given, against=against),) if paid and given != IT else None  # type: ignore[arg-type]
