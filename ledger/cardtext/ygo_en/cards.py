"""Which cards a phrase means: "all other face-up Level 4 or lower Warrior monsters you control"."""

from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import IT, MENTIONS_IT, OTHER, SAME, SOME, Pronoun, is_one_card, without
from ledger.cardtext.ygo_en.qualities import OF_THE_EXTRA_DECK
from ledger.cardtext.ygo_en.zones import BANISHED
from ledger.events.effects import (
    ANY,
    ENEMY,
    FACE_UP,
    FOE,
    ON_FIELD,
    OWN,
    THIS,
    AnyOf,
    Archetype,
    CameFrom,
    Declared,
    Extreme,
    In,
    InPosition,
    Mentions,
    Named,
    Not,
    OfKind,
    Related,
    Selector,
    Shares,
    Side,
    Status,
    Tagged,
    UnknownCards,
    both,
    either,
    find,
    places_of,
    ranked,
    swapped,
    terms,
)
from ledger.events.words import MONSTER_TYPES

ATTACHED = Related("material-of", THIS)
# Words after the noun.
rule("detail", "[(that|which) is] [already] <places>")
rule("detail", "(with|that have|whose) <measure>")
rule("detail", "without <holding>", Not)
rule("detail", "(with|that have) <holding>")

rule("detail", "[that is] in <position>")
table("position", {"[face-up] attack position": InPosition("attack"), "defense position": InPosition("defense")})
table("position", {"face-up defense position": both(InPosition("defense"), FACE_UP)})
table("position", {"face-down defense position": InPosition("set")})


def _made_from(materials: Selector) -> Selector:
    """In "using a face-up monster on the field", that is how the material was then, so it is not asked of it now."""
    return Related("made-from", without(materials, ON_FIELD, FACE_UP))


rule("mention", "[specifically] (mention|list) [the card] <name> [in (its|their) text]", Mentions)
rule("mention", "mention <name> as material", Mentions)
table("mention", {"mention (it|any of that card)": MENTIONS_IT})
rule("detail", "that <mention>")
rule("detail", "{ <quality> }")
rule("detail", "{ <tag> or <tag> , <quality> }", lambda a, b, more: both(either(Tagged(a), Tagged(b)), more))
table("detail", {"{ if (possible|any) }": ANY})
table("detail", {"of that declared type": Declared()})
rule("detail", "of the same <trait-name>", lambda trait: Shares(trait, SAME))
rule("detail", "of (that|the declared) <trait-name>", lambda trait: Shares(trait, IT))
rule("detail", "(that point|pointing) to <cards>", lambda cards: Related("pointing-to", cards))
rule("detail", "co-linked to <cards>", lambda cards: Related("co-linked-with", cards))
table("detail", {"with that (name|original name)": Shares("name", IT)})
table("detail", {"it point to": Related("linked-from", THIS)})
rule("made-with", "([by] using|with) <cards> as [a] [<way>] material", lambda cards, _: _made_from(cards))
rule("made-with", "(using|by tributing) <cards>", lambda cards: Related("made-from", cards))
rule("made-with", "by (the effect of <cards>|<cards> 's effect)", lambda cards: Related("summoned-by", cards))
table("made-with", {"([in] this way|by (this|its own) effect)": Status("own-way")})
rule("detail", "[that (was|is)] <summoned> <made-with>", both)
rule("detail", "that used <cards> as [a] [<way>] material [monster]", lambda cards, _: _made_from(cards))
rule("detail", "that was summoned <made-with>")
table("detail", {"summoned this way": Status("own-way")})
phrases("for-its-summon", "(for|in) (its|this card 's) [<way>] summon", "to <way> summon this card")
phrases(
    "used-for-it",
    "used [as material] <for-its-summon>",
    "used for the <way> summon of this card",
    "tributed <for-its-summon>",
    "used as its [<way>] material",
)
table("detail", {"[that was] <used-for-it>": Related("used-for", THIS)})
rule("detail", "[that is] <equipment>")
rule("equipment", "equipped with <cards>", lambda cards: Related("equipped-with", cards))
table("detail", {"equipped to (this card|it)": Related("equipped-to", THIS)})
table(
    "detail",
    {
        "equipped to (this card|it) (by|with) (this|its|its own|this card 's) effect": both(
            Related("equipped-to", THIS), SOME
        )
    },
)
rule("detail", "whose original (type|attribute) is <quality>")
rule("detail", "that (is|was) <trait>")
rule("detail", "that is not <standing>", Not)
table("detail", {"controlled by your opponent": ENEMY})
table("detail", {"[that is] owned by your opponent": Side("opponent", owner=True), "you own": Side("you", owner=True)})
rule("detail", "(that battle [with]|battling [with]|that is battling) <cards>", lambda foe: Related("battling", foe))
table("detail", {"(it|this card) (is battling|battled|battle)": FOE, "that battled (it|this card)": FOE})
table(
    "detail", {"attached to (it|this card) [as material]": ATTACHED, "this card point to": Related("linked-from", THIS)}
)
table("detail", {"in (this|its|this card 's|the same) column [as this card]": Related("in-column-of", THIS)})
rule("detail", "that is not [a] <described>", Not)
rule("detail", "with <name> in (its|their) [original] [card] name", Archetype)
rule("detail", "<exception>")
rule("exception", "[,] (except [for]|other than) <cards> [,]", Not)
rule("exception", "{ (except [for]|other than) <cards> }", Not)
rule("origin", "from <zone>", lambda zone: either(*map(CameFrom, places_of(zone))))
rule("detail", "[that (was|is)] <summoned> [<origin>]", both)
table(
    "detail",
    {"that can be normal summoned (/|or) set": both(Not(OF_THE_EXTRA_DECK), UnknownCards("can be normal summoned"))},
)
rule("detail", "(that|whose|with|which) <unclear>", UnknownCards)


