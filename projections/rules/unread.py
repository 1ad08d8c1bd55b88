"""Whether text that was not understood, or that the record leaves open, could change what is being decided."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import filterfalse

from msgspec import Struct
from msgspec.structs import astuple

from ledger.events import effects as fx
from ledger.events.effects import UPHEAVALS, Bearing
from ledger.events.words import MONSTER_ZONES, Stat
from projections.model.board import Board
from projections.model.card import Card
from projections.rules import traits
from projections.rules.outlook import Outlook, outlook_of

_FROM_ANYWHERE = fx.Lends | fx.PlayableFromHand | fx.CountsAs
_AMOUNTS = (fx.Count, fx.Total, fx.Life, fx.Outcome, fx.Scaled, fx.Sum, fx.Gap, fx.UnknownAmount)


class Doubt(Struct, frozen=True):
    """One way in which some text of a card could matter."""

    card: str
    text: str
    ability: fx.AnyAbility
    reach: fx.UnknownAbility
    places: tuple[str, ...]
    # The event that gave it, if it is not printed on the card.
    granted: int | None = None
    hint: str = ""

    def is_live(self, board: Board, about: Collection[str] = ()) -> bool:
        """A hidden card does nothing until it is used, or is among the cards that a decision is `about`."""
        card, outlook = board.cards[self.card], outlook_of(board, self.card)
        saves_from_hand = card.zone == "hand" and "substitution" in self.reach.bears_on and "hand" in self.text
        if self.granted:
            there = any(each.event == self.granted and not each.over for each in board.granted)
        else:
            there = is_in(card, self.places) and (not card.is_hidden or card.id in about or saves_from_hand)
        if not there or outlook.holds(self.reach.condition) is False:
            return False
        # Few abilities can be applied from off the field.
        out_of_reach = self.places != ("field",) and not (
            isinstance(self.ability, _FROM_ANYWHERE) or card.id in board.far_reaching
        )
        return not fx.is_applied(self.ability) or (out_of_reach and not self.granted) or is_open(outlook, self.ability)

    def reaches(self, board: Board, cards: Iterable[Card]) -> bool:
        outlook = outlook_of(board, self.card)
        return any(outlook.fits(self.reach.cards or fx.ANY, card) is not False for card in cards)


def is_open(outlook: Outlook, node: fx.Step | fx.Ability) -> bool:
    """Whether what a verb or an ability comes to on this board cannot be told."""
    for name, part in zip(node.__struct_fields__, astuple(node), strict=True):
        if isinstance(part, fx.Selector):
            asked = outlook.undecided(part) if name == "cards" else outlook.undecided(fx.both(part, fx.ANYWHERE))
            unknown = bool(asked)
        elif isinstance(part, fx.Condition):
            unknown = outlook.holds(part) is None
        elif isinstance(part, fx.Node) and isinstance(part, _AMOUNTS):
            subjects = outlook.select(getattr(node, "cards", None) or fx.Ids(()))
            unknown = any(each.number(part) is None for each in [*map(outlook.about, subjects)] or [outlook])
        else:
            continue
        if unknown:
            return True
    return False


def missing_figures(board: Board, card: Card) -> Iterator[Stat]:
    """The card's figures that are printed as "?" and stand at 0 only because nothing has given them."""
    printed = card.printed
    printing = board.printings.of(printed.code, printed.name) if 0 in (printed.atk, printed.defense) else None
    if not (printing and printed.effects and card.zone in MONSTER_ZONES) or card.negated:
        return
    # A bonus for each of something gives the figure, also when there is nothing to count.
    boosts = (
        each for each in card.abilities if isinstance(each, fx.Boost) and any(fx.parts_of((each.amount, each.times)))
    )
    given = {each.stat for each in boosts if outlook_of(board, card.id).fits(each.cards, card)}
    given |= {each.stat for each in card.modifiers if each.mode != "add" or each.source == card.id}
    on_the_card: dict[Stat, int | None] = {"atk": printing.atk, "def": printing.defense}
    for stat, figure in on_the_card.items():
        if figure is None and card.printed_figure(stat) == 0 and stat not in given:
            yield stat


