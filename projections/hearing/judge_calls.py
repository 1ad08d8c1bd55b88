"""Notes that stay open until a judge has dealt with them: calls for a judge, and doubts on play or on a result."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger import events as ev
from projections.model.disputes import disputes, taken_back
from projections.model.line_of_play import events_of
from projections.model.verdicts import Finding, Reason

_DOUBTS = ("battle-damage", "loser-stayed", "wrong-trigger")
_SEEN, _CANCELLED = "A judge saw to it", "The call was cancelled"


def without_reason(entry: ev.Entry) -> ev.Entry:
    """The entry without the reason for a judge call. Only judges see that, as it may be an unproven accusation."""
    event = entry.event
    return replace(entry, event=replace(event, reason="")) if type(event) is ev.JudgeCalled else entry


def is_waiting(finding: Finding) -> bool:
    return finding.kind == "judge-call" and not finding.evidence


def is_cancelled(finding: Finding) -> bool:
    """Whether it is a call that was taken back, and that no judge has seen to. Players often give up waiting."""
    return finding.kind == "judge-call" and any(reason.text == _CANCELLED for reason in finding.reasons)


def is_open_doubt(finding: Finding) -> bool:
    return finding.kind in _DOUBTS and _is_unseen(finding)


def is_open_result(finding: Finding) -> bool:
    return finding.kind == "uncertain-result" and _is_unseen(finding)


def _is_unseen(finding: Finding) -> bool:
    return all(reason.text != _SEEN for reason in finding.reasons)


def close_notes(findings: Sequence[Finding], entries: Sequence[ev.Entry], *, doubts: bool) -> None:
    """Closes each note that a judge has dealt with, and says at which event. A judge call also cites that event."""
    notes = [f for f in findings if is_waiting(f) or is_open_result(f) or (doubts and is_open_doubt(f))]
    if not notes:
        return
    answers = _cancelled(entries) | _seen_to(entries)
    for note in notes:
        if answer := answers.get(note.event):
            if is_waiting(note):
                note.evidence = (answer.event,)
            note.reasons += (answer,)
            note.message += f" {answer.text} at event {answer.event}."


def _seen_to(entries: Sequence[ev.Entry]) -> dict[int | None, Reason]:
    """The events that a judge has ruled or written on, each with the earliest such act, so that all copies agree."""
    gone = taken_back(entries, disputes(entries))
    acts = [(ruling.at, n, ruling.event) for n, ruling in events_of(entries, ev.RulingMade).items() if n not in gone]
    acts += [(note.at, n, note.event) for n, note in events_of(entries, ev.NoteAdded).items() if note.player is None]
    return {about: Reason(number, _SEEN) for _, number, about in sorted(acts, reverse=True)}


def _cancelled(entries: Sequence[ev.Entry]) -> dict[int, Reason]:
    """The judge calls that were taken back, by their events. A player takes back only their latest."""
    last_call: dict[int | None, int] = {}
    found = {}
    for number, call in events_of(entries, ev.JudgeCalled).items():
        if not call.cancelled:
            last_call[call.player] = number
        elif call.player in last_call:
            found[last_call.pop(call.player)] = Reason(number, _CANCELLED)
    return found
