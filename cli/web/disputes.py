"""The pages of a dispute, from its opening to the decision on an appeal."""

from typing import get_args

from cli.web.acts import acting, chosen_call, draw, event_of
from cli.web.gate import JUDGES, SIGNED_IN
from cli.web.markup import url
from cli.web.routes import page, submission
from cli.web.visit import Reply, Visit
from ledger.errors import NotFound
from ledger.events.words import Remedy
from projections.desk.officiating import disputes, notes, penalties
from projections.desk.officiating.moments import moment_of
from projections.desk.queries.match_overview import follow_dispute

_ONE = "/matches/{match:str}/disputes/{number:int}"


def _number(visit: Visit) -> int:
    return int(visit.path("number"))


def _its_case_file(saved: disputes.StepSaved) -> str:
    return url("matches", saved.match, "disputes", saved.dispute, saved=saved.first)


@page("/matches/{match:str}/dispute", SIGNED_IN)
def dispute_form(visit: Visit) -> Reply:
    return draw(visit, "dispute.html", event_of(visit))


@submission("/matches/{match:str}/dispute", SIGNED_IN, again=dispute_form, field="claim")
def open_dispute(visit: Visit) -> str:
    player = visit.text("player") or None
    return _its_case_file(disputes.open_dispute(*acting(visit), event_of(visit), visit.text("claim"), player=player))


@page("/matches/{match:str}/disputes", SIGNED_IN)
def dispute_on(visit: Visit) -> Reply:
    """Finds a dispute by the event that it is about, which is how the review list links to it."""
    number = disputes.dispute_on(*acting(visit), event_of(visit))
    if number is None:
        raise NotFound("there is no dispute on that event")
    return visit.redirect(url("matches", visit.path("match"), "disputes", number))


@page(_ONE, SIGNED_IN)
def case_file(visit: Visit) -> Reply:
    case = follow_dispute(*acting(visit), _number(visit))
    moment = moment_of(*acting(visit), case.dispute.event) if visit.is_judge else None
    return visit.render("case.html", case=case, moment=moment, saved=visit.number("saved"))


@submission(f"{_ONE}/decide", JUDGES, again=case_file)
def decide(visit: Visit) -> str:
    overturn = visit.choice("decision", ("uphold", "overturn")) == "overturn"
    remedy = visit.choice("remedy", get_args(Remedy), "none")
    saved = disputes.decide_dispute(
        *acting(visit),
        _number(visit),
        overturn=overturn,
        reason=visit.text("reason"),
        remedy=remedy,
        against=visit.text("against") or None if remedy in penalties.PENALTIES else None,
        extra_minutes=visit.number("minutes") or 0,
        call=chosen_call(visit) if overturn else None,
        cite=visit.text("cite"),
    )
    return _its_case_file(saved)


@submission(f"{_ONE}/appeal", SIGNED_IN, again=case_file)
def appeal(visit: Visit) -> str:
    player, grounds = visit.text("player") or None, visit.text("grounds")
    return _its_case_file(disputes.appeal_dispute(*acting(visit), _number(visit), player=player, reason=grounds))


@submission(f"{_ONE}/withdraw", SIGNED_IN, again=case_file)
def withdraw(visit: Visit) -> str:
    player = visit.text("claimant") or None
    return _its_case_file(disputes.withdraw_dispute(*acting(visit), _number(visit), player=player))


@submission(f"{_ONE}/account", SIGNED_IN, again=case_file, field="text")
def give_account(visit: Visit) -> str:
    saved = notes.add_note(
        *acting(visit), visit.text("text"), player=visit.text("whose") or None, event=event_of(visit)
    )
    return url("matches", saved.match, "disputes", _number(visit), saved=saved.first)
