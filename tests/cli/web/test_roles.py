"""Every route, as each role and as nobody. A new route is found by itself."""

import re
from types import ModuleType

import pytest
from litestar import get

from cli.web.app import handlers
from tests.cli_runner import EXAMPLES

ROUTES = [(method, path, each.opt["who"]) for each in handlers() for path in each.paths for method in each.http_methods]
PARTS = {"match": "ciel", "name": "desk.css", "number": "1"}


def filled(path, **parts):
    return re.sub(r"\{(\w+):\w+\}", lambda part: (PARTS | parts).get(part[1], "1"), path)


def test_a_route_that_names_no_role_stops_the_server_from_starting():
    module = ModuleType("careless")
    module.route = get("/careless", sync_to_thread=False)(lambda: None)
    with pytest.raises(TypeError, match="/careless does not say who"):
        list(handlers([module]))


@pytest.mark.parametrize("role", ["nobody", "player", "judge", "head-judge"])
def test_every_route_lets_in_only_the_roles_that_it_names(served_on_each, role):
    served = served_on_each
    served.run("import", EXAMPLES / "ciel.match")
    client = served.nobody() if role == "nobody" else served.program("Aoi", role)
    token = served.token("Ren", "player")
    for method, path, who in ROUTES:
        status = client.request(method, filled(path, token=token), follow_redirects=False).status_code
        client.cookies.clear()
        if role in who:
            assert status not in (401, 403) and status < 500, (method, path)
        else:
            assert status == (401 if role == "nobody" else 403), (method, path)


def test_every_post_by_a_browser_needs_its_csrf_token(served):
    browser = served.browser("Mori", "head-judge")
    for method, path, _ in ROUTES:
        if method != "GET":
            assert browser.request(method, filled(path), data={"_csrf_token": "wrong"}).status_code == 403, path
