"""Turns an error that only follows from another into a note, and adds a note for each unsettled open point."""

from collections.abc import Iterable, Sequence

from projections.model.verdicts import Destruction, Finding


def follow_up(findings: list[Finding], fates: Iterable[Destruction], all_findings: Sequence[Finding]) -> None:
    """Amends `findings`, which may be only the latest, and adds a note for each of these fates that is open."""
    following = [finding for finding in findings if finding.follows]
    standing = {finding.event for finding in all_findings if finding.stands} if following else set()
    for finding in following:
        # One mistake is one error: what only follows from it is a note, for as long as the mistake stands.
        if finding.follows in standing:
            finding.severity = "note"
            finding.message += f" This follows from the call at event {finding.follows}."
    for fate in fates:
        if fate.open_point and not fate.open_point.settled and not fate.ruling:
            message = f"{fate.card}: this is an open point. {fate.open_point.question}"
            note = Finding(event=fate.event, severity="note", kind="open-point", message=message, rule=fate.rule)
            note.card, note.evidence = fate.card, fate.evidence
            findings.append(note)
