"""Lines of DuelingBook's own log that were pasted into the chat, each with the play that it tells of.

A match keeps no sentence of that log. So a line is matched by its time, by what it says was done, and by its cards.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from ledger import events as ev
from ledger.names import fold
from projections.model.duel_clock import second_of
from projections.reports.calls.plays import Play

# A selection that starts just after the first bracket leaves it out.
_TIME = re.compile(r"\[?(?<![\d:])(?:\d{1,3}:)?\d{1,3}:[0-5]\d\]")
# The end of a message can cut a name short. After "card", which is a hidden one, a quotation is the player's own.
_NAME = re.compile(r'(?:(?!\bcard\b)[^"]){0,40}"([^"]+)(?:"|$)')
_ZONE = re.compile(r" to ([ms])-([1-5])\b")
# A phone's keyboard curls the quotation marks of a line that is typed.
_STRAIGHT = str.maketrans("“”", '""')
# A player's own log can run this many seconds ahead of the replay's clock, or behind it.
_DRIFT = 2
_MOST_PLAYS = 3
# How the site begins a sentence, and what `_deed` then says. The first that fits counts.
_VERBS = {
    re.compile(site): re.compile(deed)
    for site, deed in {
        "(?:normal |special )?summoned|flip summoned|flipped set": "move summon|position",
        "activated|declared": "activated",
        "requested permission|granted permission": "permission",
        "attacked": "attack",
        "pointed": "targeted",
        "set": "move set|position set",
        "drew": "move draw",
        r"(?:lost|gained) (\d+)": "life",
        "placed a counter|removed a counter": "counters",
        "changed stats": "modifier|edited",
        "changed control": "move control",
        "changed|turned": "position",
        "revealed|showed": "revealed|showed",
        "(?:randomly )?banished": "move .* banished|within its pile",
        "(?:randomly )?sent|milled|detached": "move .* (?:graveyard|gone)",
        "added|returned|randomly": "move .* (?:hand|deck|extra|gone)|within its pile",
        "removed": "move .* gone",
        "placed": "move move|position face-up",
        "moved|attached|overlayed": "move (?!.* gone)",
        "entered draw": "turn-started|phase draw",
        "entered standby": "phase standby",
        "entered main": "phase main",
        "entered battle": "phase battle",
        "entered end": "phase end",
        "ended turn": "ended the turn",
        "signaled": "signalled",
        "stopped signaling": "stopped signalling",
        "thinking": "time to think",
        "viewed deck": "(?:through|from) their Deck",
        "viewed gy": "their Graveyard",
        "viewed opponent's graveyard": "opponent's Graveyard",
        "viewed banished": "their banished",
        "viewed opponent's banished": "opponent's banished",
        "viewed (?:opponent's )?extra deck": "looked at .*Extra Deck",
        "viewed": "looked",
        "shuffled deck": "shuffled deck",
        "shuffled": "shuffled hand",
        "finished siding": "finished siding",
        "won rock": "won rock",
        ".*paused the game": "paused",
        ".*(?:resumed the game|game can resume)": "resumed",
        "offered|accepted": "offered|accepted|draw|game-ended",
        "received": "penalty-given",
        "rolled|flipped a coin": "rolled|tossed",
        "left duel|lost connection|went offline|timed out": "left the duel|connection|offline|timed out",
        "rejoined": "rejoined",
        "admitted defeat|lost duel": "game-ended|gave up",
        "called a judge|cancelled": "judge-called",
    }.items()
}
_BY_A_PLAYER = ev.Activated | ev.Chatted | ev.Gestured | ev.JudgeCalled | ev.LifeChanged | ev.Targeted
# The name of a judge or a watcher, before their line of chat.
_OTHER_SPEAKER = re.compile(r'^[^":]{1,40}: (?=")')


class Piece(Struct, frozen=True):
    """A part of a message: the speaker's own words, or one pasted line."""

    text: str
    is_pasted: bool = False
    # The play that a pasted line tells of, if the record has one. A line need not say whose it is, so several can fit.
    events: tuple[int, ...] = ()


