"""Which cards a phrase means: "all other face-up Level 4 or lower Warrior monsters you control"."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.english import phrases, reads, rule, scan, table
from ledger.cardtext.ygo_en.pronouns import (
    BOTH,
    IT,
    MENTIONS_IT,
    REST,
    RIVAL,
    SOME,
    THEM,
    Pronoun,
    is_one_card,
    without,
)
from ledger.cardtext.ygo_en.words import QUOTE
from ledger.events.effects import (
    ANY,
    CAUSE,
    ENEMY,
    EQUIPPED,
    FACE_UP,
    FOE,
    MONSTER,
    ON_FIELD,
    OWN,
    THAT,
    THIS,
    Amount,
    AnyOf,
    Archetype,
    CameFrom,
    Declared,
    Extreme,
    Gauge,
    In,
    InPosition,
    Measure,
    Mentions,
    Named,
    Not,
    OfKind,
    Ref,
    Related,
    Selector,
    Shares,
    Side,
    Status,
    Subject,
    Sum,
    SummonedBy,
    Tagged,
    Total,
    Trait,
    UnknownCards,
    both,
    either,
    find,
    places_of,
    ranked,
    swapped,
    terms,
)
from ledger.events.words import ATTRIBUTES, MONSTER_TYPES

Limits = tuple[int | None, int | None]
# A gauge, and whether it is the original one.
Figure = tuple[Gauge, bool]

_KINDS_OF_CARD = (
    *("normal", "effect", "ritual", "fusion", "synchro", "xyz", "link", "pendulum", "tuner", "flip", "gemini"),
    *("spirit", "union", "toon", "continuous", "quick-play", "counter", "field"),
)
OTHER, SPELL_OR_TRAP = Not(THIS), Not(MONSTER)
HAND, GRAVEYARD, DECK, BANISHED = In("hand"), In("graveyard"), In("deck"), In("banished")
ATTACHED = Related("material-of", THIS)
BATTLING, ATTACKING, ATTACKED = Status("battling"), Status("attacking"), Status("attacked")
HAS_MATERIAL = Measure("materials", 1)
LINKED = either(Related("linked-from", ANY), Related("pointing-to", ANY))
CO_LINKED = Related("co-linked-with", ANY)
_FROM_THE_EXTRA_DECK = either(*map(Tagged, ("fusion", "synchro", "xyz", "link")))


def _number(words: Words, at: int) -> Iterator[tuple[int, int]]:
    if words[at].isascii() and words[at].isdigit() and len(words[at]) < 7:
        yield int(words[at]), at + 1


def _name(words: Words, at: int) -> Iterator[tuple[str, int]]:
    if words[at].startswith(QUOTE) and words[at] != QUOTE:
        yield words[at].removeprefix(QUOTE), at + 1


scan("number", _number, first=str.isdigit)
scan("name", _name, first=lambda word: word.startswith(QUOTE))
table("number", {"one": 1, "two": 2, "three": 3})

rule("limits", "<number> (or (more|higher|greater)|+)", lambda n: (n, None))
rule("limits", "<number> or (less|lower|fewer)", lambda n: (None, n))
rule("limits", "at least <number>", lambda n: (n, None))
rule("limits", "<number> and (higher|above)", lambda n: (n, None))
rule("limits", "less than <number>", lambda n: (None, n - 1))
rule("limits", "more than <number>", lambda n: (n + 1, None))
rule("limits", "[exactly] <number>", lambda n: (n, n))
table("gauge", {"atk": "atk", "def": "def", "level (/|or) rank": "level-or-rank", "level": "level", "rank": "rank"})
table("gauge", {"link rating": "link", "pendulum scale": "scale"})
rule("figure", "original <gauge>", lambda gauge: (gauge, True))
rule("figure", "[current] <gauge>", lambda gauge: (gauge, False))
table("comparison", {"(higher|greater|more) than or equal to": (0, None), "(lower|less) than or equal to": (None, 0)})
table("comparison", {"equal to or (higher|greater|more) than": (0, None), "equal to or (lower|less) than": (None, 0)})
table("comparison", {"(higher|greater|more) than": (1, None), "(lower|less) than": (None, -1), "equal to": (0, 0)})
table("more-or-less", {"(higher|more|greater)": (1, None), "(lower|less|fewer)": (None, -1)})
table("more-or-less", {"equal or (higher|more|greater)": (0, None), "equal or (lower|less)": (None, 0)})


def bounded(figure: Figure, limits: Limits) -> Measure:
    return Measure(figure[0], *limits, original=figure[1])


def beyond(amount: Amount, limits: Limits) -> tuple[Amount | None, Amount | None]:
    """Limits that are counted from this amount."""
    least, most = (None if each is None else Sum((amount, each)) if each else amount for each in limits)
    return least, most


def _compared(figure: Figure, limits: Limits, other: Selector, its: Figure | None = None) -> Measure:
    gauge, original = its or (figure[0], False)
    return Measure(figure[0], *beyond(Total(gauge, other, original), limits), original=figure[1])


rule("measure", "[a] <figure> [is] <comparison> <particular> ['s [<figure>]]", _compared)
rule(
    "measure",
    "[a] <figure> [is] <comparison> <amount>",
    lambda figure, limits, amount: Measure(figure[0], *beyond(amount, limits), original=figure[1]),
)
rule("measure", "the same <trait-name> as [the] <described>", Shares)
rule("measure", "the same <figure> [as <particular>]", lambda figure, other: _compared(figure, (0, 0), other or IT))
rule("measure", "[a] <more-or-less> <figure> than <particular>", lambda to, figure, other: _compared(figure, to, other))
rule("measure", "[a] <more-or-less> <figure>", lambda limits, figure: _compared(figure, limits, RIVAL))
rule("measure", "<limits> <figure>", lambda limits, figure: bounded(figure, limits))
rule("measure", "[a] <figure> (of|is) <limits>", bounded)
rule("measure", "<limits> atk (/|and) def", lambda limits: both(Measure("atk", *limits), Measure("def", *limits)))
rule("measure", "<limits> original atk or def", lambda n: either(bounded(("atk", True), n), bounded(("def", True), n)))
rule(
    "measure",
    "[current] atk (is|that is) <comparison> its original atk",
    lambda limits: Measure("atk", *beyond(Total("atk", Subject(), True), limits)),
)
table("measure", {"atk equal (its|their) own def": Measure("atk", Total("def", Subject()), Total("def", Subject()))})
rule("measure", "<limits> atk or def", lambda limits: either(Measure("atk", *limits), Measure("def", *limits)))
rule("measure", "<number> atk (/|and) <number> def", lambda a, d: both(Measure("atk", a, a), Measure("def", d, d)))
rule("measure", "<limits> atk and <limits> def", lambda a, d: both(Measure("atk", *a), Measure("def", *d)))
rule("measure", "the highest <gauge> [<tie>]", lambda gauge, _: Extreme(ANY, gauge))
rule("measure", "the lowest <gauge> [<tie>]", lambda gauge, _: Extreme(ANY, gauge, lowest=True))
phrases("tie", "{ (your|their) choice [,] if tied }")
table("measure", {"a level": Measure("level", 1)})
table("trait-name", {"[original] [card] name": "name", "[original] [monster] type": "type"})
table("trait-name", {"[original] attribute": "attribute", "[original] level": "level", "card type": "kind"})
table("trait-name", {"card type { fusion , ... }": "method", "[original] [card] type { monster ... }": "kind"})
table("trait-name", {"type of card [{ (monster|spell) ... }]": "kind"})
rule("measure", "(the|that) same <trait-name> [as <particular>]", lambda trait, other: Shares(trait, other or IT))
rule("measure", "that <trait-name>", lambda trait: Shares(trait, IT))
rule("measure", "a different <trait-name> (from|than) <cards>", lambda trait, other: Not(Shares(trait, other)))
table("measure", {"a different name": Not(Shares("name", THIS))})
rule("measure", "a different name (from|than) the <described>", lambda others: Not(Shares("name", others)))
rule("measure", "(<particular> 's|its) [same] <trait-name>", lambda other, trait: Shares(trait, other or IT))
rule("measure", "the declared <trait-name>", lambda _: Declared())


@reads("measure", "the same <trait-name> or <trait-name> as <particular>")
def _either_alike(one: Trait, other: Trait, cards: Selector) -> Selector:
    return either(Shares(one, cards), Shares(other, cards))


@reads("measure", "a different <trait-name> and <trait-name> (from|than) <particular>")
def _neither_alike(one: Trait, other: Trait, cards: Selector) -> Selector:
    return Not(_either_alike(one, other, cards))


rule("holding", "no material [attached]", lambda: Measure("materials", 0, 0))
rule("holding", "<limits> material [attached]", lambda limits: Measure("materials", *limits))
table("holding", {"[a|any] material [attached]": HAS_MATERIAL})
rule("holding", "<cards> (as [a] material|attached [to it])", lambda cards: Related("host-of", cards))
rule("holding", "a material [attached] that (is|was) <quality>", lambda trait: Related("host-of", trait))
rule("holding", "<anything> (as [a] material|attached [to it])", lambda words: both(HAS_MATERIAL, UnknownCards(words)))
rule("holding", "[a] material <unclear>", lambda words: both(HAS_MATERIAL, UnknownCards(words)))
rule(
    "holding",
    "[a|any|<some>] <counter> [on (it|them)]",
    lambda limits, kind: replace(Measure("counters", *(limits or (1, None))), kind=kind),
)
rule("some", "<limits>", lambda limits: limits if limits[0] else None)
_NO_COUNTER = ("no", "or", "each", "less", "a", "any", "all", "the", "that", "this", "its", "of", "from", "on", ",")


def _counter(words: Words, at: int) -> Iterator[tuple[str, int]]:
    for end in range(at, min(at + 3, len(words))):
        if words[end] in _NO_COUNTER or words[end].isdigit():
            return
        if words[end].removesuffix("s").endswith("counter") and words[end + 1 : end + 2] != ("trap",):
            yield " ".join(words[at : end + 1]).removesuffix("s"), end + 1


scan("counter", _counter)

# Words before the noun.
table("tag", {tag: tag for tag in (*MONSTER_TYPES, *ATTRIBUTES, *_KINDS_OF_CARD)})
rule("trait", "<tag>", Tagged)
rule("trait", "<name>", Archetype)
rule("trait", "non- <trait>", Not)
table("trait", {"non- token": Not(OfKind("token")), "declared": Declared()})
rule("trait", "originally <tag>", lambda tag: Tagged(tag, original=True))
table("levels", {"level": "level", "rank": "rank", "level / rank": "level-or-rank"})
rule("trait", "<levels> <limits>", lambda gauge, limits: Measure(gauge, *limits))
rule("next-number", ", <number>")


@reads("trait", "<levels> <number> <next-number>* [,] or <number>")
def _any_of_these_levels(gauge: Gauge, first: int, more: tuple[int, ...], last: int) -> Selector:
    return either(*(Measure(gauge, level, level) for level in (first, *more, last)))


rule(
    "trait",
    "level / rank / link <number>",
    lambda level: either(Measure("level-or-rank", level, level), Measure("link", level, level)),
)
table("trait", {f"link-{n}": Measure("link", n, n) for n in range(1, 7)})
table("trait", {f"link-{n} or higher": Measure("link", n) for n in range(1, 7)})
table("trait", {f"link-{n} or lower": Measure("link", None, n) for n in range(1, 7)})
rule(
    "trait", "rank / link <number>", lambda level: either(Measure("rank", level, level), Measure("link", level, level))
)
rule("next-trait", "(,|/) <trait>")
rule("quality", "<trait>")


table("trait", {"equip": OfKind("equip")})


@reads("quality", "<trait> <next-trait>* [,] (or|and|/) <trait>")
def _any_of_these_traits(first: Selector, more: tuple[Selector, ...], last: Selector) -> Selector | None:
    """A Level after "or" starts another kind of card."""
    return either(first, *more, last) if any(find(Measure, first)) == any(find(Measure, last)) else None


@reads("quality", "<tag> / <tag> / <levels> <limits>")
def _type_attribute_and_level(first: str, second: str, gauge: Gauge, limits: Limits) -> Selector | None:
    apart = first in MONSTER_TYPES and second in ATTRIBUTES
    return both(Tagged(first), Tagged(second), Measure(gauge, *limits)) if apart else None


table("quality", {"face-up": FACE_UP, "(face-down|set)": InPosition("set"), "(other|another)": OTHER})
table("quality", {"attack position": InPosition("attack"), "defense position": InPosition("defense")})
table("quality", {"attacking": ATTACKING, "attacked": ATTACKED, "battling": BATTLING})
table("quality", {"banished": BANISHED, "linked": LINKED, "co-linked": CO_LINKED})
table("quality", {"currently banished": BANISHED})
table("quality", {"excavated": Pronoun("reveal"), "revealed": Pronoun("reveal")})
table("quality", {"extra deck": _FROM_THE_EXTRA_DECK, "main deck": Not(_FROM_THE_EXTRA_DECK)})
table("way", {way: way for way in ("normal", "special", "tribute", "flip", "ritual", "fusion", "synchro", "xyz")})
table("way", {"link": "link", "pendulum": "pendulum"})
rule("next-way", "(,|[,] or|/) <way>")
rule("ways", "<way> <next-way>*", lambda first, more: (first, *more))
rule("summoned", "<ways> summoned [/ set]", lambda ways: either(*map(SummonedBy, ways)))
rule("quality", "<summoned>")

table("noun", {"monster card": MONSTER, "monster": MONSTER, "card": ANY, "token": OfKind("token")})
table("noun", {"spell [card] (/|or|and) trap [card]": SPELL_OR_TRAP, "tuner": both(Tagged("tuner"), MONSTER)})
table("noun", {"spell [card]": OfKind("spell"), "trap [card]": OfKind("trap")})
table("noun", {"monster (/|or) spell": Not(OfKind("trap")), "monster (/|or) trap": Not(OfKind("spell"))})

table("owner", {"(your opponent 's|a opponent 's|the opponent 's|opponent 's)": ENEMY, "your": OWN})
table("owner", {"(the|a|either|any|both|both player 's|either player 's|each player 's)": ANY, "their": ENEMY})
table("owner", {"(its|their) owner 's": both(OWN, Side("you", owner=True)), "its controller 's": ANY})
table("pile", {"gy": GRAVEYARD, "hand": HAND, "extra deck": In("extra"), "[main] deck": DECK, "banishment": BANISHED})
table("pile", {"(field|control)": ON_FIELD, "possession": ANY, "face-up field": both(ON_FIELD, FACE_UP)})
table("pile", {"face-up monster zone": both(In("monster-zone"), FACE_UP)})
table("pile", {"face-up extra deck": both(In("extra"), FACE_UP), "monster zone": In("monster-zone")})
table("pile", {"spell & trap zone": In("spell-zone"), "field zone": In("field-zone")})
table("pile", {"pendulum zone": In("pendulum-zone"), "other pendulum zone": both(In("pendulum-zone"), OTHER)})
table("pile", {"main monster zone": In("main-monster-zone"), "extra monster zone": In("extra-monster-zone")})
rule("next-pile", "(,|/) <pile>")
rule("piles", "<pile>")
rule("piles", "<pile> <next-pile>* [,] (or|and|/) <pile>", lambda first, more, last: either(first, *more, last))
rule("piles", "<pile> { (if it was there when ...|at random) } or [their] <pile> [{ even if not }]", either)
rule("zone", "<owner> <piles>", both)
rule("zone", "the <pile> or the <pile>", either)
table("zone", {"anywhere on the field": ON_FIELD})

rule("place", "[currently] (in|on) <zone>")
rule("place", "face-up (in|on) <zone>", lambda zone: both(FACE_UP, zone))
table("place", {"you [currently] control": both(OWN, ON_FIELD), "[currently] banished": BANISHED})
table("place", {"(your opponent|it) [currently] control": both(ENEMY, ON_FIELD), "either player control": ON_FIELD})
table("place", {"your opponent own and possesses": both(ENEMY, Side("opponent", owner=True))})
rule("places", "<place>")
rule("places", "<place> [,] (or|and) [that] [is] <place>", either)
rule("places", "<place> , <place> , (or|and) <place>", either)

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
    """They have left the field by now."""
    return Related("made-from", without(materials, ON_FIELD, FACE_UP))


rule("mention", "[specifically] (mention|list) [the card] <name> [in (its|their) text]", Mentions)
rule("mention", "mention <name> as material", Mentions)
table("mention", {"mention (it|any of that card)": MENTIONS_IT})
rule("detail", "that <mention>")
rule("detail", "{ <quality> }")
table("detail", {"{ if (possible|any) }": ANY})
table("detail", {"of that declared type": Declared()})
rule("detail", "of (that|the declared) <trait-name>", lambda trait: Shares(trait, IT))
rule("detail", "(that point|pointing) to <cards>", lambda cards: Related("pointing-to", cards))
rule("detail", "co-linked to <cards>", lambda cards: Related("co-linked-with", cards))
table("detail", {"with that (name|original name)": Shares("name", IT)})
table("detail", {"it point to": Related("linked-from", THIS)})
rule("made-with", "(using|with) <cards> as [a] [<way>] material", lambda cards, _: _made_from(cards))
rule("made-with", "(using|by tributing) <cards>", lambda cards: Related("made-from", cards))
rule("made-with", "by (the effect of <cards>|<cards> 's effect)", lambda cards: Related("summoned-by", cards))
table("made-with", {"([in] this way|by (this|its own) effect)": Status("own-way")})
rule("detail", "[that (was|is)] <summoned> <made-with>", both)
rule("detail", "that used <cards> as [a] [<way>] material [monster]", lambda cards, _: _made_from(cards))
rule("detail", "that was summoned <made-with>")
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
    {"that can be normal summoned (/|or) set": both(Not(_FROM_THE_EXTRA_DECK), UnknownCards("can be normal summoned"))},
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

rule("particular", "this <quality>* (card|monster) <detail>*", lambda before, after: both(THIS, *before, *after))
table("particular", {"that equipped monster": either(EQUIPPED, Related("equipped-to", THIS))})
rule("particular", "[the] equipped monster <detail>*", lambda details: both(EQUIPPED, *details))
table("particular", {"it": IT, "them": THEM, "(that|the) target": Pronoun("target"), "itself": IT})
table("particular", {"the monster (that it battle|it is battling|battling this card)": FOE})
table("particular", {"(the|that) [opponent 's] attacking monster": ATTACKING, "(the|that) attack target": ATTACKED})
table(
    "particular",
    {"the monster that declared (that|the) attack": ATTACKING, "the monster that activated that effect": Ref(THAT)},
)
table("particular", {"the attacked monster": ATTACKED, "your battling monster": both(OWN, BATTLING)})
table(
    "particular",
    {"(the|your) opponent 's (battling monster|monster (it|this card) is battling)": both(ENEMY, BATTLING)},
)
# How a text points back at the cards of an earlier step.
table(
    "done",
    {
        **{
            "targeted": "target",
            "negated": "that",
            "selected": "that",
            "chosen": "that",
            "destroyed": "destroy",
            "banished": "banish",
        },
        **{
            "drew": "draw",
            "drawn": "draw",
            "placed": "move",
            "removed": "banish",
            "sent": "send",
            "tributed": "tribute",
            "discarded": "discard",
            "[<way>] summoned": "summon",
        },
        **{"revealed": "reveal", "excavated": "reveal", "added": "add", "returned": "return", "detached": "detach"},
        **{"shuffled": "return", "changed face-up": "turn", "set": "set"},
    },
)


@reads("particular", "that [<possessor>] <described>")
def _that(side: Selector | None, cards: Selector) -> Selector | None:
    """Its other words only tell which card is meant, but it must still be face-up, or on the field, if they say so."""
    asked = [each for each in terms(cards) if each in (FACE_UP, ON_FIELD) or isinstance(each, Measure)]
    # The figures of a face-down monster cannot be asked.
    asked += [FACE_UP] * any(isinstance(each, Measure) for each in asked)
    return None if any(find(UnknownCards, cards)) else both(Pronoun("that", both(side, cards)), *asked)


rule("particular", "(the|that) <done> <quality>* <noun>", lambda done, before, noun: Pronoun(done, both(*before, noun)))
rule("particular", "(the|that) <done> <noun> in the gy", lambda done, noun: Pronoun(done, noun))
rule("particular", "(the|that) <noun> <done> [to the gy]", lambda noun, done: Pronoun(done, noun))
table(
    "particular",
    {"the (other [card]|rest)": REST, "the first target": Pronoun("first"), "the second target": Pronoun("second")},
)
table("particular", {"all <number> [target]": BOTH, "the monster this card attacked": FOE})


@reads("particular", "[the] <quality>* <noun> [that was|you] <done> [and sent] <by-this-effect>")
def _by_this_effect(before: tuple[Selector, ...], noun: Selector, done: str, _: bool) -> Selector:
    return both(Pronoun(done, noun), *before)


phrases("by-this-effect", "[to the gy] ((by|with|for|to activate) this (effect|card ['s effect])|[in] this way)")
table("particular", {"the opponent 's monster": Pronoun("that", both(ENEMY, MONSTER))})

table(
    "particular",
    {"the (monster|card) that destroyed (it|this card)": Ref(CAUSE), "the monster this card is equipped to": EQUIPPED},
)
rule("particular", "the <described>", lambda cards: cards if Related("equipped-to", THIS) in terms(cards) else None)

rule("one-kind", "<particular>")
rule("one-kind", "[a|all|any|each|every|1] <described>")
rule("one-kind", "the <described>", lambda cards: cards if isinstance(cards, Extreme) or is_one_card(cards) else None)
rule("one-kind", "[(all|each|any|1) [of]] <possessor> <described>", narrowed)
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
