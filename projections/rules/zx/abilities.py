"""Abilities that stop a destruction, or wait for one."""

from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import CardVerdict
from projections.rules import open_points
from projections.rules.abilities import protections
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
    "Triggers on destruction",
    "An ability that waits for a Z/X to be destroyed in a certain way, or by a certain card, triggers only if "
    "1007, 1203 and 1204 say that it was.",
    COMPREHENSIVE_RULES,
)
