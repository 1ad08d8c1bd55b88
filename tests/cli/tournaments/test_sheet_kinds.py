"""Each kind of pairings sheet, from the file to the players' records."""

import csv
from pathlib import Path

import pytest

from tests.cli_runner import run
from tests.ledger.readers.pairings.files import konami, xlsx

HEADING = ["Table", "Player 1", "Player 2", "Result"]
SHEETS = {
    "cup.xlsx": xlsx(
        {
            "Round 1": [HEADING, [1, "Kai Tanaka", "Mio Sato", "2-1"]],
            "Round 2": [HEADING, [1, "Kai Tanaka", "Mio Sato", "0-2"]],
        }
    ),
    "cup.Tournament": konami((1, 1, 101, 102, "Winner", 101), (2, 1, 101, 102, "Winner", 102)).encode(),
    "challonge.csv": b"id,round,player1_id,player2_id,player1_name,player2_name,winner_id,scores_csv\n"
    b"71,1,11,12,Kai Tanaka,Mio Sato,11,0--1\n72,2,11,12,Kai Tanaka,Mio Sato,12,-1-0\n",
}


@pytest.mark.parametrize("name", SHEETS)
def test_its_results_count_once_however_often_it_is_brought_in(name):
    Path(name).write_bytes(SHEETS[name])
    for _ in range(2):
        run("import", "--tournament", "Spring Cup", "--pairings", name)
    run("export", "--table", "matches", "-o", "matches.csv")
    rows = csv.DictReader(Path("matches.csv").read_text(encoding="utf-8-sig").splitlines())
    assert sorted((row["round"], row["player"], row["result"]) for row in rows) == [
        ("1", "Kai Tanaka", "win"),
        ("1", "Mio Sato", "loss"),
        ("2", "Kai Tanaka", "loss"),
        ("2", "Mio Sato", "win"),
    ]
