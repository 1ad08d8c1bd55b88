"""The `ruling`, `note` and `penalty` commands."""

from collections.abc import Sequence

import click

from cli import judge_acts, options
from cli.judge_acts import acknowledge, acting
from cli.terminal import say, say_json, say_notes
from ledger.events.words import Remedy
from projections.desk.officiating import notes, penalties
from projections.desk.officiating.rulings import make_ruling, retract_ruling, rule_for_tournament, rule_on_point
from projections.model import wording


@click.command()
@click.argument("match", required=False)
@click.argument("event", type=judge_acts.event, required=False)
@click.argument("call", nargs=-1)
@click.option("--point", metavar="POINT", help="Rule on this open point, instead of making a call.")
@click.option("--reading", help="The reading of the open point that you choose.")
@click.option("--tournament", help="Rule on the open point for every match of this tournament.")
@click.option("--retract", is_flag=True, help="Take back the ruling, or lift the penalty, that is at EVENT.")
@judge_acts.cite
@judge_acts.signed
@options.as_json
def ruling(
    match: str | None,
    event: int | None,
    call: Sequence[str],
    point: str | None,
    reading: str | None,
    tournament: str | None,
    retract: bool,
    cite: str | None,
    judge: str,
    head_judge: bool,
    reason: str,
    as_json: bool,
) -> None:
    """Record a judge's ruling on an event, or on an open point.

    A CALL in the words of a ruled line is held against the rules, and settles a verdict that the record
    leaves unknown. Other words are kept as they are. A ruling moves no card: see correct and rewind.

    \b
    Example:
      matchledger ruling ciel 22 "ciel2 destroyed by rule" --judge Sato
      matchledger ruling --tournament "Winter Cup" --point zx-lost-bonus --reading nobody \\
          --judge Mori --head-judge
    """
    if bool(point) != bool(reading) or (point and call):
        raise click.UsageError("--point goes with --reading, and without a CALL. 'matchledger rules' lists them.")
    if (
        bool(tournament) == bool(match)
        or (tournament and not point)
        or not (point or (event and bool(call) != retract))
    ):
        raise click.UsageError(
            "Give MATCH EVENT, and a CALL or --retract; or --point and --reading, with a MATCH or --tournament."
        )
    if retract and cite:
        raise click.UsageError("--cite goes with a new ruling, and not with --retract.")
    desk, actor, name = acting(match or "", judge, head_judge)
    if tournament and point and reading:
        ruled = rule_for_tournament(desk, actor, tournament, point, reading, reason=reason, cite=cite)
        say_notes(ruled.notes)
        if as_json:
            say_json({"tournament": tournament, "point": point, "reading": reading, "matches": ruled.rows})
        else:
            within = wording.count(len(ruled.rows), "match", "matches")
            say(f"Saved in {within}. Any filed under it later gets it too.", tone="good")
        return
    if retract and event:
        saved = retract_ruling(desk, actor, name, event, reason=reason)
    elif point and reading:
        saved = rule_on_point(desk, actor, name, point, reading, event=event, reason=reason, cite=cite)
    else:
        saved = make_ruling(desk, actor, name, event or 0, " ".join(call), reason=reason, cite=cite)
    acknowledge(saved, as_json=as_json)


@click.command()
@click.argument("match")
@click.argument("text", nargs=-1, required=True)
@click.option("--event", type=judge_acts.event, help="The event that it is about.")
@options.judge("Your name. Also $MATCHLEDGER_JUDGE.")
@click.option("--player", help="It is this player's own account.")
@click.option("--public", is_flag=True, help="Show it in every view. Otherwise only judges, and that player, see it.")
@options.as_json
def note(
    match: str, text: Sequence[str], event: int | None, judge: str, player: str | None, public: bool, as_json: bool
) -> None:
    """Add a judge's note, or a player's own account.

    \b
    Example:
      matchledger note ciel "Both players agree on the damage" --judge Sato
    """
    if not (judge or player):
        raise click.UsageError("Say whose it is: --judge NAME, or --player PLAYER for a player's account.")
    saved = notes.add_note(*acting(match, judge), " ".join(text), player=player, event=event, public=public)
    acknowledge(saved, as_json=as_json)


@click.command()
@click.argument("match")
@click.argument("player")
@click.argument("kind", type=click.Choice(penalties.PENALTIES, case_sensitive=False))
@judge_acts.signed
@options.as_json
def penalty(match: str, player: str, kind: Remedy, judge: str, head_judge: bool, reason: str, as_json: bool) -> None:
    """Give a player a penalty, outside any dispute.

    Only the head judge can disqualify. To lift a penalty, use 'ruling MATCH EVENT --retract'.

    \b
    Example:
      matchledger penalty ciel Aoi warning --judge Sato --reason "missed a mandatory effect"
    """
    acknowledge(penalties.give_penalty(*acting(match, judge, head_judge), player, kind, reason=reason), as_json=as_json)
