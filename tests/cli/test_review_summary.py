"""The last line of a review list that is too long to print."""

from pathlib import Path

from cli.audit import MOST_REVIEW_ITEMS
from tests.cli_runner import run


def test_it_counts_the_rest_in_good_english():
    rows = (f"1,A{number},B{number},no show" for number in range(MOST_REVIEW_ITEMS + 4))
    Path("sheet.csv").write_text("\n".join(("Round,Player 1,Player 2,Result", *rows)), encoding="utf-8")
    run("import", "--pairings", "sheet.csv")
    assert "4 results to check." in run("audit").stdout
