"""What an automatic ability waits for: このカードが攻撃によって相手のゼクスを破壊する."""

from msgspec.structs import replace

from ledger.cardtext.zx_ja.cards import ATTACKED, ATTACKING
from ledger.cardtext.zx_ja.japanese import phrases, reads, rule, table
from ledger.events import effects as fx
from ledger.events.effects import (
    ANY,
    ON_FIELD,
    AttackMade,
    Damaged,
    Moment,
    Moved,
    Selector,
    Summoned,
    Trigger,
    both,
)

Triggers = tuple[Trigger, ...]

# The present in a 【誘発】, and the past before 時 or 場合.
phrases("does", "(する|した|していた)")
phrases("is-done", "(れる|れた|れていた)")
phrases("deals", "与え(る|た|ていた|ている)")

# Each `happening` has ANY where its subject will stand.
table("entry", {"プレイされて": Summoned(ANY, ("played",)), "手札以外から": Summoned(fx.Not(fx.CameFrom("hand")))})
rule("entry", "[<side>]<pile>から", lambda _, pile: Summoned(fx.CameFrom(pile.place)))
rule("entry", "<pile>からプレイされて", lambda pile: Summoned(fx.CameFrom(pile.place), ("played",)))
rule(
    "entry",
    "<cards>の(能力|効果)(で|によって)[[<side>]<square>に]",
    lambda source, _, square: Summoned(square or ANY, source=source),
)
rule("entry", "[<side>]<square>に", lambda _, square: Summoned(square))
rule("happening", "[<entry>]登場<does>", lambda entry, _: (entry or Summoned(ANY),))

table("cause", {"(バトル|攻撃)(で|によって)": Moved(ANY, by=("battle",))})
rule(
    "cause",
    "<cards>の(能力|効果)(で|によって|によるダメージで)[、]",
    lambda source: Moved(ANY, by=("effect",), source=source),
)
rule("cause", "<described>によって", lambda source: Moved(ANY, source=source))
table("cause", {"相手によって": Moved(ANY, source=fx.ENEMY)})
table("cause", {"(能力|効果)(で|によって)": Moved(ANY, by=("effect",))})
rule("happening", "[<cause>]破壊さ<is-done>", lambda cause, _: (replace(cause or Moved(ANY), destroyed=True),))
rule(
    "happening",
    "[<cause>][<places>から][ゲームから]除外さ<is-done>",
    lambda cause, origin, _: (replace(cause or Moved(ANY), cards=origin or ANY, to=("removed",)),),
)
rule(
    "happening",
    "[<cause>]スクエアから離れ(る|た|ていた)",
    lambda cause: (replace(cause or Moved(ANY), cards=ON_FIELD, to=("away",)),),
)
rule(
    "happening",
    "[<cause>]スクエアからスクエアに置か<is-done>",
    lambda cause, _: (replace(cause or Moved(ANY), cards=ON_FIELD, to=("field",)),),
)
rule("happening", "<places>から手札に戻(る|った)", lambda origin: (Moved(origin, to=("hand",)),))
table("happening", {"フォースになる": (Moved(ANY, to=("material",)),)})


@reads("happening", "[<cause>][<places>から][<cause>][<side>]<pile>に(置か|戻さ)<is-done>")
def _is_put(
    cause: Moved | None, origin: Selector | None, late: Moved | None, side: Selector | None, pile: fx.In, _: bool
) -> Triggers:
    return (replace(cause or late or Moved(ANY), cards=both(origin, side), to=(pile.place,)),)


rule("happening", "攻撃<does>", lambda _: (AttackMade(ANY),))
rule("happening", "<cards>(を|に)攻撃<does>", lambda target, _: (AttackMade(ANY, target),))
table("happening", {"(プレイヤー|相手)(を|に)攻撃<does>": (AttackMade(ANY, direct=True),)})
rule("happening", "<cards>(に|から)攻撃さ<is-done>", lambda by, _: (AttackMade(by, ANY, about_the_target=True),))
rule("happening", "攻撃さ<is-done>", lambda _: (AttackMade(ANY, ANY, about_the_target=True),))
rule("happening", "リブート<does>", lambda _: (fx.Turned(fx.InPosition("reboot"), flipped=False),))
rule("happening", "スリープ<does>", lambda _: (fx.Turned(fx.InPosition("sleep"), flipped=False),))
rule("happening", "[<cards>から]ダメージを受け(る|た)", lambda source: (Damaged(cards=ANY, source=source),))


