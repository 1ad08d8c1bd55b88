"""Accounts, disputes and penalties stay with their people when names were filed the wrong way round."""

import pytest

from ledger import events as ev
from ledger.proof.chain import now
from tests.cli.officiating.test_penalties import HEAD, SATO, in_force
from tests.cli_runner import run, run_json
from tests.organiser import append, duel


def call(first, second, *db):
    run(*db, "file", "m", "--players", f"kai_plays={first}; mio88={second}")


@pytest.fixture(autouse=True)
def misfiled(own_folder):
    run("import", duel("m.json"))
    call("Ana", "Ben")


def readers():
    return [seat for seat in (0, 1) if "stacked" in run("log", "m", "--view", f"seat:{seat}").stdout]


@pytest.mark.parametrize(
    ("filings", "seat"),
    [
        ([("Ben", "Ana")], 1),
        ([("Ben", "Ana"), ("Ana", "Ben")], 0),
        ([("Anna", "Ben")], 0),
        ([("Ben", "Anna")], 1),
        ([("Ben Wu", "Ana Lee")], 1),
        ([("Anna", "Ben"), ("Ben", "Anna")], 1),
        ([("Ben", "Ana"), ("Benjamin", "Anna")], 1),
        ([("Somebody", "Ben"), ("Somebody", "Ana"), ("Ben", "Ana")], 1),
    ],
)
@pytest.mark.parametrize("has_name", [True, False], ids=["today", "as 1.1 stored it"])
def test_an_account_follows_its_author(filings, seat, has_name):
    if has_name:
        run("note", "m", "He stacked his Deck", "--player", "Ana")
    else:
        append("m", ev.NoteAdded("", now(), "He stacked his Deck", player=0))
    for names in filings:
        call(*names)
    assert readers() == [seat]
    assert f"The account of {filings[-1][seat]}: He stacked" in run("log", "m").stdout
    hidden = run("export", "m", "--format", "text", "--anonymise", "--view", f"seat:{1 - seat}").stdout
    assert "stacked" not in hidden


def test_what_was_given_under_a_simulators_account_stays_with_that():
    run("note", "m", "He stacked his Deck", "--player", "kai_plays")
    call("Ben", "Ana")
    assert readers() == [0]


def test_penalties_disputes_and_appeals_follow_their_people():
    event = run_json("penalty", "m", "Ana", "match-loss", *SATO)[0]["first"]
    run("dispute", "open", "m", event, "Too harsh", "--player", "Ana")
    run("dispute", "decide", "m", "--uphold", "--remedy", "caution", "--against", "Ben", *SATO)
    run("dispute", "appeal", "m", "--player", "Ana")
    call("Ben", "Ana")
    assert in_force() == [("Ana", "match-loss"), ("Ben", "caution")]
    assert "Ben won by penalty" in run("matches").stdout
    assert "Ana withdraws" in run("dispute", "withdraw", "m").stdout
    run("dispute", "appeal", "m", "--player", "Ben")
    run("dispute", "decide", "m", "--overturn", *HEAD)
    assert [(row["name"], row["winner"]) for row in run_json("dispute", "list", "--all")] == [("Ana", "Ana")]
    story = run("log", "m").stdout
    assert all(said in story for said in ("Ana is given", "Ana opens", "caution for Ben", "Ana appeals"))


def test_an_account_given_on_a_copy_that_had_not_heard_of_the_swap_follows_too():
    run("backup", "other.db")
    call("Ben", "Ana")
    run("--db", "other.db", "note", "m", "He stacked his Deck", "--player", "Ana")
    run("--db", "other.db", "export", "-o", "other.jsonl")
    run("import", "other.jsonl")
    assert readers() == [1]
