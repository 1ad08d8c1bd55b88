"""When something applies: "while you control no other monsters", "if this card attacks", "during your turn only"."""

from msgspec import Struct

from ledger.cardtext.ygo_en.cards import ATTACHED
from ledger.cardtext.ygo_en.english import reads, rule, scan, table
from ledger.cardtext.ygo_en.measures import Limits, beyond
from ledger.cardtext.ygo_en.pronouns import IT, OTHER, SOME, Pronoun, is_one_card, without
from ledger.cardtext.ygo_en.qualities import CO_LINKED, LINKED
from ledger.cardtext.ygo_en.zones import HAND
from ledger.events.effects import (
    ANY,
    ENEMY,
    EQUIPPED,
    FACE_UP,
    MONSTER,
    ON_FIELD,
    OWN,
    THIS,
    Between,
    Condition,
    Count,
    During,
    Every,
    Exists,
    In,
    InPosition,
    Life,
    Not,
    NotSo,
    OfKind,
    Related,
    Selector,
    Side,
    Some,
    State,
    Status,
    Total,
    TurnOf,
    UnknownCondition,
    both,
    either,
    every,
    find,
    opposite,
    terms,
)


class When(Struct, frozen=True):
    condition: Condition
    # What "it" means in the rest of the sentence.
    subject: Selector | None = None


ALWAYS, SOMETIMES = Every(()), UnknownCondition()
FROM_THE_HAND = Status("from-the-hand")
IS_EQUIPPED = both(OfKind("equip"), FACE_UP)
OWN_TURN, ENEMY_TURN = TurnOf("you"), TurnOf("opponent")


def all_of(*parts: Condition | None) -> Condition:
    """A rule of the grammar cannot give None, which would refuse its match."""
    return every(*parts) or ALWAYS


# How many of which cards.
rule("how-many", "no <described>", lambda cards: ((None, 0), cards))
rule("how-many", "1 [of] <cards>", lambda cards: ((1, None), cards))
rule("how-many", "<limits> <described>", lambda limits, cards: (limits, cards))
rule("how-many", "<not-all> <cards>", lambda _, cards: ((1, None), cards))
scan("not-all", lambda words, at: [] if words[at] in ("all", "each", "every") else [(True, at)])


def there_is(counted: tuple[Limits, Selector], where: Selector = ANY) -> Condition:
    # A card "on the field" is face-up, unless it is said not to be.
    where = without(where, FACE_UP) if InPosition("set") in find(InPosition, counted[1]) else where
    (least, most), cards = counted[0], both(counted[1], where)
    if (least, most) == (1, None):
        return Exists(cards)
    return NotSo(Exists(cards)) if most == 0 else Between(Count(cards), least, most)


def _both_of(side: Selector, first: Selector, second: Selector) -> Condition:
    return all_of(Exists(both(first, side)), Exists(both(second, side)))


table("player", {"you": OWN, "your opponent": ENEMY, "(either|a) player": ANY})
rule("fact", "<player> control [both] <one-kind> and <one-kind>", _both_of)
rule("fact", "<player> have <one-kind> , and <one-kind>", _both_of)
rule("fact", "<player> [currently] (control|have) <how-many>", lambda side, counted: there_is(counted, side))
rule("fact", "<player> do not (control|have) <cards>", lambda side, cards: NotSo(Exists(both(cards, side))))
rule("fact", "[both] <one-kind> and <one-kind> is [both] <places>", lambda a, b, place: _both_of(place, a, b))
rule("fact", "there is <how-many>", there_is)
rule(
    "fact",
    "<player> (control|have) <some> <described> <different> <detail>*",
    lambda side, limits, cards, trait, more: Between(Count(both(cards, side, *more), trait), *limits),
)
rule("fact", "both player (control|have) <how-many>", lambda n: all_of(there_is(n, OWN), there_is(n, ENEMY)))
rule("fact", "neither player (control|have) <cards>", lambda cards: NotSo(Exists(cards)))
rule(
    "fact",
    "only your opponent control <cards>",
    lambda cards: all_of(Exists(both(cards, ENEMY)), NotSo(Exists(both(cards, OWN)))),
)


@reads("fact", "(there is|you have) [a|<some>] <counter> <counted-on>", "[a|<some>] <counter> is <counted-on>")
def _counters(limits: Limits | None, kind: str, on: Selector) -> Condition:
    return Between(Total("counters", on, kind=kind), *(limits or (1, None)))


@reads("fact", "<player> (control|have) <more-or-less> [total] <described> than (you|your opponent) [do]")
def _more_than(side: Selector, limits: Limits, cards: Selector) -> Condition | None:
    cards = both(*(each for each in terms(cards) if each not in (OWN, ENEMY)))
    other = Count(both(cards, ENEMY if side == OWN else OWN))
    return None if side == ANY else Between(Count(both(cards, side)), *beyond(other, limits))


