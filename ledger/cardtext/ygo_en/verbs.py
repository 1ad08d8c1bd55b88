"""The steps that move no card: negating, life, positions, counters, choosing, and giving abilities."""

from typing import Literal

from msgspec.structs import replace

from ledger.cardtext.ygo_en.amounts import scaled
from ledger.cardtext.ygo_en.cards import ATTACKING
from ledger.cardtext.ygo_en.choices import Addition, Quantity, added
from ledger.cardtext.ygo_en.clauses import Clause
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.moves import whose
from ledger.cardtext.ygo_en.pronouns import IT
from ledger.events.effects import (
    THAT,
    Amount,
    AnyStep,
    Bullets,
    ChangeAttack,
    ChangeCounters,
    ChangeLife,
    ChangePosition,
    Choose,
    Damage,
    Decide,
    Destroy,
    Draw,
    Effect,
    EndPhase,
    Grant,
    Life,
    May,
    Move,
    Negate,
    Player,
    Ref,
    Reveal,
    Scaled,
    Selector,
    Sequence,
    Target,
    joined,
)

table("negated", {"(the|that) activation [and [the] effect]": "activation", "(that|the) effect": "link"})
table("negated", {"(the|that) [<ways>] summon [or activation]": "summon", "that activated effect": "link"})


@reads("step", "negate <negated> [of <cards>]")
def _negate(what: Literal["activation", "summon", "link"], of: Selector | None) -> AnyStep | None:
    """ "The effects of" some cards are not the one effect that is being answered."""
    return None if of and what == "link" else Negate(Ref(THAT), what)


table("step", {"negate (the|that) [monster 's] attack": Negate(ATTACKING, "attack")})
table("step", {"end the battle phase [of this turn]": EndPhase("battle")})
rule("step", "(change|switch) the attack target to <one-object> [instead]", ChangeAttack)

table("seats", {"your opponent ['s lp]": "opponent", "(you|yourself)": "you", "(both|each) player": "both"})
table("seats", {"it": "opponent"})
rule("points", "<number> [point of] (damage|lp)")
rule("points", "<count> (damage|lp)")


@reads("step", "inflict <points> to <seats> [<for-each>]")
def _inflict(each: Amount, player: Player, per: Amount | None) -> AnyStep | None:
    if per is None:
        return Damage(None, player, each)
    return Damage(None, player, scaled(per, each)) if isinstance(each, int) else None


rule("step", "inflict damage to <seats> [,] equal to <amount>", lambda player, amount: Damage(None, player, amount))
rule("step", "inflict damage equal to <amount> to <seats>", lambda amount, player: Damage(None, player, amount))
rule("much", "<points>")
rule("much", "<number> (damage|lp) <for-each>", lambda each, per: scaled(per, each))
rule("much", "(damage|lp) equal to <amount>")
rule("step", "[<seats>] take <much>", lambda player, amount: Damage(None, player or "you", amount))
table("life-verb", {"gain": "gain", "lose": "lose", "pay": "cost"})
rule("step", "[<seats>] <life-verb> <much>", lambda player, why, amount: ChangeLife(player or "you", amount, why))
rule("step", "increase your lp by <amount>", lambda amount: ChangeLife("you", amount, "gain"))
# The half that is left is rounded up.
table("step", {"pay half [of] your lp": ChangeLife("you", Scaled(Life("you"), per=2), "cost")})
table("step", {"halve your opponent 's lp": ChangeLife("opponent", Scaled(Life("opponent"), per=2), "lose")})

rule("step", "[<seats>] draw <quantity> card", lambda player, count: Draw(player or "you", count[0]))
rule("step", "[<seats>] draw card equal to <amount>", lambda player, amount: Draw(player or "you", amount))
rule("step", "[<seats>] draw <number> card <for-each>", lambda who, each, per: Draw(who or "you", scaled(per, each)))

rule("step", "(change|flip) <object> to <posture> [<remark>]", lambda cards, to, _: ChangePosition(cards, to))
rule("step", "change the [battle] position of <object>", lambda cards: ChangePosition(cards, "other"))
rule("step", "change <particular> 's battle position", lambda cards: ChangePosition(cards, "other"))
table("step", {"change (its|their) battle position": ChangePosition(IT, "other")})

rule(
    "step",
    "place <number> <counter> on [each] <object>",
    lambda n, kind, cards: ChangeCounters(cards, n, "place", kind),
)
rule(
    "step",
    "remove <number> <counter> from (<one-object>|<zone>)",
    lambda n, kind, cards: ChangeCounters(cards, n, "remove", kind),
)

table("picking", {"target": Target, "(choose|select|take)": Choose, "(reveal|show|look at|excavate)": Reveal})


@reads("step", "<picking> <object> <late-detail>* [<exception>]")
def _pick(verb: type[Target], cards: Selector, more: tuple[Addition, ...], but: Selector | None) -> AnyStep | None:
    picked = added(cards, *more, *([{"among": but}] if but else []))
    return verb(whose(picked)) if picked else None


table("step", {"toss a coin": Decide("coin"), "roll a six-sided die": Decide("die")})
rule("step", "declare (1|a) (<trait-name>|level)", lambda _: Decide("declaration"))


def one_of(*steps: AnyStep) -> Bullets:
    return Bullets(tuple(Effect(kind="card", body=step) for step in steps))


@reads("step", "take <object> <late-detail>* [,] and either <move> [,] or <move>")
def _take_and_either(cards: Selector, more: tuple[Addition, ...], *moves: Move | Destroy) -> AnyStep | None:
    taken = added(cards, *more)
    return one_of(*(replace(each, cards=whose(taken)) for each in moves)) if taken else None


# The reader fills these with the bullets that follow. With no number, each applies if its condition holds.
EACH_BULLET = Bullets((), 0, 0)
phrases("listed", "(this|the following) effect")
phrases("in-turn", "[,] in sequence", "[,] simultaneously")


@reads("step", "(activate|apply|choose) <quantity> of <listed>")
def _bullets(quantity: Quantity, _: bool) -> AnyStep | None:
    return None if quantity[1] is None else Bullets((), quantity[0], quantity[1])


table("step", {"apply (<listed>|the appropriate effect|the result) [<in-turn>] [<based-on> ...]": EACH_BULLET})


@reads("step", "[make|have] <statement>")
@reads("clauses-given", "<clauses>")
def _give(clause: Clause) -> AnyStep | None:
    """What a continuous effect can say, an activated one can give. The words around it say for how long."""
    grants = tuple(Grant(each, "stay") for each in clause.said)
    return Sequence(grants) if len(grants) > 1 else next(iter(grants), None)


rule("steps", "<step>")
rule("steps", "you <move>")
rule("steps", "you (can|may) [also] <steps>", May)
rule("steps", "<step> [,] and <steps>", lambda first, rest: joined(first, "and", rest))
rule("steps", "either <step> [,] or <step>", one_of)
rule("steps", "<move> [,] or <move>", one_of)
