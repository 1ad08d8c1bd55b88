"""What counts as destroying a Z/X."""

from projections.model import wording
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import CardVerdict, Objection, Reason
from projections.rules import open_points
from projections.rules.zx.lethal_damage import COMPREHENSIVE_RULES

CHAPTER = Chapter(COMPREHENSIVE_RULES)
DESTROY = CHAPTER.rule(
    "1007.1",
    "Destroy",
    "To destroy a Z/X is to move it to its owner's Charge. Any other card that is destroyed goes to its owner's Trash.",
)


def usual_pile(card: Card) -> str:
    return "charge" if card.is_zx else "trash"


def out_of_reach(card: Card) -> Objection | None:
    out_of_play = card.zone in ("charge", "trash", "removed", "dynamis", "gone")
    return Objection(DESTROY, f"it was already in {wording.place(card.zone)}") if out_of_play else None


def as_cost(source: str, paid: Reason) -> CardVerdict:
    return CardVerdict("rule", DESTROY, (paid,), open_point=open_points.COST, candidates=(source,))


NOT_DESTROYED = CHAPTER.rule(
    "1007.2",
    "Put in Charge is not destroyed",
    "A Z/X that leaves its square without an instruction to destroy it, and without Lethal Damage, is not "
    "destroyed, even if it goes to Charge.",
)