rule("standing", "[face-up] <places>", lambda place: both(place, FACE_UP) if ON_FIELD in terms(place) else place)
rule("standing", "in <position> [on the field]")
rule("standing", "<equipment>")
rule("standing", "<summoned> [<origin>]", both)
table("standing", {"face-up": FACE_UP, "[treated as] a [face-up] continuous (spell|trap) [card]": In("spell-zone")})
table("standing", {"equipped [to a monster] by (this|this card 's|its|its own) effect": IS_EQUIPPED})
table("standing", {"equipped to a monster": IS_EQUIPPED, "[treated as] a equip (card|spell [card])": OfKind("equip")})
table("standing", {"linked": LINKED, "co-linked": CO_LINKED})
rule("standing", "<summoned> <made-with>", both)
table("standing", {"summoned this way": Status("own-way")})
table(
    "fact",
    {"(you activated this card|this card was activated) from (your|the) hand": Exists(both(THIS, FROM_THE_HAND))},
)
table("fact", {"this card was set before activation": Exists(both(THIS, Not(FROM_THE_HAND)))})
table("fact", {"is on the field at resolution": Exists(both(THIS, ON_FIELD))})
rule("fact", "you activated this card <time>")
rule(
    "fact",
    "<cards> point to no <described>",
    lambda one, other: NotSo(Exists(both(one, Related("pointing-to", other)))),
)
rule(
    "standing", "linked to <cards>", lambda cards: either(Related("linked-from", cards), Related("pointing-to", cards))
)
rule("fact", "<cards> point to <cards>", lambda one, other: Exists(both(one, Related("pointing-to", other))))
rule(
    "fact",
    "<how-many> (is|was|remain|exist) [still|currently|already] <standing> [when this effect was activated]",
    there_is,
)
rule(
    "fact",
    "<some> of <cards> <different> is <standing>",
    lambda limits, cards, trait, how: Between(Count(both(cards, how), trait), *limits),
)
rule("fact", "<one-kind> is not <standing>", lambda cards, how: NotSo(Exists(both(cards, how))))
rule("fact", "this card have <how-many> (as [a] material|attached [to it])", lambda n: there_is(n, ATTACHED))
rule("fact", "this card is equipped with <how-many>", lambda n: there_is(n, Related("equipped-to", THIS)))
rule("fact", "<how-many> have (<holding>|<measure>)", there_is)
rule("fact", "<how-many> 's <measure>", there_is)
rule("fact", "its <measure>", lambda measure: Exists(both(IT, measure)))
rule("fact", "<how-many> (is|was) (a <described>|<quality>)", there_is)
rule("fact", "<particular> (is|was) not (a <described>|<trait>)", lambda card, how: Exists(both(card, Not(how))))
rule(
    "fact",
    "[any] <cards> was <done> [to either gy] <by-this-effect>",
    lambda cards, done, _: Exists(both(Pronoun(done), cards)),
)
rule(
    "fact",
    "you <done> <cards> <origin> <by-this-effect>",
    lambda done, cards, origin, _: Exists(both(Pronoun(done), cards, origin)),
)
rule("fact", "you <done> <particular> <origin>", lambda _, cards, origin: Exists(both(cards, origin)))
rule(
    "fact",
    "you <done> <cards> [<by-this-effect>|at activation]",
    lambda done, cards, _: Exists(both(Pronoun(done), cards)),
)


@reads("fact", "all [the] <described> is (<standing>|<described>|<trait>) [{ min 1 }]")
def _all_are(cards: Selector, how: Selector) -> Condition:
    return all_of(Exists(cards), NotSo(Exists(both(cards, Not(how)))))


rule("fact", "both <particular> (is|was) <trait>", _all_are)
table(
    "fact",
    {"this is the only card in your hand": all_of(Exists(both(THIS, HAND)), NotSo(Exists(both(OTHER, OWN, HAND))))},
)
rule("fact", "the only <described> is (<described>|<trait>)", _all_are)
table("fact", {"this card is the only monster you control": NotSo(Exists(both(OTHER, OWN, MONSTER)))})
table("fact", {"this is the only face-up card you control": NotSo(Exists(both(OTHER, OWN, FACE_UP)))})

