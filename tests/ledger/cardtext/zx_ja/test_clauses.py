"""Each family of clause, read and then played."""

import pytest

from tests.ledger.cardtext.zx_ja.boards import CASES, EVENT, PICK, USED, outcome, play


@pytest.mark.parametrize(("text", "lines", "expected"), CASES, ids=range(len(CASES)))
def test_a_text_does_what_it_says(tmp_path, text, lines, expected):
    assert outcome(play(tmp_path, text, lines)) == expected


@pytest.mark.parametrize(("option", "expected"), [(1, "Pup"), (2, "Ox")])
def test_a_bullet_that_a_list_writes_as_a_quotation_is_a_bullet(tmp_path, option, expected):
    text = f"{EVENT}以下の効果から1つ選び、解決する。“すべての赤のゼクスを破壊する。”●{PICK}1枚選び、破壊する。"
    assert outcome(play(tmp_path, text, f"{USED}{' on ox' * (option - 1)} option={option}")) == expected
