"""The organiser's details of a match, and the result that counts."""

from collections.abc import Sequence
from typing import Any, get_args

from ledger import events as ev
from ledger.names import player_names, words
from projections.model.disputes import PenaltyRecord
from projections.model.line_of_play import events_of
from projections.model.result import Result
from projections.model.verdicts import Game

DETAILS = ("players", *get_args(ev.Detail))
ENDS_A_MATCH = ("match-loss", "disqualification")
LOSSES = ("game-loss", *ENDS_A_MATCH)


def filings(entries: Sequence[ev.Entry]) -> list[tuple[int, ev.MatchFiled]]:
    """The match's filings with their event numbers, in the order of their times, so that merged copies agree."""
    return sorted(events_of(entries, ev.MatchFiled).items(), key=lambda each: each[1].at)


def filed(entries: Sequence[ev.Entry]) -> ev.MatchFiled:
    """What is on file now: each field as it was last given or cleared."""
    details: dict[str, Any] = {}
    for _, filing in filings(entries):
        details |= dict.fromkeys(filing.cleared)
        details |= {key: value for key in DETAILS if (value := getattr(filing, key)) is not None}
    return ev.MatchFiled(**details)


def players_of(match: ev.Match) -> tuple[str, str]:
    """The players' names as they are shown: their real names, if those are on file."""
    return player_names(filed(match.entries).players or match.opened.players)


def accounts_of(match: ev.Match) -> tuple[str, str]:
    """The names in its source, or in the sheet's last correction of them."""
    return filed(match.entries).accounts or match.opened.players


def result_in_words(reported: ev.Reported, names: Sequence[str]) -> str:
    if reported.unplayed == "bye":
        return f"a bye for {names[0]}"
    if reported.unplayed and reported.winner is not None:
        return f"a no-show by {names[1 - reported.winner]}"
    if reported.unplayed:
        return "a no-show by both players" if reported.double_loss else "a no-show"
    if reported.double_loss:
        return "a double loss"
    if reported.wins:
        return f"{names[0]} {reported.wins[0]}, {names[1]} {reported.wins[1]}"
    return "a draw" if reported.winner is None else f"a win for {names[reported.winner]}"


def decides(reported: ev.Reported) -> bool:
    """Whether a reported result settles the match. A bare "no show" does not say who lost."""
    return not reported.unplayed or reported.winner is not None or reported.double_loss


def is_bye(reported: ev.Reported | None) -> bool:
    return reported is not None and reported.unplayed == "bye"


def wins(games: Sequence[Game]) -> tuple[int, int]:
    return sum(game.winner == 0 for game in games), sum(game.winner == 1 for game in games)


def leader(games: Sequence[Game]) -> int | None:
    first, second = wins(games)
    return None if first == second else int(second > first)


def put_out(given: Sequence[PenaltyRecord]) -> dict[int, PenaltyRecord]:
    """By seat, the penalty that cost a player the match."""
    return {each.player: each for each in given if each.penalty in ENDS_A_MATCH}


def outcome(
    games: Sequence[Game], given: Sequence[PenaltyRecord], reported: ev.Reported | None = None
) -> tuple[bool, int | None]:
    """Whether the record shows how the match ended, and who won it.

    A match loss or a disqualification overrides the games, and so does a result that a judge set. The sheet's gives the
    winner only where no game is on record. Otherwise it tells a match of one duel from one that lacks games.
    """
    if out := put_out(given):
        return True, 1 - next(iter(out)) if len(out) == 1 and not is_bye(reported) else None
    if reported and (reported.by_judge or not games):
        return decides(reported), reported.winner
    played, ahead = wins(games), leader(games)
    if max(played) >= 2 and ahead is not None:
        return True, ahead
    over = bool(games and games[-1].ended)
    if over and len(games) < 3:
        if reported:
            over = not reported.double_loss and reported.winner == ahead and reported.wins in (None, played)
        else:
            over = played != (1, 1)
    return over, ahead if over else None


def result_of(games: Sequence[Game], given: Sequence[PenaltyRecord], reported: ev.Reported | None) -> Result:
    """The result that counts: the record's, or the reported one where the record does not show how the match ended."""
    (finished, winner), out = outcome(games, given, reported), put_out(given)
    if is_bye(reported):
        return Result(("loss" if out else "bye", ""), (0, 0), "penalty" if out else "bye")
    if out or not reported or (games and not reported.by_judge and (finished or not decides(reported))):
        return Result(_by_seat(finished, winner, len(out) == 2), wins(games), "penalty" if out else "games")
    said = _by_seat(decides(reported), reported.winner, reported.double_loss)
    won = (0, 0) if reported.unplayed else reported.wins
    return Result(said, won, "judge" if reported.by_judge else reported.unplayed or "reported")


def _by_seat(finished: bool, winner: int | None, double_loss: bool) -> tuple[str, str]:
    if winner is not None:
        return ("loss", "win") if winner else ("win", "loss")
    both = "loss" if double_loss else "draw" if finished else "unfinished"
    return both, both


def penalties_in_words(out: dict[int, PenaltyRecord], names: Sequence[str]) -> str:
    return " and ".join(
        f"{names[seat]} was given a {words(each.penalty)} at event {each.event}" for seat, each in out.items()
    )