table("whose-lp", {"your lp": Life("you"), "your opponent 's [lp]": Life("opponent"), "yours": Life("you")})
rule("fact", "<whose-lp> is <comparison> <whose-lp>", lambda one, limits, other: Between(one, *beyond(other, limits)))
rule("fact", "your lp is <more-or-less>", lambda limits: Between(Life("you"), *beyond(Life("opponent"), limits)))
rule("fact", "<whose-lp> is <limits>", lambda life, limits: Between(life, *limits))
rule(
    "fact",
    "<whose-lp> is at least <number> <more-or-less> than <whose-lp>",
    lambda one, gap, way, other: Between(one, *beyond(other, (gap, None) if way[0] else (None, -gap))),
)
rule("fact", "it is <period>")
rule(
    "fact",
    "all the material that was used for its <way> summon is <places>",
    lambda _, place: NotSo(Exists(both(Related("used-for", IT), Not(place)))),
)
rule(
    "fact",
    "you have <number> lp or <more-or-less>",
    lambda life, way: Between(Life("you"), *((life, None) if way[0] else (None, life))),
)
rule("fact", "<count> is <comparison> <amount>", lambda one, limits, other: Between(one, *beyond(other, limits)))
rule("fact", "<count> (is|was) <limits>", lambda count, limits: Between(count, *limits))
rule(
    "fact",
    "only you control <cards>",
    lambda cards: all_of(Exists(both(cards, OWN)), NotSo(Exists(both(cards, ENEMY)))),
)
rule(
    "fact",
    "you <done> <particular> (into|to) <zone>",
    lambda done, _, zone: Exists(both(Pronoun(done), *find(Side, zone))),
)
rule(
    "fact",
    "you have <one-kind> , or <one-kind> , <places>",
    lambda one, other, place: Exists(both(either(one, other), place)),
)

rule("facts", "<fact>")
rule("facts", "<fact> [,] and [if] <facts>", all_of)
rule("facts", "<fact> , <fact> , and <fact>", all_of)
rule(
    "fact",
    "<player> control <how-many> , and <how-many>",
    lambda side, *counts: all_of(*(there_is(n, side) for n in counts)),
)
rule("facts", "<fact> [,] or [if] <fact>", lambda *parts: Some(parts))

table(
    "fights",
    {
        "(attack or is attacked [by]|attacked or was attacked|(battle|battled) [with])": "battling",
        "(is battling|is involved in battle)": "battling",
    },
)
table("fights", {"(attack|attacked|is attacking)": "attacking", "is attacked [by]": "attacked"})


@reads("battle", "<cards> <fights> [<cards>]")
def _battle(cards: Selector, status: State, foe: Selector | None) -> When:
    fighter = both(cards, Status(status), foe and Related("battling", foe))
    return When(Exists(fighter), fighter)


@reads("battle", "<cards> attack (directly|your opponent directly)")
def _direct_attack(cards: Selector) -> When:
    fighter = both(cards, Status("attacking"), Not(Related("battling", ANY)))
    return When(Exists(fighter), fighter)


rule("when", "when it (do so using|use) this effect", lambda: _direct_attack(both(THIS, SOME)))


def _about(condition: Condition) -> When:
    """After "while this card is in Attack Position", "it" is this card."""
    for part in condition.parts if isinstance(condition, Every) else (condition,):
        part = part.part if isinstance(part, NotSo) else part
        cards = part.cards if isinstance(part, Exists) else ANY
        if is_one_card(cards):
            return When(condition, EQUIPPED if EQUIPPED in terms(cards) else THIS)
        if {ATTACHED, Related("equipped-to", THIS)} & set(terms(cards)):
            return When(condition, THIS)
    return When(condition)


table("whose-turn", {"[each of] your [own]": OWN_TURN, "[each of] (your opponent 's|their)": ENEMY_TURN})
table("whose-turn", {"(the|that|each|either|either player 's|each player 's)": ALWAYS})
table("phase", {"turn": ALWAYS, "battle phase": During("battle"), "main phase": During("main")})
table("phase", {"main phase 1": During("main-1"), "main phase 2": During("main-2")})
table("phase", {"main [phase] or battle phase": Some((During("main"), During("battle")))})
table("phase", {"damage step": During("damage-step"), "damage calculation": During("damage-calculation")})
table("phase", {"battle step": all_of(During("battle"), NotSo(During("damage-step")))})
rule("period", "[<whose-turn>] <phase>", all_of)
rule("time", "[only] during <period> [only]")
rule("time", "during <period> [,] or [during] <period>", lambda *parts: Some(parts))

table("time", {"(until the end of the damage step|for that battle)": During("battle")})

rule("when", "<time>", When)
rule("when", "(if|when|while) <battle>")
rule("when", "(if|while) <facts>", _about)
rule("when", "while <standing>", lambda how: When(Exists(both(THIS if how == IS_EQUIPPED else IT, how))))
table("when", {"if summoned this way": When(Exists(both(THIS, Status("own-way"))), THIS), "if able": When(ALWAYS)})
rule("when", "if <done> <origin>", lambda done, origin: When(Exists(both(Pronoun(done), origin))))
rule("when", "unless <facts>", lambda facts: When(opposite(facts)))
rule("when", "(if|while) <fact> and <unclear>", lambda fact, words: _about(all_of(fact, UnknownCondition(words))))
rule("when", "(if|while|unless|during) <unclear>", lambda words: When(UnknownCondition(words)))
