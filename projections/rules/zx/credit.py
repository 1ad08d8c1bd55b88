"""Who gets the credit for a destruction."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from projections.model.board import Board
from projections.model.chapter import Chapter
from projections.model.verdicts import CardVerdict, Denial, Reason
from projections.rules import open_points
from projections.rules.zx.lethal_damage import COMPREHENSIVE_RULES, LETHAL_DAMAGE

CHAPTER = Chapter(COMPREHENSIVE_RULES)
BY_BATTLE = CHAPTER.rule(
    "1203.1",
    "Destroyed by battle",
    "A Z/X is destroyed by battle if it takes damage in a Battle Damage Step, and Lethal Damage destroys it in "
    "the priority preprocessing straight after. Damage at any other moment of a battle does not count.",
)
DESTROYER_IN_BATTLE = CHAPTER.rule(
    "1203.2",
    "Destroying by battle",
    "The Z/X that dealt the damage in that Battle Damage Step is the one that destroyed it by battle. An earlier "
    "attacker is not.",
)
SOURCE_OF_EFFECT = CHAPTER.rule(
    "1204.1",
    "The source of the effect",
    "A Z/X that a card's effect destroys is destroyed by that card, wherever the card is by then.",
)
SAYS_DESTROY = CHAPTER.rule(
    "1204.2",
    "An effect that says to destroy",
    "A Z/X that an effect says to destroy is destroyed by that effect, whatever its damage and Power.",
)


def by_effect(source: str, player: int, reasons: tuple[Reason, ...], *, under_attack: bool) -> CardVerdict:
    not_by = (Denial("battle", None, BY_BATTLE),) if under_attack else ()
    return CardVerdict("effect", SAYS_DESTROY, reasons, (source,), player, not_by=not_by)


LETHAL_EFFECT = CHAPTER.rule(
    "1204.3",
    "Damage or lost Power from an effect",
    "If an effect deals damage to a Z/X or newly reduces its Power, and the first Rule Effect after that destroys "
    "it, the effect's source gets the credit. A card that arrives with a standing Power reduction is such a new "
    "reduction.",
)
LAST_BLOW = CHAPTER.rule(
    "1204.3a",
    "Only the last blow counts",
    "When damage or reductions from several sources add up, the last source gets the credit. The earlier ones get "
    "none.",
)
AFTERMATH = CHAPTER.rule(
    "1204.3b",
    "The aftermath is not the effect",
    "A Z/X that outlasts the first Rule Effect, and falls to a later one that the first brought about, is not "
    "destroyed by the effect that began it all. No card gets the credit.",
)
BATTLE_IS_NO_EFFECT = CHAPTER.rule(
    "1204.3c",
    "Battle damage is no effect",
    "A Z/X that battle damage destroys is not destroyed by an effect, even if an effect damaged or weakened it before.",
)


class Harm(Struct, frozen=True):
    """Damage, or a loss of Power, that brought a Z/X nearer to lethal damage."""

    kind: Literal["battle", "effect", "old-aura", "lost-bonus", "table"]
    source: str | None
    player: int | None
    reasons: tuple[Reason, ...]


class LethalDamage(Struct, frozen=True):
    # The harms since the last priority preprocessing, and those before it.
    fresh: Sequence[Harm]
    earlier: Sequence[Harm]
    round: int
    # The card whose effect has just resolved, if one has.
    after_effect: str | None
    check: Reason


def credit(board: Board, death: LethalDamage) -> CardVerdict:
    reasons = (*(reason for harm in (*death.earlier[-3:], *death.fresh) for reason in harm.reasons), death.check)

    def sources(harms: Sequence[Harm], kind: str) -> tuple[str, ...]:
        return tuple({harm.source: 0 for harm in harms if harm.kind == kind and harm.source})

    def denied(by: Literal["battle", "effect"], cards: Sequence[str], rule: str) -> tuple[Denial, ...]:
        return tuple(Denial(by, board.ref(card, shown=True), rule) for card in cards)

    def player(kind: str) -> int | None:
        players = {harm.player for harm in death.fresh if harm.kind == kind}
        return players.pop() if len(players) == 1 else None

    attackers, effects = sources(death.fresh, "battle"), sources(death.fresh, "effect")
    old_effects = [card for card in sources(death.earlier, "effect") if card not in effects]
    if attackers:
        not_by = denied("effect", old_effects, BATTLE_IS_NO_EFFECT)
        return CardVerdict("battle", BY_BATTLE, reasons, attackers, player("battle"), not_by=not_by)
    not_by = denied("battle", sources(death.earlier, "battle"), BY_BATTLE) + denied("effect", old_effects, LAST_BLOW)
    if death.round > 1:
        # The aftermath of an effect is not the effect.
        aftermath = effects or ((death.after_effect,) if death.after_effect else ())
        return CardVerdict("rule", AFTERMATH, reasons, not_by=denied("effect", aftermath, AFTERMATH) + not_by)
    if effects:
        return CardVerdict("effect", LETHAL_EFFECT, reasons, effects, player("effect"), not_by=not_by)
    nobody = CardVerdict("rule", LETHAL_DAMAGE, reasons, not_by=not_by)
    if auras := sources(death.fresh, "old-aura"):
        return replace(nobody, open_point=open_points.ENTERED_AURA, candidates=auras)
    if death.after_effect and any(harm.kind == "lost-bonus" for harm in death.fresh):
        return replace(nobody, open_point=open_points.LOST_BONUS, candidates=(death.after_effect,))
    return nobody
