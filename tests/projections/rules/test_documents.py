"""The rulebook and the manual say what the code does."""

import re
from pathlib import Path

import pytest

from ledger import events as ev
from ledger.readers.notation import HEADINGS
from ledger.readers.notation.abilities import ABILITIES
from ledger.readers.notation.actions import KEYWORDS
from ledger.readers.notation.steps import UNDER_AN_EFFECT
from projections.hearing.audit import audit
from projections.intake.logs import referee_log
from projections.rules.games import RULE_SETS
from projections.rules.open_points import OPEN_POINTS
from projections.rules.rulebook import DESTROY_IN, RULES
from tests.logs import error_kinds, fates
from tests.projections.rules.clause_tests import CLAUSE_TESTS
from tests.projections.rules.test_findings import MISTAKES, NOTES
from tests.shared import SHARED, needs_shared

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
NOTATION = (ROOT / "docs/notation.md").read_text(encoding="utf-8")
RULES_PAGE = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
FINDINGS = RULES_PAGE.partition("## Findings")[2].partition("## The rules")[0]
RULE_TABLES = RULES_PAGE.partition("## The rules")[2].partition("## Rule sets")[0]
CLAUSES = [
    (clause, re.findall("`(.+?)`", rules))
    for clause, rules in re.findall(r"^\| (.+) \| (`.+`) \|$", RULE_TABLES, re.MULTILINE)
]
COVERED = {rule for _, rules in CLAUSES for rule in rules}


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", NOTATION, re.DOTALL)


def test_every_rule_that_the_code_can_cite_is_in_the_rulebook():
    paths = (path for path in (ROOT / "projections").rglob("*.py") if path.parent.name != "rulebook")
    code = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    cited = set(re.findall(r'"((?:ygo|zx|record|policy)-[a-z0-9-]+|904|\d{4}\.\d[a-c]?)"', code))
    for name in re.findall(r'game\}-([a-z-]+)"', code) + re.findall(r'_rule\("([a-z-]+)"\)', code):
        cited |= {f"zx-{name}", f"ygo-{name}"}
    assert {"1204.3b", "zx-trigger", "ygo-protection", "policy-ruling"} <= cited
    assert cited - RULE_SETS.keys() - OPEN_POINTS.keys() - RULES.keys() == set()


def test_every_rule_has_its_words_and_its_source():
    for rule in RULES.values():
        assert rule.title and rule.text.endswith(".") and rule.source


def test_every_clause_names_a_rule_and_a_test_that_exist():
    tests = "\n".join(path.read_text(encoding="utf-8") for path in HERE.glob("test_*.py"))
    assert COVERED and not COVERED - RULES.keys()
    assert CLAUSE_TESTS.keys() == COVERED
    assert [test for named in CLAUSE_TESTS.values() for test in named if f"def {test}(" not in tests] == []
    assert {rule for rule in RULES if rule[0].isdigit()} <= COVERED


@needs_shared
def test_the_table_of_clauses_has_no_gap():
    zx, ygo = ((SHARED / f"rules/{game}-destroy.txt").read_text(encoding="utf-8") for game in ("zx", "ygo"))
    numbered = set(re.findall(r"• (\d{4}\.\d[a-c]?) ", zx))
    assert numbered and numbered <= COVERED
    mechanics = [rules[0] for clause, rules in CLAUSES if clause.startswith("Mechanic ")]
    assert len(set(mechanics)) == ygo.split("Destroyed by game mechanics")[1].count("•")
    for language, word in DESTROY_IN:
        assert language in ygo and word.split()[0] in ygo


def test_the_manual_has_every_option_open_point_and_finding():
    for rules in RULE_SETS.values():
        column = 2 if rules.name == rules.game.id else 3
        for option, value in rules.options.items():
            row = next(line for line in RULES_PAGE.splitlines() if line.startswith(f"| `{option}` |"))
            assert row.split("|")[column].startswith(f" `{value}`")
    assert {point for point in OPEN_POINTS if f"`{point}`" not in RULES_PAGE} == set()
    assert {case[2] for case in MISTAKES + NOTES if f"`{case[2]}`" not in FINDINGS} == set()


def test_the_notation_page_has_every_statement():
    keywords = {*HEADINGS, *KEYWORDS, *UNDER_AN_EFFECT, *ABILITIES}
    assert {keyword for keyword in keywords if not re.search(f"`{keyword}[ `]", NOTATION)} == set()


@pytest.mark.parametrize("log", blocks("match"), ids=range(len(blocks("match"))))
def test_an_example_gives_what_its_comments_say(log):
    def card_files(name):
        return [(name, blocks("cards")[0].encode())] if name else []

    result = audit(ev.Match("example", referee_log(log.encode(), "example.match", files=card_files)[1]))
    verdicts = re.findall(r"# Verdict: (\w+) by (\w+)(?: \w+ (\w+))?, to (\w+)", log)
    assert fates(result) == [(card, by, [source] if source else [], to) for card, by, source, to in verdicts]
    assert error_kinds(result) == re.findall(r"# Error: (\S+)", log)
