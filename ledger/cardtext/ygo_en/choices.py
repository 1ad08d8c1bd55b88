"""What a step acts on: "up to 2 Spells on the field", "all monsters you control", "that target"."""

from typing import Any

from msgspec.structs import replace

from ledger.cardtext.ygo_en.amounts import THAT_MANY
from ledger.cardtext.ygo_en.cards import DECK, narrowed, two_kinds
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import IT
from ledger.events.effects import (
    ANY,
    Amount,
    AnyOf,
    Choice,
    Extreme,
    Selector,
    UnknownAmount,
    both,
    either,
)

Quantity = tuple[Amount, Amount | None]
# What later words add to a choice: some of its fields, with more for `among` to fit.
Addition = dict[str, Any]

rule("quantity", "[exactly] <number>", lambda n: (n, n))
rule("quantity", "up to <number>", lambda n: (1, n))
rule("quantity", "<number> or <number>", lambda least, most: (least, most))
rule("quantity", "<number> or more", lambda least: (least, None))
table("quantity", {"a": (1, 1), "any number [of]": (1, None)})
table("quantity", {"(that many|the same number of|a equal number of)": (THAT_MANY, THAT_MANY)})
table("quantity", {"up to (that many|the same number of)": (1, THAT_MANY)})
phrases("random", "random")

rule("pool", "<described>")
rule("pool", "of <possessor> <described>", narrowed)
rule("pool", "of <particular>")
rule("pool", "<described> [,] or <described>", two_kinds)
rule("pool", "<described> , <described> , or <described>", lambda a, b, c: either(two_kinds(a, c), two_kinds(b, c)))


@reads("one-choice", "<quantity> [<random>] <pool>")
def _choice(quantity: Quantity, random: bool | None, among: Selector) -> Choice:
    return Choice("", among, *quantity, how="random" if random else "pick")


rule("one-choice", "the [1] <described>", lambda cards: Choice("", cards) if isinstance(cards, Extreme) else None)
rule("choice", "<one-choice>")


@reads("choice", "<one-choice> [,] or <one-choice> [,]")
def _one_or_other(first: Choice, second: Choice) -> Choice | None:
    alike = replace(first, among=ANY) == replace(second, among=ANY)
    return replace(first, among=two_kinds(first.among, second.among)) if alike else None


@reads("choice", "<one-choice> , <one-choice> , or <one-choice> [,]")
def _one_of_three(first: Choice, second: Choice, third: Choice) -> Choice | None:
    rest = _one_or_other(second, third)
    return rest and replace(rest, among=either(two_kinds(first.among, third.among), rest.among))


@reads("choice", "the top [<number>] card of <owner> deck", "[<number>] card from the top of <owner> deck")
def _from_the_top(count: int | None, whose: Selector) -> Choice:
    return Choice("", both(whose, DECK), count or 1, count or 1, how="top")


# The number comes later, as in "cards your opponent controls, up to the number of ...".
UNNUMBERED = UnknownAmount("how many")
rule("choice", "[a number of] <described>", lambda cards: Choice("", cards, UNNUMBERED, UNNUMBERED))

rule("one-object", "<particular>")
rule("one-object", "all [of] <cards>")
rule("one-object", "(each|any) <described>")
rule("one-object", "as many <described> as possible <detail>*", lambda cards, details: narrowed(cards, *details))
rule("one-object", "as many <described> <late-detail>* as possible", lambda cards, more: added(cards, *more))
rule("one-object", "[all] [the] <described> among it <detail>*", lambda cards, more: both(IT, cards, *more))
rule("one-object", "<choice>")
table("one-object", {"(both|both it|it both)": IT})
rule("one-object", "both [of] <particular>")
rule("one-object", "<possessor> [entire] <pile>", both)
rule("object", "<one-object>")
rule("object", "[both] <one-object> [,] and <one-object> [,]", lambda first, second: AnyOf((first, second)))

rule("late-detail", "from <zone> <detail>*", lambda zone, details: {"among": both(zone, *details)})
rule("late-detail", "from <zone> [,] or [from] <zone>", lambda *zones: {"among": either(*zones)})
rule("late-detail", "from <zone> [,] or [that] [is] <place>", lambda *zones: {"among": either(*zones)})
rule("late-detail", "<different> <detail>*", lambda trait, details: {"different": trait, "among": both(*details)})
rule("late-detail", "[,] up to <amount>", lambda amount: {"least": 1, "most": amount})
rule("late-detail", "[,] equal to <amount>", lambda amount: {"least": amount, "most": amount})
rule("late-detail", "{ (max|up to) <number> }", lambda most: {"most": most})
table("late-detail", {"at random": {"how": "random"}})


def added(cards: Selector, *additions: Addition) -> Selector | None:
    """None if they do not belong to these cards."""
    if isinstance(cards, AnyOf) and additions:
        parts = [added(part, *additions) or part for part in cards.parts]
        return AnyOf(tuple(parts)) if tuple(parts) != cards.parts else None
    for addition in additions:
        fields = dict(addition)
        among = narrowed(cards.among if isinstance(cards, Choice) else cards, fields.pop("among", None))
        if among is None or (fields and not isinstance(cards, Choice)):
            return None
        if isinstance(cards, Choice) and "least" in fields and cards.least != UNNUMBERED and cards.most is not None:
            return None
        cards = replace(cards, among=among, **fields) if isinstance(cards, Choice) else among
    return cards
