"""Whether a sentence that was not understood could change what is being decided."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct

from ledger.events import abilities as ab
from ledger.events.sentences import Bearing, Unread, values_in
from ledger.events.words import MONSTER_ZONES, Stat
from projections.model.board import Board
from projections.model.card import Card
from projections.rules.who import outlook_of


class Doubt(Struct, frozen=True):
    """One way in which one sentence of a card could matter."""

    card: str
    text: str
    unread: Unread

    def is_live(self, board: Board, about: Collection[str] = ()) -> bool:
        """A hidden card does nothing until it is used, or is among the cards that a decision is `about`."""
        card = board.cards[self.card]
        saves_from_hand = card.zone == "hand" and "substitution" in self.unread.bears_on and "hand" in self.text
        if card.is_hidden and card.id not in about and not saves_from_hand:
            return False
        return is_in(card, self.unread.zones) and outlook_of(board, self.card).holds(self.unread.condition)

    def reaches(self, board: Board, cards: Iterable[Card]) -> bool:
        who, outlook = self.unread.who or ab.Who(), outlook_of(board, self.card)
        return any(outlook.fits(who, card, anywhere=True) for card in cards)


def missing_figures(board: Board, card: Card) -> Iterator[Stat]:
    """Those that are printed as "?" and stand at 0 only because nothing has given them."""
    printed = card.printed
    printing = board.printings.of(printed.code, printed.name) if 0 in (printed.atk, printed.defense) else None
    if not (printing and printed.sentences and card.zone in MONSTER_ZONES) or card.negated:
        return
    # A bonus for each of something gives the figure, also when there is nothing to count.
    boosts = (each for each in printed.abilities if isinstance(each, ab.Boost) and (each.times or each.per))
    given = {each.stat for each in boosts if outlook_of(board, card.id).fits(each.who, card)}
    given |= {each.stat for each in card.modifiers if each.mode != "add" or each.source == card.id}
    on_the_card: dict[Stat, int | None] = {"atk": printing.atk, "def": printing.defense}
    for stat, figure in on_the_card.items():
        if figure is None and card.printed_figure(stat) == 0 and stat not in given:
            yield stat


def figures_asked(board: Board, using: object) -> set[Stat]:
    """The figures that the steps being applied, or an ability in play, read off some card."""
    able = [card.printed.abilities for card in board.field.values() if not card.face_down]
    parts = values_in([using, *able, *(each.grant for each in board.granted)])
    return {stat for part in parts if (stat := _figure_read_by(part))}


def is_in(card: Card, zones: Collection[str]) -> bool:
    """`zones` are as in Unread."""
    if "anywhere" in zones or not card.on_field:
        return "anywhere" in zones or card.zone in zones
    if card.face_down:
        return "set" in zones
    is_a_scale = card.printed.kind == "pendulum" and card.zone not in MONSTER_ZONES and not card.equipped_to
    return ("pendulum" if is_a_scale else "field") in zones


class Decision(Struct, frozen=True):
    """Something that the rules decide now, and the cards that it is about."""

    bearings: tuple[Bearing, ...]
    cards: Sequence[Card] = ()
    # The steps or triggers that are being applied, besides the abilities on the board.
    using: object = ()


def could_change(board: Board, doubt: Doubt, decision: Decision, others: Sequence[Doubt]) -> bool:
    """Directly, or through an ability that was understood. `others` are the doubts that are live."""
    bears, field = set(doubt.unread.bears_on), board.field.values()
    if "anything" in bears:
        return True
    if bears.intersection(decision.bearings) and (not decision.cards or doubt.reaches(board, decision.cards)):
        return True
    if bears.isdisjoint(("negation", "immunity", "traits", "levels", "figures")):
        return False
    able = [card for card in field if card.printed.abilities and not card.face_down]
    acting = [board.cards[board.effect.card]] if board.effect else []
    if "negation" in bears and doubt.reaches(board, (*able, *acting)):
        return True
    outsiders = [*able, *acting, *(board.cards[each.grant.source] for each in board.granted)]
    reached = (card for card in (*decision.cards, *able) if any(other is not card for other in outsiders))
    if "immunity" in bears and doubt.reaches(board, reached):
        return True
    in_use = [decision.using, *(card.printed.abilities for card in able), *(each.grant for each in board.granted)]
    parts = values_in([*in_use, *(each.unread for each in others if each.card != doubt.card)])
    matters = any(not bears.isdisjoint(_asks_for(part)) for part in parts)
    return matters and doubt.reaches(board, board.cards.values())


def _asks_for(part: object) -> Iterator[Bearing]:
    """What this part of an ability or a step reads off a card."""
    looks_at = part.stat if isinstance(part, ab.Bound) else part.what if isinstance(part, ab.Count) else None
    words = (*part.words, *part.without) if isinstance(part, ab.Who) else ()
    if looks_at in ("level", "rank", "level-or-rank"):
        yield "levels"
    if looks_at in ("names", "types", "attributes") or not ab.OWN_WORDS.issuperset(words):
        yield "traits"
    if _figure_read_by(part):
        yield "figures"


def _figure_read_by(part: object) -> Stat | None:
    looks_at = part.stat if isinstance(part, ab.Bound) else part.what if isinstance(part, ab.Count) else None
    if isinstance(part, ab.Who) and ("strongest" in part.words or "weakest" in part.words):
        return "def" if part.ranked_by == "def" else "atk"
    if looks_at == "atk" or getattr(part, "figure_of", None) is not None:
        return "atk"
    return "def" if looks_at == "def" else None
