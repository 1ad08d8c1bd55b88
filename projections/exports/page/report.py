"""What fits on the printed ruling report: every penalty, decision and repair, then cases in full, then in brief."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ledger.events import Match
from projections.exports.page.cases import MomentCase
from projections.exports.page.repairs import ShownRepair, repairs_in
from projections.formats.registry import format_of
from projections.model.disputes import PenaltyRecord
from projections.model.line_of_play import rewinds
from projections.model.moments import as_of
from projections.model.related_events import action_of
from projections.reports.impact import impact
from projections.reports.story import Told
from projections.reports.views import View
from projections.reports.what_if.comparison import Impact
from projections.rules.rulebook import RULES

# Two sheets of Letter or A4, less the heading, the board and the foot, as styles/print.css sets them.
LINES = 72
COLUMNS = 105
# The widest column of the list. A destruction that nobody questioned is cut to two printed lines.
BRIEF = 68
# The words around a penalty's reason or a dispute's claim.
OUTCOME = 110


class Report(Struct, frozen=True):
    # Each with what its wrong call changed, if that is known.
    full: list[tuple[MomentCase, Impact | None]]
    repairs: list[ShownRepair]
    brief: list[MomentCase]
    left_out: int


def report(
    match: Match,
    view: View | None,
    cases: Sequence[MomentCase],
    story: Sequence[Told],
    penalties: Sequence[PenaltyRecord],
) -> Report:
    repairs = list(repairs_in(match, view, story))
    said = [each.reason for each in penalties]
    said += [each.claim + (each.decision.reason if each.decision else "") for case in cases for each in case.disputes]
    room = LINES - sum(0.5 + _lines(" " * OUTCOME + text, COLUMNS - 20) for text in said)
    room -= sum(map(_repair_height, repairs))
    listed = sorted((case for case in cases if _is_listed(case, repairs)), key=lambda case: case.rank)
    full, brief = list[tuple[MomentCase, Impact | None]](), list[MomentCase]()
    rows_to_come = sum(map(_row_height, listed))
    for case in listed:
        rows_to_come -= _row_height(case)
        # The most pressing matter is always in full. After it, only an error or a dispute may crowd others out.
        spare = room if case.tone == "error" or case.disputes else room - rows_to_come
        if case.contested and not brief and (not full or _height(case, story) <= spare):
            # The game as it should have gone is worked out from hidden cards too.
            changed = None if view else _impact_of(match, case)
            full.append((case, changed))
            room -= _height(case, story) + (_impact_height(changed) if changed else 0)
        elif room >= 2 or case.acts:
            brief.append(case)
            room -= _row_height(case)
    return Report(full, repairs, brief, len(listed) - len(full) - len(brief))


def _is_listed(case: MomentCase, repairs: Sequence[ShownRepair]) -> bool:
    """Whether the case goes in the list. Penalties and repairs are printed by themselves."""
    repaired = [repair.told for repair in repairs]
    others = any(act.type != "penalty-given" and act not in repaired for act in case.acts)
    return bool(case.fate or case.disputes or case.objections or others)


def _impact_of(match: Match, case: MomentCase) -> Impact | None:
    """What the case's mistake changed, unless it follows from another.

    A replay's is given only if it shows a change.
    """
    findings = (each.finding for each in case.objections)
    if not (first := next((f for f in findings if f.severity == "error" and not f.follows), None)):
        return None
    if first.kind == "reported-result":
        return None
    # A rewind to just after a wrong call leaves the call standing, and takes away all that it changed.
    call = action_of(match.entries, first.event)
    undone = (number for number, rewind in rewinds(match.entries).items() if rewind.to in call and not rewind.amends)
    changed = impact(as_of(match, next(undone, len(match.entries) + 1) - 1), first.event)
    return changed if format_of(match.opened).states_causes or changed.boards[-1].differences else None


def _lines(text: str, columns: int = COLUMNS) -> int:
    cells = sum(1 if character < "\u1100" else 2 for character in text)
    return 1 + cells // columns


def _row_height(case: MomentCase) -> float:
    lines = max(2, sum(_lines(text, BRIEF) for text in case.in_brief)) if case.contested else 2
    return 0.2 + 0.87 * lines


def _table_height(rows: Iterable[object]) -> float:
    return 2 + 1.1 * sum(1 for _ in rows)


def _impact_height(changed: Impact) -> float:
    later = (*changed.wrong_triggers, *filter(None, [changed.first_impossible]))
    return 1.3 + _table_height(changed.boards[-1].differences) + sum(_lines(each.text + each.why) for each in later)


def _repair_height(repair: ShownRepair) -> float:
    side = max(sum(_lines(text, COLUMNS // 2 - 12) for _, text in side) for side in repair.sides)
    return 5 + _lines(repair.told.text) + _table_height(repair.changes) + side


def _height(case: MomentCase, story: Sequence[Told]) -> float:
    """Estimates a case's printed height, erring on the tall side."""
    texts = [each.text for each in case.objections] + [each.text for each in case.reasons]
    texts += [act.text for act in case.acts]
    texts += [f"{RULES[rule].text} {RULES[rule].source}" for rule in case.rules if rule in RULES]
    texts += [story[step.event - 1].text for dispute in case.disputes for step in dispute.history]
    texts += [story[e.finding.put_right - 1].text for e in case.objections if e.finding.put_right]
    if point := case.fate and case.fate.open_point:
        texts += [point.question, *(reading.text for reading in point.readings)]
    sides = sum(_lines(told.text, COLUMNS // 2) for told in case.at_the_table)
    verdict = _lines(case.verdict or case.headline, COLUMNS // 2)
    headings = 3.5 + len(case.rules) + bool(case.reasons) + bool(case.acts) + 2 * len(case.disputes)
    return 1.3 * headings + max(sides, verdict) + sum(map(_lines, texts))
