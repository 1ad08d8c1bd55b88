"""Which plays a judge was called about, and the line that says so on the review list."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from ledger import events as ev
from ledger.events import signals
from ledger.names import player_names
from projections.hearing.audit import Audit
from projections.model import wording
from projections.model.duel_clock import duel_time, time_of
from projections.model.waits import LONG_SECONDS, Wait, waits
from projections.reports.calls.pasted_lines import PastedLines, Piece
from projections.reports.calls.plays import Play, plays_of

# How far back a call is followed, in clicks and lines of chat.
_REACH = 150
# Players who argue stop playing. An argument is not sought behind more plays than this.
_PLAYS_IN_AN_ARGUMENT = 6
# However long a run of chat is, it outweighs only so many plays that came after it.
_LINES_THAT_COUNT = 4
_PLAYS_BEFORE = 14
_IN_A_LINE = 3


class Timeline:
    """A match's plays and chat, to be looked back on from any event."""

    def __init__(self, match: ev.Match) -> None:
        self.plays = plays_of(match)
        self._numbers = [play.number for play in self.plays]
        self._pasted = PastedLines(self.plays, match.opened.players)
        # Many calls can look back on the same lines.
        self._quotes = cache(lambda line: {n for p in self.pieces(self.plays[self.index(line)]) for n in p.events})

    def index(self, event: int) -> int:
        return bisect_left(self._numbers, event)

    def pieces(self, play: Play) -> list[Piece]:
        return self._pasted.pieces(play.event.text, play.number) if isinstance(play.event, ev.Chatted) else []

    def quoted(self, chat: Sequence[Play]) -> list[Play]:
        """The plays whose lines were pasted into this chat."""
        numbers = {number for line in chat if line.kind == "chat" for number in self._quotes(line.number)}
        return [play for number in sorted(numbers) if (play := self.plays[self.index(number)]).kind != "chat"]

    def lead_up(self, event: int) -> tuple[list[Play], list[Play]]:
        """All from the last few plays before the argument up to its start, and all from there up to this event."""
        end = self.index(event)
        recent = self.plays[max(0, end - _REACH) : end]
        start = _start_of_argument(recent)
        played = [index for index, play in enumerate(recent[:start]) if _counts(play)][-_PLAYS_BEFORE:]
        return recent[played[0] if played else start : start], recent[start:]


def _counts(play: Play) -> bool:
    return play.is_on_the_board or isinstance(play.event, ev.GameEnded | ev.PenaltyGiven)


def _start_of_argument(recent: Sequence[Play]) -> int:
    """The place from which chat most outweighs play. Play often goes on a little, or is taken back, as they argue."""
    start, best, weight, run, played = len(recent), 0, 0, 0, 0
    for index, play in reversed(list(enumerate(recent))):
        if play.kind == "chat":
            run += 1
            weight += run <= _LINES_THAT_COUNT
            if weight > best or (weight == best and run > _LINES_THAT_COUNT):
                start, best = index, weight
        elif _counts(play) and not isinstance(play.event, ev.Targeted):
            weight, run, played = weight - 1, 0, played + 1
        # Whoever plays on in a new game or turn, or after a judge has left, has let the old matter rest.
        is_new = isinstance(play.event, ev.TurnStarted) or play.event == ev.Gestured(None, signals.JUDGE_LEFT)
        if played > (0 if isinstance(play.event, ev.GameStarted) else 1 if is_new else _PLAYS_IN_AN_ARGUMENT):
            break
    return start


def call_lines(match: ev.Match, result: Audit) -> dict[int, str]:
    """For each call by its event: who called, why, when, and after which plays."""
    calls = [finding for finding in result.findings if finding.kind == "judge-call"]
    if not calls:
        return {}
    timeline, long_waits, players = Timeline(match), waits(match), player_names(result.players)
    return {call.event: _line(match, call.event, timeline, long_waits, players) for call in calls}


def _line(match: ev.Match, event: int, timeline: Timeline, long_waits: Sequence[Wait], players: Sequence[str]) -> str:
    before, argument = timeline.lead_up(event)
    since = _most_telling(argument, 1)
    plays = timeline.quoted(argument)[-_IN_A_LINE:] or [*_most_telling(before, _IN_A_LINE - len(since)), *since]
    clauses = [*dict.fromkeys(filter(None, (_in_words(play, players) for play in plays)))]
    second = match.entries[event - 1].second or 0
    waited = next((second - wait.start for wait in long_waits if wait.after < event <= wait.until), 0)
    clauses += [f"{duel_time(waited)} with no play"] * (waited >= LONG_SECONDS)
    # Many names have a comma.
    after = "; then ".join(clauses)
    return f"{who_called(match, event, players)}{f', after {after}' * bool(after)}."


def who_called(match: ev.Match, event: int, players: Sequence[str]) -> str:
    call, time = match.entries[event - 1].event, time_of(match, event)
    assert isinstance(call, ev.JudgeCalled)
    who = "Somebody" if call.player is None else players[call.player]
    return f"{who} called a judge{f' ({call.reason})' * bool(call.reason)}{f' at {time}' * bool(time)}"


def _most_telling(plays: Sequence[Play], most: int) -> list[Play]:
    """The very last play, and before it the latest activations, Summons and attacks, or failing those any others."""
    played = [play for play in plays if _counts(play) and not isinstance(play.event, ev.Targeted | ev.Revealed)]

    def weight(play: Play) -> tuple[bool, bool, int]:
        return play is played[-1], play.is_major, play.number

    return sorted(sorted(played, key=weight)[-most:], key=lambda play: play.number)


def _in_words(play: Play, players: Sequence[str]) -> str:
    """A clause that can follow "after". Empty for a play that has none."""
    card = play.names[0] if play.names else ""
    match play.event:
        case ev.Activated(player=seat):
            return f"{players[seat]} activated {card}"
        case ev.AttackDeclared(target=target):
            return f"{card} attacked {play.names[1] if target else 'directly'}"
        case ev.CardMoved(how="summon"):
            return f"{card} was Summoned"
        case ev.CardMoved(how="set") | ev.PositionChanged(position="set"):
            return "a card was Set"
        case ev.CardMoved(how="draw"):
            return "a card was drawn"
        case ev.CardMoved(to=to):
            return f"{card} {wording.went(to)}"
        case ev.PositionChanged():
            return f"{card} changed position"
        case ev.CountersChanged() | ev.ModifierStarted():
            return f"the {'counters' if isinstance(play.event, ev.CountersChanged) else 'figures'} of {card} changed"
        case ev.Targeted() | ev.Revealed():
            return card and f"{card} was {'pointed at' if isinstance(play.event, ev.Targeted) else 'shown'}"
        case ev.LifeChanged(player=seat, amount=amount, why=why):
            change = "had" if why == "set" else "gained" if amount > 0 else "lost"
            return f"{players[seat]} {change} {abs(amount)} life"
        case ev.GameEnded() | ev.PenaltyGiven():
            return "a game ended"
        case ev.Gestured(player=int(seat), text=text):
            return f"{players[seat]} {text}"
        case ev.PhaseStarted() | ev.TurnStarted():
            return f"a new {'phase' if play.kind == 'signal' else 'turn'} began"
    return ""
