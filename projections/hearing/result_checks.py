"""Findings about a match's result: where the sheet, the games, a penalty or a decision disagree."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ledger import events as ev
from ledger.names import words
from projections.model.disputes import Dispute, PenaltyRecord, taken_back
from projections.model.filing import (
    LOSSES,
    decides,
    filed,
    filings,
    is_bye,
    leader,
    outcome,
    penalties_in_words,
    put_out,
    result_in_words,
    wins,
)
from projections.model.line_of_play import events_of
from projections.model.record_rules import PENALTY, RESULT, RULING, TABLE
from projections.model.related_events import matter
from projections.model.verdicts import Finding, Game, Severity


def check_result(
    entries: Sequence[ev.Entry], games: Sequence[Game], names: Sequence[str], given: Sequence[PenaltyRecord]
) -> Iterator[Finding]:
    """Compares the reported result with the games.

    It is an error only if no missing game or penalty could explain it.
    """
    reported, played = filed(entries).reported, wins(games)
    record = f"the record has {names[0]} {played[0]}, {names[1]} {played[1]}"
    if not reported or is_bye(reported) or (reported.by_judge == "settled" and not put_out(given)):
        return
    if out := put_out(given):
        stated = (reported.winner, reported.double_loss)
        differs = decides(reported) and stated != (outcome(games, given)[1], len(out) == 2)
        # A penalty that came when the match was already won may be meant for the next one.
        contradicts = reported.winner is None or played[reported.winner] < 2
        if reported.unplayed and games and not differs:
            # The penalty may have been for an absence that the replay disproves.
            differs, contradicts, record = True, False, f"{record}, and {penalties_in_words(out, names)}"
        else:
            record = penalties_in_words(out, names)
    elif not games and not decides(reported):
        differs, contradicts, record = True, False, "it does not say who was absent. In the sheet, write 'NAME no show'"
    else:
        if reported.unplayed and games:
            differs, contradicts = True, max(played) >= 2 and decides(reported) and leader(games) != reported.winner
        elif reported.double_loss:
            differs, contradicts = max(played) >= 2, False
        elif reported.wins:
            contradicts = played[0] > reported.wins[0] or played[1] > reported.wins[1]
            differs = contradicts or (max(played) >= 2 and played != reported.wins)
        else:
            differs = any(played) and leader(games) != reported.winner
            contradicts = differs and max(played) >= 2
        lost = {each.player: each for each in given if each.penalty in LOSSES}
        contradicts = contradicts and not lost and sum(played) <= 3
        record += f", and {penalties_in_words(lost, names)}" if lost else ""
    if differs:
        event = [number for number, filing in filings(entries) if filing.reported][-1]
        severity: Severity = "error" if contradicts else "note"
        whose = "A judge set the result as" if reported.by_judge else "The reported result is"
        message = f"{whose} {result_in_words(reported, names)}, but {record}."
        yield Finding(event=event, severity=severity, kind="reported-result", message=message, rule=RESULT)


def check_overturned(entries: Sequence[ev.Entry], cases: Sequence[Dispute], names: Sequence[str]) -> Iterator[Finding]:
    """Finds a result that a decision overturned, and for which no other has been set."""
    reported = filed(entries).reported
    for case in cases if reported else ():
        said, decision = entries[matter(entries, case.event) - 1].event, case.decision
        if (
            reported
            and isinstance(said, ev.MatchFiled)
            and said.reported == reported
            and decision
            and decision.overturned
        ):
            message = f"The result {result_in_words(reported, names)} was overturned, and no other is set yet."
            yield Finding(
                event=case.decided or 1, severity="error", kind="reported-result", message=message, rule=RESULT
            )


def check_table(entries: Sequence[ev.Entry]) -> Iterator[Finding]:
    if filed(entries).uncounted == "waiting":
        event = [number for number, filing in filings(entries) if filing.uncounted][-1]
        message = (
            "It does not count yet, since nothing shows at which free table it was played. File it, or withdraw it."
        )
        yield Finding(event=event, severity="note", kind="no-table", message=message, rule=TABLE)


def check_floor_calls(entries: Sequence[ev.Entry], cases: Sequence[Dispute]) -> Iterator[Finding]:
    """Finds what a judge saw the table do wrong, where the match does not have that play to audit."""
    for number, ruling in events_of(entries, ev.RulingMade).items():
        for error in ruling.floor.errors if ruling.floor and not ruling.floor.events else ():
            finding = Finding(event=number, severity="error", kind="misplay", message=error, rule=RULING)
            finding.put_right = taken_back(entries, cases).get(number)
            finding.stands = not finding.put_right
            yield finding


def check_penalties(
    entries: Sequence[ev.Entry], games: Sequence[Game], names: Sequence[str], given: Sequence[PenaltyRecord]
) -> Iterator[Finding]:
    """Finds a penalty that the result on record does not show. A judge's note on it says that it was looked into."""
    details = filed(entries)
    finished, winner = outcome(games, given, details.reported)
    notes = events_of(entries, ev.NoteAdded).values()
    seen = {matter(entries, note.event) for note in notes if note.event and note.player is None}
    shown = Counter(1 - game.winner for game in games if game.ended == "penalty" and game.winner is not None)
    for each in (each for each in given if each.penalty in LOSSES):
        shown[each.player] -= 1
        if details.part_of and games and not details.keys:
            doubt = f"this duel has since become a game of {details.part_of}, whose result does not show it"
        elif finished and winner != 1 - each.player and not put_out(given):
            said = details.reported
            stands = said if said and (said.by_judge or not games) else ev.Reported(winner, wins(games))
            doubt = f"the record still has {result_in_words(stands, names)}"
        else:
            continue
        if each.event not in seen and shown[each.player] < 0:
            message = f"{names[each.player]} was given a {words(each.penalty)}, but {doubt}. Check the result."
            yield Finding(event=each.event, severity="note", kind="penalty-result", message=message, rule=PENALTY)
