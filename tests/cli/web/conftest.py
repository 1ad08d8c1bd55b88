import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from projections.desk.imports import library
from tests.cli.web.serving import serving
from tests.projections.exports.page.conftest import QUIET

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1366, "height": 768}


@pytest.fixture
def serve(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ExitStack() as stack:

        def start(db, **options):
            server = stack.enter_context(serving(db, **options))
            # No test may fetch the real list of cards.
            monkeypatch.setattr(library, "YAML_YUGI", f"{server.address}/static/no-cards.json")
            return server

        yield start


@pytest.fixture
def served(serve, tmp_path):
    return serve(str(tmp_path / "ledger.db"))


@pytest.fixture
def served_on_each(db, serve):
    """On SQLite, and on PostgreSQL."""
    return serve(db)


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET.split(), "--disable-sync"])


@pytest.fixture
def join(chromium, served):
    """A tab in which somebody has joined. The test fails if a script does, or if a page asks another site."""
    contexts, problems = [], []

    def tab(name, role, *, phone=True, **options):
        size = {"viewport": PHONE if phone else LAPTOP, "has_touch": phone, "is_mobile": phone}
        contexts.append(chromium.new_context(base_url=served.address, **size, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and problems.append(said.text))
        page.on("request", lambda asked: asked.url.startswith((served.address, "data:")) or problems.append(asked.url))
        page.goto(f"/join/{served.token(name, role)}")
        page.get_by_role("button", name="Join").click()
        page.wait_for_url("/")
        return page

    yield tab
    for context in contexts:
        context.close()
    assert problems == []
