"""Penalties and decisions on a site and on a signed copy: only what is in force, and who won."""

import re
from html import unescape
from pathlib import Path

import pytest

from tests.cli_runner import EXAMPLES, run, run_json
from tests.projections.exports.page.drawn import TOO_SMALL_OR_CUT, page_of

SATO, MORI = ("--judge", "Sato"), ("--judge", "Mori", "--head-judge")


@pytest.fixture(autouse=True)
def spring_cup():
    """Kai beat Mio 2-1 in table1, which has a replay, and José 2-0 in a match that is only reported."""
    run("import", EXAMPLES / "tournament", "--tournament", "Spring Cup", "--pairings", EXAMPLES / "spring-cup.csv")


def site():
    run("export", "--format", "html", "--view", "public", "--sign", "-o", "site/")
    return Path("site")


def words_of(path):
    (page,) = path.parent.glob(path.name)
    html = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", page.read_text(encoding="utf-8"))
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def last_event(match):
    return run_json("log", match, "--all")[-1]["event"]


def test_a_match_loss_reads_won_by_penalty_on_every_page(visit):
    for match in ("table1", "sheet-r2-kai"):
        run("penalty", match, "Kai", "match-loss", *SATO)
    folder = site()
    assert "Mio Sato won by penalty: match loss for Kai Tanaka" in words_of(folder / "match-table1.html")
    assert "José García won by penalty" in words_of(folder / "match-sheet-r2-kai*")
    assert "Mio Sato Won by penalty" in words_of(folder / "index.html")
    assert "Won by penalty" in words_of(folder / "player-mio-sato.html")
    assert words_of(folder / "player-kai-tanaka.html").count("Lost by penalty") == 2
    page = visit(folder / "index.html", phone=True)
    assert page.locator(".meeting:has-text('Kai Tanaka') .games").all_inner_texts() == [""] * 4
    assert page.evaluate(TOO_SMALL_OR_CUT) == []


@pytest.mark.parametrize("how", ["Penalty lifted", "Overturned"])
def test_a_disqualification_that_fell_leaves_the_result_and_the_report(visit, how):
    run("penalty", "table1", "Kai", "disqualification", *MORI)
    given = last_event("table1")
    if how == "Overturned":
        run("dispute", "open", "table1", given, "It was not me", "--player", "Kai")
        run("dispute", "decide", "table1", "--overturn", *MORI)
    else:
        run("ruling", "table1", given, "--retract", *MORI)
    folder = site()
    assert "2 won, 0 lost" in words_of(folder / "player-kai-tanaka.html")
    page = visit(folder / "match-table1.html", f"#e{given}")
    assert page.inner_text(".result b") == "Kai Tanaka won 2–1"
    assert page.locator("#outcomes .badge.ruling").count() == 0
    badges = page.locator("#moment .badge").all_inner_texts()
    assert badges == ["Lifted penalty", f"{how} at event {last_event('table1')}"]
    assert page.text_content("#report h3") == "Lifted penalty"


def test_a_remedy_that_was_lifted_says_so(visit):
    run("dispute", "open", "table1", 213, "Too late", "--player", "Mio")
    run("dispute", "decide", "table1", "--overturn", "--remedy", "match-loss", "--against", "Kai", *MORI)
    run("ruling", "table1", last_event("table1"), "--retract", *MORI)
    page = visit(page_of("table1"))
    assert page.inner_text(".result b") == "Kai Tanaka won 2–1"
    assert page.locator("#outcomes b").all_inner_texts() == [
        "The head judge overturned the call (remedy: match loss for Kai Tanaka, since lifted), so Mio Sato won; final."
    ]


@pytest.mark.parametrize(("match", "event"), [("table1", 213), ("sheet-r2-kai", 2)])
def test_a_lost_dispute_names_its_winner_and_has_no_tick(visit, match, event):
    run("dispute", "open", match, event, "Not so", "--player", 1 if match == "sheet-r2-kai" else "Mio")
    run("dispute", "decide", match, "--uphold", *MORI)
    page = visit(page_of(match, "public"), phone=True)
    row = page.locator("main li:has(.badge.dispute)").first
    assert "upheld the call, so Kai Tanaka won; final" in row.inner_text()
    assert row.locator(".settled").count() == 0
