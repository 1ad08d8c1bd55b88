"""A battle that the engine finishes although one of its monsters has just left."""

from pathlib import Path

import pytest

from tests.cli_runner import run_json
from tests.ledger.readers.edopro import builder as b
from tests.projections.judges.test_edopro import facing


def audited(*, next_phase):
    duel, attacker, target, _ = facing(1000, 2000)
    duel.move(target, b.BANISHED, b.UP, 0x400)
    duel.calculate(attacker, target, [attacker])
    duel.end_battle()
    if next_phase:
        duel.phase(0x100)
    duel.destroy(attacker, b.BY_BATTLE)
    Path("duel.yrpX").write_bytes(duel.file())
    return run_json("audit", "duel.yrpX", status=None)[0]


@pytest.mark.parametrize(
    ("next_phase", "verdict", "findings"),
    [(False, ("battle", [2], 1), []), (True, ("unknown", [], None), ["wrong-cause"])],
)
def test_its_loser_is_destroyed_by_battle_with_the_one_that_left(next_phase, verdict, findings):
    result = audited(next_phase=next_phase)
    (fate,) = result["destructions"]
    assert (fate["by"], [each["code"] for each in fate["sources"]], fate["player"]) == verdict
    assert [each["kind"] for each in result["findings"]] == findings
