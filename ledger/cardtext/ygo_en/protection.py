"""Protection, immunity and substitution."""

from msgspec import Struct
from msgspec.structs import replace

from ledger.cardtext.ygo_en.cards import two_kinds
from ledger.cardtext.ygo_en.clauses import Clause, Said, about, clause
from ledger.cardtext.ygo_en.conditions import SOMETIMES, When
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import IT, OTHER, SOME, Pronoun, is_one_card, without
from ledger.cardtext.ygo_en.qualities import BATTLING
from ledger.cardtext.ygo_en.zones import HAND
from ledger.events.effects import (
    ANY,
    ENEMY,
    MONSTER,
    OWN,
    Between,
    Count,
    Forbid,
    Not,
    Protect,
    Save,
    Selector,
    Some,
    Status,
    Unaffected,
    UnknownAbility,
    both,
    every,
    terms,
)
from ledger.events.words import Threat


class Danger(Struct, frozen=True):
    """Battle with some cards, or their effects."""

    threat: Threat
    of: Selector = ANY
    activated: bool = False
    non_targeting: bool = False


Dangers = tuple[Danger, ...]
ANY_DANGER = (Danger("battle"), Danger("effect"))


def _effects(*parts: Selector | None, activated: bool | None = None) -> Danger:
    return Danger("effect", both(*parts), bool(activated))


phrases("activated", "activated")
table("whose-effect", {"(a|any|all|the)": ANY, "other": OTHER})
rule("whose-effect", "<possessor>")
rule(
    "some-effects",
    "[<whose-effect>] [<activated>] [<described>] ['s] [<activated>] effect",
    lambda whose, first, cards, second: _effects(whose, cards, activated=first or second),
)
rule(
    "some-effects",
    "[the] [<activated>] effect (of|from) <cards>",
    lambda activated, of: _effects(of, activated=activated),
)
rule(
    "some-effects",
    "[<described>] effect activated by your opponent",
    lambda cards: _effects(cards, ENEMY, activated=True),
)
rule("some-effects", "<cards> (and|or) [their] effect", _effects)
rule("some-effects", "<cards>", lambda cards: None if MONSTER in terms(cards) else _effects(cards))
rule("effects", "<some-effects>")
rule("effects", "<some-effects> , unless it target (it|them|this card)", lambda each: replace(each, non_targeting=True))
rule("effects", "<some-effects> <but-not>", lambda effects, but: replace(effects, of=both(effects.of, but)))
rule("effects", "<some-effects> that do not target (it|them|this card)", lambda each: replace(each, non_targeting=True))
rule("but-not", "[,] except [for|by] [that of|the effect of] <cards> ['s [effect]]", Not)
table("but-not", {"[,] except its own": OTHER})

table("danger", {"[that|this] battle": Danger("battle")})
rule("danger", "battle with <cards>", lambda foe: Danger("battle", foe))
rule("danger", "battle [,] except [by battle] with <cards>", lambda foe: Danger("battle", Not(foe)))
rule("danger", "<effects>")
rule("dangers", "<danger>", lambda danger: (danger,))
rule("dangers", "<danger> [,] (or|and) [by] <danger>", lambda *dangers: dangers)
rule("destroyed", "destroyed [,] (by|in) [,] <dangers>")
table("destroyed", {"destroyed": ANY_DANGER, "destroyed , except by battle": (Danger("effect"),)})


def protected(dangers: Dangers, uses: int | None = None) -> Said:
    """Dangers that differ only in their kind are one ability, and so share its uses."""
    threats: dict[Danger, tuple[Threat, ...]] = {}
    for danger in dangers:
        alike = replace(danger, threat="effect")
        threats[alike] = (*threats.get(alike, ()), danger.threat)
    cards = both(IT, SOME) if uses and len(threats) > 1 else IT
    return tuple(
        Protect(cards, kinds, None if each.of == ANY else each.of, each.non_targeting, uses, each.activated)
        for each, kinds in threats.items()
    )


def _nor_targeted(dangers: Dangers, by: Danger | None = None) -> Said:
    of = (by or dangers[-1]).of
    ban = Forbid(IT, "target", "opponent" if ENEMY in terms(of) else "both", None if of in (ANY, ENEMY) else of)
    return (*protected(dangers), ban)


rule("predicate", "(cannot be|is not|unable to be) <destroyed>", protected)
rule(
    "predicate",
    "cannot be targeted [by [<effects>]] [,] or [be] <destroyed>",
    lambda by, dangers: _nor_targeted(dangers, by),
)
table("predicate", {"cannot be banished": (Forbid(IT, "banish"),), "cannot be tributed": (Forbid(IT, "tribute"),)})
table(
    "predicate", {"cannot (attack|declare a attack) or be tributed": (Forbid(IT, "attack-with"), Forbid(IT, "tribute"))}
)
rule(
    "predicate",
    "cannot be tributed [,] (or|nor) [be] used <harmless>",
    lambda words: (Forbid(IT, "tribute"), UnknownAbility(("permission",), words=words)),
)
rule(
    "predicate",
    "cannot be destroyed <anything>",
    lambda words: (UnknownAbility(("battle", "effect-destruction"), IT, words=words),),
)


