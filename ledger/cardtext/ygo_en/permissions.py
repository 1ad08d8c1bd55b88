"""What a player may not do, or may do after all."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.bearings import of_a_rule
from ledger.cardtext.ygo_en.clauses import Clause, clause
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import IT, SAME, Pronoun
from ledger.cardtext.ygo_en.protection import Danger
from ledger.events.effects import (
    ANY,
    ANYWHERE,
    ENEMY,
    MONSTER,
    ON_FIELD,
    OWN,
    THIS,
    Activation,
    Between,
    Count,
    Forbid,
    In,
    Named,
    Not,
    PlayableFromHand,
    Player,
    Selector,
    Shares,
    Side,
    Some,
    Status,
    Summoned,
    Toll,
    Trait,
    Trigger,
    UnknownAbility,
    UnknownCards,
    both,
    either,
    places_of,
    swapped,
    terms,
)

table("barred", {"you cannot": "you", "your opponent cannot": "opponent"})
table("barred", {"(neither player can|player cannot|both player cannot)": "both"})


def _anywhere(*parts: Selector | None) -> Selector:
    """What is forbidden is so wherever the card is, unless the text names a place."""
    cards = both(*parts)
    return cards if places_of(cards) else both(cards, ANYWHERE)


def _unchecked(words: str, cards: Selector | None = None) -> UnknownAbility:
    """It was understood to be about something that no audit checks."""
    return UnknownAbility(("permission",), cards, words=words)


# Targets and attacks


def _untargetable(cards: Selector, player: Player, effects: Danger | None) -> Forbid:
    of = effects.of if effects else ANY
    return Forbid(cards, "target", "opponent" if ENEMY in terms(of) else player, None if of in (ANY, ENEMY) else of)


@reads("statement", "<barred> target <cards> with <effects> [<exception>]")
def _cannot_target(player: Player, cards: Selector, effects: Danger, but: Selector | None) -> Clause:
    return Clause((_untargetable(both(cards, but), player, effects),), cards)


@reads("statement", "<barred> target <cards> for attack (or|, or) with <effects> [<exception>]")
def _cannot_target_at_all(player: Player, cards: Selector, effects: Danger, but: Selector | None) -> Clause:
    return Clause((*_cannot_attack(player, cards, but).said, *_cannot_target(player, cards, effects, but).said), cards)


rule("predicate", "cannot be targeted (by|with) <effects>", lambda effects: (_untargetable(IT, "both", effects),))


@reads("statement", "<barred> target <cards> for attack [<exception>]")
def _cannot_attack(player: Player, cards: Selector, but: Selector | None) -> Clause:
    return Clause((Forbid(both(cards, but), "attack", player),), cards)


table("predicate", {"cannot be targeted for attack": (Forbid(IT, "attack"),)})
table("predicate", {"cannot (attack|declare [a] attack)": (Forbid(IT, "attack-with"),)})
phrases("this-effect-s-turn", "[during] the turn [that] (you activate|this effect is activated) [this (effect|card)]")
rule(
    "sentence",
    "<cards> cannot (attack|declare a attack) <this-effect-s-turn>",
    lambda cards, _: clause(_unchecked("cannot attack", cards)),
)
table("predicate", {"must attack [...]": (_unchecked("must attack", IT),)})

# Summons, banishing and Tributes


@reads("statement", "<barred> [normal (or|/)] special summon [<cards>] [from <zone>] [<exception>] [from <zone>]")
def _cannot_summon(player: Player, *parts: Selector | None) -> Clause:
    return Clause((Forbid(_anywhere(*parts), "special-summon", player),))


@reads("statement", "<barred> special summon [<cards>] [,] except from <zone>")
def _only_from(player: Player, cards: Selector | None, zone: Selector) -> Clause:
    return Clause((Forbid(both(cards, Not(zone), ANYWHERE), "special-summon", player),))


rule(
    "sentence",
    "<barred> special summon [<cards>] [from <zone>] <this-effect-s-turn> [<exception>]",
    lambda *_: Clause((_unchecked("no Special Summon in that turn"),)),
)
table("deed-barred", {"banish": "banish", "tribute": "tribute"})


@reads("statement", "<barred> <deed-barred> <cards> [from <zone>]")
def _cannot_give_up(player: Player, what: str, cards: Selector, zone: Selector | None) -> Clause:
    return Clause((Forbid(_anywhere(cards, zone), what, player),))  # type: ignore[arg-type]


@reads("statement", "you cannot banish <described> to activate this effect [of <name>]")
def _not_the_same_cost(cards: Selector, name: str | None) -> Clause:
    alike = swapped(cards, SAME, Pronoun("banish"))
    return Clause((Forbid(_anywhere(alike), "banish", "you", Named(name) if name else THIS),))


# Activations


def _bans(uses: tuple[Activation, ...], player: Player, *more: Selector | None) -> Clause:
    return Clause(tuple(Forbid(_anywhere(each.cards, *more), "activate", player, only=each.what) for each in uses))


table(
    "used",
    {"card (, or|or) the effect of card [,]": (Activation(),), "[any] card effect": (Activation(what="effect"),)},
)
table("used", {"(its|their) effect": (Activation(IT, "effect"),)})
rule(
    "statement",
    "<barred> activate <uses> [<places>] [<exception>] [or declare a attack]",
    lambda player, uses, *more: _bans(uses, player, *more),
)
rule("statement", "<uses> cannot be activated", lambda uses: _bans(uses, "both"))


@reads("statement", "<described> , and their effect <place> , cannot be activated")
def _cards_and_their_effects(cards: Selector, place: Selector) -> Clause:
    return _bans((Activation(cards, "card"), Activation(both(cards, place), "effect")), "both")


table("predicate", {"cannot activate (its|their) effect": (Forbid(IT, "activate", only="effect"),)})
table(
    "predicate",
    {
        "cannot declare attack , nor can player activate their effect": (
            Forbid(IT, "attack-with"),
            Forbid(IT, "activate"),
        )
    },
)
table(
    "predicate",
    {
        "cannot attack or activate [its|their] effect": (
            Forbid(IT, "attack-with"),
            Forbid(IT, "activate", only="effect"),
        )
    },
)
table("predicate", {"cannot be activated": (Forbid(IT, "activate", only="card"),)})


@reads("statement", "<barred> activate <uses> <anything>")
def _sometimes_barred(player: Player, uses: tuple[Activation, ...], words: str) -> Clause:
    """The unread words may narrow the ban, but it can only ever cover that player and those cards."""
    return _bans(uses, player, UnknownCards(words))


@reads("statement", "<barred> activate <uses> when <event>")
def _barred_after(player: Player, _: tuple[Activation, ...], events: tuple[Trigger, ...]) -> Clause | None:
    ban = UnknownAbility(("activation",), Side(player), "summon", words="when it is Summoned")
    return Clause((ban,)) if all(isinstance(each, Summoned) for each in events) else None


@reads(
    "sentence",
    "both player must set <cards> before activating them , and cannot activate them until their next turn ...",
)
def _must_be_set_first(cards: Selector) -> Clause:
    return clause(Forbid(both(cards, either(In("hand"), both(ON_FIELD, Status("just-set")))), "activate", only="card"))


@reads("sentence", "each player can only control 1 <trait-name> of monster")
def _one_kind_each(trait: Trait) -> Clause:
    """Which monsters a player then sends is theirs to pick, and no line says it."""
    mixed = Some(tuple(Between(Count(both(MONSTER, side), trait), 2) for side in (OWN, ENEMY)))
    return Clause((UnknownAbility(("removal",), condition=mixed), UnknownAbility(("summoning",))))


table("sentence", {"send all other face-up monster it control to the gy": Clause()})


@reads("statement", "<who> must pay <number> lp to activate <uses>")
def _toll(player: Player, life: int, uses: tuple[Activation, ...]) -> Clause | None:
    return (
        None
        if any(each.what for each in uses)
        else clause(Toll(_anywhere(either(*(e.cards for e in uses))), life, player))
    )


table(
    "answered",
    {"this (card|effect) 's [effect] (activation|activations)": THIS, "the activation of this (card|effect)": THIS},
)
table("answered", {"the activation of this card 's effect": THIS})
rule("answered", "the activation of <uses>", lambda uses: _anywhere(either(*(each.cards for each in uses))))
rule(
    "answered",
    "your [activation of] <uses> [activation|activations]",
    lambda uses: _anywhere(either(*(e.cards for e in uses)), Side("you")),
)
rule("responses", "<uses> [<measured>]", lambda uses, more: tuple(replace(e, cards=both(e.cards, more)) for e in uses))
table("measured", {"with the same original type { ... } as the card sent ...": Shares("kind", Pronoun("send"))})


@reads("statement", "<barred> activate <responses> in response to <answered>")
def _cannot_respond(player: Player, uses: tuple[Activation, ...], cards: Selector) -> Clause:
    return Clause(tuple(Forbid(cards, "respond-to", player, None if e.cards == ANY else e.cards, e.what) for e in uses))


rule(
    "statement",
    "in response to <answered> , <barred> activate <responses>",
    lambda a, b, uses: _cannot_respond(b, uses, a),
)
rule(
    "statement",
    "<responses> cannot be activated in response to <answered>",
    lambda uses, a: _cannot_respond("both", uses, a),
)

table("early", {"from (your|the) hand [during your opponent 's turn]": False, "the turn (it|this card) was set": True})
table("early", {"[during] this turn": True})
rule(
    "statement",
    "you can activate [1] <cards> [,] <early>",
    lambda cards, early: clause(PlayableFromHand(_anywhere(cards), early)),
)
rule("statement", "you can activate 1 <described> that was set", lambda cards: clause(PlayableFromHand(cards, True)))
rule(
    "statement",
    "<cards> can be activated <early>",
    lambda cards, early: clause(PlayableFromHand(_anywhere(cards), early)),
)

# The rest destroys nothing.
table(
    "statement",
    {"it cannot be used while this monster is face-up on the field": Clause((_unchecked("a zone is shut"),))},
)
table("statement", {"the following effect cannot be activated": clause(Forbid(THIS, "activate"))})
table(
    "statement", {"you can [also] (normal summon|set this card) ...": clause(_unchecked("another way to play a card"))}
)
table(
    "statement",
    {"you cannot activate the following effect ... in the same chain": Clause((_unchecked("in one chain"),))},
)
rule(
    "statement",
    "[<for-each> ,] <cards> gain <number> additional attack [...]",
    lambda *_: Clause((_unchecked("attacks again"),)),
)
table(
    "statement",
    {
        "(skip your|your opponent skips their) [next] battle phase [after activation]": Clause(
            (_unchecked("a phase is skipped"),)
        )
    },
)
rule("predicate", "(can|cannot|must) <harmless>", lambda words: (UnknownAbility(of_a_rule(words), IT, words=words),))
rule(
    "statement",
    "<barred> target <cards> (with|for) <harmless>",
    lambda _, cards, words: Clause((UnknownAbility(of_a_rule(f"target {words}"), cards, words=words),), cards),
)
rule("statement", "<rule-of-play>", lambda words: Clause((UnknownAbility(of_a_rule(words), words=words),)))
