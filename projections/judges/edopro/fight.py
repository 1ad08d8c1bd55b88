"""One battle of an engine's replay: what the figures say, held against what then happened."""

from itertools import product

from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import Stat
from projections.model import wording
from projections.model.battles import FigureShare
from projections.model.board import Board
from projections.model.card import Card, figure_with
from projections.model.verdicts import CardVerdict, Reason
from projections.rules.game import RuleSet
from projections.rules.ygo.battle import DEFENDING, Outcome, battle_table, outcome_of

STATS: dict[str, Stat] = {"ATK": "atk", "DEF": "def"}


class Fight:
    """A battle from its damage calculation on."""

    def __init__(
        self,
        outcomes: list[Outcome],
        event: int,
        shown: list[tuple[int, ev.ProtectionShown]],
        cards: tuple[Card, Card | None],
    ) -> None:
        # Two where a monster attacks from Defense Position: its card says whether with DEF or with ATK.
        self.outcomes = outcomes
        self.event = event
        self.shown = shown
        first = outcomes[0]
        self.battlers = (first.attacker.card, first.target.card) if first.target else ()
        self._losses: dict[str, list[Outcome]] = {}
        for outcome in outcomes:
            for loser in outcome.losers:
                self._losses.setdefault(loser, []).append(outcome)
        # The battlers that have not left their Monster Zones since.
        self.present = set(self.battlers)
        self._modified = [(card, card.modifiers) for card in cards if card]
        self.marked: set[str] = set()
        self.destroyed: set[str] = set()
        self.damage = [0, 0]
        # What was given up outside any chain, as a substitution's price is.
        self.price: Reason | None = None
        self.disputed = False
        # How the battlers came by the figures that count.
        self.figures: tuple[Reason, ...] = ()

    def lost(self, card: str) -> list[Outcome]:
        return self._losses.get(card, [])

    def surely_lost(self, card: str) -> bool:
        return len(self.lost(card)) == len(self.outcomes)

    def compared(self, board: Board, card: str) -> Reason:
        return (self.lost(card) or self.outcomes)[0].calculated(board, card, self.event)

    def verdict(self, board: Board, card: Card, story: tuple[Reason, ...]) -> CardVerdict:
        """On a loser that leaves when losers do. `story` tells how it lost."""
        outcome = self.lost(card.id)[0]
        *attack, calculated = story
        verdict = replace(outcome.verdict(card.id, *attack, *self.figures, calculated), sign="figures")
        if not self.surely_lost(card.id):
            doubt = Reason(self.event, "the replay does not say if an attack from Defense Position uses ATK or DEF")
        elif self.protects(board, card) and (protection := self.protection(board)):
            doubt = protection
        else:
            return verdict
        return replace(verdict, reasons=(*verdict.reasons, doubt), basis="recorded")

    def protection(self, board: Board) -> Reason | None:
        if not self.shown:
            return None
        event, shown = self.shown[-1]
        printing = board.printings.of(shown.code)
        name = shown.name or (printing.name if printing else shown.code)
        return Reason(event, f"the engine showed {name} applying to the battle")

    def protects(self, board: Board, card: Card) -> bool:
        """Whether what was shown can only have been for this loser. In a tie it can be for either."""
        if not self.shown:
            return False
        if len(self.outcomes[0].losers) < 2:
            return True
        codes = {shown.code for _, shown in self.shown}
        return [other for other in self.battlers if board.cards[other].printed.code in codes] == [card.id]

    def is_plain_damage(self) -> bool:
        return self.damage in map(_damage, self.outcomes)

    def fits_other_figures(self, rules: RuleSet) -> bool:
        """Whether the losers and the damage are what the battlers' DEF in place of ATK, or the reverse, would give.

        Where the outcome itself is disputed, the losers are enough, since text that is not stored can change damage.
        """
        first = self.outcomes[0]
        if not first.target:
            return False
        either = (
            [figure_with(card.printed_figure(stat), stat, modifiers) for stat in STATS.values()]
            for card, modifiers in self._modified
        )
        tables = (
            battle_table(rules, replace(first.attacker, figure=own or 0), replace(first.target, figure=other or 0))
            for own, other in product(*either)
        )
        return any(
            (self.disputed or _damage(each) == self.damage) and set(each.losers) == self.marked for each in tables
        )

    def is_piercing_damage(self) -> bool:
        """Whether the defender took damage from a monster that beat it, which only piercing gives."""
        return any(
            each.target and each.target.stat == "DEF" and each.losers and self.damage[each.target.controller]
            for each in self.outcomes
        )

    def odd_damage(self, board: Board, rules: RuleSet) -> str:
        first = self.outcomes[0]
        pierced = _damage(battle_table(rules, first.attacker, first.target, piercing=True)) == self.damage
        why = "That is what piercing gives, and" if pierced else "A continuous effect can change it, and"
        return (
            f"Battle damage was {_said(board, self.damage)}, where the figures give {_said(board, _damage(first))}. "
            f"{why} a replay does not record those effects."
        )


def outcomes(rules: RuleSet, attacker: Card, target: Card | None) -> list[Outcome]:
    ways = (True, False) if attacker.position in DEFENDING else (False,)
    return [outcome for with_def in ways if (outcome := outcome_of(rules, attacker, target, with_def=with_def))]


def made_up_of(board: Board, card: Card, stat: Stat, shares: tuple[FigureShare, ...]) -> str:
    printed = card.printed_figure(stat)
    parts = [f"{printed} printed"] * (printed is not None) + [
        f"{share.amount:+} from {board.name(share.source, shown=True) if share.source else 'an unknown effect'}"
        for share in shares
    ]
    return f"{board.name(card.id, shown=True)} had {card.figure(stat)} {wording.STATS[stat]}: {', '.join(parts)}"


def _damage(outcome: Outcome) -> list[int]:
    damage = [0, 0]
    if outcome.hurt is not None:
        damage[outcome.hurt] = outcome.damage
    return damage


def _said(board: Board, damage: list[int]) -> str:
    return " and ".join(f"{amount} to {board.player(seat)}" for seat, amount in enumerate(damage) if amount) or "none"
