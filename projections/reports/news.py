"""What to say of events that have just been stored: their story, and what the audit makes of them."""

from collections.abc import Sequence
from copy import copy
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from projections.hearing.audit import audit
from projections.judges.log.unknown_tags import asks_for_a_new_tag
from projections.model.verdicts import Destruction, Finding
from projections.referee import Referee
from projections.reports.story import Told, history
from projections.reports.story.narration import tell_with_boards
from projections.rules.follow_ups import follow_up

# With any of these on record, the audit can know better than the referee.
_OFFICIAL = (ev.RulingMade, ev.DisputeOpened, ev.MatchFiled, ev.Corrected)


class News(Struct, frozen=True):
    events: list[Told]
    destructions: list[Destruction]
    findings: list[Finding]


def news_of_an_act(match: ev.Match, first: int, *, fresh_only: bool) -> News:
    """The events of an official's act, and what they change in the audit.

    That includes how grave earlier findings are.
    """
    before = audit(ev.Match(match.id, match.entries[: first - 1])).findings if first > 1 and not fresh_only else []
    return News(history(match)[first - 1 :], *_audited(match, first, before))


def _audited(match: ev.Match, first: int, before: Sequence[Finding] = ()) -> tuple[list[Destruction], list[Finding]]:
    result, was = audit(match), {(finding.event, finding.kind): finding.severity for finding in before}
    return (
        [fate for fate in result.destructions if first <= max(fate.event, fate.ruling or 0)],
        [f for f in result.findings if _is_new(f, first) or was.get((f.event, f.kind), f.severity) != f.severity],
    )


def _is_new(finding: Finding, first: int) -> bool:
    return max(finding.event, finding.put_right or 0, *finding.evidence) >= first


class Newsdesk:
    """Reports on one append after another. It uses the referee's verdicts where it can, to save replaying the match."""

    def __init__(self) -> None:
        self._entries: list[ev.Entry] = []
        # The story is told as it is asked for, so it goes on as the list grows.
        self._story = tell_with_boards(ev.Match("", self._entries), None)
        self._official = False
        self._heard: tuple[Referee, int, Sequence[Finding]] | None = None

    def hear(self, referee: Referee, known: int, taken_back: Sequence[Finding]) -> None:
        """Takes the coming append's referee, its earlier count of findings, and those on any play that it rewinds."""
        self._heard = (referee, known, taken_back)

    def of(self, match: ev.Match, first: int) -> News:
        new = match.entries[len(self._entries) :]
        self._entries += new
        self._official |= any(isinstance(entry.event, _OFFICIAL) for entry in new)
        told = [each for each, _ in islice(self._story, len(new)) if each.event >= first]
        return News(told, *self._verdicts(match, first))

    def has_an_error(self, match: ev.Match, first: int) -> bool:
        """Whether events that are not stored yet hold a mistake."""
        self._official |= any(isinstance(entry.event, _OFFICIAL) for entry in match.entries[len(self._entries) :])
        return any(f.severity == "error" and f.stands and f.event >= first for f in self._verdicts(match, first)[1])

    def _verdicts(self, match: ev.Match, first: int) -> tuple[list[Destruction], list[Finding]]:
        if self._heard is None:
            return _audited(match, first)
        referee, known, taken_back = self._heard
        judge, board = referee.judge, referee.board
        fates = list(takewhile(lambda fate: fate.event >= first, reversed(judge.destructions)))[::-1]
        findings = [copy(finding) for finding in judge.findings[known:]]
        if any(asks_for_a_new_tag(board, entry.event) for entry in match.entries[first - 1 :]):
            findings += judge.unknown_tags()
        findings += [replace(f, stands=False, put_right=first) for f in taken_back if f.severity == "error"]
        follow_up(findings, fates, judge.findings)
        findings = sorted((f for f in findings if _is_new(f, first)), key=lambda finding: finding.event)
        return _audited(match, first) if findings and self._official else (fates, findings)
