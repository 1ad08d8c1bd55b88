"""Every destruction and every finding of a match."""

from collections.abc import Sequence

from msgspec import Struct

from ledger import events as ev
from ledger.version import VERSION
from projections.formats.registry import format_of
from projections.hearing.coverage import coverage
from projections.hearing.judge_calls import close_notes
from projections.hearing.result_checks import (
    check_floor_calls,
    check_overturned,
    check_penalties,
    check_result,
    check_table,
)
from projections.hearing.rulings import Rulings
from projections.judges.edopro.judge import EdoproJudge
from projections.judges.judge import Judge
from projections.model.battles import BattleReport, History
from projections.model.board import Board, BrokenRecord
from projections.model.disputes import Dispute, disputes, penalties
from projections.model.filing import filed
from projections.model.line_of_play import Line, WholeLine, blank_like, in_force, play_of, rewinds, without_play
from projections.model.printings import Printings
from projections.model.verdicts import Coverage, Destruction, Finding, Game, Quote
from projections.rules.follow_ups import follow_up


class Audit(Struct, kw_only=True):
    """One match's audit. As JSON it is one line of `audit --json`."""

    match: str
    file: str
    source: str
    rules: str
    options: dict[str, str]
    players: tuple[str, str]
    tournament: str | None
    round: str | None
    table: str | None
    date: str | None
    events: int
    games: list[Game]
    destructions: list[Destruction]
    findings: list[Finding]
    disputes: list[Dispute]
    # The printed sentences that could change this audit, and were not understood.
    unread: list[Quote] = []
    coverage: Coverage = Coverage()
    # Of an engine's replay.
    battles: list[BattleReport] = []
    # The match that counts in its place: this duel is a game of it, or it is the table's fuller record.
    part_of: str | None = None
    # "withdrawn", or "waiting" for its table. It then counts nowhere.
    uncounted: str | None = None
    # The product's version, since a later one may correct a wrong verdict.
    version: str = VERSION

    @property
    def errors(self) -> list[Finding]:
        """The mistakes that still stand."""
        return [finding for finding in self.findings if finding.severity == "error" and finding.stands]

    @property
    def counts(self) -> bool:
        return not (self.part_of or self.uncounted)

    @property
    def replaced(self) -> bool:
        """Whether this match was only reported, and all that judges added to it now counts in another match."""
        return bool(self.part_of) and not self.games

    @property
    def unknown(self) -> int:
        """How many of the destructions have an unknown cause."""
        return sum(fate.by == "unknown" for fate in self.destructions)

    @property
    def uncertain(self) -> int:
        return sum(fate.basis == "uncertain" for fate in self.destructions)


def audit(match: ev.Match) -> Audit:
    """Replays the match and judges it. Nothing is cached."""
    return hear(match, Board(), explains=False)[0]


def figure_history(match: ev.Match) -> History:
    """Whose effects made up each ATK and DEF, where the record itself does not say."""
    history: History = {}
    if (source := format_of(match.opened)).has_engine and isinstance(
        judge := source.judge(match.opened, Board()), EdoproJudge
    ):
        judge.history, judge.board.printings = history, Printings(match.entries)
        judge.watch(play_of(in_force(match.entries)))
    return history


def hear(
    match: ev.Match, board: Board, *, explains: bool = True, header: ev.Match | None = None
) -> tuple[Audit, Judge]:
    """The audit as seen on this kind of board, and the judge who made it.

    `explains` is as in `Notebook`. `header` is the match `without_play`, if the caller has that already.
    """
    entries, opened, source = match.entries, match.opened, format_of(match.opened)
    apart = (header or without_play(match)).entries
    official = not {type(entry.event) for entry in apart} <= {ev.MatchOpened, ev.CardDescribed}
    details = filed(apart)
    board.real_names, board.printings = details.players, Printings(apart)
    line = play_of(in_force(entries)) if official else WholeLine(entries)
    judge = _judge(match, line, board, mid_action=match.mid_action, explains=explains)
    cases = disputes(entries) if official else []
    if official:
        _hear_officials(match, judge, cases)
    follow_up(judge.findings, judge.destructions, judge.findings)
    close_notes(judge.findings, entries, doubts=official and source.moved_by_hand)
    return Audit(
        match=match.id,
        file=opened.source.file,
        source=opened.source.kind,
        rules=opened.rules if source.has_play else "",
        options=dict(opened.options),
        players=details.players or opened.players,
        tournament=details.tournament,
        round=details.round,
        table=details.table,
        date=details.date or (opened.played_at and opened.played_at[:10]),
        events=len(entries),
        games=judge.games,
        destructions=judge.destructions,
        findings=sorted(judge.findings, key=lambda finding: finding.event),
        disputes=cases,
        unread=judge.unread,
        coverage=coverage(source, judge, line, reported=details.reported is not None),
        battles=judge.reports if isinstance(judge, EdoproJudge) else [],
        part_of=details.part_of,
        uncounted=details.uncounted,
    ), judge


def _judge(match: ev.Match, line: Line, board: Board, *, mid_action: bool = False, explains: bool = False) -> Judge:
    judge = format_of(match.opened).judge(match.opened, board)
    judge.explains = explains
    try:
        judge.watch(line)
        judge.finish(mid_action=mid_action)
    except BrokenRecord as error:
        raise BrokenRecord(f"{match.id}: event {judge.number} cannot be replayed: {error}") from None
    return judge


def _hear_officials(match: ev.Match, judge: Judge, cases: Sequence[Dispute]) -> None:
    entries = match.entries
    rulings = Rulings(judge, entries, format_of(match.opened))
    rulings.apply(cases)
    for number in rewinds(entries):
        known = {finding.event for finding in judge.findings} | {kept for kept, _ in in_force(entries, number)}
        for finding in _judge(match, play_of(in_force(entries, number - 1)), blank_like(judge.board)).findings:
            if finding.severity == "error" and finding.event not in rulings.in_force | known:
                finding.stands, finding.put_right = False, finding.put_right or number
                judge.findings.append(finding)
    names, given = [judge.board.player(0), judge.board.player(1)], penalties(entries)
    judge.findings += check_penalties(entries, judge.games, names, given)
    judge.findings += check_result(entries, judge.games, names, given)
    judge.findings += (
        *check_overturned(entries, cases, names),
        *check_table(entries),
        *check_floor_calls(entries, cases),
    )
