"""Rule Effect 904: when damage or lost Power destroys a Z/X."""

from projections.model import wording
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import Reason

COMPREHENSIVE_RULES = "Z/X Comprehensive Rules, as quoted at https://zxtcg.fandom.com/wiki/Destroy"

CHAPTER = Chapter("Z/X Wiki, https://zxtcg.fandom.com/wiki/Priority")
PREPROCESSING = CHAPTER.rule(
    "702",
    "Priority preprocessing",
    "Before a player gets priority, the Rule Effects are applied, round after round, until none is left. Standing "
    "abilities are worked out again between rounds. Lethal damage is never checked in the middle of an effect.",
)
LETHAL_DAMAGE = CHAPTER.rule(
    "904",
    "Lethal Damage",
    "A Z/X is destroyed by a Rule Effect when its damage is equal to or greater than its Power, or its Power is 0 "
    "or less. Whether a battle or an effect gets the credit is a second question, which 1203 and 1204 answer. It "
    "can go to nobody.",
    COMPREHENSIVE_RULES,
)


def is_lethal(damage: int, power: int) -> bool:
    return damage >= power or power <= 0


def falls_to_lethal_damage(card: Card) -> bool:
    power = card.figure("power")
    return card.is_zx and power is not None and is_lethal(card.damage, power)


def rule_effect(number: int, round_: int, damage: int, power: int) -> Reason:
    state = f"{power} Power" if power <= 0 else f"{damage} damage against {power} Power"
    return Reason(number, f"the {wording.ordinal(round_)} Rule Effect found it with {state}, which is lethal")
