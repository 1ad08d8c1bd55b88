import csv
import io
from pathlib import Path

import pytest

from tests.cli_runner import run, run_json

LOG = """rules ygo
players Kai, Mio
card elf "Gemini Elf" owner=Kai at=m1 atk=1900 def=900
card twin "Gemini Elf" owner=Kai at=m2 atk=1900 def=900
card ox "Battle Ox" owner=Mio at=m1 atk=1700 def=1000
card bug "Man-Eater Bug" owner=Mio at=m2 atk=450 def=600 set
card held "Dark Magician" owner=Mio at=hand atk=2500 def=2100
turn Kai
attack elf ox
"""


@pytest.fixture(autouse=True)
def stored():
    Path("game.match").write_text(LOG.replace(" set\n", " position=set\n"))
    run("import", "game.match")


def cards(*arguments):
    text = run("export", "--format", "csv", "--table", "cards", *arguments).stdout
    return {(row["player"], row["card"]): row["copies"] for row in csv.DictReader(io.StringIO(text))}


def test_the_table_has_what_the_viewer_saw_used():
    public = {("Kai", "Gemini Elf"): "2", ("Mio", "Battle Ox"): "1"}
    assert cards("--view", "public") == cards("--view", "Kai") == public
    assert cards() == cards("--view", "Mio") == public | {("Mio", "Man-Eater Bug"): "1"}
    assert cards("--player", "Kai") == {("Kai", "Gemini Elf"): "2"}


def test_search_finds_a_card_that_was_only_played():
    assert "Man-Eater Bug" in run("search", "bug").stdout
    assert [(each["match"], each["player"]) for each in run_json("search", "--played", "bug")] == [("game", 1)]
    assert not run_json("search", "--played", "bug", "--player", "Kai")
    assert not run_json("search", "--played", "Dark Magician")
    assert [each["type"] for each in run_json("search", "ox")] == ["destruction"]
