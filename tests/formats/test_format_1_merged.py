"""Two copies of one match, as release 1.0 merged them both ways. Never make the files in 1-merged/ again.

Each copy had the same dispute and the same warning. In a, the table's call came after b had added a note, a floor
judge gave a game loss, and Kai was warned twice. In b, the head judge upheld the call. Each signed before the merge.
"""

from pathlib import Path

import pytest

from tests.cli.imports.test_merge_order import answers, read
from tests.cli_runner import run, run_json

STORED = Path(__file__).with_name("1-merged")


@pytest.fixture(autouse=True)
def copies(own_folder):
    for copy in "ab":
        run("--db", f"{copy}.db", "import", STORED / f"{copy}.jsonl")


def test_both_give_the_corrected_answers():
    assert answers(read("a")) == answers(read("b"))
    (dispute,) = run_json("--db", "b.db", "audit", status=1)[0]["disputes"]
    assert (dispute["status"], dispute["decision"]["judge"]) == ("final", "Mori")
    assert [each["name"] for each in run_json("--db", "b.db", "penalties")] == ["Kai", "Kai", "Mio"]
    assert len(run_json("--db", "b.db", "impact", "m")[0]["wrong_triggers"]) == 1


@pytest.mark.parametrize(("own", "other"), ["ab", "ba"])
def test_each_receipt_verifies_in_its_own_copy_and_the_other_explains(own, other):
    run("--db", f"{own}.db", "verify", "m", "--receipt", STORED / f"{own}.receipt")
    assert run_json("--db", f"{other}.db", "verify", "m", "--receipt", STORED / f"{own}.receipt", status=1)[0]["merged"]
    assert run_json("--db", f"{own}.db", "import", STORED / f"{other}.jsonl")[0]["outcome"] == "known"
