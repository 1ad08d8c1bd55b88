"""Where a card really goes. That never changes whether it was destroyed."""

from collections.abc import Collection

from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.words import FIELD, GONE, NO_ZONE, SPELL_ZONES
from projections.model.board import Board
from projections.model.card import Card
from projections.model.verdicts import CardVerdict
from projections.rules.abilities import Active, forbidden, in_force, printed_on
from projections.rules.game import RuleSet
from projections.rules.pile_move import Destination, PileMove


def destination(
    board: Board,
    rules: RuleSet,
    card: Card,
    bound: str,
    verdict: CardVerdict | None = None,
    arriving: int = 0,
    leaving: Collection[str] = (),
) -> Destination:
    """`verdict` is None for a move that is no destruction.

    `arriving` cards reach its Charge just before it, and those in `leaving` go at the same moment.
    """
    cites = rules.game.cites
    if bound in FIELD or bound == NO_ZONE:
        return Destination(bound, cites.destination)
    if verdict and bound == "banished" and forbidden(board, card, "banish", verdict.player):
        bound = rules.game.usual_pile(card)
    discarded = bound in ("charge", "graveyard")
    redirects = _redirects(board, card, verdict) if discarded or (card.on_field and bound != "material") else []
    redirects = [each for each in redirects if discarded or each.ability.when == "leaving"]
    move = PileMove(card, bound, [each for each in redirects if not each.ability.optional], arriving, leaving)
    if card.printed.kind == "token" and bound != GONE:
        return move.instead(GONE, cites.token, "it is a token, which exists only on the field")
    where = rules.game.destination(board, rules, move)
    optional = tuple(zone for each in redirects if each.ability.optional for zone in _zones_of(each))
    return replace(where, optional=optional) if optional else where


def _zones_of(each: Active[fx.Redirect]) -> list[str]:
    if each.ability.to != "spell-zone":
        return [each.ability.to]
    return [zone for zone in SPELL_ZONES if not each.outlook.board.at(zone, each.outlook.player)]


def _redirects(board: Board, card: Card, verdict: CardVerdict | None) -> list[Active[fx.Redirect]]:
    """The abilities that would send the card elsewhere, with its own first."""
    found = list(in_force(board, fx.Redirect))
    if card.on_field and card.marked and not card.negated:
        # A marked monster loses its continuous effects, except those that say where it goes itself.
        for each in printed_on(board, card, fx.Redirect):
            if fx.is_particular(each.ability.cards) or each.ability.when == "battle":
                found.append(each)
    applying = [each for each in found if each.reaches(each.ability.cards, card) and _applies(each, card, verdict)]
    return sorted(applying, key=lambda each: each.source is not card)


def _applies(each: Active[fx.Redirect], card: Card, verdict: CardVerdict | None) -> bool:
    redirect, board = each.ability, each.outlook.board
    if redirect.to == "banished" and forbidden(board, card, "banish", each.outlook.player):
        return False
    if redirect.when in ("always", "leaving"):
        return True
    if verdict is None or redirect.when not in ("destroyed", verdict.by):
        return False
    sources = (board.cards[source] for source in verdict.sources)
    return redirect.by is None or any(each.outlook.fits(redirect.by, source) for source in sources)
