"""A match as a history to read."""

import re
from collections.abc import Iterator, Sequence

from ledger.names import player_names
from projections.exports.publication import Publication
from projections.hearing import coverage
from projections.model.disputes import penalties
from projections.model.filing import filed, outcome, penalties_in_words, put_out, result_in_words, result_of, wins
from projections.model.turn_times import timing
from projections.reports.phrases import between, filed_under, game_line, under_rules
from projections.reports.story.narration import time_column

# Controls, and the marks that reverse text. Only a line break and a tab may stand in a cell.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def text_of(publication: Publication) -> str:
    return "".join(CONTROLS.sub("\ufffd", re.sub("[\t\r\n]", " ", line)) + "\n" for line in _lines(publication))


def _match_result(publication: Publication, names: Sequence[str]) -> str:
    entries, games = publication.match.entries, publication.audit.games
    given, reported = penalties(entries), filed(entries).reported
    (finished, winner), out = outcome(games, given, reported), put_out(given)
    counts = result_of(games, given, reported)
    if publication.audit.uncounted:
        return "It does not count"
    if reported and counts.basis == "judge":
        return f"Set by a judge as {result_in_words(reported, names)}"
    if reported and counts.from_sheet:
        unshown = ", which the games on record do not show" if games else ""
        return f"Reported as {result_in_words(reported, names)}{unshown}"
    if not games and not out:
        return "No result"
    if not counts.words[1]:
        return f"A bye that does not count: {penalties_in_words(out, names)}"
    nobody = "a double loss" if out else "a draw" if finished else "unfinished"
    score = "-".join(map(str, sorted(wins(games), reverse=True)))
    how = f": {penalties_in_words(out, names)}" if out else f", games {score}"
    return f"Match {'is ' + nobody if winner is None else 'won by ' + names[winner]}{how}"


def _lines(publication: Publication) -> Iterator[str]:
    result = publication.audit
    names = player_names(result.players)
    yield f"{result.match}: {between(result)}"
    yield ", ".join(filter(None, (*filed_under(result), result.date, under_rules(result))))
    if publication.label:
        yield f"This is a publication ({publication.label}). It leaves things out, and verifies only if signed."
    yield _match_result(publication, names)
    for number, game in enumerate(result.games, 1):
        yield game_line(number, game, names)
    if timed := timing(publication.match):
        yield from timed.in_words(names)
    yield ""
    fates = {fate.event: fate for fate in result.destructions}
    listed = [told for told in publication.story if told.is_listed or told.event in fates]
    for told, time in zip(listed, time_column(listed), strict=True):
        if told.wait:
            yield f"{'':>{7 + len(time)}}- {told.wait.text}"
        yield f"{told.event:>5}  {time}{'  ' * (not told.is_heading)}{told.in_full(fates.get(told.event))}"
    yield ""
    for finding in result.findings:
        since = "" if finding.stands else f", put right at event {finding.put_right}"
        yield f"{finding.severity.title()} at event {finding.event} ({finding.kind}{since}): {finding.message}"
    for dispute in result.disputes:
        yield f"Dispute {dispute.number} on event {dispute.event} is {dispute.status}: {dispute.claim}"
    yield coverage.in_words(result.coverage)
    yield f"{'Audited' if result.games else 'Made'} by matchledger {result.version}."
    yield ""
