import pytest

from projections.intake.reader import read_matches
from tests.cli_runner import EXAMPLES


@pytest.fixture
def whole():
    """How many events each of the duels has."""
    return len(read_matches(EXAMPLES / "duel.yrpX")[0].entries)
