"""The pages of one match: its overview, its replay and the impact of a wrong call."""

from cli.web.acts import acting, event_if_any
from cli.web.gate import JUDGES, SIGNED_IN
from cli.web.markup import render, url
from cli.web.routes import page
from cli.web.visit import Reply, Visit
from ledger.errors import LedgerError
from projections.desk.lookup import look_at
from projections.desk.officiating.moments import moment_of
from projections.desk.queries.evidence import weigh_call
from projections.desk.queries.match_overview import overview, replay_page


@page("/matches/{match:str}", SIGNED_IN)
def match(visit: Visit) -> Reply:
    return visit.render("match.html", match=overview(*acting(visit)), saved=visit.number("saved"))


@page("/matches/{match:str}/replay", SIGNED_IN)
def replay(visit: Visit) -> Reply:
    sight = look_at(*acting(visit))
    own = url("matches", sight.match.id)
    actions = render(
        "actions.html", visit=visit, own=own, floor=url("floor", match=sight.match.id), seen=len(sight.match.entries)
    )
    # The page brings its own policy, which allows its one script and style.
    policy = {"content-security-policy": "frame-ancestors 'none'"}
    return Reply(replay_page(sight, back_to=own, actions=actions), media_type="text/html", headers=policy)


@page("/matches/{match:str}/impact", JUDGES)
def impact(visit: Visit) -> Reply:
    event = event_if_any(visit)
    moment, found = moment_of(*acting(visit), event), None
    try:
        found = weigh_call(*acting(visit), event).impact
    except LedgerError as error:
        visit.errors[""] = visit.words_for(error)
    return visit.render("impact.html", moment=moment, impact=found)
