import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger.errors import LedgerError
from projections.exports.page import write_site
from projections.reports.views import View
from tests.cli_runner import EXAMPLES
from tests.projections.exports.page.drawn import event_shown, match_named

SITE = Path("site")


def examples(*names, view=None):
    return ((match_named(EXAMPLES / name), view) for name in names)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_search_and_review(visit):
    write_site(examples("tournament/table2.json", "ciel.match", "giant-rat.match"), SITE)
    page = visit(SITE / "index.html")
    assert page.locator("#review .badge").all_inner_texts() == ["Error", "Error", "Judge call"]
    for words, found in (("AOI", 1), ("ao", 2), ("nobody", 0), ("aoi sakamoto", 1)):
        page.fill("#search", words)
        assert page.locator(".meeting:visible").count() == found
    page.click("#review li:visible a")
    page.get_by_text("Event 23 of").wait_for()
    assert event_shown(page) == 23
    page.get_by_text("All matches").click()
    page.wait_for_url("**/index.html*")


def test_any_id_gets_a_safe_file_of_its_own():
    ids = ["index", "CON", "con", "../up", "<b>#?%", "試合", "大会", "x" * 100, "index"]
    match = match_named(EXAMPLES / "ciel.match")
    write_site(((replace(match, id=each), None) for each in ids), SITE)
    pages = [path.name for path in Path().rglob("match-*")]
    index = (SITE / "index.html").read_text(encoding="utf-8")
    assert len(pages) == len(ids)
    assert all(re.fullmatch(r"[a-z0-9_.-]{1,90}", name) and f'href="{name}"' in index for name in pages)
    assert "<b>#" not in index


def test_a_new_export_replaces_our_pages_and_no_other_file():
    write_site(examples("ciel.match", "giant-rat.match", "duel.yrpX"), SITE)
    (SITE / "notes.html").write_text("mine")
    (SITE / "match-duel.html").write_text("edited")
    write_site(examples("ciel.match", view=View()), SITE, overwrite=True)
    pages = {path.name: path.read_text(encoding="utf-8") for path in SITE.glob("*.html")}
    players = ["player-aoi.html", "player-ren.html"]
    assert sorted(pages) == ["index.html", "match-ciel.html", "notes.html", *players]
    assert pages["notes.html"] == "mine"
    assert "Last Resort" not in "".join(pages.values())
    assert "This is a publication" in pages["index.html"]


@pytest.mark.parametrize(
    ("folder", "said"), [("site", "is there already"), ("site/index.html", "is a file"), ("a/b", "not exist")]
)
def test_a_folder_that_cannot_take_the_site(folder, said):
    SITE.mkdir()
    (SITE / "index.html").write_text("mine")
    before = contents()
    with pytest.raises(LedgerError, match=said):
        write_site(examples("ciel.match"), Path(folder))
    assert contents() == before


@pytest.mark.parametrize("again", [False, True])
def test_a_failure_halfway_leaves_all_as_it_was(again):
    def failing():
        yield from examples("giant-rat.match")
        raise LedgerError("the second match cannot be read")

    if again:
        write_site(examples("ciel.match"), SITE)
    before = contents()
    with pytest.raises(LedgerError, match="second match"):
        write_site(failing(), SITE)
    assert contents() == before


def test_a_failure_while_files_change_places_is_undone(monkeypatch):
    write_site(examples("ciel.match"), SITE)
    before, rename = contents(), Path.rename

    def failing(path, target):
        if target == SITE / "match-giant-rat.html":
            raise OSError(28, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(LedgerError, match="No space left"):
        write_site(examples("giant-rat.match"), SITE, overwrite=True)
    assert contents() == before
