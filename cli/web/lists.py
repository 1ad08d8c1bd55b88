"""Matches, the review list and searches."""

from collections.abc import Callable
from typing import Any

from cli.web.gate import JUDGES
from cli.web.routes import page
from cli.web.visit import Reply, Visit
from projections.desk.queries import lists
from projections.desk.queries.docket import list_penalties
from projections.index.records import CAUSES, Filters


def wanted(visit: Visit, *more: str) -> Filters:
    given: dict[str, Any] = {
        name: visit.text(name).strip() or None for name in ("tournament", "round", "player", *more)
    }
    return Filters(**given)


def _list(visit: Visit, template: str, find: Callable[..., object], filters: Filters, **more: object) -> Reply:
    found = find(visit.desk, visit.actor, filters, visit.number("page") or 1)
    tournaments = lists.list_tournaments(visit.desk, visit.actor)
    return visit.render(template, page=found, tournaments=tournaments, narrowed=filters != Filters(), **more)


@page("/matches", JUDGES)
def matches(visit: Visit) -> Reply:
    return _list(visit, "matches.html", lists.page_of_matches, wanted(visit))


@page("/review", JUDGES)
def review(visit: Visit) -> Reply:
    unreadable = lists.unreadable(visit.desk, visit.actor)
    return _list(visit, "review.html", lists.page_to_review, wanted(visit), unreadable=unreadable)


@page("/search", JUDGES)
def search(visit: Visit) -> Reply:
    if "chat" in visit.request.query_params:
        return _list(visit, "chat_search.html", lists.page_of_chat, wanted(visit, "chat"))
    if played := visit.text("cause") == "played":
        return _list(visit, "search.html", lists.page_of_cards_played, wanted(visit, "card"), played=played)
    filters = wanted(visit, "card", "source", *["cause"] * (visit.text("cause") in CAUSES))
    return _list(visit, "search.html", lists.page_of_destructions, filters, played=played)


@page("/penalties", JUDGES)
def penalties(visit: Visit) -> Reply:
    found = list_penalties(visit.desk, visit.actor, visit.text("player"))
    return visit.render("penalties.html", rows=found.rows, notes=found.notes)
