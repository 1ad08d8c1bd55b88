"""Whether a printed effect may be activated. Each function gives what stands against that, if anything does."""

from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.effects import Effect
from ledger.events.words import MAIN_MONSTER_ZONES, Timing
from ledger.names import fold
from projections.model import wording
from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import Objection
from projections.rules import traits
from projections.rules.abilities import Active, forbidden, in_force, printed_on
from projections.rules.activation import ActivatedEffect, ObjectionFromText
from projections.rules.outlook import Outlook, all_true
from projections.rules.unread import is_in
from projections.rules.ygo.battle import OCG_DIGEST
from projections.rules.ygo.moves import can_be_in, cannot_be_summoned

CHAPTER = Chapter(OCG_DIGEST)
PLACE = CHAPTER.rule(
    "ygo-effect-place",
    "Where an effect is used",
    "A monster's effect is activated while it is face-up on the field, unless its text names another place. A Spell "
    "is activated from the hand or after it has been Set, but a Quick-Play Spell from the hand only in its player's "
    "own turn. A Trap must be Set first. Neither a Trap nor a Quick-Play Spell can be activated in the turn in which "
    "it was Set. A monster that has lost a battle can use only the effects that are meant for that moment.",
)


def misplaced(board: Board, card: Card, effect: Effect, player: int) -> Objection | None:
    where = "face-down" if card.on_field and card.face_down else wording.where(card.zone)
    if card.marked and effect.kind == "quick" and not any(fx.find(fx.Moment | fx.During, effect)):
        return Objection(PLACE, "it had lost its battle, and was about to be destroyed")
    if effect.kind != "card":
        # A Set Continuous Trap can use an effect as it is itself activated.
        flips_for_it = card.printed.kind == "trap" and card.on_field and "field" in effect.places
        return None if flips_for_it or is_in(card, effect.places) else Objection(PLACE, f"it was {where}")
    if card.on_field:
        set_now = traits.was_just_set(board, card)
        return (
            Objection(PLACE, "it was Set in this turn")
            if set_now and effect.speed > 1 and not _is_allowed(board, card, True)
            else None
        )
    if card.zone != "hand":
        return Objection(PLACE, f"it was {where}")
    if _is_allowed(board, card, False):
        return None
    if card.printed.kind == "trap":
        if texts := tuple(each.text for each in card.effects if any(map(_is_for_the_hand, each.abilities))):
            why = "a Trap must be Set first, and its condition for being activated from the hand was not met"
            return ObjectionFromText(PLACE, why, texts)
        return Objection(PLACE, "a Trap must be Set first")
    in_own_turn = board.turn_player in (None, player)
    return None if in_own_turn else Objection(PLACE, "a Spell is played from the hand only in its player's own turn")


def _is_for_the_hand(ability: fx.AnyAbility) -> bool:
    return (
        isinstance(ability, fx.PlayableFromHand) and fx.THIS in fx.terms(ability.cards) and not ability.as_soon_as_set
    )


def _is_allowed(board: Board, card: Card, as_soon_as_set: bool) -> bool:
    """Whether a text lets it be activated early, or may."""
    own = [
        (each, Outlook(board, card, card.controller))
        for each in card.abilities
        if isinstance(each, fx.PlayableFromHand)
    ]
    others = [(each.ability, each.outlook) for each in in_force(board, fx.PlayableFromHand)]
    return any(
        each.as_soon_as_set == as_soon_as_set
        and all_true((outlook.holds(each.condition), outlook.fits(each.cards, replace(card, waiting=True))))
        is not False
        for each, outlook in own + others
    )


SPEED = CHAPTER.rule(
    "ygo-spell-speed",
    "Spell Speed",
    "A Spell that is not a Quick-Play, and an Ignition Effect, have Spell Speed 1. They are used in their player's own "
    "Main Phase, and answer nothing. An answer needs Spell Speed 2 or more, and no less than the link that it answers. "
    "Trigger Effects that are set off together form one chain.",
)


def is_for_a_main_phase(effect: Effect) -> bool:
    """A text that names another moment, such as "during your Standby Phase", overrules its Spell Speed."""
    named = [each.time for each in fx.find(fx.During, effect.condition)]
    named += [each.phase for each in fx.find(fx.Moment, effect.triggers)]
    return effect.speed == 1 and effect.kind != "trigger" and all(each.startswith("main") for each in named)


def too_slow(board: Board, effect: Effect, player: int, below: ActivatedEffect | None) -> Objection | None:
    if effect.speed == 1 and effect.kind != "trigger":
        if below:
            return Objection(SPEED, "it has Spell Speed 1, and cannot answer another link")
        in_another_phase = board.phase in ("standby", "battle") and is_for_a_main_phase(effect)
        if board.battle or in_another_phase or board.phase == "end" or board.turn_player == 1 - player:
            return Objection(SPEED, "it has Spell Speed 1, and it was not its player's Main Phase")
    needed = below.effect.speed if below and below.effect else 0
    if effect.speed < needed and (effect.kind != "trigger" or needed == 3):
        return Objection(SPEED, f"it has Spell Speed {effect.speed}, and the link that it answers has {needed}")
    return None


DAMAGE_STEP = CHAPTER.rule(
    "ygo-damage-step",
    "What may be activated in the Damage Step",
    "Only these: Counter Traps, effects that negate an activation, effects that wait for something which happens then "
    "or say that they are used then, and, until damage calculation, effects that change ATK or DEF.",
)


