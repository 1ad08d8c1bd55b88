"""An attack, and its damage."""

from ledger.events import effects as fx
from ledger.events.words import PLAYER_SQUARES, Threat
from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.rules.abilities import Hit, forbidden, hit
from projections.rules.game import RuleSet
from projections.rules.traits import distance

CHAPTER = Chapter("Z/X Wiki, https://zxtcg.fandom.com/wiki/Battle and https://zxtcg.fandom.com/wiki/Power")
DAMAGE = CHAPTER.rule(
    "zx-damage",
    "Damage",
    "An attacker deals its Power to its target, which deals none back; a player who is hit loses 1 Life. Damage "
    "adds up through the turn, does not lower Power, and clears before the turn's bonuses end. A damage bonus is "
    "added to each share of a split, before any threshold is tested. No damage gets no bonus.",
)


ATTACK = CHAPTER.rule(
    "zx-attack",
    "Attacking",
    "A Z/X goes to Sleep to attack, and Reboots as its player's next turn begins. It reaches the squares next to its "
    "own, or as many squares away as its Range says.",
)


def cannot_attack(board: Board, attacker: Card) -> str | None:
    ban = forbidden(board, attacker, "attack-with", attacker.controller)
    return f"{ban.whose(attacker)} forbids that" if ban else None


def is_out_of_range(attacker: Card, target: Card | None) -> bool:
    """Only a card whose whole text was read can be said to lack Range."""
    if fx.has_unknown(attacker.effects) or not (attacker.square_known and (target is None or target.square_known)):
        return False
    reach = max((each.squares for each in attacker.abilities if isinstance(each, fx.Range)), default=1)
    return distance(attacker.zone, target.zone if target else PLAYER_SQUARES[1 - attacker.controller]) > reach


def battle_damage(board: Board, attacker: Card, target: Card | None) -> Hit:
    if target is None:
        return hit(board, None, 1 - attacker.controller, 1, attacker, "battle")
    return hit(board, target, None, attacker.figure("power") or 0, attacker, "battle")


def damage_to_players(
    board: Board, rules: RuleSet, player: int, dealt: int, dealer: Card | None, threat: Threat
) -> list[Hit]:
    return [hit(board, None, player, dealt, dealer, threat)]
