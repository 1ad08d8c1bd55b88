"""Long waits between plays, with who was being waited for where the record shows it.

Naming the wrong player can cost them a penalty. So having the turn, or making the next play, is never enough: either
player may have been the one to hold play up. Every viewer gets the same waits, as nothing here depends on what a hidden
card is, or on who said what.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from ledger import events as ev
from ledger.events import signals
from projections.model.duel_clock import duel_time

LONG_SECONDS = 60

Cause = Literal["judge", "call", "pause", "away", "siding", "thinking", "turn", "permission", "unknown"]
# A cause, and the seat that was waited for.
_HoldUp = tuple[Cause, int | None]
_UNKNOWN: _HoldUp = ("unknown", None)
# With the player who was waited for, and with none.
_FOR_PLAYER: dict[Cause, str] = {
    "away": "who had left or lost the connection",
    "siding": "who was still siding",
    "thinking": "who had asked for time to think",
    "turn": "who had been passed the turn",
    "permission": "who had been asked for permission",
}
_FOR_NOBODY: dict[Cause, str] = {
    "judge": "with a judge present",
    "call": "with a judge called and not yet there",
    "pause": "with the game paused",
    "away": "with both players away",
    "siding": "for siding",
    "unknown": "with no sign of who was waited for",
}

_AWAY = (signals.LEFT, signals.LOST_CONNECTION, signals.WENT_OFFLINE, signals.TIMED_OUT)
# Gestures that move the game on. Looking at a pile, shuffling and chat are what a waiting player does too.
_PLAYS = (signals.ENDED_TURN, signals.ASKED_PERMISSION, signals.GAVE_PERMISSION, signals.REFUSED_PERMISSION)
_STARTS = (signals.SIDING_BEGAN, signals.SIDING_ENDED, signals.REMATCH_BEGAN)
_STOPS = (signals.GAVE_UP, *signals.CANCELLATIONS)
# Either player can move a card out of these.
_SHARED = ("graveyard", "banished", "material")
_HANDS_OVER: dict[str, Cause] = {signals.ENDED_TURN: "turn", signals.ASKED_PERMISSION: "permission"}


class WaitPart(Struct, frozen=True):
    cause: Cause
    # The seat that was waited for. None where the record does not show one.
    player: int | None
    seconds: int

    def in_words(self, players: Sequence[str]) -> str:
        if self.player is None:
            return _FOR_NOBODY[self.cause]
        return f"waiting for {players[self.player]}, {_FOR_PLAYER[self.cause]}"


class Wait(Struct, frozen=True):
    """The time from the play at event `after` to the next, at event `until`. Its parts add up to its length."""

    after: int
    until: int
    start: int
    seconds: int
    parts: tuple[WaitPart, ...]

    def in_words(self, players: Sequence[str]) -> str:
        length = f"No play for {duel_time(self.seconds)}, from {duel_time(self.start)}"
        if len(self.parts) == 1:
            return f"{length}, {self.parts[0].in_words(players)}."
        return f"{length}: {'; '.join(f'{duel_time(p.seconds)} {p.in_words(players)}' for p in self.parts)}."


def waits(match: ev.Match) -> list[Wait]:
    """Each stretch of `LONG_SECONDS` or more without a play. Rewound play counts, as it took its time all the same."""
    return [wait for wait in _stretches(match) if wait.seconds >= LONG_SECONDS]


def _stretches(match: ev.Match) -> Iterator[Wait]:
    """The time between each play and the next, however short."""
    plays, table, stretch, last = _Plays(match.entries), _Table(), None, 0
    for number, entry in enumerate(match.entries, 1):
        event, second = entry.event, entry.second
        if second is None:
            continue
        if isinstance(event, ev.Chatted):
            if stretch:
                stretch.hear_chat()
            continue
        last, play = number, plays.read(entry)
        if stretch:
            stretch.run_to(second, table)
        table.see(event)
        if play and play.player is not None:
            table.away.discard(play.player)
        if play or not table.in_play:
            if stretch and stretch.spent:
                yield stretch.ended(number, play.player if play else None)
            stretch = _Stretch(number, second, event) if table.in_play else None
        elif stretch:
            stretch.see(event)
    if stretch and stretch.spent:
        yield stretch.ended(last, None)


class _Play(NamedTuple):
    player: int | None


class _Plays:
    """Tells plays from other events, and who made each. The record does not say who moved a card."""

    def __init__(self, entries: Sequence[ev.Entry]) -> None:
        # Pointing at a card in the opponent's hand begins with that card being shown.
        self.pointers = {entry.action: entry.event.player for entry in entries if type(entry.event) is ev.Targeted}
        self.zones: dict[str, str] = {}
        self.owners: dict[str, int] = {}
        self.controllers: dict[str, int] = {}
        self.turn_player: int | None = None
        # Those who have signalled OK since the last other play, or made that play.
        self.passed: set[int | None] = set()

    def read(self, entry: ev.Entry) -> _Play | None:
        event = entry.event
        if isinstance(event, ev.Gestured) and event.text == signals.OK:
            # An OK answers a play. One that is repeated only prods the opponent, and must not hide the wait.
            is_answer = event.player not in self.passed
            self.passed.add(event.player)
            return _Play(event.player) if is_answer else None
        if play := self._other_play(event):
            play = _Play(self.pointers.get(entry.action, play.player))
            self.passed = {play.player}
        return play

    def _other_play(self, event: ev.AnyEvent) -> _Play | None:
        match event:
            case ev.CardDeclared(card=card, owner=owner):
                self.owners[card] = self.controllers[card] = owner
                self.zones[card] = event.zone
            case ev.CardMoved():
                return _Play(self._mover(event))
            case ev.PositionChanged() | ev.CountersChanged() | ev.ModifierStarted():
                return _Play(self.controllers.get(event.card))
            case ev.Revealed(cards=(card, *_)) | ev.AttackDeclared(attacker=card):
                return _Play(self.controllers.get(card))
            case ev.Activated() | ev.Targeted() | ev.LifeChanged():
                return _Play(event.player)
            case ev.TurnStarted():
                self.turn_player = event.player
                return _Play(event.player)
            case ev.PhaseStarted():
                return _Play(self.turn_player)
            case ev.GameEnded(winner=int(winner), how="concession" | "life"):
                return _Play(1 - winner)
            case ev.Gestured(text=text) if text in _PLAYS or text in _STARTS:
                return _Play(event.player)
            case ev.GameStarted() | ev.Unrecognised():
                return _Play(None)
        return None

    def _mover(self, move: ev.CardMoved) -> int | None:
        origin, self.zones[move.card] = self.zones.get(move.card), move.to
        mover = self.controllers.get(move.card)
        if move.side is not None:
            self.controllers[move.card] = move.side
        elif not (origin in ev.FIELD and move.to in ev.FIELD) or move.how == "control":
            self.controllers[move.card] = self.owners.get(move.card, 0)
        if origin not in _SHARED:
            return mover
        return self.controllers.get(move.card) if move.to in ev.FIELD else None


class _Table:
    """What holds play up for as long as it lasts, whatever is played meanwhile."""

    def __init__(self) -> None:
        self.in_play = self.paused = False
        self.judges = 0
        self.calling: set[int | None] = set()
        self.away: set[int] = set()
        self.siding: set[int] | None = None

    def see(self, event: ev.AnyEvent) -> None:
        match event:
            case ev.GameStarted() | ev.GameEnded():
                self.in_play, self.paused, self.siding = isinstance(event, ev.GameStarted), False, None
            case ev.JudgeCalled(cancelled=True):
                self.calling.discard(event.player)
            case ev.JudgeCalled():
                self.calling.add(event.player)
            case ev.Gestured(player=player, text=text):
                self._see_gesture(player, text)

    def _see_gesture(self, player: int | None, text: str) -> None:
        if text in _STARTS or text in _STOPS:
            self.in_play, self.siding = text in _STARTS, {0, 1} if text == signals.SIDING_BEGAN else None
        elif text in (signals.PAUSED, signals.WAS_PAUSED, signals.RESUMED, signals.WAS_RESUMED):
            self.paused = text in (signals.PAUSED, signals.WAS_PAUSED)
        elif text == signals.JUDGE_ARRIVED:
            self.judges += 1
            self.calling.clear()
        elif text == signals.JUDGE_LEFT:
            self.judges = max(0, self.judges - 1)
        elif player is not None and text in _AWAY:
            self.away.add(player)
        elif player is not None:
            # Whoever does anything is there, even if the record lacks their return.
            self.away.discard(player)
            if self.siding is not None and text == signals.FINISHED_SIDING:
                self.siding.discard(player)
            elif self.siding is not None and text in (signals.SWAPPED_CARDS, signals.UNDID_SIDING):
                self.siding.add(player)

    def hold_up(self) -> _HoldUp | None:
        """A player may be waiting for a judge or for the end of a pause, so those come before any player."""
        if self.judges or self.calling or self.paused:
            return "judge" if self.judges else "call" if self.calling else "pause", None
        if self.away:
            return "away", _only(self.away)
        return None if self.siding is None else ("siding", _only(self.siding))


def _only(seats: set[int]) -> int | None:
    return next(iter(seats)) if len(seats) == 1 else None


class _Stretch:
    """The time since the last play."""

    def __init__(self, number: int, second: int, play: ev.AnyEvent) -> None:
        self.after, self.start, self.now = number, second, second
        self.spent: Counter[_HoldUp] = Counter()
        # The player who is due to act, and why. It counts only if they make the next play, and nothing casts doubt.
        self.due = _UNKNOWN
        self.in_doubt = self.chatted = False
        if isinstance(play, ev.Gestured) and play.player is not None and play.text in _HANDS_OVER:
            self.due = _HANDS_OVER[play.text], 1 - play.player
        # Those who have been due. If both have, either may have been waiting for the other.
        self.asked = {self.due[1]} - {None}

    def run_to(self, second: int, table: _Table) -> None:
        if second > self.now:
            held = table.hold_up()
            self.spent[held or self.due] += second - self.now
            self.now = second
            if held:
                self.due = _UNKNOWN

    def see(self, event: ev.AnyEvent) -> None:
        if not isinstance(event, ev.Gestured):
            return
        if event.text == signals.THINKING:
            self.asked.add(event.player)
            self.due = _UNKNOWN if self.chatted else ("thinking", event.player)
        # The site may notice a lost connection only when it is back, so nobody knows how long it held play up.
        self.in_doubt |= event.text in _AWAY or len(self.asked) > 1

    def hear_chat(self) -> None:
        """Chat may hold a question that is still to be answered, so no player is named from the event before it on.

        Its own time is not used, as views do not show that.
        """
        self.chatted, self.due = True, _UNKNOWN

    def ended(self, number: int, by: int | None) -> Wait:
        parts: Counter[_HoldUp] = Counter()
        for (cause, player), seconds in self.spent.items():
            unsure = cause in ("thinking", "turn", "permission") and (self.in_doubt or player != by)
            parts[_UNKNOWN if unsure else (cause, player)] += seconds
        found = tuple(WaitPart(cause, player, seconds) for (cause, player), seconds in parts.items())
        return Wait(self.after, number, self.start, self.now - self.start, found)
