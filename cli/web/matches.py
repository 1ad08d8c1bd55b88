"""One match: what it comes to, its replay, and where it is filed."""

from cli.web.acting import acting, event_if_any
from cli.web.gate import JUDGES, SIGNED_IN
from cli.web.rendering import render, url
from cli.web.routes import page, submission
from cli.web.visit import Answer, Visit
from ledger.errors import LedgerError
from projections.desk import filing
from projections.desk.following import overview, replay_page
from projections.desk.lookup import look_at
from projections.desk.moments import moment_of
from projections.desk.weighing import weigh_call


@page("/matches/{match:str}", SIGNED_IN)
def match(visit: Visit) -> Answer:
    return visit.render("match.html", match=overview(*acting(visit)), saved=visit.number("saved"))


@page("/matches/{match:str}/replay", SIGNED_IN)
def replay(visit: Visit) -> Answer:
    sight = look_at(*acting(visit))
    own = url("matches", sight.match.id)
    actions = render("actions.html", visit=visit, own=own, seen=len(sight.match.entries))
    # The page brings its own policy, which allows its one script and style.
    policy = {"content-security-policy": "frame-ancestors 'none'"}
    return Answer(replay_page(sight, back_to=own, actions=actions), media_type="text/html", headers=policy)


@page("/matches/{match:str}/impact", JUDGES)
def impact(visit: Visit) -> Answer:
    event = event_if_any(visit)
    moment, found = moment_of(*acting(visit), event), None
    try:
        found = weigh_call(*acting(visit), event).impact
    except LedgerError as error:
        visit.errors[""] = visit.words_for(error)
    return visit.render("impact.html", moment=moment, impact=found)


@page("/matches/{match:str}/filing", JUDGES)
def filing_form(visit: Visit) -> Answer:
    return visit.render("filing.html", match=overview(*acting(visit)))


@submission("/matches/{match:str}/filing", JUDGES, again=filing_form)
def file_it(visit: Visit) -> str:
    given = {name: visit.text(name).strip() or None for name in ("tournament", "round", "table", "date")}
    old = overview(*acting(visit)).names
    names = (visit.text("first").strip() or old[0], visit.text("second").strip() or old[1])
    plan = filing.plan(
        tournament=given["tournament"],
        round=given["round"],
        table=given["table"],
        date=given["date"],
        players=None if names == old else names,
        clear=[name for name, value in given.items() if value is None],
    )
    if plan:
        filing.file_matches(visit.desk, visit.actor, [visit.path("match")], plan)
    return url("matches", visit.path("match"))
