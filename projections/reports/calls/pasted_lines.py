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
# The end of a message can cut a name short.
_NAME = re.compile(r'"([^"]+)(?:"|$)')
# A player's own log can run a little ahead of the replay's clock, or behind it.
_DRIFT = (0, -1, 1, -2, 2)
# How the site begins a sentence, and what `_deed` then says. The first that fits counts.
_VERBS = [
    (re.compile(site), re.compile(deed))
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
]
# The speaker's name can stand before the sentence.
_SPEAKER = re.compile(r'[^":]{1,40}: ')


class Piece(Struct, frozen=True):
    """A part of a message: the speaker's own words, or one pasted line."""

    text: str
    is_pasted: bool = False
    # The play that a pasted line tells of. None if the record has none that fits.
    event: int | None = None


class PastedLines:
    def __init__(self, plays: Sequence[Play]) -> None:
        self._at = defaultdict[int | None, list[Play]](list)
        for play in plays:
            self._at[play.second].append(play)

    def pieces(self, text: str, number: int) -> list[Piece]:
        """The message of this event, cut at each pasted line. Joined, the pieces are the message."""
        times = list(_TIME.finditer(text))
        ends = [time.start() for time in times] + [len(text)]
        pieces = [Piece(text[: ends[0]])] if ends[0] else []
        for time, end in zip(times, ends[1:], strict=True):
            second = second_of(time[0])
            event = None if second is None else self._play(second, fold(text[time.end() : end]), number)
            pieces.append(Piece(text[time.start() : end], True, event))
        return pieces

    def _play(self, second: int, sentence: str, before: int) -> int | None:
        """Of the plays that fit, the nearest in time. The clock starts again in a match that is made of two replays."""
        for drift in _DRIFT if sentence else (0,):
            # Nobody can click this often in a second, and a made-up file must not make the search long.
            earlier = (play for play in self._at.get(second + drift, ())[:50] if play.number < before)
            if fitting := [play.number for play in earlier if _fits(play, sentence)]:
                return fitting[-1]
        return None


def _fits(play: Play, sentence: str) -> bool:
    if speaker := _SPEAKER.match(sentence):
        sentence = sentence[speaker.end() :]
    if isinstance(play.event, ev.Chatted):
        return bool(said := sentence.strip('"')) and fold(play.event.text).startswith(said)
    named = _NAME.search(sentence)
    if named and play.names and not any(_is_named(name, named[1]) for name in play.names):
        return False
    for site, deed in _VERBS:
        if verb := site.match(sentence):
            if verb.lastindex and isinstance(play.event, ev.LifeChanged) and play.event.why != "set":
                return verb[1] == str(abs(play.event.amount))
            return bool(deed.search(_deed(play.event)))
    # With no verb to go by, it takes a card's name, or else a time that stands alone.
    return bool(named and play.names) or (not sentence and play.is_on_the_board)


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
