"""Signing in by a link, and out again."""

import re
from typing import Any
from urllib.parse import quote

from litestar import Request
from litestar.concurrency import sync_to_thread
from litestar.exceptions import NotAuthorizedException
from litestar.middleware.rate_limit import RateLimitConfig, RateLimitMiddleware

from cli.web.gate import ANYBODY, SIGNED_IN, browser_token, cookie_name, site_of
from cli.web.routes import form, page
from cli.web.site import WRONG_LINKS_A_MINUTE
from cli.web.visit import Reply, Visit
from projections.desk.people.invitations import HOST, MOST_HOURS, Person

# How long the page that somebody wanted is remembered, while they ask a judge for a link.
WANTED_SECONDS = 3600


class _WrongLinks(RateLimitMiddleware):
    async def should_check_request(self, request: Request[Any, Any, Any]) -> bool:
        """Whether to count this request.

        Only wrong links count, but past the limit a right one waits too, which `check_throttle_handler` cannot express.
        """
        store = self.config.get_store_from_app(request.app)
        tried = await self.retrieve_cached_history(self.cache_key_from_request(request), store)
        if len(tried.history) >= self.max_requests:
            return True
        return await sync_to_thread(site_of(request).people.holder, request.path_params["token"], "link") is None


_LIMIT = RateLimitConfig(
    ("minute", WRONG_LINKS_A_MINUTE), middleware_class=_WrongLinks, rate_limit_reset_header_key="Retry-After"
)


def _invited(visit: Visit) -> Person:
    person = visit.site.people.holder(visit.path("token"), "link")
    if person is None:
        raise NotAuthorizedException("this link is not one of this desk's. Check that all of it was copied")
    if person.standing != "valid":
        raise NotAuthorizedException(f"this link {'has expired' if person.standing == 'expired' else 'was revoked'}")
    return person


def ask_to_join(visit: Visit, message: str) -> Reply:
    """The page for somebody who is signed out. The page that they asked for opens once they have signed in."""
    request, scope = visit.request, visit.request.scope
    if request.method != "GET" or "token" in request.path_params:
        return visit.render("failed.html", message=message, wanted=None)
    answer = visit.render("failed.html", message=message, wanted=_wanted_cookie(visit))
    address = quote(scope["raw_path"] + (scope["query_string"] and b"?" + scope["query_string"]), safe="")
    answer.set_cookie(_wanted_cookie(visit), address, WANTED_SECONDS, samesite="lax")
    return answer


def _wanted_cookie(visit: Visit) -> str:
    return f"{cookie_name(visit.request)}-wanted"


def _on_to_wanted_page(visit: Visit) -> Reply:
    """Redirects to the remembered page, only within this site. Any program on the same computer can set the cookie."""
    address = visit.request.cookies.get(_wanted_cookie(visit), "")
    answer = visit.redirect(address if re.fullmatch(r"/[a-z][!-~]*", address) else "/")
    if address:
        answer.delete_cookie(_wanted_cookie(visit))
    return answer


def _sign_in(visit: Visit, person: Person) -> Reply:
    answer, request = _on_to_wanted_page(visit), visit.request
    secure = request.scope["scheme"] == "https"
    token = visit.site.people.sign_in(person)
    answer.set_cookie(cookie_name(request), token, MOST_HOURS * 3600, httponly=True, secure=secure, samesite="lax")
    return answer


@page("/join/{token:str}", ANYBODY, middleware=[_LIMIT.middleware])
def invitation(visit: Visit) -> Reply:
    """The page of an invitation's link.

    Joining takes a press, so a chat app's preview changes nothing. The host's own link signs in at once.
    """
    person = _invited(visit)
    if visit.person == person:
        return visit.redirect("/")
    return _sign_in(visit, person) if person.id == HOST else visit.render("join.html", invited=person)


@form("/join/{token:str}", ANYBODY, middleware=[_LIMIT.middleware])
def join(visit: Visit) -> Reply:
    return _sign_in(visit, _invited(visit))


@form("/leave", SIGNED_IN)
def leave(visit: Visit) -> Reply:
    visit.site.people.sign_out(browser_token(visit.request))
    answer = visit.redirect("/")
    answer.delete_cookie(cookie_name(visit.request))
    return answer
