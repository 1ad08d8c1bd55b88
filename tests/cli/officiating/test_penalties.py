"""Giving, disputing and lifting penalties, and what each output then says."""

from pathlib import Path

import pytest

from tests.cli_runner import EXAMPLES, run, run_json

SATO = ("--judge", "Sato")
HEAD = ("--judge", "Mori", "--head-judge")
THREE_GAMES = "rules ygo\nplayers Kai, Mio\nresult Kai wins\ngame 2\nresult Mio wins\ngame 3\nresult Kai wins\n"


def won_by_kai(*db):
    Path("m.match").write_text(THREE_GAMES)
    run(*db, "import", "m.match")


def saved(*command):
    return run_json(*command)[0]["first"]


def lift(event, *judge, **options):
    return run("ruling", "m", event, "--retract", *judge, **options)


def in_force():
    return [(row["name"], row["penalty"]) for row in run_json("penalties")]


def outputs():
    """All that speaks of the result or of the penalties in force."""
    (summary,) = run_json("matches")
    return {
        "penalties": run("penalties").stdout,
        "player": run("player", "Kai").stdout,
        "matches": (summary["winner"], summary["counts"], summary["penalties"], summary["to_review"]),
        "table": run("export", "--format", "csv", "--table", "matches").stdout,
        "text": run("export", "m", "--format", "text", "--view", "Kai").stdout.splitlines()[2],
        "findings": run_json("audit", "m")[0]["findings"],
    }


@pytest.mark.parametrize("kind", ["caution", "game-loss", "match-loss", "disqualification"])
@pytest.mark.parametrize("undone", ["overturned", "lifted"])
def test_a_penalty_that_is_undone_leaves_everything_as_it_was(kind, undone):
    won_by_kai()
    before = outputs()
    event = saved("penalty", "m", "Kai", kind, *HEAD)
    assert in_force() == [("Kai", kind)] and outputs() != before
    if undone == "lifted":
        lift(event, *HEAD)
    else:
        run("dispute", "open", "m", event, "It was not me", "--player", "Kai")
        run("dispute", "decide", "m", "--overturn", *HEAD)
    assert outputs() == before
    assert f"It was {undone} at event" in run_json("log", "m")[event - 1]["text"]
    assert f",{kind}," not in run("export", "--format", "csv", "--table", "rulings").stdout
    assert "Kai won 2–1" in run("export", "m", "--format", "html", "--view", "Kai").stdout
    assert "already" in lift(event, *HEAD, status=2).stderr


def test_every_list_says_won_by_penalty():
    won_by_kai()
    run("penalty", "m", "Kai", "match-loss", *SATO)
    assert "Mio won by penalty" in run("matches").stdout
    assert "won by penalty" in run("player", "Mio").stdout and "lost by penalty" in run("player", "Kai").stdout


def test_the_head_judge_restores_a_penalty_that_the_floor_judge_overturned():
    won_by_kai()
    event = saved("penalty", "m", "Kai", "match-loss", *SATO)
    run("dispute", "open", "m", event, "Too harsh", "--player", "Kai")
    run("dispute", "decide", "m", "--overturn", "--remedy", "warning", "--against", "Kai", *SATO)
    assert in_force() == [("Kai", "warning")]
    assert "Mio appeals" in run("dispute", "appeal", "m").stdout
    run("dispute", "decide", "m", "--uphold", *HEAD)
    assert in_force() == [("Kai", "match-loss")]
    assert ",warning," not in run("export", "--format", "csv", "--table", "rulings").stdout
    assert "only the head judge" in lift(event, *SATO, status=2).stderr


def test_a_floor_judge_cannot_undo_the_head_judges_penalty():
    won_by_kai()
    event = saved("penalty", "m", "Kai", "match-loss", *HEAD)
    run("dispute", "open", "m", event, "Too harsh", "--player", "Kai")
    assert "only the head judge" in lift(event, *SATO, status=2).stderr
    assert "only the head judge" in run("dispute", "decide", "m", "--overturn", *SATO, status=2).stderr
    assert in_force() == [("Kai", "match-loss")]


def test_lifting_a_penalty_can_itself_be_disputed():
    won_by_kai()
    event = saved("penalty", "m", "Kai", "match-loss", *SATO)
    lift(event, *SATO)
    claim = ("He did cheat", "--player", "Mio")
    assert f"dispute event {event + 1}" in run("dispute", "open", "m", event, *claim, status=2).stderr
    run("dispute", "open", "m", event + 1, *claim)
    run("dispute", "decide", "m", "--overturn", *HEAD)
    assert in_force() == [("Kai", "match-loss")]


