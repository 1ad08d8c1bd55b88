"""Opens a floor call, and hears it. Nothing is stored."""

from itertools import count
from secrets import token_hex

from msgspec import Struct

from ledger import events as ev
from ledger.errors import Refused
from ledger.events import effects as fx
from ledger.names import fold
from projections.desk.desk import Actor, Desk
from projections.desk.floor import situation as said
from projections.desk.floor.library import library_of
from projections.desk.floor.playing import Played, play, takes_play
from projections.desk.floor.retelling import labels, retold
from projections.desk.floor.situation import Situation
from projections.desk.floor.verdict import Verdict, verdict_on
from projections.desk.lookup import stored_match
from projections.formats.registry import format_of
from projections.model.card import Card
from projections.model.filing import filed, players_of
from projections.model.printings import Printings
from projections.reports.effect_words import Reading, readings
from projections.reports.snapshot import CardState, card_state
from projections.rules.games import GAMES


class OnBoard(Struct, frozen=True):
    state: CardState
    # Its name, told apart from its namesakes'.
    label: str
    printing: ev.Printing | None
    sentences: list[Reading]
    can_battle: bool
    # Where it was put in this call. None if it was saved before.
    put: int | None
    has_effects: bool
    # Whether its text tells what its effect does, and whether that needs cards to act on.
    effect_is_read: bool
    needs_cards: bool
    trigger_is_read: bool
    has_substitution: bool
    # In this call.
    is_used: bool


class Call(Struct, frozen=True):
    """A situation as the rules see it, with the board as it is afterwards."""

    rules: str
    # It goes on from a stored log.
    is_carried_on: bool
    players: tuple[str, str]
    life: tuple[int, int]
    turn_player: int | None
    cards: dict[str, OnBoard]
    # The Types, tribes and colours that its cards have.
    tags: list[str]
    # A free id for the next card.
    next_card: str
    # By its place, all that was said of play, in words.
    said: dict[int, str]
    # By its place, what can still be responded to: the last play, and a trigger that follows it.
    open_to: dict[int, str]
    verdict: Verdict


def open_call(desk: Desk, actor: Actor, *, match: str = "", rules: str = "") -> Situation:
    """An empty call, for a table's match or none. Without `rules`, its game is the one that the library knows best."""
    actor.as_judge("take a floor call")
    found = counting_match(desk, actor, match) if match else None
    if found and format_of(found.opened).has_play:
        rules = found.opened.rules
    if not rules:
        game = max(reversed(GAMES.values()), key=lambda game: len(library_of(desk, game.id).spellings))
        rules = next(iter(game.rule_sets))
    if not found:
        return Situation(rules, key=token_hex(8))
    return Situation(rules, players=players_of(found), match=found.id, seen=len(found.entries), key=token_hex(8))


def counting_match(desk: Desk, actor: Actor, name: str) -> ev.Match:
    """That match, or the one that has taken its place."""
    match = stored_match(desk, actor, name)
    if (home := filed(match.entries).part_of) and desk.has(home):
        match = stored_match(desk, actor, home)
    if not all(match.opened.players) and not format_of(match.opened).has_play:
        raise Refused(f"{match.id} is a bye, and has no table")
    return match


def hear_call(desk: Desk, actor: Actor, situation: Situation) -> Call:
    """A log is taken as the judge saw it, so that the board does not change under their hands."""
    actor.as_judge("take a floor call")
    match = stored_match(desk, actor, situation.match) if situation.match else None
    log = ev.Match(match.id, match.entries[: situation.seen or None]) if match and takes_play(match) else None
    return heard(situation, play(desk, situation, log))


def suggest_cards(desk: Desk, actor: Actor, game: str, typed: str) -> list[ev.Printing]:
    actor.as_judge("take a floor call")
    if game not in GAMES:
        raise Refused(f"there is no game '{game}'. The games are {', '.join(GAMES)}")
    return library_of(desk, game).suggest(typed[:100])


def has_library(desk: Desk, game: str) -> bool:
    library = library_of(desk, game)
    return bool(library.spellings or library.typed)


def heard(situation: Situation, played: Played) -> Call:
    board, standing, printings = played.board, situation.standing(), Printings(played.match.entries)
    names = labels(board)
    puts = {each.card: index for index, each in standing.items() if isinstance(each, said.Put)}

    def on_board(card: Card) -> OnBoard:
        printed = card.printed
        effects, printing = printed.effects, printings.of(printed.code, printed.name)
        usable = [each for each in effects if each.is_activated]
        meant = [each for each in usable if each.kind == "card"] or usable
        triggers = [trigger for each in effects for trigger in each.triggers]
        is_normal = printing and printing.tribes and "Normal" in printing.types and not printing.pendulum_text
        return OnBoard(
            card_state(board, card),
            names[card.id],
            printing,
            readings(effects, played.choices.game.id),
            card.can_battle,
            puts.get(card.id),
            has_effects=not is_normal,
            effect_is_read=bool(effects) and len(meant) < 2 and not fx.is_unread([(e.costs, e.body) for e in meant]),
            needs_cards=len(meant) == 1 and any(fx.find(fx.Choice | fx.Ref, meant)),
            trigger_is_read=bool(triggers) and all(isinstance(t, fx.Moved) and not fx.is_unread(t) for t in triggers),
            has_substitution=any(isinstance(each, fx.Save) and each.optional for each in card.abilities),
            is_used=any(isinstance(each, said.Uses) and each.card == card.id for each in standing.values()),
        )

    taken = set(map(fold, board.cards))
    told = {index: retold(each, board, played.choices, names) for index, each in standing.items()}
    return Call(
        played.match.opened.rules,
        played.first > 1,
        (board.player(0), board.player(1)),
        (board.life[0], board.life[1]),
        board.turn_player,
        {card.id: on_board(card) for card in board.cards.values()},
        sorted({tag for card in board.cards.values() for tag in card.printed.tags}),
        next(key for n in count(len(taken) + 1) if (key := f"card{n}") not in taken),
        {index: text for index, text in told.items() if text},
        _open_to(standing, has_chains=played.choices.has_chains),
        verdict_on(played, standing, names),
    )


def _open_to(standing: dict[int, said.Said], *, has_chains: bool) -> dict[int, str]:
    found = {}
    for index, each in reversed(standing.items()):
        if isinstance(each, said.Uses) and each.responds_to not in standing:
            if has_chains:
                found[index] = "trigger" if each.trigger else "effect"
            if not each.trigger:
                break
        elif isinstance(each, said.Attacks | said.Moves | said.Turn):
            if isinstance(each, said.Attacks):
                found[index] = "attack"
            elif isinstance(each, said.Moves) and each.how in ("summon", "flip"):
                found[index] = "Summon"
            break
    return dict(sorted(found.items())[:2])
