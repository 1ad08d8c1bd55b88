"""The moves and attacks that cannot be made."""

from collections.abc import Collection

from ledger import events as ev
from ledger.events.effects import THIS, AttackWithDef, Forbid, Summon, terms
from ledger.events.words import FIELD, GONE, OWN_METHODS, Way
from ledger.names import fold
from projections.model import wording
from projections.model.board import Board
from projections.model.card import Card
from projections.model.record_rules import POSSIBLE
from projections.model.verdicts import Objection
from projections.rules.abilities import Active, forbidden, printed_on
from projections.rules.bans import banned
from projections.rules.outlook import Outlook
from projections.rules.ygo.special_cases import PROHIBITION, TOKEN

_ONLY_FROM = {
    "discard": (("hand",), "only a card in the hand can be discarded"),
    "detach": (("material",), "only an Xyz material can be detached"),
    "tribute": ((*FIELD, "hand"), "only a card on the field or in the hand can be Tributed"),
}


def unlawful(board: Board, card: Card, move: ev.CardMoved, leaving: Collection[str]) -> Objection | None:
    """The cards in `leaving` are in nobody's way."""
    if card.zone == GONE and card.arrived_by:
        return Objection(TOKEN, "it is a token that has ceased to exist")
    if move.how in _ONLY_FROM and card.zone not in _ONLY_FROM[move.how][0]:
        return Objection(POSSIBLE, f"{_ONLY_FROM[move.how][1]}, and it is in {wording.place(card.zone)}")
    if ban := banned(board, card, move.how, board.effect.player if board.effect else card.controller):
        return Objection(PROHIBITION, f"{ban} forbids that")
    if move.to not in FIELD:
        return None
    side, mirror = card.side_after(move.side), {"m6": "m7", "m7": "m6"}.get(move.to)
    there = [*board.at(move.to, side), *(board.at(mirror, 1 - side) if mirror else ())]
    there = [other for other in there if other is not card and other.id not in leaving]
    return Objection(POSSIBLE, f"{board.name(there[0].id)} is there") if there else None


def cannot_be_summoned(outlook: Outlook, step: Summon, card: Card) -> Active[Forbid] | None:
    """What keeps an effect from Special Summoning it."""
    if step.way in ("normal", "tribute", "flip", "played") or outlook.source is None:
        return None
    printed = () if step.regardless or card.on_field else printed_on(outlook.board, card, Forbid)
    own = [each for each in printed if THIS in terms(each.ability.cards)]
    return forbidden(outlook.board, card, "special-summon", outlook.player, outlook.source, besides=own)


def attacks_with_def(board: Board, card: Card) -> bool:
    return card.position == "defense" and card.in_force and any(printed_on(board, card, AttackWithDef))


def cannot_attack(board: Board, card: Card) -> str | None:
    defending = card.face_down or (card.position == "defense" and not attacks_with_def(board, card))
    if ban := None if defending else forbidden(board, card, "attack-with", card.controller):
        return f"{ban.whose(card)} forbids that"
    return "it is in Defense Position" if defending else None


def can_be_in(card: Card, position: str | None) -> bool:
    """A Link Monster is always in Attack Position, and a token is always face-up."""
    if own_method(card) == "link" and card.is_monster:
        return position == "attack"
    return card.printed.kind != "token" or position != "set"


def own_method(card: Card) -> Way | None:
    """How a Ritual or Extra Deck monster is properly Summoned."""
    return next((way for way in OWN_METHODS if way in map(fold, card.printed.tags)), None)


def is_of_the_extra_deck(card: Card) -> bool:
    return own_method(card) not in (None, "ritual")
