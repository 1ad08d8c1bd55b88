"""What a wrong call changed: what a judge needs to decide whether the game can be repaired."""

from collections.abc import Sequence

from ledger import events as ev
from ledger.errors import Refused
from projections.formats.registry import format_of
from projections.hearing.audit import audit
from projections.model import wording
from projections.model.line_of_play import events_of, in_force, play_of, rewinds
from projections.model.moments import event_number
from projections.model.related_events import matter
from projections.model.verdicts import Finding
from projections.referee import stated_actions
from projections.reports.what_if.comparison import Impact, origin_of
from projections.reports.what_if.one_move import supposed, without_the_move
from projections.reports.what_if.rerun import Rerun


def impact(match: ev.Match, event: int | str | None = None) -> Impact:
    """What the mistake at `event` changed. By default it is the first mistake that still stands."""
    finding = _mistake(match, event)
    if repair := _repair_of(match, finding):
        match = ev.Match(match.id, match.entries[: repair - 1])
    origin = origin_of(match, finding)
    groups = list(stated_actions(play_of(in_force(match.entries))))
    # The call itself may be out of force, with nothing after it.
    index = next((n for n, (events, _) in enumerate(groups) if events[-1][0] >= origin), len(groups) - 1)
    result = Impact(match=match.id, finding=finding, rewind_to=groups[index][0][0][0] - 1)
    if format_of(match.opened).states_causes and index and groups[index][1]:
        Rerun(match, result, groups[index:]).run()
    else:
        without_the_move(match, result)
    return result


def _repair_of(match: ev.Match, finding: Finding) -> int | None:
    """The repair at which the game as played ends. A ruling changes no board, so the repair may come after it."""
    if not finding.put_right or not isinstance(match.entries[finding.put_right - 1].event, ev.Aside):
        return finding.put_right
    return next((number for number in repairs(match.entries) if number > finding.put_right), None)


def repairs(entries: Sequence[ev.Entry]) -> list[int]:
    """The judges' rewinds and corrections. A recorder's own amendment is none."""
    rewound = (number for number, rewind in rewinds(entries).items() if not rewind.amends)
    return sorted((*rewound, *events_of(entries, ev.Corrected)))


def _mistake(match: ev.Match, event: int | str | None) -> Finding:
    result = audit(match)
    errors = [f for f in result.findings if f.severity == "error" or f.follows or f.kind == "wrong-ruling"]
    errors.sort(key=lambda f: (origin_of(match, f), getattr(match.entries[f.event - 1].event, "at", "")))
    if event is None:
        found = [finding for finding in errors if finding.stands] or errors
    else:
        number = event_number(match, event)
        action = match.entries[number - 1].action
        found = [finding for finding in errors if number == finding.event]
        found = found or [finding for finding in errors if number in finding.about]
        found = found or [finding for finding in errors if match.entries[finding.event - 1].action == action]
        if not format_of(match.opened).states_causes and not any(each.kind == "should-have-survived" for each in found):
            found = supposed(match, matter(match.entries, number)) or found
    if not found and event is None and (source := format_of(match.opened)).moved_by_hand:
        raise Refused(f"{source.a_title} never says why a card moved. Give the event of the move that you doubt")
    if not found:
        known = f"mistakes at event {wording.listing(sorted(f.event for f in errors))}" if errors else "none"
        where = f"at event {event}" if event else f"in {match.id}"
        raise Refused(f"there is no wrong call {where}. The audit finds {known}")
    return found[0]
