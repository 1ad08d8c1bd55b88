"""Where cards go, whether they may stay, whether their effects work, and what they count as."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.activations import activations
from ledger.cardtext.ygo_en.choices import Addition, added
from ledger.cardtext.ygo_en.clauses import Clause, Said, clause
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import IT, without
from ledger.cardtext.ygo_en.protection import Danger, Dangers
from ledger.events.effects import (
    ANY,
    ANYWHERE,
    EQUIPPED,
    ON_FIELD,
    THIS,
    Activation,
    AnyStep,
    Condition,
    CountsAs,
    Destroy,
    EquipOnly,
    Exists,
    Grant,
    KnownAs,
    Move,
    Negates,
    Not,
    OnlyOne,
    Player,
    Redirect,
    Selector,
    SelfDestruct,
    Shares,
    Side,
    Status,
    This,
    UnknownAbility,
    UnknownCondition,
    both,
    find,
    has_unknown,
    is_particular,
    opposite,
)
from ledger.events.words import ATTRIBUTES, MONSTER_TYPES

table("whose-gy", {"the gy": ANY, "your gy": Side("you", True), "your opponent 's gy": Side("opponent", True)})
rule("to-the-gy", "sent to <whose-gy>", lambda whose: both(whose, ANYWHERE))
rule("to-the-gy", "sent from <zone> to <whose-gy>", both)
phrases("is-banished", "is banished instead [of (going|being sent) to the gy]")
phrases("banish-it", "(banish (it|them)|it is banished) [instead [of (sending (it|them)|being sent) to the gy]]")


@reads(
    "statement",
    "<cards> [that (is|would be)] <to-the-gy> [<time>] <is-banished> [<exception>]",
)
def _banished_instead(cards: Selector, sent: Selector, time: Condition | None, _: bool, but: Selector | None) -> Clause:
    return clause(Redirect(both(cards, sent, but), "banished", condition=time))


table(
    "elsewhere",
    {"(shuffled into|returned to|placed on (the bottom|top) of) the deck": "deck", "returned to the hand": "hand"},
)


@reads("statement", "<cards> [that is] <destroyed> is <elsewhere> instead [of (going|being sent) to the gy]")
def _elsewhere_when_destroyed(cards: Selector, dangers: Dangers, to: str) -> Clause:
    return Clause(
        tuple(replace(each, to=to) for each in find(Redirect, _banished_when_destroyed(cards, dangers))), cards
    )


@reads("statement", "if <cards> would be <to-the-gy> , <move> [,] instead")
def _elsewhere_instead(cards: Selector, sent: Selector, move: Move | Destroy) -> Clause | None:
    to = move.to if isinstance(move, Move) and move.cards == IT else None
    return clause(Redirect(both(cards, sent), to)) if to in ("deck", "hand") else None


@reads("statement", "if <cards> is destroyed <place> , you can <move> [,] instead of sending it to the gy")
def _may_go_elsewhere(cards: Selector, place: Selector, move: Move | Destroy) -> Clause | None:
    if not isinstance(move, Move) or move.cards != IT or move.to != "spell-zone":
        return None
    return clause(Redirect(both(cards, place), move.to, when="destroyed", optional=True))


@reads("statement", "(if|when) <cards> (would leave|leave) the field , <banish-it>")
def _banished_on_leaving(cards: Selector, _: bool = True) -> Clause:
    return clause(Redirect(both(cards, ON_FIELD), "banished", when="leaving"))


rule("statement", "banish <particular> (when|if) it leave the field", _banished_on_leaving)


@reads(
    "statement",
    "banish <cards> [that is] <destroyed> [instead of sending (it|them) to the gy]",
    "<cards> [that is] <destroyed> is banished [instead [of (going|being sent) to the gy]]",
    "if <cards> is <destroyed> , banish it instead [of sending (it|them) to the gy]",
)
def _banished_when_destroyed(cards: Selector, dangers: Dangers) -> Clause:
    return clause(*(Redirect(cards, "banished", when=d.threat, by=None if d.of == ANY else d.of) for d in dangers))


@reads("lasting", "if <facts> , (destroy this card|this card is destroyed)", "destroy this card if <facts>")
def _self_destruction(facts: Condition) -> Clause:
    return Clause((SelfDestruct(condition=facts),), THIS)


@reads("lasting", "if <facts> , destroy it")
def _destroy_it(facts: Condition) -> Clause | None:
    return _self_destruction(facts) if any(find(This, facts)) else None


rule("lasting", "unless <facts> , destroy this card", lambda facts: _self_destruction(opposite(facts)))
rule(
    "lasting",
    "(if <unclear> , (destroy this card|this card is destroyed)|destroy this card if <unclear>)",
    lambda words: _self_destruction(UnknownCondition(words)),
)
rule("lasting", "destroy this card unless <facts>", lambda facts: _self_destruction(opposite(facts)))


@reads("lasting", "change <cards> to <position>", "<cards> is changed to <position>")
def _kept_in_position(cards: Selector, position: Selector) -> Clause:
    return Clause((UnknownAbility(("anything",), condition=Exists(both(cards, Not(position)))),), cards)


# In an activated effect these words are a step, and no ability.
rule("conditional", "<lasting>")
rule(
    "statement",
    "(you|your gy) is unaffected by <effects>",
    lambda effects: clause(UnknownAbility(("anything",), condition=Exists(effects.of))),
)
rule("statement", "you can only control (1|one) <described>", lambda cards: clause(OnlyOne(cards)))
rule(
    "statement",
    "there can only be (1|one) <described>",
    lambda cards: clause(OnlyOne(without(cards, ON_FIELD), both_fields=True)),
)
rule("sentence", "equip [this card] only to <cards>", lambda cards: Clause((EquipOnly(cards),), EQUIPPED))
rule(
    "sentence",
    "(this card can only be equipped|you can only equip this card) to <cards>",
    lambda cards: Clause((EquipOnly(cards),), EQUIPPED),
)


def _negates_chosen(choice: Selector, more: tuple[Addition, ...]) -> AnyStep | None:
    cards = added(choice, *more) if more else None
    return Grant(Negates(cards), "stay") if cards else None


def _negated(cards: Selector) -> Clause:
    return clause(Negates(cards))


phrases("on-the-field", "[[,] while (it|that monster) is [face-up]] on the field")


@reads("statement", "negate (the|all) effect of <cards> [<on-the-field>]")
def _negated_there(cards: Selector, while_there: bool | None) -> Clause:
    """ "While they are on the field" takes in those that come later."""
    return clause(Negates(cards, ongoing=bool(while_there) and not is_particular(cards)))


rule("statement", "[the|all] effect of <cards> is negated", _negated)
table("statement", {"(its|their) activated effect is negated": clause(Negates(IT, activated=True))})
rule("statement", "treat <cards> as a <tag>", lambda cards, tag: clause(CountsAs(cards, tag)))
rule("statement", "<cards> 's effect is negated", _negated)
rule("statement", "negate <cards> 's effect", _negated)
rule(
    "statement",
    "the effect of <cards> that <cards> destroy by battle is negated",
    lambda cards, by: clause(Negates(cards, by)),
)
table("statement", {"(its|their) effect [{ if any }] is negated": _negated(IT)})
table("statement", {"negate (its|their) effect [<on-the-field>]": _negated(IT)})
table("predicate", {"have (its|their) effect negated": (Negates(IT),)})
rule(
    "statement",
    "negate the activated effect of <cards> [that was in <position> when that effect was activated]",
    lambda *cards: clause(Negates(both(*cards), activated=True)),
)
rule(
    "statement",
    "negate (all|any) <described> effect (activated|that activate) <places>",
    lambda cards, place: clause(Negates(both(cards, place), activated=True)),
)
rule("step", "negate the effect of <choice> <late-detail>*", _negates_chosen)
rule(
    "statement",
    "negate the effect of <cards> destroyed by battle with <cards>",
    lambda cards, winner: clause(Negates(cards, beaten_by=winner)),
)
phrases("destroys-it", "destroy (it|them|that <described>)")


def _links_negated(links: tuple[Activation, ...], destroys: bool | None = None) -> Clause | None:
    return None if has_unknown(links) else Clause((Negates(ANYWHERE, links=links, destroys=bool(destroys)),))


@reads("statement", "negate (any|all) <uses> ([that] <who> activate|activated by <who>)")
def _negates_what_is_activated(uses: tuple[Activation, ...], player: Player) -> Clause | None:
    return _links_negated(activations(uses, player))


@reads(
    "statement",
    "negate [the (effect|activation) of] [any|all] <uses> <doing> [, and if you do] [,|and] [<destroys-it>]",
)
def _negates_what_does_so(uses: tuple[Activation, ...], doing: Activation, destroys: bool | None) -> Clause | None:
    any_use = tuple(replace(each, what=None) for each in uses)
    return _links_negated(activations(any_use, "both", doing), destroys)


table(
    "statement",
    {"negate any card effect that change type or attribute in the gy": Clause((UnknownAbility(("permission",)),))},
)
phrases(
    "and-namesakes",
    ", as well as the activated effect and effect on the field of (monster|card) with the same original name",
)


@reads("statement", "(negate its effect|its effect is negated) <and-namesakes>")
def _negated_by_name(_: bool) -> Clause:
    return clause(Negates(both(Shares("name", IT), ANYWHERE), ongoing=True))


@reads("statement", "[all] <described> effect <detail>* is negated", "negate all <described> effect <detail>*")
def _effects_negated(cards: Selector, details: tuple[Selector, ...]) -> Clause:
    return clause(Negates(both(cards, *details), ongoing=True))


@reads("statement", "negate <effects> that target <cards> [<anything>] [, and if you do] [,|and] [<destroys-it>]")
def _negates_what_targets(effects: Danger, cards: Selector, _: str | None, destroys: bool | None) -> Clause:
    targeted = both(cards, Status("targeted"))
    destruction = UnknownAbility(("negation", "destruction"), effects.of, "effect", condition=Exists(targeted))
    return clause(UnknownAbility(("immunity",), targeted, "effect"), *[destruction] * bool(destroys))


table("zones-of-a-name", {"[face-up] on the field": "field", "in the (monster|field|spell & trap) zone": "field"})
table("zones-of-a-name", {"[in the] gy": "graveyard", "[in the] hand": "hand", "[in the] deck": "deck"})
rule("more-zones", "(,|[,] or|[,] and) <zones-of-a-name>")
rule(
    "statement",
    "this card 's name (become|is treated as) <name> [while] [it is] <zones-of-a-name> <more-zones>*",
    lambda name, first, more: clause(KnownAs(name, zones=(first, *more))),
)
rule(
    "sentence",
    "while this card is <zones-of-a-name> <more-zones>* , this card 's name (become|is treated as) <name>",
    lambda first, more, name: clause(KnownAs(name, zones=(first, *more))),
)
rule("statement", "this card ['s name] is always treated as <name>", lambda name: clause(KnownAs(name)))
rule(
    "statement",
    "this card is [also] always treated as a <name> [card] [(and|or) [a] <name>] (card|monster)",
    lambda *names: clause(*(KnownAs(name, "archetype") for name in names if name)),
)
rule("statement", "this card is not treated as a <name> card", lambda name: clause(KnownAs(name, "outside")))


@reads("predicate", "become [a] <tag> [monster]")
def _becomes(tag: str) -> Said:
    return (CountsAs(IT, tag, "type" if tag in MONSTER_TYPES else "attribute" if tag in ATTRIBUTES else None),)


table(
    "predicate",
    {"is treated as a normal monster [while face-up on the field or in the gy]": (CountsAs(IT, "normal", "effect"),)},
)
rule(
    "predicate",
    "is (also [treated as]|treated as) [a] <tag> [monster]",
    lambda tag: None if tag == "normal" else (CountsAs(IT, tag),),
)
rule(
    "predicate",
    "(become|is [also|always] treated as|is also) <anything>",
    lambda words: (UnknownAbility(("traits", "levels"), IT, words=words),),
)
rule(
    "statement",
    "<cards> 's (name|type|attribute) (become|is [also|always] treated as) <anything>",
    lambda cards, words: clause(UnknownAbility(("traits",), cards, words=words)),
)
rule("statement", "(its|their) (type|attribute) become <tag>", lambda tag: Clause(_becomes(tag), IT))
