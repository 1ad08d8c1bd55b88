"""The site's index and its players' pages, in a browser."""

from pathlib import Path

import pytest

from tests.cli_runner import run
from tests.organiser import ROUND
from tests.projections.exports.page.test_address import AWAY_AND_BACK, served  # noqa: F401

SHEET = """Round,Table,Player 1,Account 1,Player 2,Account 2,Result
Final,1,Ren Ito,ren_x,Kai Tanaka,kai_plays,2-1
Top 8,1,Karen Itoh,,Duelist 2,,2-0
10,1,Duelist 21,,Ren Sato,,2-0
2,10,Duelist 1,,José García,,2-0
2,2,Duelist 12,,Mio Ito,,2-0
1,2,Ren Ito,ren_x,青井 葵,aoi_z,2-0
1,1,Mio Sato,mio88,Kai Tanaka,kai_plays,1-2
"""
INDEX = Path("site/index.html")


def publish(*audience):
    run("export", "--format", "html", "-o", "site/", *audience)


@pytest.fixture(autouse=True)
def cup():
    Path("sheet.csv").write_text(SHEET, encoding="utf-8")
    run("import", *ROUND.glob("*.json"), "--pairings", "sheet.csv", "--tournament", "Cup", "--date", "2026-03-14")


def shown(page):
    return page.locator(".meeting:visible").evaluate_all(
        "rows => rows.map(row => `${row.dataset.round}/${row.dataset.table}`)"
    )


def test_it_is_by_round_and_table_and_a_search_finds_only_what_was_meant(visit):
    publish("--view", "public")
    page = visit(INDEX)
    assert shown(page) == ["1/1", "1/2", "2/2", "2/10", "10/1", "Top 8/1", "Final/1"]
    for words, found in {
        "Ren Ito": ["1/2", "Final/1"],
        "ito ren": ["1/2", "Final/1"],
        "ren": ["1/2", "10/1", "Final/1"],
        "Duelist 2": ["Top 8/1"],
        "Duelist 1": ["2/10"],
        "Jose Garcia": ["2/10"],
        "青井葵": ["1/2"],
        "kai ren": ["Final/1"],
        "round 1": ["1/1", "1/2"],
        "table 1 kai": ["1/1", "Final/1"],
        "mirror force": ["1/1"],
        "nobody": [],
    }.items():
        page.fill("#search", words)
        assert shown(page) == found, words


def test_only_the_judges_copy_knows_the_accounts(visit):
    publish("--view", "public")
    assert [path.name for path in Path("site").glob("*.html") if "ren_x" in path.read_text(encoding="utf-8")] == []
    run("export", "--format", "html", "-o", "judges/")
    page = visit(Path("judges/index.html"))
    page.fill("#search", "REN_X")
    assert shown(page) == ["1/2", "Final/1"]


def test_a_search_outlives_every_way_back(visit):
    publish("--view", "public")
    page = visit(INDEX)
    page.fill("#search", "青井葵")
    for way_back in (page.get_by_text("All matches").click, page.go_back, None):
        if way_back:
            page.click(".meeting:visible .open")
            page.wait_for_url("**/match-*")
        (way_back or page.reload)()
        page.get_by_text("1 of 7 found").wait_for()
        assert (page.input_value("#search"), shown(page)) == ("青井葵", ["1/2"])
    assert shown(visit(INDEX, "#" + page.url.partition("#")[2])) == ["1/2"]
    page.fill("#search", "")
    page.reload()
    assert len(shown(page)) == 7


@pytest.mark.parametrize("cache", [False, True])
def test_a_search_outlives_going_back_on_a_web_server(launch, served, cache):  # noqa: F811
    publish("--view", "public")
    Path("site/away.html").write_text(AWAY_AND_BACK)
    with launch(ignore_default_args=["--disable-back-forward-cache"] * cache) as browser:
        page = browser.new_page()
        page.goto(f"{served}/site/index.html")
        page.fill("#search", "Ren Ito")
        # Playwright itself loses track of a cached page.
        devtools, arrivals = page.context.new_cdp_session(page), []
        devtools.on("Page.frameNavigated", lambda arrival: arrivals.append(arrival["type"]))
        devtools.send("Page.enable")
        page.evaluate("location.href = 'away.html'")
        script = {"expression": "document.readyState === 'complete' && `${search.value}: ${found.textContent}`"}
        for _ in range(600):
            page.wait_for_timeout(50)
            if len(arrivals) > 1 and (seen := devtools.send("Runtime.evaluate", script)["result"].get("value")):
                break
        assert (seen, arrivals[-1] == "BackForwardCacheRestore") == ("Ren Ito: 2 of 7 found", cache)


def test_the_whole_review_list_shows_on_a_phone_and_on_paper(visit):
    for _ in range(21):
        run("penalty", "sheet-final", "Ren", "game-loss", "--judge", "Sato")
    publish()
    page = visit(INDEX, phone=True)
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        assert page.locator("#review li:visible a[href*='#e']").count() == 22
        assert page.locator("#review").evaluate("list => list.scrollHeight <= list.clientHeight")
    assert "Round 1 · Table 2" in page.locator("#review li").first.inner_text()


@pytest.mark.parametrize("name", ["index", "player-kai-tanaka", "match-sheet-final-ren-kai"])
def test_a_phone_needs_no_zoom(visit, name):
    publish("--view", "public", "--sign")
    page = visit(Path(f"site/{name}.html"), window=(360, 640))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    sizes = page.locator("body *:visible").evaluate_all(
        "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) >= 12
