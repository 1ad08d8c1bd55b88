import csv
from pathlib import Path

import pytest

from tests.cli_runner import EXAMPLES, run, run_json

JUDGE = ("--judge", "Sato")
AURA = """
rules zx
players Aoi, Ren
card fog owner=Ren at=b2 power=4000
  power -3000 to adjacent enemy
card imp owner=Aoi at=hand power=3000
turn Aoi
move imp a2
"""


def stored(name, text):
    Path(f"{name}.match").write_text(f"# {name}\n{text}")
    run("import", f"{name}.match")


def audited(match, status=0):
    return run_json("audit", match, status=status)[0]


def test_a_ruling_against_a_derived_verdict_is_an_error_until_a_later_one_replaces_it():
    stored("t", "rules ygo\nplayers A, B\ncard x owner=A at=m1 atk=2\ncard y owner=B at=m1 atk=1\nturn A\nattack x y")
    event = audited("t")["destructions"][0]["event"]
    run("ruling", "t", event, "it destroyed by effect of x", *JUDGE)
    result = audited("t", 1)
    assert [(f["kind"], f["stands"]) for f in result["findings"]] == [("wrong-ruling", True)]
    assert result["destructions"][0]["by"] == "battle"
    run("ruling", "t", event, "y was destroyed by battle with x.", *JUDGE)
    assert [f["stands"] for f in audited("t")["findings"]] == [False]


def test_a_ruling_that_repeats_the_tables_call_is_the_same_mistake():
    run("import", EXAMPLES / "ciel.match")
    run("ruling", "ciel", 23, "ciel2 destroyed by effect of ryouma", *JUDGE)
    assert [f["event"] for f in audited("ciel", 1)["findings"] if f["severity"] == "error"] == [23]


def test_other_words_are_kept_as_text_but_a_mistyped_call_is_refused():
    run("import", EXAMPLES / "ciel.match")
    assert "kept as text" in run("ruling", "ciel", 23, "Play on", *JUDGE).stderr
    assert (
        "Did you mean 'ryouma'?"
        in run("ruling", "ciel", 23, "ciel2 destroyed by effect of ryoma", *JUDGE, status=2).stderr
    )
    assert "no event 99" in run("ruling", "ciel", 99, "Play on", *JUDGE, status=2).stderr
    assert "Import it first" in run("ruling", EXAMPLES / "ciel.match", 3, "Play on", *JUDGE, status=2).stderr


def test_a_ruling_settles_what_a_manual_simulator_leaves_unknown():
    run("import", EXAMPLES / "tournament" / "table2.json")
    guessed, unknown = audited("table2")["destructions"]
    assert (guessed["by"], guessed["basis"], unknown["by"]) == ("battle", "inferred", "unknown")
    source = next(
        t["cards"][0] for t in reversed(run_json("log", "table2")[: unknown["event"]]) if t["type"] == "activated"
    )
    run("ruling", "table2", unknown["event"], f"it destroyed by effect of {source['id']}", *JUDGE)
    run("ruling", "table2", guessed["event"], "not destroyed", *JUDGE)
    fates = {fate["event"]: fate for fate in audited("table2")["destructions"]}
    assert guessed["event"] not in fates
    settled = fates[unknown["event"]]
    assert (settled["by"], settled["sources"], settled["basis"]) == ("effect", [source], "recorded")
    assert "Not destroyed, by a judge's ruling" in run("why", "table2", guessed["card"]["id"]).stdout


def test_a_ruling_can_make_a_plain_move_of_a_manual_simulator_a_destruction():
    run("import", EXAMPLES / "tournament" / "table1.json")
    listed = {fate["event"] for fate in audited("table1")["destructions"]}
    move = next(t for t in run_json("log", "table1") if t["to"] == "graveyard" and t["event"] not in listed)
    run("ruling", "table1", move["event"], "destroyed by rule", *JUDGE)
    (added,) = (fate for fate in audited("table1")["destructions"] if fate["event"] not in listed)
    assert (added["event"], added["by"], added["from"]) == (move["event"], "rule", move["from"])


@pytest.mark.parametrize("view", [(), ("--view", "public")])
@pytest.mark.parametrize(("by", "source"), [("effect", "fog"), ("rule", "")])
def test_a_ruling_on_one_event_settles_its_open_point_in_every_view(by, source, view):
    stored("one", AURA)
    event = audited("one")["destructions"][0]["event"]
    (ruled,) = run_json("ruling", "one", event, f"it destroyed by {by}", *JUDGE)
    (fate,) = csv.DictReader(run("export", "--format", "csv", "--table", "destructions", *view).stdout.splitlines())
    assert (fate["by"], fate["sources"], fate["ruling"]) == (by, source, str(ruled["last"]))


def test_the_head_judge_settles_an_open_point_once_for_the_whole_tournament():
    point = ("--point", "zx-entered-aura", "--reading", "effect")
    for name in ("one", "two", "elsewhere"):
        stored(name, AURA)
    run("file", "one", "two", "--tournament", "Cup")
    assert "head judge" in run("ruling", "--tournament", "Cup", *point, *JUDGE, status=2).stderr
    run("ruling", "--tournament", "cup", *point, *JUDGE, "--head-judge")
    stored("late", AURA)
    run("file", "late", "--tournament", "Cup")
    verdicts = {
        a["match"]: (a["destructions"][0]["by"], a["destructions"][0]["player"], len(a["findings"]))
        for a in run_json("audit")
    }
    assert verdicts == {**dict.fromkeys(("one", "two", "late"), ("effect", 1, 0)), "elsewhere": ("rule", None, 1)}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--point", "zx-nothing", "--reading", "effect"), "no open point"),
        (("--point", "zx-cost", "--reading", "x"), "readings are"),
    ],
)
def test_an_unknown_point_or_reading_is_refused(arguments, said):
    stored("one", AURA)
    assert said in run("ruling", "one", *arguments, *JUDGE, status=2).stderr


