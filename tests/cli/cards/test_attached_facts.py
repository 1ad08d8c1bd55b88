import json
import shutil
from pathlib import Path

from tests.cli_runner import EXAMPLES, run, run_json
from tests.ledger.cards.lists import database
from tests.ledger.readers.edopro.example import AXE, ELF

OLD_LEDGER = Path(__file__).parents[2] / "formats" / "1" / "ledger.db"


def cards():
    return database(
        "cards.cdb",
        (ELF[0], "Twin Sprite", "Two of a kind.", 0, 0x11, 1900, 900, 4, 2, 1),
        (AXE, "Grim Hatchet", "The equipped monster gains 1000 ATK.", 0, 0x40002, 0, 0, 0, 0, 0),
    )


def events(match):
    return run("export", match, "--format", "jsonl").stdout.splitlines()[1:]


def test_a_stored_replay_gains_names_and_sources_and_no_event_changes():
    run("import", EXAMPLES / "duel.yrpX", EXAMPLES / "ciel.match")
    before = events("duel")
    assert "2 cards to 1 of 1 EDOPro replay." in run("cards", "attach", "--cards", cards()).stdout
    assert events("duel")[: len(before)] == before
    assert "+1000 from Grim Hatchet" in " ".join(run("why", "duel", "twin sprite").stdout.split())
    again = run("cards", "attach", "duel", "--cards", "cards.cdb", "--json").stdout
    assert json.loads(again) == {"match": "duel", "cards": 0, "problem": ""}


def test_every_report_uses_the_names_that_came_later():
    run("import", EXAMPLES / "duel.yrpX")
    run("cards", "attach", "--cards", cards())
    fate = next(each for each in run_json("audit", "duel")[0]["destructions"] if each["card"]["code"] == ELF[0])
    assert "Suppose that Twin Sprite" in run_json("impact", "duel", fate["event"])[0]["finding"]["message"]
    for view in ("role:judge", "public"):
        assert ",Twin Sprite," in run("export", "duel", "--format", "csv", "--table", "cards", "--view", view).stdout
    wrong = run("ruling", "duel", fate["event"], f"{fate['card']['id']} not destroyed", "--judge", "Sato")
    assert "The floor judge ruled Twin Sprite" in " ".join(wrong.stdout.split())


def test_the_last_releases_ledger_takes_card_facts_and_still_verifies():
    shutil.copy(OLD_LEDGER, "old.db")
    results = run("--db", "old.db", "cards", "attach", "--cards", cards(), "--json").stdout.splitlines()
    assert sum(json.loads(line)["cards"] for line in results) > 0
    assert "every chain holds" in run("--db", "old.db", "verify").stdout


def test_it_needs_a_library_and_a_replay():
    run("import", EXAMPLES / "ciel.match")
    assert "matchledger cards update" in run("cards", "attach", status=2).stderr
    assert "ciel is a match log" in run("cards", "attach", "ciel", "--cards", cards(), status=2).stderr


def test_the_games_of_a_match_share_one_copy_of_each_text():
    duel = (EXAMPLES / "duel.yrpX").read_bytes()
    Path("one.yrpX").write_bytes(duel)
    # No reader uses this byte of the header.
    Path("two.yrpX").write_bytes(duel[:20] + b"\1" + duel[21:])
    run("import", "one.yrpX", "two.yrpX", "--group", "--cards", cards())
    assert sum("card-described" in line for line in events("one")) == 2
