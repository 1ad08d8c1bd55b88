"""Which matches and seat a player's link opens."""

from pathlib import Path

import pytest

from ledger import Ledger
from ledger import events as ev
from tests.cli.web.serving import text_of
from tests.cli.web.test_players import all_shown_to
from tests.cli_runner import EXAMPLES

REPLAYS = EXAMPLES / "tournament"


def store(served, match, accounts, names=None):
    """Each player holds a card that is named for their seat in this match."""
    hands = [f'card {match}{n} "Hand {match}{n}" owner={accounts[n]} at=hand atk=1 def=1' for n in (0, 1)]
    lines = ["rules ygo", f"match {match}", f"players {', '.join(accounts)}", *hands, f"turn {accounts[0]}"]
    Path(f"{match}.match").write_text("\n".join(lines))
    filing = ["--players", ", ".join(map("=".join, zip(accounts, names, strict=True)))] if names else []
    served.run("import", f"{match}.match", *filing)


def opened_by(served, name):
    return [each["match"] for each in served.program(name, "player").get("/api/matches").json()]


@pytest.mark.parametrize("account", ["alex", "Alex"])
def test_a_name_is_never_taken_for_another_persons_account(served_on_each, account):
    served = served_on_each
    store(served, "own", ["ak99", "bo1"], ["Alex", "Bo"])
    store(served, "other", [account, "cy1"], ["Sam Wu", "Cy"])
    served.run("dispute", "open", "other", 1, "Not so", "--player", "seat:0")
    alex = served.program("Alex", "player")
    shown = all_shown_to(alex, "own", (1,)) + all_shown_to(alex, "other", (1,))
    assert "Hand own0" in shown and "Hand other0" not in shown and "Sam Wu" not in shown
    assert alex.post("/api/matches/other/notes", json={"text": "I concede"}).status_code == 404
    assert alex.post("/api/matches/other/disputes", json={"event": 1, "claim": "No"}).status_code == 404
    exported = served.run("export", "--format", "text", "--view", "Alex").stdout
    assert "Hand own0" in exported and "Hand other0" not in exported


def test_two_such_players_who_meet_have_each_their_own_seat(served):
    store(served, "met", ["alex", "ak99"])
    with Ledger(served.db, write=True) as ledger:
        match = ledger.read("met")
        ledger.append(match, [ev.Entry(ev.MatchFiled(players=("Sam Wu", "Alex")), match.last_action + 1)])
    for name, own, other in (("Alex", "Hand met1", "Hand met0"), ("Sam Wu", "Hand met0", "Hand met1")):
        shown = all_shown_to(served.program(name, "player"), "met", (1,))
        assert own in shown and other not in shown
    saved = served.program("Alex", "player").post("/api/matches/met/notes", json={"text": "Mine"})
    assert "account of Alex" in saved.json()["events"][0]["text"]


def test_a_player_with_no_match_yet_or_no_account_is_not_taken_for_the_account(served):
    store(served, "other", ["alex", "cy1"], ["Sam Wu", "Cy"])
    assert opened_by(served, "Alex") == []
    store(served, "own", ["Alex", "Bo"])
    assert opened_by(served, "Alex") == ["own"]


def test_a_replay_that_is_not_filed_yet_does_not_go_to_whoever_is_called_as_its_account_is(served):
    served.run("import", REPLAYS / "table1.json")
    assert len(opened_by(served, "KAI_plays")) == 1
    store(served, "own", ["ak99", "bo1"], ["Kai_Plays", "Bo"])
    assert opened_by(served, "Kai_Plays") == ["own"]


def test_an_account_opens_its_matches_whether_filed_or_not_unless_two_people_share_it(served):
    served.run("import", REPLAYS / "table1.json")
    store(served, "filed", ["kai_plays", "bo1"], ["Kai Tanaka", "Bo"])
    assert len(opened_by(served, "kai_plays")) == 2
    store(served, "lent", ["kai_plays", "cy1"], ["Sam Wu", "Cy"])
    assert (opened_by(served, "kai_plays"), opened_by(served, "sam wu")) == ([], ["lent"])


def test_whoever_invites_sees_which_matches_the_link_opens(served):
    store(served, "own", ["ak99", "bo1"], ["Alex", "Bo"])
    store(served, "other", ["alex", "cy1"], ["Sam Wu", "Cy"])
    page = text_of(served.browser("Sato", "judge").fill("/people", name="Alex", role="player"))
    assert "Alex v Bo As Alex, account ak99" in page and "Sam Wu" not in page
    said = served.run("invite", "Alex", "--role", "player")
    assert "opens own, as Alex, account ak99" in said.stderr and "other" not in said.stderr
    assert len(said.stdout.split()) == 1


def test_a_link_made_ahead_of_the_pairings_is_not_taken_for_an_account_that_comes_later(served):
    alex = served.program("Alex", "player")
    store(served, "other", ["Alex", "cy1"], ["Sam Wu", "Cy"])
    assert alex.get("/api/matches").json() == []
    assert alex.post("/api/matches/other/notes", json={"text": "I concede"}).status_code == 404
    store(served, "own", ["ak99", "bo1"], ["Alex", "Bo"])
    assert [each["match"] for each in alex.get("/api/matches").json()] == ["own"]


def test_a_link_made_ahead_of_a_sheet_is_not_taken_for_an_account_in_it(served):
    alex = served.program("Alex", "player")
    rows = "Round,Table,Player 1,Account 1,Player 2,Account 2,Result\n1,1,Sam Wu,Alex,Cy,cy1,2-0\n"
    Path("sheet.csv").write_text(rows)
    served.run("import", "--pairings", "sheet.csv", "--tournament", "Cup")
    assert alex.get("/api/matches").json() == []


def test_a_link_for_an_account_lasts_when_its_replay_is_given_real_names(served):
    served.run("import", REPLAYS / "table1.json")
    kai = served.program("kai_plays", "player")
    served.run("file", "table1", "--players", "kai_plays=Kai Tanaka, mio88=Mio Sato")
    store(served, "later", ["kai_plays", "bo1"], ["Kai Tanaka", "Bo"])
    assert len(kai.get("/api/matches").json()) == 2


def test_a_link_made_ahead_of_a_replay_opens_it_only_if_it_is_spelt_as_the_account_is(served):
    named, exact = served.program("Kai_Plays", "player"), served.program("kai_plays", "player")
    served.run("import", REPLAYS / "table1.json")
    assert [len(each.get("/api/matches").json()) for each in (named, exact)] == [0, 1]
