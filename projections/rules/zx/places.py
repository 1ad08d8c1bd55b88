"""Where a card goes, and where it cannot."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import GONE, PLAYER_SQUARES, SQUARES
from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import Objection
from projections.rules.abilities import in_force
from projections.rules.game import RuleSet
from projections.rules.pile_move import Destination, PileMove
from projections.rules.zx.destruction import DESTROY
from projections.rules.zx.lethal_damage import COMPREHENSIVE_RULES

CHAPTER = Chapter("Z/X Wiki, http://zxtcg.wikia.com/wiki/Z/X_Card")
REDIRECT = CHAPTER.rule(
    "zx-redirect",
    "Another destination",
    "An ability can put a destroyed Z/X somewhere else than Charge. It is still destroyed, and the credit is the same.",
    COMPREHENSIVE_RULES,
)
CHARGE_EXCESS = CHAPTER.rule(
    "zx-charge-excess",
    "Charge Excess",
    "Charge holds 4 cards, unless an effect changes that. Its owner picks the cards over the limit and puts them "
    "in Trash, which destroys nothing. Until 28 August 2013 (zx-2012, or full-charge=trash) a card bound for a "
    "full Charge went straight to Trash.",
    "Z/X Wiki, https://zxtcg.fandom.com/wiki/Charge",
)


def room_in_charge(board: Board, seat: int) -> int:
    """Below 0, that many cards are Charge Excess."""
    changes = in_force(board, fx.ChargeLimit)
    own = (each.ability.amount for each in changes if (each.outlook.player != seat) == each.ability.enemy)
    return max(0, 4 + sum(own)) - len(board.piles["charge", seat])


EXTRA = CHAPTER.rule(
    "zx-extra",
    "Z/X Extra",
    "A Z/X Extra or Overboost that leaves the squares counts as entering its usual destination, and then goes "
    "face-up to Dynamis at once. If a card's list gives no type, the table may send it to either place.",
)


def destination(board: Board, rules: RuleSet, move: PileMove) -> Destination:
    card, where = move.card, Destination(move.bound, DESTROY)
    skips_a_full_charge = move.bound == "charge" and rules.options["full-charge"] == "trash"
    if elsewhere := move.redirected(move.redirects, REDIRECT):
        where = elsewhere
    elif skips_a_full_charge and room_in_charge(board, card.printed.owner) <= move.arriving:
        where = move.instead("trash", CHARGE_EXCESS, "its owner's Charge was full")
    if card.printed.kind == "extra" and card.on_field and move.bound != "dynamis":
        onward = move.instead("dynamis", EXTRA, "it is a Z/X Extra or Overboost, which goes on to Dynamis", "face-up")
        return replace(onward, via=where.to)
    if card.printed.kind == "untyped" and card.on_field and where.to != "dynamis":
        where = replace(where, or_to="dynamis")
    return move.ending(where)


TOKEN = CHAPTER.rule(
    "zx-token",
    "Tokens",
    "A token acts as a card while it is on a square, and can be destroyed. It ceases to exist in any other zone.",
    "Z/X Wiki, https://zxtcg.fandom.com/wiki/Token",
)
IMPROPER = CHAPTER.rule(
    "zx-improper",
    "Playing over your own Z/X",
    "When a Z/X is put on a square that holds another of the same player, the older one goes to Trash. It is not "
    "destroyed.",
)


def played_over(board: Board, card: Card) -> Card | None:
    """The first card that came to this Z/X's square after it, if a Z/X was put there."""
    square = (card.zone, card.controller)
    newer = [c for c in board.field.values() if (c.zone, c.controller) == square and c.arrived > card.arrived]
    return newer[0] if card.is_zx and any(other.is_zx and other.arrived_by for other in newer) else None


VOID_BRINGER = CHAPTER.rule(
    "zx-void-bringer",
    "Void Bringer",
    "Void Bringer puts a Z/X from any square, Player Squares included, in Trash. It does not say to destroy, so "
    "the Z/X is not destroyed.",
    "Z/X Wiki, http://zxtcg.wikia.com/wiki/Card_FAQ:Card_Type_and_Parameters",
)
ONE_SIDE_A_SQUARE = CHAPTER.rule(
    "zx-squares",
    "Squares",
    "The players share nine squares. A Z/X cannot go to the opponent's Player Square, or to a square that an "
    "enemy Z/X holds.",
    "Z/X Wiki, https://zxtcg.fandom.com/wiki/Square",
)


def unlawful(board: Board, card: Card, move: ev.CardMoved) -> Objection | None:
    if move.how == "void" and not card.on_field:
        return Objection(VOID_BRINGER, "Void Bringer takes only a Z/X on a square")
    if move.to not in SQUARES:
        return None
    if card.zone == GONE and card.arrived_by:
        return Objection(TOKEN, "it is a token that has ceased to exist")
    opponent = 1 - card.side_after(move.side)
    if move.to == PLAYER_SQUARES[opponent] and card.zone != move.to:
        return Objection(ONE_SIDE_A_SQUARE, "that is the opponent's Player Square")
    enemies = [other for other in board.at(move.to, opponent) if other is not card]
    return Objection(ONE_SIDE_A_SQUARE, f"{board.name(enemies[0].id)} is there") if enemies else None
