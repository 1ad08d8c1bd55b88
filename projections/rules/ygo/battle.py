"""The battle table, and what becomes of a loser."""

from msgspec import Struct
from msgspec.structs import replace

from projections.model import quotes
from projections.model.board import Board
from projections.model.card import Card, CardRef
from projections.model.chapter import Chapter
from projections.model.verdicts import Basis, CardVerdict, Denial, Objection, Reason
from projections.rules.game import RuleSet
from projections.rules.ygo.destruction import DESTROY_PAGE

_CALCULATION = "Yugipedia, https://yugipedia.com/wiki/Damage_Calculation"
OCG_DIGEST = "A digest of OCG rulings, https://github.com/lucays/OCG-Rule-documentation"

CHAPTER = Chapter(DESTROY_PAGE)
LOWER_ATK = CHAPTER.rule(
    "ygo-battle",
    "The lower ATK loses",
    "When two Attack Position monsters battle, the one with the lower ATK at damage calculation is destroyed by "
    "battle.",
)
EQUAL_ATK = CHAPTER.rule(
    "ygo-battle-tie",
    "Equal ATK",
    "Two Attack Position monsters with the same ATK, above 0, destroy each other by battle.",
)
ZERO_ATK = CHAPTER.rule(
    "ygo-battle-zero",
    "0 ATK against 0 ATK",
    "Two Attack Position monsters with 0 ATK destroy neither. In the TCG of 2010 (ygo-2010, or zero-battle=both) "
    "both were destroyed.",
    _CALCULATION,
)
AGAINST_DEFENSE = CHAPTER.rule(
    "ygo-battle-defense",
    "Attacking a Defense Position monster",
    "A Defense Position monster is destroyed by battle only if its DEF is lower than the attacker's ATK. The "
    "attacker is never destroyed by that battle.",
)
BATTLE_DAMAGE = CHAPTER.rule(
    "ygo-battle-damage",
    "Battle damage",
    "The controller of the weaker Attack Position monster takes the difference. So does a player who attacks into "
    "a higher DEF. Beating a Defense Position monster deals damage only with piercing. A direct attack deals the "
    "whole ATK.",
    _CALCULATION,
)


DEFENDING = ("defense", "set")


class Fighter(Struct, frozen=True):
    """A battling monster as it was at damage calculation."""

    card: str
    controller: int
    stat: str
    figure: int


class Outcome(Struct, frozen=True):
    attacker: Fighter
    target: Fighter | None
    rule: str
    losers: tuple[str, ...] = ()
    # The seat that takes battle damage, and how much.
    hurt: int | None = None
    damage: int = 0

    def sides(self, card: str) -> tuple[Fighter, Fighter]:
        """That card, and the monster that it battled."""
        assert self.target
        return (self.attacker, self.target) if card == self.attacker.card else (self.target, self.attacker)

    def comparison(self, board: Board, card: str) -> str:
        own, other = self.sides(card)
        name = board.name(other.card, shown=True)
        return f"it had {own.figure} {own.stat} against the {other.figure} {other.stat} of {name}"

    def calculated(self, board: Board, card: str, event: int) -> Reason:
        changes = quotes.of_figures(board, (board.cards[side.card] for side in self.sides(card)))
        return Reason(event, f"at damage calculation {self.comparison(board, card)}", changes)

    def story(self, board: Board, loser: str, calculation: int) -> tuple[Reason, ...]:
        calculated = self.calculated(board, loser, calculation)
        if board.battle is None:
            return (calculated,)
        did = "attacked" if loser == self.attacker.card else "was attacked by"
        return Reason(board.battle.event, f"it {did} {board.name(self.sides(loser)[1].card, shown=True)}"), calculated

    def verdict(self, loser: str, *reasons: Reason, basis: Basis = "derived") -> CardVerdict:
        """The credit stays with whoever controlled the winner at damage calculation."""
        _, winner = self.sides(loser)
        return CardVerdict("battle", self.rule, reasons, (winner.card,), winner.controller, basis)


def _fighter(card: Card, *, with_def: bool) -> Fighter | None:
    """None if the record does not give the figure that counts."""
    figure = card.figure("def" if with_def else "atk")
    return None if figure is None else Fighter(card.id, card.controller, "DEF" if with_def else "ATK", figure)


def battle_table(rules: RuleSet, attacker: Fighter, target: Fighter | None, *, piercing: bool = False) -> Outcome:
    if target is None:
        return Outcome(attacker, None, BATTLE_DAMAGE, (), 1 - attacker.controller, attacker.figure)
    lead = attacker.figure - target.figure
    if target.stat == "DEF":
        if lead > 0:
            hurt, damage = (target.controller, lead) if piercing else (None, 0)
            return Outcome(attacker, target, AGAINST_DEFENSE, (target.card,), hurt, damage)
        return Outcome(attacker, target, AGAINST_DEFENSE, (), attacker.controller if lead else None, -lead)
    if lead:
        loser = target if lead > 0 else attacker
        return Outcome(attacker, target, LOWER_ATK, (loser.card,), loser.controller, abs(lead))
    both = (attacker.card, target.card)
    if attacker.figure == 0:
        return Outcome(attacker, target, ZERO_ATK, both if rules.options["zero-battle"] == "both" else ())
    return Outcome(attacker, target, EQUAL_ATK, both)


def outcome_of(
    rules: RuleSet, attacker: Card, target: Card | None, *, with_def: bool = False, piercing: bool = False
) -> Outcome | None:
    """`with_def` says that the attacker battles with its DEF. None if a figure is missing."""
    striker = _fighter(attacker, with_def=with_def)
    defender = _fighter(target, with_def=target.position in DEFENDING) if target else None
    if striker is None or (target and defender is None):
        return None
    return battle_table(rules, striker, defender, piercing=piercing)


EFFECT_DAMAGE = CHAPTER.rule(
    "ygo-effect-damage",
    "Effect damage",
    "An effect deals the damage that it states, unless another effect changes or prevents it. Only players take "
    "damage; monsters do not.",
    _CALCULATION,
)
MARKED = CHAPTER.rule(
    "ygo-marked",
    "A battle's loser leaves at the end of the Damage Step",
    "Damage calculation decides the loser, but it stays until the end of the Damage Step. If an effect moves it "
    "before then, it is not destroyed by battle. While it waits, it has no continuous effects, and cannot be "
    "returned to the hand or given as a substitute.",
    OCG_DIGEST,
)


CANNOT_BE_RETURNED = Objection(MARKED, "a monster that has lost a battle cannot be returned to the hand")


def has_yet_to_leave(mark: CardVerdict) -> Reason:
    lost = mark.reasons[-1]
    return Reason(lost.event, f"{lost.text}, but a loser leaves only at the end of the Damage Step")


EFFECT_IN_BATTLE = CHAPTER.rule(
    "ygo-effect-in-battle",
    "An effect during a battle",
    "A battling monster that an effect destroys is destroyed by that effect, not by battle, even in the Damage Step.",
)


def effect_in_battle(by_effect: CardVerdict, *reasons: Reason, lost_to: CardRef | None = None) -> CardVerdict:
    """`lost_to` is the monster that had beaten it at damage calculation, and that gets no credit for that."""
    denial = Denial("battle", lost_to, MARKED if lost_to else EFFECT_IN_BATTLE)
    return replace(by_effect, rule=EFFECT_IN_BATTLE, reasons=reasons, not_by=(denial,))