def barred_from_the_damage_step(board: Board, effect: Effect) -> Objection | None:
    step = board.battle.step if board.battle else "declaration"
    if step == "declaration" or effect.speed == 3 or fx.is_unread(effect):
        return None
    waits = any(not isinstance(each, fx.Activation) for each in effect.triggers) or effect.kind == "trigger"
    says_so = any(fx.find(fx.During, effect.condition)) or not (effect.optional or effect.kind == "card")
    negates = any(each.what in ("activation", "summon") for each in fx.find(fx.Negate, effect.body))
    changes = step in ("start", "before-calculation") and any(fx.find(fx.Boost, effect))
    allowed = waits or says_so or negates or changes
    return None if allowed else Objection(DAMAGE_STEP, "such an effect cannot be activated in the Damage Step")


def too_early_for_a_flip(board: Board) -> Objection | None:
    is_early = board.battle is not None and board.battle.step in ("before-calculation", "calculation")
    why = "an effect for being flipped waits until after damage calculation"
    return Objection(DAMAGE_STEP, why) if is_early else None


def step_of(effect: Effect) -> Timing | None:
    """The part of the Damage Step that an effect is meant for, if any."""
    for part in fx.parts_of((effect.triggers, effect.condition)):
        match part:
            case fx.Moment(step=step) if step:
                return step
            case fx.During("damage-step" | "damage-calculation") if not any(fx.find(fx.NotSo, effect.condition)):
                return "before-calculation"
            case fx.Turned() | fx.Damaged():
                return "after-calculation"
            case fx.Moved():
                return "end"
    return None


FORBIDDEN = CHAPTER.rule(
    "ygo-cannot-activate",
    "A card forbids it",
    "An effect cannot be activated while another card's text forbids that, or forbids an answer to the link below it.",
)


def barred(board: Board, card: Card, effect: Effect, player: int, below: ActivatedEffect | None) -> Objection | None:
    shown = replace(card, waiting=True)
    what = ["card"] if effect.kind == "card" else []
    if effect.body:
        what.append("effect")
    ban = forbidden(board, shown, "activate", player, only=what)
    if below and not ban:
        # A ban on answers holds although its card has given itself up as the cost.
        then = printed_on(board, below.card, fx.Forbid) if below.card.in_force else ()
        ban = forbidden(board, below.card, "respond-to", player, shown, what, then)
    if ban:
        return Objection(FORBIDDEN, f"{ban.whose(card)} forbids that")
    return None


LIMIT = CHAPTER.rule(
    "ygo-once-per-turn",
    "Once per turn",
    "'Once per turn' counts for each card while it stays face-up. A limit that names the card counts for all of a "
    "player's copies. A negated activation counts towards 'use', but not towards 'activate'.",
)


CONDITION = CHAPTER.rule(
    "ygo-condition",
    "Conditions and costs",
    "An effect can be activated only if what stands before its colon is so, its whole cost can be paid, and there is "
    "something for it to do. A card that would go elsewhere cannot be sent to the Graveyard as a cost.",
)


def tolls(board: Board, card: Card, player: int) -> list[fx.ChangeLife]:
    """What other cards make its player pay for it."""
    due = (each for each in in_force(board, fx.Toll) if player in each.outlook.seats(each.ability.player))
    return [fx.ChangeLife("you", each.ability.life, "cost") for each in due if each.reaches(each.ability.cards, card)]


def lacks_room(outlook: Outlook, step: fx.AnyStep | None) -> bool:
    """Whether a Summon needs more Main Monster Zones than are free."""
    if isinstance(step, fx.MakeToken):
        needed = outlook.number(step.count) or 1
    elif isinstance(step, fx.Summon) and not step.materials and "extra" not in fx.places_of(step.cards):
        needed = 1
    else:
        return False
    sides = outlook.seats("you" if step.side is None else step.side)
    return any(needed > sum(not outlook.board.at(zone, side) for zone in MAIN_MONSTER_ZONES) for side in sides)


TARGETS = CHAPTER.rule(
    "ygo-targets",
    "Targets",
    "Each target must fit its description as the effect is activated, must not be protected from being targeted, and "
    "must be a card that the effect could do something to. A Spell or Trap that does not stay on the field cannot "
    "target itself.",
)


def _kept_from(what: str, ban: Active[fx.Forbid], target: Card) -> Objection:
    name = ban.outlook.board.name(target.id)
    keeps = f"{name}'s own ability keeps it" if ban.source is target else f"{ban.whose(target)} keeps {name}"
    return Objection(TARGETS, f"{keeps} from {what}")


def out_of_its_reach(outlook: Outlook, effect: Effect, target: Card) -> Objection | None:
    board, name = outlook.board, outlook.board.name(target.id)
    if target.zone in ("hand", "deck", "extra"):
        return Objection(TARGETS, f"{name} was in {wording.place(target.zone)}, where no card can be targeted")
    if ban := forbidden(board, target, "target", outlook.player, outlook.source):
        return _kept_from("being targeted", ban, target)
    first = next(fx.in_turn(effect.body), None)
    if (
        isinstance(first, fx.Summon)
        and outlook.fits(first.cards, target)
        and (ban := cannot_be_summoned(outlook, first, target))
    ):
        return _kept_from("being Special Summoned", ban, target)
    acts_on = first.ability if isinstance(first, fx.Grant) else first
    if not (target.on_field and (cards := getattr(acts_on, "cards", None)) and outlook.fits(cards, target)):
        return None
    if isinstance(acts_on, fx.Negates) and (
        (target.negated and not board.battle) or (target.is_monster and "normal" in map(fold, target.tags))
    ):
        # When a negation for one battle begins is ruled card by card.
        return Objection(TARGETS, f"{name} has no effects left to negate")
    if isinstance(acts_on, fx.ChangePosition) and not can_be_in(target, acts_on.position):
        return Objection(TARGETS, f"{name} cannot be changed to that position")
    return None
