import pytest

from tests.cli_runner import EXAMPLES, run, run_json

FLOOR = ("--judge", "Sato")
HEAD = ("--judge", "Mori", "--head-judge")


@pytest.fixture
def disputed():
    run("import", EXAMPLES / "ciel.match")
    run("dispute", "open", "ciel", 23, "It was the Rule Effect", "--player", "aoi")


def status():
    return run_json("dispute", "show", "ciel", 1)[0]["dispute"]["status"]


def events():
    return len(run_json("log", "ciel"))


STEPS = {
    "floor": ("decide", "ciel", 1, "--uphold", *FLOOR),
    "head": ("decide", "ciel", 1, "--overturn", *HEAD),
    "appeal": ("appeal", "ciel", 1),
    "withdraw": ("withdraw", "ciel", 1),
}


@pytest.mark.parametrize(
    ("taken", "state", "refused"),
    [
        ((), "open", {"appeal": "yet to decide"}),
        (("floor",), "decided", {"floor": "decided already", "head": "can appeal", "withdraw": "nothing to withdraw"}),
        (("floor", "appeal"), "appealed", {"floor": "only the head judge", "appeal": "under appeal already"}),
        (("floor", "appeal", "head"), "final", dict.fromkeys(STEPS, "that is final")),
        (("head",), "final", dict.fromkeys(STEPS, "that is final")),
        (("floor", "appeal", "withdraw"), "final", dict.fromkeys(STEPS, "one appeal")),
        (("withdraw",), "withdrawn", dict.fromkeys(STEPS, "withdrawn")),
    ],
)
def test_a_step_out_of_order_is_refused_with_the_reason(disputed, taken, state, refused):
    for step in taken:
        run("dispute", *STEPS[step])
    before = events()
    for step, reason in refused.items():
        assert reason in run("dispute", *STEPS[step], status=2).stderr
    assert (status(), events()) == (state, before)


def test_a_decided_dispute_cannot_be_opened_again(disputed):
    run("dispute", *STEPS["head"])
    for event, player in ((23, "Aoi"), (23, "Ren"), (22, "Aoi")):
        refusal = run("dispute", "open", "ciel", event, "Again", "--player", player, status=2).stderr
        assert "already, and is final: the head judge overturned the call" in refusal
    assert "only the head judge" in run("ruling", "ciel", 22, "destroyed by rule", *FLOOR, status=2).stderr
    assert "only the head judge" in run("ruling", "ciel", 24, "ciel2 destroyed by effect", *FLOOR, status=2).stderr


@pytest.mark.parametrize(("decision", "stands"), [("--uphold", False), ("--overturn", True)])
def test_a_decision_speaks_of_a_ruling_that_reversed_the_table(decision, stands):
    run("import", EXAMPLES / "ciel.match")
    run("ruling", "ciel", 23, "ciel2 destroyed by rule", *FLOOR)
    run("dispute", "open", "ciel", 23, "Ryouma did it", "--player", "Ren")
    assert "the last of these, at event 33" in run("dispute", "show", "ciel").stdout
    run("dispute", "decide", "ciel", decision, *HEAD)
    assert run_json("audit", "ciel", status=1)[0]["findings"][0]["stands"] is stands


def test_a_wrong_ruling_after_an_overturn_is_a_new_error(disputed):
    run("dispute", *STEPS["head"])
    run("ruling", "ciel", 23, "ciel2 destroyed by effect of ryouma", *HEAD)
    findings = run_json("audit", "ciel", status=1)[0]["findings"]
    assert [(f["event"], f["stands"]) for f in findings if f["kind"] == "wrong-ruling"] == [(23, False), (35, True)]


def test_copies_decided_apart_agree_once_merged_and_the_head_judge_prevails(disputed):
    run("backup", "other.db")
    run("--db", "other.db", "dispute", "decide", "ciel", "--uphold", *HEAD)
    run("dispute", "decide", "ciel", "--overturn", "--remedy", "game-loss", "--against", "Ren", *FLOOR)
    ledgers = ("matchledger.db", "other.db")
    for ledger in ledgers:
        run("--db", ledger, "export", "--format", "jsonl", "-o", f"{ledger}.jsonl")
    for ledger, other in (ledgers, ledgers[::-1]):
        run("--db", ledger, "import", f"{other}.jsonl")
        (case,) = run_json("--db", ledger, "audit", status=1)[0]["disputes"]
        assert (case["status"], case["decision"]["judge"]) == ("final", "Mori")
        assert run_json("--db", ledger, "penalties") == []


def test_both_players_can_be_warned_without_a_dispute(disputed):
    for player in ("Aoi", "Ren"):
        run("penalty", "ciel", player, "warning", *FLOOR, "--reason", "a mandatory effect was missed")
    assert [(row["name"], row["penalty"]) for row in run_json("penalties")] == [("Aoi", "warning"), ("Ren", "warning")]


def test_an_appeal_replaces_the_floor_judges_penalty(disputed):
    run("dispute", "decide", "ciel", "--uphold", "--remedy", "warning", "--against", "Aoi", *FLOOR)
    assert [(row["name"], row["penalty"]) for row in run_json("penalties")] == [("Aoi", "warning")]
    run("dispute", "appeal", "ciel")
    run("dispute", "decide", "ciel", "--overturn", "--remedy", "game-loss", "--against", "Ren", *HEAD)
    assert [(row["name"], row["penalty"], row["judge"]) for row in run_json("penalties")] == [
        ("Ren", "game-loss", "Mori")
    ]
    assert run_json("penalties", "Aoi") == []


def test_a_penalty_needs_its_player(disputed):
    assert "--against" in run("dispute", "decide", "ciel", "--uphold", "--remedy", "warning", *FLOOR, status=2).stderr


def test_open_disputes_are_listed_by_tournament(disputed):
    run("file", "ciel", "--tournament", "Winter Cup")
    assert [row["event"] for row in run_json("dispute", "list", "--tournament", "winter cup")] == [23]
    assert run_json("dispute", "list", "--tournament", "Spring Cup") == []
    run("dispute", *STEPS["floor"])
    assert run_json("dispute", "list") == []
    assert [row["status"] for row in run_json("dispute", "list", "--all")] == ["decided"]


def test_an_upheld_wrong_call_still_stands_and_an_overturn_reversed_on_appeal_stands_again(disputed):
    def wrong_call():
        return next(f for f in run_json("audit", "ciel", status=1)[0]["findings"] if f["kind"] == "wrong-ruling")

    run("dispute", "decide", "ciel", "--overturn", *FLOOR)
    assert not wrong_call()["stands"]
    assert "Ren appeals" in run("dispute", "appeal", "ciel").stdout
    run("dispute", "decide", "ciel", "--uphold", *HEAD)
    assert wrong_call()["stands"]


def test_a_dispute_on_the_destruction_shows_the_call_and_the_verdict():
    run("import", EXAMPLES / "ciel.match")
    run("dispute", "open", "ciel", "#e22", "Not Ryouma", "--player", 0)
    (case,) = run_json("dispute", "show", "ciel")
    assert [told["event"] for told in case["calls"]] == [22, 23]
    assert [(fate["card"]["id"], fate["rule"]) for fate in case["destructions"]] == [("ciel2", "1204.3b")]
    assert [finding["kind"] for finding in case["findings"]] == ["wrong-ruling", "wrong-trigger"]