@reads("happening", "[<cause>]<cards>を[<cause>]破壊<does>")
def _destroys(cause: Moved | None, victim: Selector, late: Moved | None, _: bool) -> Triggers:
    return (Moved(victim, destroyed=True, by=(cause or late or Moved(ANY)).by, source=ANY),)


table("attacking", {"(攻撃して|攻撃によって|バトルで)": ("battle",)})
rule(
    "happening", "[<attacking>]<cards>にダメージを<deals>", lambda by, cards, _: (Damaged(None, cards, by or (), ANY),)
)
rule("happening", "[<attacking>]相手にダメージを<deals>", lambda by, _: (Damaged("opponent", None, by or (), ANY),))
rule("happenings", "<happening>")
rule("happenings", "<happening>か[、]<happenings>", lambda first, more: first + more)


def _of(subject: Selector, trigger: Trigger) -> Trigger:
    """The subject of an active verb is the source, and that of any other the card that it happens to."""
    match trigger:
        case AttackMade(about_the_target=True):
            return replace(trigger, target=subject)
        case AttackMade():
            return replace(trigger, attacker=subject)
        case Damaged() | Moved(destroyed=True) if trigger.source == ANY and trigger.cards != ANY:
            return replace(trigger, source=subject)
        case Damaged() if trigger.player:
            return replace(trigger, source=subject)
        case Damaged() | Moved() | Summoned() | fx.Turned():
            return replace(trigger, cards=both(subject, trigger.cards))
    return trigger


@reads("event", "<cards>が<happenings>")
def _happens(subject: Selector, triggers: Triggers) -> Triggers:
    return tuple(_of(subject, each) for each in triggers)


table(
    "event",
    {
        "あなたがダメージを受け(る|た|ていた)": (Damaged("you"),),
        "相手がダメージを受け(る|た|ていた)": (Damaged("opponent"),),
    },
)
table("event", {"あなたか相手がダメージを受け(る|た|ていた)": (Damaged("both"),)})
table("event", {"あなたが[[あなたの]カードの能力で][カードを]引(く|いた|いていた)": (Moved(fx.OWN, how=("draw",)),)})
rule(
    "event",
    "あなたが<cards>をプレイ<does>",
    lambda cards, _: (
        (fx.Activation(cards, "card", "you", resolved=True),)
        if fx.OfKind("event") in fx.terms(cards)
        else (Summoned(cards, ("played",), "you"),)
    ),
)
rule(
    "event",
    "<cards>の能力[によるダメージ]で<cards>を破壊<does>",
    lambda by, cards, _: (Moved(cards, True, ("effect",), by),),
)
rule(
    "event",
    "<cause><cards>が<happening>",
    lambda cause, cards, moves: (
        tuple(replace(_of(cards, each), by=cause.by, source=cause.source) for each in moves if isinstance(each, Moved))
        or None
    ),
)
rule("events", "<event>")
rule("events", "<event>[時]か[、]<events>", lambda first, more: first + more)

# Such as 破壊していた, which looks back over the turn by itself.
rule("event-before", "<cards>が<happening-before>", _happens)
rule("happening-before", "[<cause>]<cards>を破壊していた", lambda cause, victim: _destroys(cause, victim, None, True))

table("whose-turn", {"あなたの[ターンの]": "you", "相手の[ターンの]": "opponent"})
table("phase", {"ドロー": "draw", "メイン": "main", "エンド": "end"})
rule("moment", "[<whose-turn>]ターン[の]終了時", lambda whose: Moment("end", whose=whose or "both"))
rule("moment", "[<whose-turn>]<phase>フェイズ[の]開始時", lambda whose, phase: Moment(phase, whose=whose or "both"))
table("moment", {"[この|その]バトル終了時": Moment("battle", "end")})
rule("moment", "次の<moment-before>", lambda moment: replace(moment, later_turn=True))
rule("moment-before", "<whose-turn>ターン終了時", lambda whose: Moment("end", whose=whose))
rule("moment-before", "<whose-turn><phase>フェイズ開始時", lambda whose, phase: Moment(phase, whose=whose))

# A head gives its triggers, and a condition besides.
rule("head", "<events>[時]", lambda triggers: (triggers, None))
rule("head", "<moment>", lambda moment: ((moment,), None))
rule("head", "<events>か<moment>", lambda triggers, moment: ((*triggers, moment), None))
table("fought", {"攻撃した": ATTACKING, "攻撃された": ATTACKED})
rule(
    "head",
    "<cards>が<fought>バトル終了時",
    lambda cards, how: ((Moment("battle", "end"),), fx.Exists(both(cards, how))),
)
