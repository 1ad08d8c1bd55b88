import shutil
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.cli_runner import EXAMPLES, run

QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"


@pytest.fixture(scope="package")
def launch():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield partial(playwright.chromium.launch, executable_path=path, args=[*QUIET.split(), "--disable-sync"])


@pytest.fixture(scope="package")
def browser(launch):
    return launch()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens HTML, or a file. The test fails if the page complains, or asks for anything but a page in this folder."""
    contexts, problems = [], []

    def requested(request):
        if not (request.is_navigation_request() and request.url.startswith(tmp_path.as_uri())):
            problems.append(request.url)

    def open_page(source, fragment="", *, phone=False, window=(1400, 950), **options):
        if isinstance(source, str):
            html, source = source, tmp_path / f"page{len(contexts)}.html"
            source.write_text(html, encoding="utf-8")
        size = {"width": 360, "height": 640} if phone else {"width": window[0], "height": window[1]}
        contexts.append(browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", requested)
        page.goto(source.absolute().as_uri() + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def ciel():
    """The stored Ciel match: a wrong call at event 23, upheld, appealed, overturned, and rewound at event 39."""
    sato, mori = ("--judge", "Sato"), ("--judge", "Mori")
    run("import", EXAMPLES / "ciel.match")
    run("ruling", "ciel", 23, "ciel2 destroyed by effect of ryouma", *sato)
    run("dispute", "open", "ciel", 23, "Ryouma did not destroy the second Ciel", "--player", "Aoi")
    run("note", "ciel", "I only did as the judge said", "--player", "Ren", "--event", 24)
    run("dispute", "decide", "ciel", "--uphold", *sato)
    run("dispute", "appeal", "ciel")
    run("dispute", "decide", "ciel", "--overturn", "--head-judge", *mori)
    run("rewind", "ciel", 23, *mori)
    return "ciel"