class _Line(Struct, frozen=True):
    """What a pasted line says, folded."""

    sentence: str
    seat: int | None
    # A card's name, or the words of a line of chat.
    quoted: str
    verb: re.Match[str] | None
    zone: str


class PastedLines:
    def __init__(self, plays: Sequence[Play], accounts: Sequence[str]) -> None:
        self._speakers = [re.compile(f"{re.escape(fold(account))}:? ") for account in accounts]
        self._at = defaultdict[int | None, list[Play]](list)
        for play in plays:
            self._at[play.second].append(play)

    def pieces(self, text: str, number: int) -> list[Piece]:
        """The message of this event, cut at each pasted line. Joined, the pieces are the message."""
        times = list(_TIME.finditer(text))
        ends = [time.start() for time in times] + [len(text)]
        pieces = [Piece(text[: ends[0]])] if ends[0] else []
        for time, end in zip(times, ends[1:], strict=True):
            line, second, whole = self._read(text[time.end() : end]), second_of(time[0]), text[time.start() : end]
            # To say that no play fits is to doubt the player. So it is not said of their own words after a time, or of
            # a line that the record does not keep, such as "Stopped viewing GY".
            if second is None or (line.sentence and not (line.verb or line.quoted)):
                pieces.append(Piece(whole))
            else:
                pieces.append(Piece(whole, True, self._plays(second, line, number)))
        return pieces

    def _read(self, text: str) -> _Line:
        sentence, seat = fold(text).translate(_STRAIGHT), None
        for each, speaker in enumerate(self._speakers):
            if seat is None and (name := speaker.match(sentence)):
                sentence, seat = sentence[name.end() :], each
        sentence = _OTHER_SPEAKER.sub("", sentence)
        verb = next(filter(None, (site.match(sentence) for site in _VERBS)), None)
        quoted, zone = _NAME.match(sentence), _ZONE.search(sentence)
        return _Line(sentence, seat, quoted[1] if quoted else "", verb, zone[1] + zone[2] if zone else "")

    def _plays(self, second: int, line: _Line, before: int) -> tuple[int, ...]:
        """Of the plays that fit, those to the line's zone, and of them the nearest in time."""
        drift = _DRIFT if line.sentence else 0
        # Nobody can click this often in a second, and a made-up file must not make the search long.
        near = ((abs(by), play) for by in range(-drift, drift + 1) for play in self._at.get(second + by, ())[:50])
        fitting = {
            play.number: (bool(line.zone) and getattr(play.event, "to", line.zone) != line.zone, off)
            for off, play in near
            if play.number < before and _fits(play, line)
        }
        best = min(fitting.values(), default=None)
        return tuple(sorted(number for number, misfit in fitting.items() if misfit == best)[-_MOST_PLAYS:])


def _fits(play: Play, line: _Line) -> bool:
    event = play.event
    if line.seat is not None and isinstance(event, _BY_A_PLAYER) and event.player != line.seat:
        return False
    if line.sentence.startswith('"'):
        return isinstance(event, ev.Chatted) and fold(event.text).translate(_STRAIGHT).startswith(line.quoted)
    if line.quoted and play.names and not any(_is_named(name, line.quoted) for name in play.names):
        return False
    if not line.verb:
        # With no verb to go by, it takes a card's name, or else a time that stands alone.
        return bool(play.names) if line.quoted else play.is_on_the_board
    if line.verb.lastindex and isinstance(event, ev.LifeChanged) and event.why != "set":
        return line.verb[1] == str(abs(event.amount))
    return bool(_VERBS[line.verb.re].search(_deed(event)))


def _is_named(name: str, quoted: str) -> bool:
    """The record does not keep a token's name as the site gives it."""
    return fold(name).lstrip('"').startswith(quoted) or ("token" in quoted and "token" in fold(name))


def _deed(event: ev.AnyEvent) -> str:
    match event:
        case ev.CardMoved():
            return f"move {event.how} {event.to}"
        case ev.PositionChanged():
            return f"position {event.position}"
        case ev.PhaseStarted():
            return f"phase {event.phase}"
        case ev.Shuffled():
            return f"shuffled {event.zone}"
        case ev.Gestured():
            return event.text
    return str(event.__struct_config__.tag)
