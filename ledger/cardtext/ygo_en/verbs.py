"""The steps that move no card: negating, life, positions, counters, choosing, and giving abilities."""

from typing import Literal

from msgspec.structs import replace

from ledger.cardtext.ygo_en.amounts import scaled
from ledger.cardtext.ygo_en.choices import Addition, Quantity, added
from ledger.cardtext.ygo_en.clauses import Clause, under
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.moves import move_of, one_of, whose
from ledger.cardtext.ygo_en.pronouns import IT, Pronoun
from ledger.cardtext.ygo_en.qualities import ATTACKING
from ledger.cardtext.ygo_en.zones import DECK, GRAVEYARD, HAND
from ledger.events.effects import (
    ENEMY,
    FACE_UP,
    ON_FIELD,
    OWN,
    THAT,
    THIS,
    Amount,
    AnyStep,
    Bullets,
    ChangeAttack,
    ChangeCounters,
    ChangeLife,
    ChangePosition,
    Choose,
    Count,
    Damage,
    Decide,
    Destroy,
    Draw,
    EndPhase,
    Gap,
    Grant,
    Holder,
    If,
    In,
    Later,
    Lends,
    Life,
    May,
    Move,
    Moved,
    Negate,
    Player,
    Ref,
    Reveal,
    Scaled,
    Selector,
    Sequence,
    Summon,
    Target,
    both,
    either,
    joined,
    terms,
)

table("negated", {"(the|that) [spell / trap] activation [and [the] effect]": "activation", "(that|the) effect": "link"})
table("negated", {"(the|that) [<ways>] summon [or activation]": "summon", "that activated effect": "link"})


@reads("step", "negate <negated> [of <cards>]")
def _negate(what: Literal["activation", "summon", "link"], of: Selector | None) -> AnyStep | None:
    """ "The effects of" some cards are not the one effect that is being answered."""
    return None if of and what == "link" else Negate(both(Ref(THAT), of), what)


table(
    "step",
    {
        "(that|the) activation is negated": Negate(Ref(THAT), "activation"),
        "that effect is negated": Negate(Ref(THAT), "link"),
    },
)
table("step", {"negate (the|that) [monster 's] attack": Negate(ATTACKING, "attack")})
table("step", {"end the battle phase [of this turn]": EndPhase("battle")})
rule(
    "step",
    "(change|switch) the attack target to <one-object> [instead|<and-battle>]",
    lambda target, _: ChangeAttack(target),
)
phrases("and-battle", "[,] and (perform|conduct|proceed to) damage calculation")
table("step", {"change (it|that attack) to a direct attack [instead]": ChangeAttack(None)})

table("seats", {"your opponent ['s lp]": "opponent", "(you|yourself)": "you", "(both|each) player": "both"})
table(
    "seats",
    {
        "(it|them)": "opponent",
        "(its|that monster 's|that card 's) controller": Holder(IT),
        "its owner": Holder(IT, True),
    },
)
table(
    "seats",
    {"(the controller of this card|this card 's controller)": "you", "the attacking player": "turn-player"},
)
rule("points", "<number> [point of] (damage|lp)")
rule("points", "<count> (damage|lp)")


@reads("step", "inflict <points> to <seats> [<for-each>]")
def _inflict(each: Amount, player: Player, per: Amount | None) -> AnyStep | None:
    if per is None:
        return Damage(None, player, each)
    return Damage(None, player, scaled(per, each)) if isinstance(each, int) else None


rule("step", "inflict damage to <seats> [,] equal [to] <amount>", lambda player, amount: Damage(None, player, amount))
rule("step", "inflict damage equal to <amount> to <seats>", lambda amount, player: Damage(None, player, amount))
rule("much", "<points>")
rule("much", "<number> (damage|lp) <for-each>", lambda each, per: scaled(per, each))
rule("much", "(damage|lp) equal to <amount>")
rule("step", "[<seats>] take <much>", lambda player, amount: Damage(None, player or "you", amount))
table("life-verb", {"gain": "gain", "lose": "lose", "pay": "cost"})
rule(
    "step", "[make] [<seats>] <life-verb> <much>", lambda player, why, amount: ChangeLife(player or "you", amount, why)
)
rule("step", "increase your lp by <amount>", lambda amount: ChangeLife("you", amount, "gain"))
# The half that is left is rounded up.
table("step", {"pay half [of] your lp": ChangeLife("you", Scaled(Life("you"), per=2), "cost")})
table("step", {"halve your opponent 's lp": ChangeLife("opponent", Scaled(Life("opponent"), per=2), "lose")})

