"""The three kinds of route. Each must say who may use it."""

from asyncio import wrap_future
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import Any

from litestar import HttpMethod, Request, Response
from litestar.di import NamedDependency
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import ResponseSpec
from msgspec import Struct

from cli.web.gate import AllowedRoles
from cli.web.visit import Reply, Visit
from ledger.limits import MEGABYTE
from projections.reports.story import Told

GET, POST = HttpMethod.GET, HttpMethod.POST
PageHandler = Callable[[Visit], Reply]
Asking = NamedDependency[Visit]
# Handlers keep out of Litestar's threads, where each piece of an upload would wait behind a queue of pages.
# More than these would only wait for each other, and each holds a match in memory.
_THREADS = ThreadPoolExecutor(8)
# Forms have threads of their own, so pages are still served while acts wait for a locked ledger.
_FORM_THREADS = ThreadPoolExecutor(8)


class Failure(Struct, omit_defaults=True):
    error: str
    # What is new, if the match has changed since the caller saw it.
    changed: list[Told] = []


_REFUSALS = {
    400: "It cannot be done, for the reason given",
    401: "The token is missing, wrong, expired or revoked",
    403: "It is not for this role",
    404: "There is no such thing that this person may see",
    409: "The match has changed since it was seen",
}


class PageRoute:
    """A route for browsers. Calling it draws the page, as a refused form needs to."""

    def __init__(self, view: PageHandler, handler: HTTPRouteHandler) -> None:
        self.view, self.handler = view, handler

    def __call__(self, visit: Visit) -> Reply:
        return self.view(visit)


def page(path: str, who: AllowedRoles, **more: Any) -> Callable[[PageHandler], PageRoute]:
    def declare(view: PageHandler) -> PageRoute:
        async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
            return await wrap_future(_THREADS.submit(view, Visit(request)))

        route = HTTPRouteHandler(path, http_method=GET, opt={"who": who}, include_in_schema=False, **more)
        return PageRoute(view, route(handle))

    return declare


def form(path: str, who: AllowedRoles, most: int = MEGABYTE, **more: Any) -> Callable[[PageHandler], PageRoute]:
    """A route that takes a form of at most `most` bytes."""

    def declare(view: PageHandler) -> PageRoute:
        async def handle(request: Request[Any, Any, Any]) -> Response[Any]:
            visit = Visit(request, await request.form())
            try:
                return await wrap_future(_FORM_THREADS.submit(view, visit))
            finally:
                await visit.form.close()

        opt = {"who": who, "form": True}
        route = HTTPRouteHandler(
            path, http_method=POST, opt=opt, include_in_schema=False, request_max_body_size=most, **more
        )
        return PageRoute(view, route(handle))

    return declare


def submission(
    path: str, who: AllowedRoles, again: PageHandler, field: str = "", most: int = MEGABYTE
) -> Callable[[Callable[[Visit], str]], PageRoute]:
    """A form whose handler is only the work that `Visit.submit` takes, and gives the address to go on to."""

    def declare(work: Callable[[Visit], str]) -> PageRoute:
        return form(path, who, most)(lambda visit: visit.submit(lambda: work(visit), again, field))

    return declare


def api(
    method: HttpMethod, path: str, who: AllowedRoles, most: int = MEGABYTE, **more: Any
) -> Callable[[Callable[..., Any]], HTTPRouteHandler]:
    """A Litestar handler, whose types make its schema. It can ask for the `visit`."""
    more["responses"] = {
        status: ResponseSpec(Failure, generate_examples=False, description=text) for status, text in _REFUSALS.items()
    }
    route = HTTPRouteHandler(f"/api{path}", http_method=method, opt={"who": who}, request_max_body_size=most, **more)

    def declare(answer: Callable[..., Any]) -> HTTPRouteHandler:
        @wraps(answer)
        async def handle(**arguments: Any) -> Any:
            return await wrap_future(_THREADS.submit(answer, **arguments))

        return route(handle)

    return declare
