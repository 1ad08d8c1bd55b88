"""The `audit` command."""

import sys
from collections import Counter
from collections.abc import Sequence

import click

from cli import options
from cli.flags import command_words, with_flags
from cli.terminal import complain, json_line, say, say_wrapped, shell_word
from cli.verdicts import BASES, say_finding, say_unread, verdict_line
from ledger.errors import NotFound
from ledger.names import player_names
from ledger.version import VERSION
from projections.desk.queries.audits import Heard, Terms, audit_matches
from projections.desk.queries.totals import Totals
from projections.formats.registry import FORMATS
from projections.hearing import coverage
from projections.hearing.audit import Audit
from projections.model import wording
from projections.reports.phrases import between, filed_under, game_line, under_rules
from projections.reports.review import CALLS, PLURALS, Item, nothing_to_review

# More would bury the errors. `search` lists them all.
MOST_REVIEW_ITEMS = 25


@click.command()
@click.argument("matches", nargs=-1, metavar="[MATCH_OR_FOLDER]...")
@click.option("--tournament", help="Only this tournament's matches.")
@click.option("--round", "round_", help="Only this round's matches.")
@click.option(
    "--rules", metavar="RULE_SET", help="Audit under another rule set, and show what changes. Nothing is stored."
)
@click.option(
    "--option", "rule_options", multiple=True, metavar="NAME=VALUE", help="Likewise, with one option changed."
)
@click.option("--brief", is_flag=True, help="Only the totals and the review list.")
@options.as_of
@options.cards
@options.jobs
@options.as_json
def audit(
    matches: Sequence[str],
    tournament: str | None,
    round_: str | None,
    rules: str | None,
    rule_options: Sequence[str],
    brief: bool,
    as_of: str | None,
    as_json: bool,
) -> None:
    """Every destruction and every finding. With no argument, for the whole ledger.

    It says what it checked, and what it could not. The exit status is 1 if an error still stands.

    \b
    Example:
      matchledger audit round3/ --brief
    """
    changed = tuple((name.strip(), value.strip()) for name, _, value in (each.partition("=") for each in rule_options))
    # The audits are the progress, where they are printed to the same terminal.
    desk = options.desk(quiet=sys.stdout.isatty() and not brief)
    subjects = [options.subject(desk, name) for name in matches]
    totals = Totals()
    for heard in audit_matches(desk, options.OWNER, subjects, Terms(tournament, round_, as_of, rules, changed)):
        totals.add(heard)
        if heard.outcome == "failed":
            complain(heard.problem)
        elif heard.outcome == "heard" and as_json:
            # JSON holds no colour codes, so click need not look for any to strip.
            click.echo(_json(heard), color=True)
        elif heard.outcome == "heard" and heard.audit and not brief:
            _say_audit(heard, heard.audit)
    outcomes = totals.outcomes
    if outcomes["skipped"]:
        complain(f"{wording.count(outcomes['skipped'], 'file')} of no known kind skipped", "note")
    if not outcomes["heard"] and not outcomes["failed"]:
        if matches:
            raise NotFound(f"there is no match to audit in {', '.join(matches)}")
        complain("there is no match to audit", "note")
    elif not as_json and outcomes["heard"]:
        _say_totals(totals)
        if outcomes["heard"] + outcomes["retired"] > 1 or brief:
            for source, kind in sorted(totals.covered.items()):
                names = (FORMATS[source].title,) if FORMATS[source].has_play else ("reported match", "reported matches")
                say_wrapped(f"{wording.count(len(kind), *names)}. {coverage.in_words(*kind)}", "  ")
            _say_review(totals.review, complete=totals.is_complete)
    click.get_current_context().exit(2 if outcomes["failed"] else 1 if totals.errors else 0)


def _json(heard: Heard) -> str:
    line = json_line(heard.audit)
    return line if heard.changes is None else f'{line[:-1]},"changes":{json_line(heard.changes)}}}'


def _say_audit(heard: Heard, result: Audit) -> None:
    names = player_names(result.players)
    heading = (f"{result.match}: {between(result)}", *filed_under(result), under_rules(result))
    say(", ".join(filter(None, heading)), bold=True)
    for number, game in enumerate(result.games, 1):
        say(f"  {game_line(number, game, names)}")
        for fate in (fate for fate in result.destructions if fate.game == number):
            say_wrapped(verdict_line(fate), f"    turn {fate.turn:<2} event {fate.event:<4} ")
    for finding in result.findings:
        say_finding(finding)
    say_unread(result.unread)
    for dispute in result.disputes:
        stands = dispute.standing_for(names)
        say_wrapped(f"dispute {dispute.number} on event {dispute.event} {stands}. The claim: {dispute.claim}", "  ")
    if heard.changes is not None:
        say(
            f"  Under these rules {wording.count(len(heard.changes), 'verdict changes', 'verdicts change')}.", bold=True
        )
        for change in heard.changes:
            say_wrapped(
                f"{change.card} (game {change.game}, turn {change.turn}) was {change.was}; now {change.now}", "    "
            )
    say_wrapped(coverage.in_words(result.coverage), "  ")
    say()


def _say_totals(totals: Totals) -> None:
    outcomes, coverages = totals.outcomes, totals.coverages
    bases = {basis: totals.bases[basis] for basis in BASES if totals.bases[basis]}
    split = f" ({', '.join(f'{number:,} {basis}' for basis, number in bases.items())})" if bases else ""
    counted = wording.tally(sum(bases.values()), totals.bases["unknown"], split)
    if totals.errors:
        found = wording.count(totals.errors, "error stands", "errors stand")
    elif any(each.play for each in coverages):
        found = "no error stands in what was checked"
    else:
        found = "play was checked for notes only" if any(each.screened for each in coverages) else "no play was checked"
    failed = f" {outcomes['failed']:,} more could not be audited." * bool(outcomes["failed"])
    say(
        f"{wording.count(outcomes['heard'], 'match', 'matches')}, {counted}; {found}.{failed} "
        f"Audited by matchledger {VERSION}.",
        tone="error" if totals.errors else "good" if totals.is_clean else "note",
    )


def _say_review(items: list[Item], *, complete: bool) -> None:
    say()
    say("To review" if items else nothing_to_review(complete=complete), bold=True)
    items.sort(key=lambda item: item.rank)
    # Calls are counted apart, so that however many there are, they push no finding off the list.
    places, rest = Counter[bool](), Counter[str]()
    for item in items:
        places[item.kind in CALLS] += 1
        if places[item.kind in CALLS] > MOST_REVIEW_ITEMS and item.kind != "error":
            rest[item.kind] += 1
            continue
        say_wrapped(
            f"{item.kind}, {item.match}, event {item.event}: {with_flags(item.text)}",
            "  ",
            tone="error" if item.kind == "error" else None,
        )
        say(f"      {options.command_line(' '.join(map(shell_word, command_words(item.command, item.event))))}")
    if rest:
        more = ", ".join(wording.count(number, kind, PLURALS.get(kind, "")) for kind, number in rest.items())
        say(f"  Not shown: {more}. To list them: {options.command_line('search --finding any')}")
