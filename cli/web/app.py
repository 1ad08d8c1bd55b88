"""Builds the app from the routes, and turns errors into pages or JSON."""

import logging
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from litestar import Litestar, Request, Response
from litestar.datastructures import State
from litestar.di import Provide
from litestar.exceptions import HTTPException, InternalServerException, TooManyRequestsException, ValidationException
from litestar.handlers import HTTPRouteHandler

from cli import web
from cli.web.api import OPENAPI
from cli.web.bodies import MOST_FIELDS
from cli.web.gate import gate
from cli.web.messages import on_page, status_of
from cli.web.routes import Failure, PageRoute
from cli.web.sign_in import ask_to_join
from cli.web.site import Site
from cli.web.visit import Reply, Visit
from ledger.errors import LedgerError
from projections.desk.acts import Stale

# Every route in this folder is served. The two modules that serve them have none.
_NAMES = [each.name for each in iter_modules(web.__path__) if each.name not in ("app", "server")]
MODULES = [import_module(f"cli.web.{name}") for name in _NAMES]


def handlers(modules: Iterable[ModuleType] = MODULES) -> Iterator[HTTPRouteHandler]:
    found = (each.handler if isinstance(each, PageRoute) else each for m in modules for each in vars(m).values())
    for handler in dict.fromkeys(each for each in found if isinstance(each, HTTPRouteHandler)):
        if not handler.opt.get("who"):
            raise TypeError(f"the route {', '.join(handler.paths)} does not say who may use it")
        yield handler


def build(site: Site) -> Litestar:
    return Litestar(
        list(handlers()),
        middleware=[gate],
        dependencies={"visit": Provide(_visit)},
        exception_handlers={Exception: _failed},
        state=State({"site": site, "schema": _schema}),
        multipart_form_part_limit=MOST_FIELDS,
        # Litestar's own log has each request's path, and a path can hold a token.
        logging_config=None,
        openapi_config=None,
        debug=False,
    )


@cache
def _schema() -> dict[str, Any]:
    """The OpenAPI document. It comes from a second app, since Litestar would serve it by routes that name no role."""
    described = [each for each in handlers() if each.include_in_schema is not False]
    app = Litestar(described, dependencies={"visit": Provide(_visit)}, logging_config=None, openapi_config=OPENAPI)
    return app.openapi_schema.to_schema()


async def _visit(request: Request[Any, Any, Any]) -> Visit:
    return Visit(request)


def _failed(request: Request[Any, Any, Any], error: Exception) -> Reply:
    visit, headers = Visit(request), {}
    if isinstance(error, LedgerError):
        visit.status, message = status_of(error), visit.words_for(error)
    elif isinstance(error, HTTPException) and error.status_code < 500:
        visit.status, message, headers = error.status_code, _words_for(error), error.headers or {}
    elif isinstance(error, RecursionError) and _is_api(request) and request.method == "POST":
        visit.status, message = 400, "The JSON is nested too deeply."
    elif isinstance(error, InternalServerException) and "disconnected" in error.detail:
        visit.status, message = 400, "Only a part of this arrived, so nothing was saved."
    else:
        logging.getLogger(__name__).error("a request could not be answered", exc_info=error)
        visit.status, message = 500, "Something went wrong here. The ledger is intact."
    if _is_api(request) or "json" in request.headers.get("accept", ""):
        changed = error.news if isinstance(error, Stale) else []
        answer: Reply = Response(Failure(message, changed), status_code=visit.status)
    elif visit.status == 401:
        answer = ask_to_join(visit, message)
    else:
        answer = visit.render("failed.html", message=message)
    answer.headers.update(headers)
    return answer


def _is_api(request: Request[Any, Any, Any]) -> bool:
    return request.scope["path"].startswith("/api/")


def _words_for(error: HTTPException) -> str:
    if isinstance(error, TooManyRequestsException):
        return "Too many wrong links were tried. Wait a minute."
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        return " ".join(f"{each.get('key', 'body')}: {each['message']}." for each in error.extra)
    return "There is no such page." if error.status_code == 404 else on_page(error.detail)