rule("step", "[<seats>] draw <quantity> card", lambda player, count: Draw(player or "you", count[0]))
rule(
    "step",
    "draw [card] until you have <number> card in your hand",
    lambda n: Draw("you", Gap(n, Count(both(OWN, HAND)))),
)
rule(
    "step",
    "[<seats>] draw (a number of|the same number of) card [equal to] <amount>",
    lambda player, amount: Draw(player or "you", amount),
)
rule(
    "step",
    "[<seats>] draw the same number of card [that] (it|you) <done> [...]",
    lambda who, done: Draw(who or "you", Count(Pronoun(done))) if who != "both" else None,
)
rule("step", "[<seats>] draw card equal to <amount>", lambda player, amount: Draw(player or "you", amount))
rule("step", "[<seats>] draw <number> card <for-each>", lambda who, each, per: Draw(who or "you", scaled(per, each)))

rule(
    "step",
    "change <object> to <posture> or <posture>",
    lambda cards, *ways: one_of(*(ChangePosition(cards, to) for to in ways)),
)
rule(
    "step",
    "(change|flip) <object> [from <position>] (to|into) <posture> [<remark>]",
    lambda cards, now, to, _: ChangePosition(both(cards, now), to),
)
rule("step", "flip <object> face-up", lambda cards: ChangePosition(cards, None))


@reads("steps", "<move> unless you <steps>")
def _unless_paid(move: Move | Destroy, price: AnyStep) -> AnyStep:
    return one_of(price, move)


rule(
    "steps",
    "[you must] <step> [<remark>] [,] or <step>",
    lambda price, _, move: (
        one_of(price, move) if isinstance(price, ChangeLife) and isinstance(move, Move | Destroy) else None
    ),
)
rule(
    "steps", "<move> or <step>", lambda move, other: one_of(move, other) if isinstance(other, Reveal | Damage) else None
)
rule("step", "change the [battle] position of <object>", lambda cards: ChangePosition(cards, "other"))
rule("step", "change <particular> 's battle position", lambda cards: ChangePosition(cards, "other"))
table("step", {"change (its|their) battle position": ChangePosition(IT, "other")})

rule(
    "step",
    "place <number> <counter> on [each] <object> [{ max <number> }]",
    lambda n, kind, cards, most: ChangeCounters(cards, n, "place", kind, most),
)
rule(
    "step",
    "remove <number> <counter> from (<one-object>|<zone>)",
    lambda n, kind, cards: ChangeCounters(cards, n, "remove", kind),
)

rule(
    "step",
    "place <counter> on <object> [,] equal to <amount>",
    lambda kind, cards, n: ChangeCounters(cards, n, "place", kind),
)

table("picking", {"target": Target, "(choose|select|take)": Choose, "(reveal|show|[you] look at|excavate)": Reveal})


@reads("step", "<picking> <object> <late-detail>* [<exception>]")
def _pick(verb: type[Target], cards: Selector, more: tuple[Addition, ...], but: Selector | None) -> AnyStep | None:
    picked = added(cards, *more, *([{"among": but}] if but else []))
    return verb(whose(picked)) if picked else None


rule(
    "step",
    "look at <zone> [,] and choose <one-choice>",
    lambda zone, choice: Choose(replace(choice, among=both(choice.among, zone))),
)


@reads("steps", "(select|target) and <move>")
def _selects_and(move: Move | Destroy) -> AnyStep:
    return joined(Choose(move.cards), "also", replace(move, cards=IT))


table("step", {"choose 1 unused [main] monster zone [or spell & trap zone]": Decide("declaration")})
table("step", {"toss a coin": Decide("coin"), "roll a six-sided die": Decide("die")})
table("step", {"declare (1|a) [normal] [monster] (<trait-name>|level) [on the field|{ ... }]": Decide("declaration")})
table("step", {"declare (level <limits> [or <number>]|a level from <number> to <number>)": Decide("declaration")})
rule(
    "step",
    "look at <zone> [,] and choose <one-choice> to <opening-verb>",
    lambda zone, choice, opening: move_of(opening, replace(choice, among=zone), ()),
)


@reads("step", "take <object> <late-detail>* [,] and either <move> [,] or <move>")
def _take_and_either(cards: Selector, more: tuple[Addition, ...], *moves: Move | Destroy) -> AnyStep | None:
    taken = added(cards, *more)
    return one_of(*(replace(each, cards=whose(taken)) for each in moves)) if taken else None


