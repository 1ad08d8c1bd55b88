"""The organiser's details of a match, and its reported result against the replay's."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from ledger import events as ev
from projections.disputes import Penalty
from projections.verdicts import Finding, Game


def filed(entries: Sequence[ev.Entry]) -> ev.MatchFiled:
    """Each field as it was last given."""
    details = ev.MatchFiled()
    for entry in entries:
        if type(entry.event) is ev.MatchFiled:
            details = replace(
                details, **{key: value for key, value in asdict(entry.event).items() if value is not None}
            )
    return details


def wins(games: Sequence[Game]) -> tuple[int, int]:
    return sum(game.winner == 0 for game in games), sum(game.winner == 1 for game in games)


def leader(games: Sequence[Game]) -> int | None:
    first, second = wins(games)
    return None if first == second else int(second > first)


def outcome(games: Sequence[Game], given: Sequence[Penalty]) -> tuple[bool, int | None]:
    """Whether the match is over, and who won it. A match loss or a disqualification overrides the games."""
    if out := {each.player for each in given if each.penalty in ("match-loss", "disqualification")}:
        return True, 1 - out.pop() if len(out) == 1 else None
    over = bool(games and games[-1].ended) or max(wins(games)) >= 2
    return over, leader(games) if over else None


def check_result(
    reported: ev.Reported, event: int, games: Sequence[Game], names: Sequence[str], *, penalised: bool
) -> Finding | None:
    """It is an error only if neither a game that is not on record nor a penalty could explain it."""
    played = wins(games)
    if reported.wins:
        contradicts = played[0] > reported.wins[0] or played[1] > reported.wins[1]
        differs = contradicts or (max(played) >= 2 and played != reported.wins)
        said = f"{names[0]} {reported.wins[0]}, {names[1]} {reported.wins[1]}"
    else:
        differs = any(played) and leader(games) != reported.winner
        contradicts = differs and max(played) >= 2
        said = "a draw" if reported.winner is None else f"a win for {names[reported.winner]}"
    if not differs:
        return None
    return Finding(
        event=event,
        severity="error" if contradicts and not penalised and sum(played) <= 3 else "note",
        kind="reported-result",
        message=f"The reported result is {said}, but the record has {names[0]} {played[0]}, {names[1]} {played[1]}.",
        rule="record-result",
    )
