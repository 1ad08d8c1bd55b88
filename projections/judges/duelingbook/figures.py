"""What a battler's ATK or DEF may be, by the texts in play. Players rarely type a change in."""

import re
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from ledger.cards.signs.sign import Does
from projections.judges.leads import Lead, Leads
from projections.model.card import Card
from projections.rules.game import RuleSet
from projections.rules.ygo.battle import DEFENDING, Fighter, Outcome, battle_table

# A change "for each" card or counter is tried up to this many times.
_MULTIPLES = 10
# With more values than this, a figure is as good as unknown.
_VALUES = 60
# A change to one monster may last for as long as it stays.
_TURNS = 99


class FigureRange(Struct, frozen=True):
    """Any one of `values`, and anything above or below them if a text gives no number."""

    values: frozenset[int]
    higher: bool = False
    lower: bool = False
    leads: tuple[Lead, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.higher or self.lower

    def may_be_at_most(self, other: "FigureRange") -> bool:
        return self.lower or other.higher or min(self.values) <= max(other.values)


UNKNOWN = FigureRange(frozenset((0,)), higher=True)


def bearing_on(leads: Leads, does: Does, card: Card, *, loosely: bool = True) -> list[Lead]:
    """`loosely` counts an effect that chose some monster too, where its player pointed at none."""
    found = []
    for lead in leads.in_play(does, _TURNS):
        reach, link = lead.sign.reach, lead.link
        recent = not link or link.turn >= leads.board.turn - 1
        if link and (reach.whom == "chosen" or (reach.whom == "any" and not reach.every)):
            tied = leads.tie_of(card, link.card) is link
            unaimed = loosely and link.turn == leads.board.turn and not link.targets
            bears = tied or (unaimed and leads.fits(reach, lead.source, lead.player, card))
        elif reach.whom == "chosen":
            bears = leads.holds(lead.source, card) or (loosely and lead.source.printed.kind == "equip")
        else:
            bears = leads.reaches(lead, card) and (recent or reach.whom == "itself")
        # "This Token" is the one that the effect makes.
        if bears and not (reach.whom == "itself" and "This Token" in lead.sign.sentence):
            found.append(lead)
    return found


def figure(leads: Leads, card: Card, *, defends: bool, loosely: bool = True) -> FigureRange:
    printed = card.figure("def" if defends else "atk")
    if printed is None or card.face_down or not leads.is_read(card):
        return UNKNOWN
    found = bearing_on(leads, "def" if defends else "atk", card, loosely=loosely)
    values, higher, lower = {printed}, False, False
    for lead in found:
        sign = lead.sign
        if sign.amount is None or len(values) > _VALUES:
            only_gains = bool(re.search(r"\bgains? |[Dd]ouble", sign.sentence)) and "lose" not in sign.sentence
            higher, lower = True, lower or not only_gains
        else:
            times = range(_MULTIPLES + 1 if sign.each else 2)
            values = {max(0, value + sign.amount * n) for value in values for n in times}
    return FigureRange(frozenset(values), higher, lower, tuple(found))


class Odds(Struct):
    """A battle, with every figure that the texts in play allow."""

    attacker: Fighter
    target: Fighter
    attack: FigureRange
    defence: FigureRange

    @classmethod
    def of(cls, leads: Leads, attacker: Card, target: Card, *, loosely: bool = True) -> "Odds":
        defends = target.position in DEFENDING
        return cls(
            Fighter(attacker.id, attacker.controller, "ATK", 0),
            Fighter(target.id, target.controller, "DEF" if defends else "ATK", 0),
            figure(leads, attacker, defends=False, loosely=loosely),
            figure(leads, target, defends=defends, loosely=loosely),
        )

    def may_lose(self, card: Card) -> bool:
        if card.id == self.target.card:
            return self.defence.may_be_at_most(self.attack)
        return self.target.stat == "ATK" and self.attack.may_be_at_most(self.defence)

    def outcomes(self, rules: RuleSet, *, piercing: bool = False) -> list[Outcome] | None:
        """None if a figure is open."""
        if self.attack.is_open or self.defence.is_open or len(self.attack.values) * len(self.defence.values) > _VALUES:
            return None
        return [
            battle_table(
                rules, replace(self.attacker, figure=attack), replace(self.target, figure=defence), piercing=pierces
            )
            for attack, defence, pierces in product(self.attack.values, self.defence.values, {False, piercing})
        ]
