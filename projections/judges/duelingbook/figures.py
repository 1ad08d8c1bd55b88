"""What a battler's ATK or DEF may be, by the texts in play. Players rarely type a change in."""

from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from ledger.events import effects as fx
from projections.judges.leads import Lead, Leads
from projections.judges.replay_text import Question, fixed_change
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


def bearing_on(leads: Leads, question: Question, card: Card, *, loose_since: int = 0) -> list[Lead]:
    """An effect that chose some monster, where its player pointed at none, counts if it came after that event."""
    found = []
    for lead in leads.in_play(question, _TURNS):
        part, link = lead.part, lead.link
        recent = not link or link.turn >= leads.board.turn - 1
        if link and not (part.on_itself or part.on_all or fx.FOE in fx.terms(part.cards)):
            tied = leads.tie_of(card, link.card) is link
            unaimed = link.activated > loose_since and link.turn == leads.board.turn and not link.targets
            bears = tied or (unaimed and leads.outlook(lead.source, lead.player).allows(part.cards, card))
        elif part.on_the_chosen:
            bears = leads.holds(lead.source, card) or (not loose_since and lead.source.printed.kind == "equip")
        else:
            bears = leads.reaches(lead, card) and (recent or part.on_itself)
        if bears:
            found.append(lead)
    return found


def figure(leads: Leads, card: Card, *, defends: bool, loose_since: int = 0) -> FigureRange:
    printed = card.figure("def" if defends else "atk")
    if printed is None or card.face_down or not leads.is_read(card):
        return UNKNOWN
    found = bearing_on(leads, "def" if defends else "atk", card, loose_since=loose_since)
    values, higher, lower = {printed}, False, False
    for lead in found:
        amount, repeats = fixed_change(lead.part)
        if amount is None or len(values) > _VALUES:
            higher, lower = True, lower or not _only_gains(lead.part.node)
        else:
            times = range(_MULTIPLES + 1 if repeats else 2)
            values = {max(0, value + amount * n) for value in values for n in times}
    return FigureRange(frozenset(values), higher, lower, tuple(found))


def _only_gains(boost: fx.Node) -> bool:
    if not isinstance(boost, fx.Boost):
        return False
    times = boost.amount.times if isinstance(boost.amount, fx.Scaled) else 1
    return (boost.amount if isinstance(boost.amount, int) else times) > 0 if boost.mode == "add" else times > 1


class Odds(Struct):
    """A battle, with every figure that the texts in play allow."""

    attacker: Fighter
    target: Fighter
    attack: FigureRange
    defence: FigureRange

    @classmethod
    def of(cls, leads: Leads, attacker: Card, target: Card, *, loose_since: int = 0) -> "Odds":
        defends = target.position in DEFENDING
        return cls(
            Fighter(attacker.id, attacker.controller, "ATK", 0),
            Fighter(target.id, target.controller, "DEF" if defends else "ATK", 0),
            figure(leads, attacker, defends=False, loose_since=loose_since),
            figure(leads, target, defends=defends, loose_since=loose_since),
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
