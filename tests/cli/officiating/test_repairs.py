from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest

from tests.cli_runner import EXAMPLES, run, run_json
from tests.shared import SHARED, needs_shared

JUDGE = ("--judge", "Sato")
BOARD = """
rules ygo
players Kai, Mio
card dragon owner=Kai at=m1 atk=3000 def=2000
card wolf owner=Mio at=m1 atk=2000 def=100
card wall owner=Mio at=m2 atk=0 def=3500 position=defense
card claw owner=Mio at=s1 kind=equip
card cub owner=Mio at=hand atk=100 def=100
turn Mio
equip claw wolf
turn Kai
"""


def mistaken(play):
    Path("t.match").write_text(BOARD + play)
    run("import", "t.match")
    (finding,) = (f for f in run_json("audit", "t", status=1)[0]["findings"] if f["severity"] == "error")
    return finding["event"]


def places(*arguments):
    return {card["id"]: (card["place"], card["position"]) for card in run_json("board", "t", *arguments)[0]["cards"]}


def fates(status=0):
    return [(d["card"]["id"], d["by"], d["to"]) for d in run_json("audit", "t", status=status)[0]["destructions"]]


def test_a_correction_destroys_a_missed_card_with_its_derived_verdict_and_consequences():
    event = mistaken("attack dragon wolf\nruled wolf survived\nturn Mio")
    history = run_json("log", "t")
    run("correct", "t", event, "ruled wolf destroyed by battle", *JUDGE)
    assert fates() == [("wolf", "battle", "graveyard"), ("claw", "rule", "graveyard")]
    assert [told["text"] for told in run_json("log", "t")[: len(history)]] == [told["text"] for told in history]
    assert run_json("log", "t")[event - 1]["corrected_by"] == len(history) + 1
    assert places("--as-of", len(history))["wolf"] == ("m1", "attack")
    run("audit", "t", "--as-of", len(history), status=1)


def test_a_correction_brings_a_wrongly_destroyed_card_back_as_it_stood():
    event = mistaken("attack dragon wall\nruled wall destroyed by battle")
    run("correct", "t", event, "ruled wall survived", *JUDGE)
    assert (fates(), places()["wall"]) == ([], ("m2", "defense"))


def test_a_card_cannot_come_back_to_a_zone_that_is_taken():
    event = mistaken("attack dragon wall\nruled wall destroyed by battle\nmove cub m2")
    assert "now holds cub" in run("correct", "t", event, "ruled wall survived", *JUDGE, status=2).stderr
    run("correct", "t", event, "move wall m3 position=defense", *JUDGE)
    assert fates() == []


def test_a_correction_that_leaves_the_board_wrong_puts_nothing_right():
    event = mistaken("attack dragon wolf\nruled wolf destroyed to=banished")
    assert "still stands" in run("correct", "t", event, "move wolf hand", *JUDGE).stderr
    run("audit", "t", status=1)
    run("correct", "t", event, "move wolf graveyard", *JUDGE)
    assert fates()[0] == ("wolf", "battle", "graveyard")


def test_wrong_life_is_put_right_only_by_the_right_amount():
    event = mistaken("attack dragon wolf\nruled Mio takes 500")
    run("correct", "t", event, "pay Mio 0", *JUDGE)
    run("audit", "t", status=1)
    run("correct", "t", event, "life Mio 7000", *JUDGE)
    assert run_json("audit", "t")[0]["games"][0]["life"] == [8000, 7000]


@pytest.mark.parametrize(
    ("line", "said"), [("attack dragon wall", "is play"), ("move wlf hand", "Did you mean 'wolf'?")]
)
def test_a_bad_correction_stores_nothing(line, said):
    event = mistaken("attack dragon wolf\nruled wolf survived")
    before = run_json("log", "t")
    assert said in run("correct", "t", event, "pay Mio 1", line, *JUDGE, status=2).stderr
    assert run_json("log", "t") == before