def figures_asked(board: Board, using: object) -> set[fx.Gauge]:
    """The figures that the steps being applied, or an ability in play, read off some card."""
    able = [card.abilities for card in board.field.values() if not card.face_down]
    parts = fx.parts_of([using, *able, *(each.grant for each in board.granted)])
    return {part.gauge or "atk" for part in parts if isinstance(part, fx.Measure | fx.Total | fx.Extreme)}


def is_in(card: Card, places: Collection[str]) -> bool:
    """`places` are as in an Effect."""
    if "anywhere" in places or not card.on_field:
        return "anywhere" in places or card.zone in places
    if card.face_down:
        return "set" in places
    return ("pendulum-zone" if traits.is_in(card, "pendulum-zone") else "field") in places


class Decision(Struct, frozen=True):
    """Something that the rules decide now, and the cards that it is about."""

    bearings: tuple[Bearing, ...]
    cards: Sequence[Card] = ()
    # The steps or triggers that are being applied, besides the abilities on the board.
    using: object = ()


def could_change(board: Board, doubt: Doubt, decision: Decision, others: Sequence[Doubt]) -> bool:
    """Whether the doubt bears on the decision, directly or through an ability. `others` are the live doubts."""
    bears, field = set(doubt.reach.bears_on), board.field.values()
    if not UPHEAVALS.isdisjoint(bears) or _could_be_lethal(board, doubt):
        return True
    if bears.intersection(decision.bearings) and (not decision.cards or doubt.reaches(board, decision.cards)):
        return True
    if bears.isdisjoint(("negation", "immunity", "traits", "levels", "figures", "counters", "hands", "piles")):
        return False
    sure = {card: list(filterfalse(fx.can_be_open, card.abilities)) for card in field if not card.face_down}
    able = [card for card, abilities in sure.items() if abilities]
    acting = [board.cards[board.effect.card]] if board.effect else []
    if "negation" in bears and doubt.reaches(board, (*able, *acting)):
        return True
    outsiders = [*able, *acting, *(board.cards[each.grant.source] for each in board.granted)]
    reached = (card for card in (*decision.cards, *able) if any(other is not card for other in outsiders))
    if "immunity" in bears and doubt.reaches(board, reached):
        return True
    in_use = [decision.using, *sure.values(), *(each.grant for each in board.granted if each.event != doubt.granted)]
    parts = fx.parts_of([*in_use, *(each.ability for each in others if each.card != doubt.card)])
    matters = any(not bears.isdisjoint(_asks_for(part)) for part in parts)
    return matters and doubt.reaches(board, board.cards.values())


def _could_be_lethal(board: Board, doubt: Doubt) -> bool:
    """A standing loss of Power needs no play to destroy a Z/X."""
    boost, outlook = doubt.ability, outlook_of(board, doubt.card)
    if not (isinstance(boost, fx.Boost) and fx.may_cost_power(boost)):
        return False
    for card in (card for card in board.field.values() if card.can_battle and doubt.reaches(board, (card,))):
        amount, times = outlook.about(card).number(boost.amount), outlook.number(boost.times)
        before = (card.figure("power") or 0) if boost.mode == "add" else 0
        if amount is None or times is None or before + amount * times <= card.damage:
            return True
    return False


def _asks_for(part: object) -> Iterator[Bearing]:
    """What this part of an ability or a step reads off the board."""
    if isinstance(part, fx.Measure | fx.Total | fx.Extreme) and part.gauge in fx.GAUGE_BEARINGS:
        yield fx.GAUGE_BEARINGS[part.gauge]
    if isinstance(part, fx.Tagged | fx.Named | fx.Archetype | fx.Word | fx.Shares) or getattr(part, "different", None):
        yield "traits"
    if isinstance(part, fx.Count | fx.Total | fx.Exists):
        yield from filter(None, (fx.PILES.get(each.place) for each in fx.find(fx.In, part)))
