"""What a link of a chain does when its turn comes, and when a trigger can start one."""

from typing import Literal

from msgspec import Struct

from ledger.events.words import FIELD
from ledger.names import fold
from projections.model import wording
from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import Objection, Reason
from projections.rules.game import RuleSet
from projections.rules.ygo.battle import OCG_DIGEST
from projections.rules.ygo.negation import would_be_negated

Skipped = Literal["activation", "effect", "absent"]


class Link(Struct, frozen=True):
    """An activation that has yet to resolve."""

    card: str
    player: int
    event: int
    # Only a `chain` numbers its links. An `activate` line may have been followed by no chain at all.
    number: int | None
    # What moves after this event has moved in answer to it. None while it can still be paying its own costs.
    since: int | None
    answered: bool = False
    targets: tuple[str, ...] = ()
    negated: Skipped | None = None
    # Its card was negated for a time while it was on the chain. That follows the link if the card leaves.
    silenced: bool = False
    # Its card was face-up already, so only an effect of it was activated.
    was_face_up: bool = False
    # It is an effect of a card in a Pendulum Zone, which has to stay there.
    as_a_scale: bool = False


CHAPTER = Chapter(OCG_DIGEST)
CHAIN = CHAPTER.rule(
    "ygo-chain",
    "Chains",
    "Costs are paid and targets are chosen as each link is activated. The chain then resolves from its last link to "
    "its first. A link whose activation or effect is negated does nothing, and its cost stays paid. Destroying a card "
    "does not negate it, but a Continuous, Equip or Field card has to stay on the field to resolve. Its "
    "continuous effects apply only once it has. An activation can be negated only by the link directly above it. "
    "A Spell or Trap Card that does not stay on the field is not reached by its own effect, unless that names it.",
)


def negates_out_of_turn(negator: Link, negated: Link) -> bool:
    """Only a `chain` shows which links there were."""
    return bool(negator.number and negated.number and negator.number != negated.number + 1)


def stays_on_the_field(card: Card) -> bool:
    return not card.is_monster and (card.printed.kind in ("field", "equip") or "continuous" in map(fold, card.tags))


def is_spent_by_resolving(card: Card) -> bool:
    """Such a card is not among "all Spell and Trap Cards" for its own effect."""
    return (
        card.printed.kind in ("spell", "trap") and card.on_field and not (card.is_monster or stays_on_the_field(card))
    )


def does_nothing(board: Board, link: Link, card: Card) -> Skipped | None:
    if link.negated:
        return link.negated
    moved = link.since is not None and card.entered > link.since
    if link.silenced or (card.negated and not moved):
        return "effect"
    if link.as_a_scale and moved and link.answered:
        return "absent"
    if card.is_monster or not (moved and card.came_from in FIELD):
        return None
    # Unlike a monster, a Spell or Trap Card does not escape a continuous negation by leaving the field.
    if would_be_negated(board, card):
        return "effect"
    return "absent" if link.answered and stays_on_the_field(card) else None


LOST_TARGET = CHAPTER.rule(
    "ygo-lost-target",
    "A target that has left",
    "A link does not apply to a target that has left its place since the link was activated, even if that card has "
    "come back. Nor does it apply to one that no longer fits the description by which it was targeted. A monster that "
    "has been turned face-down has no figures to change or read, and no effects to negate. The rest of the link still "
    "resolves.",
)


def is_lost(link: Link, card: Card, resolving_since: int, *, targeted: bool) -> bool:
    """A card that the log only names may have been picked on resolution, if it has come to the field or the hand."""
    if link.since is None or card.id == link.card or not link.since < card.entered < resolving_since:
        return False
    if card.printed.kind == "trap" and card.on_field and card.came_from in FIELD:
        # A Trap that has become a monster is still that card.
        return False
    return targeted or (not card.on_field and card.came_from in (*FIELD, "graveyard", "banished"))


def was_turned_down(link: Link, card: Card) -> bool:
    return card.face_down and link.since is not None and card.turned_down > link.since


TIMING = CHAPTER.rule(
    "ygo-timing",
    "Missing the timing",
    "An optional trigger, a Quick Effect or a Spell or Trap Card that says 'when' can be used only if its event was "
    "the last thing to happen. It is missed if the event was a cost or a Tribute, came at chain link 2 or higher, or "
    "was followed by a 'then' or by another chain. A trigger that says 'if', or is mandatory, cannot be missed.",
)


def missed_timing(can_miss: bool, event: int, latest: Reason | None) -> Objection | None:
    if can_miss and latest and latest.event > event:
        return Objection(TIMING, f"it missed the timing, because {latest.text} afterwards")
    return None


STILL_THERE = CHAPTER.rule(
    "ygo-still-there",
    "A trigger needs its card",
    "A monster's own trigger on destroying a monster by battle needs it on the field, so it cannot be used after a "
    "tie. A card cannot use its trigger if it moves on before that is activated, or if it has gone to the Deck, or "
    "face-down to the Extra Deck or banishment. Under moved-trigger=kept it can.",
)


def fell_too(winner: Card, *, by_battle: bool, victim_left: int) -> Objection | None:
    if not winner.on_field and (by_battle or winner.entered < victim_left):
        return Objection(STILL_THERE, "the winner was no longer on the field")
    return None


def moved_on(rules: RuleSet, card: Card, event: int) -> Objection | None:
    if card.entered > event and rules.options["moved-trigger"] == "lost":
        return Objection(STILL_THERE, "the card had moved on before the effect could be activated")
    return None


def put_out_of_sight(rules: RuleSet, card: Card) -> Objection | None:
    in_a_deck = card.zone == "deck" or (card.zone == "extra" and card.position != "face-up")
    if (in_a_deck or (card.zone == "banished" and card.face_down)) and rules.options["moved-trigger"] == "lost":
        return Objection(STILL_THERE, f"a card that is face-down in {wording.place(card.zone)} cannot use it")
    return None


FACE_DOWN = CHAPTER.rule(
    "ygo-face-down",
    "A face-down monster",
    "A face-down monster has no effect to use, unless its text lets it turn itself face-up. An attacked monster is "
    "flipped before damage calculation, and its Flip effect comes after damage calculation.",
)
ATTACK_STOPS = CHAPTER.rule(
    "ygo-attack-stops",
    "An attack that does not go on",
    "No damage is calculated if the attack is negated, if either monster leaves the field or changes sides, or if the "
    "attacker can no longer attack in its position. If the other side's monsters change before the Damage Step, "
    "the attack is replayed: its player picks a target again, which can be the same one, or stops.",
    f"{OCG_DIGEST}, and Yugipedia, https://yugipedia.com/wiki/Replay",
)
