"""The words at the top and the foot of a page: the result, and what this copy is."""

from collections.abc import Sequence

from ledger.events import Match, Reported
from ledger.names import words
from projections.hearing.audit import Audit
from projections.hearing.judge_calls import is_open_result
from projections.model import wording
from projections.model.disputes import Dispute, PenaltyRecord
from projections.model.filing import leader, put_out, result_in_words, result_of, wins
from projections.model.moments import clock
from projections.model.verdicts import Game
from projections.reports.story.play import ENDINGS
from projections.reports.views import View


def game_result(game: Game, names: Sequence[str]) -> str:
    if game.winner is not None:
        return f"{names[game.winner]} won{ENDINGS.get(game.ended or '', '')}"
    return "A draw" if game.ended else "Unfinished"


def match_result(result: Audit, names: Sequence[str], given: Sequence[PenaltyRecord], reported: Reported | None) -> str:
    games = result.games
    counts = result_of(games, given, reported)
    if result.uncounted:
        return "Withdrawn: it counts nowhere" if result.uncounted == "withdrawn" else "Waiting for its table"
    if reported and counts.basis == "judge":
        return f"Set by a judge as {result_in_words(reported, names)}"
    if reported and counts.from_sheet:
        return f"Reported as {result_in_words(reported, names)}, which the replay does not show"
    if out := put_out(given):
        why = wording.listing(penalty_state(each, names) for each in out.values())
        if "win" in counts.words:
            return f"{counts.winner_in_words(names)} won by penalty: {why}"
        return f"Both players lost by penalty: {why}" if counts.words[1] else f"A bye that does not count: {why}"
    if not games:
        return "Not begun" if result.rules else "No result yet"
    return _by_games(games, names) + " (not certain)" * any(map(is_open_result, result.findings))


def _by_games(games: Sequence[Game], names: Sequence[str]) -> str:
    if len(games) == 1:
        return game_result(games[0], names)
    score, ahead = "–".join(map(str, sorted(wins(games), reverse=True))), leader(games)
    if ahead is None:
        return f"Level at {score}"
    return f"{names[ahead]} {'won' if games[-1].ended and max(wins(games)) > 1 else 'leads'} {score}"


def standing(result: Audit) -> tuple[str, str]:
    """A tone, and the audit's conclusion. It is green only if every check could be made."""
    errors, waiting = len(result.errors), sum(dispute.waiting for dispute in result.disputes)
    covered = result.coverage
    unchecked = "Play checked for notes only" if covered.screened else "Play not checked"
    in_part = "No error in what was checked" if covered.play else unchecked
    clean = "No error stands" if covered.complete else in_part
    said = wording.count(errors, "error stands", "errors stand") if errors else clean
    if waiting:
        said += f"; {wording.count(waiting, 'dispute is', 'disputes are')} open"
    return "error" if errors else "dispute" if waiting else "settled" if covered.complete else "note", said


def tally(result: Audit) -> str:
    doubt = f" ({result.uncertain:,} not certain)" * bool(result.uncertain)
    return wording.tally(len(result.destructions) - result.unknown, result.unknown) + doubt


def penalty_state(penalty: PenaltyRecord, names: Sequence[str]) -> str:
    return f"{words(penalty.penalty)} for {names[penalty.player]}"


def dispute_state(dispute: Dispute, names: Sequence[str]) -> str:
    decision = dispute.decision
    if decision is None:
        return dispute.status
    decided = f"the {words(decision.role)} {'overturned' if decision.overturned else 'upheld'} the call"
    if decision.remedy != "none":
        whose = "" if decision.penalised is None else f" for {names[decision.penalised]}"
        decided += f" (remedy: {words(decision.remedy)}{whose}{', since lifted' * bool(dispute.lifted)})"
    if won := dispute.who_won(names):
        decided += f", so {won}"
    return {"appealed": f"{decided}; under appeal", "final": f"{decided}; final"}.get(dispute.status, decided)


def details(result: Audit) -> list[str]:
    parts = (result.tournament, result.round and f"Round {result.round}", result.table and f"Table {result.table}")
    return [part for part in (*parts, result.date) if part]


def publication(view: View | None, names: Sequence[str], *, anonymised: bool) -> str:
    """The label of a publication, such as "Public view". It is empty for the judge's own copy."""
    kinds = ["Anonymised"] * anonymised
    if view:
        kinds.append("Public view" if view.seat is None else f"View of {names[view.seat]}")
    return " · ".join(kinds)


def provenance(match: Match, view: View | None, *, anonymised: bool) -> str:
    if view or anonymised:
        left_out = ["Cards and words that this viewer may not see are left out. "] * bool(view)
        left_out += ["It is anonymised. "] * anonymised
        return (
            f"This is a publication, not the record. {''.join(left_out)}It never imports, and verifies only if signed."
        )
    recorded = clock(match.entries[-1].recorded_at)
    if match.head:
        return f"The last event was recorded {recorded}." if recorded else ""
    if recorded:
        return f"This is the match as the ledger knew it at {recorded}. Later events and the chain head are left out."
    return "This match was read from a file and is in no ledger, so it has no chain head."
