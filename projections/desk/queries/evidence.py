"""What a judge needs before deciding: a dispute's evidence, and what a wrong call changed."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from projections.desk.desk import Actor, Desk
from projections.desk.lookup import ViewedMatch, find_match
from projections.desk.officiating.disputes import find_dispute
from projections.desk.precedents import precedents_at
from projections.formats.registry import format_of
from projections.reports.case_file import CaseFile, case_file
from projections.reports.impact import impact
from projections.reports.what_if.comparison import Impact


class Weighed(Struct, frozen=True):
    impact: Impact
    # Only a log can be refereed again, so that its triggers and effects are checked.
    from_a_log: bool


def weigh_call(
    desk: Desk, actor: Actor, match: str | Path, event: int | str | None, *, moment: str | None = None
) -> Weighed:
    found = find_match(desk, actor, match, moment=moment)
    return Weighed(impact(found, event), format_of(found.opened).states_causes)


def open_case(desk: Desk, actor: Actor, match: str | Path, number: int | None, *, moment: str | None) -> CaseFile:
    found = find_match(desk, actor, match, moment=moment)
    case = case_file(found, find_dispute(found, number))
    return replace(case, precedents=precedents_at(desk, actor, ViewedMatch(found, None), case.dispute.event))