@reads("predicate", "cannot be destroyed [,] or banished [,] by <effects>")
def _neither_destroyed_nor_banished(effects: Danger) -> Said:
    return (*protected((effects,)), *_unbanishable(effects))


@reads("predicate", "cannot be banished by <effects>")
def _unbanishable(effects: Danger) -> Said:
    return (Forbid(IT, "banish", by=effects.of),)


@reads("statement", "if <battle> , neither [monster] can be destroyed by [that] battle")
def _neither_is_destroyed(battle: When) -> Clause:
    return clause(Protect(BATTLING, ("battle",), condition=battle.condition))


table("times", {"the (first|next) time": 1, "the first (two|2) times": 2, "the first (three|3) times": 3})


@reads(
    "statement",
    "<times> <each-card> would be <destroyed> each turn , it is not destroyed",
    "<times> <each-card> would be destroyed each turn , by <dangers> , it is not destroyed",
    "each turn , <times> <each-card> would be <destroyed> [that turn] , it is not destroyed",
)
def _the_first_time(uses: int, cards: Selector, dangers: Dangers) -> Clause:
    said = protected(dangers, uses)
    if SOME in terms(cards) and all(each.threat == "battle" for each in dangers):
        # A battle threatens one of a player's monsters at a time, so it is clear which is the first.
        return about(without(cards, SOME), tuple(replace(each, shared=True) for each in said))
    return about(cards, said)


rule(
    "statement",
    "the first <described> that would be <destroyed> [each turn] [,] is not destroyed",
    lambda cards, by: _the_first_time(1, both(cards, SOME), by),
)


# Uses are counted for each card. Against an effect, which of a group comes first is not known.
rule("each-card", "each <described>")
rule(
    "each-card",
    "<cards>",
    lambda cards: cards if is_one_card(cards) or isinstance(cards, Pronoun) else both(cards, SOME),
)
rule("statement", "<times> <each-card> would be <destroyed> [,] it is not destroyed", _the_first_time)
rule(
    "statement", "if <cards> would be <destroyed> , it is not destroyed", lambda cards, by: about(cards, protected(by))
)
rule(
    "statement",
    "once [,] <cards> cannot be <destroyed>",
    lambda cards, by: _the_first_time(1, cards, by),
)
rule("predicate", "cannot be <destroyed> <how-often> (per|each) turn", protected)
table("how-often", {"once": 1, "[up to] twice": 2, "[up to] thrice": 3})


def _unaffected(*dangers: Danger | None) -> Said:
    untargeted = both(IT, Not(Status("targeted")))
    return tuple(Unaffected(untargeted if d.non_targeting else IT, d.of, d.activated) for d in dangers if d)


rule("predicate", "[is|become] (unaffected|not affected) by <effects> [[,] (and|or) [by] <effects>]", _unaffected)
rule(
    "predicate",
    "is (unaffected|not affected) by <anything>",
    lambda words: (UnknownAbility(("immunity",), IT, words=words),),
)

table("price", {"detach 1 material from (this card|it)": Save(IT, (), "detach")})
rule("price", "pay <number> lp", lambda life: Save(IT, (), "pay", life=life))
rule("price", "discard <payment>", lambda cards: Save(IT, (), "discard", both(cards, OWN, HAND)))
rule("price", "tribute <payment>", lambda cards: Save(IT, (), "tribute", both(cards, OWN)))
rule("price", "(destroy <payment>|<particular> is destroyed)", lambda cards: Save(IT, (), "destroy", cards))
rule("price", "banish <payment>", lambda cards: Save(IT, (), "banish", cards))
rule("price", "send <payment> to the gy", lambda cards: Save(IT, (), "send", cards))
rule(
    "price",
    "remove <number> <counter> from (<particular>|<zone>)",
    lambda n, _, cards: Save(IT, (), "counter", cards, n),
)
rule("price", "remove <number> of this counter", lambda n: Save(IT, (), "counter", life=n))
rule("payment", "[1 [of]] <cards> [from <zone>]", both)
rule("payment", "1 <described> or 1 <described>", two_kinds)
rule("prices", "<price>", lambda price: (price, True))
rule("prices", "<price> [,] for each of that <described>", lambda price, _: (price, False))
rule("prices", "destroy that many <described>", lambda cards: (Save(IT, (), "destroy", cards), False))
phrases("may", "you (can|may)")


@reads(
    "statement",
    "if [exactly 1] <cards> (would be|is) <destroyed> [<exception>] [[,] <when>] , [<may>] <prices> [,] instead",
)
def _substitution(
    cards: Selector,
    dangers: Dangers,
    but: Selector | None,
    when: When | None,
    may: bool | None,
    prices: tuple[Save, bool],
) -> Clause:
    price, for_all = prices
    save = replace(
        price,
        optional=bool(may),
        for_all=for_all and not is_one_card(cards),
        condition=when.condition if when else None,
    )
    if not (for_all or is_one_card(cards)):
        # It saves all of them or none, which the rules can tell only of one card.
        save = replace(save, condition=every(save.condition, Some((Between(Count(cards), None, 1), SOMETIMES))))
    alike = [each for each in protected(dangers) if isinstance(each, Protect)]
    plain = not any(each.activated or each.non_targeting for each in alike)
    said = tuple(replace(save, threats=each.threats, against=each.against) for each in alike)
    return about(both(cards, but, None if plain else SOME), said)