def test_a_rewind_restores_the_board_and_can_itself_be_rewound():
    event = mistaken("attack dragon wolf\nruled wolf survived\nturn Mio\nattack wolf dragon")
    (impact,) = run_json("impact", "t")
    end, to, as_played = len(run_json("log", "t")), impact["rewind_to"], places()
    assert "middle of an action" in run("rewind", "t", to + 1, *JUDGE, status=2).stderr
    run("rewind", "t", to, *JUDGE)
    (result,) = run_json("audit", "t")
    assert (places(), result["destructions"], result["games"][0]["life"]) == (places("--at", to), [], [8000, 8000])
    assert [(f["event"], f["stands"], f["put_right"]) for f in result["findings"]] == [(event, False, end + 1)]
    assert places("--at", end) == as_played
    assert "already" in run("rewind", "t", to, *JUDGE, status=2).stderr
    run("rewind", "t", end, *JUDGE)
    assert places() == as_played
    run("audit", "t", status=1)


def test_as_of_takes_a_time_in_any_zone():
    run("import", EXAMPLES / "ciel.match")
    run("note", "ciel", "later", *JUDGE)
    log = run_json("log", "ciel")
    stored = datetime.fromisoformat(log[0]["recorded_at"]).astimezone(timezone(timedelta(hours=9)))
    assert run_json("log", "ciel", "--as-of", stored.isoformat(timespec="microseconds")) == log[:-1]
    assert run_json("log", "ciel", "--as-of", log[-1]["recorded_at"][:10]) == log
    assert "did not have" in run("board", "ciel", "--as-of", "2001-01-01", status=2).stderr
    assert "not a moment" in run("board", "ciel", "--as-of", "yesterday", status=2).stderr


def test_as_of_the_middle_of_an_action_nothing_is_missing_yet():
    for event in range(1, 23):
        assert run_json("audit", EXAMPLES / "ciel.match", "--as-of", event)[0]["findings"] == []


def test_impact_gives_both_boards_and_the_first_action_that_could_not_have_happened():
    mistaken("attack dragon wolf\nruled wolf survived\nturn Mio\nposition wall attack\nattack wolf dragon")
    (impact,) = run_json("impact", "t")
    differences = {row["subject"]: row["should_be"] for row in impact["boards"][0]["differences"]}
    assert differences == {"wolf": "in the Graveyard", "claw": "in the Graveyard"}
    assert impact["first_impossible"]["text"] == "wolf attacks dragon."
    assert "As it should have been" in run("impact", "t").stdout


def test_impact_finds_a_zone_that_would_not_have_been_free():
    mistaken("attack dragon wall\nruled wall destroyed\nmove cub m2")
    assert "wall is there" in run_json("impact", "t")[0]["first_impossible"]["why"]


def test_impact_lists_the_triggers_that_a_wrong_call_allowed():
    mistaken("attack dragon wall\nruled wall destroyed\neffect cub because wall destroyed by battle\n  gain Mio 500")
    (impact,) = run_json("impact", "t")
    assert [trigger["card"]["id"] for trigger in impact["wrong_triggers"]] == ["cub"]
    assert (impact["boards"][-1]["played"]["life"], impact["boards"][-1]["should_be"]["life"]) == (
        [7500, 8500],
        [7500, 8000],
    )
    assert impact["first_impossible"] is None
    assert "no wrong call at event 3" in run("impact", "t", 3, status=2).stderr


def test_another_rule_set_shows_the_verdicts_that_change_and_stores_nothing():
    Path("t.match").write_text(
        "rules ygo\nplayers A, B\ncard x owner=A at=m1 atk=0\ncard y owner=B at=m1 atk=0\nturn A\nattack x y"
    )
    run("import", "t.match")
    before = run_json("log", "t")
    for other in (("--rules", "ygo-2010"), ("--option", "zero-battle=both")):
        (result,) = run_json("audit", "t", *other)
        assert [(change["card"]["id"], change["was"]) for change in result["changes"]] == [
            ("x", "not destroyed"),
            ("y", "not destroyed"),
        ]
    assert run_json("audit", "t", "--rules", "ygo")[0]["changes"] == []
    assert "another game" in run("audit", "t", "--rules", "zx", status=2).stderr
    assert run_json("log", "t") == before


