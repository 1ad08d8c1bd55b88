"""An audit says what it checked, and counts unknown causes apart."""

import csv
from pathlib import Path

import pytest
from click.testing import CliRunner

from cli.main import matchledger
from ledger import events as ev
from tests.cli_runner import EXAMPLES, run, run_json
from tests.ledger.readers.duelingbook.builder import Duel
from tests.organiser import append, duel, log

GREEN = "\x1b[32m"


def battle(turn):
    Path("battle.match").write_text(
        'rules ygo\nplayers Lea, Noor\ncard a "Ogre" owner=Lea at=m1 atk=1800\n'
        f'card b "Imp" owner=Noor at=m1 atk=400\nturn Lea number={turn}\nattack a b\n'
    )
    return "battle.match"


def unplayed():
    Path("unplayed.match").write_text("rules ygo\nplayers Lea, Noor\n")
    return "unplayed.match"


def doubtful():
    """Two Celtic Guardians leave in the Battle Phase, with no attack or activation."""
    game = Duel(("lea", "noor"), "2026-03-14 11:00:00")
    game.game(0, (["Celtic Guardian"] * 2, ["Gemini Elf"]))
    for turn in range(2):
        if turn:
            game.turn(0)
        game.summon(0, "Celtic Guardian")
        game.turn(1)
        game.phase(1, "BP")
        game.send(0, "Celtic Guardian")
    Path("doubtful.json").write_bytes(game.data())
    return "doubtful.json"


def in_colour(*arguments):
    return CliRunner().invoke(matchledger, [str(each) for each in arguments], color=True).stdout


@pytest.mark.parametrize(
    ("record", "unchecked", "green"),
    [
        (lambda: battle(3), "whether each Summon, attack and typed effect was allowed", True),
        (lambda: battle(1), "the attack in turn 1", False),
        (lambda: duel("manual.json"), "never says why a card moved", False),
        (lambda: EXAMPLES / "duel.yrpX", "continuous effects", False),
        (unplayed, "none is on record", False),
    ],
)
def test_every_audit_says_what_it_could_not_check_and_green_means_checked(record, unchecked, green):
    file = record()
    page = run("export", file, "--format", "html").stdout
    texts = [run(*each, file).stdout for each in (("audit",), ("audit", "--brief"), ("export", "--format", "text"))]
    for text in (*texts, page):
        (line,) = (line for line in text.splitlines() if "Checked: " in line)
        assert unchecked in line.partition("Not checked: ")[2]
    covered = run_json("audit", file)[0]["coverage"]
    assert unchecked in str(covered["unchecked"])
    run("export", file, "--format", "html", "-o", "site/")
    index = Path("site/index.html").read_text(encoding="utf-8")
    reassuring = {covered["complete"], GREEN in in_colour("audit", file), 'class="findings settled"' in page}
    reassuring |= {"Nothing needs" in texts[1], "Nothing needs" in index, "badge settled" in index}
    assert reassuring == {green}


def test_a_play_that_could_not_be_read_is_not_checked():
    run("import", log("odd"))
    append("odd", ev.Unrecognised("Dance", ""))
    assert "the plays that could not be read" in run_json("audit")[0]["coverage"]["unchecked"]


def test_an_audit_that_could_not_read_a_file_is_not_green():
    Path("bad.match").write_text("rules ygo\nplayers Lea, Noor\nattack nobody\n")
    printed = in_colour("audit", battle(3), "bad.match", "--brief")
    assert "1 more could not be audited" in printed
    assert GREEN not in printed
    assert "not everything could be checked" in printed


def test_several_matches_get_a_line_for_each_kind_of_record():
    printed = run("audit", battle(3), unplayed(), duel("manual.json"), "--brief").stdout
    assert "1 DuelingBook replay. Checked: for notes only, life against attacks" in printed
    assert "none is on record (in 1 match)" in printed


def test_the_totals_tell_play_that_was_checked_for_notes_from_play_that_was_not_checked():
    assert "play was checked for notes only" in run("audit", duel("manual.json")).stdout
    assert "Play checked for notes only" in run("export", "manual.json", "--format", "html").stdout
    assert "no play was checked" in run("audit", unplayed()).stdout


def test_why_does_not_clear_a_card_of_a_manual_replay():
    assert "never says why" in run("why", duel("manual.json"), "Gemini Elf").stdout


def test_unknown_causes_are_counted_apart():
    run("import", duel("manual.json"), doubtful())
    assert "1 destruction (1 inferred), and 2 of unknown cause" in run("audit", "--brief").stdout
    assert "1 destruction, and 2 of unknown cause, in 2 matches" in run("search").stderr
    assert [(each["card"], each["known"], each["total"]) for each in run_json("totals")] == [
        ("Battle Ox", 1, 1),
        ("Celtic Guardian", 0, 2),
    ]
    assert [(each["destructions"], each["unknown"]) for each in run_json("matches")] == [(2, 2), (1, 0)]
    assert run("totals").stdout.split()[-2:] == ["1", "2"]
    games = csv.DictReader(run("export", "--format", "csv", "--table", "games").stdout.splitlines())
    assert [row["unknown"] for row in games] == ["2", "0"]
    run("export", "--format", "html", "-o", "site/")
    assert "0 destructions, and 2 of unknown cause" in Path("site/index.html").read_text(encoding="utf-8")