def test_the_penalty_of_a_decision_is_lifted_and_the_decision_stands():
    won_by_kai()
    run("dispute", "open", "m", 3, "I did not lose", "--player", "Mio")
    event = saved("dispute", "decide", "m", "--uphold", "--remedy", "warning", "--against", "Kai", *SATO)
    lift(event, *SATO)
    assert in_force() == []
    assert "upheld the call (remedy: warning, since lifted)" in run("dispute", "show", "m").stdout


def test_a_penalty_that_was_lifted_can_be_given_again():
    won_by_kai()
    lift(saved("penalty", "m", "Kai", "warning", *SATO), *SATO)
    run("penalty", "m", "Kai", "warning", *SATO)
    assert in_force() == [("Kai", "warning")]


def test_only_the_head_judge_disqualifies_and_a_caution_is_a_penalty():
    won_by_kai()
    run("dispute", "open", "m", 3, "I did not lose", "--player", "Mio")
    decide = ("dispute", "decide", "m", "--uphold", "--against", "Mio", "--remedy")
    for command in (("penalty", "m", "Mio"), decide):
        assert "--head-judge" in run(*command, "disqualification", *SATO, status=2).stderr
        run(*command, "caution", *SATO)
    assert in_force() == [("Mio", "caution")] * 2


def test_a_lifted_penalty_does_not_follow_a_player_who_is_paired_anew():
    def pair(*rows):
        Path("sheet.csv").write_text("\n".join(("Round,Table,Player 1,Player 2,Result", *rows)))
        run("import", "--pairings", "sheet.csv", "--tournament", "Cup")

    pair("1,1,Kai,Mio,2-0", "1,2,Aoi,Ren,2-0")
    run("ruling", "sheet-r1-kai", saved("penalty", "sheet-r1-kai", "Kai", "match-loss", *SATO), "--retract", *SATO)
    pair("1,1,Kai,Ren,2-0", "1,2,Aoi,Mio,2-0")
    assert in_force() == []


@pytest.fixture
def upheld():
    run("import", EXAMPLES / "ciel.match")
    run("dispute", "open", "ciel", 23, "It was the rule", "--player", "Aoi")
    run("dispute", "decide", "ciel", "--uphold", *SATO)


def test_the_winner_cannot_use_up_the_losers_appeal(upheld):
    run("dispute", "appeal", "ciel", "--player", "Ren")
    assert "Ren withdraws their appeal" in run("dispute", "withdraw", "ciel").stdout
    assert "one appeal" in run("dispute", "appeal", "ciel", "--player", "Ren", status=2).stderr
    assert "Aoi appeals" in run("dispute", "appeal", "ciel").stdout
    run("dispute", "decide", "ciel", "--overturn", *HEAD)
    assert [(row["status"], row["winner"]) for row in run_json("dispute", "list", "--all")] == [("final", "Aoi")]


def test_where_both_appealed_each_withdraws_only_their_own_appeal(upheld):
    for player in ("Ren", "Aoi"):
        run("dispute", "appeal", "ciel", "--player", player)
    assert "--player" in run("dispute", "withdraw", "ciel", status=2).stderr
    run("dispute", "withdraw", "ciel", "--player", "Ren")
    assert [row["status"] for row in run_json("dispute", "list")] == ["appealed"]


def test_no_floor_ruling_is_made_where_it_could_no_longer_be_appealed(upheld):
    run("dispute", "appeal", "ciel")
    run("dispute", "withdraw", "ciel")
    assert "only the head judge" in run("ruling", "ciel", 23, "ciel2 destroyed by rule", *SATO, status=2).stderr


def test_a_ruling_for_a_tournament_is_taken_back_in_all_its_matches_and_those_filed_later():
    log = "rules zx\nplayers A, B\ncard a owner=A at=a1 power=3000\ncard b owner=A at=b1 power=2000 damage=2000\n"
    log += "  power +1000 to self per other own\ncard c owner=B at=c1 power=3000\nturn B\neffect c\n  destroy a\n"
    for name in ("m", "other", "late"):
        Path(f"{name}.match").write_text(f"{log}# {name}")
    run("import", "m.match", "other.match", "--tournament", "Cup")
    run("ruling", "--tournament", "Cup", "--point", "zx-lost-bonus", "--reading", "nobody", *HEAD)
    lift(len(run_json("log", "m")), *HEAD)
    run("import", "late.match", "--tournament", "Cup")
    assert [[fate["ruling"] for fate in each["destructions"]] for each in run_json("audit")] == [[None, None]] * 3
