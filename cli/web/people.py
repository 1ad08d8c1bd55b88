"""Inviting people, and ending their links."""

from typing import get_args

from cli.web.gate import HEAD_JUDGE, JUDGES
from cli.web.markup import url
from cli.web.routes import form, page
from cli.web.visit import Reply, Visit
from projections.desk.people.invitations import HOST, USUAL_HOURS, Invitation, InvitedRole
from projections.desk.search import matches_opened_by


@page("/people", JUDGES)
def people(visit: Visit) -> Reply:
    return visit.render("people.html", people=visit.site.people.everybody(visit.actor), host=HOST)


def _show(visit: Visit, made: Invitation) -> Reply:
    person = made.person
    matches = matches_opened_by(visit.desk, person.actor) if person.role == "player" else None
    return visit.render("invited.html", invited=person, link=visit.site.address + url("join", made.token), own=matches)


@form("/people", JUDGES)
def invite(visit: Visit) -> Reply:
    made: list[Invitation] = []

    def work() -> str:
        role, hours = visit.choice("role", get_args(InvitedRole)), visit.number("hours") or USUAL_HOURS
        made.append(visit.site.people.invite(visit.actor, visit.text("name"), role, hours))
        return made[0].person.id

    def show(person: str) -> Reply:
        """A form that was sent again gets another link for the same person, as no token is kept."""
        return _show(visit, made[0] if made else visit.site.people.another_link(visit.actor, person))

    return visit.submit(work, people, "name", then=show)


@form("/people/{person:str}/link", JUDGES)
def another_link(visit: Visit) -> Reply:
    return _show(visit, visit.site.people.another_link(visit.actor, visit.path("person")))


@form("/people/{person:str}/revoke", JUDGES)
def revoke(visit: Visit) -> Reply:
    visit.site.people.revoke(visit.actor, visit.path("person"))
    return visit.redirect("/people")


@form("/people/{person:str}/end-links-made", HEAD_JUDGE)
def end_links_made(visit: Visit) -> Reply:
    visit.site.people.end_links_made_by(visit.actor, visit.path("person"))
    return visit.redirect("/people")


@form("/links/{link:str}/end", JUDGES)
def end_link(visit: Visit) -> Reply:
    visit.site.people.end_link(visit.actor, visit.path("link"))
    return visit.redirect("/people")
