"""What the commands of judges share: who is acting, and how an act is acknowledged."""

import click

from cli.terminal import say, say_json
from ledger.events import Match
from ledger.events.words import Role

judge = click.option(
    "--judge", envvar="MATCHLEDGER_JUDGE", required=True, metavar="NAME", help="Your name. Also $MATCHLEDGER_JUDGE."
)
head_judge = click.option("--head-judge", is_flag=True, help="You act as the head judge, not as a floor judge.")
reason = click.option("--reason", default="", help="Why, in your own words.")


def event(text: str) -> int:
    """An argument's type. It also takes the `#e18` of a page's link."""
    digits = text.lower().lstrip("#e")
    if not (digits.isdecimal() and len(digits) < 10):
        raise ValueError(f"'{text}' is not an event number. 'matchledger log MATCH' shows them")
    return int(digits)


def role(is_head: bool) -> Role:
    return "head-judge" if is_head else "floor-judge"


def acknowledge(match: Match, first: int | None = None, *, as_json: bool = False, fresh_only: bool = False) -> None:
    """Shows the last append, which is durable by now, and what it changed in the audit."""
    from cli.looking import say_story
    from cli.verdicts import say_finding
    from projections.hearing import audit
    from projections.story import history

    entries = match.entries
    first = first or next(n for n, entry in enumerate(entries, 1) if entry.recorded_at == entries[-1].recorded_at)
    told, result = history(match)[first - 1 :], audit(match)
    before = audit(Match(match.id, entries[: first - 1])).findings if first > 1 and not fresh_only else []
    was = {(finding.event, finding.kind): finding.severity for finding in before}
    changed = [
        finding
        for finding in result.findings
        if max(finding.event, finding.put_right or 0, *finding.evidence) >= first
        or was.get((finding.event, finding.kind), finding.severity) != finding.severity
    ]
    fates = [fate for fate in result.destructions if first <= max(fate.event, fate.ruling or 0)]
    if as_json:
        saved = {"match": match.id, "first": first, "last": len(entries), "head": match.head}
        say_json({**saved, "events": told, "destructions": fates, "findings": changed})
        return
    say_story([each for each in told if not each.minor], fates)
    for finding in changed:
        say_finding(finding, "       ")
    events = f"event {first}" if first == len(entries) else f"events {first} to {len(entries)}"
    say(f"Saved as {events} of {match.id}.", tone="good")
