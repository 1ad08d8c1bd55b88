"""The logs themselves: sourced, free of their answers, and none left out."""

import re

import pytest

from tests.rulings import test_reports, test_ygo, test_zx
from tests.rulings.cases import FOLDER
from tests.shared import SHARED, needs_shared

LOGS = {path.name[:3].upper(): path for path in sorted(FOLDER.glob("*.match"))}
# These have no single list of destructions as their answer, and so have tests of their own.
APART = {"Z20", "Z22", "Y37"}


@pytest.mark.parametrize("case", LOGS)
def test_a_log_names_its_source_and_states_only_causes(case):
    text = LOGS[case].read_text(encoding="utf-8")
    assert re.search(r"^# Source: https?://", text, re.MULTILINE)
    assert not re.search(r"^\s*(ruled|saw) ", text, re.MULTILINE)


def test_every_log_has_its_answer():
    assert {case.id for module in (test_zx, test_ygo, test_reports) for case in module.CASES} | APART == LOGS.keys()


@needs_shared
def test_every_published_case_has_a_log():
    published = re.findall(r"^### (\w+)", (SHARED / "rules/rulings.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert set(published) == {case for case in LOGS if not case.startswith("R")}
