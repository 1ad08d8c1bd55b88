"""Compares the game as it was played with the game as it should have gone."""

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import FIELD, GONE
from projections.model import wording
from projections.model.board import Board
from projections.model.card import CardRef
from projections.model.verdicts import Finding
from projections.reports.phrases import label
from projections.reports.snapshot import CardState, Snapshot, board_at, snapshot


class Difference(Struct, frozen=True):
    # A card's or a player's name.
    subject: str
    played: str
    should_be: str


class Comparison(Struct, frozen=True):
    """Both boards after the same action. `event` is numbered as played."""

    event: int
    played: Snapshot
    should_be: Snapshot
    differences: list[Difference]


class Consequence(Struct, frozen=True):
    event: int
    text: str
    why: str
    card: CardRef | None = None


class Impact(Struct, kw_only=True):
    """What a wrong call changed. As JSON it is `impact --json`."""

    match: str
    finding: Finding
    # Just after the call, and then as late as the two games can be followed together, if that differs.
    boards: list[Comparison] = []
    wrong_triggers: list[Consequence] = []
    first_impossible: Consequence | None = None
    # The last event, at the end of an action, after which the two boards still agree.
    rewind_to: int


def origin_of(match: ev.Match, finding: Finding) -> int:
    """The play that a mistake is about. A judge's ruling is wherever its copy happened to store it."""
    if isinstance(match.entries[finding.event - 1].event, ev.Aside):
        return finding.about[0] if finding.about else len(match.entries)
    return finding.event if finding.kind == "wrong-ruling" else min((finding.event, *finding.about))


def standing_of(card: CardState | None) -> str:
    if card is None or card.place == GONE:
        return "gone"
    figure = f", {card.power} Power" if card.power is not None else f", {card.atk} ATK" if card.atk is not None else ""
    on_field = figure + f", {card.damage} damage" * bool(card.damage) if card.place in FIELD else ""
    return f"in {wording.place(card.place)}{on_field}"


def _without_rule_changes(should: Snapshot, played: Snapshot, today: Snapshot) -> Snapshot:
    """Whatever comes out the same with and without the call is shown as it was stored."""
    stored, now = ({card.id: card for card in each.cards} for each in (played, today))
    cards = [
        stored.get(card.id, card) if standing_of(card) == standing_of(now.get(card.id)) else card
        for card in should.cards
    ]
    first, second = (played.life[n] if should.life[n] == today.life[n] else should.life[n] for n in (0, 1))
    return replace(should, cards=cards, life=(first, second))


def compare(match: ev.Match, event: int, board: Board, today: Board | None = None) -> Comparison:
    """`today` is the game as played but refereed by today's rules, for a log that an earlier release refereed."""
    played = board_at(match, event)
    should = replace(snapshot(match, board, event), players=played.players)
    if today:
        should = _without_rule_changes(should, played, snapshot(match, today, event))
    ours, theirs = ({card.id: card for card in each.cards} for each in (played, should))
    cards, lives = (ours | theirs).values(), enumerate(zip(played.life, should.life, strict=True))
    rows = [Difference(label(c), standing_of(ours.get(c.id)), standing_of(theirs.get(c.id))) for c in cards]
    rows += [Difference(board.player(seat), f"{had} life", f"{due} life") for seat, (had, due) in lives]
    return Comparison(event, played, should, [row for row in rows if row.played != row.should_be])
