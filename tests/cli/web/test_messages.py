"""Each front end words a refusal for itself, and leaves the user's own text as it was."""

from pathlib import Path

import pytest

from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES, run, run_json

JUDGE = ("--judge", "Sato")
AMBIGUOUS = "round,table,player 1,player 2,date\n1,1,Kai,Mio,3/4/2026\n"
# Each looks like something that a front end words differently.
OWN_TEXTS = ["Kai `players` T", "Mio (`reason`)", "X. Use 'matchledger log' now"]


@pytest.fixture(autouse=True)
def ciel(served):
    served.run("import", EXAMPLES / "ciel.match")


@pytest.mark.parametrize("name", OWN_TEXTS)
def test_a_name_comes_through_everywhere(served, name):
    refused = served.run("penalty", "ciel", name, "warning", *JUDGE, status=2)
    assert f"'{name}'" in refused.stderr
    page = served.browser("Sato", "judge").fill("/matches/ciel/penalty", player=name, penalty="warning", reason="Slow")
    assert f"'{name}'" in text_of(page)
    sent = {"player": name, "penalty": "warning"}
    assert f"'{name}'" in served.program("Bot", "judge").post("/api/matches/ciel/penalties", json=sent).json()["error"]


def test_an_argument_is_a_flag_at_a_terminal_and_a_field_on_a_page(served):
    served.run("dispute", "open", "ciel", 21, "Wrong", "--player", "Aoi")
    refused = served.run("dispute", "decide", "ciel", "--uphold", "--remedy", "warning", *JUDGE, status=2)
    assert "a penalty needs a player (--against), and" in refused.stderr
    page = served.browser("Sato", "judge").fill("/matches/ciel/dispute?event=22", player="", claim="Wrong")
    assert 'id="player-refusal" role="alert">say which player disputes it<' in page.text
    answer = served.program("Bot", "judge").post("/api/matches/ciel/disputes", json={"event": 22, "claim": "Wrong"})
    assert answer.json()["error"] == "say which player disputes it"


def test_a_command_is_suggested_only_at_a_terminal(served):
    refused = served.run("ruling", "ciel", 22, "--retract", *JUDGE, status=2)
    assert "in force. Give its own number, from 'matchledger log'" in refused.stderr
    page = served.browser("Sato", "judge").fill("/matches/ciel/lift?event=22")
    assert "event 22 is no ruling, and no penalty that is in force<" in page.text


def test_a_file_keeps_its_name_and_its_problem_keeps_its_flag(served):
    Path("the `view` sheet.csv").write_text(AMBIGUOUS)
    said = served.run("import", "--pairings", "the `view` sheet.csv", "--tournament", "Cup", status=2).stderr
    assert "the `view` sheet.csv, line 2" in said and "(--date-order dmy or --date-order mdy)" in said
    files = {"files": ("the `view` sheet.csv", AMBIGUOUS)}
    page = text_of(served.browser("Sato", "judge").fill("/import", files=files, new_tournament="Cup"))
    assert "the `view` sheet.csv, line 2" in page and "(date order dmy or date order mdy)" in page


def test_a_problem_in_json_names_the_flag_or_the_argument(served):
    other = "match ciel\nrules ygo\nplayers Kai, Mio\nturn Kai\n"
    Path("other.match").write_text(other)
    run("import", "other.match")
    Path("other.match").write_text(other.replace("Kai", "Ren"))
    assert run_json("import", "other.match", status=2)[0]["problem"].endswith("(--as NEW-ID)")
    bot = served.program("Bot", "judge")
    answer = bot.post("/api/imports", files={"files": ("other.match", other)})
    while not answer.json()["over"]:
        answer = bot.get(f"/api/imports/{answer.json()['id']}")
    assert "(`as_id NEW-ID`)" in answer.text
