"""The board after an event, as plain data. As JSON it is `board --json`."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from operator import itemgetter

from msgspec import Struct, field

from ledger import events as ev
from ledger.errors import Refused
from ledger.events.words import GONE, Stat
from projections.formats.registry import format_of
from projections.hearing.audit import figure_history
from projections.model.battles import FigureShare
from projections.model.board import Board
from projections.model.card import HIDDEN, Card, CardRef
from projections.model.filing import filed
from projections.model.line_of_play import in_force, replay
from projections.model.moments import event_number
from projections.model.printings import Printings
from projections.reports.hidden_cards import ViewedBoard
from projections.reports.views import View
from projections.rules.games import rule_set


class Modifier(Struct, frozen=True):
    stat: str
    amount: int
    mode: str
    lasts: str
    source: CardRef | None


class Figures(Struct, frozen=True):
    power: int | None = None
    atk: int | None = None
    defense: int | None = field(default=None, name="def")


class CardState(Struct, frozen=True, kw_only=True):
    """A hidden card has only its place, position, owner and controller."""

    id: str
    name: str
    code: int | None = None
    hidden: bool = False
    kind: str | None = None
    owner: int
    controller: int
    place: str
    position: str | None
    power: int | None = None
    atk: int | None = None
    defense: int | None = field(default=None, name="def")
    printed: Figures = Figures()
    modifiers: tuple[Modifier, ...] = ()
    damage: int = 0
    equipped_to: str | None = None
    # For an Xyz material, the monster that it is under.
    host: str | None = None
    # It lost this battle, and has yet to leave.
    marked: bool = False
    negated: bool = False
    counters: int = 0


class BattleState(Struct, frozen=True):
    attacker: str
    target: str | None
    step: str


class Snapshot(Struct, frozen=True, kw_only=True):
    match: str
    event: int
    rules: str
    # The game's id.
    playmat: str
    players: tuple[str, str]
    game: int
    turn: int
    turn_player: int | None
    phase: str | None
    life: tuple[int, int]
    winner: int | None
    ended: str | None
    battle: BattleState | None
    cards: list[CardState]


def _modifiers(board: Board, card: Card) -> Iterator[Modifier]:
    """A card's modifiers. A replay's bare changes are replaced by their shares, if any of those has a source."""

    def ref(source: str | None) -> CardRef | None:
        return board.ref(source, shown=True) if source else None

    told: set[Stat] = set()
    for modifier in card.modifiers:
        stat = modifier.stat
        if not (shares := _shares(board, card, stat)):
            yield Modifier(stat, modifier.amount, modifier.mode, modifier.lasts, ref(modifier.source))
        elif stat not in told:
            told.add(stat)
            for index, share in enumerate(shares):
                mode = "add" if index or card.printed_figure(stat) is not None else "becomes"
                yield Modifier(stat, share.amount, mode, modifier.lasts, ref(share.source))


def _shares(board: Board, card: Card, stat: Stat) -> tuple[FigureShare, ...]:
    history = board.shares().get((card.id, stat), [])
    shares = history[at - 1][1] if (at := bisect_right(history, board.number, key=itemgetter(0))) else ()
    # In play that was rewound, they can be those of another moment.
    adds_up = (card.printed_figure(stat) or 0) + sum(share.amount for share in shares) == card.figure(stat)
    return shares if adds_up and any(share.source in board.cards for share in shares) else ()


def card_state(board: Board, card: Card) -> CardState:
    def shown_id(other: str | None) -> str | None:
        return board.ref(other).id if other and board.sees(board.cards[other]) else None

    printed = card.printed
    if not board.sees(card):
        return CardState(
            id="",
            name=HIDDEN.name,
            hidden=True,
            owner=printed.owner,
            controller=card.controller,
            place=card.zone,
            position=card.position,
        )
    ref = board.ref(card.id)
    return CardState(
        id=ref.id,
        name=ref.name,
        code=ref.code,
        kind=printed.kind,
        owner=printed.owner,
        controller=card.controller,
        place=card.zone,
        position=card.position,
        power=card.figure("power"),
        atk=card.figure("atk"),
        defense=card.figure("def"),
        printed=Figures(printed.power, printed.atk, printed.defense),
        modifiers=tuple(_modifiers(board, card)),
        damage=card.damage,
        equipped_to=shown_id(card.equipped_to),
        host=shown_id(card.host),
        marked=card.marked,
        negated=bool(card.negated),
        counters=card.counters,
    )


def snapshot(match: ev.Match, board: Board, event: int) -> Snapshot:
    """The board as plain data.

    Cards are in their order of arrival, and hidden ones are last, in an order that tells nothing.
    """
    cards = [
        card_state(board, card) for card in sorted(board.cards.values(), key=lambda c: c.arrived) if card.zone != GONE
    ]
    hidden = sorted((c for c in cards if c.hidden), key=lambda c: (c.controller, c.place, c.owner, c.position or ""))
    battle, result = board.battle, board.result
    return Snapshot(
        match=match.id,
        event=event,
        rules=match.opened.rules,
        playmat=rule_set(match.opened.rules).game.id,
        players=board.players,
        game=board.game,
        turn=board.turn,
        turn_player=board.turn_player,
        phase=board.phase,
        life=(board.life[0], board.life[1]),
        winner=result.winner if result else None,
        ended=result.how if result else None,
        battle=BattleState(board.ref(battle.attacker).id, battle.target and board.ref(battle.target).id, battle.step)
        if battle
        else None,
        cards=[*(card for card in cards if not card.hidden), *hidden],
    )


def named_board(match: ev.Match, view: View | None) -> Board:
    """An empty board that calls the players by their real names from the start, if those are on file."""
    board = Board() if view is None else ViewedBoard(view)
    board.real_names = filed(match.entries).players
    board.printings, board.shares = Printings(match.entries), cache(lambda: figure_history(match))
    return board


def board_after(match: ev.Match, event: int, view: View | None = None) -> Board:
    return replay(named_board(match, view), in_force(match.entries, event))


def board_at(match: ev.Match, event: int | str | None = None, *, view: View | None = None) -> Snapshot:
    """The board after an event; by default, after the last."""
    if not format_of(match.opened).has_play:
        raise Refused(f"{match.id} is only reported, so it has no board. Import its replay")
    number = len(match.entries) if event is None else event_number(match, event)
    return snapshot(match, board_after(match, number, view), number)
