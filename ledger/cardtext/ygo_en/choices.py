"""What a step acts on: "up to 2 Spells on the field", "all monsters you control", "that target"."""

from typing import Any

from msgspec.structs import replace

from ledger.cardtext.ygo_en.amounts import THAT_MANY
from ledger.cardtext.ygo_en.cards import narrowed, two_kinds
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import BOTH, IT, OTHER, SAME, Pronoun, without
from ledger.cardtext.ygo_en.zones import DECK
from ledger.events.effects import (
    ANY,
    ENEMY,
    MONSTER,
    ON_FIELD,
    OWN,
    Amount,
    AnyOf,
    Choice,
    Declared,
    Extreme,
    In,
    Measure,
    Not,
    Related,
    Selector,
    Shares,
    Trait,
    UnknownAmount,
    both,
    changed,
    either,
    find,
    places_of,
    terms,
)

Quantity = tuple[Amount, Amount | None]
# What later words add to a choice: some of its fields, with more for `among` to fit.
Addition = dict[str, Any]

rule("quantity", "[exactly] <number>", lambda n: (n, n))
rule("quantity", "up to <number>", lambda n: (1, n))
rule("quantity", "<number> or <number>", lambda least, most: (least, most) if most == least + 1 else None)
rule("quantity", "<number> more", lambda n: (n, n))
rule("quantity", "<number> or more", lambda least: (least, None))
table("quantity", {"a": (1, 1), "any number [of]": (1, None)})
table("quantity", {"(that many|the same number of|a equal number of)": (THAT_MANY, THAT_MANY)})
table("quantity", {"up to (that many|the same number of)": (1, THAT_MANY)})
phrases("random", "random")

rule("pool", "<described>")
rule("pool", "[<quality>] <possessor> <described>", narrowed)
table(
    "pool",
    {
        "of the fusion material (whose name is mentioned|listed) on (it|that <noun>)": both(
            MONSTER, Related("named-by", IT)
        )
    },
)
rule("pool", "of (the|that) <names> <detail>*", lambda names, details: narrowed(names, *details))
rule("pool", "of <possessor> <described> or <described>", lambda side, *kinds: both(side, two_kinds(*kinds)))
table("pool", {"of that declared card": Declared()})
rule("pool", "<described> from it", lambda cards: both(cards, IT))
rule("pool", "of <possessor> <described>", narrowed)
rule("pool", "of <particular>")
rule("pool", "<described> [,] or <described>", two_kinds)
rule("pool", "<described> , <described> , or <described>", lambda a, b, c: either(two_kinds(a, c), two_kinds(b, c)))


@reads("one-choice", "<quantity> [<random>] <pool>")
def _choice(quantity: Quantity, random: bool | None, among: Selector) -> Choice:
    return _like_each_other(Choice("", among, *quantity, how="random" if random else "pick"))


def _like_each_other(choice: Choice) -> Choice:
    """ "2 monsters with the same Level" are compared to each other."""
    if not isinstance(choice.least, int) or choice.least < 2:
        return choice
    alike = next((each for each in terms(choice.among) if SAME in find(Pronoun, each)), None)
    if alike and (trait := _trait_of(alike)):
        return replace(choice, among=without(choice.among, alike), same=trait)
    return choice


def _trait_of(alike: Selector) -> Trait | None:
    if isinstance(alike, Shares):
        return alike.trait
    return "level" if isinstance(alike, Measure) and alike.gauge == "level" else None


rule("one-choice", "the [1] <described>", lambda cards: Choice("", cards) if isinstance(cards, Extreme) else None)
rule("one-choice", "the card in your other pendulum zone", lambda: Choice("", both(OWN, In("pendulum-zone"), OTHER)))
rule("choice", "<one-choice>")


@reads("choice", "<one-choice> [,] or <one-choice> [,]")
def _one_or_other(first: Choice, second: Choice) -> Choice | None:
    alike = replace(first, among=ANY) == replace(second, among=ANY)
    return replace(first, among=two_kinds(first.among, second.among)) if alike else None


@reads("choice", "<one-choice> from <zone> [,] or <one-choice> from <zone>")
def _each_from_its_place(first: Choice, here: Selector, second: Choice, there: Selector) -> Choice | None:
    placed = (replace(each, among=both(each.among, zone)) for each, zone in ((first, here), (second, there)))
    return _one_or_other(*placed)


@reads("object", "<number> <described> { <one-choice> and <one-choice> }")
@reads("object", "<number> of <cards> { <one-choice> and <one-choice> }")
def _itemised(_: int, cards: Selector, *choices: Choice) -> Selector:
    return AnyOf(tuple(replace(each, among=both(each.among, cards)) for each in choices))


@reads("object", "<number> <described> { 1 (on|from) each field }")
def _one_on_each_field(_: int, cards: Selector) -> Selector:
    return AnyOf(tuple(Choice("", both(cards, side, ON_FIELD)) for side in (OWN, ENEMY)))


@reads("object", "<one-choice> (on|from|in) each player 's <pile> <detail>*")
def _from_each_player(choice: Choice, pile: Selector, details: tuple[Selector, ...]) -> Selector:
    return AnyOf(tuple(replace(choice, among=both(choice.among, side, pile, *details)) for side in (OWN, ENEMY)))


@reads("object", "<one-choice> each from [both] <owner> <pile> and <pile>")
def _one_from_each(choice: Choice, whose: Selector, *piles: Selector) -> Selector:
    return AnyOf(tuple(replace(choice, among=both(choice.among, whose, pile)) for pile in piles))


