"""The warnings that a judge who joined the duel gave as lines of chat."""

import re

from msgspec import Struct

from ledger import events as ev
from ledger.events.officials import GIVEN_IN_THE_DUEL
from ledger.events.words import Remedy
from projections.model.disputes import PenaltyRecord
from projections.model.duel_clock import time_of

_NAMED: dict[Remedy, str] = {"warning": "warn", "caution": "caution"}
_PENALTY = re.compile(r"\b(?:warn|caution|penal|infraction)", re.IGNORECASE)


class JudgeLine(Struct, frozen=True):
    event: int
    time: str
    speaker: str
    text: str
    # Only a person can tell whether it gives one, and to whom.
    speaks_of_a_penalty: bool
    # What it can be recorded as: both, if it names both. The site's own game and match losses are on record already.
    penalties: list[Remedy]
    reason: str
    # The penalties in force that were recorded from it.
    recorded: list[PenaltyRecord]


def judge_line(match: ev.Match, event: int, given: list[PenaltyRecord]) -> JudgeLine | None:
    """None if that event is no line of a judge. `given` are the match's penalties in force."""
    said, time = match.entries[event - 1].event, time_of(match, event)
    if not (isinstance(said, ev.Chatted) and said.judge):
        return None
    named = [penalty for penalty, word in _NAMED.items() if word in said.text.casefold()] or ["warning"]
    # A reason is public, and so it points at the line and quotes none of it.
    reason = f"{GIVEN_IN_THE_DUEL}{f', at {time}' * bool(time)} (event {event})"
    recorded = [each for each in given if each.reason == reason]
    return JudgeLine(event, time, said.speaker, said.text, bool(_PENALTY.search(said.text)), named, reason, recorded)
