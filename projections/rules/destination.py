"""Where a card really goes. That never changes whether it was destroyed."""

from msgspec import Struct

from ledger.events import abilities as ab
from ledger.events.words import FIELD, GONE, NO_ZONE, Position
from ledger.readers.notation.cards import usual_position
from projections import wording
from projections.board import Board
from projections.card import Card
from projections.rules.abilities import Active, in_force, printed_on
from projections.rules.rulesets import RuleSet
from projections.verdicts import Reason, Verdict

CHARGE_LIMIT = 4


class Destination(Struct, frozen=True):
    to: str
    rule: str
    position: Position | None = None
    bound_for: str | None = None
    reason: Reason | None = None
    # Where another ability would take it. Which of them applies is an open point.
    others: tuple[str, ...] = ()


def usual_pile(rules: RuleSet, card: Card) -> str:
    """Where a destroyed card is bound."""
    return "graveyard" if rules.game == "ygo" else "charge" if card.is_zx else "trash"


def charge_limit(board: Board, seat: int) -> int:
    changes = in_force(board, ab.ChargeLimit)
    own = (each.ability.amount for each in changes if (each.outlook.player != seat) == each.ability.enemy)
    return max(0, CHARGE_LIMIT + sum(own))


def destination(
    board: Board, rules: RuleSet, card: Card, bound: str, verdict: Verdict | None = None, arriving: int = 0
) -> Destination:
    """`verdict` is None for a move that is no destruction. `arriving` cards reach its Charge just before it."""
    zx, kind = rules.game == "zx", card.printed.kind
    rule = "1007.1" if zx else "ygo-destination"

    def instead(to: str, rule: str, why: str, position: Position | None = None) -> Destination:
        return Destination(to, rule, position, bound, Reason(card.arrived, why))

    if bound in FIELD or bound == NO_ZONE:
        return Destination(bound, rule)
    if kind == "token" and bound != GONE:
        return instead(GONE, "zx-token" if zx else "ygo-token", "it is a token, which exists only on the field")
    if kind == "extra" and card.on_field and bound != "dynamis":
        return instead("dynamis", "zx-extra", "it is a Z/X Extra, which goes on to Dynamis", "face-up")
    if bound in ("charge", "graveyard") and (redirects := _redirects(board, card, verdict)):
        first = redirects[0].ability
        whose = "its own ability" if redirects[0].source is card else board.name(redirects[0].source.id, shown=True)
        why = Reason(
            redirects[0].since, f"{whose} takes it to {wording.place(first.to)} instead of {wording.place(bound)}"
        )
        others = tuple({each.ability.to: 0 for each in redirects if each.ability.to != first.to})
        if first.to != bound:
            position = usual_position(first.to, first.position)
            return Destination(first.to, "zx-redirect" if zx else rule, position, bound, why, others)
    if bound == "graveyard" and kind == "pendulum" and card.on_field:
        return instead("extra", "ygo-pendulum", "it is a Pendulum card, and was on the field", "face-up")
    if bound == "charge" and rules.options.get("full-charge") == "trash":
        owner = card.printed.owner
        if len(board.at("charge", owner)) + arriving >= charge_limit(board, owner):
            return instead("trash", "zx-charge-excess", "its owner's Charge was full")
    return Destination(bound, rule)


def _redirects(board: Board, card: Card, verdict: Verdict | None) -> list[Active[ab.Redirect]]:
    """The card's own come first."""
    found = list(in_force(board, ab.Redirect))
    for loser in (other for other in board.field.values() if other.marked and not other.negated):
        # A marked monster loses its continuous effects, but not its word on itself or on what it beat.
        for each in printed_on(board, loser, ab.Redirect):
            who = each.ability.who
            if each.ability.when == "battle" or (loser is card and ("self" in who.words or who.cards)):
                found.append(each)
    applying = [each for each in found if each.reaches(each.ability.who, card) and _is_time(each, verdict)]
    return sorted(applying, key=lambda each: each.source is not card)


def _is_time(each: Active[ab.Redirect], verdict: Verdict | None) -> bool:
    redirect = each.ability
    if redirect.when == "always":
        return True
    if verdict is None or redirect.when not in ("destroyed", verdict.by):
        return False
    sources = (each.outlook.board.cards[source] for source in verdict.sources)
    return redirect.by is None or any(each.outlook.fits(redirect.by, source, anywhere=True) for source in sources)
