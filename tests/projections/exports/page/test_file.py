"""What is in the file, and what must not be."""

import json
import os
import re
import tempfile
import webbrowser
from pathlib import Path

import msgspec
import pytest

from projections.exports.page import render_page
from projections.reports.snapshot import CardState, snapshot
from projections.reports.story.narration import tell_with_boards
from projections.reports.views import View, view_of
from tests.cli_runner import EXAMPLES, run
from tests.logs import match_of
from tests.projections.exports.page.drawn import match_named, page_of
from tests.shared import SHARED, needs_shared


def record_in(html):
    return json.loads(re.search(r'id="record">(.*?)</script>', html)[1])


@pytest.mark.parametrize("view", [None, "public", 1])
@pytest.mark.parametrize("name", ["ciel.match", "giant-rat.match", "duel.yrpX", "tournament/table1.json"])
def test_the_differences_add_up_to_every_board(name, view):
    match = match_named(EXAMPLES / name)
    record, zones = record_in(page_of(EXAMPLES / name, view)), {}
    states = [msgspec.convert({"id": "", "position": None, **card}, CardState) for card in record["cards"]]
    for event, (told, board) in zip(record["events"], tell_with_boards(match, view_of(match, view)), strict=True):
        for key, start, removed, added in event.get("splices", ()):
            zones.setdefault(key, [])[start : start + removed] = [states[each] for each in added]
        drawn = [card for cards in zones.values() for card in cards]
        assert sorted(drawn, key=_place) == sorted(snapshot(match, board, told.event).cards, key=_place)


def _place(card):
    return card.controller, card.place


def test_a_view_holds_only_what_its_viewer_may_see(ciel):
    match = match_named(ciel)
    judges, aois, rens, public = (page_of(ciel, view) for view in (None, "Aoi", "Ren", "public"))
    assert ["Last Resort" in page for page in (judges, aois, rens, public)] == [True, True, False, False]
    assert ["I only did as" in page for page in (judges, aois, rens, public)] == [True, False, True, False]
    for private in (match.head, "ciel.match", match.entries[-1].recorded_at[:10]):
        assert private in judges
        assert private not in aois + rens + public
    assert "This is a publication" in public
    assert "This is a publication" not in judges


def test_an_anonymised_page_says_so_and_has_no_chain_head(ciel):
    page = page_of(ciel, anonymised=True)
    assert "Anonymised" in page
    assert match_named(ciel).head not in page


def test_cards_that_were_never_shown_change_no_byte():
    log = (EXAMPLES / "ciel.match").read_text(encoding="utf-8")
    twin = log.replace('secret "Last Resort" owner=Aoi at=hand kind=event', 'aaa "Herald" owner=Aoi at=hand power=9')
    for view, same in ((View(), True), (View(1), True), (View(0), False), (None, False)):
        assert (render_page(match_of(log), view) == render_page(match_of(twin), view)) == same


def test_the_policy_allows_nothing_from_outside():
    policy = re.search(r'Content-Security-Policy" content="(.*?)"', page_of(EXAMPLES / "ciel.match"))[1]
    rules = dict(rule.split(" ", 1) for rule in policy.replace("&#39;", "").split("; "))
    assert rules["default-src"] == "none"
    assert all(re.fullmatch(r"none|data:|sha256-\S+", source) for source in rules.values())


@needs_shared
@pytest.mark.parametrize("longest", ["duelingbook/d585267903b0.json", "edopro/63e495eb0c08.yrpX"])
def test_the_longest_matches_make_small_pages(longest):
    assert len(page_of(SHARED / "replays" / longest).encode()) < 500_000


@pytest.fixture
def opened(monkeypatch, tmp_path):
    addresses = []
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) is None)
    return addresses


def test_view_opens_a_private_file(ciel, opened):
    path = Path(run("view", ciel, "--view", "Ren", "--at", "e18", "--as-of", 33).stdout.strip())
    assert opened == [path.as_uri()]
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0
    assert path.read_text(encoding="utf-8") == page_of(ciel, "Ren", 33, at=18)
    assert record_in(path.read_text(encoding="utf-8"))["start"] == 18


def test_view_without_a_browser(opened, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    assert "No browser could be started" in run("view", EXAMPLES / "ciel.match").stderr


def test_view_refuses_an_event_that_is_not_there(opened, tmp_path):
    assert "has no event 99" in run("view", EXAMPLES / "ciel.match", "--at", 99, status=2).stderr
    assert (opened, list(tmp_path.iterdir())) == ([], [])
