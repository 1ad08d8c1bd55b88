"""When a bullet applies: "This card gains these effects, based on the number of its materials. ● 2+: ..."."""

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.amounts import THAT_MANY
from ledger.cardtext.ygo_en.conditions import SOMETIMES, When, all_of
from ledger.cardtext.ygo_en.english import ENGLISH, phrases, reads, rule
from ledger.cardtext.ygo_en.measures import Limits
from ledger.cardtext.ygo_en.pronouns import Pronoun, meaning_it
from ledger.cardtext.ygo_en.words import spelt
from ledger.events.effects import (
    THIS,
    Amount,
    Between,
    CameFrom,
    Condition,
    Exists,
    Related,
    Selector,
    UnknownCondition,
    both,
    every,
    has_unknown,
    places_of,
)

phrases(
    "grants",
    "[this card|it] gain (this|the following|the) [appropriate] effect",
    "apply (this|the following|the) [appropriate] effect",
    "(this card|it) gain effect",
    "this card 's effect change",
)
phrases("based-on", "[,] (based on|depending on|according to)")
rule("label", "<limits>")
rule("label", "<number> to <number>", lambda least, most: (least, most))


# Each of these reads the sentence that leads the list, and then a bullet's label, with ":" between them.
@reads("bullet", "[<when> ,] <grants> <based-on> the number of <things> : <label>")
def _by_number(when: When | None, _: bool, __: bool, things: Amount, limits: Limits) -> Condition:
    # A bare number can mean just that many, or that many and more.
    bare = limits[0] and limits[0] == limits[1]
    counted = Between(things, limits[0], None if bare else limits[1])
    return all_of(when.condition if when else None, counted, SOMETIMES if bare else None)


@reads("bullet", "[<when> ,] <grants> <based-on> the <trait-name> of [the] <cards> : <quality>")
def _by_trait(when: When | None, _: bool, __: bool, ___: str, cards: Selector, trait: Selector) -> Condition:
    return all_of(when.condition if when else None, Exists(both(cards, trait)))


@reads("bullet", "<grants> <based-on> the <trait-name> of [the] material used for its <way> summon : <quality>")
def _by_material(_: bool, __: bool, ___: str, ____: str, trait: Selector) -> Condition:
    return Exists(both(Related("used-for", THIS), trait))


@reads("bullet", "[<when> ,] <grants> [<when>] : [<when>]", ": <when>")
def _while(*parts: When | bool | None) -> Condition:
    return all_of(*(part.condition for part in parts if isinstance(part, When)))


def bullet_condition(lead: Words, label: Words) -> Condition | None:
    found = ENGLISH.readings("bullet", (*(word for word in lead if word != ":"), ":", *label))
    return every(min((meaning_it(each, THIS) for each in found), key=has_unknown, default=SOMETIMES))


# The labels of an activated effect's bullets. "That many" is what its cost came to.
rule("option", "<based-on> the number ... : <label>", lambda _, limits: Between(THAT_MANY, *limits))
rule("option", "<based-on> this card 's [current] battle position : <quality>", lambda _, how: Exists(both(THIS, how)))
rule("option", "<based-on> the <trait-name> of [the] <cards> : <quality>", lambda _, __, *cards: Exists(both(*cards)))


@reads("option", "<based-on> where you <done> it from : <pile>")
def _by_origin(_: bool, done: str, pile: Selector) -> Condition:
    return Exists(both(Pronoun(done), *map(CameFrom, places_of(pile))))


def label_condition(lead: Words, label: Words) -> Condition:
    start = next((start for _, start, _ in ENGLISH.search("based-on", lead)), len(lead))
    found: list[Condition] = ENGLISH.readings("option", (*lead[start:], ":", *label), wildcards=False)
    return found[0] if found else UnknownCondition(spelt(label))
