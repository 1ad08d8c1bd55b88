"""What a player may not do, or may do after all."""

from ledger.cardtext.ygo_en.cards import SPELL_OR_TRAP
from ledger.cardtext.ygo_en.clauses import Clause, Said, clause
from ledger.cardtext.ygo_en.english import reads, rule, table
from ledger.cardtext.ygo_en.pronouns import IT
from ledger.cardtext.ygo_en.protection import Danger
from ledger.events.effects import (
    ANY,
    ANYWHERE,
    ENEMY,
    THIS,
    Forbid,
    PlayableFromHand,
    Player,
    Selector,
    UnknownAbility,
    both,
    terms,
)

table("barred", {"you cannot": "you", "your opponent cannot": "opponent"})
table("barred", {"(neither player can|player cannot|both player cannot)": "both"})


def _untargetable(cards: Selector, player: Player, effects: Danger | None) -> Forbid:
    of = effects.of if effects else ANY
    return Forbid(cards, "target", "opponent" if ENEMY in terms(of) else player, None if of in (ANY, ENEMY) else of)


@reads("statement", "<barred> target <cards> with <effects> [<exception>]")
def _cannot_target(player: Player, cards: Selector, effects: Danger, but: Selector | None) -> Clause:
    return Clause((_untargetable(both(cards, but), player, effects),), cards)


@reads("predicate", "cannot be targeted (by|with) <effects>")
def untargetable(effects: Danger | None) -> Said:
    return (_untargetable(IT, "both", effects),)


@reads("statement", "<barred> target <cards> for attack [<exception>]")
def _cannot_attack(player: Player, cards: Selector, but: Selector | None) -> Clause:
    return Clause((Forbid(both(cards, but), "attack", player),), cards)


table("predicate", {"cannot be targeted for attack": (Forbid(IT, "attack"),)})
table("predicate", {"cannot (attack|declare [a] attack)": (Forbid(IT, "attack-with"),)})


@reads("statement", "<barred> special summon [<cards>] [from <zone>] [<exception>] [from <zone>]")
def _cannot_summon(player: Player, *parts: Selector | None) -> Clause:
    return Clause((Forbid(both(*parts, ANYWHERE), "special-summon", player),))


table("responses", {"(card or effect|card or the effect of card)": ANY, "spell / trap card or effect": SPELL_OR_TRAP})
rule("responses", "<effects>", lambda effects: effects.of)
table("answered", {"this (card|effect) 's [effect] activation": THIS, "the activation of this (card|effect)": THIS})
table("answered", {"the activation of this card 's effect": THIS, "this activation": THIS})


@reads("statement", "<barred> activate <responses> in response to <answered>")
def _cannot_respond(player: Player, by: Selector, cards: Selector) -> Clause:
    return Clause((Forbid(cards, "respond-to", player, None if by == ANY else by),))


table("statement", {"you can activate this card from your hand": clause(PlayableFromHand(THIS))})

# The rest is about who may attack, be Summoned or be activated, and destroys nothing.
rule("predicate", "(can|cannot|must) <harmless>", lambda words: (UnknownAbility(("permission",), IT, words=words),))
rule(
    "statement",
    "<barred> target <cards> (with|for) <harmless>",
    lambda _, cards, words: Clause((UnknownAbility(("permission",), cards, words=words),), cards),
)
rule("statement", "<rule-of-play>", lambda words: Clause((UnknownAbility(("permission",), words=words),)))
