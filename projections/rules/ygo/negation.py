"""Negation that lasts for as long as another card's ability is in force."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.words import MONSTER_ZONES
from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.rules.abilities import Active, given, in_force, printed_on
from projections.rules.ygo.battle import OCG_DIGEST

Negator = Active[fx.Negates]

CHAPTER = Chapter(OCG_DIGEST)
NEGATION = CHAPTER.rule(
    "ygo-negation",
    "Negated effects",
    "A negated card has no abilities, and an effect of it does nothing. A negation ends when its time is up, when "
    "the card that keeps it up stops applying, or when the negated card leaves the field or is turned face-down. Of "
    "two cards that would negate each other, the one that applied first wins. A monster that is negated as it "
    "loses a battle can stay negated in the Graveyard.",
)


def standing_negations(board: Board) -> dict[str, Card]:
    """Each face-up card that a standing ability negates, with the card whose ability that is."""
    waiting, negated = sorted(_negators(board), key=_seniority), dict[str, Card]()
    while waiting:
        free = (each for each in waiting if not any(_silences(other, each) for other in waiting))
        first = next(free, waiting[0])
        waiting = [each for each in waiting if each is not first and not _silences(first, each)]
        for card in board.field.values():
            if not card.face_down and _negates(first, card):
                negated.setdefault(card.id, first.source)
    return negated


def _negators(board: Board) -> Iterator[Negator]:
    """The cards with a negating ability that nothing but another standing negation could stop."""
    found = list(given(board, fx.Negates))
    for card in board.field.values():
        # This runs after every step, and few cards negate.
        if card.abilities and fx.Negates in map(type, card.abilities):
            found += printed_on(board, card, fx.Negates)
    for each in (each for each in found if _is_of_cards(each.ability)):
        if not each.needs_its_card or (each.source.in_force_unless_negated and not each.source.negated_for_a_time):
            yield each


def _seniority(each: Negator) -> tuple[bool, int, bool]:
    """A log does not say which of its declared cards applied first. The monster is taken to have."""
    declared = each.since == each.source.declared
    return bool(each.source.negated), 0 if declared else each.since, not each.source.is_monster


def _negates(each: Negator, card: Card) -> bool:
    return card.id != each.source.id and each.covers(each.ability.cards, card)


def _silences(one: Negator, other: Negator) -> bool:
    return other.needs_its_card and _negates(one, other.source)


def negator_of_a_loser(board: Board, loser: Card, winner: Card) -> Card | None:
    for each in in_force(board, fx.Negates):
        beaten_by = each.ability.beaten_by
        if beaten_by and each.outlook.fits(beaten_by, winner) and _negates(each, loser):
            return each.source
    return None


def would_be_negated(board: Board, card: Card) -> Negator | None:
    """What would negate this Spell or Trap Card if it were face-up in a Spell & Trap Zone."""
    there = replace(card, zone="s1", position="face-up")
    return next((e for e in in_force(board, fx.Negates) if _is_of_cards(e.ability) and _negates(e, there)), None)


def _is_of_cards(negates: fx.Negates) -> bool:
    """It negates cards that are on the field, and not only their links or a monster that has lost a battle."""
    return not (negates.beaten_by or negates.activated or negates.links)


TRAP_MONSTER = CHAPTER.rule(
    "ygo-trap-monster",
    "Trap Monsters",
    "A Trap Monster is both a monster and a Trap Card. It goes back to a Spell & Trap Zone if it is turned face-down, "
    "or negated as a Trap Card, and is sent to the Graveyard if no zone is free. What takes monsters elsewhere than "
    "the Graveyard does not apply to it.",
    f"{OCG_DIGEST}, and the Edison rulings, https://github.com/vivaria/edisonrul.ing",
)


def is_trap_monster(card: Card) -> bool:
    return card.printed.kind == "trap" and card.zone in MONSTER_ZONES


def is_no_monster_any_more(board: Board, card: Card) -> bool:
    return is_trap_monster(card) and not (card.face_down or card.marked) and would_be_negated(board, card) is not None