def test_views_keep_private_notes_and_the_other_players_account_out():
    run("import", EXAMPLES / "ciel.match")
    run("note", "ciel", "judges only", *JUDGE)
    run("note", "ciel", "for everyone", "--public", *JUDGE)
    run("note", "ciel", "what Ren says", "--player", "Ren")

    def seen(*view):
        text = run("log", "ciel", "--all", *view).stdout + run("log", "ciel", "--json", *view).stdout
        return [said in text for said in ("judges only", "for everyone", "what Ren says", "Last Resort", "secret")]

    assert seen() == [True] * 5
    assert seen("--view", "public") == [False, True, False, False, False]
    assert seen("--view", "Ren") == [False, True, True, False, False]
    assert seen("--view", "Aoi") == [False, True, False, True, True]


@pytest.fixture
def inferred():
    """The event of the example duel's destruction by effect, whose source is only inferred."""
    run("import", EXAMPLES / "duel.yrpX")
    return next(fate["event"] for fate in audited("duel")["destructions"] if fate["basis"] == "inferred")


def verdict_at(event):
    return next((fate["by"], fate["basis"]) for fate in audited("duel")["destructions"] if fate["event"] == event)


@pytest.mark.parametrize("disputed", ["ruling", "move"])
def test_an_overturned_ruling_is_no_longer_the_verdict(inferred, disputed):
    (ruled,) = run_json("ruling", "duel", inferred, "destroyed by rule", *JUDGE)
    assert verdict_at(inferred) == ("rule", "recorded")
    run("dispute", "open", "duel", ruled["last"] if disputed == "ruling" else inferred, "No", "--player", 0)
    run("dispute", "decide", "duel", "--overturn", *JUDGE, "--head-judge")
    assert verdict_at(inferred) == ("effect", "inferred")


def test_only_the_head_judge_can_replace_or_retract_the_head_judges_ruling(inferred):
    (ruled,) = run_json("ruling", "duel", inferred, "destroyed by rule", *JUDGE, "--head-judge")
    for attempt in ((inferred, "destroyed by effect"), (ruled["last"], "--retract")):
        assert "only the head judge" in run("ruling", "duel", *attempt, *JUDGE, status=2).stderr
    run("ruling", "duel", ruled["last"], "--retract", *JUDGE, "--head-judge")
    assert verdict_at(inferred) == ("effect", "inferred")
    assert "is no ruling" in run("ruling", "duel", inferred, "--retract", *JUDGE, status=2).stderr


def test_a_ruling_that_cannot_fit_its_event_of_a_replay_is_refused(inferred):
    assert "no such battle" in run("ruling", "duel", inferred, "destroyed by battle", *JUDGE, status=2).stderr
    run("import", EXAMPLES / "tournament" / "table1.json")
    summon = next(told["event"] for told in run_json("log", "table1") if told["how"] == "summon")
    assert "does not leave" in run("ruling", "table1", summon, "destroyed by effect", *JUDGE, status=2).stderr


def test_a_ruling_takes_a_cards_name_without_quotes():
    run("import", EXAMPLES / "ciel.match")
    run("ruling", "ciel", 18, "it destroyed by effect of Sakamoto Ryouma", *JUDGE)
    assert run_json("log", "ciel")[-1]["text"].endswith("destroyed by the effect of Sakamoto Ryouma.")


def test_impact_supposes_that_a_replays_card_should_have_stayed(inferred):
    (impact,) = run_json("impact", "duel", inferred)
    (difference,) = impact["boards"][0]["differences"]
    assert (difference["played"], difference["should_be"][:4]) == ("in the Graveyard", "in m")


@pytest.mark.parametrize(
    ("call", "errors"), [("y destroyed by battle", 1), ("y survived", 1), ("y destroyed by rule", 2)]
)
def test_a_ruling_on_a_missed_destruction_is_held_against_the_rules_not_the_board(call, errors):
    cards = "card x owner=A at=m1 atk=2\ncard y owner=B at=m1 atk=1"
    stored("t", f"rules ygo\nplayers A, B\n{cards}\nturn A\nattack x y\nruled y survived")
    run("ruling", "t", audited("t", 1)["findings"][0]["event"], call, *JUDGE)
    assert [finding["stands"] for finding in audited("t", 1)["findings"]] == [True] * errors


def test_a_tournaments_ruling_follows_the_tournament_and_outranks_a_floor_judge():
    point = ("--point", "zx-entered-aura", "--reading")
    stored("one", AURA)
    run("file", "one", "--tournament", "Cup")
    run("ruling", "--tournament", "Cup", *point, "effect", *JUDGE, "--head-judge")
    assert "only the head judge" in run("ruling", "one", *point, "nobody", *JUDGE, status=2).stderr
    named = AURA.replace("turn Aoi", "tournament Cup\nturn Aoi")
    run("record", "live", stdin=named)
    stored("typed", named)
    run("file", "one", "--tournament", "Other")
    verdicts = {each["match"]: each["destructions"][0]["by"] for each in run_json("audit")}
    assert verdicts == {"live": "effect", "typed": "effect", "one": "rule"}
