"""What each rewind and correction changed, and the board that play goes on from, as one viewer may see them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from ledger.events import Match
from ledger.events.words import FIELD
from ledger.names import player_names, words
from projections.exports.page.playmat import PLACES
from projections.model import wording
from projections.model.related_events import action_of
from projections.reports.impact import repairs
from projections.reports.phrases import label
from projections.reports.snapshot import CardState, Snapshot, board_at
from projections.reports.story import Told
from projections.reports.views import View
from projections.reports.what_if.comparison import Difference, standing_of

# Listing these would fill the sheet, and a judge does not lay them out.
_ONLY_COUNTED = ("deck", "extra", "life", "dynamis")


class ShownRepair(Struct, frozen=True):
    told: Told
    # Each is `played` before the repair, and `should_be` after it.
    changes: list[Difference]
    board: Snapshot
    # For each seat, its places and what lies there.
    sides: list[list[tuple[str, str]]]


def repairs_in(match: Match, view: View | None, story: Sequence[Told]) -> Iterator[ShownRepair]:
    for number in repairs(match.entries):
        before = board_at(match, number - 1, view=view)
        after = board_at(match, action_of(match.entries, number)[-1], view=view)
        changes = _changes(before, after, missing="hidden, or gone" if view else "gone")
        yield ShownRepair(story[number - 1], changes, after, [[*_side(after, seat)] for seat in (0, 1)])


def _changes(before: Snapshot, after: Snapshot, *, missing: str) -> list[Difference]:
    names = player_names(after.players)
    was, now = ({card.id: card for card in each.cards if not card.hidden} for each in (before, after))

    def standing(card: CardState | None) -> str:
        if card is None:
            return missing
        taken = f", controlled by {names[card.controller]}" * (card.controller != card.owner)
        return ", ".join((standing_of(card), *_state(card))) + taken

    rows = [Difference(label(card), standing(was.get(id)), standing(now.get(id))) for id, card in (was | now).items()]
    rows += [Difference(names[seat], f"{before.life[seat]} life", f"{after.life[seat]} life") for seat in (0, 1)]
    return [row for row in rows if row.played != row.should_be]


def _state(card: CardState) -> list[str]:
    if card.place not in FIELD:
        return []
    position = [words(card.position).title()] if card.position and card.position != "face-up" else []
    return position + [wording.count(card.counters, "counter")] * bool(card.counters)


def _side(board: Snapshot, seat: int) -> Iterator[tuple[str, str]]:
    own = sorted((c for c in board.cards if c.controller == seat), key=lambda c: (c.place not in FIELD, c.place))
    for place, lying in groupby(own, key=lambda card: card.place):
        cards = list(lying)
        if place in FIELD:
            said = [_on_the_field(card) for card in cards]
        else:
            said = [card.name for card in cards if not card.hidden and place not in _ONLY_COUNTED]
            if rest := len(cards) - len(said):
                said.append(wording.count(rest, "other card" if said else "card"))
        yield PLACES.get(place, place.title()), "; ".join(said)


def _on_the_field(card: CardState) -> str:
    figures = ((card.power, "Power"), (card.atk, "ATK"), (card.defense, "DEF"), (card.damage or None, "damage"))
    return ", ".join((card.name, *(f"{n} {word}" for n, word in figures if n is not None), *_state(card)))