# The reader fills these with the bullets that follow. With no number, each applies if its condition holds.
EACH_BULLET = Bullets((), 0, 0)
phrases("listed", "(this|the following) effect")
phrases("in-turn", "[,] in sequence [,]", "{ simultaneously }")
table("picking-bullets", {"activate": True, "(apply|choose)": False})
phrases("each-once", "{ but you can only use each effect ... }")


@reads("step", "<picking-bullets> <quantity> of <listed> [<each-once>]")
def _bullets(on_activation: bool, quantity: Quantity, *_: bool | None) -> AnyStep | None:
    return None if quantity[1] is None else Bullets((), quantity[0], quantity[1], on_activation=on_activation)


table("step", {"apply (<listed>|the appropriate effect|the result) [<in-turn>] [<based-on> ...]": EACH_BULLET})


rule("step", "<cards> gain <listed>", lambda cards, _: Grant(Lends(cards, ()), "stay"))
table("step", {"apply (any of them|both effect) [<in-turn>]": Bullets((), 1, 9)})


@reads("step", "look at your opponent 's hand , all <described> , and all card it draw ... , and destroy all <cards>")
def _hand_field_and_draws(seen: Selector, cards: Selector) -> AnyStep | None:
    """It reaches face-down cards too."""
    asked = [each for each in terms(cards) if not isinstance(each, Pronoun) and each != FACE_UP]
    kind = both(*(each for each in terms(seen) if each not in (ENEMY, ON_FIELD)), *asked)
    drawn = Moved(both(ENEMY, DECK), how=("draw",))
    later = Later(drawn, Destroy(both(Ref(THAT), kind)), "stay")
    return Sequence((Destroy(both(kind, ENEMY, either(HAND, ON_FIELD))), later))


@reads("step", "[make|[it] have] <statement>")
@reads("clauses-given", "<clauses>")
def _give(clause: Clause) -> AnyStep | None:
    """What a continuous effect can say, an activated one can give. The words around it say for how long."""
    grants = tuple(Grant(each, "stay") for each in clause.said)
    return Sequence(grants) if len(grants) > 1 else next(iter(grants), None)


rule("steps", "<step>")
rule("steps", "you [must] [randomly] <move>")
rule("steps", "immediately <steps>")
rule("steps", "you (can|may) [also] <steps>", May)
rule(
    "steps",
    "target <one-choice> , or you can target <number> if <facts>",
    lambda cards, most, _: Target(replace(cards, most=most)),
)
rule(
    "steps",
    "target <one-choice> , or up to <number> if <facts>",
    lambda cards, most, _: Target(replace(cards, most=most)),
)
rule("steps", "<step> [,] and <steps>", lambda first, rest: joined(first, "and", rest))
rule("steps", "either <step> [,] or <step>", one_of)
rule("steps", "<step> , <step> [,] and <steps>", lambda a, b, rest: joined(joined(a, "and", b), "and", rest))

rule("steps", "<remark> <steps>", lambda _, steps: steps)
rule("steps", "<step> if <facts>", lambda step, facts: None if isinstance(step, Grant | Sequence) else If(facts, step))
rule(
    "steps", "<step> , <steps>", lambda first, rest: joined(first, "then", rest) if isinstance(first, Reveal) else None
)
rule("steps", "<step> <remark>", lambda step, _: step)
rule("step", "<statement> <while>", lambda clause, when: _give(Clause(under(clause.said, when))))
rule("while", "while <facts>")
rule(
    "steps",
    "<step> , <step>",
    lambda first, second: joined(first, "then", second) if isinstance(first, Negate | Choose) else None,
)
rule("steps", "<move> , <step>", lambda first, second: joined(first, "then", second))
rule("steps", "<step> { but <steps> }", lambda first, second: joined(first, "if-done", second))
rule("steps", "<step> [,] and if <facts> , <steps>", lambda a, facts, b: joined(a, "also", If(facts, b)))
rule(
    "steps",
    "<step> to <steps>",
    lambda cost, rest: joined(cost, "also", rest) if isinstance(rest, Bullets | Target) else None,
)
table(
    "step",
    {
        "unequip this card and special summon it [in attack position]": Summon(
            both(THIS, In("spell-zone")), side="you", way="special"
        )
    },
)
table("step", {"activate this effect": Sequence(()), "activate this effect in the gy": Choose(both(THIS, GRAVEYARD))})