@needs_shared
def test_refereeing_the_stated_causes_again_changes_no_verdict():
    for log in sorted((SHARED / "logs").glob("*.match")) + sorted(Path(__file__).parents[2].glob("rulings/y*.match")):
        rules = next(line.split()[1:] for line in log.read_text("utf-8").splitlines() if line.startswith("rules"))
        result = run(
            "audit", log, "--json", "--rules", rules[0], *(f"--option={each}" for each in rules[1:]), status=None
        )
        assert result.stdout.rstrip().endswith('"changes":[]}'), log


def test_a_game_that_is_over_is_not_corrected_without_its_result():
    event = mistaken("life Kai 1000\nattack dragon wolf\nruled wolf survived\nturn Mio\nattack wolf Kai")
    assert "the game is over" in run("correct", "t", event, "ruled wolf destroyed", *JUDGE, status=2).stderr
    run("correct", "t", event, "ruled wolf destroyed", "life Kai 1000", "result Kai wins by time", *JUDGE)
    assert run_json("audit", "t")[0]["games"][0]["winner"] == 0


def test_a_correction_that_restores_the_mistake_makes_it_stand_again():
    event = mistaken("attack dragon wolf\nruled wolf survived")
    run("correct", "t", event, "ruled wolf destroyed", *JUDGE)
    run("correct", "t", event, "move wolf m1", *JUDGE)
    run("audit", "t", status=1)


def test_impact_undoes_both_halves_of_a_battle_called_backwards():
    Path("t.match").write_text(
        BOARD + "attack dragon wolf\nruled dragon destroyed\nruled wolf survived\nturn Mio\nattack wolf Kai"
    )
    assert run_json("impact", "t.match")[0]["first_impossible"]["text"] == "wolf attacks Kai directly."


def test_a_correction_that_brings_a_rightly_destroyed_card_back_puts_no_call_right():
    event = mistaken("attack dragon wolf\nruled wolf destroyed by rule")
    run("correct", "t", event, "move wolf m1", *JUDGE)
    findings = run_json("audit", "t", status=1)[0]["findings"]
    assert [(f["kind"], f["stands"]) for f in findings] == [("wrong-ruling", True), ("brought-back", True)]


def test_another_rule_set_keeps_a_correction_and_the_filing():
    event = mistaken("attack dragon wolf\nruled wolf survived\nturn Mio")
    run("correct", "t", event, "ruled wolf destroyed by battle", *JUDGE)
    run("file", "t", "--tournament", "Cup")
    (result,) = run_json("audit", "t", "--rules", "ygo-2010")
    assert [(d["card"]["id"], d["by"]) for d in result["destructions"]] == [("wolf", "battle"), ("claw", "rule")]
    assert (result["changes"], result["tournament"]) == ([], "Cup")


def test_a_correction_that_names_the_wrong_cause_is_an_error_itself():
    event = mistaken("attack dragon wolf\nruled wolf survived")
    run("correct", "t", event, "ruled wolf destroyed by effect", *JUDGE)
    assert fates(status=1)[0] == ("wolf", "battle", "graveyard")
    assert "The correction calls wolf destroyed by an effect" in run("audit", "t", status=1).stdout


def test_a_correction_cannot_change_the_rules():
    event = mistaken("attack dragon wolf\nruled wolf survived")
    assert "'rules' belongs at the head of a log" in run("correct", "t", event, "rules zx", *JUDGE, status=2).stderr


def test_why_tells_of_a_destruction_that_a_correction_took_back():
    event = mistaken("attack dragon wall\nruled wall destroyed by battle")
    run("correct", "t", event, "ruled wall survived", *JUDGE)
    assert "correction took that back" in " ".join(run("why", "t", "wall").stdout.split())
