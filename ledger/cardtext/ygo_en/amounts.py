"""How much: "300 ATK for each Warrior in your GY", "ATK equal to its Level x 100"."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.english import reads, rule, table
from ledger.cardtext.ygo_en.measures import Figure
from ledger.cardtext.ygo_en.pronouns import IT, Pronoun
from ledger.events.effects import (
    ENEMY,
    MONSTER,
    ON_FIELD,
    THIS,
    Amount,
    Choice,
    Count,
    Gap,
    Life,
    Outcome,
    Related,
    Scaled,
    Selector,
    Sum,
    Total,
    UnknownAmount,
    both,
)

# The number that the text has just spoken of.
THAT_MANY = Outcome("that many")
# The latest of its kind, whatever has been counted since.
THAT_DAMAGE, THAT_LIFE, THE_RESULT = Outcome("that damage"), Outcome("that life"), Outcome("the result")
# What a bare "for each" counts: the cards last spoken of.
EACH = Outcome("each")
SPOKEN_NUMBERS = (THAT_MANY, EACH, THAT_DAMAGE, THAT_LIFE, THE_RESULT)


def scaled(amount: Amount, times: int) -> Amount:
    if isinstance(amount, int):
        return amount * times
    if isinstance(amount, Scaled):
        return Scaled(amount.amount, amount.times * times, amount.per, amount.round_up)
    return amount if times == 1 else Scaled(amount, times)


def half(amount: Amount) -> Amount:
    """Half of a figure is rounded up, and half of a number of cards down."""
    return Scaled(amount, per=2, round_up=not isinstance(amount, Count))


def total(figure: Figure, cards: Selector) -> Total:
    return Total(figure[0], cards, original=figure[1])


rule("different", "with [a] different <trait-name> [from each other]")
rule("things", "<described> <different> <detail>*", lambda cards, trait, more: Count(both(cards, *more), trait))
rule("things", "different <trait-name> <places>", lambda trait, place: Count(both(MONSTER, place), trait))
rule("things", "different <trait-name> (among|of) [the] <cards>", lambda trait, cards: Count(cards, trait))
rule("things", "[of] <cards>", Count)
rule("things", "that target <places>", lambda place: Count(both(Pronoun("target"), place)))
rule("things", "<done>", lambda done: Count(Pronoun(done)))
rule("things", "material attached to [a] <cards>", lambda cards: Total("materials", cards))
rule("things", "material <cards> have", lambda cards: Total("materials", cards))
rule("things", "material <places>", lambda place: Total("materials", place))
table("things", {"(of its material|material [attached])": Total("materials", IT)})
table("things", {"material detached [<by-this-effect>]": Count(Pronoun("detach"))})
rule(
    "things", "[of (this|that|its)] <counter> [<counted-on>]", lambda kind, on: Total("counters", on or THIS, kind=kind)
)
rule("counted-on", "on <particular>")
rule("counted-on", "<places>")


@reads("things", "[the] <quality>* <noun> [you] <done> [<by-this-effect>]")
def _cards_done(qualities: tuple[Selector, ...], noun: Selector, done: str, _: bool | None) -> Amount:
    return THAT_MANY if done == "draw" else Count(both(Pronoun(done), *qualities, noun))


rule("for-each", "for (each|every) [1] <things>")
rule("for-each", "for every <number> <things>", lambda per, things: Scaled(things, per=per) if per else None)
table("for-each", {"for each": EACH})
rule("things", "<done> <noun>", lambda done, noun: Count(both(Pronoun(done), noun)))
rule("for-each", "for (each|every) <unclear>", UnknownAmount)

rule("count", "the [total] number of <things>")
table("count", {"the number your opponent control": Count(both(ENEMY, ON_FIELD))})
rule("count", "the number <done>", lambda done: Count(Pronoun(done)))
rule(
    "count",
    "the highest <figure> [on the field] (among|of) <cards> [in the gy] [<tie>]",
    lambda figure, cards, _: replace(total(figure, cards), highest=True),
)
rule(
    "count",
    "the difference between its original atk and [its] current atk",
    lambda: Gap(Total("atk", IT, True), Total("atk", IT)),
)
table("count", {"their lp": Life("opponent")})
rule("count", "(its|their) [own|combined|total] <figure> [on the field]", lambda figure: total(figure, IT))
rule("count", "<particular> 's [combined|total] <figure> [on the field]", lambda cards, figure: total(figure, cards))
rule("count", "the (combined|total) <figure> of [the] <cards>", total)
rule(
    "count",
    "the combined <figure> of the [<way>] material used (for its <way> summon|to summon it)",
    lambda figure, *_: total(figure, Related("used-for", THIS)),
)
rule("count", "the <figure> of <particular> [on the field]", total)
rule("count", "the <figure> <particular> had on the field", total)
rule(
    "count",
    "<particular> 's <figure> (in the gy|it had (there|on the field))",
    lambda cards, figure: total(figure, cards),
)
rule("count", "1 of <particular> 's <figure>", lambda cards, figure: total(figure, Choice("", cards)))
rule("count", "the number of material <particular> had", lambda cards: Total("materials", cards))
table("things", {"[<way>] material <used-for-it>": Count(Related("used-for", THIS))})
rule("things", "card used as material <origin>", lambda origin: Count(both(Related("used-for", THIS), origin)))
table("count", {"your lp": Life("you"), "your opponent 's lp": Life("opponent")})
table("count", {"the difference (between|in) your lp and your opponent 's [lp]": Gap(Life("you"), Life("opponent"))})
rule(
    "count",
    "the difference between the <figure> of <particular> and <particular>",
    lambda figure, *two: Gap(*(total(figure, each) for each in two)),
)
table(
    "count", {"(that [same] (much|many|amount|number)|the same (amount|number))": THAT_MANY, "the result": THE_RESULT}
)
table("count", {"(the|that) [amount of] [battle] damage [you took|inflicted|taken]": THAT_DAMAGE})
table("count", {"the damage inflicted [to your opponent] by this effect": THAT_DAMAGE})
table("count", {"the [amount of] lp [you] (paid|lost|gained)": THAT_LIFE})

rule("amount", "<number> [point]")
rule("amount", "<number> [point] <for-each>", lambda each, per: scaled(per, each))
rule("amount", "<number> [point] (x|times|multiplied by) <count>", lambda each, count: scaled(count, each))
rule("amount", "<count> (x|multiplied by) <number> [point]", scaled)
rule("amount", "half [of] <count>", half)
rule("amount", "(twice|double) <count>", lambda count: scaled(count, 2))
rule("amount", "<count> + <number>", lambda count, more: Sum((count, more)))
rule("amount", "<count>")
rule("amount", "<anything>", UnknownAmount)
