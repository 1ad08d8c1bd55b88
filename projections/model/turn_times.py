"""How long each turn of a timed match took, and each player's share. Every viewer gets the same figures."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from msgspec import Struct

from ledger import events as ev
from ledger.events import signals
from projections.model import wording
from projections.model.duel_clock import duel_time
from projections.model.waits import Wait, waits

_CAUTION = "A turn includes the opponent's responses, so its length alone does not show who was slow."


class TurnTime(Struct):
    """A turn, from its start at `event` until its player ended it or the game was over."""

    event: int
    game: int
    turn: int
    player: int
    start: int
    seconds: int = 0


class Share(Struct, frozen=True):
    """One player's turns."""

    turns: int
    seconds: int
    # The part of `seconds` that went on long waits for a judge, a pause or the opponent.
    held_up: int
    # The part of all long waits in which the record shows that this player was waited for.
    waited_for: int

    def in_words(self, player: str, opponent: "Share") -> str:
        own = self.seconds - self.held_up
        percent = f"{own / (own + opponent.seconds - opponent.held_up or 1):.0%} of the time played"
        said = f"{player} had {wording.count(self.turns, 'turn')}, lasting {duel_time(self.seconds)}"
        if self.held_up:
            held_up = f"{duel_time(self.held_up)} of long waits for a judge, a pause or the opponent"
            said += f", or {duel_time(own)} without {held_up}"
        waited = f" The long waits have {duel_time(self.waited_for)} of waiting for {player}."
        return f"{said}: {percent}.{waited if self.waited_for else ''}"


class Timing(Struct, frozen=True):
    turns: list[TurnTime]
    waits: list[Wait]
    # By seat.
    shares: tuple[Share, Share]

    def in_words(self, players: Sequence[str]) -> list[str]:
        first, second = self.shares
        return [first.in_words(players[0], second), second.in_words(players[1], first), _CAUTION]


def timing(match: ev.Match) -> Timing | None:
    """None if no turn of the match is timed."""
    if not (turns := turn_times(match)):
        return None
    long_waits = waits(match)
    return Timing(turns, long_waits, (_share(0, turns, long_waits), _share(1, turns, long_waits)))


def turn_times(match: ev.Match) -> list[TurnTime]:
    """Rewound turns are listed too, as they took their time all the same."""
    turns: list[TurnTime] = []
    game, running, passed = 0, None, False
    for number, entry in enumerate(match.entries, 1):
        event, second = entry.event, entry.second
        game += isinstance(event, ev.GameStarted)
        if second is None or isinstance(event, ev.Chatted):
            continue
        said = event.text if isinstance(event, ev.Gestured) else None
        # Once a turn is passed, only late plays add to it. The opponent's delay in starting theirs does not.
        is_late_play = not isinstance(event, ev.Gestured | ev.JudgeCalled | ev.Shuffled | ev.TurnStarted | ev.GameEnded)
        if running and not isinstance(event, ev.GameStarted) and (not passed or (is_late_play and not entry.added)):
            running.seconds = max(running.seconds, second - running.start)
        passed |= said == signals.ENDED_TURN
        if isinstance(event, ev.TurnStarted):
            turns.append(running := TurnTime(number, game, event.number, event.player, second))
            passed = False
        elif isinstance(event, ev.GameEnded) or said in signals.CANCELLATIONS or said == signals.SIDING_BEGAN:
            running = None
    return turns


def _share(seat: int, turns: Sequence[TurnTime], long_waits: Sequence[Wait]) -> Share:
    own = [turn for turn in turns if turn.player == seat]
    held_up = sum(
        part.seconds
        for turn, wait in _within(turns, long_waits)
        for part in wait.parts
        if turn.player == seat and part.cause != "unknown" and part.player != seat
    )
    waited_for = sum(part.seconds for wait in long_waits for part in wait.parts if part.player == seat)
    return Share(len(own), sum(turn.seconds for turn in own), held_up, waited_for)


def _within(turns: Sequence[TurnTime], long_waits: Sequence[Wait]) -> Iterator[tuple[TurnTime, Wait]]:
    """Each wait that lies in a turn, with that turn."""
    for wait in long_waits:
        turn = turns[bisect_right(turns, wait.after, key=lambda turn: turn.event) - 1]
        if turn.event <= wait.after and wait.start + wait.seconds <= turn.start + turn.seconds:
            yield turn, wait
