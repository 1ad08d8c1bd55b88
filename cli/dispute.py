"""The `dispute` commands, and the `penalties` list."""

from collections.abc import Sequence
from typing import Any, get_args

import click

from cli import judge_acts, options
from cli.judge_acts import acknowledge, acting
from cli.precedents import say_precedents, say_question
from cli.terminal import complain, say, say_json, say_notes, say_table, say_wrapped, shell_word
from cli.verdicts import say_finding, say_grounds, say_rule, say_text, say_unread, verdict_line
from ledger.events.words import Remedy
from projections.desk.officiating import disputes
from projections.desk.queries.docket import list_disputes, list_penalties
from projections.desk.queries.evidence import open_case
from projections.desk.search import R, SearchResults
from projections.model import wording
from projections.model.moments import clock

_NUMBER = click.argument("number", type=int, required=False)
_TOURNAMENT = click.option("--tournament", help="Only this tournament's matches.")


@click.group()
def dispute() -> None:
    """Open, show, list, decide, appeal or withdraw a dispute.

    A floor judge decides first. Each player can then appeal once, to the head judge, whose word is final.
    NUMBER counts a match's disputes from 1, and can be left out if only one is in question.

    \b
    Example:
      matchledger dispute open ciel 23 "Ryouma did not destroy it" --player Aoi
    """


@dispute.command("open")
@click.argument("match")
@click.argument("event", type=judge_acts.event)
@click.argument("claim", nargs=-1, required=True)
@click.option("--player", required=True, help="Who disputes it: a name, or seat 0 or 1.")
@options.as_json
def open_(match: str, event: int, claim: Sequence[str], player: str, as_json: bool) -> None:
    """A player says that the call at an event was wrong.

    \b
    Example:
      matchledger dispute open ciel 23 "Ryouma did not destroy it" --player Aoi
    """
    saved = disputes.open_dispute(*acting(match), event, " ".join(claim), player=player)
    acknowledge(saved, as_json=as_json)
    show_it = f"dispute show {shell_word(saved.match)} {saved.dispute}"
    say(f"Next: {options.command_line(show_it)}", err=True)


@dispute.command()
@click.argument("match")
@_NUMBER
@options.as_of
@options.cards
@options.as_json
def show(match: str, number: int | None, as_of: str | None, as_json: bool) -> None:
    """A dispute, beside the derived verdict and its evidence.

    \b
    Example:
      matchledger dispute show ciel 1
    """
    case = open_case(*options.asking(match), number, moment=as_of)
    if as_json:
        say_json(case)
        return
    say(f"Dispute {case.dispute.number} of {case.match} {case.dispute.standing_for(case.players)}", bold=True)
    say_wrapped(f"{case.players[case.dispute.player]} claims: {case.dispute.claim}", "  ")
    say()
    say("What is disputed", bold=True)
    for told in case.calls:
        say_wrapped(told.text + " [rewound]" * bool(told.rewound_by), f"  event {told.event:<4} ")
    if len(case.calls) > 1:
        say(f"  The call to uphold or overturn is the last of these, at event {case.calls[-1].event}.")
    if case.cards:
        say()
        say("What the cards say", bold=True)
    for card in case.cards:
        say(f"  {card.name}")
        say_text(card, "    ")
    say()
    say("What the rules say", bold=True)
    for fate in case.destructions:
        say_wrapped(verdict_line(fate), f"  event {fate.event:<4} ")
        say_grounds(fate, "    ", case.players)
        say_rule(fate.rule, "    ")
    for finding in case.findings:
        say_finding(finding, brief=bool(case.destructions))
    say_unread(case.unread)
    if case.is_a_floor_call and not case.findings:
        say("  The floor call above has the verdict, for the board as the judge entered it.")
    elif not case.findings:
        say(
            "  The audit finds no mistake there."
            if case.destructions
            else "  No card was destroyed there, and the audit finds no mistake."
        )
    if cites := case.dispute.decision and case.dispute.decision.cites:
        say()
        say("What the decision cites", bold=True)
        say_question(cites.question, cites.answer, "  ")
    say()
    say("History", bold=True)
    for each in case.history:
        say_wrapped(each.text, f"  {clock(each.at)}  ")
    say_precedents(case.precedents)
    if any(finding.severity == "error" and finding.stands for finding in case.findings):
        say(f"What it changed: {options.command_line(f'impact {shell_word(match)} {case.dispute.event}')}", err=True)


