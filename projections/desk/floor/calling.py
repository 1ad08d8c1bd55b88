"""Opens a floor call, and hears it. Nothing is stored."""

from collections.abc import Collection
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from projections.desk.desk import Actor, Desk
from projections.desk.floor import retelling
from projections.desk.floor.doubts import on_doubts
from projections.desk.floor.forms import Offer
from projections.desk.floor.library import library_of
from projections.desk.floor.moments import on_mandatory_effects
from projections.desk.floor.offers import free_id
from projections.desk.floor.playing import Played, play, takes_play
from projections.desk.floor.questions import Question, on_choices, on_life, on_substitutions, on_the_board
from projections.desk.floor.replay_board import circumstances
from projections.desk.floor.situation import Change, Situation, changed
from projections.desk.floor.verdict import Verdict, errors_in, verdict_on
from projections.desk.lookup import stored_match
from projections.formats.registry import format_of
from projections.hearing.rulings import Rulings
from projections.model.disputes import disputes, taken_back
from projections.model.filing import filed, players_of
from projections.model.line_of_play import events_of
from projections.model.moments import event_number
from projections.reports.snapshot import CardState, board_after, card_state
from projections.rules.games import GAMES, rule_set


class Call(Struct, frozen=True):
    """A situation as the rules see it, with the board as it is afterwards."""

    rules: str
    players: tuple[str, str]
    life: tuple[int, int]
    turn_player: int | None
    cards: dict[str, CardState]
    # What happened, and what the judge has said of the board, in words.
    plays: list[retelling.Line]
    answers: list[retelling.Line]
    questions: list[Question]
    verdict: Verdict


class HeardCall(Struct, frozen=True):
    """A call, with what its pages need to offer the next step."""

    call: Call
    played: Played
    table: ev.Match | None


def open_call(desk: Desk, actor: Actor, *, match: str = "", rules: str = "", at: int | None = None) -> Situation:
    """A call for a table's match or none. Without `rules`, its game is the one that the library knows best.

    A log is carried on. With `at`, the call begins with a copy of the board after that event, or at 0 with none.
    """
    actor.as_judge("take a floor call")
    found = counting_match(desk, actor, match) if match else None
    if found and format_of(found.opened).has_play:
        rules = found.opened.rules
    if not rules:
        game = max(reversed(GAMES.values()), key=lambda game: len(library_of(desk, game.id).spellings))
        rules = next(iter(game.rule_sets))
    situation = Situation(rule_set(rules).name, key=token_hex(8))
    if not found:
        return situation
    situation = replace(situation, players=players_of(found), match=found.id)
    if at is None or not (at and format_of(found.opened).has_play):
        return replace(situation, seen=len(found.entries) if at is None and takes_play(found) else 0)
    board, game = board_after(found, event_number(found, at)), rule_set(rules).game
    changes = map(Change, circumstances(found, board, game, library_of(desk, game.id)))
    return changed(replace(situation, turn=board.turn_player, life=(board.life[0], board.life[1])), changes)


def counting_match(desk: Desk, actor: Actor, name: str) -> ev.Match:
    """That match, or the one that has taken its place."""
    match = stored_match(desk, actor, name)
    if (home := filed(match.entries).part_of) and desk.has(home):
        match = stored_match(desk, actor, home)
    if not all(match.opened.players) and not format_of(match.opened).has_play:
        raise Refused(f"{match.id} is a bye, and has no table")
    return match


def hear_call(desk: Desk, actor: Actor, situation: Situation) -> HeardCall:
    """A log is taken as the judge saw it, so that the board does not change under their hands."""
    actor.as_judge("take a floor call")
    return heard(desk, situation, stored_match(desk, actor, situation.match) if situation.match else None)


def heard(desk: Desk, situation: Situation, table: ev.Match | None, masked: Collection[str] = ()) -> HeardCall:
    """No `masked` card is named."""
    played = play(desk, situation, table, masked=masked)
    _settle_open_points(played, table)
    choices = list(on_choices(played))
    questions = [*on_the_board(played), *(each for each in choices if each.needed), *on_life(played)]
    questions += on_substitutions(played)
    questions += () if questions or masked else on_mandatory_effects(desk, played, table)
    doubts = on_doubts(played, choices, free_id(played))
    questions = _once_each([*questions, *doubts, *choices])
    if not any(each.needed for each in questions):
        questions = [*_whose_turn(desk, played, table), *questions]
    errors = errors_in(play(desk, situation, table, as_claimed=True, masked=masked)) if situation.is_claimed else []
    is_certain = not (played.began_in_doubt or any(each.needed for each in questions))
    board = played.board
    call = Call(
        played.match.opened.rules,
        (board.player(0), board.player(1)),
        (board.life[0], board.life[1]),
        board.turn_player if played.episodes or situation.turn is not None or played.is_carried_on else None,
        {card.id: card_state(board, card) for card in board.cards.values()},
        list(retelling.plays(played)),
        list(retelling.answers(played)),
        questions,
        verdict_on(played, is_certain=is_certain, errors=errors),
    )
    return HeardCall(call, played, table)


def _once_each(questions: list[Question]) -> list[Question]:
    found: dict[tuple[str, str], Question] = {}
    for question in questions:
        found.setdefault((question.card, question.words + question.quote), question)
    return list(found.values())


def _whose_turn(desk: Desk, played: Played, table: ev.Match | None) -> list[Question]:
    """It is asked only if nothing shows it, and it changes the verdict."""
    if not (played.turn_is_guessed and played.episodes):
        return []
    other = play(desk, replace(played.situation, turn=1 - (played.start.turn_player or 0)), table)
    one, another = ([p.text for p in verdict_on(each, is_certain=True, errors=[]).points] for each in (played, other))
    if (one, played.board.life) == (another, other.board.life):
        return []
    offers = tuple(Offer(f"{played.board.player(seat)}'s", (Change(turn=seat),)) for seat in (0, 1))
    return [Question("Whose turn is it?", offers=offers)]


def _settle_open_points(played: Played, table: ev.Match | None) -> None:
    """As the head judge has settled them for that match or its tournament."""
    if not (table and any(each.open_point for each in played.judge.destructions)):
        return
    gone, rulings = taken_back(table.entries, disputes(table.entries)), events_of(table.entries, ev.RulingMade)
    general = (
        replace(each, tournament=None) for n, each in rulings.items() if each.point and not (each.event or n in gone)
    )
    entries = [*played.match.entries, *map(ev.Entry, general)]
    Rulings(played.judge, entries, format_of(played.match.opened)).apply([])


def suggest_cards(desk: Desk, actor: Actor, game: str, typed: str) -> list[ev.Printing]:
    actor.as_judge("take a floor call")
    if game not in GAMES:
        raise Refused(f"there is no game '{game}'. The games are {', '.join(GAMES)}")
    return library_of(desk, game).suggest(typed[:100])


def has_library(desk: Desk, game: str) -> bool:
    library = library_of(desk, game)
    return bool(library.spellings or library.typed)
