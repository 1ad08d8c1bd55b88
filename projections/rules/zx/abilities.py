"""What the cards' own abilities do to a destruction, and when an ability may be played."""

from ledger.events.effects import Effect
from projections.model import wording
from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import CardVerdict, Objection
from projections.rules import open_points
from projections.rules.abilities import protections
from projections.rules.unread import is_in
from projections.rules.zx.lethal_damage import COMPREHENSIVE_RULES, LETHAL_DAMAGE

CHAPTER = Chapter("Printed card texts. We found no numbered rule and no ruling")
PROTECTION = CHAPTER.rule(
    "zx-protection",
    "Protection",
    "A Z/X that cannot be destroyed by battle, or by effects, stays when that cause would destroy it. Whether "
    "protection from effects also stops an effect's lethal damage is an open point.",
)


def despite_protection(board: Board, card: Card, lethal: CardVerdict) -> CardVerdict:
    """The verdict on Lethal Damage, once protection from the credited effect is taken into account."""
    if lethal.by != "effect" or not protections(board, card, "effect", board.cards[lethal.sources[0]]):
        return lethal
    point = open_points.PROTECTED_LETHAL
    return CardVerdict("rule", LETHAL_DAMAGE, lethal.reasons, open_point=point, candidates=lethal.sources)


SUBSTITUTION = CHAPTER.rule(
    "zx-substitution",
    "Something else instead",
    "An ability can pay a price in place of a destruction. The saved Z/X is not destroyed. A card destroyed in "
    "its place is destroyed by that ability.",
)
TRIGGER = CHAPTER.rule(
    "zx-trigger",
    "What a trigger waits for",
    "An ability that waits for something triggers only if that happened. Whether a Z/X was destroyed in a certain "
    "way, or by a certain card, is for 1007, 1203 and 1204 to say.",
    COMPREHENSIVE_RULES,
)
VALID = CHAPTER.rule(
    "zx-ability-place",
    "Where an ability works",
    "An ability works while its card is on a square, unless its text names another place. An automatic ability must "
    "work there when its event comes. It then resolves even if its card has left. An Event that has gone "
    "to Trash is not played again.",
)


def misplaced(card: Card, effect: Effect) -> Objection | None:
    is_spent = effect.kind == "card" and card.arrived_by and card.zone in ("trash", "removed")
    there = effect.triggers or is_in(card, effect.places)
    return None if there and not is_spent else Objection(VALID, f"it was in {wording.place(card.zone)}")


CONDITION = CHAPTER.rule(
    "zx-condition",
    "Conditions and costs",
    "An ability is played only if what its text asks is so, it has a use left in this turn, and its whole cost is "
    "paid. Resource is not audited.",
)
PICKS = CHAPTER.rule(
    "zx-picks",
    "Picking cards",
    "An ability picks its cards as it resolves. Each must fit its description, and must not be protected from being "
    "picked. If too few fit, it does as much as it can. Damage that is distributed must add up to its whole amount.",
)
