"""The home page, and the signed-in person's own page."""

from cli.web.gate import HEAD_JUDGE, SIGNED_IN
from cli.web.routes import page, submission
from cli.web.visit import Reply, Visit
from projections.desk.imports.library import has_cards
from projections.desk.people.invitations import HOST, UNNAMED
from projections.desk.queries.docket import list_disputes
from projections.desk.queries.lists import page_of_matches, page_to_review
from projections.desk.search import list_matches
from projections.index.records import Filters


@page("/", SIGNED_IN)
def home(visit: Visit) -> Reply:
    desk, actor, person = visit.desk, visit.actor, visit.signed_in
    if not visit.is_judge:
        disputes = list_disputes(desk, actor, everything=True).rows
        return visit.render("player.html", matches=list_matches(desk, actor, Filters()).rows, disputes=disputes)
    return visit.render(
        "home.html",
        unnamed=(person.id, person.name) == (HOST, UNNAMED),
        has_cards=has_cards(desk, actor),
        has_matches=bool(page_of_matches(desk, actor, Filters()).rows),
        review=page_to_review(desk, actor, Filters()),
    )


@page("/me", SIGNED_IN)
def me(visit: Visit) -> Reply:
    return visit.render("me.html", is_host=visit.signed_in.id == HOST)


@submission("/me", HEAD_JUDGE, again=me, field="name")
def rename(visit: Visit) -> str:
    visit.site.people.rename(visit.signed_in, visit.text("name"))
    return "/"