def _has_a_place(cards: Selector) -> bool:
    return any(isinstance(each, In) or (isinstance(each, AnyOf) and any(find(In, each))) for each in terms(cards))


def narrowed(*parts: Selector | None) -> Selector | None:
    """One phrase names one place. A second belongs to something else in the sentence."""
    if sum(_has_a_place(each) for each in parts if each) > 1:
        return None
    return ranked(both(*parts))


rule("described", "<quality>* <noun> <detail>*", lambda qualities, noun, details: narrowed(*qualities, noun, *details))
rule("next-name", ", <name>")
rule("names", "<name>", Named)
rule("names", "<name> <next-name>* [,] (or|and) <name>", lambda a, more, z: either(*map(Named, (a, *more, z))))
rule("described", "[<face>] <names> <detail>*", lambda face, names, details: narrowed(face, names, *details))
table(
    "described",
    {
        "monster card [on the field] treated as [a] continuous (spell|trap) [on the field]": both(
            In("spell-zone"), FACE_UP, Not(OfKind("equip")), either(*map(Tagged, MONSTER_TYPES))
        )
    },
)
rule(
    "described", "<quality>* <noun> <name> <detail>*", lambda a, noun, name, z: narrowed(*a, noun, Archetype(name), *z)
)
table("face", {"face-up": FACE_UP, "(other|another)": OTHER, "banished": BANISHED})

rule("one-kind", "<particular>")
rule("one-kind", "[a|all|any|each|every] <described>")
rule("one-kind", "the <described>", lambda cards: cards if isinstance(cards, Extreme) or is_one_card(cards) else None)
rule("one-kind", "[(all|each|any) [of]] <possessor> <described>", narrowed)
table("possessor", {"(any|either) player 's": ANY})
table("possessor", {"(the opponent 's|your opponent 's|a opponent 's|opponent 's)": ENEMY, "your": OWN})
rule("cards", "<one-kind>")
table("cards", {"(any|either) of them": IT})


@reads("cards", "<one-kind> [,] (or|and) <one-kind>")
def two_kinds(first: Selector, second: Selector) -> Selector:
    """In "Spells and monsters you control", the place is that of both."""
    placed = _has_a_place(first) or any(isinstance(each, Side | Pronoun) for each in terms(first))
    if not (placed or is_one_card(first)):
        first = both(first, *(each for each in terms(second) if isinstance(each, Side) or _has_a_place(each)))
    names = [Mentions(each.name) for each in find(Named, first)]
    second = swapped(second, MENTIONS_IT, either(*names)) if names else second
    return either(first, second)


rule("cards", "<one-kind> , or <one-kind> ,", two_kinds)
rule("cards", "<one-kind> , <one-kind> , (or|and) <one-kind>", lambda a, b, c: either(two_kinds(a, c), two_kinds(b, c)))