@reads("one-choice", "up to 1 each of <described>")
def _one_of_each(cards: Selector) -> Choice:
    kinds = next((each.parts for each in terms(cards) if isinstance(each, AnyOf)), ())
    return Choice("", cards, 1, len(kinds) or None)


@reads("object", "<number> <quality> and <one-choice>")
def _two_kinds_of_one_noun(count: int, first: Selector, second: Choice) -> Selector:
    """ "1 DARK and 1 WIND monster in your GY": the second's other words are for both."""
    return AnyOf((Choice("", both(first, *terms(second.among)[1:]), count, count), second))


@reads("object", "a equal number of <described> and <described>")
def _as_many_of_each(first: Selector, second: Selector) -> Selector:
    return AnyOf((Choice("", first, 1, None), Choice("", second, THAT_MANY, THAT_MANY)))


@reads("one-object", "either <particular> or <particular>")
def _one_of_two(first: Selector, second: Selector) -> Selector:
    return Choice("", either(first, second))


@reads("choice", "<one-choice> , <one-choice> , or <one-choice> [,]")
def _one_of_three(first: Choice, second: Choice, third: Choice) -> Choice | None:
    rest = _one_or_other(second, third)
    return rest and replace(rest, among=either(two_kinds(first.among, third.among), rest.among))


@reads("choice", "the top [<number>] card of <owner> deck", "[<number>] card from the top of <owner> deck")
@reads("choice", "the top [<number>] card from <owner> deck", "<count> card from the top of <owner> deck")
def _from_the_top(count: Amount | None, whose: Selector) -> Choice:
    return Choice("", both(whose, DECK), count or 1, count or 1, how="top")


# The number comes later, as in "cards your opponent controls, up to the number of ...".
UNNUMBERED = UnknownAmount("how many")
rule("choice", "[a number of] <described>", lambda cards: Choice("", cards, UNNUMBERED, UNNUMBERED))

rule(
    "choice",
    "card from the top of <owner> deck",
    lambda whose: Choice("", both(whose, DECK), UNNUMBERED, UNNUMBERED, how="top"),
)

rule("one-object", "<particular>")
rule("one-object", "<particular> from <zone>", lambda cards, zone: _from(cards, zone))
rule("one-object", "as many of <possessor> <described> as possible", narrowed)
rule("one-object", "as many copies of <names> as possible")
rule("one-object", "as many of <particular> as possible")
rule("one-object", "as many of <particular> as possible from <zone>", lambda cards, zone: _from(cards, zone))
rule("one-object", "all [of] <cards>")
rule("one-object", "(each|any) <described>")
rule("one-object", "as many <described> as possible <detail>*", lambda cards, details: narrowed(cards, *details))
rule(
    "one-object",
    "as many <noun> as possible that was <done> <by-this-effect>",
    lambda noun, done, _: Pronoun(done, noun),
)
rule("one-object", "as many <described> <late-detail>* as possible", lambda cards, more: added(cards, *more))
rule("one-object", "[all] [the] <described> among (it|them) <detail>*", lambda cards, more: both(IT, cards, *more))
rule("one-object", "<choice>")
rule("one-object", "both <described>")
table("one-object", {"(both|both them|them both)": BOTH})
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
rule("late-detail", "[,] including [[at least] 1] <cards> [,]", lambda cards: {"including": cards})
rule("late-detail", "with the same <trait-name> as each other", lambda trait: {"same": trait})
rule("late-detail", "{ <different> }", lambda trait: {"different": trait})
rule("late-detail", "[,] <places>", lambda place: {"among": place})
rule("late-detail", "[,] (with|that have|whose) <measure>", lambda measure: {"among": measure})
rule("late-detail", ", and <measure>", lambda measure: {"among": measure})
rule("late-detail", "[,] that <mention>", lambda mention: {"among": mention})
rule("late-detail", "whose name is mentioned on <particular>", lambda cards: {"among": Related("named-by", cards)})
rule("late-detail", "that is not <particular>", lambda cards: {"among": Not(cards)})
table("late-detail", {"([{] at random [}]|randomly)": {"how": "random"}})
# What the Levels come to is the players' to check, and these others only spell out what is meant.
table(
    "late-detail",
    {"[,] whose total level ... (level [of (the|that) ritual monster]|<number>)": {}, "of your choice": {}},
)
table("late-detail", {"{ or (their|your) entire hand , if less than <number> }": {"least": 1}})


def _from(cards: Selector, zone: Selector) -> Selector:
    """The place also tells which card a pronoun means."""

    def there(part: object) -> object:
        if isinstance(part, Pronoun) and part.name == "that":
            return replace(part, described=both(part.described, zone))
        return part

    return both(changed(cards, there), zone)


def added(cards: Selector, *additions: Addition) -> Selector | None:
    """None if they do not belong to these cards."""
    if isinstance(cards, AnyOf) and additions:
        parts = [added(part, *additions) or part for part in cards.parts]
        return AnyOf(tuple(parts)) if tuple(parts) != cards.parts else None
    for addition in additions:
        fields = dict(addition)
        if any(find(Pronoun, cards)) and not isinstance(cards, Choice) and places_of(fields.get("among", ANY)):
            return None
        among = narrowed(cards.among if isinstance(cards, Choice) else cards, fields.pop("among", None))
        if among is None or (fields and not isinstance(cards, Choice)):
            return None
        if not isinstance(cards, Choice):
            cards = among
        elif {"least", "most"} <= set(fields) and cards.least != UNNUMBERED and cards.most is not None:
            # It has a number already.
            return None
        else:
            cards = _like_each_other(replace(cards, among=among, **fields))
    return cards
