"""The real Q&A, against logs that stage some of its rulings."""

import json
import re

from tests.cli.cards.official_qa import ids
from tests.cli_runner import run
from tests.shared import SHARED, needs_shared


@needs_shared
def test_a_case_s_cards_put_its_own_ruling_among_the_first_three():
    run("cards", "add", SHARED / "library/konami-qa.zip", SHARED / "library/yaml-yugi.json.gz")
    cases = [json.loads(line) for line in (SHARED / "situations/rulings.jsonl").read_text("utf-8").splitlines()]
    found = 0
    for case in cases:
        names = map(json.loads, re.findall(r'^\w+ has ("(?:[^"\\]|\\.)+")', case["log"], re.M))
        found += int(case["source"]) in ids(*names)[:3]
    assert found >= 0.8 * len(cases) > 0