@dispute.command()
@click.argument("match")
@_NUMBER
@click.option("--uphold", is_flag=True, help="The disputed call was right.")
@click.option("--overturn", is_flag=True, help="The disputed call was wrong.")
@click.option("--call", metavar="CALL", help='The right call, such as "it destroyed by effect" or "it survived".')
@click.option("--remedy", type=click.Choice(get_args(Remedy), case_sensitive=False), default="none", show_default=True)
@click.option("--against", metavar="PLAYER", help="Who gets the penalty, if the remedy is one.")
@click.option(
    "--extra-minutes", type=click.IntRange(0, disputes.MOST_EXTRA_MINUTES), default=0, help="A time extension."
)
@judge_acts.cite
@judge_acts.signed
@options.as_json
def decide(
    match: str, number: int | None, uphold: bool, judge: str, head_judge: bool, as_json: bool, **decision: Any
) -> None:
    """Uphold or overturn the disputed call.

    That is the last call or ruling on the matter before the dispute was opened. On appeal too, --uphold and
    --overturn speak of it, not of the floor judge's decision.

    \b
    Example:
      matchledger dispute decide ciel 1 --overturn --remedy repair --judge Mori --head-judge
    """
    if uphold == decision["overturn"]:
        raise click.UsageError("Give one of --uphold and --overturn.")
    saved = disputes.decide_dispute(*acting(match, judge, head_judge), number, **decision)
    acknowledge(saved, as_json=as_json)
    if fate := saved.unsettled:
        ruling = f'ruling {shell_word(saved.match)} {fate.event} "it survived" --judge {shell_word(judge)}'
        complain(
            f"the decision does not say what did happen, so {fate.card} is still {wording.fate(fate)}. "
            f"Give the right call, such as: {options.command_line(ruling + ' --head-judge' * head_judge)}",
            "note",
        )
    if decision["remedy"] == "repair":
        say("A decision moves no card. Make the repair with 'matchledger correct' or 'matchledger rewind'.", err=True)


@dispute.command()
@click.argument("match")
@_NUMBER
@click.option("--player", help="Who appeals. The default is the player whom the decision went against.")
@judge_acts.reason
@options.as_json
def appeal(match: str, number: int | None, player: str | None, reason: str, as_json: bool) -> None:
    """Appeal a floor judge's decision to the head judge.

    \b
    Example:
      matchledger dispute appeal ciel 1 --reason "see the example in 1204.3b"
    """
    acknowledge(disputes.appeal_dispute(*acting(match), number, player=player, reason=reason), as_json=as_json)


@dispute.command()
@click.argument("match")
@_NUMBER
@click.option("--player", help="Whose appeal it is, if both players have appealed.")
@judge_acts.reason
@options.as_json
def withdraw(match: str, number: int | None, player: str | None, reason: str, as_json: bool) -> None:
    """Withdraw a dispute, or its appeal.

    \b
    Example:
      matchledger dispute withdraw ciel 1
    """
    acknowledge(disputes.withdraw_dispute(*acting(match), number, player=player, reason=reason), as_json=as_json)


def _say_rows(found: SearchResults[R], columns: dict[str, str], none: str, *, as_json: bool) -> None:
    say_notes(found.notes)
    if as_json:
        say_json(*found.rows)
    elif found.rows:
        say_table(list(columns.values()), [[getattr(row, key) for key in columns] for row in found.rows])
    else:
        say(none)


@dispute.command("list")
@click.argument("match", required=False)
@_TOURNAMENT
@click.option("--all", "everything", is_flag=True, help="Also those that are decided or withdrawn.")
@options.as_json
def list_(match: str | None, tournament: str | None, everything: bool, as_json: bool) -> None:
    """The disputes that wait for a judge.

    \b
    Example:
      matchledger dispute list --tournament "Winter Cup"
    """
    desk = options.desk()
    subject = options.subject(desk, match) if match else None
    rows = list_disputes(desk, options.OWNER, subject, tournament=tournament, everything=everything)
    columns = {"match": "Match", "number": "No.", "tournament": "Tournament", "round": "Round", "name": "Player"}
    columns |= {"event": "Event", "status": "Status", **({"winner": "Won by"} if everything else {}), "claim": "Claim"}
    none = "There is no dispute." if everything else "No dispute waits for a judge. --all lists the others."
    _say_rows(rows, columns, none, as_json=as_json)


@click.command()
@click.argument("player", required=False)
@_TOURNAMENT
@options.as_json
def penalties(player: str | None, tournament: str | None, as_json: bool) -> None:
    """The penalties in force: each player's, or one player's.

    \b
    Example:
      matchledger penalties --tournament "Winter Cup"
    """
    rows = list_penalties(options.desk(), options.OWNER, player or "", tournament=tournament)
    columns = {"name": "Player", "penalty": "Penalty", "match": "Match", "tournament": "Tournament", "round": "Round"}
    columns |= {"event": "Event", "judge": "Judge", "reason": "Reason"}
    _say_rows(rows, columns, "There is no penalty.", as_json=as_json)
