"""What an audit checked and what it could not, so that finding no error is never taken for more than it is."""

from collections import Counter
from collections.abc import Iterator

from ledger import events as ev
from projections.formats.format import Format
from projections.judges.judge import Judge
from projections.model import wording
from projections.model.line_of_play import Line
from projections.model.verdicts import Coverage


def coverage(source: Format, judge: Judge, line: Line, *, reported: bool) -> Coverage:
    checked, never = source.checked, source.unchecked
    screened = source.screened if judge.board.printings else ()
    if source.screened and not screened:
        never += ("life against attacks, as the match was stored without card text (import its file again)",)
    gaps = tuple(_gaps(source, judge, line)) if checked else ()
    faulted = any(finding.severity == "error" and finding.kind != "reported-result" for finding in judge.findings)
    if source.has_play and not (
        judge.destructions or judge.escapes or faulted or any(game.turns for game in judge.games)
    ):
        checked, screened, never, gaps = (), (), ("any play, as none is on record",), ()
    result = ("the reported result against the games",) if reported and judge.games else ()
    complete = bool(checked) and not gaps
    return Coverage(checked + screened + result, never + gaps, bool(checked), complete, bool(screened))


def _gaps(source: Format, judge: Judge, line: Line) -> Iterator[str]:
    """What this record leaves open, beyond what every record of its kind does."""
    if any(fate.basis in ("inferred", "recorded") and not fate.ruling for fate in judge.destructions):
        yield "the causes that are unknown, inferred or only recorded"
    if judge.uncertain_from:
        yield "card text that could not be worked out, and could change the result"
    if any(finding.kind == "unrecognised" for finding in judge.findings):
        yield "the plays that could not be read"
    if source.written and not judge.rules.game.attacks_in_turn_one and _attacks_in_turn_one(line):
        yield "the attack in turn 1, which is legal only if the log begins in the middle of a game"


def _attacks_in_turn_one(line: Line) -> bool:
    turn = 0
    for _, entry in line:
        match entry.event:
            case ev.GameStarted():
                turn = 0
            case ev.TurnStarted(number=number):
                turn = number
            case ev.AttackDeclared() if turn == 1:
                return True
    return False


def in_words(*coverages: Coverage) -> str:
    """The coverage of one match or several, in one line. What holds for only some of them says for how many."""

    def listed(points: Counter[str]) -> str:
        some = {point: f" (in {wording.count(n, 'match', 'matches')})" for point, n in points.items()}
        return "; ".join(point + some[point] * (n < len(coverages)) for point, n in points.items()) or "nothing"

    checked = Counter(point for each in coverages for point in each.checked)
    unchecked = Counter(point for each in coverages for point in each.unchecked)
    return f"Checked: {listed(checked)}. Not checked: {listed(unchecked)}."
