"""What every request passes before its handler: the Host check, signing in, the role, and where it came from."""

from collections.abc import Collection
from typing import Any
from urllib.parse import urlsplit

from litestar import Request
from litestar.concurrency import sync_to_thread
from litestar.config.csrf import CSRFConfig
from litestar.connection import ASGIConnection
from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.exceptions import NotAuthorizedException, PermissionDeniedException
from litestar.middleware.csrf import CSRFMiddleware
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from cli.web.bodies import check_length, read_form
from cli.web.site import Site
from ledger.errors import NotAllowed
from projections.desk.people.invitations import Person, hashed

Connection = ASGIConnection[Any, Any, Any, Any]
AllowedRoles = frozenset[str]

HEAD_JUDGE: AllowedRoles = frozenset({"head-judge"})
JUDGES = HEAD_JUDGE | {"judge"}
SIGNED_IN = JUDGES | {"player"}
ANYBODY = SIGNED_IN | {"nobody"}

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


def fenced(app: ASGIApp, hosts: Collection[str]) -> ASGIApp:
    """Answers only to our own names, so that another site cannot reach the desk by pointing its name at it."""

    async def fence(scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableScopeHeaders.from_message(message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if host_in(f"//{Headers.from_scope(scope).get('host', '')}") in (*hosts, (scope["server"] or ("",))[0]):
            return await app(scope, receive, with_headers)
        plain = [(b"content-type", b"text/plain")]
        await with_headers({"type": "http.response.start", "status": 400, "headers": plain})
        why = b"The desk does not answer to this name. Whoever runs it can add the name with --url.\n"
        await send({"type": "http.response.body", "body": why, "more_body": False})

    return fence


def host_in(address: str) -> str | None:
    try:
        return urlsplit(address).hostname
    except ValueError:
        return None


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state.site
    return site


def cookie_name(connection: Connection) -> str:
    """The sign-in cookie's name. Cookies ignore the port, and one machine may serve two ledgers."""
    return f"matchledger{(connection.scope['server'] or ('', ''))[1]}"


def browser_token(connection: Connection) -> str:
    """The sign-in token from the cookie. It is empty for a program, whose bearer token needs no CSRF check."""
    is_program = connection.headers.get("authorization", "").lower().startswith("bearer")
    return "" if is_program else connection.cookies.get(cookie_name(connection), "")


def gate(app: ASGIApp) -> ASGIApp:
    """Checks each request before its handler runs.

    A middleware and not a guard, since Litestar's CSRF check reads the body before any guard has run.
    """

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        request: Request[Any, Any, Any] = Request(scope, receive)
        await _check_role(request)
        if request.method != "GET":
            _check_origin(request)
        check_length(request)
        sign_in = request.state.person and browser_token(request)
        if sign_in or request.route_handler.opt.get("form"):
            await read_form(request)
        if not sign_in:
            return await app(scope, receive, send)
        try:
            await CSRFMiddleware(app, _csrf_config(request, sign_in))(scope, receive, send)
        # It raises TypeError for a token that is a file, or is not ASCII. A handler's errors never get this far.
        except (PermissionDeniedException, TypeError):
            why = "this form is not from your present sign-in, so nothing was saved. Open its page again"
            raise NotAllowed(why) from None

    return admit


def _csrf_config(connection: Connection, sign_in: str) -> CSRFConfig:
    """The CSRF settings of one sign-in.

    Settings for the whole app would refuse programs, and open forms after a restart.
    """
    return CSRFConfig(
        secret=sign_in,
        # Litestar never replaces a cookie that was made with another secret.
        cookie_name=f"{cookie_name(connection)}-form-{hashed(sign_in)[:8]}",
        header_name="x-csrf-token",
        cookie_secure=connection.scope["scheme"] == "https",
        cookie_httponly=True,
    )


async def _check_role(connection: Connection) -> None:
    who = connection.route_handler.opt.get("who", ())
    person = connection.state.person = await sync_to_thread(_person, connection)
    if person is None and "nobody" not in who:
        raise NotAuthorizedException("you are not signed in", headers={"www-authenticate": "Bearer"})
    if person and person.role not in who:
        raise NotAllowed(f"only {'a judge' if 'judge' in who else 'the head judge'} can do that")


def _person(connection: Connection) -> Person | None:
    people, (scheme, _, link) = site_of(connection).people, connection.headers.get("authorization", "").partition(" ")
    if token := browser_token(connection):
        person = people.holder(token, "browser")
    else:
        person = people.holder(link.strip(), "link") if scheme.lower() == "bearer" else None
    return person if person and person.standing == "valid" else None


def _check_origin(connection: Connection) -> None:
    headers = connection.headers
    ours = (None, f"http://{headers['host']}", f"https://{headers['host']}", site_of(connection).address)
    if headers.get("origin") not in ours or headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        raise NotAllowed("this was sent from another site, so nothing was saved")
