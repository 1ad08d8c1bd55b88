"""What a judge saves is seen where it matters, or is refused with the way out."""

from pathlib import Path

import pytest

from ledger import Ledger, limits
from ledger import events as ev
from ledger.proof import chain
from tests.cli.imports.test_merged_copies import carry
from tests.cli.tournaments.test_filing import three_games
from tests.cli_runner import run, run_json
from tests.organiser import AT, log
from tests.projections.judges.test_duelingbook import battle

SATO = ("--judge", "Sato")


def review():
    return [(each["match"], each["kind"]) for each in run_json("search", "--finding", "any")]


@pytest.mark.parametrize(
    "act",
    [
        ("penalty", "g2", "mio88", "warning", *SATO),
        ("dispute", "open", "g2", 9, "No", "--player", "mio88"),
        ("ruling", "g2", 9, "Play on", *SATO),
    ],
)
def test_an_act_on_a_duel_that_became_a_game_is_sent_to_its_match(act):
    run("import", *(files := three_games()))
    run("import", "--group", *files)
    assert "Nothing was saved; use g1" in run(*act, status=2).stderr


def test_what_a_duel_had_before_it_became_a_game_is_still_seen():
    run("import", *(files := three_games()))
    run("penalty", "g2", "mio88", "game-loss", *SATO)
    run("dispute", "open", "g2", 9, "No", "--player", "mio88")
    run("import", "--group", *files)
    (played,) = run_json("player", "mio88")
    assert [(each["penalty"], each["duel"]) for each in played["penalties"]] == [("game-loss", "g2")]
    assert run_json("player", "kai_plays")[0]["penalties"] == []
    assert review() == [("g2", "open-dispute"), ("g2", "penalty-result")]
    said = run("audit", "--brief").stdout
    assert said.startswith("1 match") and "open dispute, g2" in said
    run("dispute", "decide", "g2", "--uphold", *SATO)
    assert review() == [("g2", "penalty-result")]


@pytest.mark.parametrize(("player", "expected"), [("kai_plays", [("g1", "penalty-result")]), ("mio88", [])])
def test_a_game_loss_for_the_winner_puts_the_result_up_for_review(player, expected):
    run("import", "--group", *three_games())
    (saved,) = run_json("penalty", "g1", player, "game-loss", *SATO)
    assert review() == expected
    run("note", "g1", "It is served in the next round", "--event", saved["last"], *SATO)
    assert review() == []


@pytest.fixture
def possibly_destroyed():
    game = battle()
    game.phase(0, "M2")
    game.send(1, "Battle Ox")
    Path("m.json").write_bytes(game.data())
    run("import", "m.json")
    (fate,) = run_json("audit", "m")[0]["destructions"]
    run("dispute", "open", "m", fate["event"], "It was a cost", "--player", "mio88")


def test_a_decision_that_leaves_the_cause_unknown_asks_for_the_right_call(possibly_destroyed):
    assert "Give the right call" in run("dispute", "decide", "m", "--overturn", *SATO).stderr


def test_a_decision_carries_the_right_call_for_as_long_as_it_is_in_force(possibly_destroyed):
    assert "not a call" in run("dispute", "decide", "m", "--overturn", "--call", "fine", *SATO, status=2).stderr
    said = run("dispute", "decide", "m", "--overturn", "--call", "it destroyed by effect", *SATO).output
    assert (
        "and rules that Battle Ox" in said and "is destroyed by an effect" in said and "Give the right call" not in said
    )
    assert [fate["by"] for fate in run_json("audit", "m")[0]["destructions"]] == ["effect"]
    assert carry("matchledger.db", "b.db")[0]["outcome"] == "stored"
    run("dispute", "appeal", "m")
    run("dispute", "decide", "m", "--uphold", "--judge", "Mori", "--head-judge")
    assert [fate["by"] for fate in run_json("audit", "m")[0]["destructions"]] == ["unknown"]


def test_one_rewind_too_many_is_not_stored(monkeypatch):
    monkeypatch.setattr(limits, "REWINDS", 3)
    run("import", log("m"))
    said = run("record", "m", stdin="ruled wall survived\nruled wall destroyed\n" * 3, status=2).stderr
    assert "at most 3 times" in said
    assert carry("matchledger.db", "b.db")[0]["outcome"] == "stored"


def test_a_match_that_an_earlier_release_rewound_too_often_comes_back():
    run("import", log("m"))
    with Ledger("matchledger.db", write=True) as ledger:
        rewinds = [ev.Entry(ev.Rewound(2, "", None, AT), 9 + number) for number in range(limits.REWINDS + 4)]
        ledger.extend([(ledger.read("m"), chain.encode(rewinds))])
    assert carry("matchledger.db", "b.db")[0]["outcome"] == "stored"


def test_notes_cannot_grow_a_match_past_what_an_import_takes(monkeypatch):
    run("import", log("m"))
    monkeypatch.setattr(limits, "MATCH_BYTES", 30_000)
    run("note", "m", "x" * 15_000, *SATO)
    assert "MB in all" in run("note", "m", "x" * 15_000, *SATO, status=2).stderr
    assert carry("matchledger.db", "b.db")[0]["outcome"] == "stored"


@pytest.mark.parametrize("punished", [3, 58])
def test_the_index_notices_a_replaced_ledger_that_differs_in_one_match(punished):
    run("--db", "a.db", "import", *(log(f"m{number:02}") for number in range(60)), "--jobs", 1)
    run("--db", "a.db", "backup", "b.db")
    run("export", *(log(f"later{number}") for number in range(15)), "-o", "later.jsonl")
    for db, penalty in (("a.db", "disqualification"), ("b.db", "warning")):
        run("--db", db, "penalty", f"m{punished:02}", "Aoi", penalty, *SATO, "--head-judge")
        run("--db", db, "import", "later.jsonl")
    assert "disqualification" in run("--db", "a.db", "player", "Aoi").stdout
    run("--db", "b.db", "backup", "a.db", "--overwrite")
    said = run("--db", "a.db", "player", "Aoi").stdout
    assert "warning" in said and "disqualification" not in said


def test_an_id_is_found_however_its_accents_are_composed():
    run("import", log("m"), "--as", "ケ\u3099ーム1")
    assert run_json("audit", "ゲーム1")[0]["destructions"]
