"""The table that a floor call is for, and how its record can take what was played there."""

from typing import Literal

from msgspec.structs import replace

from ledger import events as ev
from ledger.names import fold
from projections.desk.acts import Stale, news_since
from projections.desk.desk import Actor, Desk
from projections.desk.floor.calling import counting_match
from projections.desk.floor.playing import takes_play
from projections.desk.floor.situation import Put, Situation, free_ids
from projections.desk.queries.lists import page_of_matches
from projections.formats.registry import format_of
from projections.index.records import Filters, Summary
from projections.model.board import Board
from projections.model.line_of_play import in_force, play_of, replay

# The play begins a log, or goes on with one. Or it could be a log's next game. Or the match keeps its own record.
Fit = Literal["new", "carried-on", "next-game", "none"]
MOST_TABLES = 8


def find_tables(desk: Desk, actor: Actor, said: str) -> list[Summary]:
    """By a table's number or a player's name, with the latest round first."""
    found: dict[str, Summary] = {}
    for wanted in (Filters(player=said), Filters(table=said)) if said.strip() else ():
        for number in range(1, 5):
            page = page_of_matches(desk, actor, wanted, number)
            found |= {each.match: each for each in page.rows if not (each.is_bye or each.problem)}
            if not page.more:
                break
    return list(found.values())[::-1][:MOST_TABLES]


def fit_of(situation: Situation, match: ev.Match) -> Fit:
    if not format_of(match.opened).has_play:
        return "new"
    if not takes_play(match):
        return "none"
    if situation.seen and match.id == situation.match:
        return "carried-on"
    # Under other rules or options, the verdict could be another than the one that the judge gave.
    if match.opened.rules != situation.rules or (match.opened.options and match.id != situation.match):
        return "none"
    board = _board_of(match)
    return "next-game" if board.cards or board.result else "carried-on"


def _board_of(match: ev.Match) -> Board:
    return replay(Board(), in_force(match.entries))


def check_no_play_since(actor: Actor, situation: Situation, match: ev.Match) -> None:
    then, now = ([n for n, _ in play_of(in_force(match.entries[:seen]))] for seen in (situation.seen, None))
    if situation.seen and then != now:
        news = news_since(actor, match, situation.seen)
        # A floor call's ruling tells all of its play.
        raise Stale([each for each in news if each.type == "ruling-made"] or news, len(match.entries))


def caught_up(desk: Desk, actor: Actor, situation: Situation) -> Situation:
    """The call, after what another judge has since saved at its table. Their new cards may have taken its ids."""
    actor.as_judge("take a floor call")
    match = counting_match(desk, actor, situation.match)
    theirs, own = {*map(fold, _board_of(match).cards)}, [each.card for each in situation.all(Put).values()]
    free = free_ids((*theirs, *own))
    ids = {card: next(free) for card in own if fold(card) in theirs}
    return replace(situation.renamed(ids), match=match.id, seen=len(match.entries))
